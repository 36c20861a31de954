/* The IR version and the opsets. */
#include <inttypes.h>

#include "rules/rules.h"
#include "rules/target/kernels.h"

/* Returns the IR version that the stored and declared dtypes need. */
static int check_dtype_ages(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    int needed = 0;
    for (uint32_t i = 0; i < model->values.count; i++) {
        const struct dtype_info *info = dtype_info(type_leaf(&model->types, model_value(model, i)->type).dtype);
        needed = info->since_ir > needed ? info->since_ir : needed;
        if (info->since_ir <= model->ir_version)
            continue;
        const char *problem = rule_text(ctx, "%s, which came with IR %d, but the model is stamped IR %" PRId64,
                                        info->name, info->since_ir, model->ir_version);
        struct finding *finding = report_value(ctx, RULE_DTYPE_NEWER_THAN_IR, i, "is %s", problem);
        finding->plural = rule_text(ctx, "are %s", problem);
        finding->help =
            rule_text(ctx, "set ir_version to %d or more; an older runtime needs an older dtype", info->since_ir);
    }
    return needed;
}

/* Then that is what to mend, and a converter stamps the model anew. */
static bool opset_is_too_new(const struct rule_context *ctx)
{
    int64_t own = model_opset(ctx->model, MAIN_FUNCTION, ctx->model->default_domain);
    return own > judged_opset(ctx->policy, ctx->model, MAIN_FUNCTION, ctx->model->default_domain);
}

static void check_ir_version(struct rule_context *ctx, int needed)
{
    int64_t limit = ctx->policy->limits.ir_version;
    if (limit == NO_LIMIT || ctx->model->ir_version <= limit)
        return;
    struct finding *finding =
        report_model(ctx, RULE_IR_VERSION, "the model is stamped IR %" PRId64 ", and %s takes up to %" PRId64,
                     ctx->model->ir_version, ctx->policy->name, limit);
    finding->figure = ctx->model->ir_version;
    if (needed > limit)
        finding->help = rule_text(ctx, "its dtypes need IR %d, so use a newer runtime or older dtypes", needed);
    else
        finding->help =
            rule_text(ctx, "its dtypes allow IR %" PRId64 ": set model.ir_version to that and save it again", limit);
    finding->recipe = needed > limit || opset_is_too_new(ctx) ? RECIPE_NONE : RECIPE_LOWER_IR_VERSION;
}

static bool uses_domain(const struct model *model, name_id domain)
{
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (model_node(model, i)->domain == domain)
            return true;
    }
    return false;
}

/* Loaders test every import against their newest, also a function's and one that a later import overrides. */
static const struct opset *highest_import(const struct model *model, name_id domain)
{
    const struct opset *highest = NULL;
    for (uint32_t i = 0; i < model->opsets.count; i++) {
        const struct opset *import = &model->opsets.items[i];
        if (import->domain == domain && (!highest || import->version > highest->version))
            highest = import;
    }
    return highest;
}

/* A node that has no form at another opset. */
struct obstacle {
    uint32_t node;   /* or NO_INDEX */
    oxa_dtype dtype; /* which its operator lacks there; OXA_UNDEFINED if the operator itself is missing */
};

/* A dtype that the node's own schema takes, and no operand of the other does. */
static oxa_dtype lost_dtype(const struct rule_context *ctx, uint32_t node, const struct schema *other)
{
    dtype_set taken = 0;
    for (uint32_t slot = 0; slot < other->input_count; slot++)
        taken |= formal_dtypes(schema_input(other, slot));
    const struct schema *own = types_schema(ctx->types, node);
    struct range inputs = model_node(ctx->model, node)->inputs;
    for (uint32_t slot = 0; slot < inputs.count && schema_input(other, slot) && schema_input(own, slot); slot++) {
        uint32_t value = model_operand(ctx->model, inputs, slot);
        type_id type = value == NO_INDEX ? TYPE_UNKNOWN : types_of(ctx->types, value);
        if (type < DTYPE_COUNT && dtype_in(formal_dtypes(schema_input(own, slot)) & ~taken, (oxa_dtype)type))
            return (oxa_dtype)type;
    }
    return OXA_UNDEFINED;
}

