/* Holding a node to a schema. */
#include "graph/view.h"

struct schema_check {
    const struct node_view *view;
    const struct schema *schema;
    fault_set kinds;
    struct node_fault *fault;
};

static bool found(const struct schema_check *check, enum fault_kind kind)
{
    check->fault->kind = kind;
    return (check->kinds & FAULT_BIT(kind)) != 0;
}

/* `given` has a bit for each of the schema's attributes that the node has. */
static bool attribute_violates(const struct schema_check *check, const struct attribute *attribute, uint64_t *given)
{
    const struct function_instance *instance = check->view->instance;
    struct str name = model_name(check->view->model, attribute->name);
    const struct formal_attribute *formal = schema_find_attribute(check->schema, name);
    const struct attribute *value = instance_resolve(check->view->model, instance, attribute);
    check->fault->violation.attribute = attribute->name;
    if (!formal) {
        /* In a function, a reference to nothing is dropped. Tools keep names that start with "__" for themselves. */
        bool is_there = value || instance->function == MAIN_FUNCTION;
        return is_there && !check->schema->takes_any_attribute && !str_starts_with(name, "__") &&
               found(check, FAULT_UNKNOWN_ATTRIBUTE);
    }
    /* In a function that nothing calls, a reference might yet be given a value. */
    if (!value && instance->reached)
        return false;
    uint64_t bit = UINT64_C(1) << (formal - schema_attributes(check->schema));
    if ((*given & bit) && found(check, FAULT_REPEATED_ATTRIBUTE))
        return true;
    *given |= bit;
    if (!value)
        return false;
    check->fault->violation.attribute_kind = (uint8_t)value->kind;
    return value->kind != formal->kind && found(check, FAULT_ATTRIBUTE_KIND);
}

static bool attributes_violate(const struct schema_check *check)
{
    uint64_t given = 0;
    FOR_RANGE (i, check->view->node->attributes) {
        if (attribute_violates(check, &check->view->model->attributes.items[i], &given))
            return true;
    }
    for (uint32_t i = 0; i < check->schema->attribute_count; i++) {
        check->fault->violation.slot = i;
        if (schema_attributes(check->schema)[i].required && !(given >> i & 1) && found(check, FAULT_MISSING_ATTRIBUTE))
            return true;
    }
    return false;
}

static bool count_fits(uint32_t count, uint8_t least, uint8_t most)
{
    return count >= least && (count <= most || most == SCHEMA_UNBOUNDED);
}

/* A dtype that is not in the table has a rule of its own. */
static bool is_forbidden(const struct types *types, const struct formal *formal, type_id type)
{
    if (type == TYPE_UNKNOWN || formal_allows(formal, &types->table, type))
        return false;
    struct type leaf = type_leaf(&types->table, type);
    return leaf.kind == TYPE_OPAQUE || dtype_is_known(leaf.dtype);
}

static inline bool operands_violate(const struct schema_check *check, bool outputs)
{
    const struct node_view *view = check->view;
    struct range operands = outputs ? view->node->outputs : view->node->inputs;
    for (uint32_t slot = 0; slot < operands.count; slot++) {
        const struct formal *formal = outputs ? schema_output(check->schema, slot) : schema_input(check->schema, slot);
        uint32_t value = view_operand(view, operands, slot);
        if (!formal)
            return false;
        check->fault->violation.slot = slot;
        if (value == NO_INDEX) {
            if (formal->option == FORMAL_REQUIRED && found(check, outputs ? FAULT_OMITTED_OUTPUT : FAULT_OMITTED_INPUT))
                return true;
        } else if (is_forbidden(view->types, formal, view_type(view, value)) &&
                   found(check, outputs ? FAULT_OUTPUT_TYPE : FAULT_INPUT_TYPE)) {
            check->fault->value = value;
            return true;
        }
    }
    return false;
}

bool view_violates(const struct node_view *view, const struct schema *schema, fault_set kinds,
                   struct node_fault *out_fault)
{
    const struct schema_check check = {view, schema, kinds, out_fault};
    const struct node *node = view->node;
    *out_fault = (struct node_fault){
        .instance = view->instance->index, .node = view->index, .value = NO_INDEX, .violation.schema = schema};
    return (schema->deprecated && found(&check, FAULT_DEPRECATED)) || attributes_violate(&check) ||
           (!count_fits(node->inputs.count, schema->min_inputs, schema->max_inputs) &&
            found(&check, FAULT_INPUT_COUNT)) ||
           (!count_fits(node->outputs.count, schema->min_outputs, schema->max_outputs) &&
            found(&check, FAULT_OUTPUT_COUNT)) ||
           operands_violate(&check, false) || operands_violate(&check, true);
}
