/* Which dtype holds which: common types and suggestions. */
#include <math.h>

#include "dtype/dtype.h"

/* Bits of an integer's or a bool's magnitude. */
static int magnitude_bits(const struct dtype_info *info)
{
    return info->kind == KIND_BOOL ? 1 : info->bits - info->is_signed;
}

/* The exponent of a float's smallest positive value. */
static int lowest_exponent(const struct dtype_info *info)
{
    return info->mantissa_bits ? 1 - info->bias - info->mantissa_bits : -info->bias;
}

static bool float_holds(oxa_dtype wide, oxa_dtype narrow)
{
    const struct dtype_info *outer = dtype_info(wide);
    const struct dtype_info *inner = dtype_info(narrow);
    if (!outer->is_signed)
        return false;
    if (inner->kind != KIND_FLOAT) {
        int bits = magnitude_bits(inner);
        return bits <= outer->mantissa_bits + 1 && ldexp(1, bits) <= dtype_float_max(wide);
    }
    bool keeps_infinity = inner->specials != SPECIALS_IEEE || outer->specials == SPECIALS_IEEE;
    bool keeps_nan = inner->specials == SPECIALS_NONE || outer->specials != SPECIALS_NONE;
    return keeps_infinity && keeps_nan && outer->mantissa_bits >= inner->mantissa_bits &&
           lowest_exponent(outer) <= lowest_exponent(inner) && dtype_float_max(wide) >= dtype_float_max(narrow);
}

bool dtype_holds(oxa_dtype wide, oxa_dtype narrow)
{
    if (dtype_info(wide)->kind == KIND_COMPLEX) {
        wide = dtype_info(wide)->component;
        narrow = dtype_info(narrow)->kind == KIND_COMPLEX ? dtype_info(narrow)->component : narrow;
    }
    if (wide == narrow)
        return dtype_is_known(wide);
    const struct dtype_info *outer = dtype_info(wide);
    const struct dtype_info *inner = dtype_info(narrow);
    bool is_whole = inner->kind == KIND_INTEGER || inner->kind == KIND_BOOL;
    if (outer->kind == KIND_INTEGER)
        return is_whole && outer->is_signed >= inner->is_signed && magnitude_bits(outer) >= magnitude_bits(inner);
    return outer->kind == KIND_FLOAT && (is_whole || inner->kind == KIND_FLOAT) && float_holds(wide, narrow);
}

static dtype_set of_kind(enum dtype_kind kind)
{
    dtype_set set = 0;
    FOR_DTYPES (dtype)
        set |= dtype_info(dtype)->kind == kind ? dtype_bit(dtype) : 0;
    return set;
}

static dtype_set lossless_dtypes_of(oxa_dtype narrow)
{
    dtype_set set = 0;
    FOR_DTYPES (dtype)
        set |= dtype_holds(dtype, narrow) ? dtype_bit(dtype) : 0;
    return set;
}

/* Among equals a preferred one wins, then the lowest id. */
static oxa_dtype narrowest(dtype_set candidates, dtype_set preferred)
{
    oxa_dtype best = OXA_UNDEFINED;
    int best_cost = INT32_MAX;
    FOR_DTYPES (dtype) {
        int cost = dtype_info(dtype)->bits * 2 + !dtype_in(preferred, dtype);
        if (dtype_in(candidates, dtype) && cost < best_cost) {
            best = dtype;
            best_cost = cost;
        }
    }
    return best;
}

oxa_dtype dtype_common(dtype_set members, bool *out_exact)
{
    dtype_set lossless_dtypes = ALL_DTYPES;
    dtype_set same_kind = 0;
    FOR_DTYPES (dtype) {
        if (dtype_in(members, dtype)) {
            lossless_dtypes &= lossless_dtypes_of(dtype);
            same_kind |= of_kind(dtype_info(dtype)->kind);
        }
    }
    *out_exact = members && lossless_dtypes;
    /* A member that holds the others comes first: bool's eight bits would lose to uint2. */
    if (*out_exact)
        return narrowest(lossless_dtypes & members ? lossless_dtypes & members : lossless_dtypes, same_kind);
    if (!members || dtype_in(members, OXA_STRING))
        return OXA_UNDEFINED;
    return members & of_kind(KIND_COMPLEX) ? OXA_COMPLEX128 : OXA_FLOAT64;
}

/* Among equals, the lowest id. */
static oxa_dtype widest(dtype_set candidates)
{
    oxa_dtype best = OXA_UNDEFINED;
    FOR_DTYPES (dtype) {
        if (dtype_in(candidates, dtype) && dtype_info(dtype)->bits > dtype_info(best)->bits)
            best = dtype;
    }
    return best;
}

oxa_dtype dtype_suggest(oxa_dtype dtype, dtype_set supported)
{
    const struct dtype_info *info = dtype_info(dtype);
    dtype_set candidates = supported & of_kind(info->kind);
    if (candidates & lossless_dtypes_of(dtype))
        return narrowest(candidates & lossless_dtypes_of(dtype), 0);
    dtype_set keep_sign = 0;
    FOR_DTYPES (candidate) {
        if (dtype_in(candidates, candidate) && (dtype_info(candidate)->is_signed || !info->is_signed))
            keep_sign |= dtype_bit(candidate);
    }
    return widest(keep_sign ? keep_sign : candidates);
}
