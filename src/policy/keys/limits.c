/* The keys `limits`, `dims` and `shapes`. */
#include "policy/keys/layer.h"

#include "base/number_text.h"
#include "base/printable.h"
#include "base/spelling.h"

enum {
    LARGEST_ALIGNMENT = 65536
};

static bool read_alignment(const struct draft *draft, const struct doc_node *node)
{
    int64_t *bytes = draft->field;
    *bytes = NO_LIMIT;
    if (node->kind == DOC_NULL ||
        (bytes_parse(node->text, bytes) && *bytes >= 1 && *bytes <= LARGEST_ALIGNMENT && (*bytes & (*bytes - 1)) == 0))
        return true;
    return doc_expect(node, DOC_SCALAR, draft->error) &&
           doc_error(node, draft->error, "%s is '%s'; it must be a power of two from 1 to %d", node->where,
                     SHOWN(node->text), LARGEST_ALIGNMENT);
}

/* Opset limits and bindings alike are rows that start with their name. */
static void remove_named(void *rows, uint32_t *count, size_t row_size, struct str name)
{
    for (uint32_t i = 0; i < *count; i++) {
        char *row = (char *)rows + i * row_size;
        if (str_equal(*(const struct str *)(void *)row, name)) {
            memmove(row, row + row_size, (--*count - i) * row_size);
            return;
        }
    }
}
#define REMOVE_NAMED(vec, name) remove_named((vec)->items, &(vec)->count, sizeof *(vec)->items, name)

static bool check_room(const struct draft *draft, uint32_t count)
{
    if (count < POLICY_MAX_NAMES)
        return true;
    doc_format_error(draft->name, draft->error, "%s has more than %s entries", draft->map->where,
                     COUNT_TEXT(POLICY_MAX_NAMES));
    draft->error->status = OXA_LIMIT_EXCEEDED;
    return false;
}

/* Any domain may be named, but a limit on a misspelt standard one would restrict nothing. */
static bool check_domain(const struct draft *draft, const struct doc_node *key)
{
    static const char *const COMMON[] = {DEFAULT_DOMAIN, "ai.onnx.ml", "com.microsoft"};
    struct spelling spelling = {.typed = key->text};
    for (size_t i = 0; i < COUNT_OF(COMMON); i++)
        spelling_offer(&spelling, COMMON[i]);
    if (str_is_any_case(key->text, "onnx") || str_is_any_case(key->text, "default"))
        return doc_unknown(key, "domain", DEFAULT_DOMAIN, draft->error);
    return !spelling.nearest || spelling.distance > 1 || str_is(key->text, spelling.nearest) ||
           doc_unknown(key, "domain", spelling.nearest, draft->error);
}

static bool read_opset_range(const struct draft *draft, const struct doc_node *node, struct opset_limit *limit)
{
    limit->lowest = 1;
    if (node->kind == DOC_SCALAR)
        return doc_read_count(node, 1, INT64_MAX, &limit->highest, draft->error);
    if (node->kind != DOC_LIST || node->count != 2)
        return doc_error(node, draft->error, "%s must be [lowest, highest], such as [9, 20]", node->where);
    if (!doc_read_count(&node->items[0], 0, INT64_MAX, &limit->lowest, draft->error) ||
        !doc_read_count(&node->items[1], 0, INT64_MAX, &limit->highest, draft->error))
        return false;
    return limit->lowest <= limit->highest ||
           doc_error(node, draft->error, "%s is [%s, %s]; the lowest version comes first", node->where,
                     node->items[0].text.data, node->items[1].text.data);
}

static bool read_opset(const struct draft *draft, const struct doc_node *value)
{
    struct limits *limits = &draft->policy->limits;
    struct str domain = draft->name->text;
    struct opset_limit limit = {.domain =
                                    domain.size ? arena_copy(&draft->policy->arena, domain) : STR(DEFAULT_DOMAIN)};
    if (!domain.size && doc_find(draft->map, DEFAULT_DOMAIN))
        return doc_error(value, draft->error, "repeated domain in %s: '' is " DEFAULT_DOMAIN, draft->map->where);
    if (draft->layer->path && !check_domain(draft, draft->name))
        return false;
    REMOVE_NAMED(&limits->opsets, limit.domain);
    return value->kind == DOC_NULL ||
           (check_room(draft, limits->opsets.count) && read_opset_range(draft, value, &limit) &&
            (VEC_PUSH(&limits->opsets, limit) || error_no_memory(draft->error)));
}

