#include "dtype/dtype.h"

#include <inttypes.h>
#include <stdio.h>

#define INTEGER(width, sign) .kind = KIND_INTEGER, .bits = (width), .is_signed = (sign)
#define FLOAT(width, exponent, mantissa, exponent_bias, special_values)                                                \
    .kind = KIND_FLOAT, .bits = (width), .is_signed = (width) > (exponent) + (mantissa), .exponent_bits = (exponent),  \
    .mantissa_bits = (mantissa), .bias = (exponent_bias), .specials = (special_values)
#define COMPLEX(width, part) .kind = KIND_COMPLEX, .bits = (width), .is_signed = true, .component = (part)
#define NAMES(own, in_onnx, in_mlir, others) .name = (own), .onnx = (in_onnx), .mlir = (in_mlir), .aliases = (others)

// clang-format off
static const struct dtype_info DTYPES[DTYPE_COUNT] = {
    [OXA_FLOAT32] = {NAMES("float32", "FLOAT", "f32", "fp32 single"),
        FLOAT(32, 8, 23, 127, SPECIALS_IEEE), .field = FIELD_FLOAT_DATA},
    [OXA_UINT8] = {NAMES("uint8", "UINT8", "ui8", "u8"), INTEGER(8, false), .field = FIELD_INT32_DATA},
    [OXA_INT8] = {NAMES("int8", "INT8", "i8", "si8 s8"), INTEGER(8, true), .field = FIELD_INT32_DATA},
    [OXA_UINT16] = {NAMES("uint16", "UINT16", "ui16", "u16"), INTEGER(16, false), .field = FIELD_INT32_DATA},
    [OXA_INT16] = {NAMES("int16", "INT16", "i16", "si16 s16 short"), INTEGER(16, true), .field = FIELD_INT32_DATA},
    [OXA_INT32] = {NAMES("int32", "INT32", "i32", "si32 s32"), INTEGER(32, true), .field = FIELD_INT32_DATA},
    [OXA_INT64] = {NAMES("int64", "INT64", "i64", "si64 s64 long"), INTEGER(64, true), .field = FIELD_INT64_DATA},
    [OXA_STRING] = {NAMES("string", "STRING", NULL, "str"), .kind = KIND_STRING, .field = FIELD_STRING_DATA},
    [OXA_BOOL] = {NAMES("bool", "BOOL", "i1", "boolean"), .kind = KIND_BOOL, .bits = 8, .field = FIELD_INT32_DATA},
    [OXA_FLOAT16] = {NAMES("float16", "FLOAT16", "f16", "fp16 half"),
        FLOAT(16, 5, 10, 15, SPECIALS_IEEE), .field = FIELD_INT32_DATA},
    [OXA_FLOAT64] = {NAMES("float64", "DOUBLE", "f64", "fp64"),
        FLOAT(64, 11, 52, 1023, SPECIALS_IEEE), .field = FIELD_DOUBLE_DATA},
    [OXA_UINT32] = {NAMES("uint32", "UINT32", "ui32", "u32"), INTEGER(32, false), .field = FIELD_UINT64_DATA},
    [OXA_UINT64] = {NAMES("uint64", "UINT64", "ui64", "u64"), INTEGER(64, false), .field = FIELD_UINT64_DATA},
    [OXA_COMPLEX64] = {NAMES("complex64", "COMPLEX64", "complex<f32>", "c64"),
        COMPLEX(64, OXA_FLOAT32), .field = FIELD_FLOAT_DATA},
    [OXA_COMPLEX128] = {NAMES("complex128", "COMPLEX128", "complex<f64>", "c128 cdouble"),
        COMPLEX(128, OXA_FLOAT64), .field = FIELD_DOUBLE_DATA},
    [OXA_BFLOAT16] = {NAMES("bfloat16", "BFLOAT16", "bf16", ""),
        FLOAT(16, 8, 7, 127, SPECIALS_IEEE), .field = FIELD_INT32_DATA, .since_ir = 4},
    [OXA_FLOAT8E4M3FN] = {NAMES("float8e4m3fn", "FLOAT8E4M3FN", "f8E4M3FN", "fp8e4m3fn e4m3fn"),
        FLOAT(8, 4, 3, 7, SPECIALS_NAN_ONES), .field = FIELD_INT32_DATA, .since_ir = 9},
    [OXA_FLOAT8E4M3FNUZ] = {NAMES("float8e4m3fnuz", "FLOAT8E4M3FNUZ", "f8E4M3FNUZ", "fp8e4m3fnuz e4m3fnuz"),
        FLOAT(8, 4, 3, 8, SPECIALS_NAN_SIGN), .field = FIELD_INT32_DATA, .since_ir = 9},
    [OXA_FLOAT8E5M2] = {NAMES("float8e5m2", "FLOAT8E5M2", "f8E5M2", "fp8e5m2 e5m2"),
        FLOAT(8, 5, 2, 15, SPECIALS_IEEE), .field = FIELD_INT32_DATA, .since_ir = 9},
    [OXA_FLOAT8E5M2FNUZ] = {NAMES("float8e5m2fnuz", "FLOAT8E5M2FNUZ", "f8E5M2FNUZ", "fp8e5m2fnuz e5m2fnuz"),
        FLOAT(8, 5, 2, 16, SPECIALS_NAN_SIGN), .field = FIELD_INT32_DATA, .since_ir = 9},
    [OXA_UINT4] = {NAMES("uint4", "UINT4", "ui4", "u4"),
        INTEGER(4, false), .field = FIELD_INT32_DATA, .since_ir = 10},
    [OXA_INT4] = {NAMES("int4", "INT4", "i4", "si4 s4"),
        INTEGER(4, true), .field = FIELD_INT32_DATA, .since_ir = 10},
    [OXA_FLOAT4E2M1] = {NAMES("float4e2m1", "FLOAT4E2M1", "f4E2M1FN", "float4e2m1fn f4e2m1 fp4e2m1 fp4 e2m1"),
        FLOAT(4, 2, 1, 1, SPECIALS_NONE), .field = FIELD_INT32_DATA, .since_ir = 11},
    [OXA_FLOAT8E8M0] = {NAMES("float8e8m0", "FLOAT8E8M0", "f8E8M0FNU", "float8e8m0fnu f8e8m0 fp8e8m0 e8m0"),
        FLOAT(8, 8, 0, 127, SPECIALS_NAN_ONES), .field = FIELD_INT32_DATA, .since_ir = 12},
    [OXA_UINT2] = {NAMES("uint2", "UINT2", "ui2", "u2"),
        INTEGER(2, false), .field = FIELD_INT32_DATA, .since_ir = 13},
    [OXA_INT2] = {NAMES("int2", "INT2", "i2", "si2 s2"),
        INTEGER(2, true), .field = FIELD_INT32_DATA, .since_ir = 13},
    [OXA_FLOAT6E2M3] = {NAMES("float6e2m3", "FLOAT6E2M3", "f6E2M3FN", "float6e2m3fn f6e2m3 fp6e2m3 e2m3"),
        FLOAT(6, 2, 3, 1, SPECIALS_NONE), .field = FIELD_INT32_DATA, .since_ir = 14},
    [OXA_FLOAT6E3M2] = {NAMES("float6e3m2", "FLOAT6E3M2", "f6E3M2FN", "float6e3m2fn f6e3m2 fp6e3m2 e3m2"),
        FLOAT(6, 3, 2, 3, SPECIALS_NONE), .field = FIELD_INT32_DATA, .since_ir = 14},
};
// clang-format on

