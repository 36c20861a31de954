/* The registry of operators. Everything that the program knows of an operator beyond its schema is one entry, in the
 * file of its family under ops/families. */
#pragma once

#include "ops/rule/arithmetic.h"
#include "ops/rule/type_rule.h"

/* An entry applies in these domains and no others. */
enum op_domain {
    ONNX = 1,
    ONNX_ML = 2,
    ONNX_TRAINING = 4,
    MICROSOFT = 8,
    MICROSOFT_NCHWC = 16,
    MICROSOFT_NHWC = 32,
    TENSORRT = 64,
};

/* A set of a node's inputs. Past the last bit the last three repeat, which serves variadic inputs. */
typedef uint16_t op_inputs;

#define IN(slot) (1U << (slot))
#define EVERY_INPUT UINT16_MAX

static inline bool op_has(op_inputs inputs, uint32_t slot)
{
    return inputs >> (slot < 16 ? slot : 13 + (slot - 13) % 3) & 1;
}

/* Where the contents of a node's outputs come from. */
enum contents_source {
    CONTENTS_COMPUTED, /* from its inputs, in a way that is not followed */
    CONTENTS_FOLDED,   /* from its inputs, and the shape rule works them out when they are wanted */
    CONTENTS_MEASURED, /* from the shapes of its inputs alone */
    CONTENTS_RANDOM,
};

/* The nodes that run another graph. ops/ports.h maps their operands, and the engines in analysis/ do the rest. */
enum control {
    CONTROL_NONE,
    CONTROL_CALL,
    CONTROL_IF,
    CONTROL_LOOP,
    CONTROL_SCAN,
    CONTROL_SEQUENCE_MAP
};

/* How a weight divides into output channels, each of which gets a scale when it is quantized. */
enum channel_layout {
    CHANNELS_FIRST,  /* [channels, ...] */
    CHANNELS_SECOND, /* [depth, channels, ...] */
    CHANNELS_LAST,   /* [..., depth, channels] */
    CHANNELS_ROWS    /* [..., depth], and every row is a channel */
};

/* The large buffers that a kernel may need beside its operands. A target says which of them its kernels have. */
enum scratch_kind {
    SCRATCH_SCORES,             /* of attention: a number for each head, query and key */
    SCRATCH_PLAIN_SCORES,       /* the same for MultiHeadAttention without a mask or a cache */
    SCRATCH_GROUP_SCORES,       /* and for GroupQueryAttention in float32 with a plain softmax */
    SCRATCH_INTEGER_COLUMNS,    /* one image of ConvInteger, unfolded */
    SCRATCH_TRANSPOSED_COLUMNS, /* one image of ConvTranspose, before it is folded */
    SCRATCH_GATES,              /* of a recurrent layer: its whole input times its weights */
    SCRATCH_UNPACKED_WEIGHTS,   /* a packed matrix as floats, if no kernel multiplies it as it is */
    SCRATCH_EINSUM_PRODUCT,     /* the result, before it is copied to the output */
    SCRATCH_KIND_COUNT
};

struct scratch {
    enum scratch_kind kind;
    int64_t elements; /* with the marks of checked.h */
    bool like_input;  /* they have the dtype of input 0, not that of output 0 */
};

/* A shape rule sets the shapes of the outputs, or calls view_fail. A check only calls view_fault. */
typedef void op_rule_fn(struct node_view *view);

/* What the specification asks of an attribute that is present: of each entry, if it is a list. */
struct attribute_rule {
    const char *name;
    const char *words; /* separated by spaces; NULL for numbers */
    int32_t least, most;
    uint8_t kind;  /* enum fault_kind */
    bool any_case; /* a word in another case is only FAULT_LOOSE_ATTRIBUTE */
};

/* clang-format off */
#define WORDS(name, words) {name, words, .kind = FAULT_ATTRIBUTE_VALUE}
#define IGNORED_WORDS(name, words) {name, words, .kind = FAULT_UNKNOWN_WORD}
#define ANY_CASE_WORDS(name, words) {name, words, .kind = FAULT_ATTRIBUTE_VALUE, .any_case = true}
#define BETWEEN(name, least, most) {name, NULL, least, most, .kind = FAULT_ATTRIBUTE_VALUE}
#define IGNORED_FLAG(name) {name, NULL, 0, 1, .kind = FAULT_UNKNOWN_WORD}
/* clang-format on */
#define POSITIVE(name) BETWEEN(name, 1, INT32_MAX)
#define FLAG(name) BETWEEN(name, 0, 1)
#define ATTRIBUTES(...) .attributes = ((const struct attribute_rule[]){__VA_ARGS__, {0}})

struct op_info {
    const char *names; /* separated by spaces; an operator that changed between opsets still has one entry */
    uint8_t domains;   /* enum op_domain */
    uint8_t control;   /* enum control */
    uint8_t contents;  /* enum contents_source */
    uint8_t operation; /* enum operation: what folds it */

