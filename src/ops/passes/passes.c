#include "ops/passes/passes.h"

static pass_fault_set suspected_at(const struct node_view *view, enum known_op op, uint32_t slot, pass_fault_set faults)
{
    pass_fault_set suspected = 0;
    for (; faults; faults &= faults - 1) {
        int row = __builtin_ctz(faults);
        if (PASS_FAULTS[row].op == op && PASS_FAULTS[row].is_suspect(view, slot))
            suspected |= 1U << row;
    }
    return suspected;
}

static pass_fault_set suspected_of_nodes(const struct cleaned_graph *graph, const struct function_instance *instance,
                                         pass_fault_set faults)
{
    pass_fault_set suspected = 0;
    for (uint32_t row = 0; row < PASS_FAULT_COUNT; row++) {
        enum known_op op = PASS_FAULTS[row].op;
        if (!(faults >> row & 1) || graph->op_names[op] == NO_INDEX)
            continue;
        FOR_RANGE (node, instance->nodes) {
            if (model_node(graph->types->model, node)->op != graph->op_names[op])
                continue;
            struct node_view view = view_of(graph->types, instance, node);
            suspected |= suspected_at(&view, op, 0, 1U << row & ~suspected);
        }
    }
    return suspected;
}

static pass_fault_set suspected_of_weights(const struct cleaned_graph *graph, const struct function_instance *instance,
                                           pass_fault_set faults)
{
    const struct model *model = graph->types->model;
    pass_fault_set suspected = 0;
    for (uint32_t row = 0; row < PASS_FAULT_COUNT; row++)
        faults &= PASS_FAULTS[row].op == OP_OTHER ? faults : ~(1U << row);
    FOR_RANGE (index, instance->values) {
        const struct value *value = model_value(model, index);
        for (uint32_t i = 0; value->weight != NO_INDEX && i < value->readers.count; i++) {
            struct reader reader = model->readers.items[value->readers.first + i];
            struct node_view view = view_of(graph->types, instance, reader.node);
            suspected |= suspected_at(&view, OP_OTHER, reader.slot, faults & ~suspected);
        }
    }
    return suspected;
}

pass_fault_set passes_suspected(const struct cleaned_graph *graph, pass_fault_set faults)
{
    pass_fault_set suspected = 0;
    for (uint32_t index = 0; index < graph->types->instances.count; index++) {
        const struct function_instance *instance = &graph->types->instances.items[index];
        if (instance->reached)
            suspected |= suspected_of_nodes(graph, instance, faults & ~suspected) |
                         suspected_of_weights(graph, instance, faults & ~suspected);
    }
    return suspected;
}

void passes_match(const struct cleaned_graph *graph, const struct pass_fault *fault, pass_match_fn *found,
                  void *context)
{
    for (uint32_t index = 0; index < graph->nodes.count; index++) {
        struct cleaned_node *node = &graph->nodes.items[index];
        if (node->is_removed || (graph->scopes.items[node->scope].is_untaken && !fault->is_early))
            continue;
        uint32_t slots = fault->op == OP_OTHER ? node->inputs.count : node->op == fault->op;
        for (uint32_t slot = 0; slot < slots; slot++) {
            struct pass_match match = fault->match(graph, node, slot);
            if (match.node)
                found(context, fault, match);
        }
    }
}
