#include "ops/passes/passes.h"

static bool has_suspect_node(const struct cleaned_graph *graph, const struct function_instance *instance,
                             const struct pass_fault *fault)
{
    name_id op = graph->op_names[fault->op];
    if (op == NO_INDEX)
        return false;
    FOR_RANGE (node, instance->nodes) {
        name_id own = model_node(graph->types->model, node)->op;
        if (fault->suspects_casts ? own != graph->op_names[OP_CAST] && own != graph->op_names[OP_CAST_LIKE] : own != op)
            continue;
        struct node_view view = view_of(graph->types, instance, node);
        if (fault->is_suspect(&view))
            return true;
    }
    return false;
}

static bool is_suspected(const struct cleaned_graph *graph, const struct pass_fault *fault)
{
    const struct types *types = graph->types;
    const struct model *model = types->model;
    for (uint32_t index = 0; fault->is_suspect_weight && index < model->weights.count; index++)
        if (fault->is_suspect_weight(model, model_value(model, model->weights.items[index].value)))
            return true;
    for (uint32_t index = 0; fault->is_suspect && index < types->instances.count; index++)
        if (types->instances.items[index].reached && has_suspect_node(graph, &types->instances.items[index], fault))
            return true;
    return false;
}

pass_fault_set passes_suspected(const struct cleaned_graph *graph, pass_fault_set faults)
{
    pass_fault_set suspected = 0;
    for (uint32_t row = 0; row < PASS_FAULT_COUNT; row++)
        if (faults >> row & 1 && is_suspected(graph, &PASS_FAULTS[row]))
            suspected |= 1U << row;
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
