/* Keeping advice true: a suggested dtype is legal, and one cause gets one recipe. */
#pragma once

#include "rules/context.h"

/* The dtypes that a value could be given, together with all that the schemas tie to it. */
dtype_set legal_dtypes(const struct rule_context *ctx, uint32_t value);

/* Sets `suggest`, if the dtype is legal for the value. */
bool finding_suggest(const struct rule_context *ctx, struct finding *finding, uint32_t value, oxa_dtype dtype);

/* What `runtime.recipes` names for a value, or for a node, that the target refuses; else RECIPE_NONE. */
enum recipe_id recipe_for_value(struct rule_context *ctx, uint32_t value);
enum recipe_id recipe_for_node(const struct rule_context *ctx, const struct node_view *view);
