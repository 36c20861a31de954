#include "cli/discover.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audit/places.h"
#include "base/glob.h"
#include "base/intern.h"
#include "cli/operand.h"
#include "cli/terminal.h"

struct search {
    const struct options *options;
    struct discovery *found;
    const char *root; /* the operand being searched */
    word_list folders, linked_folders;
    struct interner visited, listed;
    bool excluded_any;
    bool failed;
};

static void push(struct search *search, word_list *list, const char *path)
{
    search->failed |= !VEC_PUSH(list, path);
}

static bool is_new(struct search *search, struct interner *seen, struct str key)
{
    uint32_t known = seen->keys.count;
    uint32_t id = intern(seen, key);
    search->failed |= id == NO_INDEX;
    return id == known;
}

static const char *without_dot(const char *path)
{
    while (path[0] == '.' && path[1] == '/' && path[strspn(path + 1, "/") + 1])
        path += strspn(path + 1, "/") + 1;
    return path;
}

/* Whether the pattern matches the path or a folder above it; or, if it has no slash, any one name in it. */
static bool matches(struct str pattern, struct str path)
{
    bool by_name = !str_contains(pattern, "/");
    struct str rest = path;
    for (struct str name; str_split(&rest, '/', &name);) {
        struct str prefix = {path.data, (size_t)(name.data - path.data) + name.size};
        if (by_name ? !str_is(name, "..") && glob_match_name(pattern, name) : glob_match_path(pattern, prefix))
            return true;
    }
    return false;
}

/* Patterns go by the path from the working folder, or from the folder that is searched. */
static bool is_excluded(struct search *search, const char *path)
{
    const word_list *patterns = &search->options->excludes;
    const char *working_folder = search->found->working_folder;
    struct arena arena = {0};
    bool excluded = false;
    for (uint32_t i = 0; !excluded && i < patterns->count; i++) {
        const char *absolute = path_absolute(&arena, working_folder, path);
        const char *root = path_absolute(&arena, working_folder, search->root);
        struct str pattern = str_from(without_dot(patterns->items[i]));
        pattern.size -= pattern.size > 1 && str_ends_with(pattern, "/");
        bool is_outside = !path_is_within(working_folder, absolute);
        excluded = matches(pattern, str_from(path_relative(&arena, root, absolute))) ||
                   (str_contains(pattern, "/") && matches(pattern, str_from(path))) ||
                   (!is_outside && matches(pattern, str_from(path_relative(&arena, working_folder, absolute))));
    }
    search->excluded_any |= excluded;
    search->failed |= arena.failed;
    arena_free(&arena);
    return excluded;
}

static void add_model(struct search *search, const char *path)
{
    if (!is_excluded(search, path))
        push(search, &search->found->models, path);
}

/* "a.onnx" for "a.onnx.dvc"; else absent. */
static struct str dvc_model(struct str name)
{
    if (!str_ends_with(name, ".dvc"))
        return (struct str){0};
    name.size -= strlen(".dvc");
    return path_names_model(name) ? name : (struct str){0};
}

static void add_entry(struct search *search, const char *folder, DIR *stream, const struct dirent *entry)
{
    struct arena *arena = &search->found->arena;
    struct str name = str_from(entry->d_name);
    struct stat status;
    bool is_folder = entry->d_type == DT_DIR;
    if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
        is_folder = fstatat(dirfd(stream), name.data, &status, 0) == 0 && S_ISDIR(status.st_mode);
    if (is_folder && name.data[0] != '.') {
        const char *path = path_join(arena, folder, name.data);
        if (!is_excluded(search, path))
            push(search, entry->d_type == DT_DIR ? &search->folders : &search->linked_folders, path);
    } else if (!is_folder && path_names_model(name)) {
        add_model(search, path_join(arena, folder, name.data));
    } else if (!is_folder && dvc_model(name).data) {
        /* A model that DVC has not pulled must not go unnoticed. */
        add_model(search, path_join(arena, folder, arena_copy(arena, dvc_model(name)).data));
    }
}

