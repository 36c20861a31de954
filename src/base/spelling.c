#include "base/spelling.h"

enum {
    LONGEST_WORD = 63
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours; letter case is free. */
static size_t edit_distance(struct str a, struct str b)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            size_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best =
                smaller(best, cost[i - 1][j - 1] + (size_t)(ascii_lower(a.data[i - 1]) != ascii_lower(b.data[j - 1])));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

void spelling_offer(struct spelling *spelling, const char *word)
{
    struct str typed = spelling->typed;
    struct str valid = str_from(word);
    if (typed.size == 0 || typed.size > LONGEST_WORD || valid.size > LONGEST_WORD)
        return;
    size_t distance = edit_distance(typed, valid);
    size_t longer = typed.size > valid.size ? typed.size : valid.size;
    bool is_part = typed.size >= 3 && valid.size >= 3 && distance == longer - smaller(typed.size, valid.size) &&
                   (memmem(word, valid.size, typed.data, typed.size) || str_contains(typed, word));
    if ((is_part || distance <= (longer + 1) / 3) && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
