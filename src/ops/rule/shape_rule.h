/* How an operator's shape rule answers, and the rules that many operators share. An output that a rule does not set is
 * unknown. An input has at most MAX_INFERRED_RANK axes, and has contents only if the entry folds or names it in
 * `sizes`. */
#pragma once

#include "ops/op.h"

/* Every output has the shape of input 0. */
op_rule_fn shape_same;

/* As the entry's `pattern` spells out; see pattern.c. */
op_rule_fn shape_by_pattern;

/* Fails unless the inputs meet the entry's `needs`. */
op_rule_fn view_check_needs;

/* ---- Conflicts ----
 *
 * A rule sets `loads` beside a conflict that onnx's own inference does not look for. */

/* Records that the node cannot run. The text follows "cannot run at these shapes: ". */
void view_fail(struct node_view *view, const char *format, ...) PRINTF_LIKE(2, 3);

/* "WHAT: [1, 2] and [3]" */
void view_fail_shapes(struct node_view *view, const char *what, struct shape a, struct shape b);

/* False if two dimensions that must be equal differ. A number that meets an input's dynamic dimension is noted. */
bool view_match(const struct node_view *view, struct dim a, struct dim b);

/* Notes that `dim`, if it is an input's dynamic dimension, can only be `size`, or that `or_one`. */
void view_fix_dim(const struct node_view *view, struct dim dim, int64_t size, bool or_one);

/* Fails unless an input, if present, broadcasts to `shape` and leaves it as it is. */
void view_check_stretch(struct node_view *view, uint32_t slot, struct shape shape);

/* Counts a negative axis from the end. False if the rank is unknown, and with a failure if there is no such axis. */
bool view_axis(struct node_view *view, int64_t axis, int32_t rank, int32_t *out_axis);

/* The same for a list, as a bit for each axis. False too if one is unknown. */
bool view_axes(struct node_view *view, struct number_list axes, int32_t rank, uint64_t *out_mask);

/* ---- Outputs ---- */

/* The abstract value of an output, to fill in. NULL if the output is omitted, or a weight. */
static inline struct abstract_value *view_result(const struct node_view *view, uint32_t slot)
{
    uint32_t value = view_output(view, slot);
    bool is_computed = value != NO_INDEX && !value_weight(view->model, value);
    return is_computed ? &view->store->values[value] : NULL;
}

/* Sets an output's shape to a copy of this one. */
void view_set_shape(const struct node_view *view, uint32_t slot, struct shape shape);

/* The same for every output from `first` on, and without a copy: `shape` belongs to an abstract value. */
void view_share_shape(const struct node_view *view, uint32_t first, struct shape shape);

static inline void view_set_value(const struct node_view *view, uint32_t slot, struct abstract_value abstract)
{
    struct abstract_value *output = view_result(view, slot);
    if (output)
        *output = abstract;
}

/* ---- Folding ---- */

/* How many elements to work out for an output whose shape is set: 0 unless they are wanted and few enough. */
int64_t view_foldable(const struct node_view *view, uint32_t slot);

/* Those elements, all unknown, for the rule to fill in. NULL if there are none to work out, or no budget. */
struct element *view_fold(const struct node_view *view, uint32_t slot);

/* The contents of input 0, if output 0 is to be folded; else NULL. */
const struct element *view_contents_to_fold(const struct node_view *view);

/* Folds output 0 to the contents of input 0, in the same order. */
void view_fold_same(const struct node_view *view);

/* How many of a tensor's first `limit` elements are not zero. */
struct dim view_count_true(const struct node_view *view, const struct abstract_value *abstract, int64_t limit);

/* A way through the elements of an input: the index of the first, and what one step along each axis of the output adds
 * to it. */
struct stride_walk {
    int64_t start;
    int64_t strides[MAX_INFERRED_RANK];
};

/* The walk that visits a static `input` as broadcast to `rank` axes. The input has at most MAX_FOLDED_ELEMENTS. */
void walk_broadcast(struct stride_walk *walk, struct shape input, int32_t rank);

/* The input's index for element `index` of the output. */
int64_t walk_index(const struct stride_walk *walk, struct shape output, int64_t index);

/* Folds an output by a walk through `contents`. */
void view_fold_walk(const struct node_view *view, uint32_t slot, const struct element *contents,
                    const struct stride_walk *walk);

/* ---- Joining tensors (slice.c) and making sequences (sequence.c) ---- */

/* The tensors to join: those of a sequence, or else the node's inputs from `first` on, `stride` apart. */
struct concat_parts {
    const struct sequence *sequence;
    uint32_t first, stride, count;
    bool stacked; /* along a new axis */
};

/* Sets and folds output 0. */
void view_concat(struct node_view *view, struct concat_parts parts, int64_t axis);

/* Room for `count` tensors, for the caller to fill. NULL if that is unknown, or past the budget. */
struct sequence *sequence_new(struct value_store *store, int64_t count);

/* The abstract value of a filled sequence. */
struct abstract_value sequence_value(struct value_store *store, struct sequence *sequence);

/* What holds of any tensor in a sequence. */
struct abstract_value sequence_any_item(const struct abstract_value *sequence);
