/* The reports of `size`, `list`, `values` and `diff`, and the handle that holds any report. */
#include "api/call.h"
#include "report/size/size.h"

struct oxa_report {
    struct sink text;
    const char **warnings;
    size_t warning_count;
    bool passed;
    struct arena arena;
};

void oxa_report_close(oxa_report *report)
{
    if (!report)
        return;
    sink_free(&report->text);
    arena_free(&report->arena);
    free(report);
}

const char *oxa_report_text(const oxa_report *report, size_t *out_size)
{
    return api_text(sink_contents(&report->text), out_size);
}

bool oxa_report_passed(const oxa_report *report)
{
    return report && report->passed;
}

const char *oxa_report_warning(const oxa_report *report, size_t index)
{
    return index < report->warning_count ? report->warnings[index] : NULL;
}

bool call_report(const struct call *call, struct sink *text, bool passed, oxa_report **out_report, oxa_error *error)
{
    struct oxa_report *report = text->failure || call->arena.failed ? NULL : malloc(sizeof *report);
    if (!report)
        return error_no_memory(error);
    *report = (struct oxa_report){.text = *text, .warning_count = call->warnings.count, .passed = passed};
    *text = (struct sink){0};
    report->warnings = (const char **)arena_array(&report->arena, report->warning_count, sizeof *report->warnings);
    for (size_t i = 0; report->warnings && i < report->warning_count; i++)
        report->warnings[i] = arena_copy(&report->arena, str_from(call->warnings.items[i])).data;
    if (report->arena.failed) {
        oxa_report_close(report);
        return error_no_memory(error);
    }
    *out_report = report;
    return true;
}

/* A call, and the report that it is writing. */
struct writing {
    struct call call;
    struct sink text;
    struct report report;
    struct model_job job;
};

static bool begin(struct writing *writing, enum command_id command, const char *const *words, const char *format,
                  oxa_error *error)
{
    struct call *call = &writing->call;
    unsigned kinds = command == COMMAND_SIZE ? REPORT_TABLES | REPORT_PAGE : REPORT_TABLES;
    bool ok = call_open(call, command, words, error) &&
              format_choose(str_from(format), kinds, &writing->report.format, error);
    writing->report.sink = &writing->text;
    writing->report.verbose = call->options.verbose;
    writing->job = (struct model_job){.options = &call->options,
                                      .reports = &writing->report,
                                      .report_count = 1,
                                      .warner = &call->warner,
                                      .error = error};
    return ok;
}

static bool finish(struct writing *writing, bool ok, oxa_report **out_report, oxa_error *error)
{
    enum exit_code code = writing->job.exit_code;
    report_end(&writing->report);
    ok = ok && code != EXIT_TROUBLE &&
         call_report(&writing->call, &writing->text, code == EXIT_CLEAN, out_report, error);
    sink_free(&writing->text);
    analysis_free(writing->job.analysis);
    call_close(&writing->call);
    return ok;
}

/* Without `set`, shapes are left alone. */
static bool analyse(struct model_job *job, const oxa_model *model, const struct policy_set *set)
{
    job->path = model->path;
    job->policy_set = set;
    job->analysis = command_analyse(model->model, model->types, job->options, set ? set->policies.items[0] : NULL,
                                    (struct progress){0}, job->error);
    return job->analysis != NULL;
}

static bool write_size(struct call *call, struct model_job *job, const oxa_model *model, const oxa_policy *policy)
{
    struct size_goals goals = {0};
    bool ok = size_read_goals(job->options, &goals, job->error) && call_locate(call, model, policy, job->error) &&
              size_suits_policies(job->options, call->set, job->error) &&
              bindings_fit_model(&goals.fit.over, "--over", model, job->error) && analyse(job, model, call->set) &&
              size_report(job, &goals);
    if (ok)
        size_finish(job->reports);
    size_free_goals(&goals);
    return ok;
}

static bool write_list(struct call *call, struct model_job *job, const oxa_model *model, const oxa_policy *policy)
{
    if (!call_locate(call, model, policy, job->error) || !analyse(job, model, call->set))
        return false;
    list_report(job);
    report_end_models(job->reports);
    return true;
}

static bool write_values(struct model_job *job, const oxa_model *model)
{
    oxa_dtype as = OXA_UNDEFINED;
    if (!values_read_dtype(job->options, &as, job->error) || !analyse(job, model, NULL) || !values_report(job, as))
        return false;
    report_end_models(job->reports);
    return true;
}

static bool write_model(struct writing *writing, const oxa_model *model, const char *name, const oxa_policy *policy,
                        const char *const *words, const char *format, oxa_error *error)
{
    enum command_id command = command_find(name);
    if (command != COMMAND_SIZE && command != COMMAND_LIST && command != COMMAND_VALUES)
        return bad_option(error, "the command is size, list or values, not '%s'", SHOWN(str_from(name)));
    if (!begin(writing, command, words, format, error))
        return false;
    if (command == COMMAND_VALUES)
        return write_values(&writing->job, model);
    return (command == COMMAND_SIZE ? write_size : write_list)(&writing->call, &writing->job, model, policy);
}

oxa_status oxa_model_report(const oxa_model *model, const char *command, const oxa_policy *policy,
                            const char *const *options, const char *format, oxa_report **out_report, oxa_error *error)
{
    oxa_error cause;
    struct writing writing = {0};
    if (out_report)
        *out_report = NULL;
    bool ok = REQUIRE_POINTERS(model && command && format && out_report, &cause) &&
              write_model(&writing, model, command, policy, options, format, &cause);
    return api_status(finish(&writing, ok, out_report, &cause), &cause, error);
}

static bool write_diff(struct model_job *job, const oxa_model *old, const oxa_model *new)
{
    struct diff_request request = {.models = {old->model, new->model}, .contents = job->options->values};
    struct diff_gate gate;
    struct diff diff = {0};
    bool ok = diff_read_gate(job->options, &gate, job->error) && diff_models(&request, &diff, job->error) &&
              diff_is_whole(&diff, &gate, job->error);
    if (ok) {
        struct diff_outcome outcome = {.paths = {old->path, new->path},
                                       .diff = &diff,
                                       .has_contents = request.contents,
                                       .failures = gate_failures(&gate, &diff)};
        diff_write(job->reports, &outcome);
        diff_warn(&diff, "", job->warner);
        job->exit_code = outcome.failures ? EXIT_FINDINGS : EXIT_CLEAN;
    }
    diff_free(&diff);
    return ok;
}

oxa_status oxa_diff_report(const oxa_model *old_model, const oxa_model *new_model, const char *const *options,
                           const char *format, oxa_report **out_report, oxa_error *error)
{
    oxa_error cause;
    struct writing writing = {0};
    if (out_report)
        *out_report = NULL;
    bool ok = REQUIRE_POINTERS(old_model && new_model && format && out_report, &cause) &&
              begin(&writing, COMMAND_DIFF, options, format, &cause) && write_diff(&writing.job, old_model, new_model);
    return api_status(finish(&writing, ok, out_report, &cause), &cause, error);
}
