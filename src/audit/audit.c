#include "audit/audit.h"

#include <time.h>

#include "audit/blind_spots.h"
#include "rules/rules.h"

static bool (*const FAMILIES[])(struct rule_context *) = {
    check_storage, check_versions, check_dtypes, check_limits, check_nodes, check_operators, check_values,
};

static bool add_bindings(struct bindings *all, const struct bindings *more)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < more->dims.count; i++)
        ok = VEC_PUSH(&all->dims, more->dims.items[i]);
    for (uint32_t i = 0; ok && i < more->shapes.count; i++)
        ok = VEC_PUSH(&all->shapes, more->shapes.items[i]);
    return ok;
}

struct shapes *audit_shapes(const struct types *types, const struct policy *policy, const struct bindings *extra,
                            oxa_error *error)
{
    struct bindings all = {.default_dims = policy->bindings.dims.count,
                           .default_shapes = policy->bindings.shapes.count};
    struct shapes *shapes = NULL;
    if ((add_bindings(&all, &policy->bindings) && (!extra || add_bindings(&all, extra))) || error_no_memory(error))
        shapes = shapes_infer(types, &all, error);
    VEC_FREE(&all.dims);
    VEC_FREE(&all.shapes);
    return shapes;
}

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
        if (policy->severity_is_set[finding->rule])
            finding->severity = policy->severity[finding->rule];
        if (finding->severity != SEVERITY_OFF && !(off & RULE_BIT(finding->rule)))
            findings->list.items[kept++] = *finding;
    }
    findings->list.count = kept;
}

static bool judge(struct rule_context ctx, const struct audit_options *options, struct verdict *verdict)
{
    const struct model *model = ctx.model;
    rule_set off = rules_turned_off(verdict->policy, options->ignored);
    ctx.all_values |= verdict->policy->severity_is_set[RULE_NAN_VALUE] && !(off & RULE_BIT(RULE_NAN_VALUE));
    verdict->unjudged = off | (ctx.all_values ? 0 : RULE_BIT(RULE_NAN_VALUE));
    ctx.policy = verdict->policy;
    ctx.findings = &verdict->findings;
    ctx.coverage = &verdict->coverage;
    ctx.kept_names = (const char **)calloc((size_t)model->names.keys.count + 1, sizeof *ctx.kept_names);
    bool ok = ctx.kept_names || error_no_memory(ctx.error);
    for (size_t i = 0; ok && i < COUNT_OF(FAMILIES); i++)
        ok = FAMILIES[i](&ctx);
    if (ok)
        find_blind_spots(&ctx, verdict, options->lists_blind_spots);
    free((void *)ctx.kept_names);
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

/* Then they must at least be found to fit. */
static bool asks_for_shapes(const struct audit_options *options)
{
    return options->bindings && options->bindings->shapes.count + options->bindings->dims.count > 0;
}

static bool needs_shapes(const struct audit_options *options, const struct verdict *verdicts, size_t count)
{
    bool needed = asks_for_shapes(options);
    for (size_t i = 0; i < count; i++)
        needed = needed || limits_need_shapes(verdicts[i].policy);
    return needed;
}

bool audit_model(const struct types *types, const struct audit_options *options, struct verdict *verdicts, size_t count,
                 oxa_error *error)
{
    const struct model *model = types->model;
    struct shapes *shapes = NULL;
    struct scans *scans = scans_new(model, options->jobs, options->progress);
    bool ok = scans || error_no_memory(error);
    if (ok && needs_shapes(options, verdicts, count)) {
        shapes = audit_shapes(types, verdicts[0].policy, options->bindings, error);
        ok = shapes != NULL;
    }
    if (ok && asks_for_shapes(options))
        verdicts[0].shape_problem = findings_keep(&verdicts[0].findings, str_from(shapes_problem(shapes))).data;
    struct rule_context ctx = {
        .model = model, .types = types, .scans = scans, .all_values = options->all_values, .error = error};
    for (size_t i = 0; ok && i < count; i++) {
        ctx.shapes = limits_need_shapes(verdicts[i].policy) ? shapes : NULL;
        ok = judge(ctx, options, &verdicts[i]);
    }
    if (shapes)
        shapes_free(shapes);
    if (scans)
        scans_free(scans);
    return ok;
}

int32_t audit_day(int64_t unix_time)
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
