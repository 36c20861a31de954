/* The words and the advice for each fault to a node. */
#include "base/spelling.h"
#include "policy/builtin.h"
#include "rules/cures.h"
#include "rules/spec/spec.h"

struct wording {
    struct rule_context *ctx;
    struct node_view view;
    const struct node_fault *fault;
    const struct schema *schema; /* the one that it breaks, or NULL */
    struct str domain, op, attribute;
    long long opset;
    struct sink help;
};

static const char ATTRIBUTE_KINDS[ATTRIBUTE_KIND_COUNT][16] = {
    "UNDEFINED", "FLOAT",   "INT",    "STRING",        "TENSOR",         "GRAPH",      "FLOATS",      "INTS",
    "STRINGS",   "TENSORS", "GRAPHS", "SPARSE_TENSOR", "SPARSE_TENSORS", "TYPE_PROTO", "TYPE_PROTOS",
};

/* For a problem that reads the same after one node and after many, but for the verb. */
PRINTF_LIKE(4, 5)
static struct finding *report_either(struct wording *wording, const char *verb, const char *plural_verb,
                                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *rest = findings_vprintf(wording->ctx->findings, format, arguments);
    va_end(arguments);
    struct finding *finding = report_fault(wording->ctx, wording->fault->kind, wording->view.instance,
                                           wording->view.index, NO_INDEX, "%s %s", verb, rest);
    finding->plural = rule_text(wording->ctx, "%s %s", plural_verb, rest);
    return finding;
}

/* "at opset 17"; or "in onnxruntime-1.18", where it is that release's schema that objects. */
static const char *where(const struct wording *wording)
{
    const struct schema *schema = wording->schema;
    schema_sources source = policy_schema_source(wording->ctx->policy);
    if (schema && !(schema->sources & SOURCE_ONNX) && (schema->sources & source))
        return rule_text(wording->ctx, "in %s", schema_source_name(__builtin_ctz(source)));
    return rule_text(wording->ctx, "at opset %lld", wording->opset);
}

static bool takes_node(const struct wording *wording, const struct schema *schema, fault_set kinds)
{
    struct node_fault fault;
    return !view_violates(&wording->view, schema, kinds, &fault);
}

/* The nearest later opset whose schema would not have this fault, or 0. */
static int later_opset(const struct wording *wording)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(wording->domain, wording->op, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (versions[i].since > wording->opset && (versions[i].sources & SOURCE_ONNX) &&
            takes_node(wording, schema_variant(&versions[i], SOURCE_ONNX),
                       FAULT_BIT(wording->fault->kind) | FAULT_BIT(FAULT_DEPRECATED)))
            return versions[i].since;
    }
    return 0;
}

/* The last earlier opset at which the node is sound, or 0. */
static int earlier_opset(const struct wording *wording)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(wording->domain, wording->op, &count);
    for (uint32_t i = count; i-- > 1;) {
        if (versions[i].since <= wording->opset && takes_node(wording, &versions[i - 1], SCHEMA_FAULTS))
            return versions[i].since - 1;
    }
    return 0;
}

/* The first later release whose schema takes the node, or NULL. */
static const char *later_release(const struct wording *wording)
{
    const struct schema *schema = wording->view.schema;
    schema_sources own = policy_schema_source(wording->ctx->policy);
    for (int i = 0; own && schema && schema_source_name(i); i++) {
        schema_sources source = (schema_sources)(1U << i);
        if (source > own && (schema->sources & source) &&
            takes_node(wording, schema_variant(schema, source), SCHEMA_FAULTS))
            return schema_source_name(i);
    }
    return NULL;
}

static bool advise_newer_version(struct wording *wording)
{
    int opset = later_opset(wording);
    const char *release = opset ? NULL : later_release(wording);
    if (opset)
        sink_printf(&wording->help, "opset %d takes it: export or convert the model to that", opset);
    else if (release)
        sink_printf(&wording->help, "%s takes it: upgrade the runtime", release);
    return opset || release;
}

/* False if the node is not simply in the form of another version. */
static bool advise_version(struct wording *wording)
{
    int opset = earlier_opset(wording);
    if (opset)
        sink_printf(&wording->help,
                    "it is valid up to opset %d: import that opset, or raise it with onnx.version_converter", opset);
    return opset || advise_newer_version(wording);
}

static struct finding *word_unknown_attribute(struct wording *wording)
{
    const struct schema *schema = wording->schema;
    struct spelling spelling = {.typed = wording->attribute};
    for (uint32_t i = 0; i < schema->attribute_count; i++)
        spelling_offer(&spelling, schema_text(schema_attributes(schema)[i].name));
    if (!advise_version(wording)) {
        if (spelling.nearest)
            sink_printf(&wording->help, "did you mean '%s'? If not, ", spelling.nearest);
        sink_text(&wording->help, "remove the attribute");
    }
    return report_either(wording, "has", "have", "the attribute '%s', which %s does not have %s",
                         SHOWN(wording->attribute), SHOWN(wording->op), where(wording));
}

