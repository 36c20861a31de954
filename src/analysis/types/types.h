/* The type of every value, declared or inferred. Where the two differ, it is the inferred one. */
#pragma once

#include "base/error.h"
#include "schema/schema.h"

/* The types of one function. The main function has one instance; a function has one for each distinct way it is called,
 * or one from its declarations alone if it is never called. */
struct function_instance {
    uint32_t function;
    uint32_t caller; /* the instance and node of the first such call, or NO_INDEX */
    uint32_t call_node;
    bool reached;      /* from the main graph; these come before the others */
    type_id *of_value; /* indexed by value minus the function's first */
    struct instance_detail *detail;
};

struct types {
    const struct model *model;
    struct type_table table;                 /* the model's, and those that inference adds */
    VEC(struct function_instance) instances; /* the main function's is first */
    uint32_t typed, total; /* values, for the summary; the untyped ones of a function never reached do not count */
    struct types_detail *detail;
};

/* Faults of the model are results, not failures: NULL means that memory ran out. */
struct types *types_infer(const struct model *model, oxa_error *error);
void types_free(struct types *types);

/* TYPE_UNKNOWN if it could not be typed. For a value outside the instance's function, as types_of. */
type_id instance_type(const struct types *types, const struct function_instance *instance, uint32_t value);

/* The same for any value, across instances: TYPE_UNKNOWN too if calls of its function disagree. */
type_id types_of(const struct types *types, uint32_t value);

/* False for TYPE_UNKNOWN, and for a type that lacks a part, which only a weight or an input of the model keeps. */
bool types_is_whole(const struct types *types, type_id type);

/* As model_operand, but also NO_INDEX for an input of the function that the call omits. */
uint32_t instance_operand(const struct types *types, const struct function_instance *instance, struct range operands,
                          uint32_t slot);

/* What a reference stands for; NULL if nothing. Any other attribute stands for itself. */
const struct attribute *instance_resolve(const struct types *types, const struct function_instance *instance,
                                         const struct attribute *attribute);

/* A node's attribute, with references followed to the caller's value or the function's default. NULL if absent. */
const struct attribute *instance_attribute(const struct types *types, const struct function_instance *instance,
                                           const struct node *node, const char *name);

/* The value at which this one's dtype enters the model (an input, a weight, the output of a Cast or a Shape...), or at
 * which it became unknown; possibly itself, possibly in another function. Constant time. */
uint32_t instance_cause(const struct types *types, const struct function_instance *instance, uint32_t value);

/* The schema of a node at the opset that applies to it, among all sources: the newest version if its domain is not
 * imported, or is imported past what the table knows. NULL for a call of a local function, and where the table has
 * none. Constant time. */
const struct schema *types_schema(const struct types *types, uint32_t node);

/* Whether the node has a fault in this instance that makes its operands unfit to reason from: a wrong count of them, an
 * input of a forbidden type, operands that disagree, an undefined input, a cycle. Constant time. */
bool instance_is_faulty(const struct types *types, const struct function_instance *instance, uint32_t node);

/* Every node of a function, those of its subgraphs included, in an order in which each comes after the producers of its
 * inputs and after the nodes of its own subgraphs (cycles aside). As many entries as the function has nodes. */
const uint32_t *types_order(const struct types *types, uint32_t function);

/* The instance of the function that this node calls in this instance; NULL if it is no call, or was not followed. */
const struct function_instance *instance_callee(const struct types *types, const struct function_instance *instance,
                                                uint32_t node);
