/* Standard error: complaints and progress. */
#pragma once

#include "base/parallel.h"
#include "command/warner.h"

/* Prints "onnx-audit: ", the kind and a printable message, and returns EXIT_TROUBLE. */
int terminal_print(const char *kind, const char *format, ...) PRINTF_LIKE(2, 3);
#define complain(...) terminal_print("", __VA_ARGS__)
#define warn(...) ((void)terminal_print("warning: ", __VA_ARGS__))

/* The same, but false: for `return refuse(...)`. */
#define refuse(...) (complain(__VA_ARGS__), false)

extern const struct warner TERMINAL_WARNER;

/* A bar that appears, on a terminal only, once the work has taken a second. Writing a report or a complaint erases
 * it. `label` must outlive the work. */
struct progress progress_bar(const char *label);
void progress_erase(void);
