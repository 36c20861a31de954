/* Dtypes that the target converts, and what that does to the values that the model stores. */
#include "analysis/values/effect.h"
#include "rules/cures.h"
#include "rules/rules.h"
#include "rules/target/places.h"

/* Of all the stored values of one converted dtype. */
struct stored_summary {
    uint32_t weights;
    uint32_t doubtful;     /* unread, or not known to survive */
    bool has_spared_doubt; /* one that never gets to the device would not survive */
    uint32_t open_bounds;
    const char *bound_name;
    const char *reassurance; /* words on them all, if there are some and none is doubtful */
};

struct checker {
    struct rule_context *ctx;
    dtype_set converted;
    dtype_set exported; /* those of them for which most of the weights have the narrower float already */
    oxa_dtype narrowed_to[DTYPE_COUNT]; /* of those converted with possible loss */
    struct stored_summary summaries[DTYPE_COUNT];
    const char **doubts;           /* by value: why what it stores is not known to survive, or NULL */
    bool *spared;                  /* by value: see find_spared_values */
    const struct value_uses *uses; /* NULL until a value overflows or underflows */
    struct sink words;
};

static struct conversion conversion_of(const struct checker *checker, oxa_dtype dtype)
{
    return checker->ctx->policy->dtypes.converted[dtype];
}

static bool is_narrowed(const struct checker *checker, oxa_dtype dtype)
{
    return dtype_is_known(dtype) && checker->narrowed_to[dtype] != OXA_UNDEFINED;
}

static bool overflow_hurts(const struct checker *checker, const struct scan *scan, const struct effect *effect)
{
    struct conversion conversion = conversion_of(checker, scan->dtype);
    bool is_clamped = conversion.clamps || (conversion.clamps_slices && effect->use == USE_SLICE_BOUND);
    return effect->outcome == OUTCOME_OVERFLOW || (effect->outcome == OUTCOME_SATURABLE && !is_clamped);
}

/* Why the values of a narrowed weight are not known to survive, as the end of a sentence; or NULL. */
static const char *doubt_about(const struct checker *checker, const struct scan *scan, const struct effect *effect)
{
    if (scan->fault)
        return "; the stored values could not be read";
    if (overflow_hurts(checker, scan, effect) || effect->harm != HARM_NONE || scan_loses_specials(scan))
        return "; not all stored values survive";
    /* Rounding is the nature of floats, but it changes what an integer means. */
    if (effect->outcome != OUTCOME_EXACT && dtype_info(scan->dtype)->kind != dtype_info(scan->to)->kind)
        return "; stored values are rounded";
    return NULL;
}

/* The problem is `checker->words`, and then what the value feeds. */
static struct finding *report_harm(struct checker *checker, enum rule_id rule, uint32_t value,
                                   const struct effect *effect, int64_t count)
{
    struct rule_context *ctx = checker->ctx;
    const struct node *node = effect->consumer == NO_INDEX ? NULL : model_node(ctx->model, effect->consumer);
    if (node)
        sink_printf(&checker->words, "; it feeds %s node '%s'", SHOWN(model_name(ctx->model, node->op)),
                    SHOWN(model_name(ctx->model, node->name)));
    struct finding *finding = report_on_value(ctx, rule, value, findings_take(ctx->findings, &checker->words));
    finding_set_extent(finding, count);
    return finding;
}

static void report_overflow(struct checker *checker, uint32_t value, const struct scan *scan,
                            const struct effect *effect)
{
    struct rule_context *ctx = checker->ctx;
    bool clamps = conversion_of(checker, scan->dtype).clamps;
    overflow_write(&checker->words, scan);
    sink_printf(&checker->words, ", and %s %s", SHOWN(str_from(ctx->policy->name)),
                clamps ? "clamps it" : "converts it, and is not known to clamp");
    struct finding *finding = report_harm(checker, RULE_VALUE_OVERFLOW, value, effect, scan->counts.overflow);
    finding->recipe = effect_recipe(ctx->types, scan, effect);
    overflow_write_advice(&checker->words, scan, effect);
    finding->help = findings_take(checker->ctx->findings, &checker->words);
    finding->plural = rule_text(ctx, "hold values past the range of %s, to which %s converts them",
                                DTYPE_TEXT(scan->to), SHOWN(str_from(ctx->policy->name)));
}

static void report_underflow(struct checker *checker, uint32_t value, const struct scan *scan,
                             const struct effect *effect)
{
    underflow_write(&checker->words, scan, effect);
    struct finding *finding = report_harm(checker, RULE_VALUE_UNDERFLOW, value, effect, scan->counts.underflow);
    underflow_write_advice(&checker->words, scan, effect);
    finding->help = findings_take(checker->ctx->findings, &checker->words);
    finding->plural =
        rule_text(checker->ctx, "%s in %s",
                  effect->harm == HARM_VANISHES ? "vanish" : "must not be zero, but become zero", DTYPE_TEXT(scan->to));
}

