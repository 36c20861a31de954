#include "audit/run_coverage.h"

#include <errno.h>

#include "base/glob.h"
#include "base/os/files.h"
#include "base/path.h"

void run_coverage_add_model(struct run_coverage *coverage, const char *path, bool readable)
{
    coverage->failed |= intern(readable ? &coverage->audited : &coverage->unreadable, str_from(path)) == NO_INDEX;
    while (!readable && path_has_parent(path)) {
        path = path_folder(&coverage->scratch, path);
        coverage->failed |= intern(&coverage->incomplete, str_from(path)) == NO_INDEX || coverage->scratch.failed;
    }
    arena_reset(&coverage->scratch);
}

void run_coverage_exclude(struct run_coverage *coverage, const char *path)
{
    coverage->failed |= intern(&coverage->excluded, str_from(path)) == NO_INDEX;
}

void run_coverage_add_folder(struct run_coverage *coverage, const char *folder)
{
    coverage->failed |= intern(&coverage->searched, str_from(folder)) == NO_INDEX;
}

static bool has(const struct interner *paths, struct str path)
{
    return intern_find(paths, path) != NO_INDEX;
}

/* A search enters no hidden folder, and counts one that it cannot read as an unreadable model. */
static bool was_searched(const struct run_coverage *coverage, struct str folder)
{
    size_t root = path_root_size(folder.data);
    while (folder.size > root && !has(&coverage->searched, folder)) {
        const char *slash = str_find_last(folder, '/');
        if (!slash || slash[1] == '.' || has(&coverage->unreadable, folder) || has(&coverage->excluded, folder))
            return false;
        folder.size = (size_t)(slash - folder.data);
    }
    return folder.size > root || has(&coverage->searched, (struct str){folder.data, root});
}

bool run_coverage_is_gone(struct run_coverage *coverage, const char *path)
{
    const char *slash = strrchr(path, '/');
    struct os_status status;
    if (!slash || has(&coverage->unreadable, str_from(path)) ||
        !was_searched(coverage, (struct str){path, (size_t)(slash - path)}))
        return false;
    return os_link_status(path, &status) ? status.kind == OS_FOLDER : errno == ENOENT || errno == ENOTDIR;
}

bool run_coverage_includes(struct run_coverage *coverage, const char *folder, struct str glob)
{
    struct arena *scratch = &coverage->scratch;
    struct str plain = {glob.data, strcspn(glob.data, GLOB_SPECIALS)};
    bool is_exact = plain.size == glob.size;
    while (!is_exact && plain.size > 0 && plain.data[plain.size - 1] != '/')
        plain.size--;
    arena_reset(scratch);
    struct str path = str_from(path_absolute(scratch, folder, arena_copy(scratch, plain).data));
    coverage->failed |= scratch->failed;
    if (is_exact)
        return has(&coverage->audited, path) || run_coverage_is_gone(coverage, path.data);
    return was_searched(coverage, path) && !has(&coverage->incomplete, path);
}

void run_coverage_free(struct run_coverage *coverage)
{
    interner_free(&coverage->audited);
    interner_free(&coverage->unreadable);
    interner_free(&coverage->excluded);
    interner_free(&coverage->searched);
    interner_free(&coverage->incomplete);
    arena_free(&coverage->scratch);
}
