/* The policy's limits on rank, size, dynamic shapes and alignment, and sizes that overflow. */
#include "analysis/shapes/activations.h"
#include "rules/cures.h"
#include "rules/rules.h"
#include "rules/target/limits_unjudged.h"

static bool limits_need_shapes(const struct policy *policy)
{
    const struct limits *limits = &policy->limits;
    return limits->rank != NO_LIMIT || limits->tensor_elements != NO_LIMIT || limits->tensor_bytes != NO_LIMIT ||
           limits->activation_bytes != NO_LIMIT || limits->memory_bytes != NO_LIMIT || limits->static_shapes;
}

/* `figure` has the marks of checked.h. */
static bool exceeds(int64_t figure, int64_t limit)
{
    return limit != NO_LIMIT && (figure > limit || figure == SIZE_OVERFLOW);
}

static void set_measure(struct finding *finding, const char *limit, int64_t figure)
{
    finding->key = limit;
    finding->figure = figure == SIZE_OVERFLOW ? INT64_MAX : figure;
}

/* Whether the limits on tensors can apply to it. A weight's faults are check_storage's, and a map has no shape. */
static bool awaits_shape(const struct rule_context *ctx, uint32_t value)
{
    if (value_weight(ctx->model, value) || !shapes_bounds(ctx->shapes, value)->runs)
        return false;
    struct type type = type_get(&ctx->types->table, types_of(ctx->types, value));
    while (type.kind == TYPE_SEQUENCE || type.kind == TYPE_OPTIONAL)
        type = type_get(&ctx->types->table, type.element);
    return type.kind != TYPE_MAP && type.kind != TYPE_OPAQUE;
}

static void report_rank(struct rule_context *ctx, uint32_t value, int32_t rank)
{
    const struct policy *fallback = policy_rank_fallback(ctx->policy, rank);
    const char *excess = rule_text(ctx, "rank %d; the limit is %s", rank, COUNT_TEXT(ctx->policy->limits.rank));
    if (fallback)
        excess = rule_text(ctx, "%s, so the work falls back to %s", excess, SHOWN(str_from(fallback->name)));
    struct finding *finding =
        report_value(ctx, fallback ? RULE_CPU_FALLBACK : RULE_RANK_LIMIT, value, "has %s", excess);
    finding->plural = rule_text(ctx, "have %s", excess);
    finding->help = "merge neighbouring axes, or drop those of size 1";
    set_measure(finding, "rank", rank);
}

static void check_ranks(struct rule_context *ctx)
{
    struct unjudged unjudged = {0};
    for (uint32_t value = 0; value < ctx->model->values.count; value++) {
        const struct shape_bounds *bounds = shapes_bounds(ctx->shapes, value);
        int32_t rank = value_weight(ctx->model, value) ? shapes_of(ctx->shapes, value).rank : bounds->rank;
        if (exceeds(rank < 0 ? 0 : rank, ctx->policy->limits.rank))
            report_rank(ctx, value, rank);
        else if (bounds->possible_rank > ctx->policy->limits.rank && awaits_shape(ctx, value))
            unjudged_add(ctx, &unjudged, value);
    }
    unjudged_report(ctx, &unjudged, "rank");
}

/* tensor_elements or tensor_bytes. */
struct tensor_limit {
    const char *name;
    int64_t most;
    bool in_bytes;
    bool is_own; /* the user's, not a built-in target's */
};

static const char *amount_text(struct rule_context *ctx, int64_t amount, bool in_bytes)
{
    if (amount == SIZE_OVERFLOW)
        return in_bytes ? "over 2^63-1 bytes" : "over 2^63-1 elements";
    if (!in_bytes)
        return rule_text(ctx, "%s element%s", COUNT_TEXT(amount), plural(amount));
    /* Rounded sizes alone could look equal on both sides of a limit. */
    if (str_ends_with(str_from(BYTES_TEXT(amount)), "iB"))
        return rule_text(ctx, "%s (%s bytes)", BYTES_TEXT(amount), COUNT_TEXT(amount));
    return rule_text(ctx, "%s", BYTES_TEXT(amount));
}

static bool has_open_shape(const struct rule_context *ctx, uint32_t value)
{
    return shapes_bounds(ctx->shapes, value)->unknown_origin != NO_INDEX &&
           !shape_is_static(shapes_of(ctx->shapes, value));
}

