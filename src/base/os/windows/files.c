#include "base/os/files.h"

#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include "base/hash.h"
#include "base/os/windows/native.h"
#include "base/path.h"

const bool OS_HAS_DRIVES = true;
const bool OS_IGNORES_CASE = true;

/* `size` is what the call that filled `wide` returned. */
static bool narrow_path(const wchar_t *wide, DWORD size, char out_path[OS_PATH_SIZE])
{
    if (size >= OS_PATH_SIZE)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (size == 0 || size >= OS_PATH_SIZE ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, out_path, OS_PATH_SIZE, NULL, NULL))
        return windows_fail();
    path_respell_windows(out_path);
    return true;
}

static bool handle_path(HANDLE handle, char out_path[OS_PATH_SIZE])
{
    wchar_t wide[OS_PATH_SIZE];
    return handle && narrow_path(wide, GetFinalPathNameByHandleW(handle, wide, OS_PATH_SIZE, 0), out_path);
}

static uint64_t digest(const void *bytes, size_t size)
{
    return hash_bytes((struct hash_key){0}, (struct str){bytes, size});
}

/* A file's number has 128 bits on ReFS. FAT has only the older call, and some network and cloud drives number no file.
 */
static bool identify(HANDLE handle, struct os_file_id *out_id)
{
    FILE_ID_INFO id;
    BY_HANDLE_FILE_INFORMATION old;
    char path[OS_PATH_SIZE];
    if (GetFileInformationByHandleEx(handle, FileIdInfo, &id, sizeof id) &&
        memcmp(&id.FileId, &(FILE_ID_128){0}, sizeof id.FileId) != 0)
        *out_id = (struct os_file_id){id.VolumeSerialNumber, digest(&id.FileId, sizeof id.FileId)};
    else if (GetFileInformationByHandle(handle, &old) && (old.nFileIndexHigh || old.nFileIndexLow))
        *out_id = (struct os_file_id){old.dwVolumeSerialNumber, (uint64_t)old.nFileIndexHigh << 32 | old.nFileIndexLow};
    else if (handle_path(handle, path))
        *out_id = (struct os_file_id){0, digest(path, strlen(path))};
    else
        return false;
    return true;
}

static bool handle_status(HANDLE handle, struct os_status *out_status)
{
    FILE_STANDARD_INFO standard;
    FILE_BASIC_INFO times = {0};
    struct os_file_id id;
    if (!handle)
        return false;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *out_status = (struct os_status){.kind = OS_SPECIAL};
        return true;
    }
    if (!GetFileInformationByHandleEx(handle, FileStandardInfo, &standard, sizeof standard) || !identify(handle, &id))
        return windows_fail();
    /* A stream that is open only for writing may not tell these, and nothing needs them of it. */
    GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    *out_status = (struct os_status){
        .kind = standard.Directory ? OS_FOLDER : OS_REGULAR,
        .id = id,
        .size = standard.EndOfFile.QuadPart,
        .modified = (uint64_t)times.LastWriteTime.QuadPart,
        .hard_links = standard.NumberOfLinks,
    };
    return true;
}

/* Such as NUL, COM1 or a named pipe, on which even opening has an effect. */
static bool is_device(const wchar_t *path)
{
    return wcsncmp(path, L"\\\\.\\", 4) == 0;
}

static bool path_status(const char *path, DWORD flags, struct os_status *out_status)
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (windows_stream(path) >= 0)
        return os_descriptor_status(windows_stream(path), out_status);
    if (!windows_path(path, wide))
        return false;
    if (is_device(wide)) {
        *out_status = (struct os_status){.kind = OS_SPECIAL};
        return true;
    }
    HANDLE handle = windows_open(wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
    FILE_ATTRIBUTE_TAG_INFO tag;
    bool ok = handle_status(handle, out_status);
    /* Other reparse points, such as the files of OneDrive, stand for themselves. */
    if (ok && flags && GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
        tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag.ReparseTag))
        out_status->kind = OS_LINK;
    if (handle)
        CloseHandle(handle);
    return ok;
}

bool os_status(const char *path, struct os_status *out_status)
{
    return path_status(path, 0, out_status);
}

bool os_link_status(const char *path, struct os_status *out_status)
{
    return path_status(path, FILE_FLAG_OPEN_REPARSE_POINT, out_status);
}

