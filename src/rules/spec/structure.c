/* Every name is defined once, before it is used. */
#include "rules/spec/spec.h"

static void report_undefined(struct rule_context *ctx, const struct function_instance *instance, uint32_t index)
{
    const struct value *value = model_value(ctx->model, index);
    if (value->readers.count) {
        report_fault(ctx, FAULT_UNDEFINED, instance, ctx->model->readers.items[value->readers.first].node, index,
                     "reads '%s', which nothing defines", SHOWN(value_name(ctx->model, index)))
            ->plural = "read a name that nothing defines";
        return;
    }
    bool is_result = model_graph(ctx->model, value->graph)->kind == GRAPH_FUNCTION;
    report_fault(ctx, is_result ? FAULT_UNDEFINED_RESULT : FAULT_UNDEFINED, instance, NO_INDEX, index,
                 "is an output of its graph, but nothing defines it")
        ->plural = "are outputs of their graphs, but nothing defines them";
}

/* The first definition of each name that is in question, by graph. */
struct definitions {
    struct interner places;
    VEC(uint32_t) values;
};

static uint32_t definition_in(const struct definitions *definitions, uint32_t graph, name_id name)
{
    uint32_t place[] = {graph, name};
    uint32_t row = intern_find(&definitions->places, BYTES_OF(place));
    return row < definitions->values.count ? definitions->values.items[row] : NO_INDEX;
}

static bool may_clash(const struct model *model, const struct value *value)
{
    return (value->flags & VALUE_REDEFINED) || (value->producer != NO_INDEX && !(value->flags & VALUE_ATTRIBUTE) &&
                                                model_graph(model, value->graph)->node != NO_INDEX);
}

static bool gather_definitions(const struct model *model, struct range values, struct definitions *definitions)
{
    struct interner names = {0};
    bool ok = true;
    FOR_RANGE (i, values) {
        if (ok && may_clash(model, model_value(model, i)))
            ok = intern(&names, BYTES_OF(model_value(model, i)->name)) != NO_INDEX;
    }
    for (uint32_t i = values.first; ok && names.keys.count && i < values.first + values.count; i++) {
        const struct value *value = model_value(model, i);
        uint32_t place[] = {value->graph, value->name};
        if ((value->flags & (VALUE_REDEFINED | VALUE_UNDEFINED | VALUE_ATTRIBUTE)) ||
            intern_find(&names, BYTES_OF(value->name)) == NO_INDEX)
            continue;
        ok = intern(&definitions->places, BYTES_OF(place)) != NO_INDEX && VEC_PUSH(&definitions->values, i);
    }
    interner_free(&names);
    return ok;
}

/* An outer name is taken only from its definition on, so a branch may name its result as its If node does. */
static bool hides_outer_value(const struct model *model, const struct definitions *definitions,
                              const struct value *value)
{
    for (const struct graph *graph = model_graph(model, value->graph); graph->node != NO_INDEX;
         graph = model_graph(model, graph->parent)) {
        uint32_t outer = definition_in(definitions, graph->parent, value->name);
        if (outer != NO_INDEX &&
            (model_value(model, outer)->producer == NO_INDEX || model_value(model, outer)->producer < graph->node))
            return true;
    }
    return false;
}

/* Whether a later definition is a weight of the main graph, which can take the place of the first. */
static bool replaces_weight(const struct model *model, const struct value *later, uint32_t first)
{
    if (later->weight == NO_INDEX || later->graph != MAIN_GRAPH || first == NO_INDEX)
        return false;
    const struct value *earlier = model_value(model, first);
    return earlier->weight != NO_INDEX || (earlier->producer == NO_INDEX && earlier->type == later->type);
}

static void check_definition(struct rule_context *ctx, const struct function_instance *instance,
                             const struct definitions *definitions, uint32_t index)
{
    const struct model *model = ctx->model;
    const struct value *value = model_value(model, index);
    bool is_redefined = (value->flags & VALUE_REDEFINED) != 0;
    if (!is_redefined && !hides_outer_value(model, definitions, value))
        return;
    bool is_weight =
        is_redefined && replaces_weight(model, value, definition_in(definitions, value->graph, value->name));
    const char *subject =
        value->producer == NO_INDEX ? "has" : rule_text(ctx, "defines '%s',", SHOWN(value_name(model, index)));
    report_fault(ctx, is_weight ? FAULT_REPEATED_WEIGHT : FAULT_REDEFINED, instance, value->producer, index,
                 "%s a name that %s graph has already", subject, is_redefined ? "its" : "an enclosing")
        ->plural = "define a name that is taken";
}

/* A loader makes a weight of a Constant, and so forgets its name. */
static void check_node_names(struct node_check *check, const struct function_instance *instance, struct range nodes)
{
    struct rule_context *ctx = check->ctx;
    FOR_RANGE (i, nodes) {
        const struct node *node = model_node(ctx->model, i);
        if (node->has_own_name && !node_is_constant(ctx->model, node) &&
            !mark_reported(check->names, node->name, REPORTED_NODE))
            report_fault(ctx, FAULT_REPEATED_NODE_NAME, instance, i, model_operand(ctx->model, node->outputs, 0),
                         "has the name of an earlier node of its graph")
                ->plural = "have the name of an earlier node of their graph";
    }
    FOR_RANGE (i, nodes)
        check->names[model_node(ctx->model, i)->name] = 0;
}

/* Once for a graph, since one sort mends all; and not where a cycle rules out any order. */
static void check_order(struct rule_context *ctx, const struct function_instance *instance, uint32_t graph)
{
    uint32_t late = NO_INDEX;
    FOR_RANGE (node, model_graph(ctx->model, graph)->nodes) {
        unsigned flags = ctx->types->nodes[node].flags;
        if (flags & NODE_IN_CYCLE)
            return;
        if ((flags & NODE_LATE) && late == NO_INDEX)
            late = node;
    }
    if (late != NO_INDEX)
        report_fault(ctx, FAULT_NODE_ORDER, instance, late, NO_INDEX, "stands after a node that needs its output");
}

bool check_structure(struct node_check *check, const struct function_instance *instance)
{
    const struct model *model = check->ctx->model;
    const struct function *function = &model->functions.items[instance->function];
    struct definitions definitions = {0};
    bool ok = gather_definitions(model, function->values, &definitions);
    FOR_RANGE (value, function->values) {
        if (model_value(model, value)->flags & VALUE_UNDEFINED)
            report_undefined(check->ctx, instance, value);
        else if (definitions.values.count && may_clash(model, model_value(model, value)))
            check_definition(check->ctx, instance, &definitions, value);
    }
    FOR_RANGE (graph, function->graphs) {
        check_node_names(check, instance, model_graph(model, graph)->nodes);
        check_order(check->ctx, instance, graph);
    }
    interner_free(&definitions.places);
    VEC_FREE(&definitions.values);
    return ok;
}
