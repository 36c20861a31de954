#include "cli/run/discover.h"

#include <errno.h>

#include "audit/repository_paths.h"
#include "base/file.h"
#include "base/intern.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"
#include "cli/run/exclusions.h"

enum {
    NAMED_FILES = 3
};

struct search {
    const struct options *options;
    struct policy_cache *policies;
    struct discovery *found;
    const char *root; /* the argument being searched */
    word_list folders, linked_folders;
    struct interner visited, listed;
    word_list passed_over; /* files that may hold a model in another format */
    enum exclusion_scope scope;
    bool obeys_policies;  /* for the argument being searched */
    const char *stand_in; /* for a side of `diff`: the new folder, as which `root` is taken; else NULL */
    uint64_t link;        /* likewise: the last link on the way to the folder being searched */
    struct os_status other_side;
    struct arena scratch;
    bool flag_has_matched; /* --exclude */
    bool failed;
};

static void push(struct search *search, word_list *list, const char *path)
{
    search->failed |= !VEC_PUSH(list, path);
}

static const char *absolute_path(struct search *search, const char *path)
{
    return path_absolute(&search->found->arena, search->found->working_folder, path);
}

typedef bool exclusion_test(struct policy_cache *cache, struct arena *arena, const struct found_path *found);

static bool is_excluded(struct search *search, const char *path, exclusion_test *test)
{
    struct arena *arena = &search->scratch;
    const char *working_folder = search->found->working_folder;
    arena_reset(arena);
    struct found_path found = {path, path_absolute(arena, working_folder, path),
                               path_absolute(arena, working_folder, search->root)};
    if (search->stand_in) {
        found.given = path_join(arena, search->stand_in, path_relative(arena, found.root, found.absolute));
        found.absolute = path_absolute(arena, working_folder, found.given);
        found.root = path_absolute(arena, working_folder, search->stand_in);
    }
    bool excluded = !arena->failed && test(search->policies, arena, &found);
    search->failed |= arena->failed;
    return excluded;
}

static bool is_left_out(struct search *search, const char *path)
{
    bool by_flag = search->options->excludes.count && is_excluded(search, path, is_excluded_by_flag);
    search->flag_has_matched |= by_flag;
    return by_flag || (search->obeys_policies && is_excluded(search, path, is_excluded_by_policy));
}

static void add_path(struct search *search, word_list *list, const char *path)
{
    push(search, is_left_out(search, path) ? &search->found->excluded : list, path);
}

static bool may_hold_model(struct str name)
{
    static const char ENDINGS[][12] = {".ort",     ".onnxtxt", ".onnxtext", ".zip",      ".7z",
                                       ".tar",     ".tgz",     ".tar.gz",   ".tar.xz",   ".tar.bz2",
                                       ".tar.zst", ".onnx.gz", ".onnx.xz",  ".onnx.bz2", ".onnx.zst"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS) && name.data[0] != '.'; i++) {
        size_t size = strlen(ENDINGS[i]);
        if (name.size > size && str_is_any_case(str_after(name, name.size - size), ENDINGS[i]))
            return true;
    }
    return false;
}

/* "a.onnx" for "a.onnx.dvc"; else absent. */
static struct str dvc_model(struct str name)
{
    if (!str_ends_with(name, ".dvc"))
        return (struct str){0};
    name.size -= strlen(".dvc");
    return path_names_model(name) ? name : (struct str){0};
}

static bool is_wanted_though_hidden(struct search *search, const char *folder, struct str name)
{
    if (search->options->includes.count == 0 || str_is(name, ".") || str_is(name, ".."))
        return false;
    struct arena *arena = &search->found->arena;
    const char *path = absolute_path(search, path_join(arena, folder, name.data));
    return is_named_by_include(search->options, path_relative(arena, absolute_path(search, search->root), path));
}

