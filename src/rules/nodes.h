/* What check_nodes makes of a node. */
#pragma once

#include "rules/context.h"

/* Whether check_nodes has an error for this node under ctx->policy, or holds one back because it only follows from
 * another. Other rules pass such a node over. Cheap for a healthy one. */
bool node_is_rejected(struct rule_context *ctx, const struct function_instance *instance, uint32_t node);
