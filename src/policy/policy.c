/* Following `extends` and `fallback`, and merging the layers that they lead to. */
#include "policy/policy.h"

#include "base/file.h"
#include "base/path.h"
#include "base/printable.h"
#include "policy/builtin.h"
#include "policy/kernels/operators.h"
#include "policy/keys/layer.h"

struct source {
    struct layer layer;
    struct operator_table operators; /* a built-in target's */
    dev_t device;
    ino_t inode; /* 0 for what is not on disk */
};

/* The layers of the policies being opened: each after the one that extends it or falls back on it. */
struct opener {
    struct arena documents;
    struct source sources[POLICY_MAX_FILES];
    int count;
    oxa_error *error;
};

static struct source *last_source(struct opener *opener)
{
    return &opener->sources[opener->count - 1];
}

/* Says which key asked for what failed; `from` is NULL if the caller did. */
static bool blame(struct opener *opener, const struct doc_node *from)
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
        return blame(opener, from);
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
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct source){.layer.path = path};
    return (struct source){.layer.path = path, .device = status.st_dev, .inode = status.st_ino};
}

static bool check_no_cycle(struct opener *opener, const struct source *next, const struct doc_node *from)
{
    int first = 0;
    while (first < opener->count && !(next->inode && opener->sources[first].inode == next->inode &&
                                      opener->sources[first].device == next->device))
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
        return blame(opener, from);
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
    if (builtin_find(name, false, out_target, opener->error))
        return true;
    const char *path = path_join(arena, path_folder(arena, layer->path ? layer->path : ""), name.data);
    struct stat status;
    if (arena->failed)
        return error_no_memory(opener->error);
    if (!strpbrk(name.data, "/\\") && !str_ends_with(name, ".yaml") && !str_ends_with(name, ".yml") &&
        !(stat(path, &status) == 0 && S_ISREG(status.st_mode)))
        return blame(opener, node);
    *out_path = path;
    return true;
}

/* Pushes what the last source extends, down to the built-in target at the root, for which `target` stands in. */
static bool push_ancestors(struct opener *opener, const char *target, bool *out_retargeted)
{
    struct builtin root = {0};
    const struct doc_node *node = NULL;
    while (opener->count > 0 && !root.name) {
        const struct layer *layer = &last_source(opener)->layer;
        const char *path = NULL;
        node = doc_find(layer->root, "extends");
        if (!node || node->kind == DOC_NULL)
            break;
        if (!resolve(opener, layer, node, &path, &root) || (path && !push_file(opener, path, node)))
            return false;
    }
    const char *written = root.name;
    if (target && !builtin_find(str_from(target), true, &root, opener->error))
        return false;
    *out_retargeted = written && strcmp(written, root.name) != 0;
    if (!root.name && opener->count == 0 && !builtin_find(STR(PLAIN_TARGET), false, &root, opener->error))
        return false;
    return !root.name || push_builtin(opener, &root, node);
}

static bool sets(const struct doc_node *map, const char *key)
{
    const struct doc_node *value = doc_find(map, key);
    return value && value->kind != DOC_NULL;
}

/* Findings say "NAME does not support", which is untrue of a target once a file has its own lists. */
static void take_over_title(struct policy *policy, const struct layer *layer)
{
    const struct doc_node *dtypes = doc_find(layer->root, "dtypes");
    if (policy->title && strcmp(policy->title, policy->target) == 0 && !sets(layer->root, "name") &&
        (sets(dtypes, "supported") || sets(dtypes, "only") || sets(layer->root, "containers")))
        policy->title = arena_printf(&policy->arena, "%s", SHOWN(str_from(layer->path)));
}

static bool apply_source(struct opener *opener, const struct source *source, struct policy *policy)
{
    struct draft draft = {.policy = policy, .layer = &source->layer, .error = opener->error};
    if (!layer_apply(&draft))
        return false;
    if (source->layer.path) {
        take_over_title(policy, &source->layer);
        return true;
    }
    policy->target = source->layer.root->file;
    return operators_adopt(&source->operators, &policy->arena, &policy->operators, opener->error);
}

