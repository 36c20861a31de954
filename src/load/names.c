#include "load/loader.h"

/* Names that share a place among the recent ones only evict each other, so that hash needs no key. */
bool load_bytes(struct loader *loader, struct str bytes, name_id *out_name)
{
    size_t before = bytes.size > sizeof(uint64_t) ? bytes.size - sizeof(uint64_t) : 0;
    uint64_t ending = str_word(str_after(bytes, before));
    struct recent_name *recent =
        &loader->recent_names[(ending + bytes.size) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_NAME_BITS)];
    if (recent->ending != ending || recent->size != bytes.size ||
        (before && memcmp(model_name(loader->model, recent->name).data, bytes.data, before) != 0)) {
        name_id name = intern(&loader->model->names, bytes);
        if (name == NO_INDEX)
            return error_no_memory(loader->error);
        *recent = (struct recent_name){ending, (uint32_t)bytes.size, name};
    }
    *out_name = recent->name;
    return true;
}

bool load_domain(struct loader *loader, char *text, name_id *out_name)
{
    if (!load_name(loader, text, out_name))
        return false;
    if (*out_name == 0)
        *out_name = loader->model->default_domain;
    return true;
}

bool load_composed(struct loader *loader, name_id *out_name)
{
    struct str name = sink_contents(&loader->composed);
    loader->composed_bytes += name.size;
    sink_clear(&loader->composed);
    return sink_flush(&loader->composed, loader->error) &&
           check_count(loader->composed_bytes, MAX_COMPOSED_NAME_BYTES, "bytes of graph paths and attribute names",
                       loader->error) &&
           load_bytes(loader, name, out_name);
}
