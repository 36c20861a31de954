#include "cli/run/policies.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/io/destinations.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"
#include "policy/yaml/document.h"

/* A broken link counts: it must end in an error, not in a run without the policy. */
static const char *entry_in(struct policy_cache *cache, const char *folder, const char *name)
{
    struct stat status;
    const char *path = path_join(&cache->arena, folder, name);
    return lstat(path, &status) == 0 ? path : NULL;
}

/* The folder's row in `by_folder`, or NO_INDEX without memory. */
static uint32_t find_setting(struct policy_cache *cache, const char *folder)
{
    uint32_t id = intern_find(&cache->folders, str_from(folder));
    if (id != NO_INDEX || cache->arena.failed)
        return id;
    struct folder_setting setting = {0};
    if (entry_in(cache, folder, ".git")) {
        setting.repository = arena_copy(&cache->arena, str_from(folder)).data;
    } else if (strcmp(folder, "/") != 0) {
        uint32_t parent = find_setting(cache, path_folder(&cache->arena, folder));
        if (parent == NO_INDEX)
            return NO_INDEX;
        setting = cache->by_folder.items[parent];
    }
    const char *own = cache->options->policy ? NULL : entry_in(cache, folder, POLICY_FILE_NAME);
    if (own)
        setting.policy_file = own;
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
    for (size_t end = 1; end <= size; end++) {
        if ((end == 1 || folder[end] == '/' || !folder[end]) &&
            intern_find(&cache->searched, (struct str){folder, end}) != NO_INDEX)
            return true;
    }
    return false;
}

const char *policy_file_for(struct policy_cache *cache, const char *folder)
{
    for (const char *from = folder;;) {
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

/* Those at and above `folder` in which a policy was looked for in vain. */
static void examine_folders(struct policy_cache *cache, const char *folder)
{
    for (;; folder = path_folder(&cache->arena, folder)) {
        uint32_t id = intern_find(&cache->folders, str_from(folder));
        if (id == NO_INDEX || !cache->by_folder.items[id].needs_examining)
            return;
        cache->by_folder.items[id].needs_examining = false;
        warn_of_near_names(path_relative(&cache->arena, cache->working_folder, folder));
    }
}

static bool vet_files(struct policy_cache *cache, const struct policy *policy)
{
    for (const struct policy_file *file = policy->files; file < policy->files + policy->file_count; file++) {
        if (!destinations_spare(cache->options, file->path, "policy"))
            return false;
        if (file->is_empty)
            warn("%s is empty, so it restricts nothing", file->path);
    }
    for (; policy; policy = policy->fallback) {
        struct str rest = str_from(policy->warnings);
        for (struct str line; str_split(&rest, '\n', &line) && line.size;)
            warn("%.*s", (int)line.size, line.data);
    }
    return true;
}

/* A stream goes by a name with no folder in it, so that the paths that it holds start from the working folder. */
static struct policy *open_policy(struct policy_cache *cache, const char *path, const char *target, oxa_error *error)
{
    struct str yaml;
    if (!path_is_stream(path))
        return policy_open(path, target, error);
    if (!file_read_all(&cache->arena, path, DOCUMENT_MAX_BYTES, &yaml, error))
        return NULL;
    if (yaml.size == 0) {
        error_format(error, OXA_INVALID_POLICY, "--policy: %s is empty; did the command that fills it fail?", path);
        return NULL;
    }
    return policy_parse(yaml, "<stream>", target, error);
}

static bool open_policies(struct policy_cache *cache, const char *path, struct policy ***out_policies)
{
    const word_list *targets = &cache->options->targets;
    uint32_t id = intern(&cache->files, str_from(path));
    if (id < cache->by_file.count) {
        *out_policies = cache->by_file.items[id];
        return true;
    }
    struct policy **policies = arena_array(&cache->arena, policies_per_model(cache->options), sizeof(struct policy *));
    if (id == NO_INDEX || cache->arena.failed || !VEC_PUSH(&cache->by_file, policies))
        return refuse("out of memory");
    for (size_t i = 0; i < policies_per_model(cache->options); i++) {
        oxa_error error;
        policies[i] = open_policy(cache, path, targets->count ? targets->items[i] : NULL, &error);
        if (!policies[i])
            return refuse("%s", error.message);
        if (i == 0 && !vet_files(cache, policies[i]))
            return false;
    }
    warn_of_idle_rules(policies, policies_per_model(cache->options));
    *out_policies = policies;
    return true;
}

bool policies_for_folder(struct policy_cache *cache, const char *folder, struct policy ***out_policies)
{
    const char *file = policy_file_for(cache, folder);
    if (cache->arena.failed)
        return refuse("out of memory");
    examine_folders(cache, folder);
    return open_policies(
        cache, file ? path_relative(&cache->arena, cache->working_folder, file) : cache->options->policy, out_policies);
}

void policy_cache_free(struct policy_cache *cache)
{
    for (uint32_t file = 0; file < cache->by_file.count; file++) {
        for (size_t i = 0; i < policies_per_model(cache->options); i++)
            policy_free(cache->by_file.items[file][i]);
    }
    interner_free(&cache->searched);
    interner_free(&cache->folders);
    interner_free(&cache->files);
    VEC_FREE(&cache->by_folder);
    VEC_FREE(&cache->by_file);
    arena_free(&cache->arena);
}
