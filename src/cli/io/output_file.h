/* A file that appears whole or not at all: it is written under another name, then renamed. What is not a regular file,
 * such as /dev/stdout, is written in place. */
#pragma once

#include "base/arena.h"
#include "base/os/files.h"
#include "base/sink.h"

/* It must not move while open. Each function complains when it is false. */
struct output_file {
    struct sink sink;
    const char *name;      /* for messages */
    const char *temporary; /* NULL if written in place */
    const char *final;
    int descriptor;
    struct os_status found; /* what was there at opening; zeroed if nothing was */
    bool is_update;         /* the caller sets it if it builds on that, which then must still be there at the commit */
    struct arena arena;
    struct output_file *next_pending;
};

/* A NULL path means standard output. */
bool output_file_open(struct output_file *file, const char *path);

bool output_file_commit(struct output_file *file);
void output_file_abandon(struct output_file *file);
