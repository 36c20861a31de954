/* Each pattern has two functions, a quick test and a matcher, and one row at the end. */
#include "ops/passes/passes.h"

#define NO_MATCH ((struct pass_match){0})

static bool is_float(oxa_dtype dtype)
{
    return dtype == OXA_FLOAT16 || dtype == OXA_FLOAT32 || dtype == OXA_FLOAT64;
}

static oxa_dtype input_dtype(const struct cleaned_graph *graph, const struct cleaned_node *node, uint32_t slot)
{
    return cleaned_dtype(graph, cleaned_input(graph, node, slot));
}

static oxa_dtype output_dtype(const struct cleaned_graph *graph, const struct cleaned_node *node)
{
    return cleaned_dtype(graph, cleaned_output(graph, node, 0));
}

/* ---- Norms. The fused node has no input for the exponent, so the fusion fails if a node computes it. ---- */

static bool has_float16_exponent(const struct node_view *view)
{
    return view_type(view, view_input(view, 1)) == OXA_FLOAT16;
}

/* Storing a weight as float32 makes the runtime optimise again. By then the norm is float32, and its exponent comes
 * from a Cast, unless it is a weight that was stored so too. */
static struct pass_match match_float16_norm(const struct cleaned_graph *graph, struct cleaned_node *pow, uint32_t slot)
{
    (void)slot;
    struct spelled_norm norm;
    if (!graph->widens_a_weight || !pow->is_widened || !cleaned_norm_at(graph, pow, CASTS_ANYWHERE, &norm) ||
        cleaned_dtype(graph, norm.exponent) != OXA_FLOAT16)
        return NO_MATCH;
    /* A Cast from float32 and the Cast back cancel out. */
    const struct cleaned_node *cast = cleaned_producer(graph, pow, 1);
    if (cleaned_is_cast(cast) && input_dtype(graph, cast, 0) == OXA_FLOAT32 && !cleaned_producer(graph, cast, 0))
        return NO_MATCH;
    bool is_stored = norm.exponent->is_constant && pow->scope == MAIN_SCOPE && norm.exponent->widened_uses == 1;
    return is_stored ? NO_MATCH : (struct pass_match){norm.mul, NULL};
}

static bool has_computed_exponent(const struct node_view *view)
{
    uint32_t exponent = view_input(view, 1);
    return exponent != NO_INDEX && !value_weight(view->model, exponent);
}

static struct pass_match match_computed_exponent(const struct cleaned_graph *graph, struct cleaned_node *pow,
                                                 uint32_t slot)
{
    (void)slot;
    struct spelled_norm norm;
    bool fails = !pow->is_widened && cleaned_producer(graph, pow, 1) && cleaned_norm_at(graph, pow, NO_CASTS, &norm) &&
                 is_float(cleaned_dtype(graph, norm.x)) && is_float(cleaned_dtype(graph, norm.exponent)) &&
                 norm.exponent != norm.x && norm.exponent != norm.scale && !norm.bias_add;
    return fails ? (struct pass_match){norm.mul, NULL} : NO_MATCH;
}

/* ---- A whole layer norm, whose fusion drops the Casts before it and before its scale ---- */

/* Exporters cast shapes from one integer to another, which no norm holds. */
static bool casts_data_beside_sub(const struct node_view *view)
{
    type_id from = view_type(view, view_input(view, 0));
    type_id to = view_type(view, view_output(view, 0));
    bool is_of_shape = (from == OXA_INT32 || from == OXA_INT64) && (to == OXA_INT32 || to == OXA_INT64);
    return !is_of_shape && intern_find(&view->model->names, str_from("Sub")) != NO_INDEX;
}

static bool has_layer_norm_operator(const struct cleaned_graph *graph)
{
    const struct model *model = graph->types->model;
    return model_opset(model, MAIN_FUNCTION, model->default_domain) >= LAYER_NORM_OPSET;
}

/* The standard operator has one dtype for its input and its scale. */
static struct pass_match match_cast_layer_norm(const struct cleaned_graph *graph, struct cleaned_node *pow,
                                               uint32_t slot)
{
    (void)slot;
    struct spelled_norm norm;
    bool fails = has_layer_norm_operator(graph) && cleaned_norm_at(graph, pow, CAST_BEFORE_SCALE, &norm) &&
                 norm.bias_add && is_float(cleaned_dtype(graph, norm.exponent)) &&
                 cleaned_dtype(graph, norm.input) != cleaned_dtype(graph, norm.scale);
    return fails ? (struct pass_match){norm.bias_add, NULL} : NO_MATCH;
}

