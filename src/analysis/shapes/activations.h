/* Memory for inputs, intermediates and outputs while the main graph runs in file order. */
#pragma once

#include "analysis/shapes/shapes.h"

/* A value, a weight or a node, with its size. */
struct sized_row {
    uint32_t row;
    int64_t bytes;
};

/* For qsort: by size_rank, and then in the model's order. */
int sized_rows_compare(const void *left, const void *right);

struct activations {
    int64_t peak_bytes;         /* a lower bound if `unsized`; may be SIZE_OVERFLOW */
    uint32_t peak_node;         /* NO_INDEX without nodes */
    uint32_t unsized;           /* values that count as 0 for want of a size */
    VEC(struct sized_row) live; /* each node of the main graph as they run, with the bytes alive at it */
    VEC(uint32_t) at_peak;      /* the values alive at the peak, largest first */
};

bool activations_measure(struct shapes *shapes, struct activations *out_activations, oxa_error *error);
void activations_free(struct activations *activations);
