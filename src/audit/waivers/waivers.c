#include "audit/waivers/waivers.h"

#include <stdio.h>

#include "audit/waivers/match.h"
#include "base/os/files.h"
#include "base/path.h"

/* What the run has learnt of one waiver, under all the policies that hold it. */
struct waiver_use {
    const struct waiver *waiver;
    int64_t matches;
    const char *models_folder; /* holds every model that it was applied to */
    bool unjudged; /* --target replaced its policy's target, or its rule could not judge all of some model */
    bool targets_are_given, met_its_target;
    enum severity if_unused, if_expired;
};

struct policy_waivers {
    struct waiver_matcher matcher;
    uint32_t *uses; /* by waiver */
    rule_set unjudged;
    const char *models_folder;
};

static bool is_expired(const struct waivers *waivers, const struct waiver *waiver)
{
    return waiver->expires != 0 && waiver->expires < waivers->today;
}

static const char *common_folder(struct arena *arena, const char *folder, const char *path)
{
    while (path_has_parent(folder) && !path_is_within(folder, path))
        folder = path_folder(arena, folder);
    return folder;
}

static void raise_severity(const struct waivers *waivers, const struct policy *policy, enum rule_id rule,
                           enum severity *severity)
{
    enum severity wanted = policy->severity_is_set[rule] ? policy->severity[rule] : rule_info(rule)->severity;
    *severity = wanted > *severity && !waivers->ignored[rule] ? wanted : *severity;
}

static bool register_uses(struct waivers *waivers, const struct policy *policy, uint32_t *out_uses)
{
    char real[OS_PATH_SIZE];
    const char *file = NULL;
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        if (i == 0 || waiver->file != waiver[-1].file)
            file = os_real_path(waiver->file, real) ? real : waiver->file;
        char place[OS_PATH_SIZE + 32];
        (void)snprintf(place, sizeof place, "%d:%d:%s", waiver->line, waiver->column, file);
        uint32_t id = out_uses[i] =
            VEC_RESERVE(&waivers->uses, 1) ? intern(&waivers->places, str_from(place)) : NO_INDEX;
        if (id == NO_INDEX ||
            (id == waivers->uses.count && !VEC_PUSH(&waivers->uses, (struct waiver_use){.waiver = waiver})))
            return false;
        struct waiver_use *use = &waivers->uses.items[id];
        use->unjudged |= policy->retargeted;
        use->targets_are_given |= policy->target_is_given;
        use->met_its_target |= waiver_fits_target(waiver, policy);
        raise_severity(waivers, policy, RULE_UNUSED_WAIVER, &use->if_unused);
        raise_severity(waivers, policy, RULE_EXPIRED_WAIVER, &use->if_expired);
    }
    return true;
}

static struct policy_waivers *waivers_of(struct waivers *waivers, const struct policy *policy)
{
    uintptr_t address = (uintptr_t)policy;
    uint32_t id = intern_find(&waivers->policies, BYTES_OF(address));
    if (id != NO_INDEX)
        return waivers->of_policy.items[id];
    struct policy_waivers *added = ARENA_NEW(&waivers->arena, struct policy_waivers, 1);
    if (!added || !VEC_RESERVE(&waivers->of_policy, 1))
        return NULL;
    added->matcher.policy = policy;
    added->uses = ARENA_NEW(&waivers->arena, uint32_t, policy->waivers.count);
    if (added->uses && register_uses(waivers, policy, added->uses) && waiver_matcher_build(&added->matcher) &&
        intern(&waivers->policies, BYTES_OF(address)) != NO_INDEX)
        return waivers->of_policy.items[waivers->of_policy.count++] = added;
    waiver_matcher_free(&added->matcher);
    return NULL;
}

struct search {
    struct waivers *waivers;
    const struct policy_waivers *of_policy;
    uint32_t chosen; /* the first in the files that still holds */
};

static void note_match(void *context, uint32_t number)
{
    struct search *search = context;
    struct waiver_use *use = &search->waivers->uses.items[search->of_policy->uses[number]];
    use->matches++;
    if (number < search->chosen && !is_expired(search->waivers, use->waiver))
        search->chosen = number;
}

bool waivers_apply(struct waivers *waivers, struct verdict *verdict)
{
    const struct policy *policy = verdict->policy;
    if (!policy || policy->waivers.count == 0)
        return true;
    struct policy_waivers *own = waivers_of(waivers, policy);
    if (!own)
        return false;
    const char *path = verdict->paths.absolute;
    own->unjudged |= verdict->unjudged | verdict->partly_judged;
    own->models_folder = own->models_folder ? common_folder(&waivers->arena, own->models_folder, path)
                                            : path_folder(&waivers->arena, path);

    struct arena scratch = {0};
    bool ok = waiver_matcher_set_model(&own->matcher, &scratch, path);
    for (uint32_t i = 0; ok && i < verdict->findings.list.count; i++) {
        struct finding *finding = &verdict->findings.list.items[i];
        struct search search = {waivers, own, NO_INDEX};
        waiver_matcher_find(&own->matcher, finding, note_match, &search);
        if (search.chosen == NO_INDEX)
            continue;
        finding->suppression = SUPPRESSED_BY_WAIVER;
        finding->reason = findings_keep(&verdict->findings, str_from(policy->waivers.items[search.chosen].reason)).data;
    }
    arena_free(&scratch);
    return ok && !waivers->arena.failed && !verdict->findings.failed;
}

