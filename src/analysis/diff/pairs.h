/* Which tensor of one model is which of the other: the one of the same name in the graph of the same path. */
#pragma once

#include "analysis/diff/diff.h"

enum {
    PAIRED_ROLES = ROLE_INPUT | ROLE_OUTPUT | ROLE_WEIGHT
};

struct pairs {
    uint32_t *partners[SIDE_COUNT]; /* by each model's value: the other's, or NO_INDEX */
};

/* Tensors that share a name are paired in order. False without memory; free the pairs even so. */
bool pairs_match(const struct model *const models[SIDE_COUNT], struct pairs *out_pairs);
void pairs_free(struct pairs *pairs);
