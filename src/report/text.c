/* The verdicts of `check` for a terminal. */
#include <inttypes.h>

#include "policy/operators.h"
#include "report/findings_format.h"
#include "report/summary.h"
#include "report/table.h"
#include "report/text_groups.h"

struct cell {
    const char *path;
    const char *target;
    const char *result;
};

struct text_state {
    VEC(struct cell) cells; /* for the table of model by target */
    bool after_block;       /* the last verdict took several lines */
    bool some_brief_unjudged;
};

static void begin(struct report *report)
{
    report->state = ARENA_NEW(&report->arena, struct text_state, 1);
}

static void write_policy(struct report *report, const struct policy *policy)
{
    sink_text(report->sink, SHOWN(str_from(policy->name)));
    bool names_target = strcmp(policy->name, policy->target) != 0;
    bool names_file = policy->file && strcmp(policy->name, policy->file) != 0;
    if (names_target || names_file)
        sink_printf(report->sink, " (%s%s%s)", names_file ? SHOWN(str_from(policy->file)) : "",
                    names_target && names_file ? ", on " : (names_target ? "on " : ""),
                    names_target ? policy->target : "");
}

static void write_header(struct report *report, const struct verdict *verdict)
{
    bool passed = verdict->status == VERDICT_PASS;
    report_style(report, STYLE_BOLD);
    printable_write(report->sink, str_from(verdict->paths.given));
    report_style(report, STYLE_PLAIN);
    sink_text(report->sink, ": ");
    if (verdict->status == VERDICT_UNREADABLE) {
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

static bool leaves_operators_unjudged(const struct policy *policy)
{
    return !operators_are_judged(policy->operators) && strcmp(policy->target, "onnx") != 0;
}

static void write_footer(struct report *report, const struct verdict *verdict)
{
    const struct policy *policy = verdict->policy;
    sink_char(report->sink, '\n');
    tally_write(report->sink, &verdict->tally);
    sink_printf(report->sink, ". %s of %s values typed.\n", COUNT_TEXT(verdict->typed_values),
                COUNT_TEXT(verdict->values));
    if (verdict->coverage.incomplete)
        report_line(report, "The verdict is incomplete: a type, an operator or a limit could not be judged.");
    if (verdict->coverage.run_time_values)
        report_line(report, "The target also narrows values that are computed at run time; those cannot be judged.");
    if (leaves_operators_unjudged(policy))
        report_line(report, "Operators were not judged: %s says nothing of them.", policy->target);
    else if (!policy->operators && !policy->file && !report->several_models && !report->several_targets)
        report_line(
            report,
            "Only the ONNX specification applied. Name a runtime with --target; `onnx-audit targets` lists them.");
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

static void remember_cell(struct report *report, struct text_state *state, const struct verdict *verdict)
{
    struct arena *arena = &report->arena;
    int64_t errors = verdict->tally.by_severity[SEVERITY_ERROR];
    int64_t count = errors ? errors : verdict->tally.by_severity[SEVERITY_WARNING];
    struct cell cell = {arena_copy(arena, str_from(verdict->paths.given)).data, verdict->policy->target,
                        verdict->status == VERDICT_FAIL ? "FAIL" : verdict_status_name(verdict->status)};
    if (verdict->status != VERDICT_UNREADABLE && count)
        cell.result = arena_printf(arena, "%s, %s %s%s", cell.result, COUNT_TEXT(count), errors ? "error" : "warning",
                                   plural(count));
    if (verdict->status == VERDICT_PASS && verdict->coverage.incomplete)
        cell.result = arena_printf(arena, "%s, incomplete", cell.result);
    if (!VEC_PUSH(&state->cells, cell))
        report_no_memory(report);
}

static void write_verdict(struct report *report, const struct verdict *verdict)
{
    struct text_state *state = report->state;
    if (!state)
        return;
    bool is_alone = !report->several_models && !report->several_targets;
    bool is_unreadable = verdict->status == VERDICT_UNREADABLE;
    bool is_block = !is_unreadable && (is_alone || report->verbose || tally_fails(&verdict->tally, SEVERITY_NOTE));
    bool repeats =
        state->cells.count && strcmp(state->cells.items[state->cells.count - 1].path, verdict->paths.given) == 0;
    if (report->several_targets)
        remember_cell(report, state, verdict);
    if (is_unreadable && repeats)
        return;
    if (report->entries && (is_block || state->after_block))
        sink_char(report->sink, '\n');
    state->after_block = is_block;
    state->some_brief_unjudged |= !is_block && !is_unreadable && leaves_operators_unjudged(verdict->policy);
    write_header(report, verdict);
    if (!is_block)
        return;
    text_write_findings(report, &verdict->findings);
    if (report->verbose && verdict->tally.waived + verdict->tally.baselined > 0) {
        sink_char(report->sink, '\n');
        write_suppressed(report, &verdict->findings);
    }
    write_footer(report, verdict);
}

static void write_matrix(struct report *report, const struct text_state *state, int64_t models)
{
    struct column columns[TABLE_MAX_COLUMNS] = {{"model", false}};
    uint32_t targets = (uint32_t)(state->cells.count / models);
    if (targets == 0 || targets >= TABLE_MAX_COLUMNS)
        return;
    for (uint32_t i = 0; i < targets; i++)
        columns[i + 1].title = state->cells.items[i].target;
    struct table table;
    sink_char(report->sink, '\n');
    table_begin(&table, report, columns, targets + 1);
    for (uint32_t i = 0; i < state->cells.count; i++) {
        if (i % targets == 0)
            table_name(&table, str_from(state->cells.items[i].path));
        table_name(&table, str_from(state->cells.items[i].result));
    }
    table_end(&table);
}

static void write_totals(struct report *report, const struct run_summary *summary)
{
    const int64_t *verdicts = summary->verdicts;
    sink_printf(report->sink, "\n%s model%s%s: %s passed, %s failed", COUNT_TEXT(summary->models),
                plural(summary->models), report->several_targets ? ", each for every target" : "",
                COUNT_TEXT(verdicts[VERDICT_PASS]), COUNT_TEXT(verdicts[VERDICT_FAIL]));
    if (verdicts[VERDICT_UNREADABLE])
        sink_printf(report->sink, ", %s unreadable", COUNT_TEXT(verdicts[VERDICT_UNREADABLE]));
    sink_text(report->sink, ". ");
    tally_write(report->sink, &summary->tally);
    sink_text(report->sink, ".\n");
}

static void end(struct report *report, const struct run_summary *summary)
{
    struct text_state *state = report->state;
    if (!state)
        return;
    text_write_findings(report, &summary->findings);
    if (state->cells.count && summary->models)
        write_matrix(report, state, summary->models);
    if (report->several_models || summary->findings.list.count)
        write_totals(report, summary);
    if (state->some_brief_unjudged)
        report_line(report, "Operators were not judged for a target that says nothing of them.");
    if (summary->mended)
        report_line(report, "%s finding%s in the baseline %s mended; --write-baseline drops %s.",
                    COUNT_TEXT(summary->mended), plural(summary->mended), summary->mended == 1 ? "is" : "are",
                    summary->mended == 1 ? "it" : "them");
    VEC_FREE(&state->cells);
}

const struct findings_format TEXT_FINDINGS = {begin, write_verdict, end};
