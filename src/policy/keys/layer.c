#include "policy/keys/layer.h"

#include "base/printable.h"
#include "policy/kernels/operators.h"

enum {
    POLICY_VERSION = 1,
    MOST_KEYS = 16,
    ALL_CONTAINERS = (1U << TYPE_KIND_COUNT) - 1,
    PLAIN_TENSORS = 1U << TYPE_NONE | 1U << TYPE_TENSOR
};

static const struct doc_node NULL_NODE = {.kind = DOC_NULL};

static bool check_keys(const struct doc_node *map, const struct layer_key *keys, size_t key_count, oxa_error *error)
{
    const char *names[MOST_KEYS] = {0};
    for (size_t i = 0; i < key_count && i < MOST_KEYS; i++)
        names[i] = keys[i].name;
    return doc_check_keys(map, names, MOST_KEYS, error);
}

bool layer_apply_keys(const struct draft *draft, const struct doc_node *map, const struct layer_key *keys,
                      size_t key_count)
{
    if (map->kind != DOC_NULL && !check_keys(map, keys, key_count, draft->error))
        return false;
    for (size_t i = 0; i < key_count; i++) {
        const struct doc_node *value = map->kind == DOC_NULL ? map : doc_find(map, keys[i].name);
        if (!value || (value->blank && keys[i].adds))
            continue;
        if (!doc_refuse_blank(value, draft->error) || (keys[i].apply && !keys[i].apply(draft, value)))
            return false;
    }
    return true;
}

bool layer_apply_entries(const struct draft *draft, const struct doc_node *map, layer_entry_fn *apply)
{
    if (map->kind != DOC_NULL && !doc_expect(map, DOC_MAP, draft->error))
        return false;
    for (uint32_t i = 0; i < map->count; i++)
        if (!apply(draft, &map->keys[i], &map->items[i]) || !doc_refuse_blank(&map->items[i], draft->error))
            return false;
    return true;
}

bool layer_read_words(const struct draft *draft, const struct doc_node *list, const char *what,
                      const char *const *words, size_t word_count, unsigned *out_set)
{
    *out_set = 0;
    if (!doc_expect(list, DOC_LIST, draft->error))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        size_t index = 0;
        if (!doc_read_word(&list->items[i], what, words, word_count, &index, draft->error))
            return false;
        if (*out_set & 1U << index)
            return doc_error(&list->items[i], draft->error, "repeated %s '%s' in %s", what, words[index], list->where);
        *out_set |= 1U << index;
    }
    return true;
}

bool layer_read_line(const struct draft *draft, const struct doc_node *node, const char **out_text)
{
    struct str rest = {0};
    if (!doc_read_text(node, &rest, draft->error))
        return false;
    struct sink joined = {0};
    for (struct str line; str_split(&rest, '\n', &line);) {
        line = str_trim(line, " \t\r");
        sink_text(&joined, joined.size && line.size ? " " : "");
        printable_write(&joined, line);
    }
    *out_text = arena_copy(&draft->policy->arena, sink_contents(&joined)).data;
    bool failed = joined.failure != 0;
    sink_free(&joined);
    return !failed || error_no_memory(draft->error);
}

bool layer_read_rule(const struct draft *draft, const struct doc_node *node, enum rule_id *out_rule)
{
    return doc_expect(node, DOC_SCALAR, draft->error) &&
           (rule_parse(node->text, out_rule, draft->error) || doc_adopt_error(node, draft->error));
}

static bool apply_name(const struct draft *draft, const struct doc_node *node)
{
    draft->policy->title = NULL;
    return node->kind == DOC_NULL || layer_read_line(draft, node, &draft->policy->title);
}

static bool apply_description(const struct draft *draft, const struct doc_node *node)
{
    return node->kind == DOC_NULL || doc_expect(node, DOC_SCALAR, draft->error);
}

static bool apply_containers(const struct draft *draft, const struct doc_node *node)
{
    const char *words[TYPE_KIND_COUNT] = {0};
    for (enum type_kind kind = TYPE_SEQUENCE; kind < TYPE_KIND_COUNT; kind++)
        words[kind] = type_kind_name(kind);
    unsigned listed = ALL_CONTAINERS;
    if (node->kind != DOC_NULL && !layer_read_words(draft, node, "container", words, COUNT_OF(words), &listed))
        return false;
    draft->policy->containers = listed | PLAIN_TENSORS;
    return true;
}

