/* How far the values of a weight moved when it changed its dtype, and whether rounding explains that. */
#pragma once

#include "dtype/coding.h"

struct drift {
    double max_error; /* infinite if a value became, or ceased to be, a NaN or an infinity */
    int64_t damaged;  /* values that moved by far more than rounding explains */
    double worst_error;
    struct number worst_old, worst_new; /* the damaged value that moved most */
};

/* Adds `count` pairs of elements, each side packed as in raw_data. Both dtypes have numbers. */
void drift_add(struct drift *drift, oxa_dtype old_dtype, const uint8_t *old, oxa_dtype new_dtype, const uint8_t *new,
               size_t count);
