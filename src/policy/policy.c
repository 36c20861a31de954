/* Following `extends` and `fallback`, and merging the layers that they lead to. */
#include "policy/policy.h"

#include "base/file.h"
#include "base/path.h"
#include "base/printable.h"
#include "policy/builtin.h"
#include "policy/kernels/operators.h"
#include "policy/keys/layer.h"
#include "policy/parent.h"

/* A layer, and what it was read from. */
struct source {
    struct layer layer;
    struct operator_table operators; /* a built-in target's */
    struct os_file_id id;            /* zeroed for what is not on disk */
};

/* The layers of the policies being opened: each after the one that extends it or falls back on it. */
struct opener {
    struct arena documents;
    struct source sources[POLICY_MAX_FILES];
    int count;
    bool target_is_given, retargeted;
    const struct doc_node *overruled; /* an `extends` whose built-in target is none of the `targets` */
    oxa_error *error;
};

/* Puts the error at `from`, the `extends` or `fallback` that led to it. `from` is NULL for the first file. */
static bool locate_error(struct opener *opener, const struct doc_node *from)
{
    oxa_status status = opener->error->status;
    if (from)
        (void)doc_adopt_error(from, opener->error);
    opener->error->status = status;
    return false;
}

static bool push_source(struct opener *opener, struct source source, struct str yaml, const char *name,
                        const struct doc_node *from)
{
    if (opener->count == POLICY_MAX_FILES) {
        error_format(opener->error, OXA_LIMIT_EXCEEDED, "more than %d policies in one chain", POLICY_MAX_FILES);
        return locate_error(opener, from);
    }
    source.layer.root = document_parse(&opener->documents, yaml, name, opener->error);
    opener->sources[opener->count++] = source;
    return source.layer.root && layer_check(&source.layer, opener->error);
}

static bool push_builtin(struct opener *opener, const struct builtin *target, const struct doc_node *from)
{
    return push_source(opener, (struct source){.operators = target->operators}, target->head, target->name, from);
}

static struct source file_source(const char *path)
{
    struct os_status status = {0};
    os_status(path, &status);
    return (struct source){.layer.path = path, .id = status.id};
}

static bool check_no_cycle(struct opener *opener, const struct source *next, const struct doc_node *from)
{
    int first = 0;
    while (first < opener->count && !os_is_same_file(opener->sources[first].id, next->id))
        first++;
    if (first == opener->count)
        return true;
    const char *chain = "";
    for (int i = first; i < opener->count; i++)
        chain = arena_printf(&opener->documents, "%s%s -> ", chain, SHOWN(str_from(opener->sources[i].layer.path)));
    return doc_error(from, opener->error, "%s makes a cycle: %s%s", from->where, chain,
                     SHOWN(str_from(next->layer.path)));
}

static bool push_file(struct opener *opener, const char *path, const struct doc_node *from)
{
    struct source source = file_source(path);
    struct str yaml = {0};
    if (from && !check_no_cycle(opener, &source, from))
        return false;
    if (!file_read_all(&opener->documents, path, DOCUMENT_MAX_BYTES, &yaml, opener->error))
        return locate_error(opener, from);
    return push_source(opener, source, yaml, path, from);
}

/* What `extends` or `fallback` names: a file, or else (`*out_path` is NULL) a built-in target. */
static bool resolve(struct opener *opener, const struct layer *layer, const struct doc_node *node,
                    const char **out_path, struct builtin *out_target)
{
    struct arena *arena = &opener->documents;
    struct str name = {0};
    *out_path = NULL;
    if (!doc_read_text(node, &name, opener->error))
        return false;
    bool is_builtin = builtin_find(name, false, out_target, opener->error);
    if (is_builtin && str_is(name, out_target->name))
        return true;
    const char *path =
        path_join(arena, path_folder(arena, layer->path ? layer->path : ""), path_from_native(arena, name.data));
    struct os_status status;
    if (arena->failed)
        return error_no_memory(opener->error);
    if (!strpbrk(name.data, "/\\") && !str_ends_with(name, ".yaml") && !str_ends_with(name, ".yml") &&
        !(os_status(path, &status) && status.kind == OS_REGULAR))
        return is_builtin || locate_error(opener, node);
    *out_target = (struct builtin){0};
    *out_path = path;
    return true;
}

/* The `targets` of the nearest source from `first` on that has the key; NULL if there is none, or it is null. */
static const struct doc_node *find_targets(const struct opener *opener, int first)
{
    const struct doc_node *list = NULL;
    for (int i = first; !list && i < opener->count; i++)
        list = doc_find(opener->sources[i].layer.root, "targets");
    return list && list->kind != DOC_NULL ? list : NULL;
}

