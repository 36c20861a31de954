#include "policy/runtime.h"

#include "base/spelling.h"
#include "policy/builtin.h"
#include "policy/kernels/operators.h"
#include "policy/keys/layer.h"

static bool read_fault_list(const struct doc_node *list, fault_set *out_kinds, oxa_error *error)
{
    const char *names[FAULT_KIND_COUNT];
    for (enum fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        names[kind] = fault_info(kind)->name;
    *out_kinds = 0;
    bool ok = doc_expect(list, DOC_LIST, error);
    for (uint32_t i = 0; ok && i < list->count; i++) {
        size_t kind = 0;
        ok = doc_read_word(&list->items[i], "kind of fault", names, FAULT_KIND_COUNT, &kind, error);
        *out_kinds |= FAULT_BIT(kind);
    }
    return ok;
}

static bool read_tolerated(const struct draft *draft, const struct doc_node *list)
{
    return read_fault_list(list, draft->field, draft->error);
}

static bool read_pass_faults(const struct draft *draft, const struct doc_node *list)
{
    const char *names[PASS_FAULT_COUNT];
    for (size_t row = 0; row < PASS_FAULT_COUNT; row++)
        names[row] = PASS_FAULTS[row].name;
    draft->policy->runtime.faults = 0;
    bool ok = doc_expect(list, DOC_LIST, draft->error);
    for (uint32_t i = 0; ok && i < list->count; i++) {
        size_t row = 0;
        ok = doc_read_word(&list->items[i], "fault of a runtime", names, PASS_FAULT_COUNT, &row, draft->error);
        draft->policy->runtime.faults |= 1U << row;
    }
    return ok;
}

/* A list adds to what is inherited, and overrules what the layers below tolerate. */
static bool read_refused(const struct draft *draft, const struct doc_node *list)
{
    fault_set listed = 0;
    bool ok = read_fault_list(list, &listed, draft->error);
    draft->policy->runtime.refused |= listed;
    draft->policy->runtime.tolerated &= ~listed;
    draft->policy->runtime.tolerated_values &= ~listed;
    return ok;
}

/* A file that states `schemas`, such as a target printed by release 1, takes `refuses`, `faults` and
 * `inlines_functions` from the built-in target with those schemas, unless it states them too. With `refuses` come the
 * values that it tolerates. */
static bool imply_habits(const struct draft *draft, const struct doc_node *schemas, struct runtime *runtime)
{
    bool states_refusals = doc_find(draft->map, "refuses") != NULL;
    bool states_faults = doc_find(draft->map, "faults") != NULL;
    bool states_inlining = doc_find(draft->map, "inlines_functions") != NULL;
    uint32_t index = runtime->schemas ? builtin_with_schemas(schemas->text.data) : NO_INDEX;
    runtime->refused = states_refusals ? runtime->refused : 0;
    runtime->faults = states_faults ? runtime->faults : 0;
    runtime->inlines_functions &= states_inlining;
    runtime->tolerated_values = 0;
    if (index == NO_INDEX || (states_refusals && states_faults && states_inlining))
        return true;
    struct arena arena = {0};
    const struct doc_node *root = document_parse(&arena, builtin_at(index).head, builtin_at(index).name, draft->error);
    const struct doc_node *habits = doc_find(root, "runtime");
    const struct doc_node *refuses = states_refusals ? NULL : doc_find(habits, "refuses");
    const struct doc_node *tolerates = states_refusals ? NULL : doc_find(habits, "tolerates");
    const struct doc_node *faults = states_faults ? NULL : doc_find(habits, "faults");
    const struct doc_node *inlines = states_inlining ? NULL : doc_find(habits, "inlines_functions");
    bool ok = root && (!refuses || read_fault_list(refuses, &runtime->refused, draft->error)) &&
              (!tolerates || read_fault_list(tolerates, &runtime->tolerated_values, draft->error)) &&
              (!faults || read_pass_faults(draft, faults)) &&
              (!inlines || doc_read_bool(inlines, &runtime->inlines_functions, draft->error));
    runtime->tolerated_values &= VALUE_FAULTS;
    arena_free(&arena);
    return ok;
}

static bool read_schemas(const struct draft *draft, const struct doc_node *node)
{
    struct runtime *runtime = &draft->policy->runtime;
    runtime->schemas = schema_source(node->text);
    if (runtime->schemas || node->kind == DOC_NULL)
        return imply_habits(draft, node, runtime);
    struct spelling spelling = {.typed = node->text};
    for (int index = 0; schema_source_name(index); index++)
        spelling_offer(&spelling, schema_source_name(index));
    return doc_expect(node, DOC_SCALAR, draft->error) &&
           doc_unknown(node, "source of schemas", spelling.nearest, draft->error);
}

static int compare_names(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

static bool read_operator_names(const struct draft *draft, const struct doc_node *list)
{
    struct policy *policy = draft->policy;
    struct str *names = ARENA_NEW(&policy->arena, struct str, list->count + 1);
    if (!names)
        return error_no_memory(draft->error);
    if (!doc_expect(list, DOC_LIST, draft->error))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        /* The search for a misspelling is slow, and a built-in target has none. */
        if (!(draft->layer->path ? operator_name_read : doc_read_text)(&list->items[i], &names[i], draft->error))
            return false;
        names[i] = arena_copy(&policy->arena, names[i]);
    }
    qsort(names, list->count, sizeof(*names), compare_names);
    *(struct operator_names *)draft->field = (struct operator_names){names, list->count};
    return true;
}

static bool read_wider_dtype(const struct draft *draft, const struct doc_node *node)
{
    oxa_dtype *wide = draft->field;
    return doc_read_dtype(node, wide, draft->error) &&
           (dtype_holds(*wide, draft->dtype) ||
            doc_error(node, draft->error, "%s does not hold every %s value; a narrowing goes in dtypes.converted",
                      DTYPE_TEXT(*wide), DTYPE_TEXT(draft->dtype)));
}

static bool read_interface_containers(const struct draft *draft, const struct doc_node *list)
{
    struct type_set *types = ARENA_NEW(&draft->policy->arena, struct type_set, 1);
    draft->policy->runtime.interface_containers = types;
    return types ? operand_types_read(list, types, draft->error) : error_no_memory(draft->error);
}

/* The field holds the others, so that a zeroed one refuses nothing. */
static bool read_taken_dtypes(const struct draft *draft, const struct doc_node *list)
{
    dtype_set taken = 0;
    bool ok = doc_read_dtypes(list, &taken, draft->error);
    *(dtype_set *)draft->field = ALL_DTYPES & ~taken;
    return ok;
}

/* It speaks of the limits stated so far. One that a later file states is a gate. */
static bool read_ignores_opsets(const struct draft *draft, const struct doc_node *node)
{
    bool ignores = false;
    bool ok = node->kind == DOC_NULL || doc_read_bool(node, &ignores, draft->error);
    for (uint32_t i = 0; i < draft->policy->limits.opsets.count; i++)
        draft->policy->limits.opsets.items[i].is_untested = ignores;
    return ok;
}

static bool read_dtype_list(const struct draft *draft, const struct doc_node *list)
{
    return doc_read_dtypes(list, draft->field, draft->error);
}

bool key_read_recipe(const struct doc_node *node, enum recipe_id *out_recipe, oxa_error *error)
{
    const char *names[RECIPE_COUNT];
    for (enum recipe_id recipe = RECIPE_NONE; recipe < RECIPE_COUNT; recipe++)
        names[recipe] = recipe_info(recipe)->id;
    size_t index = 0;
    bool ok = doc_read_word(node, "recipe", names, RECIPE_COUNT, &index, error);
    *out_recipe = (enum recipe_id)index;
    return ok;
}

static bool read_recipe_scope(const struct draft *draft, const struct doc_node *map)
{
    static const struct key KEYS[] = {
        {"operators", KEY_FIELD(struct recipe_scope, operators), .read = read_operator_names,
         .if_missing = "a recipe needs `operators`, those whose nodes it cures"},
        {"dtypes", KEY_FIELD(struct recipe_scope, dtypes), .read = read_dtype_list,
         .if_missing = "a recipe needs `dtypes`, those of the operands that it cures"},
        {0},
    };
    enum recipe_id recipe = RECIPE_NONE;
    if (!key_read_recipe(draft->name, &recipe, draft->error))
        return false;
    struct recipe_scope *scope = &draft->policy->runtime.recipes[recipe];
    *scope = (struct recipe_scope){0};
    return map->kind == DOC_NULL || keys_read(*draft, KEYS, map, scope);
}

static bool read_memory(const struct draft *draft, const struct doc_node *list)
{
    static const char *const WORDS[MEMORY_HABIT_COUNT] = {
        [SCRATCH_SCORES] = "scores",
        [SCRATCH_PLAIN_SCORES] = "plain-scores",
        [SCRATCH_GROUP_SCORES] = "group-scores",
        [SCRATCH_INTEGER_COLUMNS] = "integer-columns",
        [SCRATCH_TRANSPOSED_COLUMNS] = "transposed-columns",
        [SCRATCH_GATES] = "gates",
        [SCRATCH_UNPACKED_WEIGHTS] = "unpacked-weights",
        [SCRATCH_EINSUM_PRODUCT] = "einsum-product",
        [MEMORY_FUSION] = "fusion",
        [MEMORY_BUFFER_REUSE] = "reuse",
        [MEMORY_REPACKING] = "repacking",
    };
    unsigned habits = 0;
    bool ok = doc_read_words(list, "use of memory", WORDS, COUNT_OF(WORDS), &habits, draft->error);
    draft->policy->runtime.memory = habits | 1U << MEMORY_IS_KNOWN;
    return ok;
}

static const struct key STORAGE_KEYS[] = {
    {"typed", POLICY_FIELD(runtime.refused_typed), .read = read_dtype_list},
    {"external", POLICY_FIELD(runtime.refused_external), .read = read_dtype_list},
    {0},
};

const struct key RUNTIME_KEYS[] = {
    {"version", .kind = KEY_COMMENT},
    {"evidence", .kind = KEY_COMMENT},
    {"schemas", KEY_CUSTOM, KEY_READS_NULL, .read = read_schemas},
    {"refuses", POLICY_FIELD(runtime.refused), .read = read_refused},
    {"tolerates", POLICY_FIELD(runtime.tolerated), .read = read_tolerated},
    {"faults", POLICY_FIELD(runtime.faults), .read = read_pass_faults},
    {"any_attributes", POLICY_FIELD(runtime.any_attributes), .read = read_operator_names},
    {"quantizers", POLICY_FIELD(runtime.quantizers), .read = read_operator_names},
    {"recipes", KEY_BY_NAME, KEY_ADDS, POLICY_FIELD(runtime.recipes), .read = read_recipe_scope},
    {"widens", KEY_BY_DTYPE, KEY_MAY_REPEAT, POLICY_FIELD(runtime.widens), .read = read_wider_dtype},
    {"memory", POLICY_FIELD(runtime.memory), .read = read_memory},
    {"inlines_functions", KEY_BOOL, POLICY_FIELD(runtime.inlines_functions)},
    {"interface_containers", POLICY_FIELD(runtime.interface_containers), .read = read_interface_containers},
    {"sparse_weights", POLICY_FIELD(runtime.refused_sparse_weights), .read = read_taken_dtypes},
    {"interface_dtypes", POLICY_FIELD(runtime.refused_interface_dtypes), .read = read_taken_dtypes},
    {"refused_storage", KEY_SECTION, KEY_ADDS, .keys = STORAGE_KEYS},
    {"external_data", KEY_LINE, POLICY_FIELD(runtime.external_data)},
    {"ignores_domains", KEY_BOOL, POLICY_FIELD(runtime.ignores_domains)},
    {"ignores_opsets", KEY_CUSTOM, KEY_READS_NULL, .read = read_ignores_opsets},
    {"skips_subgraphs", KEY_BOOL, POLICY_FIELD(runtime.skips_subgraphs)},
    {"folds_constants", KEY_BOOL, POLICY_FIELD(runtime.folds_constants)},
    {0},
};

const struct runtime *policy_loader(const struct policy *policy)
{
    while (policy->fallback && !policy->runtime.schemas && !policy->runtime.tolerated &&
           !policy->runtime.any_attributes.count)
        policy = policy->fallback;
    return &policy->runtime;
}

schema_sources policy_schema_source(const struct policy *policy)
{
    return policy_loader(policy)->schemas;
}

struct memory_profile policy_memory_profile(const struct policy *policy)
{
    return (struct memory_profile){policy->title, policy->runtime.memory, policy->runtime.widens};
}

static int compare_with_name(const void *key, const void *name)
{
    return operator_name_compare(key, ((const struct str *)name)->data);
}

static bool lists_operator(struct operator_names list, struct operator_name key)
{
    return list.count && bsearch(&key, list.names, list.count, sizeof(struct str), compare_with_name);
}

bool operator_names_have(struct operator_names list, struct str domain, struct str op)
{
    return list.count && lists_operator(list, operator_name(domain, op));
}

bool policy_tolerates_attributes(const struct policy *policy, struct str domain, struct str op)
{
    return operator_names_have(policy_loader(policy)->any_attributes, domain, op);
}

bool policy_has_quantizer(const struct policy *policy, struct str domain, struct str op)
{
    const struct runtime *runtime = &policy->runtime;
    return lists_operator(runtime->quantizers, operator_name(domain, op)) ||
           (runtime->ignores_domains && lists_operator(runtime->quantizers, (struct operator_name){STR(""), op}));
}
