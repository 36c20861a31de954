#include "graph/fault.h"

#define INVALID(level) .rule = RULE_INVALID_NODE, .severity = SEVERITY_##level
#define SHAPE(level) .rule = RULE_SHAPE_CONFLICT, .severity = SEVERITY_##level
#define ATTRIBUTE(level) .rule = RULE_INVALID_ATTRIBUTE, .severity = SEVERITY_##level
#define CONFLICT(level) .rule = RULE_TYPE_CONFLICT, .severity = SEVERITY_##level

/* What the specification forbids and many loaders overlook is a warning. What it allows is off, until a target says
 * that it refuses it. docs/targets.md describes each kind that has a name. */
static const struct fault_info KINDS[FAULT_KIND_COUNT] = {
    [FAULT_DEPRECATED] = {INVALID(ERROR), .name = "deprecated-operator"},
    [FAULT_UNKNOWN_ATTRIBUTE] = {INVALID(ERROR), .name = "unknown-attribute"},
    [FAULT_REPEATED_ATTRIBUTE] = {INVALID(ERROR), .help = "keep one"},
    [FAULT_ATTRIBUTE_KIND] = {INVALID(ERROR)},
    [FAULT_MISSING_ATTRIBUTE] = {INVALID(ERROR)},
    [FAULT_INPUT_COUNT] = {INVALID(ERROR)},
    [FAULT_OUTPUT_COUNT] = {INVALID(ERROR)},
    [FAULT_OMITTED_INPUT] = {INVALID(ERROR)},
    [FAULT_INPUT_TYPE] = {INVALID(ERROR), .name = "input-type"},
    [FAULT_OMITTED_OUTPUT] = {INVALID(ERROR)},
    [FAULT_OUTPUT_TYPE] = {INVALID(ERROR), .name = "output-type", .tolerance = TOLERABLE_OUTSIDE_FUNCTIONS},

    [FAULT_MISSING_IMPORT] = {INVALID(ERROR), .name = "missing-import"},
    [FAULT_FUNCTION_IMPORT] = {INVALID(WARNING), .name = "function-import", .in_signature = true},
    /* Not imported, and with no opset to fall back on. */
    [FAULT_UNKNOWN_DOMAIN] = {INVALID(ERROR), .name = "unknown-domain", .in_signature = true},
    [FAULT_UNKNOWN_OPERATOR] = {INVALID(ERROR)},
    /* It has no schema here, but the target may well have it. */
    [FAULT_DOUBTFUL_OPERATOR] = {INVALID(WARNING)},
    /* The policy lists it, and the specification's domain does not have it. */
    [FAULT_PLUGIN] = {INVALID(WARNING), .name = "nonstandard-operator"},
    /* A runtime adds it to a domain of the specification. */
    [FAULT_NOT_STANDARD] = {INVALID(WARNING)},
    [FAULT_OTHER_OPSET] = {INVALID(WARNING), .help = "convert the function to the model's opset"},
    /* Those faults of an input's or output's type that a later opset does not have. They are reported as those. */
    [FAULT_EARLY_TYPE] = {INVALID(ERROR), .name = "early-type"},

    [FAULT_INVALID] = {INVALID(ERROR)},
    [FAULT_TYPE_CONFLICT] = {CONFLICT(ERROR)},
    /* Invalid, but loaders notice only if they know the shape of its input. */
    [FAULT_LATENT] = {INVALID(WARNING)},
    /* Loaders do not look inside an optional sequence that a Loop carries. */
    [FAULT_CARRIED_OPTIONAL] = {CONFLICT(WARNING)},
    /* A call past the limit on function instances. */
    [FAULT_NOT_FOLLOWED] = {.rule = RULE_UNRESOLVED_TYPE, .severity = SEVERITY_WARNING},

    [FAULT_SHAPE_CONFLICT] = {SHAPE(ERROR), .help = "correct this node, or the shapes of its inputs"},
    /* The node is in a loop that may have no turn, or only a declaration says that its input has that shape. */
    [FAULT_LIKELY_CONFLICT] = {SHAPE(NOTE), .key = "likely", .help = "run the model once to be sure"},
    /* One that a loader's own inference meets, though the node need not run so: see shape_request. */
    [FAULT_STATIC_CONFLICT] = {SHAPE(NOTE), .name = "static-shape-conflict",
                               .help = "a loader checks every branch and believes declared shapes: correct the node, "
                                       "or delete the stale value_info of its inputs"},
    /* It runs only at some sizes of a dimension that the model calls dynamic. */
    [FAULT_FIXED_SIZE] = {SHAPE(NOTE), .key = "size",
                          .help = "declare that size, or export the model again with the dimension dynamic"},
    [FAULT_DECLARED_SHAPE] = {SHAPE(NOTE), .name = "declared-shape", .key = "declared",
                              .recipe = RECIPE_REMOVE_STALE_DECLARATIONS,
                              .help = "correct the declaration; a value_info may simply be deleted"},
    [FAULT_DECLARED_SCALAR] = {.rule = RULE_SHAPE_CONFLICT,
                               .name = "declared-scalar",
                               .key = "declared",
                               .help = "declare its dimensions, or leave out the `shape` field if they are not known"},
    /* A wrong declaration that a loader has no way to doubt. What its optimiser makes of it cannot be known. */
    [FAULT_STALE_SHAPE] = {SHAPE(NOTE), .key = "stale", .recipe = RECIPE_REMOVE_STALE_DECLARATIONS,
                           .help = "delete the graph's value_info: an optimiser that believes it may fail to load "
                                   "the model, or build in the wrong size"},
    [FAULT_BRANCH_RANKS] = {.rule = RULE_UNSUPPORTED_OPERAND,
                            .name = "branch-ranks",
                            .key = "branches",
                            .plural = "give an output different ranks in their two branches",
                            .help = "this target needs one rank: make the branches agree; or fix the shapes that "
                                    "decide the condition, and fold the If away"},

    [FAULT_ATTRIBUTE_VALUE] = {ATTRIBUTE(ERROR), .name = "attribute-value", .is_note_if_tolerated = true},
    /* A word that some runtimes take for the default. */
    [FAULT_UNKNOWN_WORD] = {ATTRIBUTE(ERROR), .name = "unknown-word", .is_note_if_tolerated = true},
    /* Against the letter of the specification, but of a meaning that is plain. */
    [FAULT_LOOSE_ATTRIBUTE] = {ATTRIBUTE(NOTE), .name = "loose-attribute"},
    /* The specification allows these. */
    [FAULT_PAD_OVER_KERNEL] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "pad-over-kernel", .key = "pads"},
    [FAULT_IDLE_SATURATE] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "idle-saturate", .key = "saturate"},
    [FAULT_SHORT_MASK] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "short-mask", .key = "mask"},
    [FAULT_SCALAR_LIST] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "scalar-list", .key = "list"},
    [FAULT_SCALE_SHAPE] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "scale-shape", .key = "scale"},
    [FAULT_WIDE_REFLECTION] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "wide-reflection", .key = "reflect"},
    [FAULT_OUTER_RESIZE] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "outer-resize", .key = "axes"},
    [FAULT_LONG_SCATTER] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "long-scatter", .key = "indices"},
    [FAULT_SCALAR_FILL] = {.rule = RULE_UNSUPPORTED_OPERAND, .name = "scalar-fill", .key = "value"},

    [FAULT_CYCLE] = {INVALID(ERROR), .help = "break the cycle; repetition needs a Loop or a Scan"},
    [FAULT_UNDEFINED] = {INVALID(ERROR),
                         .help = "restore the input, initializer or node that gave it, or correct the name"},
    [FAULT_REDEFINED] = {INVALID(ERROR), .name = "repeated-name", .help = "give every value a name of its own"},
    [FAULT_REPEATED_WEIGHT] = {INVALID(ERROR), .name = "repeated-weight", .help = "give every value a name of its own"},
    [FAULT_REPEATED_NODE_NAME] = {INVALID(WARNING), .name = "repeated-node-name", .key = "name",
                                  .help = "give each node a name of its own, or none"},
    [FAULT_NODE_ORDER] = {INVALID(WARNING), .name = "node-order", .key = "order", .tolerance = TOLERABLE_IN_MAIN_GRAPH,
                          .recipe = RECIPE_SORT_NODES,
                          .help = "sort the graph's nodes topologically, as the specification asks"},

    [FAULT_UNDEFINED_RESULT] = {INVALID(ERROR), .in_signature = true,
                                .help = "restore the node that gave it, or correct the name"},
    [FAULT_REPEATED_RESULT] = {INVALID(ERROR), .key = "output", .in_signature = true,
                               .help = "give the output a name of its own, through an Identity node"},
    [FAULT_INPUT_AS_RESULT] = {INVALID(WARNING), .name = "input-as-output", .key = "output", .in_signature = true,
                               .help = "give the output a name of its own, through an Identity node"},
    [FAULT_OUTER_RESULT] = {INVALID(WARNING), .name = "outer-output",
                            .help = "pass it through an Identity node inside the subgraph"},
    [FAULT_UNTYPED_BODY] = {INVALID(OFF), .name = "untyped-body", .key = "undeclared",
                            .help = "declare its type in the body"},
    [FAULT_DROPPED_OUTPUTS] = {INVALID(OFF), .name = "dropped-outputs", .key = "outputs",
                               .help = "list every output; one that is not needed may have an empty name"},
    /* The highest severity of a fault in the signature of a function that nothing calls. */
    [FAULT_UNCALLED_SIGNATURE] = {INVALID(WARNING), .name = "uncalled-signature"},
    /* Where it is refused, the call is judged as an operator. */
    [FAULT_DEFAULT_DOMAIN_CALL] = {.rule = RULE_UNSUPPORTED_OPERATOR, .name = "default-domain-call"},
    [FAULT_FUNCTION_CALL] = {.rule = RULE_UNSUPPORTED_OPERATOR,
                             .name = "function-call",
                             .help = "inline the model's functions, with onnx.inliner.inline_local_functions"},

    [FAULT_DECLARATION] = {CONFLICT(ERROR), .name = "declared-type"},
    /* Loaders pass over a function's value_info, and over a declaration that another overrides. */
    [FAULT_IDLE_DECLARATION] = {CONFLICT(WARNING)},
    [FAULT_WEIGHT_DECLARATION] = {CONFLICT(ERROR), .name = "weight-declaration"},
    [FAULT_WEIGHT_SHAPE] = {CONFLICT(WARNING), .name = "weight-shape", .recipe = RECIPE_DROP_WEIGHT_INPUTS,
                            .help = "correct the input's shape, or from IR 4 remove the input"},
    [FAULT_NO_DTYPE] = {CONFLICT(OFF), .name = "missing-dtype", .help = "set elem_type, or leave the whole type out"},
    [FAULT_UNTYPED_INPUT] = {.rule = RULE_UNRESOLVED_TYPE,
                             .severity = SEVERITY_WARNING,
                             .name = "untyped-input",
                             .help = "declare the type of every input"},
    [FAULT_SHAPELESS_INPUT] = {.rule = RULE_DYNAMIC_SHAPE,
                               .name = "shapeless-input",
                               .key = "declared",
                               .help = "declare its shape; a dimension that varies may be a name"},
    [FAULT_SHAPELESS_OUTPUT] = {.rule = RULE_DYNAMIC_SHAPE,
                                .name = "shapeless-output",
                                .key = "declared",
                                .help = "declare its shape; `onnx-audit list` shows the one that is inferred"},
    [FAULT_SHAPELESS_BRANCH] = {.rule = RULE_DYNAMIC_SHAPE,
                                .name = "shapeless-branch",
                                .key = "declared",
                                .help = "declare the dtype and rank of each output of the branch or body; `onnx-audit "
                                        "list` shows those that are inferred"},
    [FAULT_EXTERNAL_KEY] = {.rule = RULE_EXTERNAL_PORTABILITY,
                            .severity = SEVERITY_WARNING,
                            .name = "external-key",
                            .help = "keep only location, offset, length and checksum"},
    [FAULT_EXTERNAL_DATA] = {.rule = RULE_EXTERNAL_PORTABILITY,
                             .name = "external-data",
                             .recipe = RECIPE_EMBED_EXTERNAL_DATA,
                             .help = "save the model as one file, with onnx.save(onnx.load(IN), OUT)"},
};

_Static_assert(FAULT_KIND_COUNT <= sizeof(fault_set) * 8, "a set has a bit for each kind");

const struct fault_info *fault_info(enum fault_kind kind)
{
    ASSERT(kind < FAULT_KIND_COUNT);
    return &KINDS[kind];
}

struct node_fault *fault_list_add(struct fault_list *faults, struct node_fault fault)
{
    if (VEC_PUSH(&faults->list, fault))
        return &faults->list.items[faults->list.count - 1];
    faults->arena.failed = true;
    return NULL;
}

void fault_list_free(struct fault_list *faults)
{
    VEC_FREE(&faults->list);
    arena_free(&faults->arena);
}
