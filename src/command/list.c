#include "report/list/list.h"
#include "command/steps.h"

static void warn_of_sizes(struct analysis *analysis, const char *path, const struct warner *warner)
{
    for (uint32_t value = 0; value < analysis->model->values.count; value++) {
        if (shapes_bytes(analysis_shapes(analysis), value) == SIZE_OVERFLOW) {
            warner_say(warner, "%s: the size of '%s' overflows 2^63-1", path,
                       SHOWN(value_name(analysis->model, value)));
            break;
        }
    }
    if (analysis->shape_conflict)
        warner_say(warner, "%s: %s", path, analysis->shape_conflict);
    if (analysis->overruled_binding)
        warner_say(warner, "%s: %s", path, analysis->overruled_binding);
}

void list_report(struct model_job *job)
{
    warn_of_sizes(job->analysis, job->path, job->warner);
    struct listing listing = {.types = job->analysis->types,
                              .shapes = analysis_shapes(job->analysis),
                              .dtypes = job->options->dtypes,
                              .roles = job->options->roles,
                              .names = job->options->names.items,
                              .name_count = job->options->names.count,
                              .mlir = job->options->mlir_types};
    FOR_REPORTS (report, job)
        list_write(report, job->path, &listing);
}
