/* The verdicts of `check` for a terminal. */
#include <inttypes.h>

#include "report/check/writer.h"
#include "report/writer/table.h"

struct cell {
    const char *path;
    const char *target;
    const char *result;
};

struct text_state {
    VEC(struct cell) cells;   /* for the table of model by target */
    bool after_block;         /* the last verdict took several lines */
    struct interner unjudged; /* the targets whose operators were not judged */
};

static void write_policy(struct report *report, const struct policy *policy)
{
    sink_text(report->sink, SHOWN(str_from(policy->title)));
    const char *file = policy->file && strcmp(policy->title, policy->file) != 0 ? policy->file : NULL;
    bool names_target = strcmp(policy->title, policy->target) != 0 && strcmp(policy->target, PLAIN_TARGET) != 0;
    if (file && names_target)
        sink_printf(report->sink, " (%s, on %s)", SHOWN(str_from(file)), policy->target);
    else if (file)
        sink_printf(report->sink, " (%s)", SHOWN(str_from(file)));
    else if (names_target)
        sink_printf(report->sink, " (on %s)", policy->target);
}

static void write_header(struct report *report, const struct verdict *verdict)
{
    bool passed = verdict->status == VERDICT_PASS;
    report_style(report, STYLE_BOLD);
    printable_write(report->sink, str_from(verdict->paths.given));
    report_style(report, STYLE_PLAIN);
    sink_text(report->sink, ": ");
    if (verdict->status == VERDICT_UNREADABLE) {
        if (verdict->file_is_sound)
            report_styled(report, STYLE_RED, "NOT AUDITED");
        else
            report_styled(report, STYLE_RED, "error[%s]", rule_info(RULE_UNREADABLE_MODEL)->id);
        sink_printf(report->sink, ": %s\n", verdict->findings.list.items[0].problem);
        return;
    }
    report_styled(report, passed ? STYLE_GREEN : STYLE_RED, "%s", passed ? "PASS" : "FAIL");
    if (passed && verdict->coverage.incomplete)
        report_styled(report, STYLE_YELLOW, " (incomplete)");
    sink_text(report->sink, " for ");
    write_policy(report, verdict->policy);
    report_style(report, STYLE_DIM);
    sink_printf(report->sink, "   IR %" PRId64, verdict->ir_version);
    if (verdict->opset >= 0)
        sink_printf(report->sink, ", opset %" PRId64, verdict->opset);
    sink_printf(report->sink, ", %s weight%s, %s%s", COUNT_TEXT(verdict->weights), plural(verdict->weights),
                verdict->weight_bytes < 0 ? "size " : "", BYTES_TEXT(verdict->weight_bytes));
    report_style(report, STYLE_PLAIN);
    sink_char(report->sink, '\n');
}

static void write_footer(struct report *report, const struct verdict *verdict, const struct tally *problems)
{
    sink_char(report->sink, '\n');
    tally_write(report->sink, problems);
    sink_printf(report->sink, ". %s of %s values typed.\n", COUNT_TEXT(verdict->typed_values),
                COUNT_TEXT(verdict->values));
    if (verdict->coverage.incomplete)
        report_line(report, "The verdict is incomplete: a type, an operator or a limit could not be judged.");
    if (verdict->coverage.run_time_values)
        report_line(report, "The target also narrows values that are computed at run time; those cannot be judged.");
}

static void write_suppressed(struct report *report, const struct findings *findings)
{
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        if (finding->suppression == NOT_SUPPRESSED)
            continue;
        report_styled(report, STYLE_DIM, "%s[%s]", finding->suppression == SUPPRESSED_BY_WAIVER ? "waived" : "baseline",
                      rule_info(finding->rule)->id);
        sink_text(report->sink, ": ");
        finding_write_statement(report->sink, finding);
        if (finding->reason)
            sink_printf(report->sink, " (%s)", finding->reason);
        sink_char(report->sink, '\n');
    }
}

