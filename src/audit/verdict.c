#include "audit/verdict.h"

const char *verdict_status_name(enum verdict_status status)
{
    static const char *const NAMES[VERDICT_STATUS_COUNT] = {"pass", "fail", "unreadable"};
    return NAMES[status];
}

bool tally_fails(const struct tally *tally, enum severity fail_on)
{
    for (enum severity severity = fail_on; severity < SEVERITY_COUNT; severity++) {
        if (tally->by_severity[severity])
            return true;
    }
    return false;
}

void verdict_set_unreadable(struct verdict *verdict, const oxa_error *cause)
{
    verdict_free(verdict);
    bool is_misfit = cause->status == OXA_INVALID_ARGUMENT;
    findings_add(&verdict->findings, RULE_UNREADABLE_MODEL)->problem =
        findings_printf(&verdict->findings, "%s%s", cause->message,
                        is_misfit ? "; correct --shape and --dim, or `shapes` and `dims` in the policy" : "");
    verdict->file_is_sound = is_misfit || cause->status == OXA_NO_MEMORY;
    verdict->overruled_binding = NULL;
    verdict->status = VERDICT_UNREADABLE;
    verdict->coverage = (struct coverage){.incomplete = true};
}

void verdict_free(struct verdict *verdict)
{
    findings_free(&verdict->findings);
    VEC_FREE(&verdict->blind_spots);
    placement_free(&verdict->placement);
}
