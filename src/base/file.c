#include "base/file.h"

#include <errno.h>

#include "base/number_text.h"
#include "base/path.h"
#include "base/printable.h"

bool file_exists(const char *path)
{
    struct os_status status;
    return os_status(path, &status);
}

static bool is_regular(const struct os_status *status)
{
    if (status->kind != OS_REGULAR)
        errno = status->kind == OS_FOLDER ? EISDIR : ENXIO;
    return status->kind == OS_REGULAR;
}

int file_open_regular(const char *path, struct os_status *out_status)
{
    if (!os_status(path, out_status) || !is_regular(out_status))
        return -1;
    /* The file may be swapped between the two calls: hence the second look. */
    int descriptor = os_open_to_read(path);
    if (descriptor < 0 || (os_descriptor_status(descriptor, out_status) && is_regular(out_status)))
        return descriptor;
    int number = errno;
    os_close(descriptor);
    errno = number;
    return -1;
}

const char *file_entry_in(struct arena *arena, const char *folder, const char *name)
{
    struct os_status status;
    const char *path = path_join(arena, folder, name);
    return os_link_status(path, &status) ? path : NULL;
}

bool file_base_for(const char *path, char out_base[OS_PATH_SIZE], oxa_error *error)
{
    memcpy(out_base, "/", sizeof "/");
    return (!OS_HAS_DRIVES && path[0] == '/') || os_working_folder(out_base) ||
           error_set(error, OXA_IO_ERROR, "cannot name the working folder: %s", ERRNO_TEXT(errno));
}

const char *file_failure_text(int number, char *space, size_t size)
{
    switch (number) {
    case ENOENT:
        return "no such file";
    case EISDIR:
        return "it is a folder";
    case ENXIO:
        return "it is not a regular file";
    default:
        return os_error_text(number, space, size);
    }
}

int64_t file_read_at(int descriptor, void *buffer, size_t size, int64_t offset)
{
    size_t done = 0;
    while (done < size) {
        int64_t count = os_read_at(descriptor, (char *)buffer + done, size - done, offset + (int64_t)done);
        if (count == 0)
            break;
        if (count < 0)
            return -1;
        done += (size_t)count;
    }
    return (int64_t)done;
}

int64_t file_read_head(const char *path, void *buffer, size_t size)
{
    struct os_status status;
    int descriptor = file_open_regular(path, &status);
    if (descriptor < 0)
        return -1;
    int64_t count = file_read_at(descriptor, buffer, size, 0);
    os_close(descriptor);
    return count;
}

static bool fail_to_read(const char *path, oxa_error *error)
{
    int number = errno;
    return error_set(error, OXA_IO_ERROR, "%s: cannot read: %s", SHOWN(str_from(path)), FILE_FAILURE_TEXT(number));
}

static bool read_open_file(struct arena *arena, const char *path, int descriptor, size_t size, struct str *out_bytes,
                           oxa_error *error)
{
    char *bytes = arena_take(arena, size + 1, 1);
    if (!bytes)
        return error_no_memory(error);
    int64_t count = file_read_at(descriptor, bytes, size + 1, 0);
    if (count < 0)
        return fail_to_read(path, error);
    if ((size_t)count != size)
        return error_set(error, OXA_IO_ERROR, "%s: the file changed while it was read", SHOWN(str_from(path)));
    bytes[size] = '\0';
    *out_bytes = (struct str){bytes, size};
    return true;
}

bool file_read_all(struct arena *arena, const char *path, size_t limit, struct str *out_bytes, oxa_error *error)
{
    struct os_status status;
    int descriptor = file_open_regular(path, &status);
    if (descriptor < 0)
        return fail_to_read(path, error);
    bool ok = (uint64_t)status.size <= limit
                  ? read_open_file(arena, path, descriptor, (size_t)status.size, out_bytes, error)
                  : error_set(error, OXA_LIMIT_EXCEEDED, "%s: the file has %s; the limit is %s", SHOWN(str_from(path)),
                              BYTES_TEXT(status.size), BYTES_TEXT((int64_t)limit));
    os_close(descriptor);
    return ok;
}
