#include "report/list/list.h"

#include <inttypes.h>

#include "base/glob.h"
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
    const struct type_table *table = &listing->types->table;
    const struct weight *weight = value_weight(listing->types->model, value);
    type_id type = types_of(listing->types, value);
    if (listing->mlir)
        mlir_write_type(sink, table, type, shapes_of(listing->shapes, value));
    else if (weight && weight->indices != NO_INDEX)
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

static const struct column COLUMNS[] = {
    COLUMN("name"),  COLUMN("graph", COL_DATA), COLUMN("roles"),
    COLUMN("type"),  COLUMN("dtype", COL_DATA), COLUMN("origin"),
    COLUMN("shape"), NUMBER_COLUMN("elements"), NUMBER_COLUMN("bytes"),
};

/* The listed values from `first` up to `end`. */
static void write_table(struct report *report, const struct listing *listing, uint32_t first, uint32_t end)
{
    const struct model *model = listing->types->model;
    struct table table = TABLE_BEGIN(report, "tensors", COLUMNS);
    for (uint32_t value = first; value < end; value++) {
        if (!is_listed(listing, value))
            continue;
        struct type leaf = leaf_of(listing, value);
        table_name(&table, value_name(model, value));
        table_name(&table, value_graph_path(model, value));
        table_roles(&table, value_roles(listing->types, value));
        write_type(&table.text, listing, value);
        table_built(&table);
        table_text(&table, type_has_dtype(leaf) ? DTYPE_TEXT(leaf.dtype) : NULL);
        table_text(&table, origin_of(listing, value));
        table_shape(&table, model, shapes_of(listing->shapes, value));
        table_count(&table, shapes_elements(listing->shapes, value));
        table_bytes(&table, shapes_bytes(listing->shapes, value));
    }
    table_end(&table);
}

/* For people, a table for each graph that has a listed value. */
static void write_graphs(struct report *report, const struct listing *listing)
{
    const struct model *model = listing->types->model;
    uint32_t end = 0;
    for (uint32_t value = 0; value < model->values.count; value++) {
        if (value < end || !is_listed(listing, value))
            continue;
        uint32_t graph = model_value(model, value)->graph;
        end = model_graph(model, graph)->values.first + model_graph(model, graph)->values.count;
        if (graph != MAIN_GRAPH)
            report_section(report, "%s", SHOWN(value_graph_path(model, value)));
        write_table(report, listing, value, end);
    }
    if (end == 0)
        report_line(report, "No tensor matches.");
}

void list_write(struct report *report, const char *path, const struct listing *listing)
{
    const struct model *model = listing->types->model;
    report_begin_model(report, path, NULL);
    sink_printf(&report->line, "IR %" PRId64, model->ir_version);
    FOR_RANGE (i, model->functions.items[MAIN_FUNCTION].opsets)
        sink_printf(&report->line, ", %s %" PRId64, SHOWN(model_name(model, model->opsets.items[i].domain)),
                    model->opsets.items[i].version);
    report_end_prose(report, PROSE_HEADING);
    if (listing->mlir) {
        write_interface(&report->line, listing, model_graph(model, MAIN_GRAPH)->inputs, ROLE_INPUT);
        sink_text(&report->line, " -> ");
        write_interface(&report->line, listing, model_graph(model, MAIN_GRAPH)->outputs, ROLE_OUTPUT);
        if (report->format == FORMAT_JSON)
            stream_put(&report->json, "signature", json_of_name(sink_contents(&report->line)));
        report_end_line(report);
    }
    report_end_line(report);
    if (report->format == FORMAT_JSON || report->format == FORMAT_CSV)
        write_table(report, listing, 0, model->values.count);
    else
        write_graphs(report, listing);
    report_end_model(report, true);
}
