/* Sequences and optionals. */
#include "analysis/shapes/concat.h"
#include "analysis/shapes/sequence.h"
#include "analysis/shapes/table.h"

enum {
    /* What an item takes from the fold budget: its memory, in elements. */
    ITEM_COST = (sizeof(struct abstract_value) + sizeof(struct element) - 1) / sizeof(struct element)
};

struct sequence *sequence_new(struct engine *engine, int64_t count)
{
    if (!engine_afford(engine, size_multiply(count, ITEM_COST)))
        return NULL;
    struct sequence *sequence =
        arena_array(engine->arena, 1, sizeof *sequence + (size_t)count * sizeof(struct abstract_value));
    if (sequence)
        sequence->count = (uint32_t)count;
    return sequence;
}

struct abstract_value sequence_value(struct engine *engine, struct sequence *sequence)
{
    struct abstract_value abstract = ABSTRACT_UNKNOWN;
    for (uint32_t index = 0; index < sequence->count; index++) {
        const struct abstract_value *item = &sequence->items[index];
        abstract.shape = index == 0 ? item->shape : shape_join(engine->arena, abstract.shape, item->shape);
        abstract_inherit(&abstract, item);
        sequence->elements = size_add(sequence->elements, shape_product(item->shape).size);
    }
    abstract.sequence = sequence;
    return abstract;
}

struct abstract_value sequence_any_item(const struct abstract_value *sequence)
{
    struct abstract_value item = abstract_of(sequence->shape);
    abstract_inherit(&item, sequence);
    return item;
}

/* SequenceEmpty too. */
void shape_sequence_construct(struct step *step)
{
    struct sequence *sequence = sequence_new(step->engine, step->node->inputs.count);
    if (!sequence)
        return;
    for (uint32_t slot = 0; slot < sequence->count; slot++)
        sequence->items[slot] = *step_input(step, slot);
    step_set_value(step, 0, sequence_value(step->engine, sequence));
}

/* A position in input 0, counted from the start and at most `past_last` after its last; negative if not known. */
static int64_t position_in(const struct step *step, uint32_t slot, int64_t past_last)
{
    const struct sequence *sequence = step_input(step, 0)->sequence;
    if (!sequence)
        return -1;
    int64_t highest = (int64_t)sequence->count - 1 + past_last;
    struct element position = step_scalar(step, slot, element_integer(highest));
    if (position.kind != ELEMENT_INTEGER || position.integer > highest)
        return -1;
    return position.integer < 0 ? position.integer + sequence->count : position.integer;
}

void shape_sequence_insert(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    const struct abstract_value *item = step_input(step, 1);
    int64_t position = position_in(step, 2, 1);
    struct sequence *longer = position < 0 ? NULL : sequence_new(step->engine, (int64_t)input->sequence->count + 1);
    if (!longer) {
        step_share(step, 0,
                   abstract_is_empty(input) ? item->shape : shape_join(step->engine->arena, input->shape, item->shape));
        return;
    }
    for (uint32_t index = 0; index < longer->count; index++)
        longer->items[index] = index == position ? *item : input->sequence->items[index - (index > position)];
    step_set_value(step, 0, sequence_value(step->engine, longer));
}

void shape_sequence_erase(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    int64_t position = position_in(step, 1, 0);
    struct sequence *shorter = position < 0 ? NULL : sequence_new(step->engine, (int64_t)input->sequence->count - 1);
    for (uint32_t index = 0; shorter && index < shorter->count; index++)
        shorter->items[index] = input->sequence->items[index + (index >= position)];
    step_set_value(step, 0, shorter ? sequence_value(step->engine, shorter) : abstract_of(input->shape));
}

void shape_sequence_at(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    int64_t position = position_in(step, 1, 0);
    step_set_value(step, 0, position < 0 ? sequence_any_item(input) : input->sequence->items[position]);
}

void shape_sequence_length(struct step *step)
{
    const struct sequence *sequence = step_input(step, 0)->sequence;
    step_set(step, 0, SHAPE_SCALAR);
    struct element *folded = step_fold(step, 0);
    if (folded)
        folded[0] = element_from_dim(sequence ? dim_of(sequence->count) : DIM_UNKNOWN);
}

