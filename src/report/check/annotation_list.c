#include "report/check/writer.h"

#include <stdio.h>

enum {
    NAMES_IN_A_GROUP = 3,
    GROUPS_PER_RULE = 10 /* of one model; the rest are counted in one more annotation */
};

/* Where the next annotations belong. */
struct origin {
    const char *path;
    const char *target; /* NULL unless the run has several */
    uint32_t rank;
};

static void free_annotations(annotation_vec *vec)
{
    for (uint32_t i = 0; i < vec->count; i++)
        free(vec->items[i].path);
    VEC_FREE(vec);
}

static int by_order(const void *left, const void *right)
{
    const struct annotation *a = left;
    const struct annotation *b = right;
    return (a->order > b->order) - (a->order < b->order);
}

static int by_priority(const void *left, const void *right)
{
    const struct annotation *a = left;
    const struct annotation *b = right;
    if (a->severity != b->severity)
        return a->severity > b->severity ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return by_order(a, b);
}

static void trim(struct annotation_list *list)
{
    annotation_vec *vec = &list->kept;
    uint32_t of_severity[SEVERITY_COUNT] = {0};
    uint32_t kept = 0;
    if (vec->count > 1)
        qsort(vec->items, vec->count, sizeof *vec->items, by_priority);
    for (uint32_t i = 0; i < vec->count; i++) {
        struct annotation annotation = vec->items[i];
        if (kept < list->limits.total && of_severity[annotation.severity]++ < list->limits.per_severity) {
            vec->items[kept++] = annotation;
        } else {
            list->left_out += annotation.findings;
            free(annotation.path);
        }
    }
    vec->count = kept;
}

static struct sink *start_message(struct annotation_list *list, const struct origin *origin)
{
    sink_clear(&list->scratch);
    if (origin->target)
        sink_printf(&list->scratch, "for %s: ", origin->target);
    return &list->scratch;
}

/* Takes the message from `list->scratch`. */
static bool add_annotation(struct annotation_list *list, annotation_vec *vec, struct origin *origin,
                           struct annotation annotation, const char *name)
{
    char message[ANNOTATION_MAX_BYTES];
    printable_short(sink_contents(&list->scratch), message, sizeof message);
    size_t path_size = strlen(origin->path) + 1;
    size_t message_size = strlen(message) + 1;
    annotation.path = malloc(path_size + message_size + strlen(name) + 1);
    if (!annotation.path || list->scratch.failure || !VEC_RESERVE(vec, 1)) {
        free(annotation.path);
        return false;
    }
    memcpy(annotation.path, origin->path, path_size);
    annotation.message = memcpy(annotation.path + path_size, message, message_size);
    annotation.name = memcpy(annotation.path + path_size + message_size, name, strlen(name) + 1);
    annotation.order = list->order++;
    annotation.rank = origin->rank++;
    vec->items[vec->count++] = annotation;
    if (list->kept.count >= 2 * list->limits.total)
        trim(list);
    return true;
}

static struct annotation annotation_of(const struct finding *finding)
{
    return (struct annotation){.rule = finding->rule,
                               .severity = finding->severity,
                               .line = finding->line,
                               .findings = 1,
                               .fingerprint = finding->fingerprint};
}

static bool add_finding(struct annotation_list *list, annotation_vec *vec, struct origin *origin,
                        const struct finding *finding)
{
    char name[520] = "";
    struct str subject = finding->node.data ? finding->node : finding->tensor;
    if (subject.size > 0)
        (void)snprintf(name, sizeof name, "%s%s%s", SHOWN(finding->graph), finding->graph.size ? "/" : "",
                       SHOWN(subject));
    finding_write_message(start_message(list, origin), finding);
    finding_write_recipe(&list->scratch, finding);
    return add_annotation(list, vec, origin, annotation_of(finding), name);
}

static bool add_single(struct annotation_list *list, struct origin origin, const struct finding *finding)
{
    if (list->grouped || finding->suppression != NOT_SUPPRESSED || finding->severity <= SEVERITY_NOTE)
        return true;
    if (list->singles.count < list->limits.total)
        return add_finding(list, &list->singles, &origin, finding);
    list->grouped = true;
    free_annotations(&list->singles);
    return true;
}

