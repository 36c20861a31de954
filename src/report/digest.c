#include "report/digest.h"

#include "findings/groups.h"
#include "report/summary.h"

enum {
    NAMES_IN_A_GROUP = 3,
    GROUPS_PER_RULE = 10 /* of one model; the rest are counted in one more notice */
};

/* Where the next notices belong. */
struct origin {
    const char *path;
    const char *target; /* NULL unless the run has several */
    uint32_t rank;
};

static void free_notices(notice_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    VEC_FREE(list);
}

static int by_order(const void *left, const void *right)
{
    const struct notice *a = left;
    const struct notice *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static int by_priority(const void *left, const void *right)
{
    const struct notice *a = left;
    const struct notice *b = right;
    if (a->severity != b->severity)
        return a->severity > b->severity ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return by_order(a, b);
}

static void trim(struct digest *digest)
{
    notice_list *list = &digest->notices;
    uint32_t of_severity[SEVERITY_COUNT] = {0};
    uint32_t kept = 0;
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, by_priority);
    for (uint32_t i = 0; i < list->count; i++) {
        struct notice notice = list->items[i];
        if (kept < digest->limits.total && of_severity[notice.severity]++ < digest->limits.per_severity) {
            list->items[kept++] = notice;
        } else {
            digest->left_out += notice.findings;
            free(notice.path);
        }
    }
    list->count = kept;
}

static struct sink *start_message(struct digest *digest, const struct origin *origin)
{
    sink_clear(&digest->scratch);
    if (origin->target)
        sink_printf(&digest->scratch, "for %s: ", origin->target);
    return &digest->scratch;
}

/* Takes the message from `digest->scratch`. */
static bool add_notice(struct digest *digest, notice_list *list, struct origin *origin, struct notice notice,
                       const char *name)
{
    char message[NOTICE_MAX_BYTES];
    printable_short(sink_contents(&digest->scratch), message, sizeof message);
    notice.path = malloc(strlen(origin->path) + strlen(message) + strlen(name) + 3);
    if (!notice.path || digest->scratch.failure || !VEC_RESERVE(list, 1)) {
        free(notice.path);
        return false;
    }
    char *message_copy = stpcpy(notice.path, origin->path) + 1;
    char *name_copy = stpcpy(message_copy, message) + 1;
    stpcpy(name_copy, name);
    notice.message = message_copy;
    notice.name = name_copy;
    notice.order = digest->order++;
    notice.rank = origin->rank++;
    list->items[list->count++] = notice;
    if (digest->notices.count >= 2 * digest->limits.total)
        trim(digest);
    return true;
}

static struct notice notice_of(const struct finding *finding)
{
    return (struct notice){.rule = finding->rule,
                           .severity = finding->severity,
                           .line = finding->line,
                           .findings = 1,
                           .fingerprint = finding->fingerprint};
}

static bool add_finding(struct digest *digest, notice_list *list, struct origin *origin, const struct finding *finding)
{
    char name[520] = "";
    struct str subject = finding->node.data ? finding->node : finding->tensor;
    if (subject.size > 0)
        stpcpy(stpcpy(stpcpy(name, SHOWN(finding->graph)), finding->graph.size ? "/" : ""), SHOWN(subject));
    finding_write_message(start_message(digest, origin), finding);
    return add_notice(digest, list, origin, notice_of(finding), name);
}

static bool add_single(struct digest *digest, struct origin origin, const struct finding *finding)
{
    if (digest->grouped || finding->suppression != NOT_SUPPRESSED || finding->severity <= SEVERITY_NOTE)
        return true;
    if (digest->singles.count < digest->limits.total)
        return add_finding(digest, &digest->singles, &origin, finding);
    digest->grouped = true;
    free_notices(&digest->singles);
    return true;
}

/* Its fingerprint is the least of its members', which most changes to the group leave alone. */
static struct notice notice_of_groups(const struct finding_group *groups, uint32_t count)
{
    struct notice notice = notice_of(groups->members[0]);
    notice.findings = 0;
    for (const struct finding_group *group = groups; group < groups + count; group++) {
        notice.findings += group->count;
        for (uint32_t i = 0; i < group->count; i++)
            if (group->members[i]->fingerprint < notice.fingerprint)
                notice.fingerprint = group->members[i]->fingerprint;
    }
    return notice;
}

