/* Scales and biases with which a quantized model runs, and computes wrongly. Needs --values. */
#include "analysis/uses.h"
#include "ops/op.h"
#include "rules/rules.h"

/* A weight is reported once for each of these, however many nodes read it. */
enum role_in_node {
    AS_SCALE = 1,
    AS_OUTPUT_SCALE = 2,
    AS_BIAS = 4
};

static const char *share_text(struct rule_context *ctx, int64_t count, const struct scan *scan)
{
    return scan->elements == 1 ? ""
                               : rule_text(ctx, " in %s of %s values", COUNT_TEXT(count), COUNT_TEXT(scan->elements));
}

static void judge_scale(struct rule_context *ctx, uint32_t value, const struct scan *scan, const char *reader)
{
    int64_t count = scan->counts.nan + scan->counts.inf;
    if (!count)
        return;
    struct finding *finding = report_value(ctx, RULE_QUANTIZATION, value, "is a scale of %s, and is not finite%s",
                                           reader, share_text(ctx, count, scan));
    finding->key = "not-finite";
    finding->plural = "are scales that are not finite";
    finding->help = "find the NaN or infinity in the float weights or the calibration run, and quantize again";
    finding_set_extent(finding, count);
}

static void judge_output_scale(struct rule_context *ctx, uint32_t value, const struct scan *scan, const char *reader)
{
    if (!scan->counts.zero)
        return;
    struct finding *finding =
        report_value(ctx, RULE_QUANTIZATION, value, "is the scale by which %s divides, and is 0%s", reader,
                     share_text(ctx, scan->counts.zero, scan));
    finding->key = "zero-scale";
    finding->plural = "are scales of 0, by which a node divides";
    finding->help =
        "calibrate with data that does not leave this tensor all zero; if it always is, any positive scale will do";
    finding_set_extent(finding, scan->counts.zero);
}

/* A quantizer clips to the range of int32, or to a symmetric one, or to what float32 has nearest to that. */
static bool is_at_limit(struct number end)
{
    enum {
        LAST_FLOAT32_STEP = 128
    };
    return end.as_int > INT32_MAX - LAST_FLOAT32_STEP || end.as_int <= INT32_MIN + LAST_FLOAT32_STEP;
}

static void judge_bias(struct rule_context *ctx, uint32_t value, const struct scan *scan, const char *reader)
{
    if (scan->dtype != OXA_INT32 || !scan->has_range || (!is_at_limit(scan->min) && !is_at_limit(scan->max)))
        return;
    struct finding *finding =
        report_value(ctx, RULE_QUANTIZATION, value,
                     "reaches %s, the limit of int32: this bias of %s was clipped, as its scale is too small for it",
                     NUMBER_TEXT(is_at_limit(scan->min) ? scan->min : scan->max, 0), reader);
    finding->key = "bias";
    finding->recipe = RECIPE_KEEP_BIAS_IN_FLOAT;
    finding->plural = "are biases that were clipped to the limit of int32";
    finding->help = "keep the bias in float: quantize again as Q/DQ, with QuantizeBias=False";
}

/* The weight whose elements all reach a value, through casts and changes of shape; else NO_INDEX. */
static uint32_t stored_origin(const struct node_view *view, uint32_t value)
{
    /* Many nodes may read the end of one chain, so a long one is not followed. */
    enum {
        MOST_STEPS = 16
    };
    for (int step = 0; step < MOST_STEPS && value != NO_INDEX; step++) {
        if (value_weight(view->model, value))
            return value;
        uint32_t producer = model_value(view->model, value)->producer;
        if (producer == NO_INDEX || types_op(view->types, producer)->moved != IN(0) ||
            model_node(view->model, producer)->outputs.count != 1)
            break;
        value = model_operand(view->model, model_node(view->model, producer)->inputs, 0);
    }
    return NO_INDEX;
}

static void check_input(struct rule_context *ctx, const struct node_view *view, uint32_t slot, uint8_t *judged)
{
    const struct op_info *op = view->op;
    unsigned roles = (op_has(op->scales, slot) || multiplies_scales(view) ? AS_SCALE : 0U) |
                     (op_has(op->output_scale, slot) ? AS_OUTPUT_SCALE : 0U) |
                     (op_has(op->integer_bias, slot) ? AS_BIAS : 0U);
    uint32_t value = roles ? stored_origin(view, view_input(view, slot)) : NO_INDEX;
    if (value == NO_INDEX || !(roles &= ~(unsigned)judged[value]))
        return;
    judged[value] |= (uint8_t)roles;
    const struct scan *scan = view_scan(view, value);
    if (!scan)
        return;
    const char *reader = node_text(ctx, view->index);
    if (roles & AS_SCALE)
        judge_scale(ctx, value, scan, reader);
    if (roles & AS_OUTPUT_SCALE)
        judge_output_scale(ctx, value, scan, reader);
    if (roles & AS_BIAS)
        judge_bias(ctx, value, scan, reader);
}

bool check_quantization(struct rule_context *ctx)
{
    if (!ctx->all_values)
        return true;
    uint8_t *judged = calloc((size_t)ctx->model->values.count + 1, sizeof *judged);
    if (!judged)
        return error_no_memory(ctx->error);
    for (uint32_t index = 0; index < ctx->types->instances.count; index++) {
        const struct function_instance *instance = &ctx->types->instances.items[index];
        FOR_RANGE (node, instance->nodes) {
            const struct op_info *op = types_op(ctx->types, node);
            if ((!op->scales && op->operation != OPERATION_MUL) ||
                !instance_runs(ctx->model, instance, model_node(ctx->model, node)->graph))
                continue;
            struct node_view view = analysis_view(ctx->analysis, instance, node);
            for (uint32_t slot = 0; slot < view.node->inputs.count; slot++)
                check_input(ctx, &view, slot, judged);
        }
    }
    free(judged);
    return true;
}
