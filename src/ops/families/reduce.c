/* Operators that shrink axes. */
#include <inttypes.h>

#include "ops/rule/shape_rule.h"

/* Sums and products of floats depend on the order in which a runtime takes them, so they are not folded. */
static void fold_reduce(const struct node_view *view, struct shape input, uint64_t mask)
{
    enum operation operation = view->op->operation;
    const struct element *contents = operation == OPERATION_NONE ? NULL : view_contents_to_fold(view);
    if (!contents || !store_afford(view->store, shape_elements(input)))
        return;
    oxa_dtype dtype = view_dtype(view, view_output(view, 0));
    bool is_exact = dtype_info(dtype)->kind != KIND_FLOAT || operation == OPERATION_MIN || operation == OPERATION_MAX;
    struct element *folded = is_exact ? view_fold(view, 0) : NULL;
    if (!folded)
        return;
    struct dims kept;
    dims_reduce(&kept, input, mask, true);
    struct stride_walk walk;
    walk_broadcast(&walk, dims_shape(&kept), input.rank);
    /* The first element to reach each result does so in the order of the results. */
    for (int64_t index = 0, started = 0, count = shape_elements(input); index < count; index++) {
        int64_t target = walk_index(&walk, input, index);
        if (target == started)
            folded[started++] = contents[index];
        else
            folded[target] = element_cast(element_binary(operation, folded[target], contents[index]), dtype);
    }
}

/* What is left of the shape when only the number of axes is known. */
static void reduce_unknown_axes(const struct node_view *view, struct shape input, int64_t count, bool keeps_axes)
{
    struct dims output;
    dims_fill(&output, keeps_axes || count < 0 ? input.rank : input.rank - count, DIM_UNKNOWN);
    if (keeps_axes || count >= 0)
        view_set_shape(view, 0, dims_shape(&output));
}

static void shape_reduce(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list axes = view_list(view, "axes", view->op->sizes ? 1 : NO_INDEX);
    bool keeps_axes = view_int(view, "keepdims", 1) != 0;
    uint64_t mask = view_int(view, "noop_with_empty_axes", 0) != 0 ? 0 : UINT64_MAX;
    if (axes.count != 0 && !view_axes(view, axes, input.rank, &mask)) {
        reduce_unknown_axes(view, input, axes.count, keeps_axes);
        return;
    }
    struct dims output;
    dims_reduce(&output, input, mask, keeps_axes);
    view_set_shape(view, 0, mask == UINT64_MAX && !keeps_axes ? SHAPE_SCALAR : dims_shape(&output));
    fold_reduce(view, input, mask);
}

static void shape_arg_reduce(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", 0), input.rank, &axis))
        return;
    struct dims output;
    dims_reduce(&output, input, UINT64_C(1) << axis, view_int(view, "keepdims", 1) != 0);
    view_set_shape(view, 0, dims_shape(&output));
}

/* Sets an output to input 0 with another size on one axis. */
static void set_resized(const struct node_view *view, uint32_t slot, int32_t axis, struct dim size)
{
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    output.at[axis] = size;
    view_set_shape(view, slot, dims_shape(&output));
}

static void shape_top_k(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", -1), input.rank, &axis))
        return;
    struct dim count = element_to_dim(view_scalar(view, 1, element_integer(view_int(view, "k", -1))));
    if (dim_is_known(input.dims[axis]) && count.size > input.dims[axis].size)
        view_fail(view, "it takes %" PRId64 " of %" PRId64 " elements", count.size, input.dims[axis].size);
    set_resized(view, 0, axis, count);
    set_resized(view, 1, axis, count);
}

static void shape_cumulative(struct node_view *view)
{
    shape_same(view);
    struct element axis = view_scalar(view, 1, ELEMENT_NOT_KNOWN);
    if (axis.kind == ELEMENT_INTEGER)
        view_axis(view, axis.integer, view_shape(view, 0).rank, &(int32_t){0});
    view->loads = true;
}

static void shape_compress(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    bool flattens = !view_attribute(view, "axis");
    int32_t axis = 0;
    if (!flattens && !view_axis(view, view_int(view, "axis", 0), input.rank, &axis))
        return;
    struct dim length = flattens ? shape_product(input) : input.dims[axis];
    struct dim kept = dim_is_known(length) ? view_count_true(view, view_value(view, 1), length.size) : DIM_UNKNOWN;
    if (flattens)
        view_set_shape(view, 0, SHAPE_OF(kept));
    else
        set_resized(view, 0, axis, kept);
}

static void shape_unique(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    int32_t axis = 0;
    struct dim length = DIM_UNKNOWN;
    if (!view_attribute(view, "axis")) {
        view_set_shape(view, 0, SHAPE_OF(DIM_UNKNOWN));
        length = shape_product(input);
    } else if (view_axis(view, view_int(view, "axis", 0), input.rank, &axis)) {
        set_resized(view, 0, axis, DIM_UNKNOWN);
        length = input.dims[axis];
    }
    view_set_shape(view, 1, SHAPE_OF(DIM_UNKNOWN));
    view_set_shape(view, 2, SHAPE_OF(length));
    view_set_shape(view, 3, SHAPE_OF(DIM_UNKNOWN));
}

static struct type_flow type_integer_sum(const struct node_view *view, const struct type_query *query)
{
    (void)query;
    struct type_flow flow = flow_from_input(view, 0);
    return flow.type == TYPE_UNKNOWN ? flow : flow_new(flow.type == OXA_UINT8 ? OXA_UINT32 : OXA_INT32);
}

#define REDUCES .shape = shape_reduce, .needs = "$1*", .sizes = IN(1)
#define CUMULATES .shape = shape_cumulative, .needs = "$0:1+? $1=1", .sizes = IN(1)

const struct op_info REDUCE_OPS[] = {
    {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceSumSquare", ONNX, REDUCES},
    {"ReduceSum", ONNX, REDUCES, FOLDS_BY(ADD)},
    {"ReduceProd", ONNX, REDUCES, FOLDS_BY(MUL)},
    {"ReduceMin", ONNX, REDUCES, FOLDS_BY(MIN)},
    {"ReduceMax", ONNX, REDUCES, FOLDS_BY(MAX)},
    {"QLinearReduceMean", MICROSOFT, .shape = shape_reduce, .scales = IN(1) | IN(3), .output_scale = IN(3),
     .zero_points = IN(2) | IN(4)},
    {"ReduceSumInteger", MICROSOFT, .type.infer = type_integer_sum, .shape = shape_reduce},
    {"ArgMax ArgMin", ONNX, .shape = shape_arg_reduce},
    {"CumSum", ONNX, CUMULATES, ATTRIBUTES(IGNORED_FLAG("exclusive"), IGNORED_FLAG("reverse"))},
    {"CumProd", ONNX, CUMULATES, ATTRIBUTES(FLAG("exclusive"), FLAG("reverse"))},
    {"TopK", ONNX, .shape = shape_top_k, .needs = "$1:1 $1[0]~1 $1>-1", .sizes = IN(1)},
    {"Compress", ONNX, .shape = shape_compress, .sizes = IN(1)},
    {"Unique", ONNX, .shape = shape_unique},
    {"Unique", MICROSOFT, PATTERN("?; $0; ?")},
    {0},
};
