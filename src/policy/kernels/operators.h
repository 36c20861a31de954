/* The `operators` key of a policy: reading it, merging it with what the policy extends, and looking operators up. */
#pragma once

#include "policy/kernels/operator_table.h"
#include "policy/runtime.h"
#include "policy/yaml/document.h"

/* The tables of a policy's layers. Never changed once made, so policies may share them. */
struct operator_policy {
    struct operator_table table;
    const struct operator_policy *parent;
};

/* Puts a layer, made in `arena`, over `*operators`, which may be NULL. A table without entries changes nothing. */
bool operators_adopt(const struct operator_table *table, struct arena *arena, struct operator_policy **operators,
                     oxa_error *error);

/* What a policy says of one operator. */
struct operator_support {
    enum entry_kind kind; /* never ENTRY_REMOVED */
    bool listed;          /* by its own name, not by a wildcard */
    bool is_borrowed;     /* the entry is that of the default domain's operator of this name */
    const struct operator_table *table;
    struct range kernels;
};

/* Its own entry, else its domain's, else with `ignores_domains` that of its bare name, else that of '*', else
 * ENTRY_ANY. `operators` may be NULL. */
struct operator_support operators_find(const struct operator_policy *operators, struct str domain, struct str op,
                                       bool ignores_domains);

/* False if there are no layers, or if the last one says `'*': any`: it admits to knowing only some operators. */
bool operators_are_judged(const struct operator_policy *operators);

/* An operator as policies name it: "Conv", or "DOMAIN.Op" outside the default domain. */
struct operator_name {
    struct str domain; /* empty for the default */
    struct str op;
};

struct operator_name operator_name(struct str domain, struct str op);

/* From its written form. */
struct operator_name operator_name_split(struct str written);

/* Orders it against a written name, as strcmp would. */
int operator_name_compare(const struct operator_name *name, const char *written);

/* A written name, less any "ai.onnx.". A near miss of an operator that the schemas know is an error, unless it is
 * written with that prefix. */
bool operator_name_read(const struct doc_node *node, struct str *out_name, oxa_error *error);

/* A list of types, as type_set_write writes them. */
bool operand_types_read(const struct doc_node *list, struct type_set *out_types, oxa_error *error);
