/* Operators that slide a window over the spatial axes: convolutions, pools, and their inverses. */
#include <inttypes.h>

#include "ops/rule/attribute_rule.h"
#include "ops/rule/scale_rule.h"

struct window {
    struct shape input;
    int32_t axes; /* spatial ones; negative if unknown */
    bool channels_last;
    struct shape weights;
    struct number_list kernel, strides, dilations, pads;
    bool pads_to_same, pads_nothing;
};

static struct window read_window(const struct node_view *view, struct shape weights)
{
    struct window window = {
        .input = view_shape(view, 0),
        .channels_last = view_int(view, "channels_last", 0) != 0,
        .weights = weights,
        .kernel = view_list(view, "kernel_shape", NO_INDEX),
        .strides = view_list(view, "strides", NO_INDEX),
        .dilations = view_list(view, "dilations", NO_INDEX),
        .pads = view_list(view, "pads", NO_INDEX),
    };
    struct str padding = view_string(view, "auto_pad");
    window.pads_to_same = str_is(padding, "SAME_UPPER") || str_is(padding, "SAME_LOWER");
    window.pads_nothing = str_is(padding, "VALID");
    window.axes = (window.input.rank >= 0 ? window.input.rank : weights.rank) - 2;
    if (window.input.rank < 0 && window.kernel.count > 0 && window.kernel.count <= MAX_INFERRED_RANK - 2)
        window.axes = (int32_t)window.kernel.count;
    return window;
}

static struct dim setting(struct number_list list, int32_t axis, int64_t fallback)
{
    return element_to_dim(list_at_or(list, axis, fallback));
}

static struct dim input_length(const struct window *window, int32_t axis)
{
    return shape_dim(window->input, axis + (window->channels_last ? 1 : 2));
}

/* The kernel's extent with its dilation. */
static struct dim kernel_span(const struct window *window, int32_t axis)
{
    struct dim kernel =
        window->kernel.count > 0 ? element_to_dim(list_at(window->kernel, axis)) : shape_dim(window->weights, axis + 2);
    return dim_offset(dim_multiply(dim_offset(kernel, -1), setting(window->dilations, axis, 1)), 1);
}

static struct dim padding_of(const struct window *window, int32_t axis)
{
    if (window->pads_nothing)
        return dim_of(0);
    return dim_add(setting(window->pads, axis, 0), setting(window->pads, axis + window->axes, 0));
}

static int64_t divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b > 0);
}

/* A pool whose window is a little larger than its input still gives one result in ONNX Runtime, whose division rounds
 * to zero. */
static struct dim slid_length(struct node_view *view, const struct window *window, int32_t axis, bool rounds_up)
{
    struct dim length = input_length(window, axis);
    int64_t stride = setting(window->strides, axis, 1).size;
    struct dim span = kernel_span(window, axis);
    struct dim padding = padding_of(window, axis);
    if (stride == 1 && (window->pads_to_same || (dim_is_known(padding) && padding.size == span.size - 1)))
        return length;
    if (stride < 1 || !dim_is_known(length))
        return DIM_UNKNOWN;
    if (window->pads_to_same)
        return dim_of(divide_up(length.size, stride));
    struct dim padded = dim_add(length, padding);
    if (!dim_is_known(padded) || span.size < 1)
        return DIM_UNKNOWN;
    int64_t room = padded.size - span.size;
    int64_t moves = rounds_up ? divide_up(room, stride) : room / stride;
    int64_t before = window->pads_nothing ? 0 : setting(window->pads, axis, 0).size;
    if (rounds_up && moves >= divide_up(length.size + before, stride))
        moves--;
    /* A pool may come out empty; a convolution may not. */
    if (window->weights.rank < 0 ? moves < -1 : room < 0) {
        view_fail(view, "its window of %" PRId64 " is larger than the %" PRId64 " of spatial axis %d", span.size,
                  padded.size, axis);
        view->loads = true;
    }
    return dim_of(moves + 1);
}

/* The batch and the channels, around spatial axes that are yet unknown. Gives the first of those. */
static struct dim *start_output(struct dims *output, const struct window *window, struct dim channels)
{
    dims_fill(output, window->axes + 2, DIM_UNKNOWN);
    output->at[0] = shape_dim(window->input, 0);
    output->at[window->channels_last ? window->axes + 1 : 1] = channels;
    return &output->at[window->channels_last ? 1 : 2];
}

