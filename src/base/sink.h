/* Buffered output, to a callback or to memory. A failure sticks, so writers check once at the end. */
#pragma once

#include <stdarg.h>

#include "base/error.h"

/* Returns 0, or an errno value. */
typedef int sink_write_fn(void *context, const char *bytes, size_t size);

/* With no `write` (as when zeroed) it gathers everything in memory: a string builder. */
struct sink {
    sink_write_fn *write;
    void *context;
    char *data;
    size_t size;
    size_t capacity;
    int failure; /* the first errno value */
};

void sink_put(struct sink *sink, struct str bytes);
void sink_text(struct sink *sink, const char *text);
void sink_char(struct sink *sink, char byte);
void sink_repeat(struct sink *sink, const char *text, size_t times);
void sink_printf(struct sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);
void sink_vprintf(struct sink *sink, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Keeps an earlier failure. The macro is for text that was built in a second sink: if that failed, so does this. */
void sink_fail(struct sink *sink, int failure);
#define sink_inherit_failure(sink, helper) sink_fail(sink, (helper)->failure)

/* What a memory sink holds, NUL-terminated; valid until the next write. */
struct str sink_contents(const struct sink *sink);
void sink_clear(struct sink *sink);

/* Hands buffered bytes to the callback, and reports any failure so far. */
bool sink_flush(struct sink *sink, oxa_error *error);
void sink_free(struct sink *sink);
