#include "rules/target/limits_unjudged.h"

#include <inttypes.h>

enum {
    MAX_SHOWN_BINDINGS = 6,
    MAX_SHOWN_AXES = 16
};

enum unknown_reason value_unknown_reason(const struct rule_context *ctx, uint32_t value)
{
    return shapes_unknown_reason(ctx->shapes, shapes_bounds(ctx->shapes, value)->unknown_origin);
}

/* A gap in what inference can do matters more than one that is left to run time. */
static bool says_more(enum unknown_reason reason, enum unknown_reason than)
{
    return (reason == UNKNOWN_NOTHING ? UNKNOWN_DATA : reason) > (than == UNKNOWN_NOTHING ? UNKNOWN_DATA : than);
}

void unjudged_add(const struct rule_context *ctx, struct unjudged *unjudged, uint32_t value)
{
    if (unjudged->count++ == 0 ||
        says_more(value_unknown_reason(ctx, value), value_unknown_reason(ctx, unjudged->value)))
        unjudged->value = value;
}

/* Quoted where a shell would split or expand it. */
static void write_flag(struct sink *sink, const char *flag, struct str name, const char *size)
{
    const char *quote = strpbrk(SHOWN(name), " *?()[]&|;<>$") ? "'" : "";
    sink_printf(sink, " %s %s%s=%s%s", flag, quote, SHOWN(name), size, quote);
}

/* "1xNx3" */
static const char *sizes_text(struct rule_context *ctx, struct shape shape)
{
    if (shape.rank < 0 || shape.rank > MAX_SHOWN_AXES)
        return "NxN...";
    struct sink sizes = {0};
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        sink_text(&sizes, axis > 0 ? "x" : "");
        sink_text(&sizes, shape.dims[axis].size < 0 ? "N" : rule_text(ctx, "%" PRId64, shape.dims[axis].size));
    }
    return findings_take(ctx->findings, &sizes);
}

const char *binding_help(struct rule_context *ctx)
{
    uint32_t count = 0;
    const struct unbound_dim *unbound = shapes_unbound(ctx->shapes, &count);
    struct sink flags = {0};
    uint32_t index = 0;
    for (uint32_t shown = 0; index < count && shown < MAX_SHOWN_BINDINGS; shown++) {
        const struct unbound_dim *dim = &unbound[index++];
        if (dim->name != 0) {
            write_flag(&flags, "--dim", model_name(ctx->model, dim->name), "N");
            continue;
        }
        write_flag(&flags, "--shape", value_name(ctx->model, dim->input),
                   sizes_text(ctx, shapes_of(ctx->shapes, dim->input)));
        while (index < count && unbound[index].input == dim->input)
            index++;
    }
    return rule_text(ctx, "give%s%s, or `dims` and `shapes` in the policy", findings_take(ctx->findings, &flags),
                     index < count ? " and so on" : "");
}

/* "the output 'y' of NonZero" */
static const char *origin_text(struct rule_context *ctx, uint32_t value)
{
    const struct model *model = ctx->model;
    uint32_t producer = model_value(model, value)->producer;
    if (producer == NO_INDEX)
        return rule_text(ctx, "'%s'", SHOWN(value_name(model, value)));
    return rule_text(ctx, "the output '%s' of %s", SHOWN(value_name(model, value)),
                     SHOWN(model_name(model, model_node(model, producer)->op)));
}

static const char *cause_text(struct rule_context *ctx, uint32_t value)
{
    uint32_t unknown_origin = shapes_bounds(ctx->shapes, value)->unknown_origin;
    switch (value_unknown_reason(ctx, value)) {
    case UNKNOWN_NOTHING:
        return rule_text(ctx, "the size of '%s' does not follow from its shape and type",
                         SHOWN(value_name(ctx->model, value)));
    case UNKNOWN_UNBOUND:
        return rule_text(ctx, "input %s is dynamic", origin_text(ctx, unknown_origin));
    case UNKNOWN_DATA:
        return rule_text(ctx, "the size of %s depends on the data", origin_text(ctx, unknown_origin));
    case UNKNOWN_BUDGET:
        return "the model's loops and calls are too many to follow";
    default:
        if (value_unknown_reason(ctx, value) == UNKNOWN_CANNOT_RUN && ctx->analysis->shape_conflict)
            return ctx->analysis->shape_conflict;
        return rule_text(ctx, "the shape of %s cannot be inferred", origin_text(ctx, unknown_origin));
    }
}

static const char *unknown_help(struct rule_context *ctx, uint32_t value)
{
    enum unknown_reason reason = value_unknown_reason(ctx, value);
    if (reason == UNKNOWN_UNBOUND)
        return binding_help(ctx);
    if (reason == UNKNOWN_CANNOT_RUN)
        return ctx->analysis->conflict_is_bound ? "give shapes at which the model runs"
                                                : "correct the shapes of that node";
    if (reason == UNKNOWN_NOTHING || reason == UNKNOWN_BUDGET)
        return "measure it in the runtime, and waive this finding";
    struct shape shape = shapes_of(ctx->shapes, shapes_bounds(ctx->shapes, value)->unknown_origin);
    for (int32_t axis = 0; axis < shape.rank; axis++)
        if (shape.dims[axis].size < 0 && shape.dims[axis].name != 0)
            return rule_text(ctx, "give its dimension '%s' the largest size that you expect, with --dim",
                             SHOWN(model_name(ctx->model, shape.dims[axis].name)));
    return "declare that shape in the model's value_info; --dim can then bind any name in it";
}

struct finding *unjudged_report(struct rule_context *ctx, const struct unjudged *unjudged, const char *limit)
{
    if (unjudged->count == 0)
        return NULL;
    ctx->coverage->incomplete = true;
    const char *cause = cause_text(ctx, unjudged->value);
    struct finding *finding = report_model(ctx, RULE_UNJUDGED_LIMIT, "limits.%s was not judged for %s tensor%s: %s",
                                           limit, COUNT_TEXT(unjudged->count), plural(unjudged->count), cause);
    finding->key = limit;
    finding->help = unknown_help(ctx, unjudged->value);
    return finding;
}
