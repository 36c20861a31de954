/* The `dtypes` key. */
#include "policy/keys/layer.h"

#include "base/printable.h"

static bool apply_supported(const struct draft *draft, const struct doc_node *node)
{
    struct dtype_policy *dtypes = &draft->policy->dtypes;
    dtypes->supported = ALL_DTYPES;
    if (node->kind == DOC_NULL)
        return true;
    memset(dtypes->only, 0, sizeof dtypes->only);
    memset(dtypes->converted, 0, sizeof dtypes->converted);
    return doc_read_dtypes(node, &dtypes->supported, draft->error);
}

static bool apply_denied(const struct draft *draft, const struct doc_node *node)
{
    dtype_set *denied = &draft->policy->dtypes.denied;
    dtype_set more = 0;
    if (node->kind != DOC_NULL && !doc_read_dtypes(node, &more, draft->error))
        return false;
    *denied = node->kind == DOC_NULL ? 0 : *denied | more;
    return true;
}

typedef bool dtype_entry_fn(const struct draft *draft, oxa_dtype dtype, const struct doc_node *value);

/* A null in place of the map is a null for every dtype. */
static bool apply_by_dtype(const struct draft *draft, const struct doc_node *map, dtype_entry_fn *apply)
{
    if (map->kind == DOC_NULL) {
        FOR_DTYPES (dtype)
            (void)apply(draft, dtype, map);
        return true;
    }
    if (!doc_expect(map, DOC_MAP, draft->error))
        return false;
    dtype_set seen = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        oxa_dtype dtype = OXA_UNDEFINED;
        if (!doc_read_new_dtype(&map->keys[i], &seen, &dtype, draft->error) ||
            !doc_refuse_blank(&map->items[i], draft->error) || !apply(draft, dtype, &map->items[i]))
            return false;
    }
    return true;
}

static bool apply_roles(const struct draft *draft, oxa_dtype dtype, const struct doc_node *node)
{
    struct dtype_policy *dtypes = &draft->policy->dtypes;
    dtypes->only[dtype] = 0;
    if (node->kind == DOC_NULL)
        return true;
    const char *words[ROLE_COUNT + 1] = {[ROLE_COUNT] = "unused"};
    for (int i = 0; i < ROLE_COUNT; i++)
        words[i] = role_name(i);
    dtypes->converted[dtype] = (struct conversion){0};
    return layer_read_words(draft, node, "role", words, COUNT_OF(words), &dtypes->only[dtype]) &&
           (node->count > 0 || doc_error(node, draft->error, "%s lists no role; to forbid %s, put it in dtypes.denied",
                                         node->where, DTYPE_TEXT(dtype)));
}

static bool read_other_dtype(const struct draft *draft, oxa_dtype dtype, const struct doc_node *node,
                             oxa_dtype *out_other)
{
    return doc_read_dtype(node, out_other, draft->error) &&
           (*out_other != dtype ||
            doc_error(node, draft->error, "%s is %s itself; it must be another dtype", node->where, DTYPE_TEXT(dtype)));
}

static bool read_overflow(const struct draft *draft, const struct doc_node *node, struct conversion *conversion)
{
    enum {
        WRAP,
        CLAMP,
        CLAMP_SLICES
    };
    static const char *const WORDS[] = {[WRAP] = "wrap", [CLAMP] = "clamp", [CLAMP_SLICES] = "clamp-slices"};
    size_t index = WRAP;
    bool ok = node->kind == DOC_NULL ? doc_refuse_blank(node, draft->error)
                                     : doc_read_word(node, "overflow", WORDS, COUNT_OF(WORDS), &index, draft->error);
    conversion->clamps = index == CLAMP;
    conversion->clamps_slices = index == CLAMP_SLICES;
    return ok;
}

static bool apply_conversion(const struct draft *draft, oxa_dtype dtype, const struct doc_node *node)
{
    static const char *const KEYS[] = {"to", "overflow"};
    struct conversion *conversion = &draft->policy->dtypes.converted[dtype];
    if (node->kind != DOC_NULL)
        draft->policy->dtypes.only[dtype] = 0;
    if (node->kind != DOC_MAP) {
        *conversion = (struct conversion){0};
        return node->kind == DOC_NULL || read_other_dtype(draft, dtype, node, &conversion->to);
    }
    const struct doc_node *to = doc_find(node, "to");
    const struct doc_node *overflow = doc_find(node, "overflow");
    return doc_check_keys(node, KEYS, COUNT_OF(KEYS), draft->error) &&
           (!to || read_other_dtype(draft, dtype, to, &conversion->to)) &&
           (!overflow || read_overflow(draft, overflow, conversion)) &&
           (conversion->to != OXA_UNDEFINED ||
            doc_error(node, draft->error, "%s needs the key 'to', the dtype that it becomes", node->where));
}

static bool apply_suggestion(const struct draft *draft, oxa_dtype dtype, const struct doc_node *node)
{
    oxa_dtype *suggestion = &draft->policy->dtypes.suggest[dtype];
    *suggestion = OXA_UNDEFINED;
    return node->kind == DOC_NULL || read_other_dtype(draft, dtype, node, suggestion);
}

static bool apply_only(const struct draft *draft, const struct doc_node *node)
{
    return apply_by_dtype(draft, node, apply_roles);
}

static bool apply_converted(const struct draft *draft, const struct doc_node *node)
{
    return apply_by_dtype(draft, node, apply_conversion);
}

static bool apply_suggest(const struct draft *draft, const struct doc_node *node)
{
    return apply_by_dtype(draft, node, apply_suggestion);
}

/* Within one file, a dtype has one standing. */
static bool check_disjoint(const struct doc_node *dtypes, oxa_error *error)
{
    static const char *const STANDINGS[] = {"supported", "only", "converted"};
    const char *standing[DTYPE_COUNT] = {0};
    for (size_t s = 0; s < COUNT_OF(STANDINGS); s++) {
        const struct doc_node *group = doc_find(dtypes, STANDINGS[s]);
        for (uint32_t i = 0; group && i < group->count; i++) {
            const struct doc_node *name = group->kind == DOC_MAP ? &group->keys[i] : &group->items[i];
            oxa_dtype dtype = OXA_UNDEFINED;
            if (group->items[i].kind == DOC_NULL || !doc_read_dtype(name, &dtype, error))
                continue;
            if (standing[dtype])
                return doc_error(name, error, "%s is under both dtypes.%s and dtypes.%s; keep one", DTYPE_TEXT(dtype),
                                 standing[dtype], STANDINGS[s]);
            standing[dtype] = STANDINGS[s];
        }
    }
    return true;
}

bool layer_apply_dtypes(const struct draft *draft, const struct doc_node *node)
{
    static const struct layer_key KEYS[] = {
        {.name = "supported", .apply = apply_supported},
        {.name = "only", .apply = apply_only, .adds = true},
        {.name = "converted", .apply = apply_converted, .adds = true},
        {.name = "denied", .apply = apply_denied, .adds = true},
        {.name = "suggest", .apply = apply_suggest, .adds = true},
    };
    return layer_apply_keys(draft, node, KEYS, COUNT_OF(KEYS)) && check_disjoint(node, draft->error);
}
