/* Function instances, and calls of local functions: one instance for each distinct list of argument types and attribute
 * values. */
#include "analysis/types/engine.h"
#include "base/number_text.h"

#define OMITTED_ARGUMENT UINT32_MAX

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
    const struct function_instance given = {.bindings = inference->bindings.items,
                                            .binding_count = inference->bindings.count};
    for (uint32_t i = 0; i < inference->bindings.count; i++)
        instance->bindings[instance->binding_count++] = inference->bindings.items[i];
    FOR_RANGE (i, model->functions.items[instance->function].attributes) {
        const struct attribute *fallback = &model->attributes.items[i];
        const struct attribute reference = {.reference = fallback->name};
        if (fallback->kind != ATTRIBUTE_UNDEFINED && !fallback->reference &&
            !instance_resolve(model, &given, &reference))
            instance->bindings[instance->binding_count++] = (struct attribute_binding){fallback->name, i};
    }
    sort_bindings(instance->bindings, instance->binding_count);
}

static void bind_arguments(const struct node_view *call, struct function_instance *instance)
{
    struct ports ports = ports_of(call, 0);
    for (uint32_t slot = 0; slot < ports.parameters.count; slot++) {
        uint32_t parameter = model_operand(call->model, ports.parameters, slot);
        struct type_flow argument = flow_from(call, ports.arguments, slot);
        instance->argument_causes[slot] =
            argument.source == NO_INDEX ? parameter : instance_cause(call->model, call->instance, argument.source);
        if (parameter == NO_INDEX)
            continue;
        uint32_t row = parameter - instance->values.first;
        if (argument.source == NO_INDEX)
            instance->value_states[row] = VALUE_OMITTED;
        if (argument.source == NO_INDEX || argument.type != TYPE_UNKNOWN)
            instance->of_value[row] = argument.type;
    }
}

static bool allocate_instance(const struct inference *inference, struct function_instance *instance)
{
    const struct model *model = inference->model;
    const struct function *function = &model->functions.items[instance->function];
    struct arena *arena = &inference->types->arena;
    instance->values = function->values;
    instance->nodes = function->nodes;
    instance->of_value = ARENA_NEW(arena, type_id, function->values.count);
    instance->causes = ARENA_NEW(arena, uint32_t, function->values.count);
    instance->value_states = ARENA_NEW(arena, uint8_t, function->values.count);
    instance->node_states = ARENA_NEW(arena, uint8_t, function->nodes.count);
    instance->callees = model->functions.count > 1 ? ARENA_NEW(arena, uint32_t, function->nodes.count) : NULL;
    instance->argument_causes = ARENA_NEW(arena, uint32_t, function_body(model, instance->function)->inputs.count);
    instance->bindings =
        ARENA_NEW(arena, struct attribute_binding, (size_t)inference->bindings.count + function->attributes.count);
    return !arena->failed;
}

static void start_from_declarations(const struct inference *inference, struct function_instance *instance)
{
    FOR_RANGE (index, instance->values) {
        const struct value *value = model_value(inference->model, index);
        uint32_t row = index - instance->values.first;
        type_id declared = types_declared(inference->types, index);
        if (declared < DTYPE_COUNT || (value->roles & (ROLE_INPUT | ROLE_WEIGHT)) ||
            types_is_whole(inference->types, declared))
            instance->of_value[row] = declared;
        instance->causes[row] = index;
        if (inference->store.rivals[index] != TYPE_UNKNOWN)
            inference->store.rivals[index] = TYPE_UNKNOWN;
        for (uint32_t i = 0; (value->flags & VALUE_UNDEFINED) && i < value->readers.count; i++) {
            uint32_t reader = inference->model->readers.items[value->readers.first + i].node;
            instance->node_states[reader - instance->nodes.first] = NODE_BROKEN;
        }
    }
}

