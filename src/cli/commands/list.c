#include "report/list/list.h"
#include "base/printable.h"
#include "cli/commands/commands.h"
#include "cli/io/terminal.h"
#include "cli/run/describe.h"

static void write_list(void *context, const struct subject *subject, struct report *report)
{
    struct listing *listing = context;
    listing->types = subject->analysis->types;
    listing->shapes = analysis_shapes(subject->analysis);
    list_write(report, listing);
}

static bool warn_of_sizes(void *context, const struct subject *subject, oxa_error *error)
{
    (void)context;
    (void)error;
    for (uint32_t value = 0; value < subject->analysis->model->values.count; value++) {
        if (shapes_bytes(analysis_shapes(subject->analysis), value) == SIZE_OVERFLOW) {
            struct str name = value_name(subject->analysis->model, value);
            warn("%s: the size of '%s' overflows 2^63-1", subject->path, SHOWN(name));
            break;
        }
    }
    if (subject->analysis->shape_conflict)
        warn("%s: %s", subject->path, subject->analysis->shape_conflict);
    if (subject->analysis->overruled_binding)
        warn("%s: %s", subject->path, subject->analysis->overruled_binding);
    return true;
}

int command_list(const struct options *options)
{
    struct listing listing = {.dtypes = options->dtypes,
                              .roles = options->roles,
                              .names = options->names.items,
                              .name_count = options->names.count,
                              .mlir = options->mlir_types};
    return describe_models(
        options,
        &(struct describer){.needs_shapes = true, .prepare = warn_of_sizes, .write = write_list, .context = &listing});
}
