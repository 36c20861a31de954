#include "command/steps.h"

bool check_read_options(const struct options *options, struct audit_options *out_audit, oxa_error *error)
{
    *out_audit = (struct audit_options){
        .bindings = &options->bindings,
        .all_values = options->values,
        .fail_on = str_is(str_from(options->fail_on), "warning") ? SEVERITY_WARNING : SEVERITY_ERROR,
        .triage = {.baseline = options->baseline, .new_baseline = options->write_baseline, .ignored = options->ignored},
    };
    return !options->fail_on || strcmp(options->fail_on, severity_name(out_audit->fail_on)) == 0 ||
           bad_option(error, "--fail-on takes error or warning, not '%s'", SHOWN(str_from(options->fail_on)));
}

void check_warn(const struct verdict *verdict, const struct warner *warner)
{
    if (verdict->overruled_binding)
        warner_say(warner, "%s: %s", verdict->paths.given, verdict->overruled_binding);
}
