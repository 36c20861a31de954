#include "cli/run/exclusions.h"

#include "audit/repository_paths.h"
#include "base/glob.h"

struct pattern {
    struct str glob; /* less a leading "./" and a trailing "/" */
    bool has_dot;
    bool by_name; /* it matches any one name in a path */
};

const char *path_without_dot(const char *path)
{
    while (path[0] == '.' && path[1] == '/' && path[strspn(path + 1, "/") + 1])
        path += strspn(path + 1, "/") + 1;
    return path;
}

static struct pattern pattern_of(const char *text)
{
    struct str glob = str_from(path_without_dot(text));
    glob.size -= glob.size > 1 && str_ends_with(glob, "/");
    return (struct pattern){glob, glob.data != text, glob.data == text && !str_contains(glob, "/")};
}

/* Whether the pattern matches the path or a folder above it. */
static bool matches(struct pattern pattern, const char *path)
{
    struct str rest = str_from(path);
    for (struct str name; str_split(&rest, '/', &name);) {
        struct str prefix = {path, (size_t)(name.data - path) + name.size};
        if (pattern.by_name ? !str_is(name, "..") && glob_match_name(pattern.glob, name)
                            : glob_match_path(pattern.glob, prefix))
            return true;
    }
    return false;
}

/* Patterns go by the path from the working folder, or from the folder that is searched. One that starts with "./" goes
 * by the second only outside the working folder. */
static bool matches_as_flag(struct pattern pattern, const char *working_folder, struct arena *arena,
                            const struct found_path *found)
{
    bool is_outside = !path_is_within(working_folder, found->absolute);
    return ((is_outside || !pattern.has_dot) && matches(pattern, path_relative(arena, found->root, found->absolute))) ||
           (str_contains(pattern.glob, "/") && matches(pattern, found->given)) ||
           (!is_outside && matches(pattern, path_relative(arena, working_folder, found->absolute)));
}

bool is_excluded_by_flag(struct policy_cache *cache, struct arena *arena, const struct found_path *found)
{
    const word_list *patterns = &cache->options->excludes;
    for (uint32_t i = 0; i < patterns->count; i++) {
        if (matches_as_flag(pattern_of(patterns->items[i]), cache->working_folder, arena, found))
            return true;
    }
    return false;
}

static bool policy_excludes(const struct policy *policy, const char *working_folder, struct arena *arena,
                            const struct found_path *found)
{
    const char *path = "";
    for (uint32_t i = 0; i < policy->exclusions.count; i++) {
        const struct exclusion *exclusion = &policy->exclusions.items[i];
        if (i == 0 || exclusion->folder != exclusion[-1].folder)
            path = path_between(arena, exclusion->folder, found->absolute);
        struct pattern pattern = pattern_of(exclusion->glob.data);
        bool is_outside = str_starts_with(str_from(path), "../") || path_is_absolute(path);
        /* The way from a policy elsewhere passes folders that are no part of the run, and whose names do not count. */
        if (is_outside && pattern.by_name
                ? matches_as_flag(pattern, working_folder, arena, found)
                : is_outside == str_starts_with(pattern.glob, "../") && matches(pattern, path))
            return true;
    }
    return false;
}

bool is_excluded_by_policy(struct policy_cache *cache, struct arena *arena, const struct found_path *found)
{
    const struct policy_chain *chain = policies_with_exclusions(cache, path_folder(arena, found->absolute));
    while (chain && !policy_excludes(chain->policy, cache->working_folder, arena, found))
        chain = chain->next;
    return chain != NULL;
}

bool is_included(const struct options *options, const char *relative)
{
    /* "." is the folder itself, which could not be read. */
    bool included = options->includes.count == 0 || strcmp(relative, ".") == 0;
    for (uint32_t i = 0; !included && i < options->includes.count; i++) {
        struct pattern pattern = pattern_of(options->includes.items[i]);
        included =
            str_is(pattern.glob, ".") || path_is_within(pattern.glob.data, relative) || matches(pattern, relative);
    }
    return included;
}

bool is_named_by_include(const struct options *options, const char *relative)
{
    bool named = false;
    for (uint32_t i = 0; !named && i < options->includes.count; i++)
        named = path_is_within(relative, path_without_dot(options->includes.items[i]));
    return named;
}
