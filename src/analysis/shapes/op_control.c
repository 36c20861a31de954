/* Nodes that run another graph once: calls, branches, and operators without a rule. */
#include "analysis/shapes/table.h"

/* Its subgraphs still take memory, and have ranks to judge. */
void shape_unknown(struct step *step)
{
    struct engine *engine = step->engine;
    step->declined = true;
    FOR_RANGE (attribute, step->node->attributes) {
        FOR_RANGE (graph, attribute_graphs(&engine->model->attributes.items[attribute])) {
            if (!engine_may_run(engine, graph))
                return;
            for (uint32_t position = 0; position < engine->model->graphs.items[graph].inputs.count; position++)
                engine_feed(engine, graph, position, ABSTRACT_UNKNOWN);
            engine_run_nested(engine, graph, step->index);
        }
    }
}

static bool is_running(const struct frame *frame, uint32_t function)
{
    while (frame && frame->instance->function != function)
        frame = frame->caller;
    return frame != NULL;
}

void shape_call(struct step *step)
{
    struct engine *engine = step->engine;
    const struct node *node = step->node;
    uint32_t body = engine->model->functions.items[node->callee].graphs.first;
    struct frame frame = {engine->frame, node,
                          instance_callee(engine->shapes->types, engine->frame->instance, step->index)};
    step->declined = !frame.instance || is_running(engine->frame, node->callee) || !engine_may_run(engine, body);
    if (step->declined)
        return;
    engine->frame = &frame;
    for (uint32_t slot = 0; slot < engine->model->graphs.items[body].inputs.count; slot++) {
        struct abstract_value argument = *step_input(step, slot);
        argument.omitted = !step_has_input(step, slot);
        engine_feed(engine, body, slot, argument);
    }
    engine_run_nested(engine, body, step->index);
    engine->frame = frame.caller;
    for (uint32_t slot = 0; slot < node->outputs.count; slot++)
        step_set_value(step, slot, engine_result(engine, body, slot));
}

struct branch {
    uint32_t graph;
    const char *problem;
    bool counts; /* it may be the one that runs */
};

/* A run that is `skipped` takes no memory, and gives way to any other in the summaries. */
static bool run_branch(const struct step *step, struct branch *branch, bool skipped)
{
    struct engine *engine = step->engine;
    if (branch->graph == NO_INDEX || !engine_may_run(engine, branch->graph))
        return false;
    const char *outer_problem = engine->shapes->problem;
    bool outer_skipped = engine->skipped;
    engine->shapes->problem = NULL;
    engine->skipped = outer_skipped || skipped;
    engine_run_nested(engine, branch->graph, step->index);
    branch->problem = engine->shapes->problem;
    engine->shapes->problem = outer_problem;
    engine->skipped = outer_skipped;
    return true;
}

/* Where either may be taken, both are tried first: a run that succeeds did not take one that cannot run. */
static bool run_branches(const struct step *step, struct branch *yes, struct branch *no)
{
    bool is_open = yes->counts && no->counts;
    if (!run_branch(step, yes, is_open || !yes->counts) || !run_branch(step, no, is_open || !no->counts))
        return false;
    if (is_open && !yes->problem != !no->problem)
        (yes->problem ? yes : no)->counts = false;
    if (!is_open || step->engine->skipped)
        return true;
    return (!yes->counts || run_branch(step, yes, false)) && (!no->counts || run_branch(step, no, false));
}

void shape_if(struct step *step)
{
    struct engine *engine = step->engine;
    struct element condition = step_scalar(step, 0, ELEMENT_NOT_KNOWN);
    struct branch yes = {step_graph(step, "then_branch"), NULL, !element_is(condition, 0)};
    struct branch no = {step_graph(step, "else_branch"), NULL, !element_is(condition, 1)};
    step->declined = !run_branches(step, &yes, &no);
    if (step->declined)
        return;
    const struct branch *first = yes.counts ? &yes : &no;
    if (!engine->shapes->problem)
        engine->shapes->problem = first->problem;
    for (uint32_t slot = 0; slot < step->node->outputs.count; slot++) {
        struct abstract_value result = engine_result(engine, first->graph, slot);
        if (yes.counts && no.counts) {
            struct abstract_value other = engine_result(engine, no.graph, slot);
            abstract_join(engine->arena, &result, &other);
        }
        step_set_value(step, slot, result);
    }
}
