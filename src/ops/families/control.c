/* Operators that run subgraphs, and the mapping of their operands. */
#include "ops/ports.h"
#include "ops/rule/attribute_rule.h"

static void check_scan(struct node_view *view)
{
    struct ports ports = ports_of(view, 0);
    if (ports.carried < 0 || !view_attribute(view, "num_scan_inputs"))
        return;
    int64_t inputs = ports.arguments.count - ports.carried;
    int64_t outputs = view->node->outputs.count - ports.carried;
    view_check_length(view, "directions", inputs, "one for each scanned input");
    view_check_length(view, "scan_input_axes", inputs, "one for each scanned input");
    view_check_length(view, "scan_input_directions", inputs, "one for each scanned input");
    view_check_length(view, "scan_output_axes", outputs, "one for each scanned output");
    view_check_length(view, "scan_output_directions", outputs, "one for each scanned output");
}

/* The branch that an importer takes alone, because the condition is stored; else NO_INDEX. */
static uint32_t stored_choice(const struct node_view *view)
{
    if (view->op->control != CONTROL_IF || !value_weight(view->model, view_input(view, 0)))
        return NO_INDEX;
    return ports_of(view, element_is(view_scalar(view, 0, ELEMENT_NOT_KNOWN), 0)).graph;
}

static bool is_in_unchosen_branch(const struct node_view *view)
{
    for (uint32_t graph = view->node->graph; model_graph(view->model, graph)->node != NO_INDEX;
         graph = model_graph(view->model, graph)->parent) {
        struct node_view owner = view_of(view->types, view->instance, model_graph(view->model, graph)->node);
        owner.source = view->source;
        uint32_t chosen = stored_choice(&owner);
        if (chosen != NO_INDEX && chosen != graph)
            return true;
    }
    return false;
}

static void check_if(struct node_view *view)
{
    struct range yes = ports_of(view, 0).results;
    struct range no = ports_of(view, 1).results;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++) {
        int32_t then_rank = view_abstract(view, model_operand(view->model, yes, slot), false)->shape.rank;
        int32_t else_rank = view_abstract(view, model_operand(view->model, no, slot), false)->shape.rank;
        if (then_rank < 0 || else_rank < 0 || then_rank == else_rank)
            continue;
        if (stored_choice(view) == NO_INDEX && !is_in_unchosen_branch(view))
            view_fault(view, FAULT_BRANCH_RANKS, view_output(view, slot), NULL,
                       "gives an output rank %d in one branch and rank %d in the other", then_rank, else_rank);
        return;
    }
}

const struct op_info CONTROL_OPS[] = {
    {"If", ONNX, .control = CONTROL_IF, FOLDS, .check = check_if, .sizes = IN(0)},
    {"Loop", ONNX, .control = CONTROL_LOOP, FOLDS, .sizes = IN(0) | IN(1), .count_limit = IN(0)},
    {"Scan", ONNX, .control = CONTROL_SCAN, FOLDS, .check = check_scan,
     ATTRIBUTES(FLAG("directions"), FLAG("scan_input_directions"), FLAG("scan_output_directions"))},
    {"SequenceMap", ONNX, .control = CONTROL_SEQUENCE_MAP, FOLDS},
    {0},
};

uint32_t ports_count(const struct node_view *view)
{
    return view->op->control == CONTROL_IF ? 2 : view->op->control != CONTROL_NONE;
}

/* A graph that a caller passes as an attribute belongs to another function, whose values this instance lacks. */
static uint32_t own_graph(const struct node_view *view, const char *name)
{
    if (view->op->control == CONTROL_CALL)
        return view->model->functions.items[view->node->callee].graphs.first;
    struct range graphs = attribute_graphs(model_find_attribute(view->model, view->node->attributes, name));
    return graphs.count ? graphs.first : NO_INDEX;
}

struct ports ports_of(const struct node_view *view, uint32_t branch)
{
    ASSERT(branch < ports_count(view));
    struct ports ports = {.name = "body", .arguments = view->node->inputs, .condition = NO_INDEX};
    if (view->op->control == CONTROL_IF) {
        ports.name = branch == 0 ? "then_branch" : "else_branch";
        ports.arguments.count = 0;
    } else if (view->op->control == CONTROL_LOOP) {
        ports.own_inputs = 2;
        ports.own_outputs = 1;
        ports.arguments = range_after(ports.arguments, ports.own_inputs);
        ports.carried = ports.arguments.count;
    } else if (view->op->control == CONTROL_SCAN) {
        /* The first version takes the lengths of its sequences first. */
        ports.arguments = range_after(ports.arguments, view->schema && view->schema->input_count > 1);
        int64_t scanned = view_int(view, "num_scan_inputs", ports.arguments.count);
        ports.carried = scanned < 0 ? -1 : ports.arguments.count - scanned;
    }
    ports.graph = own_graph(view, ports.name);
    if (ports.graph == NO_INDEX)
        return ports;
    const struct graph *graph = model_graph(view->model, ports.graph);
    ports.parameters = range_after(graph->inputs, ports.own_inputs);
    ports.results = range_after(graph->outputs, ports.own_outputs);
    if (ports.own_outputs)
        ports.condition = model_operand(view->model, graph->outputs, 0);
    return ports;
}
