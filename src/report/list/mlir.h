/* Types in MLIR's notation. What its built-in dialect lacks is written as onnx-mlir does. */
#pragma once

#include "model/shape.h"
#include "model/type.h"

/* "tensor<?x3xf32>", "tensor<*xf32>", "!onnx.Seq<tensor<2xi64>>"; "none" if the type is unknown. */
void mlir_write_type(struct sink *sink, const struct type_table *table, type_id id, struct shape shape);
