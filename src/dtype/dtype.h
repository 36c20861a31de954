/* The dtype table, and what follows from it. */
#pragma once

#include "base/checked.h"
#include "base/sink.h"
#include "onnxaudit/dtype.h"

enum {
    DTYPE_COUNT = OXA_FLOAT6E3M2 + 1
};

enum dtype_kind {
    KIND_NONE,
    KIND_INTEGER,
    KIND_FLOAT,
    KIND_COMPLEX,
    KIND_BOOL,
    KIND_STRING
};

/* The repeated field of TensorProto that holds a dtype's values when raw_data does not. */
enum data_field {
    FIELD_FLOAT_DATA,
    FIELD_INT32_DATA,
    FIELD_STRING_DATA,
    FIELD_INT64_DATA,
    FIELD_DOUBLE_DATA,
    FIELD_UINT64_DATA,
    FIELD_COUNT
};

/* Which bit patterns of a float are not finite numbers. */
enum float_specials {
    SPECIALS_IEEE,     /* the top exponent: infinity with a zero mantissa, else NaN */
    SPECIALS_NAN_ONES, /* no infinity; NaN has every exponent and mantissa bit set */
    SPECIALS_NAN_SIGN, /* no infinity and no negative zero, whose pattern is the NaN */
    SPECIALS_NONE,
};

struct dtype_info {
    const char *name;
    const char *onnx;    /* the enumerator of TensorProto.DataType */
    const char *mlir;    /* NULL if it has none */
    const char *aliases; /* other spellings, separated by spaces */
    enum dtype_kind kind;
    enum data_field field;
    int bits; /* 0 for string */
    int since_ir;
    bool is_signed;
    /* Floats only. One with no mantissa bits (float8e8m0) has no zero and no subnormals. */
    int exponent_bits;
    int mantissa_bits;
    int bias;
    enum float_specials specials;
    oxa_dtype component; /* complex only */
};

static inline bool dtype_is_known(oxa_dtype dtype)
{
    return dtype > OXA_UNDEFINED && dtype < DTYPE_COUNT;
}

/* Narrower than a byte. In raw_data the elements follow each other with no gap, low bits first. */
#define DTYPE_IS_PACKED(info) ((info)->bits > 0 && (info)->bits < 8)

/* Packed, and some elements lie across two bytes. An entry of int32_data then holds one element, not a packed byte. */
#define DTYPE_STRADDLES(info) (DTYPE_IS_PACKED(info) && 8 % (info)->bits != 0)

/* Never NULL: an unknown id gets a row of zeroes, with KIND_NONE and no name. */
const struct dtype_info *dtype_info(oxa_dtype dtype);

/* Its name, or the raw number of an unknown id. DTYPE_TEXT is valid to the end of the enclosing block. */
const char *dtype_text(oxa_dtype dtype, char space[16]);
#define DTYPE_TEXT(dtype) dtype_text(dtype, (char[16]){0})

const char *dtype_kind_name(enum dtype_kind kind);
const char *data_field_name(enum data_field field);

/* Reads a name as people write it. The error (OXA_INVALID_ARGUMENT) gives the candidates or the nearest word. */
bool dtype_parse(struct str text, oxa_dtype *out_dtype, oxa_error *error);

/* Bytes of `elements` packed elements, with the marks of checked.h; unknown for strings and unknown ids. */
int64_t dtype_bytes(oxa_dtype dtype, int64_t elements);

/* The most bytes, up to `limit`, that hold whole groups of eight elements: where a payload may be cut. Not for strings
 * and unknown ids. */
int64_t dtype_chunk_bytes(oxa_dtype dtype, int64_t limit);

/* Bit `id` is set for each member. */
typedef uint64_t dtype_set;

#define ALL_DTYPES ((UINT64_C(1) << DTYPE_COUNT) - 2)
#define FOR_DTYPES(dtype) for (oxa_dtype dtype = 1; (dtype) < DTYPE_COUNT; (dtype)++)

static inline dtype_set dtype_bit(oxa_dtype dtype)
{
    return dtype_is_known(dtype) ? UINT64_C(1) << dtype : 0;
}

static inline bool dtype_in(dtype_set set, oxa_dtype dtype)
{
    return (set & dtype_bit(dtype)) != 0;
}

dtype_set dtypes_of_kind(enum dtype_kind kind);

/* Among equals a preferred one wins, then the lowest id. OXA_UNDEFINED if there are no candidates. */
oxa_dtype dtype_narrowest(dtype_set candidates, dtype_set preferred);

/* "float32, int32, bool" */
void dtype_set_write(struct sink *sink, dtype_set set);

/* Whether every value of `narrow`, infinities and NaN included, is a value of `wide`. */
bool dtype_holds(oxa_dtype wide, oxa_dtype narrow);

/* The narrowest dtype that holds every value of all members. If none does: float64 or complex128, not exact; or
 * OXA_UNDEFINED, for string with anything else. */
oxa_dtype dtype_common(dtype_set members, bool *out_exact);

/* What to use for `dtype` among `supported`, of its own kind: the narrowest that holds every value, else the nearest
 * that does not (see dtype_holds), else OXA_UNDEFINED. */
oxa_dtype dtype_suggest(oxa_dtype dtype, dtype_set supported);
