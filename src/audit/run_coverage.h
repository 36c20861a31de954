/* Which models and folders a run has seen. A run over part of a repository must not conclude that the waivers and
 * baseline entries of the other models are stale. */
#pragma once

#include "base/intern.h"

/* A zeroed one is ready. Paths are as path_absolute gives them. */
struct run_coverage {
    struct interner audited, unreadable;
    struct interner excluded;   /* models and folders that no run audits */
    struct interner searched;   /* folders, each with all below it */
    struct interner incomplete; /* the folders above what is unreadable */
    struct arena scratch;
    bool failed; /* memory ran out */
};

void run_coverage_add_model(struct run_coverage *coverage, const char *path, bool readable);
void run_coverage_exclude(struct run_coverage *coverage, const char *path);
void run_coverage_add_folder(struct run_coverage *coverage, const char *folder);

/* Whether the run searched the place where this model would be, and there is no such file. */
bool run_coverage_is_gone(struct run_coverage *coverage, const char *path);

/* Whether the run is known to have audited every model that `glob` names from `folder`. For a glob with wildcards, it
 * must have searched the folder in which the first one stands. */
bool run_coverage_includes(struct run_coverage *coverage, const char *folder, struct str glob);

void run_coverage_free(struct run_coverage *coverage);
