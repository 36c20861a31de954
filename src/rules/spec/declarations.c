/* Declared types against inferred ones. */
#include "rules/spec/spec.h"

/* A sparse weight feeds operators as a dense tensor, and may be declared as either. */
static bool agrees(const struct rule_context *ctx, const struct declaration *declaration, type_id type)
{
    const struct weight *weight = value_weight(ctx->model, declaration->value);
    struct type declared = type_get(&ctx->types->table, declaration->type);
    if (declared.kind == TYPE_SPARSE && weight && weight->indices != NO_INDEX)
        return declared.dtype == type_get(&ctx->types->table, type).dtype;
    return types_agree(ctx->types, declaration->type, type);
}

static enum fault_kind conflict_kind(const struct rule_context *ctx, const struct declaration *declaration)
{
    const struct value *value = model_value(ctx->model, declaration->value);
    if (declaration->graph != value->graph)
        return FAULT_DECLARATION;
    if (model_graph(ctx->model, value->graph)->kind == GRAPH_FUNCTION)
        return FAULT_IDLE_DECLARATION;
    if (value->weight != NO_INDEX)
        return declaration->kind == DECLARED_INPUT ? FAULT_DECLARATION : FAULT_WEIGHT_DECLARATION;
    type_id counting = types_declared(ctx->types, declaration->value);
    bool counts = counting == declaration->type || !types_is_whole(ctx->types, counting);
    return counts ? FAULT_DECLARATION : FAULT_IDLE_DECLARATION;
}

/* What gives a value its type, to stand before that type. */
static const char *giver(struct rule_context *ctx, const struct value *value)
{
    const struct model *model = ctx->model;
    const struct graph *graph = model_graph(model, value->graph);
    uint32_t node = value->producer != NO_INDEX ? value->producer : graph->node;
    if (value->weight != NO_INDEX)
        return "it is stored as";
    if (node == NO_INDEX)
        return graph->kind == GRAPH_FUNCTION ? "a call gives it" : "the graph's input of that name is";
    return rule_text(ctx, "%s node '%s' gives it", SHOWN(model_name(model, model_node(model, node)->op)),
                     SHOWN(model_name(model, model_node(model, node)->name)));
}

/* Whether nothing is wrong with the types but value_info. If not, deleting that only uncovers the next conflict. */
static bool only_infos_conflict(const struct rule_context *ctx, const struct function_instance *instance)
{
    FOR_RANGE (node, instance->nodes) {
        if (node_is_rejected(ctx, instance, node))
            return false;
    }
    FOR_RANGE (i, ctx->model->functions.items[instance->function].declarations) {
        const struct declaration *declaration = &ctx->model->declarations.items[i];
        type_id type = instance_type(ctx->types, instance, declaration->value);
        if (declaration->kind != DECLARED_INFO && types_is_whole(ctx->types, type) && !agrees(ctx, declaration, type))
            return false;
    }
    return true;
}

static void advise(struct rule_context *ctx, struct finding *finding, const struct declaration *declaration,
                   type_id type, bool only_infos)
{
    const char *mend =
        value_weight(ctx->model, declaration->value) ? "convert the weight" : "correct the node that gives it";
    const char *declared = TYPE_TEXT(&ctx->types->table, declaration->type);
    if (declaration->kind != DECLARED_INFO || only_infos) {
        finding->help = rule_text(ctx, "if %s was meant, %s; if not, %s", declared, mend,
                                  only_infos ? "remove the stale value_info" : "correct the declaration");
        finding->recipe = only_infos ? RECIPE_REMOVE_STALE_DECLARATIONS : RECIPE_NONE;
    } else if (declaration->type == OXA_FLOAT16 && type == OXA_FLOAT32) {
        finding->help = "a conversion to float16 left this in float32, and removing the value_info would only move the "
                        "error: convert again";
        finding->recipe = RECIPE_CONVERT_TO_FLOAT16;
    } else {
        finding->help = rule_text(
            ctx, "if %s was meant, %s; if not, remove the stale value_info, and mend the conflicts that it hides",
            declared, mend);
    }
}

static void report_conflict(struct rule_context *ctx, const struct function_instance *instance,
                            const struct declaration *declaration, bool only_infos)
{
    const struct value *value = model_value(ctx->model, declaration->value);
    type_id type = instance_type(ctx->types, instance, declaration->value);
    const char *declared = TYPE_TEXT(&ctx->types->table, declaration->type);
    const char *actual = TYPE_TEXT(&ctx->types->table, type);
    struct finding *finding = report_fault(ctx, conflict_kind(ctx, declaration), instance, NO_INDEX, declaration->value,
                                           "is declared %s, but %s %s", declared, giver(ctx, value), actual);
    finding->plural = rule_text(ctx, "are declared %s, but are %s", declared, actual);
    advise(ctx, finding, declaration, type, only_infos);
    if (value->producer != NO_INDEX && value->weight == NO_INDEX) {
        const struct node *producer = model_node(ctx->model, value->producer);
        finding->node = keep_name(ctx, producer->name);
        finding->op = keep_name(ctx, producer->op);
    }
    finding_set_type(ctx, finding, type);
    finding_set_cause(ctx, finding, instance, declaration->value);
}

