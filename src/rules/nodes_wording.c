/* The words and the advice for each objection to a node. */
#include "base/spelling.h"
#include "rules/nodes_detail.h"

struct complaint {
    struct rule_context *ctx;
    const struct function_instance *instance;
    uint32_t index;
    const struct node *node;
    struct str domain, op;
    long long opset;
    const struct breach *breach;
    struct sink help;
};

static const char ATTRIBUTE_KINDS[ATTRIBUTE_KIND_COUNT][16] = {
    "UNDEFINED", "FLOAT",   "INT",    "STRING",        "TENSOR",         "GRAPH",      "FLOATS",      "INTS",
    "STRINGS",   "TENSORS", "GRAPHS", "SPARSE_TENSOR", "SPARSE_TENSORS", "TYPE_PROTO", "TYPE_PROTOS",
};

/* For a problem that reads the same after one node and after many, but for the verb. */
PRINTF_LIKE(4, 5)
static struct finding *complain(struct complaint *complaint, const char *verb, const char *plural_verb,
                                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *rest = findings_vprintf(complaint->ctx->findings, format, arguments);
    va_end(arguments);
    struct finding *finding =
        report_node(complaint->ctx, RULE_INVALID_NODE, complaint->index, NO_INDEX, "%s %s", verb, rest);
    finding->plural = rule_text(complaint->ctx, "%s %s", plural_verb, rest);
    return finding;
}

/* "at opset 17"; or "in onnxruntime-1.18", where it is that release's schema that objects. */
static const char *where(const struct complaint *complaint)
{
    const struct schema *schema = complaint->breach->schema;
    schema_sources source = policy_schema_source(complaint->ctx->policy);
    if (schema && !(schema->sources & SOURCE_ONNX) && (schema->sources & source))
        return rule_text(complaint->ctx, "in %s", schema_source_name(__builtin_ctz(source)));
    return rule_text(complaint->ctx, "at opset %lld", complaint->opset);
}

static bool takes_node(const struct complaint *complaint, const struct schema *schema, unsigned kinds)
{
    struct breach breach;
    return !instance_breach(complaint->ctx->types, complaint->instance, complaint->index, schema, kinds, &breach);
}

/* The nearest later opset whose schema would not have this objection, or 0. */
static int later_opset(const struct complaint *complaint)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(complaint->domain, complaint->op, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (versions[i].since > complaint->opset && (versions[i].sources & SOURCE_ONNX) &&
            takes_node(complaint, schema_variant(&versions[i], SOURCE_ONNX),
                       complaint->breach->kind | BREACH_DEPRECATED))
            return versions[i].since;
    }
    return 0;
}

/* The last earlier opset at which the node is sound, or 0. */
static int earlier_opset(const struct complaint *complaint)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(complaint->domain, complaint->op, &count);
    for (uint32_t i = count; i-- > 1;) {
        if (versions[i].since <= complaint->opset && takes_node(complaint, &versions[i - 1], ANY_BREACH))
            return versions[i].since - 1;
    }
    return 0;
}

/* The first later release whose schema takes the node, or NULL. */
static const char *later_release(const struct complaint *complaint)
{
    const struct schema *schema = types_schema(complaint->ctx->types, complaint->index);
    schema_sources own = policy_schema_source(complaint->ctx->policy);
    for (int i = 0; own && schema_source_name(i); i++) {
        schema_sources source = (schema_sources)(1U << i);
        if (source > own && (schema->sources & source) &&
            takes_node(complaint, schema_variant(schema, source), ANY_BREACH))
            return schema_source_name(i);
    }
    return NULL;
}

static bool advise_newer_version(struct complaint *complaint)
{
    int opset = later_opset(complaint);
    const char *release = opset ? NULL : later_release(complaint);
    if (opset)
        sink_printf(&complaint->help, "opset %d takes it: export or convert the model to that", opset);
    else if (release)
        sink_printf(&complaint->help, "%s takes it: upgrade the runtime", release);
    return opset || release;
}

