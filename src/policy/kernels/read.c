/* The `operators` key: its entries and their kernels. docs/targets.md gives the syntax. */
#include "base/printable.h"
#include "policy/kernels/draft.h"
#include "policy/keys/layer.h"

static bool read_opsets(const struct draft *draft, const struct doc_node *list)
{
    struct kernel *kernel = draft->object;
    if (list->kind != DOC_LIST || list->count != 2)
        return doc_error(list, draft->error, "%s must be [FIRST, LAST]", list->where);
    int64_t first = 0;
    int64_t last = 0;
    bool ok = doc_read_count(&list->items[0], 0, INT32_MAX, &first, draft->error) &&
              doc_read_count(&list->items[1], first, INT32_MAX, &last, draft->error);
    kernel->first_opset = (uint32_t)first;
    kernel->last_opset = (uint32_t)last;
    return ok;
}

static bool check_required(const struct doc_node *map, const struct doc_node *required, oxa_error *error)
{
    if (!doc_expect(required, DOC_LIST, error))
        return false;
    if (required->count > KERNEL_MAX_CONDITIONS)
        return doc_error(required, error, "%s may have at most %d items", required->where, KERNEL_MAX_CONDITIONS);
    for (uint32_t i = 0; i < required->count; i++) {
        struct str name;
        struct condition operand;
        if (!doc_read_text(&required->items[i], &name, error))
            return false;
        if (!doc_find(parse_operand(name, &operand) ? map : doc_find(map, "attributes"), name.data))
            return doc_error(&required->items[i], error, "'%s' in %s is no operand or attribute of this kernel",
                             SHOWN(name), required->where);
    }
    return true;
}

static bool read_attribute_conditions(const struct draft *draft, const struct doc_node *map)
{
    return read_attributes(draft->operators, map, doc_find(draft->map, "required"));
}

static bool read_refusal(const struct draft *draft, const struct doc_node *node)
{
    struct kernel *kernel = draft->object;
    struct str help;
    if (kernel->refusal)
        return doc_error(node, draft->error, "a row may have `refused` or `warns`, but not both");
    kernel->warns = doc_find(draft->map, "warns") != NULL;
    kernel->refusal = draft_add_text(draft->operators, node->text) + 1;
    return doc_read_text(node, &help, draft->error);
}

static bool read_recipe(const struct draft *draft, const struct doc_node *node)
{
    enum recipe_id recipe = RECIPE_NONE;
    bool ok = key_read_recipe(node, &recipe, draft->error);
    ((struct kernel *)draft->object)->recipe = (uint8_t)recipe;
    return ok && (doc_find(draft->map, "refused") || doc_find(draft->map, "warns") ||
                  doc_error(node, draft->error, "only a row with `refused` or `warns` may have a recipe"));
}

static bool read_host_inputs(const struct draft *draft, const struct doc_node *list)
{
    struct kernel *kernel = draft->object;
    if (!doc_expect(list, DOC_LIST, draft->error))
        return false;
    for (const struct doc_node *item = list->items; item < list->items + list->count; item++) {
        struct condition input;
        if (!parse_operand(item->text, &input) || input.kind != CONDITION_INPUT || input.slot >= KERNEL_HOST_INPUTS)
            return doc_error(item, draft->error, "%s must list inputs, from input0 to input%d", list->where,
                             KERNEL_HOST_INPUTS - 1);
        kernel->host |= (uint16_t)(1U << input.slot);
    }
    return true;
}

/* read_kernel_map takes `required` and the operands, of which these three are examples for "did you mean". */
static const struct key KERNEL_KEYS[] = {
    {"opsets", .read = read_opsets},
    {.name = "data"},
    {.name = "input0"},
    {.name = "output0"},
    {"attributes", .read = read_attribute_conditions},
    {.name = "required"},
    {"widens", KEY_BOOL, KEY_FIELD(struct kernel, widens)},
    {"known", KEY_BOOL, KEY_FIELD(struct kernel, known)},
    {"refused", .read = read_refusal},
    {"warns", .read = read_refusal},
    {"recipe", .read = read_recipe},
    {"host", .read = read_host_inputs},
    {0},
};

static bool read_kernel_map(struct draft draft, const struct doc_node *map, struct kernel *kernel)
{
    const struct doc_node *required = doc_find(map, "required");
    bool ok = doc_expect(map, DOC_MAP, draft.error) && (!required || check_required(map, required, draft.error));
    draft.object = kernel;
    for (uint32_t i = 0; ok && i < map->count; i++) {
        struct condition operand = {0};
        bool is_operand = parse_operand(map->keys[i].text, &operand);
        operand.required = is_required(required, map->keys[i].text);
        ok = is_operand ? read_operand(draft.operators, operand, &map->items[i])
                        : keys_read_entry(draft, KERNEL_KEYS, map, i);
    }
    return ok;
}

