/* The words and tables that several formats of `size` share. */
#include <inttypes.h>
#include <stdio.h>

#include "report/size/size.h"

const struct size_label FILE_PART_LABELS[PART_COUNT] = {
    [PART_PAYLOADS] = {"weight_data", "weight data"},
    [PART_NODES] = {"nodes", "nodes"},
    [PART_ATTRIBUTE_LISTS] = {"attribute_lists", "lists in attributes"},
    [PART_DECLARATIONS] = {"declarations", "declared types and shapes"},
    [PART_WEIGHT_HEADERS] = {"weight_headers", "names and shapes of weights"},
    [PART_DOCS] = {"docs", "doc strings and metadata"},
    [PART_OTHER] = {"other", "other"},
};

const struct size_label FATE_LABELS[WEIGHT_FATE_COUNT] = {
    [FATE_CONVERTED] = {"converted", "converted"},
    [FATE_NOT_FLOAT] = {"not_float", "not of a float type"},
    [FATE_NOT_WIDER] = {"not_wider", "already as narrow"},
    [FATE_FIXED_TYPE] = {"fixed_type", "an operator's schema fixes the type"},
    [FATE_OTHER_OPERAND] = {"other_operand", "not a weight operand of the chosen operators"},
    [FATE_SPARSE] = {"sparse", "sparse"},
};

const char *bound_text(int64_t bytes, uint32_t unsized, char space[SIZE_TEXT_SIZE])
{
    (void)snprintf(space, SIZE_TEXT_SIZE, "%s%s", unsized && bytes > 0 ? "at least " : "",
                   BYTES_TEXT(unsized && bytes == 0 ? SIZE_UNKNOWN : bytes));
    return space;
}

const char *goal_text(const struct projection_goal *goal, char space[SIZE_TEXT_SIZE])
{
    if (goal->block)
        (void)snprintf(space, SIZE_TEXT_SIZE, "%s:%" PRId64, DTYPE_TEXT(goal->dtype), goal->block);
    else
        (void)snprintf(space, SIZE_TEXT_SIZE, "%s", DTYPE_TEXT(goal->dtype));
    return space;
}

struct table size_begin_tensors(struct report *report, const char *key, bool with_share)
{
    static const struct column COLUMNS[] = {
        COLUMN("name"),         COLUMN("graph", COL_DATA), COLUMN("type"), COLUMN("shape"),
        NUMBER_COLUMN("bytes"), NUMBER_COLUMN("share"),    COLUMN(""),
    };
    return table_begin(report, key, COLUMNS, COUNT_OF(COLUMNS) - (with_share ? 0 : 2));
}

void size_add_tensor(struct table *table, const struct footprint *footprint, uint32_t value)
{
    table_name(table, value_name(footprint->model, value));
    table_name(table, value_graph_path(footprint->model, value));
    table_text(table, TYPE_TEXT(&footprint->types->table, types_of(footprint->types, value)));
    table_shape(table, footprint->model, shapes_of(footprint->shapes, value));
    table_bytes(table, shapes_bytes(footprint->shapes, value));
}

static void add_change(struct table *table, const char *name, int64_t old, int64_t new)
{
    table_text(table, name);
    table_bytes(table, old);
    table_bytes(table, new);
    if (table->next_column && old >= 0 && new >= 0 && old != new) {
        table_printf(table, "%c%s", new > old ? '+' : '-', BYTES_TEXT(new > old ? new - old : old - new));
        if (old)
            table_printf(table, "%+.1f%%", 100 * (double)(new - old) / (double)old);
    }
    while (table->next_column)
        table_skip(table, 1);
}

void size_add_changes(struct table *table, const struct totals *before, const struct totals *after)
{
    for (uint32_t i = 0; i < before->by_dtype.count; i++) {
        const struct dtype_tally *row = &before->by_dtype.items[i];
        add_change(table, DTYPE_TEXT(row->dtype), row->tally.bytes, totals_of_dtype(after, row->dtype).bytes);
    }
    for (uint32_t i = 0; i < after->by_dtype.count; i++) {
        const struct dtype_tally *row = &after->by_dtype.items[i];
        if (totals_of_dtype(before, row->dtype).tensors == 0)
            add_change(table, DTYPE_TEXT(row->dtype), 0, row->tally.bytes);
    }
    add_change(table, "total", before->all.bytes, after->all.bytes);
}