/* Replaces `root`, which `extends` names, by the caller's target, or else by the first of `targets`. */
static bool choose_root(struct opener *opener, const char *target, const struct doc_node *extends, struct builtin *root)
{
    const struct doc_node *list = find_targets(opener, 0);
    target_list named = {0};
    bool ok = list ? targets_read(list, &named, opener->error)
                   : !root->name || target_list_add(&named, root->name) || error_no_memory(opener->error);
    bool is_listed = !root->name || strcmp(root->name, PLAIN_TARGET) == 0;
    for (uint32_t i = 0; !is_listed && i < named.count; i++)
        is_listed = strcmp(root->name, named.items[i]) == 0;
    if (list && !is_listed && list->file == extends->file)
        opener->overruled = extends;
    if (ok && (target || named.count))
        ok = builtin_find(str_from(target ? target : named.items[0]), true, root, opener->error);
    opener->target_is_given = target != NULL;
    opener->retargeted = ok && target && named.count && (named.count > 1 || strcmp(named.items[0], root->name) != 0);
    VEC_FREE(&named);
    return ok;
}

/* Pushes what the last source extends, down to the built-in target at the root. `target`, if given, replaces that. */
static bool push_ancestors(struct opener *opener, const char *target)
{
    int first = opener->count > 0 ? opener->count - 1 : 0;
    struct builtin root = {0};
    const struct doc_node *node = NULL;
    while (opener->count > 0) {
        const struct layer *layer = &opener->sources[opener->count - 1].layer;
        const char *path = NULL;
        const struct doc_node *targets = first == 0 ? doc_find(layer->root, "targets") : NULL;
        node = doc_find(layer->root, "extends");
        if (!node && targets && !policy_find_parent(&opener->documents, layer->path, &path, opener->error))
            return false;
        if (node && node->kind != DOC_NULL && !resolve(opener, layer, node, &path, &root))
            return false;
        if (!path)
            break;
        if (!push_file(opener, path, node ? node : targets))
            return false;
    }
    if (first > 0 && find_targets(opener, first))
        return doc_error(find_targets(opener, first), opener->error,
                         "a fallback is one runtime, so it cannot have targets; name its target with extends");
    if (first == 0 && !choose_root(opener, target, node, &root))
        return false;
    if (!root.name && opener->count == 0 && !builtin_find(STR(PLAIN_TARGET), false, &root, opener->error))
        return false;
    return !root.name || push_builtin(opener, &root, node);
}

/* "rlx does not support" is untrue once a file has replaced rlx's lists, so such a file takes the title. */
static void retitle(struct policy *policy, const struct layer *layer)
{
    if ((layer->traits & (KEY_REPLACES_TARGET | KEY_NAMES_POLICY)) == KEY_REPLACES_TARGET && policy->title &&
        strcmp(policy->title, policy->target) == 0)
        policy->title = arena_printf(&policy->arena, "%s", SHOWN(str_from(layer->path)));
}

static void choose_names(struct policy *policy, unsigned file_traits)
{
    const char *file = policy->file ? arena_printf(&policy->arena, "%s", SHOWN(str_from(policy->file))) : NULL;
    if (!policy->title || strcmp(policy->title, PLAIN_TARGET) == 0)
        policy->title = file && strcmp(policy->target, PLAIN_TARGET) == 0 ? file : policy->target;
    policy->name = policy->title;
    if (file_traits & KEY_AMENDS_TARGET && strcmp(policy->title, policy->target) == 0)
        policy->name = arena_printf(&policy->arena, "%s with %s", policy->target, file);
}

/* Merges the sources from the last, which is the root, up to `first`. */
static bool merge(struct opener *opener, int first, struct policy *policy)
{
    unsigned file_traits = 0;
    layer_set_defaults(policy);
    policy->target = PLAIN_TARGET;
    for (int i = opener->count - 1; i >= first; i--) {
        struct layer *layer = &opener->sources[i].layer;
        if (!operators_adopt(&opener->sources[i].operators, &policy->arena, &policy->operators, opener->error) ||
            !layer_apply(layer, policy, opener->error))
            return false;
        if (layer->path) {
            retitle(policy, layer);
            file_traits |= layer->traits;
        } else {
            policy->target = layer->root->file;
        }
    }
    dtypes_finish(&policy->dtypes);
    policy->file = arena_copy(&policy->arena, str_from(opener->sources[first].layer.path)).data;
    choose_names(policy, file_traits);
    return !policy->arena.failed || error_no_memory(opener->error);
}

/* Pushes the layers of the fallback that the nearest layer from `first` on names, if any does. */
static bool push_fallback(struct opener *opener, int first)
{
    int at = first;
    while (at < opener->count - 1 && !opener->sources[at].layer.fallback)
        at++;
    const struct layer *layer = &opener->sources[at].layer;
    const struct doc_node *node = layer->fallback;
    if (!node || node->kind == DOC_NULL)
        return true;
    const char *path = NULL;
    struct builtin target = {0};
    if (!resolve(opener, layer, node, &path, &target))
        return false;
    /* The fallback may well extend what this layer extends: that is no cycle. */
    for (int i = at + 1; i < opener->count; i++)
        opener->sources[i].id = (struct os_file_id){0};
    return path ? push_file(opener, path, node) && push_ancestors(opener, NULL) : push_builtin(opener, &target, node);
}

/* Whether each key but `exception` only labels the file, or has nothing under it. A written `null` removes what is
 * inherited. */
