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

/* The most of those. False without memory. */
bool liveness_peak(const struct shapes *shapes, uint32_t graph, int64_t *out_bytes);
