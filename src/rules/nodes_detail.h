/* What the files of check_nodes share. */
#pragma once

#include "analysis/types/faults.h"
#include "policy/operators.h"
#include "rules/nodes.h"

enum objection_kind {
    OBJECTION_CYCLE,
    OBJECTION_NOT_IMPORTED,
    OBJECTION_NO_OPERATOR,
    OBJECTION_NOT_STANDARD, /* only ONNX Runtime has it, though its domain is the specification's */
    OBJECTION_OTHER_OPSET,
    OBJECTION_BREACH,
};

/* The weightiest thing against a node that depends on the target. */
struct objection {
    enum severity severity; /* SEVERITY_OFF if there is none */
    enum objection_kind kind;
    int64_t opset; /* at which it was judged */
    struct breach breach;
};

struct objection node_objection(const struct rule_context *ctx, const struct function_instance *instance,
                                uint32_t node);
struct finding *report_objection(struct rule_context *ctx, const struct function_instance *instance, uint32_t node,
                                 const struct objection *objection);

/* Next to nothing in a function that is never called stops a model from loading. */
static inline enum severity severity_in(const struct function_instance *instance, enum severity severity)
{
    return instance->reached || severity < SEVERITY_WARNING ? severity : SEVERITY_WARNING;
}

/* For what the specification forbids. */
static inline enum severity severity_unless(const struct rule_context *ctx, enum leniency leniency)
{
    return policy_tolerates(ctx->policy, leniency) ? SEVERITY_WARNING : SEVERITY_ERROR;
}

/* Whether the target says how its loader reads models. Such a loader refuses all that it does not tolerate; for other
 * targets, what many loaders overlook is no error. */
static inline bool loader_is_known(const struct rule_context *ctx)
{
    return policy_schema_source(ctx->policy) != 0;
}

/* For what the specification frowns on, and only a known loader is sure to refuse. */
static inline enum severity severity_by_loader(const struct rule_context *ctx)
{
    return loader_is_known(ctx) ? SEVERITY_ERROR : SEVERITY_WARNING;
}

/* For a fault in a function's outputs or imports, which a known loader reads even if nothing calls the function. */
static inline enum severity severity_of_signature(const struct rule_context *ctx,
                                                  const struct function_instance *instance, enum severity severity)
{
    return loader_is_known(ctx) ? severity : severity_in(instance, severity);
}

/* A value of a function has a dtype in each instance, even where it has none across them. */
static inline void set_finding_dtype(struct rule_context *ctx, struct finding *finding, type_id type)
{
    oxa_dtype dtype = type_leaf(&ctx->types->table, type).dtype;
    if (dtype != OXA_UNDEFINED)
        finding_set_dtype(ctx, finding, dtype);
}

/* A function may be typed many times, and each of its rows still gets one finding of a kind. */
enum reported {
    REPORTED_NODE = 1,
    REPORTED_DECLARATION = 2,
    REPORTED_UNRESOLVED = 4,
    REPORTED_LATENT = 8,
    SEEN_AS_OUTPUT = 16
};

struct node_check {
    struct rule_context *ctx;
    uint8_t *nodes, *values; /* enum reported */
    bool *node_names;        /* by name: taken in the graph at hand */
};

/* True the first time. */
static inline bool mark_reported(uint8_t *marks, uint32_t row, enum reported mark)
{
    bool is_new = !(marks[row] & mark);
    marks[row] |= (uint8_t)mark;
    return is_new;
}

/* The names and the order of an instance's function, which are the same in all its instances. False without memory. */
bool check_structure(struct node_check *check, const struct function_instance *instance);

/* Likewise, the inputs and outputs of its function, of its subgraphs, and of the calls in it. */
void check_signatures(struct node_check *check, const struct function_instance *instance);

void check_declarations(struct node_check *check, const struct function_instance *instance);

/* False without memory. */
bool check_unresolved(struct node_check *check);
