#include "report/check/text_releases.h"

#include "policy/builtin.h"
#include "report/writer/table.h"

struct release_result {
    bool is_checked, is_incomplete;
    enum verdict_status status;
    struct tally tally;
};

/* A group of findings that one release or several have. */
struct shared_group {
    enum severity severity;
    enum rule_id rule;
    uint32_t number; /* in the order found */
    bool *is_in;     /* by release */
    uint32_t oldest;
    struct str text; /* the oldest's */
    const char *help;
    enum recipe_id recipe;
};

size_t family_size(const char *target)
{
    return builtin_at(builtin_index(str_from(target), false)).family;
}

static const char *version_of(uint32_t release)
{
    struct builtin target = builtin_at(release);
    return target.name[target.family] ? target.name + target.family + 1 : target.name;
}

/* `first` to `last` are neighbours. */
static void write_span(struct sink *sink, uint32_t first, uint32_t last)
{
    sink_text(sink, version_of(first));
    if (last > first)
        sink_printf(sink, "%s%s", last == first + 1 ? ", " : " to ", version_of(last));
}

typedef bool release_test(const void *context, uint32_t release);

static void write_spans(struct sink *sink, release_test *test, const void *context, uint32_t from)
{
    const char *separator = "";
    for (uint32_t release = from; release < builtin_count(); release++) {
        if (!test(context, release))
            continue;
        uint32_t first = release;
        while (release + 1 < builtin_count() && test(context, release + 1))
            release++;
        sink_text(sink, separator);
        write_span(sink, first, release);
        separator = ", ";
    }
}

static bool passes(const void *results, uint32_t release)
{
    const struct release_result *result = (const struct release_result *)results + release;
    return result->is_checked && result->status == VERDICT_PASS;
}

static bool fails(const void *results, uint32_t release)
{
    return ((const struct release_result *)results)[release].is_checked && !passes(results, release);
}

static bool has_group(const void *group, uint32_t release)
{
    return ((const struct shared_group *)group)->is_in[release];
}

static void put_field(struct sink *key, struct str field)
{
    sink_put(key, BYTES_OF(field.size));
    sink_put(key, field);
}

/* What the groups of two releases share if they are one problem. The digits of a statement are left out, since they
 * are where a release's name and its limits show. */
static void write_key(struct sink *key, const struct finding_group *group)
{
    sink_put(key, BYTES_OF(group->members[0]->rule));
    sink_put(key, BYTES_OF(group->members[0]->severity));
    for (uint32_t i = 0; i < group->count; i++) {
        const struct finding *member = group->members[i];
        const struct str fields[] = {member->graph, member->tensor,          member->node,
                                     member->op,    str_from(member->dtype), str_from(member->key)};
        for (size_t field = 0; field < COUNT_OF(fields); field++)
            put_field(key, fields[field]);
        for (const char *next = member->problem; next && *next; next++) {
            if (*next < '0' || *next > '9')
                sink_char(key, *next);
        }
        sink_char(key, '\n');
    }
}

/* NULL without memory. */
static struct shared_group *find_group(struct releases *releases, const struct finding_group *group, uint32_t release)
{
    struct sink key = {0};
    write_key(&key, group);
    uint32_t number = NO_INDEX;
    /* Two groups of one release stay apart, even if only digits tell them apart. */
    do {
        sink_char(&key, '+');
        number = key.failure ? NO_INDEX : intern(&releases->keys, sink_contents(&key));
    } while (number < releases->groups.count && releases->groups.items[number].is_in[release]);
    sink_free(&key);
    if (number < releases->groups.count)
        return &releases->groups.items[number];
    struct shared_group shared = {.severity = group->members[0]->severity,
                                  .rule = group->members[0]->rule,
                                  .number = number,
                                  .is_in = ARENA_NEW(&releases->arena, bool, builtin_count()),
                                  .oldest = NO_INDEX};
    bool ok = number == releases->groups.count && shared.is_in && VEC_PUSH(&releases->groups, shared);
    return ok ? &releases->groups.items[number] : NULL;
}

static bool add_group(struct releases *releases, bool color, const struct finding_group *group, uint32_t release)
{
    struct shared_group *shared = find_group(releases, group, release);
    if (!shared)
        return false;
    shared->is_in[release] = true;
    if (shared->oldest < release)
        return true;
    struct sink text = {0};
    const char *help = group->members[0]->help;
    text_write_group(&(struct report){.sink = &text, .color = color}, group);
    shared->oldest = release;
    shared->recipe = group->members[0]->recipe;
    shared->text = arena_copy(&releases->arena, sink_contents(&text));
    shared->help = help ? arena_copy(&releases->arena, str_from(help)).data : NULL;
    bool ok = !text.failure && !releases->arena.failed;
    sink_free(&text);
    return ok;
}

