/* Holding a node to a schema. */
#include "analysis/types/detail.h"

struct inspection {
    const struct types *types;
    const struct function_instance *instance;
    const struct node *node;
    unsigned kinds;
    struct breach *breach; /* has the schema */
};

static bool found(const struct inspection *inspection, enum breach_kind kind)
{
    inspection->breach->kind = kind;
    return (inspection->kinds & kind) != 0;
}

/* `given` has a bit for each of the schema's attributes that the node has. */
static bool attribute_breaches(const struct inspection *inspection, const struct attribute *attribute, uint64_t *given)
{
    struct breach *breach = inspection->breach;
    breach->attribute = model_name(inspection->types->model, attribute->name);
    const struct formal_attribute *formal = schema_find_attribute(breach->schema, breach->attribute);
    const struct attribute *value = instance_resolve(inspection->types, inspection->instance, attribute);
    if (!formal) {
        /* In a function, a reference to nothing is dropped. Two underscores mark a name that tools keep for themselves.
         */
        bool is_there = value || inspection->instance->function == MAIN_FUNCTION;
        return is_there && !breach->schema->takes_any_attribute && !str_starts_with(breach->attribute, "__") &&
               found(inspection, BREACH_UNKNOWN_ATTRIBUTE);
    }
    /* In a function that nothing calls, a reference might yet be given a value. */
    if (!value && inspection->instance->reached)
        return false;
    uint64_t bit = UINT64_C(1) << (formal - schema_attributes(breach->schema));
    if ((*given & bit) && found(inspection, BREACH_REPEATED_ATTRIBUTE))
        return true;
    *given |= bit;
    if (!value)
        return false;
    breach->attribute_kind = value->kind;
    return value->kind != formal->kind && found(inspection, BREACH_ATTRIBUTE_KIND);
}

static bool attributes_breach(const struct inspection *inspection)
{
    uint64_t given = 0;
    FOR_RANGE (i, inspection->node->attributes) {
        if (attribute_breaches(inspection, &inspection->types->model->attributes.items[i], &given))
            return true;
    }
    const struct schema *schema = inspection->breach->schema;
    for (uint32_t i = 0; i < schema->attribute_count; i++) {
        const struct formal_attribute *formal = &schema_attributes(schema)[i];
        if (formal->required && !(given >> i & 1) && found(inspection, BREACH_MISSING_ATTRIBUTE)) {
            inspection->breach->attribute = str_from(schema_text(formal->name));
            return true;
        }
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

static bool operands_breach(const struct inspection *inspection, bool outputs)
{
    struct breach *breach = inspection->breach;
    struct range operands = outputs ? inspection->node->outputs : inspection->node->inputs;
    for (breach->slot = 0; breach->slot < operands.count; breach->slot++) {
        const struct formal *formal = (outputs ? schema_output : schema_input)(breach->schema, breach->slot);
        uint32_t value = instance_operand(inspection->types, inspection->instance, operands, breach->slot);
        if (!formal)
            return false;
        if (value == NO_INDEX) {
            if (formal->option == FORMAL_REQUIRED &&
                found(inspection, outputs ? BREACH_OMITTED_OUTPUT : BREACH_OMITTED_INPUT))
                return true;
        } else if (is_forbidden(inspection->types, formal,
                                instance_type(inspection->types, inspection->instance, value)) &&
                   found(inspection, outputs ? BREACH_OUTPUT_TYPE : BREACH_INPUT_TYPE)) {
            return true;
        }
    }
    return false;
}

bool instance_breach(const struct types *types, const struct function_instance *instance, uint32_t node,
                     const struct schema *schema, unsigned kinds, struct breach *out_breach)
{
    const struct inspection inspection = {types, instance, &types->model->nodes.items[node], kinds, out_breach};
    *out_breach = (struct breach){.schema = schema};
    return (schema->deprecated && found(&inspection, BREACH_DEPRECATED)) || attributes_breach(&inspection) ||
           (!count_fits(inspection.node->inputs.count, schema->min_inputs, schema->max_inputs) &&
            found(&inspection, BREACH_INPUT_COUNT)) ||
           (!count_fits(inspection.node->outputs.count, schema->min_outputs, schema->max_outputs) &&
            found(&inspection, BREACH_OUTPUT_COUNT)) ||
           operands_breach(&inspection, false) || operands_breach(&inspection, true);
}
