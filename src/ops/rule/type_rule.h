/* What an operator's type rule works with, and the rules that many operators share.
 *
 * Where two types conflict, one goes on and carries the other as its *rival*. A later conflict with just that rival is
 * the same fault seen again, so it is not recorded: one wrong weight makes one finding, not one for each later node. */
#pragma once

#include <stdalign.h>

#include "base/printable.h"
#include "graph/view.h"

/* The state of type inference that rules read. */
struct type_store {
    struct type_table *table;
    type_id *rivals;                /* by value */
    uint64_t readings[DTYPE_COUNT]; /* how often weights and the interface are used in each dtype, once counted */
    bool readings_counted;
};

/* A type on its way to a value. */
struct type_flow {
    alignas(uint64_t) type_id type; /* aligned, so that a flow is passed in registers alone */
    uint32_t source;                /* the value it comes from; NO_INDEX if it enters here */
    type_id rival;                  /* what it might have been but for a fault already recorded, else TYPE_UNKNOWN */
};

/* The output that a rule is to type. */
struct type_query {
    uint32_t slot;
    const struct attribute *attribute; /* the one that the operator's entry names; NULL if absent */
    struct type_flow by_variables;     /* what the schema's type variables make of it */
};

typedef struct type_flow type_rule_fn(const struct node_view *view, const struct type_query *query);

/* The dtype that the attribute names, else what the type variables say, else the entry's `like`, else its `dtype`. */
type_rule_fn type_by_attribute;

/* What the first input, a container, holds. */
type_rule_fn type_of_element;

static inline struct type_flow flow_new(type_id type)
{
    return (struct type_flow){type, NO_INDEX, TYPE_UNKNOWN};
}

/* The same, but unknown if the type lacks a part. */
struct type_flow flow_if_whole(const struct node_view *view, type_id type);

/* What an operand passes on. An omitted one gives an unknown type with no source. */
static inline struct type_flow flow_from(const struct node_view *view, struct range operands, uint32_t slot)
{
    uint32_t value = view_operand(view, operands, slot);
    if (value == NO_INDEX)
        return flow_new(TYPE_UNKNOWN);
    type_id type = view_type(view, value);
    if (type >= DTYPE_COUNT && !types_is_whole(view->types, type))
        type = TYPE_UNKNOWN;
    return (struct type_flow){type, value, view->type_store->rivals[value]};
}

static inline struct type_flow flow_from_input(const struct node_view *view, uint32_t slot)
{
    return flow_from(view, view->node->inputs, slot);
}

/* The one type of two that must agree. If they do not, it records `problem` against the less likely. */
struct type_flow flow_merge(const struct node_view *view, struct type_flow a, struct type_flow b, const char *problem);

/* The same inside a sequence or optional, or taken out of one. */
struct type_flow flow_wrap(const struct node_view *view, struct type_flow flow, enum type_kind container);
struct type_flow flow_unwrap(const struct node_view *view, struct type_flow flow);

/* The value of the first attribute whose name holds `part`; NULL if there is none. */
const struct attribute *view_attribute_containing(const struct node_view *view, const char *part);

/* Records that the node has `lack`, such as "no value": the schema calls it optional, and the type depends on it. */
void view_lacks(const struct node_view *view, const char *lack, const char *help);

/* Valid to the end of the enclosing block. */
#define VIEW_TYPE_TEXT(view, type) TYPE_TEXT(&(view)->types->table, type)
#define VIEW_VALUE_NAME(view, value) SHOWN(value_name((view)->model, value))
