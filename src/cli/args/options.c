/* What the program adds to the reading of flags: its defaults, and a command's arguments. */

#include "base/os/program.h"
#include "cli/args/syntax.h"
#include "cli/io/input_file.h"

enum {
    DEFAULT_MAX_JOBS = 16
};

static bool check_arguments(enum command_id id, const word_list *arguments, oxa_error *error)
{
    const struct command *command = &COMMANDS[id];
    if (arguments->count < command->fewest || arguments->count > command->most)
        return bad_option(error, "too %s arguments; usage: onnx-audit %s %s [OPTION...]",
                          arguments->count < command->fewest ? "few" : "many", COMMAND_NAMES[id], command->arguments);
    for (uint32_t i = 0; command->fewest && !command->searches_folders && i < arguments->count; i++) {
        if (path_is_folder(arguments->items[i]))
            return bad_option(error, "%s is a folder; `%s` takes a model's file", arguments->items[i],
                              COMMAND_NAMES[id]);
    }
    return true;
}

static void spell_out_input(const char **path)
{
    if (str_is(str_from(*path), "-"))
        *path = "/dev/stdin";
}

static int default_jobs(void)
{
    int count = os_processor_count();
    return count < DEFAULT_MAX_JOBS ? count : DEFAULT_MAX_JOBS;
}

static bool default_color(void)
{
    const char *no_color = getenv("NO_COLOR");
    bool is_dumb = str_is(str_from(getenv("TERM")), "dumb");
    return !(no_color && *no_color) && !is_dumb && os_is_terminal(OS_OUTPUT);
}

bool options_parse(enum command_id command, char *const *words, int count, struct options *out_options,
                   oxa_error *error)
{
    *out_options = (struct options){
        .report_kinds = COMMANDS[command].report_kinds, .color = default_color(), .jobs = default_jobs(), .top = -1};
    if (!options_read(command, (const char *const *)words, (size_t)count, out_options, error))
        return false;
    spell_out_input(&out_options->policy);
    spell_out_input(&out_options->baseline);
    return out_options->help || check_arguments(command, &out_options->arguments, error);
}
