/* The flags of each command, as the table that the program, its --help and the library read. */
#pragma once

#include "command/options.h"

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

extern const char *const COMMAND_NAMES[COMMAND_COUNT];

/* COMMAND_COUNT if there is none of this name. */
enum command_id command_find(const char *name);

enum {
    PROGRAM_ONLY = 1 << COMMAND_COUNT /* the flag chooses files or concerns the terminal, so the library refuses it */
};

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
    unsigned commands; /* bit 1 << command_id; and PROGRAM_ONLY */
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

/* As format_find; the error lists the formats there are. */
bool format_choose(struct str name, unsigned kinds, enum format *out_format, oxa_error *error);

#define VERSION_STANDS_ALONE                                                                                           \
    "--version shows onnx-audit's own version, and takes no other argument; a runtime's version is part of its name, " \
    "as in --target onnxruntime-cpu-1.26"

static inline bool word_asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Adds the words after a command's name to `options`, which refers to them and starts with its defaults. The program
 * stops at a word that asks for help; the library takes flags alone. On failure the error says what is wrong. */
bool options_read(enum command_id command, const char *const *words, size_t count, struct options *options,
                  oxa_error *error);
void options_free(struct options *options);
