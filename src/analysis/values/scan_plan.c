#include "analysis/values/scan_plan.h"

#include <math.h>

struct number plan_decode_lane(const struct scan_plan *plan, uint64_t lane)
{
    return dtype_decode_bits(plan->lane_dtype, lane >> plan->shift);
}

struct number plan_decode_key(const struct scan_plan *plan, int64_t key)
{
    return plan_decode_lane(plan, lane_of_key(&plan->format, key));
}

struct window plan_window(const struct scan_plan *plan, int64_t first, int64_t last)
{
    bool descends = plan->format.fold && first < 0;
    return (struct window){lane_ones(plan->format.width), lane_of_key(&plan->format, descends ? last : first),
                           (uint64_t)last - (uint64_t)first};
}

static void plan_lanes(struct scan_plan *plan, const struct dtype_info *info)
{
    size_t width = ((size_t)info->bits + 7) / 8;
    uint64_t top = lane_top_bit(width);
    bool sign_and_magnitude = info->kind == KIND_FLOAT && info->is_signed;
    plan->shift = 8 * (int)width - info->bits;
    plan->format = (struct lane_format){
        .width = width,
        .flip = info->is_signed ? 0 : top,
        .fold = sign_and_magnitude ? top - 1 : 0,
        .magnitude = sign_and_magnitude ? top - 1 : lane_ones(width),
    };
    plan->max_finite_key = (int64_t)(top - 1);
    plan->min_finite_key = -plan->max_finite_key - 1;
    plan->has_zero = info->kind != KIND_FLOAT || info->mantissa_bits > 0;
}

static void plan_specials(struct scan_plan *plan, const struct dtype_info *info)
{
    if (info->kind != KIND_FLOAT || info->specials == SPECIALS_NONE)
        return;
    const struct lane_format *format = &plan->format;
    plan->nan_is_negative_zero = info->specials == SPECIALS_NAN_SIGN;
    if (plan->nan_is_negative_zero) {
        plan->specials = (struct window){lane_ones(format->width), lane_top_bit(format->width), 0};
        return;
    }
    uint64_t first = (float_highest_bits(info) + 1) << plan->shift;
    plan->specials = (struct window){format->magnitude, first, format->magnitude - first};
    plan->has_infinity = info->specials == SPECIALS_IEEE;
    plan->infinities = (struct window){format->magnitude, first, 0};
    plan->max_finite_key = lane_signed(format->width, (first - 1) ^ format->flip);
    if (format->fold)
        plan->min_finite_key = -plan->max_finite_key - 1;
}

/* Whether a value passes a test that, going away from zero, never holds again once it has failed. */
typedef bool key_test(oxa_dtype dtype, struct number number);

static bool fits(oxa_dtype dtype, struct number number)
{
    return dtype_fate(dtype, number) != FATE_OVERFLOW;
}

static bool vanishes(oxa_dtype dtype, struct number number)
{
    return number.real == 0 || dtype_fate(dtype, number) == FATE_UNDERFLOW;
}

static bool is_below_normal(oxa_dtype dtype, struct number number)
{
    return fabs(number.real) < ldexp(1, 1 - dtype_info(dtype)->bias);
}

/* The last key that passes on the way from `near`, which is taken to pass, to `far`. */
static int64_t last_passing(const struct scan_plan *plan, key_test *test, oxa_dtype dtype, int64_t near, int64_t far)
{
    bool up = far > near;
    while (near != far) {
        uint64_t distance = up ? (uint64_t)far - (uint64_t)near : (uint64_t)near - (uint64_t)far;
        uint64_t step = distance - distance / 2;
        int64_t middle = (int64_t)(up ? (uint64_t)near + step : (uint64_t)near - step);
        if (test(dtype, plan_decode_key(plan, middle)))
            near = middle;
        else
            far = up ? middle - 1 : middle + 1;
    }
    return near;
}

