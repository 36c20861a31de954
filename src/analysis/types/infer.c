/* Inference: each function's nodes in order, with a stack of frames for calls. */
#include "analysis/types/engine.h"

/* Typing a function again for each way it is called may visit this many rows, plus a multiple of the model's own. */
enum {
    BUDGET_BASE = 4000000,
    BUDGET_PER_ROW = 8,
    INSTANCE_OVERHEAD = 32
};

static unsigned node_state(const struct node_view *view)
{
    unsigned flags = view->types->nodes[view->index].flags;
    const struct node_fault *last = view_last_fault(view);
    unsigned state = (flags & NODE_IN_CYCLE) || (last && fault_is_error(last->kind)) ? NODE_BROKEN : 0;
    const struct schema *schema = view->schema;
    if (flags & ~(unsigned)NODE_HAS_GRAPHS)
        return state | NODE_SUSPECT;
    if (!schema)
        return view->node->callee == NO_INDEX ? state | NODE_SUSPECT : state;
    struct node_fault violation;
    bool is_sound = !schema->variant_count && (schema->sources & SOURCE_ONNX) &&
                    !view_violates(view, schema, SCHEMA_FAULTS, &violation);
    return is_sound ? state : state | NODE_SUSPECT;
}

/* False if a callee must be typed first. */
static bool type_node(struct inference *inference, uint32_t index)
{
    struct node_view view = inference_view(inference, index);
    if (inference->entered[view.node->graph] != view.instance->index + 1)
        enter_graph(inference, view.node->graph);
    if (view.op->has_no_schema)
        type_without_schema(&view);
    else if (view.schema)
        type_operator(inference, &view);
    else if (view.op->control == CONTROL_CALL && !type_call(inference, &view))
        return false;
    view.instance->node_states[index - view.instance->nodes.first] |= (uint8_t)node_state(&view);
    return true;
}

static void type_function(struct inference *inference, uint32_t root)
{
    begin_instance(inference, root, NULL);
    while (inference->frames.count && !inference->failed) {
        uint32_t depth = inference->frames.count - 1;
        inference->instance = &inference->types->instances.items[inference->frames.items[depth].instance];
        uint32_t function = inference->instance->function;
        const uint32_t *order = inference->types->order + inference->instance->nodes.first;
        uint32_t count = inference->instance->nodes.count;
        uint32_t position = inference->frames.items[depth].position;
        while (position < count && type_node(inference, order[position]))
            position++;
        inference->frames.items[depth].position = position;
        if (position == count) {
            inference->functions[function].active = false;
            inference->frames.count--;
        }
    }
}

static void choose_declarations(struct types *types)
{
    static const enum declaration_kind WEAKEST_FIRST[] = {DECLARED_INFO, DECLARED_OUTPUT, DECLARED_INPUT};
    const struct model *model = types->model;
    bool differ = false;
    for (uint32_t i = 0; i < model->declarations.count && !differ; i++)
        differ = model->declarations.items[i].type != model->values.items[model->declarations.items[i].value].type;
    type_id *declared = differ ? ARENA_NEW(&types->arena, type_id, model->values.count) : NULL;
    if (!declared)
        return;
    for (uint32_t value = 0; value < model->values.count; value++)
        declared[value] = model_value(model, value)->type;
    for (size_t kind = 0; kind < COUNT_OF(WEAKEST_FIRST); kind++) {
        for (uint32_t i = 0; i < model->declarations.count; i++) {
            const struct declaration *declaration = &model->declarations.items[i];
            const struct value *value = model_value(model, declaration->value);
            if (declaration->kind == WEAKEST_FIRST[kind] && declaration->graph == value->graph &&
                value->weight == NO_INDEX && types_is_whole(types, declaration->type))
                declared[declaration->value] = declaration->type;
        }
    }
    types->declared = declared;
}

static void measure_functions(struct inference *inference)
{
    const struct model *model = inference->model;
    for (uint32_t i = 0; i < model->declarations.count; i++)
        inference->functions[model->graphs.items[model->declarations.items[i].graph].function].cost++;
    inference->budget = BUDGET_BASE;
    for (uint32_t i = MAIN_FUNCTION; i < model->functions.count; i++) {
        const struct function *function = &model->functions.items[i];
        uint64_t cost =
            (uint64_t)INSTANCE_OVERHEAD + function->values.count + function->graphs.count + function->attributes.count;
        FOR_RANGE (graph, function->graphs)
            cost += (uint64_t)model_graph(model, graph)->inputs.count + model_graph(model, graph)->outputs.count;
        FOR_RANGE (j, function->nodes) {
            const struct node *node = model_node(model, j);
            cost += UINT64_C(1) + node->inputs.count + node->outputs.count + node->attributes.count;
        }
        inference->functions[i].cost += cost;
        inference->budget += BUDGET_PER_ROW * inference->functions[i].cost;
    }
}

