/* File paths as text, with forward slashes on every system. Results live in the arena; see arena.h for failure. */
#pragma once

#include "base/arena.h"

/* A path as a user or a caller writes it. On Windows "c:\a" becomes "C:/a"; elsewhere it is `path` itself. */
const char *path_from_native(struct arena *arena, const char *path);

/* The part of that which needs only the text, in place. */
void path_respell_windows(char *path);

/* The size of the "/" that an absolute path starts with; on Windows also of "C:/" or "//server/share". Else 0. */
size_t path_root_size(const char *path);

static inline bool path_is_absolute(const char *path)
{
    return path_root_size(path) > 0;
}

/* Whether it is absolute, and more than its root. */
bool path_has_parent(const char *path);

/* The open descriptor that "-", "/dev/stdout" or "/dev/fd/63" stands for; -1 for any other path. Such a stream is in no
 * folder, so the working folder stands in. */
int path_descriptor(const char *path);

static inline bool path_is_stream(const char *path)
{
    return path_descriptor(path) >= 0;
}

/* "a/b" for "a/b/c", "." for "c", "/" for "/c". */
const char *path_folder(struct arena *arena, const char *path);

/* `name` itself if it is absolute or `folder` is ".". */
const char *path_join(struct arena *arena, const char *folder, const char *name);

/* An absolute path without `.`, `..` or doubled slashes. `base` is absolute. Links are not followed. */
const char *path_absolute(struct arena *arena, const char *base, const char *path);

/* The way from `folder` to `path`, both as path_absolute gives them; it may start with "../". From another drive it
 * is `path` itself. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);

/* Whether `path` is `folder` or lies below it, both as path_absolute gives them. */
bool path_is_within(const char *folder, const char *path);