static void report_nan(struct rule_context *ctx, uint32_t value, const struct scan *scan)
{
    struct finding *finding =
        report_value(ctx, RULE_NAN_VALUE, value, "holds NaN in %s of %s value%s", COUNT_TEXT(scan->counts.nan),
                     COUNT_TEXT(scan->elements), plural(scan->elements));
    finding_set_extent(finding, scan->counts.nan);
    finding->plural = "hold NaN";
    finding->help = "unless it is meant as a marker, export again from a sound checkpoint";
}

static void judge_conversion(struct checker *checker, uint32_t value, const struct scan *scan)
{
    struct effect effect = effect_judge(scan, checker->uses ? &checker->uses[value] : NULL);
    struct stored_summary *summary = &checker->summaries[scan->dtype];
    const char *doubt = doubt_about(checker, scan, &effect);
    summary->weights++;
    if (checker->spared[value]) {
        summary->has_spared_doubt |= doubt != NULL;
        return;
    }
    if (doubt) {
        summary->doubtful++;
        checker->doubts[value] = doubt;
    }
    if (overflow_hurts(checker, scan, &effect)) {
        report_overflow(checker, value, scan, &effect);
    } else if (effect.outcome == OUTCOME_SATURABLE) {
        const char *name = effect_bound_name(&effect);
        bool alike = summary->open_bounds++ == 0 || strcmp(name, summary->bound_name) == 0;
        summary->bound_name = alike ? name : "bound";
    }
    if (effect.harm != HARM_NONE)
        report_underflow(checker, value, scan, &effect);
}

/* A payload that the loader found faulty has its own finding. One that failed only now leaves the model unread. */
static bool judge_stored(struct checker *checker, uint32_t value, const struct scan *scan)
{
    struct rule_context *ctx = checker->ctx;
    if (scan->read_failed)
        return error_set(ctx->error, OXA_IO_ERROR, "weight '%s' %s", SHOWN(value_name(ctx->model, value)), scan->fault);
    if (scan->fault)
        ctx->coverage->incomplete = true;
    bool is_harmed = is_narrowed(checker, scan->dtype) && (scan->counts.overflow || scan->counts.underflow);
    if (is_harmed && !(checker->uses = analysis_uses(ctx->analysis, 0)))
        return false;
    if (is_narrowed(checker, scan->dtype))
        judge_conversion(checker, value, scan);
    if (ctx->all_values && scan->counts.nan)
        report_nan(ctx, value, scan);
    return true;
}

static void summarize(struct checker *checker, struct stored_summary *summary)
{
    if (summary->weights == 0 || summary->doubtful)
        return;
    sink_text(&checker->words, summary->has_spared_doubt ? "; every stored value that the device gets fits"
                                                         : "; every stored value fits");
    if (summary->open_bounds)
        sink_printf(&checker->words, ", but for %s open %s%s, which clamping leaves harmless",
                    COUNT_TEXT(summary->open_bounds), summary->bound_name, plural(summary->open_bounds));
    summary->reassurance = findings_take(checker->ctx->findings, &checker->words);
}

/* What a converted-dtype finding says. A graph may have a million alike, so the texts of the last are kept. */
struct wording {
    oxa_dtype dtype;
    const char *reassurance; /* makes it a note */
    const char *doubt;
    bool can_export; /* with the narrower dtype: that is legal, and not done already */
    const char *problem, *plural, *help;
};

static struct wording choose_wording(const struct checker *checker, uint32_t value, oxa_dtype dtype)
{
    struct wording wording = {.dtype = dtype, .reassurance = checker->summaries[dtype].reassurance};
    if (!is_narrowed(checker, dtype))
        wording.reassurance = " without loss";
    else if (checker->spared[value])
        wording.reassurance = " on its device; these values do not get there";
    else if (checker->doubts[value])
        wording = (struct wording){.dtype = dtype, .doubt = checker->doubts[value]};
    else if (!wording.reassurance && model_value(checker->ctx->model, value)->weight != NO_INDEX)
        wording.reassurance = "; the values stored there fit";
    oxa_dtype to = conversion_of(checker, dtype).to;
    wording.can_export =
        !wording.reassurance && !dtype_in(checker->exported, dtype) && dtype_in(legal_dtypes(checker->ctx, value), to);
    return wording;
}

