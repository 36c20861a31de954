/* Conversions between floats and quantized integers. A quantized form of another operator stands beside that one. */
#include <inttypes.h>

#include "ops/rule/scale_rule.h"

/* Some runtimes only count the elements, so a target decides whether their arrangement matters. */
static void check_arrangement(struct node_view *view, uint32_t slot, bool is_wrong, const char *help)
{
    if (is_wrong && view->is_sure && !view->failed)
        view_fault(view, FAULT_SCALE_SHAPE, view_input(view, slot), help,
                   "has '%s' of the right size in a shape that the specification forbids",
                   VIEW_VALUE_NAME(view, view_input(view, slot)));
}

static void check_axis_scale(struct node_view *view, struct shape scale, int64_t block)
{
    struct shape input = view_shape(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", 1), input.rank, &axis))
        return;
    struct dims blocks;
    dims_set(&blocks, input);
    blocks.at[axis] = dim_blocks(input.dims[axis], block);
    if (block > 0)
        scale_check_shape(view, 1, dims_shape(&blocks), "a scale for each block of its input");
    else if (scale.rank != 1)
        view_fail(view, "its scale has rank %d, and it has no block_size", scale.rank);
    else if (!view_match(view, scale.dims[0], input.dims[axis]))
        view_fail(view, "it has %" PRId64 " scales, but %saxis %d has size %" PRId64, scale.dims[0].size,
                  view_attribute(view, "axis") ? "" : "the default ", axis, input.dims[axis].size);
}

/* A scale is for the whole tensor, for each index of an axis, or for each block along it. */
static void shape_quantizer(struct node_view *view)
{
    shape_same(view);
    view->loads = true;
    struct shape scale = view_shape(view, 1);
    struct shape zero_point = view_shape(view, 2);
    int64_t count = shape_elements(scale);
    int64_t block = view_int(view, "block_size", 0);
    scale_check_pair(view, 1, 2);
    if (count < 0)
        return;
    if (count == 1 && (block <= 0 || scale.rank <= 1)) {
        check_arrangement(view, scale.rank > 1 ? 1 : 2, scale.rank > 1 || zero_point.rank > 1, "make it a scalar");
        return;
    }
    check_axis_scale(view, scale, block);
    check_arrangement(view, 2, shape_differs(scale, zero_point), "give it the shape of the scale");
}

/* ---- TensorRT's own, as its parser reads them ---- */

/* The second output has a scale for each block, of `block_shape` or else of `block_size` along `axis`. */
static void set_block_scales(struct node_view *view, int64_t usual_axis, int64_t usual_block)
{
    struct number_list blocks = view_list(view, "block_shape", NO_INDEX);
    struct dims scales;
    dims_set(&scales, view_shape(view, 0));
    view_set_shape(view, 0, view_shape(view, 0));
    for (int32_t axis = 0; blocks.given && axis < scales.rank; axis++) {
        struct element block = blocks.count == scales.rank ? list_at(blocks, axis) : ELEMENT_NOT_KNOWN;
        scales.at[axis] = element_is(block, -1) ? dim_of(1) : dim_blocks(scales.at[axis], element_to_dim(block).size);
    }
    int32_t axis = 0;
    if (!blocks.given && view_axis(view, view_int(view, "axis", usual_axis), scales.rank, &axis))
        scales.at[axis] = dim_blocks(scales.at[axis], view_int(view, "block_size", usual_block));
    view_set_shape(view, 1, dims_shape(&scales));
}

static void shape_blocks_of_16(struct node_view *view)
{
    set_block_scales(view, 1, 16);
}

static void shape_blocks_of_32(struct node_view *view)
{
    set_block_scales(view, -1, 32);
}

static struct type_flow named_or(const struct node_view *view, const char *attribute, oxa_dtype usual)
{
    int64_t id = view_int(view, attribute, OXA_UNDEFINED);
    return flow_new(id > OXA_UNDEFINED && id < DTYPE_COUNT ? (type_id)id : (type_id)usual);
}

static struct type_flow type_fp4_and_scale(const struct node_view *view, const struct type_query *query)
{
    return query->slot ? named_or(view, "scale_type", OXA_FLOAT8E4M3FN) : flow_new(OXA_FLOAT4E2M1);
}

static struct type_flow type_mxfp8_and_scale(const struct node_view *view, const struct type_query *query)
{
    (void)view;
    return flow_new(query->slot ? OXA_FLOAT8E8M0 : OXA_FLOAT8E4M3FN);
}

static struct type_flow type_named_and_scale(const struct node_view *view, const struct type_query *query)
{
    return named_or(view, query->slot ? "scale_type" : "output_type", OXA_FLOAT32);
}

/* The parser ignores domains; NVIDIA's exporters write `trt`. */
#define TENSORRT_QUANTIZER ONNX | TENSORRT, .is_quantizer = true, .has_no_schema = true
#define GIVES(...) .type = {type_by_attribute, "output_dtype", __VA_ARGS__}, .shape = shape_same, .scales = IN(1)

static const struct attribute_rule BLOCKS[] = {BETWEEN("block_size", 0, INT32_MAX), {0}};

const struct op_info QUANTIZE_OPS[] = {
    {"QuantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .dtype = OXA_UINT8},
     .shape = shape_quantizer, .attributes = BLOCKS, .divisors = IN(1), .scales = IN(1), .output_scale = IN(1),
     .zero_points = IN(2), .is_quantizer = true},
    {"DequantizeLinear", ONNX | MICROSOFT, .type = {type_by_attribute, "output_dtype", .like = IN(1)},
     .shape = shape_quantizer, .attributes = BLOCKS, .scales = IN(1), .zero_points = IN(2), .integer_bias = IN(0),
     .is_quantizer = true},
    {"DynamicQuantizeLinear", ONNX, PATTERN("$0;;"), .measures_scale = true},
    {"QuantizeWithOrder", MICROSOFT, .shape = shape_same, .scales = IN(1)},
    {"DequantizeWithOrder", MICROSOFT, .type = {type_by_attribute, .attribute = "to"}, .shape = shape_same,
     .scales = IN(1)},
    {"DequantizeBFP", MICROSOFT, .type = {type_by_attribute, .attribute = "dtype"}},

    {"TRT_FP8QuantizeLinear TRT_MXFP8QuantizeLinear TRT_BlockQuantize", TENSORRT_QUANTIZER,
     GIVES(.dtype = OXA_FLOAT8E4M3FN)},
    {"TRT_INT4QuantizeLinear", TENSORRT_QUANTIZER, GIVES(.dtype = OXA_INT4)},
    {"TRT_FP8DequantizeLinear TRT_INT4DequantizeLinear TRT_BlockDequantize", TENSORRT_QUANTIZER, GIVES(.like = IN(1))},
    {"TRT_MXFP8DequantizeLinear", TENSORRT_QUANTIZER, GIVES(.dtype = OXA_FLOAT32)},
    {"TRT_FP4DynamicQuantize", TENSORRT_QUANTIZER, .type.infer = type_fp4_and_scale, .shape = shape_blocks_of_16,
     .scales = IN(1)},
    {"TRT_MXFP8DynamicQuantize", TENSORRT_QUANTIZER, .type.infer = type_mxfp8_and_scale, .shape = shape_blocks_of_32},
    {"TRT_DynamicQuantize", TENSORRT_QUANTIZER, .type.infer = type_named_and_scale, .shape = shape_blocks_of_32,
     .scales = IN(1)},
    {0},
};
