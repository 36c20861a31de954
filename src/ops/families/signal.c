/* Fourier transforms, and their windows. */
#include "ops/rule/shape_rule.h"

enum {
    DFT_AXIS_INPUT_OPSET = 20
};

static struct dim one_side_of(struct dim length)
{
    return dim_offset(dim_divide(length, dim_of(2)), 1);
}

/* A one-sided transform is from real numbers to half a spectrum, and its inverse is back. */
static void shape_dft(struct node_view *view)
{
    struct element given = view_version(view) >= DFT_AXIS_INPUT_OPSET ? view_scalar(view, 2, element_integer(-2))
                                                                      : element_integer(view_int(view, "axis", 1));
    bool one_sided = view_int(view, "onesided", 0) != 0;
    bool to_real = one_sided && view_int(view, "inverse", 0) != 0;
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    int32_t axis = 0;
    if (output.rank < 2)
        return;
    if (given.kind == ELEMENT_INTEGER && view_axis(view, given.integer, output.rank, &axis)) {
        if (axis == output.rank - 1)
            view_fail(view, "its axis is the last, which holds the real and imaginary parts");
        struct dim length = to_real ? dim_multiply(dim_offset(output.at[axis], -1), dim_of(2)) : output.at[axis];
        length = element_to_dim(view_scalar(view, 1, element_from_dim(length)));
        output.at[axis] = one_sided && !to_real ? one_side_of(length) : length;
    } else if (one_sided || view_has_input(view, 1)) {
        dims_fill(&output, output.rank, DIM_UNKNOWN);
    }
    output.at[output.rank - 1] = dim_of(to_real ? 1 : 2);
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_stft(struct node_view *view)
{
    struct dim frame = dim_best(element_to_dim(view_scalar(view, 3, ELEMENT_NOT_KNOWN)), view_dim(view, 2, 0));
    struct dim room = dim_is_known(frame) ? dim_offset(view_dim(view, 0, 1), -frame.size) : DIM_UNKNOWN;
    struct dim frames = dim_offset(dim_divide(room, element_to_dim(view_scalar(view, 1, ELEMENT_NOT_KNOWN))), 1);
    struct dim bins = view_int(view, "onesided", 1) != 0 ? one_side_of(frame) : frame;
    view_set_shape(view, 0, SHAPE_OF(view_dim(view, 0, 0), frames, bins, dim_of(2)));
}

const struct op_info SIGNAL_OPS[] = {
    {"DFT", ONNX, .shape = shape_dft, .sizes = IN(1) | IN(2)},
    {"STFT", ONNX, .shape = shape_stft, .sizes = IN(1) | IN(3)},
    {"BlackmanWindow HammingWindow HannWindow", ONNX,
     .type = {type_by_attribute, "output_datatype", .dtype = OXA_FLOAT32}, PATTERN("#0"), .sizes = IN(0)},
    {"MelWeightMatrix", ONNX, .type = {type_by_attribute, "output_datatype", .dtype = OXA_FLOAT32},
     PATTERN("#1/2+1 #0"), .sizes = IN(0) | IN(1)},
    {0},
};
