/* The memory that a runtime gives each value, and for how long: the liveness of the file, changed by its habits. */
#pragma once

#include "analysis/shapes/liveness.h"
#include "analysis/size/memory.h"

/* Bytes may be SIZE_OVERFLOW. An unknown size counts as 0, and in `unsized`. */
struct buffers {
    const struct model *model;
    const struct types *types;
    const struct shapes *shapes;
    const struct memory_profile *profile;

    struct range *spans;   /* by value, as liveness_span */
    int64_t *bytes;        /* by value */
    int64_t *at_node;      /* by node: held only while it runs */
    bool *constant;        /* by value: a weight, or folded from weights */
    uint32_t *chain_start; /* by value: the value, plus one, of which it is an elementwise function; or 0 */

    int64_t weight_bytes;  /* held from loading on */
    int64_t loading_bytes; /* held beside those while the model loads */
    int64_t largest_copy;  /* of one weight, which is repacked or read from the model's own file */
    uint32_t unsized;
    bool has_unsized_weight;
};

/* After analysis_shapes. False if memory runs out; free the buffers either way. */
bool buffers_plan(struct analysis *analysis, const struct memory_profile *profile, struct buffers *out_buffers);
void buffers_free(struct buffers *buffers);

oxa_dtype buffers_computed_in(const struct buffers *buffers, oxa_dtype dtype);
bool buffers_is_kv_cache(const struct buffers *buffers, uint32_t value);

/* `bytes`; or 0, and one more in `unsized`, if they are unknown. */
int64_t buffers_known(struct buffers *buffers, int64_t bytes);
