/* Operators that read or write elements by index. */
#include <inttypes.h>

#include "ops/rule/attribute_rule.h"
#include "ops/rule/scale_rule.h"

/* Counted from the start; negative if it is unknown or out of range. */
static int64_t index_within(struct element index, struct dim dim)
{
    if (index.kind != ELEMENT_INTEGER || index.integer >= dim.size)
        return -1;
    return index.integer < 0 ? index.integer + dim.size : index.integer;
}

/* Input 1 holds indices into `data`: runs of one for each of its axes. */
static void check_indices(struct node_view *view, struct shape data)
{
    const struct abstract_value *indices = view_value(view, 1);
    int64_t count = shape_elements(indices->shape);
    if (!indices->contents || data.rank < 1 || !store_afford(view->store, count))
        return;
    for (int64_t at = 0; at < count && !view->failed; at++) {
        struct element index = indices->contents[at];
        struct dim dim = data.dims[at % data.rank];
        view->loads = index.kind == ELEMENT_INTEGER && dim_is_known(dim) && index_within(index, dim) < 0;
        if (view->loads)
            view_fail(view, "index %" PRId64 " is outside an axis of %" PRId64, index.integer, dim.size);
    }
}

/* The elements of output 0 to fill in, if the data (input 0) and the indices (input 1) both have contents. */
static struct element *fold_indexed(const struct node_view *view)
{
    bool known = view_foldable(view, 0) > 0 && view_value(view, 1)->contents && view_value(view, 0)->contents;
    return known ? view_fold(view, 0) : NULL;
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

static void shape_gather(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", 0), data.rank, &axis))
        return;
    check_indices(view, SHAPE_OF(data.dims[axis]));
    struct dims output;
    gathered_dims(&output, data, axis, view_shape(view, 1));
    view_set_shape(view, 0, dims_shape(&output));
    struct element *folded = fold_indexed(view);
    if (!folded)
        return;
    int64_t inner = elements_after(data, axis);
    int64_t picks = shape_elements(view_shape(view, 1));
    int64_t blocks = view_foldable(view, 0) / inner;
    for (int64_t block = 0; block < blocks; block++) {
        int64_t pick = index_within(view_value(view, 1)->contents[block % picks], data.dims[axis]);
        if (pick >= 0)
            memcpy(&folded[block * inner],
                   &view_value(view, 0)->contents[(block / picks * data.dims[axis].size + pick) * inner],
                   (size_t)inner * sizeof *folded);
    }
}

/* `packed` elements of the table share each of its entries along the last axis, and so do its zero points. */
static void check_table_scales(struct node_view *view, struct dim packed)
{
    struct dims scales;
    dims_set(&scales, view_shape(view, 0));
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "quantize_axis", 1), scales.rank, &axis))
        return;
    if (view_dtype(view, view_input(view, 0)) == OXA_UINT8 && axis != scales.rank - 1) {
        view_fail(view, "a uint8 table is quantized along its last axis, not axis %d", axis);
        view->loads = true;
    }
    scales.at[axis] = dim_blocks(dim_multiply(scales.at[axis], packed), view_int(view, "block_size", 128));
    scale_check_shape(view, 2, dims_shape(&scales), "a scale for each block of its table");
    scales.at[axis] = dim_blocks(scales.at[axis], packed.size);
    scale_check_shape(view, 3, dims_shape(&scales), "a zero point for each block, packed as its table is");
}

/* Quantized data in uint8 holds several elements a byte along its last axis. */
static void shape_block_gather(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "gather_axis", 0), data.rank, &axis))
        return;
    struct dims output;
    gathered_dims(&output, data, axis, view_shape(view, 1));
    oxa_dtype dtype = view_dtype(view, view_input(view, 0));
    struct dim packed = dtype == OXA_UNDEFINED ? DIM_UNKNOWN : dim_of(1);
    if (dtype == OXA_UINT8 && axis != 0) {
        view_fail(view, "a uint8 table is gathered along axis 0, not axis %d", axis);
        view->loads = true;
        return;
    }
    if (dtype == OXA_UINT8)
        packed = dim_divide(dim_of(dtype_info(OXA_UINT8)->bits), dim_of(view_int(view, "bits", 4)));
    if (output.rank > 0 && packed.size != 1)
        output.at[output.rank - 1] = dim_multiply(output.at[output.rank - 1], packed);
    /* The scales of a table of small floats may broadcast. */
    if (dtype_info(dtype)->kind == KIND_INTEGER)
        check_table_scales(view, packed);
    view_set_shape(view, 0, dims_shape(&output));
}

