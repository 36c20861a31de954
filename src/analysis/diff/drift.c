#include "analysis/diff/drift.h"

#include <math.h>

/* Rounding moves a value by half a step between neighbours, and truncation by one. Converters also raise what would
 * become zero to 1e-7, which is two steps of float16. */
enum {
    STEPS_ALLOWED = 4
};

/* A value may move by the larger of these. */
struct tolerance {
    double relative, absolute;
};

/* The coarser dtype decides, so that the order of the two models does not matter. */
static void widen_for(struct tolerance *tolerance, const struct dtype_info *info, const struct dtype_info *other)
{
    if (info->kind == KIND_COMPLEX)
        info = dtype_info(info->component);
    if (info->kind == KIND_FLOAT) {
        double step = ldexp(STEPS_ALLOWED, -info->mantissa_bits);
        tolerance->relative = fmax(tolerance->relative, fmin(step, 0.5));
        tolerance->absolute = fmax(tolerance->absolute, ldexp(fmin(step, 0.5), 1 - info->bias));
    } else if (other->kind == KIND_FLOAT || other->kind == KIND_COMPLEX) {
        tolerance->absolute = fmax(tolerance->absolute, nextafter(1, 0));
    }
}

static bool is_integer(struct number number)
{
    return number.kind == NUMBER_INT || number.kind == NUMBER_UINT;
}

static double real_distance(double old, double new)
{
    if (isfinite(old) && isfinite(new))
        return fabs(new - old);
    return old == new || (isnan(old) && isnan(new)) ? 0 : INFINITY;
}

/* A double would lose the low bits of a large integer. */
static double integer_distance(struct number old, struct number new)
{
    bool old_is_negative = old.kind == NUMBER_INT && old.as_int < 0;
    if (old_is_negative != (new.kind == NUMBER_INT &&new.as_int < 0))
        return fabs(number_to_double(old)) + fabs(number_to_double(new));
    return (double)(old.as_uint > new.as_uint ? old.as_uint - new.as_uint : new.as_uint - old.as_uint);
}

static double imaginary_of(struct number number)
{
    return number.kind == NUMBER_COMPLEX ? number.imaginary : 0;
}

static double distance(struct number old, struct number new)
{
    if (old.kind == NUMBER_REAL && new.kind == NUMBER_REAL)
        return real_distance(old.real, new.real);
    if (is_integer(old) && is_integer(new))
        return integer_distance(old, new);
    return fmax(real_distance(number_to_double(old), number_to_double(new)),
                real_distance(imaginary_of(old), imaginary_of(new)));
}

/* The end of a wide range stands for "no limit", as in a mask or a Slice, and the end of the new range says the same.
 */
static bool stays_at_end(oxa_dtype old_dtype, struct number old, oxa_dtype new_dtype, struct number new)
{
    if (dtype_info(old_dtype)->bits < 32 || dtype_info(new_dtype)->bits < 16)
        return false;
    if (number_to_double(old) < 0)
        return distance(old, dtype_lowest(old_dtype)) == 0 && distance(new, dtype_lowest(new_dtype)) == 0;
    return distance(old, dtype_highest(old_dtype)) == 0 && distance(new, dtype_highest(new_dtype)) == 0;
}

void drift_add(struct drift *drift, oxa_dtype old_dtype, const uint8_t *old, oxa_dtype new_dtype, const uint8_t *new,
               size_t count)
{
    struct tolerance tolerance = {0};
    widen_for(&tolerance, dtype_info(old_dtype), dtype_info(new_dtype));
    widen_for(&tolerance, dtype_info(new_dtype), dtype_info(old_dtype));
    for (size_t i = 0; i < count; i++) {
        struct number before = dtype_decode(old_dtype, old, i);
        struct number after = dtype_decode(new_dtype, new, i);
        double error = distance(before, after);
        if (error > drift->max_error)
            drift->max_error = error;
        double size = fabs(number_to_double(before)) + fabs(imaginary_of(before));
        if (error <= tolerance.absolute || (isfinite(error) && error <= size * tolerance.relative) ||
            stays_at_end(old_dtype, before, new_dtype, after))
            continue;
        drift->damaged++;
        if (error > drift->worst_error) {
            drift->worst_error = error;
            drift->worst_old = before;
            drift->worst_new = after;
        }
    }
}
