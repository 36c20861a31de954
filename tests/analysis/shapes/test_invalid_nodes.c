/* Every entry of the registry with operands and attributes at random, which few nodes survive. Under the sanitizers
 * this finds what a rule takes for granted. */
#include "analysis/analysis.h"
#include "analysis/shapes/activations.h"
#include "support/test.h"

enum {
    SEEDS = 4,
    NODES_PER_OPERATOR = 10,
    OPERANDS = 24
};

#define PICK(random, choices) ((choices)[random_below(random, COUNT_OF(choices))])

static const char *const NUMBERS[] = {"0",
                                      "1",
                                      "1",
                                      "2",
                                      "2",
                                      "3",
                                      "-1",
                                      "-2",
                                      "64",
                                      "9223372036854775807",
                                      "-9223372036854775808",
                                      "4611686018427387904"};
static const char *const SIZES[] = {"0", "1", "1", "2", "2", "3", "n", "?", "9223372036854775807"};
static const char *const INT_ATTRIBUTES[] = {
    "axis",      "keepdims",     "group",  "ceil_mode", "blocksize",   "batch_dims",    "new_axis", "start", "end",
    "num_heads", "kv_num_heads", "transA", "transB",    "transBatchA", "channels_last", "onesided", "k",     "bits"};
static const char *const LIST_ATTRIBUTES[] = {"axes",      "perm",         "pads",         "strides",
                                              "dilations", "kernel_shape", "output_shape", "split"};
static const char *const EQUATIONS[] = {"ij,jk", "...i->...", "ii,->z", "......,.", "->"};

static void write_list(struct sink *text, struct random *random, uint64_t count, bool of_sizes)
{
    for (uint64_t index = 0; index < count; index++)
        sink_printf(text, "%s%s", index ? "," : "", of_sizes ? PICK(random, SIZES) : PICK(random, NUMBERS));
}

static void write_operand(struct sink *text, struct random *random, int index)
{
    static const struct {
        const char *dims;
        uint64_t count;
    } STORED[] = {{"", 1}, {"1", 1}, {"1", 1}, {"2", 2}, {"4", 4}, {"0", 0}, {"2,1", 2}, {"2,2", 4}, {"1,2,3", 6}};
    if (index == 0) {
        sink_text(text, "input 'v0: float32' node 'pieces = SplitToSequence(v1)'");
    } else if (index % 3 == 0) {
        sink_printf(text, "input 'v%d: float32[", index);
        write_list(text, random, index == 3 ? MAX_INFERRED_RANK : random_below(random, 6), true);
        sink_text(text, "]' ");
    } else {
        uint64_t choice = random_below(random, COUNT_OF(STORED));
        bool is_real = index % 8 == 0;
        sink_printf(text, "initializer 'v%d: %s[%s]' { %s: [", index, is_real ? "float32" : "int64",
                    STORED[choice].dims, is_real ? "float_data" : "int64_data");
        write_list(text, random, STORED[choice].count, false);
        sink_text(text, "] } ");
    }
}

static void write_node(struct sink *text, struct random *random, const char *domain, struct str op, int index)
{
    sink_printf(text, "node 'y%d, z%d = %s%s", index, index, domain, *domain ? "." : "");
    sink_put(text, op);
    sink_text(text, str_contains(op, "Sequence") && index % 2 ? "(pieces," : "(");
    for (uint64_t slot = 0, count = random_below(random, 1 + random_below(random, 9)) + 1; slot < count; slot++)
        sink_printf(text, "%sv%d", slot ? "," : "", (int)random_below(random, OPERANDS));
    sink_printf(text, ")' { attribute { name: 'equation' s: '%s' } ", PICK(random, EQUATIONS));
    for (uint64_t count = random_below(random, 8); count > 0; count--)
        sink_printf(text, "attribute '%s = %s' ", PICK(random, INT_ATTRIBUTES), PICK(random, NUMBERS));
    for (uint64_t count = random_below(random, 4); count > 0; count--) {
        sink_printf(text, "attribute '%s = [", PICK(random, LIST_ATTRIBUTES));
        write_list(text, random, 1 + random_below(random, 4), false);
        sink_text(text, "]' ");
    }
    sink_printf(text, "} node 'a%d = Expand(y%d, z%d)' node 'b%d = Expand(z%d, y%d)' ", index, index, index, index,
                index, index);
}

static void check_sizes(const struct model *model)
{
    oxa_error error;
    struct analysis *analysis = analysis_new(model, (struct analysis_options){0}, &error);
    struct shapes *shapes = analysis && analysis_faults(analysis) ? analysis_shapes(analysis) : NULL;
    struct activations activations;
    REQUIRE(shapes && activations_measure(shapes, &activations, &error), "%s", error.message);
    for (uint32_t value = 0; value < model->values.count; value++) {
        struct shape shape = shapes_of(shapes, value);
        for (int32_t axis = 0; axis < shape.rank; axis++)
            REQUIRE(shape.dims[axis].size >= SIZE_OVERFLOW, "a size wrapped in '%s'", value_name(model, value).data);
        bool is_counted = model->values.items[value].weight == NO_INDEX && activations.peak_bytes != SIZE_OVERFLOW;
        REQUIRE(!is_counted || shapes_bytes(shapes, value) <= activations.peak_bytes, "'%s' is larger than the peak",
                value_name(model, value).data);
    }
    activations_free(&activations);
    analysis_free(analysis);
}

TEST_ROWS(no_node_gets_a_wrapped_size, SEEDS)
{
    static const int OPSETS[SEEDS] = {6, 11, 18, 24};
    struct random random = {(uint64_t)row};
    struct sink text = {0};
    struct op_cursor cursor = {0};
    for (const struct op_info *entry = ops_next(&cursor); entry; entry = ops_next(&cursor)) {
        struct str op = {entry->names, strcspn(entry->names, " ")};
        const char *domain = entry->domains & ONNX ? "" : op_domain_name(__builtin_ctz(entry->domains));
        sink_clear(&text);
        for (int index = 0; index < OPERANDS; index++)
            write_operand(&text, &random, index);
        for (int index = 0; index < NODES_PER_OPERATOR; index++)
            write_node(&text, &random, domain, op, index);
        check_sizes(load_graph(OPSETS[row], "%s", sink_contents(&text).data));
    }
    sink_free(&text);
}
