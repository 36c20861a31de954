/* Operators that make a tensor from numbers or from a shape. */
#include <math.h>

#include "ops/rule/shape_rule.h"

static void constant_from_weight(struct node_view *view, uint32_t weight)
{
    const struct model *model = view->model;
    struct shape shape = model->values.items[model->weights.items[weight].value].shape;
    if (!shape_is_static(shape))
        return;
    view_share_shape(view, 0, shape);
    if (view_foldable(view, 0) > 0)
        view_result(view, 0)->contents = store_read_weight(view->store, weight);
}

static void constant_from_list(struct node_view *view, const char *name, bool is_scalar)
{
    struct number_list list = view_list(view, name, NO_INDEX);
    view_set_shape(view, 0, is_scalar ? SHAPE_SCALAR : SHAPE_OF(dim_of(list.count)));
    struct element *folded = view_fold(view, 0);
    for (int64_t index = 0; folded && index < view_foldable(view, 0); index++)
        folded[index] = list_at(list, index);
}

/* Its output is a weight, unless a function's caller gives the value. */
static void shape_constant(struct node_view *view)
{
    const struct model *model = view->model;
    if (!view_result(view, 0) || view->node->attributes.count != 1)
        return;
    const char *name = model_name(model, model->attributes.items[view->node->attributes.first].name).data;
    const struct attribute *value = view_attribute(view, name);
    if (!value)
        return;
    if (attribute_weights(value).count == 1)
        constant_from_weight(view, attribute_weights(value).first);
    else if (value->kind == ATTRIBUTE_INT || value->kind == ATTRIBUTE_FLOAT || value->kind == ATTRIBUTE_STRING)
        constant_from_list(view, name, true);
    else if (value->kind == ATTRIBUTE_INTS || value->kind == ATTRIBUTE_FLOATS || value->kind == ATTRIBUTE_STRINGS)
        constant_from_list(view, name, false);
}

static void shape_shape(struct node_view *view)
{
    struct shape part = shape_part(view_shape(view, 0), view_int(view, "start", 0), view_int(view, "end", INT64_MAX));
    view_set_shape(view, 0, SHAPE_OF(dim_of(part.rank)));
    struct element *folded = view_fold(view, 0);
    for (int32_t axis = 0; folded && axis < part.rank; axis++)
        folded[axis] = element_from_dim(part.dims[axis]);
}

static void shape_size(struct node_view *view)
{
    view_set_shape(view, 0, SHAPE_SCALAR);
    struct element *folded = view_fold(view, 0);
    if (folded)
        folded[0] = element_from_dim(shape_product(view_shape(view, 0)));
}

static struct element fill_value(const struct node_view *view)
{
    const struct attribute *value = view_attribute(view, "value");
    if (!value)
        return element_real(0);
    struct range weights = attribute_weights(value);
    const struct element *contents = weights.count == 1 ? store_read_weight(view->store, weights.first) : NULL;
    return contents ? contents[0] : ELEMENT_NOT_KNOWN;
}

static void shape_constant_of_shape(struct node_view *view)
{
    struct dims output;
    dims_from_list(&output, view_list(view, NULL, 0));
    view_set_shape(view, 0, dims_shape(&output));
    if (view_foldable(view, 0) == 0)
        return;
    struct element value = fill_value(view);
    view_fold_walk(view, 0, &value, &(struct stride_walk){0});
}

static struct dim range_length(struct element start, struct element limit, struct element delta, oxa_dtype dtype)
{
    struct element distance = element_binary(OPERATION_SUB, limit, start);
    if (distance.kind == ELEMENT_SIZE && element_is(delta, 1))
        return element_to_dim(distance);
    if (distance.kind == ELEMENT_INTEGER && delta.kind == ELEMENT_INTEGER && delta.integer != 0) {
        if (distance.integer == 0 || (distance.integer < 0) != (delta.integer < 0))
            return dim_of(0);
        struct dim whole = element_to_dim(element_binary(OPERATION_DIV, distance, delta));
        return dim_is_known(whole) ? dim_offset(whole, distance.integer % delta.integer != 0) : whole;
    }
    struct element steps = element_binary(OPERATION_DIV, element_cast(distance, dtype), delta);
    if (steps.kind != ELEMENT_REAL)
        return DIM_UNKNOWN;
    return element_to_dim(element_unary(OPERATION_RELU, element_unary(OPERATION_CEIL, steps)));
}

static void shape_range(struct node_view *view)
{
    struct element start = view_scalar(view, 0, ELEMENT_NOT_KNOWN);
    struct element delta = view_scalar(view, 2, element_integer(1));
    view->loads = element_is_known(delta) && element_to_real(delta) == 0;
    if (view->loads)
        view_fail(view, "it has a step of 0");
    oxa_dtype dtype = view_dtype(view, view_output(view, 0));
    struct dim length = range_length(start, view_scalar(view, 1, ELEMENT_NOT_KNOWN), delta, dtype);
    view_set_shape(view, 0, SHAPE_OF(length));
    struct element *folded = view_fold(view, 0);
    for (int64_t index = 0; folded && index < length.size; index++)
        folded[index] =
            index == 0 ? start : element_cast(element_binary(OPERATION_ADD, folded[index - 1], delta), dtype);
}

