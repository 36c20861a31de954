/* Names of dimensions that are formulas over other names, such as "past_sequence_length + sequence_length". */
#pragma once

#include "base/str.h"

/* The size that a name is bound to, or a negative number. */
typedef int64_t dim_lookup_fn(void *context, struct str name);

/* Knows + - * / // % **, parentheses, and floor, ceiling, min, max and mod in any letter case. Looks up every name in
 * it. SIZE_UNKNOWN unless `text` is such a formula, its names are all bound, and it comes to a count. */
int64_t dim_expression_evaluate(struct str text, dim_lookup_fn *lookup, void *context);
