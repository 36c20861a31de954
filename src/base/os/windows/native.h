/* Between the program's paths, descriptors and errno values, and those of Windows. A handle is a `void *`. */
#pragma once

#include <stddef.h>

#include "base/os/files.h"

/* With room for the prefix of a long path, and for the "\*" of a listing. */
enum {
    WIDE_PATH_SIZE = OS_PATH_SIZE + 16
};

/* Sets errno from GetLastError, and is false. */
bool windows_fail(void);

/* Absolute, and in the form that may pass 260 characters if it needs to. */
bool windows_path(const char *path, wchar_t out_path[WIDE_PATH_SIZE]);

/* CreateFile, sharing the file with all. NULL on failure. */
void *windows_open(const wchar_t *path, unsigned long access, unsigned long disposition, unsigned long flags);

/* A descriptor that owns the handle; -1 for NULL. */
int windows_descriptor(void *handle);

/* The descriptor's handle, or NULL. */
void *windows_handle(int descriptor);

/* The descriptor that "/dev/stdin" and its like stand for, or -1. */
int windows_stream(const char *path);
