#include "analysis/shapes/step.h"

#include <inttypes.h>

#include "base/printable.h"

static uint32_t input_value(const struct step *step, uint32_t slot)
{
    return model_operand(step->engine->model, step->node->inputs, slot);
}

static uint32_t output_value(const struct step *step, uint32_t slot)
{
    return model_operand(step->engine->model, step->node->outputs, slot);
}

bool step_has_input(const struct step *step, uint32_t slot)
{
    uint32_t value = input_value(step, slot);
    return value != NO_INDEX && !step->engine->values[value].omitted;
}

struct shape step_shape(const struct step *step, uint32_t slot)
{
    uint32_t value = input_value(step, slot);
    return value == NO_INDEX ? SHAPE_UNKNOWN : step->engine->values[value].shape;
}

struct dim step_dim(const struct step *step, uint32_t slot, int64_t axis)
{
    return shape_dim(step_shape(step, slot), axis);
}

const struct abstract_value *step_input(const struct step *step, uint32_t slot)
{
    return engine_value(step->engine, input_value(step, slot));
}

struct element step_scalar(const struct step *step, uint32_t slot, struct element fallback)
{
    return step_has_input(step, slot) ? abstract_scalar(step_input(step, slot)) : fallback;
}

struct dim step_count_true(const struct step *step, const struct abstract_value *abstract, int64_t limit)
{
    int64_t count = shape_elements(abstract->shape);
    if (count != 0 && (!abstract->contents || !engine_afford(step->engine, count)))
        return DIM_UNKNOWN;
    int64_t found = 0;
    for (int64_t index = 0; index < count && index < limit; index++) {
        if (!element_is_known(abstract->contents[index]))
            return DIM_UNKNOWN;
        found += element_to_real(abstract->contents[index]) != 0;
    }
    return dim_of(found);
}

int64_t step_version(const struct step *step)
{
    const struct schema *schema = types_schema(step->engine->shapes->types, step->index);
    return schema ? schema->since : INT64_MAX;
}

static const struct attribute *find_named(struct engine *engine, struct range attributes, name_id name)
{
    engine->work_budget -= attributes.count;
    FOR_RANGE (index, attributes)
        if (engine->model->attributes.items[index].name == name)
            return &engine->model->attributes.items[index];
    return NULL;
}

/* A reference leads up through the callers. If one omits it, the outermost default on the way applies. */
const struct attribute *step_attribute(const struct step *step, const char *name)
{
    struct engine *engine = step->engine;
    const struct attribute *attribute = model_find_attribute(engine->model, step->node->attributes, name);
    const struct attribute *fallback = NULL;
    for (const struct frame *frame = engine->frame; attribute && attribute->reference; frame = frame->caller) {
        if (!frame->call)
            return fallback;
        const struct function *function = &engine->model->functions.items[frame->call->callee];
        const struct attribute *own = find_named(engine, function->attributes, attribute->reference);
        if (own && own->kind != ATTRIBUTE_UNDEFINED)
            fallback = own;
        attribute = find_named(engine, frame->call->attributes, attribute->reference);
    }
    return attribute ? attribute : fallback;
}

int64_t step_int(const struct step *step, const char *name, int64_t fallback)
{
    return attribute_int(step->engine->model, step_attribute(step, name), fallback);
}

bool step_string_is(const struct step *step, const char *name, const char *text)
{
    return str_is(attribute_string(step->engine->model, step_attribute(step, name)), text);
}

uint32_t step_graph(const struct step *step, const char *name)
{
    const struct attribute *attribute = model_find_attribute(step->engine->model, step->node->attributes, name);
    return attribute && attribute_graphs(attribute).count == 1 ? attribute_graphs(attribute).first : NO_INDEX;
}

struct list step_list(const struct step *step, const char *attribute, uint32_t slot)
{
    const struct attribute *given = attribute ? step_attribute(step, attribute) : NULL;
    if (given) {
        uint32_t kept = 0;
        return (struct list){.given = true,
                             .count = given->entries.count,
                             .ints = attribute_ints(step->engine->model, given, &kept),
                             .floats = attribute_floats(step->engine->model, given, &kept)};
    }
    if (!step_has_input(step, slot))
        return (struct list){.given = false};
    const struct abstract_value *input = step_input(step, slot);
    return (struct list){.given = true, .count = shape_elements(input->shape), .elements = input->contents};
}

struct element list_at(struct list list, int64_t index)
{
    if (index < 0 || index >= list.count)
        return ELEMENT_NOT_KNOWN;
    if (list.elements)
        return list.elements[index];
    if (list.ints)
        return element_integer(list.ints[index]);
    return list.floats ? element_real(list.floats[index]) : ELEMENT_NOT_KNOWN;
}

struct element list_at_or(struct list list, int64_t index, int64_t fallback)
{
    return list.count == 0 ? element_integer(fallback) : list_at(list, index);
}

void dims_from_list(struct dims *dims, struct list list)
{
    dims_fill(dims, list.given ? list.count : RANK_UNKNOWN, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < dims->rank; axis++)
        dims->at[axis] = element_to_dim(list_at(list, axis));
}

