/* Operators that resize, pad, crop or sample an image. */
#include <inttypes.h>
#include <math.h>

#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

enum {
    RESIZE_WITH_ROI_OPSET = 11,
    GRID_MODES_RENAMED_OPSET = 20
};

/* The axes that a node changes, in the order of its sizes. */
struct chosen_axes {
    int32_t count;
    int32_t at[MAX_INFERRED_RANK];
};

/* Starts `output` as input 0, and chooses all its axes unless some are listed. If it is not known which they are, none
 * is chosen, and only the rank is kept. */
static void choose_axes(struct node_view *view, struct number_list axes, struct chosen_axes *chosen,
                        struct dims *output)
{
    dims_set(output, view_shape(view, 0));
    chosen->count = 0;
    uint64_t mask = 0;
    if (!view_axes(view, axes, output->rank, &mask)) {
        dims_fill(output, output->rank, DIM_UNKNOWN);
        return;
    }
    if (__builtin_popcountll(mask) < axes.count)
        view_fail(view, "an axis is given twice");
    chosen->count = axes.count > 0 ? (int32_t)axes.count : output->rank;
    for (int32_t index = 0; index < chosen->count; index++)
        view_axis(view, list_at_or(axes, index, index).integer, output->rank, &chosen->at[index]);
}

static void set_sizes(struct dims *output, const struct chosen_axes *chosen, struct number_list sizes)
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

static void set_scaled(struct dims *output, const struct chosen_axes *chosen, struct number_list scales)
{
    for (int32_t index = 0; index < chosen->count; index++) {
        struct element scale = list_at(scales, index);
        struct dim *dim = &output->at[chosen->at[index]];
        if (scale.kind != ELEMENT_REAL || scale.real != 1)
            *dim = element_to_dim(scaled(*dim, scale));
    }
}

/* One scale for all axes: the least or the greatest that reaches a size. */
static void set_fitted(struct dims *output, const struct chosen_axes *chosen, struct number_list sizes,
                       enum operation choice)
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

/* Interpolation is for images: at rank 4 the batch stays, and so do the channels, first or last. At rank 5 they are
 * first. */
static void check_interpolated_axes(const struct node_view *view, struct shape input, struct shape output)
{
    bool changes_channels = dim_differs(shape_dim(input, 1), shape_dim(output, 1)) &&
                            (input.rank == 5 || dim_differs(shape_dim(input, -1), shape_dim(output, -1)));
    bool changes_batch = dim_differs(shape_dim(input, 0), shape_dim(output, 0));
    if (view->is_sure && (input.rank == 4 || input.rank == 5) && (changes_batch || changes_channels) &&
        (view_string_is(view, "mode", "linear") || view_string_is(view, "mode", "cubic")))
        view_fault(view, FAULT_OUTER_RESIZE, NO_INDEX, "resize only the spatial axes: give scales of 1 for the others",
                   "changes the size of its %s, which the target does only with mode=nearest",
                   changes_batch ? "batch" : "channels");
}

static void resize(struct node_view *view, uint32_t scales_slot)
{
    struct number_list scales = view_list(view, "scales", scales_slot);
    struct number_list sizes = view_list(view, NULL, 3);
    struct number_list axes = view_list(view, "axes", NO_INDEX);
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(view, axes, &chosen, &output);
    int64_t count = sizes.count > 0 ? sizes.count : scales.count;
    if (scales.count > 0 && sizes.count > 0)
        view_fail(view, "it has both scales and sizes");
    else if (scales.count == 0 && sizes.count == 0 && !view_attribute(view, "height_scale"))
        view_fail(view, "it has neither scales nor sizes");
    else if (chosen.count > 0 && count > 0 && count != chosen.count)
        view_fail(view, "it has %" PRId64 " %s for %d axes", count, sizes.count > 0 ? "sizes" : "scales", chosen.count);
    else if (output.rank < 0 && axes.count == 0 && sizes.count > 0 && !view_attribute(view, "keep_aspect_ratio_policy"))
        dims_from_list(&output, sizes);
    else if (sizes.count == 0)
        set_scaled(&output, &chosen, scales);
    else if (view_string_is(view, "keep_aspect_ratio_policy", "not_larger"))
        set_fitted(&output, &chosen, sizes, OPERATION_MIN);
    else if (view_string_is(view, "keep_aspect_ratio_policy", "not_smaller"))
        set_fitted(&output, &chosen, sizes, OPERATION_MAX);
    else
        set_sizes(&output, &chosen, sizes);
    view_set_shape(view, 0, dims_shape(&output));
    check_interpolated_axes(view, view_shape(view, 0), dims_shape(&output));
}

