/* Grouped findings for a terminal. */
#include <stdio.h>

#include "report/check/writer.h"

enum {
    SHOWN_NAMES = 3,
    SHOWN_PARTS = 6,
    SHOWN_WIDTH = 80, /* of those names together, unless the first is longer */
    LABEL_SIZE = 96
};

/* A labelled line of names. With --verbose it has them all, one a line. */
struct name_line {
    struct report *report;
    const char *label;
    int label_width;
    uint32_t count, shown;
    size_t width;
};

/* An item is a name and an optional remark, which is printable. */
static void line_add(struct name_line *line, struct str name, const char *remark)
{
    struct report *report = line->report;
    line->width += name.size + (remark ? strlen(remark) : 0) + 2;
    if (line->count++ == 0)
        report_styled(report, STYLE_DIM, "  %-*s", line->label_width + 1, line->label);
    else if (report->verbose)
        sink_printf(report->sink, "\n  %-*s", line->label_width + 1, "");
    else if (line->count <= SHOWN_NAMES && line->width <= SHOWN_WIDTH)
        sink_text(report->sink, ", ");
    else
        return;
    line->shown++;
    sink_text(report->sink, SHOWN(name));
    if (remark)
        sink_printf(report->sink, " (%s)", remark);
}

static void write_rest(struct report *report, const char *before, uint32_t left_out)
{
    report_styled(report, STYLE_DIM, "%sand %s more (--verbose lists them)", before, COUNT_TEXT(left_out));
}

static void line_end(const struct name_line *line)
{
    if (line->count > line->shown)
        write_rest(line->report, " ", line->count - line->shown);
    sink_text(line->report->sink, line->count ? "\n" : "");
}

static bool is_own_cause(const struct finding *finding)
{
    return finding->cause.data && !finding_is_about_node(finding) && finding->cause.data == finding->tensor.data;
}

/* Returns the width of its label, or 0 if there are none. */
static int write_causes(struct report *report, const struct finding_group *group)
{
    char label[LABEL_SIZE];
    const char *dtype = group->members[0]->dtype;
    int width = snprintf(label, sizeof label, "%.80s comes from:", dtype ? dtype : "the dtype");
    struct name_line line = {report, label, .label_width = width};
    struct interner seen = {0};
    for (uint32_t i = 0; i < group->count; i++) {
        const struct finding *member = group->members[i];
        bool says_nothing_new = group->count == 1 && is_own_cause(member) && strcmp(member->noun, "tensor") != 0;
        if (!member->cause.data || says_nothing_new)
            continue;
        uint32_t id = intern(&seen, BYTES_OF(member->cause));
        if (id == NO_INDEX)
            report_no_memory(report);
        else if (id == line.count)
            line_add(&line, member->cause, member->cause_note);
    }
    interner_free(&seen);
    line_end(&line);
    return line.count ? width : 0;
}

static void write_names(struct report *report, const struct finding_group *group, int label_width)
{
    struct name_line line = {report, "affected:", .label_width = label_width ? label_width : (int)strlen("affected:")};
    for (uint32_t i = 0; i < group->count; i++) {
        const struct finding *member = group->members[i];
        bool names_graph = report->verbose && member->graph.data && !str_is(member->graph, "main");
        if (!is_own_cause(member))
            line_add(&line, finding_subject(member), names_graph ? SHOWN(member->graph) : NULL);
    }
    line_end(&line);
}

static void write_place(struct report *report, const struct finding *finding)
{
    if (finding->file)
        sink_printf(report->sink, "%s:%d: ", SHOWN(str_from(finding->file)), finding->line);
}

static void write_statements(struct report *report, const struct finding_group *group)
{
    for (uint32_t i = 0; i < group->count && (report->verbose || i < SHOWN_NAMES); i++) {
        sink_text(report->sink, "  - ");
        write_place(report, group->members[i]);
        finding_write_statement(report->sink, group->members[i]);
        sink_char(report->sink, '\n');
    }
    if (!report->verbose && group->count > SHOWN_NAMES) {
        write_rest(report, "  - ", group->count - SHOWN_NAMES);
        sink_char(report->sink, '\n');
    }
}

/* Of a group with a headline. */
static void write_parts(struct report *report, const struct finding_group *group)
{
    struct finding_groups parts;
    if (!finding_group_split(group, &parts))
        report_no_memory(report);
    for (uint32_t i = 0; i < parts.list.count && (report->verbose || i < SHOWN_PARTS); i++) {
        const struct finding_group *part = &parts.list.items[i];
        sink_text(report->sink, "  - ");
        group_write_part(report->sink, part);
        if (part->members[0]->rule != group->members[0]->rule)
            report_styled(report, STYLE_DIM, " [%s]", rule_info(part->members[0]->rule)->id);
        sink_char(report->sink, '\n');
        for (uint32_t k = 0; report->verbose && part->count > 1 && k < part->count; k++)
            sink_printf(report->sink, "      %s\n", SHOWN(finding_subject(part->members[k])));
    }
    if (!report->verbose && parts.list.count > SHOWN_PARTS) {
        write_rest(report, "  - ", parts.list.count - SHOWN_PARTS);
        sink_char(report->sink, '\n');
    }
    finding_groups_free(&parts);
}

void text_write_group(struct report *report, const struct finding_group *group)
{
    static const enum style STYLES[SEVERITY_COUNT] = {
        [SEVERITY_NOTE] = STYLE_CYAN, [SEVERITY_WARNING] = STYLE_YELLOW, [SEVERITY_ERROR] = STYLE_RED};
    const struct finding *first = group->members[0];
    bool has_names = group->count > 1 && first->plural && first->noun;
    sink_char(report->sink, '\n');
    report_styled(report, STYLES[first->severity], "%s[%s]", severity_name(first->severity),
                  rule_info(first->rule)->id);
    sink_text(report->sink, ": ");
    if (group->count == 1)
        write_place(report, first);
    group_write_headline(report->sink, group);
    sink_char(report->sink, '\n');
    if (group->count > 1 && first->headline) {
        write_parts(report, group);
        return;
    }
    if (group->count > 1 && !has_names)
        write_statements(report, group);
    int label_width = write_causes(report, group);
    if (has_names)
        write_names(report, group, label_width);
}

void text_write_help(struct report *report, const char *help, enum recipe_id recipe)
{
    if (help) {
        report_styled(report, STYLE_CYAN, "  help:");
        sink_printf(report->sink, " %s\n", help);
    }
    if (recipe) {
        report_styled(report, STYLE_CYAN, "  recipe:");
        sink_printf(report->sink, " onnx-audit explain %s\n", recipe_info(recipe)->id);
    }
}

void text_write_groups(struct report *report, const struct finding_groups *groups)
{
    for (uint32_t i = 0; i < groups->list.count; i++) {
        text_write_group(report, &groups->list.items[i]);
        const struct finding *first = groups->list.items[i].members[0];
        text_write_help(report, first->help, first->recipe);
    }
}
