/* `size --format html`: one page that needs nothing else, with a block of JSON for each model. See model.js. */
#include "report/html/page.h"

#include "report/html/page_text.h"
#include "report/size/size.h"

enum {
    CHART_POINTS = 2000
};

static void start_once(struct report *report)
{
    if (!report->state)
        sink_text(report->sink, (const char *)PAGE_START);
    report->state = report;
}

/* JSON has `<` only inside strings. Without it, no name can end the script element or open a comment in it. */
static int write_escaped(void *context, const char *bytes, size_t size)
{
    struct sink *page = context;
    struct str rest = {bytes, size};
    struct str part;
    for (const char *separator = ""; str_split(&rest, '<', &part); separator = "\\u003c") {
        sink_text(page, separator);
        sink_put(page, part);
    }
    return page->failure;
}

/* The node that best says what a weight is for: one that uses it, else its own. May be NULL. */
static const struct node *weight_user(struct analysis *analysis, const struct weight *weight)
{
    const struct value_uses *uses = analysis_uses(analysis, 0);
    unsigned by_nodes = uses ? uses[weight->value].uses & ~USE_BIT(USE_OUTPUT) : 0;
    uint32_t node = by_nodes ? uses[weight->value].consumers[__builtin_ctz(by_nodes)]
                             : model_value(analysis->model, weight->value)->producer;
    return node == NO_INDEX ? NULL : model_node(analysis->model, node);
}

static const struct column WEIGHT_COLUMNS[] = {
    COLUMN("name"),  COLUMN("dtype"), COLUMN("shape"), COLUMN("elements"),  COLUMN("bytes"),
    COLUMN("graph"), COLUMN("node"),  COLUMN("op"),    COLUMN("projected"), COLUMN("indices"),
};

static json_t *json_of_indices(const struct stored *indices)
{
    return json_pack("{ss so so}", "dtype", DTYPE_TEXT(indices->dtype), "elements",
                     json_of_size(stored_elements(indices)), "bytes", json_of_size(stored_bytes(indices)));
}

/* Names that many weights may repeat are cut short. The sizes of a sparse weight are those of its values alone. */
static void add_weight(struct table *table, const struct footprint *footprint, struct sized_row sized)
{
    const struct model *model = footprint->model;
    const struct weight *weight = &model->weights.items[sized.row];
    const struct value *value = model_value(model, weight->value);
    const struct node *user = weight_user(footprint->analysis, weight);
    const struct stored *data = &model->stored.items[weight->data];
    const struct stored *indices = weight->indices == NO_INDEX ? NULL : &model->stored.items[weight->indices];
    table_name(table, model_name(model, value->name));
    table_text(table, DTYPE_TEXT(data->dtype));
    table_shape(table, model, value->shape);
    table_count(table, stored_elements(data));
    table_bytes(table, stored_bytes(data));
    table_optional(table, str_from(value->graph == MAIN_GRAPH ? NULL : SHOWN(value_graph_path(model, weight->value))));
    table_optional(table, str_from(user ? SHOWN(model_name(model, user->name)) : NULL));
    table_optional(table, str_from(user ? SHOWN(model_name(model, user->op)) : NULL));
    if (footprint->is_projected) {
        int64_t projected = footprint->projection.bytes[sized.row];
        table_bytes(table, indices && projected >= 0 ? projected - stored_bytes(indices) : projected);
    } else {
        table_skip(table, 1);
    }
    if (indices)
        table_json(table, json_of_indices(indices));
    else
        table_skip(table, 1);
}

/* In a long graph, each point is the highest node of a stretch, so that no peak is lost. */
static void put_chart(struct report *data, const struct footprint *footprint)
{
    static const struct column COLUMNS[] = {COLUMN("index"), COLUMN("node"), COLUMN("op"), COLUMN("bytes")};
    const struct model *model = footprint->model;
    const struct sized_row *live = footprint->activations.live.items;
    uint32_t count = footprint->activations.live.count;
    uint32_t stretch = count / CHART_POINTS + 1;
    stream_put_size(&data->json, "nodes", count);
    struct table table = TABLE_BEGIN(data, "chart", COLUMNS);
    for (uint32_t start = 0; start < count; start += stretch) {
        uint32_t highest = start;
        for (uint32_t i = start + 1; i < count && i - start < stretch; i++)
            highest = size_rank(live[i].bytes, live[highest].bytes) < 0 ? i : highest;
        const struct node *node = model_node(model, live[highest].row);
        table_count(&table, highest);
        table_name(&table, model_name(model, node->name));
        table_name(&table, model_name(model, node->op));
        table_bytes(&table, live[highest].bytes);
    }
    table_end(&table);
}

static void put_labels(struct json_stream *stream)
{
    json_t *labels = json_object();
    for (enum file_part part = 0; part < PART_COUNT; part++)
        stream_set(stream, labels, FILE_PART_LABELS[part].key, json_string(FILE_PART_LABELS[part].words));
    for (enum weight_fate fate = 0; fate < WEIGHT_FATE_COUNT; fate++)
        stream_set(stream, labels, FATE_LABELS[fate].key, json_string(FATE_LABELS[fate].words));
    stream_put(stream, "labels", labels);
}

static void put_model(struct report *data, const struct size_entry *entry)
{
    struct json_stream *stream = &data->json;
    const struct footprint *footprint = entry->footprint;
    const struct model *model = footprint->model;
    stream_put(stream, "producer", json_of_name(model_name(model, model->producer)));
    stream_put(stream, "ir_version", json_integer(model->ir_version));
    stream_put(stream, "opset", json_of_size(model_opset(model, MAIN_FUNCTION, model->default_domain)));
    size_write_json(data, entry);
    put_labels(stream);
    put_chart(data, footprint);
    struct table table = TABLE_BEGIN(data, "all_weights", WEIGHT_COLUMNS);
    for (uint32_t i = 0; i < footprint->largest.count; i++)
        add_weight(&table, footprint, footprint->largest.items[i]);
    table_end(&table);
    if (footprint->analysis->failed)
        report_no_memory(data);
}

/* With an `error`, there is no `entry`. */
static void write_block(struct report *report, const char *path, const char *error, const struct size_entry *entry)
{
    start_once(report);
    sink_text(report->sink, "<script type=\"application/json\">");
    struct sink escaped = {.write = write_escaped, .context = report->sink};
    struct report data = {FORMAT_JSON, &escaped, .json.sink = &escaped};
    stream_open_object(&data.json, NULL);
    report_put_status(&data, path, error);
    if (entry)
        put_model(&data, entry);
    report_end(&data);
    oxa_error failure;
    if (!sink_flush(&escaped, &failure))
        sink_inherit_failure(report->sink, &escaped);
    sink_free(&escaped);
    sink_text(report->sink, "</script>\n");
}

void size_write_page(struct report *report, const struct size_entry *entry)
{
    write_block(report, entry->path, NULL, entry);
}

void page_write_unreadable(struct report *report, const char *path, const char *error)
{
    write_block(report, path, error, NULL);
}

void size_finish_page(struct report *report)
{
    start_once(report);
    sink_text(report->sink, (const char *)PAGE_END);
}
