/* The table of changes, in every format. */
#include <inttypes.h>

#include "report/diff/diff.h"
#include "report/writer/table.h"

/* So many weights that changed alike are still listed by name. */
enum {
    LARGEST_UNGROUPED = 3
};

/* The first is only for two folders, and people see the last only if some change is outside the main graph. */
static const struct column COLUMNS[] = {
    COLUMN("model"),
    COLUMN("change", .key = "kind"),
    COLUMN("name", COL_NO_JSON),
    COLUMN("domain", COL_JSON),
    COLUMN("tensor", COL_JSON),
    COLUMN("graph", COL_JSON),
    COLUMN("roles"),
    COLUMN("old"),
    COLUMN("new"),
    COLUMN("graph", COL_NO_JSON),
};

/* The side that names the change's tensor. */
static enum side subject_of(const struct change *change)
{
    return change->values[NEW] == NO_INDEX ? OLD : NEW;
}

/* What one side was or is. */
static void add_side(struct table *table, const struct diff *diff, const struct change *change, enum side side)
{
    const struct model *model = diff_model(diff, side);
    uint32_t value = change->values[side];
    if (change->kind == CHANGE_IR_VERSION || change->kind == CHANGE_OPSET || change->kind == CHANGE_REORDERED) {
        if (table->is_json || change->numbers[side] < 0)
            table_json(table, json_of_size(change->numbers[side]));
        else
            table_printf(table, "%" PRId64, change->numbers[side]);
    } else if (value == NO_INDEX || change->kind == CHANGE_CONTENTS) {
        table_skip(table, 1);
    } else if (change->kind == CHANGE_RESHAPED) {
        table_shape(table, model, model_value(model, value)->shape);
    } else {
        diff_write_type(&table->text, diff, side, value);
        if (change->kind != CHANGE_RETYPED && model_value(model, value)->shape.rank != RANK_UNKNOWN)
            shape_write(&table->text, &model->names, model_value(model, value)->shape);
        table_built(table);
    }
}

static void add_row(struct table *table, const struct diff *diff, const struct change *change)
{
    const struct model *model = diff_model(diff, subject_of(change));
    uint32_t value = change->values[subject_of(change)];
    struct str tensor = value == NO_INDEX ? (struct str){0} : value_name(model, value);
    struct str graph = value == NO_INDEX ? (struct str){0} : value_graph_path(model, value);
    table_text(table, change_kind_name(change->kind));
    table_name(table, value == NO_INDEX ? change->domain : tensor);
    table_optional(table, change->kind == CHANGE_OPSET ? change->domain : (struct str){0});
    table_optional(table, tensor);
    table_optional(table, graph);
    if (change->roles)
        table_roles(table, change->roles);
    else
        table_skip(table, 1);
    add_side(table, diff, change, OLD);
    add_side(table, diff, change, NEW);
    if (table->next_column)
        table_name(table, graph);
}

void diff_write_changes(struct report *report, const struct diff *diff)
{
    struct table table =
        table_begin(report, "changes", COLUMNS + 1, COUNT_OF(COLUMNS) - 1 - (report->format == FORMAT_JSON));
    for (uint32_t i = 0; diff && i < diff->changes.count; i++)
        add_row(&table, diff, &diff->changes.items[i]);
    table_end(&table);
}

static void end_row(struct table *table)
{
    while (table->next_column)
        table_skip(table, 1);
}

void diff_write_model_changes(struct report *report, const char *path, const char *fate, const struct diff *diff)
{
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    for (uint32_t i = 0; diff && i < diff->changes.count; i++) {
        table_text(&table, path);
        add_row(&table, diff, &diff->changes.items[i]);
    }
    if (path && (!diff || diff->changes.count == 0)) {
        table_text(&table, path);
        table_text(&table, fate);
        end_row(&table);
    }
    table_end(&table);
}

/* A row for people: a change, and the later ones that it stands for. */
struct brief_row {
    const struct change *change;
    uint32_t count;
};

