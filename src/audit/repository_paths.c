#include "audit/repository_paths.h"

#include "base/os/files.h"

const char *path_between(struct arena *arena, const char *folder, const char *path)
{
    char real_folder[OS_PATH_SIZE];
    char real_parent[OS_PATH_SIZE];
    const char *name = strrchr(path, '/');
    if (!name || path_is_within(folder, path) || !os_real_path(folder, real_folder) ||
        !os_real_path(path_folder(arena, path), real_parent))
        return path_relative(arena, folder, path);
    const char *written = path_relative(arena, folder, path);
    const char *real = path_relative(arena, real_folder, path_join(arena, real_parent, name + 1));
    if (path_is_absolute(real) || path_is_absolute(written))
        return path_is_absolute(real) ? written : real;
    return strspn(real, "./") < strspn(written, "./") ? real : written;
}

bool path_names_model(struct str name)
{
    /* macOS leaves a "._NAME" of metadata beside each file that it copies. */
    return name.size >= 5 && str_is_any_case(str_after(name, name.size - 5), ".onnx") && !str_starts_with(name, "._");
}

const char *path_repository_root(struct arena *arena, const char *path)
{
    struct os_status status;
    while (path_has_parent(path)) {
        path = path_folder(arena, path);
        if (os_link_status(path_join(arena, path, ".git"), &status))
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
