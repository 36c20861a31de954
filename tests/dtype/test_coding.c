#include <float.h>
#include <math.h>

#include "dtype/coding.h"
#include "support/test.h"

static uint64_t encoded(oxa_dtype dtype, struct number number, bool saturate)
{
    uint8_t bytes[ENCODED_MAX_BYTES] = {0};
    oxa_error error;
    REQUIRE(dtype_encode(dtype, number, saturate, bytes, &error), "%s", error.message);
    uint64_t pattern = 0;
    for (int byte = 0; byte < 8; byte++)
        pattern |= (uint64_t)bytes[byte] << (8 * byte);
    return pattern;
}

static const char *refusal(oxa_dtype dtype, struct number number)
{
    uint8_t bytes[ENCODED_MAX_BYTES];
    oxa_error error;
    ck_assert(!dtype_encode(dtype, number, true, bytes, &error));
    ck_assert_int_eq(error.status, dtype_has_numbers(dtype) ? OXA_OUT_OF_RANGE : OXA_INVALID_ARGUMENT);
    ck_assert(!dtype_holds_number(dtype, number));
    return scratch_printf("%s", error.message);
}

/* From IEEE 754, and from the ONNX specification's pages on 8-bit and 4-bit floats. */
static const struct {
    oxa_dtype dtype;
    enum fate fate;
    double value;
    uint64_t plain, saturated;
} CASTS[] = {
    {OXA_FLOAT16, FATE_EXACT, 65504, 0x7bff, 0x7bff},
    {OXA_FLOAT16, FATE_ROUNDED, 65519.999, 0x7bff, 0x7bff},
    {OXA_FLOAT16, FATE_OVERFLOW, -65520, 0xfc00, 0xfbff},
    {OXA_FLOAT16, FATE_EXACT, INFINITY, 0x7c00, 0x7bff},
    {OXA_FLOAT16, FATE_EXACT, 0x1p-24, 1, 1},
    {OXA_FLOAT16, FATE_UNDERFLOW, -0x1p-25, 0x8000, 0x8000},
    {OXA_FLOAT16, FATE_ROUNDED, 0x1.0000000000001p-25, 1, 1},
    {OXA_FLOAT16, FATE_ROUNDED, 2049, 0x6800, 0x6800},
    {OXA_FLOAT16, FATE_ROUNDED, 2051, 0x6802, 0x6802},
    {OXA_BFLOAT16, FATE_ROUNDED, 0x1.0100000001p0, 0x3f81, 0x3f81}, /* by way of float32 it would be a tie */
    {OXA_BFLOAT16, FATE_OVERFLOW, FLT_MAX, 0x7f80, 0x7f7f},
    {OXA_FLOAT32, FATE_OVERFLOW, DBL_MAX, 0x7f800000, 0x7f7fffff},
    {OXA_FLOAT64, FATE_EXACT, DBL_TRUE_MIN, 1, 1},
    {OXA_FLOAT8E4M3FN, FATE_ROUNDED, 464, 0x7e, 0x7e},
    {OXA_FLOAT8E4M3FN, FATE_OVERFLOW, 465, 0x7f, 0x7e},
    {OXA_FLOAT8E4M3FN, FATE_UNHELD, -INFINITY, 0xff, 0xfe},
    {OXA_FLOAT8E4M3FNUZ, FATE_OVERFLOW, -248, 0x80, 0xff},
    {OXA_FLOAT8E4M3FNUZ, FATE_ROUNDED, -0.0, 0, 0},
    {OXA_FLOAT8E4M3FNUZ, FATE_EXACT, NAN, 0x80, 0x80},
    {OXA_FLOAT8E5M2, FATE_OVERFLOW, 61440, 0x7c, 0x7b},
    {OXA_FLOAT8E5M2FNUZ, FATE_UNDERFLOW, -0x1p-18, 0, 0},
    {OXA_FLOAT6E2M3, FATE_EXACT, 0.125, 1, 1},
    {OXA_FLOAT6E2M3, FATE_OVERFLOW, -8, 0x3f, 0x3f},
    {OXA_FLOAT6E3M2, FATE_EXACT, 0.25, 4, 4},
    {OXA_FLOAT6E3M2, FATE_ROUNDED, 29, 0x1f, 0x1f},
    {OXA_FLOAT4E2M1, FATE_ROUNDED, 5, 6, 6},
    {OXA_FLOAT4E2M1, FATE_OVERFLOW, -7, 0xf, 0xf},
    {OXA_FLOAT8E8M0, FATE_EXACT, 0x1p-127, 0, 0},
    {OXA_FLOAT8E8M0, FATE_ROUNDED, 3, 129, 129},
    {OXA_FLOAT8E8M0, FATE_ROUNDED, 0, 0xff, 0},
    {OXA_FLOAT8E8M0, FATE_OVERFLOW, -1, 0xff, 0xff},
    {OXA_FLOAT8E8M0, FATE_OVERFLOW, 0x1p128, 0xff, 0xfe},
    {OXA_INT4, FATE_EXACT, -8, 8, 8},
    {OXA_INT64, FATE_EXACT, -0x1p63, UINT64_C(1) << 63, UINT64_C(1) << 63},
    {OXA_UINT64, FATE_EXACT, 0x1p63, UINT64_C(1) << 63, UINT64_C(1) << 63},
    {OXA_BOOL, FATE_EXACT, 1, 1, 1},
};

TEST_ROWS(values_at_the_edges_encode_as_specified, COUNT_OF(CASTS))
{
    struct number number = REAL_NUMBER(CASTS[row].value);
    ck_assert_uint_eq(encoded(CASTS[row].dtype, number, false), CASTS[row].plain);
    ck_assert_uint_eq(encoded(CASTS[row].dtype, number, true), CASTS[row].saturated);
    ck_assert_int_eq(dtype_fate(CASTS[row].dtype, number), CASTS[row].fate);
}

