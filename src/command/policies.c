#include "command/policies.h"

#include "base/file.h"
#include "base/path.h"
#include "policy/yaml/document.h"

/* The folder's row in `by_folder`, or NO_INDEX without memory. */
static uint32_t find_setting(struct policy_cache *cache, const char *folder)
{
    uint32_t id = intern_find(&cache->folders, str_from(folder));
    if (id != NO_INDEX || cache->arena.failed)
        return id;
    struct folder_setting setting = {0};
    if (file_entry_in(&cache->arena, folder, ".git")) {
        setting.repository = arena_copy(&cache->arena, str_from(folder)).data;
    } else if (path_has_parent(folder)) {
        uint32_t parent = find_setting(cache, path_folder(&cache->arena, folder));
        if (parent == NO_INDEX)
            return NO_INDEX;
        setting = cache->by_folder.items[parent];
    }
    const char *own = cache->options->policy ? NULL : file_entry_in(&cache->arena, folder, POLICY_FILE_NAME);
    if (own)
        setting.policy_file = own;
    setting.has_chain = false;
    setting.needs_examining = !own && !cache->options->policy;
    return VEC_PUSH(&cache->by_folder, setting) ? intern(&cache->folders, str_from(folder)) : NO_INDEX;
}

/* Whether the run came into the repository from outside, on its way to `folder`: it is part of another and does not
 * hold the working folder, or a search entered it. A search of a folder below the working folder sets out from there.
 */
static bool was_entered(struct policy_cache *cache, const char *repository, const char *folder)
{
    const char *working_folder = cache->working_folder;
    bool is_outside = !path_is_within(repository, working_folder);
    uint32_t outer = is_outside ? find_setting(cache, path_folder(&cache->arena, repository)) : NO_INDEX;
    cache->arena.failed |= is_outside && outer == NO_INDEX;
    if (outer != NO_INDEX && cache->by_folder.items[outer].repository)
        return true;
    size_t size = is_outside && path_is_within(working_folder, repository) ? strlen(folder) : strlen(repository) - 1;
    for (size_t root = path_root_size(folder), end = root; end <= size; end++) {
        if ((end == root || folder[end] == '/' || !folder[end]) &&
            intern_find(&cache->searched, (struct str){folder, end}) != NO_INDEX)
            return true;
    }
    return false;
}

/* The nearest file at or above `from`, for the models of `folder`. */
static const char *find_policy_file(struct policy_cache *cache, const char *from, const char *folder)
{
    for (;;) {
        uint32_t id = find_setting(cache, from);
        cache->arena.failed |= id == NO_INDEX;
        if (id == NO_INDEX)
            return NULL;
        struct folder_setting setting = cache->by_folder.items[id];
        if (setting.policy_file || !setting.repository || !was_entered(cache, setting.repository, folder))
            return setting.policy_file;
        from = path_folder(&cache->arena, setting.repository);
    }
}

const char *policy_file_for(struct policy_cache *cache, const char *folder)
{
    return find_policy_file(cache, folder, folder);
}

/* The file that would apply to `folder` if `file` were not there; or NULL. */
static const char *outer_policy_file(struct policy_cache *cache, const char *file, const char *folder)
{
    const char *holder = path_folder(&cache->arena, file);
    uint32_t id = intern_find(&cache->folders, str_from(holder));
    const char *repository = id == NO_INDEX ? NULL : cache->by_folder.items[id].repository;
    if (id == NO_INDEX || !path_has_parent(holder) ||
        (repository && strcmp(repository, holder) == 0 && !was_entered(cache, repository, folder)))
        return NULL;
    return find_policy_file(cache, path_folder(&cache->arena, holder), folder);
}

/* Those at and above `folder` in which a policy was looked for in vain. */
static void examine_folders(struct policy_cache *cache, const char *folder)
{
    for (;; folder = path_folder(&cache->arena, folder)) {
        uint32_t id = intern_find(&cache->folders, str_from(folder));
        if (id == NO_INDEX || !cache->by_folder.items[id].needs_examining)
            return;
        cache->by_folder.items[id].needs_examining = false;
        warn_of_near_names(path_relative(&cache->arena, cache->working_folder, folder), cache->warner);
    }
}

/* Many policies may extend one file, whose mistakes are told once. */
static bool is_news(struct policy_cache *cache, struct str text)
{
    return intern_is_new(&cache->told, text, &cache->arena.failed);
}

static void warn_of_files(struct policy_cache *cache, const struct policy *policy)
{
    for (const struct policy_file *file = policy->files; file < policy->files + policy->file_count; file++) {
        if (file->is_empty && is_news(cache, str_from(file->path)))
            warner_say(cache->warner, "%s is empty, so it restricts nothing", file->path);
    }
    for (; policy; policy = policy->fallback) {
        struct str rest = str_from(policy->warnings);
        for (struct str line; str_split(&rest, '\n', &line) && line.size;) {
            if (is_news(cache, line))
                warner_say(cache->warner, "%.*s", (int)line.size, line.data);
        }
    }
}

/* A stream goes by a name with no folder in it, so that the paths that it holds start from the working folder. */
static struct policy_set *open_set(struct policy_cache *cache, const char *path, oxa_error *error)
{
    struct policy_source source = {.path = path};
    if (cache->policy_is_stream) {
        source.path = "<stream>";
        if (!file_read_all(&cache->arena, path, DOCUMENT_MAX_BYTES, &source.yaml, error))
            return NULL;
        if (source.yaml.size == 0) {
            error_format(error, OXA_INVALID_POLICY, "--policy: %s is empty; did the command that fills it fail?", path);
            return NULL;
        }
    }
    return policy_set_open(source, &cache->options->targets, error);
}

