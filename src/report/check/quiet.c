/* `check --quiet`: a line for each model that does not pass, and for each finding of no model that fails the run. */
#include "report/check/writer.h"

struct quiet_state {
    struct sink targets; /* those that the current model has failed so far */
    rule_set rules;      /* of its most severe findings under each */
};

static rule_set worst_rules(const struct verdict *verdict)
{
    enum severity worst = verdict->tally.by_severity[SEVERITY_ERROR] ? SEVERITY_ERROR : SEVERITY_WARNING;
    rule_set rules = 0;
    for (uint32_t i = 0; i < verdict->findings.list.count; i++) {
        const struct finding *finding = &verdict->findings.list.items[i];
        if (finding->severity == worst && finding->suppression == NOT_SUPPRESSED)
            rules |= RULE_BIT(finding->rule);
    }
    return rules;
}

static void write_start(struct report *report, const char *path, const char *outcome)
{
    printable_write(report->sink, str_from(path));
    sink_text(report->sink, ": ");
    report_styled(report, STYLE_RED, "%s", outcome);
}

static void write_failure(struct report *report, const struct quiet_state *state, const char *path)
{
    write_start(report, path, "FAIL");
    sink_printf(report->sink, " for %s", sink_contents(&state->targets).data);
    const char *joint = ": ";
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if (state->rules & RULE_BIT(rule)) {
            sink_printf(report->sink, "%s%s", joint, rule_info(rule)->id);
            joint = ", ";
        }
    }
    sink_char(report->sink, '\n');
}

static void add_verdict(struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    struct quiet_state *state = check->state;
    const struct policy *policy = verdict->policy;
    uint32_t count = verdict->set->policies.count;
    if (verdict->status == VERDICT_FAIL) {
        sink_printf(&state->targets, "%s%s", state->targets.size ? ", " : "",
                    count > 1 ? policy->target : SHOWN(str_from(policy->title)));
        state->rules |= worst_rules(verdict);
    }
    if (policy != verdict->set->policies.items[count - 1])
        return;
    if (verdict->status == VERDICT_UNREADABLE) {
        write_start(report, verdict->paths.given, "NOT AUDITED");
        sink_printf(report->sink, ": %s\n", verdict->findings.list.items[0].problem);
    } else if (state->targets.size) {
        write_failure(report, state, verdict->paths.given);
    }
    sink_inherit_failure(report->sink, &state->targets);
    sink_clear(&state->targets);
    state->rules = 0;
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct report *report = check->report;
    for (uint32_t i = 0; i < summary->findings.list.count; i++) {
        const struct finding *finding = &summary->findings.list.items[i];
        if (finding->severity < summary->fail_on)
            continue;
        write_start(report, arena_printf(&report->arena, "%s:%d", finding->file, finding->line), "FAIL");
        sink_printf(report->sink, ": %s: %s\n", rule_info(finding->rule)->id, finding->problem);
    }
    sink_free(&((struct quiet_state *)check->state)->targets);
}

const struct findings_writer QUIET_FINDINGS = {
    .state_size = sizeof(struct quiet_state), .is_ungrouped = true, .verdict = add_verdict, .end = end};
