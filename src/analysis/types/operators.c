/* The methods of operator_rules.h. */
#include "analysis/types/operator_rules.h"
#include "base/printable.h"

/* One output of one node. */
struct question {
    struct inference *inference;
    const struct model *model;
    uint32_t index;
    const struct node *node;
    const struct operator_rule *rule;
    const struct attribute *attribute; /* the rule's */
    uint32_t slot;
    struct type_flow by_variables;
};

static struct type_flow input(const struct question *question, uint32_t slot)
{
    return flow_from(question->inference, question->node->inputs, slot);
}

static const char *text_of(const struct question *question, type_id type, char space[TYPE_TEXT_SIZE])
{
    return type_text(&question->inference->types->table, type, space);
}
#define TEXT_OF(question, type) text_of(question, type, (char[TYPE_TEXT_SIZE]){0})

/* The first version of Cast names its dtype in words. 0 stands for "not given". */
static int64_t named_dtype(const struct question *question)
{
    struct str name = attribute_string(question->model, question->attribute);
    if (!name.data)
        return attribute_int(question->model, question->attribute, OXA_UNDEFINED);
    FOR_DTYPES (dtype) {
        if (str_is(name, dtype_info(dtype)->onnx))
            return dtype;
    }
    return OXA_UNDEFINED;
}

static struct type_flow from_named_dtype(const struct question *question, int64_t id)
{
    const char *name = question->rule->attribute;
    if (id <= OXA_UNDEFINED || id >= DTYPE_COUNT) {
        record_fault(question->inference, FAULT_INVALID, question->index, NO_INDEX,
                     "give an id of TensorProto.DataType; `onnx-audit dtypes` lists them",
                     "has %s=%lld, which is not a known dtype", name, (long long)id);
        return flow_new(TYPE_UNKNOWN);
    }
    struct type_flow bound = question->by_variables;
    if (bound.source != NO_INDEX && bound.type != TYPE_UNKNOWN && bound.type != id && bound.rival != id &&
        schema_find_attribute(types_schema(question->inference->types, question->index), str_from(name)))
        record_fault(question->inference, FAULT_CONFLICT, question->index, bound.source,
                     "make them agree, or leave the attribute out", "has %s=%s, but '%s' is %s", name,
                     dtype_info((oxa_dtype)id)->name, SHOWN(value_name(question->model, bound.source)),
                     TEXT_OF(question, bound.type));
    return flow_new((type_id)id);
}

static struct type_flow by_attribute(const struct question *question)
{
    const struct operator_rule *rule = question->rule;
    int64_t id = named_dtype(question);
    bool has_fallback = rule->input >= 0 || rule->dtype;
    bool is_given = question->attribute && question->attribute->kind == ATTRIBUTE_INT && !has_fallback;
    if (id != OXA_UNDEFINED || is_given)
        return from_named_dtype(question, id);
    if (question->by_variables.type != TYPE_UNKNOWN || question->by_variables.source != NO_INDEX)
        return question->by_variables;
    struct type_flow flow = input(question, (uint32_t)rule->input);
    return flow.source != NO_INDEX ? flow : flow_new(rule->dtype);
}

static struct type_flow by_bit_cast(const struct question *question)
{
    struct type_flow from = input(question, 0);
    struct type_flow to = by_attribute(question);
    int from_bits = from.type < DTYPE_COUNT ? dtype_info((oxa_dtype)from.type)->bits : 0;
    int to_bits = dtype_info((oxa_dtype)to.type)->bits;
    if (from_bits && to_bits && from_bits != to_bits)
        record_fault(question->inference, FAULT_INVALID, question->index, from.source,
                     "choose a dtype of the same width, or use Cast", "casts %s (%d bits) to %s (%d bits)",
                     TEXT_OF(question, from.type), from_bits, TEXT_OF(question, to.type), to_bits);
    return to;
}

