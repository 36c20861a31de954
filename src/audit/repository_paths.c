#include "audit/repository_paths.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *path_between(struct arena *arena, const char *folder, const char *path)
{
    char real_folder[PATH_MAX];
    char real_parent[PATH_MAX];
    const char *name = strrchr(path, '/');
    if (!name || path_is_within(folder, path) || !realpath(folder, real_folder) ||
        !realpath(path_folder(arena, path), real_parent))
        return path_relative(arena, folder, path);
    const char *written = path_relative(arena, folder, path);
    const char *real = path_relative(arena, real_folder, path_join(arena, real_parent, name + 1));
    return strspn(real, "./") < strspn(written, "./") ? real : written;
}

bool path_names_model(struct str name)
{
    /* macOS leaves a "._NAME" of metadata beside each file that it copies. */
    return name.size >= 5 && str_is_any_case(str_after(name, name.size - 5), ".onnx") && !str_starts_with(name, "._");
}

const char *path_repository_root(struct arena *arena, const char *path)
{
    struct stat status;
    while (path[0] == '/' && path[1]) {
        path = path_folder(arena, path);
        if (lstat(path_join(arena, path, ".git"), &status) == 0)
            return path;
    }
    return NULL;
}

struct workspace workspace_open(struct arena *arena, const char *working_folder)
{
    return (struct workspace){working_folder, path_repository_root(arena, path_join(arena, working_folder, ".")), NULL};
}

struct model_paths workspace_locate(struct workspace *workspace, struct arena *arena, const char *given, bool is_stream)
{
    const char *absolute = path_absolute(arena, workspace->working_folder, is_stream ? "-" : given);
    /* A CI service knows the checkout that the command runs in, not a submodule or a clone inside it. */
    bool is_in_checkout = workspace->checkout && path_is_within(workspace->checkout, absolute);
    const char *base = is_in_checkout ? workspace->checkout : path_repository_root(arena, absolute);
    base = base ? base : workspace->working_folder;
    workspace->repository = workspace->repository ? workspace->repository : base;
    return (struct model_paths){given, absolute, path_relative(arena, base, absolute), is_stream};
}
