/* Sets of types, as schemas and kernels list them: for each form of container, the dtypes that it may hold. */
#pragma once

#include "base/sink.h"
#include "model/type.h"

/* A form whose opening goes on from another's comes after it. */
enum type_form {
    FORM_TENSOR,
    FORM_SPARSE,
    FORM_SEQUENCE,
    FORM_OPTIONAL,
    FORM_OPTIONAL_SEQUENCE,
    FORM_INT64_MAP,
    FORM_STRING_MAP,
    FORM_INT64_MAP_SEQUENCE,
    FORM_STRING_MAP_SEQUENCE,
    FORM_COUNT
};

struct type_set {
    dtype_set of_form[FORM_COUNT];
};

/* A type as a form around a dtype. False if it has no such form, or an unknown part. With `as_dense`, a sparse tensor
 * counts as a tensor. */
bool type_form_of(const struct type_table *table, type_id type, bool as_dense, enum type_form *out_form,
                  oxa_dtype *out_dtype);

/* Whether it has no form for want of a known dtype, rather than for being of a form that no set can hold. */
bool type_is_unresolved(const struct type_table *table, type_id type);

/* "float32, int64, sequence<float32|int64>" */
void type_set_write(struct sink *sink, const struct type_set *types);

/* Takes the form's brackets off a type that is written so, which leaves its dtypes. Never FORM_SPARSE. */
enum type_form type_form_parse(struct str *text);
