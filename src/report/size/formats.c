#include "report/size/formats.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/number_text.h"

const struct label *file_part_label(enum file_part part)
{
    static const struct label LABELS[PART_COUNT] = {
        [PART_PAYLOADS] = {"weight_data", "weight data"},
        [PART_NODES] = {"nodes", "nodes"},
        [PART_ATTRIBUTE_LISTS] = {"attribute_lists", "lists in attributes"},
        [PART_DECLARATIONS] = {"declarations", "declared types and shapes"},
        [PART_WEIGHT_HEADERS] = {"weight_headers", "names and shapes of weights"},
        [PART_DOCS] = {"docs", "doc strings and metadata"},
        [PART_OTHER] = {"other", "other"},
    };
    return &LABELS[part];
}

const struct label *fate_label(enum weight_fate fate)
{
    static const struct label LABELS[WEIGHT_FATE_COUNT] = {
        [FATE_CONVERTED] = {"converted", "converted"},
        [FATE_NOT_FLOAT] = {"not_float", "not of a float type"},
        [FATE_NOT_WIDER] = {"not_wider", "already as narrow"},
        [FATE_FIXED_TYPE] = {"fixed_type", "an operator's schema fixes the type"},
        [FATE_OTHER_OPERAND] = {"other_operand", "not a weight operand of the chosen operators"},
        [FATE_SPARSE] = {"sparse", "sparse"},
    };
    return &LABELS[fate];
}

const char *bound_text(int64_t bytes, uint32_t unsized, char space[SIZE_TEXT_SIZE])
{
    (void)snprintf(space, SIZE_TEXT_SIZE, "%s%s", unsized && bytes > 0 ? "at least " : "",
                   BYTES_TEXT(unsized && bytes == 0 ? SIZE_UNKNOWN : bytes));
    return space;
}

const char *goal_text(const struct projection_goal *goal, char space[SIZE_TEXT_SIZE])
{
    if (goal->block)
        (void)snprintf(space, SIZE_TEXT_SIZE, "%s:%" PRId64, DTYPE_TEXT(goal->dtype), goal->block);
    else
        (void)snprintf(space, SIZE_TEXT_SIZE, "%s", DTYPE_TEXT(goal->dtype));
    return space;
}

const struct node *weight_user(struct analysis *analysis, const struct weight *weight)
{
    const struct value_uses *uses = analysis_uses(analysis, 0);
    unsigned by_nodes = uses ? uses[weight->value].uses & ~USE_BIT(USE_OUTPUT) : 0;
    uint32_t node = by_nodes ? uses[weight->value].consumers[__builtin_ctz(by_nodes)]
                             : model_value(analysis->model, weight->value)->producer;
    return node == NO_INDEX ? NULL : model_node(analysis->model, node);
}
