/* Slice, Split and Concat. */
#include <inttypes.h>

#include "ops/rule/shape_rule.h"

enum {
    UNEVEN_SPLIT_OPSET = 18
};

/* What a Slice takes of one axis. */
struct cut {
    int64_t start, stride;
    struct dim length;
};

static int64_t clamp_index(int64_t index, int64_t size, int64_t lowest, int64_t highest)
{
    if (index < 0)
        index += size;
    if (index > highest)
        return highest;
    return index < lowest ? lowest : index;
}

static struct cut cut_axis(struct dim dim, struct element start, struct element end, struct element stride)
{
    struct cut unknown = {0, 0, DIM_UNKNOWN};
    if (dim.size == 0)
        return (struct cut){0, 0, dim};
    if (start.kind != ELEMENT_INTEGER || end.kind != ELEMENT_INTEGER || stride.kind != ELEMENT_INTEGER ||
        stride.integer == 0)
        return unknown;
    if (!dim_is_known(dim)) {
        bool is_whole = start.integer == 0 && end.integer >= INT32_MAX && stride.integer == 1;
        return is_whole ? (struct cut){0, 1, dim} : unknown;
    }
    bool forward = stride.integer > 0;
    int64_t highest = forward ? dim.size : dim.size - 1;
    int64_t first = clamp_index(start.integer, dim.size, 0, highest);
    int64_t last = clamp_index(end.integer, dim.size, forward ? 0 : -1, highest);
    /* ONNX Runtime takes the largest integer for an open end in either direction. */
    if (!forward && (end.integer == INT32_MAX || end.integer == INT64_MAX))
        last = -1;
    int64_t distance = forward ? last - first : first - last;
    int64_t length = distance <= 0 ? 0 : llabs((distance - 1) / stride.integer) + 1;
    return (struct cut){first, length > 1 ? stride.integer : 0, dim_of(length)};
}

/* Cuts each axis that the node names. False if it is not known which those are. */
static bool find_cuts(struct node_view *view, struct shape input, struct cut *cuts)
{
    struct number_list starts = view_list(view, "starts", 1);
    struct number_list ends = view_list(view, "ends", 2);
    struct number_list axes = view_list(view, "axes", 3);
    struct number_list strides = view_list(view, NULL, 4);
    int64_t count = axes.count != 0 ? axes.count : starts.count;
    if (count > 0 && ((starts.count >= 0 && starts.count != count) || (ends.count >= 0 && ends.count != count)))
        view_fail(view, "its starts, ends and axes differ in length");
    uint64_t seen = 0;
    for (int64_t index = 0; index < count; index++) {
        struct element given = list_at_or(axes, index, index);
        int32_t axis = 0;
        if (given.kind != ELEMENT_INTEGER || !view_axis(view, given.integer, input.rank, &axis))
            return false;
        if (seen >> axis & 1) {
            view_fail(view, "an axis is given twice");
            view->loads = true;
            return false;
        }
        seen |= UINT64_C(1) << axis;
        if (element_is(list_at(strides, index), 0))
            view_fail(view, "it has a step of 0");
        cuts[axis] =
            cut_axis(input.dims[axis], list_at(starts, index), list_at(ends, index), list_at_or(strides, index, 1));
    }
    return count >= 0;
}

static void shape_slice(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct cut cuts[MAX_INFERRED_RANK];
    struct dims output;
    dims_fill(&output, input.rank, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < input.rank; axis++)
        cuts[axis] = (struct cut){0, 1, input.dims[axis]};
    bool known = output.rank >= 0 && find_cuts(view, input, cuts);
    for (int32_t axis = 0; known && axis < input.rank; axis++)
        output.at[axis] = cuts[axis].length;
    view_set_shape(view, 0, dims_shape(&output));
    const struct element *contents = known ? view_contents_to_fold(view) : NULL;
    if (!contents)
        return;
    struct stride_walk walk;
    walk_broadcast(&walk, input, input.rank);
    for (int32_t axis = 0; axis < input.rank; axis++) {
        walk.start += cuts[axis].start * walk.strides[axis];
        walk.strides[axis] *= cuts[axis].stride;
    }
    view_fold_walk(view, 0, contents, &walk);
}

