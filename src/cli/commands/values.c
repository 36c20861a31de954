#include "cli/commands/commands.h"

static int write_entry(struct run *run, struct run_entry *entry)
{
    const oxa_dtype *as = run->context;
    struct model_job job = run_job(run, entry);
    if (!entry->ok || !values_report(&job, *as))
        return run_report_unreadable(run, entry);
    if (job.exit_code == EXIT_TROUBLE)
        complain("%s: %s", SHOWN(str_from(job.path)), entry->error.message);
    return (int)job.exit_code;
}

int command_values(const struct options *options)
{
    static const struct command_steps STEPS = {
        .analyse = run_analyse, .write_entry = write_entry, .end_report = report_end_models};
    oxa_dtype as = OXA_UNDEFINED;
    oxa_error error;
    if (!values_read_dtype(options, &as, &error))
        return complain("%s", error.message);
    return run_command(options, &STEPS, &as);
}
