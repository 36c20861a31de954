#include "ops/op.h"

struct type_flow flow_if_whole(const struct node_view *view, type_id type)
{
    return flow_new(types_is_whole(view->types, type) ? type : TYPE_UNKNOWN);
}

static bool is_weight(const struct node_view *view, struct type_flow flow)
{
    return value_weight(view->model, flow.source) != NULL;
}

/* How often the model's weights and interface are used in this type: the evidence for which type was meant. */
static uint64_t readings(const struct node_view *view, type_id type)
{
    struct type_store *store = view->type_store;
    for (uint32_t i = 0; !store->readings_counted && i < view->model->values.count; i++) {
        const struct value *value = model_value(view->model, i);
        if ((value->roles & (ROLE_INPUT | ROLE_OUTPUT | ROLE_WEIGHT)) && value->type < DTYPE_COUNT)
            store->readings[value->type] += (uint64_t)value->readers.count + ((value->roles & ROLE_OUTPUT) != 0);
    }
    store->readings_counted = true;
    return type < DTYPE_COUNT ? store->readings[type] : 0;
}

static bool is_likelier(const struct node_view *view, struct type_flow flow, struct type_flow than)
{
    uint64_t for_it = readings(view, flow.type);
    uint64_t against = readings(view, than.type);
    return for_it != against ? for_it > against : is_weight(view, than) && !is_weight(view, flow);
}

/* A weight of the unlikely type is a fault of its own: a conversion that misses one constant misses others. */
static bool is_same_fault(const struct node_view *view, struct type_flow doubted, struct type_flow other)
{
    return doubted.rival == other.type && !(is_weight(view, other) && is_likelier(view, doubted, other));
}

static void record_conflict(const struct node_view *view, struct type_flow blamed, struct type_flow other,
                            const char *problem)
{
    bool are_tensors = blamed.type < DTYPE_COUNT && other.type < DTYPE_COUNT;
    dtype_set dtypes = are_tensors ? dtype_bit((oxa_dtype)blamed.type) | dtype_bit((oxa_dtype)other.type) : 0;
    struct node_fault *fault = view_fault(view, FAULT_TYPE_CONFLICT, blamed.source, NULL, "%s", problem);
    if (fault) {
        fault->rival.value = other.source;
        fault->rival.is_set = other.source != NO_INDEX;
        fault->rival.dtypes = dtypes;
    } else if ((fault = view_last_fault(view)) && (fault->rival.dtypes & dtypes)) {
        /* A third dtype among the same operands. */
        fault->rival.dtypes |= dtypes;
    }
}

static struct type_flow resolve_conflict(const struct node_view *view, struct type_flow a, struct type_flow b,
                                         const char *problem)
{
    bool a_yields = is_same_fault(view, a, b);
    if (a_yields || is_same_fault(view, b, a)) {
        const struct node_fault *last = view_last_fault(view);
        bool is_decided =
            instance_node_is(view->instance, view->index, NODE_BROKEN) || (last && fault_is_error(last->kind));
        view->instance->node_states[view->index - view->instance->nodes.first] |= NODE_BROKEN;
        return a_yields && !is_decided ? b : a;
    }
    bool blames_a = is_likelier(view, b, a);
    record_conflict(view, blames_a ? a : b, blames_a ? b : a, problem);
    /* The first operand's type goes on, as in onnx's own inference, unless it is a weight that is to blame. */
    if (blames_a && is_weight(view, a))
        return (struct type_flow){b.type, b.source, a.type};
    return (struct type_flow){a.type, a.source, b.type};
}

struct type_flow flow_merge(const struct node_view *view, struct type_flow a, struct type_flow b, const char *problem)
{
    if (a.type == TYPE_UNKNOWN)
        return b.type == TYPE_UNKNOWN && a.source != NO_INDEX ? a : b;
    if (b.type == TYPE_UNKNOWN)
        return a;
    if (a.type != b.type)
        return resolve_conflict(view, a, b, problem);
    /* A weight gets its own findings, so a computed operand is the more telling source. */
    uint32_t source = is_weight(view, a) && !is_weight(view, b) ? b.source : a.source;
    return (struct type_flow){a.type, source, b.rival == TYPE_UNKNOWN ? TYPE_UNKNOWN : a.rival};
}

