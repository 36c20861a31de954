/* Which policies apply to which model. */
#pragma once

#include "command/options.h"
#include "command/warner.h"
#include "policy/policy_set.h"

/* Policies that have `exclude`. */
struct policy_chain {
    const struct policy *policy;
    const struct policy_chain *next;
};

struct opened_file {
    struct policy_set *set; /* NULL if the file is faulty */
    oxa_status status;
    const char *error;
    bool is_vetted; /* its warnings have been given */
};

/* What follows from the folder that a model is in. */
struct folder_setting {
    const char *repository;  /* absolute; NULL outside one */
    const char *policy_file; /* the nearest, absolute; or NULL */
    bool needs_examining;    /* for a file whose name is nearly a policy's */
    bool has_chain;
    const struct policy_chain *chain; /* see policies_with_exclusions */
};

/* Start zeroed, and set the members up to `searched`. */
struct policy_cache {
    const struct options *options;
    const struct warner *warner;
    bool policy_is_stream; /* that of --policy */
    const char *working_folder;
    struct interner searched; /* the folders that the command line names, absolute */
    struct interner folders, files;
    struct interner told; /* the warnings so far */
    VEC(struct folder_setting) by_folder;
    VEC(struct opened_file) by_file;
    struct arena arena;
};

/* The file that applies in an absolute folder, unless --policy is given; NULL if there is none. Without memory,
 * `arena.failed` is set. */
const char *policy_file_for(struct policy_cache *cache, const char *folder);

/* `folder` is absolute. NULL if a policy is faulty. */
const struct policy_set *policies_for_folder(struct policy_cache *cache, const char *folder, oxa_error *error);

/* Those of --policy, or of the files in and above an absolute folder. A faulty file excludes nothing, and is reported
 * only if it is some model's policy. */
const struct policy_chain *policies_with_exclusions(struct policy_cache *cache, const char *folder);

void policy_cache_free(struct policy_cache *cache);

/* Of the files in a folder without a policy whose names are nearly POLICY_FILE_NAME. */
void warn_of_near_names(const char *folder, const struct warner *warner);

/* Of a rule that `rules` turns on, and that lacks its limit in all these policies, which come from one file. */
void warn_of_idle_rules(struct policy *const *policies, size_t count, const struct warner *warner);
