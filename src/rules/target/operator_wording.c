/* The words and the advice for a node that a target does not take. */
#include "rules/cures.h"
#include "rules/target/dtypes.h"
#include "rules/target/limits_unjudged.h"
#include "rules/target/places.h"

#define NAME_OF(policy) SHOWN(str_from((policy)->name))

static void start_clause(struct sink *sink)
{
    sink_text(sink, sink->size ? "; " : "");
}

static void write_ways_out(struct sink *sink, const struct candidate *candidate, struct finding *finding)
{
    int64_t opset = opset_that_takes(candidate);
    const char *release = release_that_takes(candidate);
    if (opset >= 0) {
        start_clause(sink);
        sink_printf(sink, "at opset %s it takes this node", COUNT_TEXT(opset));
        if (!finding->recipe && opset > candidate->opset &&
            candidate->view.node->domain == candidate->view.model->default_domain)
            finding->recipe = RECIPE_CONVERT_OPSET;
    }
    if (release) {
        start_clause(sink);
        sink_printf(sink, "%s takes it", release);
    }
}

static void write_operand(struct sink *sink, const struct mismatch *mismatch)
{
    const char *side = mismatch->is_output ? "output" : "input";
    if (!mismatch->formal || (mismatch->formal->option == FORMAL_VARIADIC && mismatch->value == NO_INDEX))
        sink_printf(sink, "%s %u", side, mismatch->slot);
    else if (strcmp(schema_text(mismatch->formal->name), side) == 0)
        sink_printf(sink, "the %s", side);
    else
        sink_printf(sink, "%s '%s'", side, schema_text(mismatch->formal->name));
}

/* "no kernel for float64 as input X" */
static void write_lack(struct sink *sink, const struct candidate *candidate, const struct mismatch *mismatch)
{
    const struct model *model = candidate->view.model;
    sink_text(sink, "no kernel");
    if (!mismatch->condition) {
        name_id domain = candidate->view.node->domain;
        if (domain != model->default_domain)
            sink_printf(sink, " of domain '%s'", SHOWN(model_name(model, domain)));
        if (candidate->support.kernels.count && candidate->opset >= 0)
            sink_printf(sink, " at opset %s", COUNT_TEXT(candidate->opset));
    } else if (mismatch->condition->kind == CONDITION_ATTRIBUTE) {
        sink_printf(sink, " for these types with this value of '%s'",
                    SHOWN(str_from(candidate->support.table->texts + mismatch->condition->name)));
    } else if (mismatch->condition->test != TEST_TYPES && mismatch->value != NO_INDEX) {
        static const char SUBJECTS[][24] = {[TEST_VALUES] = "these values",
                                            [TEST_HOLDS] = "these values",
                                            [TEST_RANK] = "this rank",
                                            [TEST_ELEMENTS] = "this size",
                                            [TEST_DIMS] = "these dimensions"};
        enum condition_test test = mismatch->condition->test;
        sink_printf(sink, " for %s as ",
                    test < TEST_CONSTANT ? SUBJECTS[test] : answer_text(test, mismatch->condition->negated));
        write_operand(sink, mismatch);
    } else {
        const struct types *types = candidate->view.types;
        if (mismatch->value == NO_INDEX)
            sink_text(sink, " for these types without ");
        else
            sink_printf(sink, " for %s as ", TYPE_TEXT(&types->table, view_type(&candidate->view, mismatch->value)));
        write_operand(sink, mismatch);
        sink_text(sink,
                  mismatch->depends_on_others && mismatch->value != NO_INDEX ? ", given the other operands," : "");
    }
    sink_printf(sink, " in %s", NAME_OF(candidate->policy));
}