static void add_entry(struct search *search, const char *folder, struct os_folder *stream, struct os_entry entry)
{
    struct arena *arena = &search->found->arena;
    struct str name = str_from(entry.name);
    enum os_kind kind =
        entry.kind == OS_LINK || entry.kind == OS_UNKNOWN ? os_folder_follow(stream, name.data) : entry.kind;
    bool is_folder = kind == OS_FOLDER;
    bool is_broken = kind == OS_UNKNOWN;
    if (is_folder && (name.data[0] != '.' || is_wanted_though_hidden(search, folder, name)))
        add_path(search, entry.kind == OS_FOLDER ? &search->folders : &search->linked_folders,
                 path_join(arena, folder, name.data));
    else if (!is_folder && path_names_model(name))
        add_path(search, &search->found->models, path_join(arena, folder, name.data));
    else if (!is_folder && dvc_model(name).data) /* a model that DVC has not pulled must not go unnoticed */
        add_path(search, &search->found->models, path_join(arena, folder, arena_copy(arena, dvc_model(name)).data));
    else if (is_broken && name.data[0] != '.')
        add_path(search, &search->found->broken_links, path_join(arena, folder, name.data));
    else if (!is_folder && may_hold_model(name) && !is_left_out(search, path_join(arena, folder, name.data)))
        push(search, &search->passed_over, path_join(arena, folder, name.data));
}

/* Whether the folder is met for the first time under its policy, which goes by the folder that holds it. */
static bool is_new_folder(struct search *search, const char *folder, const struct os_status *status)
{
    struct os_status holder = {.id.inode = search->link};
    if (folder != search->root && os_is_same_file(status->id, search->other_side.id))
        return false;
    const char *file = search->options->policy || search->stand_in
                           ? NULL
                           : policy_file_for(search->policies, absolute_path(search, folder));
    if (file)
        os_status(path_folder(&search->found->arena, file), &holder);
    struct os_file_id identity[] = {status->id, holder.id};
    return intern_is_new(&search->visited, BYTES_OF(identity), &search->failed);
}

static void search_folder(struct search *search, const char *folder)
{
    struct os_status status;
    struct os_folder *stream = os_folder_open(folder);
    bool readable = stream && os_status(folder, &status);
    if (readable && is_new_folder(search, folder, &status)) {
        for (struct os_entry entry; os_folder_next(stream, &entry);)
            add_entry(search, folder, stream, entry);
        readable = errno == 0;
    }
    if (!readable)
        push(search, &search->found->models, folder);
    os_folder_close(stream);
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
        struct os_status link;
        search->link =
            search->stand_in && next && os_link_status(search->linked_folders.items[next], &link) ? link.id.inode : 0;
        search_folder(search, search->linked_folders.items[next]);
        while (search->folders.count && !search->failed)
            search_folder(search, search->folders.items[--search->folders.count]);
    }
    if (models->count > first_model)
        qsort(models->items + first_model, models->count - first_model, sizeof(const char *), compare_paths);
    /* Beside other paths, a folder that was never filled would pass without a word. */
    else if (!search->stand_in && search->options->arguments.count > 1 && search->visited.keys.count > visited_before)
        warn("%s adds no model to the run", root);
    if (search->options->excludes.count == 0)
        push(search, &search->found->whole_folders, absolute_path(search, root));
}

static void add_argument(struct search *search, const char *argument)
{
    const char *path = strcmp(argument, "./-") == 0 ? argument : path_without_dot(argument);
    search->root = search->stand_in ? path : path_folder(&search->found->arena, path);
    search->obeys_policies = search->scope == EXCLUDE_ALWAYS && !path_is_stream(path);
    if (path_is_folder(path)) {
        search->obeys_policies |= !is_excluded(search, path, is_excluded_by_policy);
        search_tree(search, strcmp(path, "./") == 0 ? "." : path);
    } else {
        add_path(search, &search->found->models, path);
    }
}

static void drop_repeats(struct search *search, word_list *paths)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (intern_is_new(&search->listed, str_from(absolute_path(search, path)), &search->failed))
            paths->items[kept++] = path;
    }
    paths->count = kept;
}

/* Most such links lead to no model, so they fail no run. Leaves the paths absolute. */
static void warn_of_broken_links(struct search *search)
{
    word_list *links = &search->found->broken_links;
    VEC_SORT(links, compare_paths);
    for (uint32_t i = 0; i < links->count; i++) {
        int number = file_exists(links->items[i]) ? ENOENT : errno;
        warn("the link %s cannot be followed (%s); any model behind it is not audited", links->items[i],
             FILE_FAILURE_TEXT(number));
        links->items[i] = absolute_path(search, links->items[i]);
    }
}

