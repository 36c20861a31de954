/* Memory that is freed all at once. A zeroed arena is empty and ready. */
#pragma once

#include <stdarg.h>

#include "base/str.h"

struct arena {
    struct arena_block *block;
    char *bytes; /* of the newest block */
    size_t size, used;
    size_t total; /* handed out since the last reset */
    bool failed;  /* an allocation failed; stays set, so that a caller may check once after many */
};

void *arena_take_new_block(struct arena *arena, size_t size);

/* Bytes that are not zeroed; `alignment` is a power of two, at most that of max_align_t. NULL only on failure. */
static inline void *arena_take(struct arena *arena, size_t size, size_t alignment)
{
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (start >= arena->size || size > arena->size - start)
        return arena_take_new_block(arena, size);
    arena->used = start + size;
    arena->total += size;
    return arena->bytes + start;
}

/* `count` zeroed items, aligned for any type. NULL only on failure. */
void *arena_array(struct arena *arena, size_t count, size_t item_size);
#define ARENA_NEW(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* These give NUL-terminated text. On failure they give "" and set `failed`. A copy of an absent str is absent. */
struct str arena_copy(struct arena *arena, struct str text);
const char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *arena_vprintf(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Forgets every allocation, and keeps the newest block for reuse. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);
