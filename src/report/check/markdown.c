/* Findings as Markdown, for a job summary or a comment: the outcome, a table of models, then the problems by file. */
#include "report/check/writer.h"

/* A comment on GitHub holds 65,536 characters, the least of all the places that this is pasted into. */
enum {
    MARKDOWN_TABLE_BYTES = 12000,
    MARKDOWN_PLACEMENT_BYTES = 4000,
    MARKDOWN_FINDINGS_BYTES = 44000,
    MARKDOWN_MAX_ROWS = 50,
    MARKDOWN_MAX_ANNOTATIONS = 300,
    MARKDOWN_CLEAN_ROWS = 10 /* a run with more verdicts lists only those with something to see */
};

/* In the order in which rows are shown. */
enum row_kind {
    ROW_UNREADABLE,
    ROW_FAILING,
    ROW_WARNED,
    ROW_CLEAN,
    ROW_KINDS
};

struct markdown {
    struct sink rows[ROW_KINDS]; /* a line each */
    int64_t counts[ROW_KINDS];
    struct sink placements; /* an item each */
    int64_t placements_left_out;
    int64_t incomplete_passes;
    int64_t unjudged_passes; /* their operators were not judged */
};

static enum row_kind row_kind(const struct verdict *verdict)
{
    if (verdict->status != VERDICT_PASS)
        return verdict->status == VERDICT_FAIL ? ROW_FAILING : ROW_UNREADABLE;
    return verdict->tally.by_severity[SEVERITY_WARNING] > 0 ? ROW_WARNED : ROW_CLEAN;
}

static void write_row(struct sink *row, const struct verdict *verdict, const struct tally *tally)
{
    const struct policy *policy = verdict->policy;
    const char *emphasis = verdict->status == VERDICT_PASS ? "" : "**";
    sink_text(row, "| ");
    markdown_write(row, str_from(SHOWN(str_from(verdict->paths.repository))));
    sink_text(row, " | ");
    markdown_write(row, str_from(policy ? SHOWN(str_from(policy->title)) : ""));
    if (policy && strcmp(policy->title, policy->target) != 0 && strcmp(policy->target, PLAIN_TARGET) != 0)
        sink_printf(row, " (%s)", policy->target);
    sink_printf(row, " | %s%s%s%s | %s | %s | %s |\n", emphasis, verdict_status_name(verdict->status), emphasis,
                verdict->coverage.incomplete && verdict->status != VERDICT_UNREADABLE ? ", incomplete" : "",
                COUNT_TEXT(tally->by_severity[SEVERITY_ERROR]), COUNT_TEXT(tally->by_severity[SEVERITY_WARNING]),
                COUNT_TEXT(tally->waived + tally->baselined));
}

static void add_placement(struct markdown *markdown, const struct verdict *verdict)
{
    struct sink text = {0};
    struct sink item = {0};
    sink_printf(&text, "%s on %s: ", SHOWN(str_from(verdict->paths.repository)),
                SHOWN(str_from(verdict->policy->title)));
    placement_write_summary(&text, &verdict->placement);
    sink_text(&text, verdict->placement.causes.count ? " " : "");
    placement_write_causes(&text, &verdict->placement, false);
    sink_text(&item, "- ");
    markdown_write(&item, sink_contents(&text));
    sink_char(&item, '\n');
    if (markdown->placements.size + item.size <= MARKDOWN_PLACEMENT_BYTES)
        sink_put(&markdown->placements, sink_contents(&item));
    else
        markdown->placements_left_out++;
    sink_inherit_failure(&markdown->placements, &text);
    sink_inherit_failure(&markdown->placements, &item);
    sink_free(&text);
    sink_free(&item);
}

static void write_placements(struct sink *sink, struct markdown *markdown)
{
    sink_text(sink, markdown->placements.size || markdown->placements_left_out ? "\n" : "");
    sink_put(sink, sink_contents(&markdown->placements));
    if (markdown->placements_left_out)
        sink_printf(sink, "- %s more placement%s left out.\n", COUNT_TEXT(markdown->placements_left_out),
                    plural(markdown->placements_left_out));
    sink_inherit_failure(sink, &markdown->placements);
    sink_free(&markdown->placements);
}

static void add_verdict(struct check_report *check, const struct verdict *verdict)
{
    struct markdown *markdown = check->state;
    enum row_kind kind = row_kind(verdict);
    if (markdown->counts[kind]++ < MARKDOWN_MAX_ROWS)
        write_row(&markdown->rows[kind], verdict, &check->problems);
    if (verdict->placement.has_fallback)
        add_placement(markdown, verdict);
    if (verdict->status == VERDICT_PASS) {
        markdown->incomplete_passes += verdict->coverage.incomplete;
        markdown->unjudged_passes += leaves_operators_unjudged(verdict->policy);
    }
}

