#include "api/call.h"
#include "report/check/writer.h"

_Static_assert((int)OXA_NOTE == SEVERITY_NOTE && (int)OXA_WARNING == SEVERITY_WARNING &&
                   (int)OXA_ERROR == SEVERITY_ERROR,
               "severities are passed on as they are");

struct oxa_finding {
    const struct finding *finding;
    const char *target; /* NULL for a finding of no model */
    struct str message;
    char fingerprint[17];
};

struct oxa_audit {
    struct call call;
    struct verdict *verdicts; /* one for each target */
    const char **targets;
    uint32_t count;
    struct audit_run run;
    VEC(struct oxa_finding) findings;
    struct arena arena;
};

void oxa_audit_close(oxa_audit *audit)
{
    if (!audit)
        return;
    for (uint32_t i = 0; i < audit->count; i++)
        verdict_free(&audit->verdicts[i]);
    audit_close(&audit->run);
    call_close(&audit->call);
    VEC_FREE(&audit->findings);
    arena_free(&audit->arena);
    free(audit);
}

static bool add_views(struct oxa_audit *audit, const struct findings *findings, const char *target, oxa_error *error)
{
    struct sink message = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < findings->list.count; i++) {
        struct oxa_finding view = {.finding = &findings->list.items[i], .target = target};
        if (view.finding->suppression != NOT_SUPPRESSED)
            continue;
        sink_clear(&message);
        finding_write_message(&message, view.finding);
        view.message = arena_copy(&audit->arena, sink_contents(&message));
        fingerprint_text(view.finding->fingerprint, view.fingerprint);
        ok = !message.failure && !audit->arena.failed && VEC_PUSH(&audit->findings, view);
    }
    sink_free(&message);
    return ok || error_no_memory(error);
}

static bool add_verdicts(struct oxa_audit *audit, struct model_paths paths, const struct policy_set *set,
                         oxa_error *error)
{
    audit->verdicts = ARENA_NEW(&audit->arena, struct verdict, set->policies.count);
    audit->targets = (const char **)arena_array(&audit->arena, set->policies.count, sizeof *audit->targets);
    if (audit->arena.failed)
        return error_no_memory(error);
    for (; audit->count < set->policies.count; audit->count++) {
        const struct policy *policy = set->policies.items[audit->count];
        audit->verdicts[audit->count] = (struct verdict){.paths = paths, .policy = policy, .set = set};
        audit->targets[audit->count] = policy->target;
    }
    return true;
}

static bool judge(struct oxa_audit *audit, const oxa_model *model, const oxa_policy *policy, int64_t now,
                  oxa_error *error)
{
    struct call *call = &audit->call;
    struct audit_options options;
    if (!check_read_options(&call->options, &options, error) || !call_locate(call, model, policy, error))
        return false;
    options.workspace = call->workspace;
    options.now = now;
    options.jobs = call->options.jobs;
    bool ok = add_verdicts(audit, call->paths, call->set, error) && audit_open(&audit->run, &options, error) &&
              audit_judge(&audit->run, model->model, model->types, audit->verdicts, audit->count, error) &&
              audit_accept(&audit->run, audit->verdicts, audit->count, error) && audit_finish(&audit->run, error);
    if (ok)
        check_warn(audit->verdicts, &call->warner);
    for (uint32_t i = 0; ok && i < audit->count; i++)
        ok = add_views(audit, &audit->verdicts[i].findings, audit->targets[i], error);
    return ok && add_views(audit, &audit->run.summary.findings, NULL, error) &&
           (!call->arena.failed || error_no_memory(error));
}

static bool run(const oxa_model *model, const oxa_policy *policy, const char *const *words, int64_t now,
                oxa_audit **out_audit, oxa_error *error)
{
    struct oxa_audit *audit = calloc(1, sizeof *audit);
    if (!audit)
        return error_no_memory(error);
    if (call_open(&audit->call, COMMAND_CHECK, words, error) && judge(audit, model, policy, now, error)) {
        *out_audit = audit;
        return true;
    }
    oxa_audit_close(audit);
    return false;
}

oxa_status oxa_audit_run_with(const oxa_model *model, const oxa_policy *policy, const char *const *options, int64_t now,
                              oxa_audit **out_audit, oxa_error *error)
{
    oxa_error cause;
    if (out_audit)
        *out_audit = NULL;
    bool ok = REQUIRE_POINTERS(model && out_audit, &cause) && run(model, policy, options, now, out_audit, &cause);
    return api_status(ok, &cause, error);
}