static struct dim input_channels(const struct window *window)
{
    return shape_dim(window->input, window->channels_last ? -1 : 1);
}

static void slide(struct node_view *view, const struct window *window, struct dim channels, bool rounds_up)
{
    if (window->axes < 0)
        return;
    if (window->kernel.count > 0 && window->kernel.count != window->axes) {
        view_fail(view, "its kernel has %" PRId64 " axes, and its input %d spatial ones", window->kernel.count,
                  window->axes);
        return;
    }
    struct dims output;
    struct dim *spatial = start_output(&output, window, channels);
    for (int32_t axis = 0; axis < window->axes; axis++)
        spatial[axis] = slid_length(view, window, axis, rounds_up);
    view_set_shape(view, 0, dims_shape(&output));
    view_set_shape(view, 1, dims_shape(&output));
}

/* `channels` is what the weights take. */
static bool fits_weights(struct node_view *view, const struct window *window, struct dim channels)
{
    struct shape weights = window->weights;
    bool ranks_differ = weights.rank >= 0 && window->input.rank >= 0 && weights.rank != window->input.rank;
    if (ranks_differ || !view_match(view, channels, input_channels(window)))
        view_fail_shapes(view, "its input and its weights do not fit together", window->input, weights);
    int64_t groups = view_int(view, "group", 1);
    if (groups > 0 && shape_dim(weights, 0).size % groups > 0)
        view_fail(view, "%" PRId64 " channels do not divide into %" PRId64 " groups", weights.dims[0].size, groups);
    for (int32_t axis = 0; axis + 2 < weights.rank; axis++) {
        if (dim_differs(element_to_dim(list_at(window->kernel, axis)), weights.dims[axis + 2]))
            view_fail(view, "`kernel_shape` differs from its weights on spatial axis %d", axis);
    }
    view->loads = view->failed && !ranks_differ;
    return !view->failed;
}

/* ONNX Runtime takes a bias of any shape, and would read past the end of a short one. */
static bool has_enough_bias(struct node_view *view, struct dim channels)
{
    int64_t count = shape_elements(view_shape(view, op_data_input(view->op, 2)));
    view->loads = count >= 0 && count < channels.size;
    if (view->loads)
        view_fail(view, "it has a bias of %" PRId64 " for %" PRId64 " channels", count, channels.size);
    return !view->loads;
}

static void shape_conv(struct node_view *view)
{
    struct shape weights = view_shape(view, op_data_input(view->op, 1));
    struct window window = read_window(view, weights);
    struct dim wanted = dim_multiply(shape_dim(weights, 1), dim_of(view_int(view, "group", 1)));
    if (fits_weights(view, &window, wanted) && has_enough_bias(view, shape_dim(weights, 0)))
        slide(view, &window, shape_dim(weights, 0), false);
}

static void check_per_channel(struct node_view *view, uint32_t slot)
{
    scale_check_list(view, slot, view_dim(view, op_data_input(view->op, 1), 0),
                     "a scalar, or an entry for each output channel");
}

static void shape_integer_conv(struct node_view *view)
{
    shape_conv(view);
    check_per_channel(view, 3);
}

static void shape_qlinear_conv(struct node_view *view)
{
    shape_conv(view);
    check_per_channel(view, 4);
    check_per_channel(view, 5);
}

static void pool(struct node_view *view, bool channels_last)
{
    struct window window = read_window(view, SHAPE_UNKNOWN);
    window.channels_last |= channels_last;
    slide(view, &window, input_channels(&window), view_int(view, "ceil_mode", 0) != 0);
}

static void shape_pool(struct node_view *view)
{
    pool(view, false);
}

static void shape_nhwc_pool(struct node_view *view)
{
    pool(view, true);
}

static void shape_global_pool(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    bool channels_last = view_int(view, "channels_last", 0) != 0 && input.rank > 0;
    struct dims output;
    dims_reduce(&output, input, channels_last ? axes_from(1) & ~axes_from(input.rank - 1) : axes_from(2), true);
    view_set_shape(view, 0, dims_shape(&output));
}

