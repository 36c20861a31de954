/* Memory and files that last to the end of a test. For the test's own thread only. Any failure fails the test. */
#pragma once

#include <stdarg.h>

#include "base/str.h"

/* Calls `release(item)` at the end of the test, the latest first. */
void scratch_defer(void (*release)(void *), void *item);
void scratch_release(void);

/* Zeroed. */
void *scratch_bytes(size_t size);
const char *scratch_text(struct str text);
const char *scratch_printf(const char *format, ...) PRINTF_LIKE(1, 2);
const char *scratch_vprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

const char *scratch_folder(void);

/* Writes a file, and the folders that lead to it, in scratch_folder. Returns its path. */
const char *scratch_file(const char *name, struct str bytes);

/* The path of a file in testdata/, such as "models/bert-script.onnx". */
const char *testdata_path(const char *name);
struct str scratch_read(const char *path);
