#include "base/printable.h"
#include "base/spelling.h"
#include "policy/kernels/draft.h"

static bool read_opsets(const struct doc_node *list, struct kernel *kernel, oxa_error *error)
{
    if (list->kind != DOC_LIST || list->count != 2)
        return doc_error(list, error, "%s must be [FIRST, LAST]", list->where);
    int64_t first = 0;
    int64_t last = 0;
    if (!doc_read_count(&list->items[0], 0, INT32_MAX, &first, error) ||
        !doc_read_count(&list->items[1], first, INT32_MAX, &last, error))
        return false;
    kernel->first_opset = (uint32_t)first;
    kernel->last_opset = (uint32_t)last;
    return true;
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

static bool unknown_kernel_key(const struct doc_node *key, oxa_error *error)
{
    static const char KEYS[][12] = {"opsets",   "data",   "input0", "output0", "attributes",
                                    "required", "widens", "known",  "refused"};
    struct spelling spelling = {.typed = key->text};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        spelling_offer(&spelling, KEYS[i]);
    return doc_unknown(key, "key", spelling.nearest, error);
}

static bool read_kernel_key(struct table_draft *draft, const struct doc_node *key, const struct doc_node *value,
                            const struct doc_node *required, struct kernel *kernel)
{
    struct condition condition;
    if (parse_operand(key->text, &condition)) {
        condition.required = is_required(required, key->text);
        return read_operand(draft, condition, value);
    }
    if (str_is(key->text, "attributes"))
        return read_attributes(draft, value, required);
    if (str_is(key->text, "opsets"))
        return read_opsets(value, kernel, draft->error);
    if (str_is(key->text, "widens"))
        return doc_read_bool(value, &kernel->widens, draft->error);
    if (str_is(key->text, "refused")) {
        struct str help;
        kernel->refusal = draft_add_text(draft, value->text) + 1;
        return doc_read_text(value, &help, draft->error);
    }
    if (str_is(key->text, "known"))
        return doc_read_bool(value, &kernel->known, draft->error);
    return value == required || unknown_kernel_key(key, draft->error);
}

static bool read_kernel_map(struct table_draft *draft, const struct doc_node *map, struct kernel *kernel)
{
    const struct doc_node *required = doc_find(map, "required");
    if (!doc_expect(map, DOC_MAP, draft->error) || (required && !check_required(map, required, draft->error)))
        return false;
    for (uint32_t i = 0; i < map->count; i++)
        if (!read_kernel_key(draft, &map->keys[i], &map->items[i], required, kernel))
            return false;
    return true;
}

/* A list of types is short for {data: LIST}. */
static bool read_kernel(struct table_draft *draft, const struct doc_node *node, bool is_short)
{
    struct kernel kernel = {
        .last_opset = UINT32_MAX, .conditions.first = draft->conditions.count, .widens = true, .known = true};
    if (is_short ? !read_operand(draft, (struct condition){.kind = CONDITION_DATA}, node)
                 : !read_kernel_map(draft, node, &kernel))
        return false;
    kernel.conditions.count = draft->conditions.count - kernel.conditions.first;
    if (kernel.conditions.count > KERNEL_MAX_CONDITIONS)
        return doc_error(node, draft->error, "a kernel may have at most %d conditions on operands and attributes",
                         KERNEL_MAX_CONDITIONS);
    return VEC_PUSH(&draft->kernels, kernel) || error_no_memory(draft->error);
}

static bool read_word(const struct doc_node *node, enum entry_kind *out_kind, oxa_error *error)
{
    static const char *const WORDS[] = {[ENTRY_KERNELS] = "none", [ENTRY_ANY] = "any", [ENTRY_UNKNOWN] = "unknown"};
    size_t index = 0;
    if (!doc_read_word(node, "word", WORDS, COUNT_OF(WORDS), &index, error))
        return doc_error(node, error, "%s must be any, none, unknown or a list such as [float32], not '%s'",
                         node->where, SHOWN(node->text));
    *out_kind = (enum entry_kind)index;
    return true;
}

static bool read_support(struct table_draft *draft, const struct doc_node *node, enum entry_kind *out_kind)
{
    *out_kind = node->kind == DOC_NULL ? ENTRY_REMOVED : ENTRY_KERNELS;
    if (node->blank)
        return doc_refuse_blank(node, draft->error);
    if (node->kind == DOC_SCALAR)
        return read_word(node, out_kind, draft->error);
    if (node->kind == DOC_MAP)
        return read_kernel(draft, node, false);
    if (node->count && node->items[0].kind != DOC_MAP)
        return read_kernel(draft, node, true);
    if (node->count > OPERATOR_MAX_KERNELS)
        return doc_error(node, draft->error, "%s may have at most %d kernels", node->where, OPERATOR_MAX_KERNELS);
    for (uint32_t i = 0; i < node->count; i++)
        if (!read_kernel(draft, &node->items[i], false))
            return false;
    return true;
}

static bool read_entry(struct table_draft *draft, const struct doc_node *key, const struct doc_node *value)
{
    struct named_entry named = {.key = key, .entry.kernels.first = draft->kernels.count};
    if (!operator_name_read(key, &named.name, draft->error))
        return false;
    draft->op = operator_name_split(named.name);
    if (!read_support(draft, value, &named.entry.kind))
        return false;
    named.entry.name = draft_add_text(draft, named.name);
    named.entry.kernels.count = draft->kernels.count - named.entry.kernels.first;
    return VEC_PUSH(&draft->entries, named) || error_no_memory(draft->error);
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
    if (!entries || arena->failed || draft->texts.failure)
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

bool operators_read(const struct doc_node *node, struct arena *arena, struct operator_policy **operators,
                    struct sink *warnings, oxa_error *error)
{
    if (node->kind == DOC_NULL) {
        *operators = NULL;
        return true;
    }
    struct table_draft draft = {.warnings = warnings, .error = error};
    struct operator_table table = {0};
    bool ok = doc_expect(node, DOC_MAP, error);
    for (uint32_t i = 0; ok && i < node->count; i++)
        ok = read_entry(&draft, &node->keys[i], &node->items[i]);
    ok = ok && (!draft.entries.count || finish(&draft, arena, &table)) &&
         operators_adopt(&table, arena, operators, error);
    VEC_FREE(&draft.entries);
    VEC_FREE(&draft.kernels);
    VEC_FREE(&draft.conditions);
    VEC_FREE(&draft.types);
    VEC_FREE(&draft.literals);
    sink_free(&draft.texts);
    return ok;
}
