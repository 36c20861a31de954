/* Every flag, and how its value is read. */
#include "command/flags.h"
#include "base/printable.h"
#include "policy/builtin.h"

enum {
    MAX_JOBS = 256
};

bool flag_parse_list(struct options *options, struct str list, oxa_error *error, flag_parser *parse)
{
    for (struct str item; str_split(&list, ',', &item);) {
        if (!parse(options, str_trim(item, " "), error))
            return false;
    }
    return true;
}

static bool add_targets(struct options *options, struct str pattern, oxa_error *error)
{
    return builtin_select(pattern, "--policy", &options->targets, error);
}

static bool ignore_rule(struct options *options, struct str name, oxa_error *error)
{
    enum rule_id rule = 0;
    if (!rule_parse(name, &rule, error))
        return false;
    options->ignored[rule] = true;
    return rule != RULE_UNREADABLE_MODEL ||
           bad_option(error, "unreadable-model cannot be turned off; leave the file out with --exclude");
}

static bool add_dtype(struct options *options, struct str name, oxa_error *error)
{
    oxa_dtype dtype = OXA_UNDEFINED;
    bool ok = dtype_parse(name, &dtype, error);
    options->dtypes |= dtype_bit(dtype);
    return ok;
}

static bool add_role(struct options *options, struct str name, oxa_error *error)
{
    for (int index = 0; index < ROLE_COUNT; index++) {
        if (str_is(name, role_name(index))) {
            options->roles |= 1U << index;
            return true;
        }
    }
    return bad_option(error, "unknown role '%s'; the roles are input, output, weight, intermediate and quantized",
                      SHOWN(name));
}

static bool parse_types(struct options *options, struct str value, oxa_error *error)
{
    options->mlir_types = str_is(value, "mlir");
    return options->mlir_types || str_is(value, "onnx") ||
           bad_option(error, "takes onnx or mlir, not '%s'", SHOWN(value));
}

static bool parse_count(struct str text, int64_t lowest, int64_t highest, int64_t *out_count, oxa_error *error)
{
    if (str_to_count(str_trim(text, " "), out_count) && *out_count >= lowest && *out_count <= highest)
        return true;
    if (highest == INT64_MAX)
        return bad_option(error, "'%s' is not a whole number from %d to 2^63-1", SHOWN(text), (int)lowest);
    return bad_option(error, "'%s' is not a whole number from %d to %d", SHOWN(text), (int)lowest, (int)highest);
}

/* At the last `separator`, since names may hold any character. */
static bool split_binding(struct str text, char separator, const char *form, struct str *out_name, struct str *out_rest,
                          oxa_error *error)
{
    const char *equals = str_find_last(text, separator);
    if (!equals || equals == text.data)
        return bad_option(error, "'%s' is not of the form %s", SHOWN(text), form);
    size_t name_size = (size_t)(equals - text.data);
    *out_name = str_trim((struct str){text.data, name_size}, " ");
    *out_rest = str_after(text, name_size + 1);
    return true;
}

static bool add_dim(struct options *options, struct str text, oxa_error *error)
{
    struct dim_binding binding;
    struct str size;
    return split_binding(text, '=', "NAME=N", &binding.name, &size, error) &&
           parse_count(size, 0, INT64_MAX, &binding.size, error) &&
           (VEC_PUSH(&options->bindings.dims, binding) || error_no_memory(error));
}

/* A comma before the first '=' is part of a name, as in "Max(1, n)=4". */
static bool parse_dim(struct options *options, struct str value, oxa_error *error)
{
    bool is_list = value.data[strcspn(value.data, ",=")] == '=' && str_contains(value, ",");
    return is_list ? flag_parse_list(options, value, error, add_dim) : add_dim(options, value, error);
}

static bool add_shape(struct options *options, struct str value, oxa_error *error)
{
    struct shape_binding binding = {0};
    struct str rest;
    bool is_trtexec = !str_contains(value, "=");
    if (!split_binding(value, is_trtexec ? ':' : '=', "INPUT=1x3x224x224", &binding.input, &rest, error))
        return false;
    binding.input = is_trtexec ? str_trim(binding.input, "'") : binding.input;
    rest = str_trim(rest, "[]() ");
    int64_t *sizes = ARENA_NEW(&options->arena, int64_t, rest.size + 1);
    if (!sizes)
        return error_no_memory(error);
    char separator = str_contains(rest, ",") ? ',' : 'x';
    rest.data = rest.size ? rest.data : NULL;
    for (struct str size; str_split(&rest, separator, &size);) {
        if (!parse_count(size, 0, INT64_MAX, &sizes[binding.rank++], error))
            return false;
    }
    binding.sizes = sizes;
    return VEC_PUSH(&options->bindings.shapes, binding) || error_no_memory(error);
}

