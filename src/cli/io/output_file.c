#include "cli/io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/path.h"
#include "cli/io/input_file.h"
#include "cli/io/terminal.h"

/* The files whose temporaries a signal must remove. Changed only while no other thread runs. */
static struct output_file *volatile pending;

static void remove_temporaries(int signal_number)
{
    for (const struct output_file *file = pending; file; file = file->next_pending)
        unlink(file->temporary);
    (void)raise(signal_number);
}

static void add_pending(struct output_file *file)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; !pending && i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action = {0};
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = remove_temporaries, .sa_flags = (int)SA_RESETHAND},
                      NULL);
    }
    file->next_pending = pending;
    pending = file;
}

static void drop_pending(const struct output_file *file)
{
    for (struct output_file *volatile *link = &pending; *link; link = &(*link)->next_pending) {
        if (*link == file) {
            *link = file->next_pending;
            return;
        }
    }
}

int write_fully(int descriptor, const char *bytes, size_t size)
{
    while (size) {
        ssize_t count = write(descriptor, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int write_bytes(void *context, const char *bytes, size_t size)
{
    const struct output_file *file = context;
    if (!file->temporary)
        progress_erase();
    return write_fully(file->descriptor, bytes, size);
}

static int open_temporary(struct output_file *file, const char *path, const struct stat *existing)
{
    char real_path[PATH_MAX];
    file->final = existing && realpath(path, real_path) ? arena_copy(&file->arena, str_from(real_path)).data : path;
    const char *temporary = arena_printf(&file->arena, "%s/.onnx-audit-%08x.tmp",
                                         path_folder(&file->arena, file->final), (unsigned)hash_random_key().low);
    errno = ENOMEM;
    int descriptor = file->arena.failed ? -1 : open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return -1;
    if (existing)
        fchmod(descriptor, existing->st_mode & 0777);
    file->temporary = temporary;
    add_pending(file);
    return descriptor;
}

bool output_file_open(struct output_file *file, const char *path)
{
    *file = (struct output_file){.sink = {.write = write_bytes, .context = file},
                                 .name = path ? path : "standard output",
                                 .descriptor = STDOUT_FILENO};
    if (!path)
        return true;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists)
        file->found = status;
    if (exists && (path_is_stream(path) || !S_ISREG(status.st_mode)))
        file->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
    else
        file->descriptor = open_temporary(file, path, exists ? &status : NULL);
    if (file->descriptor >= 0)
        return true;
    int number = errno;
    arena_free(&file->arena);
    return refuse("cannot write %s: %s", path, number == ENOENT ? "its folder does not exist" : ERRNO_TEXT(number));
}

void output_file_abandon(struct output_file *file)
{
    if (file->temporary)
        unlink(file->temporary);
    drop_pending(file);
    if (file->descriptor != STDOUT_FILENO)
        close(file->descriptor);
    sink_free(&file->sink);
    arena_free(&file->arena);
}

static bool is_as_found(const struct output_file *file)
{
    const struct stat *found = &file->found;
    struct stat now;
    if (stat(file->final, &now) != 0)
        return found->st_ino == 0;
    return now.st_ino == found->st_ino && now.st_size == found->st_size &&
           now.st_mtim.tv_sec == found->st_mtim.tv_sec && now.st_mtim.tv_nsec == found->st_mtim.tv_nsec;
}

/* Returns 0, or an errno value: ESTALE for an update that came too late. The lock is on the folder, since the file may
 * not exist, and is replaced. */
static int replace(struct output_file *file)
{
    int folder = file->is_update ? open(path_folder(&file->arena, file->final), O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0)
        flock(folder, LOCK_EX);
    int failure = file->is_update && !is_as_found(file) ? ESTALE : 0;
    if (!failure && rename(file->temporary, file->final) != 0)
        failure = errno;
    if (folder >= 0)
        close(folder);
    return failure;
}

bool output_file_commit(struct output_file *file)
{
    oxa_error error;
    if (sink_flush(&file->sink, &error) && file->temporary)
        file->sink.failure = fsync(file->descriptor) != 0 ? errno : replace(file);
    bool ok = sink_flush(&file->sink, &error);
    if (!ok)
        complain("cannot write %s: %s", file->name,
                 file->is_update && file->sink.failure == ESTALE
                     ? "it changed during this run, and is left as it is; run the command again"
                     : error.message);
    output_file_abandon(file); /* a temporary that was renamed is gone already */
    return ok;
}