static void check_block_gather(struct node_view *view)
{
    int64_t bits = view_int(view, "bits", 4);
    if (view_dtype(view, view_input(view, 0)) == OXA_UINT8 && bits != 2 && bits != 4 && bits != 8)
        view_bad_attribute(view, FAULT_ATTRIBUTE_VALUE, "bits", "quantize again with bits=4",
                           "a uint8 table holds elements of 2, 4 or 8 bits");
}

static int64_t table_elements(const struct node_view *view, int64_t bytes)
{
    return packed_elements(bytes, view_int(view, "bits", 4));
}

/* The indices have the rank of the data, and point along one axis. */
static void check_element_indices(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    struct shape indices = view_shape(view, 1);
    int32_t axis = 0;
    if (data.rank >= 0 && indices.rank >= 0 && data.rank != indices.rank)
        view_fail_shapes(view, "its data and its indices differ in rank", data, indices);
    else if (view_axis(view, view_int(view, "axis", 0), data.rank, &axis))
        check_indices(view, SHAPE_OF(data.dims[axis]));
    for (int32_t other = 0; other < data.rank; other++)
        if (other != axis && dim_is_known(data.dims[other]) && shape_dim(indices, other).size > data.dims[other].size)
            view_fail_shapes(view, "its indices are larger than its data", indices, data);
    view->loads = view->failed;
}

/* They are input 2. */
static void check_updates(struct node_view *view, struct shape wanted)
{
    struct shape updates = view_shape(view, 2);
    if (!view->failed && shape_differs(updates, wanted)) {
        view_fail_shapes(view, "its updates do not have the shape that its indices ask for", updates, wanted);
        view->loads = true;
    }
}

static void check_scatter_length(const struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    struct shape indices = view_shape(view, 1);
    if (data.rank != indices.rank || (view_attribute(view, "reduction") && !view_string_is(view, "reduction", "none")))
        return;
    for (int32_t axis = 0; axis < data.rank; axis++) {
        if (dim_is_known(data.dims[axis]) && indices.dims[axis].size > data.dims[axis].size) {
            view_fault(view, FAULT_LONG_SCATTER, NO_INDEX, "pad the data to that length, and slice the result",
                       "scatters %" PRId64 " indices along an axis of %" PRId64
                       ", but the target takes no more than the axis holds",
                       indices.dims[axis].size, data.dims[axis].size);
            return;
        }
    }
}

static void shape_scatter_elements(struct node_view *view)
{
    shape_same(view);
    check_element_indices(view);
    check_scatter_length(view);
    check_updates(view, view_shape(view, 1));
}