/* Its fingerprint is the least of its members', which most changes to the group leave alone. */
static struct annotation annotation_of_groups(const struct finding_group *groups, uint32_t count)
{
    struct annotation annotation = annotation_of(groups->members[0]);
    annotation.findings = 0;
    for (const struct finding_group *group = groups; group < groups + count; group++) {
        annotation.findings += group->count;
        for (uint32_t i = 0; i < group->count; i++)
            if (group->members[i]->fingerprint < annotation.fingerprint)
                annotation.fingerprint = group->members[i]->fingerprint;
    }
    return annotation;
}

/* For groups of one rule and severity. */
static bool add_groups(struct annotation_list *list, struct origin *origin, const struct finding_group *groups,
                       uint32_t count)
{
    uint32_t shown = count > GROUPS_PER_RULE + 1 ? GROUPS_PER_RULE : count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < shown; i++) {
        if (groups[i].count == 1) {
            ok = add_finding(list, &list->kept, origin, groups[i].members[0]);
            continue;
        }
        group_write_message(start_message(list, origin), &groups[i], NAMES_IN_A_GROUP);
        ok = add_annotation(list, &list->kept, origin, annotation_of_groups(&groups[i], 1), "");
    }
    if (!ok || shown == count)
        return ok;
    struct annotation rest = annotation_of_groups(groups + shown, count - shown);
    sink_printf(start_message(list, origin), "%s more findings of this rule; --format json lists them all",
                COUNT_TEXT(rest.findings));
    return add_annotation(list, &list->kept, origin, rest, "");
}

static bool same_kind(const struct finding_group *a, const struct finding_group *b)
{
    return a->members[0]->rule == b->members[0]->rule && a->members[0]->severity == b->members[0]->severity;
}

bool annotations_add(struct annotation_list *list, const struct verdict *verdict, const struct finding_groups *groups,
                     bool names_target)
{
    struct origin origin = {.path = verdict->paths.repository, .target = names_target ? verdict->policy->target : NULL};
    bool ok = true;
    for (uint32_t i = 0; ok && !list->grouped && i < verdict->findings.list.count; i++)
        ok = add_single(list, origin, &verdict->findings.list.items[i]);
    for (uint32_t first = 0, end = 0; ok && first < groups->list.count; first = end) {
        while (end < groups->list.count && same_kind(&groups->list.items[first], &groups->list.items[end]))
            end++;
        ok = add_groups(list, &origin, &groups->list.items[first], end - first);
    }
    return ok;
}

/* Puts the single errors and warnings in place of their groups. */
static bool ungroup(struct annotation_list *list)
{
    annotation_vec *vec = &list->kept;
    if (!VEC_RESERVE(vec, list->singles.count))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vec->count; i++) {
        if (vec->items[i].severity == SEVERITY_NOTE)
            vec->items[kept++] = vec->items[i];
        else
            free(vec->items[i].path);
    }
    for (uint32_t i = 0; i < list->singles.count; i++)
        vec->items[kept++] = list->singles.items[i];
    vec->count = kept;
    list->singles.count = 0;
    return true;
}

bool annotations_end(struct annotation_list *list, const struct run_summary *summary)
{
    struct origin origin = {0};
    struct arena arena = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < summary->findings.list.count; i++) {
        const struct finding *finding = &summary->findings.list.items[i];
        arena_reset(&arena);
        origin.path = run_finding_path(&arena, summary, finding);
        ok = !arena.failed && add_single(list, origin, finding) && add_finding(list, &list->kept, &origin, finding);
    }
    arena_free(&arena);
    ok = ok && (list->grouped || ungroup(list));
    trim(list);
    return ok;
}

void annotations_restore_order(struct annotation_list *list, uint32_t count)
{
    if (count > 1)
        qsort(list->kept.items, count, sizeof *list->kept.items, by_order);
}

void annotations_free(struct annotation_list *list)
{
    free_annotations(&list->kept);
    free_annotations(&list->singles);
    sink_free(&list->scratch);
}

const char *left_out_text(struct report *report, int64_t findings, const char *limit)
{
    return arena_printf(&report->arena, "%s more finding%s left out, to stay within %s; --format json lists them all",
                        COUNT_TEXT(findings), findings == 1 ? " is" : "s are", limit);
}