static struct dim spread_length(const struct window *window, int32_t axis, struct dim extra)
{
    struct dim length = input_length(window, axis);
    struct dim stride = setting(window->strides, axis, 1);
    struct dim full = dim_add(dim_add(dim_multiply(dim_offset(length, -1), stride), kernel_span(window, axis)), extra);
    if (window->pads_to_same) {
        /* Padding only takes away, so it cannot make up for a kernel that is shorter than the stride. */
        struct dim same = dim_multiply(length, stride);
        return dim_is_known(full) && full.size >= same.size ? same : full;
    }
    struct dim padding = padding_of(window, axis);
    return dim_is_known(padding) ? dim_offset(full, -padding.size) : DIM_UNKNOWN;
}

static void shape_conv_transpose(struct node_view *view)
{
    struct shape weights = view_shape(view, 1);
    struct window window = read_window(view, weights);
    if (window.axes < 0 || !fits_weights(view, &window, shape_dim(weights, 0))) {
        view->loads = true;
        return;
    }
    if (view->op->sizes && view_has_input(view, 2))
        window.pads = view_list(view, NULL, 2);
    struct number_list given = view_list(view, "output_shape", NO_INDEX);
    struct number_list extra = view_list(view, "output_padding", NO_INDEX);
    struct dims output;
    struct dim channels = dim_multiply(shape_dim(weights, 1), dim_of(view_int(view, "group", 1)));
    if (!view->op->sizes && !has_enough_bias(view, channels))
        return;
    struct dim *spatial = start_output(&output, &window, channels);
    for (int32_t axis = 0; axis < window.axes; axis++)
        spatial[axis] = given.count > 0 ? element_to_dim(list_at(given, given.count - window.axes + axis))
                                        : spread_length(&window, axis, setting(extra, axis, 0));
    view_set_shape(view, 0, dims_shape(&output));
}

/* Input 2 has an offset along each axis for each group, place in the kernel, and place in the output. */
static void shape_deform_conv(struct node_view *view)
{
    shape_by_pattern(view);
    struct shape weights = view_shape(view, 1);
    struct window window = read_window(view, weights);
    if (!fits_weights(view, &window, dim_multiply(shape_dim(weights, 1), dim_of(view_int(view, "group", 1)))))
        return;
    struct dim each = dim_multiply(dim_of(window.axes), dim_of(view_int(view, "offset_group", 1)));
    struct dim offsets = dim_multiply(each, shape_product(shape_part(weights, 2, INT64_MAX)));
    bool fits = !dim_differs(view_dim(view, 2, 1), offsets);
    for (int32_t axis = 0; fits && axis < window.axes; axis++)
        fits = !dim_differs(view_dim(view, 2, axis + 2), slid_length(view, &window, axis, false));
    if (!fits)
        view_fail_shapes(view, "its offsets do not fit its windows", view_shape(view, 2), weights);
    view->loads = true;
}

