/* The commands and their flags, as the tables that both the parser and --help read. */
#pragma once

#include "cli/args/options.h"

enum command_id {
    COMMAND_CHECK,
    COMMAND_SIZE,
    COMMAND_LIST,
    COMMAND_VALUES,
    COMMAND_DIFF,
    COMMAND_TARGETS,
    COMMAND_DTYPES,
    COMMAND_EXPLAIN,
    COMMAND_COUNT
};

struct command {
    const char *name;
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

/* A flag's value is stored as it is at `member`, or handed to `parse`. */
enum flag_kind {
    FLAG_SWITCH,
    FLAG_WORD,
    FLAG_WORDS,
    FLAG_PARSED,
    FLAG_PARSED_MANY,
    FLAG_PARSED_LIST /* many too, and several may be joined by commas */
};

typedef bool flag_parser(struct options *options, struct str value, oxa_error *error);

struct flag {
    const char *name;
    const char *value; /* as usage shows it; NULL for a switch */
    unsigned commands; /* bit 1 << command_id */
    enum flag_kind kind;
    size_t member; /* an offset into struct options */
    flag_parser *parse;
    const char *help;
    char letter;
};

extern const struct flag FLAGS[];
extern const size_t FLAG_COUNT;

/* Hands each of the comma-separated items of `list` to `parse`. */
bool flag_parse_list(struct options *options, struct str list, oxa_error *error, flag_parser *parse);

/* `command` is COMMAND_COUNT for the program as a whole. */
void help_write(struct sink *sink, enum command_id command);

#define VERSION_STANDS_ALONE                                                                                           \
    "--version shows onnx-audit's own version, and takes no other argument; a runtime's version is part of its name, " \
    "as in --target onnxruntime-cpu-1.26"

static inline bool word_asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* The words after the command's name, up to one that asks for help. On failure the error says what is wrong with them.
 */
bool options_parse(enum command_id command, char *const *words, int count, struct options *out_options,
                   oxa_error *error);
void options_free(struct options *options);
