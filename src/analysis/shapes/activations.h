/* Memory for inputs, intermediates and outputs while the main graph runs in file order. */
#pragma once

#include "analysis/shapes/shapes.h"

struct activations {
    int64_t peak_bytes;      /* a lower bound if `unsized`; may be SIZE_OVERFLOW */
    uint32_t peak_node;      /* NO_INDEX without nodes */
    uint32_t unsized;        /* values that count as 0 for want of a size */
    VEC(int64_t) live_bytes; /* at each node of the main graph */
    VEC(uint32_t) at_peak;   /* the values alive at the peak, largest first */
};

bool activations_measure(struct shapes *shapes, struct activations *out_activations, oxa_error *error);
void activations_free(struct activations *activations);
