/* What the places of the nodes mean for the values between them. */
#include "ops/op.h"
#include "rules/target/places.h"

bool value_has_kernels(const struct rule_context *ctx, const struct function_instance *instance, uint32_t value)
{
    const struct value *row = model_value(ctx->model, value);
    FOR_RANGE (i, row->readers)
        if (place_of(ctx, instance, ctx->model->readers.items[i].node) >= PLACE_FALLBACK)
            return false;
    return row->producer == NO_INDEX || place_of(ctx, instance, row->producer) < PLACE_FALLBACK;
}

static bool lacks_operator(const struct rule_context *ctx, const struct function_instance *instance, uint32_t node)
{
    if (node == NO_INDEX || place_of(ctx, instance, node) < PLACE_FALLBACK)
        return false;
    struct node_view view = analysis_view(ctx->analysis, instance, node);
    struct candidate candidate = candidate_of(ctx, ctx->policy, &view);
    return candidate.support.kind == ENTRY_KERNELS && candidate.support.table && !candidate.support.kernels.count;
}

bool value_lacks_operator(const struct rule_context *ctx, const struct function_instance *instance, uint32_t value)
{
    const struct value *row = model_value(ctx->model, value);
    FOR_RANGE (i, row->readers)
        if (lacks_operator(ctx, instance, ctx->model->readers.items[i].node))
            return true;
    return lacks_operator(ctx, instance, row->producer);
}

struct reach {
    bool *used, *reaches; /* by value */
};

static void mark(struct reach reach, uint32_t value, bool reaches)
{
    if (value != NO_INDEX) {
        reach.used[value] = true;
        reach.reaches[value] |= reaches;
    }
}

static uint32_t inputs_on_host(const struct rule_context *ctx, const struct node_view *view)
{
    bool reads_weight = false;
    for (uint32_t slot = 0; slot < view->node->inputs.count && !reads_weight; slot++)
        reads_weight = value_weight(ctx->model, view_input(view, slot)) != NULL;
    if (!reads_weight)
        return 0;
    struct candidate candidate = candidate_of(ctx, ctx->policy, view);
    return host_inputs(&candidate);
}

/* What a node only passes on gets as far as its outputs do, and those are marked already. */
static void mark_operands(const struct rule_context *ctx, struct reach reach, const struct node_view *view,
                          enum place place)
{
    bool stays = place == PLACE_FALLBACK || place == PLACE_FOLDED;
    bool output_reaches = false;
    for (uint32_t slot = 0; slot < view->node->outputs.count; slot++) {
        uint32_t output = view_output(view, slot);
        mark(reach, output, !stays);
        output_reaches |= output != NO_INDEX && reach.reaches[output];
    }
    uint32_t on_host = stays ? 0 : inputs_on_host(ctx, view);
    for (uint32_t slot = 0; slot < view->node->inputs.count; slot++) {
        bool is_passed = place == PLACE_FOLDED || op_has(view->op->moved | view->op->picked, slot);
        if (stays)
            mark(reach, view_input(view, slot), view->op->control || (is_passed && output_reaches));
        else
            mark(reach, view_input(view, slot), slot >= KERNEL_HOST_INPUTS || !(on_host >> slot & 1));
    }
}

static void mark_instance(const struct rule_context *ctx, struct reach reach, const struct function_instance *instance)
{
    /* What leaves a subgraph or a function is not followed. */
    FOR_RANGE (graph, ctx->model->functions.items[instance->function].graphs)
        FOR_RANGE (i, graph == MAIN_GRAPH ? (struct range){0} : model_graph(ctx->model, graph)->outputs)
            mark(reach, ctx->model->operands.items[i], true);
    for (uint32_t position = instance->nodes.first + instance->nodes.count; position-- > instance->nodes.first;) {
        struct node_view view = analysis_view(ctx->analysis, instance, ctx->types->order[position]);
        enum place place = place_of(ctx, instance, view.index);
        if (place != PLACE_NONE)
            mark_operands(ctx, reach, &view, place);
    }
}

bool *find_spared_values(const struct rule_context *ctx)
{
    size_t count = (size_t)ctx->model->values.count + 1;
    struct reach reach = {calloc(count, sizeof(bool)), calloc(count, sizeof(bool))};
    if (!reach.used || !reach.reaches) {
        free(reach.used);
        free(reach.reaches);
        return NULL;
    }
    for (uint32_t i = 0; ctx->places && i < ctx->types->instances.count; i++)
        mark_instance(ctx, reach, &ctx->types->instances.items[i]);
    for (size_t value = 0; value < count; value++)
        reach.used[value] &= !reach.reaches[value];
    free(reach.reaches);
    return reach.used;
}