static void tell_of_passed_over(struct search *search)
{
    word_list *files = &search->passed_over;
    struct sink names = {0};
    VEC_SORT(files, compare_paths);
    for (uint32_t i = 0; i < files->count && i < NAMED_FILES; i++)
        sink_printf(&names, "%s%s", i ? ", " : "", files->items[i]);
    if (files->count > NAMED_FILES)
        sink_printf(&names, " and %s more", COUNT_TEXT(files->count - NAMED_FILES));
    if (files->count)
        warn("only *.onnx files are read, so the search passed over %s", sink_contents(&names).data);
    search->failed |= names.failure != 0;
    sink_free(&names);
}

static bool complain_of_none(const struct search *search)
{
    const struct options *options = search->options;
    if (options->allow_empty) {
        warn("no model found");
        return true;
    }
    const char *where = options->arguments.count == 1 ? options->arguments.items[0] : "the working folder";
    if (search->found->excluded.count)
        return refuse("no model found: %s leaves none",
                      search->flag_has_matched ? "--exclude" : "the policy's `exclude`");
    return refuse("no model found in %s; folders are searched for *.onnx, except hidden ones",
                  options->arguments.count > 1 ? "these paths" : where);
}

static bool begin_search(struct search *search, const word_list *roots)
{
    struct discovery *found = search->found;
    char working_folder[OS_PATH_SIZE];
    *found = (struct discovery){0};
    if (!os_working_folder(working_folder))
        return refuse("cannot find the working folder: %s", ERRNO_TEXT(errno));
    found->working_folder = arena_copy(&found->arena, str_from(working_folder)).data;
    search->options = search->policies->options;
    search->policies->warner = &TERMINAL_WARNER;
    search->policies->policy_is_stream = path_is_stream(search->options->policy);
    search->policies->working_folder = found->working_folder;
    for (uint32_t i = 0; i < roots->count; i++) {
        if (path_is_folder(roots->items[i]))
            intern_is_new(&search->policies->searched, str_from(absolute_path(search, roots->items[i])),
                          &search->failed);
    }
    return true;
}

static bool end_search(struct search *search)
{
    struct discovery *found = search->found;
    drop_repeats(search, &found->models);
    drop_repeats(search, &found->excluded);
    VEC_SORT(&found->excluded, compare_paths);
    warn_of_broken_links(search);
    tell_of_passed_over(search);
    VEC_FREE(&search->passed_over);
    VEC_FREE(&search->folders);
    VEC_FREE(&search->linked_folders);
    interner_free(&search->visited);
    interner_free(&search->listed);
    arena_free(&search->scratch);
    return !(search->failed || found->arena.failed || search->policies->arena.failed) || refuse("out of memory");
}

bool discover_models(struct policy_cache *policies, enum exclusion_scope scope, struct discovery *out_discovery)
{
    const struct options *options = policies->options;
    struct search search = {.policies = policies, .found = out_discovery, .scope = scope};
    const word_list arguments =
        options->arguments.count ? options->arguments : (word_list){(const char *[]){"."}, 1, 1};
    if (!begin_search(&search, &arguments))
        return false;
    for (uint32_t i = 0; i < arguments.count; i++)
        add_argument(&search, arguments.items[i]);
    return end_search(&search) && (out_discovery->models.count > 0 || complain_of_none(&search));
}

bool discover_side(struct policy_cache *policies, bool is_old, struct discovery *out_discovery)
{
    const word_list *folders = &policies->options->arguments;
    struct search search = {.policies = policies, .found = out_discovery, .stand_in = folders->items[1]};
    if (!begin_search(&search, &(word_list){&search.stand_in, 1, 1}))
        return false;
    os_status(folders->items[is_old], &search.other_side);
    add_argument(&search, folders->items[!is_old]);
    search.passed_over.count = is_old ? 0 : search.passed_over.count;
    return end_search(&search);
}

void discovery_free(struct discovery *discovery)
{
    VEC_FREE(&discovery->models);
    VEC_FREE(&discovery->whole_folders);
    VEC_FREE(&discovery->broken_links);
    VEC_FREE(&discovery->excluded);
    arena_free(&discovery->arena);
}