/* Equal parts, of which the last may be smaller. */
static struct dim even_part(struct dim whole, int64_t parts, int64_t index)
{
    if (parts == 1 || !dim_is_known(whole))
        return parts == 1 ? whole : DIM_UNKNOWN;
    int64_t size = whole.size / parts + (whole.size % parts != 0);
    int64_t before = size_multiply(size, parts - 1);
    if (index < parts - 1)
        return dim_of(size);
    return before < 0 ? DIM_UNKNOWN : dim_of(whole.size - before);
}

static void fold_split(const struct node_view *view, int32_t axis)
{
    int64_t start = 0;
    for (uint32_t slot = 0; slot < view->node->outputs.count && view_result(view, slot); slot++) {
        const struct element *contents = view_foldable(view, slot) > 0 ? view_value(view, 0)->contents : NULL;
        if (contents) {
            struct stride_walk walk;
            walk_broadcast(&walk, view_shape(view, 0), view_shape(view, 0).rank);
            walk.start = start * walk.strides[axis];
            view_fold_walk(view, slot, contents, &walk);
        }
        start += shape_dim(view_result(view, slot)->shape, axis).size;
    }
}

static void shape_split(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct number_list sizes = view_list(view, "split", 1);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", 0), input.rank, &axis))
        return;
    struct dims output;
    dims_set(&output, input);
    struct dim total = dim_of(0);
    uint32_t parts = view->node->outputs.count;
    for (uint32_t slot = 0; slot < parts; slot++) {
        output.at[axis] =
            sizes.count == 0 ? even_part(input.dims[axis], parts, slot) : element_to_dim(list_at(sizes, slot));
        total = dim_add(total, output.at[axis]);
        view_set_shape(view, slot, dims_shape(&output));
    }
    int64_t stated = view_int(view, "num_outputs", 0);
    view->loads = stated > 0;
    if (input.dims[axis].size >= 0 && stated > input.dims[axis].size)
        view_fail(view, "%" PRId64 " does not divide into %" PRId64 " parts", input.dims[axis].size, stated);
    else if (sizes.count > 0 && sizes.count != parts)
        view_fail(view, "it has %" PRId64 " sizes for %u outputs", sizes.count, parts);
    else if (sizes.count == 0 && view_version(view) < UNEVEN_SPLIT_OPSET && parts > 0 &&
             input.dims[axis].size % parts > 0)
        view_fail(view, "%" PRId64 " does not divide into %u equal parts", input.dims[axis].size, parts);
    else if (sizes.count == 0 && stated == parts && input.dims[axis].size > 0 && output.at[axis].size <= 0)
        view_fail(view, "%" PRId64 " leaves nothing for the last of %u parts", input.dims[axis].size, parts);
    else if (!view_match(view, total, input.dims[axis]))
        view_fail(view, "its parts add up to %" PRId64 ", not %" PRId64, total.size, input.dims[axis].size);
    else if (dim_is_known(total))
        fold_split(view, axis);
}

static struct shape part_shape(const struct node_view *view, struct concat_parts parts, uint32_t index)
{
    return parts.sequence ? parts.sequence->items[index].shape : view_shape(view, parts.first + index * parts.stride);
}

static void fold_concat(const struct node_view *view, struct concat_parts parts, int32_t axis)
{
    struct element *folded = view_fold(view, 0);
    if (!folded)
        return;
    int64_t rows = shape_elements(shape_part(view_result(view, 0)->shape, 0, axis));
    int64_t row_size = view_foldable(view, 0) / rows;
    int64_t start = 0;
    for (uint32_t index = 0; index < parts.count; index++) {
        const struct abstract_value *part =
            parts.sequence ? &parts.sequence->items[index] : view_value(view, parts.first + index * parts.stride);
        int64_t elements = shape_elements(part->shape);
        int64_t size = elements / rows;
        if (elements < 0 || size > row_size - start)
            return;
        for (int64_t row = 0; part->contents && row < rows; row++)
            memcpy(&folded[row * row_size + start], &part->contents[row * size], (size_t)size * sizeof *folded);
        start += size;
    }
}

/* The shape that the others must match: the first that has a rank, and elements if any has. */
static struct shape leading_shape(const struct node_view *view, struct concat_parts parts)
{
    struct shape leader = SHAPE_UNKNOWN;
    for (uint32_t index = 0; index < parts.count; index++) {
        struct shape shape = part_shape(view, parts, index);
        if (shape.rank >= 0 && shape_elements(shape) != 0)
            return shape;
        if (leader.rank < 0)
            leader = shape;
    }
    return leader;
}

