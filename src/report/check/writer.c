#include "report/check/writer.h"

void check_report_begin(struct report *report)
{
    const struct findings_writer *writer = REPORT_FORMATS[report->format].findings;
    struct check_report *check = ARENA_NEW(&report->arena, struct check_report, 1);
    void *state = arena_array(&report->arena, 1, writer->state_size);
    if (!check || !state)
        return;
    *check = (struct check_report){report, state, .list = {writer->limits, .grouped = writer->limits.always_group}};
    report->state = check;
    report->json.sink = report->sink;
    if (writer->begin)
        writer->begin(report);
}

static void count_problems(struct check_report *check, const struct findings *findings, const struct tally *tally)
{
    if (!REPORT_FORMATS[check->report->format].findings->is_ungrouped &&
        !finding_groups_build(findings, &check->groups))
        report_no_memory(check->report);
    check->problems = (struct tally){.waived = tally->waived, .baselined = tally->baselined};
    for (uint32_t i = 0; i < check->groups.list.count; i++) {
        enum severity severity = check->groups.list.items[i].members[0]->severity;
        check->problems.by_severity[severity]++;
        check->all_problems.by_severity[severity]++;
    }
}

void check_report_add(struct report *report, const struct verdict *verdict)
{
    const struct findings_writer *writer = REPORT_FORMATS[report->format].findings;
    struct check_report *check = report->state;
    if (!check)
        return;
    count_problems(check, &verdict->findings, &verdict->tally);
    if (writer->limits.total && !annotations_add(&check->list, verdict, &check->groups, report->target_count > 1))
        report_no_memory(report);
    if (writer->verdict)
        writer->verdict(check, verdict);
    finding_groups_free(&check->groups);
    report->entries++;
}

void check_report_end(struct report *report, const struct run_summary *summary)
{
    const struct findings_writer *writer = REPORT_FORMATS[report->format].findings;
    struct check_report *check = report->state;
    if (!check)
        return;
    count_problems(check, &summary->findings, &summary->tally);
    check->all_problems.waived = summary->tally.waived;
    check->all_problems.baselined = summary->tally.baselined;
    if (writer->limits.total && !annotations_end(&check->list, summary))
        report_no_memory(report);
    writer->end(check, summary);
    finding_groups_free(&check->groups);
    annotations_free(&check->list);
}
