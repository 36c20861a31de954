/* Operators that shrink axes. */
#include <inttypes.h>

#include "analysis/shapes/arithmetic.h"
#include "analysis/shapes/table.h"

static uint64_t axes_from(int32_t first)
{
    return first >= MAX_INFERRED_RANK ? 0 : UINT64_MAX << first;
}

static void reduced_dims(struct dims *output, struct shape input, uint64_t mask, bool keeps_axes)
{
    dims_fill(output, input.rank < 0 ? RANK_UNKNOWN : 0, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < input.rank; axis++)
        if (keeps_axes || !(mask >> axis & 1))
            dims_push(output, mask >> axis & 1 ? dim_of(1) : input.dims[axis]);
}

/* Sums and products of floats depend on the order in which a runtime takes them, so they are not folded. */
static void fold_reduce(const struct step *step, struct shape input, uint64_t mask)
{
    enum operation operation = step->rule->variant;
    const struct element *contents = operation == OPERATION_NONE ? NULL : step_contents_to_fold(step);
    if (!contents || !engine_afford(step->engine, shape_elements(input)))
        return;
    oxa_dtype dtype = step_output_dtype(step, 0);
    bool is_exact = dtype_info(dtype)->kind != KIND_FLOAT || operation == OPERATION_MIN || operation == OPERATION_MAX;
    struct element *folded = is_exact ? step_fold(step, 0) : NULL;
    if (!folded)
        return;
    struct dims kept;
    reduced_dims(&kept, input, mask, true);
    struct walk walk;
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
static void reduce_unknown_axes(const struct step *step, struct shape input, int64_t count, bool keeps_axes)
{
    struct dims output;
    dims_fill(&output, keeps_axes || count < 0 ? input.rank : input.rank - count, DIM_UNKNOWN);
    if (keeps_axes || count >= 0)
        step_set(step, 0, dims_shape(&output));
}

/* The variant is the enum operation that folds it. */
void shape_reduce(struct step *step)
{
    struct shape input = step_shape(step, 0);
    struct list axes = step_list(step, "axes", step->rule->reads ? 1 : NO_INDEX);
    bool keeps_axes = step_int(step, "keepdims", 1) != 0;
    uint64_t mask = step_int(step, "noop_with_empty_axes", 0) != 0 ? 0 : UINT64_MAX;
    if (axes.count != 0 && !step_axes(step, axes, input.rank, &mask)) {
        reduce_unknown_axes(step, input, axes.count, keeps_axes);
        return;
    }
    struct dims output;
    reduced_dims(&output, input, mask, keeps_axes);
    step_set(step, 0, mask == UINT64_MAX && !keeps_axes ? SHAPE_SCALAR : dims_shape(&output));
    fold_reduce(step, input, mask);
}

void shape_arg_reduce(struct step *step)
{
    struct shape input = step_shape(step, 0);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "axis", 0), input.rank, &axis))
        return;
    struct dims output;
    reduced_dims(&output, input, UINT64_C(1) << axis, step_int(step, "keepdims", 1) != 0);
    step_set(step, 0, dims_shape(&output));
}

void shape_global_pool(struct step *step)
{
    struct shape input = step_shape(step, 0);
    bool channels_last = step_int(step, "channels_last", 0) != 0 && input.rank > 0;
    struct dims output;
    reduced_dims(&output, input, channels_last ? axes_from(1) & ~axes_from(input.rank - 1) : axes_from(2), true);
    step_set(step, 0, dims_shape(&output));
}

/* Outputs 1 and 2 are statistics over the axes from `axis` on. Output 3, of the fused forms, is the input's sum. */
void shape_layer_norm(struct step *step)
{
    struct shape input = step_shape(step, 0);
    step_share(step, 0, input);
    int32_t axis = 0;
    if (step->node->outputs.count == 1 || !step_axis(step, step_int(step, "axis", -1), input.rank, &axis))
        return;
    struct dims statistics;
    reduced_dims(&statistics, input, axes_from(axis), true);
    step_set(step, 1, dims_shape(&statistics));
    step_set(step, 2, dims_shape(&statistics));
}

/* Sets an output to input 0 with another size on one axis. */
static void set_resized(const struct step *step, uint32_t slot, int32_t axis, struct dim size)
{
    struct dims output;
    dims_set(&output, step_shape(step, 0));
    output.at[axis] = size;
    step_set(step, slot, dims_shape(&output));
}

void shape_top_k(struct step *step)
{
    struct shape input = step_shape(step, 0);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "axis", -1), input.rank, &axis))
        return;
    struct dim count = element_to_dim(step_scalar(step, 1, element_integer(step_int(step, "k", -1))));
    if (dim_is_known(input.dims[axis]) && count.size > input.dims[axis].size)
        step_fail(step, "it takes %" PRId64 " of %" PRId64 " elements", count.size, input.dims[axis].size);
    set_resized(step, 0, axis, count);
    set_resized(step, 1, axis, count);
}

void shape_compress(struct step *step)
{
    struct shape input = step_shape(step, 0);
    bool flattens = !step_attribute(step, "axis");
    int32_t axis = 0;
    if (!flattens && !step_axis(step, step_int(step, "axis", 0), input.rank, &axis))
        return;
    struct dim length = flattens ? shape_product(input) : input.dims[axis];
    struct dim kept = dim_is_known(length) ? step_count_true(step, step_input(step, 1), length.size) : DIM_UNKNOWN;
    if (flattens)
        step_set(step, 0, SHAPE_OF(kept));
    else
        set_resized(step, 0, axis, kept);
}

void shape_unique(struct step *step)
{
    struct shape input = step_shape(step, 0);
    int32_t axis = 0;
    struct dim length = DIM_UNKNOWN;
    if (!step_attribute(step, "axis")) {
        step_set(step, 0, SHAPE_OF(DIM_UNKNOWN));
        length = shape_product(input);
    } else if (step_axis(step, step_int(step, "axis", 0), input.rank, &axis)) {
        set_resized(step, 0, axis, DIM_UNKNOWN);
        length = input.dims[axis];
    }
    step_set(step, 1, SHAPE_OF(DIM_UNKNOWN));
    step_set(step, 2, SHAPE_OF(length));
    step_set(step, 3, SHAPE_OF(DIM_UNKNOWN));
}
