/* Weighing a node against the specification, and against the schemas of the target where it has its own. */
#include "policy/kernels/operators.h"
#include "rules/spec/spec.h"

struct weighing {
    const struct rule_context *ctx;
    const struct node_view *view;
    struct str domain, op;
    schema_sources source; /* the target's, or 0 */
    struct weighed_fault worst;
};

static void weigh(struct weighing *weighing, enum fault_kind kind)
{
    enum severity severity = fault_severity(weighing->ctx, kind, weighing->view->node->graph);
    if (severity > weighing->worst.severity) {
        weighing->worst.severity = severity;
        weighing->worst.fault.kind = kind;
    }
}

static bool violates(struct weighing *weighing, const struct schema *schema, fault_set kinds, enum severity severity)
{
    struct node_fault fault;
    if (!view_violates(weighing->view, schema, kinds, &fault))
        return false;
    if (severity > weighing->worst.severity) {
        weighing->worst.severity = severity;
        weighing->worst.fault = fault;
    }
    return true;
}

static struct operator_support support_of(const struct weighing *weighing)
{
    const struct policy *policy = weighing->ctx->policy;
    return operators_find(policy->operators, weighing->domain, weighing->op, policy->runtime.ignores_domains);
}

/* Whether the policy says that its target lacks this operator, which is unsupported-operator. */
static bool is_ruled_out(const struct weighing *weighing)
{
    struct operator_support support = support_of(weighing);
    return support.kind == ENTRY_KERNELS && !support.kernels.count;
}

/* Whether the policy names this operator as one that its target has, whatever the schemas say. */
static bool is_vouched_for(const struct weighing *weighing)
{
    if (!support_of(weighing).listed || is_ruled_out(weighing))
        return false;
    /* A target with schemas of its own lists every operator in them, so only another name says anything. */
    uint32_t versions = 0;
    return !weighing->source || !schema_versions(weighing->domain, weighing->op, &versions);
}

static bool is_standard_domain(const struct weighing *weighing)
{
    return schema_newest_opset(weighing->domain, SOURCE_ONNX) != 0;
}

/* Outside the standard domains the table may be behind, and a target that lists its operators has the last word. */
static void weigh_unknown_operator(struct weighing *weighing)
{
    if (is_standard_domain(weighing))
        weigh(weighing, is_vouched_for(weighing) ? FAULT_PLUGIN : FAULT_UNKNOWN_OPERATOR);
    else if (schema_newest_opset(weighing->domain, SOURCE_ANY) && support_of(weighing).kind == ENTRY_ANY &&
             !is_vouched_for(weighing))
        weigh(weighing, FAULT_DOUBTFUL_OPERATOR);
}

/* A loader that lets a Constant have any attribute does so by making it a weight before it reads any schema; but it
 * checks subgraphs and functions first. */
static fault_set tolerated_attributes(const struct weighing *weighing)
{
    const struct node_view *view = weighing->view;
    if (!policy_tolerates_attributes(weighing->ctx->policy, weighing->domain, weighing->op))
        return 0;
    if (!node_is_constant(view->model, view->node))
        return FAULT_BIT(FAULT_UNKNOWN_ATTRIBUTE);
    if (view->node->graph != MAIN_GRAPH)
        return 0;
    return FAULT_BIT(FAULT_UNKNOWN_ATTRIBUTE) | FAULT_BIT(FAULT_MISSING_ATTRIBUTE) | FAULT_BIT(FAULT_ATTRIBUTE_KIND) |
           FAULT_BIT(FAULT_INPUT_COUNT);
}

/* A runtime that reads no schemas takes a dtype at every opset, as it does bfloat16 in a Conv before opset 22. */
static fault_set tolerated_types(const struct weighing *weighing, const struct schema *schema)
{
    const fault_set kinds = FAULT_BIT(FAULT_INPUT_TYPE) | FAULT_BIT(FAULT_OUTPUT_TYPE);
    struct node_fault fault;
    if (fault_severity(weighing->ctx, FAULT_EARLY_TYPE, weighing->view->node->graph) == SEVERITY_ERROR ||
        !view_violates(weighing->view, schema, kinds, &fault))
        return 0;
    uint32_t count = 0;
    const struct schema *versions = schema_versions(weighing->domain, weighing->op, &count);
    for (uint32_t i = 0; i < count; i++)
        if (versions[i].since > schema->since && (versions[i].sources & SOURCE_ONNX) &&
            !view_violates(weighing->view, schema_variant(&versions[i], SOURCE_ONNX), kinds, &fault))
            return kinds;
    return 0;
}

