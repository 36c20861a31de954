/* Dtype names as people write them. */
#include "base/printable.h"
#include "base/spelling.h"
#include "dtype/dtype.h"

enum {
    LONGEST_NAME = 64
};

/* These are in normal form: lower case, with no underscores. */
static const char *const PREFIXES[] = {"onnx.", "tensorproto.", "datatype.", "np.",      "numpy.",
                                       "jnp.",  "torch.",       "tf.",       "mldtypes."};

static const struct {
    const char *names;
    enum dtype_kind kind;
    int bits; /* 0 for any */
} AMBIGUOUS[] = {
    {"fp8 f8 float8", KIND_FLOAT, 8},
    {"fp6 f6 float6", KIND_FLOAT, 6},
    {"int integer uint", KIND_INTEGER, 0},
    {"complex cfloat", KIND_COMPLEX, 0},
};

/* MLIR's types that have no TensorProto id. */
static const struct {
    const char *mlir;
    const char *aliases;
    const char *remark;
} FOREIGN[] = {
    {"tf32", "tensorfloat32", "; it is stored in 32 bits, as float32"},
    {"f8E4M3", "float8e4m3 fp8e4m3 e4m3", "; the nearest are float8e4m3fn and float8e4m3fnuz"},
    {"f8E3M4", "float8e3m4", ""},
    {"f8E4M3B11FNUZ", "float8e4m3b11fnuz", ""},
    {"index", "", "; ONNX uses int64 for indices"},
    {"none", "", ""},
};

static struct str normal_form(struct str text, char space[LONGEST_NAME])
{
    size_t size = 0;
    text = str_trim(text, " \t\r\n'\"`");
    for (size_t i = 0; i < text.size && text.size <= LONGEST_NAME; i++) {
        if (text.data[i] != '_')
            space[size++] = ascii_lower(text.data[i]);
    }
    struct str name = {space, size};
    if (str_starts_with(name, "tensor(") && str_ends_with(name, ")"))
        name = str_trim((struct str){space + strlen("tensor("), size - strlen("tensor()")}, " ");
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (str_starts_with(name, PREFIXES[i]))
            name = str_after(name, strlen(PREFIXES[i]));
    }
    return name;
}

static bool is_among(struct str name, const char *words)
{
    struct str rest = str_from(words);
    for (struct str word; name.size && str_split(&rest, ' ', &word);) {
        if (str_equal(name, word))
            return true;
    }
    return false;
}

static bool fail_ambiguous(struct str text, enum dtype_kind kind, int bits, oxa_error *error)
{
    dtype_set candidates = 0;
    FOR_DTYPES (dtype) {
        if (dtype_info(dtype)->kind == kind && (!bits || dtype_info(dtype)->bits == bits))
            candidates |= dtype_bit(dtype);
    }
    struct sink names = {0};
    dtype_set_write(&names, candidates);
    if (sink_flush(&names, error))
        error_format(error, OXA_INVALID_ARGUMENT, "ambiguous dtype '%s'; say which of %s", SHOWN(text),
                     sink_contents(&names).data);
    sink_free(&names);
    return false;
}

static bool fail_unknown(struct str text, struct str name, oxa_error *error)
{
    for (size_t i = 0; i < COUNT_OF(AMBIGUOUS); i++) {
        if (is_among(name, AMBIGUOUS[i].names))
            return fail_ambiguous(text, AMBIGUOUS[i].kind, AMBIGUOUS[i].bits, error);
    }
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        if (str_is_any_case(name, FOREIGN[i].mlir) || is_among(name, FOREIGN[i].aliases))
            return error_set(error, OXA_INVALID_ARGUMENT,
                             "'%s' is an MLIR type with no ONNX id, so no ONNX model can hold it%s", SHOWN(text),
                             FOREIGN[i].remark);
    }
    int64_t id = 0;
    if (str_to_count(name, &id))
        return error_set(error, OXA_INVALID_ARGUMENT, "unknown dtype '%s'; ids go from 1 to %d", SHOWN(text),
                         DTYPE_COUNT - 1);
    struct spelling spelling = {.typed = name};
    FOR_DTYPES (dtype)
        spelling_offer(&spelling, dtype_info(dtype)->name);
    if (spelling.nearest)
        return error_set(error, OXA_INVALID_ARGUMENT, "unknown dtype '%s'; did you mean '%s'?", SHOWN(text),
                         spelling.nearest);
    return error_set(error, OXA_INVALID_ARGUMENT, "unknown dtype '%s'; `onnx-audit dtypes` lists them", SHOWN(text));
}

static oxa_dtype find_by_name(struct str name)
{
    /* Policies mostly use the table's own names, so those go first. */
    FOR_DTYPES (dtype) {
        if (str_is(name, dtype_info(dtype)->name))
            return dtype;
    }
    FOR_DTYPES (dtype) {
        const struct dtype_info *info = dtype_info(dtype);
        if (str_is_any_case(name, info->onnx) || (info->mlir && str_is_any_case(name, info->mlir)) ||
            is_among(name, info->aliases))
            return dtype;
    }
    int64_t id = 0;
    return str_to_count(name, &id) && id < DTYPE_COUNT ? (oxa_dtype)id : OXA_UNDEFINED;
}

bool dtype_parse(struct str text, oxa_dtype *out_dtype, oxa_error *error)
{
    char space[LONGEST_NAME];
    struct str name = normal_form(text, space);
    /* numpy's `float` is 64 bits wide, and everybody else's 32. */
    if (str_is(name, "float") && (str_contains(text, "np.") || str_contains(text, "numpy.")))
        return error_set(error, OXA_INVALID_ARGUMENT, "ambiguous dtype '%s'; say which of float32, float64",
                         SHOWN(text));
    *out_dtype = find_by_name(name);
    return *out_dtype != OXA_UNDEFINED || fail_unknown(text, name, error);
}