static void report_tensor_size(struct rule_context *ctx, const struct tensor_limit *limit, uint32_t value,
                               int64_t figure)
{
    const char *most = amount_text(ctx, limit->most, limit->in_bytes);
    const char *amount = amount_text(ctx, figure, limit->in_bytes);
    const char *shape = shape_text(ctx, shapes_of(ctx->shapes, value));
    struct finding *finding =
        report_value(ctx, RULE_SIZE_LIMIT, value, "holds %s%s as %s; limits.%s is %s",
                     has_open_shape(ctx, value) ? "at least " : "", amount, shape, limit->name, most);
    finding->plural = rule_text(ctx, "hold more than limits.%s, which is %s", limit->name, most);
    finding->help = value_weight(ctx->model, value) ? "split the weight along an axis" : "use a smaller batch or input";
    set_measure(finding, limit->name, figure);
}

static void check_tensor_sizes(struct rule_context *ctx, const struct tensor_limit *limit)
{
    struct unjudged unjudged = {0};
    for (uint32_t value = 0; value < ctx->model->values.count && limit->most != NO_LIMIT; value++) {
        const struct shape_bounds *bounds = shapes_bounds(ctx->shapes, value);
        const struct weight *weight = value_weight(ctx->model, value);
        if (!weight && !bounds->runs)
            continue;
        int64_t bytes = weight ? weight_bytes(ctx->model, weight) : bounds->bytes;
        int64_t figure = limit->in_bytes ? bytes : bounds->elements;
        bool lacks_width = limit->in_bytes && bounds->unsized && figure == 0;
        if (exceeds(figure, limit->most))
            report_tensor_size(ctx, limit, value, figure);
        else if ((lacks_width || has_open_shape(ctx, value)) && awaits_shape(ctx, value))
            unjudged_add(ctx, &unjudged, value);
    }
    struct finding *finding = unjudged_report(ctx, &unjudged, limit->name);
    /* A runtime's own ceiling on a size that is chosen at run time is no fault of the model. */
    if (finding && !limit->is_own && reason_is_dynamic(value_unknown_reason(ctx, unjudged.value)))
        finding->severity = SEVERITY_NOTE;
}

static void check_weight_total(struct rule_context *ctx)
{
    int64_t limit = ctx->policy->limits.weight_bytes;
    int64_t total = 0;
    uint32_t unsized = 0;
    for (uint32_t index = 0; index < ctx->model->weights.count; index++) {
        int64_t bytes = weight_bytes(ctx->model, &ctx->model->weights.items[index]);
        unsized += bytes == SIZE_UNKNOWN;
        total = size_add(total, bytes == SIZE_UNKNOWN ? 0 : bytes);
    }
    if (exceeds(total, limit)) {
        struct finding *finding =
            report_model(ctx, RULE_SIZE_LIMIT, "the weights take %s%s; limits.weight_bytes is %s",
                         unsized ? "at least " : "", amount_text(ctx, total, true), amount_text(ctx, limit, true));
        finding->help = "`onnx-audit size --as DTYPE` shows what a narrower type would save";
        set_measure(finding, "weight_bytes", total);
    } else if (unsized > 0) {
        struct finding *finding =
            report_model(ctx, RULE_UNJUDGED_LIMIT, "limits.weight_bytes was not judged for %s weight%s of unknown size",
                         COUNT_TEXT(unsized), plural(unsized));
        finding->key = "weight_bytes";
        finding->help = "a weight needs a known dtype and no negative dimension";
        ctx->coverage->incomplete = true;
    }
}

static void report_peak(struct rule_context *ctx, const struct activations *activations)
{
    const struct model *model = ctx->model;
    const char *place = "";
    if (activations->peak_node != NO_INDEX) {
        const struct node *node = model_node(model, activations->peak_node);
        place = rule_text(ctx, " at %s node '%s'", SHOWN(model_name(model, node->op)),
                          SHOWN(model_name(model, node->name)));
    }
    struct finding *finding =
        report_model(ctx, RULE_SIZE_LIMIT, "activations take %s%s%s; limits.activation_bytes is %s",
                     activations->unsized ? "at least " : "", amount_text(ctx, activations->peak_bytes, true), place,
                     amount_text(ctx, ctx->policy->limits.activation_bytes, true));
    finding->help = "use a smaller batch or input; `onnx-audit size` lists the largest values at the peak";
    set_measure(finding, "activation_bytes", activations->peak_bytes);
}

