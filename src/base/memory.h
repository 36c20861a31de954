/* Allocations that may be large, and that will be written all over. A large one asks for huge pages: on a long graph,
 * faulting in small ones would take a quarter of the run. What these give goes to free(). */
#pragma once

#include <stddef.h>

/* The size, at least `size`, that a request for `size` bytes really gets. */
size_t memory_granted(size_t size);

/* As realloc, for NULL or a block of its own, from `old_size` to a larger `size`. */
void *memory_grow(void *memory, size_t old_size, size_t size);

/* `count` zeroed items, which may be none. NULL only on failure. */
void *array_new(size_t count, size_t item_size);
#define ARRAY_NEW(type, count) ((type *)array_new(count, sizeof(type)))
