#include "report/list/list.h"

#include <inttypes.h>

#include "base/glob.h"
#include "base/printable.h"
#include "report/list/mlir.h"
#include "report/writer/table.h"

static struct type leaf_of(const struct listing *listing, uint32_t value)
{
    return type_leaf(&listing->types->table, types_of(listing->types, value));
}

static bool is_listed(const struct listing *listing, uint32_t value)
{
    const struct model *model = listing->types->model;
    bool named = listing->name_count == 0;
    for (size_t i = 0; !named && i < listing->name_count; i++)
        named = glob_match_name(str_from(listing->names[i]), value_name(model, value));
    return named && (!listing->dtypes || dtype_in(listing->dtypes, leaf_of(listing, value).dtype)) &&
           (!listing->roles || listing->roles & value_roles(listing->types, value));
}

static const char *origin_of(const struct listing *listing, uint32_t value)
{
    type_id type = types_of(listing->types, value);
    if (type == TYPE_UNKNOWN)
        return "unknown";
    return model_value(listing->types->model, value)->type == type ? "declared" : "inferred";
}

static void write_type(struct sink *sink, const struct listing *listing, uint32_t value)
{
    const struct model *model = listing->types->model;
    const struct type_table *table = &listing->types->table;
    uint32_t weight = model_value(model, value)->weight;
    type_id type = types_of(listing->types, value);
    if (listing->mlir)
        mlir_write_type(sink, table, type, shapes_of(listing->shapes, value));
    else if (weight != NO_INDEX && model->weights.items[weight].indices != NO_INDEX)
        sink_printf(sink, "%s<%s>", type_kind_name(TYPE_SPARSE), TYPE_TEXT(table, type));
    else
        sink_text(sink, TYPE_TEXT(table, type));
}

static void write_interface(struct sink *sink, const struct listing *listing, struct range operands, unsigned role)
{
    const struct model *model = listing->types->model;
    const char *separator = "";
    sink_char(sink, '(');
    FOR_RANGE (i, operands) {
        uint32_t value = model->operands.items[i];
        if (value_roles(listing->types, value) & role) {
            sink_text(sink, separator);
            write_type(sink, listing, value);
            separator = ", ";
        }
    }
    sink_char(sink, ')');
}

static void write_signature(struct sink *sink, const struct listing *listing)
{
    const struct graph *graph = model_graph(listing->types->model, MAIN_GRAPH);
    write_interface(sink, listing, graph->inputs, ROLE_INPUT);
    sink_text(sink, " -> ");
    write_interface(sink, listing, graph->outputs, ROLE_OUTPUT);
}

static struct str graph_of(const struct model *model, uint32_t value)
{
    return model_name(model, model->graphs.items[model_value(model, value)->graph].path);
}

static json_t *json_row(struct json_stream *json, const struct listing *listing, uint32_t value)
{
    const struct model *model = listing->types->model;
    struct type leaf = leaf_of(listing, value);
    struct sink type = {0};
    json_t *row = json_object();
    write_type(&type, listing, value);
    stream_set(json, row, "name", json_of_name(value_name(model, value)));
    stream_set(json, row, "graph", json_of_name(graph_of(model, value)));
    stream_set(json, row, "roles", json_of_roles(value_roles(listing->types, value)));
    stream_set(json, row, "type", json_take(&type));
    stream_set(json, row, "dtype", type_has_dtype(leaf) ? json_string(DTYPE_TEXT(leaf.dtype)) : json_null());
    stream_set(json, row, "origin", json_string(origin_of(listing, value)));
    stream_set(json, row, "shape", json_of_shape(&model->names, shapes_of(listing->shapes, value)));
    stream_set(json, row, "elements", json_of_size(shapes_elements(listing->shapes, value)));
    stream_set(json, row, "bytes", json_of_size(shapes_bytes(listing->shapes, value)));
    return row;
}

