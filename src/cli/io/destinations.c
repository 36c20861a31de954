#include "cli/io/destinations.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audit/repository_paths.h"
#include "base/file.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"
#include "policy/policy.h"

static int stat_path(const char *path, struct stat *out_status)
{
    return path_is_stream(path) ? fstat(path_descriptor(path), out_status) : stat(path, out_status);
}

static struct file_identity identify(const char *path)
{
    struct stat status;
    if (stat_path(path, &status) == 0)
        return (struct file_identity){status.st_dev, S_ISREG(status.st_mode) ? status.st_ino : 0, ""};
    char folder[PATH_MAX];
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path) >= PATH_MAX || stat(folder, &status) != 0)
        return (struct file_identity){.name = ""};
    return (struct file_identity){status.st_dev, status.st_ino, name};
}

static bool is_same_file(struct file_identity a, struct file_identity b)
{
    return a.inode && a.inode == b.inode && a.device == b.device && strcmp(a.name, b.name) == 0;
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
        if (is_same_file(identify("/dev/stderr"), identity) && !freopen("/dev/null", "w", stderr))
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
    struct stat status;
    int descriptor = file_open_regular(path, &status);
    if (descriptor < 0)
        return false;
    int64_t size = file_read_at(descriptor, head, sizeof head, 0);
    close(descriptor);
    return size > 0 && memchr(head, 0, (size_t)size);
}

/* `path` is the same as `file`, or NULL for a standard stream that the command line does not name. */
static bool add_destination(struct options *options, const char *file, const char *path)
{
    struct stat status = {0};
    struct destination added = {.path = path, .identity = identify(file)};
    if (path_is_stream(file) && stat_path(file, &status) != 0)
        return refuse("cannot write %s: it is not open", file);
    added.appends = status.st_size > 0;
    for (uint32_t i = 0; path && i < options->destinations.count; i++) {
        if (is_same_file(options->destinations.items[i].identity, added.identity))
            return refuse("%s is named twice; give each report its own file", path);
    }
    /* Its name is all that tells of a file that the run leaves out, or of the data of a model that is unreadable. */
    struct str name = str_from(file);
    if (str_ends_with(name, POLICY_FILE_NAME) || path_names_model(name) || str_ends_with(name, ".onnx.data") ||
        str_ends_with(name, ".onnx_data") || str_ends_with(name, ".onnx.dvc"))
        return refuse("will not write to %s, which is named like a model, its data or a policy", path);
    if (!path_is_stream(file) && is_binary(file))
        return refuse("will not write to %s, which is a binary file; if it may go, delete it first", path);
    return !added.identity.inode || VEC_PUSH(&options->destinations, added) || refuse("out of memory");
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
    char real[PATH_MAX];
    bool is_stream = path_is_stream(path);
    /* A location may be meant from beside the link or from beside the file, and a stream may come from a file. */
    const char *folders[] = {is_stream ? "." : path_folder(&arena, path), NULL};
    if (realpath(is_stream ? arena_printf(&arena, "/dev/fd/%d", path_descriptor(path)) : path, real))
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
