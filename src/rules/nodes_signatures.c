/* What loaders ask of the inputs and outputs of functions, calls and subgraphs, beyond their types. */
#include "rules/nodes_detail.h"

static void check_function_outputs(struct node_check *check, const struct function_instance *instance,
                                   const struct graph *body)
{
    struct rule_context *ctx = check->ctx;
    FOR_RANGE (i, body->outputs) {
        uint32_t value = ctx->model->operands.items[i];
        if (value == NO_INDEX)
            continue;
        bool is_repeated = !mark_reported(check->values, value, SEEN_AS_OUTPUT);
        bool is_input = (ctx->model->values.items[value].flags & VALUE_GRAPH_INPUT) != 0;
        if (!(is_repeated || is_input) || !mark_reported(check->values, value, REPORTED_NODE))
            continue;
        struct finding *finding =
            report_value(ctx, RULE_INVALID_NODE, value, "is %s of its function%s",
                         is_input ? "both an input and an output" : "an output", is_input ? "" : " twice");
        finding->key = "output";
        finding->help = "give the output a name of its own, through an Identity node";
        finding->severity = severity_of_signature(ctx, instance, is_input ? severity_by_loader(ctx) : SEVERITY_ERROR);
    }
}

static void check_subgraph_outputs(struct node_check *check, const struct function_instance *instance, uint32_t graph)
{
    const struct model *model = check->ctx->model;
    FOR_RANGE (i, model->graphs.items[graph].outputs) {
        uint32_t value = model->operands.items[i];
        if (model->values.items[value].graph == graph || !mark_reported(check->values, value, REPORTED_NODE))
            continue;
        struct finding *finding =
            report_node(check->ctx, RULE_INVALID_NODE, model->graphs.items[graph].node, value,
                        "has a subgraph whose output is the outer value '%s' itself", SHOWN(value_name(model, value)));
        finding->help = "pass it through an Identity node inside the subgraph";
        finding->severity = severity_in(instance, severity_by_loader(check->ctx));
    }
}

static void require_declaration(struct rule_context *ctx, uint32_t node, uint32_t value)
{
    if (value == NO_INDEX || ctx->model->values.items[value].type != TYPE_UNKNOWN)
        return;
    struct finding *finding =
        report_node(ctx, RULE_INVALID_NODE, node, value, "has a body that gives '%s' no type, which %s needs",
                    SHOWN(value_name(ctx->model, value)), SHOWN(str_from(ctx->policy->name)));
    finding->key = "undeclared";
    finding->help = "declare its type in the body";
}

/* A loader infers the types of a body's inputs and outputs, but for these. */
static void check_body_declarations(struct rule_context *ctx, const struct graph *body)
{
    const uint32_t condition = 1;
    const struct model *model = ctx->model;
    const struct node *node = &model->nodes.items[body->node];
    if (node_is(model, node, "Loop") && model_operand(model, node->inputs, condition) == NO_INDEX)
        require_declaration(ctx, body->node, model_operand(model, body->inputs, condition));
    if (node_is(model, node, "SequenceMap")) {
        FOR_RANGE (i, body->outputs)
            require_declaration(ctx, body->node, model->operands.items[i]);
    }
}

/* The specification lets a call drop its last outputs. */
static void check_call_outputs(struct rule_context *ctx, uint32_t call)
{
    const struct model *model = ctx->model;
    const struct node *node = &model->nodes.items[call];
    if (node->callee == NO_INDEX)
        return;
    uint32_t wanted = model->graphs.items[model->functions.items[node->callee].graphs.first].outputs.count;
    if (node->outputs.count >= wanted)
        return;
    struct finding *finding =
        report_node(ctx, RULE_INVALID_NODE, call, NO_INDEX, "has %u of its function's %u outputs, and %s needs all",
                    node->outputs.count, wanted, SHOWN(str_from(ctx->policy->name)));
    finding->key = "outputs";
    finding->help = "list every output; one that is not needed may have an empty name";
}

void check_signatures(struct node_check *check, const struct function_instance *instance)
{
    struct rule_context *ctx = check->ctx;
    const struct function *function = &ctx->model->functions.items[instance->function];
    bool is_loaded = instance->reached && loader_is_known(ctx);
    FOR_RANGE (i, function->graphs) {
        const struct graph *graph = &ctx->model->graphs.items[i];
        if (graph->kind == GRAPH_FUNCTION)
            check_function_outputs(check, instance, graph);
        if (graph->node != NO_INDEX)
            check_subgraph_outputs(check, instance, i);
        if (graph->node != NO_INDEX && is_loaded)
            check_body_declarations(ctx, graph);
    }
    if (is_loaded && ctx->model->functions.count > 1) {
        FOR_RANGE (node, function->nodes)
            check_call_outputs(ctx, node);
    }
}
