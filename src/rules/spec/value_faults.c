/* shape-conflict and invalid-attribute. */
#include "rules/spec/spec.h"

/* A node that has another error, or no schema to go by, is passed over: its shape rule may have misread it. */
static bool is_judged(const struct rule_context *ctx, const struct function_instance *instance, uint32_t node)
{
    return instance->reached && !node_is_rejected(ctx, instance, node) && types_schema(ctx->types, node) &&
           !(ctx->types->nodes[node].flags & NODE_TOO_NEW);
}

static void report(struct node_check *check, const struct node_fault *fault, enum severity severity)
{
    struct rule_context *ctx = check->ctx;
    const struct function_instance *instance = &ctx->types->instances.items[fault->instance];
    if (fault_severity(ctx, fault->kind, model_node(ctx->model, fault->node)->graph) != severity ||
        !is_judged(ctx, instance, fault->node) || (check->nodes[fault->node] & REPORTED_VALUE_ERROR) ||
        !mark_reported(check->nodes, fault->node,
                       severity == SEVERITY_ERROR ? REPORTED_VALUE_ERROR : REPORTED_VALUE_NOTE))
        return;
    struct finding *finding = report_fault(ctx, fault->kind, instance, fault->node, fault->value, "%s", fault->problem);
    if (fault->kind == FAULT_SHAPE_CONFLICT && fault->is_bound)
        finding->help = "give sizes at which the model runs, or export it again with that dimension dynamic";
    else if (fault->help)
        finding->help = rule_text(ctx, "%s", fault->help);
    if (finding->recipe == RECIPE_REMOVE_STALE_DECLARATIONS &&
        model_value(ctx->model, fault->value)->flags & VALUE_GRAPH_OUTPUT) {
        finding->recipe = RECIPE_NONE;
        finding->help = "correct the shape that the graph declares for this output";
    }
}

/* A node gets its first error, or else its first lesser finding. A wrong attribute comes before the conflict of shapes
 * that follows from it, and is recorded after it. */
void report_value_faults(struct node_check *check, const struct fault_list *recorded)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--) {
        for (int of_shapes = 0; of_shapes < 2; of_shapes++) {
            for (uint32_t i = 0; i < recorded->list.count; i++) {
                const struct node_fault *fault = &recorded->list.items[i];
                if ((FAULT_BIT(fault->kind) & VALUE_FAULTS) && (fault->kind < FAULT_ATTRIBUTE_VALUE) == of_shapes)
                    report(check, fault, severity);
            }
        }
    }
    /* A loader that refuses a static conflict is one that believes declarations. */
    if (fault_severity(check->ctx, FAULT_STATIC_CONFLICT, MAIN_GRAPH) == SEVERITY_ERROR)
        for (uint32_t i = 0; i < recorded->list.count; i++)
            check->ctx->coverage->incomplete |= recorded->list.items[i].kind == FAULT_STALE_SHAPE;
    const char *misfit = check->ctx->analysis->misfit_defaults;
    if (!misfit)
        return;
    struct finding *finding = report_model(check->ctx, RULE_SHAPE_CONFLICT,
                                           "shapes were judged without the policy's dims and shapes: %s", misfit);
    finding->severity = SEVERITY_NOTE;
    finding->key = "bindings";
    finding->help = "put a policy with this model's own `dims` and `shapes` beside it, or give --dim or --shape";
}
