/* Operators that arrange or repeat the elements of one tensor. */
#include <inttypes.h>

#include "base/number_text.h"
#include "ops/rule/shape_rule.h"

/* Takes out of `factors` the first that is the same dynamic dimension. */
static bool cancel(struct dims *factors, struct dim dim)
{
    for (int32_t axis = 0; axis < factors->rank; axis++) {
        if (dim_same(factors->at[axis], dim)) {
            factors->at[axis] = dim_of(1);
            return true;
        }
    }
    return false;
}

/* What -1 stands for: the product of `factors` over that of `others`. */
static struct dim remaining_dim(struct dims *factors, const struct dims *others)
{
    struct dim divisor = dim_of(1);
    for (int32_t axis = 0; axis < others->rank; axis++)
        if (dim_is_known(others->at[axis]) || !cancel(factors, others->at[axis]))
            divisor = dim_multiply(divisor, others->at[axis]);
    struct dim fixed = dim_of(1);
    struct dim dynamic = factors->rank < 0 ? DIM_UNKNOWN : dim_of(1);
    for (int32_t axis = 0; axis < factors->rank; axis++) {
        struct dim *part = dim_is_known(factors->at[axis]) ? &fixed : &dynamic;
        *part = dim_multiply(*part, factors->at[axis]);
    }
    if (divisor.size > 0 && fixed.size == divisor.size)
        return dynamic;
    return dim_divide(dim_multiply(fixed, dynamic), divisor);
}

/* A static new shape must be a multiple of the input's fixed dimensions, and fixes a dynamic one that is alone. */
static void check_element_count(struct node_view *view, struct shape input, struct shape output)
{
    struct dim fixed = dim_of(1);
    struct dim dynamic = dim_of(1);
    for (int32_t axis = 0; axis < input.rank; axis++) {
        struct dim *part = dim_is_known(input.dims[axis]) ? &fixed : &dynamic;
        *part = dim_multiply(*part, input.dims[axis]);
    }
    struct dim wanted = shape_product(output);
    bool divides = fixed.size <= 0 || wanted.size < 0 || wanted.size % fixed.size == 0;
    if (!divides || dim_differs(shape_product(input), wanted))
        view_fail_shapes(view, "its input and its new shape differ in size", input, output);
    else
        view_fix_dim(view, dynamic, dim_divide(wanted, fixed).size, false);
}

static void shape_reshape(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list target = view_list(view, "shape", 1);
    bool zero_copies = view_int(view, "allowzero", 0) != 1;
    struct dims output;
    struct dims factors; /* the input's dimensions that are not copied */
    struct dims others;  /* the output's, likewise, and without the open one */
    dims_fill(&output, target.given ? target.count : -1, DIM_UNKNOWN);
    dims_set(&factors, input);
    dims_set(&others, SHAPE_SCALAR);
    int32_t open_axis = -1;
    for (int32_t axis = 0; axis < output.rank; axis++) {
        struct element size = list_at(target, axis);
        if (element_is(size, -1) && open_axis < 0) {
            open_axis = axis;
        } else if (element_is(size, 0) && zero_copies) {
            output.at[axis] = shape_dim(input, axis);
            if (axis < factors.rank)
                factors.at[axis] = dim_of(1);
            else if (input.rank >= 0)
                view_fail(view, "its new shape copies axis %d of an input of rank %d", axis, input.rank);
        } else if (size.kind == ELEMENT_INTEGER && size.integer < 0) {
            view_fail(view, "its new shape has %s", size.integer == -1 ? "-1 twice" : "a size below -1");
        } else {
            output.at[axis] = element_to_dim(size);
            dims_push(&others, output.at[axis]);
        }
    }
    if (open_axis >= 0)
        output.at[open_axis] = remaining_dim(&factors, &others);
    check_element_count(view, input, dims_shape(&output));
    view->loads = open_axis < 0 || !shape_is_static(input);
    view_set_shape(view, 0, dims_shape(&output));
    view_fold_same(view);
}

