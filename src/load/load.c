#include "load/load.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "load/diagnose.h"
#include "load/loader.h"
#include "load/pointer_file.h"

void model_free(struct model *model)
{
    if (!model)
        return;
    if (model->source && model->source->descriptor >= 0)
        os_close(model->source->descriptor);
    interner_free(&model->names);
    type_table_free(&model->types);
    void *tables[] = {model->functions.items,  model->graphs.items, model->nodes.items,
                      model->attributes.items, model->values.items, model->declarations.items,
                      model->weights.items,    model->stored.items, model->byte_ranges.items,
                      model->data_files.items, model->opsets.items, model->operands.items,
                      model->readers.items,    model->ints.items,   model->floats.items};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        free(tables[i]);
    arena_free(&model->arena);
    free(model);
}

static void loader_free(struct loader *loader)
{
    wire_close(&loader->wire);
    skeleton_free(&loader->skeleton);
    VEC_FREE(&loader->bodies);
    VEC_FREE(&loader->byte_ranges);
    VEC_FREE(&loader->initializers);
    VEC_FREE(&loader->outputs);
    VEC_FREE(&loader->mentions);
    VEC_FREE(&loader->origins);
    VEC_FREE(&loader->scope);
    VEC_FREE(&loader->shadows);
    interner_free(&loader->locations);
    sink_free(&loader->composed);
}

static bool prepare_tables(struct loader *loader)
{
    struct model *model = loader->model;
    /* With their first rows reserved, an empty list of numbers still has an address. */
    if (intern(&model->names, STR("")) == NO_INDEX || !VEC_RESERVE(&model->ints, 1) || !VEC_RESERVE(&model->floats, 1))
        return error_no_memory(loader->error);
    return load_bytes(loader, STR(DEFAULT_DOMAIN), &model->default_domain);
}

static bool read_tables(struct model *model, oxa_error *error)
{
    struct loader loader = {.model = model, .error = error};
    loader.skeleton = (struct skeleton){.wire = &loader.wire, .file_parts = model->file_parts};
    bool ok = wire_open(&loader.wire, model->source, error) && prepare_tables(&loader) && load_functions(&loader) &&
              link_model(&loader);
    if (!ok && error->status == OXA_INVALID_MODEL)
        diagnose(&loader.wire, error);
    loader_free(&loader);
    model->file_parts[PART_OTHER] = model->file_bytes;
    for (int part = 0; part < PART_OTHER; part++)
        model->file_parts[PART_OTHER] -= model->file_parts[part];
    /* A change under way explains any other fault, so it is reported in its place. */
    return source_is_unchanged(model->source, error) && ok;
}

static struct model *load(struct source source, const char *folder, const char *path, oxa_error *error)
{
    struct model *model = calloc(1, sizeof *model);
    if (model)
        model->source = ARENA_NEW(&model->arena, struct source, 1);
    if (!model || !model->source) {
        if (source.descriptor >= 0)
            os_close(source.descriptor);
        free(model);
        (void)error_no_memory(error);
        return NULL;
    }
    *model->source = source;
    model->file_bytes = source.size;
    if (read_tables(model, error) &&
        examine_data_files(model, path ? path_folder(&model->arena, path) : folder, path, error))
        return model;
    model_free(model);
    return NULL;
}

static struct source file_source(int descriptor, const struct os_status *status)
{
    return (struct source){.descriptor = descriptor, .size = status->size, .modified = status->modified};
}

struct model *model_load_path(const char *path, oxa_error *error)
{
    struct os_status status;
    int descriptor = file_open_regular(path, &status);
    if (descriptor >= 0)
        return load(file_source(descriptor, &status), NULL, path, error);
    int number = errno;
    const char *hint = number == ENOENT ? missing_file_hint(path) : NULL;
    error_format(error, OXA_IO_ERROR, "cannot open: %s", hint ? hint : FILE_FAILURE_TEXT(number));
    return NULL;
}

struct model *model_load_descriptor(int descriptor, const char *folder, oxa_error *error)
{
    struct os_status status;
    if (os_descriptor_status(descriptor, &status) && status.kind == OS_REGULAR)
        return load(file_source(descriptor, &status), folder, NULL, error);
    os_close(descriptor);
    error_format(error, OXA_IO_ERROR, "cannot read: %s", FILE_FAILURE_TEXT(ENXIO));
    return NULL;
}

struct model *model_load_memory(const void *bytes, size_t size, const char *folder, oxa_error *error)
{
    return load((struct source){.descriptor = -1, .memory = size ? bytes : "", .size = (int64_t)size}, folder, NULL,
                error);
}