static void remember_cell(struct check_report *check, struct text_state *state, const struct verdict *verdict)
{
    struct arena *arena = &check->report->arena;
    int64_t errors = check->problems.by_severity[SEVERITY_ERROR];
    int64_t count = errors ? errors : check->problems.by_severity[SEVERITY_WARNING];
    struct cell cell = {arena_copy(arena, str_from(verdict->paths.given)).data, verdict->policy->target,
                        verdict->status == VERDICT_FAIL ? "FAIL" : verdict_status_name(verdict->status)};
    if (verdict->status != VERDICT_UNREADABLE && count)
        cell.result = arena_printf(arena, "%s, %s %s%s", cell.result, COUNT_TEXT(count), errors ? "error" : "warning",
                                   plural(count));
    if (verdict->status == VERDICT_PASS && verdict->coverage.incomplete)
        cell.result = arena_printf(arena, "%s, incomplete", cell.result);
    if (!VEC_PUSH(&state->cells, cell))
        report_no_memory(check->report);
}

static void write_verdict(struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    struct text_state *state = check->state;
    bool is_alone = !report->several_models && !report->several_targets;
    bool is_unreadable = verdict->status == VERDICT_UNREADABLE;
    bool is_block = !is_unreadable && (is_alone || report->verbose || tally_fails(&verdict->tally, SEVERITY_NOTE));
    bool repeats =
        state->cells.count && strcmp(state->cells.items[state->cells.count - 1].path, verdict->paths.given) == 0;
    if (report->several_targets)
        remember_cell(check, state, verdict);
    if (is_unreadable && repeats)
        return;
    if (report->entries && (is_block || state->after_block))
        sink_char(report->sink, '\n');
    state->after_block = is_block;
    if (!is_unreadable && leaves_operators_unjudged(verdict->policy) &&
        intern(&state->unjudged, str_from(verdict->policy->target)) == NO_INDEX)
        report_no_memory(report);
    write_header(report, verdict);
    if (!is_block)
        return;
    text_write_groups(report, &check->groups);
    if (report->verbose && verdict->tally.waived + verdict->tally.baselined > 0) {
        sink_char(report->sink, '\n');
        write_suppressed(report, &verdict->findings);
    }
    write_footer(report, verdict, &check->problems);
}

static void write_matrix(struct report *report, const struct text_state *state, int64_t models)
{
    struct column columns[TABLE_MAX_COLUMNS] = {COLUMN("model")};
    uint32_t targets = (uint32_t)(state->cells.count / models);
    if (targets == 0 || targets >= TABLE_MAX_COLUMNS)
        return;
    for (uint32_t i = 0; i < targets; i++)
        columns[i + 1].title = state->cells.items[i].target;
    sink_char(report->sink, '\n');
    struct table table = table_begin(report, NULL, columns, targets + 1);
    for (uint32_t i = 0; i < state->cells.count; i++) {
        if (i % targets == 0)
            table_text(&table, state->cells.items[i].path);
        table_text(&table, state->cells.items[i].result);
    }
    table_end(&table);
}

/* What a pass does not say. */
static void write_scope(struct report *report, const struct text_state *state, const struct run_summary *summary)
{
    uint32_t count = state->unjudged.keys.count;
    for (uint32_t i = 0; i < count; i++)
        sink_printf(report->sink, "%s%s", i ? ", " : "Operators were not judged for ",
                    state->unjudged.keys.items[i].data);
    if (count)
        sink_printf(report->sink, ": there is no list of %s operators.\n", count == 1 ? "its" : "their");
    plain_models_write(report, summary, "");
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct report *report = check->report;
    struct text_state *state = check->state;
    text_write_groups(report, &check->groups);
    if (state->cells.count && summary->models)
        write_matrix(report, state, summary->models);
    if (summary->models != 1 || report->several_targets || summary->findings.list.count) {
        sink_char(report->sink, '\n');
        summary_write(report->sink, summary, &check->all_problems);
        sink_text(report->sink, ".\n");
    }
    write_scope(report, state, summary);
    if (summary->mended)
        report_line(report, "%s finding%s in the baseline %s fixed; --write-baseline drops %s.",
                    COUNT_TEXT(summary->mended), plural(summary->mended), summary->mended == 1 ? "is" : "are",
                    summary->mended == 1 ? "it" : "them");
    VEC_FREE(&state->cells);
    interner_free(&state->unjudged);
}

const struct findings_writer TEXT_FINDINGS = {
    .state_size = sizeof(struct text_state),
    .verdict = write_verdict,
    .end = end,
};