/* False if the node is not simply in the form of another version. */
static bool advise_version(struct complaint *complaint)
{
    int opset = earlier_opset(complaint);
    if (opset)
        sink_printf(&complaint->help,
                    "that is its form up to opset %d: import that opset, or raise it with onnx.version_converter",
                    opset);
    return opset || advise_newer_version(complaint);
}

static struct finding *word_unknown_attribute(struct complaint *complaint)
{
    const struct schema *schema = complaint->breach->schema;
    struct spelling spelling = {.typed = complaint->breach->attribute};
    for (uint32_t i = 0; i < schema->attribute_count; i++)
        spelling_offer(&spelling, schema_text(schema_attributes(schema)[i].name));
    if (!advise_version(complaint)) {
        if (spelling.nearest)
            sink_printf(&complaint->help, "did you mean '%s'? If not, ", spelling.nearest);
        sink_text(&complaint->help, "remove the attribute");
    }
    return complain(complaint, "has", "have", "the attribute '%s', which %s does not have %s",
                    SHOWN(complaint->breach->attribute), SHOWN(complaint->op), where(complaint));
}

static struct finding *word_attribute_kind(struct complaint *complaint)
{
    const struct breach *breach = complaint->breach;
    const char *wanted = ATTRIBUTE_KINDS[schema_find_attribute(breach->schema, breach->attribute)->kind];
    if (!advise_version(complaint))
        sink_printf(&complaint->help, "write it as %s", wanted);
    return complain(complaint, "has", "have", "the attribute '%s' as %s, but %s needs %s", SHOWN(breach->attribute),
                    ATTRIBUTE_KINDS[breach->attribute_kind], SHOWN(complaint->op), wanted);
}

static struct finding *word_count(struct complaint *complaint, const char *noun, uint32_t count, int least, int most)
{
    struct rule_context *ctx = complaint->ctx;
    const char *range = rule_text(ctx, "%d to %d", least, most);
    if (least == most || most == SCHEMA_UNBOUNDED)
        range = rule_text(ctx, "%s%d", least == most ? "" : "at least ", least);
    if (!advise_version(complaint))
        sink_printf(&complaint->help, "give it %s", range);
    return complain(complaint, "has", "have", "%u %s%s, but %s has %s %s", count, noun, plural(count),
                    SHOWN(complaint->op), range, where(complaint));
}

/* The type of another input that must agree with this one, if the schema takes it. */
static type_id sibling_type(const struct complaint *complaint, const struct formal *formal)
{
    const struct types *types = complaint->ctx->types;
    for (uint32_t slot = 0; formal->homogeneous && slot < complaint->node->inputs.count; slot++) {
        const struct formal *other = schema_input(complaint->breach->schema, slot);
        uint32_t value = instance_operand(types, complaint->instance, complaint->node->inputs, slot);
        if (value != NO_INDEX && other && other->variable == formal->variable &&
            formal_allows(formal, &types->table, instance_type(types, complaint->instance, value)))
            return instance_type(types, complaint->instance, value);
    }
    return TYPE_UNKNOWN;
}

/* Gives the dtype to suggest, if there is one. */
static oxa_dtype advise_type(struct complaint *complaint, const struct formal *formal, type_id type)
{
    struct sink *help = &complaint->help;
    type_id sibling = sibling_type(complaint, formal);
    if (sibling != TYPE_UNKNOWN) {
        sink_printf(help, "make it %s, like the operand that it must agree with",
                    TYPE_TEXT(&complaint->ctx->types->table, sibling));
        return sibling < DTYPE_COUNT ? (oxa_dtype)sibling : OXA_UNDEFINED;
    }
    sink_text(help, advise_newer_version(complaint) ? "; or use " : "no later opset takes it either: use ");
    sink_text(help, formal_only_dtype(formal) ? "" : "one of ");
    formal_write_types(help, formal);
    if (formal_only_dtype(formal))
        return formal_only_dtype(formal);
    return type < DTYPE_COUNT ? dtype_suggest((oxa_dtype)type, formal_dtypes(formal)) : OXA_UNDEFINED;
}

