/* Operators that keep their input's shape, or broadcast several. */
#include <limits.h>

#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

/* Before opset 7, a binary operator stretched its second operand over its first, from an axis of choice. */
enum {
    NUMPY_BROADCAST_OPSET = 7
};

static void shape_identity(struct node_view *view)
{
    view_set_value(view, 0, *view_value(view, 0));
}

static struct element clip_bound(const struct node_view *view, const char *attribute, uint32_t slot,
                                 struct element value)
{
    const struct attribute *given = view_attribute(view, attribute);
    return given ? element_real(attribute_float(view->model, given, 0)) : view_scalar(view, slot, value);
}

static struct element clipped(const struct node_view *view, struct element value)
{
    value = element_binary(OPERATION_MAX, value, clip_bound(view, "min", 1, value));
    return element_binary(OPERATION_MIN, value, clip_bound(view, "max", 2, value));
}

static void shape_unary(struct node_view *view)
{
    shape_same(view);
    int64_t count = view_foldable(view, 0);
    const struct element *contents = view_contents_to_fold(view);
    struct element *folded = contents ? view_fold(view, 0) : NULL;
    if (!folded)
        return;
    enum operation operation = view->op->operation;
    oxa_dtype dtype = view_dtype(view, view_output(view, 0));
    for (int64_t index = 0; index < count; index++) {
        struct element value = contents[index];
        folded[index] =
            element_cast(operation == OPERATION_CLIP ? clipped(view, value) : element_unary(operation, value), dtype);
    }
}

static void note_fixed_dims(const struct node_view *view, struct shape a, struct shape b)
{
    for (int32_t back = 1; back <= a.rank && back <= b.rank; back++) {
        struct dim left = a.dims[a.rank - back];
        struct dim right = b.dims[b.rank - back];
        if (left.size > 1 && right.name)
            view_fix_dim(view, right, left.size, true);
        else if (right.size > 1 && left.name)
            view_fix_dim(view, left, right.size, true);
    }
}

/* Sets output 0 from the first `count` inputs, but for scales and zero points. */
static void broadcast_inputs(struct node_view *view, uint32_t count)
{
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    for (uint32_t slot = 1; slot < count; slot++) {
        struct shape shape = view_shape(view, slot);
        if (op_has(view->op->scales | view->op->zero_points, slot))
            continue;
        note_fixed_dims(view, dims_shape(&output), shape);
        if (!dims_broadcast(&output, shape)) {
            view_fail_shapes(view, "its inputs do not broadcast", dims_shape(&output), shape);
            return;
        }
    }
    view_set_shape(view, 0, dims_shape(&output));
}

/* Whether no computed input lacks contents; only then are weights worth reading. */
static bool inputs_may_be_known(const struct node_view *view)
{
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        uint32_t input = view_input(view, slot);
        if (!view_abstract(view, input, false)->contents && !value_weight(view->model, input))
            return false;
    }
    return true;
}

struct operand {
    const struct element *contents;
    struct shape output;
    struct stride_walk walk;
};

static void operand_open(struct operand *operand, const struct node_view *view, uint32_t slot)
{
    operand->contents = view_value(view, slot)->contents;
    operand->output = view_result(view, 0)->shape;
    if (operand->contents)
        walk_broadcast(&operand->walk, view_shape(view, slot), operand->output.rank);
}

static struct element operand_at(const struct operand *operand, int64_t index)
{
    return operand->contents ? operand->contents[walk_index(&operand->walk, operand->output, index)]
                             : ELEMENT_NOT_KNOWN;
}

static void fold_broadcast(const struct node_view *view, enum operation operation)
{
    int64_t count = view_foldable(view, 0);
    struct element *folded = count > 0 && inputs_may_be_known(view) ? view_fold(view, 0) : NULL;
    oxa_dtype dtype = folded ? view_dtype(view, view_output(view, 0)) : OXA_UNDEFINED;
    for (uint32_t slot = 0; folded && slot < view->node->inputs.count; slot++) {
        if (slot > 1 && !store_afford(view->store, count)) {
            view_result(view, 0)->contents = NULL;
            return;
        }
        struct operand operand;
        operand_open(&operand, view, slot);
        for (int64_t index = 0; index < count; index++) {
            struct element value = operand_at(&operand, index);
            folded[index] = slot == 0 ? value : element_cast(element_binary(operation, folded[index], value), dtype);
        }
    }
}

static void shape_broadcast(struct node_view *view)
{
    if (view_int(view, "broadcast", 0) != 0 && view_version(view) < NUMPY_BROADCAST_OPSET) {
        shape_same(view);
        return;
    }
    broadcast_inputs(view, view->node->inputs.count);
    enum operation operation = view->op->operation;
    if (operation != OPERATION_NONE)
        fold_broadcast(view, operation == OPERATION_MOD && view_int(view, "fmod", 0) != 0 ? OPERATION_FMOD : operation);
}

