/* The inner loops of a scan. They see a payload as lanes of 1, 2, 4 or 8 little-endian bytes, and know no dtype.
 * Bytes need no alignment, and a size is a multiple of the width. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/endian.h"

/* The lanes x for which (x & mask) - first, wrapping at the lane's width, is at most `span`. */
struct window {
    uint64_t mask, first, span;
};

/* A lane's key is x ^ flip, and ^ fold too if x has its top bit set. As signed integers, keys sort like the values. */
struct lane_format {
    size_t width;
    uint64_t flip, fold;
    uint64_t magnitude; /* the bits that are not a float's sign */
    uint64_t tiny;      /* a magnitude, below the top bit */
};

struct survey {
    int64_t min_key, max_key; /* min_key is the greater if every lane was skipped */
    uint64_t bits;            /* set in any lane that was not skipped */
    size_t zero, tiny;        /* lanes, skipped or not, whose magnitude as a signed integer is 0; is at most `tiny` */
};

struct lane_loops {
    /* `skip` may be NULL, which is faster. */
    struct survey (*survey)(const struct lane_format *format, const uint8_t *bytes, size_t size,
                            const struct window *skip);
    size_t (*count)(size_t width, const uint8_t *bytes, size_t size, const struct window *window);
    /* The offset of the first lane in the window, or `size`. */
    size_t (*find)(size_t width, const uint8_t *bytes, size_t size, const struct window *window);
};

struct lane_loops lane_loops_portable(void);

/* The fastest that this processor runs. Their results are those of the portable loops. */
struct lane_loops lane_loops_fastest(void);

/* For the loops: a call with a constant width, which inlining turns into a loop for that width. */
#define LANE_INLINE static inline __attribute__((always_inline))
#define WITH_WIDTH(width, function, ...)                                                                               \
    ((width) == 1   ? function(1, __VA_ARGS__)                                                                         \
     : (width) == 2 ? function(2, __VA_ARGS__)                                                                         \
     : (width) == 4 ? function(4, __VA_ARGS__)                                                                         \
                    : function(8, __VA_ARGS__))

LANE_INLINE uint64_t lane_ones(size_t width)
{
    return UINT64_MAX >> (64 - 8 * width);
}

LANE_INLINE uint64_t lane_top_bit(size_t width)
{
    return UINT64_C(1) << (8 * width - 1);
}

LANE_INLINE uint64_t lane_load(size_t width, const uint8_t *bytes)
{
    uint64_t lane = 0;
    memcpy(&lane, bytes, width);
    return little_endian64(lane);
}

LANE_INLINE int64_t lane_signed(size_t width, uint64_t lane)
{
    return (int64_t)(lane << (64 - 8 * width)) >> (64 - 8 * width);
}

LANE_INLINE bool lane_is_in(size_t width, uint64_t lane, const struct window *window)
{
    return (((lane & window->mask) - window->first) & lane_ones(width)) <= window->span;
}

/* The lane that has this key. */
static inline uint64_t lane_of_key(const struct lane_format *format, int64_t key)
{
    return ((uint64_t)key ^ format->flip ^ (key < 0 ? format->fold : 0)) & lane_ones(format->width);
}