static void spell_out(struct checker *checker, struct wording *wording)
{
    struct rule_context *ctx = checker->ctx;
    const char *to = dtype_info(conversion_of(checker, wording->dtype).to)->name;
    const char *remark = wording->reassurance ? wording->reassurance : wording->doubt;
    const char *fact = rule_text(ctx, "%s, which %s converts to %s%s", dtype_info(wording->dtype)->name,
                                 SHOWN(str_from(ctx->policy->name)), to, remark ? remark : "");
    wording->problem = rule_text(ctx, "is %s", fact);
    wording->plural = rule_text(ctx, "are %s", fact);
    if (!remark)
        wording->help = wording->can_export
                            ? rule_text(ctx, "make sure that the values fit %s, or export with %s", to, to)
                            : rule_text(ctx, "make sure that the values fit %s", to);
}

static void report_conversion(struct checker *checker, const struct function_instance *instance, uint32_t value,
                              oxa_dtype dtype, struct wording *last)
{
    struct rule_context *ctx = checker->ctx;
    const struct value *row = model_value(ctx->model, value);
    struct wording wording = choose_wording(checker, value, dtype);
    if (wording.dtype != last->dtype || wording.reassurance != last->reassurance || wording.doubt != last->doubt ||
        wording.can_export != last->can_export) {
        spell_out(checker, &wording);
        *last = wording;
    }
    struct finding *finding = report_on_value(ctx, RULE_CONVERTED_DTYPE, value, last->problem);
    finding->plural = last->plural;
    finding->help = last->help;
    if (last->reassurance)
        finding->severity = SEVERITY_NOTE;
    finding_set_dtype(ctx, finding, dtype);
    finding_set_cause(ctx, finding, instance, value);
    if (row->weight == NO_INDEX && is_narrowed(checker, dtype) && !checker->spared[value])
        ctx->coverage->run_time_values = true;
}

/* A value of a function is reported once for each converted dtype that its calls give it. */
static bool report_conversions(struct checker *checker)
{
    const struct model *model = checker->ctx->model;
    const struct types *types = checker->ctx->types;
    dtype_set *reported = calloc((size_t)model->values.count + 1, sizeof *reported);
    if (!reported)
        return error_no_memory(checker->ctx->error);
    struct wording last = {0};
    for (uint32_t index = 0; index < types->instances.count; index++) {
        const struct function_instance *instance = &types->instances.items[index];
        FOR_RANGE (value, instance->values) {
            oxa_dtype dtype = type_leaf(&types->table, instance_type(types, instance, value)).dtype;
            if (!dtype_in(checker->converted, dtype) || dtype_in(reported[value], dtype))
                continue;
            reported[value] |= dtype_bit(dtype);
            report_conversion(checker, instance, value, dtype, &last);
        }
    }
    free(reported);
    return true;
}

static bool run_checker(struct checker *checker)
{
    struct rule_context *ctx = checker->ctx;
    checker->doubts = (const char **)calloc((size_t)ctx->model->values.count + 1, sizeof *checker->doubts);
    checker->spared = find_spared_values(ctx);
    if (!checker->doubts || !checker->spared)
        return error_no_memory(ctx->error);
    const scanned_list *stored =
        scans_gather(analysis_scans(ctx->analysis), analysis_arguments(ctx->analysis), checker->narrowed_to,
                     ctx->all_values ? SCAN_EVERYTHING : SCAN_CONVERTED, ctx->error);
    if (!stored)
        return false;
    for (uint32_t index = 0; index < stored->count; index++) {
        if (!judge_stored(checker, stored->items[index].value, stored->items[index].scan))
            return false;
    }
    FOR_DTYPES (dtype)
        summarize(checker, &checker->summaries[dtype]);
    return !checker->converted || report_conversions(checker);
}

static int64_t weight_elements_of(const struct model *model, oxa_dtype dtype)
{
    int64_t count = 0;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        if (model_value(model, model->weights.items[i].value)->type == (type_id)dtype)
            count = size_add(count, weight_elements(model, &model->weights.items[i]));
    }
    return count;
}

bool check_values(struct rule_context *ctx)
{
    struct checker checker = {.ctx = ctx};
    FOR_DTYPES (dtype) {
        oxa_dtype to = conversion_of(&checker, dtype).to;
        if (to == OXA_UNDEFINED || dtype_in(ctx->policy->dtypes.denied, dtype))
            continue;
        checker.converted |= dtype_bit(dtype);
        if (dtype_info(to)->kind == KIND_FLOAT &&
            weight_elements_of(ctx->model, to) > weight_elements_of(ctx->model, dtype))
            checker.exported |= dtype_bit(dtype);
        if (!dtype_holds(to, dtype))
            checker.narrowed_to[dtype] = to;
    }
    bool ok = (!checker.converted && !ctx->all_values) || run_checker(&checker);
    free((void *)checker.doubts);
    free(checker.spared);
    sink_free(&checker.words);
    return ok;
}