bool step_axis(struct step *step, int64_t axis, int32_t rank, int32_t *out_axis)
{
    if (rank < 0)
        return false;
    if (axis < -rank || axis >= rank) {
        step_fail(step, "there is no axis %" PRId64 " at rank %d", axis, rank);
        return false;
    }
    *out_axis = (int32_t)(axis < 0 ? axis + rank : axis);
    return true;
}

bool step_axes(struct step *step, struct list axes, int32_t rank, uint64_t *out_mask)
{
    *out_mask = 0;
    if (rank < 0 || rank > MAX_INFERRED_RANK || axes.count < 0 || axes.count > MAX_INFERRED_RANK)
        return false;
    for (int64_t index = 0; index < axes.count; index++) {
        struct element element = list_at(axes, index);
        int32_t axis = 0;
        if (element.kind != ELEMENT_INTEGER || !step_axis(step, element.integer, rank, &axis))
            return false;
        *out_mask |= UINT64_C(1) << axis;
    }
    return true;
}

void step_fail(struct step *step, const char *format, ...)
{
    struct engine *engine = step->engine;
    step->failed = true;
    if (step->engine->shapes->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *detail = arena_vprintf(engine->arena, format, arguments);
    va_end(arguments);
    engine->shapes->problem = arena_printf(engine->arena, "%s node '%s' cannot run at these shapes: %s",
                                           SHOWN(model_name(engine->model, step->node->op)),
                                           SHOWN(model_name(engine->model, step->node->name)), detail);
}

void step_fail_shapes(struct step *step, const char *what, struct shape a, struct shape b)
{
    step->failed = true;
    if (step->engine->shapes->problem)
        return;
    struct sink text = {0};
    shape_write(&text, &step->engine->model->names, a);
    sink_text(&text, " and ");
    shape_write(&text, &step->engine->model->names, b);
    if (text.failure)
        step->engine->arena->failed = true;
    else
        step_fail(step, "%s: %s", what, SHOWN(sink_contents(&text)));
    sink_free(&text);
}

struct abstract_value *step_output(const struct step *step, uint32_t slot)
{
    uint32_t value = output_value(step, slot);
    bool is_computed = value != NO_INDEX && step->engine->model->values.items[value].weight == NO_INDEX;
    return is_computed ? &step->engine->values[value] : NULL;
}

void step_set(const struct step *step, uint32_t slot, struct shape shape)
{
    struct abstract_value *output = step_output(step, slot);
    struct shape first = step_shape(step, 0);
    if (output)
        output->shape = shape_is_identical(shape, first) ? first : shape_keep(step->engine->arena, shape);
}

void step_share(const struct step *step, uint32_t first, struct shape shape)
{
    for (uint32_t slot = first; slot < step->node->outputs.count; slot++)
        step_set_value(step, slot, abstract_of(shape));
}

void step_set_value(const struct step *step, uint32_t slot, struct abstract_value abstract)
{
    struct abstract_value *output = step_output(step, slot);
    if (output)
        *output = abstract;
}

oxa_dtype step_output_dtype(const struct step *step, uint32_t slot)
{
    uint32_t value = output_value(step, slot);
    return value == NO_INDEX ? OXA_UNDEFINED : engine_type(step->engine, value).dtype;
}

int64_t step_foldable(const struct step *step, uint32_t slot)
{
    const struct abstract_value *output = step_output(step, slot);
    if (!output || step->failed || !step->engine->marks[output_value(step, slot)])
        return 0;
    int64_t count = shape_elements(output->shape);
    return count > 0 && count <= MAX_FOLDED_ELEMENTS ? count : 0;
}

struct element *step_fold(const struct step *step, uint32_t slot)
{
    int64_t count = step_foldable(step, slot);
    if (count == 0 || !engine_afford(step->engine, count))
        return NULL;
    struct element *contents = ARENA_NEW(step->engine->arena, struct element, (size_t)count);
    step_output(step, slot)->contents = contents;
    return contents;
}

const struct element *step_contents_to_fold(const struct step *step)
{
    return step_foldable(step, 0) > 0 ? step_input(step, 0)->contents : NULL;
}

void step_fold_same(const struct step *step)
{
    int64_t count = step_foldable(step, 0);
    if (count > 0 && count == shape_elements(step_shape(step, 0)))
        step_output(step, 0)->contents = step_input(step, 0)->contents;
}

void walk_broadcast(struct walk *walk, struct shape input, int32_t rank)
{
    walk->start = 0;
    int64_t stride = 1;
    for (int32_t back = 1; back <= rank; back++) {
        int64_t size = back <= input.rank ? input.dims[input.rank - back].size : 1;
        walk->strides[rank - back] = size == 1 ? 0 : stride;
        stride *= size;
    }
}

int64_t walk_index(const struct walk *walk, struct shape output, int64_t index)
{
    int64_t found = walk->start;
    for (int32_t axis = output.rank - 1; axis >= 0 && index > 0; axis--) {
        found += index % output.dims[axis].size * walk->strides[axis];
        index /= output.dims[axis].size;
    }
    return found;
}

void step_fold_walk(const struct step *step, uint32_t slot, const struct element *contents, const struct walk *walk)
{
    struct element *folded = step_fold(step, slot);
    int64_t count = folded ? step_foldable(step, slot) : 0;
    for (int64_t index = 0; index < count; index++)
        folded[index] = contents[walk_index(walk, step_output(step, slot)->shape, index)];
}
