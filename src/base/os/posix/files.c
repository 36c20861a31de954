#include "base/os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

_Static_assert(OS_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

const bool OS_HAS_DRIVES = false;

#ifdef __APPLE__
const bool OS_IGNORES_CASE = true;
#define st_mtim st_mtimespec
#else
const bool OS_IGNORES_CASE = false;
#endif

static enum os_kind kind_of(mode_t mode)
{
    if (S_ISREG(mode))
        return OS_REGULAR;
    if (S_ISDIR(mode))
        return OS_FOLDER;
    return S_ISLNK(mode) ? OS_LINK : OS_SPECIAL;
}

static bool convert(const struct stat *status, struct os_status *out_status)
{
    *out_status = (struct os_status){
        .kind = kind_of(status->st_mode),
        .id = {(uint64_t)status->st_dev, status->st_ino},
        .size = status->st_size,
        .modified = (uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec,
        .hard_links = status->st_nlink,
        .permissions = status->st_mode & 0777,
    };
    return true;
}

bool os_status(const char *path, struct os_status *out_status)
{
    struct stat status;
    return stat(path, &status) == 0 && convert(&status, out_status);
}

bool os_link_status(const char *path, struct os_status *out_status)
{
    struct stat status;
    return lstat(path, &status) == 0 && convert(&status, out_status);
}

bool os_descriptor_status(int descriptor, struct os_status *out_status)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && convert(&status, out_status);
}

bool os_working_folder(char out_path[OS_PATH_SIZE])
{
    return getcwd(out_path, OS_PATH_SIZE) != NULL;
}

bool os_real_path(const char *path, char out_path[OS_PATH_SIZE])
{
#ifdef __APPLE__
    /* There /dev/fd holds no links. */
    if (path[0] == '/' && path_is_stream(path))
        return fcntl(path_descriptor(path), F_GETPATH, out_path) == 0;
#endif
    return realpath(path, out_path) != NULL;
}

bool os_link_target(const char *path, char out_target[OS_PATH_SIZE])
{
    ssize_t size = readlink(path, out_target, OS_PATH_SIZE - 1);
    out_target[size > 0 ? size : 0] = '\0';
    return size > 0;
}

int os_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

void os_close(int descriptor)
{
    close(descriptor);
}

int64_t os_read_at(int descriptor, void *buffer, size_t size, int64_t offset)
{
    ssize_t count = 0;
    do /* macOS refuses a larger read */
        count = pread(descriptor, buffer, size < INT_MAX ? size : INT_MAX, offset);
    while (count < 0 && errno == EINTR);
    return count;
}

struct os_folder *os_folder_open(const char *path)
{
    return (struct os_folder *)opendir(path);
}

bool os_folder_next(struct os_folder *folder, struct os_entry *out_entry)
{
    errno = 0;
    const struct dirent *entry = readdir((DIR *)folder);
    if (entry)
        *out_entry = (struct os_entry){
            entry->d_name, entry->d_type == DT_UNKNOWN ? OS_UNKNOWN : kind_of((mode_t)DTTOIF(entry->d_type))};
    return entry != NULL;
}

enum os_kind os_folder_follow(struct os_folder *folder, const char *name)
{
    struct stat status;
    return fstatat(dirfd((DIR *)folder), name, &status, 0) == 0 ? kind_of(status.st_mode) : OS_UNKNOWN;
}

void os_folder_close(struct os_folder *folder)
{
    if (folder)
        closedir((DIR *)folder);
}
