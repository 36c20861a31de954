#include "dtype/dtype.h"
#include "support/test.h"

#define BIT(name) (UINT64_C(1) << OXA_##name)

static const struct {
    dtype_set members;
    oxa_dtype common;
    bool exact;
} COMMON[] = {
    {BIT(FLOAT16) | BIT(BFLOAT16), OXA_FLOAT32, true},
    {BIT(INT8) | BIT(UINT8), OXA_INT16, true},
    {BIT(INT32) | BIT(UINT32), OXA_INT64, true},
    {BIT(INT4) | BIT(UINT4), OXA_INT8, true},
    {BIT(BOOL), OXA_BOOL, true},
    {BIT(BOOL) | BIT(INT2), OXA_INT2, true},
    {BIT(INT8) | BIT(FLOAT16), OXA_FLOAT16, true},
    {BIT(INT16) | BIT(FLOAT16), OXA_FLOAT32, true},
    {BIT(INT32) | BIT(FLOAT32), OXA_FLOAT64, true},
    {BIT(FLOAT8E4M3FN) | BIT(FLOAT8E5M2), OXA_FLOAT16, true},
    {BIT(FLOAT8E8M0) | BIT(FLOAT4E2M1), OXA_BFLOAT16, true},
    {BIT(FLOAT64) | BIT(COMPLEX64), OXA_COMPLEX128, true},
    {BIT(INT8) | BIT(UINT8) | BIT(FLOAT16), OXA_FLOAT16, true},
    {BIT(INT64) | BIT(FLOAT32), OXA_FLOAT64, false},
    {BIT(INT64) | BIT(UINT64), OXA_FLOAT64, false},
    {BIT(INT64) | BIT(COMPLEX64), OXA_COMPLEX128, false},
    {BIT(STRING) | BIT(INT8), OXA_UNDEFINED, false},
};

TEST_ROWS(the_common_type_is_the_narrowest_that_holds_every_value, COUNT_OF(COMMON))
{
    bool exact = !COMMON[row].exact;
    ck_assert_int_eq(dtype_common(COMMON[row].members, &exact), COMMON[row].common);
    ck_assert_int_eq(exact, COMMON[row].exact);
}

TEST(holding_is_a_partial_order)
{
    FOR_DTYPES (a) {
        FOR_DTYPES (b) {
            REQUIRE((dtype_holds(a, b) && dtype_holds(b, a)) == (a == b), "%d and %d", a, b);
            FOR_DTYPES (c)
                REQUIRE(!dtype_holds(a, b) || !dtype_holds(b, c) || dtype_holds(a, c), "%d, %d and %d", a, b, c);
        }
    }
}

static const struct {
    oxa_dtype dtype, suggested;
    dtype_set supported;
} SUGGESTIONS[] = {
    {OXA_BFLOAT16, OXA_FLOAT32, BIT(FLOAT16) | BIT(FLOAT32) | BIT(FLOAT64)},
    {OXA_FLOAT64, OXA_FLOAT32, BIT(FLOAT16) | BIT(FLOAT32) | BIT(INT64)},
    {OXA_UINT8, OXA_UINT16, BIT(INT8) | BIT(UINT16) | BIT(INT16)},
    {OXA_INT64, OXA_INT32, BIT(INT8) | BIT(UINT32) | BIT(INT32)},
    {OXA_INT8, OXA_INT32, BIT(FLOAT16) | BIT(INT32)},
    {OXA_STRING, OXA_UNDEFINED, BIT(UINT8)},
    {OXA_FLOAT32, OXA_UNDEFINED, BIT(INT32)},
};

TEST_ROWS(a_suggestion_is_of_the_same_kind_and_loses_least, COUNT_OF(SUGGESTIONS))
{
    ck_assert_int_eq(dtype_suggest(SUGGESTIONS[row].dtype, SUGGESTIONS[row].supported), SUGGESTIONS[row].suggested);
}