static struct finding *word_attribute_kind(struct wording *wording)
{
    const char *wanted = ATTRIBUTE_KINDS[schema_find_attribute(wording->schema, wording->attribute)->kind];
    if (!advise_version(wording))
        sink_printf(&wording->help, "write it as %s", wanted);
    return report_either(wording, "has", "have", "the attribute '%s' as %s, but %s needs %s", SHOWN(wording->attribute),
                         ATTRIBUTE_KINDS[wording->fault->violation.attribute_kind], SHOWN(wording->op), wanted);
}

static struct finding *word_count(struct wording *wording, const char *noun, uint32_t count, int least, int most)
{
    struct rule_context *ctx = wording->ctx;
    const char *range = rule_text(ctx, "%d to %d", least, most);
    if (least == most || most == SCHEMA_UNBOUNDED)
        range = rule_text(ctx, "%s%d", least == most ? "" : "at least ", least);
    if (!advise_version(wording))
        sink_printf(&wording->help, "give it %s", range);
    return report_either(wording, "has", "have", "%u %s%s, but %s has %s %s", count, noun, plural(count),
                         SHOWN(wording->op), range, where(wording));
}

/* The type of another input that must agree with this one, if the schema takes it. */
static type_id sibling_type(const struct wording *wording, const struct formal *formal)
{
    const struct types *types = wording->ctx->types;
    for (uint32_t slot = 0; formal->homogeneous && slot < wording->view.node->inputs.count; slot++) {
        const struct formal *other = schema_input(wording->schema, slot);
        uint32_t value = view_input(&wording->view, slot);
        if (value != NO_INDEX && other && other->variable == formal->variable &&
            formal_allows(formal, &types->table, view_type(&wording->view, value)))
            return view_type(&wording->view, value);
    }
    return TYPE_UNKNOWN;
}

/* Gives the dtype to suggest, if there is one. */
static oxa_dtype advise_type(struct wording *wording, const struct formal *formal, type_id type)
{
    struct sink *help = &wording->help;
    type_id sibling = sibling_type(wording, formal);
    if (sibling != TYPE_UNKNOWN) {
        sink_printf(help, "make it %s, like the operand that it must agree with",
                    TYPE_TEXT(&wording->ctx->types->table, sibling));
        return sibling < DTYPE_COUNT ? (oxa_dtype)sibling : OXA_UNDEFINED;
    }
    sink_text(help, advise_newer_version(wording) ? "; or use " : "no later opset takes it either: use ");
    sink_text(help, formal_only_dtype(formal) ? "" : "one of ");
    type_set_write(help, formal_types(formal));
    if (formal_only_dtype(formal))
        return formal_only_dtype(formal);
    return type < DTYPE_COUNT ? dtype_suggest((oxa_dtype)type, formal_dtypes(formal)) : OXA_UNDEFINED;
}

static struct finding *word_type(struct wording *wording, bool is_output)
{
    struct rule_context *ctx = wording->ctx;
    const struct formal *formal =
        (is_output ? schema_output : schema_input)(wording->schema, wording->fault->violation.slot);
    uint32_t value = wording->fault->value;
    type_id type = instance_type(ctx->types, wording->view.instance, value);
    oxa_dtype suggestion = advise_type(wording, formal, type);
    const char *side = is_output ? "output" : "input";
    const char *name = strcmp(schema_text(formal->name), side) ? schema_text(formal->name) : "";
    const char *operand =
        rule_text(ctx, "%s as its %s%s%s", TYPE_TEXT(&ctx->types->table, type), side, *name ? " " : "", name);
    const char *rest =
        rule_text(ctx, "which %s does not %s %s", SHOWN(wording->op), is_output ? "give" : "take", where(wording));
    struct finding *finding =
        report_fault(ctx, wording->fault->kind, wording->view.instance, wording->view.index, value, "has %s ('%s'), %s",
                     operand, SHOWN(value_name(ctx->model, value)), rest);
    finding->plural = rule_text(ctx, "have %s, %s", operand, rest);
    finding_suggest(wording->ctx, finding, wording->fault->value, suggestion);
    finding_set_type(ctx, finding, type);
    finding_set_cause(ctx, finding, wording->view.instance, value);
    return finding;
}

static struct finding *word_lack(struct wording *wording, const char *noun, const char *name)
{
    if (!advise_version(wording))
        sink_printf(&wording->help, "give it that %s", noun);
    return report_either(wording, "lacks", "lack", "the %s '%s', which %s needs %s", noun, name, SHOWN(wording->op),
                         where(wording));
}