/* Before opset 17 it becomes the runtime's own operator, after the nodes have their kernels. A float16 input is spared.
 */
static struct pass_match match_cast_contrib_norm(const struct cleaned_graph *graph, struct cleaned_node *pow,
                                                 uint32_t slot)
{
    (void)slot;
    struct spelled_norm norm;
    bool fails = !has_layer_norm_operator(graph) && !pow->is_widened && cleaned_norm_at(graph, pow, NO_CASTS, &norm) &&
                 norm.leading_cast && is_float(cleaned_dtype(graph, norm.exponent)) &&
                 cleaned_dtype(graph, norm.input) != OXA_FLOAT16 &&
                 cleaned_dtype(graph, norm.input) != cleaned_dtype(graph, norm.scale);
    return fails ? (struct pass_match){norm.bias_add, NULL} : NO_MATCH;
}

/* ---- The Casts around widened nodes ---- */

static bool is_float16_default(const struct model *model, const struct value *weight)
{
    return weight->type == OXA_FLOAT16 && weight_is_overridable(model, weight);
}

/* The pass takes any weight behind a Cast to float32 with one use for a constant. A Cast that feeds only a Cast is gone
 * by then. */
static struct pass_match match_weight_input(const struct cleaned_graph *graph, struct cleaned_node *node, uint32_t slot)
{
    const struct cleaned_tensor *weight = cleaned_input(graph, node, slot);
    if (!weight || !weight->is_overridable || node->scope != MAIN_SCOPE || cleaned_dtype(graph, weight) != OXA_FLOAT16)
        return NO_MATCH;
    const struct cleaned_node *reader = cleaned_only_reader(graph, node);
    bool widens_it = cleaned_is_cast(node) && output_dtype(graph, node) == OXA_FLOAT32;
    bool fails = widens_it ? reader && !cleaned_is_cast(reader) : node->is_widened && weight->widened_uses == 1;
    return fails ? (struct pass_match){node, weight} : NO_MATCH;
}

static bool keeps_float16(const struct node_view *view)
{
    return view_type(view, view_input(view, 0)) == OXA_FLOAT16 && view_type(view, view_output(view, 0)) == OXA_FLOAT16;
}

/* It becomes a Cast, whose `to` stays float16 when it is moved to float32. */
static struct pass_match match_cast_like(const struct cleaned_graph *graph, struct cleaned_node *node, uint32_t slot)
{
    (void)graph;
    (void)slot;
    return node->is_widened ? (struct pass_match){node, NULL} : NO_MATCH;
}

/* ---- Fusions that forget to ask for the dtype ---- */

static bool reads_float64(const struct node_view *view)
{
    return view_type(view, view_input(view, 0)) == OXA_FLOAT64;
}

/* x * Sigmoid(x), or x * Sigmoid(x * constant). */
static struct pass_match match_silu(const struct cleaned_graph *graph, struct cleaned_node *sigmoid, uint32_t slot)
{
    const struct cleaned_node *mul = cleaned_feeds_only(graph, sigmoid, OP_MUL);
    const struct cleaned_tensor *x = cleaned_other_input(graph, mul, cleaned_output(graph, sigmoid, 0));
    if (cleaned_dtype(graph, x) != OXA_FLOAT64)
        return NO_MATCH;
    const struct cleaned_node *scaling = cleaned_if_op(cleaned_producer(graph, sigmoid, slot), OP_MUL);
    const struct cleaned_tensor *factor = cleaned_other_input(graph, scaling, x);
    struct shape shape = cleaned_shape(graph, factor);
    bool is_scaled = factor && factor->is_constant && shape.rank <= 1 && shape_elements(shape) == 1 &&
                     cleaned_other_input(graph, scaling, factor) == x && cleaned_only_reader(graph, scaling);
    return is_scaled || cleaned_input(graph, sigmoid, slot) == x ? (struct pass_match){mul, NULL} : NO_MATCH;
}

static bool casts_to_float64(const struct node_view *view)
{
    return view_type(view, view_input(view, 0)) == OXA_INT32 && view_type(view, view_output(view, 0)) == OXA_FLOAT64;
}

