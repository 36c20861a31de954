/* How to scan one dtype with the loops of lanes.h: the questions about its values, restated for its bit patterns. */
#pragma once

#include "analysis/values/lanes.h"
#include "dtype/coding.h"

/* A shortcut for "does this dtype hold every finite lane?". If it holds the least and the greatest, and no lane has a
 * spare bit set, then only zeroes and the doubtful lanes are left to try. */
struct probe {
    uint64_t spare_bits;
    bool has_doubts;
    struct window doubtful;
    bool holds_zero, holds_negative_zero, holds_nan, holds_infinity;
};

struct scan_plan {
    oxa_dtype dtype, to;
    oxa_dtype lane_dtype; /* for a complex dtype, that of a part */
    int shift;            /* an element narrower than a byte gets a lane to itself, in the top bits */
    struct lane_format format;

    int64_t min_finite_key, max_finite_key;
    bool has_zero, has_infinity;
    bool nan_is_negative_zero;
    struct window specials, infinities; /* the lanes that are not finite, and those of them that are not NaN */

    int64_t min_fitting_key, max_fitting_key; /* finite lanes beyond these overflow in `to` */
    int64_t max_vanishing_key; /* without a zero, `format.tiny` cannot serve: lanes up to this one underflow */
    bool to_real;              /* from complex, so that the parts alone do not tell what is lost */

    dtype_set lossless_dtypes; /* those of its kind, and `to` */
    dtype_set tested;          /* those of them that do not hold every value of the dtype */
    struct probe probes[DTYPE_COUNT];
};

/* `dtype` has numbers. `to` may be OXA_UNDEFINED. */
void plan_make(struct scan_plan *plan, oxa_dtype dtype, oxa_dtype to);

struct number plan_decode_lane(const struct scan_plan *plan, uint64_t lane);
struct number plan_decode_key(const struct scan_plan *plan, int64_t key);

/* The lanes whose keys are from `first` to `last`. For a float, both are on one side of zero. */
struct window plan_window(const struct scan_plan *plan, int64_t first, int64_t last);
