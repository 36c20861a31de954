#include "api/api.h"
#include "dtype/coding.h"

const char *oxa_version(void)
{
    return OXA_VERSION;
}

oxa_dtype oxa_dtype_last(void)
{
    return DTYPE_COUNT - 1;
}

const char *oxa_dtype_name(oxa_dtype dtype)
{
    return dtype_info(dtype)->name;
}

const char *oxa_dtype_mlir_name(oxa_dtype dtype)
{
    return dtype_info(dtype)->mlir;
}

int oxa_dtype_bits(oxa_dtype dtype)
{
    return dtype_info(dtype)->bits;
}

unsigned oxa_dtype_classes(oxa_dtype dtype)
{
    static const unsigned OF_KIND[] = {[KIND_INTEGER] = OXA_CLASS_INTEGER,
                                       [KIND_FLOAT] = OXA_CLASS_FLOAT,
                                       [KIND_COMPLEX] = OXA_CLASS_COMPLEX,
                                       [KIND_STRING] = 0};
    const struct dtype_info *info = dtype_info(dtype);
    return OF_KIND[info->kind] | (info->is_signed ? OXA_CLASS_SIGNED : 0U) |
           (DTYPE_IS_PACKED(info) ? OXA_CLASS_PACKED : 0U);
}

oxa_status oxa_dtype_parse(const char *text, oxa_dtype *out_dtype, oxa_error *error)
{
    oxa_error cause;
    return api_status(REQUIRE_POINTERS(text && out_dtype, &cause) && dtype_parse(str_from(text), out_dtype, &cause),
                      &cause, error);
}

oxa_dtype oxa_dtype_common(oxa_dtype a, oxa_dtype b, bool *out_exact)
{
    bool exact = false;
    oxa_dtype common =
        dtype_is_known(a) && dtype_is_known(b) ? dtype_common(dtype_bit(a) | dtype_bit(b), &exact) : OXA_UNDEFINED;
    if (out_exact)
        *out_exact = exact;
    return common;
}

static bool require_numbers(oxa_dtype dtype, oxa_error *error)
{
    return dtype_has_numbers(dtype) ||
           error_set(error, OXA_INVALID_ARGUMENT, "dtype %s has no fixed size or coding", DTYPE_TEXT(dtype));
}

static bool measure(oxa_dtype dtype, const int64_t *dims, size_t rank, int64_t *out_bytes, oxa_error *error)
{
    int64_t elements = 1;
    for (size_t axis = 0; axis < rank; axis++) {
        if (dims[axis] < 0)
            return error_set(error, OXA_INVALID_ARGUMENT, "dimension %zu is negative", axis);
        elements = size_multiply(elements, dims[axis]);
    }
    int64_t bytes = dtype_bytes(dtype, elements);
    if (bytes < 0)
        return error_set(error, OXA_OUT_OF_RANGE, "the tensor has more than 2^63-1 %s",
                         elements < 0 ? "elements" : "bytes");
    *out_bytes = bytes;
    return true;
}

oxa_status oxa_dtype_size(oxa_dtype dtype, const int64_t *dims, size_t rank, int64_t *out_bytes, oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(out_bytes && (dims || rank == 0), &cause) && require_numbers(dtype, &cause) &&
              measure(dtype, dims, rank, out_bytes, &cause);
    return api_status(ok, &cause, error);
}

/* Whether `size` bytes hold the element at `index`. */
static bool require_room(oxa_dtype dtype, size_t size, size_t index, oxa_error *error)
{
    int64_t needed = index < INT64_MAX ? dtype_bytes(dtype, (int64_t)index + 1) : SIZE_OVERFLOW;
    return (needed >= 0 && (uint64_t)needed <= size) ||
           error_set(error, OXA_INVALID_ARGUMENT, "%zu bytes do not hold element %zu of %s", size, index,
                     DTYPE_TEXT(dtype));
}

static oxa_number public_number(struct number number)
{
    if (number.kind == NUMBER_INT)
        return (oxa_number){.kind = OXA_NUMBER_INT, .as_int = number.as_int};
    if (number.kind == NUMBER_UINT)
        return (oxa_number){.kind = OXA_NUMBER_UINT, .as_uint = number.as_uint};
    if (number.kind == NUMBER_REAL)
        return (oxa_number){.kind = OXA_NUMBER_REAL, .real = number.real};
    return (oxa_number){.kind = OXA_NUMBER_COMPLEX, .real = number.real, .imaginary = number.imaginary};
}

static bool own_number(const oxa_number *number, struct number *out_number, oxa_error *error)
{
    const struct number by_kind[] = {[OXA_NUMBER_INT] = INT_NUMBER(number->as_int),
                                     [OXA_NUMBER_UINT] = UINT_NUMBER(number->as_uint),
                                     [OXA_NUMBER_REAL] = REAL_NUMBER(number->real),
                                     [OXA_NUMBER_COMPLEX] = COMPLEX_NUMBER(number->real, number->imaginary)};
    if ((size_t)number->kind >= COUNT_OF(by_kind))
        return error_set(error, OXA_INVALID_ARGUMENT, "the number has no valid kind");
    *out_number = by_kind[number->kind];
    return true;
}

oxa_status oxa_dtype_decode(oxa_dtype dtype, const void *bytes, size_t size, size_t index, oxa_number *out_number,
                            oxa_error *error)
{
    oxa_error cause;
    bool ok = REQUIRE_POINTERS(bytes && out_number, &cause) && require_numbers(dtype, &cause) &&
              require_room(dtype, size, index, &cause);
    if (ok)
        *out_number = public_number(dtype_decode(dtype, bytes, index));
    return api_status(ok, &cause, error);
}

oxa_status oxa_dtype_encode(oxa_dtype dtype, const oxa_number *number, bool saturate, void *out_bytes, size_t size,
                            oxa_error *error)
{
    oxa_error cause;
    struct number own;
    bool ok = REQUIRE_POINTERS(number && out_bytes, &cause) && require_numbers(dtype, &cause) &&
              require_room(dtype, size, 0, &cause) && own_number(number, &own, &cause) &&
              dtype_encode(dtype, own, saturate, out_bytes, &cause);
    return api_status(ok, &cause, error);
}

bool oxa_dtype_holds(oxa_dtype dtype, const oxa_number *number)
{
    oxa_error ignored;
    struct number own;
    return number && own_number(number, &own, &ignored) && dtype_holds_number(dtype, own);
}
