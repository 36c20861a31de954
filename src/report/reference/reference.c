#include "report/reference/reference.h"

#include <inttypes.h>

#include "base/printable.h"
#include "dtype/coding.h"
#include "policy/kernels/operators.h"
#include "policy/policy.h"
#include "report/writer/table.h"

enum {
    PAGE_WIDTH = 100
};

/* Zero stands for none. */
static void add_unless_zero(struct table *table, int64_t count)
{
    if (count)
        table_count(table, count);
    else
        table_text(table, NULL);
}

static const struct column DTYPE_COLUMNS[] = {
    NUMBER_COLUMN("id"),
    COLUMN("name"),
    NUMBER_COLUMN("bits"),
    COLUMN("class", COL_NO_JSON),
    COLUMN("onnx"),
    COLUMN("kind", COL_JSON),
    COLUMN("signed", COL_JSON),
    COLUMN("packed", COL_JSON),
    COLUMN("mlir"),
    NUMBER_COLUMN("since_ir"),
    COLUMN("largest", COL_NUMBER | COL_NO_JSON),
};

static void add_dtype_row(struct table *table, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    const char *sign = info->is_signed ? "signed " : "unsigned ";
    bool has_sign = info->kind == KIND_INTEGER || (info->kind == KIND_FLOAT && !info->is_signed);
    bool has_range = info->kind == KIND_INTEGER || info->kind == KIND_FLOAT;
    table_count(table, dtype);
    table_text(table, info->name);
    add_unless_zero(table, info->bits);
    table_printf(table, "%s%s%s", has_sign ? sign : "", dtype_kind_name(info->kind),
                 DTYPE_IS_PACKED(info) ? ", packed" : "");
    table_text(table, info->onnx);
    table_text(table, dtype_kind_name(info->kind));
    table_json(table, json_boolean(info->is_signed));
    table_json(table, json_boolean(DTYPE_IS_PACKED(info)));
    table_text(table, info->mlir);
    add_unless_zero(table, info->since_ir);
    table_text(table, has_range ? NUMBER_TEXT(dtype_highest(dtype), 6) : NULL);
}

static void write_common(struct report *report, dtype_set dtypes)
{
    bool exact = false;
    const char *name = dtype_info(dtype_common(dtypes, &exact))->name;
    if (report->format == FORMAT_JSON)
        stream_put(&report->json, "common", json_pack("{ss? sb}", "dtype", name, "exact", exact));
    else if (!name)
        report_section(report, "common type: none, since no dtype holds both strings and numbers");
    else
        report_section(report, "common type: %s%s", name,
                       exact ? "" : " (inexact: no dtype holds every value of these)");
}

void reference_write_dtypes(struct report *report, dtype_set dtypes, bool with_common)
{
    report_open_document(report);
    struct table table = TABLE_BEGIN(report, "dtypes", DTYPE_COLUMNS);
    FOR_DTYPES (dtype) {
        if (dtype_in(dtypes, dtype))
            add_dtype_row(&table, dtype);
    }
    table_end(&table);
    if (with_common)
        write_common(report, dtypes);
}

static void write_rule_table(struct report *report, struct range rules)
{
    static const struct column COLUMNS[] = {
        COLUMN("rule", .key = "id"),     COLUMN("default", .key = "severity"), COLUMN("meaning", .key = "summary"),
        COLUMN("explanation", COL_JSON), COLUMN("remedy", COL_JSON),
    };
    struct table table = TABLE_BEGIN(report, "rules", COLUMNS);
    FOR_RANGE (rule, rules) {
        const struct rule_info *info = rule_info(rule);
        table_text(&table, info->id);
        table_text(&table, severity_name(info->severity));
        table_text(&table, info->summary);
        table_text(&table, info->explanation);
        table_text(&table, info->remedy);
    }
    table_end(&table);
}

static void write_paragraph(struct report *report, struct str rest)
{
    report_end_line(report);
    while (rest.size) {
        const char *space = report->format == FORMAT_TEXT && rest.size > PAGE_WIDTH
                                ? str_find_last((struct str){rest.data, PAGE_WIDTH}, ' ')
                                : NULL;
        size_t size = space ? (size_t)(space - rest.data) : rest.size;
        report_line(report, "%.*s", (int)size, rest.data);
        rest = str_after(rest, size + (space != NULL));
    }
}

static void write_rules(struct report *report, struct range rules)
{
    FOR_RANGE (i, rules) {
        const struct rule_info *info = rule_info(i);
        report_heading(report, "%s (%s)", info->id, severity_name(info->severity));
        write_paragraph(report, str_from(arena_printf(&report->arena, "%s %s", info->summary, info->explanation)));
        write_paragraph(report, str_from(arena_printf(&report->arena, "What to do: %s", info->remedy)));
        report->entries++;
    }
}

static void write_recipe_table(struct report *report, struct range recipes)
{
    static const struct column COLUMNS[] = {
        COLUMN("recipe", .key = "id"),
        COLUMN("what to do", .key = "summary"),
        COLUMN("explanation", COL_JSON),
        COLUMN("script", COL_JSON),
    };
    struct table table = TABLE_BEGIN(report, "recipes", COLUMNS);
    FOR_RANGE (recipe, recipes) {
        const struct recipe_info *info = recipe_info(recipe);
        table_text(&table, info->id);
        table_text(&table, info->summary);
        table_json(&table, table.is_json ? json_string(info->explanation) : NULL);
        if (table.is_json && info->script)
            table_json(&table, json_string(info->script));
        else
            table_skip(&table, 1);
    }
    table_end(&table);
}

