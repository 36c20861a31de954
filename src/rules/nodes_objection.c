/* Weighing a node against the specification, and against the schemas of the target where it has its own. */
#include "rules/nodes_detail.h"

struct hearing {
    const struct rule_context *ctx;
    const struct function_instance *instance;
    uint32_t index;
    struct str domain, op;
    schema_sources source; /* the target's, or 0 */
    struct objection worst;
};

static void object(struct hearing *hearing, enum severity severity, enum objection_kind kind)
{
    if (severity > hearing->worst.severity) {
        hearing->worst.severity = severity;
        hearing->worst.kind = kind;
    }
}

static bool breaches(struct hearing *hearing, const struct schema *schema, unsigned kinds, enum severity severity)
{
    struct breach breach;
    if (!instance_breach(hearing->ctx->types, hearing->instance, hearing->index, schema, kinds, &breach))
        return false;
    if (severity > hearing->worst.severity)
        hearing->worst.breach = breach;
    object(hearing, severity, OBJECTION_BREACH);
    return true;
}

static struct operator_support support_of(const struct hearing *hearing)
{
    return operators_find(hearing->ctx->policy->operators, hearing->domain, hearing->op);
}

/* Whether the policy says that its target lacks this operator, which is unsupported-operator. */
static bool is_ruled_out(const struct hearing *hearing)
{
    struct operator_support support = support_of(hearing);
    return support.kind == ENTRY_KERNELS && !support.kernels.count;
}

/* Whether the policy names this operator as one that its target has, whatever the schemas say. */
static bool is_vouched_for(const struct hearing *hearing)
{
    if (!support_of(hearing).listed || is_ruled_out(hearing))
        return false;
    /* A target with schemas of its own lists every operator in them, so only another name is news. */
    uint32_t versions = 0;
    return !hearing->source || !schema_versions(hearing->domain, hearing->op, &versions);
}

static bool is_standard_domain(const struct hearing *hearing)
{
    return schema_newest_opset(hearing->domain, SOURCE_ONNX) != 0;
}

/* Outside the standard domains the table may just be behind, and a target that lists its operators has the last word.
 */
static void hear_unknown_operator(struct hearing *hearing)
{
    if (is_standard_domain(hearing))
        object(hearing, is_vouched_for(hearing) ? SEVERITY_WARNING : SEVERITY_ERROR, OBJECTION_NO_OPERATOR);
    else if (schema_newest_opset(hearing->domain, SOURCE_ANY) && support_of(hearing).kind == ENTRY_ANY &&
             !is_vouched_for(hearing))
        object(hearing, SEVERITY_WARNING, OBJECTION_NO_OPERATOR);
}

/* A loader that lets a Constant have any attribute does so by making it a weight before it reads any schema; but it
 * checks subgraphs and functions first. */
static unsigned tolerated_attribute_breaches(const struct hearing *hearing)
{
    const struct model *model = hearing->ctx->model;
    const struct node *node = &model->nodes.items[hearing->index];
    if (!policy_tolerates_attributes(hearing->ctx->policy, hearing->domain, hearing->op))
        return 0;
    if (!node_is(model, node, "Constant"))
        return BREACH_UNKNOWN_ATTRIBUTE;
    if (node->graph != MAIN_GRAPH)
        return 0;
    return BREACH_UNKNOWN_ATTRIBUTE | BREACH_MISSING_ATTRIBUTE | BREACH_ATTRIBUTE_KIND | BREACH_INPUT_COUNT;
}

static unsigned tolerated_breaches(const struct hearing *hearing)
{
    unsigned kinds = tolerated_attribute_breaches(hearing);
    if (hearing->instance->function == MAIN_FUNCTION && policy_tolerates(hearing->ctx->policy, LENIENCY_OUTPUT_TYPE))
        kinds |= BREACH_OUTPUT_TYPE;
    if (is_vouched_for(hearing))
        kinds |= BREACH_DEPRECATED;
    return kinds;
}

