/* Inference: each function's nodes in order, with a stack of frames for calls. */
#include "analysis/types/detail.h"

/* Typing a function again for each way it is called may visit this many rows, plus a multiple of the model's own. */
enum {
    BUDGET_BASE = 4000000,
    BUDGET_PER_ROW = 8,
    INSTANCE_OVERHEAD = 32
};

/* Where one operand's type is forbidden, that is the fault, and the other's type goes on. */
static struct type_flow merge_operands(struct inference *inference, uint32_t node, const struct formal *formal,
                                       struct type_flow a, struct type_flow b)
{
    if (a.type != b.type && a.type != TYPE_UNKNOWN && b.type != TYPE_UNKNOWN) {
        bool takes_a = formal_allows(formal, &inference->types->table, a.type);
        bool takes_b = formal_allows(formal, &inference->types->table, b.type);
        if (takes_a != takes_b)
            return takes_a ? a : b;
    }
    return flow_merge(inference, node, a, b, "needs operands of one type");
}

static void bind_variables(struct inference *inference, uint32_t node, const struct schema *schema,
                           struct variables *variables)
{
    struct range inputs = inference->model->nodes.items[node].inputs;
    variables->bound = 0;
    for (uint32_t slot = 0; slot < inputs.count; slot++) {
        const struct formal *formal = schema_input(schema, slot);
        struct type_flow flow = flow_from(inference, inputs, slot);
        if (!formal || !formal->homogeneous || flow.source == NO_INDEX)
            continue;
        struct type_flow *bound = &variables->flows[formal->variable];
        *bound =
            variables->bound >> formal->variable & 1 ? merge_operands(inference, node, formal, *bound, flow) : flow;
        variables->bound |= UINT32_C(1) << formal->variable;
    }
}

struct type_flow variables_output(const struct variables *variables, const struct formal *formal)
{
    if (!formal)
        return flow_new(TYPE_UNKNOWN);
    bool is_bound = formal->variable_name && formal->homogeneous && (variables->bound >> formal->variable & 1);
    struct type_flow bound = is_bound ? variables->flows[formal->variable] : flow_new(TYPE_UNKNOWN);
    type_id only = (type_id)formal_only_dtype(formal);
    return only != TYPE_UNKNOWN && only != bound.type ? flow_new(only) : bound;
}

static void type_operator(struct inference *inference, uint32_t node, const struct schema *schema)
{
    struct variables variables;
    bind_variables(inference, node, schema, &variables);
    if (inference->types->detail->nodes[node].rule) {
        operator_rule_apply(inference, node, &variables);
        return;
    }
    struct range outputs = inference->model->nodes.items[node].outputs;
    for (uint32_t slot = 0; slot < outputs.count; slot++)
        flow_assign(inference, model_operand(inference->model, outputs, slot),
                    variables_output(&variables, schema_output(schema, slot)));
}

static unsigned judge_node(const struct inference *inference, uint32_t node, const struct schema *schema)
{
    const unsigned unfit = BREACH_INPUT_COUNT | BREACH_OUTPUT_COUNT | BREACH_OMITTED_INPUT | BREACH_INPUT_TYPE;
    const struct types *types = inference->types;
    unsigned flags = types->detail->nodes[node].flags;
    struct breach breach;
    unsigned state = flags & ~(unsigned)NODE_HAS_GRAPHS ? NODE_SUSPECT : 0;
    if (flags & NODE_IN_CYCLE)
        state |= NODE_FAULTY | NODE_BROKEN;
    if (!schema)
        return inference->model->nodes.items[node].callee == NO_INDEX ? state | NODE_SUSPECT : state;
    if (instance_breach(types, inference->instance, node, schema, ANY_BREACH, &breach))
        return state | NODE_SUSPECT |
               (instance_breach(types, inference->instance, node, schema, unfit, &breach) ? NODE_FAULTY : 0);
    return schema->variant_count || !(schema->sources & SOURCE_ONNX) ? state | NODE_SUSPECT : state;
}

