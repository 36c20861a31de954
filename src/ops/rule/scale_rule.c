#include "ops/rule/scale_rule.h"

static bool may_be_whole(struct shape shape)
{
    return shape.rank <= 0 || !shape_differs(shape, SHAPE_OF(dim_of(1)));
}

static void fail_operand(struct node_view *view, uint32_t slot, const char *need, struct shape wanted)
{
    if (view->failed)
        return;
    struct sink text = {0};
    if (view->faults) {
        shape_write(&text, &view->model->names, view_shape(view, slot));
        sink_printf(&text, ", where it needs %s%s", need, wanted.rank > 0 ? ": " : "");
        if (wanted.rank > 0)
            shape_write(&text, &view->model->names, wanted);
    }
    view->store->arena.failed |= text.failure != 0;
    view_fail(view, "'%s' has shape %s", VIEW_VALUE_NAME(view, view_input(view, slot)), SHOWN(sink_contents(&text)));
    view->loads = true;
    sink_free(&text);
}

void scale_check_whole(struct node_view *view, uint32_t slot)
{
    if (!may_be_whole(view_shape(view, slot)))
        fail_operand(view, slot, "a scalar", SHAPE_SCALAR);
}

void scale_check_shape(struct node_view *view, uint32_t slot, struct shape wanted, const char *reason)
{
    if (shape_differs(view_shape(view, slot), wanted))
        fail_operand(view, slot, reason, wanted);
}

void scale_check_list(struct node_view *view, uint32_t slot, struct dim count, const char *each)
{
    if (!may_be_whole(view_shape(view, slot)))
        scale_check_shape(view, slot, SHAPE_OF(count), each);
}

void scale_check_factor(struct node_view *view, uint32_t slot, struct shape factor, int32_t summed)
{
    const char *each = summed == -1 ? "a scalar, or an entry for each row" : "a scalar, or an entry for each column";
    struct shape shape = view_shape(view, slot);
    if (factor.rank < 2 || may_be_whole(shape))
        return;
    struct dims wanted;
    dims_set(&wanted, factor);
    wanted.at[factor.rank + summed] = dim_of(1);
    if (factor.rank == 2 && shape.rank == 1)
        dims_set(&wanted, SHAPE_OF(factor.dims[summed == -2]));
    scale_check_shape(view, slot, dims_shape(&wanted), each);
}

void scale_check_pair(struct node_view *view, uint32_t scale, uint32_t zero_point)
{
    int64_t scales = shape_elements(view_shape(view, scale));
    int64_t zero_points = shape_elements(view_shape(view, zero_point));
    if (view->failed || scales < 0 || zero_points < 0 || scales == zero_points)
        return;
    view_fail_shapes(view, "its scale and its zero point differ", view_shape(view, scale),
                     view_shape(view, zero_point));
    view->loads = true;
}