static bool apply_operators(const struct draft *draft, const struct doc_node *node)
{
    struct policy *policy = draft->policy;
    struct sink warnings = {0};
    bool ok = operators_read(node, &policy->arena, &policy->operators, &warnings, draft->error);
    if (ok && warnings.size)
        policy->warnings = arena_printf(&policy->arena, "%s%s", policy->warnings ? policy->warnings : "",
                                        sink_contents(&warnings).data);
    ok = ok && (!warnings.failure || error_no_memory(draft->error));
    sink_free(&warnings);
    return ok;
}

static bool apply_runtime(const struct draft *draft, const struct doc_node *node)
{
    return runtime_read(node, &draft->policy->arena, &draft->policy->runtime, draft->error);
}

static bool apply_severity(const struct draft *draft, const struct doc_node *key, const struct doc_node *value)
{
    const char *words[SEVERITY_COUNT];
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++)
        words[severity] = severity_name(severity);
    enum rule_id rule = RULE_COUNT;
    if (!layer_read_rule(draft, key, &rule))
        return false;

    size_t severity = rule_info(rule)->severity;
    if (str_is(value->text, "false")) /* what tools of YAML 1.1 make of `off` */
        severity = SEVERITY_OFF;
    else if (value->kind != DOC_NULL &&
             !doc_read_word(value, "severity", words, SEVERITY_COUNT, &severity, draft->error))
        return false;
    if (rule == RULE_UNREADABLE_MODEL && severity != SEVERITY_ERROR)
        return doc_error(key, draft->error,
                         "unreadable-model cannot be turned off or lowered; use --exclude to skip a file");
    draft->policy->severity_is_set[rule] = value->kind != DOC_NULL;
    draft->policy->severity[rule] = (enum severity)severity;
    return true;
}

static bool apply_rules(const struct draft *draft, const struct doc_node *node)
{
    for (enum rule_id rule = 0; node->kind == DOC_NULL && rule < RULE_COUNT; rule++) {
        draft->policy->severity_is_set[rule] = false;
        draft->policy->severity[rule] = rule_info(rule)->severity;
    }
    return layer_apply_entries(draft, node, apply_severity);
}

static const struct layer_key KEYS[] = {
    {.name = "version"},
    {.name = "name", .apply = apply_name},
    {.name = "description", .apply = apply_description, .adds = true},
    {.name = "extends"},
    {.name = "dtypes", .apply = layer_apply_dtypes, .adds = true},
    {.name = "containers", .apply = apply_containers},
    {.name = "limits", .apply = layer_apply_limits, .adds = true},
    {.name = "dims", .apply = layer_apply_dims, .adds = true},
    {.name = "shapes", .apply = layer_apply_shapes, .adds = true},
    {.name = "operators", .apply = apply_operators, .adds = true},
    {.name = "runtime", .apply = apply_runtime, .adds = true},
    {.name = "fallback"},
    {.name = "rules", .apply = apply_rules, .adds = true},
    {.name = "waivers", .apply = layer_apply_waivers, .adds = true},
};
_Static_assert(COUNT_OF(KEYS) <= MOST_KEYS, "check_keys needs room for every name");

struct policy *draft_new(void)
{
    struct policy *policy = calloc(1, sizeof *policy);
    if (!policy)
        return NULL;
    struct draft draft = {.policy = policy};
    (void)layer_apply_keys(&draft, &NULL_NODE, KEYS, COUNT_OF(KEYS));
    return policy;
}

/* `target: NAME`, as the flag is spelt, is too far from `extends` to be found as a slip. */
static bool check_no_target_key(const struct doc_node *root, oxa_error *error)
{
    const struct doc_node *value = doc_find(root, "target");
    return !value || doc_unknown(&root->keys[value - root->items], "key", "extends", error);
}

bool layer_check(const struct layer *layer, oxa_error *error)
{
    if (layer->root->kind == DOC_NULL)
        return true;
    /* The version comes first, since it explains keys that this release lacks. */
    const struct doc_node *version = doc_find(layer->root, "version");
    int64_t number = 0;
    if (version && str_to_count(version->text, &number) && number > POLICY_VERSION)
        return doc_error(version, error, "version is %s, and this release reads only version %d; upgrade onnx-audit",
                         version->text.data, POLICY_VERSION);
    if (version && version->kind != DOC_NULL && number != POLICY_VERSION)
        return doc_error(version, error, "version is '%s'; it must be %d", SHOWN(version->text), POLICY_VERSION);
    return check_no_target_key(layer->root, error) && check_keys(layer->root, KEYS, COUNT_OF(KEYS), error);
}

bool layer_apply(const struct draft *draft)
{
    const struct doc_node *root = draft->layer->root;
    return root->kind == DOC_NULL || layer_apply_keys(draft, root, KEYS, COUNT_OF(KEYS));
}