/* Whether it is a file that sets something for which a finding would name the target. */
static bool amends_target(const struct layer *layer)
{
    const struct doc_node *dtypes = doc_find(layer->root, "dtypes");
    const struct doc_node *limits = doc_find(layer->root, "limits");
    return layer->path && (sets(dtypes, "denied") || sets(dtypes, "converted") || sets(limits, "ir_version") ||
                           sets(limits, "opsets") || sets(layer->root, "operators"));
}

static void settle_names(struct policy *policy, bool is_amended)
{
    const char *file = policy->file ? arena_printf(&policy->arena, "%s", SHOWN(str_from(policy->file))) : NULL;
    if (!policy->title || strcmp(policy->title, PLAIN_TARGET) == 0)
        policy->title = file && strcmp(policy->target, PLAIN_TARGET) == 0 ? file : policy->target;
    policy->name = policy->title;
    if (is_amended && strcmp(policy->title, policy->target) == 0)
        policy->name = arena_printf(&policy->arena, "%s with %s", policy->target, file);
}

/* Merges the sources from `last`, the root, up to `first`. */
static struct policy *merge(struct opener *opener, int first, int last)
{
    struct policy *policy = draft_new();
    if (!policy) {
        (void)error_no_memory(opener->error);
        return NULL;
    }
    bool ok = true;
    policy->target = PLAIN_TARGET;
    bool is_amended = false;
    for (int i = last; ok && i >= first; i--) {
        ok = apply_source(opener, &opener->sources[i], policy);
        is_amended |= amends_target(&opener->sources[i].layer);
    }

    struct dtype_policy *dtypes = &policy->dtypes;
    FOR_DTYPES (dtype)
        if (dtypes->only[dtype] || dtypes->converted[dtype].to != OXA_UNDEFINED)
            dtypes->supported &= ~dtype_bit(dtype);
    policy->file = arena_copy(&policy->arena, str_from(opener->sources[first].layer.path)).data;
    settle_names(policy, is_amended);
    if (ok && (!policy->arena.failed || error_no_memory(opener->error)))
        return policy;
    policy_free(policy);
    return NULL;
}

/* A restriction that a later layer states is that layer's own, even where the earlier one would refuse the same. */
static void disown_overridden(struct policy *policy_at_fallback, const struct doc_node *later)
{
    if (sets(doc_find(later, "limits"), "rank"))
        policy_at_fallback->limits.rank = NO_LIMIT;
    if (sets(doc_find(later, "dtypes"), "supported"))
        policy_at_fallback->dtypes = (struct dtype_policy){.supported = ALL_DTYPES};
    if (sets(later, "containers"))
        policy_at_fallback->containers = ~0U;
}

/* Finds the nearest layer from `first` on that has a `fallback`, sets `policy_at_fallback`, and pushes the fallback's
 * layers. */
static bool push_fallback(struct opener *opener, int first, struct policy *policy)
{
    int last = opener->count - 1;
    int at = first;
    while (at < last && !doc_find(opener->sources[at].layer.root, "fallback"))
        at++;
    const struct layer *layer = &opener->sources[at].layer;
    if (!sets(layer->root, "fallback"))
        return true;

    struct policy *policy_at_fallback = at == first ? policy : merge(opener, at, last);
    if (!policy_at_fallback)
        return false;
    policy->policy_at_fallback = policy_at_fallback;
    for (int i = first; i < at; i++)
        disown_overridden(policy_at_fallback, opener->sources[i].layer.root);

    const struct doc_node *node = doc_find(layer->root, "fallback");
    const char *path = NULL;
    struct builtin target = {0};
    bool retargeted = false;
    if (!resolve(opener, layer, node, &path, &target))
        return false;
    /* The fallback may well extend what this layer extends: that is no cycle. */
    for (int i = at + 1; i <= last; i++)
        opener->sources[i].inode = 0;
    return path ? push_file(opener, path, node) && push_ancestors(opener, NULL, &retargeted)
                : push_builtin(opener, &target, node);
}

