/* Which schema applies to each node. */
#include "analysis/types/engine.h"

enum {
    CACHE_BITS = 8
};

/* A graph uses few distinct operators, so nearly every node is answered by an earlier one. */
struct cached_operator {
    name_id op, domain;
    uint32_t function_plus_one;
    struct resolved_node row;
};

static bool function_imports(const struct model *model, uint32_t function, name_id domain)
{
    FOR_RANGE (i, model->functions.items[function].opsets) {
        if (model->opsets.items[i].domain == domain)
            return true;
    }
    return false;
}

static struct resolved_node look_up(const struct types *types, uint32_t function, const struct node *node)
{
    const struct model *model = types->model;
    struct str domain = model_name(model, node->domain);
    struct str op = model_name(model, node->op);
    struct resolved_node row = {0};
    int64_t opset = model_opset(model, function, node->domain);
    if (!function_imports(model, function, node->domain))
        row.flags |= NODE_NOT_IMPORTED;
    if (node->callee != NO_INDEX)
        return row;

    int newest = schema_newest_opset(domain, SOURCE_ANY);
    if (newest && opset > newest)
        row.flags |= NODE_TOO_NEW;
    const struct schema *schema = schema_find(domain, op, opset < 0 ? newest : opset, SOURCE_ANY);
    if (!schema)
        return row;
    int64_t outer_opset = function == MAIN_FUNCTION ? -1 : model_opset(model, MAIN_FUNCTION, node->domain);
    if (outer_opset >= 0 && schema_find(domain, op, outer_opset, SOURCE_ANY) != schema)
        row.flags |= NODE_OTHER_OPSET;
    row.schema = (uint16_t)(schema - types->schemas + 1);
    return row;
}

void resolve_schemas(struct types *types)
{
    const struct model *model = types->model;
    struct cached_operator cache[1 << CACHE_BITS] = {0};
    uint32_t schema_count = 0;
    types->schemas = schema_all(&schema_count);
    for (uint32_t function = 0; function < model->functions.count; function++) {
        FOR_RANGE (i, model->functions.items[function].nodes) {
            const struct node *node = model_node(model, i);
            struct cached_operator *cached = &cache[(node->op * UINT32_C(0x9e3779b1)) >> (32 - CACHE_BITS)];
            /* Whether a node is a call also depends on its overload. */
            if (node->callee != NO_INDEX) {
                types->nodes[i] = look_up(types, function, node);
                continue;
            }
            if (cached->op != node->op || cached->domain != node->domain || cached->function_plus_one != function + 1)
                *cached =
                    (struct cached_operator){node->op, node->domain, function + 1, look_up(types, function, node)};
            types->nodes[i] = cached->row;
        }
    }
    for (uint32_t graph = 0; graph < model->graphs.count; graph++) {
        if (model_graph(model, graph)->node != NO_INDEX)
            types->nodes[model_graph(model, graph)->node].flags |= NODE_HAS_GRAPHS;
    }
}
