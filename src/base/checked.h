/* Counts and sizes: 0 to INT64_MAX, or one of two marks that spread through every sum and product. */
#pragma once

#include <stdint.h>

#define SIZE_UNKNOWN INT64_C(-1)
#define SIZE_OVERFLOW INT64_C(-2) /* past INT64_MAX */

static inline int64_t size_add(int64_t a, int64_t b)
{
    int64_t sum = 0;
    if (a < 0 || b < 0)
        return a < b ? a : b;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_OVERFLOW : sum;
}

/* Zero times anything, marks included, is zero. */
static inline int64_t size_multiply(int64_t a, int64_t b)
{
    int64_t product = 0;
    if (a == 0 || b == 0)
        return 0;
    if (a < 0 || b < 0)
        return a == SIZE_UNKNOWN || b == SIZE_UNKNOWN ? SIZE_UNKNOWN : SIZE_OVERFLOW;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_OVERFLOW : product;
}

/* Negative if `a` is the larger: overflow is the most, and unknown the least. So it sorts the largest first. */
static inline int size_rank(int64_t a, int64_t b)
{
    if (a == SIZE_OVERFLOW || b == SIZE_OVERFLOW)
        return (b == SIZE_OVERFLOW) - (a == SIZE_OVERFLOW);
    return (a < b) - (a > b);
}

static inline int64_t size_larger(int64_t a, int64_t b)
{
    return size_rank(a, b) < 0 ? a : b;
}