static type_id wrap(struct type_table *table, type_id type, enum type_kind container)
{
    /* Deeper nesting is a fault that is reported as such, and a chain of such nodes would nest without end. */
    if (type == TYPE_UNKNOWN || type_get(table, type_get(table, type).element).element != TYPE_UNKNOWN)
        return TYPE_UNKNOWN;
    return type_intern(table, (struct type){.kind = container, .element = type});
}

struct type_flow flow_wrap(const struct node_view *view, struct type_flow flow, enum type_kind container)
{
    struct type_table *table = view->type_store->table;
    return (struct type_flow){wrap(table, flow.type, container), flow.source, wrap(table, flow.rival, container)};
}

struct type_flow flow_unwrap(const struct node_view *view, struct type_flow flow)
{
    const struct type_table *table = &view->types->table;
    return (struct type_flow){type_get(table, flow.type).element, flow.source, type_get(table, flow.rival).element};
}

const struct attribute *view_attribute_containing(const struct node_view *view, const char *part)
{
    FOR_RANGE (i, view->node->attributes) {
        const struct attribute *attribute = &view->model->attributes.items[i];
        const struct attribute *value = instance_resolve(view->model, view->instance, attribute);
        if (value && str_contains(model_name(view->model, attribute->name), part))
            return value;
    }
    return NULL;
}

void view_lacks(const struct node_view *view, const char *lack, const char *help)
{
    if (view->instance->reached)
        view_fault(view, FAULT_INVALID, NO_INDEX, help, "has %s", lack);
}

/* The first version of Cast names its dtype in words. 0 stands for "not given". */
static int64_t named_dtype(const struct model *model, const struct attribute *attribute)
{
    struct str name = attribute_string(model, attribute);
    if (!name.data)
        return attribute_int(model, attribute, OXA_UNDEFINED);
    FOR_DTYPES (dtype) {
        if (str_is(name, dtype_info(dtype)->onnx))
            return dtype;
    }
    return OXA_UNDEFINED;
}

static struct type_flow from_named_dtype(const struct node_view *view, struct type_flow bound, int64_t id)
{
    const char *name = view->op->type.attribute;
    if (id <= OXA_UNDEFINED || id >= DTYPE_COUNT) {
        view_fault(view, FAULT_INVALID, NO_INDEX, "give an id of TensorProto.DataType; `onnx-audit dtypes` lists them",
                   "has %s=%lld, which is not a known dtype", name, (long long)id);
        return flow_new(TYPE_UNKNOWN);
    }
    if (bound.source != NO_INDEX && bound.type != TYPE_UNKNOWN && bound.type != id && bound.rival != id &&
        schema_find_attribute(view->schema, str_from(name)))
        view_fault(view, FAULT_TYPE_CONFLICT, bound.source, "make them agree, or leave the attribute out",
                   "has %s=%s, but '%s' is %s", name, dtype_info((oxa_dtype)id)->name,
                   VIEW_VALUE_NAME(view, bound.source), VIEW_TYPE_TEXT(view, bound.type));
    return flow_new((type_id)id);
}

struct type_flow type_by_attribute(const struct node_view *view, const struct type_query *query)
{
    op_inputs like = view->op->type.like;
    int64_t id = named_dtype(view->model, query->attribute);
    bool has_default = like || view->op->type.dtype;
    if (id != OXA_UNDEFINED || (query->attribute && query->attribute->kind == ATTRIBUTE_INT && !has_default))
        return from_named_dtype(view, query->by_variables, id);
    if (query->by_variables.type != TYPE_UNKNOWN || query->by_variables.source != NO_INDEX)
        return query->by_variables;
    struct type_flow flow = flow_from_input(view, like ? (uint32_t)__builtin_ctz(like) : NO_INDEX);
    return flow.source != NO_INDEX ? flow : flow_new(view->op->type.dtype);
}

struct type_flow type_of_element(const struct node_view *view, const struct type_query *query)
{
    (void)query;
    return flow_unwrap(view, flow_from_input(view, 0));
}
