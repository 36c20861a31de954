#include "base/path.h"

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, (struct str){path, (size_t)(slash - path)}).data;
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || strcmp(folder, ".") == 0)
        return arena_copy(arena, str_from(name)).data;
    return arena_printf(arena, "%s%s%s", folder, str_ends_with(str_from(folder), "/") ? "" : "/", name);
}

static size_t append_components(char *result, size_t size, const char *path)
{
    struct str rest = str_from(path);
    for (struct str component; str_split(&rest, '/', &component);) {
        if (str_is(component, "..")) {
            while (size > 0 && result[--size] != '/')
                continue;
        } else if (component.size && !str_is(component, ".")) {
            result[size++] = '/';
            memcpy(result + size, component.data, component.size);
            size += component.size;
        }
    }
    return size;
}

const char *path_absolute(struct arena *arena, const char *base, const char *path)
{
    char *result = arena_take(arena, strlen(base) + strlen(path) + 3, 1);
    if (!result)
        return "";
    size_t size = append_components(result, path[0] == '/' ? 0 : append_components(result, 0, base), path);
    result[size] = '\0';
    return size ? result : "/";
}

bool path_is_within(const char *folder, const char *path)
{
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(folder, path, size) == 0 && (path[size] == '\0' || path[size] == '/');
}

const char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    const char *climb = "";
    while (folder[0] == '/' && folder[1] && !path_is_within(folder, path)) {
        folder = path_folder(arena, folder);
        climb = arena_printf(arena, "%s../", climb);
    }
    if (path[0] != '/' || !path_is_within(folder, path))
        return "";
    const char *below = path + strlen(folder);
    below += *below == '/';
    if (*below)
        return arena_printf(arena, "%s%s", climb, below);
    return *climb ? arena_copy(arena, (struct str){climb, strlen(climb) - 1}).data : ".";
}