/* Whether each key only labels the file, or has nothing under it. A written `null` removes what is inherited. */
static bool is_empty(const struct doc_node *root)
{
    for (uint32_t i = 0; i < root->count; i++) {
        const struct doc_node *value = &root->items[i];
        struct str key = root->keys[i].text;
        if (!value->blank && (value->kind != DOC_MAP || value->count) && !str_is(key, "version") &&
            !str_is(key, "description"))
            return false;
    }
    return true;
}

static bool list_files(const struct opener *opener, struct policy *policy)
{
    policy->is_plain = strcmp(policy->target, PLAIN_TARGET) == 0;
    for (const struct source *source = opener->sources; source < opener->sources + opener->count; source++) {
        const struct layer *layer = &source->layer;
        if (!layer->path)
            continue;
        policy->is_plain &= is_empty(layer->root);
        policy->files[policy->file_count++] =
            (struct policy_file){arena_copy(&policy->arena, str_from(layer->path)).data, is_empty(layer->root)};
    }
    return !policy->arena.failed || error_no_memory(opener->error);
}

/* Builds the policy whose file, if it has one, is pushed; then its fallback, and that one's. */
static struct policy *build(struct opener *opener, const char *target)
{
    bool retargeted = false;
    struct policy *policy = push_ancestors(opener, target, &retargeted) ? merge(opener, 0, opener->count - 1) : NULL;
    int first = 0;
    for (struct policy *current = policy; current;) {
        int next = opener->count;
        if (!push_fallback(opener, first, current))
            break;
        if (opener->count == next) {
            policy->retargeted = retargeted;
            if (!list_files(opener, policy))
                break;
            return policy;
        }
        struct policy *fallback = merge(opener, next, opener->count - 1);
        current->fallback = fallback;
        current = fallback;
        first = next;
    }
    policy_free(policy);
    return NULL;
}

struct policy *policy_open(const char *path, const char *target, oxa_error *error)
{
    struct opener opener = {.error = error};
    struct policy *policy = !path || push_file(&opener, path, NULL) ? build(&opener, target) : NULL;
    arena_free(&opener.documents);
    return policy;
}

struct policy *policy_parse(struct str yaml, const char *path, const char *target, oxa_error *error)
{
    struct opener opener = {.error = error};
    path = path ? path : "policy";
    struct policy *policy = push_source(&opener, file_source(path), yaml, path, NULL) ? build(&opener, target) : NULL;
    arena_free(&opener.documents);
    return policy;
}

static void free_one(const struct policy *owned)
{
    struct policy *policy = (struct policy *)owned;
    VEC_FREE(&policy->limits.opsets);
    VEC_FREE(&policy->bindings.dims);
    VEC_FREE(&policy->bindings.shapes);
    VEC_FREE(&policy->waivers);
    arena_free(&policy->arena);
    free(policy);
}

void policy_free(struct policy *policy)
{
    for (const struct policy *next = policy; next;) {
        const struct policy *current = next;
        next = current->fallback;
        if (current->policy_at_fallback && current->policy_at_fallback != current)
            free_one(current->policy_at_fallback);
        free_one(current);
    }
}

oxa_dtype policy_suggest(const struct policy *policy, oxa_dtype dtype)
{
    dtype_set usable = policy->dtypes.supported & ~policy->dtypes.denied & ~dtype_bit(dtype);
    if (dtype_is_known(dtype) && dtype_in(usable, policy->dtypes.suggest[dtype]))
        return policy->dtypes.suggest[dtype];
    /* No operator of a known opset takes these, so a model could not follow the advice. */
    return dtype_suggest(dtype, usable & ~(dtype_bit(OXA_FLOAT6E2M3) | dtype_bit(OXA_FLOAT6E3M2)));
}
