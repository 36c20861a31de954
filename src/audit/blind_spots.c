#include "audit/blind_spots.h"

static const rule_set NEED_DATA = RULE_BIT(RULE_VALUE_OVERFLOW) | RULE_BIT(RULE_VALUE_UNDERFLOW) |
                                  RULE_BIT(RULE_NAN_VALUE) | RULE_BIT(RULE_QUANTIZATION) |
                                  RULE_BIT(RULE_EXTERNAL_PORTABILITY);
static const rule_set NEED_SCHEMA = RULE_BIT(RULE_INVALID_NODE) | RULE_BIT(RULE_TYPE_CONFLICT) |
                                    RULE_BIT(RULE_UNSUPPORTED_OPERATOR) | RULE_BIT(RULE_UNSUPPORTED_OPERAND) |
                                    RULE_BIT(RULE_CPU_FALLBACK) | RULE_BIT(RULE_SHAPE_CONFLICT) |
                                    RULE_BIT(RULE_INVALID_ATTRIBUTE) | RULE_BIT(RULE_RUNTIME_FAULT);
static const rule_set NEED_KERNEL =
    RULE_BIT(RULE_UNSUPPORTED_OPERATOR) | RULE_BIT(RULE_UNSUPPORTED_OPERAND) | RULE_BIT(RULE_CPU_FALLBACK);
static const rule_set NEED_TYPE =
    RULE_BIT(RULE_UNSUPPORTED_DTYPE) | RULE_BIT(RULE_UNSUPPORTED_CONTAINER) | RULE_BIT(RULE_CONVERTED_DTYPE);
static const rule_set NEED_RANK = RULE_BIT(RULE_RANK_LIMIT) | RULE_BIT(RULE_CPU_FALLBACK);

static rule_set rules_of_limit(const char *key)
{
    if (strcmp(key, "rank") == 0)
        return NEED_RANK;
    if (strcmp(key, "static_shapes") == 0)
        return RULE_BIT(RULE_DYNAMIC_SHAPE);
    return RULE_BIT(RULE_SIZE_LIMIT) | RULE_BIT(RULE_SIZE_OVERFLOW);
}

/* `limits` are the rules of the limits that some value left unjudged. */
static rule_set blind_rules(const struct rule_context *ctx, uint32_t value, rule_set limits)
{
    const struct model *model = ctx->model;
    uint32_t weight = model_value(model, value)->weight;
    if (weight != NO_INDEX) {
        const struct stored *stored = &model->stored.items[model->weights.items[weight].data];
        return (stored_fault(model, stored) == PAYLOAD_WHOLE ? 0 : NEED_DATA) |
               (stored_bytes(stored) == SIZE_UNKNOWN ? limits : 0);
    }
    rule_set rules = 0;
    if (ctx->types->typed < ctx->types->total && !types_is_whole(ctx->types, types_of(ctx->types, value)))
        rules = NEED_TYPE | NEED_SCHEMA;
    const struct shape_bounds *bounds = ctx->shapes && limits ? shapes_bounds(ctx->shapes, value) : NULL;
    if (bounds && (bounds->unknown_origin != NO_INDEX || bounds->unsized))
        rules |= limits & ~(bounds->rank == bounds->possible_rank ? NEED_RANK : 0);
    return rules;
}

void find_blind_spots(struct rule_context *ctx, struct verdict *verdict, bool list)
{
    const struct model *model = ctx->model;
    struct findings *findings = &verdict->findings;
    rule_set limits = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const struct finding *finding = &findings->list.items[i];
        /* Of the whole model, it is about an opset that is too new. */
        if (finding->rule == RULE_UNRESOLVED_TYPE && !finding->noun)
            verdict->unjudged |= NEED_SCHEMA;
        if (finding->rule == RULE_UNSUPPORTED_OPERATOR && str_is(str_from(finding->key), "unjudged")) {
            struct blind_spot node = {NEED_KERNEL, finding->graph, finding->node};
            verdict->partly_judged |= NEED_KERNEL;
            findings->failed |= list && !VEC_PUSH(&verdict->blind_spots, node);
        }
        if (finding->rule != RULE_UNJUDGED_LIMIT)
            continue;
        struct blind_spot spot = {.rules = rules_of_limit(finding->key), .subject = str_from(finding->key)};
        limits |= spot.rules;
        findings->failed |= list && !VEC_PUSH(&verdict->blind_spots, spot);
    }
    verdict->partly_judged |= limits;
    for (uint32_t value = 0; value < model->values.count; value++) {
        const struct value *row = model_value(model, value);
        struct blind_spot spot = {.rules = blind_rules(ctx, value, limits)};
        verdict->partly_judged |= spot.rules;
        if (!list || !spot.rules)
            continue;
        spot.graph = keep_name(ctx, model_graph(model, row->graph)->path);
        spot.subject = keep_name(ctx, row->name);
        findings->failed |= !VEC_PUSH(&verdict->blind_spots, spot);
    }
}
