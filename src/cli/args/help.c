#include "cli/args/syntax.h"

enum {
    FLAG_COLUMN = 30
};

static void write_program_help(struct sink *sink)
{
    sink_text(sink, "Audit the dtypes of ONNX models, without the runtime installed.\n\n"
                    "Usage: onnx-audit COMMAND [ARGUMENT...] [OPTION...]\n\n"
                    "Commands:\n");
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        sink_printf(sink, "  %-9s%s\n", COMMAND_NAMES[id], COMMANDS[id].summary);
    sink_text(sink, "\nOptions:\n"
                    "  -h, --help     Show this help; after a command, that command's\n"
                    "      --version  Show the version\n\n"
                    "Examples:\n"
                    "  onnx-audit check model.onnx --target onnxruntime-cpu\n"
                    "  onnx-audit size model.onnx --dim batch=8\n\n"
                    "Exit code: 0 passed, 1 findings, 2 could not audit.\n");
}

static void write_flag(struct sink *sink, const struct flag *flag)
{
    bool repeats = flag->kind == FLAG_WORDS || flag->kind >= FLAG_PARSED_MANY;
    size_t width = strlen("  -x, --") + strlen(flag->name) + (flag->value ? 1 + strlen(flag->value) : 0);
    if (flag->letter)
        sink_printf(sink, "  -%c, ", flag->letter);
    else
        sink_text(sink, "      ");
    sink_printf(sink, "--%s%s%s", flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
    sink_repeat(sink, " ", width + 2 < FLAG_COLUMN ? FLAG_COLUMN - width : 2);
    sink_printf(sink, "%s%s\n", flag->help, repeats ? " (repeatable)" : "");
}

void help_write(struct sink *sink, enum command_id command)
{
    if (command == COMMAND_COUNT) {
        write_program_help(sink);
        return;
    }
    const struct command *info = &COMMANDS[command];
    sink_printf(sink, "%s.\n\nUsage: onnx-audit %s %s [OPTION...]\n\n%s\n\nOptions:\n", info->summary,
                COMMAND_NAMES[command], info->arguments, info->details);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        if (FLAGS[i].commands & 1U << command)
            write_flag(sink, &FLAGS[i]);
    }
    write_flag(sink, &(struct flag){.name = "help", .help = "Show this help", .letter = 'h'});
    sink_text(sink, "\nFormats: ");
    formats_write(sink, info->report_kinds);
    sink_text(sink, "\n\nExamples:\n");
    struct str rest = str_from(info->examples);
    for (struct str line; str_split(&rest, '\n', &line);)
        sink_printf(sink, "  onnx-audit %.*s\n", (int)line.size, line.data);
}
