/* The patterns that the target's release breaks in its own passes; see ops/passes/passes.h. */
#include "policy/builtin.h"
#include "rules/rules.h"
#include "rules/target/kernels.h"

struct fault_check {
    struct rule_context *ctx;
    const struct policy *owner; /* the policy that lists the fault in hand */
    const char *help;           /* for that fault, once it is found */
    struct interner reported;   /* a function's nodes are matched once for each call */
    bool failed;
};

/* A target with a fallback runs nodes with its own kernels, so it shares only the faults that come before any. */
static const struct policy *owner_of(const struct policy *policy, uint32_t row)
{
    while (policy && !(policy->runtime.faults >> row & 1))
        policy = PASS_FAULTS[row].is_early ? policy->fallback : NULL;
    return policy;
}

/* A target writes `widens: false` for an operator that the runtime expands into its definition. */
static bool lacks_kernel(const void *context, const struct node_view *view, bool widens_if_expanded)
{
    const struct rule_context *ctx = context;
    struct candidate candidate = candidate_of(ctx, ctx->policy, view);
    return needs_widening(&candidate) || (widens_if_expanded && !has_widening_kernel(&candidate));
}

/* The nearest built-in releases without the fault, on each side of the owner's: "; or use A, or B". */
static void write_sound_releases(struct fault_check *check, struct sink *text, uint32_t row)
{
    uint32_t own = builtin_index(str_from(check->owner->target), false);
    const char *lead = "; or use ";
    for (int step = 1; step >= -1 && own != NO_INDEX && !check->failed; step -= 2) {
        for (uint32_t index = own + (uint32_t)step; index < builtin_count(); index += (uint32_t)step) {
            if (builtin_successor(step > 0 ? index - 1 : index) == NO_INDEX)
                break;
            struct policy *release = policy_open(NULL, builtin_at(index).name, check->ctx->error);
            check->failed |= !release;
            bool has_fault = !release || owner_of(release, row);
            policy_free(release);
            if (has_fault)
                continue;
            sink_printf(text, "%s%s", lead, builtin_at(index).name);
            lead = " or ";
            break;
        }
    }
}

static const char *help_for(struct fault_check *check, const struct pass_fault *fault)
{
    struct sink text = {0};
    sink_text(&text, fault->cure);
    if (fault->pass)
        sink_printf(&text, "; or load with disabled_optimizers=['%s%s%s'], or at the level %s", fault->pass,
                    fault->former_pass ? "', '" : "", fault->former_pass ? fault->former_pass : "", fault->level);
    write_sound_releases(check, &text, (uint32_t)(fault - PASS_FAULTS));
    return findings_take(check->ctx->findings, &text);
}

static bool is_new(struct fault_check *check, const struct pass_fault *fault, uint32_t node, uint32_t value)
{
    uint32_t key[] = {(uint32_t)(fault - PASS_FAULTS), node, value};
    uint32_t count = check->reported.keys.count;
    uint32_t id = intern(&check->reported, BYTES_OF(key));
    check->failed |= id == NO_INDEX && !error_no_memory(check->ctx->error);
    return id == count;
}

static void report_match(void *context, const struct pass_fault *fault, struct pass_match match)
{
    struct fault_check *check = context;
    struct rule_context *ctx = check->ctx;
    uint32_t node = match.node->index;
    uint32_t value = match.operand ? match.operand->value : NO_INDEX;
    if (node_is_rejected(ctx, &ctx->types->instances.items[match.node->instance], node) ||
        !is_new(check, fault, node, value))
        return;
    if (!check->help)
        check->help = help_for(check, fault);
    const char *clause = rule_text(ctx, "which %s in %s %s", fault->pass ? fault->pass : "the float16 pass",
                                   check->owner->title, fault->effect);
    struct finding *finding = report_node(ctx, RULE_RUNTIME_FAULT, node, value, "%s, %s", fault->problem, clause);
    finding->plural = rule_text(ctx, "%s, %s", fault->plural, clause);
    finding->key = fault->name;
    finding->recipe = fault->recipe || !fault->pass ? fault->recipe : RECIPE_DISABLE_PASS;
    finding->help = check->help;
}

bool check_runtime_faults(struct rule_context *ctx)
{
    pass_fault_set faults = 0;
    for (uint32_t row = 0; row < PASS_FAULT_COUNT; row++)
        faults |= owner_of(ctx->policy, row) ? 1U << row : 0;
    if (!faults)
        return true;
    struct cleaned_graph graph = cleaned_open(ctx->types, &ctx->analysis->source);
    faults = passes_suspected(&graph, faults);
    struct fault_check check = {.ctx = ctx};
    if (faults && !cleaned_build(&graph, (struct widening){lacks_kernel, ctx}))
        check.failed = !error_no_memory(ctx->error);
    for (uint32_t row = 0; row < PASS_FAULT_COUNT && !check.failed; row++) {
        check.owner = owner_of(ctx->policy, row);
        check.help = NULL;
        if (faults >> row & 1)
            passes_match(&graph, &PASS_FAULTS[row], report_match, &check);
    }
    if (graph.is_partial) {
        struct finding *finding = report_model(ctx, RULE_RUNTIME_FAULT,
                                               "calls of functions nest or multiply too much to follow them all, so "
                                               "some were not searched for the runtime's own faults");
        finding->severity = SEVERITY_NOTE;
        finding->help = "load the model in the runtime to be sure";
        ctx->coverage->incomplete = true;
    }
    cleaned_free(&graph);
    interner_free(&check.reported);
    return !check.failed;
}