/* How SplitToSequence cuts its axis: by a list of lengths, or into pieces of one length with the rest in the last. */
struct pieces {
    struct list lengths;
    struct dim whole, length;
    int64_t count;
};

static struct pieces find_pieces(const struct step *step, struct dim whole)
{
    struct pieces pieces = {.whole = whole, .length = DIM_UNKNOWN, .count = SIZE_UNKNOWN};
    if (step_has_input(step, 1) && step_shape(step, 1).rank != 0) {
        pieces.lengths = step_list(step, NULL, 1);
        pieces.count = pieces.lengths.count;
        return pieces;
    }
    pieces.length = element_to_dim(step_scalar(step, 1, element_integer(1)));
    if (dim_is_known(whole) && pieces.length.size > 0)
        pieces.count = whole.size / pieces.length.size + (whole.size % pieces.length.size != 0);
    return pieces;
}

static struct dim piece_length(const struct pieces *pieces, int64_t index)
{
    if (pieces->lengths.given)
        return element_to_dim(list_at(pieces->lengths, index));
    return index < pieces->count - 1 ? pieces->length : dim_of(pieces->whole.size - index * pieces->length.size);
}

static struct shape piece_shape(const struct step *step, int32_t axis, struct dim length)
{
    struct shape input = step_shape(step, 0);
    struct dims piece;
    dims_set(&piece, shape_part(input, 0, axis));
    if (step_has_input(step, 1) || step_int(step, "keepdims", 1) != 0)
        dims_push(&piece, length);
    dims_append(&piece, shape_part(input, axis + 1, INT64_MAX));
    return shape_keep(step->engine->arena, dims_shape(&piece));
}

void shape_split_to_sequence(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    int32_t axis = 0;
    if (!step_axis(step, step_int(step, "axis", 0), input->shape.rank, &axis))
        return;
    struct pieces pieces = find_pieces(step, input->shape.dims[axis]);
    struct sequence *sequence = sequence_new(step->engine, pieces.count);
    if (!sequence) {
        step_share(step, 0, piece_shape(step, axis, pieces.length.size == 1 ? pieces.length : DIM_UNKNOWN));
        return;
    }
    int64_t start = axis == 0 && input->contents ? 0 : SIZE_UNKNOWN;
    for (uint32_t index = 0; index < sequence->count; index++) {
        struct dim length = piece_length(&pieces, index);
        bool repeats = index > 0 && dim_same(length, piece_length(&pieces, index - 1));
        struct abstract_value *item = &sequence->items[index];
        *item = abstract_of(repeats ? sequence->items[index - 1].shape : piece_shape(step, axis, length));
        int64_t end = size_add(start, shape_elements(item->shape));
        if (end > start && start >= 0 && end <= shape_elements(input->shape))
            item->contents = input->contents + start;
        start = end;
    }
    step_set_value(step, 0, sequence_value(step->engine, sequence));
}

void shape_concat_from_sequence(struct step *step)
{
    const struct abstract_value *input = step_input(step, 0);
    bool stacked = step_int(step, "new_axis", 0) != 0;
    int64_t given = step_int(step, "axis", 0);
    if (input->sequence && engine_afford(step->engine, input->sequence->count)) {
        struct parts parts = {.sequence = input->sequence, .count = input->sequence->count, .stacked = stacked};
        step_concat(step, parts, given);
        return;
    }
    struct dims output;
    dims_set(&output, input->shape);
    int32_t axis = 0;
    if (output.rank < 0 || !step_axis(step, given, output.rank + stacked, &axis))
        return;
    if (stacked)
        dims_insert(&output, axis, DIM_UNKNOWN);
    else
        output.at[axis] = DIM_UNKNOWN;
    step_set(step, 0, dims_shape(&output));
}

/* OptionalGetElement too. */
void shape_optional(struct step *step)
{
    struct abstract_value abstract = *step_input(step, 0);
    if (step_has_input(step, 0))
        abstract.presence = PRESENCE_FULL;
    step_set_value(step, 0, abstract);
}

void shape_optional_has(struct step *step)
{
    enum presence presence = step_input(step, 0)->presence;
    step_set(step, 0, SHAPE_SCALAR);
    struct element *folded = presence == PRESENCE_UNKNOWN ? NULL : step_fold(step, 0);
    if (folded)
        folded[0] = element_integer(presence == PRESENCE_FULL);
}