static void write_refused_subject(struct sink *sink, const struct candidate *candidate, const struct mismatch *subject)
{
    const struct node_view *view = &candidate->view;
    const struct condition *condition = subject->condition;
    if (condition->kind == CONDITION_ATTRIBUTE) {
        const char *name = candidate->support.table->texts + condition->name;
        const struct attribute *attribute = view_attribute(view, name);
        sink_printf(sink, attribute ? "%s=" : "a node without '%s'", SHOWN(str_from(name)));
        if (attribute)
            attribute_write(sink, view->model, attribute);
        return;
    }
    if (subject->value == NO_INDEX)
        sink_text(sink, "nothing");
    else if (condition->test == TEST_TYPES)
        sink_text(sink, TYPE_TEXT(&view->types->table, view_type(view, subject->value)));
    else if (condition->test == TEST_RANK)
        sink_printf(sink, "rank %d", view_abstract(view, subject->value, false)->shape.rank);
    else if (condition->test == TEST_ELEMENTS)
        sink_printf(sink, "size %s", COUNT_TEXT(shape_elements(view_abstract(view, subject->value, false)->shape)));
    else if (condition->test >= TEST_CONSTANT)
        sink_text(sink, answer_text(condition->test, !condition->negated));
    else if (condition->test == TEST_HOLDS)
        write_predicate(sink, candidate->support.table, condition);
    else
        sink_text(sink, condition->test == TEST_VALUES ? "these values" : "these dimensions");
    sink_text(sink, " as ");
    write_operand(sink, subject);
}

/* "no kernel for uint8 as input 'X' and mode=cubic in TARGET". Gives the first operand that the row is about. */
static struct mismatch write_refused(struct sink *sink, const struct candidate *candidate, const struct kernel *row)
{
    struct mismatch operand = {.value = NO_INDEX};
    sink_text(sink, row->warns ? "a kernel that computes wrongly" : "no kernel");
    FOR_RANGE (i, row->conditions) {
        struct mismatch subject = locate_condition(candidate, &candidate->support.table->conditions[i]);
        sink_text(sink, i == row->conditions.first ? " for " : " and ");
        write_refused_subject(sink, candidate, &subject);
        operand = operand.value == NO_INDEX ? subject : operand;
    }
    sink_printf(sink, " in %s", NAME_OF(candidate->policy));
    return operand;
}

static void write_predicate_help(struct sink *sink, const struct operator_table *table, const struct mismatch *mismatch)
{
    if (mismatch->condition->kind == CONDITION_ATTRIBUTE)
        sink_printf(sink, "'%s'", SHOWN(str_from(table->texts + mismatch->condition->name)));
    else
        write_operand(sink, mismatch);
    sink_text(sink, " must be ");
    write_predicate(sink, table, mismatch->condition);
}

static oxa_dtype suggest_operand(const struct candidate *candidate, dtype_set accepted, oxa_dtype dtype)
{
    const struct dtype_policy *dtypes = &candidate->policy->dtypes;
    if (dtype_in(accepted, dtypes->suggest[dtype]))
        return dtypes->suggest[dtype];
    oxa_dtype suggestion = dtype_suggest(dtype, accepted & dtypes->supported);
    return suggestion ? suggestion : dtype_suggest(dtype, accepted);
}

/* Where the operand's other nodes hold it to its dtype, only this node can change, between Casts. */
static void write_change(struct sink *sink, const struct candidate *candidate, const struct mismatch *mismatch,
                         oxa_dtype dtype, struct finding *finding)
{
    dtype_set accepted = mismatch->accepted.of_form[FORM_TENSOR];
    oxa_dtype suggestion = suggest_operand(candidate, accepted & legal_dtypes(candidate->ctx, mismatch->value), dtype);
    if (suggestion) {
        finding->suggest = dtype_info(suggestion)->name;
        finding->recipe = recipe_for_change(dtype, suggestion);
        write_suggestion(sink, dtype, suggestion);
    } else if (is_quantized_data(candidate->ctx, mismatch->value) ||
               (dtype == OXA_INT64 && candidate->ctx->policy->fallback && dtype_in(accepted, OXA_INT32))) {
        write_pinned(sink, candidate->ctx, mismatch->value, dtype, accepted);
    } else if (mismatch->formal &&
               (suggestion = suggest_operand(candidate, accepted & formal_dtypes(mismatch->formal), dtype))) {
        sink_printf(sink, "other nodes need %s, so cast to %s around this one", DTYPE_TEXT(dtype),
                    DTYPE_TEXT(suggestion));
    }
}