static void gather_uses(struct waivers *waivers)
{
    for (uint32_t p = 0; p < waivers->of_policy.count; p++) {
        const struct policy_waivers *own = waivers->of_policy.items[p];
        for (uint32_t i = 0; i < own->matcher.policy->waivers.count; i++) {
            struct waiver_use *use = &waivers->uses.items[own->uses[i]];
            const char **folder = &use->models_folder;
            use->unjudged |=
                own->unjudged & RULE_BIT(use->waiver->rule) && waiver_fits_target(use->waiver, own->matcher.policy);
            *folder = *folder ? common_folder(&waivers->arena, *folder, own->models_folder) : own->models_folder;
        }
    }
}

static bool is_known_unused(struct waivers *waivers, struct run_coverage *coverage, const struct waiver_use *use)
{
    const struct waiver *waiver = use->waiver;
    if (use->matches > 0 || use->unjudged || (use->targets_are_given && !use->met_its_target))
        return false;
    if (waiver->model.data)
        return run_coverage_includes(coverage, waiver->folder, waiver->model);
    /* Without `model`, it may be meant for any model in the folder that holds both the policy and the run's models. */
    const char *tree = common_folder(&waivers->arena, waiver->folder, use->models_folder);
    return run_coverage_includes(coverage, tree[0] && tree[1] ? tree : use->models_folder, STR("**"));
}

/* "the waiver of unsupported-dtype for model 'nlp/a.onnx', tensor 'ids'" */
static const char *describe(struct findings *findings, const struct waiver *waiver)
{
    static const char *const NAMES[] = {"model", "tensor", "node", "dtype", "target"};
    const struct str globs[] = {waiver->model, waiver->tensor, waiver->node, waiver->dtype, waiver->target};
    const char *text = findings_printf(findings, "the waiver of %s", rule_info(waiver->rule)->id);
    const char *joint = " for";
    for (size_t i = 0; i < COUNT_OF(globs); i++) {
        if (globs[i].data) {
            text = findings_printf(findings, "%s%s %s '%s'", text, joint, NAMES[i], SHOWN(globs[i]));
            joint = ",";
        }
    }
    return text;
}

static struct finding *add_at(struct waivers *waivers, struct findings *findings, enum rule_id rule,
                              const struct waiver *waiver)
{
    const char *file = path_absolute(&waivers->arena, waivers->working_folder, waiver->file);
    if (!path_is_absolute(waiver->file) || path_is_within(waivers->working_folder, file))
        file = path_relative(&waivers->arena, waivers->working_folder, file);
    struct finding *finding = findings_add(findings, rule);
    finding->file = findings_keep(findings, str_from(file)).data;
    finding->line = waiver->line;
    finding->key = describe(findings, waiver);
    return finding;
}

static void report_expired(struct waivers *waivers, struct findings *findings, const struct waiver_use *use)
{
    const struct waiver *waiver = use->waiver;
    struct finding *finding = add_at(waivers, findings, RULE_EXPIRED_WAIVER, waiver);
    finding->severity = use->if_expired;
    finding->problem =
        findings_printf(findings, "%s expired on %04d-%02d-%02d (reason: %s)", finding->key, waiver->expires / 10000,
                        waiver->expires / 100 % 100, waiver->expires % 100, SHOWN(str_from(waiver->reason)));
    finding->help = use->matches == 0
                        ? "remove it, or give it a later date"
                        : findings_printf(findings, "fix the %s finding%s that it waived, or give it a later date",
                                          COUNT_TEXT(use->matches), plural(use->matches));
}

static void report_unused(struct waivers *waivers, struct findings *findings, const struct waiver_use *use)
{
    struct finding *finding = add_at(waivers, findings, RULE_UNUSED_WAIVER, use->waiver);
    finding->severity = use->if_unused;
    finding->problem = findings_printf(findings, "%s matches no finding (reason: %s)", finding->key,
                                       SHOWN(str_from(use->waiver->reason)));
    finding->help = use->waiver->model.data
                        ? "remove it, or correct it: 'model' is relative to this file, and 'NAME/' is a whole folder"
                        : "remove it, or correct it";
}

bool waivers_report(struct waivers *waivers, struct run_coverage *coverage, struct findings *findings)
{
    gather_uses(waivers);
    for (uint32_t i = 0; i < waivers->uses.count; i++) {
        const struct waiver_use *use = &waivers->uses.items[i];
        bool expired = is_expired(waivers, use->waiver);
        if (expired && use->if_expired != SEVERITY_OFF)
            report_expired(waivers, findings, use);
        else if (!expired && use->if_unused != SEVERITY_OFF && is_known_unused(waivers, coverage, use))
            report_unused(waivers, findings, use);
    }
    return !findings->failed && !waivers->arena.failed && !coverage->failed;
}

void waivers_free(struct waivers *waivers)
{
    for (uint32_t i = 0; i < waivers->of_policy.count; i++)
        waiver_matcher_free(&waivers->of_policy.items[i]->matcher);
    interner_free(&waivers->policies);
    VEC_FREE(&waivers->of_policy);
    interner_free(&waivers->places);
    VEC_FREE(&waivers->uses);
    arena_free(&waivers->arena);
}