static void shape_one_hot(struct node_view *view)
{
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    int32_t axis = 0;
    if (output.rank < 0 || !view_axis(view, view_int(view, "axis", -1), output.rank + 1, &axis))
        return;
    dims_insert(&output, axis, element_to_dim(view_scalar(view, 1, ELEMENT_NOT_KNOWN)));
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_non_zero(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    struct dim found = view_count_true(view, input, INT64_MAX);
    /* Runtimes disagree on a scalar. */
    view_set_shape(view, 0, SHAPE_OF(input->shape.rank == 0 ? DIM_UNKNOWN : dim_of(input->shape.rank), found));
    struct element *folded = input->contents ? view_fold(view, 0) : NULL;
    for (int64_t index = 0, column = 0; folded && column < found.size; index++) {
        if (element_to_real(input->contents[index]) == 0)
            continue;
        int64_t rest = index;
        for (int32_t axis = input->shape.rank - 1; axis >= 0; axis--) {
            folded[axis * found.size + column] = element_integer(rest % input->shape.dims[axis].size);
            rest /= input->shape.dims[axis].size;
        }
        column++;
    }
}

static void check_fill(struct node_view *view)
{
    const struct attribute *value = view_attribute(view, "value");
    if (!value || attribute_weights(value).count != 1)
        return;
    struct shape shape =
        model_value(view->model, view->model->weights.items[attribute_weights(value).first].value)->shape;
    const char *help = "give `value` the shape [1]";
    if (shape_is_static(shape) && shape_elements(shape) != 1)
        view_fault(view, FAULT_ATTRIBUTE_VALUE, NO_INDEX, help, "has a `value` that is not one element");
    else if (shape.rank != 1)
        view_fault(view, FAULT_SCALAR_FILL, NO_INDEX, help, "has a `value` of rank %d, but the target needs rank 1",
                   shape.rank);
}

static struct type_flow type_constant(const struct node_view *view, const struct type_query *query)
{
    (void)query;
    const struct attribute *value = view_attribute_containing(view, "value");
    if (!value)
        view_lacks(view, "no value", "give it the attribute 'value'");
    return flow_if_whole(view, value ? attribute_type(view->model, value) : TYPE_UNKNOWN);
}

static struct type_flow type_constant_of_shape(const struct node_view *view, const struct type_query *query)
{
    return flow_if_whole(view, query->attribute ? attribute_type(view->model, query->attribute) : OXA_FLOAT32);
}

const struct op_info CREATE_OPS[] = {
    {"Constant", ONNX, .type.infer = type_constant, .shape = shape_constant, FOLDS, .gives_attribute = true},
    {"ConstantOfShape", ONNX, .type = {type_constant_of_shape, .attribute = "value"}, .shape = shape_constant_of_shape,
     FOLDS, .needs = "$0>-1", .check = check_fill, .sizes = IN(0), .gives_attribute = true},
    {"Shape", ONNX, .shape = shape_shape, .contents = CONTENTS_MEASURED, .unread = IN(0)},
    {"Size", ONNX, .shape = shape_size, .contents = CONTENTS_MEASURED, .unread = IN(0)},
    {"Range", ONNX | MICROSOFT, .shape = shape_range, FOLDS, .needs = "$0=1 $1=1 $2=1", .sizes = IN(0) | IN(1) | IN(2)},
    {"OneHot", ONNX, .shape = shape_one_hot, .needs = "$0:1+? $1=1 $1>0 $2=2", .sizes = IN(1),
     .indices = IN(0) | IN(1)},
    {"NonZero", ONNX, .shape = shape_non_zero, FOLDS, .sizes = IN(0)},
    {"EyeLike", ONNX, .type = {type_by_attribute, "dtype", .like = IN(0)}, .shape = shape_same, .needs = "$0:2"},
    {"Bernoulli RandomNormalLike RandomUniformLike", ONNX, .type = {type_by_attribute, "dtype", .like = IN(0)},
     .shape = shape_same, .contents = CONTENTS_RANDOM},
    {"RandomNormal RandomUniform", ONNX, .type = {type_by_attribute, "dtype", .dtype = OXA_FLOAT32},
     PATTERN("@shape[:]"), .contents = CONTENTS_RANDOM},
    {"Multinomial", ONNX, .type = {type_by_attribute, "dtype", .dtype = OXA_INT32}, PATTERN("$0[0] @sample_size=1"),
     .needs = "$0:2", .contents = CONTENTS_RANDOM},
    {0},
};
