/* What a schema cannot say, and a change of opset or dtype without conversion gets wrong. */
#include "analysis/types/operator_rules.h"
#include "base/printable.h"
#include "base/units.h"

type_id attribute_held_type(const struct model *model, const struct attribute *attribute)
{
    switch (attribute->kind) {
    case ATTRIBUTE_FLOAT:
    case ATTRIBUTE_FLOATS:
        return OXA_FLOAT32;
    case ATTRIBUTE_INT:
    case ATTRIBUTE_INTS:
        return OXA_INT64;
    case ATTRIBUTE_STRING:
    case ATTRIBUTE_STRINGS:
        return OXA_STRING;
    case ATTRIBUTE_TENSOR:
    case ATTRIBUTE_SPARSE_TENSOR:
        if (attribute->entries.count && attribute->entries.first != NO_INDEX)
            return model->values.items[model->weights.items[attribute->entries.first].value].type;
        return TYPE_UNKNOWN;
    default:
        return TYPE_UNKNOWN;
    }
}

void operator_check_table(struct inference *inference, uint32_t node, const char *name, const struct attribute *table)
{
    const struct type_table *types = &inference->types->table;
    struct type_flow given = flow_from(inference, inference->model->nodes.items[node].inputs, 0);
    type_id held = table ? attribute_held_type(inference->model, table) : TYPE_UNKNOWN;
    if (held != TYPE_UNKNOWN && given.type != TYPE_UNKNOWN && given.type != held && given.rival != held)
        record_fault(inference, FAULT_CONFLICT, node, given.source, "cast the input, or convert the attribute",
                     "has %s %s, but its input '%s' is %s", TYPE_TEXT(types, held), name,
                     SHOWN(value_name(inference->model, given.source)), TYPE_TEXT(types, given.type));
}

static void check_split(struct inference *inference, uint32_t index, const struct schema *schema)
{
    const struct node *node = &inference->model->nodes.items[index];
    if (!schema_find_attribute(schema, STR("num_outputs")) || !inference->instance->reached)
        return;
    bool has_sizes = instance_operand(inference->types, inference->instance, node->inputs, 1) != NO_INDEX;
    bool has_count = instance_attribute(inference->types, inference->instance, node, "num_outputs") != NULL;
    uint32_t input = model_operand(inference->model, node->inputs, 0);
    bool has_shape = input != NO_INDEX && inference->model->values.items[input].shape.rank != RANK_UNKNOWN;
    /* A node that still has the old attribute is reported for that. */
    if (has_sizes == has_count && !model_find_attribute(inference->model, node->attributes, "split"))
        record_fault(inference, has_shape ? FAULT_INVALID : FAULT_LATENT, index, NO_INDEX, "give exactly one of them",
                     "has %s the input 'split' %s the attribute 'num_outputs'", has_sizes ? "both" : "neither",
                     has_sizes ? "and" : "nor");
}

static void check_batch_normalization(struct inference *inference, uint32_t index, const struct schema *schema)
{
    const struct node *node = &inference->model->nodes.items[index];
    uint32_t count = node->outputs.count;
    if (count > 1 && count < schema->max_outputs)
        record_fault(inference, FAULT_INVALID, index, NO_INDEX, "for inference, keep only the first",
                     "has %u outputs, but at this opset it has 1 or %d", count, schema->max_outputs);
    if (!schema_find_attribute(schema, STR("training_mode")) || !inference->instance->reached)
        return;
    const struct attribute *mode = instance_attribute(inference->types, inference->instance, node, "training_mode");
    bool is_training = attribute_int(inference->model, mode, 0) != 0;
    if (is_training != (count > 1))
        record_fault(inference, FAULT_INVALID, index, NO_INDEX, "for inference, keep one output and set it to 0",
                     "has %u output%s, which does not fit training_mode=%d", count, plural(count), is_training);
}

static void check_grid_sample(struct inference *inference, uint32_t index, const struct schema *schema)
{
    enum {
        RENAMED_AT = 20
    };
    static const char MODES[][2][10] = {{"bilinear", "linear"}, {"bicubic", "cubic"}};
    const struct node *node = &inference->model->nodes.items[index];
    struct str mode =
        attribute_string(inference->model, instance_attribute(inference->types, inference->instance, node, "mode"));
    bool renamed = schema->since >= RENAMED_AT;
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        if (str_is(mode, MODES[i][!renamed]))
            record_fault(inference, FAULT_INVALID, index, NO_INDEX, "rename the mode",
                         "has the mode '%s', which at this opset is called '%s'", SHOWN(mode), MODES[i][renamed]);
    }
}

static void check_tree_ensemble(struct inference *inference, uint32_t index)
{
    static const char TABLES[][20] = {"nodes_splits", "leaf_weights", "membership_values"};
    const struct node *node = &inference->model->nodes.items[index];
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        operator_check_table(inference, index, TABLES[i],
                             instance_attribute(inference->types, inference->instance, node, TABLES[i]));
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
    else if (method == BY_TREE_ENSEMBLE)
        check_tree_ensemble(inference, node);
}
