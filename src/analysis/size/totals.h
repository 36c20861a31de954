/* Stored tensors added up, in all and by dtype. */
#pragma once

#include "model/model.h"

/* `elements` and `bytes` carry the marks of checked.h. */
struct tensor_tally {
    int64_t tensors, elements, bytes;
};

struct dtype_tally {
    oxa_dtype dtype; /* any raw id */
    struct tensor_tally tally;
};

/* A zeroed one is empty and ready. A sparse weight is one tensor of `all`, but its values and its indices are each a
 * tensor of their own dtype. */
struct totals {
    struct tensor_tally all;
    VEC(struct dtype_tally) by_dtype;
    struct interner dtypes; /* numbers the rows */
    bool failed;            /* memory ran out */
};

void tally_add(struct tensor_tally *sum, struct tensor_tally part);
struct tensor_tally weight_tally(const struct model *model, const struct weight *weight);

void totals_add(struct totals *totals, oxa_dtype dtype, struct tensor_tally part);

/* With its values as `dtype`, which is their own or a known numeric one. */
void totals_add_weight(struct totals *totals, const struct model *model, const struct weight *weight, oxa_dtype dtype);

/* Ends the adding, and sorts the rows by size_rank, then by id. False if memory ran out at any point. */
bool totals_finish(struct totals *totals);

/* All three steps for every weight of a model. Free the totals even on failure. */
bool totals_of_weights(const struct model *model, struct totals *out_totals);

/* Zeroes if there is none of that dtype. */
struct tensor_tally totals_of_dtype(const struct totals *totals, oxa_dtype dtype);

void totals_free(struct totals *totals);
