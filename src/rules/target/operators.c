#include "rules/rules.h"
#include "rules/target/dtypes.h"
#include "rules/target/kernels.h"

enum {
    RECENT_OPERATORS = 64
};

/* A look-up that the next node of the same operator reuses. */
struct recent {
    const struct function_instance *instance; /* NULL while the slot is empty */
    name_id op, domain;
    struct operator_support support;
    int64_t opset;
};

struct operator_check {
    struct rule_context *ctx;
    struct recent recent[RECENT_OPERATORS];
    VEC(uint32_t) queue; /* the instances that the main graph runs */
    bool *queued;        /* by instance */
    uint8_t *reported;   /* by node, since a function's are judged once per instance: bit 1 << enum placement */
    struct sink text;
};

enum placement {
    PLACEMENT_TAKEN,
    PLACEMENT_FALLBACK,
    PLACEMENT_UNJUDGED,
    PLACEMENT_REFUSED
};

/* What becomes of a node: `candidate` is the policy that refuses it, does not know, or leaves it to `fallback`. */
struct judgement {
    enum placement placement;
    enum match match;
    struct candidate candidate;
    const struct policy *fallback;
};

/* An entry that a child policy writes is a gate, which its parent's fallback does not open. */
static bool fallback_applies(const struct candidate *candidate)
{
    const struct policy *policy = candidate->policy;
    return policy->fallback &&
           candidate_of(policy->policy_at_fallback, &candidate->view).support.table == candidate->support.table;
}

/* Offers the node to the policy and then to each fallback. The finding is about the first that refuses it, or, if none
 * takes it, about the last that does not know.*/
static struct judgement judge(struct rule_context *ctx, struct candidate candidate, enum match match)
{
    struct judgement first = {.placement = PLACEMENT_TAKEN};
    struct judgement unknown = {.placement = PLACEMENT_TAKEN};
    for (;; candidate = candidate_of(candidate.policy->fallback, &candidate.view), match = match_node(&candidate)) {
        if (candidate.policy->fallback && data_falls_back(&candidate) &&
            (match < MATCH_UNKNOWN || fallback_applies(&candidate)))
            continue; /* check_dtypes has said so */
        if (match < MATCH_UNKNOWN) {
            ctx->coverage->incomplete |= match == MATCH_UNTYPED;
            first.placement = first.placement ? PLACEMENT_FALLBACK : PLACEMENT_TAKEN;
            first.fallback = candidate.policy;
            return first;
        }
        struct judgement last = {match == MATCH_UNKNOWN ? PLACEMENT_UNJUDGED : PLACEMENT_REFUSED, match, candidate,
                                 NULL};
        first = first.placement ? first : last;
        unknown = match == MATCH_UNKNOWN ? last : unknown;
        if (fallback_applies(&candidate))
            continue;
        if (unknown.placement)
            return unknown;
        first.fallback = first.candidate.policy == candidate.policy ? NULL : candidate.policy;
        return first;
    }
}

static const char *name_of(const struct policy *policy, char space[256])
{
    return printable_short(str_from(policy->name), space, 256);
}

#define NAME_OF(policy) name_of(policy, (char[256]){0})

static void start_clause(struct sink *sink)
{
    sink_text(sink, sink->size ? "; " : "");
}

static void write_ways_out(struct sink *sink, const struct candidate *candidate)
{
    int64_t opset = opset_that_takes(candidate);
    const char *release = release_that_takes(candidate);
    if (opset >= 0) {
        start_clause(sink);
        sink_printf(sink, "at opset %s it takes this node", COUNT_TEXT(opset));
    }
    if (release) {
        start_clause(sink);
        sink_printf(sink, "%s takes it", release);
    }
}