static bool some_source_takes(const struct hearing *hearing, const struct schema *schema)
{
    struct breach breach;
    for (int i = 0; schema_source_name(i); i++) {
        schema_sources source = (schema_sources)(1U << i);
        if ((schema->sources & source) && !instance_breach(hearing->ctx->types, hearing->instance, hearing->index,
                                                           schema_variant(schema, source), ANY_BREACH, &breach))
            return true;
    }
    return false;
}

static void hear_schema(struct hearing *hearing, const struct schema *schema)
{
    bool is_standard = (schema->sources & SOURCE_ONNX) != 0;
    bool target_has_it = (schema->sources & hearing->source) != 0;
    if (!is_standard && !hearing->source && is_standard_domain(hearing) && !is_ruled_out(hearing))
        object(hearing, SEVERITY_WARNING, OBJECTION_NOT_STANDARD);
    if (!is_standard && !target_has_it && some_source_takes(hearing, schema))
        return;
    const struct schema *binding = schema_variant(schema, target_has_it ? hearing->source : SOURCE_ONNX);
    if (!breaches(hearing, binding, ANY_BREACH & ~tolerated_breaches(hearing), SEVERITY_ERROR))
        breaches(hearing, is_standard ? schema_variant(schema, SOURCE_ONNX) : binding, ANY_BREACH, SEVERITY_WARNING);
}

static void hear_import(struct hearing *hearing, const struct schema *schema)
{
    enum severity severity = SEVERITY_ERROR;
    if (hearing->instance->function == MAIN_FUNCTION && schema)
        severity = severity_unless(hearing->ctx, LENIENCY_MISSING_IMPORT);
    else if (hearing->worst.opset >= 0 && !loader_is_known(hearing->ctx))
        severity = SEVERITY_WARNING;
    object(hearing, severity, OBJECTION_NOT_IMPORTED);
}

struct objection node_objection(const struct rule_context *ctx, const struct function_instance *instance, uint32_t node)
{
    const struct model *model = ctx->model;
    const struct node *row = &model->nodes.items[node];
    unsigned flags = types_node_flags(ctx->types, node);
    const struct schema *schema = types_schema(ctx->types, node);
    struct hearing hearing = {ctx,
                              instance,
                              node,
                              model_name(model, row->domain),
                              model_name(model, row->op),
                              policy_schema_source(ctx->policy),
                              {.opset = model_opset(model, instance->function, row->domain)}};
    if (flags & NODE_IN_CYCLE)
        object(&hearing, SEVERITY_ERROR, OBJECTION_CYCLE);
    if (flags & NODE_NOT_IMPORTED)
        hear_import(&hearing, schema);
    if (flags & NODE_OTHER_OPSET) {
        object(&hearing, SEVERITY_WARNING, OBJECTION_OTHER_OPSET);
        /* A loader inlines the function, and then reads its nodes by the model's opset. */
        if (hearing.source) {
            hearing.worst.opset = model_opset(model, MAIN_FUNCTION, row->domain);
            schema = schema_find(hearing.domain, hearing.op, hearing.worst.opset, SOURCE_ANY);
        }
    }
    if (hearing.worst.opset < 0)
        hearing.worst.opset = schema_newest_opset(hearing.domain, SOURCE_ANY);
    if (row->callee == NO_INDEX && !(flags & NODE_TOO_NEW)) {
        if (schema)
            hear_schema(&hearing, schema);
        else
            hear_unknown_operator(&hearing);
    }
    enum severity severity = hearing.worst.severity;
    hearing.worst.severity = hearing.worst.kind == OBJECTION_NOT_IMPORTED
                                 ? severity_of_signature(ctx, instance, severity)
                                 : severity_in(instance, severity);
    return hearing.worst;
}

bool node_is_rejected(struct rule_context *ctx, const struct function_instance *instance, uint32_t node)
{
    unsigned state = instance_node_state(ctx->types, instance, node);
    return (state & NODE_BROKEN) ||
           ((state & NODE_SUSPECT) && node_objection(ctx, instance, node).severity == SEVERITY_ERROR);
}
