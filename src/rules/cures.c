#include "rules/cures.h"

#include "policy/kernels/operators.h"
#include "rules/rules.h"

dtype_set legal_dtypes(const struct rule_context *ctx, uint32_t value)
{
    const struct tie *ties = analysis_ties(ctx->analysis);
    return ties && value != NO_INDEX ? ties[value].allowed : 0;
}

bool is_quantized_data(const struct rule_context *ctx, uint32_t value)
{
    const struct tie *ties = analysis_ties(ctx->analysis);
    return ties && value != NO_INDEX && ties[value].is_quantized;
}

bool finding_suggest(const struct rule_context *ctx, struct finding *finding, uint32_t value, oxa_dtype dtype)
{
    bool is_legal = dtype_in(legal_dtypes(ctx, value), dtype);
    finding->suggest = is_legal ? dtype_info(dtype)->name : NULL;
    return is_legal;
}

/* Operand number `index` of a node's inputs and then its outputs, if it has one of the dtypes; else NO_INDEX. */
static uint32_t operand_among(const struct node_view *view, uint32_t index, dtype_set dtypes)
{
    uint32_t inputs = view->node->inputs.count;
    uint32_t value = index < inputs ? view_input(view, index) : view_output(view, index - inputs);
    return dtype_in(dtypes, view_dtype(view, value)) ? value : NO_INDEX;
}

enum recipe_id recipe_for_node(const struct rule_context *ctx, const struct node_view *view)
{
    struct str domain = model_name(ctx->model, view->node->domain);
    struct str op = model_name(ctx->model, view->node->op);
    for (enum recipe_id recipe = RECIPE_NONE; recipe < RECIPE_COUNT; recipe++) {
        const struct recipe_scope *scope = &ctx->policy->runtime.recipes[recipe];
        if (!operator_names_have(scope->operators, domain, op))
            continue;
        for (uint32_t i = 0; i < view->node->inputs.count + view->node->outputs.count; i++) {
            if (operand_among(view, i, scope->dtypes) != NO_INDEX)
                return recipe;
        }
    }
    return RECIPE_NONE;
}

static void mark_operands(struct rule_context *ctx, const struct tie *ties, const struct node_view *view)
{
    enum recipe_id recipe = recipe_for_node(ctx, view);
    for (uint32_t i = 0; recipe && i < view->node->inputs.count + view->node->outputs.count; i++) {
        uint32_t value = operand_among(view, i, ctx->policy->runtime.recipes[recipe].dtypes);
        if (value != NO_INDEX && !ctx->recipes[ties[value].root])
            ctx->recipes[ties[value].root] = (uint8_t)recipe;
    }
}

enum recipe_id recipe_for_value(struct rule_context *ctx, uint32_t value)
{
    const struct tie *ties = analysis_ties(ctx->analysis);
    if (ties && !ctx->recipes) {
        ctx->recipes = calloc((size_t)ctx->model->values.count + 1, sizeof *ctx->recipes);
        ctx->findings->failed |= !ctx->recipes;
        for (uint32_t i = 0; ctx->recipes && i < ctx->types->instances.count; i++) {
            const struct function_instance *instance = &ctx->types->instances.items[i];
            FOR_RANGE (node, instance->nodes)
                mark_operands(ctx, ties, &(struct node_view){VIEW_MEMBERS(ctx->types, instance, node)});
        }
    }
    return ties && ctx->recipes && value != NO_INDEX ? ctx->recipes[ties[value].root] : RECIPE_NONE;
}

static bool has_cause(const struct finding *finding)
{
    const rule_set refusals = RULE_BIT(RULE_UNSUPPORTED_DTYPE) | RULE_BIT(RULE_UNSUPPORTED_OPERATOR) |
                              RULE_BIT(RULE_UNSUPPORTED_OPERAND) | RULE_BIT(RULE_CPU_FALLBACK);
    return recipe_info(finding->recipe)->cause && refusals & RULE_BIT(finding->rule);
}

bool merge_causes(struct rule_context *ctx)
{
    struct findings *findings = ctx->findings;
    recipe_set named = 0;
    for (uint32_t i = 0; i < findings->list.count; i++)
        named |= has_cause(&findings->list.items[i]) ? RECIPE_BIT(findings->list.items[i].recipe) : 0;
    const char *headlines[RECIPE_COUNT] = {0};
    for (uint32_t i = 0; named && i < findings->list.count; i++) {
        struct finding *finding = &findings->list.items[i];
        if (!has_cause(finding))
            continue;
        enum recipe_id first = RECIPE_NONE;
        while (first < finding->recipe &&
               !(named & RECIPE_BIT(first) && recipe_info(first)->includes & RECIPE_BIT(finding->recipe)))
            first++;
        if (!headlines[first])
            headlines[first] = rule_text(ctx, "%s, which %s does not support", recipe_info(first)->cause,
                                         SHOWN(str_from(ctx->policy->name)));
        finding->recipe = first;
        finding->headline = headlines[first];
        finding->help = recipe_info(first)->summary;
        finding->suggest = NULL;
    }
    return true;
}
