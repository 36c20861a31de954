#include "audit/waivers/index.h"

#include "audit/repository_paths.h"
#include "base/glob.h"

enum field {
    ON_MODEL,
    ON_TENSOR,
    ON_NODE,
    ON_DTYPE,
    FIELDS
};

#define WHOLE UINT32_MAX
#define LONGEST_INNER 64

struct form {
    uint32_t rule, folder;
    struct fixed_ends {
        uint32_t start; /* or WHOLE */
        uint32_t end;
    } fields[FIELDS];
    uint32_t inner_field, inner_size; /* of a part that may stand anywhere; 0 for none */
};

static struct fixed_ends fixed_ends(struct str glob, enum field field)
{
    if (!glob.data)
        return (struct fixed_ends){0};
    size_t start = strcspn(glob.data, GLOB_SPECIALS);
    if (start == glob.size)
        return (struct fixed_ends){.start = WHOLE};
    size_t end = 0;
    while (!strchr(GLOB_SPECIALS, glob.data[glob.size - 1 - end]))
        end++;
    /* `**` may stand for no folder at all, and then the slash beside it is not in the path. */
    if (field == ON_MODEL && start > 0 && glob.data[start - 1] == '/')
        start--;
    if (field == ON_MODEL && end > 0 && glob.data[glob.size - end] == '/')
        end--;
    return (struct fixed_ends){(uint32_t)start, (uint32_t)end};
}

/* The longest plain text between two wildcards, if it says more than the glob's ends do. */
static struct str inner_part(struct str glob, enum field field, struct fixed_ends ends)
{
    struct str longest = {0};
    if (!glob.data || ends.start == WHOLE || strpbrk(glob.data, "[]\\"))
        return longest;
    for (const char *rest = glob.data; *rest; rest += strspn(rest, "*?")) {
        struct str part = {rest, strcspn(rest, "*?")};
        rest += part.size;
        part = field == ON_MODEL ? str_trim(part, "/") : part;
        longest = part.size > longest.size ? part : longest;
    }
    if (longest.size <= (size_t)ends.start + ends.end)
        return (struct str){0};
    return str_after(longest, longest.size > LONGEST_INNER ? longest.size - LONGEST_INNER : 0);
}

/* Leaves the start of the bucket's name in `index->key`. False if a text is too short for the form. */
static bool make_key(struct waiver_index *index, uint32_t form_id, const struct form *form, const struct str *texts)
{
    sink_clear(&index->key);
    sink_put(&index->key, BYTES_OF(form_id));
    for (enum field field = 0; field < FIELDS; field++) {
        struct str text = texts[field];
        size_t start = form->fields[field].start == WHOLE ? text.size : form->fields[field].start;
        size_t end = form->fields[field].end;
        if (start > text.size || end > text.size)
            return false;
        sink_put(&index->key, (struct str){text.data, start});
        sink_put(&index->key, str_after(text, text.size - end));
        sink_char(&index->key, '\0');
    }
    return true;
}

static bool file_waiver(struct waiver_index *index, uint32_t number)
{
    const struct waiver *waiver = &index->policy->waivers.items[number];
    const struct str globs[FIELDS] = {waiver->model, waiver->tensor, waiver->node, waiver->dtype};
    struct form form = {.rule = waiver->rule, .folder = intern(&index->folders, str_from(waiver->folder))};
    struct str inner = {0};
    for (enum field field = 0; field < FIELDS; field++) {
        form.fields[field] = fixed_ends(globs[field], field);
        struct str part = inner_part(globs[field], field, form.fields[field]);
        if (part.size > inner.size) {
            inner = part;
            form.inner_field = field;
            form.inner_size = (uint32_t)part.size;
        }
    }

    uint32_t known = index->forms.keys.count;
    uint32_t form_id = form.folder < POLICY_MAX_FILES ? intern(&index->forms, BYTES_OF(form)) : NO_INDEX;
    if (form_id == NO_INDEX || (form_id == known && !VEC_PUSH(&index->forms_of_rule[waiver->rule], form_id)))
        return false;
    make_key(index, form_id, &form, globs);
    sink_put(&index->key, inner);
    uint32_t id = index->key.failure ? NO_INDEX : intern(&index->keys, sink_contents(&index->key));
    if (id == NO_INDEX ||
        (id == index->buckets.count && !VEC_PUSH(&index->buckets, (struct waiver_bucket){.first = NO_INDEX})) ||
        !VEC_PUSH(&index->next_in_bucket, index->buckets.items[id].first))
        return false;
    index->buckets.items[id].first = number;
    return true;
}

