#include "base/path.h"

#include <limits.h>

#include "base/os/files.h"

static bool starts_with_drive(const char *path)
{
    return OS_HAS_DRIVES && ascii_lower(path[0]) >= 'a' && ascii_lower(path[0]) <= 'z' && path[1] == ':';
}

void path_respell_windows(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (str_starts_with(str_from(path), "//?/UNC/"))
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    else if (str_starts_with(str_from(path), "//?/") && starts_with_drive(path + 4))
        memmove(path, path + 4, strlen(path + 4) + 1);
    if (starts_with_drive(path))
        path[0] = (char)(ascii_lower(path[0]) - 'a' + 'A');
    size_t root = path_root_size(path);
    if (path[0] == '/' && root > 1 && strcmp(path + root, "/") == 0)
        path[root] = '\0';
}

const char *path_from_native(struct arena *arena, const char *path)
{
    if (!OS_HAS_DRIVES || !path)
        return path;
    char *copy = (char *)arena_copy(arena, str_from(path)).data;
    if (arena->failed)
        return "";
    path_respell_windows(copy);
    /* "D:a.onnx" starts from that drive's own working folder. */
    char folder[OS_PATH_SIZE];
    if (starts_with_drive(copy) && copy[2] != '/' && os_real_path((char[]){copy[0], ':', '\0'}, folder))
        return path_absolute(arena, folder, copy + 2);
    return copy;
}

size_t path_root_size(const char *path)
{
    if (starts_with_drive(path))
        return path[2] == '/' ? 3 : 0;
    if (!OS_HAS_DRIVES || path[0] != '/' || path[1] != '/')
        return path[0] == '/';
    size_t server_end = 2 + strcspn(path + 2, "/");
    return path[server_end] ? server_end + 1 + strcspn(path + server_end + 1, "/") : server_end;
}

bool path_has_parent(const char *path)
{
    size_t root = path_root_size(path);
    return root > 0 && path[root];
}

int path_descriptor(const char *path)
{
    static const char STANDARD[][12] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char FOLDERS[][16] = {"/dev/fd/", "/proc/self/fd/"};
    struct str text = str_from(path);
    for (int descriptor = 0; descriptor < (int)COUNT_OF(STANDARD); descriptor++) {
        if (str_is(text, STANDARD[descriptor]))
            return descriptor;
    }
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        int64_t number = 0;
        if (str_starts_with(text, FOLDERS[i]) && str_to_count(str_after(text, strlen(FOLDERS[i])), &number) &&
            number <= INT_MAX)
            return (int)number;
    }
    return str_is(text, "-") ? OS_INPUT : -1;
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    size_t size = MAX((size_t)(slash - path), path_root_size(path));
    return size == 1 && path[0] == '/' ? "/" : arena_copy(arena, (struct str){path, size}).data;
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (path_is_absolute(name) || strcmp(folder, ".") == 0)
        return arena_copy(arena, str_from(name)).data;
    return arena_printf(arena, "%s%s%s", folder, str_ends_with(str_from(folder), "/") ? "" : "/", name);
}

/* No ".." climbs into the first `root` bytes. */
static size_t append_components(char *result, size_t root, size_t size, const char *path)
{
    struct str rest = str_from(path);
    for (struct str component; str_split(&rest, '/', &component);) {
        if (str_is(component, "..")) {
            while (size > root && result[--size] != '/')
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
    /* On Windows "/a" lies on the drive of `base`. */
    const char *rooted = path_root_size(path) > 1 ? path : base;
    size_t root = path_root_size(rooted);
    bool root_has_slash = root == 0 || rooted[root - 1] == '/';
    root -= root && root_has_slash;
    memcpy(result, rooted, root);
    size_t size = path_is_absolute(path) ? root : append_components(result, root, root, base + root);
    size = append_components(result, root, size, rooted == path ? path + root : path);
    if (size == root && root_has_slash)
        result[size++] = '/';
    result[size] = '\0';
    return result;
}

bool path_is_within(const char *folder, const char *path)
{
    size_t size = strlen(folder);
    size -= size > 0 && folder[size - 1] == '/' && size == path_root_size(folder);
    return strncmp(folder, path, size) == 0 && (path[size] == '\0' || path[size] == '/');
}

const char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    const char *climb = "";
    while (path_has_parent(folder) && !path_is_within(folder, path)) {
        folder = path_folder(arena, folder);
        climb = arena_printf(arena, "%s../", climb);
    }
    if (!path_is_absolute(path))
        return "";
    if (!path_is_within(folder, path))
        return path_is_absolute(folder) ? arena_copy(arena, str_from(path)).data : "";
    const char *below = path + strlen(folder);
    below += *below == '/';
    if (*below)
        return arena_printf(arena, "%s%s", climb, below);
    return *climb ? arena_copy(arena, (struct str){climb, strlen(climb) - 1}).data : ".";
}