/* False if a callee must be typed first. */
static bool type_node(struct inference *inference, uint32_t index)
{
    const struct node *node = &inference->model->nodes.items[index];
    if (inference->entered[node->graph] != inference->instance_index + 1)
        enter_graph(inference, node->graph);
    const struct schema *schema = types_schema(inference->types, index);
    if (schema)
        type_operator(inference, index, schema);
    else if (node->callee != NO_INDEX && !type_call(inference, index))
        return false;
    inference->instance->detail->node_states[index - inference->first_node] |=
        (uint8_t)judge_node(inference, index, schema);
    return true;
}

static void type_function(struct inference *inference, uint32_t root)
{
    begin_instance(inference, root, NO_INDEX);
    while (inference->frames.count && !inference->failed) {
        resume_instance(inference);
        uint32_t depth = inference->frames.count - 1;
        uint32_t function = inference->instance->function;
        const uint32_t *order = types_order(inference->types, function);
        uint32_t count = inference->model->functions.items[function].nodes.count;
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
    type_id *declared = differ ? ARENA_NEW(&types->detail->arena, type_id, model->values.count) : NULL;
    if (!declared)
        return;
    for (uint32_t value = 0; value < model->values.count; value++)
        declared[value] = model->values.items[value].type;
    for (size_t kind = 0; kind < COUNT_OF(WEAKEST_FIRST); kind++) {
        for (uint32_t i = 0; i < model->declarations.count; i++) {
            const struct declaration *declaration = &model->declarations.items[i];
            const struct value *value = &model->values.items[declaration->value];
            if (declaration->kind == WEAKEST_FIRST[kind] && declaration->graph == value->graph &&
                value->weight == NO_INDEX && types_is_whole(types, declaration->type))
                declared[declaration->value] = declaration->type;
        }
    }
    types->detail->declared = declared;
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
            cost += (uint64_t)model->graphs.items[graph].inputs.count + model->graphs.items[graph].outputs.count;
        FOR_RANGE (j, function->nodes) {
            const struct node *node = &model->nodes.items[j];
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
        type_id *agreed = &types->detail->agreed[value - in_main];
        uint8_t *mark = &marks[value - in_main];
        bool whole = types_is_whole(types, type);
        if (instance_is_omitted(types, instance, value) || (!instance->reached && (!whole || (*mark & SEEN_REACHED))))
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
    types->detail->agreed = ARENA_NEW(&types->detail->arena, type_id, in_functions);
    if (!marks || !types->detail->agreed)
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
    struct arena *arena = &types->detail->arena;
    bool has_functions = model->functions.count > 1;
    types->detail->nodes = ARENA_NEW(arena, struct node_row, model->nodes.count);
    types->detail->order = ARENA_NEW(arena, uint32_t, model->nodes.count);
    inference->rivals = ARENA_NEW(scratch, type_id, model->values.count);
    inference->entered = ARENA_NEW(scratch, uint32_t, model->graphs.count);
    inference->functions = ARENA_NEW(scratch, struct function_state, model->functions.count);
    inference->attribute_identities = ARENA_NEW(scratch, uint32_t, has_functions ? model->attributes.count : 0);
    if (arena->failed || scratch->failed || !type_table_copy(&types->table, &model->types))
        return false;

    resolve_schemas(types);
    choose_declarations(types);
    if (has_functions)
        measure_functions(inference);
    if (!order_nodes(types))
        return false;
    for (uint32_t function = MAIN_FUNCTION; function < model->functions.count && !inference->failed; function++) {
        if (!inference->functions[function].typed)
            type_function(inference, function);
    }
    return !inference->failed && !arena->failed && !types->table.failed && sum_up(types, scratch);
}

struct types *types_infer(const struct model *model, oxa_error *error)
{
    struct {
        struct types types;
        struct types_detail detail;
    } *whole = calloc(1, sizeof *whole);
    if (!whole) {
        (void)error_no_memory(error);
        return NULL;
    }
    whole->types.model = model;
    whole->types.detail = &whole->detail;

    struct arena scratch = {0};
    struct inference inference = {.types = &whole->types, .model = model};
    bool ok = infer(&inference, &scratch);
    VEC_FREE(&inference.frames);
    VEC_FREE(&inference.call_instances);
    VEC_FREE(&inference.key);
    VEC_FREE(&inference.bindings);
    interner_free(&inference.calls);
    interner_free(&inference.attribute_values);
    arena_free(&scratch);
    if (ok)
        return &whole->types;
    types_free(&whole->types);
    (void)error_no_memory(error);
    return NULL;
}