static struct finding *word_type(struct complaint *complaint, bool is_output)
{
    struct rule_context *ctx = complaint->ctx;
    const struct breach *breach = complaint->breach;
    const struct formal *formal = (is_output ? schema_output : schema_input)(breach->schema, breach->slot);
    uint32_t value =
        model_operand(ctx->model, is_output ? complaint->node->outputs : complaint->node->inputs, breach->slot);
    type_id type = instance_type(ctx->types, complaint->instance, value);
    oxa_dtype suggestion = advise_type(complaint, formal, type);
    const char *side = is_output ? "output" : "input";
    const char *name = strcmp(schema_text(formal->name), side) ? schema_text(formal->name) : "";
    const char *operand =
        rule_text(ctx, "%s as its %s%s%s", TYPE_TEXT(&ctx->types->table, type), side, *name ? " " : "", name);
    const char *rest =
        rule_text(ctx, "which %s does not %s %s", SHOWN(complaint->op), is_output ? "give" : "take", where(complaint));
    struct finding *finding = report_node(ctx, RULE_INVALID_NODE, complaint->index, value, "has %s ('%s'), %s", operand,
                                          SHOWN(value_name(ctx->model, value)), rest);
    finding->plural = rule_text(ctx, "have %s, %s", operand, rest);
    finding->suggest = dtype_info(suggestion)->name;
    set_finding_dtype(ctx, finding, type);
    finding_set_cause(ctx, finding, complaint->instance, value);
    return finding;
}

static struct finding *word_lack(struct complaint *complaint, const char *noun, const char *name)
{
    if (!advise_version(complaint))
        sink_printf(&complaint->help, "give it that %s", noun);
    return complain(complaint, "lacks", "lack", "the %s '%s', which %s needs %s", noun, name, SHOWN(complaint->op),
                    where(complaint));
}

static struct finding *word_breach(struct complaint *complaint)
{
    const struct breach *breach = complaint->breach;
    const struct schema *schema = breach->schema;
    switch (breach->kind) {
    case BREACH_DEPRECATED:
        if (!advise_newer_version(complaint))
            sink_printf(&complaint->help,
                        "replace it (onnx.version_converter knows the successors), or stay below opset %d",
                        schema->since);
        return complain(complaint, "is", "are", "deprecated %s", where(complaint));
    case BREACH_UNKNOWN_ATTRIBUTE:
        return word_unknown_attribute(complaint);
    case BREACH_REPEATED_ATTRIBUTE:
        sink_text(&complaint->help, "keep one");
        return complain(complaint, "has", "have", "the attribute '%s' twice", SHOWN(breach->attribute));
    case BREACH_ATTRIBUTE_KIND:
        return word_attribute_kind(complaint);
    case BREACH_MISSING_ATTRIBUTE:
        return word_lack(complaint, "attribute", breach->attribute.data);
    case BREACH_INPUT_COUNT:
        return word_count(complaint, "input", complaint->node->inputs.count, schema->min_inputs, schema->max_inputs);
    case BREACH_OUTPUT_COUNT:
        return word_count(complaint, "output", complaint->node->outputs.count, schema->min_outputs,
                          schema->max_outputs);
    case BREACH_OMITTED_INPUT:
        return word_lack(complaint, "input", schema_text(schema_input(schema, breach->slot)->name));
    case BREACH_OMITTED_OUTPUT:
        return word_lack(complaint, "output", schema_text(schema_output(schema, breach->slot)->name));
    default:
        return word_type(complaint, breach->kind == BREACH_OUTPUT_TYPE);
    }
}