/* `file` is absolute, or NULL for what the command line gives. NULL without memory; else valid until the next call. */
static struct opened_file *open_file(struct policy_cache *cache, const char *file)
{
    uint32_t id = VEC_RESERVE(&cache->by_file, 1) ? intern(&cache->files, str_from(file)) : NO_INDEX;
    cache->arena.failed |= id == NO_INDEX;
    if (id == cache->by_file.count) {
        oxa_error error;
        const char *path = file ? path_relative(&cache->arena, cache->working_folder, file) : cache->options->policy;
        struct opened_file opened = {.set = open_set(cache, path, &error)};
        opened.status = opened.set ? OXA_OK : error.status;
        opened.error = opened.set ? NULL : arena_copy(&cache->arena, str_from(error.message)).data;
        cache->by_file.items[cache->by_file.count++] = opened;
    }
    return cache->arena.failed ? NULL : &cache->by_file.items[id];
}

static bool is_lost(int64_t outer, int64_t inner)
{
    return outer != NO_LIMIT && inner == NO_LIMIT;
}

/* No built-in target sets these, so they are a team's own. */
static bool loses_budget(const struct limits *outer, const struct limits *inner)
{
    return is_lost(outer->weight_bytes, inner->weight_bytes) ||
           is_lost(outer->activation_bytes, inner->activation_bytes) ||
           is_lost(outer->memory_bytes, inner->memory_bytes);
}

static bool reads_file(struct policy_cache *cache, const struct policy *policy, const char *file)
{
    bool found = false;
    for (int i = 0; !found && i < policy->file_count; i++)
        found = strcmp(path_absolute(&cache->arena, cache->working_folder, policy->files[i].path), file) == 0;
    return found;
}

/* A folder that only names its own runtimes is rarely meant to escape the limits above it. */
static void warn_of_lost_limits(struct policy_cache *cache, const struct policy *policy, const char *file,
                                const char *folder)
{
    struct arena *arena = &cache->arena;
    const char *outer = policy->stands_apart ? NULL : outer_policy_file(cache, file, folder);
    const struct opened_file *opened = outer && !reads_file(cache, policy, outer) ? open_file(cache, outer) : NULL;
    if (!opened || !opened->set)
        return;
    const struct policy *above = opened->set->policies.items[0];
    if (loses_budget(&above->limits, &policy->limits) ||
        (policy->file_count == 1 && (above->targets.count || policy->targets.count)))
        warner_say(
            cache->warner,
            "%s does not extend %s, whose limits and waivers do not apply there; list its runtimes in `targets`, "
            "with `extends: %s`, or with `extends: null` if that is meant",
            path_relative(arena, cache->working_folder, file), path_relative(arena, cache->working_folder, outer),
            path_relative(arena, path_folder(arena, file), outer));
}

const struct policy_set *policies_for_folder(struct policy_cache *cache, const char *folder, oxa_error *error)
{
    const char *file = policy_file_for(cache, folder);
    /* The library starts afresh for each model, and so would list a folder once for every model in it. */
    if (!cache->arena.failed && !cache->options->is_library)
        examine_folders(cache, folder);
    struct opened_file *opened = open_file(cache, file);
    if (!opened || !opened->set) {
        error_format(error, opened ? opened->status : OXA_NO_MEMORY, "%s", opened ? opened->error : "out of memory");
        return NULL;
    }
    if (opened->is_vetted)
        return opened->set;
    opened->is_vetted = true;
    const struct policy_set *set = opened->set;
    struct policy *const *policies = set->policies.items;
    warn_of_files(cache, policies[0]);
    warn_of_idle_rules(policies, set->policies.count, cache->warner);
    if (file)
        warn_of_lost_limits(cache, policies[0], file, folder);
    return set;
}

static const struct policy_chain *link_policy(struct policy_cache *cache, const char *file,
                                              const struct policy_chain *chain)
{
    const struct opened_file *opened = open_file(cache, file);
    if (!opened || !opened->set || opened->set->policies.items[0]->exclusions.count == 0)
        return chain;
    struct policy_chain *link = ARENA_NEW(&cache->arena, struct policy_chain, 1);
    if (link)
        *link = (struct policy_chain){opened->set->policies.items[0], chain};
    return link;
}

const struct policy_chain *policies_with_exclusions(struct policy_cache *cache, const char *folder)
{
    uint32_t id = find_setting(cache, folder);
    cache->arena.failed |= id == NO_INDEX;
    if (id == NO_INDEX || cache->by_folder.items[id].has_chain)
        return id == NO_INDEX ? NULL : cache->by_folder.items[id].chain;
    const struct policy_chain *chain = cache->options->policy ? link_policy(cache, NULL, NULL) : NULL;
    for (const char *file = policy_file_for(cache, folder); file; file = outer_policy_file(cache, file, folder))
        chain = link_policy(cache, file, chain);
    cache->by_folder.items[id].has_chain = true;
    cache->by_folder.items[id].chain = chain;
    return chain;
}

void policy_cache_free(struct policy_cache *cache)
{
    for (uint32_t i = 0; i < cache->by_file.count; i++)
        policy_set_free(cache->by_file.items[i].set);
    interner_free(&cache->searched);
    interner_free(&cache->folders);
    interner_free(&cache->files);
    interner_free(&cache->told);
    VEC_FREE(&cache->by_folder);
    VEC_FREE(&cache->by_file);
    arena_free(&cache->arena);
}
