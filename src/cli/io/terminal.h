/* Standard error: complaints and progress. */
#pragma once

#include "base/parallel.h"
#include "base/str.h"

/* Prints "onnx-audit: " and a printable message, and returns EXIT_TROUBLE. */
int complain(const char *format, ...) PRINTF_LIKE(1, 2);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, but false: for `return refuse(...)`. */
#define refuse(...) (complain(__VA_ARGS__), false)

/* A bar that appears, on a terminal only, once the work has taken a second. Writing a report or a complaint erases
 * it. `label` must outlive the work. */
struct progress progress_bar(const char *label);
void progress_erase(void);
