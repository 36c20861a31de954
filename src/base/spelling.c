#include "base/spelling.h"

enum {
    LONGEST_WORD = 63,
    MOST_EDITS = 3
};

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
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (size_t)(ascii_lower(a.data[i - 1]) != ascii_lower(b.data[j - 1])));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

/* A bit for each letter that occurs; other bytes share them. */
static uint64_t letters_of(struct str word)
{
    uint64_t letters = 0;
    for (size_t i = 0; i < word.size; i++)
        letters |= UINT64_C(1) << (ascii_lower(word.data[i]) & 63);
    return letters;
}

/* A quick test that rules out most words: each letter that only one of them has costs an edit. */
static bool may_be_within(struct str a, struct str b, size_t distance)
{
    uint64_t in_a = letters_of(a);
    uint64_t in_b = letters_of(b);
    return (size_t)__builtin_popcountll(in_a & ~in_b) <= distance &&
           (size_t)__builtin_popcountll(in_b & ~in_a) <= distance;
}

static bool is_separator(char byte)
{
    return byte == '-' || byte == '_' || byte == '.';
}

/* Whether one word of a compound name ends and the next begins at `at`, as in `weight_bytes` and `ReduceMax`. */
static bool is_word_boundary(struct str name, size_t at)
{
    if (at == 0 || at == name.size)
        return true;
    char before = name.data[at - 1];
    char after = name.data[at];
    return is_separator(before) || is_separator(after) ||
           (ascii_lower(before) == before && ascii_lower(after) != after);
}

/* One edit in three letters. Whole words that both names start or end with do not count, or a long shared prefix would
 * make any two names of a family near. */
static size_t plausible_edits(struct str shorter, struct str longer)
{
    size_t front = 0;
    for (size_t i = 1; i <= shorter.size && shorter.data[i - 1] == longer.data[i - 1]; i++)
        front = is_word_boundary(shorter, i) && is_word_boundary(longer, i) ? i : front;
    size_t back = 0;
    for (size_t i = 1; front + i <= shorter.size && shorter.data[shorter.size - i] == longer.data[longer.size - i]; i++)
        back = is_word_boundary(shorter, shorter.size - i) && is_word_boundary(longer, longer.size - i) ? i : back;
    size_t edits = (longer.size - front - back + 1) / 3;
    return edits == 0 && longer.size > 1 ? 1 : MIN(edits, MOST_EDITS);
}

/* Whether `part` stands in `name` from the start of one of its words. */
static bool starts_a_word(struct str part, struct str name)
{
    for (size_t at = 0; at + part.size <= name.size; at++) {
        if (memcmp(name.data + at, part.data, part.size) == 0 && is_word_boundary(name, at))
            return true;
    }
    return false;
}

void spelling_offer(struct spelling *spelling, const char *word)
{
    struct str valid = str_from(word);
    struct str shorter = spelling->typed.size < valid.size ? spelling->typed : valid;
    struct str longer = spelling->typed.size < valid.size ? valid : spelling->typed;
    if (spelling->typed.size == 0 || longer.size > LONGEST_WORD)
        return;
    size_t distance = longer.size - shorter.size;
    /* A name may be cut short by any amount, but what is added to one must be no longer than it. */
    bool is_part =
        shorter.size >= 3 && (valid.size == longer.size || distance <= valid.size) && starts_a_word(shorter, longer);
    if (!is_part) {
        size_t plausible = plausible_edits(shorter, longer);
        if (distance > plausible || !may_be_within(shorter, longer, plausible))
            return;
        distance = edit_distance(shorter, longer);
        if (distance > plausible)
            return;
    }
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
