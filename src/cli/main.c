#include <signal.h>
#include <unistd.h>

#include "base/spelling.h"
#include "cli/output_file.h"
#include "cli/syntax.h"
#include "cli/terminal.h"

static bool has_word(char *const *words, int count, const char *wanted)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], wanted) == 0)
            return true;
    }
    return false;
}

static enum command_id find_command(const char *name)
{
    enum command_id id = 0;
    while (id < COMMAND_COUNT && strcmp(COMMANDS[id].name, name) != 0)
        id++;
    return id;
}

static int complain_of_command(const char *name)
{
    struct spelling spelling = {.typed = str_from(name)};
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        spelling_offer(&spelling, COMMANDS[id].name);
    if (name[0] == '-')
        return complain("a command comes first, before '%s'; `onnx-audit --help` lists them", name);
    if (access(name, F_OK) == 0)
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
    write_fully(STDERR_FILENO, text.data, text.size);
    sink_free(&text);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    /* A closed pipe or a full quota must end in exit code 2, like any failed write. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    if (argc < 2)
        return show_usage();
    enum command_id command = find_command(argv[1]);
    if (strcmp(argv[1], "help") == 0)
        return show_help(argc > 2 ? find_command(argv[2]) : COMMAND_COUNT, false);
    bool wants_help = has_word(argv + 1, argc - 1, "--help") || has_word(argv + 1, argc - 1, "-h");
    if (wants_help || has_word(argv + 1, argc - 1, "--version"))
        return show_help(command, !wants_help);
    if (command == COMMAND_COUNT)
        return complain_of_command(argv[1]);

    struct options options;
    oxa_error error;
    int exit_code = options_parse(command, argv + 2, argc - 2, &options, &error) ? COMMANDS[command].run(&options)
                                                                                 : complain("%s", error.message);
    options_free(&options);
    return exit_code;
}
