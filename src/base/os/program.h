/* What only the program asks of the system: its arguments and streams, and the writing of files. Paths and failures are
 * as in files.h. */
#pragma once

#include "base/os/files.h"

/* The first call of main. After it the arguments are text as paths are, the standard streams are binary, a terminal
 * takes UTF-8 and colours, and a closed pipe or a full quota is a failed write like any other. */
bool os_start_program(int *argc, char ***argv);

/* How many this process may use. */
int os_processor_count(void);

bool os_is_terminal(int descriptor);

/* From now on, nothing printed on stderr goes anywhere. */
bool os_silence_errors(void);

/* Has Ctrl-C, or a request to end, call `clean_up` before it ends the process. That may only call os_remove. */
void os_on_interrupt(void (*clean_up)(void));

/* At most `size` bytes, and 0 at the end of the stream. Waits for them. */
int64_t os_read(int descriptor, void *buffer, size_t size);

/* Writes everything. Returns 0, or an errno value. */
int os_write(int descriptor, const char *bytes, size_t size);

bool os_is_at_start(int descriptor);

/* Another descriptor of the same open file. */
int os_duplicate(int descriptor);

/* A file without a name. On disk if possible, so that memory does not grow with it. */
int os_open_spool(void);

/* Makes `stream` a descriptor of the spool, at its start. */
bool os_replace_stream(int stream, int spool);

int os_open_to_append(const char *path);

/* A file that did not exist, which may be renamed or removed while it is open. It gets the permissions of `like`,
 * unless that is NULL; on Windows, those that its folder hands down. */
int os_create(const char *path, const struct os_status *like);

/* Waits until what was written is on the disk. */
bool os_sync(int descriptor);

/* Replaces `to` in one step. */
bool os_rename(const char *from, const char *to);
void os_remove(const char *path);

/* Waits until no other run of the program holds the folder. Where that cannot be had, the lock holds nothing. */
struct os_lock {
    int descriptor;
    void *handle;
};

struct os_lock os_lock_folder(const char *path);
void os_unlock_folder(struct os_lock lock);
