/* `diff` for people, and the choice of format. */
#include "report/diff/diff.h"

#include "report/size/size.h"

enum {
    SHOWN_DIGITS = 6
};

void diff_write_rest(struct report *report, uint32_t count)
{
    if (count)
        report_line(report, "and %s more (--verbose lists them)", COUNT_TEXT(count));
}

static void write_sizes(struct report *report, const struct diff *diff)
{
    static const struct column COLUMNS[] = {COLUMN("weights"), NUMBER_COLUMN("old"), NUMBER_COLUMN("new"),
                                            NUMBER_COLUMN("change"), NUMBER_COLUMN("")};
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    size_add_changes(&table, &diff->weights[OLD], &diff->weights[NEW]);
    table_end(&table);
}

static void write_uncompared(struct report *report, const struct diff *diff)
{
    uint32_t listed =
        report->verbose || diff->uncompared.count < DIFF_LISTED_ROWS ? diff->uncompared.count : DIFF_LISTED_ROWS;
    for (uint32_t i = 0; i < listed; i++) {
        const struct uncompared *row = &diff->uncompared.items[i];
        report_line(report, "Weight '%s' was not compared: %s.", SHOWN(value_name(diff_model(diff, NEW), row->value)),
                    row->reason);
    }
    diff_write_rest(report, diff->uncompared.count - listed);
}

/* A converter that renames its weights must not look as if it had left them sound. */
static void write_unmatched(struct report *report, const struct diff *diff)
{
    int64_t unmatched = 0;
    for (uint32_t i = 0; i < diff->changes.count; i++) {
        const struct change *change = &diff->changes.items[i];
        unmatched += change->roles & ROLE_WEIGHT && (change->kind == CHANGE_ADDED || change->kind == CHANGE_RESHAPED);
    }
    if (unmatched)
        report_line(report,
                    "%s weight%s could not be checked for damage: the old model has none of that name and shape.",
                    COUNT_TEXT(unmatched), plural(unmatched));
}

static void write_damage(struct report *report, const struct diff *diff)
{
    uint32_t damaged = 0;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < diff->converted.count; i++) {
        const struct converted *row = &diff->converted.items[i];
        damaged += row->drift.damaged > 0;
        if (!row->drift.damaged || (damaged > DIFF_LISTED_ROWS && !report->verbose))
            continue;
        listed++;
        report_line(report, "Weight '%s' is damaged: %s value%s changed far more than rounding explains; %s became %s.",
                    SHOWN(value_name(diff_model(diff, NEW), row->value)), COUNT_TEXT(row->drift.damaged),
                    plural(row->drift.damaged), NUMBER_TEXT(row->drift.worst_old, SHOWN_DIGITS),
                    NUMBER_TEXT(row->drift.worst_new, SHOWN_DIGITS));
    }
    diff_write_rest(report, damaged - listed);
    if (diff->converted.count && !damaged)
        report_line(report, "%s of them changed dtype, with no damage.", COUNT_TEXT(diff->converted.count));
}

void diff_write_failures(struct sink *sink, unsigned failures)
{
    const char *joint = "FAIL: ";
    for (enum gate_condition condition = 0; condition < GATE_CONDITION_COUNT; condition++) {
        if (failures >> condition & 1) {
            sink_printf(sink, "%s%s", joint, gate_condition_name(condition));
            joint = ", ";
        }
    }
}

static void write_summary(struct report *report, const struct diff_outcome *outcome)
{
    const struct diff *diff = outcome->diff;
    struct sink *line = &report->line;
    int64_t counts[CHANGE_CONTENTS + 1] = {0};
    for (uint32_t i = 0; i < diff->changes.count; i++)
        counts[diff->changes.items[i].kind]++;
    for (enum change_kind kind = 0; kind < COUNT_OF(counts); kind++) {
        if (counts[kind])
            sink_printf(line, "%s%s %s", line->size ? ", " : "Changes: ", COUNT_TEXT(counts[kind]),
                        change_kind_name(kind));
    }
    report_line(report, "%s",
                line->size ? "." : "No change of interface, versions or weights. Nodes are not compared.");
    if (outcome->has_contents)
        report_line(report, "The contents of %s weight%s were compared.", COUNT_TEXT(diff->compared),
                    plural(diff->compared));
    else if (!outcome->is_of_folders)
        report_line(report, "The contents of weights were not compared (--values does that).");
    write_damage(report, diff);
    write_uncompared(report, diff);
    if (outcome->has_contents && (diff->new_dtypes.count || diff->converted.count))
        write_unmatched(report, diff);

    for (uint32_t i = 0; i < diff->new_dtypes.count; i++)
        sink_printf(line, "%s%s", i ? ", " : "New dtypes: ", DTYPE_TEXT(diff->new_dtypes.items[i]));
    if (line->size)
        report_line(report, ".");
    diff_write_failures(line, outcome->failures);
    if (line->size)
        report_end_line(report);
}

void diff_write_body(struct report *report, const struct diff_outcome *outcome)
{
    if (outcome->diff->changes.count) {
        report_end_line(report);
        diff_write_brief_changes(report, outcome);
    }
    report_end_line(report);
    write_sizes(report, outcome->diff);
    report_end_line(report);
    write_summary(report, outcome);
}

static void write_text(struct report *report, const struct diff_outcome *outcome)
{
    report_heading(report, "%s -> %s", SHOWN(str_from(outcome->paths[OLD])), SHOWN(str_from(outcome->paths[NEW])));
    diff_write_body(report, outcome);
}

void diff_write(struct report *report, const struct diff_outcome *outcome)
{
    if (report->format == FORMAT_JSON)
        diff_write_json(report, outcome);
    else if (outcome->diff && report->format == FORMAT_CSV)
        diff_write_changes(report, outcome->diff);
    else if (outcome->diff)
        write_text(report, outcome);
}
