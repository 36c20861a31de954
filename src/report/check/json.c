/* The findings of `check` as JSON: one for each tensor or node, never grouped. */

#include "policy/kernels/operators.h"
#include "report/check/writer.h"

static void set_present(struct json_stream *json, json_t *row, const char *key, struct str value)
{
    if (value.data)
        stream_set(json, row, key, json_of_name(value));
}

static void write_finding(struct json_stream *json, const struct finding *finding)
{
    json_t *row = json_object();
    struct sink message = {0};
    finding_write_message(&message, finding);
    stream_set(json, row, "rule", json_string(rule_info(finding->rule)->id));
    stream_set(json, row, "severity", json_string(severity_name(finding->severity)));
    stream_set(json, row, "message", json_take(&message));
    stream_set(json, row, "fingerprint", json_string(FINGERPRINT_TEXT(finding->fingerprint)));
    set_present(json, row, "graph", finding->graph);
    set_present(json, row, "tensor", finding->tensor);
    set_present(json, row, "node", finding->node);
    set_present(json, row, "op", finding->op);
    set_present(json, row, "dtype", str_from(finding->dtype));
    set_present(json, row, "suggest", str_from(finding->suggest));
    set_present(json, row, "recipe", str_from(recipe_info(finding->recipe)->id));
    set_present(json, row, "cause", finding->cause);
    if (finding->figure >= 0 && finding->figure_kind == FIGURE_LIMIT)
        stream_set(json, row, "figure", json_integer(finding->figure));
    set_present(json, row, "file", str_from(finding->file));
    if (finding->file)
        stream_set(json, row, "line", json_integer(finding->line));
    if (finding->suppression != NOT_SUPPRESSED)
        stream_set(json, row, "by", json_string(finding->suppression == SUPPRESSED_BY_WAIVER ? "waiver" : "baseline"));
    set_present(json, row, "reason", str_from(finding->reason));
    stream_put(json, NULL, row);
}

static void write_findings(struct json_stream *json, const char *key, const struct findings *findings, bool suppressed)
{
    stream_open_array(json, key);
    for (uint32_t i = 0; i < findings->list.count; i++) {
        if ((findings->list.items[i].suppression != NOT_SUPPRESSED) == suppressed)
            write_finding(json, &findings->list.items[i]);
    }
    stream_close(json);
}

static void write_placement(struct json_stream *json, const struct placement *placement)
{
    static const char CAUSES[][16] = {
        [CAUSE_OPERATOR] = "operator", [CAUSE_DYNAMIC_SHAPE] = "dynamic-shape", [CAUSE_SUBGRAPH] = "subgraph"};
    static const char PLACES[][12] = {
        [PLACE_UNKNOWN] = "unknown", [PLACE_FALLBACK] = "fallback", [PLACE_REFUSED] = "refused"};
    if (!placement->is_counted) {
        stream_put(json, "placement", json_null());
        return;
    }
    stream_open_object(json, "placement");
    stream_put(json, "nodes", json_integer(placement->nodes));
    stream_put(json, "on_device", json_integer(placement->on_device));
    stream_put(json, "folded", json_integer(placement->folded));
    stream_put(json, "unknown", json_integer(placement->unknown));
    stream_put(json, "partitions", json_integer(placement->partitions));
    stream_open_array(json, "causes");
    for (uint32_t i = 0; i < placement->causes.count; i++) {
        const struct placement_cause *cause = &placement->causes.items[i];
        json_t *row = json_object();
        stream_set(json, row, "cause", json_string(CAUSES[cause->kind]));
        set_present(json, row, cause->kind == CAUSE_DYNAMIC_SHAPE ? "tensor" : "op", cause->name);
        stream_set(json, row, "nodes", json_integer(cause->nodes));
        stream_set(json, row, "exits", json_integer(cause->exits));
        stream_put(json, NULL, row);
    }
    stream_close(json);
    stream_open_array(json, "off_device");
    for (uint32_t i = 0; i < placement->off_device.count; i++) {
        const struct off_device_node *node = &placement->off_device.items[i];
        json_t *row = json_object();
        set_present(json, row, "graph", node->graph);
        set_present(json, row, "node", node->name);
        set_present(json, row, "op", node->op);
        stream_set(json, row, "place", json_string(PLACES[node->place]));
        stream_put(json, NULL, row);
    }
    stream_close(json);
    stream_close(json);
}

static void begin(struct report *report)
{
    report_open_document(report);
    stream_open_array(&report->json, "models");
}

static void write_verdict(struct check_report *check, const struct verdict *verdict)
{
    struct json_stream *json = &check->report->json;
    stream_open_object(json, NULL);
    stream_put(json, "path", json_of_text(verdict->paths.given));
    stream_put(json, "policy", json_of_text(verdict->policy->title));
    stream_put(json, "target", json_string(verdict->policy->target));
    stream_put(json, "policy_file", json_of_text(verdict->policy->file));
    stream_put(json, "status", json_string(verdict_status_name(verdict->status)));
    stream_put(json, "complete", json_boolean(!verdict->coverage.incomplete));
    if (verdict->status == VERDICT_UNREADABLE) {
        stream_put(json, "error", json_string(verdict->findings.list.items[0].problem));
    } else {
        stream_put(json, "operators_judged", json_boolean(operators_are_judged(verdict->policy->operators)));
        stream_put(json, "narrows_run_time_values", json_boolean(verdict->coverage.run_time_values));
        stream_put(
            json, "values",
            json_pack("{sIsI}", "typed", (json_int_t)verdict->typed_values, "total", (json_int_t)verdict->values));
    }
    if (verdict->placement.has_fallback)
        write_placement(json, &verdict->placement);
    write_findings(json, "findings", &verdict->findings, false);
    write_findings(json, "suppressed", &verdict->findings, true);
    stream_close(json);
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct json_stream *json = &check->report->json;
    const struct tally *tally = &summary->tally;
    stream_close(json);
    write_findings(json, "findings", &summary->findings, false);
    report_excluded(check->report, summary->excluded, summary->excluded_count);
    json_t *row = json_object();
    stream_set(json, row, "errors", json_integer(tally->by_severity[SEVERITY_ERROR]));
    stream_set(json, row, "warnings", json_integer(tally->by_severity[SEVERITY_WARNING]));
    stream_set(json, row, "notes", json_integer(tally->by_severity[SEVERITY_NOTE]));
    stream_set(json, row, "waived", json_integer(tally->waived));
    stream_set(json, row, "baselined", json_integer(tally->baselined));
    stream_set(json, row, "mended", json_integer(summary->mended));
    stream_put(json, "summary", row);
}

const struct findings_writer JSON_FINDINGS = {
    .is_ungrouped = true, .begin = begin, .verdict = write_verdict, .end = end};
