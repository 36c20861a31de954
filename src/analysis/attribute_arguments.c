#include "analysis/attribute_arguments.h"

struct finder {
    const struct types *types;
    attribute_arguments *list;
    struct interner seen; /* pairs of a node and an attribute */
};

static bool note_argument(struct finder *finder, uint32_t index, const struct attribute *attribute)
{
    const struct model *model = finder->types->model;
    const struct node *node = model_node(model, index);
    type_id type = attribute_weights(attribute).count ? TYPE_UNKNOWN : attribute_type(model, attribute);
    oxa_dtype dtype = type == OXA_INT64 || type == OXA_FLOAT32 ? (oxa_dtype)type : OXA_UNDEFINED;
    struct attribute_argument argument = {index, model_operand(model, node->outputs, 0), attribute, dtype};
    bool makes_numbers = argument.dtype != OXA_UNDEFINED && argument.value != NO_INDEX && node_is_constant(model, node);
    if (!makes_numbers && attribute_weights(attribute).count == 0)
        return true;
    const uint32_t pair[] = {index, (uint32_t)(attribute - model->attributes.items)};
    uint32_t id = intern(&finder->seen, BYTES_OF(pair));
    return id != NO_INDEX && (id < finder->list->count || VEC_PUSH(finder->list, argument));
}

static bool search_node(struct finder *finder, const struct function_instance *instance, uint32_t index)
{
    const struct model *model = finder->types->model;
    const struct node *node = model_node(model, index);
    if (node->callee != NO_INDEX)
        return true;
    FOR_RANGE (row, node->attributes) {
        const struct attribute *own = &model->attributes.items[row];
        const struct attribute *given = own->reference ? instance_resolve(model, instance, own) : NULL;
        if (given && !note_argument(finder, index, given))
            return false;
    }
    return true;
}

bool attribute_arguments_find(const struct types *types, attribute_arguments *out_list)
{
    *out_list = (attribute_arguments){0};
    struct finder finder = {.types = types, .list = out_list};
    bool ok = true;
    for (uint32_t index = 0; ok && index < types->instances.count; index++) {
        const struct function_instance *instance = &types->instances.items[index];
        if (instance->function == MAIN_FUNCTION)
            continue;
        FOR_RANGE (node, types->model->functions.items[instance->function].nodes)
            ok = ok && search_node(&finder, instance, node);
    }
    interner_free(&finder.seen);
    return ok;
}
