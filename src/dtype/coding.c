#include "dtype/coding.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum real_class {
    REAL_FINITE,
    REAL_INFINITE,
    REAL_NAN
};

/* significand × 2^exponent: the one form that holds every double and every 64-bit integer. */
struct real {
    enum real_class class;
    bool negative;
    uint64_t significand;
    int exponent;
};

struct coded {
    uint64_t pattern;
    enum fate fate;
};

static uint64_t low_bits(int count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t top_bit(const struct dtype_info *info)
{
    return low_bits(info->bits) ^ (low_bits(info->bits) >> 1);
}

static bool has_zero(const struct dtype_info *info)
{
    return info->mantissa_bits > 0;
}

static uint64_t magnitude_bits(const struct dtype_info *info)
{
    return low_bits(info->exponent_bits + info->mantissa_bits);
}

static uint64_t sign_bit(const struct dtype_info *info)
{
    return low_bits(info->bits) & ~magnitude_bits(info);
}

uint64_t float_highest_bits(const struct dtype_info *info)
{
    if (info->specials == SPECIALS_IEEE)
        return magnitude_bits(info) - low_bits(info->mantissa_bits) - 1;
    return magnitude_bits(info) - (info->specials == SPECIALS_NAN_ONES);
}

bool dtype_has_numbers(oxa_dtype dtype)
{
    return dtype_info(dtype)->bits > 0;
}

static struct real real_of_pattern(const struct dtype_info *info, uint64_t pattern)
{
    uint64_t magnitude = pattern & magnitude_bits(info);
    uint64_t highest = float_highest_bits(info);
    struct real real = {.negative = (pattern & sign_bit(info)) != 0};
    if (magnitude > highest) {
        real.class = info->specials == SPECIALS_IEEE && magnitude == highest + 1 ? REAL_INFINITE : REAL_NAN;
    } else if (info->specials == SPECIALS_NAN_SIGN && real.negative && magnitude == 0) {
        real.class = REAL_NAN;
    } else {
        int field = (int)(magnitude >> info->mantissa_bits);
        bool normal = field > 0 || !has_zero(info);
        real.significand = (magnitude & low_bits(info->mantissa_bits)) | (uint64_t)normal << info->mantissa_bits;
        real.exponent = (normal ? field : 1) - info->bias - info->mantissa_bits;
    }
    return real;
}

static double real_to_double(struct real real)
{
    double magnitude = real.class == REAL_INFINITE ? INFINITY : NAN;
    if (real.class == REAL_FINITE)
        magnitude = ldexp((double)real.significand, real.exponent);
    return real.negative ? -magnitude : magnitude;
}

static struct real real_of_number(struct number number)
{
    if (number.kind == NUMBER_INT && number.as_int < 0)
        return (struct real){.negative = true, .significand = 0 - number.as_uint};
    if (number.kind == NUMBER_INT || number.kind == NUMBER_UINT)
        return (struct real){.significand = number.as_uint};
    uint64_t pattern = 0;
    memcpy(&pattern, &number.real, sizeof pattern);
    return real_of_pattern(dtype_info(OXA_FLOAT64), pattern);
}

struct number dtype_decode_bits(oxa_dtype dtype, uint64_t pattern)
{
    const struct dtype_info *info = dtype_info(dtype);
    pattern &= low_bits(info->bits);
    if (info->kind == KIND_FLOAT)
        return REAL_NUMBER(real_to_double(real_of_pattern(info, pattern)));
    if (info->kind == KIND_BOOL)
        return UINT_NUMBER(pattern != 0);
    if (!info->is_signed)
        return UINT_NUMBER(pattern);
    return INT_NUMBER((int64_t)((pattern ^ top_bit(info)) - top_bit(info)));
}

static struct number decode_scalar(oxa_dtype dtype, const uint8_t *bytes, size_t index)
{
    size_t bits = (size_t)dtype_info(dtype)->bits;
    if (bits < 8)
        return dtype_decode_bits(dtype, packed_pattern(bits, bytes, index));
    uint64_t pattern = 0;
    for (size_t byte = 0; byte < bits / 8; byte++)
        pattern |= (uint64_t)bytes[index * (bits / 8) + byte] << (8 * byte);
    return dtype_decode_bits(dtype, pattern);
}

struct number dtype_decode(oxa_dtype dtype, const void *bytes, size_t index)
{
    const struct dtype_info *info = dtype_info(dtype);
    if (info->kind != KIND_COMPLEX)
        return decode_scalar(dtype, bytes, index);
    return COMPLEX_NUMBER(decode_scalar(info->component, bytes, 2 * index).real,
                          decode_scalar(info->component, bytes, 2 * index + 1).real);
}

/* floor(log2) of a finite value other than zero. */
static int real_scale(struct real real)
{
    return real.exponent + 63 - __builtin_clzll(real.significand);
}

/* How many times 2^unit goes into a magnitude other than zero, to nearest even. The count must fit. */
static struct coded count_units(struct real real, int unit)
{
    int dropped = unit - real.exponent;
    if (dropped <= 0)
        return (struct coded){real.significand << -dropped, FATE_EXACT};
    if (dropped >= 64)
        return (struct coded){dropped == 64 && real.significand > UINT64_C(1) << 63, FATE_ROUNDED};
    uint64_t units = real.significand >> dropped;
    uint64_t rest = real.significand & low_bits(dropped);
    uint64_t half = UINT64_C(1) << (dropped - 1);
    return (struct coded){units + (rest > half || (rest == half && (units & 1))), rest ? FATE_ROUNDED : FATE_EXACT};
}

/* The pattern of a finite magnitude other than zero, as if the exponent field had no upper end. */
static struct coded round_magnitude(const struct dtype_info *info, struct real real)
{
    int first_normal_field = has_zero(info) ? 1 : 0;
    int field = real_scale(real) + info->bias;
    if (field < first_normal_field && !has_zero(info))
        return (struct coded){0, FATE_ROUNDED};
    if (field < first_normal_field)
        field = first_normal_field;
    struct coded coded = count_units(real, field - info->bias - info->mantissa_bits);
    /* The leading bit of the count adds one to the field, and a carry out of the mantissa another. */
    coded.pattern += ((uint64_t)field << info->mantissa_bits) - (UINT64_C(1) << info->mantissa_bits);
    if (coded.pattern == 0 && has_zero(info))
        coded.fate = FATE_UNDERFLOW;
    return coded;
}

static uint64_t nan_bits(const struct dtype_info *info, uint64_t sign)
{
    if (info->specials == SPECIALS_NAN_SIGN)
        return sign_bit(info);
    if (info->specials == SPECIALS_IEEE)
        return sign | (magnitude_bits(info) - (low_bits(info->mantissa_bits) >> 1));
    return sign | magnitude_bits(info);
}

static uint64_t too_large_bits(const struct dtype_info *info, uint64_t sign, bool saturate)
{
    if (saturate || info->specials == SPECIALS_NONE)
        return sign | float_highest_bits(info);
    return info->specials == SPECIALS_IEEE ? sign | (float_highest_bits(info) + 1) : nan_bits(info, sign);
}

static struct coded code_zero(const struct dtype_info *info, uint64_t sign, bool saturate)
{
    if (!has_zero(info))
        return (struct coded){saturate ? 0 : nan_bits(info, 0), FATE_ROUNDED};
    if (sign && info->specials == SPECIALS_NAN_SIGN)
        return (struct coded){0, FATE_ROUNDED};
    return (struct coded){sign, FATE_EXACT};
}

static struct coded code_float(const struct dtype_info *info, struct real real, bool saturate)
{
    uint64_t sign = real.negative ? sign_bit(info) : 0;
    if (real.class == REAL_NAN)
        return (struct coded){nan_bits(info, sign), info->specials == SPECIALS_NONE ? FATE_UNHELD : FATE_EXACT};
    if (real.class == REAL_FINITE && real.significand == 0)
        return code_zero(info, sign, saturate);
    if (real.negative && !sign)
        return (struct coded){nan_bits(info, 0), real.class == REAL_FINITE ? FATE_OVERFLOW : FATE_UNHELD};
    if (real.class == REAL_INFINITE)
        return (struct coded){too_large_bits(info, sign, saturate),
                              info->specials == SPECIALS_IEEE ? FATE_EXACT : FATE_UNHELD};
    struct coded coded = round_magnitude(info, real);
    if (coded.pattern > float_highest_bits(info))
        return (struct coded){too_large_bits(info, sign, saturate), FATE_OVERFLOW};
    coded.pattern = coded.fate == FATE_UNDERFLOW ? code_zero(info, sign, saturate).pattern : coded.pattern | sign;
    return coded;
}

/* The largest magnitude of an integer type or bool, on one side of zero. */
static uint64_t integer_reach(const struct dtype_info *info, bool negative)
{
    if (info->kind == KIND_BOOL)
        return !negative;
    if (info->is_signed)
        return top_bit(info) - !negative;
    return negative ? 0 : low_bits(info->bits);
}

static struct coded code_integer(const struct dtype_info *info, struct real real)
{
    if (real.class != REAL_FINITE)
        return (struct coded){0, FATE_UNHELD};
    if (real.significand == 0)
        return (struct coded){0, FATE_EXACT};
    int scale = real_scale(real);
    if (scale < 0 || scale >= 64)
        return (struct coded){0, scale < 0 ? FATE_UNDERFLOW : FATE_OVERFLOW};
    uint64_t whole = real.exponent >= 0 ? real.significand << real.exponent : real.significand >> -real.exponent;
    if (whole > integer_reach(info, real.negative))
        return (struct coded){0, FATE_OVERFLOW};
    bool has_fraction = real.exponent < 0 && (real.significand & low_bits(-real.exponent));
    return (struct coded){(real.negative ? 0 - whole : whole) & low_bits(info->bits),
                          has_fraction ? FATE_ROUNDED : FATE_EXACT};
}

static struct coded code_scalar(const struct dtype_info *info, struct number number, bool saturate)
{
    struct real real = real_of_number(number);
    return info->kind == KIND_FLOAT ? code_float(info, real, saturate) : code_integer(info, real);
}

static double imaginary_part(struct number number)
{
    return number.kind == NUMBER_COMPLEX ? number.imaginary : 0;
}

static enum fate complex_fate(const struct dtype_info *part, struct number number)
{
    enum fate real = code_scalar(part, number, false).fate;
    enum fate imaginary = code_scalar(part, REAL_NUMBER(imaginary_part(number)), false).fate;
    enum fate worst = real > imaginary ? real : imaginary;
    bool a_part_remains = (real != FATE_UNDERFLOW && number_to_double(number) != 0) ||
                          (imaginary != FATE_UNDERFLOW && imaginary_part(number) != 0);
    return worst == FATE_UNDERFLOW && a_part_remains ? FATE_ROUNDED : worst;
}

enum fate dtype_fate(oxa_dtype dtype, struct number number)
{
    const struct dtype_info *info = dtype_info(dtype);
    if (info->kind == KIND_COMPLEX)
        return complex_fate(dtype_info(info->component), number);
    if (info->bits == 0 || imaginary_part(number) != 0)
        return FATE_UNHELD;
    return code_scalar(info, number, false).fate;
}

static void store(const struct dtype_info *info, uint64_t pattern, uint8_t *bytes)
{
    for (int bit = 0; bit < info->bits; bit += 8)
        *bytes++ = (uint8_t)(pattern >> bit);
}

static bool refuse(oxa_dtype dtype, struct number number, oxa_error *error)
{
    const struct dtype_info *info = dtype_info(dtype);
    if (info->kind == KIND_FLOAT)
        return error_set(error, OXA_OUT_OF_RANGE, "%s has no NaN", info->name);
    return error_set(error, OXA_OUT_OF_RANGE, "%s does not hold %s, only the whole numbers from %s to %s", info->name,
                     NUMBER_TEXT(number, 17), NUMBER_TEXT(dtype_lowest(dtype), 0),
                     NUMBER_TEXT(dtype_highest(dtype), 0));
}

bool dtype_encode(oxa_dtype dtype, struct number number, bool saturate, void *out_bytes, oxa_error *error)
{
    const struct dtype_info *info = dtype_info(dtype);
    if (!dtype_has_numbers(dtype))
        return error_set(error, OXA_INVALID_ARGUMENT, "dtype %s holds no numbers", DTYPE_TEXT(dtype));
    if (info->kind == KIND_COMPLEX) {
        const struct dtype_info *part = dtype_info(info->component);
        store(part, code_scalar(part, number, saturate).pattern, out_bytes);
        store(part, code_scalar(part, REAL_NUMBER(imaginary_part(number)), saturate).pattern,
              (uint8_t *)out_bytes + part->bits / 8);
        return true;
    }
    if (imaginary_part(number) != 0)
        return error_set(error, OXA_OUT_OF_RANGE, "%s has no imaginary part", info->name);
    struct coded coded = code_scalar(info, number, saturate);
    if (coded.fate != FATE_EXACT && (info->kind != KIND_FLOAT || isnan(number_to_double(number))))
        return refuse(dtype, number, error);
    store(info, coded.pattern, out_bytes);
    return true;
}

static struct number range_end(oxa_dtype dtype, bool low)
{
    if (dtype_info(dtype)->kind == KIND_COMPLEX)
        dtype = dtype_info(dtype)->component;
    const struct dtype_info *info = dtype_info(dtype);
    if (info->kind != KIND_FLOAT)
        return dtype_decode_bits(dtype, integer_reach(info, low));
    if (low && !sign_bit(info))
        return dtype_decode_bits(dtype, 0);
    return dtype_decode_bits(dtype, float_highest_bits(info) | (low ? sign_bit(info) : 0));
}

struct number dtype_lowest(oxa_dtype dtype)
{
    return range_end(dtype, true);
}

struct number dtype_highest(oxa_dtype dtype)
{
    return range_end(dtype, false);
}

double number_to_double(struct number number)
{
    if (number.kind == NUMBER_INT)
        return (double)number.as_int;
    return number.kind == NUMBER_UINT ? (double)number.as_uint : number.real;
}

const char *number_text(struct number number, int digits, char space[32])
{
    if (number.kind == NUMBER_INT)
        (void)snprintf(space, 32, "%" PRId64, number.as_int);
    else if (number.kind == NUMBER_UINT)
        (void)snprintf(space, 32, "%" PRIu64, number.as_uint);
    else if (fabs(number.real) >= pow(10, digits - 1) && fabs(number.real) < 1e10) /* no longer than with an exponent */
        (void)snprintf(space, 32, "%.0f", number.real);
    else
        (void)snprintf(space, 32, "%.*g", digits, number.real == 0 ? 0 : number.real);
    return space;
}