static const struct attribute *attribute_containing(const struct question *question, const char *part)
{
    const struct inference *inference = question->inference;
    FOR_RANGE (i, question->node->attributes) {
        const struct attribute *attribute = &question->model->attributes.items[i];
        const struct attribute *value = instance_resolve(inference->types, inference->instance, attribute);
        if (value && str_contains(model_name(question->model, attribute->name), part))
            return value;
    }
    return NULL;
}

/* For what the schema calls optional, and the output's type depends on. */
static void record_lack(const struct question *question, const char *lack, const char *help)
{
    if (question->inference->instance->reached)
        record_fault(question->inference, FAULT_INVALID, question->index, NO_INDEX, help, "has %s", lack);
}

static struct type_flow if_whole(const struct question *question, type_id type)
{
    return flow_new(types_is_whole(question->inference->types, type) ? type : TYPE_UNKNOWN);
}

static struct type_flow by_value(const struct question *question)
{
    const struct attribute *value =
        question->rule->attribute[0] ? question->attribute : attribute_containing(question, "value");
    if (!value && !question->rule->dtype)
        record_lack(question, "no value", "give it the attribute 'value'");
    return if_whole(question, value ? attribute_held_type(question->model, value) : question->rule->dtype);
}

/* From opset 18, OptionalGetElement passes on what is not an optional. */
static struct type_flow by_element(const struct question *question)
{
    struct type_flow flow = input(question, 0);
    bool is_optional = type_get(&question->inference->types->table, flow.type).kind == TYPE_OPTIONAL;
    bool passes_on = !is_optional && node_is(question->model, question->node, "OptionalGetElement");
    return passes_on ? flow : flow_unwrap(question->inference, flow);
}

static struct type_flow by_insertion(const struct question *question)
{
    struct inference *inference = question->inference;
    struct type_flow element = flow_merge(inference, question->index, flow_unwrap(inference, input(question, 0)),
                                          input(question, 1), "needs a tensor of the dtype that the sequence holds");
    return flow_wrap(inference, element, TYPE_SEQUENCE);
}

static struct type_flow by_optional(const struct question *question)
{
    const struct attribute *attribute = question->attribute;
    struct type_flow flow = input(question, 0);
    if (flow.source == NO_INDEX && attribute && attribute->kind == ATTRIBUTE_TYPE && attribute->entries.count &&
        attribute->entries.first != NO_INDEX)
        flow = if_whole(question, (type_id)question->model->ints.items[attribute->entries.first]);
    else if (flow.source == NO_INDEX && !attribute)
        record_lack(question, "neither an input nor a type", "give it the attribute 'type'");
    return flow_wrap(question->inference, flow, TYPE_OPTIONAL);
}

static oxa_dtype label_dtype(const struct question *question)
{
    return question->attribute && question->attribute->entries.count ? OXA_STRING : OXA_INT64;
}

static struct type_flow by_labelled_map(const struct question *question)
{
    struct type map = {.kind = TYPE_MAP, .dtype = label_dtype(question), .element = OXA_FLOAT32};
    struct inference *inference = question->inference;
    return flow_wrap(inference, flow_new(type_intern(&inference->types->table, map)), TYPE_SEQUENCE);
}

static struct type_flow by_opposite(const struct question *question)
{
    struct type_flow flow = input(question, 0);
    return flow.type == TYPE_UNKNOWN ? flow : flow_new(flow.type == OXA_STRING ? OXA_INT64 : OXA_STRING);
}

static struct type_flow by_encoding(const struct question *question)
{
    if (types_schema(question->inference->types, question->index)->since == 1)
        return by_opposite(question);
    const struct attribute *keys = attribute_containing(question, "keys_");
    const struct attribute *values = attribute_containing(question, "values_");
    operator_check_table(question->inference, question->index, "keys", keys);
    if (!keys || !values)
        record_lack(question, keys ? "no values" : "no keys", "give it one keys_* and one values_* attribute");
    return if_whole(question, values ? attribute_held_type(question->model, values) : TYPE_UNKNOWN);
}

