#include "cli/io/terminal.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

#include "base/os/program.h"
#include "base/printable.h"
#include "command/options.h"

enum {
    PATIENCE_MS = 1000,
    REDRAW_MS = 100,
    BAR_WIDTH = 30,
    MESSAGE_SIZE = 4096
};

static struct {
    pthread_mutex_t lock;
    const char *label;
    int64_t next_draw;
    bool visible;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER};

int terminal_print(const char *kind, const char *format, ...)
{
    char draft[MESSAGE_SIZE];
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    progress_erase();
    /* In one piece: MinGW's fprintf would hand a console the bytes of a character one by one. */
    char line[MESSAGE_SIZE + 64];
    (void)snprintf(line, sizeof line, "onnx-audit: %s%s\n", kind,
                   printable_short(str_from(draft), message, sizeof message));
    (void)fputs(line, stderr);
    return EXIT_TROUBLE;
}

static void print_warning(void *context, const char *message)
{
    (void)context;
    warn("%s", message);
}

const struct warner TERMINAL_WARNER = {.warn = print_warning};

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void draw_bar(void *context, int64_t done, int64_t total)
{
    static const char FULL[BAR_WIDTH + 1] = "==============================";
    (void)context;
    pthread_mutex_lock(&bar.lock);
    if (total > 0 && done <= total && now_ms() >= bar.next_draw) {
        double share = (double)done / (double)total;
        (void)fprintf(stderr, "\r%s [%-*.*s] %3d%%", bar.label, BAR_WIDTH, (int)(share * BAR_WIDTH), FULL,
                      (int)(share * 100));
        bar.next_draw = now_ms() + REDRAW_MS;
        bar.visible = true;
    }
    pthread_mutex_unlock(&bar.lock);
}

struct progress progress_bar(const char *label)
{
    if (!os_is_terminal(OS_ERRORS))
        return (struct progress){0};
    pthread_mutex_lock(&bar.lock);
    bar.label = label;
    bar.next_draw = now_ms() + PATIENCE_MS;
    pthread_mutex_unlock(&bar.lock);
    return (struct progress){.report = draw_bar};
}

void progress_erase(void)
{
    pthread_mutex_lock(&bar.lock);
    if (bar.visible)
        (void)fputs("\r\033[K", stderr);
    bar.visible = false;
    pthread_mutex_unlock(&bar.lock);
}
