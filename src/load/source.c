#include "load/source.h"

#include <errno.h>

#include "base/file.h"
#include "base/number_text.h"

static bool fail_to_read(oxa_error *error)
{
    int number = errno;
    return error_set(error, OXA_IO_ERROR, "cannot read: %s", ERRNO_TEXT(number));
}

static bool fail_shrunk(const struct source *source, oxa_error *error)
{
    return error_set(error, OXA_IO_ERROR,
                     "the file shrank from %s bytes while it was read; try again once it is written",
                     COUNT_TEXT(source->size));
}

bool source_read(const struct source *source, int64_t offset, void *buffer, size_t size, oxa_error *error)
{
    if (size == 0)
        return true;
    if (source->descriptor < 0) {
        memcpy(buffer, source->memory + offset, size);
        return true;
    }
    int64_t count = file_read_at(source->descriptor, buffer, size, offset);
    if (count < 0)
        return fail_to_read(error);
    return (size_t)count == size || fail_shrunk(source, error);
}

bool source_is_unchanged(const struct source *source, oxa_error *error)
{
    struct os_status now;
    if (source->descriptor < 0)
        return true;
    if (!os_descriptor_status(source->descriptor, &now))
        return fail_to_read(error);
    if (now.size < source->size)
        return fail_shrunk(source, error);
    if (now.size > source->size || now.modified != source->modified)
        return error_set(error, OXA_IO_ERROR, "the file changed while it was read; try again once it is written");
    return true;
}
