#include "audit/verdict.h"

const char *verdict_status_name(enum verdict_status status)
{
    static const char *const NAMES[VERDICT_STATUS_COUNT] = {"pass", "fail", "unreadable"};
    return NAMES[status];
}

void tally_findings(struct tally *tally, const struct findings *findings)
{
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        tally->by_severity[finding->severity] += finding->suppression == NOT_SUPPRESSED;
        tally->waived += finding->suppression == SUPPRESSED_BY_WAIVER;
        tally->baselined += finding->suppression == SUPPRESSED_BY_BASELINE;
    }
}

bool tally_fails(const struct tally *tally, enum severity fail_on)
{
    for (enum severity severity = fail_on; severity < SEVERITY_COUNT; severity++) {
        if (tally->by_severity[severity])
            return true;
    }
    return false;
}

void verdict_conclude(struct verdict *verdict, enum severity fail_on)
{
    verdict->fail_on = fail_on;
    verdict->tally = (struct tally){0};
    tally_findings(&verdict->tally, &verdict->findings);
    if (verdict->status != VERDICT_UNREADABLE)
        verdict->status = tally_fails(&verdict->tally, fail_on) ? VERDICT_FAIL : VERDICT_PASS;
}

void verdict_set_unreadable(struct verdict *verdict, const oxa_error *cause)
{
    verdict_free(verdict);
    bool is_misfit = cause->status == OXA_INVALID_ARGUMENT;
    findings_add(&verdict->findings, RULE_UNREADABLE_MODEL)->problem =
        findings_printf(&verdict->findings, "%s%s", cause->message,
                        is_misfit ? "; correct --shape and --dim, or `shapes` and `dims` in the policy" : "");
    verdict->file_is_sound = is_misfit || cause->status == OXA_NO_MEMORY;
    verdict->shape_problem = NULL;
    verdict->status = VERDICT_UNREADABLE;
    verdict->coverage = (struct coverage){.incomplete = true};
}

void verdict_free(struct verdict *verdict)
{
    findings_free(&verdict->findings);
    VEC_FREE(&verdict->blind_spots);
}

void summary_add_verdict(struct run_summary *summary, const struct verdict *verdict)
{
    summary->verdicts[verdict->status]++;
    summary->plain_verdicts += verdict->status != VERDICT_UNREADABLE && verdict->policy->is_plain;
    tally_findings(&summary->tally, &verdict->findings);
}
