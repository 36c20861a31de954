/* What Git LFS, git-annex and DVC leave in place of a large file. */
#pragma once

#include "base/str.h"

enum {
    HEAD_SIZE = 1024,
    POINTER_TEXT_SIZE = 128
};

/* Given a file's first HEAD_SIZE bytes: "a Git LFS pointer to a 417.6 MiB file; run `git lfs pull`", or NULL. */
const char *pointer_text(struct str head, char space[POINTER_TEXT_SIZE]);

/* Why there is nothing at `path`, if something nearby tells; else NULL. */
const char *missing_file_hint(const char *path);
