#include "base/os/windows/native.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

#include "base/path.h"

static const struct {
    DWORD code;
    int number;
} ERRORS[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_BAD_PATHNAME, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_INVALID_HANDLE, EBADF},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_PIPE_NOT_CONNECTED, EPIPE},
    {ERROR_CANT_RESOLVE_FILENAME, ELOOP},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
};

bool windows_fail(void)
{
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(ERRORS); i++) {
        if (ERRORS[i].code == code)
            errno = ERRORS[i].number;
    }
    return false;
}

bool windows_path(const char *path, wchar_t out_path[WIDE_PATH_SIZE])
{
    wchar_t given[OS_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, strcmp(path, "/dev/null") == 0 ? "NUL" : path, -1, given,
                             OS_PATH_SIZE))
        return windows_fail();
    DWORD size = GetFullPathNameW(given, OS_PATH_SIZE, out_path, NULL);
    if (size == 0 || size >= OS_PATH_SIZE) {
        errno = size ? ENAMETOOLONG : ENOENT;
        return false;
    }
    bool is_share = out_path[0] == L'\\';
    if (size + wcslen(L"\\*") < MAX_PATH || (is_share && wcschr(L".?", out_path[2]) && out_path[3] == L'\\'))
        return true;
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wmemmove(out_path + wcslen(prefix), out_path + is_share, size + 1 - is_share);
    wmemcpy(out_path, prefix, wcslen(prefix));
    return true;
}

void *windows_open(const wchar_t *path, unsigned long access, unsigned long disposition, unsigned long flags)
{
    HANDLE handle = CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, disposition,
                                flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    windows_fail();
    return NULL;
}

int windows_descriptor(void *handle)
{
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
    if (handle && descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

void *windows_handle(int descriptor)
{
    intptr_t handle = _get_osfhandle(descriptor);
    if (handle != -1 && handle != -2) /* a standard stream that the process was not given */
        return (HANDLE)handle;        // NOLINT(performance-no-int-to-ptr)
    errno = EBADF;
    return NULL;
}

int windows_stream(const char *path)
{
    int descriptor = path[0] == '/' ? path_descriptor(path) : -1;
    return descriptor <= OS_ERRORS ? descriptor : -1;
}
