/* File paths as text. Results live in the arena; see arena.h for failure. */
#pragma once

#include "base/arena.h"

/* "a/b" for "a/b/c", "." for "c", "/" for "/c". */
const char *path_folder(struct arena *arena, const char *path);

/* `name` itself if it is absolute or `folder` is ".". */
const char *path_join(struct arena *arena, const char *folder, const char *name);

/* An absolute path without `.`, `..` or doubled slashes. `base` is absolute. Links are not followed. */
const char *path_absolute(struct arena *arena, const char *base, const char *path);

/* The way from `folder` to `path`, both as path_absolute gives them; it may start with "../". */
const char *path_relative(struct arena *arena, const char *folder, const char *path);

/* Whether `path` is `folder` or lies below it, both as path_absolute gives them. */
bool path_is_within(const char *folder, const char *path);
