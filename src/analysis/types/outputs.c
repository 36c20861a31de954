/* The types of a node's outputs: from its schema's type variables and its operator's rule, and then its declarations.
 */
#include "analysis/types/engine.h"

/* Past the table's opset, the model knows better than the table. */
static bool trusts_declaration(const struct node_view *view, uint32_t value)
{
    uint32_t producer = model_value(view->model, value)->producer;
    return producer != NO_INDEX && (view->types->nodes[producer].flags & NODE_TOO_NEW);
}

static void meet_declaration(const struct node_view *view, uint32_t value, type_id declared, struct type_flow *flow)
{
    if (flow->type == TYPE_UNKNOWN || trusts_declaration(view, value))
        *flow = flow_new(declared);
    else if (flow->rival == declared)
        view->instance->value_states[value - view->instance->values.first] |= VALUE_EXCUSED;
    else if (model_graph(view->model, model_value(view->model, value)->graph)->kind != GRAPH_FUNCTION)
        flow->rival = declared;
}

void flow_assign(const struct node_view *view, uint32_t value, struct type_flow flow)
{
    if (value == NO_INDEX || value_weight(view->model, value))
        return;
    const struct function_instance *instance = view->instance;
    uint32_t row = value - instance->values.first;
    ASSERT(row < instance->values.count);
    type_id declared = instance->of_value[row];
    if (declared == flow.type)
        flow.rival = TYPE_UNKNOWN;
    else if (declared != TYPE_UNKNOWN)
        meet_declaration(view, value, declared, &flow);
    instance->of_value[row] = flow.type;

    /* The source of a call's output may be inside the callee. */
    uint32_t source_row = flow.source - instance->values.first;
    if (flow.source != NO_INDEX)
        instance->causes[row] = source_row < instance->values.count ? instance->causes[source_row] : flow.source;
    if (flow.rival != TYPE_UNKNOWN)
        view->type_store->rivals[value] = flow.rival;
}

/* What a node's inputs make of its schema's type variables. */
struct variables {
    uint32_t bound; /* a bit for each */
    struct type_flow flows[SCHEMA_MAX_VARIABLES];
};

/* Where one operand's type is forbidden, that is the fault, and the other's type goes on. */
static struct type_flow merge_operands(const struct node_view *view, const struct formal *formal, struct type_flow a,
                                       struct type_flow b)
{
    if (a.type != b.type && a.type != TYPE_UNKNOWN && b.type != TYPE_UNKNOWN) {
        bool takes_a = formal_allows(formal, &view->types->table, a.type);
        bool takes_b = formal_allows(formal, &view->types->table, b.type);
        if (takes_a != takes_b)
            return takes_a ? a : b;
    }
    return flow_merge(view, a, b, "needs operands of one type");
}

static void bind_variables(const struct node_view *view, struct variables *variables)
{
    variables->bound = 0;
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        const struct formal *formal = schema_input(view->schema, slot);
        struct type_flow flow = flow_from_input(view, slot);
        if (!formal || !formal->homogeneous || flow.source == NO_INDEX)
            continue;
        struct type_flow *bound = &variables->flows[formal->variable];
        *bound = variables->bound >> formal->variable & 1 ? merge_operands(view, formal, *bound, flow) : flow;
        variables->bound |= UINT32_C(1) << formal->variable;
    }
}

static struct type_flow variables_output(const struct variables *variables, const struct formal *formal, type_id only)
{
    bool is_bound = formal->variable_name && formal->homogeneous && (variables->bound >> formal->variable & 1);
    struct type_flow bound = is_bound ? variables->flows[formal->variable] : flow_new(TYPE_UNKNOWN);
    return only != TYPE_UNKNOWN && only != bound.type ? flow_new(only) : bound;
}

void type_operator(struct inference *inference, const struct node_view *view)
{
    struct variables variables;
    bind_variables(view, &variables);
    if (view->op->control) {
        type_control_outputs(inference, view);
        return;
    }
    const char *name = view->op->type.attribute;
    const struct attribute *written = name ? model_find_attribute(view->model, view->node->attributes, name) : NULL;
    struct type_query query = {.attribute = written ? instance_resolve(view->model, view->instance, written) : NULL};
    bool awaits_a_caller = written && !query.attribute && !view->instance->reached;
    type_rule_fn *rule = awaits_a_caller ? NULL : view->op->type.infer;
    for (; query.slot < view->node->outputs.count; query.slot++) {
        uint32_t value = view_output(view, query.slot);
        const struct formal *formal = schema_output(view->schema, query.slot);
        if (value == NO_INDEX || !formal || value_weight(view->model, value))
            continue;
        type_id only = (type_id)formal_only_dtype(formal);
        struct type_flow flow = variables_output(&variables, formal, only);
        if (rule && query.slot >= view->op->type.first_output && only == TYPE_UNKNOWN) {
            query.by_variables = flow;
            flow = rule(view, &query);
        }
        flow_assign(view, value, flow);
    }
}

/* Exporters declare a stand-in for a dtype that they lack, such as uint8 for float8. */
void type_without_schema(const struct node_view *view)
{
    const char *name = view->op->type.attribute;
    struct type_query query = {.attribute = name ? view_attribute(view, name) : NULL,
                               .by_variables = flow_new(TYPE_UNKNOWN)};
    for (; query.slot < view->node->outputs.count; query.slot++) {
        uint32_t value = view_output(view, query.slot);
        if (value == NO_INDEX || value_weight(view->model, value))
            continue;
        struct type_flow flow = view->op->type.infer(view, &query);
        if (flow.type != TYPE_UNKNOWN) {
            view->instance->of_value[value - view->instance->values.first] = TYPE_UNKNOWN;
            view->instance->value_states[value - view->instance->values.first] |= VALUE_EXCUSED;
        }
        flow_assign(view, value, flow);
    }
}
