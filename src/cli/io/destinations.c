#include "cli/io/destinations.h"

#include <stdio.h>

#include "audit/repository_paths.h"
#include "base/file.h"
#include "base/os/program.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"
#include "policy/policy.h"

static bool status_of(const char *path, struct os_status *out_status)
{
    return path_is_stream(path) ? os_descriptor_status(path_descriptor(path), out_status) : os_status(path, out_status);
}

static struct file_identity identify(const char *path)
{
    struct os_status status;
    if (status_of(path, &status))
        return (struct file_identity){status.kind == OS_REGULAR ? status.id : (struct os_file_id){0}, ""};
    char folder[OS_PATH_SIZE];
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= OS_PATH_SIZE ||
        !os_status(folder, &status))
        return (struct file_identity){.name = ""};
    return (struct file_identity){status.id, name};
}

static bool is_same_name(struct str a, const char *b)
{
    return OS_IGNORES_CASE ? str_is_any_case(a, b) : str_is(a, b);
}

static bool is_same_file(struct file_identity a, struct file_identity b)
{
    return os_is_same_file(a.id, b.id) && is_same_name(str_from(a.name), b.name);
}

static bool is_named_like_input(struct str name)
{
    static const char *const ENDINGS[] = {POLICY_FILE_NAME, ".onnx.data", ".onnx_data", ".onnx.dvc"};
    /* Windows drops these from the end of a name. */
    while (OS_HAS_DRIVES && (str_ends_with(name, ".") || str_ends_with(name, " ")))
        name.size--;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size_t size = strlen(ENDINGS[i]);
        if (name.size >= size && is_same_name(str_after(name, name.size - size), ENDINGS[i]))
            return true;
    }
    return path_names_model(name);
}

/* `exception` is the path of a destination that may be the input. */
static bool spare(const struct options *options, const char *input, const char *what, const char *exception)
{
    if (!input || options->destinations.count == 0)
        return true;
    struct file_identity identity = identify(input);
    for (uint32_t i = 0; i < options->destinations.count; i++) {
        const struct destination *destination = &options->destinations.items[i];
        if (!is_same_file(destination->identity, identity) || (exception && destination->path == exception))
            continue;
        /* The complaint would itself damage the file. */
        if (is_same_file(identify("/dev/stderr"), identity) && !os_silence_errors())
            return false;
        return refuse("will not write to %s, which is the %s %s",
                      destination->path ? destination->path : "standard output", what, input);
    }
    return true;
}

bool destinations_spare(const struct options *options, const char *input, const char *what)
{
    return spare(options, input, what, NULL);
}

/* No report holds a NUL. */
static bool is_binary(const char *path)
{
    char head[8192];
    int64_t size = file_read_head(path, head, sizeof head);
    return size > 0 && memchr(head, 0, (size_t)size);
}

/* `path` is the same as `file`, or NULL for a standard stream that the command line does not name. */
static bool add_destination(struct options *options, const char *file, const char *path)
{
    struct os_status status = {0};
    struct destination added = {.path = path, .identity = identify(file)};
    if (path_is_stream(file) && !status_of(file, &status))
        return refuse("cannot write %s: it is not open", file);
    added.appends = status.size > 0;
    for (uint32_t i = 0; path && i < options->destinations.count; i++) {
        if (is_same_file(options->destinations.items[i].identity, added.identity))
            return refuse("%s is named twice; give each report its own file", path);
    }
    /* Its name is all that tells of a file that the run leaves out, or of the data of a model that is unreadable. */
    if (is_named_like_input(str_from(file)))
        return refuse("will not write to %s, which is named like a model, its data or a policy", path);
    if (!path_is_stream(file) && is_binary(file))
        return refuse("will not write to %s, which is a binary file; if it may go, delete it first", path);
    return !added.identity.id.inode || VEC_PUSH(&options->destinations, added) || refuse("out of memory");
}

bool destinations_find(struct options *options)
{
    const char *baseline = options->write_baseline;
    if (str_is(str_from(baseline), "-"))
        return refuse("--write-baseline needs a file; standard output has the report");
    bool ok = !baseline || add_destination(options, baseline, baseline);
    for (uint32_t i = 0; ok && i < options->outputs.count; i++) {
        const char *path = options->outputs.items[i].path;
        ok = !path || add_destination(options, path, path);
    }
    ok = ok && add_destination(options, "/dev/stdout", NULL) && add_destination(options, "/dev/stderr", NULL);
    /* Streams are looked at now, since they may be replaced by copies. */
    for (uint32_t i = 0; ok && i < options->arguments.count; i++)
        ok = destinations_spare(options, options->arguments.items[i], "model");
    return ok && destinations_spare(options, options->policy, "policy") &&
           spare(options, options->baseline, "baseline", baseline) &&
           (path_is_stream(baseline) || spare(options, baseline, "baseline", baseline));
}

bool destinations_spare_data(const struct options *options, const char *path, const struct model *model)
{
    if (!model || model->data_files.count == 0 || options->destinations.count == 0)
        return true;
    struct arena arena = {0};
    char real[OS_PATH_SIZE];
    bool is_stream = path_is_stream(path);
    /* A location may be meant from beside the link or from beside the file, and a stream may come from a file. */
    const char *folders[] = {is_stream ? "." : path_folder(&arena, path), NULL};
    if (os_real_path(is_stream ? arena_printf(&arena, "/dev/fd/%d", path_descriptor(path)) : path, real))
        folders[1] = path_folder(&arena, real);
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->data_files.count; i++) {
        const char *location = model_name(model, model->data_files.items[i].location).data;
        char *with_slashes = (char *)arena_copy(&arena, str_from(location)).data;
        for (char *slash = with_slashes; (slash = strchr(slash, '\\'));)
            *slash = '/';
        for (size_t k = 0; ok && k < COUNT_OF(folders) && folders[k]; k++)
            ok = destinations_spare(options, path_join(&arena, folders[k], location), "external data") &&
                 (!strchr(location, '\\') ||
                  destinations_spare(options, path_join(&arena, folders[k], with_slashes), "external data"));
    }
    ok = ok && (!arena.failed || refuse("out of memory"));
    arena_free(&arena);
    return ok;
}

bool destinations_spare_models(const struct options *options, const word_list *paths)
{
    bool appends = false;
    for (uint32_t i = 0; i < options->destinations.count; i++)
        appends |= options->destinations.items[i].appends;
    bool ok = true;
    for (uint32_t i = 0; ok && i < paths->count; i++) {
        oxa_error reported_later;
        struct model *model = appends ? input_load_model(paths->items[i], &reported_later) : NULL;
        ok = destinations_spare(options, paths->items[i], "model") &&
             destinations_spare_data(options, paths->items[i], model);
        model_free(model);
    }
    return ok;
}

bool destinations_spare_policies(const struct policy_cache *cache)
{
    bool ok = true;
    for (uint32_t i = 0; i < cache->by_file.count; i++) {
        const struct policy_set *set = cache->by_file.items[i].set;
        for (int k = 0; ok && set && k < set->policies.items[0]->file_count; k++)
            ok = destinations_spare(cache->options, set->policies.items[0]->files[k].path, "policy");
    }
    return ok;
}
