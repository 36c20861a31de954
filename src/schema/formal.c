/* The types that an input or output takes. */
#include "schema/table.h"

enum {
    DEEPEST_WRAPPING = 3
};

static const struct wrapping_info {
    struct {
        enum type_kind kind;
        oxa_dtype key;
    } layers[DEEPEST_WRAPPING]; /* from the outside in */
    char opening[24], closing[4];
} WRAPPINGS[WRAPPING_COUNT] = {
    [WRAPPED_TENSOR] = {{{TYPE_TENSOR, 0}}, "", ""},
    [WRAPPED_SPARSE] = {{{TYPE_SPARSE, 0}}, "sparse<", ">"},
    [WRAPPED_SEQUENCE] = {{{TYPE_SEQUENCE, 0}, {TYPE_TENSOR, 0}}, "sequence<", ">"},
    [WRAPPED_OPTIONAL] = {{{TYPE_OPTIONAL, 0}, {TYPE_TENSOR, 0}}, "optional<", ">"},
    [WRAPPED_OPTIONAL_SEQUENCE] = {{{TYPE_OPTIONAL, 0}, {TYPE_SEQUENCE, 0}, {TYPE_TENSOR, 0}},
                                   "optional<sequence<",
                                   ">>"},
    [WRAPPED_INT64_MAP] = {{{TYPE_MAP, OXA_INT64}, {TYPE_TENSOR, 0}}, "map<int64,", ">"},
    [WRAPPED_STRING_MAP] = {{{TYPE_MAP, OXA_STRING}, {TYPE_TENSOR, 0}}, "map<string,", ">"},
    [WRAPPED_INT64_MAP_SEQUENCE] = {{{TYPE_SEQUENCE, 0}, {TYPE_MAP, OXA_INT64}, {TYPE_TENSOR, 0}},
                                    "sequence<map<int64,",
                                    ">>"},
    [WRAPPED_STRING_MAP_SEQUENCE] = {{{TYPE_SEQUENCE, 0}, {TYPE_MAP, OXA_STRING}, {TYPE_TENSOR, 0}},
                                     "sequence<map<string,",
                                     ">>"},
};

/* The dtype inside, or OXA_UNDEFINED if the type is wrapped otherwise. */
static oxa_dtype unwrap(const struct wrapping_info *wrapping, const struct type_table *table, type_id id)
{
    for (int depth = 0; depth < DEEPEST_WRAPPING; depth++) {
        struct type type = type_get(table, id);
        if (type.kind != wrapping->layers[depth].kind)
            break;
        if (type.kind == TYPE_TENSOR || type.kind == TYPE_SPARSE)
            return type.dtype;
        if (type.kind == TYPE_MAP && type.dtype != wrapping->layers[depth].key)
            break;
        id = type.element;
    }
    return OXA_UNDEFINED;
}

bool formal_allows(const struct formal *formal, const struct type_table *table, type_id type)
{
    const dtype_set *dtypes = SCHEMA_TYPE_SETS[formal->types].dtypes;
    if (type < DTYPE_COUNT)
        return dtype_in(dtypes[WRAPPED_TENSOR], (oxa_dtype)type);
    for (int wrapping = 0; wrapping < WRAPPING_COUNT; wrapping++) {
        if (dtypes[wrapping] && dtype_in(dtypes[wrapping], unwrap(&WRAPPINGS[wrapping], table, type)))
            return true;
    }
    return false;
}

dtype_set formal_dtypes(const struct formal *formal)
{
    return SCHEMA_TYPE_SETS[formal->types].dtypes[WRAPPED_TENSOR];
}

oxa_dtype formal_only_dtype(const struct formal *formal)
{
    dtype_set dense = formal_dtypes(formal);
    if (!dense || (dense & (dense - 1)))
        return OXA_UNDEFINED;
    for (int wrapping = WRAPPED_TENSOR + 1; wrapping < WRAPPING_COUNT; wrapping++) {
        if (SCHEMA_TYPE_SETS[formal->types].dtypes[wrapping])
            return OXA_UNDEFINED;
    }
    return __builtin_ctzll(dense);
}

void formal_write_types(struct sink *sink, const struct formal *formal)
{
    const char *separator = "";
    for (int wrapping = 0; wrapping < WRAPPING_COUNT; wrapping++) {
        dtype_set dtypes = SCHEMA_TYPE_SETS[formal->types].dtypes[wrapping];
        if (!dtypes)
            continue;
        sink_printf(sink, "%s%s", separator, WRAPPINGS[wrapping].opening);
        separator = "";
        FOR_DTYPES (dtype) {
            if (!dtype_in(dtypes, dtype))
                continue;
            sink_printf(sink, "%s%s", separator, dtype_info(dtype)->name);
            separator = wrapping == WRAPPED_TENSOR ? ", " : "|";
        }
        sink_text(sink, WRAPPINGS[wrapping].closing);
        separator = ", ";
    }
}
