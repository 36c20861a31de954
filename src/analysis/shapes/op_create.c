/* Operators that make a tensor from numbers or from a shape. */
#include <math.h>

#include "analysis/shapes/arithmetic.h"
#include "analysis/shapes/table.h"

static void constant_from_weight(struct step *step, uint32_t weight)
{
    const struct model *model = step->engine->model;
    struct shape shape = model->values.items[model->weights.items[weight].value].shape;
    if (!shape_is_static(shape))
        return;
    step_share(step, 0, shape);
    if (step_foldable(step, 0) > 0)
        step_output(step, 0)->contents = engine_read_weight(step->engine, weight);
}

static void constant_from_list(struct step *step, const char *name, bool is_scalar)
{
    const struct attribute *attribute = step_attribute(step, name);
    struct list list = step_list(step, name, NO_INDEX);
    step_set(step, 0, is_scalar ? SHAPE_SCALAR : SHAPE_OF(dim_of(list.count)));
    struct element *folded = step_fold(step, 0);
    if (folded && attribute->kind == ATTRIBUTE_INT)
        folded[0] = element_integer(attribute_int(step->engine->model, attribute, 0));
    else if (folded && attribute->kind == ATTRIBUTE_FLOAT)
        folded[0] = element_real(attribute_float(step->engine->model, attribute, 0));
    for (int64_t index = 0; folded && !is_scalar && index < list.count; index++)
        folded[index] = list_at(list, index);
}

/* Its output is a weight, unless a function's caller gives the value. */
void shape_constant(struct step *step)
{
    const struct model *model = step->engine->model;
    if (!step_output(step, 0) || step->node->attributes.count != 1)
        return;
    const char *name = model_name(model, model->attributes.items[step->node->attributes.first].name).data;
    const struct attribute *value = step_attribute(step, name);
    if (!value)
        return;
    if (attribute_weights(value).count == 1)
        constant_from_weight(step, attribute_weights(value).first);
    else if (value->kind == ATTRIBUTE_INT || value->kind == ATTRIBUTE_FLOAT || value->kind == ATTRIBUTE_STRING)
        constant_from_list(step, name, true);
    else if (value->kind == ATTRIBUTE_INTS || value->kind == ATTRIBUTE_FLOATS || value->kind == ATTRIBUTE_STRINGS)
        constant_from_list(step, name, false);
}

void shape_shape(struct step *step)
{
    struct shape part = shape_part(step_shape(step, 0), step_int(step, "start", 0), step_int(step, "end", INT64_MAX));
    step_set(step, 0, SHAPE_OF(dim_of(part.rank)));
    struct element *folded = step_fold(step, 0);
    for (int32_t axis = 0; folded && axis < part.rank; axis++)
        folded[axis] = element_from_dim(part.dims[axis]);
}

void shape_size(struct step *step)
{
    step_set(step, 0, SHAPE_SCALAR);
    struct element *folded = step_fold(step, 0);
    if (folded)
        folded[0] = element_from_dim(shape_product(step_shape(step, 0)));
}

static struct element fill_value(const struct step *step)
{
    const struct attribute *value = step_attribute(step, "value");
    if (!value)
        return element_real(0);
    struct range weights = attribute_weights(value);
    const struct element *contents = weights.count == 1 ? engine_read_weight(step->engine, weights.first) : NULL;
    return contents ? contents[0] : ELEMENT_NOT_KNOWN;
}

void shape_constant_of_shape(struct step *step)
{
    struct dims output;
    dims_from_list(&output, step_list(step, NULL, 0));
    step_set(step, 0, dims_shape(&output));
    if (step_foldable(step, 0) == 0)
        return;
    struct element value = fill_value(step);
    step_fold_walk(step, 0, &value, &(struct walk){0});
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

void shape_range(struct step *step)
{
    struct element start = step_scalar(step, 0, ELEMENT_NOT_KNOWN);
    struct element delta = step_scalar(step, 2, element_integer(1));
    oxa_dtype dtype = step_output_dtype(step, 0);
    struct dim length = range_length(start, step_scalar(step, 1, ELEMENT_NOT_KNOWN), delta, dtype);
    step_set(step, 0, SHAPE_OF(length));
    struct element *folded = step_fold(step, 0);
    for (int64_t index = 0; folded && index < length.size; index++)
        folded[index] =
            index == 0 ? start : element_cast(element_binary(OPERATION_ADD, folded[index - 1], delta), dtype);
}

void shape_one_hot(struct step *step)
{
    struct dims output;
    dims_set(&output, step_shape(step, 0));
    int32_t axis = 0;
    if (output.rank < 0 || !step_axis(step, step_int(step, "axis", -1), output.rank + 1, &axis))
        return;
    dims_insert(&output, axis, element_to_dim(step_scalar(step, 1, ELEMENT_NOT_KNOWN)));
    step_set(step, 0, dims_shape(&output));
}

void shape_non_zero(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    struct dim found = step_count_true(step, input, INT64_MAX);
    /* Runtimes disagree on a scalar. */
    step_set(step, 0, SHAPE_OF(input->shape.rank == 0 ? DIM_UNKNOWN : dim_of(input->shape.rank), found));
    struct element *folded = input->contents ? step_fold(step, 0) : NULL;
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
