#include "cli/run/describe.h"

#include "cli/io/terminal.h"
#include "cli/run/run.h"

struct description {
    const struct options *options;
    const struct describer *describer;
    struct run run;
    int exit_code;
};

struct analysed {
    struct model *model;
    struct analysis *analysis;
    bool ok;
    oxa_error error;
};

static void *analyse(void *context, uint32_t index)
{
    struct description *description = context;
    const struct run_model *entry = &description->run.models[index];
    struct analysed *result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    result->model = run_load(&description->run, index, &result->error);
    bool needs_shapes = description->describer->needs_shapes;
    struct analysis_options options = {.defaults = needs_shapes ? &entry->policies[0]->bindings : NULL,
                                       .bindings = &description->options->bindings,
                                       .jobs = description->options->jobs,
                                       .progress = progress_bar("reading weights")};
    result->analysis = result->model ? analysis_new(result->model, options, &result->error) : NULL;
    result->ok = result->analysis && (!needs_shapes || analysis_shapes(result->analysis));
    return result;
}

/* `failure` is NULL for a model that can be described. */
static void write_entry(const struct describer *describer, struct report *report, const struct subject *subject,
                        const char *failure)
{
    if (report->format == FORMAT_JSON) {
        stream_open_object(&report->json, NULL);
        stream_put(&report->json, "path", json_of_name(str_from(subject->path)));
        stream_put(&report->json, "status", json_string(failure ? verdict_status_name(VERDICT_UNREADABLE) : "ok"));
        if (failure)
            stream_put(&report->json, "error", json_string(failure));
    }
    if (!failure) {
        describer->write(describer->context, subject, report);
        report->entries++;
    }
    if (report->format == FORMAT_JSON)
        stream_close(&report->json);
}

static void describe(void *context, uint32_t index, void *produced)
{
    struct description *description = context;
    const struct describer *describer = description->describer;
    struct analysed *result = produced ? produced : &(struct analysed){.error = {OXA_NO_MEMORY, "out of memory"}};
    struct subject subject = {description->run.models[index].paths.given, result->analysis};
    bool ok = result->ok && (!describer->prepare || describer->prepare(describer->context, &subject, &result->error));
    for (size_t i = 0; !description->run.refused && i < description->run.outputs.count; i++)
        write_entry(describer, &description->run.outputs.reports[i], &subject, ok ? NULL : result->error.message);
    int exit_code = EXIT_CLEAN;
    if (!ok)
        exit_code = complain("%s: %s", subject.path, result->error.message);
    else if (describer->release)
        exit_code = describer->release(describer->context);
    description->exit_code = exit_code > description->exit_code ? exit_code : description->exit_code;
    analysis_free(result->analysis);
    model_free(result->model);
    free(produced);
}

static void end_report(const struct describer *describer, struct report *report)
{
    if (report->format == FORMAT_JSON) {
        stream_close(&report->json);
        stream_put(&report->json, "findings", json_array());
        stream_close(&report->json);
    } else if (describer->finish) {
        describer->finish(describer->context, report);
    }
}

int describe_models(const struct options *options, const struct describer *describer)
{
    struct description description = {.options = options, .describer = describer};
    struct outputs *outputs = &description.run.outputs;
    if (!run_open(&description.run, options, describer->needs_shapes))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < outputs->count; i++) {
        if (outputs->reports[i].format == FORMAT_JSON)
            report_open_document(&outputs->reports[i], "models");
    }
    parallel_ordered(options->jobs, &(struct ordered_work){analyse, describe, &description, description.run.count});
    for (size_t i = 0; i < outputs->count; i++)
        end_report(describer, &outputs->reports[i]);
    return run_close(&description.run, true, description.exit_code);
}
