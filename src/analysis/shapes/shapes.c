#include <inttypes.h>

#include "analysis/shapes/engine.h"
#include "base/memory.h"
#include "base/printable.h"

/* Sorts each function's order of nodes by graph. */
static bool order_nodes(struct shapes *shapes)
{
    const struct model *model = shapes->model;
    shapes->order = shapes->types->order;
    if (model->graphs.count == 1)
        return true;
    shapes->order = shapes->own_order = ARRAY_NEW(uint32_t, model->nodes.count);
    uint32_t *placed = shapes->order ? ARRAY_NEW(uint32_t, model->graphs.count) : NULL;
    if (!placed)
        return false;
    for (uint32_t function = 0; function < model->functions.count; function++) {
        const uint32_t *order = shapes->types->order + model->functions.items[function].nodes.first;
        for (uint32_t index = 0; index < model->functions.items[function].nodes.count; index++) {
            uint32_t graph = model->nodes.items[order[index]].graph;
            shapes->own_order[model_graph(model, graph)->nodes.first + placed[graph]++] = order[index];
        }
    }
    free(placed);
    return true;
}

/* With `listed`, the named dimensions that are not yet in it; without, the unnamed ones. */
static bool list_unbound(struct shapes *shapes, const struct abstract_value *values, bool *listed)
{
    const struct model *model = shapes->model;
    FOR_RANGE (input, model_graph(model, MAIN_GRAPH)->values) {
        /* A graph's inputs are its first values. */
        if (!(model_value(model, input)->flags & VALUE_GRAPH_INPUT))
            break;
        if (shapes->notes[input].reason != UNKNOWN_UNBOUND)
            continue;
        struct shape shape = values[input].shape;
        if (!listed && shape.rank < 0 && !VEC_PUSH(&shapes->unbound, (struct unbound_dim){0, input, -1}))
            return false;
        for (int32_t axis = 0; axis < shape.rank; axis++) {
            name_id name = shape.dims[axis].name;
            if (dim_is_known(shape.dims[axis]) || (listed ? name == 0 || listed[name] : name != 0))
                continue;
            if (listed)
                listed[name] = true;
            if (!VEC_PUSH(&shapes->unbound, (struct unbound_dim){name, input, axis}))
                return false;
        }
    }
    return true;
}

static bool find_unbound(struct shapes *shapes, const struct abstract_value *values)
{
    bool *listed = ARRAY_NEW(bool, shapes->model->names.keys.count);
    bool ok = listed && list_unbound(shapes, values, listed) && list_unbound(shapes, values, NULL);
    free(listed);
    return ok;
}

/* Of the values that declare the name, the first that has another size, unless any has this one. Else NO_INDEX. */
static uint32_t overruling_value(const struct shapes *shapes, name_id name, int64_t size, int64_t *out_size)
{
    uint32_t first = NO_INDEX;
    FOR_RANGE (value, model_graph(shapes->model, MAIN_GRAPH)->values) {
        struct shape declared = model_value(shapes->model, value)->shape;
        struct shape computed =
            shapes->notes[value].is_postponed ? shapes->store.values[value].shape : shapes->summaries[value].shape;
        for (int32_t axis = 0; axis < declared.rank && declared.rank == computed.rank; axis++) {
            if (declared.dims[axis].name != name || !dim_is_known(computed.dims[axis]))
                continue;
            if (computed.dims[axis].size == size)
                return NO_INDEX;
            if (first == NO_INDEX) {
                first = value;
                *out_size = computed.dims[axis].size;
            }
        }
    }
    return first;
}

/* A policy's dims serve many models, so those are passed over. */
static void find_overruled_binding(struct engine *engine, const struct bindings *bindings)
{
    struct shapes *shapes = engine->shapes;
    for (uint32_t index = bindings->default_dims; index < bindings->dims.count; index++) {
        struct str text = bindings->dims.items[index].name;
        name_id name = intern_find(&engine->model->names, text);
        if (name == NO_INDEX || name == 0)
            continue;
        int64_t bound = binder_dim(&engine->binder, (struct dim){SIZE_UNKNOWN, name}).size;
        int64_t computed = 0;
        uint32_t value = overruling_value(shapes, name, bound, &computed);
        if (value == NO_INDEX)
            continue;
        shapes->overruled_binding = arena_printf(
            engine->arena, "--dim %s=%" PRId64 " does not apply to '%s', where the model computes %" PRId64,
            SHOWN(text), bound, SHOWN(value_name(engine->model, value)), computed);
        return;
    }
}

