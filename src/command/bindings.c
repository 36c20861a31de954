#include "base/spelling.h"
#include "command/steps.h"

enum {
    LISTED_NAMES = 40,
    LISTED_BYTES = 600 /* so that the end of the message fits in an error */
};

static bool is_among(const struct interner *names, struct str name, bool is_dim, const char *flag, oxa_error *error)
{
    bool found = intern_find(names, name) != NO_INDEX;
    if (found || !error)
        return found;
    struct spelling spelling = {.typed = name};
    struct sink text = {0};
    uint32_t count = names->keys.count;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++)
        spelling_offer(&spelling, names->keys.items[i].data);
    for (; listed < count && listed < LISTED_NAMES && text.size < LISTED_BYTES; listed++)
        sink_printf(&text, "%s'%s'", listed ? ", " : "the names are ", SHOWN(names->keys.items[listed]));
    if (listed < count)
        sink_printf(&text, " and %u more", count - listed);
    if (count == 0)
        sink_text(&text, is_dim ? "none has a name, so use --shape INPUT=1x3x224x224" : "there are none");
    if (spelling.nearest)
        sink_printf(&text, "; did you mean '%s'?", SHOWN(str_from(spelling.nearest)));
    error_format(error, OXA_INVALID_ARGUMENT, "%s: no %s is named '%s'; %s", flag, is_dim ? "dimension" : "input",
                 SHOWN(name), sink_contents(&text).data);
    sink_free(&text);
    return false;
}

bool bindings_fit(const struct bindings *bindings, const char *dim_flag, const struct bindable *names, oxa_error *error)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < bindings->dims.count; i++)
        ok = is_among(&names->dims, bindings->dims.items[i].name, true, dim_flag, error);
    for (uint32_t i = 0; ok && i < bindings->shapes.count; i++)
        ok = is_among(&names->inputs, bindings->shapes.items[i].input, false, "--shape", error);
    return ok;
}

void bindable_free(struct bindable *names)
{
    interner_free(&names->dims);
    interner_free(&names->inputs);
}
