/* Products of matrices. */
#include <limits.h>

#include "base/number_text.h"
#include "ops/rule/attribute_rule.h"
#include "ops/rule/scale_rule.h"

static void multiply(struct node_view *view, struct shape a, struct shape b)
{
    if (a.rank < 1 || b.rank < 1)
        return;
    struct dims output;
    dims_set(&output, shape_part(a, 0, -2));
    if (!view_match(view, shape_dim(a, -1), shape_dim(b, b.rank == 1 ? 0 : -2)) ||
        !dims_broadcast(&output, shape_part(b, 0, -2))) {
        view_fail_shapes(view, "its factors differ in their inner or batch dimensions", a, b);
        return;
    }
    if (a.rank > 1)
        dims_push(&output, shape_dim(a, -2));
    if (b.rank > 1)
        dims_push(&output, shape_dim(b, -1));
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_matmul(struct node_view *view)
{
    multiply(view, view_shape(view, 0), view_shape(view, op_data_input(view->op, 1)));
}

/* `batch_first` moves the first axis behind the other batch axes. */
static void arrange_factor(struct dims *factor, struct shape shape, bool transposed, bool batch_first)
{
    dims_set(factor, shape);
    if (factor->rank < 2)
        return;
    int32_t last = factor->rank - 1;
    if (batch_first) {
        memcpy(factor->at, shape.dims + 1, (size_t)(last - 1) * sizeof(struct dim));
        factor->at[last - 1] = shape.dims[0];
    }
    if (transposed) {
        factor->at[last] = factor->at[last - 1];
        factor->at[last - 1] = shape.dims[last];
    }
}

static void multiply_arranged(struct node_view *view, struct shape a, struct shape b)
{
    struct dims left;
    struct dims right;
    arrange_factor(&left, a, view_int(view, "transA", 0) != 0, view_int(view, "transBatchA", 0) != 0);
    arrange_factor(&right, b, view_int(view, "transB", 0) != 0, view_int(view, "transBatchB", 0) != 0);
    multiply(view, dims_shape(&left), dims_shape(&right));
}

static void shape_fused_matmul(struct node_view *view)
{
    multiply_arranged(view, view_shape(view, 0), view_shape(view, op_data_input(view->op, 1)));
}

static void shape_gemm(struct node_view *view)
{
    struct shape matrix = SHAPE_OF(DIM_UNKNOWN, DIM_UNKNOWN);
    struct shape a = view_shape(view, 0);
    struct shape b = view_shape(view, op_data_input(view->op, 1));
    if ((a.rank >= 0 && a.rank != 2) || (b.rank >= 0 && b.rank != 2)) {
        view_fail_shapes(view, "its factors must be matrices", a, b);
        return;
    }
    multiply_arranged(view, a.rank < 0 ? matrix : a, b.rank < 0 ? matrix : b);
    const struct abstract_value *product = view_result(view, 0);
    if (product && !view->failed)
        view_check_stretch(view, op_data_input(view->op, 2), product->shape);
    view->loads = view->failed;
}

static void shape_integer_matmul(struct node_view *view)
{
    shape_matmul(view);
    scale_check_factor(view, 2, view_shape(view, 0), -1);
    scale_check_factor(view, 3, view_shape(view, 1), -2);
}

/* ONNX Runtime lets the second factor have a scale for each column and one zero point, or the reverse. */
static void shape_qlinear_matmul(struct node_view *view)
{
    shape_matmul(view);
    const struct abstract_value *product = view_result(view, 0);
    for (uint32_t offset = 0; offset < 2; offset++) {
        scale_check_factor(view, 1 + offset, view_shape(view, 0), -1);
        scale_check_factor(view, 4 + offset, view_shape(view, 3), -2);
        scale_check_factor(view, 6 + offset, product ? product->shape : SHAPE_UNKNOWN, -1);
    }
    scale_check_pair(view, 1, 2);
    scale_check_pair(view, 6, 7);
}

/* A scale that is not for each column is multiplied into the product, so it need only broadcast. */
static void multiply_to_float(struct node_view *view, uint32_t scale, uint32_t zero_point)
{
    shape_matmul(view);
    scale_check_factor(view, zero_point, view_shape(view, 1), -2);
    const struct abstract_value *product = view_result(view, 0);
    if (!product || view->failed)
        return;
    struct dims scaled;
    dims_set(&scaled, product->shape);
    if (!dims_broadcast(&scaled, view_shape(view, scale)))
        scale_check_factor(view, scale, view_shape(view, 1), -2);
}

static void shape_dynamic_matmul(struct node_view *view)
{
    multiply_to_float(view, 2, 3);
}

static void shape_matmul_to_float(struct node_view *view)
{
    multiply_to_float(view, 3, 5);
}

static void shape_qgemm(struct node_view *view)
{
    shape_gemm(view);
    struct dim columns = view_dim(view, 3, view_int(view, "transB", 0) == 0);
    scale_check_list(view, 4, columns, "a scalar, or an entry for each column");
    if (view_shape(view, 4).rank >= 0)
        scale_check_shape(view, 5, view_shape(view, 4), "the shape of its scale");
}

/* Quantizers have written these flat, and with a row for each column of the weight. */
static void check_packed(struct node_view *view, uint32_t slot, struct shape wanted, const char *reason)
{
    struct shape shape = view_shape(view, slot);
    if (shape.rank == wanted.rank || dim_differs(shape_product(shape), shape_product(wanted)))
        scale_check_shape(view, slot, wanted, reason);
}

static void shape_nbits_matmul(struct node_view *view)
{
    shape_by_pattern(view);
    int64_t block = view_int(view, "block_size", 0);
    struct dim bits = dim_of(view_int(view, "bits", 4));
    struct dim depth = dim_of(view_int(view, "K", -1));
    struct dim columns = dim_of(view_int(view, "N", -1));
    struct dim blocks = dim_blocks(depth, block);
    if (view_int(view, "weight_prepacked", 0) != 0)
        return;
    if (view_dtype(view, view_input(view, 1)) == OXA_UINT8)
        check_packed(view, 1, SHAPE_OF(columns, blocks, dim_blocks(dim_multiply(dim_of(block), bits), CHAR_BIT)),
                     "N columns of K packed values, in whole blocks");
    check_packed(view, 2, SHAPE_OF(columns, blocks), "a scale for each block of each column");
    oxa_dtype points = view_dtype(view, view_input(view, 3));
    if (points == OXA_UINT8)
        check_packed(view, 3, SHAPE_OF(columns, dim_blocks(dim_multiply(blocks, bits), CHAR_BIT)),
                     "a packed zero point for each block of each column");
    else if (dtype_info(points)->kind == KIND_FLOAT)
        check_packed(view, 3, SHAPE_OF(columns, blocks), "a zero point for each block of each column");
    if (dim_differs(view_dim(view, 4, 0), dim_multiply(blocks, dim_of(block))))
        scale_check_shape(view, 4, SHAPE_OF(depth), "a block's index for each of K rows");
    scale_check_shape(view, 5, SHAPE_OF(columns), "a bias for each column");
}

/* The second factor is a packed matrix, of N rows and K columns. */
static void shape_bnb_matmul(struct node_view *view)
{
    struct dim rows = dim_of(view_int(view, "N", -1));
    struct dim columns = dim_of(view_int(view, "K", -1));
    bool transposed = view_int(view, "transB", 1) != 0;
    multiply(view, view_shape(view, 0), transposed ? SHAPE_OF(columns, rows) : SHAPE_OF(rows, columns));
}

/* Without the padding of each row's last block. */
static int64_t matrix_elements(const struct node_view *view, int64_t bytes)
{
    (void)bytes;
    return shape_elements(SHAPE_OF(dim_of(view_int(view, "N", -1)), dim_of(view_int(view, "K", -1))));
}

static struct scratch unpacked_matrix(const struct node_view *view)
{
    return (struct scratch){SCRATCH_UNPACKED_WEIGHTS, .elements = matrix_elements(view, 0)};
}

/* ONNX Runtime multiplies 4 bits as they are, and 8 with int8 activations; but not with a g_idx or float zero points.
 */
static struct scratch unpacked_blocks(const struct node_view *view)
{
    int64_t bits = view_int(view, "bits", 4);
    bool has_kernel = (bits == 4 || (bits == 8 && view_int(view, "accuracy_level", 0) == 4)) &&
                      !view_has_input(view, 4) && dtype_info(view_dtype(view, view_input(view, 3)))->kind != KIND_FLOAT;
    return has_kernel ? (struct scratch){SCRATCH_UNPACKED_WEIGHTS, .elements = 0} : unpacked_matrix(view);
}

static struct scratch einsum_product(const struct node_view *view)
{
    return (struct scratch){SCRATCH_EINSUM_PRODUCT,
                            .elements = shape_elements(view_abstract(view, view_output(view, 0), false)->shape)};
}

enum {
    EINSUM_LABELS = 128,
    MAX_EQUATION_BYTES = 512
};

struct einsum {
    struct dim sizes[EINSUM_LABELS]; /* by letter */
    uint32_t uses[EINSUM_LABELS];
    struct dims ellipsis;
};

static bool is_label(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/* Learns the sizes of a term's labels from its operand. False if they do not fit. */
static bool read_term(struct einsum *einsum, struct str term, struct shape shape)
{
    int64_t labels = 0;
    for (size_t at = 0; at < term.size; at++)
        labels += is_label(term.data[at]);
    bool has_ellipsis = str_contains(term, "...");
    if (shape.rank >= 0 && (has_ellipsis ? shape.rank < labels : shape.rank != labels))
        return false;
    int64_t axis = 0;
    for (size_t at = 0; at < term.size; at++) {
        if (term.data[at] == '.' && has_ellipsis) {
            if (!dims_broadcast(&einsum->ellipsis, shape_part(shape, axis, axis + shape.rank - labels)))
                return false;
            axis += shape.rank - labels;
            has_ellipsis = false;
        } else if (is_label(term.data[at])) {
            size_t label = (unsigned char)term.data[at];
            struct dims size;
            dims_fill(&size, 1, einsum->uses[label]++ > 0 ? einsum->sizes[label] : dim_of(1));
            if (!dims_broadcast(&size, SHAPE_OF(shape_dim(shape, axis))))
                return false;
            einsum->sizes[label] = size.at[0];
            axis++;
        }
    }
    return true;
}

/* Without a term for it, the result has the ellipsis, then the labels that are used once, in the order of ASCII. */
static void write_result(const struct einsum *einsum, struct str term, struct dims *output)
{
    dims_set(output, term.data ? SHAPE_SCALAR : dims_shape(&einsum->ellipsis));
    for (size_t label = 0; !term.data && label < EINSUM_LABELS; label++)
        if (einsum->uses[label] == 1)
            dims_push(output, einsum->sizes[label]);
    bool has_ellipsis = true;
    for (size_t at = 0; term.data && at < term.size; at++) {
        size_t label = (unsigned char)term.data[at];
        if (label == '.' && has_ellipsis) {
            dims_append(output, dims_shape(&einsum->ellipsis));
            has_ellipsis = false;
        } else if (is_label(term.data[at])) {
            dims_push(output, einsum->uses[label] > 0 ? einsum->sizes[label] : DIM_UNKNOWN);
        }
    }
}

static void shape_einsum(struct node_view *view)
{
    struct str equation = view_string(view, "equation");
    view->declined = !equation.data || equation.size > MAX_EQUATION_BYTES;
    if (view->declined)
        return;
    const char *arrow = memchr(equation.data, '-', equation.size);
    struct str terms = {equation.data, arrow ? (size_t)(arrow - equation.data) : equation.size};
    struct str result = arrow ? str_after(equation, terms.size) : (struct str){NULL, 0};
    struct einsum einsum = {0};
    struct str term;
    for (uint32_t slot = 0; str_split(&terms, ',', &term); slot++) {
        if (!read_term(&einsum, term, view_shape(view, slot))) {
            view_fail(view, "input %u does not fit its term '%s' in rank or size", slot, SHOWN(term));
            view->loads = true;
            return;
        }
    }
    struct dims output;
    write_result(&einsum, result, &output);
    view_set_shape(view, 0, dims_shape(&output));
}

static void check_einsum(struct node_view *view)
{
    struct str equation = view_string(view, "equation");
    uint32_t terms = 1;
    bool is_used[EINSUM_LABELS] = {false};
    bool in_result = false;
    for (size_t at = 0; at < equation.size; at++) {
        char letter = equation.data[at];
        in_result |= letter == '-';
        terms += letter == ',';
        if (is_label(letter) ? in_result && !is_used[(size_t)letter] : !letter || !strchr(" ,.->", letter)) {
            view_bad_attribute(view, FAULT_ATTRIBUTE_VALUE, "equation", "correct the equation",
                               "'%s' labels no axis of an input, or two of the result",
                               SHOWN(((struct str){&equation.data[at], 1})));
            return;
        }
        if (is_label(letter))
            is_used[(size_t)letter] = !in_result;
    }
    if (equation.data && terms != view->node->inputs.count)
        view_bad_attribute(view, FAULT_ATTRIBUTE_VALUE, "equation", "give one term for each input", "it has %u input%s",
                           view->node->inputs.count, plural(view->node->inputs.count));
}

const struct op_info MATMUL_OPS[] = {
    {"MatMul", ONNX, .shape = shape_matmul, .needs = "$0:1+ $1:1+",
     .weight = {IN(1), CHANNELS_LAST, .whole_blocks = true, .by_default = true}},
    {"Gemm", ONNX, .shape = shape_gemm,
     .weight = {IN(1), CHANNELS_LAST, .whole_blocks = true, .by_default = true, .transposer = "transB"}},
    {"FusedMatMul", MICROSOFT, .shape = shape_fused_matmul,
     .weight = {IN(1), CHANNELS_LAST, .whole_blocks = true, .transposer = "transB"}},
    {"FusedGemm", MICROSOFT, .shape = shape_gemm,
     .weight = {IN(1), CHANNELS_LAST, .whole_blocks = true, .transposer = "transB"}},
    {"FusedMatMulActivation TransposeMatMul", MICROSOFT, .shape = shape_fused_matmul},
    {"GemmFastGelu", MICROSOFT, .shape = shape_matmul},
    {"SparseToDenseMatMul", MICROSOFT, .shape = shape_gemm},
    {"GemmFloat8", MICROSOFT, .type = {type_by_attribute, "dtype", .dtype = OXA_FLOAT32}, .shape = shape_gemm,
     .quantized_weights = IN(1)},

    {"MatMulInteger", ONNX, .shape = shape_integer_matmul, .zero_points = IN(2) | IN(3), .quantized_weights = IN(1)},
    {"QLinearMatMul", ONNX, .shape = shape_qlinear_matmul, .output_scale = IN(6), .scales = IN(1) | IN(4) | IN(6),
     .zero_points = IN(2) | IN(5) | IN(7), .quantized_weights = IN(3)},
    {"DynamicQuantizeMatMul", MICROSOFT, .shape = shape_dynamic_matmul, .scales = IN(2), .zero_points = IN(3),
     .quantized_weights = IN(1)},
    {"MatMulInteger16", MICROSOFT, .type = {type_by_attribute, .dtype = OXA_INT32}, .shape = shape_matmul,
     .quantized_weights = IN(1)},
    {"MatMulIntegerToFloat", MICROSOFT, .shape = shape_matmul_to_float, .needs = "$4!", .scales = IN(2) | IN(3),
     .zero_points = IN(4) | IN(5), .quantized_weights = IN(1)},
    {"QGemm", MICROSOFT, .type = {type_by_attribute, .like = IN(8), .dtype = OXA_FLOAT32}, .shape = shape_qgemm,
     .needs = "$1! $2! $7! $8!", .output_scale = IN(7), .integer_bias = IN(6), .scales = IN(1) | IN(4) | IN(7),
     .zero_points = IN(2) | IN(5) | IN(8), .quantized_weights = IN(3)},
    {"MatMulNBits", MICROSOFT, .shape = shape_nbits_matmul, .pattern = "$0[:-1] @N", .needs = "$0[-1]~@K",
     .scales = IN(2), .zero_points = IN(3), .quantized_weights = IN(1), .unpacked = matrix_elements,
     .scratch = unpacked_blocks},
    {"MatMulBnb4", MICROSOFT, .shape = shape_bnb_matmul, .scales = IN(2), .quantized_weights = IN(1),
     .unpacked = matrix_elements, .scratch = unpacked_matrix},

    {"Einsum", ONNX, .shape = shape_einsum, .check = check_einsum, .scratch = einsum_product},
    {"Det", ONNX, PATTERN("$0[:-2]"), .needs = "$0:2+ $0[-1]~$0[-2]"},
    {"Inverse", MICROSOFT, .shape = shape_same},
    {"CDist", MICROSOFT, PATTERN("$0[0] $1[0]")},
    {0},
};
