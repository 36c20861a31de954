#include "graph/abstract_value.h"

#include <float.h>
#include <math.h>

#include "dtype/coding.h"

const struct abstract_value UNKNOWN_VALUE = {
    .shape = {RANK_UNKNOWN, NULL}, .unknown_origin = NO_INDEX, .may_vary = true};

struct element element_from_number(struct number number)
{
    if (number.kind == NUMBER_REAL)
        return element_real(number.real);
    if (number.kind == NUMBER_INT || (number.kind == NUMBER_UINT && number.as_uint <= INT64_MAX))
        return element_integer(number.as_int);
    return ELEMENT_NOT_KNOWN;
}

struct element element_from_dim(struct dim dim)
{
    return dim_is_known(dim) ? element_integer(dim.size) : (struct element){.name = dim.name, .kind = ELEMENT_SIZE};
}

struct dim element_to_dim(struct element element)
{
    if (element.kind == ELEMENT_SIZE)
        return (struct dim){SIZE_UNKNOWN, element.name};
    element = element_cast(element, OXA_INT64);
    return element.kind == ELEMENT_INTEGER ? dim_of(element.integer) : DIM_UNKNOWN;
}

static struct element cast_to_integer(struct element element, const struct dtype_info *info)
{
    if (element.kind == ELEMENT_REAL) {
        if (!(fabs(element.real) < 0x1p63))
            return ELEMENT_NOT_KNOWN;
        element = element_integer((int64_t)element.real);
    }
    int value_bits = info->is_signed ? info->bits - 1 : info->bits;
    int64_t highest = value_bits >= 63 ? INT64_MAX : (INT64_C(1) << value_bits) - 1;
    int64_t lowest = info->is_signed ? -highest - 1 : 0;
    return element.integer >= lowest && element.integer <= highest ? element : ELEMENT_NOT_KNOWN;
}

/* Runtimes often compute narrow floats in float32, so only what needs no rounding is certain. */
static struct element cast_to_narrow_float(double real, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    int exponent = 0;
    double significand = ldexp(frexp(real, &exponent), info->mantissa_bits + 1);
    bool exact =
        significand == trunc(significand) && exponent > 1 - info->bias && fabs(real) <= dtype_highest(dtype).real;
    return exact && info->bits == 16 ? element_real(real) : ELEMENT_NOT_KNOWN;
}

static struct element cast_to_float(struct element element, oxa_dtype dtype)
{
    double real = element_to_real(element);
    if (dtype == OXA_FLOAT64)
        return element_real(real);
    if (dtype != OXA_FLOAT32)
        return cast_to_narrow_float(real, dtype);
    if (element.kind == ELEMENT_INTEGER)
        return element_real((float)element.integer);
    return fabs(real) <= FLT_MAX || isinf(real) ? element_real((float)real) : ELEMENT_NOT_KNOWN;
}

struct element element_cast(struct element element, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    if (!element_is_known(element))
        return info->bits >= 32 ? element : ELEMENT_NOT_KNOWN;
    switch (info->kind) {
    case KIND_BOOL:
        return element_integer(element_to_real(element) != 0);
    case KIND_INTEGER:
        return cast_to_integer(element, info);
    case KIND_FLOAT:
        return cast_to_float(element, dtype);
    default:
        return ELEMENT_NOT_KNOWN;
    }
}

struct shape shape_keep(struct arena *arena, struct shape shape)
{
    if (shape.rank <= 0)
        return (struct shape){shape.rank, NULL};
    struct dim *dims = ARENA_NEW(arena, struct dim, (size_t)shape.rank);
    if (!dims)
        return SHAPE_UNKNOWN;
    memcpy(dims, shape.dims, (size_t)shape.rank * sizeof *dims);
    return (struct shape){shape.rank, dims};
}

struct shape shape_join(struct arena *arena, struct shape a, struct shape b)
{
    if (a.rank != b.rank || a.rank > MAX_INFERRED_RANK)
        return SHAPE_UNKNOWN;
    struct dims joined;
    dims_set(&joined, a);
    bool widened = false;
    for (int32_t axis = 0; axis < joined.rank; axis++) {
        struct dim dim = a.dims[axis];
        if ((dim_is_known(dim) || dim.name != 0) && !dim_same(dim, b.dims[axis])) {
            joined.at[axis] = DIM_UNKNOWN;
            widened = true;
        }
    }
    return widened ? shape_keep(arena, dims_shape(&joined)) : a;
}

bool abstract_is_empty(const struct abstract_value *abstract)
{
    return abstract->presence == PRESENCE_EMPTY || (abstract->sequence && abstract->sequence->count == 0);
}

/* Longer contents are compared by address alone, to keep a join cheap. */
enum {
    MAX_COMPARED_ELEMENTS = 64
};

static bool same_contents(const struct abstract_value *a, const struct abstract_value *b)
{
    int64_t count = shape_elements(a->shape);
    if (!a->contents || !b->contents || count < 0)
        return false;
    if (a->contents == b->contents)
        return true;
    if (count > MAX_COMPARED_ELEMENTS)
        return false;
    for (int64_t index = 0; index < count; index++) {
        struct element x = a->contents[index];
        struct element y = b->contents[index];
        if (x.kind != y.kind || x.integer != y.integer || x.name != y.name)
            return false;
    }
    return true;
}

uint8_t abstract_rank_below(const struct abstract_value *abstract)
{
    if (abstract->shape.rank < 0)
        return abstract->rank_below;
    return abstract->shape.rank <= MAX_INFERRED_RANK ? (uint8_t)(abstract->shape.rank + 1) : 0;
}

static uint8_t joined_rank_below(const struct abstract_value *a, const struct abstract_value *b)
{
    if (abstract_rank_below(a) == 0 || abstract_rank_below(b) == 0)
        return 0;
    return abstract_rank_below(a) > abstract_rank_below(b) ? abstract_rank_below(a) : abstract_rank_below(b);
}

bool abstract_join(struct arena *arena, struct abstract_value *abstract, const struct abstract_value *other)
{
    struct abstract_value before = *abstract;
    if (!abstract_is_empty(other))
        abstract->shape = abstract_is_empty(abstract) ? other->shape : shape_join(arena, abstract->shape, other->shape);
    abstract->rank_below = abstract->shape.rank < 0 ? joined_rank_below(&before, other) : 0;
    if (!same_contents(abstract, other))
        abstract->contents = NULL;
    if (abstract->sequence != other->sequence)
        abstract->sequence = NULL;
    if (abstract->presence != other->presence)
        abstract->presence = PRESENCE_UNKNOWN;
    abstract_inherit(abstract, other);
    return abstract->shape.rank != before.shape.rank || abstract->shape.dims != before.shape.dims ||
           abstract->rank_below != before.rank_below || abstract->contents != before.contents ||
           abstract->sequence != before.sequence || abstract->presence != before.presence;
}

struct element abstract_scalar(const struct abstract_value *abstract)
{
    return abstract->contents && shape_elements(abstract->shape) == 1 ? abstract->contents[0] : ELEMENT_NOT_KNOWN;
}
