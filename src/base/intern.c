#include "base/intern.h"

#include "base/memory.h"

enum {
    FIRST_SLOT_COUNT = 64
};

struct intern_slot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
};

static inline struct intern_slot *find_slot(const struct interner *interner, struct str key, uint32_t hash)
{
    uint32_t mask = interner->slot_count - 1;
    for (uint32_t i = hash & mask;; i = (i + 1) & mask) {
        struct intern_slot *slot = &interner->slots[i];
        if (!slot->id_plus_one || (slot->hash == hash && str_equal(interner->keys.items[slot->id_plus_one - 1], key)))
            return slot;
    }
}

/* `count` is a power of two, or 0 if that overflowed. */
static bool grow(struct interner *interner, uint32_t count)
{
    struct intern_slot *slots = count ? array_new(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    if (!interner->slots)
        interner->hash_key = hash_random_key();
    for (uint32_t old = 0; interner->slots && old < interner->slot_count; old++) {
        if (!interner->slots[old].id_plus_one)
            continue;
        uint32_t i = interner->slots[old].hash & (count - 1);
        while (slots[i].id_plus_one)
            i = (i + 1) & (count - 1);
        slots[i] = interner->slots[old];
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    return true;
}

uint32_t intern(struct interner *interner, struct str key)
{
    if (interner->keys.count >= interner->slot_count / 2 &&
        !grow(interner, interner->slots ? interner->slot_count * 2 : FIRST_SLOT_COUNT))
        return NO_INDEX;
    uint32_t hash = (uint32_t)hash_bytes(interner->hash_key, key);
    struct intern_slot *slot = find_slot(interner, key, hash);
    if (!slot->id_plus_one) {
        struct str copy = arena_copy(&interner->arena, key.data ? key : STR(""));
        if (interner->arena.failed || !VEC_PUSH(&interner->keys, copy))
            return NO_INDEX;
        *slot = (struct intern_slot){hash, interner->keys.count};
    }
    return slot->id_plus_one - 1;
}

bool interner_reserve(struct interner *interner, uint32_t more)
{
    uint32_t count = FIRST_SLOT_COUNT;
    while (count && count / 2 < (uint64_t)interner->keys.count + more)
        count *= 2;
    return count && VEC_RESERVE(&interner->keys, more) && (count <= interner->slot_count || grow(interner, count));
}

uint32_t intern_find(const struct interner *interner, struct str key)
{
    if (!interner->slots)
        return NO_INDEX;
    return find_slot(interner, key, (uint32_t)hash_bytes(interner->hash_key, key))->id_plus_one - 1;
}

void intern_prefetch(const struct interner *interner, struct str key)
{
    __builtin_prefetch(&interner->slots[hash_bytes(interner->hash_key, key) & (interner->slot_count - 1)]);
}

void interner_free(struct interner *interner)
{
    free(interner->keys.items);
    free(interner->slots);
    arena_free(&interner->arena);
    *interner = (struct interner){0};
}

bool intern_is_new(struct interner *interner, struct str key, bool *failed)
{
    uint32_t known = interner->keys.count;
    uint32_t id = intern(interner, key);
    *failed |= id == NO_INDEX;
    return id == known;
}
