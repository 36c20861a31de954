#include "policy/runtime.h"

#include "base/spelling.h"
#include "policy/builtin.h"
#include "policy/kernels/operators.h"
#include "policy/policy.h"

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

static bool read_faults(const struct doc_node *list, fault_set *out_kinds, oxa_error *error)
{
    const char *names[FAULT_KIND_COUNT];
    for (enum fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        names[kind] = fault_info(kind)->name;
    *out_kinds = 0;
    for (uint32_t i = 0; i < list->count && list->kind == DOC_LIST; i++) {
        size_t kind = 0;
        if (!doc_read_word(&list->items[i], "kind of fault", names, FAULT_KIND_COUNT, &kind, error))
            return false;
        *out_kinds |= FAULT_BIT(kind);
    }
    return expect_or_null(list, DOC_LIST, error);
}

static bool read_pass_faults(const struct doc_node *list, pass_fault_set *out_faults, oxa_error *error)
{
    const char *names[PASS_FAULT_COUNT];
    for (size_t row = 0; row < PASS_FAULT_COUNT; row++)
        names[row] = PASS_FAULTS[row].name;
    *out_faults = 0;
    for (uint32_t i = 0; i < list->count && list->kind == DOC_LIST; i++) {
        size_t row = 0;
        if (!doc_read_word(&list->items[i], "fault of a runtime", names, PASS_FAULT_COUNT, &row, error))
            return false;
        *out_faults |= 1U << row;
    }
    return expect_or_null(list, DOC_LIST, error);
}

/* A list adds to what is inherited, and overrules what the layers below tolerate. */
static bool read_refusals(const struct doc_node *list, struct runtime *runtime, oxa_error *error)
{
    fault_set listed = 0;
    bool ok = read_faults(list, &listed, error);
    runtime->refused = list->kind == DOC_NULL ? 0 : runtime->refused | listed;
    runtime->tolerated &= ~listed;
    return ok;
}

/* A file that states `schemas`, such as a target printed by release 1, takes `refuses`, `faults` and
 * `inlines_functions` from the built-in target with those schemas, unless it states them too. With `refuses` come the
 * values that it tolerates. */
static bool imply_habits(const struct doc_node *node, struct runtime *runtime, oxa_error *error)
{
    bool states_refusals = doc_find(node, "refuses") != NULL;
    uint32_t index =
        runtime->schemas ? builtin_with_schemas(schema_source_name(__builtin_ctz(runtime->schemas))) : NO_INDEX;
    runtime->refused = states_refusals ? runtime->refused : 0;
    runtime->faults = 0;
    runtime->inlines_functions = false;
    if (index == NO_INDEX || (states_refusals && doc_find(node, "inlines_functions") && doc_find(node, "faults")))
        return true;
    struct arena arena = {0};
    const struct doc_node *root = document_parse(&arena, builtin_at(index).head, builtin_at(index).name, error);
    const struct doc_node *habits = doc_find(root, "runtime");
    const struct doc_node *refuses = states_refusals ? NULL : doc_find(habits, "refuses");
    const struct doc_node *tolerates = states_refusals ? NULL : doc_find(habits, "tolerates");
    const struct doc_node *faults = doc_find(habits, "faults");
    const struct doc_node *inlines = doc_find(habits, "inlines_functions");
    fault_set tolerated = 0;
    bool ok = root && (!refuses || read_faults(refuses, &runtime->refused, error)) &&
              (!tolerates || read_faults(tolerates, &tolerated, error)) &&
              (!faults || read_pass_faults(faults, &runtime->faults, error)) &&
              (!inlines || doc_read_bool(inlines, &runtime->inlines_functions, error));
    runtime->tolerated |= tolerated & VALUE_FAULTS;
    arena_free(&arena);
    return ok;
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
    struct type_set *types = ARENA_NEW(arena, struct type_set, 1);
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

bool runtime_read(const struct doc_node *node, struct arena *arena, struct runtime *runtime, oxa_error *error)
{
    static const char *const KEYS[] = {"version",
                                       "evidence",
                                       "schemas",
                                       "tolerates",
                                       "refuses",
                                       "any_attributes",
                                       "widens",
                                       "inlines_functions",
                                       "interface_containers",
                                       "sparse_weights",
                                       "faults"};
    if (node->kind == DOC_NULL) {
        *runtime = (struct runtime){0};
        return true;
    }
    const struct doc_node *value = NULL;
#define GIVEN(key) (value = doc_find(node, key))
    return doc_check_keys(node, KEYS, COUNT_OF(KEYS), error) &&
           (!GIVEN("version") || expect_or_null(value, DOC_SCALAR, error)) &&
           (!GIVEN("evidence") || expect_or_null(value, DOC_SCALAR, error)) &&
           (!GIVEN("schemas") || read_schemas(value, runtime, error)) &&
           (!GIVEN("refuses") || read_refusals(value, runtime, error)) &&
           (!GIVEN("tolerates") || read_faults(value, &runtime->tolerated, error)) &&
           (!GIVEN("schemas") || imply_habits(node, runtime, error)) &&
           (!GIVEN("faults") || read_pass_faults(value, &runtime->faults, error)) &&
           (!GIVEN("any_attributes") || read_any_attributes(value, arena, runtime, error)) &&
           (!GIVEN("widens") || read_widens(value, runtime, error)) &&
           (!GIVEN("inlines_functions") || read_inlines_functions(value, runtime, error)) &&
           (!GIVEN("interface_containers") || read_interface_containers(value, arena, runtime, error)) &&
           (!GIVEN("sparse_weights") || read_sparse_weights(value, runtime, error));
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