/* trtexec's form may give several inputs: "ids:1x128,mask:1x128". */
static bool parse_shape(struct options *options, struct str value, oxa_error *error)
{
    const char *comma = strchr(value.data, ',');
    bool is_list = !str_contains(value, "=") && comma && strchr(comma, ':');
    return is_list ? flag_parse_list(options, value, error, add_shape) : add_shape(options, value, error);
}

static bool parse_top(struct options *options, struct str value, oxa_error *error)
{
    return parse_count(value, 0, INT64_MAX, &options->top, error);
}

static bool parse_jobs(struct options *options, struct str value, oxa_error *error)
{
    int64_t jobs = 0;
    bool ok = parse_count(value, 1, MAX_JOBS, &jobs, error);
    options->jobs = (int)jobs;
    return ok;
}

bool format_choose(struct str name, unsigned kinds, enum format *out_format, oxa_error *error)
{
    if (format_find(name, kinds, out_format))
        return true;
    struct sink names = {0};
    formats_write(&names, kinds);
    (void)bad_option(error, "this command has no format '%s'; it has %s", SHOWN(name), sink_contents(&names).data);
    sink_free(&names);
    return false;
}

static bool parse_format(struct options *options, struct str value, oxa_error *error)
{
    return format_choose(value, options->report_kinds, &options->format, error);
}

static bool parse_output(struct options *options, struct str value, oxa_error *error)
{
    const char *equals = memchr(value.data, '=', value.size);
    if (!equals || !equals[1])
        return bad_option(error, "'%s' is not of the form FORMAT=FILE, such as json=report.json", SHOWN(value));
    struct output_option output = {.path = equals + 1};
    if (strcmp(output.path, "-") == 0)
        return bad_option(error, "standard output is set by --format");
    return format_choose((struct str){value.data, (size_t)(equals - value.data)}, options->report_kinds, &output.format,
                         error) &&
           (VEC_PUSH(&options->outputs, output) || error_no_memory(error));
}

static bool parse_color(struct options *options, struct str value, oxa_error *error)
{
    if (str_is(value, "auto"))
        return true;
    options->color = str_is(value, "always");
    return options->color || str_is(value, "never") ||
           bad_option(error, "takes auto, always or never, not '%s'", SHOWN(value));
}

enum {
    CHECK = 1 << COMMAND_CHECK,
    SIZE = 1 << COMMAND_SIZE,
    LIST = 1 << COMMAND_LIST,
    VALUES = 1 << COMMAND_VALUES,
    DIFF = 1 << COMMAND_DIFF,
    ALL = (1 << COMMAND_COUNT) - 1,
};

#define SWITCH(name) FLAG_SWITCH, offsetof(struct options, name), NULL
#define WORD(name) FLAG_WORD, offsetof(struct options, name), NULL
#define WORDS(name) FLAG_WORDS, offsetof(struct options, name), NULL
#define PARSED(function) FLAG_PARSED, 0, function
#define PARSED_MANY(function) FLAG_PARSED_MANY, 0, function
#define PARSED_LIST(function) FLAG_PARSED_LIST, 0, function

