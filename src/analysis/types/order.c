/* A topological order: depth first from each node in turn, so that a sorted graph keeps its order. */
#include "analysis/types/engine.h"

enum progress_mark {
    UNSEEN,
    OPEN,
    PLACED
};

enum step_kind {
    STEP_VISIT,
    STEP_NEED, /* a visit that something earlier asks for */
    STEP_PLACE
};

struct order_step {
    enum step_kind kind;
    uint32_t node;
};

struct ordering {
    const struct model *model;
    struct resolved_node *rows;
    uint32_t *next; /* where the next node goes */
    uint8_t *marks;
    VEC(struct order_step) steps;
};

static uint32_t unplaced_producer(const struct ordering *ordering, uint32_t value)
{
    uint32_t producer = value == NO_INDEX ? NO_INDEX : model_value(ordering->model, value)->producer;
    return producer != NO_INDEX && ordering->marks[producer] != PLACED ? producer : NO_INDEX;
}

static void place(struct ordering *ordering, uint32_t node)
{
    ordering->marks[node] = PLACED;
    *ordering->next++ = node;
}

/* Steps are taken last first, so everything is pushed backwards. */
static bool push_producers(struct ordering *ordering, struct range operands)
{
    for (uint32_t slot = operands.count; slot--;) {
        uint32_t producer = unplaced_producer(ordering, model_operand(ordering->model, operands, slot));
        if (producer != NO_INDEX && !VEC_PUSH(&ordering->steps, (struct order_step){STEP_NEED, producer}))
            return false;
    }
    return true;
}

static bool push_graph(struct ordering *ordering, const struct graph *graph)
{
    if (!push_producers(ordering, graph->outputs))
        return false;
    for (uint32_t i = graph->nodes.count; i--;) {
        if (!VEC_PUSH(&ordering->steps, (struct order_step){STEP_VISIT, graph->nodes.first + i}))
            return false;
    }
    return true;
}

static bool open_node(struct ordering *ordering, uint32_t index)
{
    const struct model *model = ordering->model;
    const struct node *node = model_node(model, index);
    ordering->marks[index] = OPEN;
    if (!VEC_PUSH(&ordering->steps, (struct order_step){STEP_PLACE, index}))
        return false;
    for (uint32_t i = node->attributes.count; i--;) {
        struct range graphs = attribute_graphs(&model->attributes.items[node->attributes.first + i]);
        for (uint32_t j = graphs.count; j--;) {
            if (!push_graph(ordering, &model->graphs.items[graphs.first + j]))
                return false;
        }
    }
    return push_producers(ordering, node->inputs);
}

static bool is_ready(const struct ordering *ordering, uint32_t node)
{
    FOR_RANGE (i, model_node(ordering->model, node)->inputs) {
        if (unplaced_producer(ordering, ordering->model->operands.items[i]) != NO_INDEX)
            return false;
    }
    return !(ordering->rows[node].flags & NODE_HAS_GRAPHS);
}

static bool take_step(struct ordering *ordering, struct order_step step)
{
    enum progress_mark mark = ordering->marks[step.node];
    if (step.kind == STEP_NEED && mark != PLACED)
        ordering->rows[step.node].flags |= mark == OPEN ? NODE_IN_CYCLE : NODE_LATE;
    if (step.kind != STEP_PLACE && mark != UNSEEN)
        return true;
    if (step.kind != STEP_PLACE && !is_ready(ordering, step.node))
        return open_node(ordering, step.node);
    place(ordering, step.node);
    return true;
}

/* A graph comes after its parent, so its nodes are placed by the time this reaches them. */
static bool order_function(struct ordering *ordering, const struct function *function)
{
    FOR_RANGE (graph, function->graphs) {
        FOR_RANGE (node, model_graph(ordering->model, graph)->nodes) {
            bool ok = take_step(ordering, (struct order_step){STEP_VISIT, node});
            while (ok && ordering->steps.count)
                ok = take_step(ordering, ordering->steps.items[--ordering->steps.count]);
            if (!ok)
                return false;
        }
    }
    return true;
}

bool order_nodes(struct types *types)
{
    const struct model *model = types->model;
    struct ordering ordering = {.model = model, .rows = types->nodes};
    ordering.marks = calloc((size_t)model->nodes.count + 1, 1);
    bool ok = ordering.marks != NULL;
    for (uint32_t function = 0; ok && function < model->functions.count; function++) {
        ordering.next = types->order + model->functions.items[function].nodes.first;
        ok = order_function(&ordering, &model->functions.items[function]);
    }
    free(ordering.marks);
    VEC_FREE(&ordering.steps);
    return ok;
}
