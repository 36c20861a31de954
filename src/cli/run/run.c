#include "cli/run/run.h"

#include <errno.h>

#include "cli/io/destinations.h"
#include "cli/io/input_file.h"

static bool locate_model(struct run *run, uint32_t index)
{
    struct arena *arena = &run->discovery.arena;
    const char *given = run->discovery.models.items[index];
    struct run_model *model = &run->models[index];
    model->paths = workspace_locate(&run->workspace, arena, given, path_is_stream(given));
    if (run->steps->needs_policies) {
        oxa_error error;
        model->policy_set = policies_for_folder(&run->policies, path_folder(arena, model->paths.absolute), &error);
        if (!model->policy_set)
            return refuse("%s", error.message);
        model->policies = model->policy_set->policies.items;
    }
    return !arena->failed || refuse("out of memory");
}

static bool list_targets(struct run *run)
{
    bool has_several = false;
    for (uint32_t i = 0; run->steps->needs_policies && i < run->count; i++) {
        const struct run_model *model = &run->models[i];
        bool is_new = i == 0 || model->policy_set != model[-1].policy_set;
        has_several |= model->policy_set->policies.count > 1;
        for (uint32_t k = 0; is_new && k < model->policy_set->policies.count; k++) {
            if (!target_list_add(&run->targets, model->policies[k]->target))
                return refuse("out of memory");
        }
    }
    run->targets.count = has_several ? run->targets.count : 0;
    return true;
}

bool check_bindings(const struct bindings *bindings, const char *dim_flag, const word_list *models)
{
    struct bindable names = {0};
    oxa_error error;
    bool any_loaded = false;
    bool ok = true;
    for (uint32_t i = 0; ok && i < models->count && !bindings_fit(bindings, dim_flag, &names, NULL); i++) {
        struct model *model = input_load_model(models->items[i], &error); /* a failure is reported later */
        any_loaded |= model != NULL;
        ok = !model || bindable_names(model, &names.dims, &names.inputs) || error_no_memory(&error);
        model_free(model);
    }
    ok = ok && (!any_loaded || bindings_fit(bindings, dim_flag, &names, &error));
    bindable_free(&names);
    return ok || refuse("%s", error.message);
}

static bool find_models(struct run *run)
{
    if (!spool_streams(run->options) || !discover_models(&run->policies, run->steps->exclusions, &run->discovery))
        return false;
    run->workspace = workspace_open(&run->discovery.arena, run->discovery.working_folder);
    run->count = run->discovery.models.count;
    run->models = ARENA_NEW(&run->discovery.arena, struct run_model, run->count);
    bool ok = !run->discovery.arena.failed || refuse("out of memory");
    for (uint32_t i = 0; ok && i < run->count; i++)
        ok = locate_model(run, i);
    return ok && list_targets(run) && destinations_spare_policies(&run->policies) &&
           destinations_spare_models(run->options, &run->discovery.models) &&
           check_bindings(&run->options->bindings, "--dim", &run->discovery.models);
}

static bool open_reports(struct run *run)
{
    const struct options *options = run->options;
    size_t count = (size_t)options->outputs.count + 1;
    run->reports = ARENA_NEW(&run->discovery.arena, struct report, count);
    run->files = ARENA_NEW(&run->discovery.arena, struct output_file, count);
    if (!run->reports || !run->files)
        return refuse("out of memory");
    for (size_t i = 0; i < count; i++) {
        struct output_option wanted = i ? options->outputs.items[i - 1] : (struct output_option){options->format, NULL};
        if (!output_file_open(&run->files[i], wanted.path))
            return false;
        run->reports[run->report_count++] = (struct report){
            .format = i == 0 && options->quiet && wanted.format == FORMAT_TEXT ? FORMAT_QUIET : wanted.format,
            .sink = &run->files[i].sink,
            .color = i == 0 && options->color && wanted.format == FORMAT_TEXT,
            .verbose = options->verbose,
            .several_models = run->count > 1,
            .targets = run->targets.items,
            .target_count = run->targets.count,
        };
    }
    return true;
}

void run_stop_writing_if_abandoned(struct run *run)
{
    for (size_t i = 0; run->is_abandoned && i < run->report_count; i++)
        run->files[i].sink.failure = ECANCELED;
}

static void record_step(struct run *run, int exit_code)
{
    run->exit_code = exit_code > run->exit_code ? exit_code : run->exit_code;
    run_stop_writing_if_abandoned(run);
}

static void *analyse_entry(void *context, uint32_t index)
{
    struct run *run = context;
    struct run_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return NULL;
    *entry = (struct run_entry){&run->models[index], .index = index};
    entry->model = input_load_model(entry->source->paths.given, &entry->error);
    if (!run->is_abandoned && !destinations_spare_data(run->options, entry->source->paths.given, entry->model))
        run->is_abandoned = true;
    entry->ok = entry->model && run->steps->analyse(run, entry);
    return entry;
}

static void write_entry(void *context, uint32_t index, void *analysed)
{
    struct run *run = context;
    struct run_entry no_memory = {&run->models[index], index, .error = {OXA_NO_MEMORY, "out of memory"}};
    struct run_entry *entry = analysed ? analysed : &no_memory;
    record_step(run, EXIT_CLEAN); /* loading may have abandoned the run */
    record_step(run, run->steps->write_entry(run, entry));
    analysis_free(entry->analysis);
    model_free(entry->model);
    free(analysed);
}

int run_command(const struct options *options, const struct command_steps *steps, void *context)
{
    struct run run = {options, steps, context, .policies.options = options};
    bool started =
        (!steps->analyse || find_models(&run)) && open_reports(&run) && (!steps->start || steps->start(&run));
    if (started && steps->analyse)
        parallel_ordered(options->jobs, &(struct ordered_work){analyse_entry, write_entry, &run, run.count});
    if (started && steps->finish)
        record_step(&run, steps->finish(&run));
    progress_erase();
    bool commits = started && !run.is_abandoned;
    for (size_t i = 0; i < run.report_count; i++) {
        if (started && steps->end_report)
            steps->end_report(&run.reports[i]);
        if (started && steps->end_report && run.discovery.excluded.count)
            report_excluded(&run.reports[i], run.discovery.excluded.items, run.discovery.excluded.count);
        report_end(&run.reports[i]);
        if (!commits)
            output_file_abandon(&run.files[i]);
        else if (!output_file_commit(&run.files[i]))
            run.exit_code = EXIT_TROUBLE;
    }
    VEC_FREE(&run.targets);
    policy_cache_free(&run.policies);
    discovery_free(&run.discovery);
    return commits ? run.exit_code : EXIT_TROUBLE;
}

bool run_analyse(struct run *run, struct run_entry *entry)
{
    struct policy *const *policies = entry->source->policies;
    entry->analysis = command_analyse(entry->model, NULL, run->options, policies ? policies[0] : NULL,
                                      progress_bar("reading weights"), &entry->error);
    return entry->analysis != NULL;
}

struct model_job run_job(const struct run *run, struct run_entry *entry)
{
    return (struct model_job){.options = run->options,
                              .path = entry->source->paths.given,
                              .policy_set = entry->source->policy_set,
                              .analysis = entry->analysis,
                              .reports = run->reports,
                              .report_count = run->report_count,
                              .warner = &TERMINAL_WARNER,
                              .error = &entry->error};
}

int run_report_unreadable(struct run *run, const struct run_entry *entry)
{
    FOR_REPORTS (report, run)
        report_unreadable(report, entry->source->paths.given, entry->error.message);
    return complain("%s: %s", entry->source->paths.given, entry->error.message);
}
