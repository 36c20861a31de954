/* Operators whose shapes a row of the table spells out.
 *
 * A pattern has a part for each output, separated by semicolons; an empty part is a scalar. A part is a list of these,
 * separated by spaces:
 *
 *   $1  $1[2:]  $1[:-1]   the shape of input 1, or some of its axes
 *   @name[:]              an attribute's list, as axes
 *   TERM                  one axis; terms may be joined by * / + -, which apply from left to right
 *
 * A term is one of:
 *
 *   $1[2]  $1[-1]         an axis of input 1
 *   #1  #1[0]             an element of input 1
 *   @name  @name=1        an attribute, with its default
 *   @name[0]              an entry of an attribute's list
 *   %name                 the length of an attribute's list; 0 if it is absent
 *   N                     the number of samples in input 0
 *   7  ?                  a number, or unknown
 *
 * An entry's `needs` is a list of these, which hold of inputs that are present:
 *
 *   $1:2  $1:2+           input 1 has rank 2, or at least that
 *   $0:3+?                the same, but a loader does not check it, as it does other ranks of input 0
 *   $1[0]~TERM            that axis has that size; terms may be joined here too
 *   $1=2                  it has 2 elements
 *   $1>0                  each element is above 0; the input must be among the entry's `sizes`
 *   $1!                   it is a scalar or a list of one, as a scale for a whole tensor is
 *   $1*                   it is a list: of rank 1, though some runtimes take a scalar */
#include <inttypes.h>

#include "base/number_text.h"
#include "ops/rule/scale_rule.h"

enum {
    ATTRIBUTE_NAME_SIZE = 32
};

struct cursor {
    const struct node_view *view;
    const char *at;
};

static bool take(struct cursor *cursor, char letter)
{
    bool found = *cursor->at == letter;
    cursor->at += found;
    return found;
}

static int64_t take_number(struct cursor *cursor, int64_t fallback)
{
    char *end = NULL;
    int64_t number = strtoll(cursor->at, &end, 10);
    bool found = end != cursor->at && *cursor->at != ' ';
    if (found)
        cursor->at = end;
    return found ? number : fallback;
}

/* After "[". */
static int64_t take_index(struct cursor *cursor)
{
    int64_t index = take_number(cursor, 0);
    take(cursor, ']');
    return index;
}

static const char *take_name(struct cursor *cursor, char space[ATTRIBUTE_NAME_SIZE])
{
    size_t size = strcspn(cursor->at, " ;=[*/+-");
    size_t kept = size < ATTRIBUTE_NAME_SIZE ? size : ATTRIBUTE_NAME_SIZE - 1;
    memcpy(space, cursor->at, kept);
    space[kept] = '\0';
    cursor->at += size;
    return space;
}

static struct dim take_term(struct cursor *cursor)
{
    const struct node_view *view = cursor->view;
    char name[ATTRIBUTE_NAME_SIZE];
    if (take(cursor, '$')) {
        uint32_t slot = (uint32_t)take_number(cursor, 0);
        take(cursor, '[');
        return view_dim(view, slot, take_index(cursor));
    }
    if (take(cursor, '#')) {
        struct number_list list = view_list(view, NULL, (uint32_t)take_number(cursor, 0));
        return element_to_dim(list_at(list, take(cursor, '[') ? take_index(cursor) : 0));
    }
    if (take(cursor, '@')) {
        take_name(cursor, name);
        if (take(cursor, '['))
            return element_to_dim(list_at(view_list(view, name, NO_INDEX), take_index(cursor)));
        return dim_of(view_int(view, name, take(cursor, '=') ? take_number(cursor, 0) : SIZE_UNKNOWN));
    }
    if (take(cursor, '%'))
        return dim_of(view_list(view, take_name(cursor, name), NO_INDEX).count);
    if (take(cursor, 'N'))
        return shape_samples(view_shape(view, 0));
    return take(cursor, '?') ? DIM_UNKNOWN : dim_of(take_number(cursor, SIZE_UNKNOWN));
}

static struct dim take_axis(struct cursor *cursor)
{
    struct dim dim = take_term(cursor);
    for (;;) {
        if (take(cursor, '*')) {
            dim = dim_multiply(dim, take_term(cursor));
        } else if (take(cursor, '/')) {
            dim = dim_divide(dim, take_term(cursor));
        } else if (take(cursor, '+')) {
            dim = dim_add(dim, take_term(cursor));
        } else if (take(cursor, '-')) {
            struct dim less = take_term(cursor);
            dim = dim_is_known(less) ? dim_offset(dim, -less.size) : DIM_UNKNOWN;
        } else {
            return dim;
        }
    }
}

