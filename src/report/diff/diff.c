/* `diff` as text, Markdown and CSV. */
#include "report/diff/diff.h"

#include <inttypes.h>

#include "base/number_text.h"
#include "base/printable.h"
#include "report/writer/table.h"

/* Of weights, without --verbose. */
enum {
    LISTED_ROWS = 50
};

void change_write_side(struct sink *sink, const struct diff *diff, const struct change *change, enum side side)
{
    const struct model *model = diff_model(diff, side);
    uint32_t value = change->values[side];
    if (change->kind == CHANGE_IR_VERSION || change->kind == CHANGE_OPSET || change->kind == CHANGE_REORDERED) {
        if (change->numbers[side] >= 0)
            sink_printf(sink, "%" PRId64, change->numbers[side]);
        return;
    }
    if (value == NO_INDEX || change->kind == CHANGE_CONTENTS)
        return;
    struct shape shape = model_value(model, value)->shape;
    if (change->kind != CHANGE_RESHAPED)
        diff_write_type(sink, diff, side, value);
    if (change->kind == CHANGE_RESHAPED || (change->kind != CHANGE_RETYPED && shape.rank != RANK_UNKNOWN))
        shape_write(sink, &model->names, shape);
}

static void write_row(struct table *table, const struct diff *diff, const struct change *change)
{
    const struct model *model = diff_model(diff, change_subject(change));
    uint32_t value = change->values[change_subject(change)];
    table_printf(table, "%s", change_kind_name(change->kind));
    table_name(table, value == NO_INDEX ? change->domain : value_name(model, value));
    struct sink roles = {0};
    roles_write(&roles, change->roles, " ");
    table_take(table, &roles);
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        struct sink text = {0};
        change_write_side(&text, diff, change, side);
        table_take(table, &text);
    }
    if (table->next_column)
        table_name(table, value == NO_INDEX ? STR("") : diff_graph_path(model, value));
}

static bool is_in_main_graph(const struct diff *diff, const struct change *change)
{
    uint32_t value = change->values[change_subject(change)];
    return value == NO_INDEX || diff_model(diff, change_subject(change))->values.items[value].graph == MAIN_GRAPH;
}

static void write_rest(struct report *report, uint32_t count)
{
    if (count)
        report_line(report, "and %s more (--verbose lists them)", COUNT_TEXT(count));
}

static void write_changes(struct report *report, const struct diff *diff)
{
    static const struct column COLUMNS[] = {{"change", false}, {"name", false}, {"roles", false},
                                            {"old", false},    {"new", false},  {"graph", false}};
    bool is_csv = report->format == FORMAT_CSV;
    bool needs_graph = is_csv;
    uint32_t listed = 0;
    for (uint32_t weights = 0; listed < diff->changes.count; listed++) {
        const struct change *change = &diff->changes.items[listed];
        weights += change->roles == ROLE_WEIGHT;
        if (weights > LISTED_ROWS && !is_csv && !report->verbose)
            break;
        needs_graph |= !is_in_main_graph(diff, change);
    }
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS) - !needs_graph);
    for (uint32_t i = 0; i < listed; i++)
        write_row(&table, diff, &diff->changes.items[i]);
    table_end(&table);
    write_rest(report, diff->changes.count - listed);
}

static void write_bytes(struct table *table, const char *name, int64_t old, int64_t new)
{
    table_printf(table, "%s", name);
    table_bytes(table, old);
    table_bytes(table, new);
    if (old < 0 || new < 0 || old == new) {
        table_name(table, STR(""));
        table_name(table, STR(""));
        return;
    }
    table_printf(table, "%c%s", new > old ? '+' : '-', BYTES_TEXT(new > old ? new - old : old - new));
    if (old)
        table_printf(table, "%+.1f%%", 100 * (double)(new - old) / (double)old);
    else
        table_name(table, STR(""));
}

