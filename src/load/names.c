#include "load/loader.h"

bool load_bytes(struct loader *loader, struct str bytes, name_id *out_name)
{
    *out_name = bytes.size ? intern(&loader->model->names, bytes) : 0;
    return *out_name != NO_INDEX || error_no_memory(loader->error);
}

bool load_name(struct loader *loader, char *text, name_id *out_name)
{
    *out_name = 0;
    return !text || load_bytes(loader, skeleton_string(text), out_name);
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
