#include "base/vec.h"

#include <string.h>

#include "base/memory.h"

bool vec_grow(void *items_address, uint32_t *capacity, uint64_t wanted, size_t item_size)
{
    const uint64_t most = NO_INDEX - 1;
    uint64_t count = *capacity ? (uint64_t)*capacity * 2 : 16;
    count = count > wanted ? count : wanted;
    count = count < most ? count : most;
    size_t size = 0;
    if (wanted > most || __builtin_mul_overflow(count, item_size, &size))
        return false;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = memory_grow(items, *capacity * item_size, size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)count;
    return true;
}
