#include "base/spelling.h"
#include "cli/io/input_file.h"
#include "cli/run/run.h"

enum {
    LISTED_NAMES = 40
};

struct stray {
    const char *flag; /* NULL if every binding fits */
    const char *noun;
    struct str name;
    const struct interner *names;
};

static struct stray find_stray(const struct bindings *bindings, const struct interner *dims,
                               const struct interner *inputs)
{
    for (uint32_t i = 0; i < bindings->dims.count; i++) {
        if (intern_find(dims, bindings->dims.items[i].name) == NO_INDEX)
            return (struct stray){"--dim", "dimension", bindings->dims.items[i].name, dims};
    }
    for (uint32_t i = 0; i < bindings->shapes.count; i++) {
        if (intern_find(inputs, bindings->shapes.items[i].input) == NO_INDEX)
            return (struct stray){"--shape", "input", bindings->shapes.items[i].input, inputs};
    }
    return (struct stray){0};
}

static void complain_of_stray(struct stray stray)
{
    struct sink text = {0};
    struct spelling spelling = {.typed = stray.name};
    uint32_t count = stray.names->keys.count;
    for (uint32_t i = 0; i < count; i++) {
        spelling_offer(&spelling, stray.names->keys.items[i].data);
        if (i < LISTED_NAMES)
            sink_printf(&text, "%s'%s'", i ? ", " : "the names are ", SHOWN(stray.names->keys.items[i]));
    }
    if (count > LISTED_NAMES)
        sink_printf(&text, " and %u more", count - LISTED_NAMES);
    if (count == 0)
        sink_text(&text, strcmp(stray.flag, "--dim") == 0 ? "none has a name, so use --shape INPUT=1x3x224x224"
                                                          : "there are none");
    if (spelling.nearest)
        sink_printf(&text, "; did you mean '%s'?", spelling.nearest);
    complain("%s: no %s is named '%s'; %s", stray.flag, stray.noun, SHOWN(stray.name), sink_contents(&text).data);
    sink_free(&text);
}

bool check_bindings(const struct bindings *bindings, const word_list *models)
{
    struct interner dims = {0};
    struct interner inputs = {0};
    bool any_loaded = false;
    bool ok = true;
    struct stray stray = find_stray(bindings, &dims, &inputs);
    for (uint32_t i = 0; ok && stray.flag && i < models->count; i++) {
        oxa_error reported_later;
        struct model *model = input_load_model(models->items[i], &reported_later);
        any_loaded |= model != NULL;
        ok = !model || bindable_names(model, &dims, &inputs) || refuse("out of memory");
        model_free(model);
        stray = find_stray(bindings, &dims, &inputs);
    }
    if (ok && stray.flag && any_loaded) {
        complain_of_stray(stray);
        ok = false;
    }
    interner_free(&dims);
    interner_free(&inputs);
    return ok;
}