/* Cast(MatMulInteger(a, b)) * (a_scale * b_scale) */
static struct pass_match match_integer_matmul(const struct cleaned_graph *graph, struct cleaned_node *cast,
                                              uint32_t slot)
{
    const struct cleaned_node *matmul = cleaned_if_op(cleaned_producer(graph, cast, slot), OP_MATMUL_INTEGER);
    const struct cleaned_node *mul = cleaned_feeds_only(graph, cast, OP_MUL);
    if (!mul || !cleaned_only_reader(graph, matmul) || output_dtype(graph, cast) != OXA_FLOAT64)
        return NO_MATCH;
    const struct cleaned_node *scales =
        cleaned_if_op(cleaned_producer(graph, mul, cleaned_producer(graph, mul, 0) == cast), OP_MUL);
    return cleaned_only_reader(graph, scales) ? (struct pass_match){mul, NULL} : NO_MATCH;
}

static bool relu_clip_lacks(oxa_dtype dtype)
{
    return dtype_is_known(dtype) && dtype != OXA_FLOAT32 && dtype != OXA_FLOAT16 && dtype != OXA_BFLOAT16;
}

static bool has_unusual_minimum(const struct node_view *view)
{
    return relu_clip_lacks(view_dtype(view, view_input(view, 1)));
}

static struct pass_match match_relu_clip(const struct cleaned_graph *graph, struct cleaned_node *clip, uint32_t slot)
{
    const struct cleaned_node *relu = cleaned_if_op(cleaned_producer(graph, clip, slot), OP_RELU);
    bool fails = cleaned_only_reader(graph, relu) && relu_clip_lacks(input_dtype(graph, clip, 1)) &&
                 cleaned_input(graph, clip, 1)->is_constant;
    return fails ? (struct pass_match){clip, NULL} : NO_MATCH;
}

/* ---- A MatMul between Q/DQ nodes, whose fused kernel takes a list of scales only for the columns of a matrix ---- */

static bool reads_quantizers(const struct node_view *view)
{
    for (uint32_t slot = 0; slot < 2; slot++) {
        uint32_t input = view_input(view, slot);
        uint32_t producer = input == NO_INDEX ? NO_INDEX : model_value(view->model, input)->producer;
        if (producer == NO_INDEX || !types_op(view->types, producer)->is_quantizer)
            return false;
    }
    return true;
}

static bool has_scale_list(const struct cleaned_graph *graph, const struct cleaned_node *quantizer)
{
    struct shape scale = cleaned_shape(graph, cleaned_input(graph, quantizer, 1));
    return scale.rank == 1 && shape_elements(scale) > 1;
}

/* The runtime turns an int8 pair with one scale into uint8 first, if each of the two has one use. */
static bool is_run_as_uint8(const struct cleaned_graph *graph, const struct cleaned_node *dequantize)
{
    oxa_dtype dtype = input_dtype(graph, dequantize, 0);
    const struct cleaned_node *quantize = cleaned_if_op(cleaned_producer(graph, dequantize, 0), OP_QUANTIZE_LINEAR);
    const struct cleaned_tensor *zero_point = cleaned_input(graph, dequantize, 2);
    const struct cleaned_tensor *result = cleaned_output(graph, dequantize, 0);
    bool has_one_use = result && result->uses + result->is_output + result->is_captured == 1;
    return dtype == OXA_UINT8 || (dtype == OXA_INT8 && cleaned_only_reader(graph, quantize) && has_one_use &&
                                  zero_point && zero_point->is_constant && !has_scale_list(graph, dequantize));
}

/* It is fused if its result goes to one QuantizeLinear of 8 bits alone, or to none. */
static bool has_fusable_result(const struct cleaned_graph *graph, const struct cleaned_node *matmul)
{
    const struct cleaned_node *quantize = cleaned_feeds_only(graph, matmul, OP_QUANTIZE_LINEAR);
    if (quantize)
        return output_dtype(graph, quantize) == OXA_UINT8 ||
               is_run_as_uint8(graph, cleaned_feeds_only(graph, quantize, OP_DEQUANTIZE_LINEAR));
    struct node_view view = cleaned_view(graph, matmul);
    FOR_RANGE (index, model_value(view.model, view_output(&view, 0))->readers) {
        if (types_op(view.types, view.model->readers.items[index].node)->is_quantizer)
            return false;
    }
    return true;
}

