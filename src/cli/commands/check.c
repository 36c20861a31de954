#include <time.h>

#include "audit/run.h"
#include "cli/commands/commands.h"
#include "cli/io/input_file.h"
#include "report/check/writer.h"

struct checking {
    struct audit_options options;
    struct audit_run audit;
    struct output_file baseline; /* of --write-baseline */
    struct progress progress;
};

/* For a failure of the run itself, and not of one model. */
static void abandon(struct run *run, const oxa_error *error)
{
    complain("%s", error->message);
    run->is_abandoned = true;
}

static bool start(struct run *run)
{
    const struct options *options = run->options;
    struct checking *checking = run->context;
    struct audit_options audit = checking->options;
    audit.workspace = run->workspace;
    audit.now = time(NULL);
    audit.jobs = run->count > 0 && run->count < (uint32_t)options->jobs ? options->jobs / (int)run->count : 1;
    audit.triage.baseline_is_stream = path_is_stream(options->baseline);
    audit.triage.new_baseline_is_stream = path_is_stream(options->write_baseline);
    if (run->count == 1)
        audit.progress = progress_bar("reading weights");
    else
        checking->progress = progress_bar("checking models");
    /* Opened before it is read, so that any later change is noticed. */
    if (options->write_baseline && !output_file_open(&checking->baseline, options->write_baseline))
        return false;
    checking->baseline.is_update = true;
    oxa_error error;
    if (!audit_open(&checking->audit, &audit, &error)) {
        if (options->write_baseline)
            output_file_abandon(&checking->baseline);
        return refuse("%s", error.message);
    }
    FOR_REPORTS (report, run)
        check_report_begin(report);
    return true;
}

/* One for each of the model's policies. NULL without memory. */
static struct verdict *verdicts_new(const struct run_model *source)
{
    struct verdict *verdicts = calloc(source->policy_set->policies.count, sizeof *verdicts);
    for (size_t i = 0; verdicts && i < source->policy_set->policies.count; i++)
        verdicts[i] =
            (struct verdict){.paths = source->paths, .policy = source->policies[i], .set = source->policy_set};
    return verdicts;
}

/* Verdicts do not refer to the model, so it does not wait in memory for its turn in the report. */
static bool judge(struct run *run, struct run_entry *entry)
{
    const struct checking *checking = run->context;
    entry->result = verdicts_new(entry->source);
    bool ok = entry->result ? audit_judge(&checking->audit, entry->model, NULL, entry->result,
                                          entry->source->policy_set->policies.count, &entry->error)
                            : error_no_memory(&entry->error);
    model_free(entry->model);
    entry->model = NULL;
    return ok;
}

static void write_verdict(struct run *run, const struct verdict *verdict)
{
    check_warn(verdict, &TERMINAL_WARNER);
    FOR_REPORTS (report, run)
        check_report_add(report, verdict);
}

static int write_entry(struct run *run, struct run_entry *entry)
{
    struct checking *checking = run->context;
    struct verdict *verdicts = entry->result ? entry->result : verdicts_new(entry->source);
    size_t count = verdicts ? entry->source->policy_set->policies.count : 0;
    for (size_t i = 0; !entry->ok && i < count; i++)
        verdict_set_unreadable(&verdicts[i], &entry->error);
    oxa_error error;
    if (!run->is_abandoned &&
        !(verdicts ? audit_accept(&checking->audit, verdicts, count, &error) : error_no_memory(&error)))
        abandon(run, &error);
    for (size_t i = 0; i < count; i++) {
        if (!run->is_abandoned)
            write_verdict(run, &verdicts[i]);
        verdict_free(&verdicts[i]);
    }
    free(verdicts);
    if (checking->progress.report)
        checking->progress.report(checking->progress.context, (int64_t)entry->index + 1, run->count);
    return EXIT_CLEAN;
}

static bool finish_audit(struct audit_run *audit, struct discovery *discovery, oxa_error *error)
{
    const word_list *folders = &discovery->whole_folders;
    const word_list *links = &discovery->broken_links;
    audit->summary.excluded = discovery->excluded.items;
    audit->summary.excluded_count = discovery->excluded.count;
    for (uint32_t i = 0; i < discovery->excluded.count; i++)
        triage_exclude(audit->triage,
                       path_absolute(&discovery->arena, discovery->working_folder, discovery->excluded.items[i]));
    if (discovery->arena.failed)
        return error_no_memory(error);
    for (uint32_t i = 0; i < links->count; i++)
        triage_skip_link(audit->triage, links->items[i]);
    for (uint32_t i = 0; i < folders->count; i++) {
        if (!triage_cover_folder(audit->triage, folders->items[i], error))
            return false;
    }
    return audit_finish(audit, error);
}

/* Commits or abandons the file. */
static bool write_baseline(struct run *run, struct checking *checking)
{
    struct output_file *file = &checking->baseline;
    int64_t entries = 0;
    oxa_error error;
    if (!run->is_abandoned && !triage_write_baseline(checking->audit.triage, &file->sink, &entries, &error))
        abandon(run, &error);
    if (run->is_abandoned) {
        output_file_abandon(file);
        return false;
    }
    if (!output_file_commit(file))
        return false;
    complain("wrote %s finding%s to %s", COUNT_TEXT(entries), plural(entries), file->name);
    return true;
}

static int finish(struct run *run)
{
    struct checking *checking = run->context;
    const struct run_summary *summary = &checking->audit.summary;
    const char *baseline = run->options->write_baseline;
    oxa_error error;
    if (!run->is_abandoned && !finish_audit(&checking->audit, &run->discovery, &error))
        abandon(run, &error);
    FOR_REPORTS (report, run)
        check_report_end(report, summary);
    if (run->reports[0].format == FORMAT_QUIET && summary->plain_verdicts)
        warn("only the ONNX specification applied to %s model%s; name a runtime with --target",
             COUNT_TEXT(summary->plain_verdicts), plural(summary->plain_verdicts));
    if ((baseline && !write_baseline(run, checking)) || summary->verdicts[VERDICT_UNREADABLE])
        return EXIT_TROUBLE;
    return !baseline && tally_fails(&summary->tally, summary->fail_on) ? EXIT_FINDINGS : EXIT_CLEAN;
}

int command_check(const struct options *options)
{
    static const struct command_steps STEPS = {.needs_policies = true,
                                               .exclusions = EXCLUDE_ALWAYS,
                                               .start = start,
                                               .analyse = judge,
                                               .write_entry = write_entry,
                                               .finish = finish};
    struct checking checking = {0};
    oxa_error error;
    if (!check_read_options(options, &checking.options, &error))
        return complain("%s", error.message);
    if (options->quiet && options->verbose)
        return complain("--quiet and --verbose contradict each other; give one");
    int exit_code = run_command(options, &STEPS, &checking);
    audit_close(&checking.audit);
    return exit_code;
}
