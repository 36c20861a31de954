/* Everything that is known of one model's size: stored, on disk, while it runs, and after a conversion. */
#pragma once

#include "analysis/shapes/activations.h"
#include "analysis/size/external.h"
#include "analysis/size/interface.h"
#include "analysis/size/projection.h"

struct sized_weight {
    uint32_t weight;
    int64_t bytes;
};

struct footprint {
    struct analysis *analysis;
    const struct model *model;
    const struct types *types;
    const struct shapes *shapes;

    struct totals weights;
    VEC(struct sized_weight) largest; /* every weight, by size_rank and then in the model's order */
    struct external_use external;
    struct interface_side inputs, outputs;
    struct activations activations;
    bool is_projected;
    struct projection projection;
    VEC(const char *) warnings; /* printable: why a figure is missing or not to be trusted */
    struct arena arena;
};

/* `goal` may be NULL. Fails as analysis_shapes does, and then leaves nothing to free. */
bool footprint_measure(struct analysis *analysis, const struct projection_goal *goal, struct footprint *out_footprint,
                       oxa_error *error);
void footprint_free(struct footprint *footprint);
