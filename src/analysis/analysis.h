/* Everything that can be worked out about one model without a policy. Each part is computed when it is first asked
 * for, and kept. For one thread. */
#pragma once

#include "analysis/shapes/shapes.h"
#include "analysis/types/infer.h"
#include "analysis/types/ties.h"
#include "analysis/uses.h"
#include "analysis/values/scans.h"

struct analysis_options {
    const struct types *types;                  /* of the model, if the caller has them already */
    const struct bindings *defaults, *bindings; /* a policy's, and over those the user's; each may be NULL */
    int jobs;                                   /* for reading weights */
    struct progress progress;
};

struct analysis {
    struct value_source source; /* first, so that it leads back here */
    const struct model *model;
    const struct types *types;
    struct analysis_options options;

    /* A function below that gives NULL has set these. So may a view's, which then gives an unknown value: check
     * `failed` once at the end. */
    oxa_error *error;
    bool failed;

    /* Once shapes are inferred: printable words on the first node that is sure to run and cannot, and on the first
     * binding that the model overrules. Each may be NULL. */
    const char *shape_conflict, *overruled_binding;
    const char *misfit_defaults; /* why analysis_faults left the policy's bindings out, or NULL */
    bool conflict_is_bound;      /* it depends on a size that the user gave */

    /* Reach the rest through the functions. */
    struct types *own_types;
    struct fault_list faults;
    struct shapes *shapes, *folded;
    struct value_store weights;
    struct scans *scans;
    attribute_arguments arguments;
    struct value_uses *uses;
    struct tie *ties;
    quantizable_set traced_ops;
    bool is_checked, has_arguments, only_batch_is_dynamic;
};

/* Infers the types. NULL without memory. `model`, `error` and what `options` points to must outlive the analysis. */
struct analysis *analysis_new(const struct model *model, struct analysis_options options, oxa_error *error);
void analysis_free(struct analysis *analysis);

/* A view that can ask for shapes and constants. */
#define ANALYSIS_VIEW_MEMBERS(analysis, instance, node)                                                                \
    VIEW_MEMBERS((analysis)->types, instance, node), .source = &(analysis)->source

static inline struct node_view analysis_view(struct analysis *analysis, const struct function_instance *instance,
                                             uint32_t node)
{
    return (struct node_view){ANALYSIS_VIEW_MEMBERS(analysis, instance, node)};
}

/* Why the shape of a value that such a view gave is not wholly known. */
enum unknown_reason view_unknown_reason(const struct node_view *view, const struct abstract_value *abstract);

/* The weight that a value is, perhaps through a few Identity nodes; else NO_INDEX. */
uint32_t view_stored_source(const struct node_view *view, uint32_t value);

/* The range and counts of that weight, which alone is read, and only once. NULL if there is none, or it is unreadable.
 */
const struct scan *view_scan(const struct node_view *view, uint32_t value);

/* Whether every input of the model is fixed past its first axis, at the bindings. */
bool view_only_batch_is_dynamic(const struct node_view *view);

/* Whether the model leaves the size open, as opposed to inference failing to find it. */
static inline bool reason_is_dynamic(enum unknown_reason reason)
{
    return reason == UNKNOWN_NOTHING || reason == UNKNOWN_UNBOUND || reason == UNKNOWN_DATA;
}

/* The faults of the model's nodes: of types, of shapes, and of the operators' checks. Those
 * against a schema depend on the target, so rules/spec finds them. */
const struct fault_list *analysis_faults(struct analysis *analysis);

/* Fails as shapes_infer does. */
struct shapes *analysis_shapes(struct analysis *analysis);

struct scans *analysis_scans(struct analysis *analysis);

/* Of one weight, with what `to` does to it. NULL for NO_INDEX, or if it is unreadable or has no numbers. */
const struct scan *analysis_scan(struct analysis *analysis, uint32_t value, oxa_dtype to);

/* By value. */
const struct tie *analysis_ties(struct analysis *analysis);

const attribute_arguments *analysis_arguments(struct analysis *analysis);

/* By value. `ops` chooses the operators whose weights have USE_WEIGHT; 0 if that does not matter. */
const struct value_uses *analysis_uses(struct analysis *analysis, quantizable_set ops);