/* Learns from a part what it says of the other axes. False if it does not fit. */
static bool match_part(const struct node_view *view, struct dims *output, struct shape part, int32_t joined_axis)
{
    if (part.rank >= 0 && part.rank != output->rank)
        return false;
    for (int32_t axis = 0; axis < part.rank; axis++) {
        if (axis != joined_axis && !view_match(view, output->at[axis], part.dims[axis]))
            return false;
        output->at[axis] = dim_best(output->at[axis], part.dims[axis]);
    }
    return true;
}

void view_concat(struct node_view *view, struct concat_parts parts, int64_t axis)
{
    struct shape leader = leading_shape(view, parts);
    struct dims output;
    dims_set(&output, leader);
    int32_t joined = 0;
    if (output.rank < 0 || !view_axis(view, axis, output.rank + parts.stacked, &joined))
        return;
    struct dim length = dim_of(0);
    for (uint32_t index = 0; index < parts.count; index++) {
        struct shape part = part_shape(view, parts, index);
        if (match_part(view, &output, part, parts.stacked ? -1 : joined)) {
            length = dim_add(length, parts.stacked ? dim_of(1) : shape_dim(part, joined));
        } else if (parts.stacked || part.rank != output.rank || shape_elements(part) != 0) {
            view_fail_shapes(view, "its inputs do not fit together", leader, part);
            return;
        } else if (shape_dim(part, joined).size > 0) {
            length = DIM_UNKNOWN; /* ONNX Runtime lets an empty part pass, whatever its sizes */
        }
    }
    if (parts.stacked)
        dims_insert(&output, joined, length);
    else
        output.at[joined] = length;
    view_set_shape(view, 0, dims_shape(&output));
    fold_concat(view, parts, joined);
}

static void shape_concat(struct node_view *view)
{
    uint32_t first = op_data_input(view->op, 0);
    uint32_t stride = op_data_input(view->op, 1) - first;
    uint32_t count = view->node->inputs.count > first ? (view->node->inputs.count - first) / stride : 0;
    view_concat(view, (struct concat_parts){.first = first, .stride = stride, .count = count},
                view_int(view, "axis", 1));
}

static void check_split(struct node_view *view)
{
    if (!schema_find_attribute(view->schema, STR("num_outputs")) || !view->instance->reached)
        return;
    bool has_sizes = view_has_input(view, 1);
    bool has_count = view_attribute(view, "num_outputs") != NULL;
    /* A node that still has the old attribute is reported for that. */
    if (has_sizes != has_count || model_find_attribute(view->model, view->node->attributes, "split"))
        return;
    uint32_t input = view_input(view, 0);
    bool is_declared = input != NO_INDEX && model_value(view->model, input)->shape.rank != RANK_UNKNOWN;
    view_fault(view, is_declared ? FAULT_INVALID : FAULT_LATENT, NO_INDEX, "give exactly one of them",
               "has %s the input 'split' %s the attribute 'num_outputs'", has_sizes ? "both" : "neither",
               has_sizes ? "and" : "nor");
}

const struct op_info SLICE_OPS[] = {
    {"Slice", ONNX, .shape = shape_slice, FOLDS, .needs = "$1* $2* $3* $4*", .sizes = IN(1) | IN(2) | IN(3) | IN(4),
     .picked = IN(0), .slice_bounds = IN(1) | IN(2) | IN(4)},
    {"DynamicSlice", ONNX, .shape = shape_slice, FOLDS, .sizes = IN(1) | IN(2) | IN(3) | IN(4)},
    {"Split", ONNX, .shape = shape_split, FOLDS, .needs = "$1>-1", .check = check_split,
     ATTRIBUTES(POSITIVE("num_outputs"), BETWEEN("split", 0, INT32_MAX)), .sizes = IN(1), .moved = IN(0)},
    {"Concat", ONNX, .shape = shape_concat, FOLDS, .moved = EVERY_INPUT},
    {"QLinearConcat", MICROSOFT, .shape = shape_concat, .output_scale = IN(0),
     .scales = IN(0) | IN(3) | IN(6) | IN(9) | IN(12) | IN(15), .zero_points = IN(1) | IN(4) | IN(7) | IN(10) | IN(13)},
    {0},
};
