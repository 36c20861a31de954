#include "graph/view.h"

oxa_dtype view_dtype(const struct node_view *view, uint32_t value)
{
    return type_get(&view->types->table, view_type(view, value)).dtype;
}

const struct abstract_value *view_abstract(const struct node_view *view, uint32_t value, bool with_contents)
{
    static const struct abstract_value ABSENT = {
        .shape = {RANK_UNKNOWN, NULL}, .unknown_origin = NO_INDEX, .presence = PRESENCE_EMPTY};
    ASSERT(view->store || view->source);
    if (value == NO_INDEX)
        return &ABSENT;
    if (!view->store)
        return view->source->find(view->source, view->instance, value, with_contents);
    return with_contents ? store_value(view->store, value) : &view->store->values[value];
}

const struct abstract_value *view_value(const struct node_view *view, uint32_t slot)
{
    return view_abstract(view, view_input(view, slot), true);
}

struct dim view_dim(const struct node_view *view, uint32_t slot, int64_t axis)
{
    return shape_dim(view_shape(view, slot), axis);
}

struct element view_scalar(const struct node_view *view, uint32_t slot, struct element fallback)
{
    return view_has_input(view, slot) ? abstract_scalar(view_value(view, slot)) : fallback;
}

const struct attribute *view_attribute(const struct node_view *view, const char *name)
{
    return instance_resolve(view->model, view->instance,
                            model_find_attribute(view->model, view->node->attributes, name));
}

int64_t view_int(const struct node_view *view, const char *name, int64_t fallback)
{
    return attribute_int(view->model, view_attribute(view, name), fallback);
}

int64_t view_length(const struct node_view *view, const char *name)
{
    const struct attribute *attribute = view_attribute(view, name);
    return attribute ? attribute->entries.count : 0;
}

struct str view_string(const struct node_view *view, const char *name)
{
    return attribute_string(view->model, view_attribute(view, name));
}

bool view_string_is(const struct node_view *view, const char *name, const char *text)
{
    return str_is(view_string(view, name), text);
}

struct number_list view_list(const struct node_view *view, const char *attribute, uint32_t slot)
{
    const struct attribute *given = attribute ? view_attribute(view, attribute) : NULL;
    if (given) {
        struct number_list list = {.given = true, .count = given->entries.count};
        uint32_t first = given->entries.count ? given->entries.first : NO_INDEX;
        if (first != NO_INDEX && (given->kind == ATTRIBUTE_INT || given->kind == ATTRIBUTE_INTS))
            list.ints = view->model->ints.items + first;
        if (first != NO_INDEX && (given->kind == ATTRIBUTE_FLOAT || given->kind == ATTRIBUTE_FLOATS))
            list.floats = view->model->floats.items + first;
        return list;
    }
    if (!view_has_input(view, slot))
        return (struct number_list){.given = false};
    const struct abstract_value *input = view_value(view, slot);
    return (struct number_list){.given = true, .count = shape_elements(input->shape), .elements = input->contents};
}

struct element list_at(struct number_list list, int64_t index)
{
    if (index < 0 || index >= list.count)
        return ELEMENT_NOT_KNOWN;
    if (list.elements)
        return list.elements[index];
    if (list.ints)
        return element_integer(list.ints[index]);
    return list.floats ? element_real(list.floats[index]) : ELEMENT_NOT_KNOWN;
}

struct element list_at_or(struct number_list list, int64_t index, int64_t fallback)
{
    return list.count == 0 ? element_integer(fallback) : list_at(list, index);
}

void dims_from_list(struct dims *dims, struct number_list list)
{
    dims_fill(dims, list.given ? list.count : RANK_UNKNOWN, DIM_UNKNOWN);
    for (int32_t axis = 0; axis < dims->rank; axis++)
        dims->at[axis] = element_to_dim(list_at(list, axis));
}

struct node_fault *view_last_fault(const struct node_view *view)
{
    const struct fault_list *faults = view->faults;
    struct node_fault *last = faults && faults->list.count ? &faults->list.items[faults->list.count - 1] : NULL;
    return last && last->node == view->index && last->instance == view->instance->index ? last : NULL;
}

struct node_fault *view_fault(const struct node_view *view, enum fault_kind kind, uint32_t value, const char *help,
                              const char *format, ...)
{
    struct node_fault *last = view->store ? NULL : view_last_fault(view);
    /* A target may change the severity of a kind that has a name, so none of those stands in for another. */
    if (last && last->kind != kind && (fault_info(last->kind)->name || fault_info(kind)->name))
        last = NULL;
    bool is_judged = view->store || !(view->types->nodes[view->index].flags & NODE_TOO_NEW);
    if (!view->faults || !is_judged || (last && fault_info(last->kind)->severity >= fault_info(kind)->severity))
        return NULL;
    view->faults->list.count -= last != NULL;
    struct node_fault fault = {kind, view->instance->index, view->index, value, .help = help};
    va_list arguments;
    va_start(arguments, format);
    fault.problem = arena_vprintf(&view->faults->arena, format, arguments);
    va_end(arguments);
    return fault_list_add(view->faults, fault);
}
