#include "audit/places.h"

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
        if (stat(path_join(arena, path, ".git"), &status) == 0)
            return path;
    }
    return NULL;
}
