/* The system's files and folders. A path is UTF-8 on Windows and any bytes elsewhere. A call that fails is false, NULL
 * or -1, and sets errno, on Windows too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    OS_PATH_SIZE = 4096
};

enum os_stream {
    OS_INPUT,
    OS_OUTPUT,
    OS_ERRORS
};

/* Whether a path may start with a drive or a share, and have backslashes between its folders. */
extern const bool OS_HAS_DRIVES;

/* Whether "A.json" and "a.json" are one file, on the system's usual disks. */
extern const bool OS_IGNORES_CASE;

enum os_kind {
    OS_UNKNOWN,
    OS_REGULAR,
    OS_FOLDER,
    OS_LINK,   /* symbolic, or a junction */
    OS_SPECIAL /* a pipe, a terminal or a device */
};

/* The same for every path and link to one file. Zeroed for none. */
struct os_file_id {
    uint64_t device, inode;
};

/* The device may be unknown, as that of a redirected stream is under Wine. */
static inline bool os_is_same_file(struct os_file_id a, struct os_file_id b)
{
    return a.inode && a.inode == b.inode && (a.device == b.device || !a.device || !b.device);
}

struct os_status {
    enum os_kind kind;
    struct os_file_id id;
    int64_t size;
    uint64_t modified; /* only to be compared with another */
    uint64_t hard_links;
    unsigned permissions;
};

/* Of what the path leads to; of a link itself; of an open file. A failure leaves the status alone. */
bool os_status(const char *path, struct os_status *out_status);
bool os_link_status(const char *path, struct os_status *out_status);
bool os_descriptor_status(int descriptor, struct os_status *out_status);

/* Absolute, and with forward slashes. The real path has no link in it. */
bool os_working_folder(char out_path[OS_PATH_SIZE]);
bool os_real_path(const char *path, char out_path[OS_PATH_SIZE]);

/* False if it is no link. Windows gives "" for the target. */
bool os_link_target(const char *path, char out_target[OS_PATH_SIZE]);

/* A descriptor. It does not wait for a pipe's writer. */
int os_open_to_read(const char *path);
void os_close(int descriptor);

/* At most `size` bytes, and 0 at the end of the file. Threads may share the descriptor. */
int64_t os_read_at(int descriptor, void *buffer, size_t size, int64_t offset);

/* A folder being listed, in no order, and perhaps with "." and "..". */
struct os_folder;

struct os_entry {
    const char *name;  /* valid until the next call */
    enum os_kind kind; /* a link is not followed; OS_UNKNOWN if the listing does not tell */
};

struct os_folder *os_folder_open(const char *path);

/* At the end it is false, and errno is 0. */
bool os_folder_next(struct os_folder *folder, struct os_entry *out_entry);

/* What an entry leads to; OS_UNKNOWN for a broken link. */
enum os_kind os_folder_follow(struct os_folder *folder, const char *name);

/* It may be NULL. */
void os_folder_close(struct os_folder *folder);
