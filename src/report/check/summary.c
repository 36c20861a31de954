/* What several formats of `check` say in the same words. */
#include "base/path.h"
#include "policy/kernels/operators.h"
#include "report/check/writer.h"

void tally_write(struct sink *sink, const struct tally *tally)
{
    for (enum severity severity = SEVERITY_ERROR; severity > SEVERITY_OFF; severity--) {
        int64_t count = tally->by_severity[severity];
        if (count > 0 || severity != SEVERITY_NOTE)
            sink_printf(sink, "%s%s %s%s", severity == SEVERITY_ERROR ? "" : ", ", COUNT_TEXT(count),
                        severity_name(severity), plural(count));
    }
    if (tally->waived > 0)
        sink_printf(sink, ", %s finding%s waived", COUNT_TEXT(tally->waived), plural(tally->waived));
    if (tally->baselined > 0)
        sink_printf(sink, ", %s finding%s in the baseline", COUNT_TEXT(tally->baselined), plural(tally->baselined));
}

const char *run_finding_path(struct arena *arena, const struct run_summary *summary, const struct finding *finding)
{
    if (!finding->file)
        return ".";
    return path_relative(
        arena, summary->workspace.repository ? summary->workspace.repository : summary->workspace.working_folder,
        path_absolute(arena, summary->workspace.working_folder, finding->file));
}

void summary_write(struct sink *sink, const struct run_summary *summary, const struct tally *problems)
{
    const int64_t *verdicts = summary->verdicts;
    int64_t total = verdicts[VERDICT_PASS] + verdicts[VERDICT_FAIL] + verdicts[VERDICT_UNREADABLE];
    sink_printf(sink, "%s model%s", COUNT_TEXT(summary->models), plural(summary->models));
    if (total > summary->models && summary->targets_each)
        sink_printf(sink, ", %s targets", COUNT_TEXT(summary->targets_each));
    if (total > summary->models)
        sink_printf(sink, ", %s verdicts", COUNT_TEXT(total));
    sink_printf(sink, ": %s passed, %s failed", COUNT_TEXT(verdicts[VERDICT_PASS]), COUNT_TEXT(verdicts[VERDICT_FAIL]));
    if (verdicts[VERDICT_UNREADABLE])
        sink_printf(sink, ", %s unreadable", COUNT_TEXT(verdicts[VERDICT_UNREADABLE]));
    sink_text(sink, ". ");
    tally_write(sink, problems);
}

void plain_models_write(struct report *report, const struct run_summary *summary, const char *before)
{
    if (summary->plain_verdicts == 0)
        return;
    sink_printf(report->sink, "%sOnly the ONNX specification applied", before);
    if (summary->plain_verdicts < summary->models)
        sink_printf(report->sink, " to %s of the %s models", COUNT_TEXT(summary->plain_verdicts),
                    COUNT_TEXT(summary->models));
    sink_text(report->sink, ". Name a runtime with --target; `onnx-audit targets` lists them.\n");
}

bool leaves_operators_unjudged(const struct policy *policy)
{
    return !operators_are_judged(policy->operators) && strcmp(policy->target, PLAIN_TARGET) != 0;
}
