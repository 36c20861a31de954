#include "findings/recipes.h"

/* recipes/embed.py makes these of the files beside it. */
extern const char SCRIPT_CONVERT_OPSET[], SCRIPT_CONVERT_TO_FLOAT32[], SCRIPT_DROP_UNUSED_OPSETS[],
    SCRIPT_DROP_WEIGHT_INPUTS[], SCRIPT_EMBED_EXTERNAL_DATA[], SCRIPT_FIX_DIMENSIONS[],
    SCRIPT_FOLD_BATCH_NORMALIZATION[], SCRIPT_LOWER_IR_VERSION[], SCRIPT_REMOVE_STALE_DECLARATIONS[],
    SCRIPT_SORT_NODES[];

#define QUANTIZE_STATIC                                                                                                \
    "Start from the float model. `reader` is a CalibrationDataReader, whose get_next() gives one dict of typical "     \
    "inputs after another, and then None.\n"                                                                           \
    "    from onnxruntime.quantization import QuantFormat, QuantType, quantize_static\n"                               \
    "    quantize_static(\n"                                                                                           \
    "        'float.onnx', 'out.onnx', reader, quant_format=QuantFormat.QDQ,\n"                                        \
    "        activation_type=QuantType.QInt8, weight_type=QuantType.QInt8,\n"                                          \
    "        op_types_to_quantize=['Conv', 'Gemm', 'MatMul'],\n"                                                       \
    "        extra_options={'ActivationSymmetric': True, 'WeightSymmetric': True, 'QuantizeBias': False})\n"           \
    "ActivationSymmetric makes the zero points 0, and QuantizeBias=False leaves out the int32 bias. Other operators "  \
    "stay in float, since the gain is in these three. If the model loses accuracy, add per_channel=True, which "       \
    "needs opset 13, or name the nodes at fault in nodes_to_exclude. The quantizer takes only initializers for "       \
    "weights: the script of fold-batch-normalization turns Constant nodes into those.\n"                               \
    "On an x86 processor without VNNI, ONNX Runtime's int8 sums can saturate, and the outputs drift. To compare them " \
    "with the float model's, load the result so:\n"                                                                    \
    "    import onnxruntime\n"                                                                                         \
    "    options = onnxruntime.SessionOptions()\n"                                                                     \
    "    options.add_session_config_entry('session.x64quantprecision', '1')\n"                                         \
    "    session = onnxruntime.InferenceSession('out.onnx', options)"
#define SYMMETRIC_INT8 (RECIPE_BIT(RECIPE_QUANTIZE_SYMMETRICALLY) | RECIPE_BIT(RECIPE_KEEP_BIAS_IN_FLOAT))

