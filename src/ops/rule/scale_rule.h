/* Checks of the shapes of scales and zero points, for the shape rules of quantized operators. An operand that is
 * omitted, or whose shape is not known, passes. The node's conflict is one that a loader does not see. */
#pragma once

#include "ops/rule/shape_rule.h"

/* It is a scalar or a list of one, which serves a whole tensor. */
void scale_check_whole(struct node_view *view, uint32_t slot);

/* That, or a list of `count` entries; `each` says so in words. */
void scale_check_list(struct node_view *view, uint32_t slot, struct dim count, const char *each);

/* That of a factor of a matrix product: whole, or for each column or row. `summed` is the factor's axis that the
 * product sums over, -1 or -2. */
void scale_check_factor(struct node_view *view, uint32_t slot, struct shape factor, int32_t summed);

/* The two have as many elements. */
void scale_check_pair(struct node_view *view, uint32_t scale, uint32_t zero_point);

/* It has this shape, which `reason` explains: "one scale for each block". */
void scale_check_shape(struct node_view *view, uint32_t slot, struct shape wanted, const char *reason);

/* How many blocks hold `length` elements. Unknown unless `block` is positive. */
static inline struct dim dim_blocks(struct dim length, int64_t block)
{
    return dim_is_known(length) && block > 0 ? dim_of(length.size / block + (length.size % block != 0)) : DIM_UNKNOWN;
}