/* The specification lets inference fill in a dtype of 0. An input's is the business of unknown-dtype. */
static bool lacks_dtype(const struct rule_context *ctx, const struct declaration *declaration)
{
    if (declaration->type < DTYPE_COUNT || !fault_severity(ctx, FAULT_NO_DTYPE, declaration->graph))
        return false;
    const struct value *value = model_value(ctx->model, declaration->value);
    struct type leaf = type_leaf(&ctx->types->table, declaration->type);
    return leaf.kind == TYPE_TENSOR && leaf.dtype == OXA_UNDEFINED && !(value->roles & (ROLE_INPUT | ROLE_WEIGHT)) &&
           model_graph(ctx->model, declaration->graph)->kind != GRAPH_FUNCTION;
}

static void report_missing_dtype(struct rule_context *ctx, const struct function_instance *instance, uint32_t value)
{
    const char *rest =
        rule_text(ctx, "declared as a tensor with no dtype, which %s refuses", SHOWN(str_from(ctx->policy->name)));
    struct finding *finding = report_fault(ctx, FAULT_NO_DTYPE, instance, NO_INDEX, value, "is %s", rest);
    finding->plural = rule_text(ctx, "are each %s", rest);
}

/* What follows from a rejected node says nothing about the declaration. */
static bool is_contradicted(struct rule_context *ctx, const struct function_instance *instance,
                            const struct declaration *declaration)
{
    type_id type = instance_type(ctx->types, instance, declaration->value);
    if (type == declaration->type || !types_is_whole(ctx->types, type) || agrees(ctx, declaration, type))
        return false;
    const struct value *value = model_value(ctx->model, declaration->value);
    return !instance_value_is(instance, declaration->value, VALUE_EXCUSED) &&
           (value->producer == NO_INDEX || !node_is_rejected(ctx, instance, value->producer));
}

/* Loaders hold an initializer to the shape of the input that it fills, and to no other declaration's. */
static bool misfits_weight(const struct model *model, const struct declaration *declaration)
{
    const struct value *value = model_value(model, declaration->value);
    struct shape declared = declaration->shape;
    if (declaration->kind != DECLARED_INPUT || value->weight == NO_INDEX || declared.rank == RANK_UNKNOWN)
        return false;
    if (declared.rank != value->shape.rank)
        return true;
    for (int32_t axis = 0; axis < declared.rank; axis++) {
        if (declared.dims[axis].size >= 0 && declared.dims[axis].size != value->shape.dims[axis].size)
            return true;
    }
    return false;
}

static void report_misfit(struct rule_context *ctx, const struct function_instance *instance,
                          const struct declaration *declaration)
{
    struct finding *finding =
        report_fault(ctx, FAULT_WEIGHT_SHAPE, instance, NO_INDEX, declaration->value,
                     "is declared as an input of shape %s, but it is stored as %s", shape_text(ctx, declaration->shape),
                     shape_text(ctx, model_value(ctx->model, declaration->value)->shape));
    finding->plural = "are declared as inputs of other shapes than they are stored in";
}

void check_declarations(struct node_check *check, const struct function_instance *instance)
{
    struct rule_context *ctx = check->ctx;
    /* A value gets one finding, so errors come first. */
    bool has_more = true;
    int only_infos = -1; /* until there is a conflict */
    for (enum severity least = SEVERITY_ERROR; has_more && least >= SEVERITY_WARNING; least--) {
        has_more = false;
        FOR_RANGE (i, ctx->model->functions.items[instance->function].declarations) {
            const struct declaration *declaration = &ctx->model->declarations.items[i];
            if (is_contradicted(ctx, instance, declaration)) {
                enum severity severity =
                    fault_severity_in(ctx, conflict_kind(ctx, declaration), instance, declaration->graph);
                has_more |= severity < least;
                only_infos = only_infos < 0 ? only_infos_conflict(ctx, instance) : only_infos;
                if (severity >= least && mark_reported(check->values, declaration->value, REPORTED_DECLARATION))
                    report_conflict(ctx, instance, declaration, only_infos);
            } else if (lacks_dtype(ctx, declaration) &&
                       mark_reported(check->values, declaration->value, REPORTED_DECLARATION)) {
                report_missing_dtype(ctx, instance, declaration->value);
            } else if (misfits_weight(ctx->model, declaration) &&
                       mark_reported(check->values, declaration->value, REPORTED_DECLARATION)) {
                report_misfit(ctx, instance, declaration);
            }
        }
    }
}
