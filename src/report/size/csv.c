/* One long table for all models: the `section` of a row says what it counts. */
#include "report/size/size.h"

static const struct column COLUMNS[] = {
    COLUMN("path"),           COLUMN("section"),         COLUMN("name"),         COLUMN("dtype"),
    NUMBER_COLUMN("tensors"), NUMBER_COLUMN("elements"), NUMBER_COLUMN("bytes"), NUMBER_COLUMN("unsized"),
};

struct rows {
    struct table table;
    const struct size_entry *entry;
};

/* SIZE_UNKNOWN leaves a cell empty. */
static void add_row(struct rows *rows, const char *section, struct str name, const char *dtype,
                    struct tensor_tally tally, int64_t unsized)
{
    table_text(&rows->table, rows->entry->path);
    table_text(&rows->table, section);
    table_name(&rows->table, name);
    table_text(&rows->table, dtype);
    table_count(&rows->table, tally.tensors);
    table_count(&rows->table, tally.elements);
    table_bytes(&rows->table, tally.bytes);
    table_count(&rows->table, unsized);
}

static void add_bytes(struct rows *rows, const char *section, const char *name, int64_t bytes)
{
    add_row(rows, section, str_from(name), "", (struct tensor_tally){SIZE_UNKNOWN, SIZE_UNKNOWN, bytes}, SIZE_UNKNOWN);
}

static void add_totals(struct rows *rows, const char *section, const struct totals *totals)
{
    for (uint32_t i = 0; i < totals->by_dtype.count; i++) {
        const struct dtype_tally *row = &totals->by_dtype.items[i];
        add_row(rows, section, STR(""), DTYPE_TEXT(row->dtype), row->tally, SIZE_UNKNOWN);
    }
}

static void add_tensor(struct rows *rows, const char *section, uint32_t value)
{
    const struct footprint *footprint = rows->entry->footprint;
    struct tensor_tally tally = {1, shapes_elements(footprint->shapes, value), shapes_bytes(footprint->shapes, value)};
    add_row(rows, section, value_name(footprint->model, value),
            TYPE_TEXT(&footprint->types->table, types_of(footprint->types, value)), tally, tally.bytes == SIZE_UNKNOWN);
}

static void add_side(struct rows *rows, const char *section, const struct interface_side *side)
{
    for (uint32_t i = 0; i < side->values.count; i++)
        add_tensor(rows, section, side->values.items[i]);
    struct interface_total cache = side->kv_cache;
    if (cache.tensors)
        add_row(rows, "kv_cache", str_from(section), "",
                (struct tensor_tally){cache.tensors, SIZE_UNKNOWN, cache.bytes}, cache.unsized);
}

static void add_disk(struct rows *rows, const struct footprint *footprint)
{
    for (int part = 0; part < PART_COUNT; part++)
        add_bytes(rows, "file", FILE_PART_LABELS[part].key, footprint->model->file_parts[part]);
    if (footprint->external.files) {
        add_bytes(rows, "external", "used", footprint->external.used_bytes);
        add_bytes(rows, "external", "unused", footprint->external.unused_bytes);
    }
}

static void add_peak(struct rows *rows, const struct footprint *footprint)
{
    const struct activations *activations = &footprint->activations;
    struct str node = STR("");
    if (activations->peak_node != NO_INDEX)
        node = model_name(footprint->model, model_node(footprint->model, activations->peak_node)->name);
    struct tensor_tally tally = {activations->at_peak.count, SIZE_UNKNOWN, activations->peak_bytes};
    add_row(rows, "peak", node, "", tally, activations->unsized);
}

static void add_deployment(struct rows *rows, const struct footprint *footprint)
{
    add_row(rows, "parameters", STR(""), "",
            (struct tensor_tally){SIZE_UNKNOWN, footprint->parameters.count, SIZE_UNKNOWN}, SIZE_UNKNOWN);
    if (footprint->duplicates.by_weight)
        add_row(rows, "duplicates", STR(""), "",
                (struct tensor_tally){footprint->duplicates.count, SIZE_UNKNOWN, footprint->duplicates.bytes},
                SIZE_UNKNOWN);
    if (footprint->has_memory) {
        add_bytes(rows, "memory", "weights", footprint->memory.weight_bytes);
        add_bytes(rows, "memory", "activations", footprint->memory.activation_bytes);
        add_bytes(rows, "memory", "scratch", footprint->memory.scratch_bytes);
    }
    const struct fit *fit = rows->entry->fit;
    for (uint32_t i = 0; fit && i < fit->goal->over.dims.count; i++)
        add_row(rows, "fit", fit->goal->over.dims.items[i].name, "",
                (struct tensor_tally){SIZE_UNKNOWN, fit->size, SIZE_UNKNOWN}, SIZE_UNKNOWN);
}

void size_write_csv(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    struct rows rows = {TABLE_BEGIN(report, NULL, COLUMNS), entry};
    add_totals(&rows, "weights", &footprint->weights);
    if (footprint->is_projected)
        add_totals(&rows, "projected", &footprint->projection.after);
    for (uint32_t i = 0; i < size_listed(entry, footprint->largest.count); i++)
        add_tensor(&rows, "largest", size_largest(footprint, i));
    add_disk(&rows, footprint);
    add_side(&rows, "inputs", &footprint->inputs);
    add_side(&rows, "outputs", &footprint->outputs);
    add_peak(&rows, footprint);
    add_deployment(&rows, footprint);
    table_end(&rows.table);
}
