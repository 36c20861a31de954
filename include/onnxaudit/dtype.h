/* Element types. */
#ifndef ONNXAUDIT_DTYPE_H
#define ONNXAUDIT_DTYPE_H

#include <stdint.h>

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
    OXA_INT2 = 26
};

#endif