typedef VEC(struct brief_row) brief_rows;

/* Weights that went from one type to another. Two folders may hold many models, so there any alike changes count. */
static bool write_group_key(struct sink *key, const struct diff *diff, const struct change *change, bool groups_all)
{
    sink_clear(key);
    if (change->roles != ROLE_WEIGHT || !(groups_all || change->kind == CHANGE_RETYPED))
        return false;
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        sink_char(key, (char)change->kind);
        if (change->values[side] != NO_INDEX)
            diff_write_type(key, diff, side, change->values[side]);
    }
    return true;
}

/* False without memory. */
static bool gather_rows(const struct diff *diff, bool groups, bool groups_all, brief_rows *rows)
{
    struct interner keys = {0};
    struct sink key = {0};
    VEC(uint32_t) sizes = {0}; /* by key; NO_INDEX once its row is made */
    bool ok = true;
    for (uint32_t i = 0; ok && groups && i < diff->changes.count; i++) {
        if (!write_group_key(&key, diff, &diff->changes.items[i], groups_all))
            continue;
        uint32_t id = intern(&keys, sink_contents(&key));
        ok = id < sizes.count || (id != NO_INDEX && VEC_PUSH(&sizes, 0));
        if (ok)
            sizes.items[id]++;
    }
    for (uint32_t i = 0; ok && i < diff->changes.count; i++) {
        const struct change *change = &diff->changes.items[i];
        uint32_t id =
            write_group_key(&key, diff, change, groups_all) ? intern_find(&keys, sink_contents(&key)) : NO_INDEX;
        uint32_t count = id < sizes.count && sizes.items[id] > LARGEST_UNGROUPED ? sizes.items[id] : 1;
        if (count != NO_INDEX)
            ok = VEC_PUSH(rows, (struct brief_row){change, count});
        if (count > 1)
            sizes.items[id] = NO_INDEX;
    }
    ok = ok && !key.failure;
    interner_free(&keys);
    sink_free(&key);
    VEC_FREE(&sizes);
    return ok;
}

static void add_group_row(struct table *table, const struct diff *diff, struct brief_row row)
{
    table_text(table, change_kind_name(row.change->kind));
    table_printf(table, "%s weights", COUNT_TEXT(row.count));
    table_skip(table, 3);
    table_roles(table, ROLE_WEIGHT);
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        if (row.change->values[side] != NO_INDEX)
            diff_write_type(&table->text, diff, side, row.change->values[side]);
        table_built(table);
    }
    end_row(table);
}

static bool is_in_subgraph(const struct diff *diff, const struct change *change)
{
    uint32_t value = change->values[subject_of(change)];
    return value != NO_INDEX && model_value(diff_model(diff, subject_of(change)), value)->graph != MAIN_GRAPH;
}

void diff_write_brief_changes(struct report *report, const struct diff_outcome *outcome)
{
    const struct diff *diff = outcome->diff;
    brief_rows rows = {0};
    if (!gather_rows(diff, !report->verbose, outcome->is_of_folders, &rows))
        report_no_memory(report);
    uint32_t listed = 0;
    uint32_t left_out = diff->changes.count;
    bool needs_graph = false;
    for (uint32_t weights = 0; listed < rows.count; listed++) {
        const struct brief_row *row = &rows.items[listed];
        weights += row->change->roles == ROLE_WEIGHT;
        if (weights > DIFF_LISTED_ROWS && !report->verbose)
            break;
        needs_graph |= row->count == 1 && is_in_subgraph(diff, row->change);
        left_out -= row->count;
    }
    struct table table = table_begin(report, NULL, COLUMNS + 1, COUNT_OF(COLUMNS) - 1 - !needs_graph);
    for (uint32_t i = 0; i < listed; i++) {
        if (rows.items[i].count > 1)
            add_group_row(&table, diff, rows.items[i]);
        else
            add_row(&table, diff, rows.items[i].change);
    }
    table_end(&table);
    diff_write_rest(report, left_out);
    VEC_FREE(&rows);
}
