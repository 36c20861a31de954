/* From words to options. getopt_long is not used: it takes any prefix of a flag, so a new flag would break scripts. */
#include <sched.h>
#include <unistd.h>

#include "base/printable.h"
#include "base/spelling.h"
#include "cli/args/syntax.h"
#include "cli/io/input_file.h"

enum {
    DEFAULT_MAX_JOBS = 16
};

#define fail(error, ...) error_set(error, OXA_INVALID_ARGUMENT, __VA_ARGS__)

struct parser {
    enum command_id command;
    char *const *words;
    int count, next;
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
    const char *command = COMMANDS[parser->command].name;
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
        (void)fail(parser->error, "%s is an option of `%s`, not of `%s`", SHOWN(word),
                   COMMANDS[__builtin_ctz(elsewhere->commands)].name, command);
    else if (spelling.nearest)
        (void)fail(parser->error, "unknown option '%s'; did you mean '--%s'?", SHOWN(word), spelling.nearest);
    else
        (void)fail(parser->error, "unknown option '%s'; `onnx-audit %s --help` lists them", SHOWN(word), command);
    return NULL;
}

static bool store(struct parser *parser, const struct flag *flag, const char *value)
{
    void *member = (char *)parser->options + flag->member;
    uint64_t bit = UINT64_C(1) << (flag - FLAGS);
    /* Letting the last one win could drop half of a gate unnoticed. */
    if (flag->kind == FLAG_WORD && parser->seen & bit)
        return fail(parser->error, "--%s is given twice%s", flag->name,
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
        return fail(parser->error, VERSION_STANDS_ALONE);
    const struct flag *flag = find_flag(parser, name);
    if (!flag)
        return false;
    if (flag->kind == FLAG_SWITCH)
        return value ? fail(parser->error, "--%s takes no value", flag->name) : store(parser, flag, NULL);
    if (!value && parser->next < parser->count && !str_starts_with(str_from(parser->words[parser->next]), "--"))
        value = parser->words[parser->next++];
    if (!value || !*value)
        return fail(parser->error, "--%s needs a value: --%s %s", flag->name, flag->name, flag->value);
    return store(parser, flag, value);
}

static bool check_arguments(const struct command *command, const word_list *arguments, oxa_error *error)
{
    if (arguments->count < command->fewest || arguments->count > command->most)
        return fail(error, "too %s arguments; usage: onnx-audit %s %s [OPTION...]",
                    arguments->count < command->fewest ? "few" : "many", command->name, command->arguments);
    for (uint32_t i = 0; command->fewest && !command->searches_folders && i < arguments->count; i++) {
        if (path_is_folder(arguments->items[i]))
            return fail(error, "%s is a folder; `%s` takes a model's file", arguments->items[i], command->name);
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
    cpu_set_t cpus;
    int count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return count < DEFAULT_MAX_JOBS ? count : DEFAULT_MAX_JOBS;
}

static bool default_color(void)
{
    const char *no_color = getenv("NO_COLOR");
    bool is_dumb = str_is(str_from(getenv("TERM")), "dumb");
    return !(no_color && *no_color) && !is_dumb && isatty(STDOUT_FILENO);
}

bool options_parse(enum command_id command, char *const *words, int count, struct options *out_options,
                   oxa_error *error)
{
    struct parser parser = {.command = command, .words = words, .count = count, .options = out_options, .error = error};
    *out_options = (struct options){
        .report_kinds = COMMANDS[command].report_kinds, .color = default_color(), .jobs = default_jobs(), .top = -1};
    for (bool takes_flags = true; parser.next < count;) {
        const char *word = words[parser.next++];
        bool is_flag = takes_flags && word[0] == '-' && word[1];
        out_options->help = is_flag && word_asks_for_help(word);
        if (out_options->help)
            return true;
        if (is_flag && strcmp(word, "--") == 0)
            takes_flags = false;
        else if (is_flag && !parse_flag(&parser, word))
            return false;
        else if (!is_flag && !VEC_PUSH(&out_options->arguments, word))
            return error_no_memory(error);
    }
    spell_out_input(&out_options->policy);
    spell_out_input(&out_options->baseline);
    return check_arguments(&COMMANDS[command], &out_options->arguments, error);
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
