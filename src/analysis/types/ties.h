/* Which values must share a dtype, and which dtypes they could all be given without making a node invalid.
 *
 * In Shape -> Gather -> Add, the schemas tie the three outputs together, and Shape holds them all to int64. */
#pragma once

#include "graph/types.h"

struct tie {
    uint32_t root;     /* the same for all values that are tied together */
    bool is_quantized; /* they stand for other numbers, by a scale or a zero point */
    dtype_set allowed; /* by the schemas of every node that computes or reads one of them */
};

/* By value; the caller frees it. NULL without memory. */
struct tie *ties_find(const struct types *types);
