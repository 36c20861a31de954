/* GitLab's Code Quality report. */
#include "report/digest.h"
#include "report/findings_format.h"

enum {
    GITLAB_MAX_ISSUES = 5000
};

static void begin(struct report *report)
{
    digest_begin(report, (struct digest_limits){.total = GITLAB_MAX_ISSUES - 1, .per_severity = GITLAB_MAX_ISSUES});
}

static void write_issue(struct json_stream *json, const struct notice *notice, const char *check_name)
{
    static const char SEVERITIES[SEVERITY_COUNT][8] = {
        [SEVERITY_OFF] = "info", [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    char fingerprint[17];
    fingerprint_text(notice->fingerprint, fingerprint);
    stream_put(json, NULL,
               json_pack("{s:s, s:s, s:s, s:s, s:{s:o, s:{s:i}}}", "description", notice->message, "check_name",
                         check_name, "fingerprint", fingerprint, "severity",
                         notice->rule == RULE_UNREADABLE_MODEL ? "blocker" : SEVERITIES[notice->severity], "location",
                         "path", json_of_name(str_from(notice->path)), "lines", "begin",
                         notice->line ? notice->line : 1));
}

static void end(struct report *report, const struct run_summary *summary)
{
    struct digest *digest = digest_end(report, summary);
    struct json_stream *json = &report->json;
    if (!digest)
        return;
    *json = (struct json_stream){.sink = report->sink};
    stream_open_array(json, NULL);
    digest_restore_order(digest, digest->notices.count);
    for (uint32_t i = 0; i < digest->notices.count; i++)
        write_issue(json, &digest->notices.items[i], rule_info(digest->notices.items[i].rule)->id);
    /* The format has no place for a remark but one more issue, and an issue needs a file. */
    if (digest->left_out > 0 && digest->notices.count > 0) {
        struct notice remark = {.rule = RULE_COUNT,
                                .severity = SEVERITY_NOTE,
                                .path = digest->notices.items[digest->notices.count - 1].path,
                                .message = left_out_text(report, digest->left_out, "a size that GitLab can show")};
        write_issue(json, &remark, "onnx-audit");
    }
    stream_close(json);
    digest_free(digest);
}

const struct findings_format GITLAB_FINDINGS = {begin, digest_verdict, end};
