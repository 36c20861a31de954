/* If, Loop, Scan and SequenceMap: types pass into their subgraphs and out again. */
#include "analysis/types/detail.h"
#include "base/printable.h"
#include "base/units.h"

enum {
    LOOP_OWN_INPUTS = 2 /* the trip count and the condition */
};

/* NULL if absent, or if it is the caller's, whose types this instance does not hold. */
static const struct graph *subgraph(const struct inference *inference, uint32_t node, const char *name)
{
    const struct model *model = inference->model;
    struct range graphs = attribute_graphs(model_find_attribute(model, model->nodes.items[node].attributes, name));
    return graphs.count ? &model->graphs.items[graphs.first] : NULL;
}

/* The inputs that the body gets. The first version of Scan has one more, the lengths. */
static struct range passed_inputs(const struct inference *inference, uint32_t node)
{
    struct range inputs = inference->model->nodes.items[node].inputs;
    if (operator_control(inference->types, node) == CONTROL_SCAN && inputs.count &&
        types_schema(inference->types, node)->input_count > 1)
        return (struct range){inputs.first + 1, inputs.count - 1};
    return inputs;
}

static struct type_flow body_input(const struct inference *inference, uint32_t node, uint32_t slot)
{
    enum control control = operator_control(inference->types, node);
    struct type_flow flow = flow_from(inference, passed_inputs(inference, node), slot);
    if (control == CONTROL_LOOP && slot < LOOP_OWN_INPUTS) {
        type_id type = slot == 0 ? OXA_INT64 : OXA_BOOL;
        return flow.type == type ? flow : flow_new(type);
    }
    if (control == CONTROL_SEQUENCE_MAP && type_get(&inference->types->table, flow.type).kind == TYPE_SEQUENCE)
        return flow_unwrap(inference, flow);
    return flow;
}

static bool is_optional_sequence(const struct inference *inference, type_id id)
{
    const struct type_table *table = &inference->types->table;
    struct type type = type_get(table, id);
    return type.kind == TYPE_OPTIONAL && type_get(table, type.element).kind == TYPE_SEQUENCE;
}

static void type_graph_inputs(struct inference *inference, const struct graph *graph)
{
    enum control control = graph->node == NO_INDEX ? CONTROL_NONE : operator_control(inference->types, graph->node);
    if (control == CONTROL_NONE || control == CONTROL_IF)
        return;
    for (uint32_t slot = 0; slot < graph->inputs.count; slot++) {
        struct type_flow declared = flow_from(inference, graph->inputs, slot);
        struct type_flow given = body_input(inference, graph->node, slot);
        /* Loaders do not look inside an optional sequence here, so the body keeps the type that it declares. */
        if (declared.type == given.type || !is_optional_sequence(inference, declared.type) ||
            !is_optional_sequence(inference, given.type))
            flow_assign(inference, model_operand(inference->model, graph->inputs, slot), given);
    }
}

void enter_graph(struct inference *inference, uint32_t graph)
{
    const struct graph *graphs = inference->model->graphs.items;
    uint32_t stamp = inference->instance_index + 1;
    while (inference->entered[graph] != stamp) {
        uint32_t outermost = graph;
        while (graphs[outermost].node != NO_INDEX && inference->entered[graphs[outermost].parent] != stamp)
            outermost = graphs[outermost].parent;
        inference->entered[outermost] = stamp;
        type_graph_inputs(inference, &graphs[outermost]);
    }
}

static bool check_count(struct inference *inference, uint32_t node, const char *name, const char *noun, uint32_t count,
                        int64_t wanted)
{
    if (count != wanted)
        record_fault(inference, FAULT_INVALID, node, NO_INDEX, "make the node and its subgraph match",
                     "needs a %s with %lld %s%s, but it has %u", name, (long long)wanted, noun, plural(wanted), count);
    return count == wanted;
}

/* A subgraph that fits its node, with its inputs typed; else NULL. */
static const struct graph *fitting_subgraph(struct inference *inference, uint32_t node, const char *name,
                                            uint32_t inputs, int64_t outputs)
{
    const struct model *model = inference->model;
    const struct graph *graph = subgraph(inference, node, name);
    if (!graph)
        return NULL;
    enter_graph(inference, (uint32_t)(graph - model->graphs.items));
    /* Before IR 4, initializers were listed after the real inputs. */
    uint32_t count = graph->inputs.count;
    for (; count > inputs; count--) {
        uint32_t last = model_operand(model, graph->inputs, count - 1);
        if (last == NO_INDEX || model->values.items[last].weight == NO_INDEX)
            break;
    }
    bool fits = check_count(inference, node, name, "input", count, inputs) &&
                check_count(inference, node, name, "output", graph->outputs.count, outputs);
    return fits ? graph : NULL;
}

static void type_if(struct inference *inference, uint32_t node, struct range outputs)
{
    const struct graph *yes = fitting_subgraph(inference, node, "then_branch", 0, outputs.count);
    const struct graph *no = fitting_subgraph(inference, node, "else_branch", 0, outputs.count);
    for (uint32_t slot = 0; slot < outputs.count && (yes || no); slot++) {
        struct type_flow a = flow_from(inference, (yes ? yes : no)->outputs, slot);
        struct type_flow b = flow_from(inference, (no ? no : yes)->outputs, slot);
        flow_assign(inference, model_operand(inference->model, outputs, slot),
                    flow_merge(inference, node, a, b, "needs its branches to give one type"));
    }
}