static void search_folder(struct search *search, const char *folder)
{
    struct stat status;
    DIR *stream = opendir(folder);
    bool readable = stream && fstat(dirfd(stream), &status) == 0;
    uint64_t identity[] = {readable ? status.st_dev : 0, readable ? status.st_ino : 0};
    if (readable && is_new(search, &search->visited, BYTES_OF(identity))) {
        for (const struct dirent *entry = NULL; (errno = 0, entry = readdir(stream));)
            add_entry(search, folder, stream, entry);
        readable = errno == 0;
    }
    if (!readable)
        push(search, &search->found->models, folder);
    if (stream)
        closedir(stream);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Links go after real folders, and in name order: a folder with two names is always found under the same one. */
static void search_tree(struct search *search, const char *root)
{
    word_list *models = &search->found->models;
    uint32_t first_model = models->count;
    uint32_t visited_before = search->visited.keys.count;
    search->root = root;
    search->linked_folders.count = 0;
    push(search, &search->linked_folders, root);
    for (uint32_t next = 0, sorted = 1; next < search->linked_folders.count && !search->failed; next++) {
        if (next == sorted) {
            sorted = search->linked_folders.count;
            qsort(search->linked_folders.items + next, sorted - next, sizeof(const char *), compare_paths);
        }
        search_folder(search, search->linked_folders.items[next]);
        while (search->folders.count && !search->failed)
            search_folder(search, search->folders.items[--search->folders.count]);
    }
    if (models->count > first_model)
        qsort(models->items + first_model, models->count - first_model, sizeof(const char *), compare_paths);
    /* Beside other paths, a folder that was never filled would pass without a word. */
    else if (search->options->operands.count > 1 && search->visited.keys.count > visited_before)
        warn("%s adds no model to the run", root);
    if (search->options->excludes.count == 0)
        push(search, &search->found->whole_folders,
             path_absolute(&search->found->arena, search->found->working_folder, root));
}

static void add_operand(struct search *search, const char *operand)
{
    struct stat status;
    const char *path = strcmp(operand, "./-") == 0 ? operand : without_dot(operand);
    if (!path_is_stream(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        search_tree(search, strcmp(path, "./") == 0 ? "." : path);
    } else {
        search->root = path_folder(&search->found->arena, path);
        add_model(search, path);
    }
}

static void drop_repeats(struct search *search)
{
    struct discovery *found = search->found;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->models.count; i++) {
        const char *path = found->models.items[i];
        if (is_new(search, &search->listed, str_from(path_absolute(&found->arena, found->working_folder, path))))
            found->models.items[kept++] = path;
    }
    found->models.count = kept;
}

static bool complain_of_none(const struct search *search)
{
    const struct options *options = search->options;
    const char *where = options->operands.count == 1 ? options->operands.items[0] : "the working folder";
    if (search->excluded_any)
        return refuse("no model found: --exclude leaves none");
    return refuse("no model found in %s; folders are searched for *.onnx, except hidden ones",
                  options->operands.count > 1 ? "these paths" : where);
}

bool discover_models(const struct options *options, struct discovery *out_discovery)
{
    char working_folder[PATH_MAX];
    *out_discovery = (struct discovery){0};
    if (!getcwd(working_folder, sizeof working_folder))
        return refuse("cannot find the working folder: %s", ERRNO_TEXT(errno));
    out_discovery->working_folder = arena_copy(&out_discovery->arena, str_from(working_folder)).data;
    struct search search = {.options = options, .found = out_discovery};
    for (uint32_t i = 0; i < options->operands.count || i == 0; i++)
        add_operand(&search, options->operands.count ? options->operands.items[i] : ".");
    drop_repeats(&search);
    VEC_FREE(&search.folders);
    VEC_FREE(&search.linked_folders);
    interner_free(&search.visited);
    interner_free(&search.listed);
    if (search.failed || out_discovery->arena.failed)
        return refuse("out of memory");
    return out_discovery->models.count > 0 || complain_of_none(&search);
}

void discovery_free(struct discovery *discovery)
{
    VEC_FREE(&discovery->models);
    VEC_FREE(&discovery->whole_folders);
    arena_free(&discovery->arena);
}
