#include "cli/io/output_file.h"

#include <errno.h>

#include "base/hash.h"
#include "base/os/program.h"
#include "base/path.h"
#include "cli/io/terminal.h"

/* The files whose temporaries a signal must remove. Changed only while no other thread runs. */
static struct output_file *volatile pending;

static void remove_temporaries(void)
{
    for (const struct output_file *file = pending; file; file = file->next_pending)
        os_remove(file->temporary);
}

static void add_pending(struct output_file *file)
{
    if (!pending)
        os_on_interrupt(remove_temporaries);
    file->next_pending = pending;
    pending = file;
}

static void drop_pending(const struct output_file *file)
{
    for (struct output_file *volatile *link = &pending; *link; link = &(*link)->next_pending) {
        if (*link == file) {
            *link = file->next_pending;
            return;
        }
    }
}

static int write_bytes(void *context, const char *bytes, size_t size)
{
    const struct output_file *file = context;
    if (!file->temporary)
        progress_erase();
    return os_write(file->descriptor, bytes, size);
}

static int open_temporary(struct output_file *file, const char *path, const struct os_status *existing)
{
    char real_path[OS_PATH_SIZE];
    file->final = existing && os_real_path(path, real_path) ? arena_copy(&file->arena, str_from(real_path)).data : path;
    const char *temporary = arena_printf(&file->arena, "%s/.onnx-audit-%08x.tmp",
                                         path_folder(&file->arena, file->final), (unsigned)hash_random_key().low);
    errno = ENOMEM;
    int descriptor = file->arena.failed ? -1 : os_create(temporary, existing);
    if (descriptor < 0)
        return -1;
    file->temporary = temporary;
    add_pending(file);
    return descriptor;
}

bool output_file_open(struct output_file *file, const char *path)
{
    *file = (struct output_file){.sink = {.write = write_bytes, .context = file},
                                 .name = path ? path : "standard output",
                                 .descriptor = OS_OUTPUT};
    if (!path)
        return true;
    bool exists = os_status(path, &file->found);
    if (exists && (path_is_stream(path) || file->found.kind != OS_REGULAR))
        file->descriptor = os_open_to_append(path);
    else
        file->descriptor = open_temporary(file, path, exists ? &file->found : NULL);
    if (file->descriptor >= 0)
        return true;
    int number = errno;
    arena_free(&file->arena);
    return refuse("cannot write %s: %s", path, number == ENOENT ? "its folder does not exist" : ERRNO_TEXT(number));
}

void output_file_abandon(struct output_file *file)
{
    if (file->temporary)
        os_remove(file->temporary);
    drop_pending(file);
    if (file->descriptor != OS_OUTPUT)
        os_close(file->descriptor);
    sink_free(&file->sink);
    arena_free(&file->arena);
}

static bool is_as_found(const struct output_file *file)
{
    const struct os_status *found = &file->found;
    struct os_status now;
    if (!os_status(file->final, &now))
        return found->kind == OS_UNKNOWN;
    return now.id.inode == found->id.inode && now.size == found->size && now.modified == found->modified;
}

/* Returns 0, or an errno value: ECANCELED for an update that came too late. The lock is on the folder, since the file
 * may not exist, and is replaced. */
static int replace(struct output_file *file)
{
    if (!file->is_update)
        return os_rename(file->temporary, file->final) ? 0 : errno;
    struct os_lock lock = os_lock_folder(path_folder(&file->arena, file->final));
    int failure = is_as_found(file) ? 0 : ECANCELED;
    if (!failure && !os_rename(file->temporary, file->final))
        failure = errno;
    os_unlock_folder(lock);
    return failure;
}

bool output_file_commit(struct output_file *file)
{
    oxa_error error;
    if (sink_flush(&file->sink, &error) && file->temporary)
        file->sink.failure = os_sync(file->descriptor) ? replace(file) : errno;
    bool ok = sink_flush(&file->sink, &error);
    if (!ok)
        complain("cannot write %s: %s", file->name,
                 file->is_update && file->sink.failure == ECANCELED
                     ? "it changed during this run, and is left as it is; run the command again"
                     : error.message);
    output_file_abandon(file); /* a temporary that was renamed is gone already */
    return ok;
}
