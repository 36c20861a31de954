#include <time.h>

#include "audit/run.h"
#include "cli/commands/commands.h"
#include "cli/io/input_file.h"
#include "cli/io/output_file.h"
#include "cli/io/terminal.h"
#include "cli/run/run.h"
#include "report/check/findings_format.h"

struct checking {
    const struct options *options;
    struct audit_run audit;
    struct run run;
    struct output_file baseline; /* of --write-baseline */
    struct progress progress;
    bool failed; /* the run itself, with `error` */
    oxa_error error;
};

static void *audit_one(void *context, uint32_t index)
{
    struct checking *checking = context;
    const struct run_model *entry = &checking->run.models[index];
    size_t count = policies_per_model(checking->options);
    struct verdict *verdicts = calloc(count, sizeof *verdicts);
    if (!verdicts)
        return NULL;
    for (size_t i = 0; i < count; i++)
        verdicts[i] = (struct verdict){.paths = entry->paths, .policy = entry->policies[i]};
    oxa_error error;
    struct model *model = run_load(&checking->run, index, &error);
    if (!model || !audit_judge(&checking->audit, model, NULL, verdicts, count, &error)) {
        for (size_t i = 0; i < count; i++)
            verdict_set_unreadable(&verdicts[i], &error);
    }
    model_free(model);
    return verdicts;
}

static void report_verdict(struct checking *checking, const struct verdict *verdict)
{
    if (verdict->overruled_binding)
        warn("%s: %s", verdict->paths.given, verdict->overruled_binding);
    for (size_t i = 0; !checking->run.refused && i < checking->run.outputs.count; i++) {
        struct report *report = &checking->run.outputs.reports[i];
        findings_format(report->format)->verdict(report, verdict);
        report->entries++;
    }
}

static void report_one(void *context, uint32_t index, void *produced)
{
    struct checking *checking = context;
    struct verdict *verdicts = produced;
    size_t count = verdicts ? policies_per_model(checking->options) : 0;
    if (!checking->failed)
        checking->failed = verdicts ? !audit_accept(&checking->audit, verdicts, count, &checking->error)
                                    : !error_no_memory(&checking->error);
    for (size_t i = 0; i < count; i++) {
        if (!checking->failed)
            report_verdict(checking, &verdicts[i]);
        verdict_free(&verdicts[i]);
    }
    free(verdicts);
    if (checking->progress.report)
        checking->progress.report(checking->progress.context, (int64_t)index + 1, checking->run.count);
}

static bool finish_audit(struct checking *checking)
{
    const word_list *folders = &checking->run.discovery.whole_folders;
    const word_list *links = &checking->run.discovery.broken_links;
    for (uint32_t i = 0; i < links->count; i++)
        triage_skip_link(checking->audit.triage, links->items[i]);
    for (uint32_t i = 0; i < folders->count; i++) {
        if (!triage_cover_folder(checking->audit.triage, folders->items[i], &checking->error))
            return false;
    }
    return audit_finish(&checking->audit, &checking->error);
}

/* Commits or abandons the file. */
static bool write_baseline(struct checking *checking)
{
    struct output_file *file = &checking->baseline;
    int64_t entries = 0;
    checking->failed =
        checking->failed || !triage_write_baseline(checking->audit.triage, &file->sink, &entries, &checking->error);
    if (checking->failed || checking->run.refused) {
        output_file_abandon(file);
        return false;
    }
    if (!output_file_commit(file))
        return false;
    complain("wrote %s finding%s to %s", COUNT_TEXT(entries), plural(entries), file->name);
    return true;
}

static void audit_all(struct checking *checking)
{
    const struct options *options = checking->options;
    struct outputs *outputs = &checking->run.outputs;
    uint32_t count = checking->run.count;
    if (count != 1)
        checking->progress = progress_bar("checking models");
    for (size_t i = 0; i < outputs->count; i++)
        findings_format(outputs->reports[i].format)->begin(&outputs->reports[i]);
    parallel_ordered(options->jobs, &(struct ordered_work){audit_one, report_one, checking, count});
    checking->failed = checking->failed || !finish_audit(checking);
    for (size_t i = 0; i < outputs->count; i++)
        findings_format(outputs->reports[i].format)->end(&outputs->reports[i], &checking->audit.summary);
}

static int conclude(struct checking *checking)
{
    const struct run_summary *summary = &checking->audit.summary;
    const char *baseline = checking->options->write_baseline;
    bool written = !baseline || write_baseline(checking);
    if (checking->failed)
        return complain("%s", checking->error.message);
    if (!written || summary->verdicts[VERDICT_UNREADABLE])
        return EXIT_TROUBLE;
    return !baseline && tally_fails(&summary->tally, summary->fail_on) ? EXIT_FINDINGS : EXIT_CLEAN;
}

static bool parse_fail_on(const char *text, enum severity *out_severity)
{
    *out_severity = SEVERITY_ERROR;
    if (!text || strcmp(text, severity_name(SEVERITY_ERROR)) == 0)
        return true;
    *out_severity = SEVERITY_WARNING;
    if (strcmp(text, severity_name(SEVERITY_WARNING)) == 0)
        return true;
    return refuse("--fail-on takes error or warning, not '%s'", text);
}

int command_check(const struct options *options)
{
    struct checking checking = {.options = options};
    struct audit_options audit = {.bindings = &options->bindings,
                                  .all_values = options->values,
                                  .now = time(NULL),
                                  .triage = {.baseline = options->baseline,
                                             .new_baseline = options->write_baseline,
                                             .baseline_is_stream = path_is_stream(options->baseline),
                                             .new_baseline_is_stream = path_is_stream(options->write_baseline),
                                             .ignored = options->ignored}};
    if (!parse_fail_on(options->fail_on, &audit.fail_on) || !run_open(&checking.run, options, true))
        return EXIT_TROUBLE;
    /* Opened before it is read, so that any later change is noticed. */
    if (options->write_baseline && !output_file_open(&checking.baseline, options->write_baseline))
        return run_close(&checking.run, false, EXIT_TROUBLE);
    checking.baseline.is_update = true;
    uint32_t count = checking.run.count;
    audit.workspace = checking.run.workspace;
    audit.jobs = count > 0 && count < (uint32_t)options->jobs ? options->jobs / (int)count : 1;
    if (count == 1)
        audit.progress = progress_bar("reading weights");
    checking.failed = !audit_open(&checking.audit, &audit, &checking.error);
    if (!checking.failed)
        audit_all(&checking);
    int exit_code = conclude(&checking);
    audit_close(&checking.audit);
    return run_close(&checking.run, !checking.failed, exit_code);
}
