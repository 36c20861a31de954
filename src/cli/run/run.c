#include "cli/run/run.h"

#include "cli/io/destinations.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"
#include "cli/run/check_bindings.h"

static bool locate_model(struct run *run, uint32_t index, bool with_policies)
{
    struct arena *arena = &run->discovery.arena;
    const char *given = run->discovery.models.items[index];
    struct model_paths paths = workspace_locate(&run->workspace, arena, given, path_is_stream(given));
    struct setting setting = {0};
    if (with_policies && !policies_for_folder(&run->policies, path_folder(arena, paths.absolute), &setting))
        return false;
    run->models[index] = (struct run_model){paths, setting.policies};
    return !arena->failed || refuse("out of memory");
}

static bool prepare_run(struct run *run, const struct options *options, bool with_policies)
{
    run->policies.options = options;
    if (!spool_streams(options) || !discover_models(&run->policies, &run->discovery))
        return false;
    run->workspace = workspace_open(&run->discovery.arena, run->discovery.working_folder);
    run->count = run->discovery.models.count;
    run->models = ARENA_NEW(&run->discovery.arena, struct run_model, run->count);
    if (run->discovery.arena.failed)
        return refuse("out of memory");
    for (uint32_t i = 0; i < run->count; i++) {
        if (!locate_model(run, i, with_policies))
            return false;
    }
    if (!destinations_spare_models(options, &run->discovery.models) ||
        !check_bindings(&options->bindings, &run->discovery.models) || !outputs_open(&run->outputs, options))
        return false;
    for (size_t i = 0; i < run->outputs.count; i++)
        run->outputs.reports[i].several_models = run->count > 1;
    return true;
}

bool run_open(struct run *run, const struct options *options, bool with_policies)
{
    *run = (struct run){0};
    if (prepare_run(run, options, with_policies))
        return true;
    run_close(run, false, EXIT_TROUBLE);
    return false;
}

struct model *run_load(struct run *run, uint32_t index, oxa_error *error)
{
    const char *path = run->models[index].paths.given;
    struct model *model = input_load_model(path, error);
    if (!run->refused && !destinations_spare_data(run->policies.options, path, model))
        run->refused = true;
    return model;
}

int run_close(struct run *run, bool is_whole, int exit_code)
{
    bool ok = is_whole && !run->refused && outputs_close(&run->outputs);
    outputs_abandon(&run->outputs);
    policy_cache_free(&run->policies);
    discovery_free(&run->discovery);
    return ok ? exit_code : EXIT_TROUBLE;
}
