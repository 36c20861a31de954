/* Which policies apply to which model. */
#pragma once

#include "cli/args/options.h"
#include "policy/policy.h"

/* What follows from the folder that a model is in. */
struct setting {
    const char *repository;   /* absolute; NULL outside one */
    const char *policy_file;  /* the nearest, absolute; or NULL */
    struct policy **policies; /* one for each --target, or a single one */
    bool needs_examining;     /* for a file whose name is nearly a policy's */
};

/* Start as {.options}; discover_models sets `working_folder` and `searched`. */
struct policy_cache {
    const struct options *options;
    const char *working_folder;
    struct interner searched; /* the folders that the command line names, absolute */
    struct interner folders, files;
    VEC(struct setting) by_folder;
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

/* `folder` is absolute. Complains and returns false if a policy is faulty. */
bool policies_for_folder(struct policy_cache *cache, const char *folder, struct setting *out_setting);
void policy_cache_free(struct policy_cache *cache);
