/* Patterns with `*`, `?`, `[a-z]`, `[!a-z]` and `\` to quote. Time is at most pattern size times text size. */
#pragma once

#include "base/str.h"

/* What makes a pattern more than plain text. */
#define GLOB_SPECIALS "*?[]\\"

/* Whether it has a `*`, a `?` or a `[`. */
bool glob_has_wildcard(struct str pattern);

/* For tensor and node names: `*` matches `/` too. */
bool glob_match_name(struct str pattern, struct str name);

/* For relative paths: `*` stays within a folder, and a component `**` stands for any number of folders. */
bool glob_match_path(struct str pattern, struct str path);