bool waiver_index_build(struct waiver_index *index)
{
    for (uint32_t i = 0; i < index->policy->waivers.count; i++)
        if (!file_waiver(index, i))
            return false;
    return true;
}

bool waiver_index_set_model(struct waiver_index *index, struct arena *arena, const char *absolute_path)
{
    for (uint32_t i = 0; i < index->folders.keys.count; i++)
        index->model_paths[i] = path_between(arena, index->folders.keys.items[i].data, absolute_path);
    return !arena->failed;
}

/* A name pasted from a report matches itself, even if it holds brackets. */
static bool name_matches(struct str glob, struct str name)
{
    return !glob.data || (name.data && (str_equal(glob, name) || glob_match_name(glob, name)));
}

static bool matches(const struct waiver *waiver, const struct str *texts)
{
    return name_matches(waiver->tensor, texts[ON_TENSOR]) && name_matches(waiver->node, texts[ON_NODE]) &&
           name_matches(waiver->dtype, texts[ON_DTYPE]) &&
           (!waiver->model.data || str_equal(waiver->model, texts[ON_MODEL]) ||
            glob_match_path(waiver->model, texts[ON_MODEL]));
}

/* The first waiver of the bucket that `index->key` names; NO_INDEX if there is none, or this search has had it. */
static uint32_t open_bucket(struct waiver_index *index)
{
    uint32_t id = intern_find(&index->keys, sink_contents(&index->key));
    if (id == NO_INDEX || index->buckets.items[id].last_search == index->searches)
        return NO_INDEX;
    index->buckets.items[id].last_search = index->searches;
    return index->buckets.items[id].first;
}

static void search_form(struct waiver_index *index, uint32_t form_id, struct str *texts, waiver_visit_fn *visit,
                        void *context)
{
    struct form form;
    memcpy(&form, index->forms.keys.items[form_id].data, sizeof form);
    texts[ON_MODEL] = str_from(index->model_paths[form.folder]);
    struct str outer = form.inner_size ? texts[form.inner_field] : STR("");
    if (!make_key(index, form_id, &form, texts))
        return;
    size_t ends_size = index->key.size;
    for (size_t offset = 0; offset + form.inner_size <= outer.size; offset++) {
        index->key.size = ends_size;
        sink_put(&index->key, (struct str){outer.data + offset, form.inner_size});
        for (uint32_t w = open_bucket(index); w != NO_INDEX; w = index->next_in_bucket.items[w])
            if (matches(&index->policy->waivers.items[w], texts))
                visit(context, w);
    }
}

bool waiver_index_find(struct waiver_index *index, const struct finding *finding, waiver_visit_fn *visit, void *context)
{
    struct str texts[FIELDS] = {
        [ON_TENSOR] = finding->tensor, [ON_NODE] = finding->node, [ON_DTYPE] = str_from(finding->dtype)};
    index->searches++;
    for (uint32_t i = 0; i < index->forms_of_rule[finding->rule].count; i++)
        search_form(index, index->forms_of_rule[finding->rule].items[i], texts, visit, context);
    return !index->key.failure;
}

void waiver_index_free(struct waiver_index *index)
{
    interner_free(&index->folders);
    interner_free(&index->forms);
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
        VEC_FREE(&index->forms_of_rule[rule]);
    interner_free(&index->keys);
    VEC_FREE(&index->buckets);
    VEC_FREE(&index->next_in_bucket);
    sink_free(&index->key);
}