void releases_add(struct releases *releases, const struct check_report *check, const struct verdict *verdict)
{
    struct report *report = check->report;
    if (!releases->results)
        releases->results = ARENA_NEW(&releases->arena, struct release_result, builtin_count());
    if (!releases->results) {
        report_no_memory(report);
        return;
    }
    uint32_t release = builtin_index(str_from(verdict->policy->target), false);
    releases->results[release] =
        (struct release_result){true, verdict->coverage.incomplete, verdict->status, check->problems};
    releases->checked++;
    releases->passed += verdict->status == VERDICT_PASS;
    releases->has_findings |= tally_fails(&verdict->tally, SEVERITY_NOTE);
    releases->has_incomplete_pass |= verdict->status == VERDICT_PASS && verdict->coverage.incomplete;
    releases->run_time_values |= verdict->coverage.run_time_values;
    if (report->verbose)
        return;
    bool ok = true;
    for (uint32_t i = 0; ok && i < check->groups.list.count; i++)
        ok = add_group(releases, report->color, &check->groups.list.items[i], release);
    if (!ok)
        report_no_memory(report);
}

void releases_write_versions(const struct releases *releases, struct sink *sink, enum verdict_status status)
{
    write_spans(sink, status == VERDICT_PASS ? passes : fails, releases->results, 0);
}

static int compare_groups(const void *a, const void *b)
{
    const struct shared_group *first = a;
    const struct shared_group *second = b;
    if (first->severity != second->severity)
        return (int)second->severity - (int)first->severity;
    if (first->rule != second->rule)
        return (int)first->rule - (int)second->rule;
    return first->number < second->number ? -1 : 1;
}

static bool are_alike(const struct release_result *a, const struct release_result *b)
{
    return a->is_checked == b->is_checked && a->is_incomplete == b->is_incomplete && a->status == b->status &&
           memcmp(&a->tally, &b->tally, sizeof a->tally) == 0;
}

static void write_results(const struct releases *releases, struct report *report)
{
    static const struct column COLUMNS[] = {COLUMN("release"), COLUMN("result"), COLUMN("problems")};
    struct table table = TABLE_BEGIN(report, NULL, COLUMNS);
    for (uint32_t release = 0; release < builtin_count(); release++) {
        const struct release_result *result = &releases->results[release];
        if (!result->is_checked)
            continue;
        uint32_t first = release;
        while (release + 1 < builtin_count() && are_alike(result, &releases->results[release + 1]))
            release++;
        write_span(&table.text, first, release);
        table_built(&table);
        table_printf(&table, "%s%s", result->status == VERDICT_PASS ? "pass" : "FAIL",
                     result->is_incomplete ? ", incomplete" : "");
        tally_write(&table.text, &result->tally);
        table_built(&table);
    }
    table_end(&table);
}

void releases_write_findings(struct releases *releases, struct report *report)
{
    if (releases->groups.count)
        qsort(releases->groups.items, releases->groups.count, sizeof *releases->groups.items, compare_groups);
    for (uint32_t i = 0; i < releases->groups.count; i++) {
        const struct shared_group *group = &releases->groups.items[i];
        sink_put(report->sink, group->text);
        report_styled(report, STYLE_DIM, "  releases: ");
        write_spans(report->sink, has_group, group, 0);
        sink_char(report->sink, '\n');
        text_write_help(report, group->help, group->recipe);
    }
    sink_char(report->sink, '\n');
    write_results(releases, report);
}

void releases_write_oldest(const struct releases *releases, struct report *report)
{
    if (releases->passed == 0) {
        report_line(report, "None of these releases passes.");
        return;
    }
    uint32_t oldest = 0;
    while (!passes(releases->results, oldest))
        oldest++;
    sink_printf(report->sink, "The oldest of these releases that passes is %s%s", builtin_at(oldest).name,
                releases->results[oldest].is_incomplete ? " (incomplete)" : "");
    uint32_t later = 0;
    for (uint32_t release = oldest; release < builtin_count(); release++)
        later += fails(releases->results, release);
    if (later) {
        sink_text(report->sink, later == 1 ? ", but a later one fails: " : ", but later ones fail: ");
        write_spans(report->sink, fails, releases->results, oldest);
    }
    sink_text(report->sink, ".\n");
}

void releases_clear(struct releases *releases)
{
    interner_free(&releases->keys);
    VEC_FREE(&releases->groups);
    arena_free(&releases->arena);
    *releases = (struct releases){0};
}
