/* Normalizations, and softmax. */
#include <inttypes.h>

#include "base/number_text.h"
#include "ops/rule/shape_rule.h"

/* Outputs 1 and 2 are statistics over the axes from `axis` on. Output 3, of the fused forms, is the input's sum. */
static void shape_layer_norm(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    view_share_shape(view, 0, input);
    int32_t axis = 0;
    view->loads = true;
    if (!view_axis(view, view_int(view, "axis", -1), input.rank, &axis) || view->node->outputs.count == 1)
        return;
    struct dims statistics;
    dims_reduce(&statistics, input, axes_from(axis), true);
    view_set_shape(view, 1, dims_shape(&statistics));
    view_set_shape(view, 2, dims_shape(&statistics));
}

/* A scale or a bias broadcasts to the input, or has as many elements as the axes from `axis` on. */
static void shape_scaled_norm(struct node_view *view)
{
    shape_layer_norm(view);
    struct shape input = view_shape(view, 0);
    int64_t count = shape_elements(shape_part(input, view_int(view, "axis", -1), INT64_MAX));
    for (uint32_t slot = 1; slot <= 2; slot++)
        if (count < 0 || shape_elements(view_shape(view, slot)) != count)
            view_check_stretch(view, slot, input);
}

static void shape_along_axis(struct node_view *view)
{
    shape_same(view);
    view_axis(view, view_int(view, "axis", -1), view_shape(view, 0).rank, &(int32_t){0});
    view->loads = true;
}

static void shape_softmax(struct node_view *view)
{
    enum {
        CHECKED_AXIS_OPSET = 11,
        LAST_AXIS_OPSET = 13
    };
    shape_same(view);
    int64_t axis = view_int(view, "axis", view_version(view) < LAST_AXIS_OPSET ? 1 : -1);
    view_axis(view, axis, view_shape(view, 0).rank, &(int32_t){0});
    view->loads = view_version(view) < CHECKED_AXIS_OPSET;
}

static void shape_group_norm(struct node_view *view)
{
    enum {
        SCALE_PER_CHANNEL_OPSET = 21
    };
    shape_same(view);
    int64_t channels = view_dim(view, 0, 1).size;
    int64_t groups = view_int(view, "num_groups", 0);
    view->loads = true;
    if (groups > 0 && channels % groups > 0)
        view_fail(view, "%" PRId64 " channels do not divide into %" PRId64 " groups", channels, groups);
    bool per_channel = view_version(view) >= SCALE_PER_CHANNEL_OPSET;
    int64_t scales = shape_elements(view_shape(view, 1));
    int64_t wanted = per_channel ? channels : groups;
    if (scales > 1 && wanted > 0 && scales != wanted)
        view_fail(view, "it has %" PRId64 " scales for %" PRId64 " %s", scales, wanted,
                  per_channel ? "channels" : "groups, which is what they count before opset 21");
}

static void check_batch_normalization(struct node_view *view)
{
    uint32_t count = view->node->outputs.count;
    if (count > 1 && count < view->schema->max_outputs)
        view_fault(view, FAULT_INVALID, NO_INDEX, "for inference, keep only the first",
                   "has %u outputs, but at this opset it has 1 or %d", count, view->schema->max_outputs);
    if (!schema_find_attribute(view->schema, STR("training_mode")) || !view->instance->reached)
        return;
    bool is_training = view_int(view, "training_mode", 0) != 0;
    if (is_training != (count > 1))
        view_fault(view, FAULT_INVALID, NO_INDEX, "for inference, keep one output and set it to 0",
                   "has %u output%s, which does not fit training_mode=%d", count, plural(count), is_training);
}

const struct op_info NORMALIZATION_OPS[] = {
    {"BatchNormalization", ONNX, PATTERN("$0; $3; $3; $3; $3"),
     .needs = "$1:1+ $2:1+ $3:1+ $4:1+ $1[0]~$0[1] $2[0]~$0[1] $3[0]~$0[1] $4[0]~$0[1]",
     .check = check_batch_normalization, .overflow_recipe = RECIPE_FOLD_BATCH_NORMALIZATION},
    {"GroupNormalization", ONNX, .shape = shape_group_norm, ATTRIBUTES(POSITIVE("num_groups"))},
    {"MeanVarianceNormalization", ONNX, .shape = shape_same},
    {"InstanceNormalization", ONNX, .shape = shape_same, .needs = "$1:1 $2:1 $1[0]~$0[1] $2[0]~$0[1]"},
    {"LRN", ONNX, .shape = shape_same, ATTRIBUTES(POSITIVE("size"))},
    {"LpNormalization", ONNX, .shape = shape_along_axis, ATTRIBUTES(BETWEEN("p", 1, 2))},
    {"RMSNormalization", ONNX, .shape = shape_scaled_norm},
    {"GroupNorm QOrderedLayerNormalization SkipGroupNorm", MICROSOFT, .shape = shape_same},
    {"LayerNormalization SimplifiedLayerNormalization", ONNX,
     .type = {type_by_attribute, "stash_type", .dtype = OXA_FLOAT32, .first_output = 1}, .shape = shape_scaled_norm},
    {"SkipLayerNormalization SkipSimplifiedLayerNormalization", MICROSOFT, .shape = shape_layer_norm,
     .needs = "$2:1 $2[0]~$0[-1]"},
    {"EmbedLayerNormalization QEmbedLayerNormalization", MICROSOFT,
     PATTERN("$0[0] $0[1] $2[1]; $0[0]; $0[0] $0[1] $2[1]")},
    {"Hardmax LogSoftmax Softmax", ONNX, .shape = shape_softmax, .in_place = true},
    {"BiasSoftmax", MICROSOFT, .shape = shape_same},
    {"QLinearSoftmax", MICROSOFT, .shape = shape_same, .needs = "$1!", .scales = IN(1) | IN(3), .output_scale = IN(3),
     .zero_points = IN(2) | IN(4)},
    {0},
};
