/* What loaders ask of the inputs and outputs of functions, calls and subgraphs, beyond their types. */
#include "ops/ports.h"
#include "rules/spec/spec.h"

static void check_function_outputs(struct node_check *check, const struct function_instance *instance)
{
    struct rule_context *ctx = check->ctx;
    FOR_RANGE (i, function_body(ctx->model, instance->function)->outputs) {
        uint32_t value = ctx->model->operands.items[i];
        if (value == NO_INDEX)
            continue;
        bool is_repeated = !mark_reported(check->values, value, SEEN_AS_OUTPUT);
        bool is_input = (model_value(ctx->model, value)->flags & VALUE_GRAPH_INPUT) != 0;
        if ((is_repeated || is_input) && mark_reported(check->values, value, REPORTED_NODE))
            report_fault(ctx, is_input ? FAULT_INPUT_AS_RESULT : FAULT_REPEATED_RESULT, instance, NO_INDEX, value,
                         "is %s",
                         is_input ? "both an input and an output of its function" : "an output of its function twice");
    }
}

static void check_subgraph_outputs(struct node_check *check, const struct function_instance *instance, uint32_t graph)
{
    const struct model *model = check->ctx->model;
    FOR_RANGE (i, model_graph(model, graph)->outputs) {
        uint32_t value = model->operands.items[i];
        if (value != NO_INDEX && model_value(model, value)->graph != graph &&
            mark_reported(check->values, value, REPORTED_NODE))
            report_fault(check->ctx, FAULT_OUTER_RESULT, instance, model_graph(model, graph)->node, value,
                         "has a subgraph whose output is the outer value '%s' itself", SHOWN(value_name(model, value)));
    }
}

static void require_declaration(struct rule_context *ctx, const struct node_view *view, uint32_t value)
{
    if (value != NO_INDEX && model_value(ctx->model, value)->type == TYPE_UNKNOWN)
        report_fault(ctx, FAULT_UNTYPED_BODY, view->instance, view->index, value,
                     "has a body that gives '%s' no type, which %s needs", SHOWN(value_name(ctx->model, value)),
                     SHOWN(str_from(ctx->policy->name)));
}

/* A loader infers the types of a body's inputs and outputs, but for a condition that the Loop omits, and the results of
 * a SequenceMap. */
static void check_body_declarations(struct rule_context *ctx, const struct function_instance *instance,
                                    const struct graph *body)
{
    const uint32_t condition = 1;
    struct node_view view = view_of(ctx->types, instance, body->node);
    if (view.op->control == CONTROL_LOOP && model_operand(ctx->model, view.node->inputs, condition) == NO_INDEX)
        require_declaration(ctx, &view, model_operand(ctx->model, body->inputs, condition));
    for (uint32_t slot = 0; view.op->control == CONTROL_SEQUENCE_MAP && slot < body->outputs.count; slot++)
        require_declaration(ctx, &view, model_operand(ctx->model, body->outputs, slot));
}

static void check_call_outputs(struct rule_context *ctx, const struct function_instance *instance, uint32_t node)
{
    struct node_view view = view_of(ctx->types, instance, node);
    uint32_t wanted = view.op->control == CONTROL_CALL ? ports_of(&view, 0).results.count : 0;
    if (view.node->outputs.count < wanted)
        report_fault(ctx, FAULT_DROPPED_OUTPUTS, instance, node, NO_INDEX,
                     "has %u of its function's %u outputs, and %s needs all", view.node->outputs.count, wanted,
                     SHOWN(str_from(ctx->policy->name)));
}

static void report_shapeless(struct node_check *check, enum fault_kind kind, uint32_t graph, struct range operands)
{
    struct rule_context *ctx = check->ctx;
    const struct model *model = ctx->model;
    const struct function_instance *instance =
        &ctx->types->instances.items[ctx->types->first_instance[model_graph(model, graph)->function]];
    FOR_RANGE (i, operands) {
        uint32_t value = model->operands.items[i];
        if (value == NO_INDEX || (graph == MAIN_GRAPH && value_weight(model, value)) ||
            type_get(&ctx->types->table, types_of(ctx->types, value)).kind != TYPE_TENSOR ||
            !mark_reported(check->values, value, SEEN_WITH_SHAPE))
            continue;
        const char *rest = rule_text(ctx, "no declared shape, which %s needs", SHOWN(str_from(ctx->policy->name)));
        struct finding *finding = report_fault(ctx, kind, instance, NO_INDEX, value, "has %s", rest);
        finding->plural = rule_text(ctx, "have %s", rest);
    }
}

/* Of the main graph's inputs, of its outputs, or of every subgraph's outputs. */
static void check_interface_shapes(struct node_check *check, enum fault_kind kind)
{
    const struct model *model = check->ctx->model;
    bool is_input = kind == FAULT_SHAPELESS_INPUT;
    enum graph_kind where = kind == FAULT_SHAPELESS_BRANCH ? GRAPH_SUBGRAPH : GRAPH_MAIN;
    if (!fault_severity(check->ctx, kind, MAIN_GRAPH))
        return;
    for (uint32_t i = 0; i < model->declarations.count; i++) {
        const struct declaration *declaration = &model->declarations.items[i];
        if (model_graph(model, declaration->graph)->kind == where && declaration->shape.rank != RANK_UNKNOWN &&
            declaration->kind == (is_input ? DECLARED_INPUT : DECLARED_OUTPUT))
            check->values[declaration->value] |= SEEN_WITH_SHAPE;
    }
    for (uint32_t i = 0; i < model->graphs.count; i++) {
        const struct graph *graph = model_graph(model, i);
        if (graph->kind == where)
            report_shapeless(check, kind, i, is_input ? graph->inputs : graph->outputs);
    }
}

void check_signatures(struct node_check *check, const struct function_instance *instance)
{
    struct rule_context *ctx = check->ctx;
    if (instance->function != MAIN_FUNCTION) {
        check_function_outputs(check, instance);
    } else {
        check_interface_shapes(check, FAULT_SHAPELESS_INPUT);
        check_interface_shapes(check, FAULT_SHAPELESS_OUTPUT);
        check_interface_shapes(check, FAULT_SHAPELESS_BRANCH);
    }
    FOR_RANGE (i, ctx->model->functions.items[instance->function].graphs) {
        const struct graph *graph = model_graph(ctx->model, i);
        if (graph->node != NO_INDEX)
            check_subgraph_outputs(check, instance, i);
        if (graph->node != NO_INDEX && instance->reached && fault_severity(ctx, FAULT_UNTYPED_BODY, i))
            check_body_declarations(ctx, instance, graph);
    }
    if (instance->reached && ctx->model->functions.count > 1 &&
        fault_severity(ctx, FAULT_DROPPED_OUTPUTS, MAIN_GRAPH)) {
        FOR_RANGE (node, instance->nodes)
            check_call_outputs(ctx, instance, node);
    }
}
