/* Workflow commands, which a GitHub runner turns into annotations. */
#include "report/check/writer.h"

enum {
    GITHUB_MAX_PER_LEVEL = 10 /* in one step */
};

static void write_escaped(struct sink *sink, const char *text, const char *special)
{
    for (const char *c = text; *c; c++) {
        if (strchr(special, *c))
            sink_printf(sink, "%%%02X", (unsigned char)*c);
        else
            sink_char(sink, *c);
    }
}

/* The log shows the message alone, so it repeats the path. */
static void write_annotation(struct sink *sink, const struct annotation *annotation)
{
    char path[ANNOTATION_MAX_BYTES];
    printable_short(str_from(annotation->path), path, sizeof path);
    sink_printf(sink,
                "::%s file=", annotation->severity == SEVERITY_NOTE ? "notice" : severity_name(annotation->severity));
    write_escaped(sink, path, "%:,");
    sink_printf(sink, ",line=%d,title=%s::", annotation->line ? annotation->line : 1, rule_info(annotation->rule)->id);
    write_escaped(sink, path, "%");
    sink_text(sink, ": ");
    write_escaped(sink, annotation->message, "%");
    sink_char(sink, '\n');
}

/* What was left out is said in an annotation, for which the last of the notes may have to make room. */
static uint32_t make_room_for_remark(struct annotation_list *list)
{
    uint32_t count = list->kept.count;
    if (list->left_out == 0 || count < GITHUB_MAX_PER_LEVEL ||
        list->kept.items[count - GITHUB_MAX_PER_LEVEL].severity != SEVERITY_NOTE)
        return count;
    list->left_out += list->kept.items[count - 1].findings;
    return count - 1;
}

static void end(struct check_report *check, const struct run_summary *summary)
{
    (void)summary;
    struct report *report = check->report;
    struct annotation_list *list = &check->list;
    uint32_t count = make_room_for_remark(list);
    annotations_restore_order(list, count);
    for (uint32_t i = 0; i < count; i++)
        write_annotation(report->sink, &list->kept.items[i]);
    if (list->left_out > 0)
        sink_printf(report->sink, "::notice title=onnx-audit::%s\n",
                    left_out_text(report, list->left_out, "GitHub's limit on annotations"));
}

const struct findings_writer GITHUB_FINDINGS = {
    .limits = {.total = 3 * GITHUB_MAX_PER_LEVEL, .per_severity = GITHUB_MAX_PER_LEVEL, .always_group = true},
    .end = end,
};
