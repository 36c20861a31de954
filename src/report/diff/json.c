#include "report/diff/diff.h"

#include "base/printable.h"
#include "report/size/formats.h"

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

static void write_model(struct json_stream *stream, const struct diff_outcome *outcome, enum side side)
{
    stream_open_object(stream, side == OLD ? "old" : "new");
    stream_put(stream, "path", json_of_name(str_from(outcome->paths[side])));
    stream_put(stream, "status", json_string(outcome->errors[side] ? "unreadable" : "ok"));
    if (outcome->errors[side])
        stream_put(stream, "error", json_of_name(str_from(outcome->errors[side])));
    if (outcome->diff) {
        const struct model *model = diff_model(outcome->diff, side);
        write_versions(stream, model);
        stream_put(stream, "file_bytes", json_of_size(model->file_bytes));
        stream_open_object(stream, "weights");
        size_write_totals(stream, &outcome->diff->weights[side]);
        stream_close(stream);
    }
    stream_close(stream);
}

static json_t *json_of_side(const struct diff *diff, const struct change *change, enum side side)
{
    const struct model *model = diff_model(diff, side);
    if (change->kind == CHANGE_IR_VERSION || change->kind == CHANGE_OPSET || change->kind == CHANGE_REORDERED)
        return json_of_size(change->numbers[side]);
    if (change->kind == CHANGE_RESHAPED)
        return json_of_shape(&model->names, model->values.items[change->values[side]].shape);
    struct sink text = {0};
    change_write_side(&text, diff, change, side);
    return json_take(&text);
}

static json_t *tensor_row(struct json_stream *stream, json_t *row, const struct model *model, uint32_t value)
{
    stream_set(stream, row, "tensor", json_of_name(value_name(model, value)));
    stream_set(stream, row, "graph", json_of_name(diff_graph_path(model, value)));
    return row;
}

static json_t *change_row(struct json_stream *stream, const struct diff *diff, const struct change *change)
{
    json_t *row = json_object();
    enum side subject = change_subject(change);
    stream_set(stream, row, "kind", json_string(change_kind_name(change->kind)));
    if (change->kind == CHANGE_OPSET)
        stream_set(stream, row, "domain", json_of_name(change->domain));
    if (change->roles) {
        tensor_row(stream, row, diff_model(diff, subject), change->values[subject]);
        stream_set(stream, row, "roles", json_of_roles(change->roles));
    }
    for (enum side side = OLD; side < SIDE_COUNT && change->kind != CHANGE_CONTENTS; side++) {
        if (!change->roles || change->values[side] != NO_INDEX)
            stream_set(stream, row, side == OLD ? "old" : "new", json_of_side(diff, change, side));
    }
    return row;
}

static void write_results(struct json_stream *stream, const struct diff_outcome *outcome)
{
    const struct diff *diff = outcome->diff;
    json_t *dtypes = json_array();
    for (uint32_t i = 0; i < diff->new_dtypes.count; i++)
        stream_append(stream, dtypes, json_string(DTYPE_TEXT(diff->new_dtypes.items[i])));
    stream_put(stream, "new_dtypes", dtypes);

    if (outcome->has_contents) {
        stream_put(stream, "compared", json_of_size(diff->compared));
        stream_open_array(stream, "uncompared");
        for (uint32_t i = 0; i < diff->uncompared.count; i++) {
            json_t *row = tensor_row(stream, json_object(), diff_model(diff, NEW), diff->uncompared.items[i].value);
            stream_set(stream, row, "reason", json_of_name(str_from(diff->uncompared.items[i].reason)));
            stream_put(stream, NULL, row);
        }
        stream_close(stream);
    }
    json_t *failed = json_array();
    for (enum gate_condition condition = 0; condition < GATE_CONDITION_COUNT; condition++) {
        if (outcome->failures >> condition & 1)
            stream_append(stream, failed, json_string(gate_condition_name(condition)));
    }
    stream_put(stream, "failed", failed);
}

void diff_write_json(struct report *report, const struct diff_outcome *outcome)
{
    struct json_stream *stream = &report->json;
    *stream = (struct json_stream){.sink = report->sink};
    stream_open_object(stream, NULL);
    stream_put(stream, "schema", json_integer(OXA_JSON_SCHEMA));
    write_model(stream, outcome, OLD);
    write_model(stream, outcome, NEW);
    stream_open_array(stream, "changes");
    for (uint32_t i = 0; outcome->diff && i < outcome->diff->changes.count; i++)
        stream_put(stream, NULL, change_row(stream, outcome->diff, &outcome->diff->changes.items[i]));
    stream_close(stream);
    if (outcome->diff)
        write_results(stream, outcome);
    stream_put(stream, "findings", json_array());
    stream_close(stream);
}
