/* Shapes. */
#pragma once

#include "base/checked.h"
#include "base/intern.h"
#include "base/sink.h"

/* An index into the model's names; 0 is the empty name. */
typedef uint32_t name_id;

enum {
    RANK_UNKNOWN = -1
};

struct dim {
    int64_t size; /* negative if dynamic; in a stored tensor, negative is a fault and keeps its number */
    name_id name; /* of a dynamic dimension, or 0 */
};

/* A view: the dimensions belong to a model or an analysis. */
struct shape {
    int32_t rank;
    const struct dim *dims;
};

#define SHAPE_UNKNOWN ((struct shape){RANK_UNKNOWN, NULL})

/* With the marks of checked.h. A zero dimension makes it 0 whatever the others are. */
int64_t shape_elements(struct shape shape);

/* Known rank, and no dynamic dimension. */
bool shape_is_static(struct shape shape);

/* "[batch, 3, ?]", "[]" for a scalar, "?" for an unknown rank. Printable. */
void shape_write(struct sink *sink, const struct interner *names, struct shape shape);

/* Whether only its first dimension, as a rule the batch, may be dynamic. */
static inline bool shape_is_static_past_first(struct shape shape)
{
    return shape.rank > 0 ? shape_is_static((struct shape){shape.rank - 1, shape.dims + 1}) : shape.rank == 0;
}
