#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    FIRST_BLOCK = 4096,
    LARGEST_BLOCK = 16 << 20
};

struct arena_block {
    struct arena_block *previous;
    alignas(max_align_t) char bytes[];
};

static bool add_block(struct arena *arena, size_t wanted)
{
    size_t size = arena->block ? arena->size * 2 : FIRST_BLOCK;
    size = size < LARGEST_BLOCK ? size : LARGEST_BLOCK;
    size = size > wanted ? size : wanted;
    size = memory_granted(sizeof(struct arena_block) + size);
    struct arena_block *block = memory_grow(NULL, 0, size);
    if (!block)
        return false;
    block->previous = arena->block;
    arena->block = block;
    arena->bytes = block->bytes;
    arena->size = size - sizeof *block;
    return true;
}

void *arena_take_new_block(struct arena *arena, size_t size)
{
    if (size > PTRDIFF_MAX / 2 || !add_block(arena, size)) {
        arena->failed = true;
        return NULL;
    }
    arena->used = size;
    arena->total += size;
    return arena->bytes;
}

void *arena_array(struct arena *arena, size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size))
        size = SIZE_MAX;
    void *items = arena_take(arena, size, alignof(max_align_t));
    return items ? memset(items, 0, size) : NULL;
}

struct str arena_copy(struct arena *arena, struct str text)
{
    if (!text.data)
        return text;
    char *copy = arena_take(arena, text.size + 1, 1);
    if (!copy)
        return STR("");
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (struct str){copy, text.size};
}

const char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *text = arena_take(arena, length < 0 ? SIZE_MAX : (size_t)length + 1, 1);
    if (!text)
        return "";
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

const char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(struct arena_block *block)
{
    while (block) {
        struct arena_block *previous = block->previous;
        free(block);
        block = previous;
    }
}

void arena_reset(struct arena *arena)
{
    if (arena->block) {
        free_blocks(arena->block->previous);
        arena->block->previous = NULL;
    }
    arena->used = 0;
    arena->total = 0;
}

void arena_free(struct arena *arena)
{
    free_blocks(arena->block);
    *arena = (struct arena){0};
}
