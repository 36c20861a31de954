/* SplitMix64: the same numbers from the same seed on every machine. `struct random random = {SEED};` */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);

/* From 0 to bound - 1. */
uint64_t random_below(struct random *random, uint64_t bound);

/* From 0 to INT64_MAX, with every magnitude as likely, and often next to a power of two. */
int64_t random_magnitude(struct random *random);

void random_fill(struct random *random, void *bytes, size_t size);
