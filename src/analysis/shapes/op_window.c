/* Operators that slide a window over the spatial axes: convolutions, pools, and their inverses. */
#include <inttypes.h>

#include "analysis/shapes/table.h"

struct window {
    struct shape input;
    int32_t axes; /* spatial ones; negative if unknown */
    bool channels_last;
    struct shape weights;
    struct list kernel, strides, dilations, pads;
    bool pads_to_same, pads_nothing;
};

static struct window read_window(const struct step *step, struct shape weights)
{
    struct window window = {
        .input = step_shape(step, 0),
        .channels_last = step_int(step, "channels_last", 0) != 0,
        .weights = weights,
        .kernel = step_list(step, "kernel_shape", NO_INDEX),
        .strides = step_list(step, "strides", NO_INDEX),
        .dilations = step_list(step, "dilations", NO_INDEX),
        .pads = step_list(step, "pads", NO_INDEX),
    };
    struct str padding = attribute_string(step->engine->model, step_attribute(step, "auto_pad"));
    window.pads_to_same = str_is(padding, "SAME_UPPER") || str_is(padding, "SAME_LOWER");
    window.pads_nothing = str_is(padding, "VALID");
    window.axes = (window.input.rank >= 0 ? window.input.rank : weights.rank) - 2;
    if (window.input.rank < 0 && window.kernel.count > 0 && window.kernel.count <= MAX_INFERRED_RANK - 2)
        window.axes = (int32_t)window.kernel.count;
    return window;
}

static struct dim setting(struct list list, int32_t axis, int64_t fallback)
{
    return element_to_dim(list_at_or(list, axis, fallback));
}

static struct dim input_length(const struct window *window, int32_t axis)
{
    return shape_dim(window->input, axis + (window->channels_last ? 1 : 2));
}

/* The kernel's byte range with its dilation. */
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

/* A window a little larger than its input still gives one result in ONNX Runtime, whose division rounds to zero. */
static struct dim slid_length(struct step *step, const struct window *window, int32_t axis, bool rounds_up)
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
    if (moves < (window->weights.rank < 0 ? -1 : 0))
        step_fail(step, "its window of %" PRId64 " is larger than the %" PRId64 " of spatial axis %d", span.size,
                  padded.size, axis);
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

static void slide(struct step *step, const struct window *window, struct dim channels, bool rounds_up)
{
    if (window->axes < 0)
        return;
    struct dims output;
    struct dim *spatial = start_output(&output, window, channels);
    for (int32_t axis = 0; axis < window->axes; axis++)
        spatial[axis] = slid_length(step, window, axis, rounds_up);
    step_set(step, 0, dims_shape(&output));
    step_set(step, 1, dims_shape(&output));
}

/* The variant is the slot of the weights. */
void shape_conv(struct step *step)
{
    struct shape weights = step_shape(step, step->rule->variant);
    struct window window = read_window(step, weights);
    struct dim wanted = dim_multiply(shape_dim(weights, 1), dim_of(step_int(step, "group", 1)));
    bool ranks_differ = weights.rank >= 0 && window.input.rank >= 0 && weights.rank != window.input.rank;
    if (ranks_differ || dim_differs(wanted, input_channels(&window)))
        step_fail_shapes(step, "its input and its weights do not fit together", window.input, weights);
    else
        slide(step, &window, shape_dim(weights, 0), false);
}

/* The variant is whether the channels always come last. */
void shape_pool(struct step *step)
{
    struct window window = read_window(step, SHAPE_UNKNOWN);
    window.channels_last |= step->rule->variant != 0;
    slide(step, &window, input_channels(&window), step_int(step, "ceil_mode", 0) != 0);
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

void shape_conv_transpose(struct step *step)
{
    struct shape weights = step_shape(step, 1);
    struct window window = read_window(step, weights);
    if (window.axes < 0)
        return;
    if (step->rule->reads && step_has_input(step, 2))
        window.pads = step_list(step, NULL, 2);
    struct list given = step_list(step, "output_shape", NO_INDEX);
    struct list extra = step_list(step, "output_padding", NO_INDEX);
    struct dims output;
    struct dim channels = dim_multiply(shape_dim(weights, 1), dim_of(step_int(step, "group", 1)));
    struct dim *spatial = start_output(&output, &window, channels);
    for (int32_t axis = 0; axis < window.axes; axis++)
        spatial[axis] = given.count > 0 ? element_to_dim(list_at(given, given.count - window.axes + axis))
                                        : spread_length(&window, axis, setting(extra, axis, 0));
    step_set(step, 0, dims_shape(&output));
}

void shape_max_unpool(struct step *step)
{
    struct window window = read_window(step, SHAPE_UNKNOWN);
    struct dims output;
    if (step_has_input(step, 2) || window.axes < 0) {
        dims_from_list(&output, step_list(step, NULL, 2));
    } else {
        struct dim *spatial = start_output(&output, &window, input_channels(&window));
        for (int32_t axis = 0; axis < window.axes; axis++)
            spatial[axis] = spread_length(&window, axis, dim_of(0));
    }
    step_set(step, 0, dims_shape(&output));
}

void shape_col2im(struct step *step)
{
    struct dims image;
    struct dims block;
    struct dims output;
    dims_from_list(&image, step_list(step, NULL, 1));
    dims_from_list(&block, step_list(step, NULL, 2));
    dims_set(&output,
             SHAPE_OF(step_dim(step, 0, 0), dim_divide(step_dim(step, 0, 1), shape_product(dims_shape(&block)))));
    dims_append(&output, dims_shape(&image));
    step_set(step, 0, dims_shape(&output));
}

/* ONNX Runtime pads the channels to a block, of at most 16, whose size depends on the processor. */
void shape_reorder_input(struct step *step)
{
    enum {
        LARGEST_BLOCK = 16
    };
    struct window window = read_window(step, SHAPE_UNKNOWN);
    struct dim channels = input_channels(&window);
    struct dims output;
    dims_set(&output, SHAPE_OF(step_dim(step, 0, 0), channels.size % LARGEST_BLOCK == 0 ? channels : DIM_UNKNOWN));
    dims_append(&output,
                window.channels_last ? shape_part(window.input, 1, -1) : shape_part(window.input, 2, INT64_MAX));
    step_set(step, 0, dims_shape(&output));
}

void shape_reorder_output(struct step *step)
{
    struct dims output;
    dims_set(&output, SHAPE_OF(step_dim(step, 0, 0)));
    dims_append(&output, shape_part(step_shape(step, 0), 2, INT64_MAX));
    dims_insert(&output, step_int(step, "channels_last", 0) != 0 ? output.rank : 1,
                dim_of(step_int(step, "channels", -1)));
    step_set(step, 0, dims_shape(&output));
}
