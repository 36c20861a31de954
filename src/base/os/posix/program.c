#include "base/os/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifndef O_PATH
#define O_PATH O_RDONLY
#endif

/* glibc's own choice is to keep more and more of the large blocks that are freed, which adds a tenth to the peak. */
static void return_large_blocks(void)
{
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, 2 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

/* A closed standard stream is held by a descriptor that can be neither read nor written. Otherwise the next file to be
 * opened would get its number, and its text. */
static bool hold_closed_streams(void)
{
    for (int stream = OS_INPUT; stream <= OS_ERRORS; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/", O_PATH) != stream)
            return false;
    }
    return true;
}

bool os_start_program(int *argc, char ***argv) // NOLINT(readability-non-const-parameter): Windows sets them
{
    (void)argc;
    (void)argv;
    return_large_blocks();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return hold_closed_streams();
}

int os_processor_count(void)
{
#ifdef __linux__
    cpu_set_t cpus;
    return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
#endif
}

bool os_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool os_silence_errors(void)
{
    return freopen("/dev/null", "w", stderr) != NULL;
}

static void (*volatile on_interrupt)(void);

static void interrupt(int signal_number)
{
    on_interrupt();
    (void)raise(signal_number);
}

void os_on_interrupt(void (*clean_up)(void))
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    on_interrupt = clean_up;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction action = {0};
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = interrupt, .sa_flags = (int)SA_RESETHAND}, NULL);
    }
}

/* After a failed read or write: whether to try again. Waits if the descriptor does not block. */
static bool may_retry(int descriptor, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1);
    return true;
}

int64_t os_read(int descriptor, void *buffer, size_t size)
{
    ssize_t count = 0;
    do
        count = read(descriptor, buffer, size);
    while (count < 0 && may_retry(descriptor, POLLIN));
    return count;
}

int os_write(int descriptor, const char *bytes, size_t size)
{
    while (size) {
        ssize_t count = write(descriptor, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (!may_retry(descriptor, POLLOUT)) {
            return errno;
        }
    }
    return 0;
}

bool os_is_at_start(int descriptor)
{
    return lseek(descriptor, 0, SEEK_CUR) == 0;
}

int os_duplicate(int descriptor)
{
    return dup(descriptor);
}

int os_open_spool(void)
{
    char path[OS_PATH_SIZE];
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/onnx-audit-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    if (descriptor >= 0)
        unlink(path);
#ifdef __linux__
    else
        descriptor = memfd_create("onnx-audit", MFD_CLOEXEC);
#endif
    return descriptor;
}

bool os_replace_stream(int stream, int spool)
{
    return lseek(spool, 0, SEEK_SET) == 0 && dup2(spool, stream) >= 0;
}

int os_open_to_append(const char *path)
{
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
}

int os_create(const char *path, const struct os_status *like)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && like)
        fchmod(descriptor, (mode_t)like->permissions);
    return descriptor;
}

bool os_sync(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void os_remove(const char *path)
{
    unlink(path);
}

struct os_lock os_lock_folder(const char *path)
{
    struct os_lock lock = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (lock.descriptor >= 0)
        flock(lock.descriptor, LOCK_EX);
    return lock;
}

void os_unlock_folder(struct os_lock lock)
{
    if (lock.descriptor >= 0)
        close(lock.descriptor);
}
