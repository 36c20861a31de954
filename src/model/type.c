#include "model/type.h"

#include <stdio.h>

type_id type_intern(struct type_table *table, struct type type)
{
    if (type.kind == TYPE_NONE)
        return TYPE_UNKNOWN;
    if (type.kind == TYPE_TENSOR && dtype_is_known(type.dtype))
        return (type_id)type.dtype;
    uint32_t row = intern(&table->rows, BYTES_OF(type));
    if (row == NO_INDEX) {
        table->failed = true;
        return TYPE_UNKNOWN;
    }
    return DTYPE_COUNT + row;
}

bool type_table_copy(struct type_table *table, const struct type_table *from)
{
    for (uint32_t row = 0; row < from->rows.keys.count; row++)
        type_intern(table, type_get(from, DTYPE_COUNT + row));
    return !table->failed;
}

void type_table_free(struct type_table *table)
{
    interner_free(&table->rows);
}

static bool holds_a_type(enum type_kind kind)
{
    return kind == TYPE_SEQUENCE || kind == TYPE_OPTIONAL || kind == TYPE_MAP;
}

struct type type_leaf(const struct type_table *table, type_id id)
{
    struct type type = type_get(table, id);
    while (holds_a_type(type.kind))
        type = type_get(table, type.element);
    return type;
}

const char *type_kind_name(enum type_kind kind)
{
    static const char *const NAMES[TYPE_KIND_COUNT] = {
        [TYPE_NONE] = "unknown", [TYPE_TENSOR] = "tensor", [TYPE_SEQUENCE] = "sequence", [TYPE_OPTIONAL] = "optional",
        [TYPE_MAP] = "map",      [TYPE_SPARSE] = "sparse", [TYPE_OPAQUE] = "opaque",
    };
    return NAMES[kind];
}

/* What does not fit is left out. */
static void append(char *space, const char *first, const char *second)
{
    size_t used = strlen(space);
    (void)snprintf(space + used, TYPE_TEXT_SIZE - used, "%s%s", first, second);
}

const char *type_text(const struct type_table *table, type_id id, char space[TYPE_TEXT_SIZE])
{
    struct type type = type_get(table, id);
    if (type.kind == TYPE_TENSOR)
        return dtype_text(type.dtype, space);
    space[0] = '\0';
    int depth = 0;
    for (; holds_a_type(type.kind); type = type_get(table, type.element), depth++) {
        append(space, type_kind_name(type.kind), "<");
        if (type.kind == TYPE_MAP)
            append(space, DTYPE_TEXT(type.dtype), ",");
    }
    if (type.kind == TYPE_SPARSE) {
        append(space, type_kind_name(type.kind), "<");
        depth++;
    }
    append(space,
           type.kind == TYPE_TENSOR || type.kind == TYPE_SPARSE ? DTYPE_TEXT(type.dtype) : type_kind_name(type.kind),
           "");
    while (depth--)
        append(space, ">", "");
    return space;
}
