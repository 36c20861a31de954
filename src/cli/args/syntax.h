/* The commands, as the table that both the parser and --help read. */
#pragma once

#include "command/flags.h"

struct command {
    int (*run)(const struct options *options);
    const char *arguments; /* as usage shows them */
    uint32_t fewest, most;
    bool searches_folders;
    unsigned report_kinds; /* which decide its formats */
    const char *summary;
    const char *details;
    const char *examples; /* one a line */
};

extern const struct command COMMANDS[COMMAND_COUNT];

/* `command` is COMMAND_COUNT for the program as a whole. */
void help_write(struct sink *sink, enum command_id command);

/* As options_read, with the defaults of this terminal and machine, and a count of the arguments. */
bool options_parse(enum command_id command, char *const *words, int count, struct options *out_options,
                   oxa_error *error);
