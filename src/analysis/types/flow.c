/* How types pass from value to value, and how one fault is kept from becoming many.
 *
 * Where two types conflict, one goes on and carries the other as its *rival*. A later conflict with just that rival is
 * the same fault seen again, so it is not recorded. */
#include "analysis/types/detail.h"

struct type_flow flow_from(const struct inference *inference, struct range operands, uint32_t slot)
{
    uint32_t value = instance_operand(inference->types, inference->instance, operands, slot);
    if (value == NO_INDEX)
        return flow_new(TYPE_UNKNOWN);
    type_id type = inference->instance->of_value[value - inference->first_value];
    if (type >= DTYPE_COUNT && !types_is_whole(inference->types, type))
        type = TYPE_UNKNOWN;
    return (struct type_flow){type, value, inference->rivals[value]};
}

/* NULL if the node has as grave a fault already, or is not judged. */
static struct recorded_fault *add_fault(struct inference *inference, struct recorded_fault fault)
{
    struct types_detail *detail = inference->types->detail;
    if (detail->nodes[fault.node].flags & NODE_TOO_NEW)
        return NULL;
    if (fault_is_error(fault.kind))
        inference->instance->detail->node_states[fault.node - inference->first_node] |= NODE_BROKEN | NODE_FAULTY;
    fault.instance = inference->instance_index;
    if (detail->faults.count) {
        struct recorded_fault *last = &detail->faults.items[detail->faults.count - 1];
        bool is_same_node = last->instance == fault.instance && last->node == fault.node;
        if (is_same_node && fault_is_error(fault.kind) && !fault_is_error(last->kind)) {
            detail->faults.count--;
        } else if (is_same_node) {
            last->mixed |= last->mixed & fault.mixed ? fault.mixed : 0;
            return NULL;
        }
    }
    if (!VEC_PUSH(&detail->faults, fault)) {
        inference->failed = true;
        return NULL;
    }
    return &detail->faults.items[detail->faults.count - 1];
}

