#include "audit/waivers/match.h"

#include "audit/repository_paths.h"
#include "base/glob.h"

/* The text of a finding that a glob is for. There is one ON_MODEL for each of the matcher's folders. */
enum {
    ON_TENSOR,
    ON_NODE,
    ON_MODEL
};

/* Valid to the end of the enclosing block. */
#define START_KEY(rule, field, start) start_key(rule, field, start, (char[2 + WAIVER_LONGEST_START]){0})
static struct str start_key(enum rule_id rule, uint32_t field, struct str start, char *space)
{
    space[0] = (char)rule;
    space[1] = (char)field;
    if (start.size)
        memcpy(space + 2, start.data, start.size);
    return (struct str){space, 2 + start.size};
}

static struct str plain_start(struct str glob)
{
    size_t size = glob.data ? strcspn(glob.data, GLOB_SPECIALS) : 0;
    /* In a path, `**` may stand for no folder at all, and then the slash before it is not there. */
    size -= size > 0 && glob.data[size - 1] == '/';
    return (struct str){glob.data, size < WAIVER_LONGEST_START ? size : WAIVER_LONGEST_START};
}

bool waiver_fits_target(const struct waiver *waiver, const struct policy *policy)
{
    return !waiver->target.data || builtin_matches(waiver->target, policy->target);
}

bool waiver_matcher_build(struct waiver_matcher *matcher)
{
    for (uint32_t number = 0; number < matcher->policy->waivers.count; number++) {
        const struct waiver *waiver = &matcher->policy->waivers.items[number];
        if (!waiver_fits_target(waiver, matcher->policy)) {
            if (!VEC_PUSH(&matcher->previous, NO_INDEX))
                return false;
            continue;
        }
        const struct str starts[] = {plain_start(waiver->tensor), plain_start(waiver->node),
                                     plain_start(waiver->model)};
        uint32_t best = starts[ON_NODE].size > starts[ON_TENSOR].size ? ON_NODE : ON_TENSOR;
        best = starts[ON_MODEL].size > starts[best].size ? ON_MODEL : best;
        uint32_t folder = intern(&matcher->folders, str_from(waiver->folder));
        uint32_t field = best == ON_MODEL ? ON_MODEL + folder : best;
        uint32_t id = intern(&matcher->starts, START_KEY(waiver->rule, field, starts[best]));
        if (folder == NO_INDEX || id == NO_INDEX ||
            (id == matcher->last.count && !VEC_PUSH(&matcher->last, NO_INDEX)) ||
            !VEC_PUSH(&matcher->previous, matcher->last.items[id]))
            return false;
        matcher->last.items[id] = number;
        matcher->has_start[starts[best].size] = true;
    }
    return true;
}

bool waiver_matcher_set_model(struct waiver_matcher *matcher, struct arena *arena, const char *absolute_path)
{
    for (uint32_t i = 0; i < matcher->folders.keys.count; i++)
        matcher->model_paths[i] = str_from(path_between(arena, matcher->folders.keys.items[i].data, absolute_path));
    return !arena->failed;
}

/* A name pasted from a report matches itself, even if it holds brackets. */
static bool name_matches(struct str glob, struct str name)
{
    return !glob.data || (name.data && (str_equal(glob, name) || glob_match_name(glob, name)));
}

static bool matches(const struct waiver_matcher *matcher, const struct waiver *waiver, const struct finding *finding)
{
    if (!name_matches(waiver->tensor, finding->tensor) || !name_matches(waiver->node, finding->node) ||
        !name_matches(waiver->dtype, str_from(finding->dtype)))
        return false;
    struct str path = matcher->model_paths[intern_find(&matcher->folders, str_from(waiver->folder))];
    return !waiver->model.data || str_equal(waiver->model, path) || glob_match_path(waiver->model, path);
}

void waiver_matcher_find(const struct waiver_matcher *matcher, const struct finding *finding, waiver_visit_fn *visit,
                         void *context)
{
    const struct str names[] = {[ON_TENSOR] = finding->tensor, [ON_NODE] = finding->node};
    for (uint32_t field = 0; field < ON_MODEL + matcher->folders.keys.count; field++) {
        struct str text = field < ON_MODEL ? names[field] : matcher->model_paths[field - ON_MODEL];
        for (struct str start = {text.data, 0}; start.size <= text.size && start.size <= WAIVER_LONGEST_START;
             start.size++) {
            uint32_t id = matcher->has_start[start.size]
                              ? intern_find(&matcher->starts, START_KEY(finding->rule, field, start))
                              : NO_INDEX;
            for (uint32_t w = id == NO_INDEX ? id : matcher->last.items[id]; w != NO_INDEX;
                 w = matcher->previous.items[w])
                if (matches(matcher, &matcher->policy->waivers.items[w], finding))
                    visit(context, w);
        }
    }
}

void waiver_matcher_free(struct waiver_matcher *matcher)
{
    interner_free(&matcher->folders);
    interner_free(&matcher->starts);
    VEC_FREE(&matcher->last);
    VEC_FREE(&matcher->previous);
}