static void shape_flatten(struct node_view *view)
{
    enum {
        NEGATIVE_AXIS_OPSET = 11
    };
    struct shape input = view_shape(view, 0);
    int64_t axis = view_int(view, "axis", 1);
    if (axis < 0 && input.rank >= 0 && view_version(view) < NEGATIVE_AXIS_OPSET)
        view_fail(view, "a negative axis needs opset %d", NEGATIVE_AXIS_OPSET);
    /* The axis is a place between two dimensions, so it may equal the rank. */
    if (axis != input.rank)
        view_axis(view, axis, input.rank, &(int32_t){0});
    struct dim outer = axis == 0 ? dim_of(1) : shape_product(shape_part(input, 0, axis));
    view_set_shape(view, 0, SHAPE_OF(outer, shape_product(shape_part(input, axis, INT64_MAX))));
    view_fold_same(view);
}

/* Without axes, every dimension of 1 goes; so all must be known. */
static bool axes_of_one(struct shape shape, uint64_t *out_mask)
{
    *out_mask = 0;
    for (int32_t axis = 0; axis < shape.rank; axis++)
        *out_mask |= (uint64_t)(shape.dims[axis].size == 1) << axis;
    return shape_is_static(shape);
}

static void shape_squeeze(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list axes = view_list(view, "axes", 1);
    struct dims output;
    uint64_t mask = 0;
    if (!(axes.count == 0 ? axes_of_one(input, &mask) : view_axes(view, axes, input.rank, &mask))) {
        dims_fill(&output, axes.count > 0 ? input.rank - axes.count : -1, DIM_UNKNOWN);
        struct abstract_value abstract = abstract_of(shape_keep(&view->store->arena, dims_shape(&output)));
        abstract.rank_below = (uint8_t)(input.rank + 1);
        view_set_value(view, 0, abstract);
        return;
    }
    dims_set(&output, SHAPE_SCALAR);
    for (int32_t axis = 0; axis < input.rank; axis++) {
        if (!(mask >> axis & 1))
            dims_push(&output, input.dims[axis]);
        else if (!view_match(view, input.dims[axis], dim_of(1)))
            view_fail(view, "axis %d is %" PRId64 ", not 1", axis, input.dims[axis].size);
    }
    view_set_shape(view, 0, dims_shape(&output));
    view_fold_same(view);
}

static void shape_unsqueeze(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list axes = view_list(view, "axes", 1);
    struct dims output;
    dims_fill(&output, size_add(input.rank, axes.count), DIM_UNKNOWN);
    uint64_t mask = 0;
    if (view_axes(view, axes, output.rank, &mask)) {
        if (__builtin_popcountll(mask) != axes.count)
            view_fail(view, "an axis is given twice");
        for (int32_t axis = 0, from = 0; axis < output.rank; axis++)
            output.at[axis] = mask >> axis & 1 ? dim_of(1) : shape_dim(input, from++);
    }
    view_set_shape(view, 0, dims_shape(&output));
    view_fold_same(view);
}

static void shape_transpose(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list order = view_list(view, "perm", NO_INDEX);
    struct dims output;
    dims_fill(&output, order.count > 0 ? order.count : input.rank, DIM_UNKNOWN);
    uint64_t mask = 0;
    if (order.count > 0 && !view_axes(view, order, output.rank, &mask))
        return;
    if (order.count > 0 &&
        (__builtin_popcountll(mask) != order.count || (input.rank >= 0 && input.rank != order.count))) {
        view_fail(view, "`perm` does not name each of its input's axes once");
        view->loads = order.count < input.rank;
        return;
    }
    int32_t sources[MAX_INFERRED_RANK] = {0};
    for (int32_t axis = 0; axis < output.rank; axis++) {
        view_axis(view, list_at_or(order, axis, -1 - axis).integer, output.rank, &sources[axis]);
        output.at[axis] = shape_dim(input, sources[axis]);
    }
    view_set_shape(view, 0, dims_shape(&output));
    const struct element *contents = view_contents_to_fold(view);
    if (!contents)
        return;
    struct stride_walk in_order;
    struct stride_walk walk = {0};
    walk_broadcast(&in_order, input, input.rank);
    for (int32_t axis = 0; axis < output.rank; axis++)
        walk.strides[axis] = in_order.strides[sources[axis]];
    view_fold_walk(view, 0, contents, &walk);
}

static void shape_expand(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct dims output;
    dims_from_list(&output, view_list(view, NULL, 1));
    if (!dims_broadcast(&output, input)) {
        view_fail_shapes(view, "its input and its new shape do not broadcast", input, dims_shape(&output));
        return;
    }
    view_set_shape(view, 0, dims_shape(&output));
    const struct element *contents = view_contents_to_fold(view);
    if (!contents)
        return;
    struct stride_walk walk;
    walk_broadcast(&walk, input, output.rank);
    view_fold_walk(view, 0, contents, &walk);
}