static void shape_resize(struct node_view *view)
{
    resize(view, view_version(view) >= RESIZE_WITH_ROI_OPSET ? 2 : 1);
}

static void shape_upsample(struct node_view *view)
{
    resize(view, 1);
}

static void shape_center_crop_pad(struct node_view *view)
{
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(view, view_list(view, "axes", NO_INDEX), &chosen, &output);
    struct number_list sizes = view_list(view, NULL, 1);
    if (chosen.count > 0 && sizes.count >= 0 && sizes.count != chosen.count)
        view_fail(view, "it has %" PRId64 " sizes for %d axes", sizes.count, chosen.count);
    set_sizes(&output, &chosen, sizes);
    view_set_shape(view, 0, dims_shape(&output));
}

/* Exporters pad a list of pads with zeros. */
static void fold_pad(const struct node_view *view, struct element before)
{
    struct shape input = view_shape(view, 0);
    bool is_constant = !view_attribute(view, "mode") || view_string_is(view, "mode", "constant");
    if (input.rank != 1 || !is_constant || view_attribute(view, "value") || before.kind != ELEMENT_INTEGER ||
        before.integer < 0)
        return;
    const struct element *contents = view_contents_to_fold(view);
    struct element *folded = contents ? view_fold(view, 0) : NULL;
    int64_t count = folded ? view_foldable(view, 0) : 0;
    struct element fill =
        element_cast(view_scalar(view, 2, element_integer(0)), view_dtype(view, view_output(view, 0)));
    for (int64_t index = 0; index < count; index++) {
        int64_t source = index - before.integer;
        folded[index] = source >= 0 && source < input.dims[0].size ? contents[source] : fill;
    }
}

static void check_reflection(const struct node_view *view, struct dim dim, struct element pad)
{
    if (view->is_sure && pad.kind == ELEMENT_INTEGER && dim.size > 0 && pad.integer >= dim.size &&
        view_string_is(view, "mode", "reflect"))
        view_fault(view, FAULT_WIDE_REFLECTION, NO_INDEX, "use a larger input, or the mode edge or constant",
                   "reflects %" PRId64 " elements of an axis of %" PRId64 ", but the target takes only fewer",
                   pad.integer, dim.size);
}

static void shape_pad(struct node_view *view)
{
    struct number_list pads = view_list(view, view_attribute(view, "paddings") ? "paddings" : "pads", 1);
    struct chosen_axes chosen;
    struct dims output;
    choose_axes(view, view_list(view, NULL, 3), &chosen, &output);
    if (chosen.count > 0 && pads.count >= 0 && pads.count != 2 * (int64_t)chosen.count)
        view_fail(view, "it does not have two pads for each of %d axes", chosen.count);
    for (int32_t index = 0; index < chosen.count; index++) {
        struct element both = element_binary(OPERATION_ADD, list_at(pads, index), list_at(pads, index + chosen.count));
        struct dim *dim = &output.at[chosen.at[index]];
        check_reflection(view, *dim,
                         element_binary(OPERATION_MAX, list_at(pads, index), list_at(pads, index + chosen.count)));
        if (both.kind == ELEMENT_INTEGER && both.integer < 0 && dim_is_known(*dim) && dim->size + both.integer < 0) {
            view_fail(view, "its pads remove more than the %" PRId64 " of axis %d", dim->size, chosen.at[index]);
            view->loads = true;
        }
        *dim = both.kind == ELEMENT_INTEGER ? dim_offset(*dim, both.integer) : DIM_UNKNOWN;
    }
    view_set_shape(view, 0, dims_shape(&output));
    fold_pad(view, list_at(pads, 0));
}

static void shape_affine_grid(struct node_view *view)
{
    struct dims size;
    struct dims output;
    dims_from_list(&size, view_list(view, NULL, 1));
    dims_set(&output, SHAPE_OF(dim_best(shape_dim(dims_shape(&size), 0), view_dim(view, 0, 0))));
    dims_append(&output, shape_part(dims_shape(&size), 2, INT64_MAX));
    dims_push(&output, dim_of(size.rank - 2));
    view_set_shape(view, 0, dims_shape(&output));
}

static void check_grid_sample(struct node_view *view)
{
    static const char MODES[][2][10] = {{"bilinear", "linear"}, {"bicubic", "cubic"}};
    bool renamed = view_version(view) >= GRID_MODES_RENAMED_OPSET;
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        if (view_string_is(view, "mode", MODES[i][!renamed]))
            view_fault(view, FAULT_INVALID, NO_INDEX, "rename the mode",
                       "has the mode '%s', which at this opset is called '%s'", MODES[i][!renamed], MODES[i][renamed]);
    }
    view_check_attribute(
        view, (struct attribute_rule)WORDS("mode", renamed ? "linear nearest cubic" : "bilinear nearest bicubic"));
}