/* For groups of one rule and severity. */
static bool add_groups(struct digest *digest, struct origin *origin, const struct finding_group *groups, uint32_t count)
{
    uint32_t shown = count > GROUPS_PER_RULE + 1 ? GROUPS_PER_RULE : count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < shown; i++) {
        if (groups[i].count == 1) {
            ok = add_finding(digest, &digest->notices, origin, groups[i].members[0]);
            continue;
        }
        group_write_message(start_message(digest, origin), &groups[i], NAMES_IN_A_GROUP);
        ok = add_notice(digest, &digest->notices, origin, notice_of_groups(&groups[i], 1), "");
    }
    if (!ok || shown == count)
        return ok;
    struct notice rest = notice_of_groups(groups + shown, count - shown);
    sink_printf(start_message(digest, origin), "%s more findings of this rule; --format json lists them all",
                COUNT_TEXT(rest.findings));
    return add_notice(digest, &digest->notices, origin, rest, "");
}

static bool same_kind(const struct finding_group *a, const struct finding_group *b)
{
    return a->members[0]->rule == b->members[0]->rule && a->members[0]->severity == b->members[0]->severity;
}

void digest_begin(struct report *report, struct digest_limits limits)
{
    struct digest *digest = ARENA_NEW(&report->arena, struct digest, 1);
    report->state = digest;
    if (digest)
        *digest = (struct digest){.limits = limits, .grouped = limits.always_group};
    else
        report_no_memory(report);
}

void digest_verdict(struct report *report, const struct verdict *verdict)
{
    struct digest *digest = report->state;
    struct finding_groups groups = {0};
    if (!digest || verdict->findings.list.count == 0)
        return;
    struct origin origin = {.path = verdict->paths.repository,
                            .target = report->several_targets && verdict->policy ? verdict->policy->target : NULL};
    bool ok = finding_groups_build(&verdict->findings, &groups);
    for (uint32_t i = 0; ok && !digest->grouped && i < verdict->findings.list.count; i++)
        ok = add_single(digest, origin, &verdict->findings.list.items[i]);
    for (uint32_t first = 0, end = 0; ok && first < groups.list.count; first = end) {
        while (end < groups.list.count && same_kind(&groups.list.items[first], &groups.list.items[end]))
            end++;
        ok = add_groups(digest, &origin, &groups.list.items[first], end - first);
    }
    finding_groups_free(&groups);
    if (!ok)
        report_no_memory(report);
}

/* Puts the single errors and warnings in place of their groups. */
static bool ungroup(struct digest *digest)
{
    notice_list *list = &digest->notices;
    if (!VEC_RESERVE(list, digest->singles.count))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].severity == SEVERITY_NOTE)
            list->items[kept++] = list->items[i];
        else
            free(list->items[i].path);
    }
    for (uint32_t i = 0; i < digest->singles.count; i++)
        list->items[kept++] = digest->singles.items[i];
    list->count = kept;
    digest->singles.count = 0;
    return true;
}

struct digest *digest_end(struct report *report, const struct run_summary *summary)
{
    struct digest *digest = report->state;
    if (!digest)
        return NULL;
    struct origin origin = {0};
    struct arena arena = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < summary->findings.list.count; i++) {
        const struct finding *finding = &summary->findings.list.items[i];
        arena_reset(&arena);
        origin.path = run_finding_path(&arena, summary, finding);
        ok = !arena.failed && add_single(digest, origin, finding) &&
             add_finding(digest, &digest->notices, &origin, finding);
    }
    arena_free(&arena);
    if (!ok || !(digest->grouped || ungroup(digest)))
        report_no_memory(report);
    trim(digest);
    return digest;
}

void digest_restore_order(struct digest *digest, uint32_t count)
{
    if (count > 1)
        qsort(digest->notices.items, count, sizeof *digest->notices.items, by_order);
}

void digest_free(struct digest *digest)
{
    free_notices(&digest->notices);
    free_notices(&digest->singles);
    sink_free(&digest->scratch);
}

const char *left_out_text(struct report *report, int64_t findings, const char *limit)
{
    const char *text =
        arena_printf(&report->arena, "%s more finding%s left out, to stay within %s; --format json lists them all",
                     COUNT_TEXT(findings), findings == 1 ? " is" : "s are", limit);
    if (report->arena.failed)
        report_no_memory(report);
    return text;
}
