#include "audit/baseline/baseline.h"

#include "audit/repository_paths.h"

enum {
    LONGEST_TEXT = 16384
};

/* A very long name is cut, and ends in a hash of the whole, so that no entry passes the reader's limit. */
static struct str stored_form(struct baseline *baseline, struct str text)
{
    struct sink *form = &baseline->scratch;
    sink_clear(form);
    printable_write(form, text);
    if (form->size > LONGEST_TEXT) {
        sink_clear(form);
        sink_printf(form, "%s#%016llx", SHOWN(text), (unsigned long long)hash_bytes((struct hash_key){0}, text));
    }
    baseline->failed |= form->failure != 0;
    return sink_contents(form);
}

static uint32_t text_id(struct baseline *baseline, struct str text, bool add)
{
    text = stored_form(baseline, text);
    return add ? intern(&baseline->texts, text) : intern_find(&baseline->texts, text);
}

/* As text_id, but a long name that many findings of a verdict share is read once. */
static uint32_t name_id_of(struct baseline *baseline, struct str name, bool add)
{
    if (name.size < LONG_NAME || !baseline->verdicts)
        return text_id(baseline, name, add);
    uint32_t row = intern(&baseline->long_names, BYTES_OF(name));
    baseline->failed |= row == NO_INDEX || (row == baseline->long_ids.count &&
                                            !VEC_PUSH(&baseline->long_ids, text_id(baseline, name, add)));
    return baseline->failed ? NO_INDEX : baseline->long_ids.items[row];
}

/* False if `add` is false and the baseline has no such text. */
static bool identify(struct baseline *baseline, const struct str *texts, bool add, struct baseline_identity *out)
{
    for (enum baseline_field field = 0; field < BASELINE_FIELDS; field++) {
        out->texts[field] = NO_INDEX;
        if (!texts[field].data)
            continue;
        out->texts[field] = (field > BASELINE_RULE ? name_id_of : text_id)(baseline, texts[field], add);
        if (out->texts[field] == NO_INDEX)
            return false;
    }
    return !baseline->failed;
}

struct baseline_entry *baseline_entry(struct baseline *baseline, const struct str *texts)
{
    struct baseline_entry entry = {.figure = -1, .highest = -1};
    uint32_t id = identify(baseline, texts, true, &entry.identity) && VEC_RESERVE(&baseline->entries, 1)
                      ? intern(&baseline->identities, BYTES_OF(entry.identity))
                      : NO_INDEX;
    if (id == NO_INDEX) {
        baseline->failed = true;
        return NULL;
    }
    if (id == baseline->entries.count)
        baseline->entries.items[baseline->entries.count++] = entry;
    return &baseline->entries.items[id];
}

static struct baseline_entry *find_entry(struct baseline *baseline, const struct str *texts)
{
    struct baseline_identity identity;
    uint32_t id =
        identify(baseline, texts, false, &identity) ? intern_find(&baseline->identities, BYTES_OF(identity)) : NO_INDEX;
    return id == NO_INDEX ? NULL : &baseline->entries.items[id];
}

static void describe_verdict(struct baseline *baseline, struct arena *arena, const struct verdict *verdict,
                             struct str *texts)
{
    baseline->verdicts++;
    interner_free(&baseline->long_names);
    baseline->long_ids.count = 0;
    texts[BASELINE_MODEL] = str_from(path_between(arena, baseline->folder, verdict->paths.absolute));
    texts[BASELINE_TARGET] = str_from(verdict->policy->target);
    baseline->failed |= arena->failed;
}

static void describe_finding(const struct finding *finding, struct str *texts)
{
    texts[BASELINE_RULE] = str_from(rule_info(finding->rule)->id);
    texts[BASELINE_GRAPH] = finding->graph;
    texts[BASELINE_TENSOR] = finding->tensor;
    texts[BASELINE_NODE] = finding->node;
    texts[BASELINE_OP] = finding->op;
    texts[BASELINE_DTYPE] = str_from(finding->dtype);
    texts[BASELINE_KEY] = str_from(finding->key);
}

static int64_t figure_of(const struct finding *finding)
{
    return finding->figure == SIZE_OVERFLOW ? INT64_MAX : finding->figure;
}

static void count_found(const struct baseline *baseline, struct baseline_entry *entry)
{
    entry->found = entry->found_in == baseline->verdicts ? entry->found + 1 : 1;
    entry->found_in = baseline->verdicts;
}

static void add_help(struct findings *findings, struct finding *finding, const char *remark)
{
    finding->help = finding->help ? findings_printf(findings, "%s (%s)", finding->help, remark) : remark;
}

