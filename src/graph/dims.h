/* Arithmetic on dimensions, and shapes under construction. A negative size is one of the marks of checked.h. */
#pragma once

#include "model/shape.h"

/* Past this rank a shape is carried and reported, but no rule computes with it. */
enum {
    MAX_INFERRED_RANK = 64
};

#define DIM_UNKNOWN ((struct dim){SIZE_UNKNOWN, 0})

static inline struct dim dim_of(int64_t size)
{
    return (struct dim){size < 0 ? SIZE_UNKNOWN : size, 0};
}

static inline bool dim_is_known(struct dim dim)
{
    return dim.size >= 0;
}

/* Whether they are sure to be equal: the same number, or the same name. */
static inline bool dim_same(struct dim a, struct dim b)
{
    return a.size == b.size && (dim_is_known(a) || (a.name != 0 && a.name == b.name));
}

static inline bool dim_differs(struct dim a, struct dim b)
{
    return dim_is_known(a) && dim_is_known(b) && a.size != b.size;
}

/* Of two dimensions that must be equal, the one that says more. */
static inline struct dim dim_best(struct dim a, struct dim b)
{
    return dim_is_known(a) || (a.name != 0 && !dim_is_known(b)) ? a : b;
}

struct dim dim_add(struct dim a, struct dim b);
struct dim dim_multiply(struct dim a, struct dim b);

/* Rounded down; unknown unless `b` is positive. */
struct dim dim_divide(struct dim a, struct dim b);

/* Adds a number of either sign; unknown if the sum is negative. */
struct dim dim_offset(struct dim dim, int64_t offset);

/* An axis counts from the end if negative. Unknown if there is no such axis. */
struct dim shape_dim(struct shape shape, int64_t axis);

/* The axes from `start` up to `end`, which are clamped as in a Python slice. */
struct shape shape_part(struct shape shape, int64_t start, int64_t end);

/* The same sizes and names, whether known or not. */
bool shape_is_identical(struct shape a, struct shape b);

/* Whether they are sure to differ, in rank or in a size. */
bool shape_differs(struct shape a, struct shape b);

struct dim shape_product(struct shape shape);

/* The rows of a table of features; a vector is one row. */
struct dim shape_samples(struct shape shape);

/* Once its rank is unknown it stays so, whatever is added. */
struct dims {
    int32_t rank;
    struct dim at[MAX_INFERRED_RANK];
};

void dims_set(struct dims *dims, struct shape shape);
void dims_fill(struct dims *dims, int64_t rank, struct dim dim);
void dims_push(struct dims *dims, struct dim dim);
void dims_append(struct dims *dims, struct shape shape);
void dims_insert(struct dims *dims, int32_t axis, struct dim dim);

/* A bit for each axis from `first` on. */
uint64_t axes_from(int32_t first);

/* `input` with the axes of `mask` made 1, or taken out. */
void dims_reduce(struct dims *output, struct shape input, uint64_t mask, bool keeps_axes);

/* By the rules of NumPy. False if the two cannot be broadcast. */
bool dims_broadcast(struct dims *dims, struct shape shape);

static inline struct shape dims_shape(const struct dims *dims)
{
    return (struct shape){dims->rank, dims->at};
}

/* A shape that is valid to the end of the enclosing block. */
#define SHAPE_OF(...)                                                                                                  \
    ((struct shape){(int32_t)COUNT_OF(((const struct dim[]){__VA_ARGS__})), (const struct dim[]){__VA_ARGS__}})
#define SHAPE_SCALAR ((struct shape){0, NULL})
