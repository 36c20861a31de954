/* The graph as ONNX Runtime has it after its first clean-up, which is what its later passes match:
 *
 * - Calls of local functions are replaced by their bodies.
 * - A node that changes nothing is skipped, unless it gives a graph output: Identity, Dropout, a Cast to the same type,
 *   and adding a constant 0 or multiplying by a constant 1.
 * - Small stored constants with the same dtype, rank and elements are one tensor.
 * - Nodes with the same operator, inputs and attributes are one node.
 * - A node of constant inputs that has a kernel is a constant, and so is the Shape of a static shape.
 * - a * (1 / b) is a / b, a float16 Clip takes in the Relu before it, and from opset 17 a whole spelled-out layer norm
 * is one node.
 *
 * It is a view for matching, not an optimiser: it computes no values, and leaves out every other rewrite. */
#pragma once

#include "ops/op.h"

/* The operators of the default domain that the clean-up or a pattern asks for. */
enum known_op {
    OP_OTHER,
    OP_ADD,
    OP_AVERAGE_POOL,
    OP_CAST,
    OP_CAST_LIKE,
    OP_CLIP,
    OP_DEQUANTIZE_LINEAR,
    OP_DIV,
    OP_DROPOUT,
    OP_IDENTITY,
    OP_MATMUL,
    OP_MATMUL_INTEGER,
    OP_MAX_POOL,
    OP_MUL,
    OP_PAD,
    OP_POW,
    OP_QUANTIZE_LINEAR,
    OP_REDUCE_MEAN,
    OP_RELU,
    OP_SIGMOID,
    OP_SQRT,
    OP_SUB,
    KNOWN_OP_COUNT
};

/* A graph of the model, once for each call that holds it. A function's body is part of its caller's scope. */
struct cleaned_scope {
    uint32_t parent; /* NO_INDEX for the main graph's, which is first */
    bool is_untaken; /* it is, or lies in, the branch that an If on a constant does not take */
};

enum {
    MAIN_SCOPE = 0,
    LAYER_NORM_OPSET = 17
};

struct cleaned_tensor {
    uint32_t instance, value; /* the first value of the model that it stands for */
    uint32_t scope;
    uint32_t producer;     /* NO_INDEX for an input or a constant */
    uint32_t uses, reader; /* how many inputs of its own scope's nodes it is, and the last such node */
    uint32_t widened_uses; /* how many of those belong to nodes that run in float32 */
    bool is_constant : 1;
    bool is_overridable : 1;
    bool is_output : 1;   /* of a graph */
    bool is_captured : 1; /* a subgraph reads it */
};

struct cleaned_node {
    uint32_t instance, index; /* the model's node */
    uint32_t scope;
    struct range inputs, outputs; /* of `operands` */
    uint8_t op;                   /* enum known_op; after a rewrite, not the model's */
    bool is_removed;
    bool is_widened; /* it has a float16 input, and runs in float32 between Casts */
};

/* What the target's kernels say: whether a node with a float16 input has no kernel for it. If
 * `widens_if_expanded`, one that runs through its definition counts too. */
struct widening {
    bool (*lacks_kernel)(const void *context, const struct node_view *view, bool widens_if_expanded);
    const void *context;
};

struct cleaned_graph {
    const struct types *types;
    struct value_source *source;
    name_id op_names[KNOWN_OP_COUNT]; /* NO_INDEX if the model has no such name */

    VEC(struct cleaned_scope) scopes;
    VEC(struct cleaned_tensor) tensors;
    VEC(struct cleaned_node) nodes; /* each after its producers */
    VEC(uint32_t) operands;         /* tensors, or NO_INDEX */
    bool is_partial;                /* calls nest or multiply so much that some were left as they are */
    bool widens_a_weight;           /* some float16 constant of the main graph has just one widened use */
};

/* A graph without nodes, which serves cleaned_op_of. */
struct cleaned_graph cleaned_open(const struct types *types, struct value_source *source);

/* False without memory. */
bool cleaned_build(struct cleaned_graph *graph, struct widening widening);

void cleaned_free(struct cleaned_graph *graph);

/* Of a node of the model. */
enum known_op cleaned_op_of(const struct cleaned_graph *graph, const struct node *node);

/* ---- Questions. Each takes NULL for a node or a tensor, and then answers NULL or false. ---- */

struct node_view cleaned_view(const struct cleaned_graph *graph, const struct cleaned_node *node); /* never of NULL */

struct cleaned_tensor *cleaned_input(const struct cleaned_graph *graph, const struct cleaned_node *node, uint32_t slot);
struct cleaned_tensor *cleaned_output(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                      uint32_t slot);

/* The input of a binary node that is not `one`. */
struct cleaned_tensor *cleaned_other_input(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                           const struct cleaned_tensor *one);

/* The node of the same scope that computes an input. */
struct cleaned_node *cleaned_producer(const struct cleaned_graph *graph, const struct cleaned_node *node,
                                      uint32_t slot);

/* The node that this one feeds only: its first output has one use, and leaves the graph nowhere. */
struct cleaned_node *cleaned_only_reader(const struct cleaned_graph *graph, const struct cleaned_node *node);

/* `node` if it has this operator. */
static inline struct cleaned_node *cleaned_if_op(struct cleaned_node *node, enum known_op op)
{
    return node && node->op == op ? node : NULL;
}

static inline struct cleaned_node *cleaned_feeds_only(const struct cleaned_graph *graph,
                                                      const struct cleaned_node *node, enum known_op op)
{
    return cleaned_if_op(cleaned_only_reader(graph, node), op);
}

bool cleaned_is_cast(const struct cleaned_node *node);

/* OXA_UNDEFINED for a container. */
oxa_dtype cleaned_dtype(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor);
const struct abstract_value *cleaned_abstract(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor,
                                              bool with_contents);
struct shape cleaned_shape(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor);

/* Whether it is a constant whose only element is `number`. */
bool cleaned_is_number(const struct cleaned_graph *graph, const struct cleaned_tensor *tensor, double number);

/* For an Add, Sub, Mul or Div: the constant operand that would change nothing if it were 0, or 1. NULL if there is
 * none, or if it has a higher rank than the other. */
struct cleaned_tensor *cleaned_neutral_operand(const struct cleaned_graph *graph, const struct cleaned_node *node);

/* x / Sqrt(ReduceMean(Pow(x, e)) + epsilon) * scale, over the last axis. */
struct spelled_norm {
    struct cleaned_node *pow, *mean, *add, *sqrt, *div, *mul;
    struct cleaned_tensor *x, *exponent, *scale;

    /* Of a whole layer norm; else NULL. Its fusion takes in a Cast that only the norm reads. */
    struct cleaned_node *first_mean, *sub, *bias_add, *leading_cast;
    const struct cleaned_tensor *input;
};

/* Where Casts between float16 and float32 may stand among a norm's nodes. */
enum norm_casts {
    NO_CASTS,
    CAST_BEFORE_SCALE,
    CASTS_ANYWHERE /* once its nodes are widened, the runtime drops them all */
};

/* Whether one starts at this node. */
bool cleaned_norm_at(const struct cleaned_graph *graph, struct cleaned_node *pow, enum norm_casts casts,
                     struct spelled_norm *out_norm);

/* The steps of cleaned_build. */
bool cleaned_flatten(struct cleaned_graph *graph, struct widening widening);
bool cleaned_rewrite(struct cleaned_graph *graph);