// clang-format off
const struct flag FLAGS[] = {
    {"target", "NAME", CHECK, PARSED_LIST(add_targets), "The runtime to check for, or a glob; `onnx-audit targets` lists them", 't'},
    {"policy", "FILE", CHECK | SIZE | LIST, WORD(policy), "Use this policy, not the nearest .onnx-audit.yaml", 0},
    {"dim", "NAME=N", CHECK | SIZE | LIST, PARSED_MANY(parse_dim), "Set a dynamic dimension's size, as in batch=8", 0},
    {"shape", "INPUT=SHAPE", CHECK | SIZE | LIST, PARSED_MANY(parse_shape), "Set an input's shape, as in x=1x3x224x224 or x:1x3x224x224", 0},
    {"values", NULL, CHECK, SWITCH(values), "Read every weight: find NaN, and say which suggestions are lossless", 0},
    {"ignore", "RULE", CHECK, PARSED_LIST(ignore_rule), "Turn a rule off", 0},
    {"fail-on", "LEVEL", CHECK, WORD(fail_on), "Exit 1 from this severity up: error (the default) or warning", 0},
    {"baseline", "FILE", CHECK, WORD(baseline), "Suppress the findings that this file lists", 0},
    {"write-baseline", "FILE", CHECK | PROGRAM_ONLY, WORD(write_baseline), "Accept today's findings into this file, and exit 0", 0},
    {"target", "NAME", SIZE, PARSED_LIST(add_targets), "Estimate the memory that this runtime needs", 't'},
    {"fit", "SIZE", SIZE, WORD(fit), "Find the largest size of --over at which that memory fits, as in 8GiB", 0},
    {"over", "DIM,...", SIZE, WORD(over), "The dynamic dimensions that --fit raises together", 0},
    {"values", NULL, SIZE, SWITCH(values), "Read the weights that look alike, to find those stored twice", 0},
    {"as", "DTYPE[:BLOCK]", SIZE, WORD(as), "Project the weights' size after conversion, as in float16 or int4:32", 0},
    {"ops", "OP,...", SIZE, WORD(ops), "Operators whose weights an integer --as converts (default MatMul,Gemm,Conv)", 0},
    {"zero-points", NULL, SIZE, SWITCH(zero_points), "Count zero points too, with an integer --as", 0},
    {"as", "DTYPE", VALUES, WORD(as), "Show what a cast to this dtype does to wider weights of its kind", 0},
    {"top", "N", SIZE | VALUES, PARSED(parse_top), "How many weights to show", 0},
    {"dtype", "DTYPE", LIST, PARSED_LIST(add_dtype), "Only tensors of this dtype", 0},
    {"role", "ROLE", LIST, PARSED_LIST(add_role), "Only an input, output, weight, intermediate or quantized one", 0},
    {"name", "GLOB", LIST, WORDS(names), "Only names that match", 0},
    {"types", "STYLE", LIST, PARSED(parse_types), "Write types as onnx (the default) or mlir does", 0},
    {"values", NULL, DIFF, SWITCH(values), "Also compare the contents of weights", 0},
    {"fail-on", "KIND,...", DIFF, WORD(fail_on), "Exit 1 for a changed interface, a new-dtype, or damage", 0},
    {"max-growth", "SIZE", DIFF, WORD(max_growth), "Exit 1 if the weights grow by more, as in 5% or 10MiB", 0},
    {"include", "GLOB", DIFF | PROGRAM_ONLY, WORDS(includes), "Of two folders, compare only the models and folders that match", 0},
    {"policy", "FILE", DIFF | PROGRAM_ONLY, WORD(policy), "Take `exclude` from this policy, not from those of the new folder", 0},
    {"exclude", "GLOB", CHECK | SIZE | DIFF | PROGRAM_ONLY, WORDS(excludes), "Leave out the models and folders that match", 0},
    {"allow-empty", NULL, CHECK | DIFF | PROGRAM_ONLY, SWITCH(allow_empty), "Pass, with a warning, if there is no model", 0},
    {"allow-repairs", NULL, DIFF | PROGRAM_ONLY, SWITCH(allow_repairs), "Of two folders, pass a corrupt model that the new one repairs or removes", 0},
    {"quiet", NULL, CHECK | PROGRAM_ONLY, SWITCH(quiet), "In the text, only a line for each model that does not pass", 'q'},
    {"jobs", "N", CHECK | SIZE | VALUES | DIFF, PARSED(parse_jobs), "Threads (default: one for each CPU, up to 16)", 'j'},
    {"format", "FORMAT", ALL | PROGRAM_ONLY, PARSED(parse_format), "What to write to standard output (default text)", 0},
    {"output", "FORMAT=FILE", ALL | PROGRAM_ONLY, PARSED_MANY(parse_output), "Also write a report to a file", 0},
    {"color", "WHEN", ALL | PROGRAM_ONLY, PARSED(parse_color), "auto (on a terminal, unless NO_COLOR is set), always or never", 0},
    {"verbose", NULL, ALL, SWITCH(verbose), "Leave nothing out of the text", 'v'},
};
// clang-format on

const size_t FLAG_COUNT = COUNT_OF(FLAGS);
