#include "rules/context.h"

struct str keep_name(struct rule_context *ctx, name_id name)
{
    struct str text = model_name(ctx->model, name);
    if (ctx->kept_names[name])
        return (struct str){ctx->kept_names[name], text.size};
    text = findings_keep(ctx->findings, text);
    ctx->kept_names[name] = ctx->findings->failed ? NULL : text.data;
    return text;
}

static const char *noun_of(const struct value *value)
{
    if (value->roles & ROLE_WEIGHT)
        return "weight";
    if (value->roles & ROLE_INPUT)
        return "input";
    return value->roles & ROLE_OUTPUT ? "output" : "tensor";
}

static void set_tensor(struct rule_context *ctx, struct finding *finding, uint32_t value)
{
    struct type leaf = type_leaf(&ctx->types->table, types_of(ctx->types, value));
    finding->tensor = keep_name(ctx, model_value(ctx->model, value)->name);
    if (leaf.kind == TYPE_TENSOR || leaf.kind == TYPE_SPARSE)
        finding_set_dtype(ctx, finding, leaf.dtype);
}

void finding_set_dtype(struct rule_context *ctx, struct finding *finding, oxa_dtype dtype)
{
    finding->dtype = dtype_is_known(dtype) ? dtype_info(dtype)->name : rule_text(ctx, "%s", DTYPE_TEXT(dtype));
}

struct finding *report_on_model(struct rule_context *ctx, enum rule_id rule, const char *problem)
{
    struct finding *finding = findings_add(ctx->findings, rule);
    finding->problem = problem;
    return finding;
}

struct finding *report_on_value(struct rule_context *ctx, enum rule_id rule, uint32_t value, const char *problem)
{
    const struct value *row = model_value(ctx->model, value);
    struct finding *finding = report_on_model(ctx, rule, problem);
    finding->noun = noun_of(row);
    finding->graph = keep_name(ctx, model_graph(ctx->model, row->graph)->path);
    set_tensor(ctx, finding, value);
    return finding;
}

struct finding *report_on_node(struct rule_context *ctx, enum rule_id rule, uint32_t node, uint32_t operand,
                               const char *problem)
{
    const struct node *row = model_node(ctx->model, node);
    struct finding *finding = report_on_model(ctx, rule, problem);
    finding->noun = "node";
    finding->graph = keep_name(ctx, model_graph(ctx->model, row->graph)->path);
    finding->node = keep_name(ctx, row->name);
    finding->op = keep_name(ctx, row->op);
    if (operand != NO_INDEX)
        set_tensor(ctx, finding, operand);
    return finding;
}

enum severity fault_severity(const struct rule_context *ctx, enum fault_kind kind, uint32_t graph)
{
    const struct fault_info *info = fault_info(kind);
    const struct runtime *loader = policy_loader(ctx->policy);
    for (const struct policy *part = ctx->policy; &part->runtime != loader; part = part->fallback)
        if (part->runtime.refused & FAULT_BIT(kind))
            return SEVERITY_ERROR;
    bool is_tolerable =
        info->tolerance == TOLERABLE_ANYWHERE || graph == MAIN_GRAPH ||
        (info->tolerance == TOLERABLE_OUTSIDE_FUNCTIONS && model_graph(ctx->model, graph)->function == MAIN_FUNCTION);
    bool is_tolerated = is_tolerable && ((loader->tolerated | loader->tolerated_values) & FAULT_BIT(kind));
    if (is_tolerated && info->is_note_if_tolerated)
        return SEVERITY_NOTE;
    if (is_tolerated)
        return info->severity > SEVERITY_NOTE ? info->severity - 1 : info->severity;
    return loader->refused & FAULT_BIT(kind) ? SEVERITY_ERROR : info->severity;
}

enum severity fault_severity_in(const struct rule_context *ctx, enum fault_kind kind,
                                const struct function_instance *instance, uint32_t graph)
{
    enum severity severity = fault_severity(ctx, kind, graph);
    enum severity highest = SEVERITY_ERROR;
    if (!instance->reached)
        highest =
            fault_info(kind)->in_signature ? fault_severity(ctx, FAULT_UNCALLED_SIGNATURE, graph) : SEVERITY_WARNING;
    return severity < highest ? severity : highest;
}

struct finding *report_on_fault(struct rule_context *ctx, enum fault_kind kind,
                                const struct function_instance *instance, uint32_t node, uint32_t value,
                                const char *problem)
{
    const struct fault_info *info = fault_info(kind);
    struct finding *finding = node == NO_INDEX ? report_on_value(ctx, info->rule, value, problem)
                                               : report_on_node(ctx, info->rule, node, value, problem);
    uint32_t graph = node == NO_INDEX ? model_value(ctx->model, value)->graph : model_node(ctx->model, node)->graph;
    finding->severity = fault_severity_in(ctx, kind, instance, graph);
    finding->key = info->key;
    finding->help = info->help;
    finding->recipe = info->recipe;
    finding->plural = info->plural;
    ASSERT(finding->severity != SEVERITY_OFF);
    return finding;
}

void finding_set_type(struct rule_context *ctx, struct finding *finding, type_id type)
{
    oxa_dtype dtype = type_leaf(&ctx->types->table, type).dtype;
    if (dtype != OXA_UNDEFINED)
        finding_set_dtype(ctx, finding, dtype);
}

void finding_set_cause(struct rule_context *ctx, struct finding *finding, const struct function_instance *instance,
                       uint32_t value)
{
    const struct model *model = ctx->model;
    const struct value *cause = &model->values.items[instance_cause(ctx->model, instance, value)];
    finding->cause = keep_name(ctx, cause->name);
    if (cause->weight != NO_INDEX) {
        finding->cause_note =
            rule_text(ctx, "weight, %s", BYTES_TEXT(weight_bytes(model, &model->weights.items[cause->weight])));
    } else if (cause->producer != NO_INDEX) {
        const struct node *producer = model_node(model, cause->producer);
        if (producer->name == cause->name)
            finding->cause_note = rule_text(ctx, "%s", SHOWN(model_name(model, producer->op)));
        else
            finding->cause_note = rule_text(ctx, "%s '%s'", SHOWN(model_name(model, producer->op)),
                                            SHOWN(model_name(model, producer->name)));
    } else {
        finding->cause_note = cause->flags & VALUE_GRAPH_INPUT ? "input" : "declared";
    }
}

const char *shape_text(struct rule_context *ctx, struct shape shape)
{
    struct sink text = {0};
    shape_write(&text, &ctx->model->names, shape);
    return findings_take(ctx->findings, &text);
}

const char *node_text(struct rule_context *ctx, uint32_t index)
{
    const struct node *node = model_node(ctx->model, index);
    return rule_text(ctx, "%s node '%s'", SHOWN(model_name(ctx->model, node->op)),
                     SHOWN(model_name(ctx->model, node->name)));
}
