/* The verdicts of `check` for a terminal. */
#include <inttypes.h>

#include "report/check/text_releases.h"
#include "report/writer/table.h"

/* The run's targets that are releases of one runtime: a column of the table of model by target. */
struct family {
    const char *title;        /* a lone target's name, else the name without a version */
    uint32_t size;            /* of the current model's targets */
    uint32_t last_target;     /* its place in the run */
    struct releases releases; /* of the current model, if there are several */
};

struct text_state {
    struct family *families;
    uint32_t family_count;
    uint32_t *family_of;     /* by the target's place in the run */
    VEC(const char *) cells; /* for each model its path, then a result for each family */
    bool has_written;
    bool after_block;         /* the last verdict took several lines */
    struct interner unjudged; /* the targets whose operators were not judged */
};

static void join_family(struct report *report, struct text_state *state, uint32_t target)
{
    const char *name = report->targets[target];
    struct str stem = {name, family_size(name)};
    uint32_t index = 0;
    for (; index < state->family_count; index++) {
        const char *other = report->targets[state->families[index].last_target];
        if (str_equal(stem, (struct str){other, family_size(other)}))
            break;
    }
    struct family *family = &state->families[index];
    state->family_count += family->size == 0;
    state->family_of[target] = index;
    family->title = family->size++ ? arena_copy(&report->arena, stem).data : name;
    family->last_target = target;
}

static void begin(struct report *report)
{
    struct text_state *state = ((struct check_report *)report->state)->state;
    if (report->target_count <= 1)
        return;
    state->families = ARENA_NEW(&report->arena, struct family, report->target_count);
    state->family_of = ARENA_NEW(&report->arena, uint32_t, report->target_count);
    if (!state->families || !state->family_of) {
        report_no_memory(report);
        return;
    }
    for (uint32_t target = 0; target < report->target_count; target++)
        join_family(report, state, target);
}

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

/* Starts the first line of a verdict, after a blank one where blocks meet. */
static void write_path(const struct check_report *check, const struct verdict *verdict, bool is_block)
{
    struct report *report = check->report;
    struct text_state *state = check->state;
    if (state->has_written && (is_block || state->after_block))
        sink_char(report->sink, '\n');
    state->has_written = true;
    state->after_block = is_block;
    report_style(report, STYLE_BOLD);
    printable_write(report->sink, str_from(verdict->paths.given));
    report_style(report, STYLE_PLAIN);
    sink_text(report->sink, ": ");
}

static void write_unreadable(const struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    write_path(check, verdict, false);
    if (verdict->file_is_sound)
        report_styled(report, STYLE_RED, "NOT AUDITED");
    else
        report_styled(report, STYLE_RED, "error[%s]", rule_info(RULE_UNREADABLE_MODEL)->id);
    sink_printf(report->sink, ": %s\n", verdict->findings.list.items[0].problem);
}

static void write_outcome(struct report *report, bool passed, bool is_incomplete)
{
    report_styled(report, passed ? STYLE_GREEN : STYLE_RED, "%s", passed ? "PASS" : "FAIL");
    if (passed && is_incomplete)
        report_styled(report, STYLE_YELLOW, " (incomplete)");
    sink_text(report->sink, " for ");
}

/* Ends the first line. */
static void write_model_facts(struct report *report, const struct verdict *verdict)
{
    report_style(report, STYLE_DIM);
    sink_printf(report->sink, "   IR %" PRId64, verdict->ir_version);
    if (verdict->opset >= 0)
        sink_printf(report->sink, ", opset %" PRId64, verdict->opset);
    sink_printf(report->sink, ", %s weight%s, %s%s", COUNT_TEXT(verdict->weights), plural(verdict->weights),
                verdict->weight_bytes < 0 ? "size " : "", BYTES_TEXT(verdict->weight_bytes));
    report_style(report, STYLE_PLAIN);
    sink_char(report->sink, '\n');
}

static void write_placement(struct report *report, const struct placement *placement)
{
    if (!placement->has_fallback)
        return;
    placement_write_summary(report->sink, placement);
    sink_char(report->sink, '\n');
    placement_write_causes(report->sink, placement, report->verbose);
    sink_text(report->sink, placement->causes.count ? "\n" : "");
}

