/* What a conversion has already done to the stored values, on any target. Needs --values. */
#include <math.h>

#include "analysis/values/effect.h"
#include "rules/rules.h"

struct checker {
    struct rule_context *ctx;
    const struct value_uses *uses;
    struct sink words;
};

/* Where only some of a tensor is cast, a mask that becomes -inf is still a mask, and a huge integer is a bound that
 * may be left behind. */
static bool may_be_spared(const struct scan *scan)
{
    return dtype_info(scan->dtype)->kind != KIND_FLOAT ||
           (scan_is_mask(scan) && dtype_holds_number(scan->to, REAL_NUMBER(INFINITY)));
}

static void report_overflow(struct checker *checker, uint32_t value, const struct scan *scan,
                            const struct effect *effect, uint32_t cast)
{
    struct rule_context *ctx = checker->ctx;
    overflow_write(&checker->words, scan);
    sink_printf(&checker->words, ", to which %s converts it", node_text(ctx, cast));
    struct finding *finding =
        report_on_value(ctx, RULE_VALUE_OVERFLOW, value, findings_take(ctx->findings, &checker->words));
    finding->key = "cast";
    finding->recipe = effect_recipe(ctx->types, scan, effect);
    finding->plural = rule_text(ctx, "hold values past the range of %s, to which they are cast", DTYPE_TEXT(scan->to));
    finding->help = rule_text(ctx, "bring its values within %s, or remove the cast and compute with it in %s",
                              DTYPE_TEXT(scan->to), DTYPE_TEXT(scan->dtype));
    finding_set_extent(finding, scan->counts.overflow);
}

static const char *least_normal_help(struct rule_context *ctx, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    return rule_text(ctx, "make it at least %s, the smallest normal %s",
                     NUMBER_TEXT(REAL_NUMBER(ldexp(1, 1 - info->bias)), 6), info->name);
}

/* `to` is the dtype in which the value is zero. */
static void report_lost_guard(struct checker *checker, uint32_t value, const char *fact, oxa_dtype to, uint32_t guard)
{
    struct rule_context *ctx = checker->ctx;
    const struct dtype_info *info = dtype_info(to);
    struct finding *finding = report_value(
        ctx, RULE_VALUE_UNDERFLOW, value,
        "%s, so as an epsilon in %s it does not keep a division or a logarithm from zero", fact, node_text(ctx, guard));
    finding->key = "guard";
    finding->plural = rule_text(ctx, "should keep a division or a logarithm from zero, but are 0 in %s", info->name);
    finding->help = least_normal_help(ctx, to);
}

/* Such as the scale of a QuantizeLinear. False if the cast leaves every divisor as other than zero. */
static bool check_cast_divisor(struct rule_context *ctx, uint32_t value, oxa_dtype to, uint32_t cast, uint32_t divider)
{
    const struct scan *scan = analysis_scan(ctx->analysis, value, to);
    if (!scan || !scan->counts.underflow)
        return false;
    struct finding *finding =
        report_value(ctx, RULE_VALUE_UNDERFLOW, value,
                     "has %s value%s that %s makes 0 in %s, and %s then divides by it or takes its logarithm",
                     COUNT_TEXT(scan->counts.underflow), plural(scan->counts.underflow), node_text(ctx, cast),
                     DTYPE_TEXT(to), node_text(ctx, divider));
    finding->key = "divisor";
    finding->plural = rule_text(ctx, "are divisors that a cast makes 0 in %s", DTYPE_TEXT(to));
    finding->help = least_normal_help(ctx, to);
    finding_set_extent(finding, scan->counts.underflow);
    return true;
}

static bool has_use(const struct value_uses *uses, enum use use)
{
    return (uses->uses & USE_BIT(use)) != 0;
}

/* False if there is nothing to report. */
static bool check_cast(struct checker *checker, uint32_t value, const struct scan *whole, enum use use)
{
    struct rule_context *ctx = checker->ctx;
    const struct value_uses *uses = &checker->uses[value];
    if (!has_use(uses, use))
        return false;
    oxa_dtype to = uses->cast_to[use == USE_PART_CAST];
    uint32_t cast = uses->consumers[use];
    const struct value_uses *after =
        &checker->uses[model_operand(ctx->model, model_node(ctx->model, cast)->outputs, 0)];
    if (has_use(after, USE_ZERO_GUARD) && use == USE_CAST && whole->elements == 1 &&
        dtype_info(to)->kind == KIND_FLOAT && dtype_fate(to, whole->max) == FATE_UNDERFLOW) {
        const char *fact = rule_text(ctx, "is %s, which %s makes 0 in %s", NUMBER_TEXT(whole->max, 6),
                                     node_text(ctx, cast), DTYPE_TEXT(to));
        report_lost_guard(checker, value, fact, to, after->consumers[USE_ZERO_GUARD]);
        return true;
    }
    bool overflows = dtype_fate(to, whole->min) == FATE_OVERFLOW || dtype_fate(to, whole->max) == FATE_OVERFLOW;
    if (!overflows)
        return has_use(after, USE_NONZERO) && use == USE_CAST && dtype_info(to)->kind == KIND_FLOAT &&
               check_cast_divisor(ctx, value, to, cast, after->consumers[USE_NONZERO]);
    if (!after->uses)
        return false;
    const struct scan *scan = analysis_scan(ctx->analysis, value, to);
    if (!scan || (use == USE_PART_CAST && may_be_spared(scan)))
        return false;
    struct effect effect = effect_judge(scan, after);
    /* An open bound does as well when it is infinite, or saturates. An integer wraps around. */
    if (dtype_info(to)->kind == KIND_FLOAT && effect.outcome == OUTCOME_SATURABLE)
        return false;
    report_overflow(checker, value, scan, &effect, cast);
    return true;
}

static void check_weight(struct checker *checker, uint32_t value)
{
    const struct value_uses *uses = &checker->uses[value];
    const struct scan *scan =
        uses->uses & DAMAGE_USES ? analysis_scan(checker->ctx->analysis, value, OXA_UNDEFINED) : NULL;
    if (!scan || !scan->has_range)
        return;
    const struct dtype_info *info = dtype_info(scan->dtype);
    bool is_16_bit_zero = info->kind == KIND_FLOAT && info->bits == 16 && scan->counts.zero == 1 &&
                          shape_elements(model_value(checker->ctx->model, value)->shape) == 1;
    if (is_16_bit_zero && has_use(uses, USE_ZERO_GUARD))
        report_lost_guard(checker, value, rule_text(checker->ctx, "is 0 in %s", info->name), scan->dtype,
                          uses->consumers[USE_ZERO_GUARD]);
    else if (!check_cast(checker, value, scan, USE_CAST))
        check_cast(checker, value, scan, USE_PART_CAST);
}

bool check_damage(struct rule_context *ctx)
{
    if (!ctx->all_values)
        return true;
    struct checker checker = {.ctx = ctx, .uses = analysis_uses(ctx->analysis, 0)};
    for (uint32_t index = 0; checker.uses && index < ctx->model->weights.count; index++)
        check_weight(&checker, ctx->model->weights.items[index].value);
    sink_free(&checker.words);
    return checker.uses != NULL;
}
