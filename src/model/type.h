/* Types without their shapes, interned: two types are the same exactly when their ids are. */
#pragma once

#include "base/intern.h"
#include "dtype/dtype.h"

/* A dense tensor of a known dtype has that dtype's number as its id, in every table. */
typedef uint32_t type_id;

#define TYPE_UNKNOWN UINT32_C(0)

enum type_kind {
    TYPE_NONE,
    TYPE_TENSOR,
    TYPE_SEQUENCE,
    TYPE_OPTIONAL,
    TYPE_MAP,
    TYPE_SPARSE,
    TYPE_OPAQUE,
    TYPE_KIND_COUNT
};

struct type {
    enum type_kind kind;
    oxa_dtype dtype; /* a tensor's or sparse tensor's elements, a map's keys; any raw id, 0 included */
    type_id element; /* what a sequence, optional or map holds; may be TYPE_UNKNOWN */
};

static inline bool type_has_dtype(struct type type)
{
    return type.kind == TYPE_TENSOR || type.kind == TYPE_SPARSE || type.kind == TYPE_MAP;
}

/* A zeroed table is ready. */
struct type_table {
    struct interner rows;
    bool failed; /* memory ran out, and type_intern gave TYPE_UNKNOWN */
};

type_id type_intern(struct type_table *table, struct type type);
static inline struct type type_get(const struct type_table *table, type_id id)
{
    struct type type = {.kind = id == TYPE_UNKNOWN ? TYPE_NONE : TYPE_TENSOR, .dtype = (oxa_dtype)id};
    if (id >= DTYPE_COUNT)
        memcpy(&type, table->rows.keys.items[id - DTYPE_COUNT].data, sizeof type);
    return type;
}

/* Fills an empty table with the same types under the same ids. */
bool type_table_copy(struct type_table *table, const struct type_table *from);
void type_table_free(struct type_table *table);

/* The tensor or sparse tensor at the bottom of any containers; its kind is TYPE_NONE or TYPE_OPAQUE if there is none.
 */
struct type type_leaf(const struct type_table *table, type_id id);

/* "tensor", "sequence", "optional", "map", "sparse", "opaque" */
const char *type_kind_name(enum type_kind kind);

/* "float32", "sequence<map<int64,float32>>", "unknown". TYPE_TEXT is valid to the end of the enclosing block. */
enum {
    TYPE_TEXT_SIZE = 1024
};
const char *type_text(const struct type_table *table, type_id id, char space[TYPE_TEXT_SIZE]);
#define TYPE_TEXT(table, id) type_text(table, id, (char[TYPE_TEXT_SIZE]){0})
