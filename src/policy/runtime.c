#include "policy/runtime.h"

#include "base/spelling.h"
#include "policy/operators.h"
#include "policy/policy.h"

static const char *const LENIENCIES[LENIENCY_COUNT] = {
    [LENIENCY_OUTPUT_TYPE] = "output-type",         [LENIENCY_MISSING_IMPORT] = "missing-import",
    [LENIENCY_NODE_ORDER] = "node-order",           [LENIENCY_WEIGHT_DECLARATION] = "weight-declaration",
    [LENIENCY_REPEATED_WEIGHT] = "repeated-weight",
};

/* Each reader takes a value that may be DOC_NULL, which has no items. */

static bool expect_or_null(const struct doc_node *node, enum doc_kind kind, oxa_error *error)
{
    return node->kind == DOC_NULL ? doc_refuse_blank(node, error) : doc_expect(node, kind, error);
}

static bool read_schemas(const struct doc_node *node, struct runtime *runtime, oxa_error *error)
{
    if (!expect_or_null(node, DOC_SCALAR, error))
        return false;
    runtime->schemas = schema_source(node->text);
    if (runtime->schemas || node->kind == DOC_NULL)
        return true;
    struct spelling spelling = {.typed = node->text};
    for (int index = 0; schema_source_name(index); index++)
        spelling_offer(&spelling, schema_source_name(index));
    return doc_unknown(node, "source of schemas", spelling.nearest, error);
}

static bool read_leniencies(const struct doc_node *list, struct runtime *runtime, oxa_error *error)
{
    if (!expect_or_null(list, DOC_LIST, error))
        return false;
    runtime->tolerated = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        size_t leniency = 0;
        if (!doc_read_word(&list->items[i], "leniency", LENIENCIES, LENIENCY_COUNT, &leniency, error))
            return false;
        runtime->tolerated |= 1U << leniency;
    }
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

static bool read_any_attributes(const struct doc_node *list, struct arena *arena, struct runtime *runtime,
                                oxa_error *error)
{
    if (!expect_or_null(list, DOC_LIST, error))
        return false;
    struct str *names = ARENA_NEW(arena, struct str, list->count + 1);
    if (!names)
        return error_no_memory(error);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!operator_name_read(&list->items[i], &names[i], error))
            return false;
        names[i] = arena_copy(arena, names[i]);
    }
    qsort(names, list->count, sizeof(*names), compare_names);
    runtime->any_attributes = names;
    runtime->any_attribute_count = list->count;
    return !arena->failed || error_no_memory(error);
}

static bool read_widens(const struct doc_node *map, struct runtime *runtime, oxa_error *error)
{
    if (!expect_or_null(map, DOC_MAP, error))
        return false;
    if (map->kind == DOC_NULL)
        memset(runtime->widens, 0, sizeof(runtime->widens));
    for (uint32_t i = 0; i < map->count; i++) {
        oxa_dtype narrow = OXA_UNDEFINED;
        oxa_dtype wide = OXA_UNDEFINED;
        if (!doc_read_dtype(&map->keys[i], &narrow, error) || !doc_refuse_blank(&map->items[i], error) ||
            (map->items[i].kind != DOC_NULL && !doc_read_dtype(&map->items[i], &wide, error)))
            return false;
        if (wide && !dtype_holds(wide, narrow))
            return doc_error(&map->items[i], error,
                             "%s does not hold every %s value; a narrowing goes in dtypes.converted", DTYPE_TEXT(wide),
                             DTYPE_TEXT(narrow));
        runtime->widens[narrow] = wide;
    }
    return true;
}

static bool read_tensor_interface(const struct doc_node *node, struct runtime *runtime, oxa_error *error)
{
    runtime->tensor_interface = false;
    return node->kind == DOC_NULL ? doc_refuse_blank(node, error)
                                  : doc_read_bool(node, &runtime->tensor_interface, error);
}

bool runtime_read(const struct doc_node *node, struct arena *arena, struct runtime *runtime, oxa_error *error)
{
    static const char *const KEYS[] = {"version",        "evidence", "schemas",         "tolerates",
                                       "any_attributes", "widens",   "tensor_interface"};
    if (node->kind == DOC_NULL) {
        *runtime = (struct runtime){0};
        return true;
    }
    if (!doc_check_keys(node, KEYS, COUNT_OF(KEYS), error))
        return false;
    const struct doc_node *version = doc_find(node, "version");
    const struct doc_node *evidence = doc_find(node, "evidence");
    const struct doc_node *schemas = doc_find(node, "schemas");
    const struct doc_node *tolerates = doc_find(node, "tolerates");
    const struct doc_node *any_attributes = doc_find(node, "any_attributes");
    const struct doc_node *widens = doc_find(node, "widens");
    const struct doc_node *tensor_interface = doc_find(node, "tensor_interface");
    return (!tensor_interface || read_tensor_interface(tensor_interface, runtime, error)) &&
           (!version || expect_or_null(version, DOC_SCALAR, error)) &&
           (!evidence || expect_or_null(evidence, DOC_SCALAR, error)) &&
           (!schemas || read_schemas(schemas, runtime, error)) &&
           (!tolerates || read_leniencies(tolerates, runtime, error)) &&
           (!any_attributes || read_any_attributes(any_attributes, arena, runtime, error)) &&
           (!widens || read_widens(widens, runtime, error));
}

/* A target with a fallback is one part of a runtime, whose loader is the fallback's unless it describes its own. */
static const struct runtime *loader_of(const struct policy *policy)
{
    while (policy->fallback && !policy->runtime.schemas && !policy->runtime.tolerated &&
           !policy->runtime.any_attribute_count)
        policy = policy->fallback;
    return &policy->runtime;
}

schema_sources policy_schema_source(const struct policy *policy)
{
    return loader_of(policy)->schemas;
}

bool policy_tolerates(const struct policy *policy, enum leniency leniency)
{
    return (loader_of(policy)->tolerated >> leniency & 1U) != 0;
}

static int compare_with_name(const void *key, const void *name)
{
    return operator_name_compare(key, ((const struct str *)name)->data);
}

bool policy_tolerates_attributes(const struct policy *policy, struct str domain, struct str op)
{
    const struct runtime *runtime = loader_of(policy);
    struct operator_name key = operator_name(domain, op);
    return runtime->any_attribute_count &&
           bsearch(&key, runtime->any_attributes, runtime->any_attribute_count, sizeof(struct str), compare_with_name);
}
