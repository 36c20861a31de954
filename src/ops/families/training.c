/* Losses, gradients and optimizers. */
#include "ops/rule/shape_rule.h"

static void shape_loss(struct node_view *view)
{
    struct shape scores = view_shape(view, 0);
    struct shape labels = view_shape(view, 1);
    bool fits = scores.rank < 0 || labels.rank < 0 || labels.rank == scores.rank - 1;
    for (int32_t axis = 0; fits && axis < labels.rank; axis++)
        fits = view_match(view, labels.dims[axis], shape_dim(scores, axis + (axis > 0)));
    if (!fits)
        view_fail_shapes(view, "its labels do not have the shape of its scores without axis 1", labels, scores);
    bool is_reduced = !view_string_is(view, "reduction", "none");
    view_share_shape(view, 0, is_reduced ? SHAPE_SCALAR : view_shape(view, 1));
    view_share_shape(view, 1, view_shape(view, 0));
}

static struct type_flow type_gradient(const struct node_view *view, const struct type_query *query)
{
    return flow_from_input(view, query->slot);
}

/* An optimizer's inputs are the rate, the step, and groups of one size: tensors, their gradients, then each state.
 * Every group but the gradients has an output. */
static struct type_flow optimizer_output(const struct node_view *view, uint32_t slot, uint32_t groups)
{
    const uint32_t own_inputs = 2;
    uint32_t group = range_after(view->node->inputs, own_inputs).count / groups;
    return flow_from_input(view, own_inputs + slot + (slot < group ? 0 : group));
}

static struct type_flow type_with_one_state(const struct node_view *view, const struct type_query *query)
{
    return optimizer_output(view, query->slot, 3);
}

static struct type_flow type_with_two_states(const struct node_view *view, const struct type_query *query)
{
    return optimizer_output(view, query->slot, 4);
}

const struct op_info TRAINING_OPS[] = {
    {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", ONNX, .shape = shape_loss,
     ATTRIBUTES(IGNORED_WORDS("reduction", "none sum mean"))},
    {"Gradient", ONNX_TRAINING, .type.infer = type_gradient},
    {"Adagrad Momentum", ONNX_TRAINING, .type.infer = type_with_one_state},
    {"Adam", ONNX_TRAINING, .type.infer = type_with_two_states},
    {0},
};
