#include "support/builder.h"

#include "load/load.h"
#include "support/test.h"

static void release_model(void *model)
{
    model_free(model);
}

static struct model *keep(struct model *model, const oxa_error *error)
{
    REQUIRE(model, "the model does not load: %s", error->message);
    scratch_defer(release_model, model);
    return model;
}

struct model *load_encoded(struct str bytes)
{
    oxa_error error;
    return keep(model_load_memory(bytes.data, bytes.size, scratch_folder(), &error), &error);
}

struct model *load_path(const char *path)
{
    oxa_error error;
    return keep(model_load_path(path, &error), &error);
}

uint32_t value_named(const struct model *model, const char *name)
{
    for (uint32_t value = 0; value < model->values.count; value++)
        if (str_is(value_name(model, value), name))
            return value;
    ck_abort_msg("no value is named '%s'", name);
    abort();
}

const struct node *node_named(const struct model *model, const char *name)
{
    for (uint32_t node = 0; node < model->nodes.count; node++)
        if (str_is(model_name(model, model->nodes.items[node].name), name))
            return &model->nodes.items[node];
    ck_abort_msg("no node is named '%s'", name);
    abort();
}

const struct stored *stored_named(const struct model *model, const char *name)
{
    uint32_t weight = model->values.items[value_named(model, name)].weight;
    REQUIRE(weight != NO_INDEX, "'%s' is not a weight", name);
    return &model->stored.items[model->weights.items[weight].data];
}
