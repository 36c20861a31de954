/* Single values of numeric and bool dtypes, as the little-endian bytes that raw_data holds. */
#pragma once

#include "base/error.h"
#include "dtype/dtype.h"

enum number_kind {
    NUMBER_INT,
    NUMBER_UINT,
    NUMBER_REAL,
    NUMBER_COMPLEX
};

/* Any value of any dtype, exactly. */
struct number {
    enum number_kind kind;
    union {
        int64_t as_int;
        uint64_t as_uint;
        struct {
            double real;
            double imaginary; /* 0 for NUMBER_REAL */
        };
    };
};

#define INT_NUMBER(value) ((struct number){.kind = NUMBER_INT, .as_int = (value)})
#define UINT_NUMBER(value) ((struct number){.kind = NUMBER_UINT, .as_uint = (value)})
#define REAL_NUMBER(value) ((struct number){.kind = NUMBER_REAL, .real = (value)})
#define COMPLEX_NUMBER(re, im) ((struct number){.kind = NUMBER_COMPLEX, .real = (re), .imaginary = (im)})

enum {
    ENCODED_MAX_BYTES = 16
};

/* False for string and for unknown ids. */
bool dtype_has_numbers(oxa_dtype dtype);

/* The pattern of element `index`, where each has fewer than 8 `bits`. Reads no byte that holds no part of it. */
static inline uint8_t packed_pattern(size_t bits, const uint8_t *bytes, size_t index)
{
    const uint8_t *first = bytes + index * bits / 8;
    size_t skipped = index * bits % 8;
    unsigned both = first[0] | (skipped + bits > 8 ? (unsigned)first[1] << 8 : 0);
    return (uint8_t)(both >> skipped & ((1U << bits) - 1));
}

/* Element `index` of packed `bytes`, which need no alignment. Signed integers give NUMBER_INT; unsigned ones and bool,
 * NUMBER_UINT. The dtype must have numbers. */
struct number dtype_decode(oxa_dtype dtype, const void *bytes, size_t index);

/* The same for one element that is not complex, in the low bits of `pattern`. */
struct number dtype_decode_bits(oxa_dtype dtype, uint64_t pattern);

/* Writes dtype_bytes(dtype, 1) bytes; an element narrower than a byte goes in the low bits.
 *
 * A float type rounds once, to nearest even. What is too large, infinity included, becomes the largest finite value
 * with `saturate`; without, infinity, else NaN, else (4 and 6 bits) the largest too. float8e8m0 takes zero as NaN, or
 * with `saturate` as its smallest value, and anything negative as NaN.
 *
 * Refused with OXA_OUT_OF_RANGE, whatever `saturate` says: for an integer type or bool, a fraction, a value that is not
 * finite and one out of range; NaN for a type without one; an imaginary part for a type that is not complex. A dtype
 * without numbers is OXA_INVALID_ARGUMENT. */
bool dtype_encode(oxa_dtype dtype, struct number number, bool saturate, void *out_bytes, oxa_error *error);

/* What a conversion does to a value, from best to worst. A conversion to an integer type drops the fraction. */
enum fate {
    FATE_EXACT,
    FATE_ROUNDED,   /* also -0 for a float type without it */
    FATE_UNDERFLOW, /* not zero, and becomes zero */
    FATE_OVERFLOW,  /* finite, and past the type's range after rounding */
    FATE_UNHELD     /* a NaN, an infinity or an imaginary part that the type lacks; anything if it has no numbers */
};

enum fate dtype_fate(oxa_dtype dtype, struct number number);

/* Whether encoding loses nothing. All NaNs are alike. */
static inline bool dtype_holds_number(oxa_dtype dtype, struct number number)
{
    return dtype_fate(dtype, number) == FATE_EXACT;
}

/* The ends of the finite range of a dtype with numbers; for a complex one, of each part. */
struct number dtype_lowest(oxa_dtype dtype);
struct number dtype_highest(oxa_dtype dtype);

/* The pattern of a float type's largest finite value. */
uint64_t float_highest_bits(const struct dtype_info *info);

/* The nearest double; the real part of a complex number. */
double number_to_double(struct number number);

/* An integer in full; a real number, or the real part of a complex one, to `digits` significant digits (at most 17).
 * NUMBER_TEXT is valid to the end of the enclosing block. */
const char *number_text(struct number number, int digits, char space[32]);
#define NUMBER_TEXT(number, digits) number_text(number, digits, (char[32]){0})
