/* What a path means to a run: a model, a place in a repository. Results live in the arena. */
#pragma once

#include "base/path.h"

/* As path_relative; but if one of the two is spelt through a link to a folder, the way between the real places. */
const char *path_between(struct arena *arena, const char *folder, const char *path);

/* The nearest folder above the file that holds `.git`, or NULL. */
const char *path_repository_root(struct arena *arena, const char *path);

/* Whether a search takes a file of this name for a model. */
bool path_names_model(struct str name);
