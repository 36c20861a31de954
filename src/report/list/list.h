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

void list_write(struct report *report, const char *path, const struct listing *listing);

/* A type in MLIR's notation: "tensor<?x3xf32>", "tensor<*xf32>", "!onnx.Seq<tensor<2xi64>>"; "none" if the type is
 * unknown. */
void mlir_write_type(struct sink *sink, const struct type_table *table, type_id id, struct shape shape);
