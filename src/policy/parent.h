/* The policy that a folder's own inherits from, if that lists `targets` and does not have the key `extends`. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* The nearest POLICY_FILE_NAME above the folder of `path`, within its repository. `*out_parent` is NULL if there is
 * none, or if `path` has another name. It is absolute only if `path` is. */
bool policy_find_parent(struct arena *arena, const char *path, const char **out_parent, oxa_error *error);