static void plan_conversion(struct scan_plan *plan, const struct dtype_info *info)
{
    plan->min_fitting_key = plan->min_finite_key;
    plan->max_fitting_key = plan->max_finite_key;
    plan->max_vanishing_key = INT64_MIN;
    if (!dtype_in(plan->tested, plan->to))
        return;
    int64_t zero = lane_signed(plan->format.width, plan->format.flip);
    plan->min_fitting_key = last_passing(plan, fits, plan->to, zero, plan->min_finite_key);
    plan->max_fitting_key = last_passing(plan, fits, plan->to, zero, plan->max_finite_key);
    if (info->kind == KIND_FLOAT && plan->has_zero)
        plan->format.tiny = (uint64_t)last_passing(plan, vanishes, plan->to, 0, plan->max_finite_key);
    else if (info->kind == KIND_FLOAT && vanishes(plan->to, plan_decode_key(plan, zero)))
        plan->max_vanishing_key = last_passing(plan, vanishes, plan->to, zero, plan->max_finite_key);
}

static struct probe make_probe(const struct scan_plan *plan, const struct dtype_info *from, oxa_dtype candidate)
{
    if (dtype_info(candidate)->kind == KIND_COMPLEX)
        candidate = dtype_info(candidate)->component;
    const struct dtype_info *to = dtype_info(candidate);
    uint64_t ones = lane_ones(plan->format.width);
    /* Of whole numbers in an integer type, and of powers of two in any type, the ends tell all. */
    if ((from->kind != KIND_FLOAT && to->kind != KIND_FLOAT) || !plan->has_zero)
        return (struct probe){0};
    if (from->kind != KIND_FLOAT) {
        /* A float holds the whole numbers that have no more bits than its significand. */
        uint64_t reach = UINT64_C(1) << (to->mantissa_bits + 1);
        uint64_t sure = from->is_signed ? 2 * reach : reach;
        if (plan->shift || reach >= ones / 2)
            return (struct probe){.spare_bits = ones};
        return (struct probe){.has_doubts = true, .doubtful = {ones, reach + 1, ones - sure - 1}};
    }
    if (to->kind != KIND_FLOAT)
        return (struct probe){.spare_bits = ones};
    int spare = from->mantissa_bits > to->mantissa_bits ? from->mantissa_bits - to->mantissa_bits : 0;
    /* Below the holder's normal range, a value has fewer bits to use. */
    uint64_t small = (uint64_t)last_passing(plan, is_below_normal, candidate, 0, plan->max_finite_key);
    return (struct probe){
        .spare_bits = ((UINT64_C(1) << spare) - 1) << plan->shift,
        .has_doubts = small > 0,
        .doubtful = {plan->format.magnitude, 1, small - 1},
    };
}

static bool holds_every_value(oxa_dtype candidate, oxa_dtype dtype)
{
    struct number negative_zero = REAL_NUMBER(-0.0);
    return dtype_holds(candidate, dtype) &&
           (dtype_info(dtype)->kind != KIND_FLOAT || !dtype_holds_number(dtype, negative_zero) ||
            dtype_holds_number(candidate, negative_zero));
}

void plan_make(struct scan_plan *plan, oxa_dtype dtype, oxa_dtype to)
{
    enum dtype_kind kind = dtype_info(dtype)->kind;
    *plan = (struct scan_plan){.dtype = dtype, .to = to};
    plan->lane_dtype = kind == KIND_COMPLEX ? dtype_info(dtype)->component : dtype;
    const struct dtype_info *info = dtype_info(plan->lane_dtype);
    plan_lanes(plan, info);
    plan_specials(plan, info);
    FOR_DTYPES (candidate) {
        if (candidate != to && dtype_info(candidate)->kind != kind)
            continue;
        plan->lossless_dtypes |= dtype_bit(candidate);
        if (holds_every_value(candidate, dtype))
            continue;
        plan->tested |= dtype_bit(candidate);
        struct probe *probe = &plan->probes[candidate];
        *probe = make_probe(plan, info, candidate);
        probe->holds_zero = dtype_holds_number(candidate, REAL_NUMBER(0.0));
        probe->holds_negative_zero = dtype_holds_number(candidate, REAL_NUMBER(-0.0));
        probe->holds_nan = dtype_holds_number(candidate, REAL_NUMBER(NAN));
        probe->holds_infinity = dtype_holds_number(candidate, REAL_NUMBER(INFINITY));
    }
    plan->to_real = kind == KIND_COMPLEX && to != OXA_UNDEFINED && dtype_info(to)->kind != KIND_COMPLEX;
    if (plan->to_real)
        plan->tested &= ~dtype_bit(to);
    plan_conversion(plan, info);
}
