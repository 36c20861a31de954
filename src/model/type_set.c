#include "model/type_set.h"

static const struct {
    char open[24], close[4];
    enum type_kind outer, inner;
    oxa_dtype keys;
} FORMS[FORM_COUNT] = {
    [FORM_TENSOR] = {"", "", TYPE_NONE, TYPE_NONE, OXA_UNDEFINED},
    [FORM_SPARSE] = {"sparse<", ">", TYPE_SPARSE, TYPE_NONE, OXA_UNDEFINED},
    [FORM_SEQUENCE] = {"sequence<", ">", TYPE_SEQUENCE, TYPE_NONE, OXA_UNDEFINED},
    [FORM_OPTIONAL] = {"optional<", ">", TYPE_OPTIONAL, TYPE_NONE, OXA_UNDEFINED},
    [FORM_OPTIONAL_SEQUENCE] = {"optional<sequence<", ">>", TYPE_OPTIONAL, TYPE_SEQUENCE, OXA_UNDEFINED},
    [FORM_INT64_MAP] = {"map<int64,", ">", TYPE_MAP, TYPE_NONE, OXA_INT64},
    [FORM_STRING_MAP] = {"map<string,", ">", TYPE_MAP, TYPE_NONE, OXA_STRING},
    [FORM_INT64_MAP_SEQUENCE] = {"sequence<map<int64,", ">>", TYPE_SEQUENCE, TYPE_MAP, OXA_INT64},
    [FORM_STRING_MAP_SEQUENCE] = {"sequence<map<string,", ">>", TYPE_SEQUENCE, TYPE_MAP, OXA_STRING},
};

bool type_form_of(const struct type_table *table, type_id type, bool as_dense, enum type_form *out_form,
                  oxa_dtype *out_dtype)
{
    enum type_kind wrappers[2] = {TYPE_NONE, TYPE_NONE};
    oxa_dtype keys = OXA_UNDEFINED;
    struct type part = type_get(table, type);
    for (size_t depth = 0; part.kind != TYPE_TENSOR && !(as_dense && part.kind == TYPE_SPARSE); depth++) {
        if (depth == COUNT_OF(wrappers) || (part.element == TYPE_UNKNOWN && part.kind != TYPE_SPARSE))
            return false;
        wrappers[depth] = part.kind;
        if (part.kind == TYPE_SPARSE)
            break;
        keys = part.kind == TYPE_MAP ? part.dtype : keys;
        part = type_get(table, part.element);
    }
    for (enum type_form form = 0; form < FORM_COUNT; form++) {
        if (FORMS[form].outer == wrappers[0] && FORMS[form].inner == wrappers[1] && FORMS[form].keys == keys) {
            *out_form = form;
            *out_dtype = part.dtype;
            return dtype_is_known(part.dtype);
        }
    }
    return false;
}

void type_set_write(struct sink *sink, const struct type_set *types)
{
    const char *before_form = "";
    for (enum type_form form = 0; form < FORM_COUNT; form++) {
        if (!types->of_form[form])
            continue;
        sink_printf(sink, "%s%s", before_form, FORMS[form].open);
        const char *before_dtype = "";
        FOR_DTYPES (dtype) {
            if (dtype_in(types->of_form[form], dtype)) {
                sink_printf(sink, "%s%s", before_dtype, dtype_info(dtype)->name);
                before_dtype = form == FORM_TENSOR ? ", " : "|";
            }
        }
        sink_text(sink, FORMS[form].close);
        before_form = ", ";
    }
}

bool type_is_unresolved(const struct type_table *table, type_id type)
{
    struct type leaf = type_leaf(table, type);
    return leaf.kind != TYPE_OPAQUE && !dtype_is_known(leaf.dtype);
}

enum type_form type_form_parse(struct str *text)
{
    enum type_form form = FORM_COUNT - 1;
    while (form == FORM_SPARSE || !str_starts_with(*text, FORMS[form].open) || !str_ends_with(*text, FORMS[form].close))
        form--;
    *text = str_after(*text, strlen(FORMS[form].open));
    text->size -= strlen(FORMS[form].close);
    return form;
}