static void write_operand(struct sink *sink, const struct mismatch *mismatch)
{
    const char *side = mismatch->is_output ? "output" : "input";
    if (!mismatch->formal)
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
        static const char SUBJECTS[][24] = {
            [TEST_VALUES] = "these values", [TEST_RANK] = "this rank", [TEST_CONSTANT] = "a computed value"};
        bool is_constant = mismatch->condition->test == TEST_CONSTANT && mismatch->condition->negated;
        sink_printf(sink, " for %s as ", is_constant ? "a constant" : SUBJECTS[mismatch->condition->test]);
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

static void write_predicate_help(struct sink *sink, const struct operator_table *table, const struct mismatch *mismatch)
{
    if (mismatch->condition->kind == CONDITION_ATTRIBUTE)
        sink_printf(sink, "'%s'", SHOWN(str_from(table->texts + mismatch->condition->name)));
    else
        write_operand(sink, mismatch);
    sink_text(sink, " must be ");
    write_predicate(sink, table, mismatch->condition);
}

static oxa_dtype suggest_operand(const struct candidate *candidate, const struct mismatch *mismatch, oxa_dtype dtype)
{
    const struct dtype_policy *dtypes = &candidate->policy->dtypes;
    dtype_set accepted = mismatch->accepted.of_form[FORM_TENSOR];
    if (dtype_in(accepted, dtypes->suggest[dtype]))
        return dtypes->suggest[dtype];
    oxa_dtype suggestion = dtype_suggest(dtype, accepted & dtypes->supported);
    return suggestion ? suggestion : dtype_suggest(dtype, accepted);
}

static void write_operand_help(struct sink *sink, const struct candidate *candidate, const struct mismatch *mismatch,
                               struct finding *finding)
{
    type_id type = TYPE_UNKNOWN;
    if (mismatch->value != NO_INDEX)
        type = view_type(&candidate->view, mismatch->value);
    oxa_dtype suggestion = type < DTYPE_COUNT ? suggest_operand(candidate, mismatch, (oxa_dtype)type) : OXA_UNDEFINED;
    if (suggestion) {
        finding->suggest = dtype_info(suggestion)->name;
        write_suggestion(sink, (oxa_dtype)type, suggestion);
    }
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

static const char *help_for(struct operator_check *check, const struct judgement *judgement,
                            const struct mismatch *mismatch, struct finding *finding)
{
    const struct candidate *candidate = &judgement->candidate;
    struct sink *text = &check->text;
    sink_clear(text);
    if (mismatch->condition && mismatch->condition->test != TEST_TYPES)
        write_predicate_help(text, candidate->support.table, mismatch);
    else if (mismatch->condition)
        write_operand_help(text, candidate, mismatch, finding);
    write_ways_out(text, candidate);
    if (!text->size)
        sink_text(text, judgement->placement == PLACEMENT_FALLBACK
                            ? "replace the operator if it is on the hot path"
                            : "replace the operator; if a plugin provides it, list it under `operators` in a policy");
    return rule_text(check->ctx, "%s", sink_contents(text).data);
}

static void report_refusal(struct operator_check *check, const struct judgement *judgement)
{
    struct rule_context *ctx = check->ctx;
    const struct candidate *candidate = &judgement->candidate;
    struct mismatch mismatch = {.value = NO_INDEX};
    enum rule_id rule = RULE_UNSUPPORTED_OPERATOR;
    if (judgement->match != MATCH_NO_KERNEL && candidate->support.kernels.count) {
        mismatch = explain_mismatch(candidate);
        rule = RULE_UNSUPPORTED_OPERAND;
    }
    sink_clear(&check->text);
    write_lack(&check->text, candidate, &mismatch);
    if (judgement->placement == PLACEMENT_FALLBACK) {
        sink_printf(&check->text, ", which falls back to %s", NAME_OF(judgement->fallback));
        rule = RULE_CPU_FALLBACK;
    } else if (judgement->fallback) {
        sink_printf(&check->text, ", nor in its fallback %s", NAME_OF(judgement->fallback));
    }
    const char *lack = sink_contents(&check->text).data;
    struct finding *finding = report_node(ctx, rule, candidate->view.index, mismatch.value, "has %s", lack);
    finding->plural = rule_text(ctx, "have %s", lack);
    finding->help = help_for(check, judgement, &mismatch, finding);
    if (mismatch.value == NO_INDEX)
        return;
    /* In a function the operand's type is this call's. */
    const struct types *types = candidate->view.types;
    struct type leaf = type_leaf(&types->table, view_type(&candidate->view, mismatch.value));
    finding->dtype = dtype_info(leaf.dtype)->name;
    finding_set_cause(ctx, finding, candidate->view.instance, mismatch.value);
}

static void report_unjudged(struct rule_context *ctx, const struct candidate *candidate)
{
    const char *why = rule_text(ctx, "not judged: whether %s takes it is not known", NAME_OF(candidate->policy));
    struct finding *finding =
        report_node(ctx, RULE_UNSUPPORTED_OPERATOR, candidate->view.index, NO_INDEX, "was %s", why);
    finding->plural = rule_text(ctx, "were %s", why);
    finding->key = "unjudged";
    finding->severity = SEVERITY_WARNING;
    finding->help = "load the model in the runtime, and state what you find under `operators` in a policy";
    ctx->coverage->incomplete = true;
}

static struct candidate look_up(struct operator_check *check, const struct function_instance *instance, uint32_t index)
{
    struct node_view view = analysis_view(check->ctx->analysis, instance, index);
    const struct node *node = view.node;
    struct recent *recent = &check->recent[node->op % RECENT_OPERATORS];
    if (recent->instance != instance || recent->op != node->op || recent->domain != node->domain) {
        struct candidate found = candidate_of(check->ctx->policy, &view);
        *recent = (struct recent){instance, node->op, node->domain, found.support, found.opset};
    }
    return (struct candidate){check->ctx->policy, view, recent->support, recent->opset};
}

/* A call runs the function's body, unless the policy has an operator of that name. */
static bool runs_as_function(const struct rule_context *ctx, const struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    if (node->domain == ctx->model->default_domain && fault_severity(ctx, FAULT_DEFAULT_DOMAIN_CALL, node->graph))
        return false;
    return !candidate->support.listed || (candidate->support.kernels.count && match_node(candidate) == MATCH_NO_KERNEL);
}

static bool enqueue(struct operator_check *check, const struct function_instance *instance)
{
    uint32_t index = instance->index;
    if (check->queued[index])
        return true;
    check->queued[index] = true;
    return VEC_PUSH(&check->queue, index);
}

static bool check_node(struct operator_check *check, const struct function_instance *instance, uint32_t index)
{
    struct rule_context *ctx = check->ctx;
    const struct node *node = model_node(ctx->model, index);
    struct candidate candidate = look_up(check, instance, index);
    if (node->callee != NO_INDEX && runs_as_function(ctx, &candidate)) {
        const struct function_instance *callee = instance_callee(ctx->types, instance, index);
        return !callee || enqueue(check, callee);
    }
    if (!candidate.support.listed && node_is_constant(ctx->model, node))
        return true;
    enum match match = match_node(&candidate);
    if (match == MATCH_TAKEN && !ctx->policy->fallback)
        return true;
    struct judgement judgement = judge(ctx, candidate, match);
    unsigned bit = 1U << judgement.placement;
    if (judgement.placement == PLACEMENT_TAKEN || check->reported[index] & bit ||
        node_is_rejected(ctx, instance, index))
        return true;
    check->reported[index] |= (uint8_t)bit;
    if (judgement.placement == PLACEMENT_UNJUDGED)
        report_unjudged(ctx, &judgement.candidate);
    else
        report_refusal(check, &judgement);
    return true;
}

static bool check_instance(struct operator_check *check, const struct function_instance *instance)
{
    const struct model *model = check->ctx->model;
    FOR_RANGE (graph, model->functions.items[instance->function].graphs) {
        if (!instance_runs(model, instance, graph))
            continue;
        FOR_RANGE (node, model_graph(model, graph)->nodes)
            if (!check_node(check, instance, node))
                return false;
    }
    return true;
}

bool check_operators(struct rule_context *ctx)
{
    if (!ctx->policy->operators && !ctx->policy->fallback && !policy_schema_source(ctx->policy))
        return true;
    const struct function_instance *instances = ctx->types->instances.items;
    struct operator_check check = {
        .ctx = ctx,
        .queued = calloc(ctx->types->instances.count, sizeof(bool)),
        .reported = calloc((size_t)ctx->model->nodes.count + 1, sizeof(uint8_t)),
    };
    bool ok = check.queued && check.reported && enqueue(&check, &instances[0]);
    for (uint32_t i = 0; ok && i < check.queue.count; i++)
        ok = check_instance(&check, &instances[check.queue.items[i]]);
    ok = ok && !check.text.failure;
    free(check.queued);
    free(check.reported);
    VEC_FREE(&check.queue);
    sink_free(&check.text);
    return ok || error_no_memory(ctx->error);
}