static void write_caveats(struct report *report, bool is_incomplete, bool has_run_time_values)
{
    if (is_incomplete)
        report_line(report, "The verdict is incomplete: a type, a shape, an operator or a limit could not be judged.");
    if (has_run_time_values)
        report_line(report, "The target also narrows values that are computed at run time; those cannot be judged.");
}

static void write_footer(struct report *report, const struct verdict *verdict, const struct tally *problems)
{
    sink_char(report->sink, '\n');
    tally_write(report->sink, problems);
    sink_printf(report->sink, ". %s of %s values typed.\n", COUNT_TEXT(verdict->typed_values),
                COUNT_TEXT(verdict->values));
    write_caveats(report, verdict->coverage.incomplete, verdict->coverage.run_time_values);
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

static const char *verdict_cell(const struct check_report *check, const struct verdict *verdict)
{
    struct arena *arena = &check->report->arena;
    int64_t errors = check->problems.by_severity[SEVERITY_ERROR];
    int64_t count = errors ? errors : check->problems.by_severity[SEVERITY_WARNING];
    const char *cell = verdict->status == VERDICT_FAIL ? "FAIL" : verdict_status_name(verdict->status);
    if (verdict->status != VERDICT_UNREADABLE && count)
        cell = arena_printf(arena, "%s, %s %s%s", cell, COUNT_TEXT(count), errors ? "error" : "warning", plural(count));
    if (verdict->status == VERDICT_PASS && verdict->coverage.incomplete)
        cell = arena_printf(arena, "%s, incomplete", cell);
    return cell;
}

static const char *releases_cell(struct report *report, const struct releases *releases)
{
    if (releases->passed == 0)
        return "FAIL";
    struct sink text = {0};
    sink_text(&text, releases->passed < releases->checked ? "only " : "pass");
    if (releases->passed < releases->checked)
        releases_write_versions(releases, &text, VERDICT_PASS);
    sink_text(&text, releases->has_incomplete_pass ? ", incomplete" : "");
    const char *cell = arena_copy(&report->arena, sink_contents(&text)).data;
    if (text.failure)
        report_no_memory(report);
    sink_free(&text);
    return cell;
}

static void remember_policy(struct report *report, struct text_state *state, const struct policy *policy)
{
    if (leaves_operators_unjudged(policy) && intern(&state->unjudged, str_from(policy->target)) == NO_INDEX)
        report_no_memory(report);
}

static void write_verdict(const struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    bool is_alone = !report->several_models && report->target_count <= 1;
    bool is_block = is_alone || report->verbose || tally_fails(&verdict->tally, SEVERITY_NOTE);
    write_path(check, verdict, is_block);
    write_outcome(report, verdict->status == VERDICT_PASS, verdict->coverage.incomplete);
    write_policy(report, verdict->policy);
    write_model_facts(report, verdict);
    if (!is_block)
        return;
    write_placement(report, &verdict->placement);
    text_write_groups(report, &check->groups);
    if (report->verbose && verdict->tally.waived + verdict->tally.baselined > 0) {
        sink_char(report->sink, '\n');
        write_suppressed(report, &verdict->findings);
    }
    write_footer(report, verdict, &check->problems);
}

/* `verdict` is any of the family's. */
static void write_family(const struct check_report *check, struct family *family, const struct verdict *verdict)
{
    struct report *report = check->report;
    struct releases *releases = &family->releases;
    bool passed = releases->passed == releases->checked;
    bool is_block = !report->several_models || releases->has_findings;
    write_path(check, verdict, is_block);
    write_outcome(report, passed, releases->has_incomplete_pass);
    sink_printf(report->sink, "%s-", family->title);
    releases_write_versions(releases, report->sink, passed ? VERDICT_PASS : VERDICT_FAIL);
    if (verdict->policy->file)
        sink_printf(report->sink, " (%s)", SHOWN(str_from(verdict->policy->file)));
    write_model_facts(report, verdict);
    if (!is_block)
        return;
    releases_write_findings(releases, report);
    releases_write_oldest(releases, report);
    write_caveats(report, releases->has_incomplete_pass, releases->run_time_values);
}

/* Returns the family's cell after its last verdict, and NULL before. */
static const char *add_release(const struct check_report *check, struct family *family, const struct verdict *verdict)
{
    struct report *report = check->report;
    releases_add(&family->releases, check, verdict);
    if (report->verbose)
        write_verdict(check, verdict);
    if (family->releases.checked < family->size)
        return NULL;
    write_family(check, family, verdict);
    const char *cell = releases_cell(report, &family->releases);
    releases_clear(&family->releases);
    return cell;
}

/* The policy's target's place in the run. */
static uint32_t place_of(const struct report *report, const struct policy *policy)
{
    uint32_t target = 0;
    while (target + 1 < report->target_count && strcmp(report->targets[target], policy->target) != 0)
        target++;
    return target;
}

static bool add_row(struct report *report, struct text_state *state, const struct verdict *verdict)
{
    bool ok = VEC_PUSH(&state->cells, arena_copy(&report->arena, str_from(verdict->paths.given)).data);
    for (uint32_t i = 0; ok && i < state->family_count; i++) {
        state->families[i].size = 0;
        ok = VEC_PUSH(&state->cells, "-");
    }
    for (uint32_t i = 0; i < verdict->set->policies.count; i++)
        state->families[state->family_of[place_of(report, verdict->set->policies.items[i])]].size++;
    return ok;
}

static void add_verdict(struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    struct text_state *state = check->state;
    if (report->sink->failure)
        return;
    uint32_t target = place_of(report, verdict->policy);
    bool is_first = !state->families || verdict->policy == verdict->set->policies.items[0];
    struct family *family = state->families ? &state->families[state->family_of[target]] : NULL;
    if (family && is_first && !add_row(report, state, verdict)) {
        report_no_memory(report);
        return;
    }
    const char *cell = NULL;
    if (verdict->status != VERDICT_UNREADABLE) {
        remember_policy(report, state, verdict->policy);
        if (family && family->size > 1)
            cell = add_release(check, family, verdict);
        else
            write_verdict(check, verdict);
    } else if (is_first) {
        write_unreadable(check, verdict);
    }
    if (family)
        state->cells.items[state->cells.count - state->family_count + state->family_of[target]] =
            cell ? cell : verdict_cell(check, verdict);
}

static void write_matrix(struct report *report, const struct text_state *state)
{
    struct column columns[TABLE_MAX_COLUMNS] = {COLUMN("model")};
    bool is_one_cell = state->cells.count == 2;
    if (state->cells.count == 0 || is_one_cell || state->family_count >= TABLE_MAX_COLUMNS)
        return;
    for (uint32_t i = 0; i < state->family_count; i++)
        columns[i + 1].title = state->families[i].title;
    sink_char(report->sink, '\n');
    struct table table = table_begin(report, NULL, columns, state->family_count + 1);
    for (uint32_t i = 0; i < state->cells.count; i++)
        table_text(&table, state->cells.items[i]);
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
    report_excluded(report, summary->excluded, summary->excluded_count);
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct report *report = check->report;
    struct text_state *state = check->state;
    text_write_groups(report, &check->groups);
    if (!report->sink->failure)
        write_matrix(report, state);
    if (summary->models != 1 || report->target_count > 1 || summary->findings.list.count) {
        sink_char(report->sink, '\n');
        summary_write(report->sink, summary, &check->all_problems);
        sink_text(report->sink, ".\n");
    }
    write_scope(report, state, summary);
    if (summary->mended)
        report_line(report, "%s finding%s in the baseline %s fixed; --write-baseline drops %s.",
                    COUNT_TEXT(summary->mended), plural(summary->mended), summary->mended == 1 ? "is" : "are",
                    summary->mended == 1 ? "it" : "them");
    for (uint32_t i = 0; i < state->family_count; i++)
        releases_clear(&state->families[i].releases);
    VEC_FREE(&state->cells);
    interner_free(&state->unjudged);
}

const struct findings_writer TEXT_FINDINGS = {
    .state_size = sizeof(struct text_state),
    .begin = begin,
    .verdict = add_verdict,
    .end = end,
};
