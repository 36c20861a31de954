/* The bytes of the main graph's inputs, or of its outputs, at the bound shapes. */
#pragma once

#include "analysis/shapes/shapes.h"

struct interface_total {
    uint32_t tensors;
    uint32_t unsized; /* tensors that count as 0 for want of a size */
    int64_t bytes;    /* may be SIZE_OVERFLOW */
};

struct interface_side {
    VEC(uint32_t) values; /* in the graph's order, each once */
    struct interface_total all, kv_cache;
};

/* `role` is ROLE_INPUT or ROLE_OUTPUT. False if memory runs out; free the side either way. */
bool interface_measure(const struct model *model, const struct shapes *shapes, enum role role,
                       struct interface_side *out_side);
void interface_free(struct interface_side *side);

/* Whether an input or output is named as exporters name the parts of a key-value cache. */
bool is_kv_cache_name(struct str name);
