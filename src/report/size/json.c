#include "report/size/size.h"

static json_t *json_of_tally(struct tensor_tally tally)
{
    return json_pack("{so so so}", "tensors", json_of_size(tally.tensors), "elements", json_of_size(tally.elements),
                     "bytes", json_of_size(tally.bytes));
}

void size_put_totals(struct json_stream *stream, const struct totals *totals)
{
    stream_put_size(stream, "tensors", totals->all.tensors);
    stream_put_size(stream, "elements", totals->all.elements);
    stream_put_size(stream, "bytes", totals->all.bytes);
    stream_open_object(stream, "by_dtype");
    for (uint32_t i = 0; i < totals->by_dtype.count; i++) {
        const struct dtype_tally *row = &totals->by_dtype.items[i];
        stream_put(stream, DTYPE_TEXT(row->dtype), json_of_tally(row->tally));
    }
    stream_close(stream);
}

static void put_tensors(struct report *report, const char *key, const struct footprint *footprint,
                        const uint32_t *values, uint32_t count)
{
    struct table table = size_begin_tensors(report, key, false);
    for (uint32_t i = 0; i < count; i++)
        size_add_tensor(&table, footprint, values[i]);
    table_end(&table);
}

static void put_weights(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    stream_open_object(&report->json, "weights");
    size_put_totals(&report->json, &footprint->weights);
    struct table table = size_begin_tensors(report, "largest", false);
    for (uint32_t i = 0; i < size_listed(entry, footprint->largest.count); i++)
        size_add_tensor(&table, footprint, size_largest(footprint, i));
    table_end(&table);
    stream_close(&report->json);
}

static void put_disk(struct json_stream *stream, const struct footprint *footprint)
{
    stream_put_size(stream, "file_bytes", footprint->model->file_bytes);
    json_t *parts = json_object();
    for (int part = 0; part < PART_COUNT; part++)
        stream_set(stream, parts, FILE_PART_LABELS[part].key, json_of_size(footprint->model->file_parts[part]));
    stream_put(stream, "file_parts", parts);

    const struct external_use *use = &footprint->external;
    stream_put_size(stream, "external_bytes", use->bytes);
    stream_put(stream, "external",
               json_pack("{so so so so so}", "files", json_of_size(use->files), "unavailable",
                         json_of_size(use->unavailable), "used_bytes", json_of_size(use->used_bytes), "shared_bytes",
                         json_of_size(use->shared_bytes), "unused_bytes", json_of_size(use->unused_bytes)));
}

static void put_interface_total(struct json_stream *stream, struct interface_total total)
{
    stream_put_size(stream, "tensors", total.tensors);
    stream_put_size(stream, "bytes", total.bytes);
    stream_put_size(stream, "unsized", total.unsized);
}

static void put_side(struct report *report, const char *key, const struct size_entry *entry,
                     const struct interface_side *side)
{
    struct json_stream *stream = &report->json;
    stream_open_object(stream, key);
    put_interface_total(stream, side->all);
    stream_open_object(stream, "kv_cache");
    put_interface_total(stream, side->kv_cache);
    stream_close(stream);
    put_tensors(report, "values", entry->footprint, side->values.items, side->values.count);
    stream_close(stream);
}

static void put_unbound(struct report *report, const struct footprint *footprint)
{
    static const struct column COLUMNS[] = {COLUMN("dim"), COLUMN("input"), COLUMN("axis")};
    uint32_t count = 0;
    const struct unbound_dim *dims = shapes_unbound(footprint->shapes, &count);
    struct table table = TABLE_BEGIN(report, "unbound", COLUMNS);
    for (uint32_t i = 0; i < count; i++) {
        table_name(&table, dims[i].name ? model_name(footprint->model, dims[i].name) : (struct str){0});
        table_name(&table, value_name(footprint->model, dims[i].input));
        table_count(&table, dims[i].axis);
    }
    table_end(&table);
}

void size_put_node(struct json_stream *stream, const struct model *model, uint32_t index)
{
    const struct node *node = index == NO_INDEX ? NULL : model_node(model, index);
    stream_put(stream, "node", node ? json_of_name(model_name(model, node->name)) : json_null());
    stream_put(stream, "op", node ? json_of_name(model_name(model, node->op)) : json_null());
}

static void put_activations(struct report *report, const struct size_entry *entry)
{
    struct json_stream *stream = &report->json;
    const struct activations *activations = &entry->footprint->activations;
    stream_open_object(stream, "activations");
    stream_put_size(stream, "peak_bytes", activations->peak_bytes);
    stream_put_size(stream, "unsized", activations->unsized);
    size_put_node(stream, entry->footprint->model, activations->peak_node);
    put_tensors(report, "largest", entry->footprint, activations->at_peak.items,
                size_listed(entry, activations->at_peak.count));
    stream_close(stream);
}

static void put_goal(struct json_stream *stream, const struct projection_goal *goal)
{
    stream_put(stream, "dtype", json_string(DTYPE_TEXT(goal->dtype)));
    stream_put(stream, "block", goal->block ? json_integer(goal->block) : json_null());
    stream_open_array(stream, "ops");
    const struct op_info *ops[QUANTIZABLE_MAX];
    for (int i = 0, count = quantizable_list(goal->ops, ops); i < count; i++)
        stream_put(stream, NULL, json_string(ops[i]->names));
    stream_close(stream);
}

static void put_projection(struct json_stream *stream, const struct projection *projection)
{
    stream_open_object(stream, "projected");
    put_goal(stream, &projection->goal);
    size_put_totals(stream, &projection->after);
    stream_put(stream, "converted", json_of_tally(projection->converted));
    stream_put(stream, "scales", json_of_tally(projection->scales));
    stream_put(stream, "zero_points", json_of_tally(projection->zero_points));
    stream_open_object(stream, "left_alone");
    for (int fate = FATE_CONVERTED + 1; fate < WEIGHT_FATE_COUNT; fate++) {
        if (projection->by_fate[fate].tensors)
            stream_put(stream, FATE_LABELS[fate].key, json_of_tally(projection->by_fate[fate]));
    }
    stream_close(stream);
    stream_close(stream);
}

void size_write_json(struct report *report, const struct size_entry *entry)
{
    struct json_stream *stream = &report->json;
    const struct footprint *footprint = entry->footprint;
    put_disk(stream, footprint);
    put_weights(report, entry);
    put_side(report, "inputs", entry, &footprint->inputs);
    put_side(report, "outputs", entry, &footprint->outputs);
    put_unbound(report, footprint);
    put_activations(report, entry);
    size_put_deployment(report, entry);
    size_put_duplicates(report, entry);
    if (footprint->is_projected)
        put_projection(stream, &footprint->projection);
    stream_open_array(stream, "warnings");
    for (uint32_t i = 0; i < footprint->warnings.count; i++)
        stream_put(stream, NULL, json_of_text(footprint->warnings.items[i]));
    stream_close(stream);
}
