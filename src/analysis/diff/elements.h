/* The elements of a numeric weight that are not all zero bits, in order, whether it is dense or sparse. */
#pragma once

#include "load/payload.h"

enum {
    ELEMENTS_CHUNK = 128 * 1024,
    WIDEST_ELEMENT = 16
};

struct element_stream {
    struct payload *payload;
    uint8_t *chunk;
    int bits;
    int64_t chunk_bytes;
    int64_t bytes, count, next; /* of the tensor; `next` counts elements */
};

struct elements {
    struct element_stream values, indices;
    struct shape shape;
    bool has_coordinates; /* an index for each axis, rather than one for all */
    int64_t position;     /* of the current element in the dense tensor; INT64_MAX after the last */
    uint8_t bits[WIDEST_ELEMENT];
};

/* `space` is twice ELEMENTS_CHUNK. Close it even on failure. */
bool elements_open(struct elements *elements, const struct model *model, const struct weight *weight, uint8_t *space,
                   oxa_error *error);

/* Fails too if the indices of a sparse weight do not fit its shape or do not ascend. */
bool elements_next(struct elements *elements, oxa_error *error);
void elements_close(struct elements *elements);