/* A carried value as the node is given it, as the body takes it, and as the body gives it back. */
struct carried_state {
    struct type_flow initial, taken, next;
};

static void note_overlooked(struct inference *inference, uint32_t node, struct type_flow initial, type_id in_body)
{
    const struct type_table *table = &inference->types->table;
    record_fault(inference, FAULT_OVERLOOKED, node, initial.source, "give them one dtype",
                 "is given '%s' as %s, but its body carries %s", SHOWN(value_name(inference->model, initial.source)),
                 TYPE_TEXT(table, initial.type), TYPE_TEXT(table, in_body));
}

/* A loop may fill an optional sequence, and then gives the sequence itself. Loaders allow that of no other optional. */
static struct type_flow carry(struct inference *inference, uint32_t node, struct carried_state state)
{
    if (is_optional_sequence(inference, state.initial.type)) {
        bool is_filled = type_get(&inference->types->table, state.next.type).kind == TYPE_SEQUENCE;
        if (is_optional_sequence(inference, state.taken.type) && state.taken.type != state.initial.type)
            note_overlooked(inference, node, state.initial, state.taken.type);
        else if (is_filled && state.next.type != flow_unwrap(inference, state.initial).type)
            note_overlooked(inference, node, state.initial, state.next.type);
        if (is_filled)
            return state.next;
    }
    return flow_merge(inference, node, state.initial, state.next,
                      "needs its body to keep the type of each value that it carries");
}

/* What the turns give one by one is stacked, or put in a sequence. */
static struct type_flow gather(struct inference *inference, uint32_t node, enum control control, struct type_flow each)
{
    const struct type_table *table = &inference->types->table;
    if (each.type != TYPE_UNKNOWN && type_get(table, each.type).kind != TYPE_TENSOR) {
        record_fault(inference, FAULT_INVALID, node, each.source, "give a tensor, or carry it through a Loop",
                     "gathers '%s' from each turn, which must be a tensor, but is %s",
                     SHOWN(value_name(inference->model, each.source)), TYPE_TEXT(table, each.type));
        return flow_new(TYPE_UNKNOWN);
    }
    return control == CONTROL_SEQUENCE_MAP ? flow_wrap(inference, each, TYPE_SEQUENCE) : each;
}

/* How many of the inputs are carried from one turn to the next. Negative if the node makes no sense. */
static int64_t carried_count(const struct inference *inference, uint32_t index, enum control control)
{
    const struct node *node = &inference->model->nodes.items[index];
    int64_t inputs = passed_inputs(inference, index).count;
    if (control == CONTROL_LOOP)
        return inputs - LOOP_OWN_INPUTS;
    if (control == CONTROL_SEQUENCE_MAP)
        return 0;
    const struct attribute *scanned =
        instance_attribute(inference->types, inference->instance, node, "num_scan_inputs");
    int64_t count = attribute_int(inference->model, scanned, inputs);
    return count < 0 ? -1 : inputs - count;
}

static void type_iteration(struct inference *inference, uint32_t node, enum control control, struct range outputs)
{
    struct range inputs = passed_inputs(inference, node);
    uint32_t own_inputs = control == CONTROL_LOOP ? LOOP_OWN_INPUTS : 0;
    uint32_t own_outputs = control == CONTROL_LOOP ? 1 : 0;
    int64_t carried = carried_count(inference, node, control);
    if (carried < 0 && control == CONTROL_SCAN)
        record_fault(inference, FAULT_INVALID, node, NO_INDEX, "correct num_scan_inputs",
                     "has a num_scan_inputs that does not fit its %u input%s", inputs.count, plural(inputs.count));
    if (carried > outputs.count)
        record_fault(inference, FAULT_INVALID, node, NO_INDEX, "give it an output for each",
                     "carries %lld values, but has %u output%s", (long long)carried, outputs.count,
                     plural(outputs.count));
    const struct graph *found =
        fitting_subgraph(inference, node, "body", inputs.count, (int64_t)outputs.count + own_outputs);
    const struct graph body = found ? *found : (struct graph){0};
    for (uint32_t slot = 0; slot < outputs.count; slot++) {
        struct carried_state state = {.initial = flow_from(inference, inputs, slot + own_inputs),
                                      .taken = flow_from(inference, body.inputs, slot + own_inputs),
                                      .next = flow_from(inference, body.outputs, slot + own_outputs)};
        struct type_flow flow =
            slot < carried ? carry(inference, node, state) : gather(inference, node, control, state.next);
        flow_assign(inference, model_operand(inference->model, outputs, slot), flow);
    }
}

void type_control_outputs(struct inference *inference, uint32_t node)
{
    enum control control = operator_control(inference->types, node);
    struct range outputs = inference->model->nodes.items[node].outputs;
    if (control == CONTROL_IF)
        type_if(inference, node, outputs);
    else
        type_iteration(inference, node, control, outputs);
}
