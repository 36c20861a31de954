/* Keeping advice true: a suggested dtype is legal, and one cause gets one recipe. */
#pragma once

#include "rules/context.h"

/* The dtypes that a value could be given, together with all that the schemas tie to it. */
dtype_set legal_dtypes(const struct rule_context *ctx, uint32_t value);

/* Whether it, or a value that is tied to it, holds quantized numbers. */
bool is_quantized_data(const struct rule_context *ctx, uint32_t value);

/* Sets `suggest`, if the dtype is legal for the value. */
bool finding_suggest(const struct rule_context *ctx, struct finding *finding, uint32_t value, oxa_dtype dtype);

/* For a dimension that the inputs leave open. None where fixed sizes may make a loader trip over a dead branch. */
static inline enum recipe_id recipe_for_sizes(const struct model *model)
{
    return model->graphs.count > model->functions.count ? RECIPE_NONE : RECIPE_FIX_DIMENSIONS;
}

/* What `runtime.recipes` names for a value, or for a node, that the target refuses; else RECIPE_NONE. */
enum recipe_id recipe_for_value(struct rule_context *ctx, uint32_t value);
enum recipe_id recipe_for_node(const struct rule_context *ctx, const struct node_view *view);
