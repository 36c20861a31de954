#include "analysis/values/effect.h"

#include <math.h>

#include "base/number_text.h"

/* No dimension or loop is taken to be longer than 2^31 - 1, so a type of this width still says "to the end". */
enum {
    INDEX_BITS = 32
};

/* Larger values that are added before a root or a division are data, such as a variance. */
#define LARGEST_EPSILON 1e-3

/* Nothing but a mask is filled with a value below this. */
#define SURE_MASK_FILL (-1e30)

const char *outcome_name(enum conversion_outcome outcome)
{
    static const char NAMES[OUTCOME_COUNT][10] = {"exact", "rounded", "underflow", "saturable", "overflow"};
    return NAMES[outcome];
}

static bool overflows(const struct scan *scan, struct number end)
{
    return dtype_fate(scan->to, end) == FATE_OVERFLOW;
}

static bool overflows_below(const struct scan *scan)
{
    return number_to_double(scan->min) < 0 && overflows(scan, scan->min);
}

static bool overflows_above(const struct scan *scan)
{
    return number_to_double(scan->max) > 0 && overflows(scan, scan->max);
}

/* The uses for which the end of the type's range does as well as the value beyond it. */
static unsigned clampable_uses(const struct scan *scan)
{
    const struct dtype_info *to = dtype_info(scan->to);
    bool below = overflows_below(scan);
    unsigned uses = 0;
    if (to->kind == KIND_INTEGER && to->bits >= INDEX_BITS && (to->is_signed || !below))
        uses |= INDEX_USES;
    if (!below)
        uses |= USE_BIT(USE_UPPER_BOUND);
    if (!overflows_above(scan))
        uses |= USE_BIT(USE_LOWER_BOUND);
    return uses;
}

static double largest_magnitude(const struct scan *scan)
{
    return fmax(fabs(number_to_double(scan->min)), fabs(number_to_double(scan->max)));
}

/* Narrows `*uses` to those that are harmed. */
static enum harm underflow_harm(const struct scan *scan, unsigned *uses)
{
    static const unsigned HARMED[] = {
        [HARM_EPSILON] = USE_BIT(USE_ADDED_GUARD),
        [HARM_DIVISOR] = USE_BIT(USE_DIVISOR),
        [HARM_BOUND] = USE_BIT(USE_LOWER_BOUND) | USE_BIT(USE_UPPER_BOUND),
    };
    enum harm first = largest_magnitude(scan) <= LARGEST_EPSILON ? HARM_EPSILON : HARM_DIVISOR;
    for (enum harm harm = first; harm < HARM_VANISHES; harm++) {
        if (*uses & HARMED[harm]) {
            *uses &= HARMED[harm];
            return harm;
        }
    }
    bool vanishes = dtype_fate(scan->to, REAL_NUMBER(largest_magnitude(scan))) == FATE_UNDERFLOW;
    return vanishes ? HARM_VANISHES : HARM_NONE;
}

struct effect effect_judge(const struct scan *scan, const struct value_uses *uses)
{
    struct effect effect = {.use = USE_COUNT, .consumer = NO_INDEX};
    unsigned all = uses ? uses->uses & ~(STORAGE_USES | PARAMETER_USES | DAMAGE_USES) : 0;
    unsigned deciding = all;
    effect.outcome = dtype_in(scan->lossless_dtypes, scan->to) ? OUTCOME_EXACT : OUTCOME_ROUNDED;
    if (scan->counts.underflow) {
        effect.outcome = OUTCOME_UNDERFLOW;
        effect.harm = underflow_harm(scan, &deciding);
    }
    if (scan->counts.overflow) {
        unsigned hurt = all & ~clampable_uses(scan);
        effect.outcome = all && !hurt ? OUTCOME_SATURABLE : OUTCOME_OVERFLOW;
        deciding = hurt ? hurt : all;
    }
    if (uses && deciding) {
        effect.use = (enum use)__builtin_ctz(deciding);
        effect.consumer = uses->consumers[effect.use];
    }
    return effect;
}

bool scan_loses_specials(const struct scan *scan)
{
    return (scan->counts.nan && !dtype_holds_number(scan->to, REAL_NUMBER(NAN))) ||
           (scan->counts.inf && !dtype_holds_number(scan->to, REAL_NUMBER(INFINITY)));
}

const char *effect_bound_name(const struct effect *effect)
{
    if (effect->use == USE_SLICE_BOUND)
        return "Slice bound";
    return effect->use == USE_COUNT_LIMIT ? "count limit" : "bound";
}

bool scan_is_mask(const struct scan *scan)
{
    return dtype_info(scan->dtype)->kind == KIND_FLOAT && !overflows_above(scan) && scan->min.real <= SURE_MASK_FILL;
}

static bool is_mask_fill(const struct scan *scan, const struct effect *effect)
{
    return dtype_info(scan->dtype)->kind == KIND_FLOAT && dtype_info(scan->to)->is_signed && !overflows_above(scan) &&
           (scan->min.real <= SURE_MASK_FILL || (scan->elements == 1 && effect->use == USE_DATA));
}

