/* GitLab's Code Quality report. */
#include "report/check/writer.h"

enum {
    GITLAB_MAX_ISSUES = 5000
};

static void write_issue(struct json_stream *json, const struct annotation *annotation, const char *check_name)
{
    static const char SEVERITIES[SEVERITY_COUNT][8] = {
        [SEVERITY_OFF] = "info", [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    stream_put(json, NULL,
               json_pack("{s:s, s:s, s:s, s:s, s:{s:o, s:{s:i}}}", "description", annotation->message, "check_name",
                         check_name, "fingerprint", FINGERPRINT_TEXT(annotation->fingerprint), "severity",
                         annotation->rule == RULE_UNREADABLE_MODEL ? "blocker" : SEVERITIES[annotation->severity],
                         "location", "path", json_of_text(annotation->path), "lines", "begin",
                         annotation->line ? annotation->line : 1));
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    (void)summary;
    struct report *report = check->report;
    struct annotation_list *list = &check->list;
    struct json_stream *json = &report->json;
    stream_open_array(json, NULL);
    annotations_restore_order(list, list->kept.count);
    for (uint32_t i = 0; i < list->kept.count; i++)
        write_issue(json, &list->kept.items[i], rule_info(list->kept.items[i].rule)->id);
    /* The format has no place for a remark but one more issue, and an issue needs a file. */
    if (list->left_out > 0 && list->kept.count > 0) {
        struct annotation remark = {.rule = RULE_COUNT,
                                    .severity = SEVERITY_NOTE,
                                    .path = list->kept.items[list->kept.count - 1].path,
                                    .message = left_out_text(report, list->left_out, "a size that GitLab can show")};
        write_issue(json, &remark, "onnx-audit");
    }
}

const struct findings_writer GITLAB_FINDINGS = {
    .limits = {.total = GITLAB_MAX_ISSUES - 1, .per_severity = GITLAB_MAX_ISSUES},
    .end = end,
};
