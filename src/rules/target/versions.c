/* The IR version and the opsets. */
#include <inttypes.h>

#include "rules/rules.h"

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

static const char *opset_help(struct rule_context *ctx, struct opset import, int64_t bound)
{
    int64_t in_force = model_opset(ctx->model, MAIN_FUNCTION, import.domain);
    if (!uses_domain(ctx->model, import.domain))
        return "no node uses that domain: lower or remove the import";
    if (in_force >= 0 && in_force != import.version)
        return rule_text(ctx, "the main graph runs at opset %" PRId64 ": correct the function's or the repeated import",
                         in_force);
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
    finding->help = opset_help(ctx, import, bound);
}

bool check_versions(struct rule_context *ctx)
{
    check_ir_version(ctx, check_dtype_ages(ctx));
    for (uint32_t i = 0; i < ctx->policy->limits.opsets.count; i++)
        check_opset(ctx, &ctx->policy->limits.opsets.items[i]);
    return true;
}
