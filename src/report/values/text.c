/* `values` for people: the answer, what needs attention, and the head of the table. */
#include "report/values/values.h"
#include "report/writer/table.h"

enum {
    DEFAULT_ROWS = 25,
    EXPLAINED = 10, /* weights that get a sentence of their own */
    DIGITS = 4,
    NOTABLE_COPY = 1024 /* bytes; exporters repeat small constants by the hundred */
};

static void write_heading(struct report *report, const struct narrowing *narrowing, const char *path)
{
    sink_printf(&report->line, "%s: %s weight%s, %s", SHOWN(str_from(path)), COUNT_TEXT(narrowing->count),
                plural(narrowing->count), BYTES_TEXT(narrowing->bytes));
    const char *separator = ": ";
    if (narrowing->as != OXA_UNDEFINED)
        sink_printf(&report->line, "; as %s", DTYPE_TEXT(narrowing->as));
    for (int outcome = OUTCOME_COUNT - 1; outcome >= 0; outcome--) {
        if (narrowing->outcomes[outcome] == 0)
            continue;
        sink_printf(&report->line, "%s%s %s", separator, COUNT_TEXT(narrowing->outcomes[outcome]),
                    outcome_name((enum conversion_outcome)outcome));
        separator = ", ";
    }
    if (narrowing->as != OXA_UNDEFINED && narrowing->judged == 0)
        sink_text(&report->line, ": none was judged");
    report_end_prose(report, PROSE_HEADING);
}

static void add_count(struct table *table, int64_t count)
{
    table_text(table, count ? COUNT_TEXT(count) : "-");
}

static void add_row(struct table *table, const struct model *model, const struct weight_values *row)
{
    const struct scan *scan = row->scan;
    oxa_dtype exact_as = scan_exact_as(scan);
    table_text(table, outcome_name(row->effect.outcome));
    table_text(table, DTYPE_TEXT(scan->dtype));
    table_bytes(table, row->bytes);
    table_count(table, scan->elements);
    table_text(table, scan->has_range ? NUMBER_TEXT(scan->min, DIGITS) : "-");
    table_text(table, scan->has_range ? NUMBER_TEXT(scan->max, DIGITS) : "-");
    add_count(table, scan->counts.nan);
    add_count(table, scan->counts.inf);
    add_count(table, scan->counts.zero);
    table_text(table, dtype_info(exact_as)->bits < dtype_info(scan->dtype)->bits ? DTYPE_TEXT(exact_as) : "-");
    add_count(table, scan->counts.overflow);
    add_count(table, scan->counts.underflow);
    if (row->effect.consumer != NO_INDEX)
        table_name(table, model_name(model, model_node(model, row->effect.consumer)->op));
    else
        table_text(table, row->effect.use == USE_OUTPUT ? "(output)" : "-");
    table_name(table, value_name(model, row->value));
}

static void write_table(struct report *report, const struct narrowing *narrowing, int64_t top)
{
    bool verdicts = narrowing->as != OXA_UNDEFINED;
    uint32_t rows = verdicts ? narrowing->judged : narrowing->count - narrowing->unread;
    if (rows == 0)
        return;
    report_end_line(report);
    unsigned with_as = verdicts ? 0 : COL_DATA;
    unsigned without_as = verdicts ? COL_DATA : 0;
    /* The name comes last, so that one long name does not push every figure aside. */
    const struct column columns[] = {
        COLUMN("verdict", with_as),
        COLUMN("dtype"),
        COLUMN("size", COL_NUMBER | without_as),
        COLUMN("values", COL_NUMBER | with_as),
        NUMBER_COLUMN("min"),
        NUMBER_COLUMN("max"),
        COLUMN("NaN", COL_NUMBER | without_as),
        COLUMN("inf", COL_NUMBER | without_as),
        COLUMN("zero", COL_NUMBER | without_as),
        COLUMN("exact as", without_as),
        COLUMN("overflow", COL_NUMBER | with_as),
        COLUMN("underflow", COL_NUMBER | with_as),
        COLUMN("feeds", with_as),
        COLUMN("weight"),
    };
    struct table table = TABLE_BEGIN(report, NULL, columns);
    uint32_t left_out = 0;
    for (uint32_t index = 0; index < rows; index++) {
        const struct weight_values *row = narrowing->ranked[narrowing->unread + index];
        if (index >= top && !weight_values_stand_out(row))
            left_out++;
        else
            add_row(&table, narrowing->model, row);
    }
    table_end(&table);
    if (left_out)
        report_line(report, "and %s more, none %s than these (--verbose lists them)", COUNT_TEXT(left_out),
                    verdicts ? "worse" : "larger");
}

static void write_problem(struct sink *words, const struct weight_values *row)
{
    const struct scan *scan = row->scan;
    if (scan->fault)
        sink_text(words, scan->fault);
    else if (scan->counts.overflow)
        overflow_write(words, scan);
    else if (row->effect.harm != HARM_NONE)
        underflow_write(words, scan, &row->effect);
    else
        sink_printf(words, "holds %s, which %s lacks", scan->counts.inf ? "infinity" : "NaN", DTYPE_TEXT(scan->to));
}

static bool is_same_number(struct number a, struct number b)
{
    return a.kind == b.kind && a.as_uint == b.as_uint;
}

