#include "graph/dims.h"

struct dim dim_add(struct dim a, struct dim b)
{
    if (a.size == 0 || b.size == 0)
        return a.size == 0 ? b : a;
    return (struct dim){size_add(a.size, b.size), 0};
}

struct dim dim_multiply(struct dim a, struct dim b)
{
    if (a.size == 1 || b.size == 1)
        return a.size == 1 ? b : a;
    return (struct dim){size_multiply(a.size, b.size), 0};
}

struct dim dim_divide(struct dim a, struct dim b)
{
    if (b.size == 1)
        return a;
    return dim_is_known(a) && b.size > 0 ? dim_of(a.size / b.size) : DIM_UNKNOWN;
}

struct dim dim_offset(struct dim dim, int64_t offset)
{
    if (offset >= 0)
        return dim_add(dim, dim_of(offset));
    return dim_is_known(dim) ? dim_of(dim.size + offset) : DIM_UNKNOWN;
}

struct dim shape_dim(struct shape shape, int64_t axis)
{
    if (shape.rank <= 0 || axis < -shape.rank || axis >= shape.rank)
        return DIM_UNKNOWN;
    return shape.dims[axis < 0 ? axis + shape.rank : axis];
}

static int32_t clamp_axis(int64_t axis, int32_t rank)
{
    if (axis < 0)
        return axis < -rank ? 0 : (int32_t)(axis + rank);
    return axis > rank ? rank : (int32_t)axis;
}

struct shape shape_part(struct shape shape, int64_t start, int64_t end)
{
    if (shape.rank < 0)
        return SHAPE_UNKNOWN;
    int32_t first = clamp_axis(start, shape.rank);
    int32_t last = clamp_axis(end, shape.rank);
    return first < last ? (struct shape){last - first, shape.dims + first} : SHAPE_SCALAR;
}

bool shape_is_identical(struct shape a, struct shape b)
{
    bool identical = a.rank == b.rank;
    for (int32_t axis = 0; identical && axis < a.rank; axis++)
        identical = a.dims[axis].size == b.dims[axis].size && a.dims[axis].name == b.dims[axis].name;
    return identical;
}

bool shape_differs(struct shape a, struct shape b)
{
    for (int32_t axis = 0; axis < a.rank && a.rank == b.rank; axis++)
        if (dim_differs(a.dims[axis], b.dims[axis]))
            return true;
    return a.rank >= 0 && b.rank >= 0 && a.rank != b.rank;
}

struct dim shape_product(struct shape shape)
{
    struct dim product = shape.rank < 0 ? DIM_UNKNOWN : dim_of(1);
    for (int32_t axis = 0; axis < shape.rank; axis++)
        product = dim_multiply(product, shape.dims[axis]);
    return product;
}

struct dim shape_samples(struct shape shape)
{
    return shape.rank == 1 ? dim_of(1) : shape_dim(shape, 0);
}

void dims_set(struct dims *dims, struct shape shape)
{
    dims->rank = shape.rank >= 0 && shape.rank <= MAX_INFERRED_RANK ? shape.rank : RANK_UNKNOWN;
    for (int32_t axis = 0; axis < dims->rank; axis++)
        dims->at[axis] = shape.dims[axis];
}

void dims_fill(struct dims *dims, int64_t rank, struct dim dim)
{
    dims->rank = rank >= 0 && rank <= MAX_INFERRED_RANK ? (int32_t)rank : RANK_UNKNOWN;
    for (int32_t axis = 0; axis < dims->rank; axis++)
        dims->at[axis] = dim;
}

void dims_push(struct dims *dims, struct dim dim)
{
    if (dims->rank < 0 || dims->rank == MAX_INFERRED_RANK)
        dims->rank = RANK_UNKNOWN;
    else
        dims->at[dims->rank++] = dim;
}

void dims_append(struct dims *dims, struct shape shape)
{
    if (shape.rank < 0)
        dims->rank = RANK_UNKNOWN;
    for (int32_t axis = 0; axis < shape.rank && dims->rank >= 0; axis++)
        dims_push(dims, shape.dims[axis]);
}

void dims_insert(struct dims *dims, int32_t axis, struct dim dim)
{
    dims_push(dims, dim);
    if (axis < 0 || axis >= dims->rank) {
        dims->rank = RANK_UNKNOWN;
        return;
    }
    memmove(&dims->at[axis + 1], &dims->at[axis], (size_t)(dims->rank - 1 - axis) * sizeof(struct dim));
    dims->at[axis] = dim;
}

/* A dynamic dimension beside a number other than 1 is that number or 1, or the node could not run. */
static struct dim broadcast_dim(struct dim a, struct dim b)
{
    if (a.size == 1 || b.size == 1)
        return a.size == 1 ? b : a;
    if (dim_is_known(a) || dim_is_known(b))
        return dim_best(a, b);
    return dim_same(a, b) ? a : DIM_UNKNOWN;
}

bool dims_broadcast(struct dims *dims, struct shape shape)
{
    if (shape.rank < 0)
        dims->rank = RANK_UNKNOWN;
    while (dims->rank >= 0 && dims->rank < shape.rank)
        dims_insert(dims, 0, dim_of(1));
    if (dims->rank < 0)
        return true;
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        struct dim *dim = &dims->at[dims->rank - shape.rank + axis];
        if (dim_differs(*dim, shape.dims[axis]) && dim->size != 1 && shape.dims[axis].size != 1)
            return false;
        *dim = broadcast_dim(*dim, shape.dims[axis]);
    }
    return true;
}

uint64_t axes_from(int32_t first)
{
    return first >= MAX_INFERRED_RANK ? 0 : UINT64_MAX << first;
}

void dims_reduce(struct dims *output, struct shape input, uint64_t mask, bool keeps_axes)
{
    dims_fill(output, input.rank < 0 ? RANK_UNKNOWN : 0, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < input.rank; axis++)
        if (keeps_axes || !(mask >> axis & 1))
            dims_push(output, mask >> axis & 1 ? dim_of(1) : input.dims[axis]);
}
