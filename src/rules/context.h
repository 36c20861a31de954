/* What a rule sees, and how it reports. A rule does no I/O of its own and knows no output format. */
#pragma once

#include "analysis/shapes/shapes.h"
#include "analysis/values/scans.h"
#include "base/printable.h"
#include "base/units.h"
#include "findings/finding.h"
#include "policy/policy.h"

/* What went unjudged, which the report states once. */
struct coverage {
    bool incomplete;      /* a type or a limit */
    bool run_time_values; /* the target narrows values that are computed at run time */
};

struct rule_context {
    const struct model *model;
    const struct types *types;
    const struct shapes *shapes; /* NULL unless the policy needs them; see limits_need_shapes */
    struct scans *scans;
    const struct policy *policy;
    bool all_values; /* --values */
    struct findings *findings;
    struct coverage *coverage;
    const char **kept_names; /* by name_id: the copy in `findings`, or NULL */
    oxa_error *error;
};

/* Each adds a finding whose `problem` is the formatted text, and returns it (never NULL; see findings_add) for the
 * rule to add help or lower its severity. Severities from the policy are applied afterwards. */

/* The text is a whole sentence. */
struct finding *report_model(struct rule_context *ctx, enum rule_id rule, const char *format, ...) PRINTF_LIKE(3, 4);

/* The text follows "weight 'w' ". Sets graph, tensor and, where it is known, dtype. */
struct finding *report_value(struct rule_context *ctx, enum rule_id rule, uint32_t value, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The text follows "Conv node 'n' ". Sets graph, node and op; and tensor and dtype unless `operand` is NO_INDEX. */
struct finding *report_node(struct rule_context *ctx, enum rule_id rule, uint32_t node, uint32_t operand,
                            const char *format, ...) PRINTF_LIKE(5, 6);

/* A name for a field of a finding. Only its first use takes time by its length. */
struct str keep_name(struct rule_context *ctx, name_id name);

/* Text for a field of a finding. */
#define rule_text(ctx, ...) findings_printf((ctx)->findings, __VA_ARGS__)

void finding_set_dtype(struct rule_context *ctx, struct finding *finding, oxa_dtype dtype);

/* Names where the dtype of `value` enters the model. */
void finding_set_cause(struct rule_context *ctx, struct finding *finding, const struct function_instance *instance,
                       uint32_t value);
