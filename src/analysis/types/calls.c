/* Function instances, and calls of local functions: one instance for each distinct list of argument types and attribute
 * values. */
#include "analysis/types/detail.h"
#include "base/units.h"

#define OMITTED_ARGUMENT UINT32_MAX

void resume_instance(struct inference *inference)
{
    inference->instance_index = inference->frames.items[inference->frames.count - 1].instance;
    inference->instance = &inference->types->instances.items[inference->instance_index];
    const struct function *function = &inference->model->functions.items[inference->instance->function];
    inference->first_value = function->values.first;
    inference->first_node = function->nodes.first;
}

static const struct graph *body_of(const struct model *model, uint32_t function)
{
    return &model->graphs.items[model->functions.items[function].graphs.first];
}

static int compare_bindings(const void *left, const void *right)
{
    const struct attribute_binding *a = left;
    const struct attribute_binding *b = right;
    if (a->name != b->name)
        return a->name < b->name ? -1 : 1;
    return (a->attribute > b->attribute) - (a->attribute < b->attribute);
}

static void sort_bindings(struct attribute_binding *bindings, uint32_t count)
{
    if (count > 1)
        qsort(bindings, count, sizeof *bindings, compare_bindings);
}

/* The call's attributes, which are in `inference->bindings`, then the defaults for the rest. */
static void bind_attributes(const struct inference *inference, struct function_instance *instance)
{
    const struct model *model = inference->model;
    struct instance_detail *detail = instance->detail;
    const struct function_instance given = {.detail =
                                                &(struct instance_detail){.bindings = inference->bindings.items,
                                                                          .binding_count = inference->bindings.count}};
    for (uint32_t i = 0; i < inference->bindings.count; i++)
        detail->bindings[detail->binding_count++] = inference->bindings.items[i];
    FOR_RANGE (i, model->functions.items[instance->function].attributes) {
        const struct attribute *fallback = &model->attributes.items[i];
        const struct attribute reference = {.reference = fallback->name};
        if (fallback->kind != ATTRIBUTE_UNDEFINED && !fallback->reference &&
            !instance_resolve(inference->types, &given, &reference))
            detail->bindings[detail->binding_count++] = (struct attribute_binding){fallback->name, i};
    }
    sort_bindings(detail->bindings, detail->binding_count);
}

static void bind_arguments(const struct inference *inference, struct function_instance *instance)
{
    const struct model *model = inference->model;
    struct range parameters = body_of(model, instance->function)->inputs;
    for (uint32_t slot = 0; slot < parameters.count; slot++) {
        uint32_t parameter = model_operand(model, parameters, slot);
        struct type_flow argument = flow_from(inference, model->nodes.items[instance->call_node].inputs, slot);
        instance->detail->argument_causes[slot] =
            argument.source == NO_INDEX ? parameter
                                        : instance_cause(inference->types, inference->instance, argument.source);
        if (parameter == NO_INDEX)
            continue;
        uint32_t row = parameter - model->functions.items[instance->function].values.first;
        if (argument.source == NO_INDEX)
            instance->detail->value_states[row] = VALUE_OMITTED;
        if (argument.source == NO_INDEX || argument.type != TYPE_UNKNOWN)
            instance->of_value[row] = argument.type;
    }
}

static bool allocate_instance(const struct inference *inference, struct function_instance *instance)
{
    const struct model *model = inference->model;
    const struct function *function = &model->functions.items[instance->function];
    struct arena *arena = &inference->types->detail->arena;
    instance->of_value = ARENA_NEW(arena, type_id, function->values.count);
    instance->detail = ARENA_NEW(arena, struct instance_detail, 1);
    if (!instance->detail)
        return false;
    *instance->detail = (struct instance_detail){
        .causes = ARENA_NEW(arena, uint32_t, function->values.count),
        .value_states = ARENA_NEW(arena, uint8_t, function->values.count),
        .node_states = ARENA_NEW(arena, uint8_t, function->nodes.count),
        .callees = model->functions.count > 1 ? ARENA_NEW(arena, uint32_t, function->nodes.count) : NULL,
        .argument_causes = ARENA_NEW(arena, uint32_t, body_of(model, instance->function)->inputs.count),
        .bindings =
            ARENA_NEW(arena, struct attribute_binding, (size_t)inference->bindings.count + function->attributes.count),
    };
    return !arena->failed;
}

