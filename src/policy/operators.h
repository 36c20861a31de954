/* The `operators` key of a policy: reading it, merging it with what the policy extends, and looking operators up. */
#pragma once

#include "policy/document.h"
#include "policy/operator_table.h"
#include "policy/runtime.h"

/* The tables of a policy's layers. Never changed once made, so a copy of the pointer is a snapshot. */
struct operator_policy {
    struct operator_table table;
    const struct operator_policy *parent;
};

/* Each puts a layer, made in `arena`, over `*operators`, which may be NULL. */

/* `node` is the key's value: DOC_NULL leaves no layer at all. Nothing of the document is kept. */
bool operators_read(const struct doc_node *node, struct arena *arena, struct operator_policy **operators,
                    oxa_error *error);

/* For a built-in target's table. One without entries changes nothing. */
bool operators_adopt(const struct operator_table *table, struct arena *arena, struct operator_policy **operators,
                     oxa_error *error);

/* What a policy says of one operator. */
struct operator_support {
    enum entry_kind kind; /* never ENTRY_REMOVED */
    bool listed;          /* by its own name, not by a wildcard */
    const struct operator_table *table;
    struct range kernels;
};

/* Its own entry, else its domain's, else that of '*', else ENTRY_ANY. `operators` may be NULL. */
struct operator_support operators_find(const struct operator_policy *operators, struct str domain, struct str op);
