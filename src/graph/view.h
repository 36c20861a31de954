/* A node view is one node in one function instance, as every rule sees it: an operator's type rule, shape rule and
 * check, and the conditions of a target's kernels. References to a caller's attributes are followed, and an input that
 * the caller omits is absent.
 *
 * The node need not be valid: any operand may be missing, or have any rank or none. */
#pragma once

#include "graph/types.h"
#include "graph/value_store.h"

/* Gives shapes and constants once types are known, and works them out on first use. The result is never NULL. */
struct value_source {
    const struct abstract_value *(*find)(struct value_source *source, const struct function_instance *instance,
                                         uint32_t value, bool with_contents);
};

struct node_view {
    const struct model *model;
    const struct types *types;
    const struct function_instance *instance;
    uint32_t index;
    const struct node *node;
    const struct op_info *op;
    const struct schema *schema; /* may be NULL */

    /* One of these is set, by who made the view. A type rule sees no shapes. */
    struct type_store *type_store; /* while types are inferred; see ops/rule/type_rule.h */
    struct value_store *store;     /* while shapes are; see ops/rule/shape_rule.h */
    struct value_source *source;   /* afterwards */

    struct fault_list *faults; /* NULL if none are to be recorded */
    bool failed;               /* a shape rule found that the node cannot run */
    bool loads;                /* with `failed`: a loader's own inference does not see that */
    bool is_sure;              /* while shapes are inferred: the node runs whenever the model does */
    bool declined;             /* a shape rule does not cover this node */
};

/* The members that every view has. A view that is made whole in one expression need not be copied. */
#define VIEW_MEMBERS(of_types, of_instance, node_index)                                                                \
    .model = (of_types)->model, .types = (of_types), .instance = (of_instance), .index = (node_index),                 \
    .node = model_node((of_types)->model, node_index), .op = types_op(of_types, node_index),                           \
    .schema = types_schema(of_types, node_index)

static inline struct node_view view_of(const struct types *types, const struct function_instance *instance,
                                       uint32_t node)
{
    ASSERT(node - instance->nodes.first < instance->nodes.count);
    return (struct node_view){VIEW_MEMBERS(types, instance, node)};
}

/* The opset in which the operator last changed. Without a schema it counts as the newest. */
static inline int64_t view_version(const struct node_view *view)
{
    return view->schema ? view->schema->since : INT64_MAX;
}

/* ---- Operands ---- */

/* The value at `slot` of some operands of the view's function; NO_INDEX if it is omitted, here or by the caller. */
static inline uint32_t view_operand(const struct node_view *view, struct range operands, uint32_t slot)
{
    uint32_t value = model_operand(view->model, operands, slot);
    bool may_be_omitted = value != NO_INDEX && view->instance->function != MAIN_FUNCTION;
    return may_be_omitted && instance_value_is(view->instance, value, VALUE_OMITTED) ? NO_INDEX : value;
}

static inline uint32_t view_input(const struct node_view *view, uint32_t slot)
{
    return view_operand(view, view->node->inputs, slot);
}

static inline uint32_t view_output(const struct node_view *view, uint32_t slot)
{
    return model_operand(view->model, view->node->outputs, slot);
}

static inline bool view_has_input(const struct node_view *view, uint32_t slot)
{
    return view_input(view, slot) != NO_INDEX;
}

/* TYPE_UNKNOWN for NO_INDEX. */
static inline type_id view_type(const struct node_view *view, uint32_t value)
{
    return value == NO_INDEX ? TYPE_UNKNOWN : instance_type(view->types, view->instance, value);
}

/* Of a tensor's elements or a map's keys; else OXA_UNDEFINED. */
oxa_dtype view_dtype(const struct node_view *view, uint32_t value);

/* ---- Shapes and constants ---- */

/* What is known of any value of the view's function. NO_INDEX gives an empty optional. Weights are read only
 * `with_contents`; while shapes are inferred, only those that an operator's `sizes` names or that are folded into one.
 */
const struct abstract_value *view_abstract(const struct node_view *view, uint32_t value, bool with_contents);

/* The same for an input, with its contents. */
const struct abstract_value *view_value(const struct node_view *view, uint32_t slot);

static inline struct shape view_shape(const struct node_view *view, uint32_t slot)
{
    uint32_t value = view_input(view, slot);
    return (view->store && value != NO_INDEX ? &view->store->values[value] : view_abstract(view, value, false))->shape;
}

struct dim view_dim(const struct node_view *view, uint32_t slot, int64_t axis);

/* The only element of an input, or `fallback` if the input is omitted. */
struct element view_scalar(const struct node_view *view, uint32_t slot, struct element fallback);

/* ---- Attributes ---- */

/* NULL if absent. */
const struct attribute *view_attribute(const struct node_view *view, const char *name);
int64_t view_int(const struct node_view *view, const char *name, int64_t fallback);
int64_t view_length(const struct node_view *view, const char *name); /* of a list; 0 if absent */
struct str view_string(const struct node_view *view, const char *name);
bool view_string_is(const struct node_view *view, const char *name, const char *text);

/* Numbers from an attribute or an input. */
struct number_list {
    bool given;
    int64_t count; /* 0 if not given; negative if unknown */
    const struct element *elements;
    const int64_t *ints;
    const float *floats;
};

/* The attribute, as in older opsets, else the input. Either may be left out: NULL, NO_INDEX. */
struct number_list view_list(const struct node_view *view, const char *attribute, uint32_t slot);

/* Unknown past the end. */
struct element list_at(struct number_list list, int64_t index);

/* For a list that has a default: `fallback` if the list is empty. */
struct element list_at_or(struct number_list list, int64_t index, int64_t fallback);

/* The list as a shape; of unknown rank if it is not given. */
void dims_from_list(struct dims *dims, struct number_list list);

/* ---- Faults ---- */

/* Records a fault of the node, and gives it for its details. NULL if it is not recorded: a node keeps only the first
 * of its gravest faults. `value` is the offending operand, or NO_INDEX. The text follows "Conv node 'n' ". */
struct node_fault *view_fault(const struct node_view *view, enum fault_kind kind, uint32_t value, const char *help,
                              const char *format, ...) PRINTF_LIKE(5, 6);

/* The fault that the node was just given, or NULL. */
struct node_fault *view_last_fault(const struct node_view *view);

/* The first way, of `kinds`, in which the node breaks a schema. False if there is none. */
bool view_violates(const struct node_view *view, const struct schema *schema, fault_set kinds,
                   struct node_fault *out_fault);
