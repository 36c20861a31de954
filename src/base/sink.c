#include "base/sink.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 256,
    FLUSH_SIZE = 1 << 15
};

static void drain(struct sink *sink)
{
    if (sink->write && sink->size && !sink->failure) {
        sink->failure = sink->write(sink->context, sink->data, sink->size);
        sink_clear(sink);
    }
}

/* Room for `more` bytes and a NUL. */
static bool reserve(struct sink *sink, size_t more)
{
    if (sink->size + more >= FLUSH_SIZE)
        drain(sink);
    if (sink->failure)
        return false;
    if (more < sink->capacity - sink->size)
        return true;
    size_t capacity = sink->capacity ? sink->capacity * 2 : FIRST_CAPACITY;
    capacity = capacity > sink->size + more ? capacity : sink->size + more + 1;
    char *data = realloc(sink->data, capacity);
    if (!data) {
        sink->failure = ENOMEM;
        return false;
    }
    sink->data = data;
    sink->capacity = capacity;
    return true;
}

void sink_put(struct sink *sink, struct str bytes)
{
    if (bytes.size == 0 || !reserve(sink, bytes.size))
        return;
    memcpy(sink->data + sink->size, bytes.data, bytes.size);
    sink->size += bytes.size;
    sink->data[sink->size] = '\0';
}

void sink_text(struct sink *sink, const char *text)
{
    sink_put(sink, str_from(text));
}

void sink_char(struct sink *sink, char byte)
{
    sink_put(sink, (struct str){&byte, 1});
}

void sink_repeat(struct sink *sink, const char *text, size_t times)
{
    struct str bytes = str_from(text);
    while (times--)
        sink_put(sink, bytes);
}

void sink_vprintf(struct sink *sink, const char *format, va_list arguments)
{
    for (size_t wanted = 1; reserve(sink, wanted);) {
        size_t room = sink->capacity - sink->size;
        va_list attempt;
        va_copy(attempt, arguments);
        int length = vsnprintf(sink->data + sink->size, room, format, attempt);
        va_end(attempt);
        if (length >= 0 && (size_t)length < room) {
            sink->size += (size_t)length;
            return;
        }
        sink->data[sink->size] = '\0';
        if (length < 0)
            sink->failure = ENOMEM;
        wanted = (size_t)length;
    }
}

void sink_printf(struct sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sink_vprintf(sink, format, arguments);
    va_end(arguments);
}

void sink_fail(struct sink *sink, int failure)
{
    if (!sink->failure)
        sink->failure = failure;
}

struct str sink_contents(const struct sink *sink)
{
    return sink->size ? (struct str){sink->data, sink->size} : STR("");
}

void sink_clear(struct sink *sink)
{
    sink->size = 0;
}

bool sink_flush(struct sink *sink, oxa_error *error)
{
    drain(sink);
    if (sink->failure == ENOMEM)
        return error_no_memory(error);
    return !sink->failure || error_set(error, OXA_IO_ERROR, "%s", ERRNO_TEXT(sink->failure));
}

void sink_free(struct sink *sink)
{
    free(sink->data);
    sink->data = NULL;
    sink->size = 0;
    sink->capacity = 0;
}
