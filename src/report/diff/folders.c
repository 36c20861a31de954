/* JSON and CSV are written a model at a time. For people, the rows wait until the end, so that the worst come first. */
#include "report/diff/folders.h"

#include "report/writer/table.h"

/* Markdown stays well within the 65,536 characters of a comment on GitHub, unless --verbose is given. */
enum {
    COMMENT_ROWS = 50,
    COMMENT_ROW_BYTES = 20000,
    COMMENT_DETAIL_BYTES = 30000
};

struct folder_row {
    const char *cells[CELL_COUNT];
    struct str details; /* in the report's format */
    int rank;
    uint32_t number;
};

typedef VEC(struct folder_row) row_list;

const char *model_fate_name(enum model_fate fate)
{
    static const char NAMES[MODEL_FATE_COUNT][12] = {"unreadable", "removed", "changed",  "repaired",
                                                     "added",      "alike",   "unchanged"};
    return NAMES[fate];
}

void folders_begin(struct report *report, const struct folder_summary *summary)
{
    report->state = ARENA_NEW(&report->arena, row_list, 1);
    if (report->format == FORMAT_CSV) {
        diff_write_model_changes(report, NULL, NULL, NULL);
    } else if (report->format == FORMAT_JSON) {
        report_open_document(report);
        for (int side = OLD; side < SIDE_COUNT; side++) {
            stream_open_object(&report->json, side == OLD ? "old" : "new");
            report_put_status(report, summary->folders[side], NULL);
            stream_close(&report->json);
        }
        stream_open_array(&report->json, "models");
    }
    report->entries = report->format == FORMAT_CSV;
}

/* What a memory sink holds, in the report's arena. The sink is freed. */
static struct str keep(struct report *report, struct sink *text)
{
    struct str kept = arena_copy(&report->arena, sink_contents(text));
    sink_inherit_failure(report->sink, text);
    sink_free(text);
    *text = (struct sink){0};
    return kept;
}

static struct str details_of(struct report *report, const struct folder_entry *entry)
{
    const struct diff *diff = entry->outcome.diff;
    bool is_wanted = report->format == FORMAT_MARKDOWN || report->verbose;
    if (!is_wanted || !diff || diff->changes.count + diff->uncompared.count == 0)
        return (struct str){0};
    struct sink text = {0};
    struct report part = {.format = report->format, .sink = &text, .color = report->color, .verbose = report->verbose};
    report_section(&part, "%s", SHOWN(str_from(entry->path)));
    diff_write_body(&part, &entry->outcome);
    report_end(&part);
    return keep(report, &text);
}

static void add_row(struct report *report, const struct folder_entry *entry)
{
    row_list *rows = report->state;
    const struct diff_outcome *outcome = &entry->outcome;
    bool is_bad = entry->trouble || outcome->errors[OLD] || outcome->errors[NEW] || outcome->failures;
    if (!rows || (entry->fate >= MODEL_ALIKE && !is_bad && outcome->diff->uncompared.count == 0))
        return;
    struct folder_row row = {.details = details_of(report, entry),
                             .rank = (int)entry->fate + (is_bad ? 0 : MODEL_FATE_COUNT),
                             .number = rows->count};
    for (enum folder_cell cell = 0; cell < CELL_COUNT; cell++) {
        struct sink text = {0};
        folder_cell_write(&text, entry, cell);
        row.cells[cell] = keep(report, &text).data;
    }
    if (!VEC_PUSH(rows, row))
        report_no_memory(report);
}

void folders_add(struct report *report, const struct folder_entry *entry)
{
    if (report->format == FORMAT_JSON) {
        stream_open_object(&report->json, NULL);
        stream_put(&report->json, "path", json_of_text(entry->path));
        stream_put(&report->json, "status", json_string(model_fate_name(entry->fate)));
        diff_put_members(report, &entry->outcome);
        stream_close(&report->json);
    } else if (report->format != FORMAT_CSV) {
        add_row(report, entry);
    } else if (entry->fate < MODEL_ALIKE) {
        diff_write_model_changes(report, entry->path, model_fate_name(entry->fate), entry->outcome.diff);
    }
}

static int compare_rows(const void *a, const void *b)
{
    const struct folder_row *first = a;
    const struct folder_row *second = b;
    return first->rank != second->rank ? first->rank - second->rank : COMPARE(first->number, second->number);
}

