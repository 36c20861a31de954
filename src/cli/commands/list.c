#include "report/list/list.h"
#include "cli/commands/commands.h"

static void warn_of_sizes(struct analysis *analysis, const char *path)
{
    for (uint32_t value = 0; value < analysis->model->values.count; value++) {
        if (shapes_bytes(analysis_shapes(analysis), value) == SIZE_OVERFLOW) {
            warn("%s: the size of '%s' overflows 2^63-1", path, SHOWN(value_name(analysis->model, value)));
            break;
        }
    }
    if (analysis->shape_conflict)
        warn("%s: %s", path, analysis->shape_conflict);
    if (analysis->overruled_binding)
        warn("%s: %s", path, analysis->overruled_binding);
}

static int write_entry(struct run *run, struct run_entry *entry)
{
    if (!entry->ok)
        return run_report_unreadable(run, entry);
    warn_of_sizes(entry->analysis, entry->source->paths.given);
    struct listing listing = {.types = entry->analysis->types,
                              .shapes = analysis_shapes(entry->analysis),
                              .dtypes = run->options->dtypes,
                              .roles = run->options->roles,
                              .names = run->options->names.items,
                              .name_count = run->options->names.count,
                              .mlir = run->options->mlir_types};
    FOR_REPORTS (report, run)
        list_write(report, entry->source->paths.given, &listing);
    return EXIT_CLEAN;
}

int command_list(const struct options *options)
{
    static const struct command_steps STEPS = {
        .needs_policies = true, .analyse = run_analyse, .write_entry = write_entry, .end_report = report_end_models};
    return run_command(options, &STEPS, NULL);
}
