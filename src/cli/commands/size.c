#include "report/size/size.h"
#include "cli/commands/commands.h"

static bool start(struct run *run)
{
    const struct size_goals *goals = run->context;
    oxa_error error;
    for (uint32_t i = 0; i < run->count; i++) {
        if (!size_suits_policies(run->options, run->models[i].policy_set, &error))
            return refuse("%s", error.message);
    }
    return check_bindings(&goals->fit.over, "--over", &run->discovery.models);
}

static int write_entry(struct run *run, struct run_entry *entry)
{
    struct model_job job = run_job(run, entry);
    return entry->ok && size_report(&job, run->context) ? EXIT_CLEAN : run_report_unreadable(run, entry);
}

int command_size(const struct options *options)
{
    static const struct command_steps STEPS = {.needs_policies = true,
                                               .start = start,
                                               .analyse = run_analyse,
                                               .write_entry = write_entry,
                                               .end_report = size_finish};
    struct size_goals goals = {0};
    oxa_error error;
    int code =
        size_read_goals(options, &goals, &error) ? run_command(options, &STEPS, &goals) : complain("%s", error.message);
    size_free_goals(&goals);
    return code;
}