static uint32_t rows_that_fit(struct report *report, const row_list *rows)
{
    if (report->format != FORMAT_MARKDOWN || report->verbose)
        return rows->count;
    struct sink escaped = {0};
    uint32_t count = 0;
    for (; count < rows->count && count < COMMENT_ROWS && escaped.size < COMMENT_ROW_BYTES; count++) {
        for (enum folder_cell cell = 0; cell < CELL_COUNT; cell++)
            markdown_write(&escaped, str_from(rows->items[count].cells[cell]));
    }
    sink_inherit_failure(report->sink, &escaped);
    sink_free(&escaped);
    return count;
}

static void write_table(struct report *report, const row_list *rows, uint32_t count)
{
    static const struct column COLUMNS[CELL_COUNT] = {COLUMN("model"),     COLUMN("change"), COLUMN("weights"),
                                                      COLUMN("interface"), COLUMN("dtypes"), COLUMN("notes")};
    report_end_line(report);
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    for (uint32_t i = 0; i < count; i++) {
        for (enum folder_cell cell = 0; cell < CELL_COUNT; cell++)
            table_text(&table, rows->items[i].cells[cell]);
    }
    table_end(&table);
    diff_write_rest(report, rows->count - count);
}

static void write_details(struct report *report, const row_list *rows, uint32_t count)
{
    bool is_folded = report->format == FORMAT_MARKDOWN;
    size_t bytes = 0;
    int64_t left_out = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct str details = rows->items[i].details;
        if (!report->verbose && bytes + details.size > COMMENT_DETAIL_BYTES) {
            left_out++;
            continue;
        }
        if (is_folded && bytes == 0 && details.size)
            sink_text(report->sink, "<details><summary>Details</summary>\n\n");
        sink_put(report->sink, details);
        bytes += details.size;
    }
    if (left_out)
        report_line(report, "The details of %s model%s are left out (--verbose has them).", COUNT_TEXT(left_out),
                    plural(left_out));
    if (is_folded && bytes)
        sink_text(report->sink, "</details>\n");
}

static void write_counts(struct report *report, const struct folder_summary *summary)
{
    struct sink *line = &report->line;
    for (enum model_fate fate = 0; fate < MODEL_FATE_COUNT; fate++) {
        if (summary->counts[fate])
            sink_printf(line, "%s%s %s", line->size ? ", " : "Models: ", COUNT_TEXT(summary->counts[fate]),
                        fate == MODEL_ALIKE ? "alike in interface, dtypes and size" : model_fate_name(fate));
    }
    sink_text(line, line->size ? "." : "Neither folder has a model.");
    bool has_pairs = summary->counts[MODEL_CHANGED] || summary->counts[MODEL_ALIKE];
    report_line(report, "%s",
                has_pairs && !summary->has_contents ? " The contents of weights were not compared (--values does that)."
                                                    : "");
    report_excluded(report, summary->excluded, summary->excluded_count);
    if (summary->troubled)
        report_line(report, "INCOMPLETE: %s model%s could not be read or compared in full.",
                    COUNT_TEXT(summary->troubled), plural(summary->troubled));
    diff_write_failures(line, summary->failures);
    if (line->size)
        report_end_line(report);
}

static void write_for_people(struct report *report, row_list *rows, const struct folder_summary *summary)
{
    VEC_SORT(rows, compare_rows);
    uint32_t count = rows_that_fit(report, rows);
    /* In a comment, the folders are a runner's own and mean nothing. */
    if (report->format == FORMAT_MARKDOWN)
        report_heading(report, "onnx-audit: changes to models");
    else
        report_heading(report, "%s -> %s", SHOWN(str_from(summary->folders[OLD])),
                       SHOWN(str_from(summary->folders[NEW])));
    if (count)
        write_table(report, rows, count);
    if (report->format == FORMAT_TEXT)
        write_details(report, rows, count);
    report_end_line(report);
    write_counts(report, summary);
    if (report->format == FORMAT_MARKDOWN)
        write_details(report, rows, count);
}

void folders_end(struct report *report, const struct folder_summary *summary)
{
    row_list *rows = report->state;
    if (report->format == FORMAT_JSON) {
        stream_close(&report->json);
        report_excluded(report, summary->excluded, summary->excluded_count);
        diff_put_failures(report, summary->failures);
        report_end_models(report);
    } else if (rows && report->format != FORMAT_CSV) {
        write_for_people(report, rows, summary);
    }
    if (rows)
        VEC_FREE(rows);
}
