/* Failure inside the library: a function returns false (or NULL) and fills the caller's oxa_error. */
#pragma once

#include "base/os/runtime.h"
#include "base/str.h"
#include "onnxaudit/status.h"

/* Pass any name or path through SHOWN() first. */
void error_format(oxa_error *error, oxa_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* These are false, for `return error_set(...)`. As macros, static analysis sees that too. */
#define error_set(...) (error_format(__VA_ARGS__), false)
#define error_no_memory(error) error_set(error, OXA_NO_MEMORY, "out of memory")

/* Puts context, such as "gate.yaml:7:15: ", before the message. */
void error_prefix(oxa_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Valid to the end of the enclosing block. */
#define ERRNO_TEXT(number) os_error_text(number, (char[96]){0}, 96)
