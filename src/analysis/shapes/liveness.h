/* Which values of a graph are alive at each of its nodes. Positions are indices of the shapes' `order`. */
#pragma once

#include "analysis/shapes/engine.h"

/* Fills the shapes' `last_use` if it is empty, for the functions below. False without memory. */
bool liveness_prepare(struct shapes *shapes);

/* The positions at which a value takes memory of its own. There are none for a weight, nor for the inputs and outputs
 * of a function, which are its caller's. A graph without nodes has one position. */
struct range liveness_span(const struct shapes *shapes, uint32_t value);

/* The bytes alive at each position of a graph in its latest run, from its first. NULL without memory. */
int64_t *liveness_profile(const struct shapes *shapes, uint32_t graph);

/* Sizes and lives other than the file's own. */
struct live_sizes {
    const struct range *spans; /* by value; NULL for liveness_span */
    const int64_t *bytes;      /* by value; may be NULL */
    const int64_t *at_node;    /* by node, held while it runs; may be NULL */
};

int64_t *liveness_profile_of(const struct shapes *shapes, uint32_t graph, struct live_sizes sizes);

/* The first index at which the profile of a graph with so many nodes is highest. */
uint32_t liveness_top(const int64_t *profile, uint32_t node_count);

/* The most of those. False without memory. */
bool liveness_peak(const struct shapes *shapes, uint32_t graph, int64_t *out_bytes);
