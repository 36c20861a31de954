/* The table of changes, in every format. */
#include <inttypes.h>

#include "report/diff/diff.h"
#include "report/writer/table.h"

static const struct column COLUMNS[] = {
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

/* People see the last column only if some change is outside the main graph. */
void diff_write_changes(struct report *report, const struct diff *diff, uint32_t count)
{
    bool needs_graph = report->format == FORMAT_CSV;
    for (uint32_t i = 0; i < count; i++) {
        enum side side = subject_of(&diff->changes.items[i]);
        uint32_t value = diff->changes.items[i].values[side];
        needs_graph |= value != NO_INDEX && model_value(diff_model(diff, side), value)->graph != MAIN_GRAPH;
    }
    struct table table = table_begin(report, "changes", COLUMNS, COUNT_OF(COLUMNS) - !needs_graph);
    for (uint32_t i = 0; i < count; i++)
        add_row(&table, diff, &diff->changes.items[i]);
    table_end(&table);
}