static void shape_max_unpool(struct node_view *view)
{
    struct window window = read_window(view, SHAPE_UNKNOWN);
    struct dims output;
    if (view_has_input(view, 2) || window.axes < 0) {
        dims_from_list(&output, view_list(view, NULL, 2));
    } else {
        struct dim *spatial = start_output(&output, &window, input_channels(&window));
        for (int32_t axis = 0; axis < window.axes; axis++)
            spatial[axis] = spread_length(&window, axis, dim_of(0));
    }
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_col2im(struct node_view *view)
{
    struct dims image;
    struct dims block;
    struct dims output;
    dims_from_list(&image, view_list(view, NULL, 1));
    dims_from_list(&block, view_list(view, NULL, 2));
    dims_set(&output,
             SHAPE_OF(view_dim(view, 0, 0), dim_divide(view_dim(view, 0, 1), shape_product(dims_shape(&block)))));
    dims_append(&output, dims_shape(&image));
    view_set_shape(view, 0, dims_shape(&output));
}

/* ONNX Runtime pads the channels to a block, of at most 16, whose size depends on the processor. */
static void shape_reorder_input(struct node_view *view)
{
    enum {
        LARGEST_BLOCK = 16
    };
    struct window window = read_window(view, SHAPE_UNKNOWN);
    struct dim channels = input_channels(&window);
    struct dims output;
    dims_set(&output, SHAPE_OF(view_dim(view, 0, 0), channels.size % LARGEST_BLOCK == 0 ? channels : DIM_UNKNOWN));
    dims_append(&output,
                window.channels_last ? shape_part(window.input, 1, -1) : shape_part(window.input, 2, INT64_MAX));
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_reorder_output(struct node_view *view)
{
    struct dims output;
    dims_set(&output, SHAPE_OF(view_dim(view, 0, 0)));
    dims_append(&output, shape_part(view_shape(view, 0), 2, INT64_MAX));
    dims_insert(&output, view_int(view, "channels_last", 0) != 0 ? output.rank : 1,
                dim_of(view_int(view, "channels", -1)));
    view_set_shape(view, 0, dims_shape(&output));
}

static bool pads_itself(const struct node_view *view)
{
    return view_attribute(view, "pads") &&
           word_is_among(view_string(view, "auto_pad"), "VALID SAME_UPPER SAME_LOWER", false);
}

/* `beside_auto_pad` is the kind of fault for pads that auto_pad overrides. */
static void check_window(struct node_view *view, int64_t axes, enum fault_kind beside_auto_pad)
{
    static const char LISTS[][16] = {"kernel_shape", "strides", "dilations"};
    bool is_empty = view_string(view, "auto_pad").size == 0;
    view_check_attribute(view,
                         (struct attribute_rule){"auto_pad", "NOTSET VALID SAME_UPPER SAME_LOWER",
                                                 .kind = is_empty ? FAULT_LOOSE_ATTRIBUTE : FAULT_ATTRIBUTE_VALUE});
    if (pads_itself(view))
        view_bad_attribute(view, beside_auto_pad, "auto_pad", "remove pads, or set auto_pad to NOTSET",
                           "it has pads too");
    for (size_t i = 0; i < COUNT_OF(LISTS); i++)
        view_check_length(view, LISTS[i], axes, "one for each spatial axis");
    view_check_length(view, "pads", size_multiply(2, axes), "two for each spatial axis");
}

static void check_conv(struct node_view *view)
{
    int32_t rank = view_shape(view, op_data_input(view->op, 1)).rank;
    int64_t listed = view_length(view, "kernel_shape");
    check_window(view, rank > 2 ? rank - 2 : listed > 0 ? listed : -1, FAULT_ATTRIBUTE_VALUE);
}

static void check_unpool(struct node_view *view)
{
    int64_t axes = view_length(view, "kernel_shape");
    check_window(view, axes > 0 ? axes : -1, FAULT_LOOSE_ATTRIBUTE);
}

static void check_pool(struct node_view *view)
{
    check_unpool(view);
    struct number_list kernel = view_list(view, "kernel_shape", NO_INDEX);
    struct number_list pads = view_list(view, "pads", NO_INDEX);
    for (int64_t index = 0; kernel.ints && pads.ints && index < pads.count; index++) {
        if (pads.ints[index] >= kernel.ints[index % kernel.count]) {
            view_bad_attribute(view, FAULT_PAD_OVER_KERNEL, "pads", "make each pad less than its kernel size",
                               "the target takes no pad as wide as the kernel");
            return;
        }
    }
}

static void check_col2im(struct node_view *view)
{
    check_window(view, view_dim(view, 1, 0).size, FAULT_LOOSE_ATTRIBUTE);
}

static const struct attribute_rule WINDOW[] = {
    POSITIVE("kernel_shape"),
    POSITIVE("strides"),
    POSITIVE("dilations"),
    POSITIVE("group"),
    POSITIVE("offset_group"),
    POSITIVE("output_shape"),
    {0},
};

#define CONV(rule) .shape = (rule), .check = check_conv, .attributes = WINDOW
#define POOL(rule) .shape = (rule), .needs = "$0:3+", .check = check_pool, .attributes = WINDOW

/* A column of one group's weights for each position of `image`. */
static int64_t column_elements(const struct node_view *view, uint32_t image)
{
    return size_multiply(shape_elements(shape_part(view_shape(view, 1), 1, INT64_MAX)),
                         shape_elements(shape_part(view_abstract(view, image, false)->shape, 2, INT64_MAX)));
}

static struct scratch integer_columns(const struct node_view *view)
{
    bool is_pointwise = shape_elements(shape_part(view_shape(view, 1), 2, INT64_MAX)) == 1;
    return (struct scratch){SCRATCH_INTEGER_COLUMNS,
                            .elements = is_pointwise ? 0 : column_elements(view, view_output(view, 0)),
                            .like_input = true};
}

static struct scratch transposed_columns(const struct node_view *view)
{
    return (struct scratch){SCRATCH_TRANSPOSED_COLUMNS, .elements = column_elements(view, view_input(view, 0))};
}

const struct op_info WINDOW_OPS[] = {
    {"Conv", ONNX, CONV(shape_conv), .needs = "$0:3+", .weight = {IN(1), CHANNELS_FIRST, .by_default = true}},
    {"ConvTranspose", ONNX, CONV(shape_conv_transpose), .needs = "$0:3+", .weight = {IN(1), .layout = CHANNELS_SECOND},
     .scratch = transposed_columns},
    {"FusedConv", MICROSOFT, CONV(shape_conv), .weight = {IN(1), .layout = CHANNELS_FIRST}},
    {"Conv", MICROSOFT_NCHWC, .shape = shape_conv},
    {"ConvInteger", ONNX, CONV(shape_integer_conv), .needs = "$0:3+ $2!", .zero_points = IN(2) | IN(3),
     .quantized_weights = IN(1), .scratch = integer_columns},
    {"QLinearConv", ONNX | MICROSOFT, CONV(shape_qlinear_conv), .needs = "$0:3+ $1! $2! $6! $7!",
     .scales = IN(1) | IN(4) | IN(6), .output_scale = IN(6), .integer_bias = IN(8),
     .zero_points = IN(2) | IN(5) | IN(7), .quantized_weights = IN(3)},
    {"DeformConv", ONNX, .shape = shape_deform_conv, .pattern = "$0[0] $1[0] $2[2:]", .check = check_conv,
     .attributes = WINDOW},
    {"ConvTransposeWithDynamicPads", MICROSOFT, CONV(shape_conv_transpose), .sizes = IN(2)},
    {"CausalConvWithState", ONNX, PATTERN("$0; $0[0] $0[1] $1[-1]-1")},
    {"CausalConvWithState", MICROSOFT, PATTERN("$0; $0[:-1] $1[-1]-1")},

    {"AveragePool MaxPool", ONNX | MICROSOFT_NCHWC, POOL(shape_pool)},
    {"LpPool", ONNX, POOL(shape_pool)},
    {"MaxpoolWithMask", MICROSOFT, POOL(shape_pool)},
    {"NhwcMaxPool", MICROSOFT, POOL(shape_nhwc_pool)},
    {"QLinearAveragePool", MICROSOFT, .shape = shape_pool, .check = check_pool, .attributes = WINDOW,
     .needs = "$0:3+ $1:0 $2:0 $3:0 $4:0", .scales = IN(1) | IN(3), .output_scale = IN(3),
     .zero_points = IN(2) | IN(4)},
    {"GlobalAveragePool GlobalMaxPool", ONNX | MICROSOFT_NCHWC, .shape = shape_global_pool, .needs = "$0:3+?"},
    {"GlobalLpPool", ONNX, .shape = shape_global_pool, .needs = "$0:3+?"},
    {"QLinearGlobalAveragePool", MICROSOFT, .shape = shape_global_pool, .needs = "$1! $2! $3! $4!",
     .scales = IN(1) | IN(3), .output_scale = IN(3), .zero_points = IN(2) | IN(4)},

    {"MaxUnpool", ONNX, .shape = shape_max_unpool, .check = check_unpool, .attributes = WINDOW, .sizes = IN(2)},
    {"Col2Im", ONNX, .shape = shape_col2im, .needs = "$0:3 $1:1 $2:1", .check = check_col2im, .attributes = WINDOW,
     .sizes = IN(1) | IN(2)},
    {"ReorderInput", MICROSOFT_NCHWC, .shape = shape_reorder_input},
    {"ReorderOutput", MICROSOFT_NCHWC, .shape = shape_reorder_output},
    {0},
};
