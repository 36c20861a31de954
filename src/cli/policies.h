/* Which policies apply to which model. */
#pragma once

#include "cli/options.h"
#include "policy/policy.h"

/* What follows from the folder that a model is in. */
struct setting {
    const char *repository;   /* absolute; NULL outside one */
    const char *policy_file;  /* the nearest, absolute; or NULL */
    struct policy **policies; /* one for each --target, or a single one */
};

/* Start as {.options, .working_folder}. */
struct policy_cache {
    const struct options *options;
    const char *working_folder;
    struct interner folders, files;
    VEC(struct setting) by_folder;
    VEC(struct policy **) by_file;
    struct arena arena;
};

static inline size_t policies_per_model(const struct options *options)
{
    return options->targets.count ? options->targets.count : 1;
}

/* `folder` is absolute. Complains and returns false if a policy is faulty. */
bool policies_for_folder(struct policy_cache *cache, const char *folder, struct setting *out_setting);
void policy_cache_free(struct policy_cache *cache);
