/* The project's one hash table: it numbers distinct byte strings 0, 1, 2... in order of arrival.
 * For a map, keep an array beside it. A key may be the bytes of a struct without padding. A zeroed one is ready. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "base/vec.h"

struct interner {
    VEC(struct str) keys; /* by id; each is NUL-terminated and never moves */
    struct intern_slot *slots;
    uint32_t slot_count;
    struct hash_key hash_key;
    struct arena arena;
};

#define BYTES_OF(object) ((struct str){(const char *)&(object), sizeof(object)})

/* The key's id, which equals the earlier `keys.count` if it is new. NO_INDEX if memory runs out. */
uint32_t intern(struct interner *interner, struct str key);

/* Makes room for `more` new keys. False if memory runs out. */
bool interner_reserve(struct interner *interner, uint32_t more);

/* NO_INDEX if absent. */
uint32_t intern_find(const struct interner *interner, struct str key);

/* Whether the table has outgrown the processor's cache, so that a new key waits for memory. */
static inline bool interner_is_large(const struct interner *interner)
{
    return interner->keys.count > 1 << 14;
}

/* Starts to fetch the key's place in a large table, for a look-up that is to come. */
void intern_prefetch(const struct interner *interner, struct str key);

void interner_free(struct interner *interner);

/* For a set: adds the key, and says whether it was absent. Sets `*failed` if memory runs out. */
bool intern_is_new(struct interner *interner, struct str key, bool *failed);
