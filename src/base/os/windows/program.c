#include "base/os/program.h"

#include <corecrt_startup.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include "base/hash.h"
#include "base/os/windows/native.h"

/* The console outlives the program, so it is left as it was found. */
static struct {
    UINT code_page; /* 0 if no stream is a console */
    HANDLE handles[OS_ERRORS + 1];
    DWORD modes[OS_ERRORS + 1];
} console;

static void (*volatile on_interrupt)(void);

static void restore_console(void)
{
    for (int stream = OS_ERRORS; stream >= OS_OUTPUT; stream--) {
        if (console.handles[stream])
            SetConsoleMode(console.handles[stream], console.modes[stream]);
    }
    if (console.code_page)
        SetConsoleOutputCP(console.code_page);
}

static void prepare_console(int stream)
{
    HANDLE handle = windows_handle(stream);
    if (!GetConsoleMode(handle, &console.modes[stream]))
        return;
    console.handles[stream] = handle;
    console.code_page = console.code_page ? console.code_page : GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(handle, console.modes[stream] | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* False, so that the system goes on to end the process. */
static BOOL WINAPI interrupt(DWORD event)
{
    (void)event;
    if (on_interrupt)
        on_interrupt();
    restore_console();
    return FALSE;
}

/* Those of main are in the user's code page, which lacks most characters. These last as long as the process. */
static bool read_arguments(int *argc, char ***argv)
{
    char **words =
        _configure_wide_argv(_crt_argv_unexpanded_arguments) == 0 ? calloc((size_t)__argc + 1, sizeof *words) : NULL;
    if (!words)
        return false;
    *argc = __argc;
    *argv = words;
    for (int i = 0; i < __argc; i++) {
        size_t size = wcslen(__wargv[i]) * 3 + 1;
        words[i] = malloc(size);
        if (!words[i] || !WideCharToMultiByte(CP_UTF8, 0, __wargv[i], -1, words[i], (int)size, NULL, NULL))
            return false;
    }
    return true;
}

/* A program with a window gives its child no standard streams. As on POSIX, each is then open, but of no use. */
static bool hold_closed_stream(int stream)
{
    int descriptor = windows_descriptor(windows_open(L"NUL", 0, OPEN_EXISTING, 0));
    return descriptor == stream || (descriptor >= 0 && _dup2(descriptor, stream) == 0 && _close(descriptor) == 0);
}

bool os_start_program(int *argc, char ***argv)
{
    for (int stream = OS_INPUT; stream <= OS_ERRORS; stream++) {
        if (!windows_handle(stream) && !hold_closed_stream(stream))
            return false;
        _setmode(stream, _O_BINARY);
    }
    prepare_console(OS_OUTPUT);
    prepare_console(OS_ERRORS);
    SetConsoleCtrlHandler(interrupt, TRUE);
    return atexit(restore_console) == 0 && read_arguments(argc, argv);
}

int os_processor_count(void)
{
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    return GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own ? __builtin_popcountll(own) : 1;
}

/* _isatty is true of NUL too. */
bool os_is_terminal(int descriptor)
{
    DWORD mode = 0;
    return GetConsoleMode(windows_handle(descriptor), &mode);
}

bool os_silence_errors(void)
{
    return freopen("NUL", "w", stderr) != NULL;
}

void os_on_interrupt(void (*clean_up)(void))
{
    on_interrupt = clean_up;
}

int64_t os_read(int descriptor, void *buffer, size_t size)
{
    return _read(descriptor, buffer, (unsigned)MIN(size, INT_MAX));
}

int os_write(int descriptor, const char *bytes, size_t size)
{
    for (DWORD count = 0; size; bytes += count, size -= count) {
        if (!WriteFile(windows_handle(descriptor), bytes, (DWORD)MIN(size, INT_MAX), &count, NULL)) {
            windows_fail();
            return errno;
        }
    }
    return 0;
}

bool os_is_at_start(int descriptor)
{
    return _telli64(descriptor) == 0;
}

int os_duplicate(int descriptor)
{
    return _dup(descriptor);
}

int os_open_spool(void)
{
    wchar_t path[MAX_PATH + 64];
    DWORD size = GetTempPathW(MAX_PATH + 1, path);
    errno = ENOENT;
    if (size == 0 || size > MAX_PATH)
        return -1;
    (void)swprintf(path + size, COUNT_OF(path) - size, L"onnx-audit-%016llx", hash_random_key().low);
    return windows_descriptor(windows_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
}

bool os_replace_stream(int stream, int spool)
{
    return _lseeki64(spool, 0, SEEK_SET) == 0 && _dup2(spool, stream) == 0;
}

/* What is neither a stream nor a regular file has no end to seek. */
int os_open_to_append(const char *path)
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (windows_stream(path) >= 0)
        return _dup(windows_stream(path));
    return windows_path(path, wide) ? windows_descriptor(windows_open(wide, GENERIC_WRITE, OPEN_EXISTING, 0)) : -1;
}

int os_create(const char *path, const struct os_status *like)
{
    wchar_t wide[WIDE_PATH_SIZE];
    (void)like;
    return windows_path(path, wide) ? windows_descriptor(windows_open(wide, GENERIC_WRITE, CREATE_NEW, 0)) : -1;
}

bool os_sync(int descriptor)
{
    return FlushFileBuffers(windows_handle(descriptor)) || windows_fail();
}

bool os_rename(const char *from, const char *to)
{
    wchar_t wide_from[WIDE_PATH_SIZE];
    wchar_t wide_to[WIDE_PATH_SIZE];
    return windows_path(from, wide_from) && windows_path(to, wide_to) &&
           (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || windows_fail());
}

void os_remove(const char *path)
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (windows_path(path, wide))
        DeleteFileW(wide);
}

/* A folder cannot be locked, so a mutex is named after it. */
struct os_lock os_lock_folder(const char *path)
{
    struct os_status status = {0};
    char name[64];
    os_status(path, &status);
    (void)snprintf(name, sizeof name, "Global\\onnx-audit-%" PRIx64 "-%" PRIx64, status.id.device, status.id.inode);
    struct os_lock lock = {.handle = CreateMutexA(NULL, FALSE, name)};
    if (lock.handle)
        WaitForSingleObject(lock.handle, INFINITE);
    return lock;
}

void os_unlock_folder(struct os_lock lock)
{
    if (lock.handle) {
        ReleaseMutex(lock.handle);
        CloseHandle(lock.handle);
    }
}
