/* How much of a model repository a run has seen, so that a run over a part judges nothing about the rest. */
#pragma once

#include "base/error.h"
#include "base/intern.h"

enum {
    EXTENT_MAX_ENTRIES = 50000 /* of folders, read in one run in search of models that it left out */
};

/* A zeroed one is ready. Paths are as path_absolute gives them. */
struct run_extent {
    struct interner audited, unreadable;
    struct interner folders; /* searched whole */
    struct interner questions;
    VEC(bool) answers;
    int64_t entries_read;
    bool failed; /* memory ran out */
};

void extent_add_model(struct run_extent *extent, const char *path, bool readable);
void extent_add_folder(struct run_extent *extent, const char *folder);

/* Whether the run searched the place where this model would be, and there is no such file. */
bool extent_misses(struct run_extent *extent, const char *path);

/* Whether the run audited every model that `glob` names from `folder`. False if that cannot be told. */
bool extent_includes(struct run_extent *extent, const char *folder, struct str glob);

void extent_free(struct run_extent *extent);
