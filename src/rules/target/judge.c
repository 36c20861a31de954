/* Offers one node to the target, and then to each fallback. */
#include "rules/target/dtypes.h"
#include "rules/target/places.h"

/* An entry that a child policy writes is a gate, which its parent's fallback does not open. */
static bool fallback_applies(const struct candidate *candidate)
{
    const struct policy *policy = candidate->policy;
    return policy->fallback &&
           (policy->policy_at_fallback->operators == policy->operators ||
            candidate_of(candidate->ctx, policy->policy_at_fallback, &candidate->view).support.table ==
                candidate->support.table);
}

static struct detour detour_by_type(const struct candidate *candidate, struct range operands, bool has_kernel)
{
    for (uint32_t slot = 0; slot < operands.count; slot++) {
        uint32_t value = view_operand(&candidate->view, operands, slot);
        if (value != NO_INDEX && operand_support(candidate, value, has_kernel) == SUPPORT_FALLBACK)
            return (struct detour){.kind = DETOUR_TYPE, .value = value};
    }
    return (struct detour){.value = NO_INDEX};
}

static struct detour detour_by_shape(const struct candidate *candidate, struct range operands)
{
    static const struct condition IS_STATIC = {.kind = CONDITION_INPUT, .test = TEST_STATIC};
    const struct policy *policy = candidate->policy;
    const struct node_view *view = &candidate->view;
    struct detour detour = {.value = NO_INDEX};
    for (uint32_t slot = 0; slot < operands.count; slot++) {
        uint32_t value = view_operand(view, operands, slot);
        if (value == NO_INDEX)
            continue;
        if (policy->limits.rank != NO_LIMIT &&
            policy_rank_fallback(policy, view_abstract(view, value, false)->shape.rank))
            return (struct detour){.kind = DETOUR_RANK, .value = value};
        enum match match =
            policy->limits.dynamic_falls_back ? match_predicate(view, NULL, &IS_STATIC, value) : MATCH_TAKEN;
        if (match == MATCH_NO_OPERAND)
            return (struct detour){.kind = DETOUR_SHAPE, .value = value};
        detour.is_doubtful |= match == MATCH_UNKNOWN;
    }
    return detour;
}

/* A data operand that the policy leaves to its fallback explains more than the lack of a kernel for it does. */
static struct detour find_detour(const struct candidate *candidate, enum match match)
{
    const struct node *node = candidate->view.node;
    struct detour detour = {.value = NO_INDEX};
    if (!candidate->policy->fallback || (match >= MATCH_UNKNOWN && !fallback_applies(candidate)))
        return detour;
    detour = detour_by_type(candidate, data_operands(candidate), match <= MATCH_UNKNOWN);
    if (detour.kind || match > MATCH_UNKNOWN)
        return detour;
    const struct range sides[] = {node->inputs, node->outputs};
    for (size_t side = 0; side < COUNT_OF(sides) && !detour.kind; side++)
        detour = detour_by_type(candidate, sides[side], true);
    bool is_doubtful = false;
    for (size_t side = 0; side < COUNT_OF(sides) && !detour.kind; side++) {
        detour = detour_by_shape(candidate, sides[side]);
        is_doubtful |= detour.is_doubtful;
    }
    if (!detour.kind && candidate->policy->runtime.skips_subgraphs &&
        model_graph(candidate->view.model, node->graph)->kind == GRAPH_SUBGRAPH)
        detour.kind = DETOUR_SUBGRAPH;
    detour.is_doubtful = is_doubtful && !detour.kind;
    return detour;
}

static void keep_first(struct judgement *kept, const struct judgement *next)
{
    if (kept->place == PLACE_NONE)
        *kept = *next;
}

/* The judgement is about the first policy whose kernels do not take the node; or, if no policy takes it, about the last
 * that does not know. */
static struct judgement offer(struct candidate candidate, enum match match)
{
    struct judgement first = {.place = PLACE_NONE};
    struct judgement unknown = {.place = PLACE_NONE};
    struct judgement diverted = {.place = PLACE_NONE};
    for (;; candidate = candidate_of(candidate.ctx, candidate.policy->fallback, &candidate.view),
            match = match_node(&candidate)) {
        struct judgement last = {PLACE_DEVICE, match, find_detour(&candidate, match), candidate, NULL};
        if (last.detour.kind) {
            keep_first(&diverted, &last);
            continue;
        }
        if (match < MATCH_UNKNOWN) {
            candidate.ctx->coverage->incomplete |= match == MATCH_UNTYPED;
            if (!first.place && !diverted.place)
                return last;
            keep_first(&first, &diverted);
            first.place = PLACE_FALLBACK;
            first.fallback = candidate.policy;
            return first;
        }
        last.place = match == MATCH_UNKNOWN ? PLACE_UNKNOWN : PLACE_REFUSED;
        keep_first(&first, &last);
        unknown = match == MATCH_UNKNOWN ? last : unknown;
        if (fallback_applies(&candidate))
            continue;
        if (unknown.place)
            return unknown;
        first.fallback = first.candidate.policy == candidate.policy ? NULL : candidate.policy;
        return first;
    }
}

struct judgement judge_node(const struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    enum match match = match_node(candidate);
    if (node->callee != NO_INDEX && (!candidate->support.listed || match == MATCH_NO_KERNEL) &&
        fault_severity(candidate->ctx, FAULT_FUNCTION_CALL, node->graph))
        return (struct judgement){PLACE_REFUSED, MATCH_NO_KERNEL, {.kind = DETOUR_CALL}, *candidate, NULL};
    return offer(*candidate, match);
}

uint32_t dynamic_operand(const struct judgement *judgement)
{
    if (judgement->detour.kind || judgement->match != MATCH_NO_OPERAND)
        return judgement->detour.kind == DETOUR_SHAPE ? judgement->detour.value : NO_INDEX;
    const struct candidate *candidate = &judgement->candidate;
    const struct kernel *exception = deciding_exception(candidate, judgement->match);
    if (!exception) {
        struct mismatch unmet = explain_mismatch(candidate);
        return unmet.condition && unmet.condition->test == TEST_STATIC && !unmet.condition->negated ? unmet.value
                                                                                                    : NO_INDEX;
    }
    FOR_RANGE (i, exception->conditions) {
        const struct condition *met = &candidate->support.table->conditions[i];
        if (met->test == TEST_STATIC && met->negated)
            return locate_condition(candidate, met).value;
    }
    return NO_INDEX;
}
