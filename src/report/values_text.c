/* `values` for people: the answer, what needs attention, and the head of the table. */
#include "base/printable.h"
#include "base/units.h"
#include "report/table.h"
#include "report/values.h"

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
    return value_name(page->model, page->model->weights.items[row->weight].value);
}

static void end_line(struct page *page)
{
    if (page->words.failure)
        report_no_memory(page->report);
    else
        report_line(page->report, "%s", sink_contents(&page->words).data);
    sink_clear(&page->words);
}

static void write_heading(struct page *page, const char *path)
{
    const struct narrowing *narrowing = page->narrowing;
    sink_printf(&page->words, "%s weight%s, %s", COUNT_TEXT(narrowing->count), plural(narrowing->count),
                BYTES_TEXT(model_weight_bytes(page->model)));
    const char *separator = ": ";
    if (narrowing->as != OXA_UNDEFINED)
        sink_printf(&page->words, "; as %s", DTYPE_TEXT(narrowing->as));
    for (int outcome = OUTCOME_COUNT - 1; outcome >= 0; outcome--) {
        if (narrowing->outcomes[outcome] == 0)
            continue;
        sink_printf(&page->words, "%s%s %s", separator, COUNT_TEXT(narrowing->outcomes[outcome]),
                    outcome_name((enum outcome)outcome));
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
        table_name(table, model_name(page->model, page->model->nodes.items[effect->consumer].op));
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

static bool needs_words(const struct weight_values *row)
{
    return row->scan->fault || row->scan->counts.overflow || row->effect.harm != HARM_NONE ||
           (row->judged && scan_loses_specials(row->scan));
}

static void explain(struct page *page, const struct weight_values *row)
{
    const struct scan *scan = row->scan;
    struct sink *words = &page->words;
    sink_printf(words, "%s: '%s' ", scan->fault ? "unreadable" : outcome_name(row->effect.outcome),
                SHOWN(name_of(page, row)));
    if (scan->fault) {
        sink_text(words, scan->fault);
    } else if (scan->counts.overflow) {
        overflow_write(words, scan);
        end_line(page);
        sink_text(words, "  help: ");
        overflow_write_advice(words, scan, &row->effect);
    } else if (row->effect.harm != HARM_NONE) {
        underflow_write(words, scan, &row->effect);
        end_line(page);
        sink_text(words, "  help: ");
        underflow_write_advice(words, scan, &row->effect);
    } else {
        sink_printf(words, "holds %s, which %s lacks", scan->counts.inf ? "infinity" : "NaN", DTYPE_TEXT(scan->to));
    }
    end_line(page);
}

static void write_explanations(struct page *page)
{
    uint32_t wanted = 0;
    for (uint32_t index = 0; index < page->narrowing->count; index++) {
        const struct weight_values *row = page->narrowing->ranked[index];
        if (needs_words(row) && (wanted++ < EXPLAINED || page->report->verbose))
            explain(page, row);
    }
    if (wanted > EXPLAINED && !page->report->verbose)
        report_line(page->report, "and %s more (--verbose explains them)", COUNT_TEXT(wanted - EXPLAINED));
}

static void write_totals(struct page *page)
{
    const struct narrowing *narrowing = page->narrowing;
    struct report *report = page->report;
    uint32_t left_alone = narrowing->count - narrowing->unread - narrowing->judged;
    if (narrowing->unread)
        report_line(report, "Could not read %s weight%s.", COUNT_TEXT(narrowing->unread), plural(narrowing->unread));
    if (narrowing->with_nan || narrowing->with_inf)
        report_line(report, "Weights that hold NaN: %s; infinity: %s.", COUNT_TEXT(narrowing->with_nan),
                    COUNT_TEXT(narrowing->with_inf));
    if (narrowing->as == OXA_UNDEFINED && narrowing->narrowable)
        report_line(report, "Lossless narrowing of %s weight%s would save %s.", COUNT_TEXT(narrowing->narrowable),
                    plural(narrowing->narrowable), BYTES_TEXT(narrowing->saving));
    else if (narrowing->as == OXA_UNDEFINED && narrowing->unread < narrowing->count)
        report_line(report, "Lossless narrowing would save nothing.");
    if (narrowing->as != OXA_UNDEFINED && left_alone)
        report_line(report, "Not judged: %s weight%s of another kind than %s, or no wider.", COUNT_TEXT(left_alone),
                    plural(left_alone), DTYPE_TEXT(narrowing->as));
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
