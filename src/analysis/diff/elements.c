#include "analysis/diff/elements.h"

#include "base/endian.h"
#include "dtype/coding.h"

static bool stream_open(struct element_stream *stream, const struct model *model, uint32_t index, oxa_error *error)
{
    const struct stored *stored = &model->stored.items[index];
    stream->bits = dtype_info(stored->dtype)->bits;
    stream->bytes = stored_bytes(stored);
    stream->count = stored_elements(stored);
    stream->payload = payload_open(model, stored, error);
    if (!stream->payload)
        return false;
    stream->chunk_bytes = dtype_chunk_bytes(stored->dtype, ELEMENTS_CHUNK);
    return true;
}

static bool stream_next(struct element_stream *stream, uint8_t out_bits[WIDEST_ELEMENT], oxa_error *error)
{
    int64_t per_chunk = stream->chunk_bytes * 8 / stream->bits;
    int64_t offset = stream->next / per_chunk * stream->chunk_bytes;
    int64_t index = stream->next++ % per_chunk;
    int64_t size = stream->bytes - offset < stream->chunk_bytes ? stream->bytes - offset : stream->chunk_bytes;
    if (index == 0 && !payload_read(stream->payload, offset, stream->chunk, (size_t)size, error))
        return false;
    memset(out_bits, 0, WIDEST_ELEMENT);
    if (stream->bits < 8)
        out_bits[0] = packed_pattern((size_t)stream->bits, stream->chunk, (size_t)index);
    else
        memcpy(out_bits, stream->chunk + index * stream->bits / 8, (size_t)stream->bits / 8);
    return true;
}

static bool fail_indices(oxa_error *error)
{
    return error_set(error, OXA_INVALID_MODEL, "is sparse, with indices that do not fit it or do not ascend");
}

bool elements_open(struct elements *elements, const struct model *model, const struct weight *weight, uint8_t *space,
                   oxa_error *error)
{
    *elements = (struct elements){.shape = model_value(model, weight->value)->shape, .position = -1};
    elements->values.chunk = space;
    elements->indices.chunk = space + ELEMENTS_CHUNK;
    if (!stream_open(&elements->values, model, weight->data, error))
        return false;
    if (weight->indices == NO_INDEX)
        return true;
    const struct stored *indices = &model->stored.items[weight->indices];
    elements->has_coordinates = indices->shape.rank > 1;
    int64_t needed = size_multiply(elements->values.count, elements->has_coordinates ? elements->shape.rank : 1);
    if (dtype_info(indices->dtype)->kind != KIND_INTEGER || stored_elements(indices) != needed ||
        shape_elements(elements->shape) < 0)
        return fail_indices(error);
    return stream_open(&elements->indices, model, weight->indices, error);
}

static bool next_sparse_position(struct elements *elements, oxa_error *error)
{
    int64_t position = 0;
    for (int32_t axis = 0; axis < (elements->has_coordinates ? elements->shape.rank : 1); axis++) {
        int64_t size = elements->has_coordinates ? elements->shape.dims[axis].size : shape_elements(elements->shape);
        uint8_t bits[WIDEST_ELEMENT];
        uint64_t index = 0;
        if (!stream_next(&elements->indices, bits, error))
            return false;
        memcpy(&index, bits, sizeof index);
        index = little_endian64(index);
        if (size <= 0 || index >= (uint64_t)size)
            return fail_indices(error);
        position = size_add(size_multiply(position, size), (int64_t)index);
    }
    if (position <= elements->position)
        return fail_indices(error);
    elements->position = position;
    return true;
}

bool elements_next(struct elements *elements, oxa_error *error)
{
    static const uint8_t ZERO[WIDEST_ELEMENT] = {0};
    while (elements->values.next < elements->values.count) {
        if (!elements->indices.payload)
            elements->position++;
        else if (!next_sparse_position(elements, error))
            return false;
        if (!stream_next(&elements->values, elements->bits, error))
            return false;
        if (memcmp(elements->bits, ZERO, sizeof ZERO) != 0)
            return true;
    }
    elements->position = INT64_MAX;
    memcpy(elements->bits, ZERO, sizeof ZERO);
    return true;
}

void elements_close(struct elements *elements)
{
    payload_close(elements->values.payload);
    payload_close(elements->indices.payload);
}
