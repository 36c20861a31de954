#include "ops/rule/shape_rule.h"

#include <inttypes.h>

void shape_same(struct node_view *view)
{
    view_share_shape(view, 0, view_shape(view, 0));
}

void view_fail(struct node_view *view, const char *format, ...)
{
    bool is_first = !view->failed;
    view->failed = true;
    if (!is_first || !view->faults)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *detail = arena_vprintf(&view->faults->arena, format, arguments);
    va_end(arguments);
    view_fault(view, FAULT_SHAPE_CONFLICT, NO_INDEX, NULL, "%s", detail);
}

void view_fail_shapes(struct node_view *view, const char *what, struct shape a, struct shape b)
{
    struct sink text = {0};
    if (view->faults) {
        shape_write(&text, &view->model->names, a);
        sink_text(&text, " and ");
        shape_write(&text, &view->model->names, b);
    }
    view->store->arena.failed |= text.failure != 0;
    view_fail(view, "%s: %s", what, SHOWN(sink_contents(&text)));
    sink_free(&text);
}

void view_fix_dim(const struct node_view *view, struct dim dim, int64_t size, bool or_one)
{
    bool *open = view->store->open_dims;
    if (dim_is_known(dim) || size < 0 || !view->is_sure || !view->faults || !open || !open[dim.name])
        return;
    open[dim.name] = false;
    view_fault(view, FAULT_FIXED_SIZE, NO_INDEX, NULL, "runs only if the dynamic dimension '%s' is %s%" PRId64,
               SHOWN(model_name(view->model, dim.name)), or_one ? "1 or " : "", size);
}

bool view_match(const struct node_view *view, struct dim a, struct dim b)
{
    view_fix_dim(view, a, b.size, false);
    view_fix_dim(view, b, a.size, false);
    return !dim_differs(a, b);
}

void view_check_stretch(struct node_view *view, uint32_t slot, struct shape shape)
{
    struct shape input = view_shape(view, slot);
    bool fits = shape.rank < 0 || input.rank <= shape.rank;
    for (int32_t back = -1; fits && back >= -input.rank; back--) {
        struct dim dim = shape_dim(input, back);
        fits = dim.size <= 1 || view_match(view, dim, shape_dim(shape, back));
    }
    if (!fits)
        view_fail_shapes(view, "an input does not broadcast to the shape of its result", input, shape);
}

struct dim view_count_true(const struct node_view *view, const struct abstract_value *abstract, int64_t limit)
{
    int64_t count = shape_elements(abstract->shape);
    if (count != 0 && (!abstract->contents || !store_afford(view->store, count)))
        return DIM_UNKNOWN;
    int64_t found = 0;
    for (int64_t index = 0; index < count && index < limit; index++) {
        if (!element_is_known(abstract->contents[index]))
            return DIM_UNKNOWN;
        found += element_to_real(abstract->contents[index]) != 0;
    }
    return dim_of(found);
}

bool view_axis(struct node_view *view, int64_t axis, int32_t rank, int32_t *out_axis)
{
    if (rank < 0)
        return false;
    if (axis < -rank || axis >= rank) {
        view_fail(view, "there is no axis %" PRId64 " at rank %d", axis, rank);
        return false;
    }
    *out_axis = (int32_t)(axis < 0 ? axis + rank : axis);
    return true;
}

bool view_axes(struct node_view *view, struct number_list axes, int32_t rank, uint64_t *out_mask)
{
    *out_mask = 0;
    if (rank < 0 || rank > MAX_INFERRED_RANK || axes.count < 0 || axes.count > MAX_INFERRED_RANK)
        return false;
    for (int64_t index = 0; index < axes.count; index++) {
        struct element element = list_at(axes, index);
        int32_t axis = 0;
        if (element.kind != ELEMENT_INTEGER || !view_axis(view, element.integer, rank, &axis))
            return false;
        *out_mask |= UINT64_C(1) << axis;
    }
    return true;
}

void view_set_shape(const struct node_view *view, uint32_t slot, struct shape shape)
{
    struct abstract_value *output = view_result(view, slot);
    struct shape first = view_shape(view, 0);
    if (output)
        output->shape = shape_is_identical(shape, first) ? first : shape_keep(&view->store->arena, shape);
}

void view_share_shape(const struct node_view *view, uint32_t first, struct shape shape)
{
    for (uint32_t slot = first; slot < view->node->outputs.count; slot++)
        view_set_value(view, slot, abstract_of(shape));
}

int64_t view_foldable(const struct node_view *view, uint32_t slot)
{
    const struct abstract_value *output = view_result(view, slot);
    if (!output || view->failed || !view->store->marks[view_output(view, slot)])
        return 0;
    int64_t count = shape_elements(output->shape);
    return count > 0 && count <= MAX_FOLDED_ELEMENTS ? count : 0;
}

struct element *view_fold(const struct node_view *view, uint32_t slot)
{
    int64_t count = view_foldable(view, slot);
    if (count == 0 || !store_afford(view->store, count))
        return NULL;
    struct element *contents = ARENA_NEW(&view->store->arena, struct element, (size_t)count);
    view_result(view, slot)->contents = contents;
    return contents;
}

const struct element *view_contents_to_fold(const struct node_view *view)
{
    return view_foldable(view, 0) > 0 ? view_value(view, 0)->contents : NULL;
}

void view_fold_same(const struct node_view *view)
{
    int64_t count = view_foldable(view, 0);
    if (count > 0 && count == shape_elements(view_shape(view, 0)))
        view_result(view, 0)->contents = view_value(view, 0)->contents;
}

void walk_broadcast(struct stride_walk *walk, struct shape input, int32_t rank)
{
    walk->start = 0;
    int64_t stride = 1;
    for (int32_t back = 1; back <= rank; back++) {
        int64_t size = back <= input.rank ? input.dims[input.rank - back].size : 1;
        walk->strides[rank - back] = size == 1 ? 0 : stride;
        stride *= size;
    }
}

int64_t walk_index(const struct stride_walk *walk, struct shape output, int64_t index)
{
    int64_t found = walk->start;
    for (int32_t axis = output.rank - 1; axis >= 0 && index > 0; axis--) {
        found += index % output.dims[axis].size * walk->strides[axis];
        index /= output.dims[axis].size;
    }
    return found;
}

void view_fold_walk(const struct node_view *view, uint32_t slot, const struct element *contents,
                    const struct stride_walk *walk)
{
    struct element *folded = view_fold(view, slot);
    int64_t count = folded ? view_foldable(view, slot) : 0;
    for (int64_t index = 0; index < count; index++)
        folded[index] = contents[walk_index(walk, view_result(view, slot)->shape, index)];
}
