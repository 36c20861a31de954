#include "report/html/page.h"

#include <errno.h>

#include "base/printable.h"
#include "report/html/page_text.h"
#include "report/size/formats.h"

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

static json_t *json_of_id(const struct model *model, name_id name)
{
    return json_of_name(model_name(model, name));
}

/* For a name that many weights may repeat. */
static json_t *json_of_short_id(const struct model *model, name_id name)
{
    return json_string(SHOWN(model_name(model, name)));
}

static void put_weight(struct json_stream *stream, const struct footprint *footprint, struct sized_weight sized)
{
    const struct model *model = footprint->model;
    const struct weight *weight = &model->weights.items[sized.weight];
    const struct value *value = model_value(model, weight->value);
    const struct node *user = weight_user(footprint->analysis, weight);
    if (footprint->analysis->failed)
        stream->sink->failure = ENOMEM;
    json_t *row = json_object();
    stream_set(stream, row, "name", json_of_id(model, value->name));
    stream_set(stream, row, "dtype", json_string(DTYPE_TEXT(model->stored.items[weight->data].dtype)));
    stream_set(stream, row, "shape", json_of_shape(&model->names, value->shape));
    stream_set(stream, row, "elements", json_of_size(weight_elements(model, weight)));
    stream_set(stream, row, "bytes", json_of_size(sized.bytes));
    if (value->graph != MAIN_GRAPH)
        stream_set(stream, row, "graph", json_of_short_id(model, model_graph(model, value->graph)->path));
    if (user) {
        stream_set(stream, row, "node", json_of_short_id(model, user->name));
        stream_set(stream, row, "op", json_of_short_id(model, user->op));
    }
    if (footprint->is_projected)
        stream_set(stream, row, "projected", json_of_size(footprint->projection.weights[sized.weight].bytes));
    stream_put(stream, NULL, row);
}

/* In a long graph, each point is the highest node of a stretch, so that no peak is lost. */
static void put_chart(struct json_stream *stream, const struct footprint *footprint)
{
    const struct model *model = footprint->model;
    const int64_t *live = footprint->activations.live_bytes.items;
    uint32_t count = footprint->activations.live_bytes.count;
    uint32_t stretch = count / CHART_POINTS + 1;
    stream_put(stream, "nodes", json_integer(count));
    stream_open_array(stream, "chart");
    for (uint32_t start = 0; start < count; start += stretch) {
        uint32_t highest = start;
        for (uint32_t i = start + 1; i < count && i - start < stretch; i++)
            highest = size_rank(live[i], live[highest]) < 0 ? i : highest;
        const struct node *node = &model->nodes.items[model_graph(model, MAIN_GRAPH)->nodes.first + highest];
        json_t *point = json_object();
        stream_set(stream, point, "index", json_integer(highest));
        stream_set(stream, point, "node", json_of_id(model, node->name));
        stream_set(stream, point, "op", json_of_id(model, node->op));
        stream_set(stream, point, "bytes", json_of_size(live[highest]));
        stream_put(stream, NULL, point);
    }
    stream_close(stream);
}

static void put_labels(struct json_stream *stream)
{
    json_t *labels = json_object();
    for (int part = 0; part < PART_COUNT; part++) {
        const struct label *label = file_part_label((enum file_part)part);
        stream_set(stream, labels, label->key, json_string(label->words));
    }
    for (int fate = 0; fate < WEIGHT_FATE_COUNT; fate++) {
        const struct label *label = fate_label((enum weight_fate)fate);
        stream_set(stream, labels, label->key, json_string(label->words));
    }
    stream_put(stream, "labels", labels);
}

static void put_model(struct json_stream *stream, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    const struct model *model = footprint->model;
    stream_open_object(stream, NULL);
    stream_put(stream, "path", json_of_name(str_from(entry->path)));
    stream_put(stream, "producer", json_of_id(model, model->producer));
    stream_put(stream, "ir_version", json_integer(model->ir_version));
    stream_put(stream, "opset", json_of_size(model_opset(model, MAIN_FUNCTION, model->default_domain)));
    size_write_json(stream, entry);
    put_labels(stream);
    put_chart(stream, footprint);
    stream_open_array(stream, "all_weights");
    for (uint32_t i = 0; i < footprint->largest.count; i++)
        put_weight(stream, footprint, footprint->largest.items[i]);
    stream_close(stream);
    stream_close(stream);
}

void page_write_model(struct report *report, const struct size_entry *entry)
{
    start_once(report);
    sink_text(report->sink, "<script type=\"application/json\">");
    struct sink escaped = {.write = write_escaped, .context = report->sink};
    put_model(&(struct json_stream){.sink = &escaped}, entry);
    oxa_error error;
    if (!sink_flush(&escaped, &error))
        sink_inherit_failure(report->sink, &escaped);
    sink_free(&escaped);
    sink_text(report->sink, "</script>\n");
}

void page_finish(struct report *report)
{
    start_once(report);
    sink_text(report->sink, (const char *)PAGE_END);
}
