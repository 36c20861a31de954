/* `values` for people: the answer, what needs attention, and the head of the table. */
#include "base/number_text.h"
#include "base/printable.h"
#include "report/values/values.h"
#include "report/writer/table.h"

enum {
    DEFAULT_ROWS = 25,
    EXPLAINED = 10, /* weights that get a sentence of their own */
    DIGITS = 4
};

struct page {
    struct report *report;
    const struct narrowing *narrowing;
    const struct model *model;
    struct sink words;
};

static struct str name_of(const struct page *page, const struct weight_values *row)
{
    return value_name(page->model, row->value);
}

static void end_line(struct page *page)
{
    if (page->words.failure)
        report_no_memory(page->report);
    else
        report_line(page->report, "%s", sink_contents(&page->words).data);
    sink_clear(&page->words);
}

static void write_gap(struct page *page)
{
    report_line(page->report, "%s", "");
}

static void write_heading(struct page *page, const char *path)
{
    const struct narrowing *narrowing = page->narrowing;
    sink_printf(&page->words, "%s weight%s, %s", COUNT_TEXT(narrowing->count), plural(narrowing->count),
                BYTES_TEXT(narrowing->bytes));
    const char *separator = ": ";
    if (narrowing->as != OXA_UNDEFINED)
        sink_printf(&page->words, "; as %s", DTYPE_TEXT(narrowing->as));
    for (int outcome = OUTCOME_COUNT - 1; outcome >= 0; outcome--) {
        if (narrowing->outcomes[outcome] == 0)
            continue;
        sink_printf(&page->words, "%s%s %s", separator, COUNT_TEXT(narrowing->outcomes[outcome]),
                    outcome_name((enum conversion_outcome)outcome));
        separator = ", ";
    }
    if (narrowing->as != OXA_UNDEFINED && narrowing->judged == 0)
        sink_text(&page->words, ": none was judged");
    if (page->words.failure)
        report_no_memory(page->report);
    else
        report_heading(page->report, "%s: %s", SHOWN(str_from(path)), sink_contents(&page->words).data);
    sink_clear(&page->words);
}

static void write_count(struct table *table, int64_t count)
{
    table_printf(table, "%s", count ? COUNT_TEXT(count) : "-");
}

static void write_end(struct table *table, const struct scan *scan, struct number end)
{
    table_printf(table, "%s", scan->has_range ? NUMBER_TEXT(end, DIGITS) : "-");
}

static void write_consumer(const struct page *page, struct table *table, const struct effect *effect)
{
    if (effect->consumer != NO_INDEX)
        table_name(table, model_name(page->model, model_node(page->model, effect->consumer)->op));
    else
        table_printf(table, "%s", effect->use == USE_OUTPUT ? "(output)" : "-");
}

/* The name comes last, so that one long name does not push every figure aside. */
static const struct column RANGE_COLUMNS[] = {
    {"dtype", false}, {"size", true}, {"min", true},       {"max", true},     {"NaN", true},
    {"inf", true},    {"zero", true}, {"exact as", false}, {"weight", false},
};

static void write_range_row(const struct page *page, struct table *table, const struct weight_values *row)
{
    const struct scan *scan = row->scan;
    oxa_dtype exact_as = scan_exact_as(scan);
    table_printf(table, "%s", DTYPE_TEXT(scan->dtype));
    table_bytes(table, row->bytes);
    write_end(table, scan, scan->min);
    write_end(table, scan, scan->max);
    write_count(table, scan->counts.nan);
    write_count(table, scan->counts.inf);
    write_count(table, scan->counts.zero);
    table_printf(table, "%s", dtype_info(exact_as)->bits < dtype_info(scan->dtype)->bits ? DTYPE_TEXT(exact_as) : "-");
    table_name(table, name_of(page, row));
}

static const struct column VERDICT_COLUMNS[] = {
    {"verdict", false}, {"dtype", false},    {"values", true}, {"min", true},     {"max", true},
    {"overflow", true}, {"underflow", true}, {"feeds", false}, {"weight", false},
};

static void write_verdict_row(const struct page *page, struct table *table, const struct weight_values *row)
{
    const struct scan *scan = row->scan;
    table_printf(table, "%s", outcome_name(row->effect.outcome));
    table_printf(table, "%s", DTYPE_TEXT(scan->dtype));
    table_count(table, scan->elements);
    write_end(table, scan, scan->min);
    write_end(table, scan, scan->max);
    write_count(table, scan->counts.overflow);
    write_count(table, scan->counts.underflow);
    write_consumer(page, table, &row->effect);
    table_name(table, name_of(page, row));
}