/* The first opset after the node's at which the specification has its operator, or 0. */
static int arrival(const struct complaint *complaint)
{
    uint32_t count = 0;
    const struct schema *versions = schema_versions(complaint->domain, complaint->op, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (versions[i].since > complaint->opset && (versions[i].sources & ~versions[i].deprecated & SOURCE_ONNX))
            return versions[i].since;
    }
    return 0;
}

static void advise_operator(struct complaint *complaint)
{
    uint32_t count = 0;
    const struct schema *schemas = schema_all(&count);
    struct spelling spelling = {.typed = complaint->op};
    const char *home = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (i && schemas[i].op == schemas[i - 1].op && schemas[i].domain == schemas[i - 1].domain)
            continue;
        if (str_is(complaint->domain, schema_text(schemas[i].domain)))
            spelling_offer(&spelling, schema_text(schemas[i].op));
        else if (!home && str_is(complaint->op, schema_text(schemas[i].op)))
            home = schema_text(schemas[i].domain);
    }
    if (home)
        sink_printf(&complaint->help, "the domain %s has an operator of this name: set the node's domain", home);
    else if (spelling.nearest && !str_is(complaint->op, spelling.nearest))
        sink_printf(&complaint->help, "did you mean '%s'? A custom operator needs a domain of its own",
                    spelling.nearest);
    else
        sink_text(&complaint->help, "a custom operator needs a domain of its own");
}

static struct finding *word_no_operator(struct complaint *complaint, bool runtime_has_it)
{
    if (arrival(complaint))
        sink_printf(&complaint->help, "it arrived with opset %d: export or convert the model to that",
                    arrival(complaint));
    else if (!runtime_has_it)
        advise_operator(complaint);
    if (runtime_has_it)
        sink_printf(&complaint->help, "%sif the model is for ONNX Runtime, check it with --target onnxruntime-cpu",
                    arrival(complaint) ? "; or " : "");
    return complain(complaint, "uses", "use", "an operator that %s does not have at opset %lld%s",
                    SHOWN(complaint->domain), complaint->opset, runtime_has_it ? ", though ONNX Runtime adds it" : "");
}

static struct finding *word_objection(struct complaint *complaint, enum objection_kind kind)
{
    bool in_function = complaint->instance->function != MAIN_FUNCTION;
    switch (kind) {
    case OBJECTION_CYCLE:
        sink_text(&complaint->help, "break the cycle; repetition needs a Loop or a Scan");
        return complain(complaint, "depends on its own output", "depend on their own outputs", "through a cycle");
    case OBJECTION_NOT_IMPORTED:
        sink_printf(&complaint->help, "add the domain to the %s's opset_import", in_function ? "function" : "model");
        return complain(complaint, "is", "are", "of the domain '%s', which the %s does not import",
                        SHOWN(complaint->domain), in_function ? "function" : "model");
    case OBJECTION_OTHER_OPSET:
        sink_text(&complaint->help, "convert the function to the model's opset");
        return complain(complaint, "is", "are",
                        "in a function whose opset gives %s another version than the model's does",
                        SHOWN(complaint->op));
    case OBJECTION_BREACH:
        return word_breach(complaint);
    default:
        return word_no_operator(complaint, kind == OBJECTION_NOT_STANDARD);
    }
}

struct finding *report_objection(struct rule_context *ctx, const struct function_instance *instance, uint32_t node,
                                 const struct objection *objection)
{
    const struct node *row = &ctx->model->nodes.items[node];
    struct complaint complaint = {ctx,
                                  instance,
                                  node,
                                  row,
                                  model_name(ctx->model, row->domain),
                                  model_name(ctx->model, row->op),
                                  objection->opset,
                                  &objection->breach,
                                  {0}};
    struct finding *finding = word_objection(&complaint, objection->kind);
    finding->severity = objection->severity;
    finding->help = findings_take(ctx->findings, &complaint.help);
    return finding;
}