/* False if every computed value has a size. */
static bool report_unsized(struct rule_context *ctx, const char *limit)
{
    struct unjudged unjudged = {0};
    for (uint32_t value = 0; value < ctx->model->values.count; value++) {
        const struct shape_bounds *bounds = shapes_bounds(ctx->shapes, value);
        if (bounds->runs && bounds->unsized && !value_weight(ctx->model, value))
            unjudged_add(ctx, &unjudged, value);
    }
    return unjudged_report(ctx, &unjudged, limit) != NULL;
}

static bool check_peak(struct rule_context *ctx)
{
    struct activations activations;
    if (!activations_measure(ctx->shapes, &activations, ctx->error))
        return false;
    if (exceeds(activations.peak_bytes, ctx->policy->limits.activation_bytes)) {
        report_peak(ctx, &activations);
    } else if (activations.unsized > 0) {
        report_unsized(ctx, "activation_bytes");
    }
    activations_free(&activations);
    return true;
}

static bool check_memory(struct rule_context *ctx)
{
    int64_t limit = ctx->policy->limits.memory_bytes;
    struct memory_profile profile = policy_memory_profile(ctx->policy);
    struct memory_estimate memory;
    if (!memory_estimate(ctx->analysis, &profile, &memory))
        return false;
    if (exceeds(memory.least_bytes, limit)) {
        struct finding *finding =
            report_model(ctx, RULE_SIZE_LIMIT, "the runtime needs an estimated %s%s; limits.memory_bytes is %s",
                         amount_text(ctx, memory.least_bytes, true),
                         memory.gap && memory.gap != GAP_OVERFLOW ? " or more" : "", amount_text(ctx, limit, true));
        finding->help =
            exceeds(memory.weight_bytes, limit)
                ? "the weights alone take more; quantize them, or use a smaller model"
                : "`onnx-audit size --target NAME` shows the parts, and with --fit the largest input that fits";
        set_measure(finding, "memory_bytes", memory.least_bytes);
    } else if (memory.gap != GAP_NONE && (memory.gap == GAP_NO_PROFILE || !report_unsized(ctx, "memory_bytes"))) {
        struct finding *finding = report_model(ctx, RULE_UNJUDGED_LIMIT, "limits.memory_bytes was not judged: %s",
                                               memory_gap_text(memory.gap));
        finding->key = "memory_bytes";
        finding->help = memory.gap == GAP_NO_PROFILE
                            ? "for this target, limit weight_bytes and activation_bytes instead"
                            : "measure it in the runtime, and waive this finding";
        ctx->coverage->incomplete = true;
    }
    return true;
}

static void report_dynamic(struct rule_context *ctx, uint32_t value, const char *help, enum recipe_id recipe)
{
    struct shape shape = shapes_of(ctx->shapes, value);
    const char *what =
        shape.rank < 0 ? "no fixed rank" : rule_text(ctx, "the dynamic shape %s", shape_text(ctx, shape));
    struct finding *finding = report_value(ctx, RULE_DYNAMIC_SHAPE, value, "has %s", what);
    finding->plural = "have dynamic shapes";
    if (policy_dynamic_fallback(ctx->policy))
        finding->severity = SEVERITY_WARNING;
    finding->help = help;
    finding->recipe = recipe;
    /* An open rank is worse than any number of open axes. */
    finding_set_extent(finding, shape.rank < 0 ? INT32_MAX : 0);
    for (int32_t axis = 0; axis < shape.rank; axis++)
        finding->figure += shape.dims[axis].size < 0;
}

/* Reports the interface, and the values at which a shape turns dynamic; not the many that only follow those. */
static void check_static_shapes(struct rule_context *ctx)
{
    struct unjudged unjudged = {0};
    const char *data_help = "the data decides the size: pad to a fixed one, or move this step out of the model";
    const char *unbound_help =
        rule_text(ctx, "export with fixed sizes; if the runtime fixes them, %s", binding_help(ctx));
    for (uint32_t value = 0; value < ctx->model->values.count; value++) {
        if (!has_open_shape(ctx, value) || !awaits_shape(ctx, value))
            continue;
        enum unknown_reason reason = value_unknown_reason(ctx, value);
        bool is_origin = shapes_bounds(ctx->shapes, value)->unknown_origin == value;
        bool is_interface = model_value(ctx->model, value)->roles & (ROLE_INPUT | ROLE_OUTPUT);
        if (!reason_is_dynamic(reason))
            unjudged_add(ctx, &unjudged, value);
        else if (is_origin || is_interface)
            report_dynamic(ctx, value, reason == UNKNOWN_UNBOUND ? unbound_help : data_help,
                           reason == UNKNOWN_UNBOUND ? recipe_for_sizes(ctx->model) : RECIPE_NONE);
    }
    unjudged_report(ctx, &unjudged, "static_shapes");
}

