/* invalid-node, type-conflict and unresolved-type: the model against the specification. */
#include "rules/cures.h"
#include "rules/rules.h"
#include "rules/spec/spec.h"

static void advise_common_type(struct rule_context *ctx, struct finding *finding, const struct node_fault *fault,
                               type_id likelier)
{
    bool exact = false;
    oxa_dtype common = fault->rival.dtypes ? dtype_common(fault->rival.dtypes, &exact) : OXA_UNDEFINED;
    const char *other = TYPE_TEXT(&ctx->types->table, likelier);
    if (common == OXA_UNDEFINED) {
        finding->help = "they have no common type: correct the node that makes the wrong one";
        return;
    }
    bool is_legal = finding_suggest(ctx, finding, fault->value, common);
    const char *remark = exact ? "" : " (inexact: no dtype holds every value of both)";
    if ((type_id)common == likelier)
        finding->help = rule_text(ctx, "cast it to %s, their common type%s", other, remark);
    else if (!is_legal)
        finding->help = rule_text(ctx, "make it %s like the other", other);
    else
        finding->help = rule_text(ctx, "make it %s like the other, or cast both to their common type, %s%s", other,
                                  DTYPE_TEXT(common), remark);
}

static struct finding *report_mixture(struct rule_context *ctx, const struct function_instance *instance,
                                      const struct node_fault *fault)
{
    type_id type = instance_type(ctx->types, instance, fault->value);
    type_id other_type = instance_type(ctx->types, instance, fault->rival.value);
    const char *text = TYPE_TEXT(&ctx->types->table, type);
    const char *other_text = TYPE_TEXT(&ctx->types->table, other_type);
    struct finding *finding =
        report_fault(ctx, fault->kind, instance, fault->node, fault->value, "%s, but '%s' is %s and '%s' is %s",
                     fault->problem, SHOWN(value_name(ctx->model, fault->value)), text,
                     SHOWN(value_name(ctx->model, fault->rival.value)), other_text);
    finding->plural = rule_text(ctx, "mix %s with %s", text, other_text);
    advise_common_type(ctx, finding, fault, other_type);
    return finding;
}

/* A function may have many instances, and each of its nodes still gets one finding. */
static bool is_first_report(struct node_check *check, const struct function_instance *instance,
                            const struct node_fault *fault)
{
    if (fault->kind == FAULT_NOT_FOLLOWED)
        return instance->reached && mark_reported(check->nodes, fault->node, REPORTED_UNRESOLVED);
    /* A warning must not stand in for an error of a later instance. */
    if (!fault_is_error(fault->kind))
        return !(check->nodes[fault->node] & REPORTED_NODE) &&
               mark_reported(check->nodes, fault->node, REPORTED_LATENT);
    return mark_reported(check->nodes, fault->node, REPORTED_NODE);
}

static void report_recorded(struct node_check *check, const struct node_fault *fault)
{
    struct rule_context *ctx = check->ctx;
    const struct function_instance *instance = &ctx->types->instances.items[fault->instance];
    if (fault_severity(ctx, fault->kind, model_node(ctx->model, fault->node)->graph) == SEVERITY_OFF)
        return;
    ctx->rejected[instance_row(instance, fault->node)] |= fault_is_error(fault->kind);
    ctx->coverage->incomplete |= fault->kind == FAULT_NOT_FOLLOWED && instance->reached;
    if (!is_first_report(check, instance, fault))
        return;
    struct finding *finding = NULL;
    if (fault->kind == FAULT_TYPE_CONFLICT && fault->rival.is_set) {
        finding = report_mixture(ctx, instance, fault);
    } else {
        finding = report_fault(ctx, fault->kind, instance, fault->node, fault->value, "%s", fault->problem);
        finding->help = fault->help ? rule_text(ctx, "%s", fault->help) : finding->help;
    }
    if (fault->value != NO_INDEX) {
        finding_set_type(ctx, finding, instance_type(ctx->types, instance, fault->value));
        finding_set_cause(ctx, finding, instance, fault->value);
    }
}

/* A node gets one finding, so what is less than an error against its schema waits until the end. */
static bool report_node_faults(struct node_check *check, const struct fault_list *recorded)
{
    struct rule_context *ctx = check->ctx;
    VEC(struct weighed_fault) lesser = {0};
    bool ok = true;
    for (uint32_t i = 0; i < ctx->types->instances.count; i++) {
        const struct function_instance *instance = &ctx->types->instances.items[i];
        FOR_RANGE (node, instance->nodes) {
            if (!instance_node_is(instance, node, NODE_SUSPECT))
                continue;
            struct node_view view = view_of(ctx->types, instance, node);
            struct weighed_fault weighed = weigh_node(ctx, &view);
            ctx->rejected[instance_row(instance, node)] = weighed.severity == SEVERITY_ERROR;
            if (weighed.severity == SEVERITY_ERROR && mark_reported(check->nodes, node, REPORTED_NODE))
                report_weighed(ctx, &weighed);
            else if (weighed.severity != SEVERITY_OFF && mark_reported(check->nodes, node, WAITING))
                ok = ok && VEC_PUSH(&lesser, weighed);
        }
    }
    for (uint32_t i = 0; i < recorded->list.count; i++)
        if (!(FAULT_BIT(recorded->list.items[i].kind) & VALUE_FAULTS))
            report_recorded(check, &recorded->list.items[i]);
    for (uint32_t i = 0; i < lesser.count; i++) {
        if (mark_reported(check->nodes, lesser.items[i].fault.node, REPORTED_NODE))
            report_weighed(ctx, &lesser.items[i]);
    }
    VEC_FREE(&lesser);
    return ok;
}

static bool check_instances(struct node_check *check)
{
    const struct types *types = check->ctx->types;
    bool ok = true;
    for (uint32_t i = 0; ok && i < types->instances.count; i++) {
        const struct function_instance *instance = &types->instances.items[i];
        if (types->first_instance[instance->function] == i) {
            ok = check_structure(check, instance);
            check_signatures(check, instance);
        }
        check_declarations(check, instance);
    }
    return ok;
}

bool check_nodes(struct rule_context *ctx)
{
    const struct fault_list *recorded = analysis_faults(ctx->analysis);
    if (!recorded)
        return false;
    struct node_check check = {ctx, calloc((size_t)ctx->model->nodes.count + 1, 1),
                               calloc((size_t)ctx->model->values.count + 1, 1),
                               calloc((size_t)ctx->model->names.keys.count + 1, 1)};
    bool ok = check.nodes && check.values && check.names && report_node_faults(&check, recorded) &&
              check_instances(&check) && check_unresolved(&check);
    if (ok)
        report_value_faults(&check, recorded);
    free(check.nodes);
    free(check.values);
    free(check.names);
    return ok || error_no_memory(ctx->error);
}
