/* Finds the values whose contents some shape may depend on, so that nothing else is read or folded. */
#include "analysis/shapes/engine.h"

enum {
    LARGEST_FOLDED_CONSTANT = 1024 /* elements */
};

struct demand {
    struct engine *engine;
    const struct model *model;
    VEC(uint32_t) pending;
    bool *node_done;      /* by node: everything that flows through it is wanted */
    bool *graph_done;     /* by graph: its outputs are wanted */
    uint32_t *first_call; /* by function, then `next_call` by node: the calls of a function, each plus 1 */
    uint32_t *next_call;
    bool failed;
};

static void want(struct demand *demand, uint32_t value)
{
    if (value == NO_INDEX || demand->engine->store->marks[value])
        return;
    if (demand->engine->as_loader && !value_weight(demand->model, value))
        return;
    demand->engine->store->marks[value] = MARK_WANTED;
    demand->failed |= !VEC_PUSH(&demand->pending, value);
}

static void want_all(struct demand *demand, struct range operands)
{
    FOR_RANGE (operand, operands)
        want(demand, demand->model->operands.items[operand]);
}

static void want_results(struct demand *demand, uint32_t graph)
{
    if (graph == NO_INDEX || demand->graph_done[graph])
        return;
    want_all(demand, model_graph(demand->model, graph)->outputs);
    demand->graph_done[graph] = true;
}

static struct node_view any_view(const struct demand *demand, uint32_t node)
{
    const struct types *types = demand->engine->shapes->types;
    uint32_t function = model_graph(demand->model, model_node(demand->model, node)->graph)->function;
    return view_of(types, &types->instances.items[types->first_instance[function]], node);
}

static void want_through(struct demand *demand, uint32_t index)
{
    struct node_view view = any_view(demand, index);
    if (demand->node_done[index] || view.op->contents != CONTENTS_FOLDED)
        return;
    demand->node_done[index] = true;
    /* A call's arguments are wanted once its function wants them. */
    if (view.op->control != CONTROL_CALL)
        want_all(demand, view.node->inputs);
    for (uint32_t branch = 0; branch < ports_count(&view); branch++)
        want_results(demand, ports_of(&view, branch).graph);
}

static void want_sources(struct demand *demand, uint32_t value)
{
    const struct value *row = model_value(demand->model, value);
    const struct graph *graph = model_graph(demand->model, row->graph);
    if (row->producer != NO_INDEX) {
        want_through(demand, row->producer);
    } else if ((row->flags & VALUE_GRAPH_INPUT) && graph->node != NO_INDEX) {
        want_through(demand, graph->node);
    } else if ((row->flags & VALUE_GRAPH_INPUT) && graph->kind == GRAPH_FUNCTION) {
        for (uint32_t call = demand->first_call[graph->function]; call != 0; call = demand->next_call[call - 1])
            want_all(demand, demand->model->nodes.items[call - 1].inputs);
        demand->first_call[graph->function] = 0;
    }
}

static void want_what_rule_reads(struct demand *demand, uint32_t index)
{
    const struct node *node = model_node(demand->model, index);
    const struct op_info *op = types_op(demand->engine->shapes->types, index);
    for (uint32_t slot = 0; op->sizes >> slot != 0; slot++)
        if (op_has(op->sizes, slot))
            want(demand, model_operand(demand->model, node->inputs, slot));
    if (op->control == CONTROL_LOOP) {
        struct node_view view = any_view(demand, index);
        want(demand, ports_of(&view, 0).condition);
    }
    if (node->callee != NO_INDEX) {
        demand->next_call[index] = demand->first_call[node->callee];
        demand->first_call[node->callee] = index + 1;
    }
}

static void want_constants(struct demand *demand, const struct shapes *earlier)
{
    for (uint32_t value = 0; value < demand->model->values.count; value++) {
        const struct abstract_value *abstract = &earlier->store.values[value];
        int64_t elements = shape_elements(abstract->shape);
        if (!abstract->from_data && elements > 0 && elements <= LARGEST_FOLDED_CONSTANT)
            want(demand, value);
    }
}

bool engine_mark_wanted(struct engine *engine, const struct shapes *earlier)
{
    const struct model *model = engine->model;
    struct demand demand = {
        .engine = engine,
        .model = model,
        .node_done = calloc((size_t)model->nodes.count + 1, sizeof(bool)),
        .graph_done = calloc(model->graphs.count, sizeof(bool)),
        .first_call = calloc(model->functions.count, sizeof(uint32_t)),
        .next_call = calloc(model->functions.count > 1 ? (size_t)model->nodes.count + 1 : 1, sizeof(uint32_t)),
    };
    demand.failed = !demand.node_done || !demand.graph_done || !demand.first_call || !demand.next_call;
    for (uint32_t node = 0; node < model->nodes.count && !demand.failed; node++)
        want_what_rule_reads(&demand, node);
    if (earlier)
        want_constants(&demand, earlier);
    while (demand.pending.count > 0 && !demand.failed)
        want_sources(&demand, demand.pending.items[--demand.pending.count]);
    VEC_FREE(&demand.pending);
    free(demand.node_done);
    free(demand.graph_done);
    free(demand.first_call);
    free(demand.next_call);
    return !demand.failed;
}
