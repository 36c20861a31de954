#include "base/number_text.h"
#include "report/size/formats.h"
#include "report/writer/table.h"

enum figure {
    ON_DISK,
    WEIGHTS,
    PROJECTED,
    FIGURE_COUNT
};

struct summary_row {
    struct summary_row *next;
    struct str path;
    int64_t peak_bytes;
    uint32_t unsized;
    int64_t bytes[FIGURE_COUNT];
};

struct summary {
    struct summary_row *first, *last;
    int64_t count;
    const char *goal; /* the title of the projection's column, or NULL */
};

void size_summary_add(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    if (!report->state)
        report->state = ARENA_NEW(&report->arena, struct summary, 1);
    struct summary *summary = report->state;
    struct summary_row *row = ARENA_NEW(&report->arena, struct summary_row, 1);
    struct str path = arena_copy(&report->arena, str_from(entry->path));
    if (summary && !summary->goal && footprint->is_projected)
        summary->goal = arena_printf(&report->arena, "as %s", GOAL_TEXT(&footprint->projection.goal));
    if (!summary || !row || report->arena.failed) {
        report_no_memory(report);
        return;
    }
    *row = (struct summary_row){
        .path = path,
        .peak_bytes = footprint->activations.peak_bytes,
        .unsized = footprint->activations.unsized,
        .bytes = {[ON_DISK] = size_add(footprint->model->file_bytes, footprint->external.bytes),
                  [WEIGHTS] = footprint->weights.all.bytes,
                  [PROJECTED] = footprint->projection.after.all.bytes},
    };
    *(summary->last ? &summary->last->next : &summary->first) = row;
    summary->last = row;
    summary->count++;
}

void size_summary_write(struct report *report)
{
    const struct summary *summary = report->state;
    if (!summary || summary->count < 2)
        return;
    const struct column peak = {"peak activations", true};
    const struct column columns[] = {
        {"model", false},
        {"on disk", true},
        {"weights", true},
        summary->goal ? (struct column){summary->goal, true} : peak,
        peak,
    };
    size_t figures = summary->goal ? FIGURE_COUNT : PROJECTED;
    int64_t totals[FIGURE_COUNT] = {0};

    report_heading(report, "%s models", COUNT_TEXT(summary->count));
    struct table table;
    table_begin(&table, report, columns, figures + 2);
    for (const struct summary_row *row = summary->first; row; row = row->next) {
        table_name(&table, row->path);
        for (size_t i = 0; i < figures; i++) {
            table_bytes(&table, row->bytes[i]);
            totals[i] = size_add(totals[i], row->bytes[i]);
        }
        table_printf(&table, "%s", BOUND_TEXT(row->peak_bytes, row->unsized));
    }
    table_printf(&table, "total");
    for (size_t i = 0; i < figures; i++)
        table_bytes(&table, totals[i]);
    table_name(&table, STR(""));
    table_end(&table);
}
