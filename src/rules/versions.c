/* The IR version and the opsets. */
#include <inttypes.h>

#include "rules/rules.h"

/* Returns the IR version that the stored and declared dtypes need. */
static int check_dtype_ages(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    int needed = 0;
    for (uint32_t i = 0; i < model->values.count; i++) {
        const struct dtype_info *info = dtype_info(type_leaf(&model->types, model->values.items[i].type).dtype);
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
        if (model->nodes.items[i].domain == domain)
            return true;
    }
    return false;
}

/* The model's own import; else the first of a function. */
static int64_t import_of(const struct model *model, name_id domain)
{
    int64_t version = model_opset(model, MAIN_UNIT, domain);
    for (uint32_t i = 0; version < 0 && i < model->opsets.count; i++) {
        if (model->opsets.items[i].domain == domain)
            version = model->opsets.items[i].version;
    }
    return version;
}

static void check_opset(struct rule_context *ctx, const struct opset_limit *limit)
{
    name_id domain = intern_find(&ctx->model->names, limit->domain);
    int64_t version = domain == NO_INDEX ? -1 : import_of(ctx->model, domain);
    if (version < 0 || (version >= limit->lowest && version <= limit->highest))
        return;
    bool is_newer = version > limit->highest;
    bool is_used = uses_domain(ctx->model, domain);
    if (!is_newer && !is_used)
        return;
    int64_t bound = is_newer ? limit->highest : limit->lowest;
    struct finding *finding =
        report_model(ctx, RULE_OPSET_VERSION, "the model imports %s opset %" PRId64 ", and %s takes %s %" PRId64,
                     SHOWN(limit->domain), version, ctx->policy->name, is_newer ? "up to" : "none below", bound);
    finding->key = rule_text(ctx, "%s", SHOWN(limit->domain));
    finding->figure = is_newer ? version : -1;
    finding->help = is_used
                        ? rule_text(ctx, "export at opset %" PRId64 ", or convert with onnx.version_converter", bound)
                        : "no node uses that domain: lower or remove the import";
}

bool check_versions(struct rule_context *ctx)
{
    check_ir_version(ctx, check_dtype_ages(ctx));
    for (uint32_t i = 0; i < ctx->policy->limits.opsets.count; i++)
        check_opset(ctx, &ctx->policy->limits.opsets.items[i]);
    return true;
}
