/* Which policies apply to which model. */
#pragma once

#include "cli/args/options.h"
#include "policy/policy.h"

/* What follows from the folder that a model is in. */
struct folder_setting {
    const char *repository;  /* absolute; NULL outside one */
    const char *policy_file; /* the nearest, absolute; or NULL */
    bool needs_examining;    /* for a file whose name is nearly a policy's */
};

/* Start as {.options}; discover_models sets `working_folder` and `searched`. */
struct policy_cache {
    const struct options *options;
    const char *working_folder;
    struct interner searched; /* the folders that the command line names, absolute */
    struct interner folders, files;
    VEC(struct folder_setting) by_folder;
    VEC(struct policy **) by_file;
    struct arena arena;
};

static inline size_t policies_per_model(const struct options *options)
{
    return options->targets.count ? options->targets.count : 1;
}

/* The file that applies in an absolute folder, unless --policy is given; NULL if there is none. Without memory,
 * `arena.failed` is set. */
const char *policy_file_for(struct policy_cache *cache, const char *folder);

/* One for each --target, or a single one. `folder` is absolute. Complains and returns false if a policy is faulty. */
bool policies_for_folder(struct policy_cache *cache, const char *folder, struct policy ***out_policies);
void policy_cache_free(struct policy_cache *cache);

/* Of the files in a folder without a policy whose names are nearly POLICY_FILE_NAME. */
void warn_of_near_names(const char *folder);

/* Of a rule that `rules` turns on, and that lacks its limit in all these policies, which come from one file. */
void warn_of_idle_rules(struct policy *const *policies, size_t count);
