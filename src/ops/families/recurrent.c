/* Recurrent layers. */
#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

/* `hidden_axis` is that of the recurrent weights which has the hidden size. */
static void recur(struct node_view *view, int64_t hidden_axis)
{
    bool batch_first = view_int(view, "layout", 0) != 0;
    struct dim length = view_dim(view, 0, batch_first ? 1 : 0);
    struct dim batch = view_dim(view, 0, batch_first ? 0 : 1);
    struct dim directions = dim_of(view_string_is(view, "direction", "bidirectional") ? 2 : 1);
    struct dim hidden = dim_best(dim_of(view_int(view, "hidden_size", -1)), view_dim(view, 2, hidden_axis));
    view->loads = !view_match(view, view_dim(view, 1, 0), directions) ||
                  !view_match(view, view_dim(view, 3, 0), directions) || !view_match(view, view_dim(view, 4, 0), batch);
    for (uint32_t state = 5; state <= 6; state++)
        view->loads |= !view_match(view, view_dim(view, state, batch_first ? 0 : 1), batch);
    if (view->loads)
        view_fail(view, "its weights do not fit `direction`, or its lengths or initial state do not fit its batch");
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

/* For each step and each item of the batch, in one direction. */
static struct scratch gates_along(const struct node_view *view, int64_t axis)
{
    return (struct scratch){
        SCRATCH_GATES, shape_elements(SHAPE_OF(view_dim(view, 0, 0), view_dim(view, 0, 1), view_dim(view, 1, axis))),
        .like_input = true};
}

static struct scratch gates(const struct node_view *view)
{
    return gates_along(view, 1);
}

static struct scratch quantized_gates(const struct node_view *view)
{
    return gates_along(view, 2);
}

static void check_activations(struct node_view *view, int64_t count, bool any_case)
{
    const char *known =
        "Relu Tanh Sigmoid Affine LeakyRelu ThresholdedRelu ScaledTanh HardSigmoid Elu Softsign Softplus";
    view_check_attribute(
        view, (struct attribute_rule){"activations", known, .kind = FAULT_ATTRIBUTE_VALUE, .any_case = any_case});
    int64_t given = view_length(view, "activations");
    if (given > 0 && (count > 1 || given != 2))
        view_check_length(view, "activations", count * (view_string_is(view, "direction", "bidirectional") ? 2 : 1),
                          "each direction all its activations");
}

static void check_lstm(struct node_view *view)
{
    check_activations(view, 3, true);
}

static void check_gru(struct node_view *view)
{
    check_activations(view, 2, true);
}

static void check_rnn(struct node_view *view)
{
    check_activations(view, 1, false);
}

static const struct attribute_rule RECURRENT[] = {
    WORDS("direction", "forward reverse bidirectional"),
    POSITIVE("hidden_size"),
    FLAG("layout"),
    {0},
};

#define LAYER(count)                                                                                                   \
    .shape = shape_recurrent, .attributes = RECURRENT, .scratch = gates,                                               \
    .needs = "$0:3 $1:3 $2:3 $3:2 $4:1 $5:3 $6:3 $0[2]~$1[2] $2[2]~@hidden_size $1[1]~$2[2]*" #count                   \
             " $2[1]~$1[1] $3[1]~$1[1]*2 $5[2]~$2[2] $6[2]~$2[2]"

const struct op_info RECURRENT_OPS[] = {
    {"LSTM", ONNX, LAYER(4), .check = check_lstm, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"GRU", ONNX, LAYER(3), .check = check_gru, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"RNN", ONNX, LAYER(1), .check = check_rnn, .weight = {IN(1) | IN(2), .layout = CHANNELS_ROWS}},
    {"DynamicQuantizeLSTM", MICROSOFT, .shape = shape_quantized_lstm, .needs = "$0:3", .check = check_lstm,
     .attributes = RECURRENT, .scales = IN(8) | IN(10), .zero_points = IN(9) | IN(11),
     .quantized_weights = IN(1) | IN(2), .scratch = quantized_gates},
    {0},
};
