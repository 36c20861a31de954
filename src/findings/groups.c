#include "findings/groups.h"

#include "base/number_text.h"
#include "base/printable.h"

/* A list keeps one copy of equal texts, and a rule gives the same literal each time, so addresses tell them apart. */
struct group_key {
    const char *dtype, *op, *plural, *help;
    enum rule_id rule;
    uint16_t severity, recipe;
};

static int compare_groups(const void *a, const void *b)
{
    const struct finding *first = ((const struct finding_group *)a)->members[0];
    const struct finding *second = ((const struct finding_group *)b)->members[0];
    if (first->severity != second->severity)
        return first->severity > second->severity ? -1 : 1;
    return first->rule != second->rule ? COMPARE(first->rule, second->rule) : COMPARE(first, second);
}

static bool shares_operator(const struct finding *finding)
{
    return finding_is_about_node(finding) && !finding->groups_across_operators;
}

static bool add_member(struct finding_groups *groups, struct interner *keys, const struct finding *finding,
                       bool by_headline)
{
    struct group_key key = {finding->dtype,
                            shares_operator(finding) ? finding->op.data : NULL,
                            finding->plural,
                            finding->help,
                            finding->rule,
                            (uint16_t)finding->severity,
                            (uint16_t)finding->recipe};
    if (by_headline && finding->headline)
        key = (struct group_key){.plural = finding->headline, .severity = key.severity, .recipe = key.recipe};
    uint32_t number = intern(keys, BYTES_OF(key));
    if (number == NO_INDEX || (number == groups->list.count && !VEC_PUSH(&groups->list, (struct finding_group){0})))
        return false;
    struct finding_group *group = &groups->list.items[number];
    if (group->count == group->capacity && !vec_grow((void *)&group->members, &group->capacity,
                                                     (uint64_t)group->count + 1, sizeof(const struct finding *)))
        return false;
    group->members[group->count++] = finding;
    return true;
}

bool finding_groups_build(const struct findings *findings, struct finding_groups *out_groups)
{
    *out_groups = (struct finding_groups){0};
    struct interner keys = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < findings->list.count; i++)
        ok = findings->list.items[i].suppression != NOT_SUPPRESSED ||
             add_member(out_groups, &keys, &findings->list.items[i], true);
    interner_free(&keys);
    if (!ok)
        finding_groups_free(out_groups);
    VEC_SORT(&out_groups->list, compare_groups);
    return ok;
}

bool finding_group_split(const struct finding_group *group, struct finding_groups *out_parts)
{
    *out_parts = (struct finding_groups){0};
    struct interner keys = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < group->count; i++)
        ok = add_member(out_parts, &keys, group->members[i], false);
    interner_free(&keys);
    if (!ok)
        finding_groups_free(out_parts);
    return ok;
}

void finding_groups_free(struct finding_groups *groups)
{
    for (uint32_t i = 0; i < groups->list.count; i++)
        free((void *)groups->list.items[i].members);
    VEC_FREE(&groups->list);
}

static void write_count(struct sink *sink, const struct finding_group *group)
{
    const struct finding *first = group->members[0];
    const char *noun = first->noun ? first->noun : "finding";
    for (uint32_t i = 1; first->noun && i < group->count; i++) {
        if (!group->members[i]->noun || strcmp(group->members[i]->noun, first->noun) != 0)
            noun = "tensor";
    }
    sink_printf(sink, "%s ", COUNT_TEXT(group->count));
    if (shares_operator(first) && first->op.size)
        sink_printf(sink, "%s ", SHOWN(first->op));
    sink_printf(sink, "%ss", noun);
}

void group_write_part(struct sink *sink, const struct finding_group *group)
{
    const struct finding *first = group->members[0];
    if (group->count == 1) {
        finding_write_statement(sink, first);
        return;
    }
    write_count(sink, group);
    if (first->plural) {
        sink_printf(sink, " %s", first->plural);
        return;
    }
    struct str summary = str_trim(str_from(rule_info(first->rule)->summary), ".");
    sink_printf(sink, " where %c", ascii_lower(summary.data[0]));
    sink_put(sink, str_after(summary, 1));
}

void group_write_headline(struct sink *sink, const struct finding_group *group)
{
    if (group->count > 1 && group->members[0]->headline)
        sink_printf(sink, "%s (%s findings)", group->members[0]->headline, COUNT_TEXT(group->count));
    else
        group_write_part(sink, group);
}

void group_write_message(struct sink *sink, const struct finding_group *group, uint32_t names)
{
    const struct finding *first = group->members[0];
    uint32_t listed = group->count > 1 ? group->count : 0; /* the headline names a lone one */
    uint32_t shown = names < listed ? names : listed;
    group_write_headline(sink, group);
    for (uint32_t i = 0; i < shown; i++) {
        const struct finding *member = group->members[i];
        if (member->plural && member->noun) {
            sink_printf(sink, "%s'%s'", i ? ", " : ": ", SHOWN(finding_subject(member)));
        } else {
            sink_text(sink, i ? "; " : ": ");
            finding_write_statement(sink, member);
        }
    }
    if (shown && shown < listed)
        sink_printf(sink, " and %s more", COUNT_TEXT(group->count - shown));
    if (first->help)
        sink_printf(sink, "; %s", first->help);
    finding_write_recipe(sink, first);
}