static void shape_grid_sample(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct shape grid = view_shape(view, 1);
    if ((input.rank >= 0 && grid.rank >= 0 && input.rank != grid.rank) ||
        dim_differs(shape_dim(grid, -1), dim_of(input.rank - 2)))
        view_fail_shapes(view, "its input and its grid do not fit together", input, grid);
    shape_by_pattern(view);
}

static void check_resize(struct node_view *view)
{
    enum {
        LINEAR_OPSET = 7
    };
    if (view_version(view) >= LINEAR_OPSET)
        view_check_attribute(view, (struct attribute_rule)WORDS("mode", "nearest linear cubic"));
    bool is_nearest = !view_attribute(view, "mode") || view_string_is(view, "mode", "nearest");
    is_nearest &= view_string(view, "nearest_mode").size > 0;
    view_check_attribute(view,
                         (struct attribute_rule){"nearest_mode", "round_prefer_floor round_prefer_ceil floor ceil",
                                                 .kind = is_nearest ? FAULT_ATTRIBUTE_VALUE : FAULT_LOOSE_ATTRIBUTE});
}

const struct op_info RESIZE_OPS[] = {
    {"Resize", ONNX, .shape = shape_resize, .check = check_resize,
     ATTRIBUTES(WORDS("coordinate_transformation_mode",
                      "half_pixel half_pixel_symmetric pytorch_half_pixel align_corners "
                      "asymmetric tf_half_pixel_for_nn tf_crop_and_resize"),
                WORDS("keep_aspect_ratio_policy", "stretch not_larger not_smaller")),
     .needs = "$2>0", .sizes = IN(1) | IN(2) | IN(3)},
    {"Upsample", ONNX, .shape = shape_upsample, .check = check_resize, .sizes = IN(1)},
    {"Upsample", MICROSOFT_NCHWC, PATTERN("$0[0] $0[1] $0[2]*@scales[2] $0[3]*@scales[3]")},
    {"Pad", ONNX | MICROSOFT, .shape = shape_pad, FOLDS, ATTRIBUTES(WORDS("mode", "constant reflect edge wrap")),
     .sizes = IN(1) | IN(3)},
    {"CenterCropPad", ONNX, .shape = shape_center_crop_pad, .sizes = IN(1)},
    {"AffineGrid", ONNX, .shape = shape_affine_grid, .sizes = IN(1)},
    {"GridSample", ONNX, .type = {type_by_attribute, .like = IN(0)}, .shape = shape_grid_sample,
     .pattern = "$0[0] $0[1] $1[1:-1]", .needs = "$1[0]~$0[0]", .check = check_grid_sample,
     ATTRIBUTES(WORDS("padding_mode", "zeros border reflection"))},
    {"GridSample", MICROSOFT, .type = {type_by_attribute, .like = IN(0)}, PATTERN("$0[0] $0[1] $1[1:-1]")},
    {"GridSample", MICROSOFT_NHWC, .type = {type_by_attribute, .like = IN(0)}},
    {"RoiAlign", ONNX, PATTERN("$1[0] $0[1] @output_height=1 @output_width=1"),
     .needs = "$0:4 $1:2 $2:1 $1[1]~4 $2[0]~$1[0]",
     ATTRIBUTES(ANY_CASE_WORDS("mode", "avg max"),
                IGNORED_WORDS("coordinate_transformation_mode", "half_pixel output_half_pixel"))},
    {"MaxRoiPool", ONNX, PATTERN("$1[0] $0[1] @pooled_shape[:]")},
    {"CropAndResize", MICROSOFT, PATTERN("$1[0] $0[1] #3[0] #3[1]"), .sizes = IN(3)},
    {"NonMaxSuppression", ONNX, PATTERN("? 3"), .needs = "$1:3 $0:3 $0[2]~4 $1[0]~$0[0] $1[2]~$0[1]",
     .count_limit = IN(2), ATTRIBUTES(FLAG("center_point_box"))},
    {"EfficientNMS_TRT", ONNX,
     PATTERN("$0[0] 1; $0[0] @max_output_boxes 4; $0[0] @max_output_boxes; $0[0] @max_output_boxes")},
    {"ImageDecoder", ONNX, PATTERN("? ? ?")},
    {0},
};
