/* Types in MLIR's notation. What its built-in dialect lacks is written as onnx-mlir does. */
#include <inttypes.h>

#include "report/list/list.h"

static void write_element(struct sink *sink, oxa_dtype dtype)
{
    if (dtype_info(dtype)->mlir)
        sink_text(sink, dtype_info(dtype)->mlir);
    else if (dtype == OXA_STRING)
        sink_text(sink, "!onnx.String");
    else
        sink_printf(sink, "!onnx.Dtype<%" PRId32 ">", dtype);
}

static void write_tensor(struct sink *sink, struct type type, struct shape shape)
{
    sink_text(sink, shape.rank == RANK_UNKNOWN ? "tensor<*x" : "tensor<");
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        if (shape.dims[axis].size < 0)
            sink_text(sink, "?x");
        else
            sink_printf(sink, "%" PRId64 "x", shape.dims[axis].size);
    }
    write_element(sink, type.dtype);
    sink_text(sink, type.kind == TYPE_SPARSE ? ", #sparse>" : ">");
}

void mlir_write_type(struct sink *sink, const struct type_table *table, type_id id, struct shape shape)
{
    static const char *const OPENINGS[TYPE_KIND_COUNT] = {
        [TYPE_SEQUENCE] = "!onnx.Seq<", [TYPE_OPTIONAL] = "!onnx.Opt<", [TYPE_MAP] = "tuple<"};
    struct type type = type_get(table, id);
    size_t depth = 0;
    for (; OPENINGS[type.kind]; type = type_get(table, type.element), depth++) {
        sink_text(sink, OPENINGS[type.kind]);
        if (type.kind == TYPE_MAP) {
            write_element(sink, type.dtype);
            sink_text(sink, ", ");
        }
    }
    if (type_has_dtype(type))
        write_tensor(sink, type, shape);
    else
        sink_text(sink, type.kind == TYPE_OPAQUE ? "!onnx.Opaque" : "none");
    sink_repeat(sink, ">", depth);
}
