#include "cli/commands/commands.h"

static int write_entry(struct run *run, struct run_entry *entry)
{
    if (!entry->ok)
        return run_report_unreadable(run, entry);
    struct model_job job = run_job(run, entry);
    list_report(&job);
    return EXIT_CLEAN;
}

int command_list(const struct options *options)
{
    static const struct command_steps STEPS = {
        .needs_policies = true, .analyse = run_analyse, .write_entry = write_entry, .end_report = report_end_models};
    return run_command(options, &STEPS, NULL);
}
