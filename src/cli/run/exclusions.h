/* What --exclude, and `exclude` in a policy, leave out of a run. */
#pragma once

#include "command/policies.h"

/* A model or a folder. The paths in it last as long as the call. */
struct found_path {
    const char *given;    /* as the search came to it */
    const char *absolute; /* see path_absolute */
    const char *root;     /* absolute: the folder that is searched, or that holds a model which was named */
};

/* Without memory, each sets `arena->failed`. */
bool is_excluded_by_flag(struct policy_cache *cache, struct arena *arena, const struct found_path *found);

/* Every policy at or above its folder counts, so that a model is left out however a run comes to it. */
bool is_excluded_by_policy(struct policy_cache *cache, struct arena *arena, const struct found_path *found);

/* Whether there is no --include, or one matches this path from the folder that is searched. */
bool is_included(const struct options *options, const char *relative);

/* Whether some --include spells out this path, or one below it. */
bool is_named_by_include(const struct options *options, const char *relative);

/* Less any leading "./". */
const char *path_without_dot(const char *path);