static bool read_opsets(const struct draft *draft, const struct doc_node *node)
{
    if (node->kind != DOC_MAP)
        return doc_error(node, draft->error, "%s goes by domain, as in {" DEFAULT_DOMAIN ": [9, 20]}", node->where);
    return keys_read_by_name(*draft, node, read_opset);
}

static bool read_static_shapes(const struct draft *draft, const struct doc_node *node)
{
    struct limits *limits = &draft->policy->limits;
    limits->static_shapes = limits->dynamic_falls_back = str_is(node->text, "fallback");
    return limits->static_shapes || node->kind == DOC_NULL || doc_read_bool(node, &limits->static_shapes, draft->error);
}

const struct key LIMIT_KEYS[] = {
    {"ir_version", KEY_COUNT, KEY_AMENDS_TARGET, POLICY_FIELD(limits.ir_version), .lowest = 1},
    {"opsets", KEY_CUSTOM, KEY_ADDS | KEY_AMENDS_TARGET, POLICY_FIELD(limits.opsets.count), .read = read_opsets},
    {"rank", KEY_COUNT, KEY_NOT_RESCUED, POLICY_FIELD(limits.rank)},
    {"tensor_elements", KEY_COUNT, POLICY_FIELD(limits.tensor_elements),
     .from_file = offsetof(struct policy, limits.own_tensor_elements)},
    {"tensor_bytes", KEY_BYTES, POLICY_FIELD(limits.tensor_bytes),
     .from_file = offsetof(struct policy, limits.own_tensor_bytes)},
    {"weight_bytes", KEY_BYTES, POLICY_FIELD(limits.weight_bytes)},
    {"activation_bytes", KEY_BYTES, POLICY_FIELD(limits.activation_bytes)},
    {"memory_bytes", KEY_BYTES, POLICY_FIELD(limits.memory_bytes)},
    {"alignment", KEY_CUSTOM, KEY_READS_NULL, POLICY_FIELD(limits.alignment), .read = read_alignment},
    {"static_shapes", KEY_CUSTOM, KEY_READS_NULL, .read = read_static_shapes},
    {0},
};

bool key_read_dim(const struct draft *draft, const struct doc_node *value)
{
    struct bindings *bindings = &draft->policy->bindings;
    struct dim_binding dim = {.name = arena_copy(&draft->policy->arena, draft->name->text)};
    REMOVE_NAMED(&bindings->dims, dim.name);
    return value->kind == DOC_NULL ||
           (check_room(draft, bindings->dims.count) && doc_read_count(value, 0, INT64_MAX, &dim.size, draft->error) &&
            (VEC_PUSH(&bindings->dims, dim) || error_no_memory(draft->error)));
}

bool key_read_shape(const struct draft *draft, const struct doc_node *value)
{
    struct policy *policy = draft->policy;
    REMOVE_NAMED(&policy->bindings.shapes, draft->name->text);
    if (value->kind == DOC_NULL)
        return true;
    if (!check_room(draft, policy->bindings.shapes.count) || !doc_expect(value, DOC_LIST, draft->error))
        return false;
    int64_t *sizes = ARENA_NEW(&policy->arena, int64_t, value->count);
    if (!sizes)
        return error_no_memory(draft->error);
    for (uint32_t i = 0; i < value->count; i++)
        if (!doc_read_count(&value->items[i], 0, INT64_MAX, &sizes[i], draft->error))
            return false;
    struct shape_binding shape = {arena_copy(&policy->arena, draft->name->text), (int32_t)value->count, sizes};
    return VEC_PUSH(&policy->bindings.shapes, shape) || error_no_memory(draft->error);
}