static void write_json(struct json_stream *json, const struct listing *listing)
{
    if (listing->mlir) {
        struct sink signature = {0};
        write_signature(&signature, listing);
        stream_put(json, "signature", json_take(&signature));
    }
    stream_open_array(json, "tensors");
    for (uint32_t value = 0; value < listing->types->model->values.count; value++) {
        if (is_listed(listing, value))
            stream_put(json, NULL, json_row(json, listing, value));
    }
    stream_close(json);
}

static void write_header(struct report *report, const struct listing *listing)
{
    const struct model *model = listing->types->model;
    struct sink text = {0};
    sink_printf(&text, "IR %" PRId64, model->ir_version);
    FOR_RANGE (i, model->functions.items[MAIN_FUNCTION].opsets)
        sink_printf(&text, ", %s %" PRId64, SHOWN(model_name(model, model->opsets.items[i].domain)),
                    model->opsets.items[i].version);
    report_heading(report, "%s", sink_contents(&text).data);
    if (listing->mlir) {
        sink_clear(&text);
        write_signature(&text, listing);
        report_line(report, "%s", sink_contents(&text).data);
    }
    report_line(report, "%s", "");
    sink_inherit_failure(report->sink, &text);
    sink_free(&text);
}

static void write_row(struct table *table, const struct listing *listing, uint32_t value)
{
    const struct model *model = listing->types->model;
    struct type leaf = leaf_of(listing, value);
    bool is_csv = table->report->format == FORMAT_CSV;
    struct sink text = {0};
    table_name(table, value_name(model, value));
    if (is_csv)
        table_name(table, graph_of(model, value));
    roles_write(&text, value_roles(listing->types, value), is_csv ? " " : ", ");
    table_take(table, &text);
    write_type(&text, listing, value);
    table_take(table, &text);
    if (is_csv)
        table_printf(table, "%s", type_has_dtype(leaf) ? DTYPE_TEXT(leaf.dtype) : "");
    table_name(table, str_from(origin_of(listing, value)));
    shape_write(&text, &model->names, shapes_of(listing->shapes, value));
    table_take(table, &text);
    table_count(table, shapes_elements(listing->shapes, value));
    table_bytes(table, shapes_bytes(listing->shapes, value));
}

static void write_csv(struct report *report, const struct listing *listing)
{
    static const struct column COLUMNS[] = {{"name", false},  {"graph", false},   {"roles", false},
                                            {"type", false},  {"dtype", false},   {"origin", false},
                                            {"shape", false}, {"elements", true}, {"bytes", true}};
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    for (uint32_t value = 0; value < listing->types->model->values.count; value++) {
        if (is_listed(listing, value))
            write_row(&table, listing, value);
    }
    table_end(&table);
}

/* The table of the graph that `first` is in, from there on. Returns the value after that graph's last. */
static uint32_t write_graph(struct report *report, const struct listing *listing, uint32_t first)
{
    static const struct column COLUMNS[] = {{"name", false},  {"roles", false},   {"type", false}, {"origin", false},
                                            {"shape", false}, {"elements", true}, {"bytes", true}};
    const struct model *model = listing->types->model;
    uint32_t graph = model_value(model, first)->graph;
    struct range values = model_graph(model, graph)->values;
    struct table table;
    if (graph != MAIN_GRAPH)
        report_section(report, "%s", SHOWN(graph_of(model, first)));
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    for (uint32_t value = first; value < values.first + values.count; value++) {
        if (is_listed(listing, value))
            write_row(&table, listing, value);
    }
    table_end(&table);
    return values.first + values.count;
}

static void write_graphs(struct report *report, const struct listing *listing)
{
    bool any = false;
    for (uint32_t value = 0; value < listing->types->model->values.count;) {
        bool listed = is_listed(listing, value);
        any |= listed;
        value = listed ? write_graph(report, listing, value) : value + 1;
    }
    if (!any)
        report_line(report, "No tensor matches.");
}

void list_write(struct report *report, const struct listing *listing)
{
    if (report->format == FORMAT_JSON) {
        write_json(&report->json, listing);
    } else if (report->format == FORMAT_CSV) {
        write_csv(report, listing);
    } else {
        write_header(report, listing);
        write_graphs(report, listing);
    }
}
