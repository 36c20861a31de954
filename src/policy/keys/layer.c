#include "policy/keys/layer.h"

#include "base/printable.h"

enum {
    POLICY_VERSION = 1,
    ALL_CONTAINERS = (1U << TYPE_KIND_COUNT) - 1,
    PLAIN_TENSORS = 1U << TYPE_NONE | 1U << TYPE_TENSOR
};

static bool read_containers(const struct draft *draft, const struct doc_node *node)
{
    const char *words[TYPE_KIND_COUNT] = {0};
    for (enum type_kind kind = TYPE_SEQUENCE; kind < TYPE_KIND_COUNT; kind++)
        words[kind] = type_kind_name(kind);
    unsigned listed = ALL_CONTAINERS;
    bool ok =
        node->kind == DOC_NULL || doc_read_words(node, "container", words, COUNT_OF(words), &listed, draft->error);
    draft->policy->containers = listed | PLAIN_TENSORS;
    return ok;
}

static bool read_severity(const struct draft *draft, const struct doc_node *value)
{
    const char *words[SEVERITY_COUNT];
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++)
        words[severity] = severity_name(severity);
    enum rule_id rule = RULE_COUNT;
    if (!doc_read_rule(draft->name, &rule, draft->error))
        return false;

    size_t severity = rule_info(rule)->severity;
    if (str_is(value->text, "false")) /* what tools of YAML 1.1 make of `off` */
        severity = SEVERITY_OFF;
    else if (value->kind != DOC_NULL &&
             !doc_read_word(value, "severity", words, SEVERITY_COUNT, &severity, draft->error))
        return false;
    if (rule == RULE_UNREADABLE_MODEL && severity != SEVERITY_ERROR)
        return doc_error(draft->name, draft->error,
                         "unreadable-model cannot be turned off or lowered; use --exclude to skip a file");
    draft->policy->severity_is_set[rule] = value->kind != DOC_NULL;
    draft->policy->severity[rule] = (enum severity)severity;
    return true;
}

/* Notes what the policy refuses at this layer, so it comes last in the table. */
static bool read_fallback(const struct draft *draft, const struct doc_node *node)
{
    struct policy *policy = draft->policy;
    draft->layer->fallback = node;
    policy->policy_at_fallback = NULL;
    if (node->kind == DOC_NULL)
        return true;
    struct policy *snapshot = ARENA_NEW(&policy->arena, struct policy, 1);
    if (!snapshot)
        return error_no_memory(draft->error);
    *snapshot = (struct policy){.dtypes = policy->dtypes,
                                .containers = policy->containers,
                                .limits.rank = policy->limits.rank,
                                .operators = policy->operators,
                                .runtime = policy->runtime};
    dtypes_finish(&snapshot->dtypes);
    policy->policy_at_fallback = snapshot;
    return true;
}

static const struct key KEYS[] = {
    {.name = "version"},
    {"name", KEY_LINE, KEY_NAMES_POLICY, POLICY_FIELD(title)},
    {"description", KEY_COMMENT, .traits = KEY_ADDS},
    {.name = "extends"},
    {"targets", KEY_CUSTOM, POLICY_FIELD(targets.count), .read = key_read_targets},
    {"exclude", KEY_CUSTOM, KEY_ADDS, POLICY_FIELD(exclusions.count), .read = key_read_exclude},
    {"dtypes", KEY_SECTION, KEY_ADDS, .keys = DTYPE_KEYS, .read = key_check_dtypes},
    {"containers", KEY_CUSTOM, KEY_READS_NULL | KEY_NOT_RESCUED | KEY_REPLACES_TARGET, .read = read_containers},
    {"limits", KEY_SECTION, KEY_ADDS, .keys = LIMIT_KEYS},
    {"dims", KEY_BY_NAME, KEY_ADDS, POLICY_FIELD(bindings.dims.count), .read = key_read_dim},
    {"shapes", KEY_BY_NAME, KEY_ADDS, POLICY_FIELD(bindings.shapes.count), .read = key_read_shape},
    {"operators", KEY_CUSTOM, KEY_ADDS | KEY_AMENDS_TARGET, POLICY_FIELD(operators), .read = key_read_operators},
    {"runtime", KEY_SECTION, KEY_ADDS, .keys = RUNTIME_KEYS},
    {"rules", KEY_BY_NAME, KEY_ADDS, POLICY_FIELD(severity_is_set), .read = read_severity},
    {"waivers", KEY_CUSTOM, KEY_ADDS, POLICY_FIELD(waivers.count), .read = key_read_waivers},
    {"fallback", KEY_CUSTOM, KEY_READS_NULL, .read = read_fallback},
    {0},
};

void layer_set_defaults(struct policy *policy)
{
    struct draft draft = {.policy = policy, .object = policy, .layer = &(struct layer){0}};
    (void)keys_merge(draft, KEYS, &(struct doc_node){.kind = DOC_NULL});
}

bool layer_check(const struct layer *layer, oxa_error *error)
{
    const struct doc_node *root = layer->root;
    /* The version comes first, since it explains keys that this release lacks. */
    const struct doc_node *version = doc_find(root, "version");
    int64_t number = 0;
    if (version && str_to_count(version->text, &number) && number > POLICY_VERSION)
        return doc_error(version, error, "version is %s, and this release reads only version %d; upgrade onnx-audit",
                         version->text.data, POLICY_VERSION);
    if (version && version->kind != DOC_NULL && number != POLICY_VERSION)
        return doc_error(version, error, "version is '%s'; it must be %d", SHOWN(version->text), POLICY_VERSION);
    /* Users copy `target` from the flag, and no search by spelling would lead from there to `extends`. */
    const struct doc_node *target = doc_find(root, "target");
    if (target)
        return doc_unknown(&root->keys[target - root->items], "key", target->kind == DOC_LIST ? "targets" : "extends",
                           error);
    return root->kind == DOC_NULL || keys_check(KEYS, root, error);
}

bool layer_apply(struct layer *layer, struct policy *policy, oxa_error *error)
{
    struct draft draft = {.policy = policy, .object = policy, .layer = layer, .error = error};
    return layer->root->kind == DOC_NULL || keys_merge(draft, KEYS, layer->root);
}