/* A dtype comes first: an exporter can spell a missing operator out, but not a dtype. */
static struct obstacle find_obstacle(const struct rule_context *ctx, name_id domain, int64_t opset)
{
    const struct model *model = ctx->model;
    struct obstacle found = {NO_INDEX, OXA_UNDEFINED};
    for (uint32_t node = 0; node < model->nodes.count && !found.dtype; node++) {
        if (model_node(model, node)->domain != domain || !types_schema(ctx->types, node))
            continue;
        const struct schema *other =
            schema_find(model_name(model, domain), model_name(model, model_node(model, node)->op), opset, SOURCE_ONNX);
        oxa_dtype dtype = other ? lost_dtype(ctx, node, other) : OXA_UNDEFINED;
        if (dtype || (!other && found.node == NO_INDEX && types_schema(ctx->types, node)->sources & SOURCE_ONNX))
            found = (struct obstacle){node, dtype};
    }
    return found;
}

static const char *opset_help(struct rule_context *ctx, const struct opset_limit *limit, struct opset import,
                              int64_t bound, enum recipe_id *out_recipe)
{
    const struct model *model = ctx->model;
    int64_t in_force = model_opset(model, MAIN_FUNCTION, import.domain);
    if (!uses_domain(model, import.domain)) {
        *out_recipe = import.domain == model->default_domain ? RECIPE_NONE : RECIPE_DROP_UNUSED_OPSETS;
        return "no node uses that domain: lower or remove the import";
    }
    if (in_force >= 0 && in_force != import.version)
        return rule_text(ctx, "the main graph runs at opset %" PRId64 ": correct the function's or the repeated import",
                         in_force);
    struct obstacle obstacle = find_obstacle(ctx, import.domain, bound);
    struct str op = obstacle.node == NO_INDEX ? STR("") : model_name(model, model_node(model, obstacle.node)->op);
    if (obstacle.dtype)
        return rule_text(ctx, "%s takes no %s at opset %" PRId64 ", so %s", SHOWN(op), DTYPE_TEXT(obstacle.dtype),
                         bound,
                         limit->is_untested ? "keep this opset, and load the model in the runtime to be sure"
                                            : "use a newer runtime or another dtype");
    if (obstacle.node != NO_INDEX)
        return rule_text(ctx, "export at opset %" PRId64 "; it has no %s, so a converter will not do", bound,
                         SHOWN(op));
    if (import.domain != model->default_domain)
        return rule_text(ctx, "export at opset %" PRId64 " of that domain", bound);
    *out_recipe = RECIPE_CONVERT_OPSET;
    return rule_text(ctx, "export at opset %" PRId64 ", or convert with onnx.version_converter", bound);
}

static void check_opset(struct rule_context *ctx, const struct opset_limit *limit)
{
    const struct model *model = ctx->model;
    const struct opset *highest = highest_import(model, intern_find(&model->names, limit->domain));
    if (!highest)
        return;
    bool is_newer = highest->version > limit->highest;
    int64_t own = model_opset(model, MAIN_FUNCTION, highest->domain);
    struct opset import = {highest->domain, is_newer || own < 0 ? highest->version : own};
    if (!is_newer && (import.version >= limit->lowest || !uses_domain(model, import.domain)))
        return;
    int64_t bound = is_newer ? limit->highest : limit->lowest;
    struct finding *finding =
        report_model(ctx, RULE_OPSET_VERSION, "the model imports %s opset %" PRId64 ", and %s %s %s %" PRId64 "%s",
                     SHOWN(limit->domain), import.version, ctx->policy->name,
                     limit->is_untested ? "is documented to take" : "takes", is_newer ? "up to" : "none below", bound,
                     limit->is_untested ? "; it does not test that, so the model may still work" : "");
    if (limit->is_untested) {
        finding->severity = SEVERITY_WARNING;
        ctx->coverage->incomplete = true;
    }
    finding->key = rule_text(ctx, "%s", SHOWN(limit->domain));
    finding->figure = import.version;
    finding->figure_kind = is_newer ? FIGURE_LIMIT : FIGURE_FLOOR;
    finding->help = opset_help(ctx, limit, import, bound, &finding->recipe);
}

bool check_versions(struct rule_context *ctx)
{
    check_ir_version(ctx, check_dtype_ages(ctx));
    for (uint32_t i = 0; i < ctx->policy->limits.opsets.count; i++)
        check_opset(ctx, &ctx->policy->limits.opsets.items[i]);
    return true;
}
