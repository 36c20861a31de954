/* "Did you mean": the nearest of some valid words to a misspelt one. */
#pragma once

#include "base/str.h"

/* Start as {.typed = word}, offer every valid word, then read `nearest`: NULL if none is plausibly meant. */
struct spelling {
    struct str typed;
    const char *nearest;
    size_t distance;
};

void spelling_offer(struct spelling *spelling, const char *word);
