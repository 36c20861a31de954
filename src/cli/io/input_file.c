#include "cli/io/input_file.h"

#include <errno.h>

#include "audit/baseline/baseline.h"
#include "base/os/program.h"
#include "cli/io/terminal.h"
#include "policy/yaml/document.h"

bool path_is_folder(const char *path)
{
    struct os_status status;
    return !path_is_stream(path) && os_status(path, &status) && status.kind == OS_FOLDER;
}

/* Returns 0, or an errno value: EFBIG past `limit` bytes. */
static int copy_stream(int stream, int spool, int64_t limit)
{
    char buffer[1 << 16];
    for (;;) {
        int64_t count = os_read(stream, buffer, sizeof buffer);
        if (count <= 0)
            return count < 0 ? errno : 0;
        int failure = count > limit ? EFBIG : os_write(spool, buffer, (size_t)count);
        if (failure)
            return failure;
        limit -= count;
    }
}

/* Likewise. */
static int make_regular(int stream, int64_t limit)
{
    struct os_status status;
    if (!os_descriptor_status(stream, &status))
        return errno;
    if (status.kind == OS_REGULAR && os_is_at_start(stream))
        return 0;
    int spool = os_open_spool();
    if (spool < 0)
        return errno;
    int failure = copy_stream(stream, spool, limit);
    if (!failure && !os_replace_stream(stream, spool))
        failure = errno;
    os_close(spool);
    return failure;
}

/* `seen` holds the descriptors so far. */
static bool spool_stream(const char *path, int64_t limit, struct interner *seen)
{
    int stream = path_descriptor(path);
    if (stream < 0)
        return true;
    const char *name = stream == OS_INPUT ? "standard input" : path;
    if (intern_find(seen, BYTES_OF(stream)) != NO_INDEX)
        return refuse("%s is named twice, and can give only one file", name);
    if (intern(seen, BYTES_OF(stream)) == NO_INDEX)
        return refuse("out of memory");
    if (os_is_terminal(stream))
        return refuse("%s is a terminal; pipe a file into it, or give a path", name);
    int failure = make_regular(stream, limit);
    if (failure == EFBIG && limit < INT64_MAX)
        return refuse("%s: the limit for this kind of file is %s", name, BYTES_TEXT(limit));
    return !failure || refuse("cannot copy %s to a temporary file: %s", name, ERRNO_TEXT(failure));
}

bool spool_streams(const struct options *options)
{
    struct interner seen = {0};
    bool ok = spool_stream(options->policy, DOCUMENT_MAX_BYTES, &seen) &&
              spool_stream(options->baseline, BASELINE_MAX_BYTES, &seen);
    for (uint32_t i = 0; ok && i < options->arguments.count; i++)
        ok = spool_stream(options->arguments.items[i], INT64_MAX, &seen);
    interner_free(&seen);
    return ok;
}

struct model *input_load_model(const char *path, oxa_error *error)
{
    if (!path_is_stream(path))
        return model_load_path(path, error);
    int descriptor = os_duplicate(path_descriptor(path));
    if (descriptor >= 0)
        return model_load_descriptor(descriptor, ".", error);
    error_format(error, OXA_IO_ERROR, "cannot open: %s", ERRNO_TEXT(errno));
    return NULL;
}
