/* What went untyped or unjudged, once for each cause. */
#include "rules/spec/spec.h"

/* Once for each domain. */
static void report_new_opsets(struct node_check *check)
{
    struct rule_context *ctx = check->ctx;
    const struct model *model = ctx->model;
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        const struct node *row = model_node(model, node);
        if (!(ctx->types->nodes[node].flags & NODE_TOO_NEW) ||
            !mark_reported(check->names, row->domain, REPORTED_UNRESOLVED))
            continue;
        struct str domain = model_name(model, row->domain);
        struct finding *finding =
            report_model(ctx, RULE_UNRESOLVED_TYPE,
                         "opset %lld of %s is newer than the schemas known here, so its nodes were typed as at opset "
                         "%d and not judged",
                         (long long)model_opset(model, model_graph(model, row->graph)->function, row->domain),
                         SHOWN(domain), schema_newest_opset(domain, SOURCE_ANY));
        finding->key = rule_text(ctx, "%s", SHOWN(domain));
        finding->help = "upgrade onnx-audit, or export the model at an older opset";
        ctx->coverage->incomplete = true;
    }
}

static bool is_untyped(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    return !types_is_whole(types, instance_type(types, instance, value)) &&
           !instance_value_is(instance, value, VALUE_OMITTED);
}

/* Whether another finding says why, or the cause is with a caller. */
static bool is_explained(struct node_check *check, const struct function_instance *instance, const struct value *value)
{
    const struct graph *graph = model_graph(check->ctx->model, value->graph);
    uint32_t node = value->producer != NO_INDEX ? value->producer : graph->node;
    if (value->weight != NO_INDEX || (value->flags & VALUE_UNDEFINED))
        return true;
    if (node == NO_INDEX)
        return graph->kind == GRAPH_FUNCTION || type_leaf(&check->ctx->types->table, value->type).kind != TYPE_NONE;
    return node_is_rejected(check->ctx, instance, node) || !mark_reported(check->nodes, node, REPORTED_UNRESOLVED);
}

static void report_unknown_output(struct rule_context *ctx, uint32_t index, const char *reach)
{
    const struct model *model = ctx->model;
    uint32_t producer = model_value(model, index)->producer;
    const struct node *node = model_node(model, producer);
    const char *reason = "its operands and attributes do not settle the type";
    if (node->callee == NO_INDEX && !types_schema(ctx->types, producer))
        reason = rule_text(ctx, "no schema of %s.%s is known", SHOWN(model_name(model, node->domain)),
                           SHOWN(model_name(model, node->op)));
    struct finding *finding = report_node(ctx, RULE_UNRESOLVED_TYPE, producer, index, "leaves '%s' untyped%s: %s",
                                          SHOWN(value_name(model, index)), reach, reason);
    finding->plural = rule_text(ctx, "leave values untyped: %s", reason);
    finding->help = "declare the types of the node's outputs in value_info";
}

static void report_cause(struct rule_context *ctx, const struct function_instance *instance, uint32_t index,
                         uint32_t dependents)
{
    const struct value *value = model_value(ctx->model, index);
    const char *reach =
        dependents ? rule_text(ctx, ", and with it %s more value%s", COUNT_TEXT(dependents), plural(dependents)) : "";
    if (value->producer != NO_INDEX) {
        report_unknown_output(ctx, index, reach);
        return;
    }
    struct finding *finding = report_fault(ctx, FAULT_UNTYPED_INPUT, instance, NO_INDEX, index,
                                           "has no declared type, so it was not judged%s", reach);
    finding->plural = "have no declared type, so they were not judged";
    if (!(value->roles & ROLE_INPUT))
        finding->severity = SEVERITY_WARNING;
    else if (finding->severity == SEVERITY_ERROR)
        finding->help =
            rule_text(ctx, "%s, or %s refuses the model", finding->help, SHOWN(str_from(ctx->policy->name)));
}

/* For each value, how many others are untyped because of it. */
static void count_dependents(struct node_check *check, uint32_t *dependents)
{
    const struct types *types = check->ctx->types;
    for (uint32_t i = 0; i < types->instances.count && types->instances.items[i].reached; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        FOR_RANGE (value, instance->values) {
            if (is_untyped(types, instance, value) && instance_cause(types->model, instance, value) != value &&
                mark_reported(check->values, value, REPORTED_UNRESOLVED))
                dependents[instance_cause(types->model, instance, value)]++;
        }
    }
}

bool check_unresolved(struct node_check *check)
{
    struct rule_context *ctx = check->ctx;
    const struct types *types = ctx->types;
    report_new_opsets(check);
    if (types->typed == types->total)
        return true;
    ctx->coverage->incomplete = true;
    uint32_t *dependents = calloc(ctx->model->values.count, sizeof *dependents);
    if (!dependents)
        return false;
    count_dependents(check, dependents);
    for (uint32_t i = 0; i < types->instances.count && types->instances.items[i].reached; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        FOR_RANGE (value, instance->values) {
            if (is_untyped(types, instance, value) && instance_cause(types->model, instance, value) == value &&
                !is_explained(check, instance, model_value(ctx->model, value)))
                report_cause(ctx, instance, value, dependents[value]);
        }
    }
    free(dependents);
    return true;
}
