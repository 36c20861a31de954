/* The formats of `values` that programs read: every weight, at full precision. */
#include "report/values/values.h"

#include <float.h>

#include "report/writer/table.h"

static const struct column COLUMNS[] = {
    COLUMN("name"),
    COLUMN("graph"),
    COLUMN("dtype"),
    NUMBER_COLUMN("elements"),
    NUMBER_COLUMN("min"),
    NUMBER_COLUMN("max"),
    NUMBER_COLUMN("nan"),
    NUMBER_COLUMN("inf"),
    NUMBER_COLUMN("zero"),
    COLUMN("exact_as"),
    COLUMN("op"),
    COLUMN("node"),
    COLUMN("error"),
    COLUMN("duplicate_of", COL_JSON),
    COLUMN("transposed", COL_JSON),
    NUMBER_COLUMN("overflow"),
    NUMBER_COLUMN("underflow"),
    COLUMN("verdict"),
    COLUMN("help", COL_JSON),
    COLUMN("recipe", COL_JSON),
};

enum {
    AS_COLUMNS = 5 /* the last ones, which need --as */
};

static void add_count(struct table *table, const struct scan *scan, int64_t count)
{
    table_count(table, scan->fault ? SIZE_UNKNOWN : count);
}

/* In JSON, an integer past INT64_MAX is a string. */
static void add_end(struct table *table, const struct scan *scan, struct number end)
{
    if (!scan->has_range)
        table_text(table, NULL);
    else if (table->is_json && (end.kind != NUMBER_UINT || end.as_uint <= INT64_MAX))
        table_json(table, end.kind == NUMBER_REAL ? json_real(end.real) : json_integer(end.as_int));
    else if (end.kind == NUMBER_REAL)
        table_printf(table, "%.*g", DBL_DECIMAL_DIG, end.real);
    else
        table_text(table, NUMBER_TEXT(end, 0));
}

static void add_duplicate(struct table *table, const struct narrowing *narrowing, uint32_t index)
{
    const struct duplicate *rows = narrowing->duplicates.by_weight;
    if (!rows || index >= narrowing->model->weights.count || rows[index].original == NO_INDEX) {
        table_skip(table, 2);
        return;
    }
    table_name(table, value_name(narrowing->model, rows[index].original));
    table_json(table, json_boolean(rows[index].is_transposed));
}

static void add_row(struct table *table, const struct narrowing *narrowing, const struct weight_values *row)
{
    const struct model *model = narrowing->model;
    const struct scan *scan = row->scan;
    const struct node *consumer = row->effect.consumer == NO_INDEX ? NULL : model_node(model, row->effect.consumer);
    table_name(table, value_name(model, row->value));
    table_name(table, value_graph_path(model, row->value));
    table_text(table, DTYPE_TEXT(scan->dtype));
    add_count(table, scan, scan->elements);
    add_end(table, scan, scan->min);
    add_end(table, scan, scan->max);
    add_count(table, scan, scan->counts.nan);
    add_count(table, scan, scan->counts.inf);
    add_count(table, scan, scan->counts.zero);
    table_text(table, scan->fault ? NULL : dtype_info(scan_exact_as(scan))->name);
    table_name(table, consumer ? model_name(model, consumer->op) : (struct str){0});
    table_name(table, consumer ? model_name(model, consumer->name) : (struct str){0});
    table_optional(table, str_from(scan->fault));
    add_duplicate(table, narrowing, (uint32_t)(row - narrowing->weights));
    if (narrowing->as == OXA_UNDEFINED)
        return;
    add_count(table, scan, scan->counts.overflow);
    add_count(table, scan, scan->counts.underflow);
    table_text(table, row->judged ? outcome_name(row->effect.outcome) : NULL);
    if (table->is_json && effect_has_advice(&row->effect)) {
        effect_write_advice(&table->text, scan, &row->effect);
        table_built(table);
    } else {
        table_skip(table, 1);
    }
    table_optional(table, str_from(recipe_info(row->recipe)->id));
}

static void write_data(struct report *report, const struct narrowing *narrowing)
{
    bool has_as = narrowing->as != OXA_UNDEFINED;
    if (report->format == FORMAT_JSON) {
        if (has_as)
            stream_put(&report->json, "as", json_string(DTYPE_TEXT(narrowing->as)));
        stream_put(&report->json, "complete", json_boolean(narrowing->unread == 0));
        stream_put_size(&report->json, "saving_bytes", narrowing->saving);
        stream_put_size(&report->json, "duplicate_bytes", narrowing->duplicates.bytes);
    }
    struct table table = table_begin(report, "tensors", COLUMNS, COUNT_OF(COLUMNS) - (has_as ? 0 : AS_COLUMNS));
    for (uint32_t index = 0; index < narrowing->count; index++)
        add_row(&table, narrowing, &narrowing->weights[index]);
    table_end(&table);
}

void values_write(struct report *report, const char *path, const struct narrowing *narrowing, int64_t top)
{
    report_begin_model(report, path, NULL);
    if (report->format == FORMAT_JSON || report->format == FORMAT_CSV)
        write_data(report, narrowing);
    else
        values_write_text(report, path, narrowing, top);
    report_end_model(report, true);
}