static fault_set refused_violations(const struct weighing *weighing, const struct schema *schema)
{
    fault_set kinds = SCHEMA_FAULTS & ~tolerated_attributes(weighing) & ~tolerated_types(weighing, schema);
    for (fault_set rest = kinds & policy_loader(weighing->ctx->policy)->tolerated; rest; rest &= rest - 1) {
        enum fault_kind kind = (enum fault_kind)__builtin_ctzll((uint64_t)rest);
        if (fault_severity(weighing->ctx, kind, weighing->view->node->graph) < SEVERITY_ERROR)
            kinds &= ~FAULT_BIT(kind);
    }
    return is_vouched_for(weighing) ? kinds & ~FAULT_BIT(FAULT_DEPRECATED) : kinds;
}

static bool some_source_takes(const struct weighing *weighing, const struct schema *schema)
{
    struct node_fault fault;
    for (int i = 0; schema_source_name(i); i++) {
        schema_sources source = (schema_sources)(1U << i);
        if ((schema->sources & source) &&
            !view_violates(weighing->view, schema_variant(schema, source), SCHEMA_FAULTS, &fault))
            return true;
    }
    return false;
}

/* What breaks the schema by which the target reads the node is an error. What breaks only the specification's, or is
 * tolerated, is a warning. */
static void weigh_schema(struct weighing *weighing, const struct schema *schema)
{
    bool is_standard = (schema->sources & SOURCE_ONNX) != 0;
    bool target_has_it = (schema->sources & weighing->source) != 0;
    /* The schema is then another runtime's, and says nothing of the target's operator of that name. */
    bool is_plugin = !is_standard && !weighing->source && is_standard_domain(weighing) && is_vouched_for(weighing);
    if (!is_standard && !weighing->source && is_standard_domain(weighing) && !is_ruled_out(weighing))
        weigh(weighing, is_plugin ? FAULT_PLUGIN : FAULT_NOT_STANDARD);
    if (is_plugin || (!is_standard && !target_has_it && some_source_takes(weighing, schema)))
        return;
    const struct schema *binding = schema_variant(schema, target_has_it ? weighing->source : SOURCE_ONNX);
    if (!violates(weighing, binding, refused_violations(weighing, binding), SEVERITY_ERROR))
        violates(weighing, is_standard ? schema_variant(schema, SOURCE_ONNX) : binding, SCHEMA_FAULTS,
                 SEVERITY_WARNING);
}

static enum fault_kind import_fault(const struct node_view *view, int64_t opset)
{
    if (view->instance->function == MAIN_FUNCTION && view->schema)
        return FAULT_MISSING_IMPORT;
    return opset >= 0 ? FAULT_FUNCTION_IMPORT : FAULT_UNKNOWN_DOMAIN;
}

struct weighed_fault weigh_node(const struct rule_context *ctx, const struct node_view *view)
{
    const struct node *node = view->node;
    const struct schema *schema = view->schema;
    unsigned flags = ctx->types->nodes[view->index].flags;
    struct weighing weighing = {
        .ctx = ctx,
        .view = view,
        .domain = model_name(ctx->model, node->domain),
        .op = model_name(ctx->model, node->op),
        .source = policy_schema_source(ctx->policy),
        .worst.fault = {.instance = view->instance->index, .node = view->index, .value = NO_INDEX},
        .worst.opset = model_opset(ctx->model, view->instance->function, node->domain),
    };
    struct weighed_fault *worst = &weighing.worst;
    if (flags & NODE_IN_CYCLE)
        weigh(&weighing, FAULT_CYCLE);
    if (flags & NODE_NOT_IMPORTED)
        weigh(&weighing, import_fault(view, worst->opset));
    if (flags & NODE_OTHER_OPSET)
        weigh(&weighing, FAULT_OTHER_OPSET);
    if ((flags & NODE_OTHER_OPSET) && policy_loader(ctx->policy)->inlines_functions) {
        worst->opset = model_opset(ctx->model, MAIN_FUNCTION, node->domain);
        schema = schema_find(weighing.domain, weighing.op, worst->opset, SOURCE_ANY);
    }
    if (worst->opset < 0)
        worst->opset = schema_newest_opset(weighing.domain, SOURCE_ANY);
    if (node->callee == NO_INDEX && !(flags & NODE_TOO_NEW)) {
        if (schema)
            weigh_schema(&weighing, schema);
        else
            weigh_unknown_operator(&weighing);
    }
    if (!view->instance->reached && worst->severity == SEVERITY_ERROR)
        worst->severity = fault_severity_in(ctx, worst->fault.kind, view->instance, node->graph);
    return *worst;
}
