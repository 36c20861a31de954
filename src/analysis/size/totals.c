#include "analysis/size/totals.h"

void tally_add(struct tensor_tally *sum, struct tensor_tally part)
{
    sum->tensors += part.tensors;
    sum->elements = size_add(sum->elements, part.elements);
    sum->bytes = size_add(sum->bytes, part.bytes);
}

struct tensor_tally weight_tally(const struct model *model, const struct weight *weight)
{
    return (struct tensor_tally){1, weight_elements(model, weight), weight_bytes(model, weight)};
}

void totals_add(struct totals *totals, oxa_dtype dtype, struct tensor_tally part)
{
    if (totals->failed)
        return;
    uint32_t row = intern(&totals->dtypes, BYTES_OF(dtype));
    totals->failed = row == NO_INDEX || (row == totals->by_dtype.count &&
                                         !VEC_PUSH(&totals->by_dtype, (struct dtype_tally){.dtype = dtype}));
    if (totals->failed)
        return;
    tally_add(&totals->by_dtype.items[row].tally, part);
    tally_add(&totals->all, part);
}

static void add_stored(struct totals *totals, const struct stored *stored, oxa_dtype dtype)
{
    int64_t elements = stored_elements(stored);
    int64_t bytes = dtype == stored->dtype ? stored_bytes(stored) : dtype_bytes(dtype, elements);
    totals_add(totals, dtype, (struct tensor_tally){1, elements, bytes});
}

void totals_add_weight(struct totals *totals, const struct model *model, const struct weight *weight, oxa_dtype dtype)
{
    add_stored(totals, &model->stored.items[weight->data], dtype);
    if (weight->indices != NO_INDEX) {
        const struct stored *indices = &model->stored.items[weight->indices];
        add_stored(totals, indices, indices->dtype);
        totals->all.tensors--;
    }
}

static int compare_rows(const void *left, const void *right)
{
    const struct dtype_tally *a = left;
    const struct dtype_tally *b = right;
    int order = size_rank(a->tally.bytes, b->tally.bytes);
    return order ? order : COMPARE(a->dtype, b->dtype);
}

bool totals_finish(struct totals *totals)
{
    VEC_SORT(&totals->by_dtype, compare_rows);
    interner_free(&totals->dtypes);
    for (uint32_t row = 0; row < totals->by_dtype.count; row++)
        totals->failed |= intern(&totals->dtypes, BYTES_OF(totals->by_dtype.items[row].dtype)) == NO_INDEX;
    return !totals->failed;
}

struct tensor_tally totals_of_dtype(const struct totals *totals, oxa_dtype dtype)
{
    uint32_t number = intern_find(&totals->dtypes, BYTES_OF(dtype));
    return number == NO_INDEX ? (struct tensor_tally){0} : totals->by_dtype.items[number].tally;
}

bool totals_of_weights(const struct model *model, struct totals *out_totals)
{
    *out_totals = (struct totals){0};
    for (uint32_t i = 0; i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        totals_add_weight(out_totals, model, weight, model->stored.items[weight->data].dtype);
    }
    return totals_finish(out_totals);
}

void totals_free(struct totals *totals)
{
    VEC_FREE(&totals->by_dtype);
    interner_free(&totals->dtypes);
}
