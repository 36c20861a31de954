#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/printable.h"

/* Room to overrun the message, so that the cut is made by printable_short, between characters. */
enum {
    DRAFT_SIZE = 2 * sizeof(oxa_error)
};

void error_format(oxa_error *error, oxa_status status, const char *format, ...)
{
    char draft[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    error->status = status;
    printable_short(str_from(draft), error->message, sizeof error->message);
}

void error_prefix(oxa_error *error, const char *format, ...)
{
    char prefix[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_format(error, error->status, "%s%s", prefix, error->message);
}
