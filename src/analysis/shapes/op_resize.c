/* Operators that give axes of an image or a signal new lengths. */
#include <math.h>

#include "analysis/shapes/arithmetic.h"
#include "analysis/shapes/table.h"

enum {
    RESIZE_WITH_ROI_OPSET = 11,
    DFT_AXIS_INPUT_OPSET = 20
};

/* The axes that a node changes, in the order of its sizes. */
struct chosen_axes {
    int32_t count;
    int32_t at[MAX_INFERRED_RANK];
};

/* Starts `output` as input 0, and chooses all its axes unless some are listed. If it is not known which they are, none
 * is chosen, and only the rank is kept. */
static void choose_axes(struct step *step, struct list axes, struct chosen_axes *chosen, struct dims *output)
{
    dims_set(output, step_shape(step, 0));
    chosen->count = 0;
    uint64_t mask = 0;
    if (!step_axes(step, axes, output->rank, &mask)) {
        dims_fill(output, output->rank, DIM_UNKNOWN);
        return;
    }
    chosen->count = axes.count > 0 ? (int32_t)axes.count : output->rank;
    for (int32_t index = 0; index < chosen->count; index++)
        step_axis(step, list_at_or(axes, index, index).integer, output->rank, &chosen->at[index]);
}

static void set_sizes(struct dims *output, const struct chosen_axes *chosen, struct list sizes)
{
    for (int32_t index = 0; index < chosen->count; index++)
        output->at[chosen->at[index]] = element_to_dim(list_at(sizes, index));
}

/* In float32, as runtimes do: 10 times 0.7 is 7 there, and 6.99999988 in double precision. */
static struct element scaled(struct dim dim, struct element scale)
{
    struct element size = element_cast(element_from_dim(dim), OXA_FLOAT32);
    return element_cast(element_binary(OPERATION_MUL, size, scale), OXA_FLOAT32);
}

static void set_scaled(struct dims *output, const struct chosen_axes *chosen, struct list scales)
{
    for (int32_t index = 0; index < chosen->count; index++) {
        struct element scale = list_at(scales, index);
        struct dim *dim = &output->at[chosen->at[index]];
        if (scale.kind != ELEMENT_REAL || scale.real != 1)
            *dim = element_to_dim(scaled(*dim, scale));
    }
}

/* One scale for all axes: the least or the greatest that reaches a size. */
static void set_fitted(struct dims *output, const struct chosen_axes *chosen, struct list sizes, enum operation choice)
{
    struct element scale = ELEMENT_NOT_KNOWN;
    for (int32_t index = 0; index < chosen->count; index++) {
        struct element ratio = element_binary(OPERATION_DIV, element_cast(list_at(sizes, index), OXA_FLOAT32),
                                              element_from_dim(output->at[chosen->at[index]]));
        ratio = element_cast(ratio, OXA_FLOAT32);
        scale = index == 0 ? ratio : element_binary(choice, scale, ratio);
    }
    for (int32_t index = 0; index < chosen->count; index++) {
        struct dim *dim = &output->at[chosen->at[index]];
        *dim = element_to_dim(element_binary(OPERATION_ADD, scaled(*dim, scale), element_real(0.5)));
    }
}

/* Upsample, whose scales never moved from slot 1, has the variant 1. */
void shape_resize(struct step *step)
{
    bool has_roi = step->rule->variant == 0 && step_version(step) >= RESIZE_WITH_ROI_OPSET;
    struct list scales = step_list(step, "scales", has_roi ? 2 : 1);
    struct list sizes = step_list(step, NULL, 3);
    struct list axes = step_list(step, "axes", NO_INDEX);
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(step, axes, &chosen, &output);
    if (output.rank < 0 && axes.count == 0 && sizes.count > 0 && !step_attribute(step, "keep_aspect_ratio_policy"))
        dims_from_list(&output, sizes);
    else if (sizes.count == 0)
        set_scaled(&output, &chosen, scales);
    else if (step_string_is(step, "keep_aspect_ratio_policy", "not_larger"))
        set_fitted(&output, &chosen, sizes, OPERATION_MIN);
    else if (step_string_is(step, "keep_aspect_ratio_policy", "not_smaller"))
        set_fitted(&output, &chosen, sizes, OPERATION_MAX);
    else
        set_sizes(&output, &chosen, sizes);
    step_set(step, 0, dims_shape(&output));
}

void shape_center_crop_pad(struct step *step)
{
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(step, step_list(step, "axes", NO_INDEX), &chosen, &output);
    set_sizes(&output, &chosen, step_list(step, NULL, 1));
    step_set(step, 0, dims_shape(&output));
}

