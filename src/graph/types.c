#include "graph/types.h"

type_id types_of(const struct types *types, uint32_t value)
{
    const struct function_instance *main_graph = &types->instances.items[0];
    uint32_t in_main = main_graph->values.count;
    return value < in_main ? main_graph->of_value[value] : types->agreed[value - in_main];
}

type_id types_declared(const struct types *types, uint32_t value)
{
    return types->declared ? types->declared[value] : model_value(types->model, value)->type;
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

static int compare_to_binding(const void *name, const void *binding)
{
    name_id a = *(const name_id *)name;
    name_id b = ((const struct attribute_binding *)binding)->name;
    return (a > b) - (a < b);
}

const struct attribute *instance_resolve(const struct model *model, const struct function_instance *instance,
                                         const struct attribute *attribute)
{
    if (!attribute || !attribute->reference)
        return attribute;
    if (!instance->binding_count)
        return NULL;
    const struct attribute_binding *binding = bsearch(&attribute->reference, instance->bindings,
                                                      instance->binding_count, sizeof *binding, compare_to_binding);
    return binding ? &model->attributes.items[binding->attribute] : NULL;
}

bool instance_runs(const struct model *model, const struct function_instance *instance, uint32_t graph)
{
    while (model_graph(model, graph)->kind == GRAPH_SUBGRAPH)
        graph = model_graph(model, graph)->parent;
    return instance->reached && model_graph(model, graph)->kind != GRAPH_TRAINING;
}

uint32_t instance_argument_slot(const struct model *model, const struct function_instance *instance, uint32_t value)
{
    if (instance->function == MAIN_FUNCTION)
        return NO_INDEX;
    struct range inputs = function_body(model, instance->function)->inputs;
    uint32_t slot = value - model_operand(model, inputs, 0);
    return model_operand(model, inputs, slot) == value ? slot : NO_INDEX;
}

uint32_t instance_cause(const struct model *model, const struct function_instance *instance, uint32_t value)
{
    if (value - instance->values.first >= instance->values.count)
        return value;
    uint32_t cause = instance->causes[value - instance->values.first];
    uint32_t slot = instance->caller == NO_INDEX ? NO_INDEX : instance_argument_slot(model, instance, cause);
    return slot == NO_INDEX ? cause : instance->argument_causes[slot];
}

const struct function_instance *instance_callee(const struct types *types, const struct function_instance *instance,
                                                uint32_t node)
{
    uint32_t callee = instance->callees ? instance->callees[node - instance->nodes.first] : 0;
    return callee ? &types->instances.items[callee] : NULL;
}

void types_free(struct types *types)
{
    if (!types)
        return;
    fault_list_free(&types->faults);
    arena_free(&types->arena);
    VEC_FREE(&types->ops);
    VEC_FREE(&types->instances);
    type_table_free(&types->table);
    free(types);
}