/* Whether the finding's figure is worse than `*out_accepted`, which it sets to the entry's. */
static bool has_worsened(const struct finding *finding, const struct baseline_entry *entry, int64_t *out_accepted)
{
    bool by_highest =
        finding->figure_kind == FIGURE_FLOOR || (finding->figure_kind == FIGURE_EXTENT && entry->figure < 0);
    *out_accepted = by_highest ? entry->highest : entry->figure;
    if (*out_accepted < 0 && finding->figure_kind != FIGURE_LIMIT)
        return false;
    return finding->figure_kind == FIGURE_FLOOR ? finding->figure < *out_accepted : figure_of(finding) > *out_accepted;
}

/* Suppresses the finding unless it has got worse. A severity that the policy's `rules` raised does not count as worse.
 */
static void cover(struct verdict *verdict, struct finding *finding, const struct baseline_entry *entry)
{
    struct findings *findings = &verdict->findings;
    int64_t accepted = 0;
    if (entry->found > entry->count)
        return;
    if (has_worsened(finding, entry, &accepted))
        add_help(findings, finding,
                 accepted < 0 || finding->figure == INT32_MAX
                     ? "the baseline accepts only a lesser case"
                     : findings_printf(findings, "it has %s to %s from the baseline's %s",
                                       finding->figure_kind == FIGURE_FLOOR ? "fallen" : "grown",
                                       COUNT_TEXT(finding->figure), COUNT_TEXT(accepted)));
    else if (finding->severity > entry->severity && !verdict->policy->severity_is_set[finding->rule])
        add_help(findings, finding,
                 findings_printf(findings, "the baseline accepts it only as a %s", severity_name(entry->severity)));
    else
        finding->suppression = SUPPRESSED_BY_BASELINE;
}

/* Ids of texts. For the model as a whole, `graph` and `subject` are NO_INDEX. */
struct baseline_place {
    uint32_t model, target, graph, subject;
};

static struct baseline_place whole_model(const struct baseline_identity *identity)
{
    return (struct baseline_place){identity->texts[BASELINE_MODEL], identity->texts[BASELINE_TARGET], NO_INDEX,
                                   NO_INDEX};
}

static void note_place(struct baseline *baseline, struct baseline_place place, rule_set unjudged)
{
    uint32_t id = intern(&baseline->places, BYTES_OF(place));
    if (id < baseline->unjudged.count)
        baseline->unjudged.items[id] |= unjudged;
    else
        baseline->failed |= id == NO_INDEX || !VEC_PUSH(&baseline->unjudged, unjudged);
}

/* Notes which rules could not judge the model, or a tensor or limit of it that some entry names. */
static void note_places(struct baseline *baseline, const struct verdict *verdict, struct baseline_place place)
{
    note_place(baseline, place, verdict->unjudged);
    for (uint32_t i = 0; i < verdict->blind_spots.count && !baseline->failed; i++) {
        const struct blind_spot *spot = &verdict->blind_spots.items[i];
        place.graph = spot->graph.data ? name_id_of(baseline, spot->graph, false) : NO_INDEX;
        place.subject = name_id_of(baseline, spot->subject, false);
        if (place.subject != NO_INDEX && (place.graph != NO_INDEX || !spot->graph.data))
            note_place(baseline, place, spot->rules);
    }
}

void baseline_match(struct baseline *baseline, struct verdict *verdict, bool suppress)
{
    struct arena arena = {0};
    struct str texts[BASELINE_FIELDS] = {0};
    struct baseline_identity identity;
    describe_verdict(baseline, &arena, verdict, texts);
    bool listed = identify(baseline, texts, false, &identity);
    if (listed)
        note_places(baseline, verdict, whole_model(&identity));
    for (uint32_t i = 0; listed && i < verdict->findings.list.count; i++) {
        struct finding *finding = &verdict->findings.list.items[i];
        describe_finding(finding, texts);
        struct baseline_entry *entry = find_entry(baseline, texts);
        if (entry)
            count_found(baseline, entry);
        if (entry && suppress && finding->suppression == NOT_SUPPRESSED)
            cover(verdict, finding, entry);
    }
    arena_free(&arena);
}

void baseline_accept(struct baseline *baseline, struct verdict *verdict)
{
    struct arena arena = {0};
    struct str texts[BASELINE_FIELDS] = {0};
    describe_verdict(baseline, &arena, verdict, texts);
    for (uint32_t i = 0; i < verdict->findings.list.count; i++) {
        struct finding *finding = &verdict->findings.list.items[i];
        if (finding->suppression == SUPPRESSED_BY_WAIVER)
            continue;
        describe_finding(finding, texts);
        struct baseline_entry *entry = baseline_entry(baseline, texts);
        if (!entry)
            break;
        count_found(baseline, entry);
        entry->count = entry->found > entry->count ? entry->found : entry->count;
        entry->figure = figure_of(finding) > entry->figure ? figure_of(finding) : entry->figure;
        entry->severity = finding->severity > entry->severity ? finding->severity : entry->severity;
        finding->suppression = SUPPRESSED_BY_BASELINE;
    }
    arena_free(&arena);
}

