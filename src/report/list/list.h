/* Every tensor of a model. The text has no path and no word on external files, so that it serves as a git textconv. */
#pragma once

#include "analysis/shapes/shapes.h"
#include "report/report.h"

/* A tensor is listed if it passes each filter that is not empty. */
struct listing {
    const struct types *types;
    const struct shapes *shapes;
    dtype_set dtypes;
    unsigned roles;
    const char *const *names; /* globs */
    size_t name_count;
    bool mlir;
};

/* For JSON, adds to the model's open entry. */
void list_write(struct report *report, const struct listing *listing);
