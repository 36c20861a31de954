#include "base/hash.h"

#include "base/os/runtime.h"

static inline uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void mix(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotate(v[1], 13) ^ v[0];
    v[3] = rotate(v[3], 16) ^ v[2];
    v[0] = rotate(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotate(v[1], 17) ^ v[2];
    v[3] = rotate(v[3], 21) ^ v[0];
    v[2] = rotate(v[2], 32);
}

static inline void absorb(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    mix(v);
    v[0] ^= word;
}

uint64_t hash_bytes(struct hash_key key, struct str bytes)
{
    uint64_t v[4] = {key.low ^ 0x736f6d6570736575, key.high ^ 0x646f72616e646f6d, key.low ^ 0x6c7967656e657261,
                     key.high ^ 0x7465646279746573};
    size_t done = 0;
    for (uint64_t word = 0; bytes.size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, bytes.data + done, sizeof word);
        absorb(v, little_endian64(word));
    }
    absorb(v, (uint64_t)bytes.size << 56 | str_word(str_after(bytes, done)));
    v[2] ^= 0xff;
    mix(v);
    mix(v);
    mix(v);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

struct hash_key hash_random_key(void)
{
    struct hash_key key;
    /* Where a sandbox forbids the call, the layout of the address space is the next best secret. */
    if (!os_random(&key, sizeof key))
        key = (struct hash_key){(uintptr_t)&key, (uintptr_t)&hash_random_key};
    return key;
}