static void fold_tile(const struct node_view *view, struct shape input, struct shape output)
{
    const struct element *contents = view_contents_to_fold(view);
    struct element *folded = contents ? view_fold(view, 0) : NULL;
    int64_t count = folded ? view_foldable(view, 0) : 0;
    for (int64_t index = 0; index < count; index++) {
        int64_t source = 0;
        int64_t stride = 1;
        int64_t rest = index;
        for (int32_t axis = input.rank - 1; axis >= 0; axis--) {
            source += rest % input.dims[axis].size * stride;
            rest /= output.dims[axis].size;
            stride *= input.dims[axis].size;
        }
        folded[index] = contents[source];
    }
}

static void shape_tile(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list repeats = view_list(view, NULL, 1);
    struct dims output;
    dims_fill(&output, input.rank >= 0 ? input.rank : repeats.count, DIM_UNKNOWN);
    /* The Tile of opset 1 has other inputs. */
    view->declined = view_has_input(view, 2);
    if (view->declined)
        return;
    if (repeats.count >= 0 && input.rank >= 0 && repeats.count != input.rank)
        view_fail(view, "it has %" PRId64 " repeat%s for rank %d", repeats.count, plural(repeats.count), input.rank);
    for (int32_t axis = 0; axis < output.rank; axis++)
        output.at[axis] = dim_multiply(shape_dim(input, axis), element_to_dim(list_at(repeats, axis)));
    view_set_shape(view, 0, dims_shape(&output));
    fold_tile(view, input, dims_shape(&output));
}

static void check_reverse_sequence(struct node_view *view)
{
    if (view_int(view, "batch_axis", 1) == view_int(view, "time_axis", 0))
        view_fault(view, FAULT_ATTRIBUTE_VALUE, NO_INDEX, "make one of batch_axis and time_axis 0, and the other 1",
                   "has the same axis for the batch and for time");
}

const struct op_info LAYOUT_OPS[] = {
    {"Reshape", ONNX, .shape = shape_reshape, FOLDS, .needs = "$1*", .sizes = IN(1), .moved = IN(0), .in_place = true},
    {"Flatten", ONNX, .shape = shape_flatten, FOLDS, .moved = IN(0), .in_place = true},
    {"Squeeze", ONNX, .shape = shape_squeeze, FOLDS, .needs = "$1*", .sizes = IN(1), .moved = IN(0), .in_place = true},
    {"Unsqueeze", ONNX, .shape = shape_unsqueeze, FOLDS, .sizes = IN(1), .moved = IN(0), .in_place = true},
    {"ExpandDims", MICROSOFT, .shape = shape_unsqueeze, FOLDS, .sizes = IN(1), .moved = IN(0), .in_place = true},
    {"Transpose", ONNX, .shape = shape_transpose, FOLDS, .moved = IN(0)},
    {"Expand", ONNX, .shape = shape_expand, FOLDS, .needs = "$1>-1", .sizes = IN(1), .moved = IN(0)},
    {"Tile", ONNX, .shape = shape_tile, FOLDS, .needs = "$1>-1", .sizes = IN(1), .moved = IN(0)},
    {"ReverseSequence", ONNX, .shape = shape_same, .needs = "$0:2+ $1:1", .check = check_reverse_sequence,
     ATTRIBUTES(FLAG("batch_axis"), FLAG("time_axis"))},
    {"Trilu", ONNX | MICROSOFT, .shape = shape_same, .needs = "$0:2+ $1=1"},
    {"DepthToSpace", ONNX, PATTERN("$0[0] $0[1]/@blocksize/@blocksize $0[2]*@blocksize $0[3]*@blocksize"),
     .needs = "$0:4 $0[1]~$0[1]/@blocksize/@blocksize*@blocksize*@blocksize",
     ATTRIBUTES(POSITIVE("blocksize"), WORDS("mode", "DCR CRD"))},
    {"SpaceToDepth", ONNX, PATTERN("$0[0] $0[1]*@blocksize*@blocksize $0[2]/@blocksize $0[3]/@blocksize"),
     .needs = "$0:4 $0[2]~$0[2]/@blocksize*@blocksize $0[3]~$0[3]/@blocksize*@blocksize",
     ATTRIBUTES(POSITIVE("blocksize"))},
    {0},
};
