/* SipHash-1-3: without the key, nobody can build names that collide. */
#pragma once

#include "base/str.h"

struct hash_key {
    uint64_t low;
    uint64_t high;
};

/* The same on every machine for the same key, so it also serves for stored fingerprints. */
uint64_t hash_bytes(struct hash_key key, struct str bytes);

struct hash_key hash_random_key(void);