oxa_status oxa_audit_run(const oxa_model *model, const oxa_policy *policy, unsigned flags, int64_t now,
                         oxa_audit **out_audit, oxa_error *error)
{
    const unsigned known = OXA_AUDIT_VALUES | OXA_AUDIT_FAIL_ON_WARNING;
    /* One model says nothing on whether a waiver has a use. */
    const char *words[] = {"--ignore=unused-waiver",
                           flags & OXA_AUDIT_FAIL_ON_WARNING ? "--fail-on=warning" : "--fail-on=error",
                           flags & OXA_AUDIT_VALUES ? "--values" : NULL, NULL};
    oxa_error cause;
    if (out_audit)
        *out_audit = NULL;
    bool ok = REQUIRE_POINTERS(model && policy && out_audit, &cause) &&
              (!(flags & ~known) ||
               error_set(&cause, OXA_INVALID_ARGUMENT, "this release does not know the flags 0x%x", flags & ~known)) &&
              run(model, policy, words, now, out_audit, &cause);
    return api_status(ok, &cause, error);
}

bool oxa_audit_passed(const oxa_audit *audit)
{
    return audit && !tally_fails(&audit->run.summary.tally, audit->run.summary.fail_on);
}

bool oxa_audit_is_complete(const oxa_audit *audit)
{
    bool is_complete = audit != NULL;
    for (uint32_t i = 0; is_complete && i < audit->count; i++)
        is_complete = !audit->verdicts[i].coverage.incomplete;
    return is_complete;
}

size_t oxa_audit_finding_count(const oxa_audit *audit)
{
    return audit->findings.count;
}

const oxa_finding *oxa_audit_finding(const oxa_audit *audit, size_t index)
{
    return index < audit->findings.count ? &audit->findings.items[index] : NULL;
}

oxa_severity oxa_finding_severity(const oxa_finding *finding)
{
    return (oxa_severity)finding->finding->severity;
}

const char *oxa_finding_field(const oxa_finding *finding, oxa_field field, size_t *out_size)
{
    const struct finding *own = finding->finding;
    const struct str fields[] = {
        [OXA_FIELD_RULE] = str_from(rule_info(own->rule)->id),
        [OXA_FIELD_MESSAGE] = finding->message,
        [OXA_FIELD_FINGERPRINT] = str_from(finding->fingerprint),
        [OXA_FIELD_GRAPH] = own->graph,
        [OXA_FIELD_TENSOR] = own->tensor,
        [OXA_FIELD_NODE] = own->node,
        [OXA_FIELD_OP] = own->op,
        [OXA_FIELD_DTYPE] = str_from(own->dtype),
        [OXA_FIELD_SUGGEST] = str_from(own->suggest),
        [OXA_FIELD_CAUSE] = own->cause,
        [OXA_FIELD_TARGET] = str_from(finding->target),
        [OXA_FIELD_RECIPE] = str_from(recipe_info(own->recipe)->id),
    };
    return api_text((size_t)field < COUNT_OF(fields) ? fields[field] : (struct str){0}, out_size);
}

static bool write_report(const oxa_audit *audit, const char *format, struct sink *sink, oxa_error *error)
{
    struct report report = {
        .sink = sink, .verbose = audit->call.options.verbose, .targets = audit->targets, .target_count = audit->count};
    if (!format_find(str_from(format), REPORT_FINDINGS, &report.format))
        return error_set(error, OXA_INVALID_ARGUMENT, "findings have no format '%s'", SHOWN(str_from(format)));
    check_report_begin(&report);
    for (uint32_t i = 0; i < audit->count; i++)
        check_report_add(&report, &audit->verdicts[i]);
    check_report_end(&report, &audit->run.summary);
    report_end(&report);
    return true;
}

oxa_status oxa_audit_write(const oxa_audit *audit, const char *format, oxa_write_fn *write, void *context,
                           oxa_error *error)
{
    oxa_error cause;
    struct sink sink = {.write = write, .context = context};
    bool ok = REQUIRE_POINTERS(audit && format && write, &cause) && write_report(audit, format, &sink, &cause) &&
              sink_flush(&sink, &cause);
    sink_free(&sink);
    return api_status(ok, &cause, error);
}

oxa_status oxa_audit_report(const oxa_audit *audit, const char *format, oxa_report **out_report, oxa_error *error)
{
    oxa_error cause;
    struct sink text = {0};
    if (out_report)
        *out_report = NULL;
    bool ok = REQUIRE_POINTERS(audit && format && out_report, &cause) && write_report(audit, format, &text, &cause) &&
              call_report(&audit->call, &text, oxa_audit_passed(audit), out_report, &cause);
    sink_free(&text);
    return api_status(ok, &cause, error);
}
