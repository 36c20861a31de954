/* The keys `limits`, `dims` and `shapes`. */
#include "policy/keys/layer.h"

#include "base/number_text.h"
#include "base/printable.h"
#include "base/spelling.h"

enum {
    LARGEST_ALIGNMENT = 65536
};

static bool read_count(const struct draft *draft, const struct doc_node *node, int64_t lowest, int64_t *out_limit)
{
    *out_limit = NO_LIMIT;
    return node->kind == DOC_NULL || doc_read_count(node, lowest, INT64_MAX, out_limit, draft->error);
}

static bool read_bytes(const struct draft *draft, const struct doc_node *node, int64_t *out_limit)
{
    *out_limit = NO_LIMIT;
    return node->kind == DOC_NULL || doc_read_bytes(node, out_limit, draft->error);
}

static bool apply_ir_version(const struct draft *draft, const struct doc_node *node)
{
    return read_count(draft, node, 1, &draft->policy->limits.ir_version);
}

static bool apply_rank(const struct draft *draft, const struct doc_node *node)
{
    return read_count(draft, node, 0, &draft->policy->limits.rank);
}

static bool apply_tensor_elements(const struct draft *draft, const struct doc_node *node)
{
    draft->policy->limits.own_tensor_elements = node->kind != DOC_NULL && draft->layer->path;
    return read_count(draft, node, 0, &draft->policy->limits.tensor_elements);
}

static bool apply_tensor_bytes(const struct draft *draft, const struct doc_node *node)
{
    draft->policy->limits.own_tensor_bytes = node->kind != DOC_NULL && draft->layer->path;
    return read_bytes(draft, node, &draft->policy->limits.tensor_bytes);
}

static bool apply_weight_bytes(const struct draft *draft, const struct doc_node *node)
{
    return read_bytes(draft, node, &draft->policy->limits.weight_bytes);
}

static bool apply_activation_bytes(const struct draft *draft, const struct doc_node *node)
{
    return read_bytes(draft, node, &draft->policy->limits.activation_bytes);
}

static bool apply_alignment(const struct draft *draft, const struct doc_node *node)
{
    int64_t *bytes = &draft->policy->limits.alignment;
    *bytes = NO_LIMIT;
    if (node->kind == DOC_NULL)
        return true;
    if (bytes_parse(node->text, bytes) && *bytes >= 1 && *bytes <= LARGEST_ALIGNMENT && (*bytes & (*bytes - 1)) == 0)
        return true;
    return doc_expect(node, DOC_SCALAR, draft->error) &&
           doc_error(node, draft->error, "%s is '%s'; it must be a power of two from 1 to %d", node->where,
                     SHOWN(node->text), LARGEST_ALIGNMENT);
}

static bool apply_static_shapes(const struct draft *draft, const struct doc_node *node)
{
    draft->policy->limits.static_shapes = false;
    return node->kind == DOC_NULL || doc_read_bool(node, &draft->policy->limits.static_shapes, draft->error);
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

static bool check_room(const struct draft *draft, const struct doc_node *key, uint32_t count)
{
    if (count < POLICY_MAX_NAMES)
        return true;
    doc_format_error(key, draft->error, "%s has more than %s entries", key->where, COUNT_TEXT(POLICY_MAX_NAMES));
    draft->error->status = OXA_LIMIT_EXCEEDED;
    return false;
}

/* Any domain may be named, but a limit on a slip for a standard one would restrict nothing. */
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

static bool apply_opset(const struct draft *draft, const struct doc_node *key, const struct doc_node *value)
{
    struct limits *limits = &draft->policy->limits;
    struct opset_limit limit = {.domain = key->text.size ? arena_copy(&draft->policy->arena, key->text)
                                                         : STR(DEFAULT_DOMAIN)};
    if (draft->layer->path && !check_domain(draft, key))
        return false;
    REMOVE_NAMED(&limits->opsets, limit.domain);
    return value->kind == DOC_NULL ||
           (check_room(draft, key, limits->opsets.count) && read_opset_range(draft, value, &limit) &&
            (VEC_PUSH(&limits->opsets, limit) || error_no_memory(draft->error)));
}

static bool apply_opsets(const struct draft *draft, const struct doc_node *node)
{
    const struct doc_node *unnamed = doc_find(node, "");
    if (unnamed && doc_find(node, DEFAULT_DOMAIN))
        return doc_error(unnamed, draft->error, "repeated domain in %s: '' is " DEFAULT_DOMAIN, node->where);
    if (node->kind == DOC_SCALAR || node->kind == DOC_LIST)
        return doc_error(node, draft->error, "%s goes by domain, as in {" DEFAULT_DOMAIN ": [9, 20]}", node->where);
    if (node->kind == DOC_NULL)
        draft->policy->limits.opsets.count = 0;
    return layer_apply_entries(draft, node, apply_opset);
}

bool layer_apply_limits(const struct draft *draft, const struct doc_node *node)
{
    static const struct layer_key KEYS[] = {
        {.name = "ir_version", .apply = apply_ir_version},
        {.name = "opsets", .apply = apply_opsets, .adds = true},
        {.name = "rank", .apply = apply_rank},
        {.name = "tensor_elements", .apply = apply_tensor_elements},
        {.name = "tensor_bytes", .apply = apply_tensor_bytes},
        {.name = "weight_bytes", .apply = apply_weight_bytes},
        {.name = "activation_bytes", .apply = apply_activation_bytes},
        {.name = "alignment", .apply = apply_alignment},
        {.name = "static_shapes", .apply = apply_static_shapes},
    };
    return layer_apply_keys(draft, node, KEYS, COUNT_OF(KEYS));
}

static bool apply_dim(const struct draft *draft, const struct doc_node *key, const struct doc_node *value)
{
    struct bindings *bindings = &draft->policy->bindings;
    struct dim_binding dim = {.name = arena_copy(&draft->policy->arena, key->text)};
    REMOVE_NAMED(&bindings->dims, key->text);
    return value->kind == DOC_NULL || (check_room(draft, key, bindings->dims.count) &&
                                       doc_read_count(value, 0, INT64_MAX, &dim.size, draft->error) &&
                                       (VEC_PUSH(&bindings->dims, dim) || error_no_memory(draft->error)));
}

bool layer_apply_dims(const struct draft *draft, const struct doc_node *node)
{
    if (node->kind == DOC_NULL)
        draft->policy->bindings.dims.count = 0;
    return layer_apply_entries(draft, node, apply_dim);
}

static bool apply_shape(const struct draft *draft, const struct doc_node *key, const struct doc_node *value)
{
    struct policy *policy = draft->policy;
    REMOVE_NAMED(&policy->bindings.shapes, key->text);
    if (value->kind == DOC_NULL)
        return true;
    if (!check_room(draft, key, policy->bindings.shapes.count) || !doc_expect(value, DOC_LIST, draft->error))
        return false;
    int64_t *sizes = ARENA_NEW(&policy->arena, int64_t, value->count);
    if (!sizes)
        return error_no_memory(draft->error);
    for (uint32_t i = 0; i < value->count; i++)
        if (!doc_read_count(&value->items[i], 0, INT64_MAX, &sizes[i], draft->error))
            return false;
    struct shape_binding shape = {arena_copy(&policy->arena, key->text), (int32_t)value->count, sizes};
    return VEC_PUSH(&policy->bindings.shapes, shape) || error_no_memory(draft->error);
}

bool layer_apply_shapes(const struct draft *draft, const struct doc_node *node)
{
    if (node->kind == DOC_NULL)
        draft->policy->bindings.shapes.count = 0;
    return layer_apply_entries(draft, node, apply_shape);
}
