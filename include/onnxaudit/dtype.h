/* Element types: their names and sizes, and the coding of single values. */
#ifndef ONNXAUDIT_DTYPE_H
#define ONNXAUDIT_DTYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A TensorProto.DataType id. A model may hold any integer here, so every function takes any. */
typedef int32_t oxa_dtype;

enum {
    OXA_UNDEFINED = 0,
    OXA_FLOAT32 = 1,
    OXA_UINT8 = 2,
    OXA_INT8 = 3,
    OXA_UINT16 = 4,
    OXA_INT16 = 5,
    OXA_INT32 = 6,
    OXA_INT64 = 7,
    OXA_STRING = 8,
    OXA_BOOL = 9,
    OXA_FLOAT16 = 10,
    OXA_FLOAT64 = 11,
    OXA_UINT32 = 12,
    OXA_UINT64 = 13,
    OXA_COMPLEX64 = 14,
    OXA_COMPLEX128 = 15,
    OXA_BFLOAT16 = 16,
    OXA_FLOAT8E4M3FN = 17,
    OXA_FLOAT8E4M3FNUZ = 18,
    OXA_FLOAT8E5M2 = 19,
    OXA_FLOAT8E5M2FNUZ = 20,
    OXA_UINT4 = 21,
    OXA_INT4 = 22,
    OXA_FLOAT4E2M1 = 23,
    OXA_FLOAT8E8M0 = 24,
    OXA_UINT2 = 25,
    OXA_INT2 = 26,
    OXA_FLOAT6E2M3 = 27,
    OXA_FLOAT6E3M2 = 28
};

/* Bits of oxa_dtype_classes. bool and string have none. */
enum {
    OXA_CLASS_FLOAT = 1,
    OXA_CLASS_INTEGER = 2,
    OXA_CLASS_SIGNED = 4, /* it has negative values */
    OXA_CLASS_COMPLEX = 8,
    OXA_CLASS_PACKED = 16 /* narrower than a byte: elements follow with no gap, the first in the low bits */
};

/* The table has every id from 1 to this one. Later releases raise it. */
OXA_API oxa_dtype oxa_dtype_last(void);

/* Static text such as "float32" and "f32". NULL for an id that is not in the table, and for string in MLIR. */
OXA_API const char *oxa_dtype_name(oxa_dtype dtype);
OXA_API const char *oxa_dtype_mlir_name(oxa_dtype dtype);

/* 0 for string, and for an id that is not in the table. */
OXA_API int oxa_dtype_bits(oxa_dtype dtype);
OXA_API unsigned oxa_dtype_classes(oxa_dtype dtype);

/* Reads a name as ONNX, numpy, PyTorch or MLIR write it, or an id. */
OXA_API oxa_status oxa_dtype_parse(const char *text, oxa_dtype *out_dtype, oxa_error *error);

/* The narrowest dtype that holds every value of both. Where none does it is float64 or complex128, and not exact;
 * OXA_UNDEFINED for string with a number, or an unknown id. `out_exact` may be NULL. */
OXA_API oxa_dtype oxa_dtype_common(oxa_dtype a, oxa_dtype b, bool *out_exact);

/* The bytes of a tensor, padded once. OXA_OUT_OF_RANGE if they or its elements pass INT64_MAX; OXA_INVALID_ARGUMENT for
 * a negative dimension, string, or an unknown id. */
OXA_API oxa_status oxa_dtype_size(oxa_dtype dtype, const int64_t *dims, size_t rank, int64_t *out_bytes,
                                  oxa_error *error);

typedef enum oxa_number_kind {
    OXA_NUMBER_INT = 0,
    OXA_NUMBER_UINT = 1,
    OXA_NUMBER_REAL = 2,
    OXA_NUMBER_COMPLEX = 3
} oxa_number_kind;

/* Any value of any numeric dtype, exactly. `kind` says which members hold it. */
typedef struct oxa_number {
    oxa_number_kind kind;
    int64_t as_int;
    uint64_t as_uint;
    double real;
    double imaginary;
} oxa_number;

/* Element `index` of `size` little-endian bytes, as raw_data holds them. Unsigned integers and bool give
 * OXA_NUMBER_UINT. */
OXA_API oxa_status oxa_dtype_decode(oxa_dtype dtype, const void *bytes, size_t size, size_t index,
                                    oxa_number *out_number, oxa_error *error);

/* Writes one element as (bits + 7) / 8 little-endian bytes, for which `size` must have room.
 *
 * A float type rounds to nearest even. What is too large becomes the largest finite value with `saturate`; without,
 * infinity, or NaN in a type that has none (floats of 4 and 6 bits have neither, and always saturate). An integer type
 * or bool refuses a fraction, a value that is not finite and one out of range, with OXA_OUT_OF_RANGE. */
OXA_API oxa_status oxa_dtype_encode(oxa_dtype dtype, const oxa_number *number, bool saturate, void *out_bytes,
                                    size_t size, oxa_error *error);

/* Whether encoding loses nothing. */
OXA_API bool oxa_dtype_holds(oxa_dtype dtype, const oxa_number *number);

#ifdef __cplusplus
}
#endif

#endif
