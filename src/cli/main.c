#include <errno.h>

#include "base/file.h"
#include "base/os/program.h"
#include "base/spelling.h"
#include "cli/args/syntax.h"
#include "cli/io/destinations.h"
#include "cli/io/output_file.h"
#include "cli/io/terminal.h"

static int complain_of_command(const char *name)
{
    struct spelling spelling = {.typed = str_from(name)};
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        spelling_offer(&spelling, COMMAND_NAMES[id]);
    if (name[0] == '-')
        return complain("a command comes first, before '%s'; `onnx-audit --help` lists them", name);
    if (file_exists(name))
        return complain("unknown command '%s'; did you mean `onnx-audit check %s`?", name, name);
    if (spelling.nearest)
        return complain("unknown command '%s'; did you mean '%s'?", name, spelling.nearest);
    return complain("unknown command '%s'; `onnx-audit --help` lists them", name);
}

static int show_help(enum command_id command, bool version_only)
{
    struct output_file output;
    output_file_open(&output, NULL);
    if (version_only)
        sink_text(&output.sink, "onnx-audit " OXA_VERSION "\n");
    else
        help_write(&output.sink, command);
    return output_file_commit(&output) ? EXIT_CLEAN : EXIT_TROUBLE;
}

static int show_usage(void)
{
    struct sink text = {0};
    help_write(&text, COMMAND_COUNT);
    os_write(OS_ERRORS, text.data, text.size);
    sink_free(&text);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    if (!os_start_program(&argc, &argv))
        return complain("cannot set up the standard streams and the arguments: %s", ERRNO_TEXT(errno));
    if (argc < 2)
        return show_usage();
    enum command_id command = command_find(argv[1]);
    if (strcmp(argv[1], "help") == 0 || word_asks_for_help(argv[1]))
        return show_help(argc > 2 ? command_find(argv[2]) : COMMAND_COUNT, false);
    if (argc == (command == COMMAND_COUNT ? 2 : 3) && strcmp(argv[argc - 1], "--version") == 0)
        return show_help(command, true);
    if (command == COMMAND_COUNT)
        return strcmp(argv[1], "--version") == 0 ? complain(VERSION_STANDS_ALONE) : complain_of_command(argv[1]);

    struct options options;
    oxa_error error;
    int exit_code = EXIT_TROUBLE;
    if (!options_parse(command, argv + 2, argc - 2, &options, &error))
        complain("%s", error.message);
    else if (options.help)
        exit_code = show_help(command, false);
    else if (destinations_find(&options))
        exit_code = COMMANDS[command].run(&options);
    options_free(&options);
    return exit_code;
}
