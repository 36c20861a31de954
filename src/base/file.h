/* Opening and reading files that may be anything: a FIFO, a device, or far too large. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/os/files.h"

/* Through links or not. A failure sets errno. */
bool file_exists(const char *path);

/* A descriptor of a regular file, through links or not; else -1 with errno set (EISDIR, or ENXIO for a special
 * file, which is never opened). */
int file_open_regular(const char *path, struct os_status *out_status);

/* The path of `name` in `folder`; NULL if there is none. A broken link counts, so that opening it ends in an error. */
const char *file_entry_in(struct arena *arena, const char *folder, const char *name);

/* The base that path_absolute needs for `path`: the working folder, which is not asked for if "/" will do. */
bool file_base_for(const char *path, char out_base[OS_PATH_SIZE], oxa_error *error);

/* Why file_open_regular failed, in words. Valid to the end of the enclosing block. */
const char *file_failure_text(int number, char *space, size_t size);
#define FILE_FAILURE_TEXT(number) file_failure_text(number, (char[96]){0}, 96)

/* Reads until `size` bytes or the end of the file. The count read, or -1 with errno set. */
int64_t file_read_at(int descriptor, void *buffer, size_t size, int64_t offset);

/* The first bytes of a regular file, at most `size`. The count read, or -1. */
int64_t file_read_head(const char *path, void *buffer, size_t size);

/* A whole regular file of at most `limit` bytes, NUL-terminated. The error names the path. */
bool file_read_all(struct arena *arena, const char *path, size_t limit, struct str *out_bytes, oxa_error *error);
