#include "cli/operand.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/output_file.h"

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

/* Returns 0, or an errno value. */
static int copy_input(int spool)
{
    char buffer[1 << 16];
    for (int failure = 0;;) {
        ssize_t count = read(STDIN_FILENO, buffer, sizeof buffer);
        if (count > 0)
            failure = write_fully(spool, buffer, (size_t)count);
        else if (count < 0 && errno != EINTR)
            failure = errno;
        if (failure || count == 0)
            return failure;
    }
}

/* Standard input as a regular file, since the loader seeks. A negative errno value on failure. */
static int open_input(void)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0)
        return -errno;
    if (S_ISREG(status.st_mode) && lseek(STDIN_FILENO, 0, SEEK_CUR) == 0)
        return STDIN_FILENO;
    int spool = open_spool();
    int failure = spool < 0 ? errno : copy_input(spool);
    if (failure && spool >= 0)
        close(spool);
    return failure ? -failure : spool;
}

struct model *load_operand(const char *path, oxa_error *error)
{
    static int input = INT_MIN;
    if (strcmp(path, "-") != 0)
        return model_load_path(path, error);
    if (isatty(STDIN_FILENO)) {
        error_format(error, OXA_IO_ERROR, "standard input is a terminal; pipe a model into it, or give a path");
        return NULL;
    }
    if (input == INT_MIN)
        input = open_input();
    int descriptor = input < 0 ? -1 : dup(input);
    if (descriptor >= 0)
        return model_load_descriptor(descriptor, ".", error);
    int number = input < 0 ? -input : errno;
    error_format(error, OXA_IO_ERROR, "cannot copy standard input to a temporary file: %s", ERRNO_TEXT(number));
    return NULL;
}
