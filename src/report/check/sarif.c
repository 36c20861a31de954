/* SARIF 2.1.0, in the form that GitHub code scanning asks for. */
#include "report/check/writer.h"

enum {
    SARIF_MAX_RESULTS = 5000, /* GitHub keeps no more */
    RUN_DEPTH = 3             /* the document, "runs", and the run */
};

/* In a message, `{0}` would be a placeholder and `[a](b)` a link. */
static json_t *message_of(const char *text)
{
    struct sink escaped = {0};
    for (const char *c = text; *c; c++) {
        sink_char(&escaped, *c);
        if (*c == '{' || *c == '}')
            sink_char(&escaped, *c);
        else if (*c == ']' && c[1] == '(')
            sink_char(&escaped, ' ');
    }
    return json_pack("{s:o}", "text", json_take(&escaped));
}

static json_t *uri_of(const char *path)
{
    struct sink uri = {0};
    for (const char *c = path; *c; c++) {
        if (ascii_is_alphanumeric(*c) || strchr("-._~/", *c))
            sink_char(&uri, *c);
        else
            sink_printf(&uri, "%%%02X", (unsigned char)*c);
    }
    return json_take(&uri);
}

static void write_driver(struct report *report)
{
    struct json_stream *json = &report->json;
    stream_open_object(json, "tool");
    stream_open_object(json, "driver");
    stream_put(json, "name", json_string("onnx-audit"));
    stream_put(json, "semanticVersion", json_string(OXA_VERSION));
    stream_open_array(json, "rules");
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        const struct rule_info *info = rule_info(rule);
        stream_put(json, NULL,
                   json_pack("{s:s, s:{s:s}, s:{s:s}, s:{s:s++}, s:{s:s}}", "id", info->id, "shortDescription", "text",
                             info->summary, "fullDescription", "text", info->explanation, "help", "text",
                             info->explanation, "\n\n", info->remedy, "defaultConfiguration", "level",
                             severity_name(info->severity)));
    }
    stream_close_to(json, RUN_DEPTH);
}

/* The standard gives a binary file no lines, but GitHub takes no result without one. */
static json_t *location_of(struct json_stream *json, const struct annotation *annotation)
{
    int line = annotation->line ? annotation->line : 1;
    json_t *location = json_pack("{s:{s:{s:o}, s:{s:i, s:i, s:i, s:i}}}", "physicalLocation", "artifactLocation", "uri",
                                 uri_of(annotation->path), "region", "startLine", line, "startColumn", 1, "endLine",
                                 line, "endColumn", 1);
    if (annotation->name[0])
        stream_set(json, location, "logicalLocations", json_pack("[{s:s}]", "fullyQualifiedName", annotation->name));
    return location;
}

static void write_result(struct json_stream *json, const struct annotation *annotation)
{
    const char *fingerprint = FINGERPRINT_TEXT(annotation->fingerprint);
    json_t *result =
        json_pack("{s:s, s:i, s:s, s:o, s:[o], s:{s:s+, s:s}}", "ruleId", rule_info(annotation->rule)->id, "ruleIndex",
                  (int)annotation->rule, "level", severity_name(annotation->severity), "message",
                  message_of(annotation->message), "locations", location_of(json, annotation), "partialFingerprints",
                  "primaryLocationLineHash", fingerprint, ":1", "onnxAudit/v1", fingerprint);
    if (annotation->findings > 1)
        stream_set(json, result, "occurrenceCount", json_integer(annotation->findings));
    stream_put(json, NULL, result);
}

static void write_notification(struct json_stream *json, const char *level, const char *text)
{
    stream_put(json, NULL, json_pack("{s:s, s:o}", "level", level, "message", message_of(text)));
}

static void write_invocation(struct report *report, const struct annotation_list *list,
                             const struct run_summary *summary)
{
    struct json_stream *json = &report->json;
    stream_open_array(json, "invocations");
    stream_open_object(json, NULL);
    stream_put(json, "executionSuccessful", json_boolean(summary->verdicts[VERDICT_UNREADABLE] == 0));
    stream_open_array(json, "toolExecutionNotifications");
    if (list->grouped)
        write_notification(json, "note", "similar findings are grouped, to stay within GitHub's limit on results");
    if (list->left_out > 0)
        write_notification(json, "warning", left_out_text(report, list->left_out, "GitHub's limit on results"));
    if (summary->excluded_count) {
        exclusions_write(&report->line, summary->excluded, summary->excluded_count, report->verbose);
        write_notification(json, "note", sink_contents(&report->line).data);
    }
    stream_close_to(json, RUN_DEPTH);
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct report *report = check->report;
    struct annotation_list *list = &check->list;
    struct json_stream *json = &report->json;
    stream_open_object(json, NULL);
    stream_put(json, "$schema", json_string("https://json.schemastore.org/sarif-2.1.0.json"));
    stream_put(json, "version", json_string("2.1.0"));
    stream_open_array(json, "runs");
    stream_open_object(json, NULL);
    write_driver(report);
    write_invocation(report, list, summary);
    stream_open_array(json, "results");
    annotations_restore_order(list, list->kept.count);
    for (uint32_t i = 0; i < list->kept.count; i++)
        write_result(json, &list->kept.items[i]);
}

const struct findings_writer SARIF_FINDINGS = {
    .limits = {.total = SARIF_MAX_RESULTS, .per_severity = SARIF_MAX_RESULTS},
    .end = end,
};
