/* The table of all models. It grows in a report of its own, in memory, while the models are written. */
#include "report/size/size.h"

enum figure {
    ON_DISK,
    WEIGHTS,
    PROJECTED,
    FIGURE_COUNT
};

struct summary {
    struct sink text;
    struct report report;
    struct column columns[FIGURE_COUNT + 5];
    struct table table;
    int64_t parameters, totals[FIGURE_COUNT];
};

static struct summary *summary_new(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    struct summary *summary = ARENA_NEW(&report->arena, struct summary, 1);
    if (!summary)
        return NULL;
    const char *goal =
        footprint->is_projected ? arena_printf(&report->arena, "as %s", GOAL_TEXT(&footprint->projection.goal)) : NULL;
    *summary = (struct summary){
        .report = {report->format, &summary->text, .color = report->color},
        .columns = {COLUMN("model"), NUMBER_COLUMN("parameters"), NUMBER_COLUMN("on disk"), NUMBER_COLUMN("weights"),
                    COLUMN(goal, goal ? COL_NUMBER : COL_DATA), NUMBER_COLUMN("peak activations"),
                    COLUMN("estimated memory", footprint->has_memory ? COL_NUMBER : COL_DATA),
                    COLUMN("fit", entry->fit ? COL_NUMBER : COL_DATA)},
    };
    summary->table = TABLE_BEGIN(&summary->report, NULL, summary->columns);
    return summary;
}

void size_summary_add(struct report *report, const struct size_entry *entry)
{
    const struct footprint *footprint = entry->footprint;
    struct summary *summary = report->state = report->state ? report->state : summary_new(report, entry);
    if (!summary)
        return;
    const int64_t bytes[FIGURE_COUNT] = {[ON_DISK] = size_add(footprint->model->file_bytes, footprint->external.bytes),
                                         [WEIGHTS] = footprint->weights.all.bytes,
                                         [PROJECTED] = footprint->projection.after.all.bytes};
    table_text(&summary->table, entry->path);
    table_count(&summary->table, footprint->parameters.count);
    summary->parameters = size_add(summary->parameters, footprint->parameters.count);
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        table_bytes(&summary->table, bytes[i]);
        summary->totals[i] = size_add(summary->totals[i], bytes[i]);
    }
    table_text(&summary->table, BOUND_TEXT(footprint->activations.peak_bytes, footprint->activations.unsized));
    table_bytes(&summary->table, footprint->has_memory ? footprint->memory.total_bytes : SIZE_UNKNOWN);
    const struct fit *fit = entry->fit;
    table_text(&summary->table, fit && (fit->size >= 0 || fit->unknown) ? COUNT_TEXT(fit->size) : "none");
}

void size_summary_write(struct report *report)
{
    struct summary *summary = report->state;
    if (!summary)
        return;
    table_text(&summary->table, "total");
    table_count(&summary->table, summary->parameters);
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        table_bytes(&summary->table, summary->totals[i]);
    table_skip(&summary->table, 3);
    table_end(&summary->table);
    if (report->entries > 1) {
        report_heading(report, "%s models", COUNT_TEXT(report->entries));
        sink_put(report->sink, sink_contents(&summary->text));
        sink_inherit_failure(report->sink, &summary->text);
    }
    sink_free(&summary->text);
}