static void shape_gather_elements(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    struct shape indices = view_shape(view, 1);
    view_share_shape(view, 0, indices);
    check_element_indices(view);
    struct element *folded = data.rank == 1 && indices.rank == 1 ? fold_indexed(view) : NULL;
    if (!folded)
        return;
    for (int64_t index = 0; index < indices.dims[0].size; index++) {
        int64_t pick = index_within(view_value(view, 1)->contents[index], data.dims[0]);
        if (pick >= 0)
            folded[index] = view_value(view, 0)->contents[pick];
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

static void shape_gather_nd(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    struct shape indices = view_shape(view, 1);
    int64_t batch_axes = view_int(view, "batch_dims", 0);
    int64_t depth = shape_dim(indices, -1).size;
    int64_t indexed_axes = size_add(batch_axes, depth);
    if (data.rank < 0 || indexed_axes < 0)
        return;
    if (indexed_axes > data.rank) {
        view_fail_shapes(view, "its indices have more axes than its data", indices, data);
        return;
    }
    check_indices(view, shape_part(data, batch_axes, indexed_axes));
    struct dims output;
    dims_set(&output, shape_part(indices, 0, -1));
    dims_append(&output, shape_part(data, indexed_axes, INT64_MAX));
    view_set_shape(view, 0, dims_shape(&output));
    struct element *folded = batch_axes == 0 ? fold_indexed(view) : NULL;
    int64_t inner = elements_after(data, depth - 1);
    int64_t blocks = folded ? view_foldable(view, 0) / inner : 0;
    for (int64_t block = 0; block < blocks; block++) {
        int64_t start = block_start(data, &view_value(view, 1)->contents[block * depth], depth);
        if (start >= 0)
            memcpy(&folded[block * inner], &view_value(view, 0)->contents[start], (size_t)inner * sizeof *folded);
    }
}

/* Exporters build sizes and masks by assigning to items of a tensor. */
static void shape_scatter_nd(struct node_view *view)
{
    struct shape data = view_shape(view, 0);
    struct shape indices = view_shape(view, 1);
    view_share_shape(view, 0, data);
    int64_t depth = shape_dim(indices, -1).size;
    if (data.rank >= 0 && depth > data.rank) {
        view_fail_shapes(view, "its indices have more axes than its data", indices, data);
        view->loads = true;
    } else if (depth > 0) {
        check_indices(view, shape_part(data, 0, depth));
        struct dims updates;
        dims_set(&updates, shape_part(indices, 0, -1));
        dims_append(&updates, shape_part(data, depth, INT64_MAX));
        check_updates(view, dims_shape(&updates));
    }
    bool replaces = !view_attribute(view, "reduction") || view_string_is(view, "reduction", "none");
    if (!replaces || depth < 1 || depth > data.rank || view_foldable(view, 0) == 0)
        return;
    int64_t inner = elements_after(data, depth - 1);
    int64_t blocks = shape_elements(shape_part(indices, 0, -1));
    const struct abstract_value *updates = view_value(view, 2);
    bool fits = updates->contents && shape_elements(updates->shape) == size_multiply(blocks, inner);
    struct element *folded = fits && store_afford(view->store, blocks * inner) ? fold_indexed(view) : NULL;
    if (!folded)
        return;
    memcpy(folded, view_value(view, 0)->contents, (size_t)view_foldable(view, 0) * sizeof *folded);
    for (int64_t block = 0; block < blocks; block++) {
        int64_t start = block_start(data, &view_value(view, 1)->contents[block * depth], depth);
        if (start < 0) {
            view_result(view, 0)->contents = NULL;
            return;
        }
        memcpy(&folded[start], &updates->contents[block * inner], (size_t)inner * sizeof *folded);
    }
}

static const struct attribute_rule SCATTER[] = {IGNORED_WORDS("reduction", "none add mul max min"), {0}};

/* The update is as the cache, but may be shorter along `axis`. */
static void shape_tensor_scatter(struct node_view *view)
{
    shape_same(view);
    struct shape cache = view_shape(view, 0);
    struct shape update = view_shape(view, 1);
    int32_t axis = 0;
    if (update.rank < 0 || !view_axis(view, view_int(view, "axis", -2), cache.rank, &axis))
        return;
    bool fits = update.rank == cache.rank;
    for (int32_t index = 0; fits && index < cache.rank; index++)
        fits = !dim_differs(update.dims[index], cache.dims[index]) ||
               (index == axis && update.dims[index].size < cache.dims[index].size);
    if (axis == 0)
        view_fail(view, "its axis is that of the batch");
    else if (!fits)
        view_fail_shapes(view, "its update does not fit its cache", update, cache);
}

const struct op_info GATHER_OPS[] = {
    {"Gather", ONNX, .shape = shape_gather, FOLDS, .sizes = IN(1), .picked = IN(0),
     .weight = {IN(0), .layout = CHANNELS_ROWS}},
    {"GatherElements", ONNX, .shape = shape_gather_elements, FOLDS, .sizes = IN(1)},
    {"GatherND", ONNX | MICROSOFT, .shape = shape_gather_nd, FOLDS, .sizes = IN(1),
     ATTRIBUTES(BETWEEN("batch_dims", 0, INT32_MAX))},
    {"GatherBlockQuantized", MICROSOFT, .shape = shape_block_gather, .scales = IN(2), .zero_points = IN(3),
     .check = check_block_gather, .unpacked = table_elements},
    {"TorchEmbedding", MICROSOFT, PATTERN("$1 $0[1]")},
    {"ScatterND", ONNX, .shape = shape_scatter_nd, FOLDS, .sizes = IN(1), .attributes = SCATTER},
    {"Scatter ScatterElements", ONNX, .shape = shape_scatter_elements, .sizes = IN(1), .attributes = SCATTER},
    {"TensorScatter", ONNX, .shape = shape_tensor_scatter, ATTRIBUTES(WORDS("mode", "linear circular"))},
    {0},
};
