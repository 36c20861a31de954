/* invalid-node, type-conflict and unresolved-type: the model against the specification. */
#include "rules/nodes_detail.h"
#include "rules/rules.h"

static void advise_common_type(struct rule_context *ctx, struct finding *finding, const struct recorded_fault *fault,
                               type_id likelier)
{
    bool exact = false;
    oxa_dtype common = fault->mixed ? dtype_common(fault->mixed, &exact) : OXA_UNDEFINED;
    const char *other = TYPE_TEXT(&ctx->types->table, likelier);
    if (common == OXA_UNDEFINED) {
        finding->help = "they have no common type: correct the node that makes the wrong one";
        return;
    }
    finding->suggest = dtype_info(common)->name;
    const char *remark = exact ? "" : " (inexact: no dtype holds every value of both)";
    if ((type_id)common == likelier)
        finding->help = rule_text(ctx, "cast it to %s, their common type%s", other, remark);
    else
        finding->help = rule_text(ctx, "make it %s like the other, or cast both to their common type, %s%s", other,
                                  finding->suggest, remark);
}

static struct finding *report_mixture(struct rule_context *ctx, const struct function_instance *instance,
                                      const struct recorded_fault *fault)
{
    type_id type = instance_type(ctx->types, instance, fault->value);
    type_id other_type = instance_type(ctx->types, instance, fault->other);
    const char *text = TYPE_TEXT(&ctx->types->table, type);
    const char *other_text = TYPE_TEXT(&ctx->types->table, other_type);
    struct finding *finding = report_node(
        ctx, RULE_TYPE_CONFLICT, fault->node, fault->value, "%s, but '%s' is %s and '%s' is %s", fault->problem,
        SHOWN(value_name(ctx->model, fault->value)), text, SHOWN(value_name(ctx->model, fault->other)), other_text);
    finding->plural = rule_text(ctx, "mix %s with %s", text, other_text);
    advise_common_type(ctx, finding, fault, other_type);
    return finding;
}

static bool is_news(struct node_check *check, const struct function_instance *instance,
                    const struct recorded_fault *fault)
{
    if (fault->kind == FAULT_NOT_FOLLOWED)
        return instance->reached && mark_reported(check->nodes, fault->node, REPORTED_UNRESOLVED);
    /* A warning must not stand in for an error of a later instance. */
    if (!fault_is_error(fault->kind))
        return !(check->nodes[fault->node] & REPORTED_NODE) &&
               mark_reported(check->nodes, fault->node, REPORTED_LATENT);
    return mark_reported(check->nodes, fault->node, REPORTED_NODE);
}

static void report_fault(struct node_check *check, const struct recorded_fault *fault)
{
    static const enum rule_id RULES[] = {[FAULT_INVALID] = RULE_INVALID_NODE,
                                         [FAULT_CONFLICT] = RULE_TYPE_CONFLICT,
                                         [FAULT_LATENT] = RULE_INVALID_NODE,
                                         [FAULT_OVERLOOKED] = RULE_TYPE_CONFLICT,
                                         [FAULT_NOT_FOLLOWED] = RULE_UNRESOLVED_TYPE};
    struct rule_context *ctx = check->ctx;
    const struct function_instance *instance = &ctx->types->instances.items[fault->instance];
    if (fault->kind == FAULT_NOT_FOLLOWED)
        ctx->coverage->incomplete |= instance->reached;
    if (!is_news(check, instance, fault))
        return;
    struct finding *finding = NULL;
    if (fault->other != NO_INDEX) {
        finding = report_mixture(ctx, instance, fault);
    } else {
        finding = report_node(ctx, RULES[fault->kind], fault->node, fault->value, "%s", fault->problem);
        finding->help = rule_text(ctx, "%s", fault->help);
    }
    finding->severity = severity_in(instance, fault_is_error(fault->kind) ? SEVERITY_ERROR : SEVERITY_WARNING);
    if (fault->value != NO_INDEX) {
        set_finding_dtype(ctx, finding, instance_type(ctx->types, instance, fault->value));
        finding_set_cause(ctx, finding, instance, fault->value);
    }
}

/* True if it passed over a lesser objection. */
static bool report_objections(struct node_check *check, enum severity least)
{
    const struct types *types = check->ctx->types;
    bool passed_over = false;
    for (uint32_t i = 0; i < types->instances.count; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        FOR_RANGE (node, types->model->functions.items[instance->function].nodes) {
            if (!(instance_node_state(types, instance, node) & NODE_SUSPECT) || (check->nodes[node] & REPORTED_NODE))
                continue;
            struct objection objection = node_objection(check->ctx, instance, node);
            if (objection.severity >= least && mark_reported(check->nodes, node, REPORTED_NODE))
                report_objection(check->ctx, instance, node, &objection);
            else
                passed_over |= objection.severity != SEVERITY_OFF;
        }
    }
    return passed_over;
}

static bool check_instances(struct node_check *check)
{
    const struct types *types = check->ctx->types;
    uint8_t *functions_seen = calloc(types->model->functions.count, 1);
    bool ok = functions_seen != NULL;
    for (uint32_t i = 0; ok && i < types->instances.count; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        if (mark_reported(functions_seen, instance->function, REPORTED_NODE)) {
            ok = check_structure(check, instance);
            check_signatures(check, instance);
        }
        check_declarations(check, instance);
    }
    free(functions_seen);
    return ok;
}

bool check_nodes(struct rule_context *ctx)
{
    struct node_check check = {ctx, calloc((size_t)ctx->model->nodes.count + 1, 1),
                               calloc((size_t)ctx->model->values.count + 1, 1),
                               calloc((size_t)ctx->model->names.keys.count + 1, 1)};
    bool ok = check.nodes && check.values && check.node_names;
    if (ok) {
        /* A node gets one finding, so errors come first. */
        bool has_warnings = report_objections(&check, SEVERITY_ERROR);
        uint32_t count = 0;
        const struct recorded_fault *faults = types_faults(ctx->types, &count);
        for (uint32_t i = 0; i < count; i++)
            report_fault(&check, &faults[i]);
        if (has_warnings)
            report_objections(&check, SEVERITY_WARNING);
        ok = check_instances(&check) && check_unresolved(&check);
    }
    free(check.nodes);
    free(check.values);
    free(check.node_names);
    return ok || error_no_memory(ctx->error);
}