static void take_item(struct cursor *cursor, struct dims *output)
{
    struct str item = {cursor->at, strcspn(cursor->at, " ;")};
    bool is_range = str_contains(item, ":");
    if (item.data[0] == '$' && (is_range || !str_contains(item, "["))) {
        take(cursor, '$');
        struct shape shape = view_shape(cursor->view, (uint32_t)take_number(cursor, 0));
        int64_t start = take(cursor, '[') ? take_number(cursor, 0) : 0;
        dims_append(output, shape_part(shape, start, take(cursor, ':') ? take_number(cursor, INT64_MAX) : INT64_MAX));
    } else if (is_range && take(cursor, '@')) {
        struct dims listed;
        dims_from_list(&listed, view_list(cursor->view, take_name(cursor, (char[ATTRIBUTE_NAME_SIZE]){0}), NO_INDEX));
        dims_append(output, dims_shape(&listed));
    } else {
        dims_push(output, take_axis(cursor));
    }
    cursor->at = item.data + item.size;
}

void shape_by_pattern(struct node_view *view)
{
    struct cursor cursor = {view, view->op->pattern};
    uint32_t slot = 0;
    do {
        struct dims output;
        dims_set(&output, SHAPE_SCALAR);
        while (*cursor.at != ';' && *cursor.at != '\0')
            if (!take(&cursor, ' '))
                take_item(&cursor, &output);
        view_set_shape(view, slot++, dims_shape(&output));
    } while (slot < view->node->outputs.count && take(&cursor, ';'));
}

#define INPUT_NAME(view, slot) VIEW_VALUE_NAME(view, view_input(view, slot))

static void need_rank(struct node_view *view, uint32_t slot, struct cursor *cursor)
{
    int32_t rank = view_shape(view, slot).rank;
    int64_t wanted = take_number(cursor, 0);
    bool or_more = take(cursor, '+');
    if (rank >= 0 && (rank < wanted || (rank > wanted && !or_more)))
        view_fail(view, "'%s' has rank %d, not %" PRId64 "%s", INPUT_NAME(view, slot), rank, wanted,
                  or_more ? " or more" : "");
    view->loads = take(cursor, '?') || slot > 0;
}

static void need_size(struct node_view *view, uint32_t slot, struct cursor *cursor)
{
    int64_t axis = take_index(cursor);
    take(cursor, '~');
    struct dim size = view_dim(view, slot, axis);
    struct dim wanted = take_axis(cursor);
    if (!view_match(view, size, wanted))
        view_fail(view, "axis %" PRId64 " of '%s' is %" PRId64 ", not %" PRId64, axis, INPUT_NAME(view, slot),
                  size.size, wanted.size);
}

static void need_elements(struct node_view *view, uint32_t slot, int64_t wanted)
{
    int64_t count = shape_elements(view_shape(view, slot));
    if (count >= 0 && count != wanted)
        view_fail(view, "'%s' has %" PRId64 " element%s, not %" PRId64, INPUT_NAME(view, slot), count, plural(count),
                  wanted);
}

static void need_above(struct node_view *view, uint32_t slot, int64_t bound)
{
    struct number_list list = view_list(view, NULL, slot);
    for (int64_t index = 0; index < list.count && index < MAX_INFERRED_RANK; index++) {
        struct element element = list_at(list, index);
        if (element_is_known(element) && element_to_real(element) <= (double)bound)
            view_fail(view, "'%s' holds %g, where it needs %s", INPUT_NAME(view, slot), element_to_real(element),
                      bound < 0 ? "0 or more" : "a positive number");
    }
}

static void need_list(struct node_view *view, uint32_t slot)
{
    int32_t rank = view_shape(view, slot).rank;
    if (rank > 1)
        view_fail(view, "'%s' has rank %d, not 1", INPUT_NAME(view, slot), rank);
    else if (rank == 0 && view->is_sure)
        view_fault(view, FAULT_SCALAR_LIST, view_input(view, slot), "give it the shape [1]",
                   "has the scalar '%s' where the target needs a list", INPUT_NAME(view, slot));
}

void view_check_needs(struct node_view *view)
{
    struct cursor cursor = {view, view->op->needs};
    while (!view->failed && take(&cursor, '$')) {
        uint32_t slot = (uint32_t)take_number(&cursor, 0);
        view->loads = true;
        if (take(&cursor, ':'))
            need_rank(view, slot, &cursor);
        else if (take(&cursor, '['))
            need_size(view, slot, &cursor);
        else if (take(&cursor, '='))
            need_elements(view, slot, take_number(&cursor, 0));
        else if (take(&cursor, '>'))
            need_above(view, slot, take_number(&cursor, 0));
        else if (take(&cursor, '*'))
            need_list(view, slot);
        else if (take(&cursor, '!'))
            scale_check_whole(view, slot);
        take(&cursor, ' ');
    }
    view->loads &= view->failed;
}