static const struct recipe_info RECIPES[RECIPE_COUNT] = {
    [RECIPE_FOLD_BATCH_NORMALIZATION] =
        {
            .id = "fold-batch-normalization",
            .summary = "fold BatchNormalization into the weights before it, and then convert",
            .explanation =
                "A variance may be far past the range of float16, and a converter clamps it without a word. Keeping "
                "the node in float32 does not help: its weights are still clamped or cast. Folded into the Conv before "
                "it, the variance is gone.\n"
                "Run the script on the float32 model. It saves the model as ONNX Runtime's basic optimizations leave "
                "it, still in float32, with no weights among its inputs. A node that follows no Conv stays, and its "
                "variance is folded into its own scale; its input must still fit float16 when the model runs. Check "
                "the result with `onnx-audit values OUT --as float16`. Then follow convert-to-float16.",
            .script = SCRIPT_FOLD_BATCH_NORMALIZATION,
        },
    [RECIPE_CONVERT_TO_FLOAT16] =
        {
            .id = "convert-to-float16",
            .summary = "convert again from the float32 model, with ONNX Runtime's converter",
            .explanation =
                "onnxconverter-common may leave a Cast at float32 among float16 nodes. Deleting the declarations that "
                "contradict it only moves the error to the next node. It also clamps weights to 10,000. ONNX "
                "Runtime's clamps only to the range of float16.\n"
                "First mend what `onnx-audit values float.onnx --as float16` reports. Then:\n"
                "    import onnx\n"
                "    from onnxruntime.transformers.float16 import convert_float_to_float16\n"
                "    from onnxruntime.transformers.onnx_model import OnnxModel\n"
                "    model = convert_float_to_float16(\n"
                "        onnx.load('float.onnx'), keep_io_types=True, min_positive_val=5.96e-08, "
                "max_finite_val=65504.0)\n"
                "    OnnxModel.graph_topological_sort(model.graph)\n"
                "    onnx.save(model, 'out.onnx')\n"
                "min_positive_val keeps a small epsilon from becoming 0. keep_io_types leaves the inputs and outputs "
                "in float32.",
        },
    [RECIPE_CONVERT_TO_FLOAT32] =
        {
            .id = "convert-to-float32",
            .summary = "turn float64 and bfloat16 into float32 throughout",
            .explanation = "The script changes the weights, the Casts and the declarations, so the inputs and outputs "
                           "become float32 too. No bfloat16 value changes. A float64 is rounded, and clamped if "
                           "`onnx-audit values IN --as float32` says that it overflows.",
            .script = SCRIPT_CONVERT_TO_FLOAT32,
        },
    [RECIPE_QUANTIZE_STATICALLY] =
        {
            .id = "quantize-statically",
            .summary = "start from the float model, and quantize it statically as int8 Q/DQ",
            .explanation = "quantize_dynamic finds each activation's scale at run time, with operators that few "
                           "runtimes have. No change of dtype mends that.\n" QUANTIZE_STATIC,
            .cause = "the model is quantized dynamically",
            .includes = SYMMETRIC_INT8 | RECIPE_BIT(RECIPE_QUANTIZE_AS_QDQ),
        },
    [RECIPE_QUANTIZE_AS_QDQ] =
        {
            .id = "quantize-as-qdq",
            .summary = "start from the float model, and quantize it as int8 Q/DQ",
            .explanation = "QuantFormat.QOperator writes QLinearConv and its kin. QuantFormat.QDQ keeps the float "
                           "operators, between QuantizeLinear and DequantizeLinear (Q/DQ), for the runtime to "
                           "fuse.\n" QUANTIZE_STATIC,
            .cause = "the model is quantized with QLinear operators",
            .includes = SYMMETRIC_INT8,
        },
    [RECIPE_QUANTIZE_SYMMETRICALLY] =
        {
            .id = "quantize-symmetrically",
            .summary = "start from the float model, and quantize it as int8 with zero points of 0",
            .explanation = "Changing uint8 to another dtype leaves the zero points and scales wrong, so the model must "
                           "be quantized again.\n" QUANTIZE_STATIC,
            .cause = "the model is quantized with uint8, 16 bits or zero points other than 0",
            .includes = RECIPE_BIT(RECIPE_KEEP_BIAS_IN_FLOAT),
        },
    [RECIPE_KEEP_BIAS_IN_FLOAT] =
        {
            .id = "keep-bias-in-float",
            .summary = "quantize again from the float model, with QuantizeBias=False",
            .explanation = "ONNX Runtime's quantizer stores each bias as int32 behind a DequantizeLinear. A bias does "
                           "not fit int8, and in float it is no larger.\n" QUANTIZE_STATIC,
            .cause = "the model's biases are quantized to int32",
        },
    [RECIPE_QUANTIZE_BLOCKED_INT4] =
        {
            .id = "quantize-blocked-int4",
            .summary = "start from the float model, and quantize its weights as blocked int4 behind DequantizeLinear",
            .explanation =
                "MatMulNBits and GatherBlockQuantized are ONNX Runtime's own operators. The standard form needs opset "
                "21. ONNX Runtime's "
                "quantizer writes it with QuantFormat.QDQ, but with negative scales or with zero points, and TensorRT "
                "takes neither. This gives positive scales and no zero points:\n"
                "    import numpy as np\n"
                "    import onnx\n"
                "    from onnx import helper, inliner, numpy_helper\n"
                "    model = inliner.inline_local_functions(onnx.load('float.onnx'))\n"
                "    model, block = onnx.version_converter.convert_version(model, 21), 64\n"
                "    graph, int4 = model.graph, helper.tensor_dtype_to_np_dtype(onnx.TensorProto.INT4)\n"
                "    names = {node.input[1] for node in graph.node if node.op_type == 'MatMul'}\n"
                "    for weight in [each for each in graph.initializer if each.name in names]:\n"
                "        name, values = weight.name, numpy_helper.to_array(weight)\n"
                "        if values.ndim != 2 or len(values) % block:\n"
                "            continue\n"
                "        scale = np.abs(values).reshape(-1, block, values.shape[1]).max(1).clip(1e-6) / 7\n"
                "        packed = np.rint(values / scale.repeat(block, 0)).clip(-7, 7).astype(int4)\n"
                "        weight.CopyFrom(numpy_helper.from_array(packed, f'{name}_int4'))\n"
                "        graph.initializer.append(numpy_helper.from_array(scale, f'{name}_scale'))\n"
                "        graph.node.insert(0, helper.make_node(\n"
                "            'DequantizeLinear', [weight.name, f'{name}_scale'], [name], axis=0, block_size=block))\n"
                "    model.ir_version = max(model.ir_version, 10)\n"
                "    onnx.save(model, 'out.onnx')\n"
                "TensorRT is documented to take blocks of 64 or 128. A weight whose rows do not fill whole blocks "
                "stays "
                "in float, and so does a table for Gather.",
            .cause = "the model's weights are quantized in a way of ONNX Runtime's own",
        },
    [RECIPE_DISABLE_PASS] =
        {
            .id = "disable-pass",
            .summary = "load the model with the faulty pass turned off",
            .explanation =
                "The model is valid, and one of ONNX Runtime's optimizations breaks it. The finding names the pass, "
                "which is `name` here:\n"
                "    import onnxruntime\n"
                "    session = onnxruntime.InferenceSession('model.onnx', disabled_optimizers=[name])\n"
                "In other languages, set graph_optimization_level to the level that the finding names. The file does "
                "not change, and a verdict is for the default options. So waive the rule in the model's policy:\n"
                "    waivers:\n"
                "      - {rule: runtime-fault, reason: loaded with the pass turned off}",
        },
    [RECIPE_DROP_WEIGHT_INPUTS] =
        {
            .id = "drop-weight-inputs",
            .summary = "remove the weights from the graph's inputs",
            .explanation = "A weight that is also an input is only a default, so it cannot be treated as a constant. "
                           "PyTorch lists weights so with keep_initializers_as_inputs=True. After the script, a caller "
                           "can no longer feed them.",
            .script = SCRIPT_DROP_WEIGHT_INPUTS,
        },
    [RECIPE_SORT_NODES] =
        {
            .id = "sort-nodes",
            .summary = "put each node after those that it reads",
            .explanation = "Converters often append their Casts to the end of a graph. The order changes no result.",
            .script = SCRIPT_SORT_NODES,
        },
    [RECIPE_CONVERT_OPSET] =
        {
            .id = "convert-opset",
            .summary = "convert the model to the opset that the finding names",
            .explanation = "Give that opset as a third argument. Local functions are inlined. onnx.version_converter "
                           "cannot take every operator "
                           "down, such as Resize below 18. If the script fails, export again: opset_version=N in "
                           "PyTorch, --opset N in tf2onnx.",
            .script = SCRIPT_CONVERT_OPSET,
        },
    [RECIPE_DROP_UNUSED_OPSETS] =
        {
            .id = "drop-unused-opsets",
            .summary = "remove the imports of domains that no node uses",
            .explanation = "A model that ONNX Runtime saves imports every domain that the release knows. An older "
                           "release then refuses it, even for a domain that no node uses.",
            .script = SCRIPT_DROP_UNUSED_OPSETS,
        },
    [RECIPE_LOWER_IR_VERSION] =
        {
            .id = "lower-ir-version",
            .summary = "stamp the model with an older IR version",
            .explanation = "onnx.helper stamps a model with the newest IR version, whatever the model holds. Only the "
                           "stamp changes. A third argument chooses the version.",
            .script = SCRIPT_LOWER_IR_VERSION,
        },
    [RECIPE_FIX_DIMENSIONS] =
        {
            .id = "fix-dimensions",
            .summary = "give the inputs fixed sizes",
            .explanation = "After IN and OUT, give a size for each named dimension (batch=8), or an input's whole "
                           "shape (x=1x3x640x640). Any other becomes 1. `onnx-audit list IN --role input` shows the "
                           "names. A size that the data decides, as after NonZero, stays dynamic.\n"
                           "No finding names this for a model with branches or loops. At fixed sizes ONNX Runtime may "
                           "refuse a branch that never runs, as it does in Silero VAD; export such a model again.",
            .script = SCRIPT_FIX_DIMENSIONS,
        },
    [RECIPE_EMBED_EXTERNAL_DATA] =
        {
            .id = "embed-external-data",
            .summary = "save the model and its data as one file",
            .explanation = "The data files must be where the model says. Protobuf allows a file of up to 2 GiB.",
            .script = SCRIPT_EMBED_EXTERNAL_DATA,
        },
    [RECIPE_REMOVE_STALE_DECLARATIONS] =
        {
            .id = "remove-stale-declarations",
            .summary = "delete the value_info that no longer holds",
            .explanation = "A tool that changes a dtype or a shape may leave the old declarations behind. The script "
                           "deletes them all, for "
                           "the loader to infer. Inputs, outputs and the results of custom operators keep theirs.",
            .script = SCRIPT_REMOVE_STALE_DECLARATIONS,
        },
};

_Static_assert(RECIPE_COUNT <= sizeof(recipe_set) * 8, "a set has a bit for each recipe");

const struct recipe_info *recipe_info(enum recipe_id recipe)
{
    return &RECIPES[recipe];
}

enum recipe_id recipe_find(struct str name)
{
    enum recipe_id recipe = RECIPE_COUNT - 1;
    while (recipe && !str_is(name, RECIPES[recipe].id))
        recipe--;
    return recipe;
}

enum recipe_id recipe_for_change(oxa_dtype from, oxa_dtype to)
{
    return (from == OXA_FLOAT64 || from == OXA_BFLOAT16) && to == OXA_FLOAT32 ? RECIPE_CONVERT_TO_FLOAT32 : RECIPE_NONE;
}