void begin_instance(struct inference *inference, uint32_t function, const struct node_view *call)
{
    struct types *types = inference->types;
    struct function_instance instance = {.index = types->instances.count,
                                         .function = function,
                                         .caller = call ? call->instance->index : NO_INDEX,
                                         .reached = call ? call->instance->reached : function == MAIN_FUNCTION,
                                         .first_row = types->rows};
    if (!call)
        inference->bindings.count = 0;
    if (!allocate_instance(inference, &instance)) {
        inference->failed = true;
        return;
    }
    start_from_declarations(inference, &instance);
    bind_attributes(inference, &instance);
    if (call)
        bind_arguments(call, &instance);
    if (!inference->functions[function].typed)
        types->first_instance[function] = instance.index;
    inference->functions[function].active = true;
    inference->functions[function].typed = true;
    types->rows += instance.nodes.count;
    if (!VEC_PUSH(&inference->frames, (struct call_frame){instance.index, 0}) || !VEC_PUSH(&types->instances, instance))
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
    /* Any other attribute is known by its index, padded to an odd size so that no list of numbers has the same bytes.
     */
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
static bool describe_call(struct inference *inference, const struct node_view *view)
{
    const struct node *node = view->node;
    const struct model *model = inference->model;
    inference->key.count = inference->bindings.count = 0;
    if (!VEC_RESERVE(&inference->key, UINT64_C(2) + node->inputs.count + UINT64_C(3) * node->attributes.count) ||
        !VEC_RESERVE(&inference->bindings, node->attributes.count))
        return false;
    uint32_t *word = inference->key.items;
    *word++ = node->callee;
    *word++ = node->inputs.count;
    for (uint32_t slot = 0; slot < node->inputs.count; slot++) {
        struct type_flow argument = flow_from_input(view, slot);
        *word++ = argument.source == NO_INDEX ? OMITTED_ARGUMENT : argument.type;
    }
    FOR_RANGE (i, node->attributes) {
        const struct attribute *value = instance_resolve(model, inference->instance, &model->attributes.items[i]);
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

static struct type_flow result_flow(const struct node_view *view, const struct function_instance *callee,
                                    uint32_t result)
{
    if (result == NO_INDEX)
        return flow_new(TYPE_UNKNOWN);
    uint32_t cause = callee->causes[result - callee->values.first];
    uint32_t slot = instance_argument_slot(view->model, callee, cause);
    struct type_flow flow = slot == NO_INDEX ? (struct type_flow){.source = cause} : flow_from_input(view, slot);
    flow.type = flow_if_whole(view, instance_type(view->types, callee, result)).type;
    return flow;
}

static void check_count(const struct node_view *view, const char *noun, uint32_t count, uint32_t most)
{
    if (count > most)
        view_fault(view, FAULT_INVALID, NO_INDEX, "make the call match the function",
                   "has %u %s%s, but the function has %u", count, noun, plural(count), most);
}

static void take_results(const struct node_view *view, const struct function_instance *callee)
{
    struct ports ports = ports_of(view, 0);
    check_count(view, "input", ports.arguments.count, ports.parameters.count);
    check_count(view, "output", view->node->outputs.count, ports.results.count);
    view->instance->callees[view->index - view->instance->nodes.first] = callee->index;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++)
        flow_assign(view, view_output(view, slot),
                    result_flow(view, callee, model_operand(view->model, ports.results, slot)));
}

bool type_call(struct inference *inference, const struct node_view *view)
{
    const struct function_state *function = &inference->functions[view->node->callee];
    if (function->active) {
        view_fault(view, FAULT_INVALID, NO_INDEX, "write the repetition as a Loop",
                   "calls its function from within that function, and ONNX functions cannot be recursive");
        return true;
    }
    if (!describe_call(inference, view)) {
        inference->failed = true;
        return false;
    }
    struct str key = {(const char *)inference->key.items, inference->key.count * sizeof(uint32_t)};
    uint32_t call = intern_find(&inference->calls, key);
    if (call != NO_INDEX) {
        take_results(view, &inference->types->instances.items[inference->call_instances.items[call]]);
        return true;
    }
    uint64_t cost = function->cost + inference->key.count;
    if (cost > inference->budget) {
        view_fault(view, FAULT_NOT_FOLLOWED, NO_INDEX, "inline the model's functions",
                   "was not followed, because the model's functions are called in too many different ways");
        return true;
    }
    inference->budget -= cost;
    if (intern(&inference->calls, key) == NO_INDEX ||
        !VEC_PUSH(&inference->call_instances, inference->types->instances.count))
        inference->failed = true;
    else
        begin_instance(inference, view->node->callee, view);
    return false;
}
