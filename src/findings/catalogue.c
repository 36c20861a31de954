#include "findings/catalogue.h"

#include "base/printable.h"
#include "base/spelling.h"

// clang-format off
static const struct rule_info RULES[RULE_COUNT] = {
    [RULE_UNREADABLE_MODEL] = {"unreadable-model", SEVERITY_ERROR,
        "The file is not a whole ONNX model.",
        "The file is missing, cut short, of another format, a pointer left by Git LFS or git-annex, or past a limit "
        "on input. Reports for machines also file here a sound model that a given shape does not fit, or for which "
        "memory ran out. Nothing was audited, so the exit code is 2. This rule cannot be waived or turned off.",
        "Fetch or export the model again; the message names the cause."},
    [RULE_PROTOBUF_LIMIT] = {"protobuf-limit", SEVERITY_ERROR,
        "The model's file is 2 GiB or larger.",
        "Protobuf parses at most 2^31-1 bytes, so no runtime built on it loads the file.",
        "Save the weights as external data: onnx.save(model, path, save_as_external_data=True)."},
    [RULE_UNKNOWN_DTYPE] = {"unknown-dtype", SEVERITY_ERROR,
        "A tensor's dtype id is not in the dtype table.",
        "The id is 0 (UNDEFINED), negative, or newer than this program. Its size and support cannot be judged.",
        "Export the tensor with a defined dtype, or upgrade onnx-audit if the dtype is new."},
    [RULE_SIZE_OVERFLOW] = {"size-overflow", SEVERITY_ERROR,
        "A count of elements or bytes passes 2^63-1.",
        "No machine holds such a tensor, and a loader whose arithmetic wraps may take it for a small one.",
        "Correct the shape. Do not load the model if you do not trust its source."},
    [RULE_INVALID_SHAPE] = {"invalid-shape", SEVERITY_ERROR,
        "A weight has a negative dimension.",
        "In a declaration a negative dimension is read as dynamic, but a stored tensor has a definite size.",
        "Write the weight with its real dimensions."},
    [RULE_PAYLOAD_MISMATCH] = {"payload-mismatch", SEVERITY_ERROR,
        "A weight's stored values disagree with its shape and dtype.",
        "The payload is too short or too long, is in the wrong field or in two, or is one segment of a larger tensor; "
        "or a sparse weight's indices do not fit its values. A converter that changes a dtype without converting the "
        "bytes is the usual cause.",
        "Export or convert the model again."},
    [RULE_EXTERNAL_DATA] = {"external-data", SEVERITY_ERROR,
        "A weight's external data cannot be loaded.",
        "The file is missing, too short or a pointer; the offset or length is not a number; or the location is "
        "absolute, climbs with '..', has a backslash, or is a link that leads out of both the model's given folder and "
        "its resolved one. Such a location is never opened.",
        "Put the whole data file beside the model, under the relative name that the model gives. To audit without "
        "the weights, pass --ignore external-data."},
    [RULE_EXTERNAL_PORTABILITY] = {"external-portability", SEVERITY_WARNING,
        "Some loaders take a weight's external data and some do not.",
        "From release 1.21, onnx refuses a data file that is a symbolic link, has several hard links, or has '..' in "
        "its name; ONNX Runtime loads these. Where the length is 0 or left out, ONNX Runtime reads what the shape "
        "needs, and onnx reads nothing or the rest of the file. ONNX Runtime refuses a key other than location, "
        "offset, length and checksum, which onnx passes over.",
        "Deploy plain copies of the files, give every weight its true length, and remove other keys."},
    [RULE_UNSUPPORTED_DTYPE] = {"unsupported-dtype", SEVERITY_ERROR,
        "The policy does not allow a tensor's dtype, or not in this role.",
        "Declared and inferred values are judged alike, in subgraphs and functions too. The finding names the tensor "
        "at which the dtype enters the model.",
        "Change the dtype where it enters, to the one that the finding suggests. Where it suggests none, the "
        "operators allow no other: follow its help or its recipe."},
    [RULE_UNSUPPORTED_CONTAINER] = {"unsupported-container", SEVERITY_ERROR,
        "The policy does not allow a sequence, optional, map, sparse or opaque value.",
        "Many runtimes take dense tensors only. A sparse weight counts as a sparse value.",
        "Export with plain tensors: for instance zipmap=False in skl2onnx."},
    [RULE_CONVERTED_DTYPE] = {"converted-dtype", SEVERITY_WARNING,
        "The target silently narrows a dtype.",
        "The model loads, and computes in a narrower type than it states. The finding is a note once the stored "
        "values are known to survive. Values computed at run time cannot be judged.",
        "Convert the model yourself and test it, or make sure that its inputs stay in the narrower range."},
    [RULE_IR_VERSION] = {"ir-version", SEVERITY_ERROR,
        "The model's IR version is newer than the policy allows.",
        "ONNX Runtime refuses a newer IR version even if the model uses nothing new.",
        "Set model.ir_version lower if the model has no newer dtype, or use a newer runtime."},
    [RULE_OPSET_VERSION] = {"opset-version", SEVERITY_ERROR,
        "An imported opset is outside the policy's range.",
        "An import above the range counts even if it is a function's or no node uses it, as in ONNX Runtime. One below "
        "counts only if used. It is a warning where the runtime only documents the range, as TensorRT does.",
        "Export at an opset in the range, or convert with onnx.version_converter. Changing the number alone breaks "
        "the operators that differ."},
    [RULE_DTYPE_NEWER_THAN_IR] = {"dtype-newer-than-ir", SEVERITY_WARNING,
        "A dtype is newer than the model's IR version.",
        "The version promises an older reader that it can load the model, which it cannot. This usually follows "
        "lowering ir_version by hand.",
        "Raise ir_version, or use a dtype that the older version has."},
    [RULE_RANK_LIMIT] = {"rank-limit", SEVERITY_ERROR,
        "A tensor has more dimensions than the policy allows.",
        "limits.rank applies to weights, and to declared and inferred shapes.",
        "Merge neighbouring dimensions, or split the computation."},
    [RULE_SIZE_LIMIT] = {"size-limit", SEVERITY_ERROR,
        "A tensor, the weights or the activations are larger than the policy allows.",
        "The limits are tensor_elements, tensor_bytes, weight_bytes, activation_bytes and memory_bytes; each is "
        "inclusive. A baseline keeps the figure, and the finding comes back when that grows.",
        "See where the bytes are with `onnx-audit size`, and what a narrower dtype saves with its --as."},
    [RULE_DYNAMIC_SHAPE] = {"dynamic-shape", SEVERITY_ERROR,
        "A shape is dynamic, and the policy asks for static ones.",
        "A dimension that is unset, named or negative is dynamic, and so is a missing shape. It is a warning if the "
        "target leaves such nodes to its fallback. Some loaders refuse only an input or output with no shape at all.",
        "Export with fixed dimensions, or fix them with onnxruntime.tools.make_dynamic_shape_fixed."},
    [RULE_ALIGNMENT] = {"alignment", SEVERITY_ERROR,
        "An external offset is not a multiple of the policy's alignment.",
        "A runtime can map an aligned weight into memory, and must copy any other.",
        "Save the external data again with aligned offsets."},
    [RULE_UNJUDGED_LIMIT] = {"unjudged-limit", SEVERITY_WARNING,
        "A limit could not be judged, for want of a shape.",
        "A dimension is unbound or depends on the data, so the verdict is incomplete.",
        "Bind the dimensions with --dim or --shape, or with dims and shapes in the policy."},
    [RULE_INVALID_NODE] = {"invalid-node", SEVERITY_ERROR,
        "A node breaks its operator's schema.",
        "The operator or an attribute does not exist at this opset, an operand is missing or has a forbidden type, "
        "or the graph has a cycle or an undefined value. What the specification forbids but the target loads is at "
        "most a warning.",
        "Export at an opset that has the operator and its types, or cast the operand."},
    [RULE_TYPE_CONFLICT] = {"type-conflict", SEVERITY_ERROR,
        "Types that must agree differ.",
        "Two operands share a type variable and have different types, or a declaration contradicts the value's "
        "producer. A partial float16 conversion is the usual cause.",
        "Cast the operands to their common type, or remove the stale value_info."},
    [RULE_SHAPE_CONFLICT] = {"shape-conflict", SEVERITY_ERROR,
        "A node cannot run at the model's shapes.",
        "Its operands do not fit together, have a rank that it does not take, or lack an axis or an index that it "
        "names. Shapes given with --dim or --shape count too. It is a note if only some sizes of a dynamic dimension "
        "work, as with a batch of 1 built into a Reshape, and if a declared shape contradicts the inferred one.",
        "Correct the node or what feeds it. For a size that the export built in, export again with that axis dynamic."},
    [RULE_INVALID_ATTRIBUTE] = {"invalid-attribute", SEVERITY_ERROR,
        "The specification forbids an attribute's value.",
        "Such as an unknown mode, a stride of 0, or a list of the wrong length. It is a note where the target takes it.",
        "Give the attribute a value that the operator's specification lists."},
    [RULE_RUNTIME_FAULT] = {"runtime-fault", SEVERITY_ERROR,
        "This release of the runtime breaks a valid model in its own passes.",
        "With its default options the runtime rewrites the graph before it runs it, and some patterns make it fail or "
        "crash there. The finding names the pass, and the releases without the fault.",
        "Use a release without the fault, disable the pass, or change the pattern as the finding says."},
    [RULE_UNSUPPORTED_OPERATOR] = {"unsupported-operator", SEVERITY_ERROR,
        "The target has no kernel for an operator at this opset.",
        "Support depends on the opset: a runtime may have an operator's old version and lack the new one.",
        "Export at another opset, replace the operator, or list your own kernel under operators in the policy."},
    [RULE_UNSUPPORTED_OPERAND] = {"unsupported-operand", SEVERITY_ERROR,
        "The target has the operator, but not for these types.",
        "The finding lists the types that the target has, and says whether a newer opset or release would do.",
        "Cast around the node, or change the dtype where it enters."},
    [RULE_CPU_FALLBACK] = {"cpu-fallback", SEVERITY_WARNING,
        "The target refuses something that its fallback takes.",
        "The model loads, but part of it runs on the CPU, with copies in both directions. Each node that falls back "
        "has a finding, which is a note if one of its tensors has the warning. The report counts the nodes on the "
        "device and their partitions.",
        "Use a type or operator that the target has, or accept the cost."},
    [RULE_UNRESOLVED_TYPE] = {"unresolved-type", SEVERITY_WARNING,
        "A value could not be typed, so it was not judged.",
        "Usually an operator has no known schema. There is one finding for each cause, and the verdict is incomplete.",
        "Declare the type of that operator's outputs in value_info."},
    [RULE_VALUE_OVERFLOW] = {"value-overflow", SEVERITY_ERROR,
        "A stored value does not survive a Cast or the target's conversion.",
        "The value is past the range of the narrower type, so the model loads and gives wrong results. An open Slice "
        "bound is spared if the target clamps. The model's own Cast nodes are followed with --values.",
        "Bring the values into range, or use a target that has the wider type."},
    [RULE_VALUE_UNDERFLOW] = {"value-underflow", SEVERITY_WARNING,
        "Non-zero values become zero where it matters.",
        "An epsilon, a divisor or a bound becomes zero in the narrower type, or a whole tensor vanishes. A few tiny "
        "weights do not count. With --values, also an epsilon or bound that guards a division and is already 0 in "
        "a 16-bit model.",
        "Raise the value to one that the narrower type holds, or keep that part of the model wide."},
    [RULE_NAN_VALUE] = {"nan-value", SEVERITY_WARNING,
        "A weight holds NaN.",
        "NaN spreads to everything that is computed from it. This is looked for with --values, or if the policy's "
        "rules give it a severity.",
        "Export from a checkpoint that has not diverged, or check the conversion that made the weight."},
    [RULE_QUANTIZATION] = {"quantization", SEVERITY_WARNING,
        "A quantized model runs, and computes wrongly.",
        "A scale is not finite, a node divides by a scale of 0, or an int32 bias was clipped because its scale is too "
        "small. This is looked for with --values, or if the policy's rules give it a severity.",
        "Quantize again from the float model, with calibration data like the real inputs, and keep a clipped bias in "
        "float."},
    [RULE_UNUSED_WAIVER] = {"unused-waiver", SEVERITY_WARNING,
        "A waiver matches no finding.",
        "It would hide the finding if that came back. It is reported only if the run covered every model that the "
        "waiver can apply to.",
        "Remove the waiver, or correct its patterns."},
    [RULE_EXPIRED_WAIVER] = {"expired-waiver", SEVERITY_WARNING,
        "A waiver is past its expiry date.",
        "A waiver holds through the day in its expires key. After that, its findings count again.",
        "Mend the findings and remove the waiver, or set a later date."},
};
// clang-format on

const struct rule_info *rule_info(enum rule_id rule)
{
    return &RULES[rule];
}

bool rule_parse(struct str text, enum rule_id *out_rule, oxa_error *error)
{
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if (str_is(text, RULES[rule].id)) {
            *out_rule = rule;
            return true;
        }
    }
    struct spelling spelling = {.typed = text};
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
        spelling_offer(&spelling, RULES[rule].id);
    if (spelling.nearest)
        return error_set(error, OXA_INVALID_ARGUMENT, "unknown rule '%s'; did you mean '%s'?", SHOWN(text),
                         spelling.nearest);
    return error_set(error, OXA_INVALID_ARGUMENT, "unknown rule '%s'; `onnx-audit explain` lists them", SHOWN(text));
}

const char *severity_name(enum severity severity)
{
    static const char *const NAMES[SEVERITY_COUNT] = {"off", "note", "warning", "error"};
    return NAMES[severity];
}
