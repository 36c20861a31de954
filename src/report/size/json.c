#include "report/size/formats.h"

static void put_size(struct json_stream *stream, const char *key, int64_t size)
{
    stream_put(stream, key, json_of_size(size));
}

static json_t *tally_row(struct json_stream *stream, struct tensor_tally tally)
{
    json_t *row = json_object();
    stream_set(stream, row, "tensors", json_of_size(tally.tensors));
    stream_set(stream, row, "elements", json_of_size(tally.elements));
    stream_set(stream, row, "bytes", json_of_size(tally.bytes));
    return row;
}

void size_write_totals(struct json_stream *stream, const struct totals *totals)
{
    put_size(stream, "tensors", totals->all.tensors);
    put_size(stream, "elements", totals->all.elements);
    put_size(stream, "bytes", totals->all.bytes);
    stream_open_object(stream, "by_dtype");
    for (uint32_t i = 0; i < totals->by_dtype.count; i++) {
        const struct dtype_tally *row = &totals->by_dtype.items[i];
        stream_put(stream, DTYPE_TEXT(row->dtype), tally_row(stream, row->tally));
    }
    stream_close(stream);
}

static json_t *tensor_row(struct json_stream *stream, const struct footprint *footprint, uint32_t value)
{
    const struct model *model = footprint->model;
    const struct graph *graph = &model->graphs.items[model_value(model, value)->graph];
    json_t *row = json_object();
    stream_set(stream, row, "name", json_of_name(value_name(model, value)));
    stream_set(stream, row, "graph", json_of_name(model_name(model, graph->path)));
    stream_set(stream, row, "type",
               json_string(TYPE_TEXT(&footprint->types->table, types_of(footprint->types, value))));
    stream_set(stream, row, "shape", json_of_shape(&model->names, shapes_of(footprint->shapes, value)));
    stream_set(stream, row, "bytes", json_of_size(shapes_bytes(footprint->shapes, value)));
    return row;
}

static void put_weights(struct json_stream *stream, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    stream_open_object(stream, "weights");
    size_write_totals(stream, &footprint->weights);
    stream_open_array(stream, "largest");
    for (uint32_t i = 0; i < size_listed(entry, footprint->largest.count); i++) {
        uint32_t value = footprint->model->weights.items[footprint->largest.items[i].weight].value;
        stream_put(stream, NULL, tensor_row(stream, footprint, value));
    }
    stream_close(stream);
    stream_close(stream);
}

static void put_disk(struct json_stream *stream, const struct footprint *footprint)
{
    put_size(stream, "file_bytes", footprint->model->file_bytes);
    json_t *parts = json_object();
    for (int part = 0; part < PART_COUNT; part++)
        stream_set(stream, parts, file_part_label((enum file_part)part)->key,
                   json_of_size(footprint->model->file_parts[part]));
    stream_put(stream, "file_parts", parts);

    const struct external_use *use = &footprint->external;
    put_size(stream, "external_bytes", use->bytes);
    json_t *external = json_object();
    stream_set(stream, external, "files", json_of_size(use->files));
    stream_set(stream, external, "unavailable", json_of_size(use->unavailable));
    stream_set(stream, external, "used_bytes", json_of_size(use->used_bytes));
    stream_set(stream, external, "shared_bytes", json_of_size(use->shared_bytes));
    stream_set(stream, external, "unused_bytes", json_of_size(use->unused_bytes));
    stream_put(stream, "external", external);
}

static void put_interface_total(struct json_stream *stream, struct interface_total total)
{
    put_size(stream, "tensors", total.tensors);
    put_size(stream, "bytes", total.bytes);
    put_size(stream, "unsized", total.unsized);
}

static void put_side(struct json_stream *stream, const char *key, const struct size_entry *entry,
                     const struct interface_side *side)
{
    stream_open_object(stream, key);
    put_interface_total(stream, side->all);
    stream_open_object(stream, "kv_cache");
    put_interface_total(stream, side->kv_cache);
    stream_close(stream);
    stream_open_array(stream, "values");
    for (uint32_t i = 0; i < side->values.count; i++)
        stream_put(stream, NULL, tensor_row(stream, entry->footprint, side->values.items[i]));
    stream_close(stream);
    stream_close(stream);
}

static void put_unbound(struct json_stream *stream, const struct footprint *footprint)
{
    uint32_t count = 0;
    const struct unbound_dim *dims = shapes_unbound(footprint->shapes, &count);
    stream_open_array(stream, "unbound");
    for (uint32_t i = 0; i < count; i++) {
        json_t *row = json_object();
        stream_set(stream, row, "dim",
                   dims[i].name ? json_of_name(model_name(footprint->model, dims[i].name)) : json_null());
        stream_set(stream, row, "input", json_of_name(value_name(footprint->model, dims[i].input)));
        stream_set(stream, row, "axis", json_of_size(dims[i].axis));
        stream_put(stream, NULL, row);
    }
    stream_close(stream);
}

static void put_activations(struct json_stream *stream, const struct size_entry *entry)
{
    const struct model *model = entry->footprint->model;
    const struct activations *activations = &entry->footprint->activations;
    const struct node *node = activations->peak_node == NO_INDEX ? NULL : model_node(model, activations->peak_node);
    stream_open_object(stream, "activations");
    put_size(stream, "peak_bytes", activations->peak_bytes);
    put_size(stream, "unsized", activations->unsized);
    stream_put(stream, "node", node ? json_of_name(model_name(model, node->name)) : json_null());
    stream_put(stream, "op", node ? json_of_name(model_name(model, node->op)) : json_null());
    stream_open_array(stream, "largest");
    for (uint32_t i = 0; i < size_listed(entry, activations->at_peak.count); i++)
        stream_put(stream, NULL, tensor_row(stream, entry->footprint, activations->at_peak.items[i]));
    stream_close(stream);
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
    size_write_totals(stream, &projection->after);
    stream_put(stream, "converted", tally_row(stream, projection->converted));
    stream_put(stream, "scales", tally_row(stream, projection->scales));
    stream_put(stream, "zero_points", tally_row(stream, projection->zero_points));
    stream_open_object(stream, "left_alone");
    for (int fate = FATE_CONVERTED + 1; fate < WEIGHT_FATE_COUNT; fate++) {
        if (projection->by_fate[fate].tensors)
            stream_put(stream, fate_label((enum weight_fate)fate)->key, tally_row(stream, projection->by_fate[fate]));
    }
    stream_close(stream);
    stream_close(stream);
}

void size_write_json(struct json_stream *stream, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    put_disk(stream, footprint);
    put_weights(stream, entry);
    put_side(stream, "inputs", entry, &footprint->inputs);
    put_side(stream, "outputs", entry, &footprint->outputs);
    put_unbound(stream, footprint);
    put_activations(stream, entry);
    if (footprint->is_projected)
        put_projection(stream, &footprint->projection);
    stream_open_array(stream, "warnings");
    for (uint32_t i = 0; i < footprint->warnings.count; i++)
        stream_put(stream, NULL, json_of_name(str_from(footprint->warnings.items[i])));
    stream_close(stream);
}
