/* The ways in which a graph can break the specification, and the list in which they are recorded.
 *
 * A kind's row in fault.c gives its rule and its severity. A target changes the severity by naming the kind under
 * `runtime.tolerates` or `runtime.refuses`. */
#pragma once

#include "findings/catalogue.h"
#include "findings/recipes.h"
#include "schema/schema.h"

enum fault_kind {
    /* Against a schema, in the order they are looked for. */
    FAULT_DEPRECATED,
    FAULT_UNKNOWN_ATTRIBUTE,
    FAULT_REPEATED_ATTRIBUTE,
    FAULT_ATTRIBUTE_KIND,
    FAULT_MISSING_ATTRIBUTE,
    FAULT_INPUT_COUNT,
    FAULT_OUTPUT_COUNT,
    FAULT_OMITTED_INPUT,
    FAULT_INPUT_TYPE,
    FAULT_OMITTED_OUTPUT,
    FAULT_OUTPUT_TYPE,
    /* In finding a node's schema. */
    FAULT_MISSING_IMPORT,
    FAULT_FUNCTION_IMPORT,
    FAULT_UNKNOWN_DOMAIN,
    FAULT_UNKNOWN_OPERATOR,
    FAULT_DOUBTFUL_OPERATOR,
    FAULT_PLUGIN,
    FAULT_NOT_STANDARD,
    FAULT_OTHER_OPSET,
    FAULT_EARLY_TYPE,
    /* From the rules of operators. */
    FAULT_INVALID,
    FAULT_TYPE_CONFLICT,
    FAULT_LATENT,
    FAULT_CARRIED_OPTIONAL,
    FAULT_NOT_FOLLOWED,
    /* Of shapes. */
    FAULT_SHAPE_CONFLICT,
    FAULT_LIKELY_CONFLICT,
    FAULT_STATIC_CONFLICT,
    FAULT_FIXED_SIZE,
    FAULT_DECLARED_SHAPE,
    FAULT_DECLARED_SCALAR,
    FAULT_STALE_SHAPE,
    FAULT_BRANCH_RANKS,
    /* Of the values of attributes. */
    FAULT_ATTRIBUTE_VALUE,
    FAULT_UNKNOWN_WORD,
    FAULT_LOOSE_ATTRIBUTE,
    FAULT_PAD_OVER_KERNEL,
    FAULT_IDLE_SATURATE,
    FAULT_SHORT_MASK,
    FAULT_SCALAR_LIST,
    FAULT_SCALE_SHAPE,
    FAULT_WIDE_REFLECTION,
    FAULT_OUTER_RESIZE,
    FAULT_LONG_SCATTER,
    FAULT_SCALAR_FILL,
    /* Of names and order. */
    FAULT_CYCLE,
    FAULT_UNDEFINED,
    FAULT_REDEFINED,
    FAULT_REPEATED_WEIGHT,
    FAULT_REPEATED_NODE_NAME,
    FAULT_NODE_ORDER,
    /* Of the inputs and outputs of functions and subgraphs. */
    FAULT_UNDEFINED_RESULT,
    FAULT_REPEATED_RESULT,
    FAULT_INPUT_AS_RESULT,
    FAULT_OUTER_RESULT,
    FAULT_UNTYPED_BODY,
    FAULT_DROPPED_OUTPUTS,
    FAULT_UNCALLED_SIGNATURE,
    FAULT_DEFAULT_DOMAIN_CALL,
    FAULT_FUNCTION_CALL,
    /* Of declarations and weights. */
    FAULT_DECLARATION,
    FAULT_IDLE_DECLARATION,
    FAULT_WEIGHT_DECLARATION,
    FAULT_WEIGHT_SHAPE,
    FAULT_NO_DTYPE,
    FAULT_UNTYPED_INPUT,
    FAULT_SHAPELESS_INPUT,
    FAULT_SHAPELESS_OUTPUT,
    FAULT_SHAPELESS_BRANCH,
    FAULT_EXTERNAL_KEY,
    FAULT_EXTERNAL_DATA,
    FAULT_KIND_COUNT
};

typedef __uint128_t fault_set;

#define FAULT_BIT(kind) ((fault_set)1 << (kind))
/* Of shapes and of the values of attributes. The node's types are sound, so a target still judges its kernel. */
#define VALUE_FAULTS (FAULT_BIT(FAULT_SCALAR_FILL + 1) - FAULT_BIT(FAULT_SHAPE_CONFLICT))
#define SCHEMA_FAULTS (FAULT_BIT(FAULT_OUTPUT_TYPE + 1) - 1)

/* Where `runtime.tolerates` holds. Loaders treat the main graph more kindly than what is nested in it. */
enum tolerance {
    TOLERABLE_ANYWHERE,
    TOLERABLE_OUTSIDE_FUNCTIONS,
    TOLERABLE_IN_MAIN_GRAPH
};

struct fault_info {
    enum rule_id rule;
    enum severity severity;
    const char *name;   /* in a target's file; NULL if no target can change its severity */
    const char *key;    /* part of its findings' fingerprints, or NULL */
    const char *help;   /* NULL if it depends on the case */
    const char *plural; /* what holds of many such nodes, if the rule's summary would mislead */
    enum recipe_id recipe;
    enum tolerance tolerance;
    bool is_note_if_tolerated; /* else it goes down by one step */
    bool in_signature;         /* a fault of a function's outputs or imports: see FAULT_UNCALLED_SIGNATURE */
};

const struct fault_info *fault_info(enum fault_kind kind);

/* One fault of one node in one function instance. */
struct node_fault {
    enum fault_kind kind;
    uint32_t instance, node;
    uint32_t value;      /* the offending operand, or NO_INDEX */
    const char *problem; /* printable, and follows the node's name; NULL if the kind and the details say all */
    const char *help;
    union {
        struct {
            uint32_t value;   /* the operand that `value` must agree with */
            dtype_set dtypes; /* of those that must agree, if they are plain tensors */
            bool is_set;
        } rival;       /* of FAULT_TYPE_CONFLICT */
        bool is_bound; /* of FAULT_SHAPE_CONFLICT: it depends on a size that the user gave */
        struct {
            const struct schema *schema;
            uint32_t slot; /* of the operand */
            name_id attribute;
            uint8_t attribute_kind;
        } violation; /* of SCHEMA_FAULTS; for a missing attribute, `slot` is its row among the schema's */
    };
};

/* A zeroed one is empty and ready. `arena.failed` says that memory ran out. */
struct fault_list {
    VEC(struct node_fault) list;
    struct arena arena; /* the texts */
};

/* NULL without memory. */
struct node_fault *fault_list_add(struct fault_list *faults, struct node_fault fault);
void fault_list_free(struct fault_list *faults);

/* Whether the specification's verdict on it is an error. */
static inline bool fault_is_error(enum fault_kind kind)
{
    return fault_info(kind)->severity == SEVERITY_ERROR;
}
