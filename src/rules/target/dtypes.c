#include "rules/target/dtypes.h"

#include "ops/op.h"
#include "rules/cures.h"
#include "rules/rules.h"
#include "rules/target/places.h"

/* One layer of a type: a container, or the dtype of a tensor's elements or a map's keys. */
struct part {
    enum type_kind container; /* TYPE_NONE for a dtype */
    oxa_dtype dtype;
    unsigned roles;
};

typedef uint64_t part_set;

static part_set part_bit(struct part part)
{
    return part.container ? UINT64_C(1) << (DTYPE_COUNT + part.container) : dtype_bit(part.dtype);
}

static bool refuses(const struct policy *policy, struct part part)
{
    if (part.container)
        return !(policy->containers >> part.container & 1U);
    const struct dtype_policy *dtypes = &policy->dtypes;
    return dtype_in(dtypes->denied, part.dtype) ||
           !(dtype_in(dtypes->supported, part.dtype) || dtypes->converted[part.dtype].to ||
             (dtypes->only[part.dtype] & part.roles));
}

/* The policy, or the fallback of it, that takes the part; NULL if none does. */
static const struct policy *supporting_policy(const struct policy *policy, struct part part)
{
    while (refuses(policy, part)) {
        if (!policy->fallback || !refuses(policy->policy_at_fallback, part) ||
            dtype_in(policy->dtypes.denied, part.dtype))
            return NULL;
        policy = policy->fallback;
    }
    return policy;
}

/* What a function is passed or returns is the caller's tensor, whose roles are judged there. */
static unsigned roles_of(const struct rule_context *ctx, const struct function_instance *instance, uint32_t index)
{
    const struct model *model = ctx->model;
    const struct value *value = model_value(model, index);
    if (model_graph(model, value->graph)->kind == GRAPH_FUNCTION && instance->reached && value->weight == NO_INDEX &&
        value->flags & (VALUE_GRAPH_INPUT | VALUE_GRAPH_OUTPUT))
        return ROLE_UNUSED - 1U;
    bool is_unread = value->weight != NO_INDEX && !value->readers.count &&
                     !(value->flags & (VALUE_GRAPH_OUTPUT | VALUE_ATTRIBUTE)) && !weight_is_overridable(model, value);
    return value_policy_roles(ctx->types, index) | (ctx->quantized && ctx->quantized[index] ? ROLE_QUANTIZED : 0U) |
           (is_unread || !instance_runs(model, instance, value->graph) ? ROLE_UNUSED : 0U);
}

static bool is_sparse_weight(const struct model *model, const struct value *value)
{
    return value->weight != NO_INDEX && model->weights.items[value->weight].indices != NO_INDEX;
}

/* The parts of a value that the policy itself refuses. */
static part_set refused_parts(const struct policy *policy, const struct types *types, const struct value *value,
                              type_id id, unsigned roles)
{
    part_set parts = 0;
    struct part sparse = {.container = TYPE_SPARSE};
    if (is_sparse_weight(types->model, value) && refuses(policy, sparse))
        parts |= part_bit(sparse);
    while (id != TYPE_UNKNOWN) {
        struct type type = type_get(&types->table, id);
        struct part container = {.container = type.kind};
        struct part dtype = {.dtype = type.dtype, .roles = roles};
        if (type.kind != TYPE_TENSOR && type.kind != TYPE_NONE && refuses(policy, container))
            parts |= part_bit(container);
        if (dtype_is_known(type.dtype) && refuses(policy, dtype))
            parts |= part_bit(dtype);
        id = type.element;
    }
    return parts;
}

/* Takes the lowest part off a set that is not empty. */
static struct part take_part(part_set *parts, unsigned roles)
{
    int bit = __builtin_ctzll(*parts);
    *parts &= *parts - 1;
    return bit < DTYPE_COUNT ? (struct part){.dtype = bit, .roles = roles}
                             : (struct part){.container = (enum type_kind)(bit - DTYPE_COUNT)};
}

