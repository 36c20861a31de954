#include "base/spelling.h"
#include "cli/io/input_file.h"
#include "cli/run/run.h"

enum {
    LISTED_NAMES = 40
};

/* Whether `name` is among `names`. If it is not, the user is told, unless `flag` is NULL. */
static bool is_among(const struct interner *names, struct str name, bool is_dim, const char *flag)
{
    bool found = intern_find(names, name) != NO_INDEX;
    if (found || !flag)
        return found;
    struct sink text = {0};
    struct spelling spelling = {.typed = name};
    uint32_t count = names->keys.count;
    for (uint32_t i = 0; i < count; i++) {
        spelling_offer(&spelling, names->keys.items[i].data);
        if (i < LISTED_NAMES)
            sink_printf(&text, "%s'%s'", i ? ", " : "the names are ", SHOWN(names->keys.items[i]));
    }
    if (count > LISTED_NAMES)
        sink_printf(&text, " and %u more", count - LISTED_NAMES);
    if (count == 0)
        sink_text(&text, is_dim ? "none has a name, so use --shape INPUT=1x3x224x224" : "there are none");
    if (spelling.nearest)
        sink_printf(&text, "; did you mean '%s'?", spelling.nearest);
    complain("%s: no %s is named '%s'; %s", flag, is_dim ? "dimension" : "input", SHOWN(name),
             sink_contents(&text).data);
    sink_free(&text);
    return false;
}

static bool all_fit(const struct bindings *bindings, const struct interner *dims, const struct interner *inputs,
                    const char *dim_flag)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < bindings->dims.count; i++)
        ok = is_among(dims, bindings->dims.items[i].name, true, dim_flag);
    for (uint32_t i = 0; ok && i < bindings->shapes.count; i++)
        ok = is_among(inputs, bindings->shapes.items[i].input, false, dim_flag ? "--shape" : NULL);
    return ok;
}

bool check_bindings(const struct bindings *bindings, const char *dim_flag, const word_list *models)
{
    struct interner dims = {0};
    struct interner inputs = {0};
    bool any_loaded = false;
    bool ok = true;
    for (uint32_t i = 0; ok && i < models->count && !all_fit(bindings, &dims, &inputs, NULL); i++) {
        oxa_error reported_later;
        struct model *model = input_load_model(models->items[i], &reported_later);
        any_loaded |= model != NULL;
        ok = !model || bindable_names(model, &dims, &inputs) || refuse("out of memory");
        model_free(model);
    }
    ok = ok && (!any_loaded || all_fit(bindings, &dims, &inputs, dim_flag));
    interner_free(&dims);
    interner_free(&inputs);
    return ok;
}
