#include "analysis/diff/gate.h"

#include "base/number_text.h"
#include "base/printable.h"

enum {
    PERCENT_PARTS = 1000000
};

const char *gate_condition_name(enum gate_condition condition)
{
    static const char NAMES[GATE_CONDITION_COUNT][12] = {"interface", "new-dtype", "max-growth"};
    return NAMES[condition];
}

bool gate_read_conditions(struct diff_gate *gate, struct str list, oxa_error *error)
{
    for (struct str word; str_split(&list, ',', &word);) {
        word = str_trim(word, " ");
        enum gate_condition condition =
            str_is(word, gate_condition_name(GATE_INTERFACE)) ? GATE_INTERFACE : GATE_NEW_DTYPE;
        if (!str_is(word, gate_condition_name(condition)))
            return error_set(error, OXA_INVALID_ARGUMENT,
                             "diff cannot fail on '%s'; give interface, new-dtype, or both with a comma between",
                             SHOWN(word));
        gate->conditions |= 1U << condition;
    }
    return true;
}

/* Digits past the sixth decimal are dropped. */
static bool parse_percent(struct str text, int64_t *out_parts)
{
    struct str whole = {0};
    int64_t percent = 0;
    if (!str_split(&text, '.', &whole) || !str_to_count(whole, &percent))
        return false;
    *out_parts = size_multiply(percent, PERCENT_PARTS);
    int64_t place = PERCENT_PARTS;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        place /= 10;
        *out_parts = size_add(*out_parts, place * (text.data[i] - '0'));
    }
    return *out_parts >= 0;
}

bool gate_read_growth(struct diff_gate *gate, struct str text, oxa_error *error)
{
    gate->conditions |= 1U << GATE_GROWTH;
    gate->is_relative = str_ends_with(text, "%");
    if (gate->is_relative ? parse_percent(str_trim((struct str){text.data, text.size - 1}, " "), &gate->growth)
                          : bytes_parse(text, &gate->growth))
        return true;
    return error_set(error, OXA_INVALID_ARGUMENT, "'%s' is neither a percentage nor a size; write it as 5%% or 10MiB",
                     SHOWN(text));
}

bool gate_can_judge(const struct diff_gate *gate, const struct diff *diff)
{
    return !(gate->conditions >> GATE_GROWTH & 1) ||
           (diff->weights[OLD].all.bytes >= 0 && diff->weights[NEW].all.bytes >= 0);
}

/* Rounded down, with no overflow on the way unless the result has one. */
static int64_t share_of(int64_t bytes, int64_t parts)
{
    const int64_t whole = INT64_C(100) * PERCENT_PARTS;
    int64_t of_rest = size_add(size_multiply(bytes % whole, parts / whole), bytes % whole * (parts % whole) / whole);
    return size_add(size_multiply(bytes / whole, parts), of_rest);
}

static bool grows_too_much(const struct diff_gate *gate, int64_t old, int64_t new)
{
    if (old < 0 || new < 0)
        return false;
    int64_t allowed = gate->is_relative ? share_of(old, gate->growth) : gate->growth;
    return allowed != SIZE_OVERFLOW && new - old > allowed;
}

unsigned gate_failures(const struct diff_gate *gate, const struct diff *diff)
{
    unsigned met = diff->new_dtypes.count ? 1U << GATE_NEW_DTYPE : 0;
    for (uint32_t i = 0; i < diff->changes.count; i++)
        met |= change_breaks_interface(&diff->changes.items[i]) ? 1U << GATE_INTERFACE : 0;
    if (grows_too_much(gate, diff->weights[OLD].all.bytes, diff->weights[NEW].all.bytes))
        met |= 1U << GATE_GROWTH;
    return met & gate->conditions;
}
