/* Which tensor of one model is which of the other: the one of the same name in the graph of the same path. */
#pragma once

#include "analysis/diff/diff.h"

enum {
    PAIRED_ROLES = ROLE_INPUT | ROLE_OUTPUT | ROLE_WEIGHT
};

/* Gives, by each model's value, the other's or NO_INDEX. Tensors that share a name are paired in order. False without
 * memory. */
bool pairs_match(const struct model *const models[SIDE_COUNT], struct arena *arena, uint32_t *out_partners[SIDE_COUNT]);
