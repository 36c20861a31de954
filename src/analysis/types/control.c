/* If, Loop, Scan and SequenceMap: types pass into their subgraphs and out again. */
#include "analysis/types/engine.h"
#include "base/number_text.h"

static enum type_kind kind_of(const struct node_view *view, type_id type)
{
    return type_get(&view->types->table, type).kind;
}

static bool is_optional_sequence(const struct node_view *view, type_id type)
{
    return kind_of(view, type) == TYPE_OPTIONAL &&
           kind_of(view, type_get(&view->types->table, type).element) == TYPE_SEQUENCE;
}

/* A Loop's own inputs are the number of the turn and the condition. */
static struct type_flow body_input(const struct node_view *view, const struct ports *ports, uint32_t slot)
{
    if (slot < ports->own_inputs) {
        struct type_flow own = flow_from_input(view, slot);
        type_id type = slot == 0 ? OXA_INT64 : OXA_BOOL;
        return own.type == type ? own : flow_new(type);
    }
    struct type_flow flow = flow_from(view, ports->arguments, slot - ports->own_inputs);
    bool is_mapped = view->op->control == CONTROL_SEQUENCE_MAP && kind_of(view, flow.type) == TYPE_SEQUENCE;
    return is_mapped ? flow_unwrap(view, flow) : flow;
}

static void type_graph_inputs(struct inference *inference, const struct graph *graph)
{
    if (graph->node == NO_INDEX)
        return;
    struct node_view view = inference_view(inference, graph->node);
    if (!view.schema || ports_count(&view) != 1)
        return;
    struct ports ports = ports_of(&view, 0);
    for (uint32_t slot = 0; slot < graph->inputs.count; slot++) {
        struct type_flow declared = flow_from(&view, graph->inputs, slot);
        struct type_flow given = body_input(&view, &ports, slot);
        /* Loaders do not look inside an optional sequence here, so the body keeps the type that it declares. */
        if (declared.type == given.type || !is_optional_sequence(&view, declared.type) ||
            !is_optional_sequence(&view, given.type))
            flow_assign(&view, model_operand(view.model, graph->inputs, slot), given);
    }
}

void enter_graph(struct inference *inference, uint32_t graph)
{
    const struct graph *graphs = inference->model->graphs.items;
    uint32_t stamp = inference->instance->index + 1;
    while (inference->entered[graph] != stamp) {
        uint32_t outermost = graph;
        while (graphs[outermost].node != NO_INDEX && inference->entered[graphs[outermost].parent] != stamp)
            outermost = graphs[outermost].parent;
        inference->entered[outermost] = stamp;
        type_graph_inputs(inference, &graphs[outermost]);
    }
}

static bool check_count(const struct node_view *view, const char *name, const char *noun, uint32_t count,
                        int64_t wanted)
{
    if (count != wanted)
        view_fault(view, FAULT_INVALID, NO_INDEX, "make the node and its subgraph match",
                   "needs a %s with %lld %s%s, but it has %u", name, (long long)wanted, noun, plural(wanted), count);
    return count == wanted;
}

/* Types the subgraph's inputs. If it does not fit its node, `ports` is left without it. */
static void enter_subgraph(struct inference *inference, const struct node_view *view, struct ports *ports)
{
    if (ports->graph == NO_INDEX)
        return;
    enter_graph(inference, ports->graph);
    const struct graph *graph = model_graph(view->model, ports->graph);
    uint32_t wanted = ports->own_inputs ? view->node->inputs.count : ports->arguments.count;
    /* Before IR 4, initializers were listed after the real inputs. */
    uint32_t count = graph->inputs.count;
    while (count > wanted && value_weight(view->model, model_operand(view->model, graph->inputs, count - 1)))
        count--;
    if (!check_count(view, ports->name, "input", count, wanted) ||
        !check_count(view, ports->name, "output", graph->outputs.count,
                     (int64_t)view->node->outputs.count + ports->own_outputs)) {
        ports->graph = NO_INDEX;
        ports->parameters = ports->results = (struct range){0};
    }
}

