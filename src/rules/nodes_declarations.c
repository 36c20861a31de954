/* Declared types against inferred ones. */
#include "rules/nodes_detail.h"

/* The first declaration that stands in this function or a later one. */
static uint32_t first_declaration(const struct model *model, uint32_t function)
{
    uint32_t first = 0;
    for (uint32_t end = model->declarations.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (model->graphs.items[model->declarations.items[middle].graph].function < function)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* A sparse weight feeds operators as a dense tensor, and may be declared as either. */
static bool agrees(const struct rule_context *ctx, const struct declaration *declaration, type_id type)
{
    const struct model *model = ctx->model;
    uint32_t weight = model->values.items[declaration->value].weight;
    struct type declared = type_get(&ctx->types->table, declaration->type);
    if (declared.kind == TYPE_SPARSE && weight != NO_INDEX && model->weights.items[weight].indices != NO_INDEX)
        return declared.dtype == type_get(&ctx->types->table, type).dtype;
    return types_agree(ctx->types, declaration->type, type);
}

static enum severity conflict_severity(const struct rule_context *ctx, const struct declaration *declaration)
{
    const struct value *value = &ctx->model->values.items[declaration->value];
    if (declaration->graph != value->graph)
        return SEVERITY_ERROR;
    /* Loaders pass over a function's value_info, and over a declaration that another overrides. */
    if (ctx->model->graphs.items[value->graph].kind == GRAPH_FUNCTION)
        return SEVERITY_WARNING;
    if (value->weight != NO_INDEX)
        return declaration->kind == DECLARED_INPUT ? SEVERITY_ERROR : severity_unless(ctx, LENIENCY_WEIGHT_DECLARATION);
    type_id counting = types_declared(ctx->types, declaration->value);
    return counting == declaration->type || !types_is_whole(ctx->types, counting) ? SEVERITY_ERROR : SEVERITY_WARNING;
}

/* What gives a value its type, to stand before that type. */
static const char *giver(struct rule_context *ctx, const struct value *value)
{
    const struct model *model = ctx->model;
    const struct graph *graph = &model->graphs.items[value->graph];
    uint32_t node = value->producer != NO_INDEX ? value->producer : graph->node;
    if (value->weight != NO_INDEX)
        return "it is stored as";
    if (node == NO_INDEX)
        return graph->kind == GRAPH_FUNCTION ? "a call gives it" : "the graph's input of that name is";
    return rule_text(ctx, "%s node '%s' gives it", SHOWN(model_name(model, model->nodes.items[node].op)),
                     SHOWN(model_name(model, model->nodes.items[node].name)));
}

static void report_conflict(struct rule_context *ctx, const struct function_instance *instance,
                            const struct declaration *declaration, enum severity severity)
{
    const struct value *value = &ctx->model->values.items[declaration->value];
    type_id type = instance_type(ctx->types, instance, declaration->value);
    const char *declared = TYPE_TEXT(&ctx->types->table, declaration->type);
    const char *actual = TYPE_TEXT(&ctx->types->table, type);
    struct finding *finding = report_value(ctx, RULE_TYPE_CONFLICT, declaration->value, "is declared %s, but %s %s",
                                           declared, giver(ctx, value), actual);
    finding->severity = severity;
    finding->plural = rule_text(ctx, "are declared %s, but are %s", declared, actual);
    finding->help =
        rule_text(ctx, "if %s was meant, %s; if not, %s", declared,
                  value->weight != NO_INDEX ? "convert the weight" : "correct where the dtype enters",
                  declaration->kind == DECLARED_INFO ? "remove the stale value_info" : "correct the declaration");
    if (value->producer != NO_INDEX && value->weight == NO_INDEX) {
        const struct node *producer = &ctx->model->nodes.items[value->producer];
        finding->node = keep_name(ctx, producer->name);
        finding->op = keep_name(ctx, producer->op);
    }
    set_finding_dtype(ctx, finding, type);
    finding_set_cause(ctx, finding, instance, declaration->value);
}

/* The specification lets inference fill in a dtype of 0. An input's is the business of unknown-dtype. */
static bool lacks_dtype(const struct rule_context *ctx, const struct declaration *declaration)
{
    if (declaration->type < DTYPE_COUNT || !loader_is_known(ctx))
        return false;
    const struct value *value = &ctx->model->values.items[declaration->value];
    struct type leaf = type_leaf(&ctx->types->table, declaration->type);
    return leaf.kind == TYPE_TENSOR && leaf.dtype == OXA_UNDEFINED && !(value->roles & (ROLE_INPUT | ROLE_WEIGHT)) &&
           ctx->model->graphs.items[declaration->graph].kind != GRAPH_FUNCTION;
}

static void report_missing_dtype(struct rule_context *ctx, const struct function_instance *instance, uint32_t value)
{
    const char *rest =
        rule_text(ctx, "declared as a tensor with no dtype, which %s refuses", SHOWN(str_from(ctx->policy->name)));
    struct finding *finding = report_value(ctx, RULE_TYPE_CONFLICT, value, "is %s", rest);
    finding->plural = rule_text(ctx, "are each %s", rest);
    finding->help = "set elem_type, or leave the whole type out";
    finding->severity = severity_in(instance, SEVERITY_ERROR);
}

/* What follows from a rejected node says nothing about the declaration. */
static bool is_contradicted(struct rule_context *ctx, const struct function_instance *instance,
                            const struct declaration *declaration)
{
    type_id type = instance_type(ctx->types, instance, declaration->value);
    if (type == declaration->type || !types_is_whole(ctx->types, type) || agrees(ctx, declaration, type))
        return false;
    const struct value *value = &ctx->model->values.items[declaration->value];
    return !instance_is_excused(ctx->types, instance, declaration->value) &&
           (value->producer == NO_INDEX || !node_is_rejected(ctx, instance, value->producer));
}

/* Loaders hold an initializer to the shape of the input that it fills, and to no other declaration's. */
static bool misfits_weight(const struct model *model, const struct declaration *declaration)
{
    const struct value *value = &model->values.items[declaration->value];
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

static const char *shape_words(struct rule_context *ctx, struct shape shape)
{
    struct sink text = {0};
    shape_write(&text, &ctx->model->names, shape);
    return findings_take(ctx->findings, &text);
}

static void report_misfit(struct rule_context *ctx, const struct function_instance *instance,
                          const struct declaration *declaration)
{
    struct finding *finding = report_value(
        ctx, RULE_TYPE_CONFLICT, declaration->value, "is declared as an input of shape %s, but it is stored as %s",
        shape_words(ctx, declaration->shape), shape_words(ctx, ctx->model->values.items[declaration->value].shape));
    finding->plural = "are declared as inputs of other shapes than they are stored in";
    finding->help = "correct the input's shape, or from IR 4 remove the input";
    finding->severity = severity_in(instance, severity_by_loader(ctx));
}

void check_declarations(struct node_check *check, const struct function_instance *instance)
{
    struct rule_context *ctx = check->ctx;
    uint32_t first = first_declaration(ctx->model, instance->function);
    struct range rows = {first, first_declaration(ctx->model, instance->function + 1) - first};
    /* A value gets one finding, so errors come first. */
    bool has_more = true;
    for (enum severity least = SEVERITY_ERROR; has_more && least >= SEVERITY_WARNING; least--) {
        has_more = false;
        FOR_RANGE (i, rows) {
            const struct declaration *declaration = &ctx->model->declarations.items[i];
            if (is_contradicted(ctx, instance, declaration)) {
                enum severity severity = severity_in(instance, conflict_severity(ctx, declaration));
                has_more |= severity < least;
                if (severity >= least && mark_reported(check->values, declaration->value, REPORTED_DECLARATION))
                    report_conflict(ctx, instance, declaration, severity);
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
