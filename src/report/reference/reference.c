#include "report/reference/reference.h"

#include "base/number_text.h"
#include "dtype/coding.h"
#include "policy/kernels/operators.h"
#include "report/writer/table.h"

enum {
    PAGE_WIDTH = 100
};

static void close_document(struct report *report)
{
    while (report->json.depth > 0)
        stream_close(&report->json);
}

static json_t *json_of_dtype(oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    return json_pack("{si ss ss so ss sb sb ss? so}", "id", dtype, "name", info->name, "onnx", info->onnx, "bits",
                     json_of_size(info->bits ? info->bits : -1), "kind", dtype_kind_name(info->kind), "signed",
                     info->is_signed, "packed", DTYPE_IS_PACKED(info), "mlir", info->mlir, "since_ir",
                     json_of_size(info->since_ir ? info->since_ir : -1));
}

static void add_dtype_row(struct table *table, oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    const char *sign = info->is_signed ? "signed " : "unsigned ";
    bool has_sign = info->kind == KIND_INTEGER || (info->kind == KIND_FLOAT && !info->is_signed);
    bool has_range = info->kind == KIND_INTEGER || info->kind == KIND_FLOAT;
    table_count(table, dtype);
    table_name(table, str_from(info->name));
    table_name(table, str_from(info->bits ? COUNT_TEXT(info->bits) : ""));
    table_printf(table, "%s%s%s", has_sign ? sign : "", dtype_kind_name(info->kind),
                 DTYPE_IS_PACKED(info) ? ", packed" : "");
    table_name(table, str_from(info->onnx));
    table_name(table, str_from(info->mlir));
    table_name(table, str_from(info->since_ir ? COUNT_TEXT(info->since_ir) : ""));
    table_name(table, str_from(has_range ? NUMBER_TEXT(dtype_highest(dtype), 6) : ""));
}

static void write_common(struct report *report, dtype_set dtypes)
{
    bool exact = false;
    oxa_dtype common = dtype_common(dtypes, &exact);
    const char *name = dtype_info(common)->name;
    if (report->format == FORMAT_JSON) {
        stream_close(&report->json);
        stream_put(&report->json, "common", json_pack("{ss? sb}", "dtype", name, "exact", exact));
    } else if (!name) {
        report_section(report, "common type: none, since no dtype holds both strings and numbers");
    } else {
        report_section(report, "common type: %s%s", name,
                       exact ? "" : " (inexact: no dtype holds every value of these)");
    }
}

void reference_write_dtypes(struct report *report, dtype_set dtypes, bool with_common)
{
    static const struct column COLUMNS[] = {{"id", true},    {"name", false}, {"bits", true},     {"class", false},
                                            {"onnx", false}, {"mlir", false}, {"since_ir", true}, {"largest", true}};
    bool is_json = report->format == FORMAT_JSON;
    struct table table;
    if (is_json)
        report_open_document(report, "dtypes");
    else
        table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    FOR_DTYPES (dtype) {
        if (dtype_in(dtypes, dtype) && is_json)
            stream_put(&report->json, NULL, json_of_dtype(dtype));
        else if (dtype_in(dtypes, dtype))
            add_dtype_row(&table, dtype);
    }
    if (!is_json)
        table_end(&table);
    if (with_common)
        write_common(report, dtypes);
    close_document(report);
}

static void write_rules(struct report *report, enum rule_id first, enum rule_id end)
{
    static const struct column COLUMNS[] = {{"rule", false}, {"default", false}, {"meaning", false}};
    if (report->format == FORMAT_JSON) {
        report_open_document(report, "rules");
        for (enum rule_id rule = first; rule < end; rule++) {
            const struct rule_info *info = rule_info(rule);
            stream_put(&report->json, NULL,
                       json_pack("{ss ss ss ss ss}", "id", info->id, "severity", severity_name(info->severity),
                                 "summary", info->summary, "explanation", info->explanation, "remedy", info->remedy));
        }
        close_document(report);
        return;
    }
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    for (; first < end; first++) {
        table_name(&table, str_from(rule_info(first)->id));
        table_name(&table, str_from(severity_name(rule_info(first)->severity)));
        table_name(&table, str_from(rule_info(first)->summary));
    }
    table_end(&table);
}

static void write_paragraph(struct report *report, const char *text)
{
    struct str rest = str_from(text);
    report_line(report, "%s", "");
    while (rest.size) {
        const char *space =
            report->format == FORMAT_TEXT && rest.size > PAGE_WIDTH ? memrchr(rest.data, ' ', PAGE_WIDTH) : NULL;
        size_t size = space ? (size_t)(space - rest.data) : rest.size;
        report_line(report, "%.*s", (int)size, rest.data);
        rest = str_after(rest, size + (space != NULL));
    }
}

void reference_write_rule(struct report *report, enum rule_id rule)
{
    const struct rule_info *info = rule_info(rule);
    if (report->format == FORMAT_JSON || report->format == FORMAT_CSV) {
        write_rules(report, rule, rule + 1);
        return;
    }
    report_heading(report, "%s (%s)", info->id, severity_name(info->severity));
    write_paragraph(report, arena_printf(&report->arena, "%s %s", info->summary, info->explanation));
    write_paragraph(report, arena_printf(&report->arena, "What to do: %s", info->remedy));
    report->entries++;
}

void reference_write_rules(struct report *report)
{
    if (!report->verbose || report->format == FORMAT_JSON || report->format == FORMAT_CSV) {
        write_rules(report, 0, RULE_COUNT);
        return;
    }
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
        reference_write_rule(report, rule);
}

static bool judges_operators(const struct builtin *target)
{
    return target->operators.entry_count > 0 &&
           operators_are_judged(&(struct operator_policy){.table = target->operators});
}

static json_t *json_of_target(const struct builtin *target)
{
    return json_pack("{ss ss ss ss sb}", "name", target->name, "description", target->description, "version",
                     target->version, "evidence", target->evidence, "operators_judged", judges_operators(target));
}

static void write_targets(struct report *report, uint32_t first, uint32_t end)
{
    static const struct column COLUMNS[] = {
        {"target", false}, {"version", false}, {"operators", false}, {"evidence", false}};
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    for (; first < end; first++) {
        struct builtin target = builtin_at(first);
        table_name(&table, str_from(target.name));
        table_name(&table, str_from(target.version));
        table_name(&table, judges_operators(&target) ? STR("judged") : STR("not judged"));
        table_name(&table, str_from(target.evidence));
    }
    table_end(&table);
}

void reference_write_targets(struct report *report)
{
    if (report->format != FORMAT_JSON) {
        write_targets(report, 0, builtin_count());
        return;
    }
    report_open_document(report, "targets");
    for (uint32_t i = 0; i < builtin_count(); i++) {
        struct builtin target = builtin_at(i);
        stream_put(&report->json, NULL, json_of_target(&target));
    }
    close_document(report);
}

void reference_write_target(struct report *report, const struct builtin *target)
{
    if (report->format == FORMAT_TEXT) {
        sink_put(report->sink, target->text);
    } else if (report->format == FORMAT_JSON) {
        json_t *row = json_of_target(target);
        report_open_document(report, "targets");
        stream_set(&report->json, row, "policy", json_of_name(target->text));
        stream_put(&report->json, NULL, row);
        close_document(report);
    } else {
        uint32_t index = builtin_index(str_from(target->name), false);
        write_targets(report, index, index + 1);
    }
}