/* Four spaces make code in Markdown too. */
static void write_recipes(struct report *report, struct range recipes)
{
    FOR_RANGE (recipe, recipes) {
        const struct recipe_info *info = recipe_info(recipe);
        struct str line;
        bool after_code = false;
        report_heading(report, "%s: %s", info->id, info->summary);
        for (struct str rest = str_from(info->explanation); str_split(&rest, '\n', &line);) {
            bool is_code = str_starts_with(line, "    ");
            if (is_code)
                sink_printf(report->sink, "%s%.*s\n", after_code ? "" : "\n", (int)line.size, line.data);
            else
                write_paragraph(report, line);
            after_code = is_code;
        }
        if (info->script) {
            write_paragraph(report, STR("Save this script, and run it as python SCRIPT IN OUT."));
            sink_printf(report->sink, "\n```python\n%s```\n", info->script);
        }
        report->entries++;
    }
}

void reference_explain(struct report *report, struct topics topics)
{
    bool is_index = topics.rules.count > 1 && !report->verbose;
    if (report->format != FORMAT_JSON && report->format != FORMAT_CSV && !is_index) {
        write_rules(report, topics.rules);
        write_recipes(report, topics.recipes);
        return;
    }
    report_open_document(report);
    if (topics.rules.count || report->format == FORMAT_JSON)
        write_rule_table(report, topics.rules);
    if (report->format == FORMAT_CSV && topics.rules.count) /* a file of CSV holds one table */
        return;
    if (report->format == FORMAT_TEXT || report->format == FORMAT_MARKDOWN)
        report_end_line(report);
    write_recipe_table(report, topics.recipes);
}

/* People want the long evidence last. Scripts may count the columns of CSV, so there the limits follow it. */
static const struct column TARGET_COLUMNS[] = {
    COLUMN("target", .key = "name"),
    COLUMN("description", COL_JSON),
    COLUMN("version"),
    COLUMN("operators", COL_NO_JSON),
    COLUMN("IR", COL_NUMBER | COL_NO_JSON | 1 << FORMAT_CSV),
    COLUMN("opsets", COL_NO_JSON | 1 << FORMAT_CSV),
    COLUMN("evidence"),
    COLUMN("operators_judged", COL_JSON),
    COLUMN("ir_version", COL_NUMBER | COL_DATA),
    COLUMN("opsets", COL_DATA | COL_NO_JSON),
    COLUMN("opsets", COL_JSON),
    COLUMN("policy", COL_JSON),
};

/* The highest IR version, and the opsets of the default domain. */
static void add_limit_cells(struct table *table, const struct limits *limits)
{
    add_unless_zero(table, limits->ir_version == NO_LIMIT ? 0 : limits->ir_version);
    for (uint32_t i = 0; i < limits->opsets.count; i++) {
        const struct opset_limit *limit = &limits->opsets.items[i];
        if (str_is(limit->domain, DEFAULT_DOMAIN))
            sink_printf(&table->text, "%" PRId64 " to %" PRId64, limit->lowest, limit->highest);
    }
    table_built(table);
}

static json_t *json_of_opsets(struct json_stream *json, const struct limits *limits)
{
    json_t *opsets = json_object();
    for (uint32_t i = 0; i < limits->opsets.count; i++) {
        const struct opset_limit *limit = &limits->opsets.items[i];
        stream_set(json, opsets, SHOWN(limit->domain),
                   json_pack("[II]", (json_int_t)limit->lowest, (json_int_t)limit->highest));
    }
    return opsets;
}

static void add_target_row(struct table *table, const struct builtin *target, bool with_policy)
{
    oxa_error error;
    struct policy *policy = policy_open(NULL, target->name, &error);
    if (!policy) { /* a built-in target fails to open only for want of memory */
        report_no_memory(table->report);
        return;
    }
    bool judged = target->operators.entry_count > 0 &&
                  operators_are_judged(&(struct operator_policy){.table = target->operators});
    table_text(table, target->name);
    table_text(table, target->description);
    table_text(table, target->version);
    table_text(table, judged ? "judged" : "not judged");
    add_limit_cells(table, &policy->limits);
    table_text(table, target->evidence);
    table_json(table, json_boolean(judged));
    add_limit_cells(table, &policy->limits);
    table_json(table, table->is_json ? json_of_opsets(&table->report->json, &policy->limits) : NULL);
    struct sink text = {0};
    if (with_policy)
        builtin_write(&text, target);
    sink_inherit_failure(table->report->sink, &text);
    table_optional(table, with_policy ? sink_contents(&text) : (struct str){0});
    sink_free(&text);
    policy_free(policy);
}

void reference_write_targets(struct report *report, const struct builtin *only)
{
    if (only && report->format == FORMAT_TEXT) {
        builtin_write(report->sink, only);
        return;
    }
    report_open_document(report);
    struct table table = TABLE_BEGIN(report, "targets", TARGET_COLUMNS);
    for (uint32_t i = 0; i < (only ? 1 : builtin_count()); i++) {
        struct builtin target = only ? *only : builtin_at(i);
        add_target_row(&table, &target, only != NULL);
    }
    table_end(&table);
}
