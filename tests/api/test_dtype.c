#include "onnxaudit/onnxaudit.h"
#include "support/test.h"

TEST(every_id_has_a_name_that_reads_back)
{
    ck_assert_int_eq(oxa_dtype_last(), 28);
    for (oxa_dtype dtype = 1; dtype <= oxa_dtype_last(); dtype++) {
        oxa_dtype parsed = OXA_UNDEFINED;
        ck_assert_int_eq(oxa_dtype_parse(oxa_dtype_name(dtype), &parsed, NULL), OXA_OK);
        ck_assert_int_eq(parsed, dtype);
    }
    ck_assert_str_eq(oxa_dtype_mlir_name(OXA_BFLOAT16), "bf16");
}

TEST(an_id_outside_the_table_has_no_facts)
{
    const oxa_dtype ids[] = {0, -1, 29, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        int64_t bytes = 0;
        ck_assert_ptr_null(oxa_dtype_name(ids[i]));
        ck_assert_int_eq(oxa_dtype_bits(ids[i]), 0);
        ck_assert_uint_eq(oxa_dtype_classes(ids[i]), 0);
        ck_assert_int_eq(oxa_dtype_common(ids[i], OXA_INT8, NULL), OXA_UNDEFINED);
        ck_assert_int_eq(oxa_dtype_size(ids[i], NULL, 0, &bytes, NULL), OXA_INVALID_ARGUMENT);
    }
}

TEST(classes_combine)
{
    ck_assert_uint_eq(oxa_dtype_classes(OXA_INT4), OXA_CLASS_INTEGER | OXA_CLASS_SIGNED | OXA_CLASS_PACKED);
    ck_assert_uint_eq(oxa_dtype_classes(OXA_FLOAT8E8M0), OXA_CLASS_FLOAT);
    ck_assert_uint_eq(oxa_dtype_classes(OXA_COMPLEX64), OXA_CLASS_COMPLEX | OXA_CLASS_SIGNED);
    ck_assert_uint_eq(oxa_dtype_classes(OXA_BOOL) | oxa_dtype_classes(OXA_STRING), 0);
}

TEST(a_misspelt_name_gets_the_nearest)
{
    oxa_dtype dtype = OXA_UNDEFINED;
    oxa_error error;
    ck_assert_int_eq(oxa_dtype_parse("flaot16", &dtype, &error), OXA_INVALID_ARGUMENT);
    ASSERT_CONTAINS(error.message, "'float16'");
    ck_assert_int_eq(oxa_dtype_parse(NULL, &dtype, &error), OXA_INVALID_ARGUMENT);
}

TEST(the_common_type_says_whether_it_is_exact)
{
    bool exact = false;
    ck_assert_int_eq(oxa_dtype_common(OXA_FLOAT16, OXA_BFLOAT16, &exact), OXA_FLOAT32);
    ck_assert(exact);
    ck_assert_int_eq(oxa_dtype_common(OXA_INT64, OXA_FLOAT16, &exact), OXA_FLOAT64);
    ck_assert(!exact);
}

TEST(sizes_are_padded_once_and_checked)
{
    int64_t bytes = 0;
    ck_assert_int_eq(oxa_dtype_size(OXA_INT4, (int64_t[]){3, 3}, 2, &bytes, NULL), OXA_OK);
    ck_assert_int_eq(bytes, 5);
    ck_assert_int_eq(oxa_dtype_size(OXA_INT64, (int64_t[]){INT64_MAX, INT64_MAX, 0}, 3, &bytes, NULL), OXA_OK);
    ck_assert_int_eq(bytes, 0);
    ck_assert_int_eq(oxa_dtype_size(OXA_INT16, (int64_t[]){INT64_C(1) << 62}, 1, &bytes, NULL), OXA_OUT_OF_RANGE);
    ck_assert_int_eq(oxa_dtype_size(OXA_INT16, (int64_t[]){-1}, 1, &bytes, NULL), OXA_INVALID_ARGUMENT);
    ck_assert_int_eq(oxa_dtype_size(OXA_STRING, (int64_t[]){1}, 1, &bytes, NULL), OXA_INVALID_ARGUMENT);
}

TEST(one_value_is_encoded_as_ieee_754_says)
{
    uint8_t bytes[2] = {0};
    const oxa_number large = {.kind = OXA_NUMBER_REAL, .real = 65520};
    ck_assert_int_eq(oxa_dtype_encode(OXA_FLOAT16, &large, false, bytes, sizeof bytes, NULL), OXA_OK);
    ck_assert_mem_eq(bytes, "\x00\x7c", 2);
    ck_assert_int_eq(oxa_dtype_encode(OXA_FLOAT16, &large, true, bytes, sizeof bytes, NULL), OXA_OK);
    ck_assert_mem_eq(bytes, "\xff\x7b", 2);
    ck_assert_int_eq(oxa_dtype_encode(OXA_INT16, &large, true, bytes, sizeof bytes, NULL), OXA_OUT_OF_RANGE);
    ck_assert_int_eq(oxa_dtype_encode(OXA_FLOAT32, &large, true, bytes, sizeof bytes, NULL), OXA_INVALID_ARGUMENT);
    ck_assert(oxa_dtype_holds(OXA_UINT16, &large) && !oxa_dtype_holds(OXA_FLOAT16, &large));
}

TEST(each_kind_of_number_comes_back_as_it_went_in)
{
    const struct {
        oxa_dtype dtype;
        oxa_number number;
    } rows[] = {
        {OXA_INT64, {.kind = OXA_NUMBER_INT, .as_int = INT64_MIN + 1}},
        {OXA_UINT64, {.kind = OXA_NUMBER_UINT, .as_uint = UINT64_MAX}},
        {OXA_BFLOAT16, {.kind = OXA_NUMBER_REAL, .real = -1.5}},
        {OXA_COMPLEX64, {.kind = OXA_NUMBER_COMPLEX, .real = 2, .imaginary = -0.25}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint8_t bytes[8];
        oxa_number back;
        const oxa_number *number = &rows[i].number;
        ck_assert_int_eq(oxa_dtype_encode(rows[i].dtype, number, false, bytes, sizeof bytes, NULL), OXA_OK);
        ck_assert_int_eq(oxa_dtype_decode(rows[i].dtype, bytes, sizeof bytes, 0, &back, NULL), OXA_OK);
        ck_assert(back.kind == number->kind && back.as_int == number->as_int && back.as_uint == number->as_uint);
        ck_assert(back.real == number->real && back.imaginary == number->imaginary);
    }
}

TEST(decoding_stays_within_the_bytes)
{
    oxa_number number;
    ck_assert_int_eq(oxa_dtype_decode(OXA_INT4, "\x87", 1, 1, &number, NULL), OXA_OK);
    ck_assert_int_eq(number.as_int, -8);
    ck_assert_int_eq(oxa_dtype_decode(OXA_INT4, "\x87", 1, 2, &number, NULL), OXA_INVALID_ARGUMENT);
    ck_assert_int_eq(oxa_dtype_decode(OXA_INT64, "\x87", 1, SIZE_MAX, &number, NULL), OXA_INVALID_ARGUMENT);
}
