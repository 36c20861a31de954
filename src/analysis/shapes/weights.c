/* The contents of the few small weights that shapes depend on. */
#include "analysis/shapes/engine.h"
#include "dtype/coding.h"
#include "load/payload.h"

static struct element element_of(struct number number)
{
    if (number.kind == NUMBER_REAL)
        return element_real(number.real);
    if (number.kind == NUMBER_INT || (number.kind == NUMBER_UINT && number.as_uint <= INT64_MAX))
        return element_integer(number.as_int);
    return ELEMENT_NOT_KNOWN;
}

const struct element *engine_read_weight(struct engine *engine, uint32_t weight)
{
    const struct weight *row = &engine->model->weights.items[weight];
    const struct stored *stored = &engine->model->stored.items[row->data];
    int64_t count = stored_elements(stored);
    if (engine->failed || row->indices != NO_INDEX || count <= 0 || !dtype_has_numbers(stored->dtype) ||
        stored_fault(engine->model, stored) != PAYLOAD_WHOLE || !engine_afford(engine, count))
        return NULL;
    struct element *contents = ARENA_NEW(engine->arena, struct element, (size_t)count);
    if (!contents)
        return NULL;
    /* No dtype is wider than an element, so the bytes can be decoded where they are, from the last. */
    _Static_assert(sizeof *contents >= ENCODED_MAX_BYTES, "an element holds any encoded number");
    if (!payload_read_whole(engine->model, stored, contents, engine->error)) {
        engine->failed = true;
        return NULL;
    }
    for (size_t index = (size_t)count; index-- > 0;)
        contents[index] = element_of(dtype_decode(stored->dtype, contents, index));
    return contents;
}
