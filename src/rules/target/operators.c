/* Offers each node that runs to the target's kernels. */
#include "rules/rules.h"
#include "rules/target/kernels.h"

enum {
    RECENT_OPERATORS = 64
};

/* A look-up that the next node of the same operator reuses. */
struct recent {
    const struct function_instance *instance; /* NULL while the slot is empty */
    name_id op, domain;
    struct operator_support support;
    int64_t opset;
};

struct operator_check {
    struct rule_context *ctx;
    struct recent recent[RECENT_OPERATORS];
    VEC(uint32_t) queue; /* the instances that the main graph runs */
    bool *queued;        /* by instance */
    uint8_t *reported;   /* by node, since a function's are judged once per instance: bit 1 << enum placement */
};

/* An entry that a child policy writes is a gate, which its parent's fallback does not open. */
static bool fallback_applies(const struct candidate *candidate)
{
    const struct policy *policy = candidate->policy;
    return policy->fallback &&
           candidate_of(policy->policy_at_fallback, &candidate->view).support.table == candidate->support.table;
}

/* Offers the node to the policy and then to each fallback. The finding is about the first that refuses it, or, if none
 * takes it, about the last that does not know. */
static struct judgement judge(struct rule_context *ctx, struct candidate candidate, enum match match)
{
    struct judgement first = {.placement = PLACEMENT_TAKEN};
    struct judgement unknown = {.placement = PLACEMENT_TAKEN};
    for (;; candidate = candidate_of(candidate.policy->fallback, &candidate.view), match = match_node(&candidate)) {
        if (candidate.policy->fallback && data_falls_back(&candidate) &&
            (match < MATCH_UNKNOWN || fallback_applies(&candidate)))
            continue; /* check_dtypes has said so */
        if (match < MATCH_UNKNOWN) {
            ctx->coverage->incomplete |= match == MATCH_UNTYPED;
            first.placement = first.placement ? PLACEMENT_FALLBACK : PLACEMENT_TAKEN;
            first.fallback = candidate.policy;
            return first;
        }
        struct judgement last = {match == MATCH_UNKNOWN ? PLACEMENT_UNJUDGED : PLACEMENT_REFUSED, match, candidate,
                                 NULL};
        first = first.placement ? first : last;
        unknown = match == MATCH_UNKNOWN ? last : unknown;
        if (fallback_applies(&candidate))
            continue;
        if (unknown.placement)
            return unknown;
        first.fallback = first.candidate.policy == candidate.policy ? NULL : candidate.policy;
        return first;
    }
}

static void look_up(struct operator_check *check, struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    const struct function_instance *instance = candidate->view.instance;
    struct recent *recent = &check->recent[node->op % RECENT_OPERATORS];
    if (recent->instance != instance || recent->op != node->op || recent->domain != node->domain) {
        struct candidate found = candidate_of(candidate->policy, &candidate->view);
        *recent = (struct recent){instance, node->op, node->domain, found.support, found.opset};
    }
    candidate->support = recent->support;
    candidate->opset = recent->opset;
}

/* A call runs the function's body, unless the policy has an operator of that name. */
static bool runs_as_function(const struct rule_context *ctx, const struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    if (node->domain == ctx->model->default_domain && fault_severity(ctx, FAULT_DEFAULT_DOMAIN_CALL, node->graph))
        return false;
    return !candidate->support.listed || (candidate->support.kernels.count && match_node(candidate) == MATCH_NO_KERNEL);
}

static bool enqueue(struct operator_check *check, const struct function_instance *instance)
{
    uint32_t index = instance->index;
    if (check->queued[index])
        return true;
    check->queued[index] = true;
    return VEC_PUSH(&check->queue, index);
}

static bool check_node(struct operator_check *check, const struct function_instance *instance, uint32_t index)
{
    struct rule_context *ctx = check->ctx;
    const struct node *node = model_node(ctx->model, index);
    struct candidate candidate = {.policy = ctx->policy,
                                  .view = {ANALYSIS_VIEW_MEMBERS(ctx->analysis, instance, index)}};
    look_up(check, &candidate);
    if (node->callee != NO_INDEX && runs_as_function(ctx, &candidate)) {
        const struct function_instance *callee = instance_callee(ctx->types, instance, index);
        return !callee || enqueue(check, callee);
    }
    if (!candidate.support.listed && node_is_constant(ctx->model, node))
        return true;
    enum match match = match_node(&candidate);
    if (match == MATCH_TAKEN && !ctx->policy->fallback)
        return true;
    struct judgement judgement = judge(ctx, candidate, match);
    unsigned bit = 1U << judgement.placement;
    if (judgement.placement == PLACEMENT_TAKEN || check->reported[index] & bit ||
        node_is_rejected(ctx, instance, index))
        return true;
    check->reported[index] |= (uint8_t)bit;
    if (judgement.placement == PLACEMENT_UNJUDGED)
        report_unjudged(ctx, &judgement.candidate);
    else
        report_refusal(ctx, &judgement);
    return true;
}

static bool check_instance(struct operator_check *check, const struct function_instance *instance)
{
    const struct model *model = check->ctx->model;
    FOR_RANGE (graph, model->functions.items[instance->function].graphs) {
        if (!instance_runs(model, instance, graph))
            continue;
        FOR_RANGE (node, model_graph(model, graph)->nodes)
            if (!check_node(check, instance, node))
                return false;
    }
    return true;
}

bool check_operators(struct rule_context *ctx)
{
    if (!ctx->policy->operators && !ctx->policy->fallback && !policy_schema_source(ctx->policy))
        return true;
    const struct function_instance *instances = ctx->types->instances.items;
    struct operator_check check = {
        .ctx = ctx,
        .queued = calloc(ctx->types->instances.count, sizeof(bool)),
        .reported = calloc((size_t)ctx->model->nodes.count + 1, sizeof(uint8_t)),
    };
    bool ok = check.queued && check.reported && enqueue(&check, &instances[0]);
    for (uint32_t i = 0; ok && i < check.queue.count; i++)
        ok = check_instance(&check, &instances[check.queue.items[i]]);
    free(check.queued);
    free(check.reported);
    VEC_FREE(&check.queue);
    return ok || error_no_memory(ctx->error);
}