static void write_operand_help(struct sink *sink, const struct candidate *candidate, const struct mismatch *mismatch,
                               struct finding *finding)
{
    type_id type = TYPE_UNKNOWN;
    if (mismatch->value != NO_INDEX)
        type = view_type(&candidate->view, mismatch->value);
    if (type != TYPE_UNKNOWN && type < DTYPE_COUNT)
        write_change(sink, candidate, mismatch, (oxa_dtype)type, finding);
    start_clause(sink);
    write_operand(sink, mismatch);
    bool takes_none = memcmp(&mismatch->accepted, &(struct type_set){0}, sizeof(mismatch->accepted)) == 0;
    sink_text(sink, takes_none ? " must be left out" : " may be ");
    type_set_write(sink, &mismatch->accepted);
    FOR_DTYPES (dtype) {
        if (dtype_in(mismatch->only_widened, dtype))
            sink_printf(sink, "; %s is computed in %s", DTYPE_TEXT(dtype),
                        DTYPE_TEXT(candidate->policy->runtime.widens[dtype]));
    }
}

static void write_bindings(struct sink *sink, struct rule_context *ctx, const struct judgement *judgement)
{
    const struct node_view *view = &judgement->candidate.view;
    uint32_t operand = ctx->shapes ? dynamic_operand(judgement) : NO_INDEX;
    if (operand == NO_INDEX || view_unknown_reason(view, view_abstract(view, operand, false)) != UNKNOWN_UNBOUND)
        return;
    start_clause(sink);
    sink_printf(sink, "to see the model at fixed sizes, %s", binding_help(ctx));
}

static const char *help_for(struct rule_context *ctx, const struct judgement *judgement, const struct kernel *refusal,
                            const struct mismatch *mismatch, struct finding *finding)
{
    const struct candidate *candidate = &judgement->candidate;
    struct sink *text = &(struct sink){0};
    if (refusal)
        printable_write(text, str_from(candidate->support.table->texts + refusal->refusal - 1));
    else if (mismatch->condition && mismatch->condition->test != TEST_TYPES)
        write_predicate_help(text, candidate->support.table, mismatch);
    else if (mismatch->condition)
        write_operand_help(text, candidate, mismatch, finding);
    write_bindings(text, ctx, judgement);
    write_ways_out(text, candidate, finding);
    const struct schema *schema = candidate->view.schema;
    if (!text->size && schema && !(schema->sources & SOURCE_ONNX) &&
        !(schema->sources & policy_schema_source(ctx->policy)))
        sink_text(
            text,
            "it is ONNX Runtime's own operator: use the model as it was before that runtime's optimizer or quantizer, "
            "or export with standard operators; if a plugin provides it, list it under `operators` in a policy");
    if (!text->size)
        sink_text(text, judgement->place == PLACE_FALLBACK
                            ? "replace the operator if it is on the hot path"
                            : "replace the operator; if a plugin provides it, list it under `operators` in a policy");
    return findings_take(ctx->findings, text);
}

/* In a function the operand's type is this call's. Where it comes from matters only if it is the type that is wrong. */
static void set_operand(struct rule_context *ctx, struct finding *finding, const struct node_view *view,
                        const struct mismatch *mismatch)
{
    if (mismatch->value == NO_INDEX)
        return;
    finding->dtype = dtype_info(type_leaf(&view->types->table, view_type(view, mismatch->value)).dtype)->name;
    if (mismatch->condition->test == TEST_TYPES)
        finding_set_cause(ctx, finding, view->instance, mismatch->value);
}

