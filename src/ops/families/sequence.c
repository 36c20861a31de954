/* Sequences and optionals. */
#include <inttypes.h>

#include "ops/rule/shape_rule.h"

enum {
    /* What an item takes from the fold budget: its memory, in elements. */
    ITEM_COST = (sizeof(struct abstract_value) + sizeof(struct element) - 1) / sizeof(struct element)
};

struct sequence *sequence_new(struct value_store *store, int64_t count)
{
    if (!store_afford(store, size_multiply(count, ITEM_COST)))
        return NULL;
    struct sequence *sequence =
        arena_array(&store->arena, 1, sizeof *sequence + (size_t)count * sizeof(struct abstract_value));
    if (sequence)
        sequence->count = (uint32_t)count;
    return sequence;
}

struct abstract_value sequence_value(struct value_store *store, struct sequence *sequence)
{
    struct abstract_value abstract = ABSTRACT_UNKNOWN;
    for (uint32_t index = 0; index < sequence->count; index++) {
        const struct abstract_value *item = &sequence->items[index];
        abstract.shape = index == 0 ? item->shape : shape_join(&store->arena, abstract.shape, item->shape);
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
static void shape_sequence_construct(struct node_view *view)
{
    struct sequence *sequence = sequence_new(view->store, view->node->inputs.count);
    if (!sequence)
        return;
    for (uint32_t slot = 0; slot < sequence->count; slot++)
        sequence->items[slot] = *view_value(view, slot);
    view_set_value(view, 0, sequence_value(view->store, sequence));
}

/* A position in input 0, counted from the start and at most `past_last` after its last; negative if not known. */
static int64_t position_in(struct node_view *view, uint32_t slot, int64_t past_last)
{
    const struct sequence *sequence = view_value(view, 0)->sequence;
    if (!sequence)
        return -1;
    int64_t highest = (int64_t)sequence->count - 1 + past_last;
    struct element position = view_scalar(view, slot, element_integer(highest));
    if (position.kind != ELEMENT_INTEGER)
        return -1;
    view->loads = position.integer > highest || position.integer < -(int64_t)sequence->count;
    if (view->loads) {
        view_fail(view, "there is no position %" PRId64 " in a sequence of %u", position.integer, sequence->count);
        return -1;
    }
    return position.integer < 0 ? position.integer + sequence->count : position.integer;
}

static void shape_sequence_insert(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    const struct abstract_value *item = view_value(view, 1);
    int64_t position = position_in(view, 2, 1);
    struct sequence *longer = position < 0 ? NULL : sequence_new(view->store, (int64_t)input->sequence->count + 1);
    if (!longer) {
        view_share_shape(view, 0,
                         abstract_is_empty(input) ? item->shape
                                                  : shape_join(&view->store->arena, input->shape, item->shape));
        return;
    }
    for (uint32_t index = 0; index < longer->count; index++)
        longer->items[index] = index == position ? *item : input->sequence->items[index - (index > position)];
    view_set_value(view, 0, sequence_value(view->store, longer));
}

static void shape_sequence_erase(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    int64_t position = position_in(view, 1, 0);
    struct sequence *shorter = position < 0 ? NULL : sequence_new(view->store, (int64_t)input->sequence->count - 1);
    for (uint32_t index = 0; shorter && index < shorter->count; index++)
        shorter->items[index] = input->sequence->items[index + (index >= position)];
    view_set_value(view, 0, shorter ? sequence_value(view->store, shorter) : abstract_of(input->shape));
}

static void shape_sequence_at(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    int64_t position = position_in(view, 1, 0);
    view_set_value(view, 0, position < 0 ? sequence_any_item(input) : input->sequence->items[position]);
}

static void shape_sequence_length(struct node_view *view)
{
    const struct sequence *sequence = view_value(view, 0)->sequence;
    view_set_shape(view, 0, SHAPE_SCALAR);
    struct element *folded = view_fold(view, 0);
    if (folded)
        folded[0] = element_from_dim(sequence ? dim_of(sequence->count) : DIM_UNKNOWN);
}

/* How SplitToSequence cuts its axis: by a list of lengths, or into pieces of one length with the rest in the last. */
struct pieces {
    struct number_list lengths;
    struct dim whole, length;
    int64_t count;
};

static struct pieces find_pieces(const struct node_view *view, struct dim whole)
{
    struct pieces pieces = {.whole = whole, .length = DIM_UNKNOWN, .count = SIZE_UNKNOWN};
    if (view_has_input(view, 1) && view_shape(view, 1).rank != 0) {
        pieces.lengths = view_list(view, NULL, 1);
        pieces.count = pieces.lengths.count;
        return pieces;
    }
    pieces.length = element_to_dim(view_scalar(view, 1, element_integer(1)));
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

static struct shape piece_shape(const struct node_view *view, int32_t axis, struct dim length)
{
    struct shape input = view_shape(view, 0);
    struct dims piece;
    dims_set(&piece, shape_part(input, 0, axis));
    if (view_has_input(view, 1) || view_int(view, "keepdims", 1) != 0)
        dims_push(&piece, length);
    dims_append(&piece, shape_part(input, axis + 1, INT64_MAX));
    return shape_keep(&view->store->arena, dims_shape(&piece));
}

static void shape_split_to_sequence(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    int32_t axis = 0;
    if (!view_axis(view, view_int(view, "axis", 0), input->shape.rank, &axis))
        return;
    struct pieces pieces = find_pieces(view, input->shape.dims[axis]);
    struct sequence *sequence = sequence_new(view->store, pieces.count);
    if (!sequence) {
        view_share_shape(view, 0, piece_shape(view, axis, pieces.length.size == 1 ? pieces.length : DIM_UNKNOWN));
        return;
    }
    int64_t start = axis == 0 && input->contents ? 0 : SIZE_UNKNOWN;
    for (uint32_t index = 0; index < sequence->count; index++) {
        struct dim length = piece_length(&pieces, index);
        bool repeats = index > 0 && dim_same(length, piece_length(&pieces, index - 1));
        struct abstract_value *item = &sequence->items[index];
        *item = abstract_of(repeats ? sequence->items[index - 1].shape : piece_shape(view, axis, length));
        int64_t end = size_add(start, shape_elements(item->shape));
        if (end > start && start >= 0 && end <= shape_elements(input->shape))
            item->contents = input->contents + start;
        start = end;
    }
    view_set_value(view, 0, sequence_value(view->store, sequence));
}

static void shape_concat_from_sequence(struct node_view *view)
{
    const struct abstract_value *input = view_value(view, 0);
    bool stacked = view_int(view, "new_axis", 0) != 0;
    int64_t given = view_int(view, "axis", 0);
    if (input->sequence && store_afford(view->store, input->sequence->count)) {
        struct concat_parts parts = {.sequence = input->sequence, .count = input->sequence->count, .stacked = stacked};
        view_concat(view, parts, given);
        return;
    }
    struct dims output;
    dims_set(&output, input->shape);
    int32_t axis = 0;
    if (output.rank < 0 || !view_axis(view, given, output.rank + stacked, &axis))
        return;
    if (stacked)
        dims_insert(&output, axis, DIM_UNKNOWN);
    else
        output.at[axis] = DIM_UNKNOWN;
    view_set_shape(view, 0, dims_shape(&output));
}

/* OptionalGetElement too. */
static void shape_optional(struct node_view *view)
{
    struct abstract_value abstract = *view_value(view, 0);
    if (view_has_input(view, 0))
        abstract.presence = PRESENCE_FULL;
    view_set_value(view, 0, abstract);
}

static void shape_optional_has(struct node_view *view)
{
    enum presence presence = view_value(view, 0)->presence;
    view_set_shape(view, 0, SHAPE_SCALAR);
    struct element *folded = presence == PRESENCE_UNKNOWN ? NULL : view_fold(view, 0);
    if (folded)
        folded[0] = element_integer(presence == PRESENCE_FULL);
}

static struct type_flow type_sequence(const struct node_view *view, const struct type_query *query)
{
    return flow_wrap(view, type_by_attribute(view, query), TYPE_SEQUENCE);
}

static struct type_flow type_insertion(const struct node_view *view, const struct type_query *query)
{
    struct type_flow element = flow_merge(view, type_of_element(view, query), flow_from_input(view, 1),
                                          "needs a tensor of the dtype that the sequence holds");
    return flow_wrap(view, element, TYPE_SEQUENCE);
}

static struct type_flow type_optional(const struct node_view *view, const struct type_query *query)
{
    const struct attribute *attribute = query->attribute;
    struct type_flow flow = flow_from_input(view, 0);
    if (flow.source == NO_INDEX && attribute && attribute->kind == ATTRIBUTE_TYPE && attribute->entries.count &&
        attribute->entries.first != NO_INDEX)
        flow = flow_if_whole(view, (type_id)view->model->ints.items[attribute->entries.first]);
    else if (flow.source == NO_INDEX && !attribute)
        view_lacks(view, "neither an input nor a type", "give it the attribute 'type'");
    return flow_wrap(view, flow, TYPE_OPTIONAL);
}

/* From opset 18, it passes on what is not an optional. */
static struct type_flow type_optional_element(const struct node_view *view, const struct type_query *query)
{
    struct type_flow flow = flow_from_input(view, 0);
    return type_get(&view->types->table, flow.type).kind == TYPE_OPTIONAL ? type_of_element(view, query) : flow;
}

const struct op_info SEQUENCE_OPS[] = {
    {"SequenceConstruct", ONNX, .type = {type_sequence, .like = IN(0)}, .shape = shape_sequence_construct, FOLDS},
    {"SequenceEmpty", ONNX, .type = {type_sequence, "dtype", .dtype = OXA_FLOAT32}, .shape = shape_sequence_construct,
     FOLDS},
    {"SequenceInsert", ONNX, .type.infer = type_insertion, .shape = shape_sequence_insert, FOLDS, .sizes = IN(2)},
    {"SequenceErase", ONNX, .shape = shape_sequence_erase, FOLDS, .sizes = IN(1)},
    {"SequenceAt", ONNX, .type.infer = type_of_element, .shape = shape_sequence_at, FOLDS, .sizes = IN(1)},
    {"SequenceLength", ONNX, .shape = shape_sequence_length, .contents = CONTENTS_MEASURED},
    {"SplitToSequence", ONNX, .type = {type_sequence, .like = IN(0)}, .shape = shape_split_to_sequence, FOLDS,
     .sizes = IN(1)},
    {"ConcatFromSequence", ONNX, .type.infer = type_of_element, .shape = shape_concat_from_sequence, FOLDS},
    {"Optional", ONNX, .type = {type_optional, .attribute = "type"}, .shape = shape_optional, FOLDS},
    {"OptionalGetElement", ONNX, .type.infer = type_optional_element, .shape = shape_optional, FOLDS},
    {"OptionalHasElement", ONNX, .shape = shape_optional_has},
    {0},
};
