/* measure COMMAND...: runs it with its output discarded, and prints its exit code, its wall and processor time in
 * seconds and its peak resident memory in KiB.
 *
 * A child's peak counts the memory of the process that forked it, so Python cannot measure a small program itself. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    NOT_STARTED = 127,
    SIGNALLED = 128
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (argc < 2 || nowhere < 0)
        return NOT_STARTED;
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        dup2(nowhere, STDOUT_FILENO);
        execvp(argv[1], argv + 1);
        _exit(NOT_STARTED);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return NOT_STARTED;
    double wall = now() - start;
    printf("%d %.9f %.6f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status), wall,
           seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return 0;
}
