/* What inference found wrong with a model, for the rules to word and weigh. */
#pragma once

#include "analysis/types/types.h"

/* Of a node in every instance. */
enum node_flag {
    NODE_NOT_IMPORTED = 1, /* its function does not import its domain */
    NODE_TOO_NEW = 2,      /* its opset is past the table's, so it is typed but not judged */
    NODE_LATE = 4,         /* it stands after a node that needs it */
    NODE_IN_CYCLE = 8,     /* one node of each cycle */
    NODE_OTHER_OPSET = 16, /* its function's opset and the model's give it different schemas */
    NODE_HAS_GRAPHS = 32,
};

/* Of a node in one instance. */
enum node_state {
    NODE_SUSPECT = 1, /* without this, no source's schema has anything against it */
    NODE_FAULTY = 2,  /* see instance_is_faulty */
    NODE_BROKEN = 4,  /* it has a recorded error, or a conflict that only follows from an earlier one */
};

unsigned types_node_flags(const struct types *types, uint32_t node);
unsigned instance_node_state(const struct types *types, const struct function_instance *instance, uint32_t node);

/* The declaration that counts, of several: an input's, else an output's, else the last. A weight's is its own type. */
type_id types_declared(const struct types *types, uint32_t value);

/* Whether a declaration that contradicts this value's type only follows from a fault found earlier. */
bool instance_is_excused(const struct types *types, const struct function_instance *instance, uint32_t value);

/* Whether the call leaves out this input of its function. */
bool instance_is_omitted(const struct types *types, const struct function_instance *instance, uint32_t value);

/* Whether `declared` agrees with `type` as far as it goes. */
bool types_agree(const struct types *types, type_id declared, type_id type);

enum fault_kind {
    FAULT_INVALID,
    FAULT_CONFLICT,
    FAULT_LATENT,       /* invalid, but loaders notice only if they know the shape of its input */
    FAULT_OVERLOOKED,   /* a conflict that loaders do not notice */
    FAULT_NOT_FOLLOWED, /* a call past the limit on instances */
};

static inline bool fault_is_error(enum fault_kind kind)
{
    return kind == FAULT_INVALID || kind == FAULT_CONFLICT;
}

/* A fault that does not depend on whose schema is asked. A node has at most one in an instance. */
struct recorded_fault {
    enum fault_kind kind;
    uint32_t instance, node;
    uint32_t value;      /* the offending operand, or NO_INDEX */
    uint32_t other;      /* the one that it must agree with, or NO_INDEX if `problem` says all */
    dtype_set mixed;     /* the dtypes of those that must agree, if they are plain tensors */
    const char *problem; /* printable; follows the node's name */
    const char *help;
};

const struct recorded_fault *types_faults(const struct types *types, uint32_t *out_count);

/* The ways a node can break a schema, in the order they are looked for. */
enum breach_kind {
    BREACH_DEPRECATED = 1,
    BREACH_UNKNOWN_ATTRIBUTE = 2,
    BREACH_REPEATED_ATTRIBUTE = 4,
    BREACH_ATTRIBUTE_KIND = 8,
    BREACH_MISSING_ATTRIBUTE = 16,
    BREACH_INPUT_COUNT = 32,
    BREACH_OUTPUT_COUNT = 64,
    BREACH_OMITTED_INPUT = 128,
    BREACH_INPUT_TYPE = 256,
    BREACH_OMITTED_OUTPUT = 512,
    BREACH_OUTPUT_TYPE = 1024,
    ANY_BREACH = 2047
};

struct breach {
    enum breach_kind kind;
    const struct schema *schema;
    uint32_t slot;        /* of the operand */
    struct str attribute; /* its name */
    enum attribute_kind attribute_kind;
};

/* The first breach of `schema` by a node that is one of `kinds`. False if there is none. */
bool instance_breach(const struct types *types, const struct function_instance *instance, uint32_t node,
                     const struct schema *schema, unsigned kinds, struct breach *out_breach);