static void write_outcome(const struct check_report *check, const struct run_summary *summary)
{
    const struct markdown *markdown = check->state;
    struct sink *sink = check->report->sink;
    bool fails = summary->verdicts[VERDICT_UNREADABLE] > 0 || tally_fails(&summary->tally, summary->fail_on);
    sink_printf(sink, "## onnx-audit: %s\n\n", fails ? "FAIL" : "pass");
    summary_write(sink, summary, &check->all_problems);
    if (summary->mended > 0)
        sink_printf(sink, "; %s fixed since the baseline", COUNT_TEXT(summary->mended));
    sink_text(sink, ".\n");
    if (markdown->incomplete_passes > 0)
        sink_printf(sink, "\n%s %s incomplete: a type, a shape, an operator or a limit could not be judged.\n",
                    COUNT_TEXT(markdown->incomplete_passes),
                    markdown->incomplete_passes == 1 ? "pass is" : "passes are");
    if (markdown->unjudged_passes > 0)
        sink_printf(sink, "\nOperators were not judged in %s pass%s: the target has no list of them.\n",
                    COUNT_TEXT(markdown->unjudged_passes), markdown->unjudged_passes == 1 ? "" : "es");
    plain_models_write(check->report, summary, "\n");
    sink_text(sink, summary->excluded_count ? "\n" : "");
    report_excluded(check->report, summary->excluded, summary->excluded_count);
}

static void write_table(struct report *report, const struct markdown *markdown)
{
    int64_t remarkable =
        markdown->counts[ROW_UNREADABLE] + markdown->counts[ROW_FAILING] + markdown->counts[ROW_WARNED];
    bool with_clean = remarkable + markdown->counts[ROW_CLEAN] <= MARKDOWN_CLEAN_ROWS;
    int64_t rows = remarkable + (with_clean ? markdown->counts[ROW_CLEAN] : 0);
    if (rows == 0)
        return;
    sink_text(report->sink,
              "\n| Model | Policy | Result | Errors | Warnings | Accepted |\n|---|---|---|--:|--:|--:|\n");
    int64_t shown = 0;
    size_t bytes = 0;
    for (enum row_kind kind = 0; kind < (with_clean ? ROW_KINDS : ROW_CLEAN); kind++) {
        struct str rest = sink_contents(&markdown->rows[kind]);
        for (struct str row; shown < MARKDOWN_MAX_ROWS && str_split(&rest, '\n', &row) && row.size > 0;) {
            bytes += row.size + 1;
            if (bytes > MARKDOWN_TABLE_BYTES)
                break;
            sink_put(report->sink, (struct str){row.data, row.size + 1});
            shown++;
        }
    }
    if (shown < rows)
        sink_printf(report->sink, "\n%s more row%s left out.\n", COUNT_TEXT(rows - shown), plural(rows - shown));
}

static void write_annotation(struct sink *sink, const struct annotation *annotation, bool with_heading)
{
    if (with_heading) {
        sink_text(sink, "\n### ");
        markdown_write(sink, str_from(SHOWN(str_from(annotation->path))));
        sink_text(sink, "\n\n");
    }
    const char *emphasis = annotation->severity == SEVERITY_ERROR ? "**" : "";
    sink_printf(sink, "- %s%s%s `%s`", emphasis, severity_name(annotation->severity), emphasis,
                rule_info(annotation->rule)->id);
    if (annotation->line)
        sink_printf(sink, " at line %d", annotation->line);
    sink_text(sink, ": ");
    markdown_write(sink, str_from(annotation->message));
    sink_char(sink, '\n');
}

static void write_annotations(struct report *report, struct annotation_list *list)
{
    const struct annotation *annotations = list->kept.items;
    uint32_t fitting = 0;
    size_t bytes = 0;
    for (uint32_t i = 0; i < list->kept.count; i++) {
        sink_clear(&list->scratch);
        write_annotation(&list->scratch, &annotations[i], true);
        bytes += list->scratch.size;
        if (bytes <= MARKDOWN_FINDINGS_BYTES)
            fitting++;
        else
            list->left_out += annotations[i].findings;
    }
    annotations_restore_order(list, fitting);
    for (uint32_t i = 0; i < fitting; i++)
        write_annotation(report->sink, &annotations[i],
                         i == 0 || strcmp(annotations[i].path, annotations[i - 1].path) != 0);
    if (list->left_out > 0)
        sink_printf(report->sink, "\n%s.\n", left_out_text(report, list->left_out, "the size of a comment"));
    if (list->scratch.failure)
        report_no_memory(report);
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    struct markdown *markdown = check->state;
    write_outcome(check, summary);
    write_placements(check->report->sink, markdown);
    write_table(check->report, markdown);
    write_annotations(check->report, &check->list);
    for (enum row_kind kind = 0; kind < ROW_KINDS; kind++) {
        sink_inherit_failure(check->report->sink, &markdown->rows[kind]);
        sink_free(&markdown->rows[kind]);
    }
}

const struct findings_writer MARKDOWN_FINDINGS = {
    .state_size = sizeof(struct markdown),
    .limits = {.total = MARKDOWN_MAX_ANNOTATIONS, .per_severity = MARKDOWN_MAX_ANNOTATIONS, .always_group = true},
    .verdict = add_verdict,
    .end = end,
};