static struct type_flow by_cast_map(const struct question *question)
{
    struct str to = attribute_string(question->model, question->attribute);
    if (!to.data || str_is(to, "TO_FLOAT"))
        return flow_new(OXA_FLOAT32);
    if (str_is(to, "TO_INT64"))
        return flow_new(OXA_INT64);
    return flow_new(str_is(to, "TO_STRING") ? OXA_STRING : TYPE_UNKNOWN);
}

static struct type_flow by_sign_of_input(const struct question *question)
{
    struct type_flow flow = input(question, 0);
    return flow.type == TYPE_UNKNOWN ? flow : flow_new(flow.type == OXA_UINT8 ? OXA_UINT32 : OXA_INT32);
}

static struct type_flow by_optimizer(const struct question *question)
{
    const uint32_t own_inputs = 2;
    uint32_t count = question->node->inputs.count;
    uint32_t group = count < own_inputs ? 0 : (count - own_inputs) / (uint8_t)question->rule->input;
    return input(question, own_inputs + question->slot + (question->slot < group ? 0 : group));
}

static struct type_flow answer(const struct question *question)
{
    switch ((enum method)question->rule->method) {
    case BY_ATTRIBUTE:
    case BY_GRID_SAMPLE:
        return by_attribute(question);
    case BY_BIT_CAST:
        return by_bit_cast(question);
    case BY_SEQUENCE_OF:
        return flow_wrap(question->inference, by_attribute(question), TYPE_SEQUENCE);
    case BY_VALUE:
        return by_value(question);
    case BY_ELEMENT:
        return by_element(question);
    case BY_INSERTION:
        return by_insertion(question);
    case BY_OPTIONAL:
        return by_optional(question);
    case BY_LABELS:
        return flow_new((type_id)label_dtype(question));
    case BY_LABELLED_MAP:
        return by_labelled_map(question);
    case BY_OPPOSITE:
        return by_opposite(question);
    case BY_ENCODING:
        return by_encoding(question);
    case BY_CAST_MAP:
        return by_cast_map(question);
    case BY_SIGN_FLAG:
        return flow_new(attribute_int(question->model, question->attribute, 1) ? OXA_UINT32 : OXA_INT32);
    case BY_SIGN_OF_INPUT:
        return by_sign_of_input(question);
    case BY_POSITION:
        return input(question, question->slot);
    case BY_OPTIMIZER:
        return by_optimizer(question);
    default:
        return question->by_variables;
    }
}

void operator_rule_apply(struct inference *inference, uint32_t node, const struct variables *variables)
{
    const struct model *model = inference->model;
    const struct schema *schema = types_schema(inference->types, node);
    struct question question = {
        inference, model, node, &model->nodes.items[node], operator_rule(inference->types, node), .attribute = NULL};
    if (question.rule->method == BY_CONTROL) {
        type_control_outputs(inference, node);
        return;
    }
    operator_check(inference, node, question.rule->method);
    const struct attribute *written =
        question.rule->attribute[0] ? model_find_attribute(model, question.node->attributes, question.rule->attribute)
                                    : NULL;
    question.attribute = instance_resolve(inference->types, inference->instance, written);
    bool awaits_a_caller = written && !question.attribute && !inference->instance->reached;
    for (; question.slot < question.node->outputs.count; question.slot++) {
        uint32_t value = model_operand(model, question.node->outputs, question.slot);
        const struct formal *formal = schema_output(schema, question.slot);
        if (value == NO_INDEX || !formal || model->values.items[value].weight != NO_INDEX)
            continue;
        question.by_variables = variables_output(variables, formal);
        bool is_settled = question.slot < question.rule->first_output || formal_only_dtype(formal) || awaits_a_caller;
        flow_assign(inference, value, is_settled ? question.by_variables : answer(&question));
    }
}
