#include "audit/run.h"

#include <time.h>

#include "audit/blind_spots.h"
#include "rules/rules.h"

static bool (*const FAMILIES[])(struct rule_context *) = {
    check_storage, check_versions,     prepare_limits,      place_nodes,          check_dtypes,
    check_limits,  check_nodes,        check_operators,     check_runtime_faults, check_values,
    check_damage,  check_quantization, summarize_placement, merge_causes,
};

/* A policy that gives one of these a severity asks for --values. */
static const rule_set NEED_ALL_VALUES = RULE_BIT(RULE_NAN_VALUE) | RULE_BIT(RULE_QUANTIZATION);

static rule_set rules_turned_off(const struct policy *policy, const bool *ignored)
{
    rule_set off = 0;
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if ((ignored && ignored[rule]) || (policy->severity_is_set[rule] && policy->severity[rule] == SEVERITY_OFF))
            off |= RULE_BIT(rule);
    }
    return off;
}

static void apply_severities(struct findings *findings, const struct policy *policy, rule_set off)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        struct finding *finding = &findings->list.items[i];
        if (policy->severity_is_set[finding->rule] && !finding->stays_note)
            finding->severity = policy->severity[finding->rule];
        if (finding->severity != SEVERITY_OFF && !(off & RULE_BIT(finding->rule)))
            findings->list.items[kept++] = *finding;
    }
    findings->list.count = kept;
}

static bool judge(struct rule_context ctx, const struct audit_options *options, struct verdict *verdict)
{
    const struct model *model = ctx.model;
    rule_set off = rules_turned_off(verdict->policy, options->triage.ignored);
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
        ctx.all_values |= verdict->policy->severity_is_set[rule] && (NEED_ALL_VALUES & ~off & RULE_BIT(rule));
    verdict->unjudged = off | (ctx.all_values ? 0 : NEED_ALL_VALUES);
    ctx.policy = verdict->policy;
    ctx.findings = &verdict->findings;
    ctx.coverage = &verdict->coverage;
    ctx.placement = &verdict->placement;
    ctx.kept_names = (const char **)calloc((size_t)model->names.keys.count + 1, sizeof *ctx.kept_names);
    ctx.rejected = calloc(ctx.types->rows + 1, sizeof *ctx.rejected);
    bool ok = (ctx.kept_names && ctx.rejected) || error_no_memory(ctx.error);
    for (size_t i = 0; ok && i < COUNT_OF(FAMILIES); i++)
        ok = FAMILIES[i](&ctx) && !ctx.analysis->failed;
    if (ok)
        find_blind_spots(&ctx, verdict, options->triage.baseline || options->triage.new_baseline);
    free((void *)ctx.kept_names);
    free(ctx.rejected);
    free(ctx.quantized);
    free(ctx.folded);
    free(ctx.places);
    free(ctx.recipes);
    VEC_FREE(&ctx.remarkable);
    if (!ok)
        return false;
    apply_severities(&verdict->findings, verdict->policy, off);
    verdict->ir_version = model->ir_version;
    verdict->opset = model_opset(model, MAIN_FUNCTION, model->default_domain);
    verdict->weights = model->weights.count;
    verdict->weight_bytes = model_weight_bytes(model);
    verdict->typed_values = ctx.types->typed;
    verdict->values = ctx.types->total;
    return !verdict->findings.failed || error_no_memory(ctx.error);
}

/* Shapes that the caller gives must fit the model. */
static bool check_bindings(struct analysis *analysis, struct verdict *verdict)
{
    const struct bindings *bindings = analysis->options.bindings;
    if (!bindings || bindings->shapes.count + bindings->dims.count == 0)
        return true;
    if (!analysis_shapes(analysis))
        return false;
    verdict->overruled_binding = findings_keep(&verdict->findings, str_from(analysis->overruled_binding)).data;
    return true;
}

bool audit_judge(const struct audit_run *run, const struct model *model, const struct types *types,
                 struct verdict *verdicts, size_t count, oxa_error *error)
{
    const struct audit_options *options = &run->options;
    struct analysis_options wanted = {types, &verdicts->policy->bindings, options->bindings, options->jobs,
                                      options->progress};
    struct analysis *analysis = analysis_new(model, wanted, error);
    bool ok = analysis && check_bindings(analysis, verdicts);
    for (size_t i = 0; ok && i < count; i++)
        ok = judge(
            (struct rule_context){analysis, model, analysis->types, .all_values = options->all_values, .error = error},
            options, &verdicts[i]);
    analysis_free(analysis);
    return ok;
}

/* YYYYMMDD in UTC, so that a waiver expires at the same moment on every machine. A time that cannot be right gives a
 * day past every waiver. */
static int32_t day_of(int64_t unix_time)
{
    enum {
        LAST_DAY = 99991231
    };
    struct tm date;
    time_t seconds = (time_t)unix_time;
    if (unix_time <= 0 || !gmtime_r(&seconds, &date) || date.tm_year > LAST_DAY / 10000 - 1900)
        return LAST_DAY;
    return (date.tm_year + 1900) * 10000 + (date.tm_mon + 1) * 100 + date.tm_mday;
}

bool audit_open(struct audit_run *run, const struct audit_options *options, oxa_error *error)
{
    *run = (struct audit_run){*options, .summary = {.fail_on = options->fail_on, .workspace = options->workspace}};
    run->triage = triage_new(&options->triage, day_of(options->now), options->workspace.working_folder, error);
    return run->triage != NULL;
}

void audit_close(struct audit_run *run)
{
    triage_free(run->triage);
    findings_free(&run->summary.findings);
}

static void tally_findings(struct tally *tally, const struct findings *findings)
{
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        tally->by_severity[finding->severity] += finding->suppression == NOT_SUPPRESSED;
        tally->waived += finding->suppression == SUPPRESSED_BY_WAIVER;
        tally->baselined += finding->suppression == SUPPRESSED_BY_BASELINE;
    }
}

static bool have_same_targets(const struct policy_set *a, const struct policy_set *b)
{
    bool same = a == b || a->policies.count == b->policies.count;
    for (uint32_t i = 0; same && a != b && i < a->policies.count; i++)
        same = strcmp(a->policies.items[i]->target, b->policies.items[i]->target) == 0;
    return same;
}

bool audit_accept(struct audit_run *run, struct verdict *verdicts, size_t count, oxa_error *error)
{
    struct run_summary *summary = &run->summary;
    bool is_alike =
        summary->models++ == 0 || (summary->targets_each && have_same_targets(summary->last_set, verdicts->set));
    summary->targets_each = is_alike ? (int64_t)count : 0;
    summary->last_set = verdicts->set;
    for (struct verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        if (verdict->findings.failed)
            return error_no_memory(error);
        if (!triage_apply(run->triage, verdict, error))
            return false;
        tally_findings(&verdict->tally, &verdict->findings);
        tally_findings(&summary->tally, &verdict->findings);
        if (verdict->status != VERDICT_UNREADABLE) {
            verdict->status = tally_fails(&verdict->tally, summary->fail_on) ? VERDICT_FAIL : VERDICT_PASS;
            summary->plain_verdicts += verdict->policy->is_plain && count == 1;
        }
        summary->verdicts[verdict->status]++;
    }
    return true;
}

bool audit_finish(struct audit_run *run, oxa_error *error)
{
    if (!triage_finish(run->triage, &run->summary, error))
        return false;
    tally_findings(&run->summary.tally, &run->summary.findings);
    return true;
}