static void write_sizes(struct report *report, const struct diff *diff)
{
    static const struct column COLUMNS[] = {
        {"weights", false}, {"old", true}, {"new", true}, {"change", true}, {"", true}};
    const struct totals *weights = diff->weights;
    struct table table;
    table_begin(&table, report, COLUMNS, COUNT_OF(COLUMNS));
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        for (uint32_t i = 0; i < weights[side].by_dtype.count; i++) {
            oxa_dtype dtype = weights[side].by_dtype.items[i].dtype;
            if (side == OLD || !totals_of_dtype(&weights[OLD], dtype).tensors)
                write_bytes(&table, DTYPE_TEXT(dtype), totals_of_dtype(&weights[OLD], dtype).bytes,
                            totals_of_dtype(&weights[NEW], dtype).bytes);
        }
    }
    write_bytes(&table, "total", weights[OLD].all.bytes, weights[NEW].all.bytes);
    table_end(&table);
}

static void write_uncompared(struct report *report, const struct diff *diff)
{
    uint32_t listed = report->verbose || diff->uncompared.count < LISTED_ROWS ? diff->uncompared.count : LISTED_ROWS;
    for (uint32_t i = 0; i < listed; i++) {
        const struct uncompared *row = &diff->uncompared.items[i];
        report_line(report, "Weight '%s' was not compared: %s.", SHOWN(value_name(diff_model(diff, NEW), row->value)),
                    row->reason);
    }
    write_rest(report, diff->uncompared.count - listed);
}

/* One line of `text`, if it has any. */
static void write_list(struct report *report, const char *before, struct sink *text, const char *after)
{
    if (text->size)
        report_line(report, "%s%s%s", before, sink_contents(text).data, after);
    sink_inherit_failure(report->sink, text);
    sink_free(text);
}

static void write_summary(struct report *report, const struct diff_outcome *outcome)
{
    const struct diff *diff = outcome->diff;
    struct sink text = {0};
    int64_t counts[CHANGE_CONTENTS + 1] = {0};
    for (uint32_t i = 0; i < diff->changes.count; i++)
        counts[diff->changes.items[i].kind]++;
    for (enum change_kind kind = 0; kind < COUNT_OF(counts); kind++) {
        if (counts[kind])
            sink_printf(&text, "%s%s %s", text.size ? ", " : "", COUNT_TEXT(counts[kind]), change_kind_name(kind));
    }
    write_list(report, "Changes: ", &text, ".");
    if (!diff->changes.count)
        report_line(report, "No change of interface, versions or weights. Nodes are not compared.");
    if (outcome->has_contents)
        report_line(report, "The contents of %s weight%s were compared.", COUNT_TEXT(diff->compared),
                    plural(diff->compared));
    else
        report_line(report, "The contents of weights were not compared (--values does that).");
    write_uncompared(report, diff);

    for (uint32_t i = 0; i < diff->new_dtypes.count; i++)
        sink_printf(&text, "%s%s", i ? ", " : "", DTYPE_TEXT(diff->new_dtypes.items[i]));
    write_list(report, "New dtypes: ", &text, ".");
    for (enum gate_condition condition = 0; condition < GATE_CONDITION_COUNT; condition++) {
        if (outcome->failures >> condition & 1)
            sink_printf(&text, "%s%s", text.size ? ", " : "", gate_condition_name(condition));
    }
    write_list(report, "FAIL: ", &text, "");
}

void diff_write(struct report *report, const struct diff_outcome *outcome)
{
    const struct diff *diff = outcome->diff;
    if (report->format == FORMAT_JSON) {
        diff_write_json(report, outcome);
        return;
    }
    if (!diff)
        return;
    report_heading(report, "%s -> %s", SHOWN(str_from(outcome->paths[OLD])), SHOWN(str_from(outcome->paths[NEW])));
    if (diff->changes.count || report->format == FORMAT_CSV) {
        report_line(report, "%s", "");
        write_changes(report, diff);
    }
    if (report->format == FORMAT_CSV)
        return;
    report_line(report, "%s", "");
    write_sizes(report, diff);
    report_line(report, "%s", "");
    write_summary(report, outcome);
}