static enum dtype_support value_support(const struct policy *policy, const struct types *types,
                                        const struct function_instance *instance, uint32_t value, unsigned roles)
{
    const struct value *row = model_value(types->model, value);
    part_set parts = refused_parts(policy, types, row, instance_type(types, instance, value), roles);
    enum dtype_support support = parts ? SUPPORT_FALLBACK : SUPPORT_TAKEN;
    while (parts)
        if (!supporting_policy(policy, take_part(&parts, roles)))
            return SUPPORT_REFUSED;
    return support;
}

static bool is_plainly_supported(const struct policy *policy, const struct model *model, uint32_t value, type_id type)
{
    return type < DTYPE_COUNT && dtype_in(policy->dtypes.supported & ~policy->dtypes.denied, (oxa_dtype)type) &&
           model_value(model, value)->weight == NO_INDEX;
}

enum dtype_support operand_support(const struct candidate *candidate, uint32_t value, bool has_kernel)
{
    const struct node_view *view = &candidate->view;
    if (is_plainly_supported(candidate->policy, view->model, value, view_type(view, value)))
        return SUPPORT_TAKEN;
    unsigned roles = roles_of(candidate->ctx, view->instance, value) | (has_kernel ? ROLE_KERNEL : 0U);
    return value_support(candidate->policy, view->types, view->instance, value, roles);
}

bool find_quantized_values(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    if (!ctx->policy->runtime.quantizers.count)
        return true;
    bool *quantizers = calloc((size_t)model->nodes.count + 1, sizeof *quantizers);
    ctx->quantized = quantizers ? calloc((size_t)model->values.count + 1, sizeof *ctx->quantized) : NULL;
    for (uint32_t i = 0; ctx->quantized && i < model->nodes.count; i++) {
        const struct node *node = model_node(model, i);
        quantizers[i] = types_op(ctx->types, i)->is_quantizer ||
                        policy_has_quantizer(ctx->policy, model_name(model, node->domain), model_name(model, node->op));
    }
    for (uint32_t value = 0; ctx->quantized && value < model->values.count; value++)
        ctx->quantized[value] = value_is_only_used_by(model, model_value(model, value), quantizers);
    free(quantizers);
    return ctx->quantized || error_no_memory(ctx->error);
}

void write_suggestion(struct sink *sink, oxa_dtype dtype, oxa_dtype suggestion)
{
    sink_printf(sink,
                dtype_holds(suggestion, dtype) ? "use %s, which holds every %s value"
                                               : "use %s, which is lossy: it does not hold every %s value",
                DTYPE_TEXT(suggestion), DTYPE_TEXT(dtype));
}

struct dtype_check {
    struct rule_context *ctx;
    const struct function_instance *instance;
    part_set *reported; /* by value; NULL if the model has no function, so that no value is seen twice */
    const char *(*help)[DTYPE_COUNT][LOSS_SOME + 1]; /* by dtype and suggestion; NULL until there is a finding */
    const char *pinned_help[DTYPE_COUNT][2][2];      /* by whether the value is quantized, and is stranded */
    struct sink text;
    bool asks_for_kernels; /* some dtype has that role */
    bool failed;           /* ctx->error is set */
};

static void write_weight_change(struct sink *sink, const struct rule_context *ctx, oxa_dtype from, oxa_dtype to)
{
    const struct model *model = ctx->model;
    int64_t before = 0;
    int64_t after = 0;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        if (weight->indices == NO_INDEX && model_value(model, weight->value)->type == (type_id)from &&
            dtype_in(legal_dtypes(ctx, weight->value), to)) {
            before = size_add(before, dtype_bytes(from, weight_elements(model, weight)));
            after = size_add(after, dtype_bytes(to, weight_elements(model, weight)));
        }
    }
    if (before >= 0 && after >= 0 && before != after)
        sink_printf(sink, " (%c%s of weights)", after > before ? '+' : '-', BYTES_TEXT(llabs(after - before)));
}