static struct finding *word_violation(struct wording *wording)
{
    const struct schema *schema = wording->schema;
    switch (wording->fault->kind) {
    case FAULT_DEPRECATED:
        if (!advise_newer_version(wording))
            sink_printf(&wording->help,
                        "replace it (onnx.version_converter knows the successors), or stay below opset %d",
                        schema->since);
        return report_either(wording, "is", "are", "deprecated %s", where(wording));
    case FAULT_UNKNOWN_ATTRIBUTE:
        return word_unknown_attribute(wording);
    case FAULT_REPEATED_ATTRIBUTE:
        return report_either(wording, "has", "have", "the attribute '%s' twice", SHOWN(wording->attribute));
    case FAULT_ATTRIBUTE_KIND:
        return word_attribute_kind(wording);
    case FAULT_MISSING_ATTRIBUTE:
        return word_lack(wording, "attribute",
                         schema_text(schema_attributes(schema)[wording->fault->violation.slot].name));
    case FAULT_INPUT_COUNT:
        return word_count(wording, "input", wording->view.node->inputs.count, schema->min_inputs, schema->max_inputs);
    case FAULT_OUTPUT_COUNT:
        return word_count(wording, "output", wording->view.node->outputs.count, schema->min_outputs,
                          schema->max_outputs);
    case FAULT_OMITTED_INPUT:
        return word_lack(wording, "input", schema_text(schema_input(schema, wording->fault->violation.slot)->name));
    case FAULT_OMITTED_OUTPUT:
        return word_lack(wording, "output", schema_text(schema_output(schema, wording->fault->violation.slot)->name));
    default:
        return word_type(wording, wording->fault->kind == FAULT_OUTPUT_TYPE);
    }
}

static void advise_operator(struct wording *wording)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    struct spelling spelling = {.typed = wording->op};
    const char *home = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (i && schemas[i].op == schemas[i - 1].op && schemas[i].domain == schemas[i - 1].domain)
            continue;
        if (str_is(wording->domain, schema_text(schemas[i].domain)))
            spelling_offer(&spelling, schema_text(schemas[i].op));
        else if (!home && str_is(wording->op, schema_text(schemas[i].op)))
            home = schema_text(schemas[i].domain);
    }
    if (home)
        sink_printf(&wording->help, "the domain %s has an operator of this name: set the node's domain", home);
    else if (spelling.nearest && !str_is(wording->op, spelling.nearest))
        sink_printf(&wording->help, "did you mean '%s'? A custom operator needs a domain of its own", spelling.nearest);
    else
        sink_text(&wording->help, "a custom operator needs a domain of its own");
}

/* An operator that only a runtime's schemas have: the target with the newest of them is the one to check with. */
static struct finding *word_not_standard(struct wording *wording)
{
    const char *source = schema_source_name(31 - __builtin_clz(wording->view.schema->sources));
    uint32_t index = builtin_with_schemas(source);
    if (index != NO_INDEX)
        sink_printf(&wording->help, "%sif the model is for that runtime, check it with --target %.*s",
                    wording->help.size ? "; or " : "", (int)builtin_at(index).family, builtin_at(index).name);
    return report_either(wording, "uses", "use", "an operator that %s does not have at opset %lld, though %s adds it",
                         SHOWN(wording->domain), wording->opset, source);
}

static struct finding *word_no_operator(struct wording *wording)
{
    int arrival = later_opset(wording);
    if (arrival)
        sink_printf(&wording->help, "it arrived with opset %d: export or convert the model to that", arrival);
    if ((wording->fault->kind == FAULT_NOT_STANDARD || wording->fault->kind == FAULT_PLUGIN) && wording->view.schema)
        return word_not_standard(wording);
    if (!arrival)
        advise_operator(wording);
    return report_either(wording, "uses", "use", "an operator that %s does not have at opset %lld",
                         SHOWN(wording->domain), wording->opset);
}

static struct finding *word_fault(struct wording *wording)
{
    const char *importer = wording->view.instance->function == MAIN_FUNCTION ? "model" : "function";
    switch (wording->fault->kind) {
    case FAULT_CYCLE:
        return report_either(wording, "depends on its own output", "depend on their own outputs", "through a cycle");
    case FAULT_MISSING_IMPORT:
    case FAULT_FUNCTION_IMPORT:
    case FAULT_UNKNOWN_DOMAIN:
        sink_printf(&wording->help, "add the domain to the %s's opset_import", importer);
        return report_either(wording, "is", "are", "of the domain '%s', which the %s does not import",
                             SHOWN(wording->domain), importer);
    case FAULT_OTHER_OPSET:
        return report_either(wording, "is", "are",
                             "in a function whose opset gives %s another version than the model's does",
                             SHOWN(wording->op));
    default:
        return wording->schema ? word_violation(wording) : word_no_operator(wording);
    }
}

void report_weighed(struct rule_context *ctx, const struct weighed_fault *weighed)
{
    const struct node_fault *fault = &weighed->fault;
    struct node_view view = view_of(ctx->types, &ctx->types->instances.items[fault->instance], fault->node);
    struct wording wording = {.ctx = ctx,
                              .view = view,
                              .fault = fault,
                              .schema = FAULT_BIT(fault->kind) & SCHEMA_FAULTS ? fault->violation.schema : NULL,
                              .domain = model_name(ctx->model, view.node->domain),
                              .op = model_name(ctx->model, view.node->op),
                              .attribute = model_name(ctx->model, fault->violation.attribute),
                              .opset = weighed->opset};
    struct finding *finding = word_fault(&wording);
    const char *help = findings_take(ctx->findings, &wording.help);
    finding->severity = weighed->severity;
    finding->help = finding->help ? finding->help : help;
}
