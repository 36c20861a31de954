/* Finds the values whose contents some shape may depend on, so that nothing else is read or folded. */
#include "analysis/shapes/table.h"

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
    if (value == NO_INDEX || demand->engine->marks[value])
        return;
    demand->engine->marks[value] = MARK_WANTED;
    demand->failed |= !VEC_PUSH(&demand->pending, value);
}

static void want_all(struct demand *demand, struct range operands)
{
    FOR_RANGE (operand, operands)
        want(demand, demand->model->operands.items[operand]);
}

static void want_results(struct demand *demand, uint32_t graph)
{
    if (!demand->graph_done[graph])
        want_all(demand, demand->model->graphs.items[graph].outputs);
    demand->graph_done[graph] = true;
}

static void want_through(struct demand *demand, uint32_t index)
{
    const struct model *model = demand->model;
    const struct node *node = &model->nodes.items[index];
    if (demand->node_done[index] || shape_rule_at(demand->engine->rules[index])->flow != CONTENTS_FOLDED)
        return;
    demand->node_done[index] = true;
    if (node->callee != NO_INDEX) {
        want_results(demand, model->functions.items[node->callee].graphs.first);
        return;
    }
    want_all(demand, node->inputs);
    FOR_RANGE (attribute, node->attributes)
        FOR_RANGE (graph, attribute_graphs(&model->attributes.items[attribute]))
            want_results(demand, graph);
}

static void want_sources(struct demand *demand, uint32_t value)
{
    const struct value *row = &demand->model->values.items[value];
    const struct graph *graph = &demand->model->graphs.items[row->graph];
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
    const struct model *model = demand->model;
    const struct node *node = &model->nodes.items[index];
    const struct shape_rule *rule = shape_rule_at(demand->engine->rules[index]);
    for (uint32_t slot = 0; rule->reads >> slot != 0; slot++)
        if (rule->reads >> slot & 1)
            want(demand, model_operand(model, node->inputs, slot));
    if (rule->infer == shape_loop)
        FOR_RANGE (attribute, node->attributes)
            FOR_RANGE (body, attribute_graphs(&model->attributes.items[attribute]))
                want(demand, model_operand(model, model->graphs.items[body].outputs, 0));
    if (node->callee != NO_INDEX) {
        demand->next_call[index] = demand->first_call[node->callee];
        demand->first_call[node->callee] = index + 1;
    }
}

bool engine_mark_wanted(struct engine *engine)
{
    const struct model *model = engine->model;
    struct demand demand = {
        .engine = engine,
        .model = model,
        .node_done = calloc((size_t)model->nodes.count + 1, sizeof(bool)),
        .graph_done = calloc(model->graphs.count, sizeof(bool)),
        .first_call = calloc(model->functions.count, sizeof(uint32_t)),
        .next_call = calloc((size_t)model->nodes.count + 1, sizeof(uint32_t)),
    };
    demand.failed = !demand.node_done || !demand.graph_done || !demand.first_call || !demand.next_call;
    for (uint32_t node = 0; node < model->nodes.count && !demand.failed; node++)
        want_what_rule_reads(&demand, node);
    while (demand.pending.count > 0 && !demand.failed)
        want_sources(&demand, demand.pending.items[--demand.pending.count]);
    VEC_FREE(&demand.pending);
    free(demand.node_done);
    free(demand.graph_done);
    free(demand.first_call);
    free(demand.next_call);
    return !demand.failed;
}
