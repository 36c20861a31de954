/* The tensors that a limit could not be applied to, reported once for the limit. */
#pragma once

#include "rules/context.h"

/* A zeroed one is ready. */
struct unjudged {
    uint32_t count;
    uint32_t value; /* the one to name: the first whose gap a binding would not close, else the first */
};

void unjudged_add(const struct rule_context *ctx, struct unjudged *unjudged, uint32_t value);

/* Reports nothing, and gives NULL, if the count is 0. `limit` is the policy's key. */
struct finding *unjudged_report(struct rule_context *ctx, const struct unjudged *unjudged, const char *limit);

/* Of the value's gap; UNKNOWN_NOTHING if its shape is known. */
enum unknown_reason value_unknown_reason(const struct rule_context *ctx, uint32_t value);

/* "give --dim batch=N --shape x=1xNx3, or `dims` and `shapes` in the policy" */
const char *binding_help(struct rule_context *ctx);