static void start_from_declarations(const struct inference *inference, struct function_instance *instance)
{
    struct range values = inference->model->functions.items[instance->function].values;
    FOR_RANGE (index, values) {
        const struct value *value = &inference->model->values.items[index];
        uint32_t row = index - values.first;
        type_id declared = types_declared(inference->types, index);
        if (declared < DTYPE_COUNT || (value->roles & (ROLE_INPUT | ROLE_WEIGHT)) ||
            types_is_whole(inference->types, declared))
            instance->of_value[row] = declared;
        instance->detail->causes[row] = index;
        if (inference->rivals[index] != TYPE_UNKNOWN)
            inference->rivals[index] = TYPE_UNKNOWN;
        for (uint32_t i = 0; (value->flags & VALUE_UNDEFINED) && i < value->readers.count; i++) {
            uint32_t reader = inference->model->readers.items[value->readers.first + i].node;
            instance->detail->node_states[reader - inference->model->functions.items[instance->function].nodes.first] =
                NODE_FAULTY | NODE_BROKEN;
        }
    }
}

void begin_instance(struct inference *inference, uint32_t function, uint32_t call)
{
    struct types *types = inference->types;
    struct function_instance instance = {
        .function = function, .caller = NO_INDEX, .call_node = call, .reached = function == MAIN_FUNCTION};
    if (call == NO_INDEX) {
        inference->bindings.count = 0;
    } else {
        instance.caller = inference->instance_index;
        instance.reached = inference->instance->reached;
    }
    if (!allocate_instance(inference, &instance)) {
        inference->failed = true;
        return;
    }
    start_from_declarations(inference, &instance);
    bind_attributes(inference, &instance);
    if (call != NO_INDEX)
        bind_arguments(inference, &instance);
    inference->functions[function].active = true;
    inference->functions[function].typed = true;
    if (!VEC_PUSH(&inference->frames, (struct call_frame){types->instances.count, 0}) ||
        !VEC_PUSH(&types->instances, instance))
        inference->failed = true;
}

/* Equal for two attributes of one kind that hold the same numbers, strings or types. NO_INDEX without memory. */
static uint32_t attribute_identity(struct inference *inference, uint32_t index)
{
    const struct model *model = inference->model;
    const struct attribute *attribute = &model->attributes.items[index];
    const unsigned floats = 1U << ATTRIBUTE_FLOAT | 1U << ATTRIBUTE_FLOATS;
    const unsigned ints = 1U << ATTRIBUTE_INT | 1U << ATTRIBUTE_INTS | 1U << ATTRIBUTE_STRING |
                          1U << ATTRIBUTE_STRINGS | 1U << ATTRIBUTE_TYPE | 1U << ATTRIBUTE_TYPES;
    if (inference->attribute_identities[index])
        return inference->attribute_identities[index] - 1;
    /* No list has an odd size, so this equals none. */
    char row[sizeof index + 1] = {0};
    memcpy(row, &index, sizeof index);
    struct str bytes = BYTES_OF(row);
    struct range entries = attribute->entries;
    if (entries.first != NO_INDEX && entries.count && (floats >> attribute->kind & 1))
        bytes = (struct str){(const char *)(model->floats.items + entries.first), entries.count * sizeof(float)};
    if (entries.first != NO_INDEX && entries.count && (ints >> attribute->kind & 1))
        bytes = (struct str){(const char *)(model->ints.items + entries.first), entries.count * sizeof(int64_t)};
    uint32_t identity = intern(&inference->attribute_values, bytes);
    inference->attribute_identities[index] = identity + 1;
    return identity;
}

