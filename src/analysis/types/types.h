/* The type of every value, declared or inferred. */
#pragma once

#include "base/error.h"
#include "model/model.h"

/* The types of one unit. The main unit has one typing; a function has one for each distinct way it is called, or one
 * from its declarations alone if it is never called. */
struct typing {
    uint32_t unit;
    uint32_t caller; /* the typing and node of the first such call, or NO_INDEX */
    uint32_t call_node;
    type_id *of_value; /* indexed by value minus the unit's first */
};

struct types {
    const struct model *model;
    struct type_table table;    /* the model's, and those that inference adds */
    VEC(struct typing) typings; /* the main unit's is first */
    uint32_t typed, total;      /* values, for the summary */
};

/* Faults of the model are results, not failures: NULL means that memory ran out or a limit was passed. */
struct types *types_infer(const struct model *model, oxa_error *error);
void types_free(struct types *types);

/* TYPE_UNKNOWN if it could not be typed. `value` belongs to the typing's unit. */
type_id typing_type(const struct types *types, const struct typing *typing, uint32_t value);

/* The same for any value, across typings: TYPE_UNKNOWN too if calls of its function disagree. */
type_id types_of(const struct types *types, uint32_t value);

/* A node's attribute, with references followed to the caller's value or the function's default. NULL if absent. */
const struct attribute *typing_attribute(const struct types *types, const struct typing *typing,
                                         const struct node *node, const char *name);

/* The value at which this one's dtype enters the model (an input, a weight, the output of a Cast or a Shape...);
 * possibly itself. Constant time. */
uint32_t typing_cause(const struct types *types, const struct typing *typing, uint32_t value);