enum tally_mark {
    SEEN = 1,
    SEEN_REACHED = 2,
    SEEN_UNTYPED = 4
};

/* Function instances that the main graph reaches come first, and once there is one the others have no say. */
static void merge_instance(struct types *types, const struct function_instance *instance, uint8_t *marks)
{
    const struct model *model = types->model;
    uint32_t in_main = model->functions.items[MAIN_FUNCTION].values.count;
    FOR_RANGE (value, model->functions.items[instance->function].values) {
        type_id type = instance_type(types, instance, value);
        type_id *agreed = &types->agreed[value - in_main];
        uint8_t *mark = &marks[value - in_main];
        bool whole = types_is_whole(types, type);
        if (instance_value_is(instance, value, VALUE_OMITTED) ||
            (!instance->reached && (!whole || (*mark & SEEN_REACHED))))
            continue;
        *agreed = !*mark || *agreed == type ? type : TYPE_UNKNOWN;
        *mark |= (uint8_t)(SEEN | (instance->reached ? SEEN_REACHED : 0) | (whole ? 0 : SEEN_UNTYPED));
    }
}

static bool sum_up(struct types *types, struct arena *scratch)
{
    uint32_t in_main = types->model->functions.items[MAIN_FUNCTION].values.count;
    uint32_t in_functions = types->model->values.count - in_main;
    uint8_t *marks = ARENA_NEW(scratch, uint8_t, in_functions);
    types->agreed = ARENA_NEW(&types->arena, type_id, in_functions);
    if (!marks || !types->agreed)
        return false;
    types->total = in_main;
    for (uint32_t value = 0; value < in_main; value++)
        types->typed += types_is_whole(types, types->instances.items[0].of_value[value]);
    for (uint32_t i = 1; i < types->instances.count; i++)
        merge_instance(types, &types->instances.items[i], marks);
    for (uint32_t i = 0; i < in_functions; i++) {
        types->total += marks[i] != 0;
        types->typed += marks[i] && !(marks[i] & SEEN_UNTYPED);
    }
    return true;
}

static bool infer(struct inference *inference, struct arena *scratch)
{
    struct types *types = inference->types;
    const struct model *model = inference->model;
    struct arena *arena = &types->arena;
    bool has_functions = model->functions.count > 1;
    types->nodes = ARENA_NEW(arena, struct resolved_node, model->nodes.count);
    types->order = ARENA_NEW(arena, uint32_t, model->nodes.count);
    inference->store.table = &types->table;
    inference->store.rivals = ARENA_NEW(scratch, type_id, model->values.count);
    types->first_instance = ARENA_NEW(arena, uint32_t, model->functions.count);
    inference->entered = ARENA_NEW(scratch, uint32_t, model->graphs.count);
    inference->functions = ARENA_NEW(scratch, struct function_state, model->functions.count);
    inference->attribute_identities = ARENA_NEW(scratch, uint32_t, has_functions ? model->attributes.count : 0);
    if (arena->failed || scratch->failed || !type_table_copy(&types->table, &model->types))
        return false;

    resolve_schemas(types);
    choose_declarations(types);
    if (has_functions)
        measure_functions(inference);
    if (!ops_resolve(types) || !order_nodes(types))
        return false;
    for (uint32_t function = MAIN_FUNCTION; function < model->functions.count && !inference->failed; function++) {
        if (!inference->functions[function].typed)
            type_function(inference, function);
    }
    return !inference->failed && !arena->failed && !types->faults.arena.failed && !types->table.failed &&
           sum_up(types, scratch);
}

struct types *types_infer(const struct model *model, oxa_error *error)
{
    struct types *types = calloc(1, sizeof *types);
    if (!types) {
        (void)error_no_memory(error);
        return NULL;
    }
    types->model = model;

    struct arena scratch = {0};
    struct inference inference = {.types = types, .model = model};
    bool ok = infer(&inference, &scratch);
    VEC_FREE(&inference.frames);
    VEC_FREE(&inference.call_instances);
    VEC_FREE(&inference.key);
    VEC_FREE(&inference.bindings);
    interner_free(&inference.calls);
    interner_free(&inference.attribute_values);
    arena_free(&scratch);
    if (ok)
        return types;
    types_free(types);
    (void)error_no_memory(error);
    return NULL;
}