/* Whether the same words would be said of both, as of the constant that each layer of a model repeats. */
static bool is_same_problem(const struct weight_values *a, const struct weight_values *b)
{
    return !a->scan->fault && !b->scan->fault && a->scan->dtype == b->scan->dtype &&
           a->scan->elements == b->scan->elements && is_same_number(a->scan->min, b->scan->min) &&
           is_same_number(a->scan->max, b->scan->max) &&
           memcmp(&a->scan->counts, &b->scan->counts, sizeof a->scan->counts) == 0 &&
           a->effect.outcome == b->effect.outcome && a->effect.use == b->effect.use && a->effect.harm == b->effect.harm;
}

static void explain(struct report *report, const struct narrowing *narrowing, const struct weight_values *row,
                    uint32_t alike)
{
    report_end_line(report);
    sink_printf(&report->line, "%s: '%s' ", row->scan->fault ? "unreadable" : outcome_name(row->effect.outcome),
                SHOWN(value_name(narrowing->model, row->value)));
    write_problem(&report->line, row);
    if (alike)
        sink_printf(&report->line, "; the same holds for %s more", COUNT_TEXT(alike));
    report_end_line(report);
    if (!effect_has_advice(&row->effect))
        return;
    sink_text(&report->line, "  help: ");
    effect_write_advice(&report->line, row->scan, &row->effect);
    report_end_line(report);
    if (row->recipe)
        report_line(report, "  recipe: onnx-audit explain %s", recipe_info(row->recipe)->id);
}

static void write_explanations(struct report *report, const struct narrowing *narrowing)
{
    uint32_t explained = 0;
    uint32_t left_out = 0;
    for (uint32_t index = 0; index < narrowing->count; index++) {
        const struct weight_values *row = narrowing->ranked[index];
        if (!weight_values_are_troubled(row))
            continue;
        uint32_t alike = 0;
        for (; index + 1 < narrowing->count && is_same_problem(row, narrowing->ranked[index + 1]); index++)
            alike++;
        if (explained++ < EXPLAINED || report->verbose)
            explain(report, narrowing, row, alike);
        else
            left_out += 1 + alike;
    }
    if (left_out)
        report_line(report, "and %s more (--verbose explains them)", COUNT_TEXT(left_out));
}

static void write_duplicates(struct report *report, const struct narrowing *narrowing)
{
    const struct model *model = narrowing->model;
    const struct duplicates *duplicates = &narrowing->duplicates;
    uint32_t listed = 0;
    for (uint32_t rank = 0; duplicates->count && rank < narrowing->count; rank++) {
        const struct weight_values *row = narrowing->ranked[rank];
        uint32_t index = (uint32_t)(row - narrowing->weights);
        if (index >= model->weights.count || duplicates->by_weight[index].original == NO_INDEX ||
            row->bytes < NOTABLE_COPY || (listed == EXPLAINED && !report->verbose))
            continue;
        if (listed++ == 0)
            report_end_line(report);
        struct duplicate duplicate = duplicates->by_weight[index];
        report_line(report, "stored twice: '%s' (%s) %s '%s'", SHOWN(value_name(model, row->value)),
                    BYTES_TEXT(row->bytes), duplicate.is_transposed ? "is the transpose of" : "equals",
                    SHOWN(value_name(model, duplicate.original)));
    }
    if (listed && listed < duplicates->count)
        report_line(report, "and %s more (--format json lists them all)", COUNT_TEXT(duplicates->count - listed));
    if (listed)
        report_line(report, "Storing each once would save %s.", BYTES_TEXT(duplicates->bytes));
}

/* A sentence that starts with "3 weights", if there are any. */
static void write_tally(struct report *report, uint32_t count, const char *of_one, const char *of_several)
{
    if (count)
        report_line(report, "%s weight%s %s.", COUNT_TEXT(count), plural(count), count == 1 ? of_one : of_several);
}

static void write_totals(struct report *report, const struct narrowing *narrowing)
{
    if (narrowing->count)
        report_end_line(report);
    write_tally(report, narrowing->unread, "could not be read", "could not be read");
    write_tally(report, narrowing->with_nan, "holds NaN", "hold NaN");
    write_tally(report, narrowing->with_inf, "holds infinity", "hold infinity");
    if (narrowing->as != OXA_UNDEFINED) {
        write_tally(report, narrowing->harmless_underflows, "underflows only in tiny values among larger ones",
                    "underflow only in tiny values among larger ones");
        write_tally(report, narrowing->count - narrowing->unread - narrowing->judged,
                    "was not judged: --as judges only wider dtypes of its own kind",
                    "were not judged: --as judges only wider dtypes of its own kind");
    } else if (narrowing->narrowable) {
        report_line(report, "Lossless narrowing of %s weight%s would save %s.", COUNT_TEXT(narrowing->narrowable),
                    plural(narrowing->narrowable), BYTES_TEXT(narrowing->saving));
    } else if (narrowing->unread < narrowing->count) {
        report_line(report, "Lossless narrowing would save nothing.");
    }
    if (narrowing->judged)
        report_line(report, "Values computed at run time cannot be judged.");
}

void values_write_text(struct report *report, const char *path, const struct narrowing *narrowing, int64_t top)
{
    if (top < 0)
        top = report->verbose ? INT64_MAX : DEFAULT_ROWS;
    write_heading(report, narrowing, path);
    write_table(report, narrowing, top);
    write_explanations(report, narrowing);
    if (values_shows_duplicates(report, narrowing->as))
        write_duplicates(report, narrowing);
    write_totals(report, narrowing);
}
