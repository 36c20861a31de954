/* Where the warnings of a command go: to standard error, or into the library's report. */
#pragma once

#include "base/str.h"

/* A message may hold a user's raw bytes. */
struct warner {
    void (*warn)(void *context, const char *message);
    void *context;
};

void warner_say(const struct warner *warner, const char *format, ...) PRINTF_LIKE(2, 3);