/* Returns how many rows were left out. */
static uint32_t write_table(struct page *page, int64_t top)
{
    const struct narrowing *narrowing = page->narrowing;
    bool verdicts = narrowing->as != OXA_UNDEFINED;
    uint32_t rows = verdicts ? narrowing->judged : narrowing->count - narrowing->unread;
    if (rows == 0)
        return 0;
    write_gap(page);
    struct table table;
    table_begin(&table, page->report, verdicts ? VERDICT_COLUMNS : RANGE_COLUMNS,
                verdicts ? COUNT_OF(VERDICT_COLUMNS) : COUNT_OF(RANGE_COLUMNS));
    uint32_t left_out = 0;
    for (uint32_t index = 0; index < rows; index++) {
        const struct weight_values *row = narrowing->ranked[narrowing->unread + index];
        if (index >= top && !weight_values_stand_out(row))
            left_out++;
        else if (verdicts)
            write_verdict_row(page, &table, row);
        else
            write_range_row(page, &table, row);
    }
    table_end(&table);
    return left_out;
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

static void explain(struct page *page, const struct weight_values *row, uint32_t alike)
{
    write_gap(page);
    sink_printf(&page->words, "%s: '%s' ", row->scan->fault ? "unreadable" : outcome_name(row->effect.outcome),
                SHOWN(name_of(page, row)));
    write_problem(&page->words, row);
    if (alike)
        sink_printf(&page->words, "; likewise %s more", COUNT_TEXT(alike));
    end_line(page);
    if (!effect_has_advice(&row->effect))
        return;
    sink_text(&page->words, "  help: ");
    effect_write_advice(&page->words, row->scan, &row->effect);
    end_line(page);
}

static void write_explanations(struct page *page)
{
    const struct narrowing *narrowing = page->narrowing;
    uint32_t explained = 0;
    uint32_t left_out = 0;
    for (uint32_t index = 0; index < narrowing->count; index++) {
        const struct weight_values *row = narrowing->ranked[index];
        if (!weight_values_are_troubled(row))
            continue;
        uint32_t alike = 0;
        for (; index + 1 < narrowing->count && is_same_problem(row, narrowing->ranked[index + 1]); index++)
            alike++;
        if (explained++ < EXPLAINED || page->report->verbose)
            explain(page, row, alike);
        else
            left_out += 1 + alike;
    }
    if (left_out)
        report_line(page->report, "and %s more (--verbose explains them)", COUNT_TEXT(left_out));
}

/* A sentence that starts with "3 weights", if there are any. */
static void write_tally(struct page *page, uint32_t count, const char *of_one, const char *of_several)
{
    if (count)
        report_line(page->report, "%s weight%s %s.", COUNT_TEXT(count), plural(count),
                    count == 1 ? of_one : of_several);
}

static void write_totals(struct page *page)
{
    const struct narrowing *narrowing = page->narrowing;
    struct report *report = page->report;
    if (narrowing->count)
        write_gap(page);
    write_tally(page, narrowing->unread, "could not be read", "could not be read");
    write_tally(page, narrowing->with_nan, "holds NaN", "hold NaN");
    write_tally(page, narrowing->with_inf, "holds infinity", "hold infinity");
    if (narrowing->as != OXA_UNDEFINED) {
        write_tally(page, narrowing->harmless_underflows, "underflows only in tiny values among larger ones",
                    "underflow only in tiny values among larger ones");
        write_tally(page, narrowing->count - narrowing->unread - narrowing->judged,
                    "was not judged, being of another kind or no wider",
                    "were not judged, being of another kind or no wider");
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
    struct page page = {report, narrowing, narrowing->model, {0}};
    if (top < 0)
        top = report->verbose ? INT64_MAX : DEFAULT_ROWS;
    write_heading(&page, path);
    uint32_t left_out = write_table(&page, top);
    if (left_out)
        report_line(report, "and %s more, %s (--verbose lists them)", COUNT_TEXT(left_out),
                    narrowing->as == OXA_UNDEFINED ? "none larger" : "none worse");
    write_explanations(&page);
    write_totals(&page);
    sink_free(&page.words);
}
