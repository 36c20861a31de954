/* Recurrent layers. */
#include "ops/rule/shape_rule.h"

/* `hidden_axis` is that of the recurrent weights which has the hidden size. */
static void recur(struct node_view *view, int64_t hidden_axis)
{
    bool batch_first = view_int(view, "layout", 0) != 0;
    struct dim length = view_dim(view, 0, batch_first ? 1 : 0);
    struct dim batch = view_dim(view, 0, batch_first ? 0 : 1);
    struct dim directions = dim_of(view_string_is(view, "direction", "bidirectional") ? 2 : 1);
    struct dim hidden = dim_best(dim_of(view_int(view, "hidden_size", -1)), view_dim(view, 2, hidden_axis));
    view_set_shape(view, 0,
                   batch_first ? SHAPE_OF(batch, length, directions, hidden)
                               : SHAPE_OF(length, directions, batch, hidden));
    for (uint32_t slot = 1; slot <= 2; slot++)
        view_set_shape(view, slot,
                       batch_first ? SHAPE_OF(batch, directions, hidden) : SHAPE_OF(directions, batch, hidden));
}

static void shape_recurrent(struct node_view *view)
{
    recur(view, 2);
}

static void shape_quantized_lstm(struct node_view *view)
{
    recur(view, 1);
}

const struct op_info RECURRENT_OPS[] = {
    {"LSTM", ONNX, .shape = shape_recurrent, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"GRU", ONNX, .shape = shape_recurrent, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"RNN", ONNX, .shape = shape_recurrent, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"DynamicQuantizeLSTM", MICROSOFT, .shape = shape_quantized_lstm, .scales = IN(8) | IN(10),
     .zero_points = IN(9) | IN(11)},
    {0},
};
