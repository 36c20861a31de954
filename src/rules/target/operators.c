/* Places each node that runs, and later reports those that the target does not simply take. */
#include "analysis/folding.h"
#include "rules/rules.h"
#include "rules/target/dtypes.h"
#include "rules/target/places.h"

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

struct placer {
    struct rule_context *ctx;
    struct recent recent[RECENT_OPERATORS];
    VEC(uint32_t) queue; /* the instances that the main graph runs */
    bool *queued;        /* by instance */
};

static void look_up(struct placer *placer, struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    const struct function_instance *instance = candidate->view.instance;
    struct recent *recent = &placer->recent[node->op % RECENT_OPERATORS];
    if (recent->instance != instance || recent->op != node->op || recent->domain != node->domain) {
        struct candidate found = candidate_of(placer->ctx, candidate->policy, &candidate->view);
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
    const struct operator_support *support = &candidate->support;
    return !support->listed ||
           ((support->kernels.count || support->is_borrowed) && match_node(candidate) == MATCH_NO_KERNEL);
}

static bool enqueue(struct placer *placer, const struct function_instance *instance)
{
    uint32_t index = instance->index;
    if (placer->queued[index])
        return true;
    placer->queued[index] = true;
    return VEC_PUSH(&placer->queue, index);
}

static bool place_node(struct placer *placer, const struct function_instance *instance, uint32_t index)
{
    struct rule_context *ctx = placer->ctx;
    const struct node *node = model_node(ctx->model, index);
    uint8_t *place = &ctx->places[instance_row(instance, index)];
    struct candidate candidate = {ctx, ctx->policy, .view = {ANALYSIS_VIEW_MEMBERS(ctx->analysis, instance, index)}};
    look_up(placer, &candidate);
    if (node->callee != NO_INDEX && runs_as_function(ctx, &candidate)) {
        const struct function_instance *callee = instance_callee(ctx->types, instance, index);
        *place = callee ? PLACE_CALL : PLACE_UNKNOWN;
        if (callee && !enqueue(placer, callee))
            return false;
        if (!fault_severity(ctx, FAULT_FUNCTION_CALL, node->graph))
            return true;
    }
    bool is_constant = node_is_constant(ctx->model, node);
    if (is_constant && !candidate.support.listed)
        return true;
    if (!ctx->policy->fallback && node->callee == NO_INDEX && match_node(&candidate) == MATCH_TAKEN) {
        *place = PLACE_DEVICE;
        return true;
    }
    struct judgement judgement = judge_node(&candidate);
    bool is_sure = judgement.detour.kind || (judgement.match != MATCH_UNKNOWN && !judgement.detour.is_doubtful);
    /* To fold a node takes a kernel too. */
    bool has_kernel = judgement.place == PLACE_FALLBACK || judgement.place == PLACE_DEVICE;
    if (has_kernel && !is_constant && ctx->folded && ctx->folded[instance_row(instance, index)]) {
        *place = PLACE_FOLDED;
        return true;
    }
    if (!is_constant)
        *place = (uint8_t)(is_sure ? judgement.place : PLACE_UNKNOWN);
    return (judgement.place == PLACE_DEVICE && judgement.match != MATCH_WARNED) ||
           VEC_PUSH(&ctx->remarkable, (struct instance_node){instance->index, index});
}

static bool place_instance(struct placer *placer, const struct function_instance *instance)
{
    struct rule_context *ctx = placer->ctx;
    FOR_RANGE (graph, ctx->model->functions.items[instance->function].graphs) {
        if (!instance_runs(ctx->model, instance, graph))
            continue;
        FOR_RANGE (node, model_graph(ctx->model, graph)->nodes)
            if (!place_node(placer, instance, node))
                return false;
    }
    return true;
}

bool place_nodes(struct rule_context *ctx)
{
    const struct policy *policy = ctx->policy;
    if (!find_quantized_values(ctx))
        return false;
    if (!policy->operators && !policy->fallback && !policy_schema_source(policy) &&
        !fault_severity(ctx, FAULT_FUNCTION_CALL, MAIN_GRAPH))
        return true;
    /* This settles the bindings, before a condition asks for a shape. */
    if (!analysis_faults(ctx->analysis))
        return false;
    if (policy->runtime.folds_constants && !(ctx->folded = folding_find(ctx->analysis)))
        return error_no_memory(ctx->error);
    const struct function_instance *instances = ctx->types->instances.items;
    struct placer placer = {.ctx = ctx, .queued = calloc(ctx->types->instances.count, sizeof(bool))};
    ctx->places = calloc(ctx->types->rows + 1, sizeof *ctx->places);
    bool ok = placer.queued && ctx->places && enqueue(&placer, &instances[0]);
    for (uint32_t i = 0; ok && i < placer.queue.count; i++)
        ok = place_instance(&placer, &instances[placer.queue.items[i]]);
    free(placer.queued);
    VEC_FREE(&placer.queue);
    return ok || error_no_memory(ctx->error);
}

bool check_operators(struct rule_context *ctx)
{
    if (!ctx->remarkable.count)
        return true;
    /* By node, since a function's are judged once for each instance. */
    uint8_t *reported = calloc(ctx->model->nodes.count, sizeof *reported);
    if (!reported)
        return error_no_memory(ctx->error);
    for (uint32_t i = 0; i < ctx->remarkable.count; i++) {
        const struct function_instance *instance = &ctx->types->instances.items[ctx->remarkable.items[i].instance];
        struct node_view view = analysis_view(ctx->analysis, instance, ctx->remarkable.items[i].node);
        struct candidate candidate = candidate_of(ctx, ctx->policy, &view);
        struct judgement judgement = judge_node(&candidate);
        /* A detour has a bit to itself, so that it does not stand in for the lack of a kernel. */
        unsigned bit =
            1U << (judgement.place == PLACE_FALLBACK && judgement.detour.kind ? PLACE_NONE : judgement.place);
        if (reported[view.index] & bit || node_is_rejected(ctx, instance, view.index))
            continue;
        reported[view.index] |= (uint8_t)bit;
        report_judgement(ctx, &judgement);
    }
    free(reported);
    return true;
}
