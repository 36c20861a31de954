/* Where models and policies lie in their repository, as reports and fingerprints name them. Results live in the arena.
 */
#pragma once

#include "base/path.h"

/* Raw bytes, not escaped. */
struct model_paths {
    const char *given;      /* as the user wrote it, less a leading "./" */
    const char *absolute;   /* see path_absolute */
    const char *repository; /* from the root of its repository; outside one, from the working folder */
    bool is_stream;         /* it has no place of its own, and stands as "-" in the working folder */
};

/* Where a run takes place. The paths are absolute. */
struct workspace {
    const char *working_folder;
    const char *checkout;   /* the working folder's repository, or NULL */
    const char *repository; /* the first model's, else the working folder: CI formats give a policy's path from here */
};

struct workspace workspace_open(struct arena *arena, const char *working_folder);

/* `given` is kept. */
struct model_paths workspace_locate(struct workspace *workspace, struct arena *arena, const char *given,
                                    bool is_stream);

/* As path_relative; but if links to folders make that climb further than the real paths need, between those. */
const char *path_between(struct arena *arena, const char *folder, const char *path);

/* The nearest folder above the file that holds `.git`, or NULL. */
const char *path_repository_root(struct arena *arena, const char *path);

/* Whether a search takes a file of this name for a model. */
bool path_names_model(struct str name);
