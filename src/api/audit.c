#include <limits.h>
#include <unistd.h>

#include "api/api.h"
#include "audit/run.h"
#include "report/check/writer.h"

_Static_assert((int)OXA_NOTE == SEVERITY_NOTE && (int)OXA_WARNING == SEVERITY_WARNING &&
                   (int)OXA_ERROR == SEVERITY_ERROR,
               "severities are passed on as they are");

struct oxa_finding {
    const struct finding *finding;
    struct str message;
    char fingerprint[17];
};

struct oxa_audit {
    struct verdict verdict;
    struct audit_run run;
    VEC(struct oxa_finding) findings;
    struct arena arena;
};

void oxa_audit_close(oxa_audit *audit)
{
    if (!audit)
        return;
    verdict_free(&audit->verdict);
    audit_close(&audit->run);
    VEC_FREE(&audit->findings);
    arena_free(&audit->arena);
    free(audit);
}

static bool add_views(struct oxa_audit *audit, const struct findings *findings, oxa_error *error)
{
    struct sink message = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < findings->list.count; i++) {
        struct oxa_finding view = {.finding = &findings->list.items[i]};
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

static bool run(const oxa_model *model, const struct policy *policy, unsigned flags, int64_t now, oxa_audit **out_audit,
                oxa_error *error)
{
    struct oxa_audit *audit = calloc(1, sizeof *audit);
    if (!audit)
        return error_no_memory(error);
    /* One model says nothing on whether a waiver has a use. */
    static const bool IGNORED[RULE_COUNT] = {[RULE_UNUSED_WAIVER] = true};
    struct arena *arena = &audit->arena;
    char folder[PATH_MAX];
    struct audit_options options = {
        .workspace =
            workspace_open(arena, getcwd(folder, sizeof folder) ? arena_copy(arena, str_from(folder)).data : "/"),
        .all_values = flags & OXA_AUDIT_VALUES,
        .fail_on = flags & OXA_AUDIT_FAIL_ON_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR,
        .now = now,
        .jobs = 1,
        .triage.ignored = IGNORED,
    };
    const char *path = arena_copy(arena, str_from(model->path)).data;
    audit->verdict.paths = workspace_locate(&options.workspace, arena, path, strcmp(path, "-") == 0);
    audit->verdict.policy = policy;
    if ((!arena->failed || error_no_memory(error)) && audit_open(&audit->run, &options, error) &&
        audit_judge(&audit->run, model->model, model->types, &audit->verdict, 1, error) &&
        audit_accept(&audit->run, &audit->verdict, 1, error) && audit_finish(&audit->run, error) &&
        add_views(audit, &audit->verdict.findings, error) && add_views(audit, &audit->run.summary.findings, error)) {
        *out_audit = audit;
        return true;
    }
    oxa_audit_close(audit);
    return false;
}

oxa_status oxa_audit_run(const oxa_model *model, const oxa_policy *policy, unsigned flags, int64_t now,
                         oxa_audit **out_audit, oxa_error *error)
{
    const unsigned known = OXA_AUDIT_VALUES | OXA_AUDIT_FAIL_ON_WARNING;
    oxa_error cause;
    if (out_audit)
        *out_audit = NULL;
    bool ok = REQUIRE_POINTERS(model && policy && out_audit, &cause) &&
              (!(flags & ~known) ||
               error_set(&cause, OXA_INVALID_ARGUMENT, "this release does not know the flags 0x%x", flags & ~known)) &&
              run(model, (const struct policy *)policy, flags, now, out_audit, &cause);
    return api_status(ok, &cause, error);
}

bool oxa_audit_passed(const oxa_audit *audit)
{
    return audit && !tally_fails(&audit->run.summary.tally, audit->run.summary.fail_on);
}

bool oxa_audit_is_complete(const oxa_audit *audit)
{
    return audit && !audit->verdict.coverage.incomplete;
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
    };
    return api_text((size_t)field < COUNT_OF(fields) ? fields[field] : (struct str){0}, out_size);
}

oxa_status oxa_audit_write(const oxa_audit *audit, const char *format, oxa_write_fn *write, void *context,
                           oxa_error *error)
{
    oxa_error cause;
    struct sink sink = {.write = write, .context = context};
    struct report report = {.sink = &sink};
    bool ok = REQUIRE_POINTERS(audit && format && write, &cause) &&
              (format_find(str_from(format), REPORT_FINDINGS, &report.format) ||
               error_set(&cause, OXA_INVALID_ARGUMENT, "findings have no format '%s'", SHOWN(str_from(format))));
    if (ok) {
        check_report_begin(&report);
        check_report_add(&report, &audit->verdict);
        check_report_end(&report, &audit->run.summary);
        report_end(&report);
        ok = sink_flush(&sink, &cause);
    }
    sink_free(&sink);
    return api_status(ok, &cause, error);
}