static struct str text_of(const struct baseline *baseline, const struct baseline_entry *entry,
                          enum baseline_field field)
{
    uint32_t id = entry->identity.texts[field];
    return id == NO_INDEX ? (struct str){0} : baseline->texts.keys.items[id];
}

/* For a model that the run audited. A rule of a later release is one that it did not judge. */
static bool rule_was_judged(const struct baseline *baseline, const struct baseline_entry *entry, rule_set unjudged)
{
    const uint32_t *texts = entry->identity.texts;
    struct baseline_place place = whole_model(&entry->identity);
    place.graph = texts[BASELINE_GRAPH];
    uint32_t subjects[] = {texts[texts[BASELINE_TENSOR] == NO_INDEX ? BASELINE_KEY : BASELINE_TENSOR],
                           texts[BASELINE_NODE]};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        place.subject = subjects[i];
        uint32_t spot = intern_find(&baseline->places, BYTES_OF(place));
        unjudged |= spot < baseline->unjudged.count ? baseline->unjudged.items[spot] : 0;
    }
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
        if (str_is(text_of(baseline, entry, BASELINE_RULE), rule_info(rule)->id))
            return !(unjudged & RULE_BIT(rule));
    return false;
}

/* Whether the run would have met the entry's finding, were it still there. */
static bool was_judged(struct baseline *baseline, struct run_coverage *coverage, const struct baseline_entry *entry)
{
    struct baseline_place place = whole_model(&entry->identity);
    uint32_t audited = intern_find(&baseline->places, BYTES_OF(place));
    if (audited < baseline->unjudged.count)
        return rule_was_judged(baseline, entry, baseline->unjudged.items[audited]);
    struct str model = text_of(baseline, entry, BASELINE_MODEL);
    struct arena arena = {0};
    /* An escaped path is not the file's name, so that finding no such file proves nothing. */
    bool gone = !str_contains(model, "\\") &&
                run_coverage_is_gone(coverage, path_absolute(&arena, baseline->folder, model.data));
    baseline->failed |= arena.failed;
    arena_free(&arena);
    return gone;
}

int64_t baseline_count_fixed(struct baseline *baseline, struct run_coverage *coverage)
{
    int64_t fixed = 0;
    for (uint32_t i = 0; i < baseline->entries.count; i++) {
        const struct baseline_entry *entry = &baseline->entries.items[i];
        if (entry->found < entry->count && was_judged(baseline, coverage, entry))
            fixed += entry->count - entry->found;
    }
    return fixed;
}

void baseline_carry_over(struct baseline *baseline, struct run_coverage *coverage, struct baseline *to)
{
    struct arena arena = {0};
    for (uint32_t i = 0; i < baseline->entries.count && !to->failed; i++) {
        const struct baseline_entry *entry = &baseline->entries.items[i];
        if (was_judged(baseline, coverage, entry))
            continue;
        struct str texts[BASELINE_FIELDS];
        for (enum baseline_field field = 0; field < BASELINE_FIELDS; field++)
            texts[field] = text_of(baseline, entry, field);
        arena_reset(&arena);
        if (strcmp(to->folder, baseline->folder) != 0)
            texts[BASELINE_MODEL] = str_from(
                path_between(&arena, to->folder, path_absolute(&arena, baseline->folder, texts[BASELINE_MODEL].data)));
        struct baseline_entry *copy = baseline_entry(to, texts);
        if (copy && copy->count == 0)
            *copy = (struct baseline_entry){.identity = copy->identity,
                                            .severity = entry->severity,
                                            .figure = entry->figure,
                                            .count = entry->count};
        else if (copy && entry->figure > copy->figure) /* the run measured only a part */
            copy->figure = entry->figure;
    }
    to->failed |= arena.failed || baseline->failed;
    arena_free(&arena);
}

void baseline_free(struct baseline *baseline)
{
    interner_free(&baseline->texts);
    interner_free(&baseline->identities);
    VEC_FREE(&baseline->entries);
    interner_free(&baseline->places);
    VEC_FREE(&baseline->unjudged);
    interner_free(&baseline->long_names);
    VEC_FREE(&baseline->long_ids);
    sink_free(&baseline->scratch);
}
