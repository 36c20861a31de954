/* Which nodes an optimiser replaces by weights before a run: those that follow from weights and static shapes alone. */
#pragma once

#include "analysis/analysis.h"

/* By instance_row, for the caller to free. NULL without memory. */
bool *folding_find(struct analysis *analysis);

/* The same without what follows from shapes, for a model whose shapes are static only once they are bound. */
bool *folding_find_from_weights(struct analysis *analysis);

/* Whether the value is then a weight that the model's caller cannot replace. */
bool folding_gives_weight(const bool *folded, const struct node_view *view, uint32_t value);
