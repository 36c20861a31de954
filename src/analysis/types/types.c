/* Reading the results of inference. */
#include "analysis/types/detail.h"

static const struct function *function_of(const struct types *types, const struct function_instance *instance)
{
    return &types->model->functions.items[instance->function];
}

type_id types_of(const struct types *types, uint32_t value)
{
    uint32_t in_main = types->model->functions.items[MAIN_FUNCTION].values.count;
    return value < in_main ? types->instances.items[0].of_value[value] : types->detail->agreed[value - in_main];
}

type_id instance_type(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    struct range values = function_of(types, instance)->values;
    return value - values.first < values.count ? instance->of_value[value - values.first] : types_of(types, value);
}

type_id types_declared(const struct types *types, uint32_t value)
{
    return types->detail->declared ? types->detail->declared[value] : types->model->values.items[value].type;
}

bool types_is_whole(const struct types *types, type_id type)
{
    if (type < DTYPE_COUNT)
        return type != TYPE_UNKNOWN;
    struct type leaf = type_leaf(&types->table, type);
    return leaf.kind == TYPE_OPAQUE || (leaf.kind != TYPE_NONE && leaf.dtype != OXA_UNDEFINED);
}

bool types_agree(const struct types *types, type_id declared, type_id type)
{
    while (declared != type && declared != TYPE_UNKNOWN) {
        struct type stated = type_get(&types->table, declared);
        struct type actual = type_get(&types->table, type);
        if (stated.kind != actual.kind || (stated.dtype != OXA_UNDEFINED && stated.dtype != actual.dtype))
            return false;
        declared = stated.element;
        type = actual.element;
    }
    return true;
}

static bool has_state(const struct types *types, const struct function_instance *instance, uint32_t value,
                      enum value_state state)
{
    return (instance->detail->value_states[value - function_of(types, instance)->values.first] & state) != 0;
}

bool instance_is_excused(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    return has_state(types, instance, value, VALUE_EXCUSED);
}

bool instance_is_omitted(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    return instance->function != MAIN_FUNCTION && has_state(types, instance, value, VALUE_OMITTED);
}

uint32_t instance_operand(const struct types *types, const struct function_instance *instance, struct range operands,
                          uint32_t slot)
{
    uint32_t value = model_operand(types->model, operands, slot);
    return value == NO_INDEX || instance_is_omitted(types, instance, value) ? NO_INDEX : value;
}

static int compare_to_binding(const void *name, const void *binding)
{
    name_id a = *(const name_id *)name;
    name_id b = ((const struct attribute_binding *)binding)->name;
    return (a > b) - (a < b);
}

const struct attribute *instance_resolve(const struct types *types, const struct function_instance *instance,
                                         const struct attribute *attribute)
{
    if (!attribute || !attribute->reference)
        return attribute;
    const struct instance_detail *detail = instance->detail;
    if (!detail->binding_count)
        return NULL;
    const struct attribute_binding *binding =
        bsearch(&attribute->reference, detail->bindings, detail->binding_count, sizeof *binding, compare_to_binding);
    return binding ? &types->model->attributes.items[binding->attribute] : NULL;
}

const struct attribute *instance_attribute(const struct types *types, const struct function_instance *instance,
                                           const struct node *node, const char *name)
{
    return instance_resolve(types, instance, model_find_attribute(types->model, node->attributes, name));
}

uint32_t instance_argument_slot(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    if (instance->function == MAIN_FUNCTION)
        return NO_INDEX;
    struct range inputs = types->model->graphs.items[function_of(types, instance)->graphs.first].inputs;
    uint32_t slot = value - model_operand(types->model, inputs, 0);
    return model_operand(types->model, inputs, slot) == value ? slot : NO_INDEX;
}

uint32_t instance_cause(const struct types *types, const struct function_instance *instance, uint32_t value)
{
    struct range values = function_of(types, instance)->values;
    if (value - values.first >= values.count)
        return value;
    uint32_t cause = instance->detail->causes[value - values.first];
    uint32_t slot = instance->caller == NO_INDEX ? NO_INDEX : instance_argument_slot(types, instance, cause);
    return slot == NO_INDEX ? cause : instance->detail->argument_causes[slot];
}

const struct schema *types_schema(const struct types *types, uint32_t node)
{
    uint16_t row = types->detail->nodes[node].schema;
    return row ? &types->detail->schemas[row - 1] : NULL;
}

unsigned types_node_flags(const struct types *types, uint32_t node)
{
    return types->detail->nodes[node].flags;
}

unsigned instance_node_state(const struct types *types, const struct function_instance *instance, uint32_t node)
{
    return instance->detail->node_states[node - function_of(types, instance)->nodes.first];
}

bool instance_is_faulty(const struct types *types, const struct function_instance *instance, uint32_t node)
{
    return (instance_node_state(types, instance, node) & NODE_FAULTY) != 0;
}

const uint32_t *types_order(const struct types *types, uint32_t function)
{
    return types->detail->order + types->model->functions.items[function].nodes.first;
}

const struct function_instance *instance_callee(const struct types *types, const struct function_instance *instance,
                                                uint32_t node)
{
    const uint32_t *callees = instance->detail->callees;
    uint32_t callee = callees ? callees[node - function_of(types, instance)->nodes.first] : 0;
    return callee ? &types->instances.items[callee] : NULL;
}

const struct recorded_fault *types_faults(const struct types *types, uint32_t *out_count)
{
    *out_count = types->detail->faults.count;
    return types->detail->faults.items;
}

void types_free(struct types *types)
{
    if (!types)
        return;
    VEC_FREE(&types->detail->faults);
    arena_free(&types->detail->arena);
    VEC_FREE(&types->instances);
    type_table_free(&types->table);
    free(types);
}
