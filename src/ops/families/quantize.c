/* Conversions between floats and quantized integers. A quantized form of another operator stands beside that one. */
#include <inttypes.h>

#include "ops/rule/shape_rule.h"

static void check_blocks(struct node_view *view, struct shape scale, int32_t axis, int64_t block)
{
    struct shape input = view_shape(view, 0);
    bool fits = scale.rank == input.rank;
    for (int32_t index = 0; fits && index < input.rank; index++) {
        struct dim wanted = input.dims[index];
        if (index == axis)
            wanted = dim_is_known(wanted) ? dim_of(wanted.size / block + (wanted.size % block != 0)) : DIM_UNKNOWN;
        fits = !dim_differs(scale.dims[index], wanted);
    }
    if (!fits)
        view_fail_shapes(view, "its scale does not have one entry for each block of its input", scale, input);
}

/* A scale is for the whole tensor, for each index of an axis, or for each block along it. */
static void shape_quantizer(struct node_view *view)
{
    shape_same(view);
    view->loads = true;
    struct shape input = view_shape(view, 0);
    struct shape scale = view_shape(view, 1);
    int64_t count = shape_elements(scale);
    int64_t zero_points = shape_elements(view_shape(view, 2));
    int64_t block = view_int(view, "block_size", 0);
    int32_t axis = 0;
    if (count >= 0 && zero_points >= 0 && count != zero_points)
        view_fail_shapes(view, "its scale and its zero point differ", scale, view_shape(view, 2));
    if (count <= 1 || !view_axis(view, view_int(view, "axis", 1), input.rank, &axis))
        return;
    if (block > 0)
        check_blocks(view, scale, axis, block);
    else if (scale.rank != 1)
        view_fail(view, "its scale has rank %d, and it has no block_size", scale.rank);
    else if (!view_match(view, scale.dims[0], input.dims[axis]))
        view_fail(view, "it has %" PRId64 " scales, but axis %d has size %" PRId64, count, axis, input.dims[axis].size);
}

static const struct attribute_rule BLOCKS[] = {BETWEEN("block_size", 0, INT32_MAX), {0}};

const struct op_info QUANTIZE_OPS[] = {
    {"QuantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .dtype = OXA_UINT8},
     .shape = shape_quantizer, .attributes = BLOCKS, .divisors = IN(1), .scales = IN(1), .zero_points = IN(2),
     .is_quantizer = true},
    {"DequantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .like = IN(1)},
     .shape = shape_quantizer, .attributes = BLOCKS, .scales = IN(1), .zero_points = IN(2), .is_quantizer = true},
    {"DynamicQuantizeLinear", ONNX, PATTERN("$0;;"), .measures_scale = true},
    {"QuantizeWithOrder", MICROSOFT, .shape = shape_same, .scales = IN(1)},
    {"DequantizeWithOrder", MICROSOFT, .type = {type_by_attribute, .attribute = "to"}, .shape = shape_same,
     .scales = IN(1)},
    {"DequantizeBFP", MICROSOFT, .type = {type_by_attribute, .attribute = "dtype"}},
    {0},
};