static bool allocate(struct engine *engine)
{
    const struct model *model = engine->model;
    struct shapes *shapes = engine->shapes;
    bool has_nested = model->graphs.count > 1;
    shapes->notes = ARRAY_NEW(struct value_note, model->values.count);
    shapes->inner_peak = has_nested ? ARRAY_NEW(int64_t, model->nodes.count) : NULL;
    shapes->nested = ARRAY_NEW(struct joined_value *, shapes->types->instances.count);
    engine->recorded = ARRAY_NEW(uint8_t, model->nodes.count);
    return shapes->notes && (shapes->inner_peak || !has_nested) && shapes->nested && engine->recorded;
}

static bool infer(struct engine *engine, struct shape_request request, oxa_error *error)
{
    if (!binder_open(&engine->binder, engine->model, request.bindings, error))
        return false;
    if (!store_open(engine->store, engine->model, error) || !allocate(engine) || !order_nodes(engine->shapes) ||
        !engine_mark_wanted(engine, request.earlier))
        return error_no_memory(error);
    engine_run(engine);
    if (engine->store->failed)
        return false;
    if (request.bindings && !engine->arena->failed)
        find_overruled_binding(engine, request.bindings);
    return (!engine->arena->failed && find_unbound(engine->shapes, engine->store->values)) || error_no_memory(error);
}

struct shapes *shapes_infer(const struct types *types, struct shape_request request, oxa_error *error)
{
    const struct model *model = types->model;
    struct shapes *shapes = calloc(1, sizeof *shapes);
    if (!shapes) {
        (void)error_no_memory(error);
        return NULL;
    }
    shapes->model = model;
    shapes->types = types;
    struct frame frame = {.instance = &types->instances.items[0]};
    struct engine engine = {
        .model = model,
        .shapes = shapes,
        .store = &shapes->store,
        .arena = &shapes->store.arena,
        .faults = request.faults,
        .as_loader = request.as_loader,
        .frame = &frame,
        .work_budget = WORK_BUDGET + (int64_t)model->operands.count * WORK_BUDGET_PER_OPERAND,
    };
    bool ok = infer(&engine, request, error);
    binder_free(&engine.binder);
    free(engine.recorded);
    if (ok)
        return shapes;
    shapes_free(shapes);
    return NULL;
}

void shapes_free(struct shapes *shapes)
{
    if (!shapes)
        return;
    free(shapes->summaries);
    free(shapes->latest_bytes);
    free(shapes->inner_peak);
    free(shapes->notes);
    free(shapes->own_order);
    free(shapes->position);
    free(shapes->last_use);
    VEC_FREE(&shapes->unbound);
    for (uint32_t index = 0; shapes->nested && index < shapes->types->instances.count; index++)
        free(shapes->nested[index]);
    free((void *)shapes->nested);
    store_free(&shapes->store);
    free(shapes);
}

struct shape shapes_of(const struct shapes *shapes, uint32_t value)
{
    return value_weight(shapes->model, value) ? model_value(shapes->model, value)->shape
                                              : shapes->summaries[value].shape;
}

int64_t shapes_elements(const struct shapes *shapes, uint32_t value)
{
    const struct weight *weight = value_weight(shapes->model, value);
    return weight ? weight_elements(shapes->model, weight) : shapes->summaries[value].elements;
}

int64_t shapes_bytes(const struct shapes *shapes, uint32_t value)
{
    const struct weight *weight = value_weight(shapes->model, value);
    return weight ? weight_bytes(shapes->model, weight) : shapes->summaries[value].bytes;
}

const struct abstract_value *shapes_abstract(const struct shapes *shapes, const struct function_instance *instance,
                                             uint32_t value)
{
    if (model_value(shapes->model, value)->graph == MAIN_GRAPH)
        return &shapes->store.values[value];
    const struct joined_value *rows = shapes->cut_short ? NULL : shapes->nested[instance->index];
    const struct joined_value *joined = rows ? &rows[value - instance->values.first] : NULL;
    return joined && joined->is_set ? &joined->abstract : &UNKNOWN_VALUE;
}

bool shapes_loader_may_differ(const struct shapes *shapes)
{
    return shapes->loader_may_differ;
}

const char *shapes_overruled_binding(const struct shapes *shapes)
{
    return shapes->overruled_binding;
}

const struct unbound_dim *shapes_unbound(const struct shapes *shapes, uint32_t *out_count)
{
    *out_count = shapes->unbound.count;
    return shapes->unbound.items;
}

const struct shape_bounds *shapes_bounds(const struct shapes *shapes, uint32_t value)
{
    return &shapes->summaries[value].bounds;
}

enum unknown_reason shapes_unknown_reason(const struct shapes *shapes, uint32_t unknown_origin)
{
    return unknown_origin == NO_INDEX ? UNKNOWN_NOTHING : (enum unknown_reason)shapes->notes[unknown_origin].reason;
}