static struct pass_match match_axis_matmul(const struct cleaned_graph *graph, struct cleaned_node *matmul,
                                           uint32_t slot)
{
    (void)slot;
    const struct cleaned_node *left = cleaned_if_op(cleaned_producer(graph, matmul, 0), OP_DEQUANTIZE_LINEAR);
    const struct cleaned_node *right = cleaned_if_op(cleaned_producer(graph, matmul, 1), OP_DEQUANTIZE_LINEAR);
    if (!right || output_dtype(graph, matmul) != OXA_FLOAT32 || !is_run_as_uint8(graph, left) ||
        !dtype_in(dtype_bit(OXA_INT8) | dtype_bit(OXA_UINT8), input_dtype(graph, right, 0)) ||
        !has_fusable_result(graph, matmul))
        return NO_MATCH;
    struct node_view view = cleaned_view(graph, right);
    int32_t rank = cleaned_shape(graph, cleaned_input(graph, right, 0)).rank;
    int64_t axis = view_int(&view, "axis", 1);
    bool is_by_column = rank < 0 || (rank == 2 && (axis == 1 || axis == -1));
    bool fails = (has_scale_list(graph, left) && cleaned_input(graph, left, 2)) ||
                 (has_scale_list(graph, right) && cleaned_input(graph, right, 2) && !is_by_column);
    return fails ? (struct pass_match){matmul, NULL} : NO_MATCH;
}

/* ---- A Pad that moves into a pool, whose pads must be less than its kernel ---- */

static bool model_has_pool(const struct node_view *view)
{
    return intern_find(&view->model->names, str_from("MaxPool")) != NO_INDEX ||
           intern_find(&view->model->names, str_from("AveragePool")) != NO_INDEX;
}

static bool pads_with_zeros(const struct cleaned_graph *graph, const struct cleaned_node *pad)
{
    struct node_view view = cleaned_view(graph, pad);
    const struct cleaned_tensor *pads = cleaned_input(graph, pad, 1);
    const struct cleaned_tensor *fill = cleaned_input(graph, pad, 2);
    /* The pass looks at the bytes, so -0.0 is no zero. */
    bool fills_zero =
        cleaned_is_number(graph, fill, 0) && abstract_scalar(cleaned_abstract(graph, fill, true)).integer == 0;
    return pad->inputs.count <= 3 && (!view_attribute(&view, "mode") || view_string_is(&view, "mode", "constant")) &&
           (!pads || pads->is_constant) && (pad->inputs.count < 3 || fills_zero) &&
           attribute_float(view.model, view_attribute(&view, "value"), 0) == 0;
}

static bool takes_more_pads(const struct node_view *pool, enum known_op op)
{
    if (pool->node->outputs.count > 1 ||
        (view_attribute(pool, "auto_pad") && !view_string_is(pool, "auto_pad", "NOTSET")))
        return false;
    if (op == OP_MAX_POOL || view_int(pool, "count_include_pad", 0))
        return true;
    struct number_list own = view_list(pool, "pads", NO_INDEX);
    for (int64_t i = 0; i < own.count; i++)
        if (!element_is(list_at(own, i), 0))
            return false;
    return view_version(pool) > 1;
}

static bool pads_reach_kernel(const struct node_view *pad, const struct node_view *pool)
{
    struct number_list added = view_list(pad, "pads", 1);
    struct number_list own = view_list(pool, "pads", NO_INDEX);
    struct number_list kernel = view_list(pool, "kernel_shape", NO_INDEX);
    int64_t rank = kernel.count + 2;
    bool reaches = false;
    for (int64_t i = 0; i < added.count && added.count == 2 * rank; i++) {
        struct element size = list_at(added, i);
        int64_t axis = i % rank - 2;
        if (size.kind != ELEMENT_INTEGER || size.integer < 0 || (axis < 0 && size.integer))
            return false;
        struct element more = list_at_or(own, i / rank * kernel.count + axis, 0);
        struct element limit = list_at(kernel, axis);
        reaches |= size.integer && element_is_known(more) && element_is_known(limit) &&
                   element_to_real(size) + element_to_real(more) >= element_to_real(limit);
    }
    return reaches;
}

/* The pool that the Pad breaks, if it has a `pads` attribute or lacks one as asked. Releases differ in which they fuse.
 */
static struct cleaned_node *broken_pool(const struct cleaned_graph *graph, const struct cleaned_node *pad,
                                        bool states_pads)
{
    struct cleaned_node *pool = cleaned_only_reader(graph, pad);
    if (cleaned_if_op(pool, OP_CAST))
        pool = cleaned_only_reader(graph, pool);
    if (!pool || (pool->op != OP_MAX_POOL && pool->op != OP_AVERAGE_POOL) || !pads_with_zeros(graph, pad))
        return NULL;
    struct node_view pad_view = cleaned_view(graph, pad);
    struct node_view pool_view = cleaned_view(graph, pool);
    bool fails = (view_attribute(&pool_view, "pads") != NULL) == states_pads && takes_more_pads(&pool_view, pool->op) &&
                 pads_reach_kernel(&pad_view, &pool_view);
    return fails ? pool : NULL;
}

