#include "graph/value_store.h"

#include "base/memory.h"
#include "dtype/coding.h"
#include "load/payload.h"

enum {
    SMALL_TENSOR = 64
};

const struct element *store_read_weight(struct value_store *store, uint32_t weight)
{
    const struct weight *row = &store->model->weights.items[weight];
    const struct stored *stored = &store->model->stored.items[row->data];
    int64_t count = stored_elements(stored);
    if (store->failed || row->indices != NO_INDEX || count <= 0 || !dtype_has_numbers(stored->dtype) ||
        stored_fault(store->model, stored) != PAYLOAD_WHOLE || !store_afford(store, count))
        return NULL;
    struct element *contents = ARENA_NEW(&store->arena, struct element, (size_t)count);
    if (!contents)
        return NULL;
    /* No dtype is wider than an element, so the bytes can be decoded where they are, from the last. */
    _Static_assert(sizeof *contents >= ENCODED_MAX_BYTES, "an element holds any encoded number");
    if (!payload_read_whole(store->model, stored, contents, store->error)) {
        store->failed = true;
        return NULL;
    }
    for (size_t index = (size_t)count; index-- > 0;)
        contents[index] = element_from_number(dtype_decode(stored->dtype, contents, index));
    return contents;
}

const struct abstract_value *store_value(struct value_store *store, uint32_t value)
{
    uint32_t weight = store->model->values.items[value].weight;
    if (weight != NO_INDEX && store->marks[value] == MARK_WANTED) {
        store->marks[value] |= MARK_READ;
        store->values[value].contents = store_read_weight(store, weight);
    }
    return &store->values[value];
}

bool store_afford(struct value_store *store, int64_t elements)
{
    int64_t reserve = elements > SMALL_TENSOR ? FOLD_BUDGET / 2 : 0;
    if (elements < 0 || elements > MAX_FOLDED_ELEMENTS || elements > store->fold_budget - reserve)
        return false;
    store->fold_budget -= elements;
    return true;
}

bool store_open(struct value_store *store, const struct model *model, oxa_error *error)
{
    *store = (struct value_store){
        .model = model,
        .values = ARRAY_NEW(struct abstract_value, model->values.count),
        .marks = ARRAY_NEW(uint8_t, model->values.count),
        .fold_budget = FOLD_BUDGET + (int64_t)model->nodes.count * FOLD_BUDGET_PER_NODE,
        .error = error,
    };
    for (uint32_t index = 0; store->values && index < model->values.count; index++) {
        const struct value *value = model_value(model, index);
        struct abstract_value *abstract = &store->values[index];
        abstract->shape = value->weight != NO_INDEX && shape_is_static(value->shape) ? value->shape : SHAPE_UNKNOWN;
        abstract->unknown_origin = NO_INDEX;
        abstract->overridable = value->weight != NO_INDEX && weight_is_overridable(model, value);
        abstract->may_vary = value->weight == NO_INDEX || abstract->overridable;
    }
    for (uint32_t index = 0; store->values && index < model->declarations.count; index++) {
        const struct declaration *row = &model->declarations.items[index];
        if (row->kind != DECLARED_INPUT || row->value == NO_INDEX || !store->values[row->value].overridable)
            continue;
        store->values[row->value].resizable |= row->shape.rank >= 0 && !shape_is_static(row->shape);
        store->values[row->value].rank_overridable |= row->shape.rank < 0;
    }
    return store->values && store->marks;
}

void store_free(struct value_store *store)
{
    free(store->open_dims);
    free(store->values);
    free(store->marks);
    arena_free(&store->arena);
}
