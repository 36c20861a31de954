#include "api/call.h"

#include "base/os/files.h"

static void keep_warning(void *context, const char *message)
{
    struct call *call = context;
    struct sink line = {0};
    printable_write(&line, str_from(message));
    const char *kept = arena_copy(&call->arena, sink_contents(&line)).data;
    call->arena.failed |= line.failure || !VEC_PUSH(&call->warnings, kept);
    sink_free(&line);
}

bool call_open(struct call *call, enum command_id command, const char *const *words, oxa_error *error)
{
    call->options = (struct options){.is_library = true, .jobs = 1, .top = -1};
    call->warner = (struct warner){keep_warning, call};
    size_t count = 0;
    while (words && words[count])
        count++;
    const char **copies = (const char **)arena_array(&call->arena, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = arena_copy(&call->arena, str_from(words[i])).data;
    return call->arena.failed ? error_no_memory(error) : options_read(command, copies, count, &call->options, error);
}

bool bindings_fit_model(const struct bindings *bindings, const char *dim_flag, const oxa_model *model, oxa_error *error)
{
    if (bindings->dims.count + bindings->shapes.count == 0)
        return true;
    struct bindable names = {0};
    bool ok = (bindable_names(model->model, &names.dims, &names.inputs) || error_no_memory(error)) &&
              bindings_fit(bindings, dim_flag, &names, error);
    bindable_free(&names);
    return ok;
}

static bool choose_policy(struct call *call, const oxa_policy *policy, oxa_error *error)
{
    if (policy) {
        call->set = (const struct policy_set *)policy;
        return !(call->options.policy || call->options.targets.count) ||
               bad_option(error, "--policy and --target choose a policy, and the call has one already");
    }
    call->policies = (struct policy_cache){
        .options = &call->options, .warner = &call->warner, .working_folder = call->workspace.working_folder};
    call->set = policies_for_folder(&call->policies, path_folder(&call->arena, call->paths.absolute), error);
    return call->set && (!(call->policies.arena.failed || call->arena.failed) || error_no_memory(error));
}

bool call_locate(struct call *call, const oxa_model *model, const oxa_policy *policy, oxa_error *error)
{
    struct arena *arena = &call->arena;
    char folder[OS_PATH_SIZE];
    call->workspace = workspace_open(arena, os_working_folder(folder) ? arena_copy(arena, str_from(folder)).data : "/");
    const char *path = arena_copy(arena, str_from(model->path)).data;
    call->paths = workspace_locate(&call->workspace, arena, path, strcmp(path, "-") == 0);
    return (!arena->failed || error_no_memory(error)) && choose_policy(call, policy, error) &&
           bindings_fit_model(&call->options.bindings, "--dim", model, error);
}

void call_close(struct call *call)
{
    policy_cache_free(&call->policies);
    options_free(&call->options);
    VEC_FREE(&call->warnings);
    arena_free(&call->arena);
}
