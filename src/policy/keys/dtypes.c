/* The `dtypes` key. */
#include "policy/keys/layer.h"

static bool read_supported(const struct draft *draft, const struct doc_node *node)
{
    struct dtype_policy *dtypes = &draft->policy->dtypes;
    dtypes->supported = ALL_DTYPES;
    if (node->kind == DOC_NULL)
        return true;
    memset(dtypes->only, 0, sizeof dtypes->only);
    memset(dtypes->converted, 0, sizeof dtypes->converted);
    if (draft->policy->policy_at_fallback) /* no dtype is rescued now, even one that is no longer denied */
        draft->policy->policy_at_fallback->dtypes.denied = 0;
    return doc_read_dtypes(node, &dtypes->supported, draft->error);
}

static bool read_denied(const struct draft *draft, const struct doc_node *node)
{
    dtype_set more = 0;
    bool ok = doc_read_dtypes(node, &more, draft->error);
    draft->policy->dtypes.denied |= more;
    return ok;
}

static bool read_roles(const struct draft *draft, const struct doc_node *node)
{
    const char *words[POLICY_ROLE_COUNT] = {[ROLE_COUNT] = "unused", "kernel"};
    for (int i = 0; i < ROLE_COUNT; i++)
        words[i] = role_name(i);
    draft->policy->dtypes.converted[draft->dtype] = (struct conversion){0};
    return doc_read_words(node, "role", words, COUNT_OF(words), draft->field, draft->error) &&
           (node->count > 0 || doc_error(node, draft->error, "%s lists no role; to forbid %s, put it in dtypes.denied",
                                         node->where, DTYPE_TEXT(draft->dtype)));
}

static bool read_other_dtype(const struct draft *draft, const struct doc_node *node)
{
    oxa_dtype *other = draft->field;
    return doc_read_dtype(node, other, draft->error) &&
           (*other != draft->dtype || doc_error(node, draft->error, "%s is %s itself; it must be another dtype",
                                                node->where, DTYPE_TEXT(*other)));
}

static bool read_overflow(const struct draft *draft, const struct doc_node *node)
{
    static const char *const WORDS[] = {"wrap", "clamp", "clamp-slices"};
    struct conversion *conversion = draft->object;
    conversion->clamps = str_is(node->text, "clamp");
    conversion->clamps_slices = str_is(node->text, "clamp-slices");
    return node->kind == DOC_NULL ? doc_refuse_blank(node, draft->error)
                                  : doc_read_word(node, "overflow", WORDS, COUNT_OF(WORDS), &(size_t){0}, draft->error);
}

/* A dtype alone replaces the inherited conversion; a map changes only the keys that it has. */
static bool read_conversion(const struct draft *draft, const struct doc_node *node)
{
    static const struct key KEYS[] = {
        {"to", KEY_FIELD(struct conversion, to), .read = read_other_dtype},
        {"overflow", .read = read_overflow},
        {0},
    };
    _Static_assert(offsetof(struct conversion, to) == 0, "read_other_dtype takes the conversion for its `to`");
    struct conversion *conversion = draft->field;
    draft->policy->dtypes.only[draft->dtype] = 0;
    if (node->kind != DOC_MAP) {
        *conversion = (struct conversion){0};
        return read_other_dtype(draft, node);
    }
    return keys_read(*draft, KEYS, node, conversion) &&
           (conversion->to != OXA_UNDEFINED ||
            doc_error(node, draft->error, "%s needs the key 'to', the dtype that it becomes", node->where));
}

const struct key DTYPE_KEYS[] = {
    {"supported", KEY_CUSTOM, KEY_READS_NULL | KEY_NOT_RESCUED | KEY_REPLACES_TARGET, .read = read_supported},
    {"only", KEY_BY_DTYPE, KEY_ADDS | KEY_REPLACES_TARGET, POLICY_FIELD(dtypes.only), .read = read_roles},
    {"converted", KEY_BY_DTYPE, KEY_ADDS | KEY_AMENDS_TARGET, POLICY_FIELD(dtypes.converted), .read = read_conversion},
    {"denied", KEY_CUSTOM, KEY_ADDS | KEY_AMENDS_TARGET, POLICY_FIELD(dtypes.denied), .read = read_denied},
    {"suggest", KEY_BY_DTYPE, KEY_ADDS, POLICY_FIELD(dtypes.suggest), .read = read_other_dtype},
    {0},
};

/* Within one file, a dtype stands under only one of these keys. */
bool key_check_dtypes(const struct draft *draft, const struct doc_node *value)
{
    static const char *const EXCLUSIVE[] = {"supported", "only", "converted"};
    const char *found_under[DTYPE_COUNT] = {0};
    for (size_t k = 0; k < COUNT_OF(EXCLUSIVE); k++) {
        const struct doc_node *group = doc_find(value, EXCLUSIVE[k]);
        for (uint32_t i = 0; group && i < group->count; i++) {
            const struct doc_node *name = group->kind == DOC_MAP ? &group->keys[i] : &group->items[i];
            oxa_dtype dtype = OXA_UNDEFINED;
            if (group->items[i].kind == DOC_NULL || !doc_read_dtype(name, &dtype, draft->error))
                continue;
            if (found_under[dtype])
                return doc_error(name, draft->error, "%s is under both dtypes.%s and dtypes.%s; keep one",
                                 DTYPE_TEXT(dtype), found_under[dtype], EXCLUSIVE[k]);
            found_under[dtype] = EXCLUSIVE[k];
        }
    }
    return true;
}

void dtypes_finish(struct dtype_policy *dtypes)
{
    FOR_DTYPES (dtype)
        if (dtypes->only[dtype] || dtypes->converted[dtype].to != OXA_UNDEFINED)
            dtypes->supported &= ~dtype_bit(dtype);
}
