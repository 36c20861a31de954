#include "analysis/shapes/liveness.h"

#include "base/memory.h"

/* A sum of sizes from which they can be taken again, however large it grew. */
struct tally {
    int64_t low, high; /* of their lower and upper 32 bits; no model has enough values to overflow either */
};

static struct tally tally_of(int64_t bytes)
{
    int64_t known = bytes > 0 ? bytes : 0;
    return (struct tally){known & UINT32_MAX, bytes == SIZE_OVERFLOW ? UINT32_MAX : known >> 32};
}

static void tally_add(struct tally *tally, struct tally more)
{
    *tally = (struct tally){tally->low + more.low, tally->high + more.high};
}

static int64_t tally_size(struct tally tally)
{
    return size_add(size_multiply(tally.high, INT64_C(1) << 32), tally.low);
}

static uint32_t position_count(const struct graph *graph)
{
    return graph->nodes.count > 0 ? graph->nodes.count : 1;
}

/* What a subgraph reads from outside, its node reads. */
static void note_use(const struct shapes *shapes, uint32_t *last_use, uint32_t value, uint32_t node)
{
    const struct model *model = shapes->model;
    while (node != NO_INDEX && model_node(model, node)->graph != model_value(model, value)->graph)
        node = model->graphs.items[model_node(model, node)->graph].node;
    if (node != NO_INDEX && shapes->position[node] > last_use[value])
        last_use[value] = shapes->position[node];
}

static uint32_t *find_last_uses(const struct shapes *shapes)
{
    const struct model *model = shapes->model;
    uint32_t *last_use = calloc((size_t)model->values.count + 1, sizeof *last_use);
    if (!last_use)
        return NULL;
    for (uint32_t value = 0; value < model->values.count; value++)
        FOR_RANGE (reader, model_value(model, value)->readers)
            note_use(shapes, last_use, value, model->readers.items[reader].node);
    for (uint32_t index = 0; index < model->graphs.count; index++) {
        const struct graph *graph = model_graph(model, index);
        FOR_RANGE (operand, graph->outputs) {
            uint32_t output = model->operands.items[operand];
            if (output != NO_INDEX && model_value(model, output)->graph == index)
                last_use[output] = NO_INDEX;
            else if (output != NO_INDEX)
                note_use(shapes, last_use, output, graph->node);
        }
    }
    return last_use;
}

bool liveness_prepare(struct shapes *shapes)
{
    if (shapes->position)
        return shapes->last_use != NULL;
    shapes->position = ARRAY_NEW(uint32_t, shapes->model->nodes.count);
    if (!shapes->position)
        return false;
    for (uint32_t position = 0; position < shapes->model->nodes.count; position++)
        shapes->position[shapes->order[position]] = position;
    shapes->last_use = find_last_uses(shapes);
    return shapes->last_use != NULL;
}

struct range liveness_span(const struct shapes *shapes, uint32_t value)
{
    const struct value *row = model_value(shapes->model, value);
    const struct graph *graph = model_graph(shapes->model, row->graph);
    const uint32_t *last_use = shapes->last_use;
    bool is_output = last_use[value] == NO_INDEX;
    if (row->weight != NO_INDEX || (graph->kind == GRAPH_FUNCTION && (is_output || (row->flags & VALUE_GRAPH_INPUT))))
        return (struct range){0, 0};
    uint32_t first = row->producer == NO_INDEX ? graph->nodes.first : shapes->position[row->producer];
    uint32_t last = is_output ? graph->nodes.first + position_count(graph) - 1 : last_use[value];
    return (struct range){first, last > first ? last - first + 1 : 1};
}

int64_t *liveness_profile(const struct shapes *shapes, uint32_t graph)
{
    return liveness_profile_of(shapes, graph, (struct live_sizes){NULL, shapes->latest_bytes, shapes->inner_peak});
}

int64_t *liveness_profile_of(const struct shapes *shapes, uint32_t graph, struct live_sizes sizes)
{
    const struct graph *row = model_graph(shapes->model, graph);
    uint32_t count = position_count(row);
    struct tally *changes = calloc((size_t)count + 1, sizeof *changes);
    int64_t *profile = changes ? calloc(count, sizeof *profile) : NULL;
    if (!profile) {
        free(changes);
        return NULL;
    }
    FOR_RANGE (value, row->values) {
        struct range span = sizes.spans ? sizes.spans[value] : liveness_span(shapes, value);
        if (span.count == 0)
            continue;
        struct tally bytes = tally_of(sizes.bytes ? sizes.bytes[value] : 0);
        tally_add(&changes[span.first - row->nodes.first], bytes);
        tally_add(&changes[span.first - row->nodes.first + span.count], (struct tally){-bytes.low, -bytes.high});
    }
    struct tally alive = {0, 0};
    for (uint32_t index = 0; index < count; index++) {
        tally_add(&alive, changes[index]);
        int64_t inner =
            row->nodes.count > 0 && sizes.at_node ? sizes.at_node[shapes->order[row->nodes.first + index]] : 0;
        profile[index] = size_add(tally_size(alive), inner);
    }
    free(changes);
    return profile;
}

uint32_t liveness_top(const int64_t *profile, uint32_t node_count)
{
    uint32_t top = 0;
    for (uint32_t index = 1; index < node_count; index++)
        if (size_rank(profile[index], profile[top]) < 0)
            top = index;
    return top;
}

bool liveness_peak(const struct shapes *shapes, uint32_t graph, int64_t *out_bytes)
{
    int64_t *profile = liveness_profile(shapes, graph);
    if (!profile)
        return false;
    *out_bytes = profile[liveness_top(profile, model_graph(shapes->model, graph)->nodes.count)];
    free(profile);
    return true;
}
