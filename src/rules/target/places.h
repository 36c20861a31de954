/* Where each node runs: on the target, on one of its fallbacks, or nowhere. */
#pragma once

#include "rules/target/kernels.h"

/* What keeps a node from the target, whatever its kernels say. */
enum detour_kind {
    DETOUR_NONE,
    DETOUR_TYPE,
    DETOUR_RANK,
    DETOUR_SHAPE,
    DETOUR_SUBGRAPH,
    DETOUR_CALL /* the target follows no call of a local function */
};

struct detour {
    enum detour_kind kind;
    uint32_t value;   /* the operand at fault, or NO_INDEX */
    bool is_doubtful; /* without a `kind`: a shape that would decide it is not known */
};

/* What there is to say of a node. `candidate` is the policy that refuses it, does not know, warns of it, or leaves it
 * to `fallback`. A node that only may fall back has PLACE_FALLBACK and MATCH_UNKNOWN. */
struct judgement {
    enum place place;
    enum match match;
    struct detour detour;
    struct candidate candidate;
    const struct policy *fallback;
};

/* For a node that is no call, or is one that the target does not follow. */
struct judgement judge_node(const struct candidate *candidate);

/* The operand whose dynamic shape keeps the node from the target; NO_INDEX if the cause is another. */
uint32_t dynamic_operand(const struct judgement *judgement);

void report_judgement(struct rule_context *ctx, const struct judgement *judgement);

static inline enum place place_of(const struct rule_context *ctx, const struct function_instance *instance,
                                  uint32_t node)
{
    return ctx->places ? ctx->places[instance_row(instance, node)] : PLACE_DEVICE;
}

/* Whether no node that computes or reads it falls back or is refused. */
bool value_has_kernels(const struct rule_context *ctx, const struct function_instance *instance, uint32_t value);

/* Whether the target has no kernel at all for one of those nodes, so that another dtype would not help. */
bool value_lacks_operator(const struct rule_context *ctx, const struct function_instance *instance, uint32_t value);

/* By value, for the caller to free: nodes use it, and only on the host or in a fallback. NULL without memory. */
bool *find_spared_values(const struct rule_context *ctx);
