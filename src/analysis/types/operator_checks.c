/* What a schema cannot say, and a change of opset without conversion gets wrong. */
#include "analysis/types/operator_rules.h"
#include "base/printable.h"

static void check_split(struct inference *inference, uint32_t index, const struct schema *schema)
{
    const struct node *node = &inference->model->nodes.items[index];
    if (!schema_find_attribute(schema, STR("num_outputs")) || !inference->typing->reached)
        return;
    bool has_sizes = typing_operand(inference->types, inference->typing, node->inputs, 1) != NO_INDEX;
    bool has_count = typing_attribute(inference->types, inference->typing, node, "num_outputs") != NULL;
    /* A node that still has the old attribute is reported for that. */
    if (has_sizes == has_count && !model_find_attribute(inference->model, node->attributes, "split"))
        record_fault(inference, FAULT_INVALID, index, NO_INDEX, "give exactly one of them",
                     "has %s the input 'split' %s the attribute 'num_outputs'", has_sizes ? "both" : "neither",
                     has_sizes ? "and" : "nor");
}

static void check_batch_normalization(struct inference *inference, uint32_t index, const struct schema *schema)
{
    uint32_t count = inference->model->nodes.items[index].outputs.count;
    if (count > 1 && count < schema->max_outputs)
        record_fault(inference, FAULT_INVALID, index, NO_INDEX, "for inference, keep only the first",
                     "has %u outputs, but at this opset it has 1 or %d", count, schema->max_outputs);
}

static void check_grid_sample(struct inference *inference, uint32_t index, const struct schema *schema)
{
    enum {
        RENAMED_AT = 20
    };
    static const char MODES[][2][10] = {{"bilinear", "linear"}, {"bicubic", "cubic"}};
    const struct node *node = &inference->model->nodes.items[index];
    struct str mode =
        attribute_string(inference->model, typing_attribute(inference->types, inference->typing, node, "mode"));
    bool renamed = schema->since >= RENAMED_AT;
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        if (str_is(mode, MODES[i][!renamed]))
            record_fault(inference, FAULT_INVALID, index, NO_INDEX, "rename the mode",
                         "has the mode '%s', which at this opset is called '%s'", SHOWN(mode), MODES[i][renamed]);
    }
}

void operator_check(struct inference *inference, uint32_t node, enum method method)
{
    const struct schema *schema = types_schema(inference->types, node);
    if (!(schema->sources & SOURCE_ONNX))
        return;
    if (method == BY_SPLIT)
        check_split(inference, node, schema);
    else if (method == BY_BATCH_NORMALIZATION)
        check_batch_normalization(inference, node, schema);
    else if (method == BY_GRID_SAMPLE)
        check_grid_sample(inference, node, schema);
}
