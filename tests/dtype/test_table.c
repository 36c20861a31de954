#include <float.h>
#include <inttypes.h>

#include "dtype/coding.h"
#include "support/test.h"

/* By id, from ONNX's IR specification; the largest values are those of ml_dtypes.finfo. */
static const struct {
    const char *name, *mlir;
    int bits, since_ir;
    double largest;
} FACTS[] = {
    {"float32", "f32", 32, 0, FLT_MAX},
    {"uint8", "ui8", 8, 0, 0},
    {"int8", "i8", 8, 0, 0},
    {"uint16", "ui16", 16, 0, 0},
    {"int16", "i16", 16, 0, 0},
    {"int32", "i32", 32, 0, 0},
    {"int64", "i64", 64, 0, 0},
    {"string", NULL, 0, 0, 0},
    {"bool", "i1", 8, 0, 0},
    {"float16", "f16", 16, 0, 65504},
    {"float64", "f64", 64, 0, DBL_MAX},
    {"uint32", "ui32", 32, 0, 0},
    {"uint64", "ui64", 64, 0, 0},
    {"complex64", "complex<f32>", 64, 0, 0},
    {"complex128", "complex<f64>", 128, 0, 0},
    {"bfloat16", "bf16", 16, 4, 0x1.fep127},
    {"float8e4m3fn", "f8E4M3FN", 8, 9, 448},
    {"float8e4m3fnuz", "f8E4M3FNUZ", 8, 9, 240},
    {"float8e5m2", "f8E5M2", 8, 9, 57344},
    {"float8e5m2fnuz", "f8E5M2FNUZ", 8, 9, 57344},
    {"uint4", "ui4", 4, 10, 0},
    {"int4", "i4", 4, 10, 0},
    {"float4e2m1", "f4E2M1FN", 4, 11, 6},
    {"float8e8m0", "f8E8M0FNU", 8, 12, 0x1p127},
    {"uint2", "ui2", 2, 13, 0},
    {"int2", "i2", 2, 13, 0},
    {"float6e2m3", "f6E2M3FN", 6, 14, 7.5},
    {"float6e3m2", "f6E3M2FN", 6, 14, 28},
};

static oxa_dtype parsed(const char *text)
{
    oxa_dtype dtype = OXA_UNDEFINED;
    oxa_error error;
    REQUIRE(dtype_parse(str_from(text), &dtype, &error), "%s", error.message);
    return dtype;
}

TEST_ROWS(each_id_has_the_facts_of_the_specification, COUNT_OF(FACTS))
{
    const struct dtype_info *info = dtype_info(row + 1);
    ck_assert_str_eq(info->name, FACTS[row].name);
    ck_assert_pstr_eq(info->mlir, FACTS[row].mlir);
    ck_assert_int_eq(info->bits, FACTS[row].bits);
    ck_assert_int_eq(info->since_ir, FACTS[row].since_ir);
    ck_assert_double_eq(info->kind == KIND_FLOAT ? dtype_highest(row + 1).real : 0, FACTS[row].largest);
}

TEST(every_spelling_in_the_table_leads_back_to_its_row)
{
    FOR_DTYPES (dtype) {
        const struct dtype_info *info = dtype_info(dtype);
        struct str rest =
            str_from(scratch_printf("%s %s %d TensorProto.%s tensor(%s) %s %s", info->name, info->onnx, dtype,
                                    info->onnx, info->onnx, info->mlir ? info->mlir : "", info->aliases));
        for (struct str word; str_split(&rest, ' ', &word);)
            REQUIRE(!word.size || parsed(scratch_text(word)) == dtype, "'%s' is not %s", scratch_text(word),
                    info->name);
    }
}

TEST(unknown_ids_keep_their_number_and_have_no_size)
{
    const oxa_dtype ids[] = {0, -1, 29, 65, 257, INT32_MAX, INT32_MIN};
    for (size_t index = 0; index < COUNT_OF(ids); index++) {
        ck_assert_str_eq(scratch_printf("%s", DTYPE_TEXT(ids[index])), scratch_printf("%d", ids[index]));
        ck_assert_int_eq(dtype_info(ids[index])->kind, KIND_NONE);
        ck_assert_int_eq(dtype_bytes(ids[index], 4), SIZE_UNKNOWN);
        ck_assert(!dtype_in(ALL_DTYPES, ids[index]) && !dtype_holds(ids[index], ids[index]));
    }
}

TEST(bytes_agree_with_128_bit_arithmetic)
{
    struct random random = {7};
    for (int trial = 0; trial < 500000; trial++) {
        size_t row = random_below(&random, COUNT_OF(FACTS));
        int64_t elements = random_magnitude(&random);
        __int128 exact = ((__int128)elements * FACTS[row].bits + 7) / 8;
        REQUIRE(!FACTS[row].bits ||
                    dtype_bytes((oxa_dtype)row + 1, elements) == (exact > INT64_MAX ? SIZE_OVERFLOW : exact),
                "%" PRId64 " of %s", elements, FACTS[row].name);
    }
}

static const struct {
    const char *text;
    oxa_dtype dtype;
} SPELLINGS[] = {
    {"FLOAT", OXA_FLOAT32},
    {"float", OXA_FLOAT32},
    {"FP32", OXA_FLOAT32},
    {"np.float32", OXA_FLOAT32},
    {"torch.float32", OXA_FLOAT32},
    {"onnx.TensorProto.FLOAT", OXA_FLOAT32},
    {" \"float32\" ", OXA_FLOAT32},
    {"'half'", OXA_FLOAT16},
    {"double", OXA_FLOAT64},
    {"si8", OXA_INT8},
    {"u8", OXA_UINT8},
    {"c64", OXA_COMPLEX64},
    {"torch.float8_e4m3fn", OXA_FLOAT8E4M3FN},
    {"ml_dtypes.float6_e3m2fn", OXA_FLOAT6E3M2},
    {"np.bool_", OXA_BOOL},
    {"torch.long", OXA_INT64},
};

TEST_ROWS(names_are_read_as_people_write_them, COUNT_OF(SPELLINGS))
{
    ck_assert_int_eq(parsed(SPELLINGS[row].text), SPELLINGS[row].dtype);
}

static const struct {
    const char *text, *advice;
} REFUSED[] = {
    {"fp8", "float8e4m3fn, float8e4m3fnuz, float8e5m2"},
    {"int", "int32, int64"},
    {"np.float", "float32, float64"},
    {"flaot16", "did you mean 'float16'"},
    {"tf32", "no ONNX model"},
    {"f8E4M3", "no ONNX model"},
    {"f8E3M4", "no ONNX model"},
    {"f8E4M3B11FNUZ", "no ONNX model"},
    {"fp6", "float6e2m3, float6e3m2"},
    {"index", "no ONNX model"},
    {"none", "no ONNX model"},
    {"0", "1 to 28"},
    {"29", "1 to 28"},
    {"4294967297", "1 to 28"},
    {"", "unknown"},
    {"tensor(", "unknown"},
    {"a\nb", "a\\nb"},
};

TEST_ROWS(a_name_that_is_no_dtype_gets_advice, COUNT_OF(REFUSED))
{
    oxa_error error;
    ck_assert(!dtype_parse(str_from(REFUSED[row].text), &(oxa_dtype){0}, &error));
    ck_assert_int_eq(error.status, OXA_INVALID_ARGUMENT);
    ASSERT_CONTAINS(error.message, REFUSED[row].advice);
}
