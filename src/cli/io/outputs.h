/* The reports of a run: standard output, and each --output file, which appears whole or not at all. */
#pragma once

#include "cli/args/options.h"

struct outputs {
    struct report *reports;
    size_t count;
    struct output_file *files;
};

/* Complains and returns false if a file cannot be created. */
bool outputs_open(struct outputs *outputs, const struct options *options);

/* Flushes and frees. Complains and returns false if any write failed. */
bool outputs_close(struct outputs *outputs);

/* Frees, and leaves every file as it was. */
void outputs_abandon(struct outputs *outputs);

/* Opens, calls `write` for each report, closes, and returns the exit code. */
int outputs_write(const struct options *options, void (*write)(struct report *report, const void *context),
                  const void *context);
