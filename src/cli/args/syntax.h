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
    unsigned formats; /* bit 1 << format */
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
    FLAG_PARSED_MANY
};

struct flag {
    const char *name;
    const char *value; /* as usage shows it; NULL for a switch */
    unsigned commands; /* bit 1 << command_id */
    enum flag_kind kind;
    size_t member; /* an offset into struct options */
    bool (*parse)(struct options *options, const char *value, oxa_error *error);
    const char *help;
    char letter;
};

extern const struct flag FLAGS[];
extern const size_t FLAG_COUNT;

/* "text, json, csv" */
void formats_write(struct sink *sink, unsigned formats);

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
