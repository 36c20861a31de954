/* Operators that keep their input's shape, or broadcast several. The variant is an enum operation. */
#include "analysis/shapes/arithmetic.h"
#include "analysis/shapes/table.h"

/* Before opset 7, a binary operator stretched its second operand over its first, from an axis of choice. */
enum {
    NUMPY_BROADCAST_OPSET = 7
};

void shape_same(struct step *step)
{
    step_share(step, 0, step_shape(step, 0));
}

void shape_identity(struct step *step)
{
    step_set_value(step, 0, *step_input(step, 0));
}

static struct element clip_bound(const struct step *step, const char *attribute, uint32_t slot, struct element value)
{
    const struct attribute *given = step_attribute(step, attribute);
    return given ? element_real(attribute_float(step->engine->model, given, 0)) : step_scalar(step, slot, value);
}

static struct element clipped(const struct step *step, struct element value)
{
    value = element_binary(OPERATION_MAX, value, clip_bound(step, "min", 1, value));
    return element_binary(OPERATION_MIN, value, clip_bound(step, "max", 2, value));
}

void shape_unary(struct step *step)
{
    shape_same(step);
    int64_t count = step_foldable(step, 0);
    const struct element *contents = step_contents_to_fold(step);
    struct element *folded = contents ? step_fold(step, 0) : NULL;
    if (!folded)
        return;
    enum operation operation = step->rule->variant;
    oxa_dtype dtype = step_output_dtype(step, 0);
    for (int64_t index = 0; index < count; index++) {
        struct element value = contents[index];
        folded[index] =
            element_cast(operation == OPERATION_CLIP ? clipped(step, value) : element_unary(operation, value), dtype);
    }
}

/* Sets output 0 from the inputs at `slots`, or from all if that is NULL. */
static void broadcast_inputs(struct step *step, const uint32_t *slots, uint32_t count)
{
    struct dims output;
    dims_set(&output, step_shape(step, slots ? slots[0] : 0));
    for (uint32_t index = 1; index < count; index++) {
        struct shape shape = step_shape(step, slots ? slots[index] : index);
        if (!dims_broadcast(&output, shape)) {
            step_fail_shapes(step, "its inputs do not broadcast", dims_shape(&output), shape);
            return;
        }
    }
    step_set(step, 0, dims_shape(&output));
}

/* Whether no computed input lacks contents; only then are weights worth reading. */
static bool inputs_may_be_known(const struct step *step)
{
    const struct engine *engine = step->engine;
    FOR_RANGE (operand, step->node->inputs) {
        uint32_t input = engine->model->operands.items[operand];
        if (input == NO_INDEX ||
            (!engine->values[input].contents && engine->model->values.items[input].weight == NO_INDEX))
            return false;
    }
    return true;
}

struct operand {
    const struct element *contents;
    struct shape output;
    struct walk walk;
};

static void operand_open(struct operand *operand, const struct step *step, uint32_t slot)
{
    operand->contents = step_input(step, slot)->contents;
    operand->output = step_output(step, 0)->shape;
    if (operand->contents)
        walk_broadcast(&operand->walk, step_shape(step, slot), operand->output.rank);
}

static struct element operand_at(const struct operand *operand, int64_t index)
{
    return operand->contents ? operand->contents[walk_index(&operand->walk, operand->output, index)]
                             : ELEMENT_NOT_KNOWN;
}

static void fold_broadcast(const struct step *step, enum operation operation)
{
    int64_t count = step_foldable(step, 0);
    struct element *folded = count > 0 && inputs_may_be_known(step) ? step_fold(step, 0) : NULL;
    oxa_dtype dtype = folded ? step_output_dtype(step, 0) : OXA_UNDEFINED;
    for (uint32_t slot = 0; folded && slot < step->node->inputs.count; slot++) {
        if (slot > 1 && !engine_afford(step->engine, count)) {
            step_output(step, 0)->contents = NULL;
            return;
        }
        struct operand operand;
        operand_open(&operand, step, slot);
        for (int64_t index = 0; index < count; index++) {
            struct element value = operand_at(&operand, index);
            folded[index] = slot == 0 ? value : element_cast(element_binary(operation, folded[index], value), dtype);
        }
    }
}

void shape_broadcast(struct step *step)
{
    if (step_int(step, "broadcast", 0) != 0 && step_version(step) < NUMPY_BROADCAST_OPSET) {
        shape_same(step);
        return;
    }
    broadcast_inputs(step, NULL, step->node->inputs.count);
    enum operation operation = step->rule->variant;
    if (operation != OPERATION_NONE)
        fold_broadcast(step, operation == OPERATION_MOD && step_int(step, "fmod", 0) != 0 ? OPERATION_FMOD : operation);
}

void shape_where(struct step *step)
{
    broadcast_inputs(step, NULL, 3);
    int64_t count = step_foldable(step, 0);
    struct element *folded = step_contents_to_fold(step) ? step_fold(step, 0) : NULL;
    if (!folded)
        return;
    struct operand operands[3];
    for (uint32_t slot = 0; slot < 3; slot++)
        operand_open(&operands[slot], step, slot);
    for (int64_t index = 0; index < count; index++) {
        struct element condition = operand_at(&operands[0], index);
        if (element_is_known(condition))
            folded[index] = operand_at(&operands[element_is(condition, 0) ? 2 : 1], index);
    }
}

/* The variant has a bit for each input that is neither a scale nor a zero point. */
void shape_quantized_broadcast(struct step *step)
{
    uint32_t slots[8] = {0};
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < COUNT_OF(slots); slot++)
        if (step->rule->variant >> slot & 1)
            slots[count++] = slot;
    broadcast_inputs(step, slots, count);
}
