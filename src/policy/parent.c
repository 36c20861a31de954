#include "policy/parent.h"

#include "base/file.h"
#include "base/path.h"
#include "policy/policy.h"

bool policy_find_parent(struct arena *arena, const char *path, const char **out_parent, oxa_error *error)
{
    char base[OS_PATH_SIZE];
    *out_parent = NULL;
    if (strcmp(path, POLICY_FILE_NAME) != 0 && !str_ends_with(str_from(path), "/" POLICY_FILE_NAME))
        return true;
    if (!file_base_for(path, base, error))
        return false;
    const char *folder = path_absolute(arena, base, path_folder(arena, path));
    const char *parent = NULL;
    while (!parent && !arena->failed && path_has_parent(folder) && !file_entry_in(arena, folder, ".git")) {
        folder = path_folder(arena, folder);
        parent = file_entry_in(arena, folder, POLICY_FILE_NAME);
    }
    *out_parent = parent && !path_is_absolute(path) ? path_relative(arena, base, parent) : parent;
    return !arena->failed || error_no_memory(error);
}
