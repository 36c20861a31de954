#include "audit/run_coverage.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "audit/repository_paths.h"
#include "base/glob.h"

void extent_add_model(struct run_extent *extent, const char *path, bool readable)
{
    extent->failed |= intern(readable ? &extent->audited : &extent->unreadable, str_from(path)) == NO_INDEX;
}

void extent_add_folder(struct run_extent *extent, const char *folder)
{
    extent->failed |= intern(&extent->folders, str_from(folder)) == NO_INDEX;
}

static bool has(const struct interner *paths, struct str path)
{
    return intern_find(paths, path) != NO_INDEX;
}

/* A search enters no hidden folder, and counts one that it cannot read as an unreadable model. */
static bool was_searched(const struct run_extent *extent, const char *folder)
{
    struct str rest = str_from(folder);
    while (rest.size > 0 && !has(&extent->folders, rest)) {
        const char *slash = memrchr(rest.data, '/', rest.size);
        if (!slash || slash[1] == '.' || has(&extent->unreadable, rest))
            return false;
        rest.size = (size_t)(slash - rest.data);
    }
    return rest.size > 0 || has(&extent->folders, STR("/"));
}

static bool is_no_file(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR;
    return S_ISDIR(status.st_mode);
}

bool extent_misses(struct run_extent *extent, const char *path)
{
    struct arena scratch = {0};
    bool missing = !has(&extent->unreadable, str_from(path)) && was_searched(extent, path_folder(&scratch, path)) &&
                   is_no_file(path);
    extent->failed |= scratch.failed;
    arena_free(&scratch);
    return missing;
}

/* The models that a glob names. */
struct question {
    struct run_extent *extent;
    const char *folder;
    struct str glob;
    const char *top; /* the deepest folder that holds them all */
    struct arena arena;
    VEC(const char *) unread;
    struct interner visited;
};

static bool names(struct question *question, const char *path)
{
    if (!path_is_within(question->top, path))
        return false;
    struct arena scratch = {0};
    bool matches = glob_match_path(question->glob, str_from(path_relative(&scratch, question->folder, path)));
    question->extent->failed |= scratch.failed;
    arena_free(&scratch);
    return matches;
}

static bool names_any(struct question *question, const struct interner *paths)
{
    for (uint32_t i = 0; i < paths->keys.count; i++)
        if (names(question, paths->keys.items[i].data))
            return true;
    return false;
}

static bool queue_folder(struct question *question, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return true;
    uint64_t identity[] = {status.st_dev, status.st_ino};
    if (has(&question->visited, BYTES_OF(identity)))
        return true;
    question->extent->failed |=
        intern(&question->visited, BYTES_OF(identity)) == NO_INDEX || !VEC_PUSH(&question->unread, path);
    return !question->extent->failed;
}

/* False for a model that the question names and the run left out. */
static bool check_entry(struct question *question, const char *folder, const struct dirent *entry)
{
    struct str name = str_from(entry->d_name);
    bool is_model = path_names_model(name);
    if (!is_model && (entry->d_type == DT_REG || name.data[0] == '.'))
        return true;
    const char *path = path_join(&question->arena, folder, name.data);
    if (is_model && entry->d_type != DT_DIR)
        return has(&question->extent->audited, str_from(path)) || !names(question, path);
    return queue_folder(question, path);
}

static bool disk_holds_no_other(struct question *question)
{
    bool none = queue_folder(question, question->top);
    for (uint32_t i = 0; none && i < question->unread.count; i++) {
        const char *folder = question->unread.items[i];
        DIR *listing = opendir(folder);
        if (!listing) {
            question->extent->failed |= errno == ENOMEM;
            return false;
        }
        // NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this thread's own
        for (const struct dirent *entry; none && (entry = readdir(listing));)
            none = ++question->extent->entries_read <= EXTENT_MAX_ENTRIES && check_entry(question, folder, entry);
        closedir(listing);
    }
    return none;
}

static bool answer(struct question *question)
{
    struct run_extent *extent = question->extent;
    struct str fixed = {question->glob.data, strcspn(question->glob.data, GLOB_SPECIALS)};
    if (fixed.size == question->glob.size) {
        const char *path = path_absolute(&question->arena, question->folder, fixed.data);
        return has(&extent->audited, str_from(path)) || extent_misses(extent, path);
    }
    while (fixed.size > 0 && fixed.data[fixed.size - 1] != '/')
        fixed.size--;
    question->top = path_absolute(&question->arena, question->folder, arena_copy(&question->arena, fixed).data);
    if (names_any(question, &extent->unreadable))
        return false;
    return was_searched(extent, question->top) ||
           (names_any(question, &extent->audited) && disk_holds_no_other(question));
}

bool extent_includes(struct run_extent *extent, const char *folder, struct str glob)
{
    struct question question = {.extent = extent, .folder = folder, .glob = glob};
    const char *key = arena_printf(&question.arena, "%s//%s", folder, glob.data);
    uint32_t id = intern(&extent->questions, str_from(key));
    if (id == extent->answers.count)
        extent->failed |= !VEC_PUSH(&extent->answers, answer(&question));
    extent->failed |= id == NO_INDEX || question.arena.failed;
    arena_free(&question.arena);
    VEC_FREE(&question.unread);
    interner_free(&question.visited);
    return id < extent->answers.count && extent->answers.items[id];
}

void extent_free(struct run_extent *extent)
{
    interner_free(&extent->audited);
    interner_free(&extent->unreadable);
    interner_free(&extent->folders);
    interner_free(&extent->questions);
    VEC_FREE(&extent->answers);
}
