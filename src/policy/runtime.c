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

static bool read_inlines_functions(const struct doc_node *node, struct runtime *runtime, oxa_error *error)
{
    runtime->inlines_functions = false;
    return node->kind == DOC_NULL ? doc_refuse_blank(node, error)
                                  : doc_read_bool(node, &runtime->inlines_functions, error);
}

static bool read_interface_containers(const struct doc_node *list, struct arena *arena, struct runtime *runtime,
                                      oxa_error *error)
{
    runtime->interface_containers = NULL;
    if (list->kind == DOC_NULL)
        return doc_refuse_blank(list, error);
    struct operand_types *types = ARENA_NEW(arena, struct operand_types, 1);
    runtime->interface_containers = types;
    return types ? operand_types_read(list, types, error) : error_no_memory(error);
}

static bool read_sparse_weights(const struct doc_node *list, struct runtime *runtime, oxa_error *error)
{
    dtype_set taken = ALL_DTYPES;
    bool ok = list->kind == DOC_NULL ? doc_refuse_blank(list, error) : doc_read_dtypes(list, &taken, error);
    runtime->refused_sparse_weights = ALL_DTYPES & ~taken;
    return ok;
}

enum runtime_key {
    KEY_VERSION,
    KEY_EVIDENCE,
    KEY_SCHEMAS,
    KEY_TOLERATES,
    KEY_ANY_ATTRIBUTES,
    KEY_WIDENS,
    KEY_INLINES_FUNCTIONS,
    KEY_INTERFACE_CONTAINERS,
    KEY_SPARSE_WEIGHTS
};

static const char *const KEYS[] = {
    [KEY_VERSION] = "version",
    [KEY_EVIDENCE] = "evidence",
    [KEY_SCHEMAS] = "schemas",
    [KEY_TOLERATES] = "tolerates",
    [KEY_ANY_ATTRIBUTES] = "any_attributes",
    [KEY_WIDENS] = "widens",
    [KEY_INLINES_FUNCTIONS] = "inlines_functions",
    [KEY_INTERFACE_CONTAINERS] = "interface_containers",
    [KEY_SPARSE_WEIGHTS] = "sparse_weights",
};

static bool read_key(enum runtime_key key, const struct doc_node *value, struct arena *arena, struct runtime *runtime,
                     oxa_error *error)
{
    switch (key) {
    case KEY_SCHEMAS:
        return read_schemas(value, runtime, error);
    case KEY_TOLERATES:
        return read_leniencies(value, runtime, error);
    case KEY_ANY_ATTRIBUTES:
        return read_any_attributes(value, arena, runtime, error);
    case KEY_WIDENS:
        return read_widens(value, runtime, error);
    case KEY_INLINES_FUNCTIONS:
        return read_inlines_functions(value, runtime, error);
    case KEY_INTERFACE_CONTAINERS:
        return read_interface_containers(value, arena, runtime, error);
    case KEY_SPARSE_WEIGHTS:
        return read_sparse_weights(value, runtime, error);
    default:
        return expect_or_null(value, DOC_SCALAR, error);
    }
}

bool runtime_read(const struct doc_node *node, struct arena *arena, struct runtime *runtime, oxa_error *error)
{
    if (node->kind == DOC_NULL) {
        *runtime = (struct runtime){0};
        return true;
    }
    if (!doc_check_keys(node, KEYS, COUNT_OF(KEYS), error))
        return false;
    for (enum runtime_key key = 0; key < COUNT_OF(KEYS); key++) {
        const struct doc_node *value = doc_find(node, KEYS[key]);
        if (value && !read_key(key, value, arena, runtime, error))
            return false;
    }
    return true;
}

const struct runtime *policy_loader(const struct policy *policy)
{
    while (policy->fallback && !policy->runtime.schemas && !policy->runtime.tolerated &&
           !policy->runtime.any_attribute_count)
        policy = policy->fallback;
    return &policy->runtime;
}

schema_sources policy_schema_source(const struct policy *policy)
{
    return policy_loader(policy)->schemas;
}

bool policy_tolerates(const struct policy *policy, enum leniency leniency)
{
    return (policy_loader(policy)->tolerated >> leniency & 1U) != 0;
}

static int compare_with_name(const void *key, const void *name)
{
    return operator_name_compare(key, ((const struct str *)name)->data);
}

bool policy_tolerates_attributes(const struct policy *policy, struct str domain, struct str op)
{
    const struct runtime *runtime = policy_loader(policy);
    struct operator_name key = operator_name(domain, op);
    return runtime->any_attribute_count &&
           bsearch(&key, runtime->any_attributes, runtime->any_attribute_count, sizeof(struct str), compare_with_name);
}