static bool has_only(const struct doc_node *root, const char *exception)
{
    for (uint32_t i = 0; i < root->count; i++) {
        const struct doc_node *value = &root->items[i];
        struct str key = root->keys[i].text;
        if (!value->blank && (value->kind != DOC_MAP || value->count) && !str_is(key, "version") &&
            !str_is(key, "description") && !str_is(key, exception))
            return false;
    }
    return true;
}

static bool warn_of_overruled(const struct opener *opener, struct policy *policy)
{
    struct sink text = {0};
    sink_text(&text, policy->warnings ? policy->warnings : "");
    doc_warn(opener->overruled, &text, "no model is judged for %s, since targets replaces it; add it to that list",
             SHOWN(opener->overruled->text));
    policy->warnings = arena_copy(&policy->arena, sink_contents(&text)).data;
    bool ok = !text.failure || error_no_memory(opener->error);
    sink_free(&text);
    return ok;
}

static bool note_sources(const struct opener *opener, struct policy *policy)
{
    const struct doc_node *root = opener->sources[0].layer.root;
    const struct doc_node *extends = doc_find(root, "extends");
    policy->stands_apart = extends && extends->kind == DOC_NULL;
    policy->target_is_given = opener->target_is_given;
    policy->retargeted = opener->retargeted;
    policy->is_plain = strcmp(policy->target, PLAIN_TARGET) == 0;
    for (const struct source *source = opener->sources; source < opener->sources + opener->count; source++) {
        const struct layer *layer = &source->layer;
        if (!layer->path)
            continue;
        policy->is_plain &= has_only(layer->root, "exclude");
        policy->files[policy->file_count++] =
            (struct policy_file){arena_copy(&policy->arena, str_from(layer->path)).data, has_only(layer->root, "")};
    }
    return (!opener->overruled || warn_of_overruled(opener, policy)) &&
           (!policy->arena.failed || error_no_memory(opener->error));
}

/* Merges the sources from `first` on into a policy, then builds its fallback. POLICY_MAX_FILES bounds the depth. */
static struct policy *build(struct opener *opener, int first)
{
    int next = opener->count;
    struct policy *policy = calloc(1, sizeof *policy);
    bool ok = policy ? merge(opener, first, policy) && push_fallback(opener, first) : error_no_memory(opener->error);
    if (ok && opener->count > next) {
        policy->fallback = build(opener, next);
        ok = policy->fallback != NULL;
    }
    if (ok && (first > 0 || note_sources(opener, policy)))
        return policy;
    policy_free(policy);
    return NULL;
}

struct policy *policy_open(const char *path, const char *target, oxa_error *error)
{
    struct opener opener = {.error = error};
    bool ok = (!path || push_file(&opener, path, NULL)) && push_ancestors(&opener, target);
    struct policy *policy = ok ? build(&opener, 0) : NULL;
    arena_free(&opener.documents);
    return policy;
}

struct policy *policy_parse(struct str yaml, const char *path, const char *target, oxa_error *error)
{
    struct opener opener = {.error = error};
    path = path ? path : "policy";
    bool ok = push_source(&opener, file_source(path), yaml, path, NULL) && push_ancestors(&opener, target);
    struct policy *policy = ok ? build(&opener, 0) : NULL;
    arena_free(&opener.documents);
    return policy;
}

void policy_free(struct policy *policy)
{
    if (!policy)
        return;
    policy_free((struct policy *)policy->fallback);
    VEC_FREE(&policy->limits.opsets);
    VEC_FREE(&policy->bindings.dims);
    VEC_FREE(&policy->bindings.shapes);
    VEC_FREE(&policy->waivers);
    VEC_FREE(&policy->targets);
    VEC_FREE(&policy->exclusions);
    arena_free(&policy->arena);
    free(policy);
}

static bool limits_rank(const struct policy *policy, int32_t rank)
{
    return policy->limits.rank != NO_LIMIT && rank > policy->limits.rank;
}

const struct policy *policy_rank_fallback(const struct policy *policy, int32_t rank)
{
    while (policy->fallback && limits_rank(policy->policy_at_fallback, rank)) {
        policy = policy->fallback;
        if (!limits_rank(policy, rank))
            return policy;
    }
    return NULL;
}

const struct policy *policy_dynamic_fallback(const struct policy *policy)
{
    while (policy->fallback && policy->limits.dynamic_falls_back) {
        policy = policy->fallback;
        if (!policy->limits.static_shapes)
            return policy;
    }
    return NULL;
}

oxa_dtype policy_suggest(const struct policy *policy, oxa_dtype dtype, dtype_set legal)
{
    dtype_set usable = legal & policy->dtypes.supported & ~policy->dtypes.denied & ~dtype_bit(dtype);
    if (dtype_is_known(dtype) && dtype_in(usable, policy->dtypes.suggest[dtype]))
        return policy->dtypes.suggest[dtype];
    /* No operator of a known opset takes these, so a model could not follow the advice. */
    return dtype_suggest(dtype, usable & ~(dtype_bit(OXA_FLOAT6E2M3) | dtype_bit(OXA_FLOAT6E3M2)));
}