TEST(every_short_pattern_survives_decoding_and_encoding)
{
    FOR_DTYPES (dtype) {
        int bits = dtype_info(dtype)->bits;
        for (uint64_t pattern = 0; bits && bits <= 16 && dtype != OXA_BOOL && pattern >> bits == 0; pattern++) {
            struct number number = dtype_decode_bits(dtype, pattern);
            REQUIRE(dtype_holds_number(dtype, number), "%s lacks its own value", DTYPE_TEXT(dtype));
            REQUIRE(isnan(number_to_double(number)) || encoded(dtype, number, false) == pattern, "%s %#x",
                    DTYPE_TEXT(dtype), (unsigned)pattern);
        }
    }
}

static uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TEST(float32_rounds_as_the_processor_does)
{
    struct random random = {1};
    for (int turn = 0; turn < 200000; turn++) {
        int64_t whole = random_magnitude(&random) * (turn % 2 ? -1 : 1);
        double real = ldexp((double)whole, (int)random_below(&random, 280) - 220);
        REQUIRE(encoded(OXA_FLOAT32, REAL_NUMBER(real), false) == bits_of((float)real), "%a", real);
        REQUIRE(encoded(OXA_FLOAT32, INT_NUMBER(whole), false) == bits_of((float)whole), "%lld", (long long)whole);
    }
}

TEST(a_64_bit_integer_never_passes_through_a_double)
{
    ck_assert_uint_eq(encoded(OXA_INT64, INT_NUMBER(INT64_MAX), false), INT64_MAX);
    ck_assert_uint_eq(encoded(OXA_UINT64, UINT_NUMBER(UINT64_MAX), false), UINT64_MAX);
    ck_assert(dtype_holds_number(OXA_FLOAT64, INT_NUMBER(INT64_C(1) << 53)));
    ck_assert(!dtype_holds_number(OXA_FLOAT64, INT_NUMBER((INT64_C(1) << 53) + 1)));
    ck_assert_int_eq(dtype_decode(OXA_INT64, "\xfe\xff\xff\xff\xff\xff\xff\x7f", 0).as_int, INT64_MAX - 1);
}

TEST(an_integer_type_refuses_what_it_does_not_hold)
{
    ASSERT_CONTAINS(refusal(OXA_INT8, INT_NUMBER(128)), "from -128 to 127");
    refusal(OXA_INT8, INT_NUMBER(-129));
    refusal(OXA_UINT2, INT_NUMBER(-1));
    refusal(OXA_INT32, REAL_NUMBER(0.5));
    refusal(OXA_INT32, REAL_NUMBER(1.5));
    refusal(OXA_INT32, REAL_NUMBER(NAN));
    refusal(OXA_INT64, REAL_NUMBER(INFINITY));
    refusal(OXA_INT64, REAL_NUMBER(0x1p63));
    refusal(OXA_INT64, UINT_NUMBER(UINT64_C(1) << 63));
    refusal(OXA_UINT64, REAL_NUMBER(0x1p64));
    refusal(OXA_BOOL, INT_NUMBER(2));
}

TEST(other_refusals_say_why)
{
    ASSERT_CONTAINS(refusal(OXA_FLOAT4E2M1, REAL_NUMBER(NAN)), "no NaN");
    ASSERT_CONTAINS(refusal(OXA_FLOAT32, COMPLEX_NUMBER(1, 1)), "imaginary");
    ASSERT_CONTAINS(refusal(OXA_STRING, INT_NUMBER(1)), "no numbers");
    ASSERT_CONTAINS(refusal(99, INT_NUMBER(1)), "99");
}

TEST(packed_elements_start_at_the_low_bits)
{
    ck_assert_int_eq(dtype_decode(OXA_INT4, "\x8f\x07", 0).as_int, -1);
    ck_assert_int_eq(dtype_decode(OXA_INT4, "\x8f\x07", 1).as_int, -8);
    ck_assert_int_eq(dtype_decode(OXA_INT4, "\x8f\x07", 2).as_int, 7);
    ck_assert_uint_eq(dtype_decode(OXA_UINT2, "\xe4", 2).as_uint, 2);
    ck_assert_double_eq(dtype_decode(OXA_FLOAT4E2M1, "\xf1", 1).real, -6);
    const double across_bytes[] = {0.125, -7.5, 1, 7.5}; /* 0x01, 0x3f, 0x08, 0x1f */
    for (size_t index = 0; index < COUNT_OF(across_bytes); index++)
        ck_assert_double_eq(dtype_decode(OXA_FLOAT6E2M3, "\xc1\x8f\x7c", index).real, across_bytes[index]);
}

TEST(a_complex_value_is_its_two_parts)
{
    ck_assert_uint_eq(encoded(OXA_COMPLEX64, COMPLEX_NUMBER(1, -2), false), 0xc00000003f800000);
    ck_assert_double_eq(dtype_decode(OXA_COMPLEX64, "........\0\0\x80\x3f\0\0\0\xc0", 1).imaginary, -2);
    ck_assert_int_eq(dtype_fate(OXA_COMPLEX64, COMPLEX_NUMBER(1, 1e300)), FATE_OVERFLOW);
    ck_assert_int_eq(dtype_fate(OXA_COMPLEX64, COMPLEX_NUMBER(1, 1e-300)), FATE_ROUNDED);
    ck_assert_int_eq(dtype_fate(OXA_COMPLEX64, COMPLEX_NUMBER(0, 1e-300)), FATE_UNDERFLOW);
}
