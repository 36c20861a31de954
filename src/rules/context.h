/* What a rule sees, and how it reports. A rule does no I/O of its own and knows no output format. */
#pragma once

#include "analysis/analysis.h"
#include "base/number_text.h"
#include "base/printable.h"
#include "findings/finding.h"
#include "policy/policy.h"
#include "rules/placement.h"

/* What went unjudged, which the report states once. */
struct coverage {
    bool incomplete;      /* a type or a limit */
    bool run_time_values; /* the target narrows values that are computed at run time */
};

struct instance_node {
    uint32_t instance, node;
};

struct rule_context {
    struct analysis *analysis;
    const struct model *model; /* the analysis's */
    const struct types *types;
    struct shapes *shapes; /* set by prepare_limits, if a limit needs them */
    bool *rejected;        /* set by check_nodes: see node_is_rejected */
    bool *quantized;       /* set by place_nodes, by value: `runtime.quantizers` gives it that role; or NULL */
    bool *folded;          /* likewise, by instance_row; NULL without `runtime.folds_constants` */
    uint8_t *places;       /* likewise: enum place; NULL if the policy restricts no operator */
    VEC(struct instance_node) remarkable; /* likewise: the nodes that check_operators may have to report */
    uint8_t *recipes;                     /* set by recipe_for_value, by the root of a tie */
    const struct policy *policy;
    bool all_values; /* --values */
    struct findings *findings;
    struct coverage *coverage;
    struct placement *placement;
    const char **kept_names; /* by name_id: the copy in `findings`, or NULL */
    oxa_error *error;
};

/* Each adds a finding and returns it (never NULL; see findings_add) for the rule to add help or lower its severity.
 * The policy's severities come afterwards. A macro formats `problem`; a function takes one that the findings keep. */

/* The text is a whole sentence. */
struct finding *report_on_model(struct rule_context *ctx, enum rule_id rule, const char *problem);
#define report_model(ctx, rule, ...) report_on_model(ctx, rule, rule_text(ctx, __VA_ARGS__))

/* The text follows "weight 'w' ". Sets graph, tensor and, where it is known, dtype. */
struct finding *report_on_value(struct rule_context *ctx, enum rule_id rule, uint32_t value, const char *problem);
#define report_value(ctx, rule, value, ...) report_on_value(ctx, rule, value, rule_text(ctx, __VA_ARGS__))

/* The text follows "Conv node 'n' ". Sets graph, node and op; and tensor and dtype unless `operand` is NO_INDEX. */
struct finding *report_on_node(struct rule_context *ctx, enum rule_id rule, uint32_t node, uint32_t operand,
                               const char *problem);
#define report_node(ctx, rule, node, operand, ...) report_on_node(ctx, rule, node, operand, rule_text(ctx, __VA_ARGS__))

/* The severity of a kind of fault in this graph, by the specification and the target's loader. */
enum severity fault_severity(const struct rule_context *ctx, enum fault_kind kind, uint32_t graph);

/* The same, but at most a warning in a function that is never called, where next to nothing stops a model loading. */
enum severity fault_severity_in(const struct rule_context *ctx, enum fault_kind kind,
                                const struct function_instance *instance, uint32_t graph);

/* As report_node, or report_value if `node` is NO_INDEX, with what the kind's row says. The kind must not be off. */
struct finding *report_on_fault(struct rule_context *ctx, enum fault_kind kind,
                                const struct function_instance *instance, uint32_t node, uint32_t value,
                                const char *problem);
#define report_fault(ctx, kind, instance, node, value, ...)                                                            \
    report_on_fault(ctx, kind, instance, node, value, rule_text(ctx, __VA_ARGS__))

/* Whether check_nodes has an error for this node, or holds one back because it only follows from another. Later rules
 * pass such a node over. */
static inline bool node_is_rejected(const struct rule_context *ctx, const struct function_instance *instance,
                                    uint32_t node)
{
    return instance_node_is(instance, node, NODE_BROKEN) || ctx->rejected[instance_row(instance, node)];
}

/* A name for a field of a finding. Only its first use takes time by its length. */
struct str keep_name(struct rule_context *ctx, name_id name);

/* "[batch, 3]", for a field of a finding. */
const char *shape_text(struct rule_context *ctx, struct shape shape);

/* "Conv node 'n'", likewise. */
const char *node_text(struct rule_context *ctx, uint32_t index);

/* Text for a field of a finding. */
#define rule_text(ctx, ...) findings_printf((ctx)->findings, __VA_ARGS__)

/* Passes over OXA_UNDEFINED. A value of a function has a dtype in each instance, even where it has none across them. */
void finding_set_type(struct rule_context *ctx, struct finding *finding, type_id type);
void finding_set_dtype(struct rule_context *ctx, struct finding *finding, oxa_dtype dtype);

/* Names where the dtype of `value` enters the model. */
void finding_set_cause(struct rule_context *ctx, struct finding *finding, const struct function_instance *instance,
                       uint32_t value);
