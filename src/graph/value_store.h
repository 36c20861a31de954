/* The abstract values of a model while its shapes are inferred. Small weights are read when first asked for. */
#pragma once

#include "base/error.h"
#include "graph/abstract_value.h"
#include "model/model.h"

enum {
    MAX_FOLDED_ELEMENTS = 1 << 16, /* of one tensor */
    FOLD_BUDGET = 1 << 22,         /* elements in all, beside FOLD_BUDGET_PER_NODE */
    FOLD_BUDGET_PER_NODE = 4,
};

enum value_mark {
    MARK_WANTED = 1, /* something depends on its contents */
    MARK_READ = 2,   /* a weight whose payload was tried */
};

struct value_store {
    const struct model *model;
    struct abstract_value *values; /* by value; one array serves every call, since no function runs within itself */
    uint8_t *marks;                /* by value */
    bool *open_dims;               /* by name: an input's dynamic dimension that no node has fixed yet. May be NULL. */
    struct arena arena;            /* dimensions and contents */
    int64_t fold_budget;
    bool failed; /* a weight could not be read, and `error` says why */
    oxa_error *error;
};

/* Knows the shapes of weights, and nothing else. False without memory; free it either way. */
bool store_open(struct value_store *store, const struct model *model, oxa_error *error);
void store_free(struct value_store *store);

/* With its contents if it is a wanted weight. */
const struct abstract_value *store_value(struct value_store *store, uint32_t value);

/* Takes `elements` from the fold budget. Large tensors get only half of it, so that they cannot starve small ones. */
bool store_afford(struct value_store *store, int64_t elements);

/* The elements of a weight, or NULL if they are too many or cannot be read. */
const struct element *store_read_weight(struct value_store *store, uint32_t weight);
