#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/runtime.h"

/* Only an aligned stretch can be a huge page, so a block of a few is aligned and rounded up. */
enum {
    HUGE_PAGE = 2 << 20,
    SMALLEST_ALIGNED = HUGE_PAGE / 4, /* from here, one huge page is quicker to fault in than the small ones */
    LARGEST_ALIGNED = HUGE_PAGE * 4   /* past this the ends matter little, and realloc grows it without a copy */
};

static bool is_aligned(size_t size)
{
    return size >= SMALLEST_ALIGNED && size <= LARGEST_ALIGNED;
}

static void *advise(void *memory, size_t size)
{
    if (memory && size >= SMALLEST_ALIGNED)
        os_advise_huge_pages(memory);
    return memory;
}

size_t memory_granted(size_t size)
{
    return is_aligned(size) ? (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE : size;
}

void *memory_grow(void *memory, size_t old_size, size_t size)
{
    if (memory && size <= memory_granted(old_size))
        return memory;
    if (!is_aligned(size))
        return advise(realloc(memory, size), size);
    void *grown = advise(os_allocate_aligned(HUGE_PAGE, memory_granted(size)), size);
    if (grown && memory) {
        memcpy(grown, memory, old_size);
        free(memory);
    }
    return grown;
}

void *array_new(size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size))
        return NULL;
    if (!is_aligned(size))
        return advise(calloc(size ? size : 1, 1), size);
    void *items = memory_grow(NULL, 0, size);
    return items ? memset(items, 0, size) : NULL;
}
