/* The formats of `values` that programs read: every weight, at full precision. */
#include "report/values/values.h"

#include <float.h>

#include "report/writer/table.h"

static struct str graph_path(const struct model *model, const struct value *value)
{
    return model_name(model, model_graph(model, value->graph)->path);
}

/* Both absent if there is none. */
struct consumer {
    struct str op, name;
};

static struct consumer consumer_of(const struct model *model, const struct weight_values *row)
{
    if (row->effect.consumer == NO_INDEX)
        return (struct consumer){0};
    const struct node *node = model_node(model, row->effect.consumer);
    return (struct consumer){model_name(model, node->op), model_name(model, node->name)};
}

static int64_t known(const struct scan *scan, int64_t count)
{
    return scan->fault ? SIZE_UNKNOWN : count;
}

static const char *exact_as_name(const struct scan *scan)
{
    return scan->fault ? NULL : dtype_info(scan_exact_as(scan))->name;
}

static const char *verdict_name(const struct weight_values *row)
{
    return row->judged ? outcome_name(row->effect.outcome) : NULL;
}

static json_t *json_of_end(const struct scan *scan, struct number end)
{
    if (!scan->has_range)
        return json_null();
    if (end.kind == NUMBER_REAL)
        return json_real(end.real);
    if (end.kind == NUMBER_UINT && end.as_uint > INT64_MAX)
        return json_string(NUMBER_TEXT(end, 0));
    return json_integer(end.as_int);
}

static json_t *json_of_word(const char *word)
{
    return json_of_name(str_from(word));
}

static void set_advice(struct json_stream *json, json_t *entry, const struct weight_values *row)
{
    if (!effect_has_advice(&row->effect))
        return;
    struct sink advice = {0};
    effect_write_advice(&advice, row->scan, &row->effect);
    stream_set(json, entry, "help", json_take(&advice));
}

static json_t *json_of_row(struct json_stream *json, const struct narrowing *narrowing, const struct weight_values *row)
{
    const struct model *model = narrowing->model;
    const struct value *value = model_value(model, row->value);
    const struct scan *scan = row->scan;
    json_t *entry = json_object();
    stream_set(json, entry, "name", json_of_name(model_name(model, value->name)));
    stream_set(json, entry, "graph", json_of_name(graph_path(model, value)));
    stream_set(json, entry, "dtype", json_string(DTYPE_TEXT(scan->dtype)));
    stream_set(json, entry, "elements", json_of_size(known(scan, scan->elements)));
    stream_set(json, entry, "min", json_of_end(scan, scan->min));
    stream_set(json, entry, "max", json_of_end(scan, scan->max));
    stream_set(json, entry, "nan", json_of_size(known(scan, scan->counts.nan)));
    stream_set(json, entry, "inf", json_of_size(known(scan, scan->counts.inf)));
    stream_set(json, entry, "zero", json_of_size(known(scan, scan->counts.zero)));
    stream_set(json, entry, "exact_as", json_of_word(exact_as_name(scan)));
    stream_set(json, entry, "op", json_of_name(consumer_of(model, row).op));
    stream_set(json, entry, "node", json_of_name(consumer_of(model, row).name));
    if (narrowing->as != OXA_UNDEFINED) {
        stream_set(json, entry, "overflow", json_of_size(known(scan, scan->counts.overflow)));
        stream_set(json, entry, "underflow", json_of_size(known(scan, scan->counts.underflow)));
        stream_set(json, entry, "verdict", json_of_word(verdict_name(row)));
        set_advice(json, entry, row);
    }
    if (scan->fault)
        stream_set(json, entry, "error", json_of_word(scan->fault));
    return entry;
}

static void write_json(struct json_stream *json, const struct narrowing *narrowing)
{
    if (narrowing->as != OXA_UNDEFINED)
        stream_put(json, "as", json_string(DTYPE_TEXT(narrowing->as)));
    stream_put(json, "complete", json_boolean(narrowing->unread == 0));
    stream_put(json, "saving_bytes", json_of_size(narrowing->saving));
    stream_open_array(json, "tensors");
    for (uint32_t index = 0; index < narrowing->count; index++)
        stream_put(json, NULL, json_of_row(json, narrowing, &narrowing->weights[index]));
    stream_close(json);
}

static void write_csv_end(struct table *table, const struct scan *scan, struct number end)
{
    if (scan->has_range && end.kind == NUMBER_REAL)
        table_printf(table, "%.*g", DBL_DECIMAL_DIG, end.real);
    else
        table_printf(table, "%s", scan->has_range ? NUMBER_TEXT(end, 0) : "");
}

static void write_csv_row(struct table *table, const struct narrowing *narrowing, const struct weight_values *row)
{
    const struct model *model = narrowing->model;
    const struct value *value = model_value(model, row->value);
    const struct scan *scan = row->scan;
    table_name(table, model_name(model, value->name));
    table_name(table, graph_path(model, value));
    table_printf(table, "%s", DTYPE_TEXT(scan->dtype));
    table_count(table, known(scan, scan->elements));
    write_csv_end(table, scan, scan->min);
    write_csv_end(table, scan, scan->max);
    table_count(table, known(scan, scan->counts.nan));
    table_count(table, known(scan, scan->counts.inf));
    table_count(table, known(scan, scan->counts.zero));
    table_name(table, str_from(exact_as_name(scan)));
    table_name(table, consumer_of(model, row).op);
    table_name(table, consumer_of(model, row).name);
    table_name(table, str_from(scan->fault));
    if (narrowing->as == OXA_UNDEFINED)
        return;
    table_count(table, known(scan, scan->counts.overflow));
    table_count(table, known(scan, scan->counts.underflow));
    table_name(table, str_from(verdict_name(row)));
}

static void write_csv(struct report *report, const struct narrowing *narrowing)
{
    static const struct column COLUMNS[] = {
        {"name", false},  {"graph", false},   {"dtype", false},    {"elements", true},  {"min", true}, {"max", true},
        {"nan", true},    {"inf", true},      {"zero", true},      {"exact_as", false}, {"op", false}, {"node", false},
        {"error", false}, {"overflow", true}, {"underflow", true}, {"verdict", false},
    };
    enum {
        VERDICT_COLUMNS = 3
    };
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS) - (narrowing->as == OXA_UNDEFINED ? VERDICT_COLUMNS : 0));
    for (uint32_t index = 0; index < narrowing->count; index++)
        write_csv_row(&table, narrowing, &narrowing->weights[index]);
    table_end(&table);
}

void values_write(struct report *report, const char *path, const struct narrowing *narrowing, int64_t top)
{
    if (report->format == FORMAT_JSON)
        write_json(&report->json, narrowing);
    else if (report->format == FORMAT_CSV)
        write_csv(report, narrowing);
    else
        values_write_text(report, path, narrowing, top);
}