static struct pass_match match_pad_max_pool(const struct cleaned_graph *graph, struct cleaned_node *pad, uint32_t slot)
{
    (void)slot;
    return (struct pass_match){cleaned_if_op(broken_pool(graph, pad, true), OP_MAX_POOL), NULL};
}

static struct pass_match match_pad_average_pool(const struct cleaned_graph *graph, struct cleaned_node *pad,
                                                uint32_t slot)
{
    (void)slot;
    return (struct pass_match){cleaned_if_op(broken_pool(graph, pad, true), OP_AVERAGE_POOL), NULL};
}

static struct pass_match match_pad_unpadded_pool(const struct cleaned_graph *graph, struct cleaned_node *pad,
                                                 uint32_t slot)
{
    (void)slot;
    return (struct pass_match){broken_pool(graph, pad, false), NULL};
}

/* ---- An empty operand, which passes for one that changes nothing ---- */

static bool is_empty_operand(const struct model *model, const struct value *weight)
{
    if (shape_elements(weight->shape) != 0)
        return false;
    /* The later inputs of Resize are often empty, and arithmetic has two. */
    FOR_RANGE (i, weight->readers)
        if (model_node(model, model->readers.items[i].node)->inputs.count <= 2)
            return true;
    return false;
}

/* The pass can only remove a node that follows another, and it loses a graph output that the node gives. */
static struct pass_match match_empty_operand(const struct cleaned_graph *graph, struct cleaned_node *node,
                                             uint32_t slot)
{
    const struct cleaned_tensor *operand = cleaned_input(graph, node, slot);
    const struct cleaned_tensor *output = cleaned_output(graph, node, 0);
    bool fails = operand && cleaned_neutral_operand(graph, node) == operand &&
                 shape_elements(cleaned_shape(graph, operand)) == 0 &&
                 (!cleaned_producer(graph, node, !slot) || (output && output->is_output));
    return fails ? (struct pass_match){node, operand} : NO_MATCH;
}

#define PAD_POOL(fault_name, matcher)                                                                                  \
    {                                                                                                                  \
        .name = (fault_name), .pass = "Pad_Fusion", .level = "ORT_DISABLE_ALL",                                        \
        .problem = "follows a Pad that is as wide as its kernel",                                                      \
        .plural = "follow a Pad that is as wide as their kernel",                                                      \
        .effect = "moves into the pool, which then fails to load",                                                     \
        .cure = "add the zeros with Concat in place of the Pad", .op = OP_PAD, .is_suspect = model_has_pool,           \
        .match = (matcher),                                                                                            \
    }