/* Exporters pad a list of pads with zeros. */
static void fold_pad(const struct step *step, struct element before)
{
    struct shape input = step_shape(step, 0);
    bool is_constant = !step_attribute(step, "mode") || step_string_is(step, "mode", "constant");
    if (input.rank != 1 || !is_constant || step_attribute(step, "value") || before.kind != ELEMENT_INTEGER ||
        before.integer < 0)
        return;
    const struct element *contents = step_contents_to_fold(step);
    struct element *folded = contents ? step_fold(step, 0) : NULL;
    int64_t count = folded ? step_foldable(step, 0) : 0;
    struct element fill = element_cast(step_scalar(step, 2, element_integer(0)), step_output_dtype(step, 0));
    for (int64_t index = 0; index < count; index++) {
        int64_t source = index - before.integer;
        folded[index] = source >= 0 && source < input.dims[0].size ? contents[source] : fill;
    }
}

void shape_pad(struct step *step)
{
    struct list pads = step_list(step, step_attribute(step, "paddings") ? "paddings" : "pads", 1);
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(step, step_list(step, NULL, 3), &chosen, &output);
    if (chosen.count > 0 && pads.count >= 0 && pads.count != 2 * (int64_t)chosen.count)
        step_fail(step, "it does not have two pads for each of %d axes", chosen.count);
    for (int32_t index = 0; index < chosen.count; index++) {
        struct element both = element_binary(OPERATION_ADD, list_at(pads, index), list_at(pads, index + chosen.count));
        struct dim *dim = &output.at[chosen.at[index]];
        *dim = both.kind == ELEMENT_INTEGER ? dim_offset(*dim, both.integer) : DIM_UNKNOWN;
    }
    step_set(step, 0, dims_shape(&output));
    fold_pad(step, list_at(pads, 0));
}

void shape_affine_grid(struct step *step)
{
    struct dims size;
    struct dims output;
    dims_from_list(&size, step_list(step, NULL, 1));
    dims_set(&output, SHAPE_OF(dim_best(shape_dim(dims_shape(&size), 0), step_dim(step, 0, 0))));
    dims_append(&output, shape_part(dims_shape(&size), 2, INT64_MAX));
    dims_push(&output, dim_of(size.rank - 2));
    step_set(step, 0, dims_shape(&output));
}

static struct dim one_side_of(struct dim length)
{
    return dim_offset(dim_divide(length, dim_of(2)), 1);
}

/* A one-sided transform is from real numbers to half a spectrum, and its inverse is back. */
void shape_dft(struct step *step)
{
    struct element given = step_version(step) >= DFT_AXIS_INPUT_OPSET ? step_scalar(step, 2, element_integer(-2))
                                                                      : element_integer(step_int(step, "axis", 1));
    bool one_sided = step_int(step, "onesided", 0) != 0;
    bool to_real = one_sided && step_int(step, "inverse", 0) != 0;
    struct dims output;
    dims_set(&output, step_shape(step, 0));
    int32_t axis = 0;
    if (output.rank < 2)
        return;
    if (given.kind == ELEMENT_INTEGER && step_axis(step, given.integer, output.rank, &axis)) {
        struct dim length = to_real ? dim_multiply(dim_offset(output.at[axis], -1), dim_of(2)) : output.at[axis];
        length = element_to_dim(step_scalar(step, 1, element_from_dim(length)));
        output.at[axis] = one_sided && !to_real ? one_side_of(length) : length;
    } else if (one_sided || step_has_input(step, 1)) {
        dims_fill(&output, output.rank, DIM_UNKNOWN);
    }
    output.at[output.rank - 1] = dim_of(to_real ? 1 : 2);
    step_set(step, 0, dims_shape(&output));
}

void shape_stft(struct step *step)
{
    struct dim frame = dim_best(element_to_dim(step_scalar(step, 3, ELEMENT_NOT_KNOWN)), step_dim(step, 2, 0));
    struct dim room = dim_is_known(frame) ? dim_offset(step_dim(step, 0, 1), -frame.size) : DIM_UNKNOWN;
    struct dim frames = dim_offset(dim_divide(room, element_to_dim(step_scalar(step, 1, ELEMENT_NOT_KNOWN))), 1);
    struct dim bins = step_int(step, "onesided", 1) != 0 ? one_side_of(frame) : frame;
    step_set(step, 0, SHAPE_OF(step_dim(step, 0, 0), frames, bins, dim_of(2)));
}
