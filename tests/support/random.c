#include "support/random.h"

uint64_t random_next(struct random *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

uint64_t random_below(struct random *random, uint64_t bound)
{
    return random_next(random) % bound;
}

int64_t random_magnitude(struct random *random)
{
    uint64_t power = UINT64_C(1) << random_below(random, 64);
    uint64_t number = random_below(random, 2) ? random_below(random, power) : power - 1 + random_below(random, 3);
    return number > INT64_MAX ? INT64_MAX : (int64_t)number;
}

void random_fill(struct random *random, void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        ((uint8_t *)bytes)[at] = (uint8_t)random_next(random);
}
