#include "analysis/diff/gate.h"

#include "base/number_text.h"
#include "base/printable.h"

enum {
    PERCENT_PARTS = 1000000
};

const char *gate_condition_name(enum gate_condition condition)
{
    static const char NAMES[GATE_CONDITION_COUNT][12] = {"interface", "new-dtype", "damage", "max-growth"};
    return NAMES[condition];
}

bool gate_read_conditions(struct diff_gate *gate, struct str list, oxa_error *error)
{
    for (struct str word; str_split(&list, ',', &word);) {
        word = str_trim(word, " ");
        enum gate_condition condition = 0;
        while (condition < GATE_GROWTH && !str_is(word, gate_condition_name(condition)))
            condition++;
        if (condition == GATE_GROWTH)
            return error_set(
                error, OXA_INVALID_ARGUMENT,
                "diff cannot fail on '%s'; give interface, new-dtype or damage, or several with commas between",
                SHOWN(word));
        gate->conditions |= 1U << condition;
    }
    return true;
}

bool gate_read_growth(struct diff_gate *gate, struct str text, oxa_error *error)
{
    gate->conditions |= 1U << GATE_GROWTH;
    gate->is_relative = str_ends_with(text, "%");
    if (gate->is_relative
            ? scaled_parse(str_trim((struct str){text.data, text.size - 1}, " "), PERCENT_PARTS, &gate->growth)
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

unsigned gate_failures(const struct diff_gate *gate, const struct diff *diff)
{
    unsigned met = diff->new_dtypes.count ? 1U << GATE_NEW_DTYPE : 0;
    for (uint32_t i = 0; i < diff->changes.count; i++)
        met |= change_breaks_interface(&diff->changes.items[i]) ? 1U << GATE_INTERFACE : 0;
    for (uint32_t i = 0; i < diff->converted.count; i++)
        met |= diff->converted.items[i].drift.damaged ? 1U << GATE_DAMAGE : 0;
    int64_t old = diff->weights[OLD].all.bytes;
    int64_t new = diff->weights[NEW].all.bytes;
    int64_t allowed = gate->is_relative && old >= 0 ? share_of(old, gate->growth) : gate->growth;
    if (old >= 0 && new >= 0 && allowed != SIZE_OVERFLOW &&new - old > allowed)
        met |= 1U << GATE_GROWTH;
    return met & gate->conditions;
}