const struct pass_fault PASS_FAULTS[PASS_FAULT_COUNT] = {
    {
        .name = "float16-norm",
        .pass = "SimplifiedLayerNormFusion",
        .level = "ORT_ENABLE_EXTENDED",
        .problem = "ends a spelled-out float16 norm",
        .plural = "end a spelled-out float16 norm",
        .effect = "fails to fuse",
        .cure = "write each norm's Pow(x, 2) as Mul(x, x)",
        .op = OP_POW,
        .is_suspect = has_float16_exponent,
        .match = match_float16_norm,
    },
    {
        .name = "float16-weight-input",
        .pass = "FuseFp16InitializerToFp32NodeTransformer",
        .level = "ORT_ENABLE_EXTENDED",
        .problem = "reads a float16 weight that is also a graph input",
        .plural = "read a float16 weight that is also a graph input",
        .effect = "takes for a constant, so that the process crashes",
        .cure = "remove the weights from the graph's inputs (export with keep_initializers_as_inputs=False)",
        .recipe = RECIPE_DROP_WEIGHT_INPUTS,
        .is_suspect_weight = is_float16_default,
        .match = match_weight_input,
    },
    {
        .name = "float16-castlike",
        .problem = "casts float16 to float16 between nodes that run in float32",
        .plural = "cast float16 to float16 between nodes that run in float32",
        .effect = "gives the wrong type at every optimization level",
        .cure = "remove the node, or replace it with Identity",
        .op = OP_CAST_LIKE,
        .is_suspect = keeps_float16,
        .match = match_cast_like,
    },
    {
        .name = "float64-silu",
        .pass = "QuickGeluFusion",
        .level = "ORT_ENABLE_BASIC",
        .problem = "ends a float64 x * Sigmoid(x)",
        .plural = "end a float64 x * Sigmoid(x)",
        .effect = "turns into a QuickGelu that has no float64 kernel",
        .cure = "compute it in float32",
        .recipe = RECIPE_CONVERT_TO_FLOAT32,
        .op = OP_SIGMOID,
        .is_suspect = reads_float64,
        .match = match_silu,
    },
    {
        .name = "float64-integer-matmul",
        .pass = "MatMulIntegerToFloatFusion",
        .level = "ORT_ENABLE_BASIC",
        .problem = "scales the result of a MatMulInteger in float64",
        .plural = "scale the result of a MatMulInteger in float64",
        .effect = "turns into a MatMulIntegerToFloat that takes no float64",
        .cure = "scale in float32, or multiply by the two scales one after the other",
        .op = OP_CAST,
        .is_suspect = casts_to_float64,
        .match = match_integer_matmul,
    },
    {
        .name = "relu-clip",
        .pass = "FuseReluClip",
        .level = "ORT_DISABLE_ALL",
        .problem = "follows a Relu, with a float64 or integer minimum",
        .plural = "follow a Relu, with a float64 or integer minimum",
        .effect = "fails to fuse",
        .cure = "remove the Relu, and raise a negative minimum to 0",
        .is_early = true,
        .op = OP_CLIP,
        .is_suspect = has_unusual_minimum,
        .match = match_relu_clip,
    },
    PAD_POOL("pad-max-pool", match_pad_max_pool),
    PAD_POOL("pad-average-pool", match_pad_average_pool),
    PAD_POOL("pad-unpadded-pool", match_pad_unpadded_pool),
    {
        .name = "computed-exponent",
        .pass = "SimplifiedLayerNormFusion",
        .level = "ORT_ENABLE_BASIC",
        .problem = "ends a spelled-out norm whose exponent a node computes",
        .plural = "end a spelled-out norm whose exponent a node computes",
        .effect = "fails to fuse",
        .cure = "give the Pow a constant exponent",
        .op = OP_POW,
        .is_suspect = has_computed_exponent,
        .match = match_computed_exponent,
    },
    {
        .name = "empty-operand",
        .pass = "NoopElimination",
        .level = "ORT_DISABLE_ALL",
        .problem = "has an empty constant for an operand",
        .plural = "have an empty constant for an operand",
        .effect = "fails to remove",
        .cure = "replace the node with an empty constant",
        .is_early = true,
        .is_suspect_weight = is_empty_operand,
        .match = match_empty_operand,
    },
    {
        .name = "cast-layer-norm",
        .pass = "LayerNormFusionL1",
        .level = "ORT_DISABLE_ALL",
        .problem = "ends a spelled-out layer norm whose input is cast to another dtype",
        .plural = "end a spelled-out layer norm whose input is cast to another dtype",
        .effect = "fuses without the Cast, so that the types do not fit",
        .cure = "write the norm as one LayerNormalization node",
        .is_early = true,
        .op = OP_POW,
        .suspects_casts = true,
        .is_suspect = casts_data_beside_sub,
        .match = match_cast_layer_norm,
    },
    {
        .name = "cast-contrib-norm",
        .pass = "LayerNormFusionL2",
        .former_pass = "LayerNormFusion",
        .level = "ORT_ENABLE_BASIC",
        .problem = "ends a spelled-out layer norm whose input is cast to another dtype",
        .plural = "end a spelled-out layer norm whose input is cast to another dtype",
        .effect = "fuses without the Cast, so that the types do not fit",
        .cure = "write the norm's Pow(x, 2) as Mul(x, x)",
        .op = OP_POW,
        .suspects_casts = true,
        .is_suspect = casts_data_beside_sub,
        .match = match_cast_contrib_norm,
    },
    {
        .name = "per-axis-matmul",
        .pass = "QDQSelectorActionTransformer",
        .level = "ORT_ENABLE_BASIC",
        .problem = "has a factor that is quantized per axis, other than by the columns of a second matrix",
        .plural = "have a factor that is quantized per axis, other than by the columns of a second matrix",
        .effect = "fuses into a kernel that fails at the first run, or applies the scales to the wrong axis",
        .cure = "quantize again with this node in nodes_to_exclude, or with per_channel=False",
        .op = OP_MATMUL,
        .is_suspect = reads_quantizers,
        .match = match_axis_matmul,
    },
};
