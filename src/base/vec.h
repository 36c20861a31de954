/* Growable arrays with 32-bit indices. A zeroed one is empty and ready. Growth moves the items. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define NO_INDEX UINT32_MAX

#define VEC(type)                                                                                                      \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }

/* `items_address` points to the array's pointer. False, and nothing changed, if memory runs out. */
bool vec_grow(void *items_address, uint32_t *capacity, uint64_t wanted, size_t item_size);

/* Each is false if memory runs out. `vec` is a pointer, and is evaluated more than once. */
// NOLINTBEGIN(bugprone-sizeof-expression)
#define VEC_RESERVE(vec, more)                                                                                         \
    ((uint64_t)(vec)->count + (more) <= (vec)->capacity ||                                                             \
     vec_grow(&(vec)->items, &(vec)->capacity, (uint64_t)(vec)->count + (more), sizeof(*(vec)->items)))
// NOLINTEND(bugprone-sizeof-expression)
#define VEC_PUSH(vec, ...) (VEC_RESERVE(vec, 1) && ((vec)->items[(vec)->count] = (__VA_ARGS__), (vec)->count++, true))
#define VEC_FREE(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* An empty one has no array, which qsort must not be given. */
#define VEC_SORT(vec, compare)                                                                                         \
    ((vec)->count ? qsort((vec)->items, (vec)->count, sizeof(*(vec)->items), compare) : (void)0)
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Consecutive rows of some table. */
struct range {
    uint32_t first;
    uint32_t count;
};

/* What is left of a range without its first `count` rows, and those rows alone. */
static inline struct range range_after(struct range range, uint32_t count)
{
    return count < range.count ? (struct range){range.first + count, range.count - count} : (struct range){0};
}

static inline struct range range_cut(struct range range, uint32_t count)
{
    return (struct range){range.first, count < range.count ? count : range.count};
}

#define FOR_RANGE(index, range) for (uint32_t index = (range).first; (index) < (range).first + (range).count; (index)++)