static void write_supported(struct sink *sink, const struct policy *policy)
{
    dtype_set supported = policy->dtypes.supported & ~policy->dtypes.denied;
    dtype_set others = ALL_DTYPES & ~supported;
    bool names_the_others = __builtin_popcountll(others) * 3 < __builtin_popcountll(supported);
    sink_printf(sink, "%s supports %s", SHOWN(str_from(policy->name)), names_the_others ? "every dtype but " : "");
    sink_text(sink, supported ? "" : "no dtype in every role");
    dtype_set_write(sink, names_the_others ? others : supported);
}

/* With --values, whether a lossy suggestion loses anything of this weight. */
static enum loss loss_of(struct dtype_check *check, uint32_t value, oxa_dtype dtype, oxa_dtype suggestion)
{
    struct rule_context *ctx = check->ctx;
    uint32_t weight = model_value(ctx->model, value)->weight;
    enum loss loss = LOSS_UNKNOWN;
    if (!ctx->all_values || weight == NO_INDEX || !suggestion || dtype_holds(suggestion, dtype) || check->failed)
        return loss;
    struct scans *scans = analysis_scans(ctx->analysis);
    check->failed = !scans || !scans_loss(scans, weight, suggestion, &loss, ctx->error);
    return loss;
}

void write_pinned(struct sink *sink, const struct rule_context *ctx, uint32_t value, oxa_dtype dtype, dtype_set taken)
{
    oxa_dtype other = dtype_suggest(dtype, taken & (dtype_bit(OXA_INT8) | dtype_bit(OXA_UINT8)));
    if (!is_quantized_data(ctx, value))
        sink_text(sink, dtype == OXA_INT64 ? "ONNX makes shapes, axes and some indices int64, so no other dtype will do"
                                           : "its operators allow no dtype that would do");
    else if (dtype == OXA_INT32)
        sink_text(sink, "quantize again, and keep the bias in float (QuantizeBias=False in ONNX Runtime)");
    else if (other)
        sink_printf(sink,
                    "quantized values cannot just change dtype: start from the float model, and quantize as %s "
                    "(QuantType.%s in ONNX Runtime)",
                    DTYPE_TEXT(other), other == OXA_INT8 ? "QInt8" : "QUInt8");
    else if (dtype_info(dtype)->bits == 8 && ctx->policy->dtypes.only[dtype] & ROLE_QUANTIZED)
        sink_text(sink, "start from the float model, and quantize it statically as Q/DQ (quantize_static with "
                        "QuantFormat.QDQ in ONNX Runtime)");
    else
        sink_text(
            sink,
            "quantized values cannot just change dtype: start from the float model, and leave this part in float");
    if (dtype == OXA_INT64 && ctx->policy->fallback)
        sink_text(sink, "; such tensors are small, and as a rule harmless");
}

/* The target has a dtype of the kind, and the schemas rule it out. */
static const char *pinned_help(struct rule_context *ctx, uint32_t value, oxa_dtype dtype, bool is_stranded)
{
    const struct dtype_policy *dtypes = &ctx->policy->dtypes;
    struct sink text = {0};
    write_pinned(&text, ctx, value, dtype, is_stranded ? 0 : dtypes->supported & ~dtypes->denied);
    if (dtype == OXA_INT64 && !ctx->policy->fallback)
        sink_text(&text, "; if the runtime narrows them itself, say so under dtypes.converted in a policy");
    return findings_take(ctx->findings, &text);
}

static const char *dtype_help(struct rule_context *ctx, oxa_dtype dtype, oxa_dtype suggestion, enum loss loss)
{
    struct sink text = {0};
    if (loss != LOSS_UNKNOWN)
        sink_printf(&text, "use %s, which is %s", DTYPE_TEXT(suggestion),
                    loss == LOSS_NONE ? "lossless here: it holds every stored value"
                                      : "lossy here: stored values change");
    else if (suggestion)
        write_suggestion(&text, dtype, suggestion);
    if (suggestion)
        write_weight_change(&text, ctx, dtype, suggestion);
    else if (dtype == OXA_STRING)
        sink_text(&text, "turn text into numbers outside the model");
    sink_text(&text, text.size ? "; " : "");
    write_supported(&text, ctx->policy);
    return findings_take(ctx->findings, &text);
}