static void shape_where(struct node_view *view)
{
    broadcast_inputs(view, 3);
    int64_t count = view_foldable(view, 0);
    struct element *folded = view_contents_to_fold(view) ? view_fold(view, 0) : NULL;
    if (!folded)
        return;
    struct operand operands[3];
    for (uint32_t slot = 0; slot < 3; slot++)
        operand_open(&operands[slot], view, slot);
    for (int64_t index = 0; index < count; index++) {
        struct element condition = operand_at(&operands[0], index);
        if (element_is_known(condition))
            folded[index] = operand_at(&operands[element_is(condition, 0) ? 2 : 1], index);
    }
}

static struct type_flow type_bit_cast(const struct node_view *view, const struct type_query *query)
{
    struct type_flow from = flow_from_input(view, 0);
    struct type_flow to = type_by_attribute(view, query);
    int from_bits = from.type < DTYPE_COUNT ? dtype_info((oxa_dtype)from.type)->bits : 0;
    int to_bits = dtype_info((oxa_dtype)to.type)->bits;
    if (from_bits && to_bits && from_bits != to_bits)
        view_fault(view, FAULT_INVALID, from.source, "choose a dtype of the same width, or use Cast",
                   "casts %s (%d bits) to %s (%d bits)", VIEW_TYPE_TEXT(view, from.type), from_bits,
                   VIEW_TYPE_TEXT(view, to.type), to_bits);
    return to;
}

static void shape_prelu(struct node_view *view)
{
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    view->loads = view_version(view) >= NUMPY_BROADCAST_OPSET && !dims_broadcast(&output, view_shape(view, 1));
    if (view->loads)
        view_fail_shapes(view, "its inputs do not broadcast", view_shape(view, 0), view_shape(view, 1));
    shape_same(view);
}

static void check_mod(struct node_view *view)
{
    oxa_dtype dtype = view_dtype(view, view_input(view, 0));
    if (dtype_is_known(dtype) && dtype_info(dtype)->kind == KIND_FLOAT && view_int(view, "fmod", 0) == 0)
        view_fault(view, FAULT_ATTRIBUTE_VALUE, view_input(view, 0),
                   "set fmod to 1; the result then has the sign of the dividend", "takes %s without fmod=1",
                   dtype_info(dtype)->name);
}

static void check_cast(struct node_view *view)
{
    view_check_attribute(view, (struct attribute_rule)IGNORED_WORDS("round_mode", "up down nearest"));
    oxa_dtype dtype = view_dtype(view, view_output(view, 0));
    if (view_int(view, "saturate", 1) == 0 && dtype_is_known(dtype) &&
        (dtype_info(dtype)->kind != KIND_FLOAT || dtype_info(dtype)->bits > CHAR_BIT))
        view_bad_attribute(view, FAULT_IDLE_SATURATE, "saturate", "remove the attribute",
                           "the target takes that only in a cast to float8");
}

