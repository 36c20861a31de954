#include "report/values/values.h"
#include "base/number_text.h"
#include "base/printable.h"
#include "cli/commands/commands.h"
#include "cli/io/terminal.h"
#include "cli/run/describe.h"

struct values_command {
    const struct options *options;
    oxa_dtype as;
    const char *path;
    struct narrowing narrowing;
};

static bool prepare(void *context, const struct subject *subject, oxa_error *error)
{
    struct values_command *command = context;
    command->path = subject->path;
    return narrowing_study(subject->analysis, command->as, &command->narrowing, error);
}

static void write_report(void *context, const struct subject *subject, struct report *report)
{
    const struct values_command *command = context;
    values_write(report, subject->path, &command->narrowing, command->options->top);
}

static int release(void *context)
{
    struct values_command *command = context;
    const struct narrowing *narrowing = &command->narrowing;
    int code = narrowing->outcomes[OUTCOME_OVERFLOW] ? EXIT_FINDINGS : EXIT_CLEAN;
    if (narrowing->unread)
        code = complain("%s: %s weight%s could not be read", SHOWN(str_from(command->path)),
                        COUNT_TEXT(narrowing->unread), plural(narrowing->unread));
    narrowing_free(&command->narrowing);
    return code;
}

int command_values(const struct options *options)
{
    struct values_command command = {.options = options};
    oxa_error error;
    if (options->as && strchr(options->as, ':'))
        return complain("--as: `values` judges a plain cast, which has no block size; `size --as` takes one");
    if (options->as && !dtype_parse(str_from(options->as), &command.as, &error))
        return complain("--as: %s", error.message);
    if (command.as == OXA_STRING || command.as == OXA_BOOL)
        return complain("--as: no dtype narrows to %s; give an integer, float or complex dtype",
                        DTYPE_TEXT(command.as));
    struct describer describer = {.prepare = prepare, .write = write_report, .release = release, .context = &command};
    return describe_models(options, &describer);
}