    bool is_identity;     /* its output is its input */
    bool gives_attribute; /* its output holds the tensor of its attribute */
    bool is_quantizer;    /* QuantizeLinear, DequantizeLinear, or a vendor's form of them */
    bool has_no_schema;   /* `type` gives every output, and its runtime reads no declaration of them */

    /* For outputs that the schema's type variables do not settle. */
    struct {
        type_rule_fn *infer;
        const char *attribute; /* which the rule is handed */
        op_inputs like;        /* the input whose dtype the output has by default */
        uint8_t dtype;         /* the default without that input */
        uint8_t first_output;  /* those before it follow the type variables */
    } type;

    op_rule_fn *shape;
    const char *pattern; /* for shape_by_pattern */
    const char *needs;   /* of its inputs' shapes; see pattern.c */

    /* For what the schema cannot say. These run once for each function instance. */
    op_rule_fn *check;
    const struct attribute_rule *attributes; /* ended by a zeroed one */

    /* What it does with each input. */
    op_inputs sizes;    /* its contents decide a shape, or whether the node can run */
    op_inputs moved;    /* all its elements reach the outputs */
    op_inputs picked;   /* some of them do */
    op_inputs unread;   /* only its shape or type matters */
    op_inputs indices;  /* positions or counts, though the schema allows floats there */
    op_inputs angles;   /* a table of sines or cosines, which is not learned */
    op_inputs training; /* if true, it makes the outputs random */
    op_inputs addends, divisors;
    op_inputs positive; /* zero or less gives NaN or an infinity, here or in what usually follows */
    op_inputs lower_bounds, upper_bounds, slice_bounds;
    op_inputs count_limit; /* the most turns or results; a huge one stands for no limit */
    op_inputs scales, zero_points;
    op_inputs output_scale; /* the scale by which it divides, to quantize its result */
    op_inputs integer_bias; /* if int32, a bias that a quantizer has divided by a scale */

    /* The weights that a quantizer packs. Such an entry has one name, by which `size --ops` chooses it. */
    struct {
        op_inputs inputs;
        uint8_t layout;         /* enum channel_layout */
        bool whole_blocks;      /* its blocked form pads each run of elements to whole blocks, as MatMulNBits does */
        bool by_default;        /* quantizers take it unless told otherwise */
        const char *transposer; /* an attribute that, if set, makes the layout CHANNELS_ROWS */
    } weight;

    op_inputs quantized_weights; /* the inputs that `weight.inputs` names in the operator's float form */
    bool measures_scale;         /* its output 1 is a scale */
    bool in_place;               /* its output can take the buffer of its input */
    uint8_t overflow_recipe;     /* enum recipe_id: what removes its weights, if they do not fit a narrower float */
    /* How many numbers a quantized weight of `bytes` holds, if it is stored as uint8. */
    int64_t (*unpacked)(const struct node_view *view, int64_t bytes);
    struct scratch (*scratch)(const struct node_view *view);
};

/* Short forms for the entries. */
#define FOLDS .contents = CONTENTS_FOLDED
#define FOLDS_BY(name) FOLDS, .operation = OPERATION_##name
#define PATTERN(text) .shape = shape_by_pattern, .pattern = (text)

/* Each family's entries, ended by a zeroed one. */
extern const struct op_info ATTENTION_OPS[], CONTROL_OPS[], CREATE_OPS[], ELEMENTWISE_OPS[], GATHER_OPS[], LAYOUT_OPS[],
    MATMUL_OPS[], ML_OPS[], NORMALIZATION_OPS[], QUANTIZE_OPS[], RECURRENT_OPS[], REDUCE_OPS[], RESIZE_OPS[],
    SEQUENCE_OPS[], SIGNAL_OPS[], SLICE_OPS[], TEXT_OPS[], TRAINING_OPS[], WINDOW_OPS[];

/* Every entry in turn: start with a zeroed cursor, and stop at NULL. */
struct op_cursor {
    uint32_t family, row;
};
const struct op_info *ops_next(struct op_cursor *cursor);

/* The name of domain number `index`, whose bit is 1 << index; NULL past the last. */
const char *op_domain_name(int index);

/* Fills `ops`, `quantized`, `packed` and the `op` of each node. An operator without an entry gets an empty one. False
 * without memory.
 */
bool ops_resolve(struct types *types);

/* Runs the entry's `check` and `attributes`. */
void op_check(struct node_view *view);

/* The weights of a heavy node: a product of matrices, a convolution or one of their kin. None for any other. */
static inline op_inputs op_heavy_inputs(const struct op_info *op)
{
    return (op->weight.inputs & ~op->picked) | op->quantized_weights;
}

/* For `unpacked`. */
static inline int64_t packed_elements(int64_t bytes, int64_t bits)
{
    return bits > 0 && bits <= 8 ? size_multiply(bytes, 8 / bits) : SIZE_UNKNOWN;
}

/* Whether each element of its output follows from the elements at that place in its inputs. */
bool op_is_elementwise(const struct op_info *op);

/* The slot of input number `index`, counting those that are neither a scale nor a zero point. */
uint32_t op_data_input(const struct op_info *op, uint32_t index);
