/* What a shape rule sees of its node, and how it answers. An output that it does not set is unknown.
 *
 * A node need not be valid: any operand may be missing, or have any rank up to MAX_INFERRED_RANK or none. */
#pragma once

#include "analysis/shapes/engine.h"

struct step {
    struct engine *engine;
    const struct node *node;
    uint32_t index; /* of the node */
    const struct shape_rule *rule;
    bool failed;   /* the node cannot run */
    bool declined; /* the rule does not cover this node */
};

typedef void shape_rule_fn(struct step *step);

/* Where the contents of a node's outputs come from. */
enum contents_source {
    CONTENTS_COMPUTED, /* from its inputs, in a way that is not followed */
    CONTENTS_FOLDED,   /* from its inputs, and the rule works them out when they are wanted */
    CONTENTS_MEASURED, /* from the shapes of its inputs alone */
    CONTENTS_RANDOM,
};

struct shape_rule {
    const char *operators; /* separated by spaces; a prefix such as "ms:" stands for a domain */
    shape_rule_fn *infer;
    uint8_t flow;
    uint8_t reads;       /* a bit for each input whose contents decide a shape */
    uint8_t variant;     /* for the rule to tell its operators apart */
    const char *pattern; /* for shape_by_pattern */
};

bool step_has_input(const struct step *step, uint32_t slot);

/* Reads no weight. */
struct shape step_shape(const struct step *step, uint32_t slot);
struct dim step_dim(const struct step *step, uint32_t slot, int64_t axis);

/* Never NULL. It has contents only if the table says that the rule reads this input or folds. */
const struct abstract_value *step_input(const struct step *step, uint32_t slot);

/* The only element of an input, or `fallback` if the input is omitted. */
struct element step_scalar(const struct step *step, uint32_t slot, struct element fallback);

/* How many of a tensor's first `limit` elements are not zero. */
struct dim step_count_true(const struct step *step, const struct abstract_value *abstract, int64_t limit);

/* The opset in which the operator last changed. Without a schema it counts as the newest. */
int64_t step_version(const struct step *step);

/* With references followed to the caller. NULL if absent. */
const struct attribute *step_attribute(const struct step *step, const char *name);
int64_t step_int(const struct step *step, const char *name, int64_t fallback);
bool step_string_is(const struct step *step, const char *name, const char *text);

/* The graph that the node's own attribute holds, or NO_INDEX. */
uint32_t step_graph(const struct step *step, const char *name);

/* Numbers from an attribute or an input. */
struct list {
    bool given;
    int64_t count; /* 0 if not given; negative if unknown */
    const struct element *elements;
    const int64_t *ints;
    const float *floats;
};

/* The attribute, as in older opsets, else the input. Either may be left out: NULL, NO_INDEX. */
struct list step_list(const struct step *step, const char *attribute, uint32_t slot);

/* Unknown past the end. */
struct element list_at(struct list list, int64_t index);

/* For a list that has a default: `fallback` if the list is empty. */
struct element list_at_or(struct list list, int64_t index, int64_t fallback);

/* The list as a shape; of unknown rank if it is not given. */
void dims_from_list(struct dims *dims, struct list list);

/* Counts a negative axis from the end. False if the rank is unknown, and with a failure if there is no such axis. */
bool step_axis(struct step *step, int64_t axis, int32_t rank, int32_t *out_axis);

/* The same for a list, as a bit for each axis. False too if one is unknown. */
bool step_axes(struct step *step, struct list axes, int32_t rank, uint64_t *out_mask);

/* The text follows "cannot run at these shapes: ". */
void step_fail(struct step *step, const char *format, ...) PRINTF_LIKE(2, 3);

/* "WHAT: [1, 2] and [3]" */
void step_fail_shapes(struct step *step, const char *what, struct shape a, struct shape b);

/* The abstract value of an output, to fill in. NULL if the output is omitted, or a weight. */
struct abstract_value *step_output(const struct step *step, uint32_t slot);

/* Sets an output's shape to a copy of this one. */
void step_set(const struct step *step, uint32_t slot, struct shape shape);

/* The same for every output from `first` on, and without a copy: `shape` belongs to an abstract value. */
void step_share(const struct step *step, uint32_t first, struct shape shape);

void step_set_value(const struct step *step, uint32_t slot, struct abstract_value abstract);

/* How many elements to work out for an output whose shape is set: 0 unless they are wanted and few enough. */
int64_t step_foldable(const struct step *step, uint32_t slot);

/* Those elements, all unknown, for the rule to fill in. NULL if there are none to work out, or no budget. */
struct element *step_fold(const struct step *step, uint32_t slot);

oxa_dtype step_output_dtype(const struct step *step, uint32_t slot);

/* The contents of input 0, if output 0 is to be folded; else NULL. */
const struct element *step_contents_to_fold(const struct step *step);

/* Folds output 0 to the contents of input 0, in the same order. */
void step_fold_same(const struct step *step);

/* A way through the elements of an input: the index of the first, and what one step along each axis of the output adds
 * to it. */
struct walk {
    int64_t start;
    int64_t strides[MAX_INFERRED_RANK];
};

/* The walk that visits a static `input` as broadcast to `rank` axes. The input has at most MAX_FOLDED_ELEMENTS. */
void walk_broadcast(struct walk *walk, struct shape input, int32_t rank);

/* The input's index for element `index` of the output. */
int64_t walk_index(const struct walk *walk, struct shape output, int64_t index);

/* Folds an output by a walk through `contents`. */
void step_fold_walk(const struct step *step, uint32_t slot, const struct element *contents, const struct walk *walk);