static void type_if(struct inference *inference, const struct node_view *view)
{
    struct ports yes = ports_of(view, 0);
    struct ports no = ports_of(view, 1);
    enter_subgraph(inference, view, &yes);
    enter_subgraph(inference, view, &no);
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++) {
        struct type_flow a = flow_from(view, yes.results, slot);
        struct type_flow b = flow_from(view, no.results, slot);
        flow_assign(view, view_output(view, slot), flow_merge(view, a, b, "needs its branches to give one type"));
    }
}

static void note_carried_optional(const struct node_view *view, struct type_flow initial, type_id in_body)
{
    view_fault(view, FAULT_CARRIED_OPTIONAL, initial.source, "give them one dtype",
               "is given '%s' as %s, but its body carries %s", VIEW_VALUE_NAME(view, initial.source),
               VIEW_TYPE_TEXT(view, initial.type), VIEW_TYPE_TEXT(view, in_body));
}

/* A loop may fill an optional sequence, and then gives the sequence itself. Loaders allow that of no other optional. */
static struct type_flow carry(const struct node_view *view, const struct ports *ports, uint32_t slot)
{
    struct type_flow initial = flow_from(view, ports->arguments, slot);
    struct type_flow next = flow_from(view, ports->results, slot);
    if (is_optional_sequence(view, initial.type)) {
        type_id taken = flow_from(view, ports->parameters, slot).type;
        bool is_filled = kind_of(view, next.type) == TYPE_SEQUENCE;
        if (is_optional_sequence(view, taken) && taken != initial.type)
            note_carried_optional(view, initial, taken);
        else if (is_filled && next.type != flow_unwrap(view, initial).type)
            note_carried_optional(view, initial, next.type);
        if (is_filled)
            return next;
    }
    return flow_merge(view, initial, next, "needs its body to keep the type of each value that it carries");
}

/* What the turns give one by one is stacked, or put in a sequence. */
static struct type_flow gather(const struct node_view *view, struct type_flow each)
{
    if (each.type != TYPE_UNKNOWN && kind_of(view, each.type) != TYPE_TENSOR) {
        view_fault(view, FAULT_INVALID, each.source, "give a tensor, or carry it through a Loop",
                   "gathers '%s' from each turn, which must be a tensor, but is %s", VIEW_VALUE_NAME(view, each.source),
                   VIEW_TYPE_TEXT(view, each.type));
        return flow_new(TYPE_UNKNOWN);
    }
    return view->op->control == CONTROL_SEQUENCE_MAP ? flow_wrap(view, each, TYPE_SEQUENCE) : each;
}

static void type_iteration(struct inference *inference, const struct node_view *view)
{
    struct ports ports = ports_of(view, 0);
    uint32_t outputs = view->node->outputs.count;
    if (ports.carried < 0)
        view_fault(view, FAULT_INVALID, NO_INDEX, "correct num_scan_inputs",
                   "has a num_scan_inputs that does not fit its %u input%s", ports.arguments.count,
                   plural(ports.arguments.count));
    if (ports.carried > outputs)
        view_fault(view, FAULT_INVALID, NO_INDEX, "give it an output for each",
                   "carries %lld values, but has %u output%s", (long long)ports.carried, outputs, plural(outputs));
    enter_subgraph(inference, view, &ports);
    for (uint32_t slot = 0; slot < outputs; slot++)
        flow_assign(view, view_output(view, slot),
                    slot < ports.carried ? carry(view, &ports, slot)
                                         : gather(view, flow_from(view, ports.results, slot)));
}

void type_control_outputs(struct inference *inference, const struct node_view *view)
{
    if (view->op->control == CONTROL_IF)
        type_if(inference, view);
    else
        type_iteration(inference, view);
}