static void write_roles(struct sink *sink, unsigned roles)
{
    static const char NOUNS[POLICY_ROLE_COUNT][28] = {
        "a graph input",
        "a graph output",
        "a weight",
        "an intermediate value",
        "a Q/DQ operand",
        "a weight that nothing reads",
        "an operand of some kernels",
    };
    for (int role = 0; role < POLICY_ROLE_COUNT; role++) {
        int later = __builtin_popcount(roles >> role >> 1);
        const char *separator = later > 1 ? ", " : " or ";
        if (roles >> role & 1U)
            sink_printf(sink, "%s%s", NOUNS[role], later ? separator : "");
    }
}

/* "which rlx does not support" */
static void write_refusal(struct sink *sink, const struct policy *policy, struct part part)
{
    sink_printf(sink, "which %s ", SHOWN(str_from(policy->name)));
    if (dtype_in(policy->dtypes.denied, part.dtype)) {
        sink_text(sink, "denies");
    } else if (policy->dtypes.only[part.dtype]) {
        sink_text(sink, "supports only as ");
        write_roles(sink, policy->dtypes.only[part.dtype]);
    } else {
        sink_text(sink, "does not support");
    }
}

static const struct {
    char one[20], many[20], help[88];
} CONTAINERS[TYPE_KIND_COUNT] = {
    [TYPE_SEQUENCE] = {"a sequence", "sequences", "stack the elements into one tensor, or pass each on its own"},
    [TYPE_OPTIONAL] = {"an optional", "optionals", "always pass the tensor, with a flag if it may be missing"},
    [TYPE_MAP] = {"a map", "maps", "use a plain tensor; for a scikit-learn classifier, export with zipmap=False"},
    [TYPE_SPARSE] = {"a sparse tensor", "sparse tensors", "store it as a dense tensor"},
    [TYPE_OPAQUE] = {"an opaque value", "opaque values", "use a plain tensor"},
};

/* A sequence of maps is a classifier's output, for which the advice on maps is the useful one. */
static const char *container_help(const struct type_table *table, type_id id, enum type_kind kind)
{
    return CONTAINERS[type_get(table, type_get(table, id).element).kind == TYPE_MAP ? TYPE_MAP : kind].help;
}

static void report_part(struct dtype_check *check, uint32_t value, type_id id, struct part part)
{
    struct rule_context *ctx = check->ctx;
    const struct policy *fallback = supporting_policy(ctx->policy, part);
    sink_clear(&check->text);
    write_refusal(&check->text, ctx->policy, part);
    if (fallback)
        sink_printf(&check->text, "; it falls back to %s", SHOWN(str_from(fallback->name)));
    const char *refusal = sink_contents(&check->text).data;

    enum type_kind kind = type_get(&ctx->types->table, id).kind;
    bool is_whole = kind == TYPE_TENSOR || kind == part.container;
    const char *one = part.container ? CONTAINERS[part.container].one : dtype_info(part.dtype)->name;
    enum rule_id rule = part.container ? RULE_UNSUPPORTED_CONTAINER : RULE_UNSUPPORTED_DTYPE;
    struct finding *finding = report_value(ctx, fallback ? RULE_CPU_FALLBACK : rule, value, "%s %s, %s",
                                           is_whole ? "is" : "holds", one, refusal);
    finding->plural = rule_text(ctx, "%s %s, %s", is_whole ? "are" : "hold",
                                part.container ? CONTAINERS[part.container].many : one, refusal);
    if (part.container) {
        finding->key = type_kind_name(part.container);
        finding->dtype = NULL;
        finding->help = container_help(&ctx->types->table, id, part.container);
        return;
    }
    oxa_dtype suggestion = policy_suggest(ctx->policy, part.dtype, legal_dtypes(ctx, value));
    finding->recipe = recipe_for_value(ctx, value);
    if (!finding->recipe)
        finding->recipe = recipe_for_change(part.dtype, suggestion);
    finding->dtype = one;
    finding->suggest = dtype_info(suggestion)->name;
    enum loss loss = loss_of(check, value, part.dtype, suggestion);
    if (!check->help && !(check->help = (void *)calloc(DTYPE_COUNT, sizeof *check->help))) {
        ctx->findings->failed = true;
        return;
    }
    bool is_pinned = !suggestion && policy_suggest(ctx->policy, part.dtype, ALL_DTYPES);
    /* Another dtype would leave it off the device too. */
    bool is_stranded = is_pinned && fallback && value_lacks_operator(ctx, check->instance, value);
    const char **help = is_pinned ? &check->pinned_help[part.dtype][is_quantized_data(ctx, value)][is_stranded]
                                  : &check->help[part.dtype][suggestion][loss];
    if (!*help)
        *help = is_pinned ? pinned_help(ctx, value, part.dtype, is_stranded)
                          : dtype_help(ctx, part.dtype, suggestion, loss);
    finding->help = *help;
    finding_set_cause(ctx, finding, check->instance, value);
}

