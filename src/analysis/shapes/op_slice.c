/* Slice, Split and Concat. */
#include <inttypes.h>

#include "analysis/shapes/concat.h"
#include "analysis/shapes/table.h"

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
static bool find_cuts(struct step *step, struct shape input, struct cut *cuts)
{
    struct list starts = step_list(step, "starts", 1);
    struct list ends = step_list(step, "ends", 2);
    struct list axes = step_list(step, "axes", 3);
    struct list strides = step_list(step, NULL, 4);
    int64_t count = axes.count != 0 ? axes.count : starts.count;
    for (int64_t index = 0; index < count; index++) {
        struct element given = list_at_or(axes, index, index);
        int32_t axis = 0;
        if (index == input.rank || given.kind != ELEMENT_INTEGER || !step_axis(step, given.integer, input.rank, &axis))
            return false;
        cuts[axis] =
            cut_axis(input.dims[axis], list_at(starts, index), list_at(ends, index), list_at_or(strides, index, 1));
    }
    return count >= 0;
}

void shape_slice(struct step *step)
{
    struct shape input = step_shape(step, 0);
    struct cut cuts[MAX_INFERRED_RANK];
    struct dims output;
    dims_fill(&output, input.rank, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < input.rank; axis++)
        cuts[axis] = (struct cut){0, 1, input.dims[axis]};
    bool known = output.rank >= 0 && find_cuts(step, input, cuts);
    for (int32_t axis = 0; known && axis < input.rank; axis++)
        output.at[axis] = cuts[axis].length;
    step_set(step, 0, dims_shape(&output));
    const struct element *contents = known ? step_contents_to_fold(step) : NULL;
    if (!contents)
        return;
    struct walk walk;
    walk_broadcast(&walk, input, input.rank);
    for (int32_t axis = 0; axis < input.rank; axis++) {
        walk.start += cuts[axis].start * walk.strides[axis];
        walk.strides[axis] *= cuts[axis].stride;
    }
    step_fold_walk(step, 0, contents, &walk);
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

static void fold_split(const struct step *step, int32_t axis)
{
    int64_t start = 0;
    for (uint32_t slot = 0; slot < step->node->outputs.count && step_output(step, slot); slot++) {
        const struct element *contents = step_foldable(step, slot) > 0 ? step_input(step, 0)->contents : NULL;
        if (contents) {
            struct walk walk;
            walk_broadcast(&walk, step_shape(step, 0), step_shape(step, 0).rank);
            walk.start = start * walk.strides[axis];
            step_fold_walk(step, slot, contents, &walk);
        }
        start += shape_dim(step_output(step, slot)->shape, axis).size;
    }
}

void shape_split(struct step *step)
{
    struct shape input = step_shape(step, 0);
    struct list sizes = step_list(step, "split", 1);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "axis", 0), input.rank, &axis))
        return;
    struct dims output;
    dims_set(&output, input);
    struct dim total = dim_of(0);
    uint32_t parts = step->node->outputs.count;
    for (uint32_t slot = 0; slot < parts; slot++) {
        output.at[axis] =
            sizes.count == 0 ? even_part(input.dims[axis], parts, slot) : element_to_dim(list_at(sizes, slot));
        total = dim_add(total, output.at[axis]);
        step_set(step, slot, dims_shape(&output));
    }
    if (dim_differs(total, input.dims[axis]))
        step_fail(step, "its parts add up to %" PRId64 ", not %" PRId64, total.size, input.dims[axis].size);
    else if (dim_is_known(total))
        fold_split(step, axis);
}

static struct shape part_shape(const struct step *step, struct parts parts, uint32_t index)
{
    return parts.sequence ? parts.sequence->items[index].shape : step_shape(step, parts.first + index * parts.stride);
}

static void fold_concat(const struct step *step, struct parts parts, int32_t axis)
{
    struct element *folded = step_fold(step, 0);
    if (!folded)
        return;
    int64_t rows = shape_elements(shape_part(step_output(step, 0)->shape, 0, axis));
    int64_t row_size = step_foldable(step, 0) / rows;
    int64_t start = 0;
    for (uint32_t index = 0; index < parts.count; index++) {
        const struct abstract_value *part =
            parts.sequence ? &parts.sequence->items[index] : step_input(step, parts.first + index * parts.stride);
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
static struct shape leading_shape(const struct step *step, struct parts parts)
{
    struct shape leader = SHAPE_UNKNOWN;
    for (uint32_t index = 0; index < parts.count; index++) {
        struct shape shape = part_shape(step, parts, index);
        if (shape.rank >= 0 && shape_elements(shape) != 0)
            return shape;
        if (leader.rank < 0)
            leader = shape;
    }
    return leader;
}

/* Learns from a part what it says of the other axes. False if it does not fit. */
static bool match_part(struct dims *output, struct shape part, int32_t joined_axis)
{
    if (part.rank >= 0 && part.rank != output->rank)
        return false;
    for (int32_t axis = 0; axis < part.rank; axis++) {
        if (axis != joined_axis && dim_differs(output->at[axis], part.dims[axis]))
            return false;
        output->at[axis] = dim_best(output->at[axis], part.dims[axis]);
    }
    return true;
}

void step_concat(struct step *step, struct parts parts, int64_t axis)
{
    struct shape leader = leading_shape(step, parts);
    struct dims output;
    dims_set(&output, leader);
    int32_t joined = 0;
    if (output.rank < 0 || !step_axis(step, axis, output.rank + parts.stacked, &joined))
        return;
    struct dim length = dim_of(0);
    for (uint32_t index = 0; index < parts.count; index++) {
        struct shape part = part_shape(step, parts, index);
        if (match_part(&output, part, parts.stacked ? -1 : joined)) {
            length = dim_add(length, parts.stacked ? dim_of(1) : shape_dim(part, joined));
        } else if (parts.stacked || shape_elements(part) != 0) {
            step_fail_shapes(step, "its inputs do not fit together", leader, part);
            return;
        } else if (shape_dim(part, joined).size > 0) {
            length = DIM_UNKNOWN; /* ONNX Runtime lets an empty part pass, whatever its shape */
        }
    }
    if (parts.stacked)
        dims_insert(&output, joined, length);
    else
        output.at[joined] = length;
    step_set(step, 0, dims_shape(&output));
    fold_concat(step, parts, joined);
}

/* A quantized Concat has a variant: the slot of its first tensor. Each is followed by its scale and zero point. */
void shape_concat(struct step *step)
{
    uint32_t first = step->rule->variant;
    uint32_t stride = first == 0 ? 1 : 3;
    uint32_t count = step->node->inputs.count > first ? (step->node->inputs.count - first) / stride : 0;
    step_concat(step, (struct parts){.first = first, .stride = stride, .count = count}, step_int(step, "axis", 1));
}