/* A list of types is short for {data: LIST}. */
static bool read_kernel(const struct draft *draft, const struct doc_node *node, bool is_short)
{
    struct table_draft *table = draft->operators;
    struct kernel kernel = {
        .last_opset = UINT32_MAX, .conditions.first = table->conditions.count, .widens = true, .known = true};
    if (is_short ? !read_operand(table, (struct condition){.kind = CONDITION_DATA}, node)
                 : !read_kernel_map(*draft, node, &kernel))
        return false;
    kernel.conditions.count = table->conditions.count - kernel.conditions.first;
    if (kernel.conditions.count > KERNEL_MAX_CONDITIONS)
        return doc_error(node, draft->error, "a kernel may have at most %d conditions on operands and attributes",
                         KERNEL_MAX_CONDITIONS);
    return VEC_PUSH(&table->kernels, kernel) || error_no_memory(draft->error);
}

static bool read_word(const struct doc_node *node, enum entry_kind *out_kind, oxa_error *error)
{
    static const char *const WORDS[] = {[ENTRY_KERNELS] = "none", [ENTRY_ANY] = "any", [ENTRY_UNKNOWN] = "unknown"};
    for (*out_kind = 0; *out_kind < COUNT_OF(WORDS); ++*out_kind)
        if (str_is(node->text, WORDS[*out_kind]))
            return true;
    return doc_error(node, error, "%s must be any, none, unknown or a list such as [float32], not '%s'", node->where,
                     SHOWN(node->text));
}

static bool read_support(const struct draft *draft, const struct doc_node *node, enum entry_kind *out_kind)
{
    *out_kind = node->kind == DOC_NULL ? ENTRY_REMOVED : ENTRY_KERNELS;
    if (node->kind == DOC_SCALAR)
        return read_word(node, out_kind, draft->error);
    if (node->kind == DOC_MAP || (node->count && node->items[0].kind != DOC_MAP))
        return read_kernel(draft, node, node->kind == DOC_LIST);
    if (node->count > OPERATOR_MAX_KERNELS)
        return doc_error(node, draft->error, "%s may have at most %d kernels", node->where, OPERATOR_MAX_KERNELS);
    for (uint32_t i = 0; i < node->count; i++)
        if (!read_kernel(draft, &node->items[i], false))
            return false;
    return true;
}

static bool read_entry(const struct draft *draft, const struct doc_node *value)
{
    struct table_draft *table = draft->operators;
    struct named_entry named = {.key = draft->name, .entry.kernels.first = table->kernels.count};
    if (!operator_name_read(named.key, &named.name, draft->error))
        return false;
    table->op = operator_name_split(named.name);
    if (!read_support(draft, value, &named.entry.kind))
        return false;
    named.entry.name = draft_add_text(table, named.name);
    named.entry.kernels.count = table->kernels.count - named.entry.kernels.first;
    return VEC_PUSH(&table->entries, named) || error_no_memory(draft->error);
}

static int compare_entries(const void *left, const void *right)
{
    const struct named_entry *a = left;
    const struct named_entry *b = right;
    int order = str_compare(a->name, b->name);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

static void *keep(struct arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_array(arena, count + 1, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

#define KEEP(arena, vec) keep(arena, (vec).items, (vec).count, sizeof(*(vec).items))

static bool finish(struct table_draft *draft, struct arena *arena, struct operator_table *out_table)
{
    struct operator_entry *entries = ARENA_NEW(arena, struct operator_entry, draft->entries.count);
    *out_table = (struct operator_table){
        .entries = entries,
        .entry_count = draft->entries.count,
        .kernels = KEEP(arena, draft->kernels),
        .conditions = KEEP(arena, draft->conditions),
        .types = KEEP(arena, draft->types),
        .literals = KEEP(arena, draft->literals),
        .texts = keep(arena, draft->texts.data, draft->texts.size, 1),
    };
    if (!entries || arena->failed || draft->texts.failure || draft->warnings->failure)
        return error_no_memory(draft->error);
    qsort(draft->entries.items, draft->entries.count, sizeof(struct named_entry), compare_entries);
    for (uint32_t i = 0; i < draft->entries.count; i++) {
        const struct named_entry *named = &draft->entries.items[i];
        if (i && str_equal(named->name, named[-1].name))
            return doc_error(named->key, draft->error, "operator '%s' is listed twice", SHOWN(named->name));
        entries[i] = named->entry;
    }
    return true;
}

bool key_read_operators(const struct draft *draft, const struct doc_node *value)
{
    struct policy *policy = draft->policy;
    struct sink warnings = {0};
    struct table_draft growing = {.warnings = &warnings, .error = draft->error};
    struct operator_table table = {0};
    struct draft inner = *draft;
    inner.operators = &growing;
    bool ok = keys_read_by_name(inner, value, read_entry) &&
              (!growing.entries.count || finish(&growing, &policy->arena, &table)) &&
              operators_adopt(&table, &policy->arena, &policy->operators, draft->error);
    if (ok && warnings.size)
        policy->warnings = arena_printf(&policy->arena, "%s%s", policy->warnings ? policy->warnings : "",
                                        sink_contents(&warnings).data);
    VEC_FREE(&growing.entries);
    VEC_FREE(&growing.kernels);
    VEC_FREE(&growing.conditions);
    VEC_FREE(&growing.types);
    VEC_FREE(&growing.literals);
    sink_free(&growing.texts);
    sink_free(&warnings);
    return ok;
}
