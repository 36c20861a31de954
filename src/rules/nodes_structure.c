/* Every name is defined once, before it is used. */
#include "rules/nodes_detail.h"

static struct finding *report_at_producer(struct rule_context *ctx, uint32_t value, const char *problem)
{
    uint32_t producer = ctx->model->values.items[value].producer;
    if (producer == NO_INDEX)
        return report_value(ctx, RULE_INVALID_NODE, value, "has a name that %s", problem);
    return report_node(ctx, RULE_INVALID_NODE, producer, value, "defines '%s', a name that %s",
                       SHOWN(value_name(ctx->model, value)), problem);
}

static void report_undefined(struct rule_context *ctx, const struct function_instance *instance, uint32_t index)
{
    const struct value *value = &ctx->model->values.items[index];
    struct finding *finding = NULL;
    if (value->readers.count) {
        finding = report_node(ctx, RULE_INVALID_NODE, ctx->model->readers.items[value->readers.first].node, index,
                              "reads '%s', which nothing defines", SHOWN(value_name(ctx->model, index)));
        finding->plural = "read a name that nothing defines";
        finding->severity = severity_in(instance, SEVERITY_ERROR);
    } else {
        finding = report_value(ctx, RULE_INVALID_NODE, index, "is an output of its graph, but nothing defines it");
        finding->plural = "are outputs of their graphs, but nothing defines them";
        bool is_result = ctx->model->graphs.items[value->graph].kind == GRAPH_FUNCTION;
        finding->severity =
            is_result ? severity_of_signature(ctx, instance, SEVERITY_ERROR) : severity_in(instance, SEVERITY_ERROR);
    }
    finding->help = "restore the input, initializer or node that gave it, or correct the name";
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
                                                model->graphs.items[value->graph].node != NO_INDEX);
}

static bool gather_definitions(const struct model *model, struct range values, struct definitions *definitions)
{
    struct interner names = {0};
    bool ok = true;
    FOR_RANGE (i, values) {
        if (ok && may_clash(model, &model->values.items[i]))
            ok = intern(&names, BYTES_OF(model->values.items[i].name)) != NO_INDEX;
    }
    for (uint32_t i = values.first; ok && names.keys.count && i < values.first + values.count; i++) {
        const struct value *value = &model->values.items[i];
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
    for (const struct graph *graph = &model->graphs.items[value->graph]; graph->node != NO_INDEX;
         graph = &model->graphs.items[graph->parent]) {
        uint32_t outer = definition_in(definitions, graph->parent, value->name);
        if (outer != NO_INDEX &&
            (model->values.items[outer].producer == NO_INDEX || model->values.items[outer].producer < graph->node))
            return true;
    }
    return false;
}

/* Whether a later definition is a weight of the main graph, which can take the place of the first. */
static bool replaces_weight(const struct model *model, const struct value *later, uint32_t first)
{
    if (later->weight == NO_INDEX || later->graph != MAIN_GRAPH || first == NO_INDEX)
        return false;
    const struct value *earlier = &model->values.items[first];
    return earlier->weight != NO_INDEX || (earlier->producer == NO_INDEX && earlier->type == later->type);
}

static void check_definition(struct rule_context *ctx, const struct function_instance *instance,
                             const struct definitions *definitions, uint32_t index)
{
    const struct model *model = ctx->model;
    const struct value *value = &model->values.items[index];
    struct finding *finding = NULL;
    if (value->flags & VALUE_REDEFINED) {
        uint32_t first = definition_in(definitions, value->graph, value->name);
        finding = report_at_producer(ctx, index, "its graph has already");
        if (replaces_weight(model, value, first))
            finding->severity = severity_unless(ctx, LENIENCY_REPEATED_WEIGHT);
    } else if (hides_outer_value(model, definitions, value)) {
        finding = report_at_producer(ctx, index, "an enclosing graph has already");
    } else {
        return;
    }
    finding->plural = "define a name that is taken";
    finding->help = "give every value a name of its own";
    finding->severity = severity_in(instance, finding->severity);
}

/* A loader makes a weight of a Constant, and so forgets its name. */
static bool keeps_name(const struct model *model, const struct node *node)
{
    return node->has_own_name && !node_is(model, node, "Constant");
}

static void check_node_names(struct node_check *check, const struct function_instance *instance, struct range nodes)
{
    struct rule_context *ctx = check->ctx;
    FOR_RANGE (i, nodes) {
        const struct node *node = &ctx->model->nodes.items[i];
        if (!keeps_name(ctx->model, node))
            continue;
        if (check->node_names[node->name]) {
            struct finding *finding =
                report_node(ctx, RULE_INVALID_NODE, i, model_operand(ctx->model, node->outputs, 0),
                            "has the name of an earlier node of its graph");
            finding->plural = "have the name of an earlier node of their graph";
            finding->key = "name";
            finding->help = "give each node a name of its own, or none";
            finding->severity = severity_in(instance, severity_by_loader(ctx));
        }
        check->node_names[node->name] = true;
    }
    FOR_RANGE (i, nodes)
        check->node_names[ctx->model->nodes.items[i].name] = false;
}

/* Once for a graph, since one sort mends all; and not where a cycle rules out any order. */
static void check_order(struct rule_context *ctx, const struct function_instance *instance, uint32_t graph)
{
    uint32_t late = NO_INDEX;
    FOR_RANGE (node, ctx->model->graphs.items[graph].nodes) {
        unsigned flags = types_node_flags(ctx->types, node);
        if (flags & NODE_IN_CYCLE)
            return;
        if ((flags & NODE_LATE) && late == NO_INDEX)
            late = node;
    }
    if (late == NO_INDEX)
        return;
    struct finding *finding =
        report_node(ctx, RULE_INVALID_NODE, late, NO_INDEX, "stands after a node that needs its output");
    finding->key = "order";
    finding->help = "sort the graph's nodes topologically, as the specification asks";
    if (graph == MAIN_GRAPH && policy_tolerates(ctx->policy, LENIENCY_NODE_ORDER))
        finding->severity = SEVERITY_NOTE;
    else
        finding->severity = severity_in(instance, severity_by_loader(ctx));
}

bool check_structure(struct node_check *check, const struct function_instance *instance)
{
    const struct model *model = check->ctx->model;
    const struct function *function = &model->functions.items[instance->function];
    struct definitions definitions = {0};
    bool ok = gather_definitions(model, function->values, &definitions);
    FOR_RANGE (value, function->values) {
        if (model->values.items[value].flags & VALUE_UNDEFINED)
            report_undefined(check->ctx, instance, value);
        else if (definitions.values.count && may_clash(model, &model->values.items[value]))
            check_definition(check->ctx, instance, &definitions, value);
    }
    FOR_RANGE (graph, function->graphs) {
        check_node_names(check, instance, model->graphs.items[graph].nodes);
        check_order(check->ctx, instance, graph);
    }
    interner_free(&definitions.places);
    VEC_FREE(&definitions.values);
    return ok;
}