/* The worst value that overflows. */
static struct number farthest(const struct scan *scan)
{
    bool min_is_farther = -number_to_double(scan->min) > number_to_double(scan->max);
    return overflows_below(scan) && (min_is_farther || !overflows_above(scan)) ? scan->min : scan->max;
}

void overflow_write(struct sink *sink, const struct scan *scan)
{
    struct number worst = farthest(scan);
    bool below = number_to_double(worst) < 0;
    sink_printf(sink, "%s %s, past the %s %s (%s)", scan->elements == 1 ? "is" : "reaches", NUMBER_TEXT(worst, 6),
                below ? "lowest" : "largest", dtype_info(scan->to)->name,
                NUMBER_TEXT(below ? dtype_lowest(scan->to) : dtype_highest(scan->to), 6));
    if (scan->elements > 1)
        sink_printf(sink, ", in %s of %s values", COUNT_TEXT(scan->counts.overflow), COUNT_TEXT(scan->elements));
}

void overflow_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect)
{
    const char *to = dtype_info(scan->to)->name;
    struct number end = number_to_double(farthest(scan)) < 0 ? dtype_lowest(scan->to) : dtype_highest(scan->to);
    if (effect->outcome == OUTCOME_SATURABLE && dtype_holds_number(scan->to, REAL_NUMBER(INFINITY)))
        sink_printf(
            sink, "an open bound is safe if clamped; cast, it is infinite and lets infinities through: write it as %s",
            NUMBER_TEXT(end, 9));
    else if (effect->outcome == OUTCOME_SATURABLE)
        sink_printf(sink, "an open %s is safe if clamped and wrong if cast: write it as %s", effect_bound_name(effect),
                    NUMBER_TEXT(end, 9));
    else if (is_mask_fill(scan, effect))
        sink_printf(sink, "as a mask fill, use %s, the lowest %s, or %s to leave room for what is added to it",
                    NUMBER_TEXT(end, 9), to, NUMBER_TEXT(REAL_NUMBER(number_to_double(end) / 2), 9));
    else if (dtype_info(scan->dtype)->kind == KIND_INTEGER)
        sink_printf(sink, "bring its values within %s, or use a runtime that keeps %s", to,
                    dtype_info(scan->dtype)->name);
    else
        sink_printf(sink,
                    "fold it into a neighbouring weight, or rescale it; a converter that keeps its consumer in %s may "
                    "still clamp it",
                    dtype_info(scan->dtype)->name);
}

void underflow_write(struct sink *sink, const struct scan *scan, const struct effect *effect)
{
    static const char ROLES[][16] = {
        [HARM_EPSILON] = "an epsilon", [HARM_DIVISOR] = "a divisor", [HARM_BOUND] = "a bound"};
    const char *to = dtype_info(scan->to)->name;
    if (effect->harm == HARM_VANISHES && scan->elements == 1)
        sink_printf(sink, "is %s, which becomes zero in %s", NUMBER_TEXT(scan->max, 6), to);
    else if (effect->harm == HARM_VANISHES)
        sink_printf(sink, "vanishes in %s: even its largest magnitude, %s, becomes zero", to,
                    NUMBER_TEXT(REAL_NUMBER(largest_magnitude(scan)), 6));
    else if (scan->elements == 1)
        sink_printf(sink, "is %s of %s, which becomes zero in %s", ROLES[effect->harm], NUMBER_TEXT(scan->max, 6), to);
    else
        sink_printf(sink, "is %s that becomes zero in %s, in %s of %s values", ROLES[effect->harm], to,
                    COUNT_TEXT(scan->counts.underflow), COUNT_TEXT(scan->elements));
}

void underflow_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect)
{
    const struct dtype_info *to = dtype_info(scan->to);
    if (effect->harm == HARM_VANISHES || to->kind != KIND_FLOAT)
        sink_text(sink, "rescale it");
    else /* subnormals are often flushed to zero */
        sink_printf(sink, "use a magnitude of at least %s, the smallest normal %s",
                    NUMBER_TEXT(REAL_NUMBER(ldexp(1, 1 - to->bias)), 6), to->name);
    sink_printf(sink, ", or keep its consumer in %s", dtype_info(scan->dtype)->name);
}

enum recipe_id effect_recipe(const struct types *types, const struct scan *scan, const struct effect *effect)
{
    bool applies = effect->outcome == OUTCOME_OVERFLOW && effect->consumer != NO_INDEX && scan->dtype == OXA_FLOAT32 &&
                   dtype_info(scan->to)->kind == KIND_FLOAT;
    return applies ? types_op(types, effect->consumer)->overflow_recipe : RECIPE_NONE;
}

bool effect_has_advice(const struct effect *effect)
{
    return effect->outcome >= OUTCOME_SATURABLE || effect->harm != HARM_NONE;
}

void effect_write_advice(struct sink *sink, const struct scan *scan, const struct effect *effect)
{
    if (scan->counts.overflow)
        overflow_write_advice(sink, scan, effect);
    else
        underflow_write_advice(sink, scan, effect);
}