/* Whether the operand is refused for a dimension that only the model's inputs leave open. */
static bool waits_for_sizes(const struct node_view *view, const struct mismatch *mismatch)
{
    return mismatch->value != NO_INDEX &&
           (mismatch->condition->test == TEST_STATIC || mismatch->condition->test == TEST_STATIC_BUT_BATCH) &&
           view_unknown_reason(view, view_abstract(view, mismatch->value, false)) == UNKNOWN_UNBOUND;
}

static void name_recipe(struct rule_context *ctx, struct finding *finding, const struct node_view *view,
                        const struct kernel *refusal, const struct mismatch *mismatch)
{
    enum recipe_id recipe = recipe_for_node(ctx, view);
    if (!recipe && refusal)
        recipe = refusal->recipe;
    if (!recipe && mismatch->value != NO_INDEX && mismatch->condition->test == TEST_TYPES)
        recipe = recipe_for_value(ctx, mismatch->value);
    if (!recipe && waits_for_sizes(view, mismatch))
        recipe = recipe_for_sizes(ctx->model);
    finding->recipe = recipe ? recipe : finding->recipe;
}

static void report_refusal(struct rule_context *ctx, const struct judgement *judgement)
{
    const struct candidate *candidate = &judgement->candidate;
    struct mismatch mismatch = {.value = NO_INDEX};
    enum rule_id rule = RULE_UNSUPPORTED_OPERATOR;
    const struct kernel *refusal = deciding_exception(candidate, judgement->match);
    if (judgement->match != MATCH_NO_KERNEL && candidate->support.kernels.count) {
        mismatch = refusal ? mismatch : explain_mismatch(candidate);
        rule = RULE_UNSUPPORTED_OPERAND;
    }
    struct sink text = {0};
    if (refusal)
        mismatch = write_refused(&text, candidate, refusal);
    else
        write_lack(&text, candidate, &mismatch);
    if (judgement->place == PLACE_FALLBACK) {
        sink_printf(&text, ", which falls back to %s", NAME_OF(judgement->fallback));
        rule = RULE_CPU_FALLBACK;
    } else if (judgement->fallback) {
        sink_printf(&text, ", nor in its fallback %s", NAME_OF(judgement->fallback));
    }
    const char *lack = findings_take(ctx->findings, &text);
    struct finding *finding = report_node(ctx, rule, candidate->view.index, mismatch.value, "has %s", lack);
    finding->plural = rule_text(ctx, "have %s", lack);
    finding->help = help_for(ctx, judgement, refusal, &mismatch, finding);
    set_operand(ctx, finding, &candidate->view, &mismatch);
    name_recipe(ctx, finding, &candidate->view, refusal, &mismatch);
    if (judgement->match == MATCH_WARNED) {
        finding->severity = SEVERITY_WARNING;
        finding->key = "result";
    } else if (rule == RULE_CPU_FALLBACK && mismatch.value != NO_INDEX &&
               operand_support(candidate, mismatch.value, false) == SUPPORT_FALLBACK) {
        finding_keep_as_note(finding);
    }
}

static void report_call(struct rule_context *ctx, const struct candidate *candidate)
{
    const char *rest = rule_text(ctx, "a local function, which %s does not follow", NAME_OF(ctx->policy));
    struct finding *finding =
        report_node(ctx, RULE_UNSUPPORTED_OPERATOR, candidate->view.index, NO_INDEX, "calls %s", rest);
    finding->plural = rule_text(ctx, "call %s", rest);
    finding->help = fault_info(FAULT_FUNCTION_CALL)->help;
    finding->groups_across_operators = true;
}