bool os_descriptor_status(int descriptor, struct os_status *out_status)
{
    return handle_status(windows_handle(descriptor), out_status);
}

bool os_working_folder(char out_path[OS_PATH_SIZE])
{
    wchar_t wide[OS_PATH_SIZE];
    char real[OS_PATH_SIZE];
    if (!narrow_path(wide, GetCurrentDirectoryW(OS_PATH_SIZE, wide), out_path))
        return false;
    /* After `cd MODELS`, fingerprints must still say "models". */
    if (os_real_path(out_path, real) && str_is_any_case(str_from(real), out_path))
        memcpy(out_path, real, strlen(real) + 1);
    return true;
}

bool os_real_path(const char *path, char out_path[OS_PATH_SIZE])
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (windows_stream(path) >= 0)
        return handle_path(windows_handle(windows_stream(path)), out_path);
    if (!windows_path(path, wide))
        return false;
    errno = ENXIO;
    HANDLE handle =
        is_device(wide) ? NULL : windows_open(wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    bool ok = handle_path(handle, out_path);
    if (handle)
        CloseHandle(handle);
    return ok;
}

bool os_link_target(const char *path, char out_target[OS_PATH_SIZE])
{
    struct os_status status = {0};
    out_target[0] = '\0';
    return os_link_status(path, &status) && status.kind == OS_LINK;
}

int os_open_to_read(const char *path)
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (windows_stream(path) >= 0)
        return _dup(windows_stream(path));
    return windows_path(path, wide) ? windows_descriptor(windows_open(wide, GENERIC_READ, OPEN_EXISTING, 0)) : -1;
}

void os_close(int descriptor)
{
    _close(descriptor);
}

int64_t os_read_at(int descriptor, void *buffer, size_t size, int64_t offset)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    if (ReadFile(windows_handle(descriptor), buffer, (DWORD)MIN(size, INT_MAX), &count, &place) ||
        GetLastError() == ERROR_HANDLE_EOF)
        return count;
    windows_fail();
    return -1;
}

struct os_folder {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool is_fresh; /* `found` is yet to be given out */
    char name[MAX_PATH * 3];
    char path[];
};

struct os_folder *os_folder_open(const char *path)
{
    wchar_t pattern[WIDE_PATH_SIZE];
    struct os_folder *folder = windows_path(path, pattern) ? malloc(sizeof *folder + strlen(path) + 1) : NULL;
    if (!folder)
        return NULL;
    memcpy(folder->path, path, strlen(path) + 1);
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    folder->search = FindFirstFileW(pattern, &folder->found);
    folder->is_fresh = folder->search != INVALID_HANDLE_VALUE;
    if (folder->is_fresh || GetLastError() == ERROR_FILE_NOT_FOUND) /* an empty drive has not even "." */
        return folder;
    windows_fail();
    free(folder);
    return NULL;
}

bool os_folder_next(struct os_folder *folder, struct os_entry *out_entry)
{
    const WIN32_FIND_DATAW *found = &folder->found;
    errno = 0;
    if (folder->search == INVALID_HANDLE_VALUE)
        return false;
    if (!folder->is_fresh && !FindNextFileW(folder->search, &folder->found))
        return GetLastError() != ERROR_NO_MORE_FILES && windows_fail();
    folder->is_fresh = false;
    *out_entry = (struct os_entry){folder->name, OS_REGULAR};
    if (found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
        out_entry->kind = OS_UNKNOWN;
    else if (found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        out_entry->kind = OS_FOLDER;
    return WideCharToMultiByte(CP_UTF8, 0, found->cFileName, -1, folder->name, sizeof folder->name, NULL, NULL) ||
           windows_fail();
}

enum os_kind os_folder_follow(struct os_folder *folder, const char *name)
{
    char path[OS_PATH_SIZE];
    struct os_status status = {0};
    return snprintf(path, sizeof path, "%s/%s", folder->path, name) < OS_PATH_SIZE && os_status(path, &status)
               ? status.kind
               : OS_UNKNOWN;
}

void os_folder_close(struct os_folder *folder)
{
    if (folder && folder->search != INVALID_HANDLE_VALUE)
        FindClose(folder->search);
    free(folder);
}