const struct dtype_info *dtype_info(oxa_dtype dtype)
{
    return &DTYPES[dtype_is_known(dtype) ? dtype : OXA_UNDEFINED];
}

const char *dtype_text(oxa_dtype dtype, char space[16])
{
    if (dtype_is_known(dtype))
        return DTYPES[dtype].name;
    (void)snprintf(space, 16, "%" PRId32, dtype);
    return space;
}

const char *dtype_kind_name(enum dtype_kind kind)
{
    static const char *const NAMES[] = {
        [KIND_NONE] = "unknown",    [KIND_INTEGER] = "integer", [KIND_FLOAT] = "float",
        [KIND_COMPLEX] = "complex", [KIND_BOOL] = "bool",       [KIND_STRING] = "string"};
    return NAMES[kind];
}

const char *data_field_name(enum data_field field)
{
    static const char *const NAMES[FIELD_COUNT] = {
        [FIELD_FLOAT_DATA] = "float_data", [FIELD_INT32_DATA] = "int32_data",   [FIELD_STRING_DATA] = "string_data",
        [FIELD_INT64_DATA] = "int64_data", [FIELD_DOUBLE_DATA] = "double_data", [FIELD_UINT64_DATA] = "uint64_data",
    };
    return NAMES[field];
}

int64_t dtype_bytes(oxa_dtype dtype, int64_t elements)
{
    int bits = dtype_info(dtype)->bits;
    if (elements <= 0)
        return elements;
    if (bits == 0)
        return SIZE_UNKNOWN;
    /* Whole groups of eight first, so that nothing passes the limit before the result does. */
    return size_add(size_multiply(elements / 8, bits), (elements % 8 * bits + 7) / 8);
}

int64_t dtype_chunk_bytes(oxa_dtype dtype, int64_t limit)
{
    return limit - limit % dtype_info(dtype)->bits;
}

void dtype_set_write(struct sink *sink, dtype_set set)
{
    const char *separator = "";
    FOR_DTYPES (dtype) {
        if (dtype_in(set, dtype)) {
            sink_text(sink, separator);
            sink_text(sink, DTYPES[dtype].name);
            separator = ", ";
        }
    }
}