/* Fills `bindings` with the call's attributes, and `key` with all that tells it from other calls. */
static bool describe_call(struct inference *inference, const struct node *node)
{
    const struct model *model = inference->model;
    inference->key.count = inference->bindings.count = 0;
    if (!VEC_RESERVE(&inference->key, UINT64_C(2) + node->inputs.count + UINT64_C(3) * node->attributes.count) ||
        !VEC_RESERVE(&inference->bindings, node->attributes.count))
        return false;
    uint32_t *word = inference->key.items;
    *word++ = node->callee;
    *word++ = node->inputs.count;
    for (uint32_t slot = 0; slot < node->inputs.count; slot++) {
        struct type_flow argument = flow_from(inference, node->inputs, slot);
        *word++ = argument.source == NO_INDEX ? OMITTED_ARGUMENT : argument.type;
    }
    FOR_RANGE (i, node->attributes) {
        const struct attribute *value =
            instance_resolve(inference->types, inference->instance, &model->attributes.items[i]);
        if (value)
            inference->bindings.items[inference->bindings.count++] = (struct attribute_binding){
                model->attributes.items[i].name, (uint32_t)(value - model->attributes.items)};
    }
    sort_bindings(inference->bindings.items, inference->bindings.count);
    for (uint32_t i = 0; i < inference->bindings.count; i++) {
        struct attribute_binding binding = inference->bindings.items[i];
        *word++ = binding.name;
        *word++ = model->attributes.items[binding.attribute].kind;
        *word = attribute_identity(inference, binding.attribute);
        if (*word++ == NO_INDEX)
            return false;
    }
    inference->key.count = (uint32_t)(word - inference->key.items);
    return true;
}

static struct type_flow result_flow(const struct inference *inference, const struct node *node,
                                    const struct function_instance *callee, uint32_t result)
{
    const struct types *types = inference->types;
    if (result == NO_INDEX)
        return flow_new(TYPE_UNKNOWN);
    type_id type = instance_type(types, callee, result);
    uint32_t cause = callee->detail->causes[result - inference->model->functions.items[callee->function].values.first];
    uint32_t slot = instance_argument_slot(types, callee, cause);
    struct type_flow flow =
        slot == NO_INDEX ? (struct type_flow){.source = cause} : flow_from(inference, node->inputs, slot);
    flow.type = types_is_whole(types, type) ? type : TYPE_UNKNOWN;
    return flow;
}

static void take_results(struct inference *inference, uint32_t index, uint32_t callee)
{
    const struct model *model = inference->model;
    const struct node *node = &model->nodes.items[index];
    struct range results = body_of(model, node->callee)->outputs;
    inference->instance->detail->callees[index - inference->first_node] = callee;
    for (uint32_t slot = 0; slot < node->outputs.count; slot++) {
        uint32_t result = model_operand(model, results, slot);
        flow_assign(inference, model_operand(model, node->outputs, slot),
                    result_flow(inference, node, &inference->types->instances.items[callee], result));
    }
}

static void check_count(struct inference *inference, uint32_t node, const char *noun, uint32_t count, uint32_t most)
{
    if (count > most)
        record_fault(inference, FAULT_INVALID, node, NO_INDEX, "make the call match the function",
                     "has %u %s%s, but the function has %u", count, noun, plural(count), most);
}

/* False if the call is refused. */
static bool afford_instance(struct inference *inference, uint32_t index)
{
    uint64_t cost = inference->functions[inference->model->nodes.items[index].callee].cost + inference->key.count;
    if (cost > inference->budget) {
        record_fault(inference, FAULT_NOT_FOLLOWED, index, NO_INDEX, "inline the model's functions",
                     "was not followed, because the model's functions are called in too many different ways");
        return false;
    }
    inference->budget -= cost;
    return true;
}

bool type_call(struct inference *inference, uint32_t index)
{
    const struct node *node = &inference->model->nodes.items[index];
    if (inference->functions[node->callee].active) {
        record_fault(inference, FAULT_INVALID, index, NO_INDEX, "write the repetition as a Loop",
                     "calls its function from within that function, and ONNX functions cannot be recursive");
        return true;
    }
    if (!describe_call(inference, node)) {
        inference->failed = true;
        return false;
    }
    struct str key = {(const char *)inference->key.items, inference->key.count * sizeof(uint32_t)};
    uint32_t call = intern_find(&inference->calls, key);
    if (call != NO_INDEX) {
        const struct graph *body = body_of(inference->model, node->callee);
        check_count(inference, index, "input", node->inputs.count, body->inputs.count);
        check_count(inference, index, "output", node->outputs.count, body->outputs.count);
        take_results(inference, index, inference->call_instances.items[call]);
        return true;
    }
    if (!afford_instance(inference, index))
        return true;
    if (intern(&inference->calls, key) == NO_INDEX ||
        !VEC_PUSH(&inference->call_instances, inference->types->instances.count))
        inference->failed = true;
    else
        begin_instance(inference, node->callee, index);
    return false;
}
