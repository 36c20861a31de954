/* GitLab's Code Quality report. */
#include "report/check/annotation_list.h"
#include "report/check/findings_format.h"

enum {
    GITLAB_MAX_ISSUES = 5000
};

static void begin(struct report *report)
{
    annotations_begin(report,
                      (struct annotation_limits){.total = GITLAB_MAX_ISSUES - 1, .per_severity = GITLAB_MAX_ISSUES});
}

static void write_issue(struct json_stream *json, const struct annotation *annotation, const char *check_name)
{
    static const char SEVERITIES[SEVERITY_COUNT][8] = {
        [SEVERITY_OFF] = "info", [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    char fingerprint[17];
    fingerprint_text(annotation->fingerprint, fingerprint);
    stream_put(json, NULL,
               json_pack("{s:s, s:s, s:s, s:s, s:{s:o, s:{s:i}}}", "description", annotation->message, "check_name",
                         check_name, "fingerprint", fingerprint, "severity",
                         annotation->rule == RULE_UNREADABLE_MODEL ? "blocker" : SEVERITIES[annotation->severity],
                         "location", "path", json_of_name(str_from(annotation->path)), "lines", "begin",
                         annotation->line ? annotation->line : 1));
}

static void end(struct report *report, const struct run_summary *summary)
{
    struct annotation_list *list = annotations_end(report, summary);
    struct json_stream *json = &report->json;
    if (!list)
        return;
    *json = (struct json_stream){.sink = report->sink};
    stream_open_array(json, NULL);
    annotations_restore_order(list, list->annotations.count);
    for (uint32_t i = 0; i < list->annotations.count; i++)
        write_issue(json, &list->annotations.items[i], rule_info(list->annotations.items[i].rule)->id);
    /* The format has no place for a remark but one more issue, and an issue needs a file. */
    if (list->left_out > 0 && list->annotations.count > 0) {
        struct annotation remark = {.rule = RULE_COUNT,
                                    .severity = SEVERITY_NOTE,
                                    .path = list->annotations.items[list->annotations.count - 1].path,
                                    .message = left_out_text(report, list->left_out, "a size that GitLab can show")};
        write_issue(json, &remark, "onnx-audit");
    }
    stream_close(json);
    annotations_free(list);
}

const struct findings_format GITLAB_FINDINGS = {begin, annotations_add, end};
