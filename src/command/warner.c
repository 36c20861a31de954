#include "command/warner.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    WARNING_SIZE = 4096
};

void warner_say(const struct warner *warner, const char *format, ...)
{
    char message[WARNING_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    warner->warn(warner->context, message);
}
