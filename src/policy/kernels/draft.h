/* An operator table while it is read, for the files of this folder. */
#pragma once

#include "policy/kernels/operators.h"

struct named_entry {
    const struct doc_node *key;
    struct str name;
    struct operator_entry entry;
};

/* A table as it grows. */
struct table_draft {
    VEC(struct named_entry) entries;
    VEC(struct kernel) kernels;
    VEC(struct condition) conditions;
    VEC(struct type_set) types;
    VEC(struct literal) literals;
    struct sink texts;
    struct sink *warnings;
    struct operator_name op; /* the one being read */
    oxa_error *error;
};

/* Gives its offset in `texts`. */
uint32_t draft_add_text(struct table_draft *draft, struct str text);

/* "data", "input2", "output0", "inputs" or "outputs" */
bool parse_operand(struct str key, struct condition *out_condition);

/* These add conditions. `required` is the kernel's list of that name, or NULL. */
bool read_operand(struct table_draft *draft, struct condition subject, const struct doc_node *node);
bool read_attributes(struct table_draft *draft, const struct doc_node *map, const struct doc_node *required);
bool is_required(const struct doc_node *required, struct str name);