const struct op_info ELEMENTWISE_OPS[] = {
    {"Acos Acosh Asin Asinh Atan Atanh BitwiseNot Celu Cos Cosh Elu Erf Exp HardSigmoid HardSwish IsInf IsNaN "
     "LeakyRelu Mish Selu Shrink Sigmoid Sin Sinh Softplus Softsign Swish Tan Tanh ThresholdedRelu "
     "Affine ImageScaler MemcpyFromHost MemcpyToHost ParametricSoftplus Scale ScaledTanh",
     ONNX, .shape = shape_same},
    {"PRelu", ONNX, .shape = shape_prelu},
    {"Gelu", ONNX | MICROSOFT, .shape = shape_same, ATTRIBUTES(WORDS("approximate", "none tanh"))},
    {"Dropout", ONNX, .shape = shape_same, .needs = "$1=1 $2=1", .training = IN(2)},
    {"BiasDropout", MICROSOFT, .shape = shape_same, .training = IN(4)},
    {"BiasAdd BiasGelu FastGelu QuickGelu", MICROSOFT, .shape = shape_same},
    {"BiasSplitGelu", MICROSOFT, PATTERN("$0[:-1] $0[-1]/2")},
    {"Log", ONNX, .shape = shape_same, .positive = IN(0)},

    {"Identity", ONNX, .shape = shape_identity, FOLDS, .moved = IN(0), .is_identity = true},
    {"Cast", ONNX, .type = {type_by_attribute, .attribute = "to"}, .shape = shape_unary, FOLDS_BY(CAST),
     .check = check_cast, .moved = IN(0)},
    {"CastLike", ONNX, .shape = shape_unary, FOLDS_BY(CAST), .check = check_cast, .moved = IN(0), .unread = IN(1)},
    {"BitCast", ONNX, .type = {type_bit_cast, .attribute = "to"}, .shape = shape_same},

    {"Abs", ONNX, .shape = shape_unary, FOLDS_BY(ABS)},
    {"Neg", ONNX, .shape = shape_unary, FOLDS_BY(NEG)},
    {"Sign", ONNX, .shape = shape_unary, FOLDS_BY(SIGN)},
    {"Not", ONNX, .shape = shape_unary, FOLDS_BY(NOT)},
    {"Floor", ONNX, .shape = shape_unary, FOLDS_BY(FLOOR)},
    {"Ceil", ONNX, .shape = shape_unary, FOLDS_BY(CEIL)},
    {"Round", ONNX, .shape = shape_unary, FOLDS_BY(ROUND)},
    {"Sqrt", ONNX, .shape = shape_unary, FOLDS_BY(SQRT), .positive = IN(0)},
    {"Reciprocal", ONNX, .shape = shape_unary, FOLDS_BY(RECIPROCAL), .divisors = IN(0)},
    {"Relu", ONNX, .shape = shape_unary, FOLDS_BY(RELU)},
    {"Clip", ONNX, .shape = shape_unary, FOLDS_BY(CLIP), .needs = "$1=1 $2=1", .lower_bounds = IN(1),
     .upper_bounds = IN(2)},

    {"Mean StringConcat", ONNX, .shape = shape_broadcast},
    {"BitShift", ONNX, .shape = shape_broadcast, ATTRIBUTES(WORDS("direction", "LEFT RIGHT"))},
    {"ComplexMul ComplexMulConj", MICROSOFT, .shape = shape_broadcast},
    {"Add", ONNX, .shape = shape_broadcast, FOLDS_BY(ADD), .addends = IN(0) | IN(1)},
    {"Sum", ONNX, .shape = shape_broadcast, FOLDS_BY(ADD)},
    {"Sub", ONNX, .shape = shape_broadcast, FOLDS_BY(SUB)},
    {"Mul", ONNX, .shape = shape_broadcast, FOLDS_BY(MUL)},
    {"Div", ONNX, .shape = shape_broadcast, FOLDS_BY(DIV), .divisors = IN(1)},
    {"Mod", ONNX, .shape = shape_broadcast, FOLDS_BY(MOD), .check = check_mod, ATTRIBUTES(FLAG("fmod")),
     .divisors = IN(1)},
    {"Pow", ONNX, .shape = shape_broadcast, FOLDS_BY(POW)},
    {"Min", ONNX, .shape = shape_broadcast, FOLDS_BY(MIN), .upper_bounds = EVERY_INPUT},
    {"Max", ONNX, .shape = shape_broadcast, FOLDS_BY(MAX), .lower_bounds = EVERY_INPUT},
    {"And BitwiseAnd", ONNX, .shape = shape_broadcast, FOLDS_BY(AND)},
    {"Or BitwiseOr", ONNX, .shape = shape_broadcast, FOLDS_BY(OR)},
    {"Xor BitwiseXor", ONNX, .shape = shape_broadcast, FOLDS_BY(XOR)},
    {"Equal", ONNX, .shape = shape_broadcast, FOLDS_BY(EQUAL)},
    {"Less", ONNX, .shape = shape_broadcast, FOLDS_BY(LESS)},
    {"LessOrEqual", ONNX, .shape = shape_broadcast, FOLDS_BY(LESS_OR_EQUAL)},
    {"Greater", ONNX, .shape = shape_broadcast, FOLDS_BY(GREATER)},
    {"GreaterOrEqual", ONNX, .shape = shape_broadcast, FOLDS_BY(GREATER_OR_EQUAL)},
    {"Where", ONNX, .shape = shape_where, FOLDS, .picked = IN(1) | IN(2)},

    {"QLinearLeakyRelu QLinearSigmoid", MICROSOFT, .shape = shape_same, .needs = "$1! $2! $3! $4!",
     .scales = IN(1) | IN(3), .output_scale = IN(3), .zero_points = IN(2) | IN(4)},
    {"QLinearAdd QLinearMul", MICROSOFT, .shape = shape_broadcast, .needs = "$1:0 $2:0 $4:0 $5:0 $6:0 $7:0",
     .scales = IN(1) | IN(4) | IN(6), .output_scale = IN(6), .zero_points = IN(2) | IN(5) | IN(7)},
    {"QLinearWhere", MICROSOFT, .shape = shape_broadcast, .scales = IN(2) | IN(5) | IN(7), .output_scale = IN(7),
     .zero_points = IN(3) | IN(6) | IN(8)},
    {"MulInteger", MICROSOFT, .shape = shape_broadcast, .zero_points = IN(1) | IN(3)},
    {"QOrderedGelu", MICROSOFT, .shape = shape_same},
    {0},
};

bool op_is_elementwise(const struct op_info *op)
{
    return (uintptr_t)op - (uintptr_t)ELEMENTWISE_OPS < sizeof ELEMENTWISE_OPS;
}