static const char *unknown_help(struct rule_context *ctx, const struct candidate *candidate)
{
    const struct kernel *doubt = deciding_exception(candidate, MATCH_UNKNOWN);
    if (!doubt)
        return "load the model in the runtime, and state what you find under `operators` in a policy";
    struct sink help = {0};
    printable_write(&help, str_from(candidate->support.table->texts + doubt->refusal - 1));
    return findings_take(ctx->findings, &help);
}

static void report_unjudged(struct rule_context *ctx, const struct candidate *candidate)
{
    const char *why = rule_text(ctx, "not judged: whether %s takes it is not known", NAME_OF(candidate->policy));
    struct finding *finding =
        report_node(ctx, RULE_UNSUPPORTED_OPERATOR, candidate->view.index, NO_INDEX, "was %s", why);
    finding->plural = rule_text(ctx, "were %s", why);
    finding->key = "unjudged";
    finding->severity = SEVERITY_WARNING;
    finding->help = unknown_help(ctx, candidate);
    ctx->coverage->incomplete = true;
}

/* The node runs either way, so the verdict stays complete. */
static void report_possible_fallback(struct rule_context *ctx, const struct judgement *judgement)
{
    const struct candidate *candidate = &judgement->candidate;
    uint32_t operand = candidate->support.kernels.count ? explain_mismatch(candidate).value : NO_INDEX;
    struct finding *finding = report_node(ctx, RULE_CPU_FALLBACK, candidate->view.index, operand,
                                          "may fall back to %s: what %s makes of such a node is not known",
                                          NAME_OF(judgement->fallback), NAME_OF(candidate->policy));
    finding->plural = finding->problem;
    finding->help = unknown_help(ctx, candidate);
    if (operand != NO_INDEX)
        finding_set_type(ctx, finding, view_type(&candidate->view, operand));
}

static void report_detour(struct rule_context *ctx, const struct judgement *judgement)
{
    static const struct {
        char key[12], reason[40], help[88];
    } WORDS[] = {
        [DETOUR_TYPE] = {"type", "", ""},
        [DETOUR_RANK] = {"rank", "the rank of an operand", ""},
        [DETOUR_SHAPE] = {"dynamic", "a dynamic shape", "fix the sizes that the dynamic-shape findings name"},
        [DETOUR_SUBGRAPH] = {"subgraph", "standing in a subgraph",
                             "move the work out of the branch or loop if it is on the hot path"},
    };
    const struct node_view *view = &judgement->candidate.view;
    struct detour detour = judgement->detour;
    const char *rest = rule_text(ctx, "back to %s for %s", NAME_OF(judgement->fallback), WORDS[detour.kind].reason);
    if (detour.kind == DETOUR_TYPE)
        rest =
            rule_text(ctx, "%san operand of %s", rest, TYPE_TEXT(&view->types->table, view_type(view, detour.value)));
    struct finding *finding = report_node(ctx, RULE_CPU_FALLBACK, view->index, detour.value, "falls %s", rest);
    finding->plural = rule_text(ctx, "fall %s", rest);
    finding->key = WORDS[detour.kind].key;
    finding->help = *WORDS[detour.kind].help ? WORDS[detour.kind].help : NULL;
    finding->groups_across_operators = true;
    if (detour.kind == DETOUR_TYPE)
        finding_set_type(ctx, finding, view_type(view, detour.value));
    else
        finding->dtype = NULL;
    if (detour.kind == DETOUR_TYPE || detour.kind == DETOUR_RANK)
        finding_keep_as_note(finding);
}

void report_judgement(struct rule_context *ctx, const struct judgement *judgement)
{
    if (judgement->detour.kind == DETOUR_CALL)
        report_call(ctx, &judgement->candidate);
    else if (judgement->detour.kind)
        report_detour(ctx, judgement);
    else if (judgement->place == PLACE_UNKNOWN)
        report_unjudged(ctx, &judgement->candidate);
    else if (judgement->match == MATCH_UNKNOWN)
        report_possible_fallback(ctx, judgement);
    else
        report_refusal(ctx, judgement);
}
