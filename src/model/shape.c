#include "model/shape.h"

#include <inttypes.h>

#include "base/printable.h"

int64_t shape_elements(struct shape shape)
{
    int64_t elements = shape.rank == RANK_UNKNOWN ? SIZE_UNKNOWN : 1;
    for (int32_t axis = 0; axis < shape.rank; axis++)
        elements = size_multiply(elements, shape.dims[axis].size < 0 ? SIZE_UNKNOWN : shape.dims[axis].size);
    return elements;
}

bool shape_is_static(struct shape shape)
{
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        if (shape.dims[axis].size < 0)
            return false;
    }
    return shape.rank != RANK_UNKNOWN;
}

void shape_write(struct sink *sink, const struct interner *names, struct shape shape)
{
    if (shape.rank == RANK_UNKNOWN) {
        sink_char(sink, '?');
        return;
    }
    sink_char(sink, '[');
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        struct dim dim = shape.dims[axis];
        sink_text(sink, axis ? ", " : "");
        if (dim.size >= 0)
            sink_printf(sink, "%" PRId64, dim.size);
        else
            sink_text(sink, dim.name ? SHOWN(names->keys.items[dim.name]) : "?");
    }
    sink_char(sink, ']');
}
