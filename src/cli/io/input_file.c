#include "cli/io/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audit/baseline/baseline.h"
#include "cli/io/output_file.h"
#include "cli/io/terminal.h"
#include "policy/yaml/document.h"

int path_descriptor(const char *path)
{
    static const char STANDARD[][12] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char FOLDERS[][16] = {"/dev/fd/", "/proc/self/fd/"};
    struct str text = str_from(path);
    for (int descriptor = 0; descriptor < (int)COUNT_OF(STANDARD); descriptor++) {
        if (str_is(text, STANDARD[descriptor]))
            return descriptor;
    }
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        int64_t number = 0;
        if (str_starts_with(text, FOLDERS[i]) && str_to_count(str_after(text, strlen(FOLDERS[i])), &number) &&
            number <= INT_MAX)
            return (int)number;
    }
    return str_is(text, "-") ? STDIN_FILENO : -1;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return !path_is_stream(path) && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A file without a name. On disk if possible, so that memory does not grow with the model. */
static int open_spool(void)
{
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/onnx-audit-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0)
        return memfd_create("onnx-audit", MFD_CLOEXEC);
    unlink(path);
    return descriptor;
}

/* Returns 0, or an errno value: EFBIG past `limit` bytes. */
static int copy_stream(int stream, int spool, int64_t limit)
{
    char buffer[1 << 16];
    for (int failure = 0;;) {
        ssize_t count = read(stream, buffer, sizeof buffer);
        if (count > limit)
            return EFBIG;
        if (count > 0) {
            failure = write_fully(spool, buffer, (size_t)count);
            limit -= count;
        } else if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = stream, .events = POLLIN}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            failure = errno;
        }
        if (failure || count == 0)
            return failure;
    }
}

/* Likewise. */
static int make_regular(int stream, int64_t limit)
{
    struct stat status;
    if (fstat(stream, &status) != 0)
        return errno;
    if (S_ISREG(status.st_mode) && lseek(stream, 0, SEEK_CUR) == 0)
        return 0;
    int spool = open_spool();
    if (spool < 0)
        return errno;
    int failure = copy_stream(stream, spool, limit);
    if (!failure && (lseek(spool, 0, SEEK_SET) != 0 || dup2(spool, stream) < 0))
        failure = errno;
    close(spool);
    return failure;
}

/* `seen` holds the descriptors so far. */
static bool spool_stream(const char *path, int64_t limit, struct interner *seen)
{
    int stream = path_descriptor(path);
    if (stream < 0)
        return true;
    const char *name = stream == STDIN_FILENO ? "standard input" : path;
    if (intern_find(seen, BYTES_OF(stream)) != NO_INDEX)
        return refuse("%s is named twice, and can give only one file", name);
    if (intern(seen, BYTES_OF(stream)) == NO_INDEX)
        return refuse("out of memory");
    if (isatty(stream))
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
    int descriptor = dup(path_descriptor(path));
    if (descriptor >= 0)
        return model_load_descriptor(descriptor, ".", error);
    error_format(error, OXA_IO_ERROR, "cannot open: %s", ERRNO_TEXT(errno));
    return NULL;
}
