/* Everything that is known of one model's size: stored, on disk, while it runs, and after a conversion. */
#pragma once

#include "analysis/shapes/activations.h"
#include "analysis/size/memory.h"
#include "analysis/size/parameters.h"
#include "analysis/size/projection.h"
#include "analysis/values/duplicates.h"

/* How a model's tensors cover its external files. Bytes carry the marks of checked.h. */
struct external_use {
    uint32_t files;       /* distinct ones that were found */
    uint32_t unavailable; /* locations that were not, and that count for nothing below */
    int64_t bytes;        /* of those files: used plus unused */
    int64_t used_bytes;   /* in the range of some tensor */
    int64_t shared_bytes; /* of the used ones, those in the ranges of several */
    int64_t unused_bytes;
};

/* False if memory runs out. */
bool external_measure(const struct model *model, struct external_use *out_use);

struct interface_total {
    uint32_t tensors;
    uint32_t unsized; /* tensors that count as 0 for want of a size */
    int64_t bytes;    /* may be SIZE_OVERFLOW */
};

/* The bytes of the main graph's inputs, or of its outputs, at the bound shapes. */
struct interface_side {
    VEC(uint32_t) values; /* in the graph's order, each once */
    struct interface_total all, kv_cache;
};

/* `role` is ROLE_INPUT or ROLE_OUTPUT. False if memory runs out; free `values` either way. */
bool interface_measure(const struct model *model, const struct shapes *shapes, enum role role,
                       struct interface_side *out_side);

/* Whether an input or output is named as exporters name the parts of a key-value cache. */
bool is_kv_cache_name(struct str name);

struct footprint {
    struct analysis *analysis;
    const struct model *model;
    const struct types *types;
    const struct shapes *shapes;

    struct totals weights;
    VEC(struct sized_row) largest; /* every weight, largest first */
    struct external_use external;
    struct interface_side inputs, outputs;
    struct activations activations;
    struct parameters parameters;
    bool has_memory; /* set by who estimates it */
    struct memory_estimate memory;
    struct duplicates duplicates; /* zeroed until footprint_find_duplicates */
    bool is_projected;
    struct projection projection;
    VEC(const char *) warnings; /* printable: why a figure is missing or not to be trusted */
    struct arena arena;
};

/* `goal` may be NULL. Fails as analysis_shapes does, and then leaves nothing to free. */
bool footprint_measure(struct analysis *analysis, const struct projection_goal *goal, struct footprint *out_footprint,
                       oxa_error *error);
void footprint_free(struct footprint *footprint);

/* Reads weights, as duplicates_find does. False if memory runs out. */
bool footprint_find_duplicates(struct footprint *footprint);