/* Of nested containers only the outermost that the target refuses is reported: to mend it replaces the whole type. */
static part_set without_inner_containers(const struct policy *policy, const struct types *types, type_id id,
                                         part_set parts)
{
    part_set containers = parts & ~ALL_DTYPES;
    part_set chosen = 0;
    while (containers && id != TYPE_UNKNOWN) {
        struct type type = type_get(&types->table, id);
        struct part part = {.container = type.kind};
        if (containers & part_bit(part) && !supporting_policy(policy, part))
            return (parts & ALL_DTYPES) | part_bit(part);
        chosen = chosen ? chosen : containers & part_bit(part);
        id = type.element;
    }
    return chosen ? (parts & ALL_DTYPES) | chosen : parts;
}

static unsigned placed_roles(const struct dtype_check *check, uint32_t value)
{
    const struct rule_context *ctx = check->ctx;
    bool has_kernels = check->asks_for_kernels && value_has_kernels(ctx, check->instance, value);
    return roles_of(ctx, check->instance, value) | (has_kernels ? ROLE_KERNEL : 0U);
}

static void check_type(struct dtype_check *check, uint32_t value, type_id id, part_set *reported)
{
    struct rule_context *ctx = check->ctx;
    const struct value *row = model_value(ctx->model, value);
    unsigned roles = placed_roles(check, value);
    part_set parts = refused_parts(ctx->policy, ctx->types, row, id, roles);
    parts = without_inner_containers(ctx->policy, ctx->types, id, parts) & ~*reported;
    *reported |= parts;
    while (parts)
        report_part(check, value, id, take_part(&parts, roles));
}

static bool crosses_interface(const struct runtime *loader, const struct type_table *table, type_id id)
{
    enum type_form form = FORM_TENSOR;
    oxa_dtype dtype = OXA_UNDEFINED;
    if (!loader->interface_containers)
        return true;
    if (type_form_of(table, id, true, &form, &dtype))
        return form == FORM_TENSOR || dtype_in(loader->interface_containers->of_form[form], dtype);
    return type_is_unresolved(table, id);
}

/* Containers that the target has, but which its loader does not take with this dtype or in this place. */
static void check_loadable(struct dtype_check *check, uint32_t value, type_id id, part_set *reported)
{
    struct rule_context *ctx = check->ctx;
    const struct value *row = model_value(ctx->model, value);
    const struct runtime *loader = policy_loader(ctx->policy);
    const struct type_table *table = &ctx->types->table;
    const part_set sparse = part_bit((struct part){.container = TYPE_SPARSE});
    struct finding *finding = NULL;
    if (row->roles & (ROLE_INPUT | ROLE_OUTPUT) && !crosses_interface(loader, table, id)) {
        finding = report_value(ctx, RULE_UNSUPPORTED_CONTAINER, value,
                               "is %s, which %s does not support as a graph input or output", TYPE_TEXT(table, id),
                               SHOWN(str_from(ctx->policy->name)));
        finding->help = container_help(table, id, type_get(table, id).kind);
    } else if (is_sparse_weight(ctx->model, row) && check->instance->reached && !(*reported & sparse) &&
               dtype_in(loader->refused_sparse_weights, type_leaf(table, id).dtype)) {
        finding =
            report_value(ctx, RULE_UNSUPPORTED_CONTAINER, value, "is a sparse tensor of %s, which %s does not support",
                         TYPE_TEXT(table, id), SHOWN(str_from(ctx->policy->name)));
        finding->help = CONTAINERS[TYPE_SPARSE].help;
        *reported |= sparse;
    }
}

