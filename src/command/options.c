/* From words to options. getopt_long is not used: it takes any prefix of a flag, so a new flag would break scripts. */
#include "base/path.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "command/flags.h"

const char *const COMMAND_NAMES[COMMAND_COUNT] = {
    [COMMAND_CHECK] = "check",   [COMMAND_SIZE] = "size",       [COMMAND_LIST] = "list",
    [COMMAND_VALUES] = "values", [COMMAND_DIFF] = "diff",       [COMMAND_TARGETS] = "targets",
    [COMMAND_DTYPES] = "dtypes", [COMMAND_EXPLAIN] = "explain",
};

enum command_id command_find(const char *name)
{
    enum command_id id = 0;
    while (id < COMMAND_COUNT && strcmp(COMMAND_NAMES[id], name) != 0)
        id++;
    return id;
}

struct parser {
    enum command_id command;
    const char *const *words;
    size_t count, next;
    uint64_t seen; /* a bit for each row of FLAGS */
    struct options *options;
    oxa_error *error;
};

static bool is_named(const struct flag *flag, struct str word)
{
    if (str_starts_with(word, "--"))
        return str_is(str_after(word, 2), flag->name);
    return word.size == 2 && word.data[1] == flag->letter;
}

static const struct flag *find_flag(const struct parser *parser, struct str word)
{
    const char *command = COMMAND_NAMES[parser->command];
    struct spelling spelling = {.typed = str_trim(word, "-")};
    const struct flag *elsewhere = NULL;
    for (const struct flag *flag = FLAGS; flag < FLAGS + FLAG_COUNT; flag++) {
        bool applies = flag->commands & 1U << parser->command;
        if (is_named(flag, word) && applies)
            return flag;
        elsewhere = !elsewhere && is_named(flag, word) ? flag : elsewhere;
        if (applies)
            spelling_offer(&spelling, flag->name);
    }
    if (elsewhere)
        (void)bad_option(parser->error, "%s is an option of `%s`, not of `%s`", SHOWN(word),
                         COMMAND_NAMES[__builtin_ctz(elsewhere->commands)], command);
    else if (spelling.nearest)
        (void)bad_option(parser->error, "unknown option '%s'; did you mean '--%s'?", SHOWN(word), spelling.nearest);
    else
        (void)bad_option(parser->error, "unknown option '%s'; `onnx-audit %s --help` lists them", SHOWN(word), command);
    return NULL;
}

static bool store(struct parser *parser, const struct flag *flag, const char *value)
{
    void *member = (char *)parser->options + flag->member;
    uint64_t bit = UINT64_C(1) << (flag - FLAGS);
    /* Letting the last one win could drop half of a gate unnoticed. */
    if (flag->kind == FLAG_WORD && parser->seen & bit)
        return bad_option(parser->error, "--%s is given twice%s", flag->name,
                          strchr(flag->value, ',') ? "; join its values with commas" : "");
    parser->seen |= bit;
    if (flag->kind == FLAG_SWITCH)
        *(bool *)member = true;
    else if (flag->kind == FLAG_WORD)
        *(const char **)member = value;
    else if (flag->kind == FLAG_WORDS)
        return VEC_PUSH((word_list *)member, value) || error_no_memory(parser->error);
    if (flag->kind == FLAG_PARSED_LIST ? flag_parse_list(parser->options, str_from(value), parser->error, flag->parse)
                                       : !flag->parse || flag->parse(parser->options, str_from(value), parser->error))
        return true;
    error_prefix(parser->error, "--%s: ", flag->name);
    return false;
}

/* "--name", "--name=value", "-n" or "-nvalue"; else the value is the next word. */
static bool parse_flag(struct parser *parser, const char *word)
{
    bool is_long = word[1] == '-';
    struct str name = {word, is_long ? strcspn(word, "=") : 2};
    const char *value = word[name.size] ? word + name.size + is_long : NULL;
    if (str_is(name, "--version"))
        return bad_option(parser->error, VERSION_STANDS_ALONE);
    const struct flag *flag = find_flag(parser, name);
    if (!flag)
        return false;
    if (flag->commands & PROGRAM_ONLY && parser->options->is_library)
        return bad_option(parser->error, "--%s is an option of the program alone", flag->name);
    if (flag->kind == FLAG_SWITCH)
        return value ? bad_option(parser->error, "--%s takes no value", flag->name) : store(parser, flag, NULL);
    if (!value && parser->next < parser->count && !str_starts_with(str_from(parser->words[parser->next]), "--"))
        value = parser->words[parser->next++];
    if (!value || !*value)
        return bad_option(parser->error, "--%s needs a value: --%s %s", flag->name, flag->name, flag->value);
    return store(parser, flag, value);
}

static void respell_list(struct arena *arena, word_list *paths)
{
    for (uint32_t i = 0; i < paths->count; i++)
        paths->items[i] = path_from_native(arena, paths->items[i]);
}

static bool respell_paths(struct options *options, oxa_error *error)
{
    struct arena *arena = &options->arena;
    respell_list(arena, &options->arguments);
    respell_list(arena, &options->excludes);
    respell_list(arena, &options->includes);
    for (uint32_t i = 0; i < options->outputs.count; i++)
        options->outputs.items[i].path = path_from_native(arena, options->outputs.items[i].path);
    options->policy = path_from_native(arena, options->policy);
    options->baseline = path_from_native(arena, options->baseline);
    options->write_baseline = path_from_native(arena, options->write_baseline);
    return !arena->failed || error_no_memory(error);
}

bool options_read(enum command_id command, const char *const *words, size_t count, struct options *options,
                  oxa_error *error)
{
    struct parser parser = {.command = command, .words = words, .count = count, .options = options, .error = error};
    for (bool takes_flags = true; parser.next < count;) {
        const char *word = words[parser.next++];
        bool is_flag = takes_flags && word[0] == '-' && word[1];
        if (!is_flag && options->is_library)
            return bad_option(error, "'%s' is not an option", SHOWN(str_from(word)));
        options->help = is_flag && !options->is_library && word_asks_for_help(word);
        if (options->help)
            return true;
        if (is_flag && strcmp(word, "--") == 0)
            takes_flags = false;
        else if (is_flag && !parse_flag(&parser, word))
            return false;
        else if (!is_flag && !VEC_PUSH(&options->arguments, word))
            return error_no_memory(error);
    }
    return respell_paths(options, error);
}

void options_free(struct options *options)
{
    VEC_FREE(&options->arguments);
    VEC_FREE(&options->outputs);
    VEC_FREE(&options->destinations);
    VEC_FREE(&options->targets);
    VEC_FREE(&options->excludes);
    VEC_FREE(&options->includes);
    VEC_FREE(&options->names);
    VEC_FREE(&options->bindings.dims);
    VEC_FREE(&options->bindings.shapes);
    arena_free(&options->arena);
}
