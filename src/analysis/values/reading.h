/* Scans payloads on several threads, each with one small buffer. Threads share out the pieces of a large payload. */
#pragma once

#include "analysis/values/stats.h"

struct reading {
    const struct stored *stored; /* whole, and with numbers */
    const struct scan_plan *plan;
    uint32_t weight;
    struct value_stats stats; /* empty at first */
    const char *failure;      /* why it could not be read, or NULL */
};

struct reading_options {
    const struct model *model;
    int jobs;
    struct progress progress;
    struct arena *arena; /* for `failure` */
};

/* False only if memory runs out. */
bool readings_run(const struct reading_options *options, struct reading *readings, size_t count, oxa_error *error);
