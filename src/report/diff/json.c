#include <math.h>

#include "report/diff/diff.h"
#include "report/size/size.h"

static void write_versions(struct json_stream *stream, const struct model *model)
{
    stream_put(stream, "ir_version", json_integer(model->ir_version));
    json_t *opsets = json_object();
    FOR_RANGE (i, model->functions.items[MAIN_FUNCTION].opsets) {
        const struct opset *opset = &model->opsets.items[i];
        stream_set(stream, opsets, SHOWN(model_name(model, opset->domain)), json_integer(opset->version));
    }
    stream_put(stream, "opsets", opsets);
}

static void write_model(struct report *report, const struct diff_outcome *outcome, enum side side)
{
    struct json_stream *stream = &report->json;
    int depth = stream->depth;
    if (!outcome->paths[side]) {
        stream_put(stream, side == OLD ? "old" : "new", json_null());
        return;
    }
    stream_open_object(stream, side == OLD ? "old" : "new");
    report_put_status(report, outcome->paths[side], outcome->errors[side]);
    if (outcome->diff) {
        const struct model *model = diff_model(outcome->diff, side);
        write_versions(stream, model);
        stream_put_size(stream, "file_bytes", model->file_bytes);
        stream_open_object(stream, "weights");
        size_put_totals(stream, &outcome->diff->weights[side]);
    }
    stream_close_to(stream, depth);
}

static void write_uncompared(struct report *report, const struct diff *diff)
{
    static const struct column COLUMNS[] = {COLUMN("tensor"), COLUMN("graph"), COLUMN("reason")};
    stream_put_size(&report->json, "compared", diff->compared);
    struct table table = TABLE_BEGIN(report, "uncompared", COLUMNS);
    for (uint32_t i = 0; i < diff->uncompared.count; i++) {
        table_name(&table, value_name(diff_model(diff, NEW), diff->uncompared.items[i].value));
        table_name(&table, value_graph_path(diff_model(diff, NEW), diff->uncompared.items[i].value));
        table_text(&table, diff->uncompared.items[i].reason);
    }
    table_end(&table);
}

static void write_converted(struct report *report, const struct diff *diff)
{
    static const struct column COLUMNS[] = {COLUMN("tensor"), COLUMN("graph"), COLUMN("max_error"), COLUMN("damaged")};
    struct table table = TABLE_BEGIN(report, "converted", COLUMNS);
    for (uint32_t i = 0; i < diff->converted.count; i++) {
        const struct converted *row = &diff->converted.items[i];
        table_name(&table, value_name(diff_model(diff, NEW), row->value));
        table_name(&table, value_graph_path(diff_model(diff, NEW), row->value));
        table_json(&table, isfinite(row->drift.max_error) ? json_real(row->drift.max_error) : json_null());
        table_count(&table, row->drift.damaged);
    }
    table_end(&table);
}

static void write_results(struct report *report, const struct diff_outcome *outcome)
{
    struct json_stream *stream = &report->json;
    const struct diff *diff = outcome->diff;
    stream_open_array(stream, "new_dtypes");
    for (uint32_t i = 0; i < diff->new_dtypes.count; i++)
        stream_put(stream, NULL, json_string(DTYPE_TEXT(diff->new_dtypes.items[i])));
    stream_close(stream);
    if (outcome->has_contents) {
        write_uncompared(report, diff);
        write_converted(report, diff);
    }
}

void diff_put_failures(struct report *report, unsigned failures)
{
    stream_open_array(&report->json, "failed");
    for (enum gate_condition condition = 0; condition < GATE_CONDITION_COUNT; condition++) {
        if (failures >> condition & 1)
            stream_put(&report->json, NULL, json_string(gate_condition_name(condition)));
    }
    stream_close(&report->json);
}

void diff_put_members(struct report *report, const struct diff_outcome *outcome)
{
    write_model(report, outcome, OLD);
    write_model(report, outcome, NEW);
    diff_write_changes(report, outcome->diff);
    if (outcome->diff)
        write_results(report, outcome);
    if (outcome->diff || outcome->is_of_folders)
        diff_put_failures(report, outcome->failures);
}

void diff_write_json(struct report *report, const struct diff_outcome *outcome)
{
    report_open_document(report);
    diff_put_members(report, outcome);
    report_end_models(report);
}
