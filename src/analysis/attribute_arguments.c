#include "analysis/attribute_arguments.h"

/* `seen` holds pairs of a node and an attribute. */
static bool note_argument(const struct model *model, uint32_t index, const struct attribute *attribute,
                          struct interner *seen, attribute_arguments *list)
{
    const struct node *node = model_node(model, index);
    type_id type = attribute_weights(attribute).count ? TYPE_UNKNOWN : attribute_type(model, attribute);
    oxa_dtype dtype = type == OXA_INT64 || type == OXA_FLOAT32 ? (oxa_dtype)type : OXA_UNDEFINED;
    struct attribute_argument argument = {index, model_operand(model, node->outputs, 0), attribute, dtype};
    bool makes_numbers = argument.dtype != OXA_UNDEFINED && argument.value != NO_INDEX && node_is_constant(model, node);
    if (!makes_numbers && attribute_weights(attribute).count == 0)
        return true;
    const uint32_t pair[] = {index, (uint32_t)(attribute - model->attributes.items)};
    uint32_t id = intern(seen, BYTES_OF(pair));
    return id != NO_INDEX && (id < list->count || VEC_PUSH(list, argument));
}

bool attribute_arguments_find(const struct types *types, attribute_arguments *out_list)
{
    *out_list = (attribute_arguments){0};
    const struct model *model = types->model;
    struct interner seen = {0};
    bool ok = true;
    for (uint32_t index = 0; ok && index < types->instances.count; index++) {
        const struct function_instance *instance = &types->instances.items[index];
        if (instance->function == MAIN_FUNCTION)
            continue;
        FOR_RANGE (node, model->functions.items[instance->function].nodes) {
            FOR_RANGE (row, model_node(model, node)->attributes) {
                const struct attribute *own = &model->attributes.items[row];
                bool is_passed = own->reference && model_node(model, node)->callee == NO_INDEX;
                const struct attribute *given = is_passed ? instance_resolve(model, instance, own) : NULL;
                ok = ok && (!given || note_argument(model, node, given, &seen, out_list));
            }
        }
    }
    interner_free(&seen);
    return ok;
}