void record_fault(struct inference *inference, enum fault_kind kind, uint32_t node, uint32_t value, const char *help,
                  const char *format, ...)
{
    struct recorded_fault *fault =
        add_fault(inference,
                  (struct recorded_fault){.kind = kind, .node = node, .value = value, .other = NO_INDEX, .help = help});
    if (!fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    fault->problem = arena_vprintf(&inference->types->detail->arena, format, arguments);
    va_end(arguments);
}

static bool is_weight(const struct inference *inference, uint32_t value)
{
    return value != NO_INDEX && inference->model->values.items[value].weight != NO_INDEX;
}

/* How often the model's weights and interface are used in this type: the evidence for which type was meant. */
static uint64_t readings(struct inference *inference, type_id type)
{
    for (uint32_t i = 0; !inference->readings_counted && i < inference->model->values.count; i++) {
        const struct value *value = &inference->model->values.items[i];
        if ((value->roles & (ROLE_INPUT | ROLE_OUTPUT | ROLE_WEIGHT)) && value->type < DTYPE_COUNT)
            inference->readings[value->type] += (uint64_t)value->readers.count + ((value->roles & ROLE_OUTPUT) != 0);
    }
    inference->readings_counted = true;
    return type < DTYPE_COUNT ? inference->readings[type] : 0;
}

static bool is_likelier(struct inference *inference, struct type_flow flow, struct type_flow than)
{
    uint64_t for_it = readings(inference, flow.type);
    uint64_t against = readings(inference, than.type);
    return for_it != against ? for_it > against
                             : is_weight(inference, than.source) && !is_weight(inference, flow.source);
}

/* A weight of the unlikely type is a fault of its own: a conversion that misses one constant misses others. */
static bool is_same_fault(struct inference *inference, struct type_flow doubted, struct type_flow other)
{
    return doubted.rival == other.type &&
           !(is_weight(inference, other.source) && is_likelier(inference, doubted, other));
}

static struct type_flow resolve_conflict(struct inference *inference, uint32_t node, struct type_flow a,
                                         struct type_flow b, const char *problem)
{
    bool a_yields = is_same_fault(inference, a, b);
    if (a_yields || is_same_fault(inference, b, a)) {
        uint8_t *state = &inference->instance->detail->node_states[node - inference->first_node];
        bool is_settled = (*state & NODE_BROKEN) != 0;
        *state |= NODE_BROKEN | NODE_FAULTY;
        return a_yields && !is_settled ? b : a;
    }
    bool blames_a = is_likelier(inference, b, a);
    struct recorded_fault fault = {.kind = FAULT_CONFLICT, .node = node, .problem = problem};
    fault.value = blames_a ? a.source : b.source;
    fault.other = blames_a ? b.source : a.source;
    if (a.type < DTYPE_COUNT && b.type < DTYPE_COUNT)
        fault.mixed = dtype_bit((oxa_dtype)a.type) | dtype_bit((oxa_dtype)b.type);
    add_fault(inference, fault);
    /* The first operand's type goes on, as in onnx's own inference, unless it is a weight that is to blame. */
    if (blames_a && is_weight(inference, a.source))
        return (struct type_flow){b.type, b.source, a.type};
    return (struct type_flow){a.type, a.source, b.type};
}

struct type_flow flow_merge(struct inference *inference, uint32_t node, struct type_flow a, struct type_flow b,
                            const char *problem)
{
    if (a.type == TYPE_UNKNOWN)
        return b.type == TYPE_UNKNOWN && a.source != NO_INDEX ? a : b;
    if (b.type == TYPE_UNKNOWN)
        return a;
    if (a.type != b.type)
        return resolve_conflict(inference, node, a, b, problem);
    /* A weight gets its own findings, so a computed operand is the more telling source. */
    uint32_t source = is_weight(inference, a.source) && !is_weight(inference, b.source) ? b.source : a.source;
    return (struct type_flow){a.type, source, b.rival == TYPE_UNKNOWN ? TYPE_UNKNOWN : a.rival};
}

/* Past the table's opset, the model knows better than the table. */
static bool trusts_declaration(const struct inference *inference, uint32_t value)
{
    uint32_t producer = inference->model->values.items[value].producer;
    return producer != NO_INDEX && (inference->types->detail->nodes[producer].flags & NODE_TOO_NEW);
}

static void meet_declaration(struct inference *inference, uint32_t value, type_id declared, struct type_flow *flow)
{
    const struct model *model = inference->model;
    if (flow->type == TYPE_UNKNOWN || trusts_declaration(inference, value)) {
        *flow = flow_new(declared);
    } else if (flow->rival == declared) {
        inference->instance->detail->value_states[value - inference->first_value] |= VALUE_EXCUSED;
    } else if (model->graphs.items[model->values.items[value].graph].kind != GRAPH_FUNCTION) {
        flow->rival = declared;
    }
}

void flow_assign(struct inference *inference, uint32_t value, struct type_flow flow)
{
    if (value == NO_INDEX || is_weight(inference, value))
        return;
    uint32_t row = value - inference->first_value;
    struct function_instance *instance = inference->instance;
    type_id declared = instance->of_value[row];
    if (declared == flow.type)
        flow.rival = TYPE_UNKNOWN;
    else if (declared != TYPE_UNKNOWN)
        meet_declaration(inference, value, declared, &flow);
    instance->of_value[row] = flow.type;

    /* The source of a call's output may be inside the callee. */
    uint32_t source_row = flow.source - inference->first_value;
    if (flow.source != NO_INDEX)
        instance->detail->causes[row] = source_row < inference->model->functions.items[instance->function].values.count
                                            ? instance->detail->causes[source_row]
                                            : flow.source;
    if (flow.rival != TYPE_UNKNOWN)
        inference->rivals[value] = flow.rival;
}

static type_id wrap(struct inference *inference, type_id type, enum type_kind container)
{
    struct type wrapped = {.kind = container, .element = type};
    /* Deeper nesting is a fault that is reported as such, and a chain of such nodes would nest without end. */
    struct type_table *table = &inference->types->table;
    if (type == TYPE_UNKNOWN || type_get(table, type_get(table, type).element).element != TYPE_UNKNOWN)
        return TYPE_UNKNOWN;
    return type_intern(table, wrapped);
}

struct type_flow flow_wrap(struct inference *inference, struct type_flow flow, enum type_kind container)
{
    return (struct type_flow){wrap(inference, flow.type, container), flow.source,
                              wrap(inference, flow.rival, container)};
}

struct type_flow flow_unwrap(const struct inference *inference, struct type_flow flow)
{
    const struct type_table *table = &inference->types->table;
    return (struct type_flow){type_get(table, flow.type).element, flow.source, type_get(table, flow.rival).element};
}
