/* Nodes that run another graph once: calls, branches, and operators without a rule. */
#include "analysis/shapes/engine.h"

/* Its subgraphs still take memory, and have ranks to judge. */
void shape_unknown(struct engine *engine, struct node_view *view)
{
    view->declined = true;
    FOR_RANGE (attribute, view->node->attributes) {
        FOR_RANGE (graph, attribute_graphs(&engine->model->attributes.items[attribute])) {
            if (!engine_may_run(engine, graph))
                return;
            struct range inputs = model_graph(engine->model, graph)->inputs;
            for (uint32_t position = 0; position < inputs.count; position++)
                engine_feed(engine, inputs, position, UNKNOWN_VALUE);
            engine_run_nested(engine, graph, view->index);
        }
    }
}

static bool is_running(const struct frame *frame, uint32_t function)
{
    while (frame && frame->instance->function != function)
        frame = frame->caller;
    return frame != NULL;
}

void shape_call(struct engine *engine, struct node_view *view)
{
    struct ports ports = ports_of(view, 0);
    struct frame frame = {engine->frame, instance_callee(view->types, view->instance, view->index)};
    view->declined =
        !frame.instance || is_running(engine->frame, view->node->callee) || !engine_may_run(engine, ports.graph);
    if (view->declined)
        return;
    engine->frame = &frame;
    for (uint32_t slot = 0; slot < ports.parameters.count; slot++)
        engine_feed(engine, ports.parameters, slot, *view_value(view, slot));
    engine_run_nested(engine, ports.graph, view->index);
    engine->frame = frame.caller;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        view_set_value(view, slot, engine_result(engine, ports.results, slot));
}

struct branch {
    struct ports ports;
    bool counts; /* it may be the one that runs */
    bool fails;
};

/* A run that is `skipped` takes no memory, and gives way to any other in the summaries. */
static bool run_branch(struct engine *engine, const struct node_view *view, struct branch *branch, bool skipped)
{
    if (branch->ports.graph == NO_INDEX || !engine_may_run(engine, branch->ports.graph))
        return false;
    uint32_t outer_conflicts = engine->conflicts;
    bool outer_skipped = engine->skipped;
    engine->skipped = outer_skipped || skipped;
    engine_run_nested(engine, branch->ports.graph, view->index);
    branch->fails = engine->conflicts != outer_conflicts;
    engine->conflicts = outer_conflicts;
    engine->skipped = outer_skipped;
    return true;
}

/* Where either may be taken, both are tried first: a run that succeeds did not take one that cannot run. */
static bool run_branches(struct engine *engine, const struct node_view *view, struct branch *yes, struct branch *no)
{
    bool is_open = yes->counts && no->counts;
    if (!run_branch(engine, view, yes, is_open || !yes->counts) ||
        !run_branch(engine, view, no, is_open || !no->counts))
        return false;
    if (engine->as_loader)
        return true;
    if (is_open && yes->fails != no->fails)
        (yes->fails ? yes : no)->counts = false;
    if (!is_open || engine->skipped)
        return true;
    bool outer_guarded = engine->guarded;
    engine->guarded |= yes->counts && no->counts;
    bool ran =
        (!yes->counts || run_branch(engine, view, yes, false)) && (!no->counts || run_branch(engine, view, no, false));
    engine->guarded = outer_guarded;
    return ran;
}

void shape_if(struct engine *engine, struct node_view *view)
{
    struct element condition = engine->as_loader ? ELEMENT_NOT_KNOWN : view_scalar(view, 0, ELEMENT_NOT_KNOWN);
    struct branch yes = {ports_of(view, 0), .counts = !element_is(condition, 0)};
    struct branch no = {ports_of(view, 1), .counts = !element_is(condition, 1)};
    view->declined = !run_branches(engine, view, &yes, &no);
    if (view->declined)
        return;
    const struct branch *first = yes.counts ? &yes : &no;
    engine->conflicts += first->fails;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++) {
        struct abstract_value result = engine_result(engine, first->ports.results, slot);
        if (yes.counts && no.counts) {
            struct abstract_value other = engine_result(engine, no.ports.results, slot);
            abstract_join(engine->arena, &result, &other);
        }
        view_set_value(view, slot, result);
    }
}
