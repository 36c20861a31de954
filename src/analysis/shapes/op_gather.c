/* Operators that read or write elements by index. */
#include <inttypes.h>

#include "analysis/shapes/table.h"

/* Counted from the start; negative if it is unknown or out of range. */
static int64_t index_within(struct element index, struct dim dim)
{
    if (index.kind != ELEMENT_INTEGER || index.integer >= dim.size)
        return -1;
    return index.integer < 0 ? index.integer + dim.size : index.integer;
}

/* The elements of output 0 to fill in, if the data (input 0) and the indices (input 1) both have contents. */
static struct element *fold_indexed(const struct step *step)
{
    bool known = step_foldable(step, 0) > 0 && step_input(step, 1)->contents && step_input(step, 0)->contents;
    return known ? step_fold(step, 0) : NULL;
}

static int64_t elements_after(struct shape shape, int64_t axis)
{
    return shape_elements(shape_part(shape, axis + 1, INT64_MAX));
}

static void gathered_dims(struct dims *output, struct shape data, int32_t axis, struct shape indices)
{
    dims_set(output, shape_part(data, 0, axis));
    dims_append(output, indices);
    dims_append(output, shape_part(data, axis + 1, INT64_MAX));
}

void shape_gather(struct step *step)
{
    struct shape data = step_shape(step, 0);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "axis", 0), data.rank, &axis))
        return;
    struct dims output;
    gathered_dims(&output, data, axis, step_shape(step, 1));
    step_set(step, 0, dims_shape(&output));
    struct element *folded = fold_indexed(step);
    if (!folded)
        return;
    int64_t inner = elements_after(data, axis);
    int64_t picks = shape_elements(step_shape(step, 1));
    int64_t blocks = step_foldable(step, 0) / inner;
    for (int64_t block = 0; block < blocks; block++) {
        int64_t pick = index_within(step_input(step, 1)->contents[block % picks], data.dims[axis]);
        if (pick >= 0)
            memcpy(&folded[block * inner],
                   &step_input(step, 0)->contents[(block / picks * data.dims[axis].size + pick) * inner],
                   (size_t)inner * sizeof *folded);
    }
}

/* Quantized data in uint8 holds several elements a byte along its last axis. */
void shape_block_gather(struct step *step)
{
    struct shape data = step_shape(step, 0);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "gather_axis", 0), data.rank, &axis))
        return;
    struct dims output;
    gathered_dims(&output, data, axis, step_shape(step, 1));
    oxa_dtype dtype = engine_type(step->engine, model_operand(step->engine->model, step->node->inputs, 0)).dtype;
    if (output.rank > 0 && (dtype == OXA_UINT8 || dtype == OXA_UNDEFINED)) {
        struct dim packed = dim_divide(dim_of(dtype_info(OXA_UINT8)->bits), dim_of(step_int(step, "bits", 4)));
        output.at[output.rank - 1] =
            dtype == OXA_UINT8 ? dim_multiply(output.at[output.rank - 1], packed) : DIM_UNKNOWN;
    }
    step_set(step, 0, dims_shape(&output));
}

void shape_gather_elements(struct step *step)
{
    struct shape data = step_shape(step, 0);
    struct shape indices = step_shape(step, 1);
    step_share(step, 0, indices);
    int32_t axis = 0;
    struct element *folded = data.rank == 1 && indices.rank == 1 ? fold_indexed(step) : NULL;
    if (!folded || !step_axis(step, step_int(step, "axis", 0), data.rank, &axis))
        return;
    for (int64_t index = 0; index < indices.dims[0].size; index++) {
        int64_t pick = index_within(step_input(step, 1)->contents[index], data.dims[0]);
        if (pick >= 0)
            folded[index] = step_input(step, 0)->contents[pick];
    }
}

/* Where the block that `depth` indices point at starts in static `data`; negative if unknown. */
static int64_t block_start(struct shape data, const struct element *indices, int64_t depth)
{
    int64_t block = 0;
    for (int32_t axis = 0; axis < depth; axis++) {
        int64_t pick = index_within(indices[axis], data.dims[axis]);
        if (pick < 0)
            return -1;
        block = block * data.dims[axis].size + pick;
    }
    return block * elements_after(data, depth - 1);
}

void shape_gather_nd(struct step *step)
{
    struct shape data = step_shape(step, 0);
    struct shape indices = step_shape(step, 1);
    int64_t batch_axes = step_int(step, "batch_dims", 0);
    int64_t depth = shape_dim(indices, -1).size;
    int64_t indexed_axes = size_add(batch_axes, depth);
    if (data.rank < 0 || indexed_axes < 0)
        return;
    if (indexed_axes > data.rank) {
        step_fail_shapes(step, "its indices have more axes than its data", indices, data);
        return;
    }
    struct dims output;
    dims_set(&output, shape_part(indices, 0, -1));
    dims_append(&output, shape_part(data, indexed_axes, INT64_MAX));
    step_set(step, 0, dims_shape(&output));
    struct element *folded = batch_axes == 0 ? fold_indexed(step) : NULL;
    int64_t inner = elements_after(data, depth - 1);
    int64_t blocks = folded ? step_foldable(step, 0) / inner : 0;
    for (int64_t block = 0; block < blocks; block++) {
        int64_t start = block_start(data, &step_input(step, 1)->contents[block * depth], depth);
        if (start >= 0)
            memcpy(&folded[block * inner], &step_input(step, 0)->contents[start], (size_t)inner * sizeof *folded);
    }
}

/* Exporters build sizes and masks by assigning to items of a tensor. */
void shape_scatter_nd(struct step *step)
{
    struct shape data = step_shape(step, 0);
    struct shape indices = step_shape(step, 1);
    step_share(step, 0, data);
    int64_t depth = shape_dim(indices, -1).size;
    bool replaces = !step_attribute(step, "reduction") || step_string_is(step, "reduction", "none");
    if (!replaces || depth < 1 || depth > data.rank || step_foldable(step, 0) == 0)
        return;
    int64_t inner = elements_after(data, depth - 1);
    int64_t blocks = shape_elements(shape_part(indices, 0, -1));
    const struct abstract_value *updates = step_input(step, 2);
    bool fits = updates->contents && shape_elements(updates->shape) == size_multiply(blocks, inner);
    struct element *folded = fits && engine_afford(step->engine, blocks * inner) ? fold_indexed(step) : NULL;
    if (!folded)
        return;
    memcpy(folded, step_input(step, 0)->contents, (size_t)step_foldable(step, 0) * sizeof *folded);
    for (int64_t block = 0; block < blocks; block++) {
        int64_t start = block_start(data, &step_input(step, 1)->contents[block * depth], depth);
        if (start < 0) {
            step_output(step, 0)->contents = NULL;
            return;
        }
        memcpy(&folded[start], &updates->contents[block * inner], (size_t)inner * sizeof *folded);
    }
}