static bool is_misaligned(const struct rule_context *ctx, uint32_t stored)
{
    const struct stored *row = stored == NO_INDEX ? NULL : &ctx->model->stored.items[stored];
    return row && row->storage == STORAGE_EXTERNAL && !row->bad_range &&
           row->offset % ctx->policy->limits.alignment != 0;
}

static void check_alignment(struct rule_context *ctx)
{
    const char *alignment = rule_text(ctx, "%s", COUNT_TEXT(ctx->policy->limits.alignment));
    for (uint32_t index = 0; index < ctx->model->weights.count; index++) {
        const struct weight *weight = &ctx->model->weights.items[index];
        uint32_t stored = is_misaligned(ctx, weight->data) ? weight->data : weight->indices;
        if (!is_misaligned(ctx, stored))
            continue;
        struct finding *finding = report_value(ctx, RULE_ALIGNMENT, weight->value,
                                               "starts at external offset %s, which is not a multiple of %s",
                                               COUNT_TEXT(ctx->model->stored.items[stored].offset), alignment);
        finding->plural = rule_text(ctx, "start at external offsets that are not multiples of %s", alignment);
        finding->help = rule_text(ctx, "save the external data again, with each tensor padded to %s bytes", alignment);
    }
}

static void check_overflow(struct rule_context *ctx)
{
    for (uint32_t value = 0; value < ctx->model->values.count; value++) {
        const struct value *row = model_value(ctx->model, value);
        int64_t elements = row->shape.rank > 0 ? shape_elements(row->shape) : 0;
        struct type leaf = elements ? type_leaf(&ctx->model->types, row->type) : (struct type){0};
        bool is_declared = elements == SIZE_OVERFLOW ||
                           (leaf.kind == TYPE_TENSOR && dtype_bytes(leaf.dtype, elements) == SIZE_OVERFLOW);
        bool is_inferred = ctx->shapes && (shapes_elements(ctx->shapes, value) == SIZE_OVERFLOW ||
                                           shapes_bytes(ctx->shapes, value) == SIZE_OVERFLOW);
        if (row->weight != NO_INDEX || !(is_declared || is_inferred))
            continue;
        const char *shape = shape_text(ctx, is_declared ? row->shape : shapes_of(ctx->shapes, value));
        struct finding *finding =
            report_value(ctx, RULE_SIZE_OVERFLOW, value, "has the shape %s, whose size passes 2^63-1", shape);
        finding->plural = "have shapes whose size passes 2^63-1";
        finding->help = is_declared ? "correct the declaration; a dynamic dimension is a name, not a huge number"
                                    : "no runtime can allocate it; use smaller dimensions";
    }
}

bool prepare_limits(struct rule_context *ctx)
{
    return !limits_need_shapes(ctx->policy) || (ctx->shapes = analysis_shapes(ctx->analysis));
}

bool check_limits(struct rule_context *ctx)
{
    const struct limits *limits = &ctx->policy->limits;
    check_overflow(ctx);
    if (limits->rank != NO_LIMIT)
        check_ranks(ctx);
    check_tensor_sizes(
        ctx, &(struct tensor_limit){"tensor_elements", limits->tensor_elements, false, limits->own_tensor_elements});
    check_tensor_sizes(ctx,
                       &(struct tensor_limit){"tensor_bytes", limits->tensor_bytes, true, limits->own_tensor_bytes});
    if (limits->weight_bytes != NO_LIMIT)
        check_weight_total(ctx);
    if (limits->static_shapes)
        check_static_shapes(ctx);
    if (limits->alignment > 1)
        check_alignment(ctx);
    return (limits->activation_bytes == NO_LIMIT || check_peak(ctx)) &&
           (limits->memory_bytes == NO_LIMIT || check_memory(ctx));
}
