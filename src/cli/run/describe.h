/* The loop that `size`, `list` and `values` share: find each model, analyse it, and write it to each report. */
#pragma once

#include "analysis/analysis.h"
#include "cli/io/input_file.h"
#include "cli/io/outputs.h"

struct subject {
    const char *path; /* as given, less a leading "./"; raw bytes */
    struct analysis *analysis;
};

struct describer {
    bool needs_shapes; /* bound by the model's policy and the command line */

    /* Optional: the work that can fail, before anything is written. On failure the model is reported unreadable. */
    bool (*prepare)(void *context, const struct subject *subject, oxa_error *error);

    /* For JSON, adds members to the model's entry, which is open and has `path` and `status`. */
    void (*write)(void *context, const struct subject *subject, struct report *report);

    /* Optional: frees what a successful `prepare` made, and gives the model's exit code. */
    int (*release)(void *context);

    /* Optional: ends a report other than JSON, after the last model. */
    void (*finish)(void *context, struct report *report);

    void *context;
};

/* Returns the exit code. */
int describe_models(const struct options *options, const struct describer *describer);