static bool declaration_is_unread(const struct rule_context *ctx, uint32_t value)
{
    uint32_t producer = model_value(ctx->model, value)->producer;
    return producer != NO_INDEX && types_op(ctx->types, producer)->has_no_schema;
}

static void check_value(struct dtype_check *check, uint32_t value)
{
    const struct rule_context *ctx = check->ctx;
    type_id declared = model_value(ctx->model, value)->type;
    type_id inferred = instance_type(ctx->types, check->instance, value);
    part_set seen_once = 0;
    part_set *reported = check->reported ? &check->reported[value] : &seen_once;
    if (!is_plainly_supported(ctx->policy, ctx->model, value, inferred)) {
        check_type(check, value, inferred, reported);
        if (value_support(ctx->policy, ctx->types, check->instance, value, placed_roles(check, value)) !=
            SUPPORT_REFUSED)
            check_loadable(check, value, inferred, reported);
    }
    /* A function's declarations do not bind its calls. */
    if (declared != inferred && declared != TYPE_UNKNOWN && check->instance->caller == NO_INDEX &&
        !declaration_is_unread(ctx, value))
        check_type(check, value, declared, reported);
}

/* No fallback helps here, since the caller cannot hand the tensor over. */
static void check_interface(struct dtype_check *check)
{
    struct rule_context *ctx = check->ctx;
    const struct policy *policy = ctx->policy;
    dtype_set refused = policy->runtime.refused_interface_dtypes;
    check->instance = &ctx->types->instances.items[0];
    FOR_RANGE (value, model_graph(ctx->model, MAIN_GRAPH)->values) {
        if (!(model_value(ctx->model, value)->roles & (ROLE_INPUT | ROLE_OUTPUT)))
            continue;
        oxa_dtype dtype = type_leaf(&ctx->types->table, types_of(ctx->types, value)).dtype;
        if (!dtype_in(refused, dtype) ||
            value_support(policy, ctx->types, check->instance, value, placed_roles(check, value)) == SUPPORT_REFUSED)
            continue;
        const char *rest = rule_text(ctx, "%s, which %s does not support as a graph input or output", DTYPE_TEXT(dtype),
                                     SHOWN(str_from(policy->name)));
        struct finding *finding = report_value(ctx, RULE_UNSUPPORTED_DTYPE, value, "is %s", rest);
        oxa_dtype suggestion = dtype_suggest(dtype, policy->dtypes.supported & ~policy->dtypes.denied & ~refused);
        finding->plural = rule_text(ctx, "are %s", rest);
        if (finding_suggest(ctx, finding, value, suggestion))
            finding->recipe = recipe_for_change(dtype, suggestion);
        finding->help = rule_text(ctx, "give the interface %s, and cast inside the model",
                                  suggestion ? dtype_info(suggestion)->name : "another dtype");
    }
}

bool check_dtypes(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    struct dtype_check check = {.ctx = ctx};
    if (model->functions.count > 1) {
        check.reported = calloc((size_t)model->values.count + 1, sizeof(part_set));
        if (!check.reported)
            return error_no_memory(ctx->error);
    }
    FOR_DTYPES (dtype)
        check.asks_for_kernels |= (ctx->policy->dtypes.only[dtype] & ROLE_KERNEL) != 0;
    for (uint32_t i = 0; i < ctx->types->instances.count; i++) {
        check.instance = &ctx->types->instances.items[i];
        FOR_RANGE (value, check.instance->values)
            check_value(&check, value);
    }
    if (ctx->policy->runtime.refused_interface_dtypes)
        check_interface(&check);
    bool ok = !check.failed && (!check.text.failure || error_no_memory(ctx->error));
    free(check.reported);
    free((void *)check.help);
    sink_free(&check.text);
    return ok;
}
