/* Which dtype holds which: common types and suggestions. */
#include "dtype/coding.h"

/* Whether `wide` has the precision and the special values of a float type, whose finest step is the pattern 1. */
static bool float_holds(oxa_dtype wide, oxa_dtype narrow)
{
    const struct dtype_info *outer = dtype_info(wide);
    const struct dtype_info *inner = dtype_info(narrow);
    bool keeps_infinity = inner->specials != SPECIALS_IEEE || outer->specials == SPECIALS_IEEE;
    bool keeps_nan = inner->specials == SPECIALS_NONE || outer->specials != SPECIALS_NONE;
    return keeps_infinity && keeps_nan && outer->mantissa_bits >= inner->mantissa_bits &&
           dtype_holds_number(wide, dtype_decode_bits(narrow, 1));
}

bool dtype_holds(oxa_dtype wide, oxa_dtype narrow)
{
    if (dtype_info(wide)->kind == KIND_COMPLEX) {
        wide = dtype_info(wide)->component;
        narrow = dtype_info(narrow)->kind == KIND_COMPLEX ? dtype_info(narrow)->component : narrow;
    }
    if (wide == narrow)
        return dtype_is_known(wide);
    enum dtype_kind kind = dtype_info(narrow)->kind;
    bool is_as_fine = kind == KIND_FLOAT ? float_holds(wide, narrow) : kind == KIND_INTEGER || kind == KIND_BOOL;
    return is_as_fine && dtype_holds_number(wide, dtype_highest(narrow)) &&
           dtype_holds_number(wide, dtype_lowest(narrow));
}

dtype_set dtypes_of_kind(enum dtype_kind kind)
{
    dtype_set set = 0;
    FOR_DTYPES (dtype)
        set |= dtype_info(dtype)->kind == kind ? dtype_bit(dtype) : 0;
    return set;
}

static dtype_set lossless_among(dtype_set candidates, oxa_dtype narrow)
{
    dtype_set set = 0;
    FOR_DTYPES (dtype)
        set |= dtype_in(candidates, dtype) && dtype_holds(dtype, narrow) ? dtype_bit(dtype) : 0;
    return set;
}

oxa_dtype dtype_narrowest(dtype_set candidates, dtype_set preferred)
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
            lossless_dtypes = lossless_among(lossless_dtypes, dtype);
            same_kind |= dtypes_of_kind(dtype_info(dtype)->kind);
        }
    }
    *out_exact = members && lossless_dtypes;
    /* A member that holds the others comes first: bool's eight bits would lose to uint2. */
    if (*out_exact)
        return dtype_narrowest(lossless_dtypes & members ? lossless_dtypes & members : lossless_dtypes, same_kind);
    if (!members || dtype_in(members, OXA_STRING))
        return OXA_UNDEFINED;
    return members & dtypes_of_kind(KIND_COMPLEX) ? OXA_COMPLEX128 : OXA_FLOAT64;
}

/* Among equals, the lowest id. */
static oxa_dtype widest(dtype_set candidates, bool signed_only)
{
    oxa_dtype best = OXA_UNDEFINED;
    FOR_DTYPES (dtype) {
        const struct dtype_info *info = dtype_info(dtype);
        if (dtype_in(candidates, dtype) && (info->is_signed || !signed_only) && info->bits > dtype_info(best)->bits)
            best = dtype;
    }
    return best;
}

oxa_dtype dtype_suggest(oxa_dtype dtype, dtype_set supported)
{
    const struct dtype_info *info = dtype_info(dtype);
    dtype_set candidates = supported & dtypes_of_kind(info->kind);
    dtype_set lossless_dtypes = lossless_among(candidates, dtype);
    if (lossless_dtypes)
        return dtype_narrowest(lossless_dtypes, 0);
    oxa_dtype keeping_sign = widest(candidates, info->is_signed);
    return keeping_sign ? keeping_sign : widest(candidates, false);
}
