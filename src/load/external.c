/* External data files: found, and checked to be safe to open, once each. Only their heads are read. */
#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "load/loader.h"
#include "load/pointer_file.h"

/* A similar name is only a hint: it is sought for a model's first few missing files, and in small folders. */
enum {
    SEARCHED_MISSING_FILES = 4,
    SEARCHED_ENTRIES = 100
};

struct examination {
    struct model *model;
    const char *folder;             /* as given */
    char real_folder[OS_PATH_SIZE]; /* the same, resolved */
    const char *resolved_folder;    /* of the model's own resolved path */
    struct interner identities;
    VEC(uint32_t) first_locations; /* by identity */
    int missing;
};

static enum data_file_state judge_location(struct str location)
{
    if (location.size == 0)
        return DATA_FILE_NO_LOCATION;
    if (memchr(location.data, '\0', location.size))
        return DATA_FILE_NUL;
    char drive = ascii_lower(location.data[0]);
    bool has_drive = drive >= 'a' && drive <= 'z' &&
                     (str_starts_with(str_after(location, 1), ":/") || str_starts_with(str_after(location, 1), ":\\"));
    if (location.data[0] == '/' || has_drive)
        return DATA_FILE_ABSOLUTE;
    if (str_contains(location, "\\"))
        return DATA_FILE_BACKSLASH;
    for (struct str component; str_split(&location, '/', &component);) {
        if (str_is(component, ".."))
            return DATA_FILE_CLIMBS;
    }
    return DATA_FILE_OK;
}

static const char *similar_file(struct examination *examination, const char *path)
{
    struct arena *arena = &examination->model->arena;
    const char *slash = strrchr(path, '/');
    struct os_folder *folder =
        examination->missing++ < SEARCHED_MISSING_FILES ? os_folder_open(path_folder(arena, path)) : NULL;
    if (!folder) {
        arena->failed |= errno == ENOMEM;
        return NULL;
    }
    const char *best = NULL;
    size_t best_distance = 3;
    int entries = 0;
    for (struct os_entry entry; ++entries <= SEARCHED_ENTRIES && os_folder_next(folder, &entry);) {
        struct spelling spelling = {.typed = str_from(slash ? slash + 1 : path)};
        spelling_offer(&spelling, entry.name);
        if (spelling.nearest && (spelling.distance < best_distance ||
                                 (best && spelling.distance == best_distance && strcmp(entry.name, best) < 0))) {
            best = arena_copy(arena, str_from(entry.name)).data;
            best_distance = spelling.distance;
        }
    }
    os_folder_close(folder);
    return best && entries <= SEARCHED_ENTRIES
               ? arena_printf(arena, "the nearest name there is '%s'", SHOWN(str_from(best)))
               : NULL;
}

static void fail_file(struct examination *examination, struct data_file *file, const char *path)
{
    int number = errno;
    examination->model->arena.failed |= number == ENOMEM;
    file->state = number == ENOENT || number == ENOTDIR ? DATA_FILE_MISSING : DATA_FILE_UNREADABLE;
    file->detail = file->state == DATA_FILE_MISSING
                       ? missing_file_hint(path)
                       : arena_printf(&examination->model->arena, "%s", FILE_FAILURE_TEXT(number));
    if (!file->detail)
        file->detail = similar_file(examination, path);
}

static void find_same_file(struct examination *examination, struct data_file *file, const struct os_status *status)
{
    uint32_t id = intern(&examination->identities, BYTES_OF(status->id));
    if (id < examination->first_locations.count)
        file->same_as = examination->first_locations.items[id];
    else if (id == NO_INDEX || !VEC_PUSH(&examination->first_locations, file->same_as))
        examination->model->arena.failed = true;
}

static void examine_contents(struct examination *examination, struct data_file *file, const char *real_path)
{
    struct arena *arena = &examination->model->arena;
    struct os_status status;
    char head[HEAD_SIZE];
    char space[POINTER_TEXT_SIZE];
    int descriptor = file_open_regular(real_path, &status);
    int64_t size = descriptor < 0 ? -1 : file_read_at(descriptor, head, sizeof head, 0);
    if (size < 0)
        fail_file(examination, file, real_path);
    if (descriptor >= 0)
        os_close(descriptor);
    if (size < 0)
        return;
    const char *pointer = pointer_text((struct str){head, (size_t)size}, space);
    if (pointer) {
        file->state = DATA_FILE_POINTER;
        file->detail = arena_printf(arena, "it is %s", pointer);
        return;
    }
    find_same_file(examination, file, &status);
    file->path = arena_copy(arena, str_from(real_path)).data;
    file->size = status.size;
    if (!file->portability && status.hard_links > 1)
        file->portability = "has several hard links";
}

static void examine(struct examination *examination, struct data_file *file)
{
    struct arena *arena = &examination->model->arena;
    struct str location = model_name(examination->model, file->location);
    file->state = judge_location(location);
    if (file->state == DATA_FILE_OK && !examination->folder)
        file->state = DATA_FILE_NO_FOLDER;
    if (file->state != DATA_FILE_OK)
        return;
    char real_path[OS_PATH_SIZE];
    const char *path = path_join(arena, examination->folder, location.data);
    if (!os_real_path(path, real_path)) {
        fail_file(examination, file, path);
        return;
    }
    if (!path_is_within(examination->real_folder, real_path) &&
        !path_is_within(examination->resolved_folder, real_path)) {
        file->state = DATA_FILE_ESCAPES;
        return;
    }
    const char *written = path_absolute(arena, examination->real_folder, location.data);
    if (strcmp(real_path, written) != 0)
        file->portability = OS_IGNORES_CASE && str_is_any_case(str_from(real_path), written)
                                ? "is in another case than the file's name"
                                : "is reached through a symbolic link";
    else if (str_contains(location, ".."))
        file->portability = "has '..' in its name";
    examine_contents(examination, file, real_path);
}

bool examine_data_files(struct model *model, const char *folder, const char *model_path, oxa_error *error)
{
    if (model->data_files.count == 0)
        return !model->arena.failed || error_no_memory(error);
    struct examination examination = {.model = model, .folder = folder};
    char real_model[OS_PATH_SIZE];
    if (folder &&
        (!os_real_path(folder, examination.real_folder) || (model_path && !os_real_path(model_path, real_model)))) {
        int number = errno;
        if (number == ENOMEM || model->arena.failed)
            return error_no_memory(error);
        return error_set(error, OXA_IO_ERROR, "cannot look for external data in '%s': %s", SHOWN(str_from(folder)),
                         FILE_FAILURE_TEXT(number));
    }
    examination.resolved_folder =
        folder && model_path ? path_folder(&model->arena, real_model) : examination.real_folder;
    for (uint32_t i = 0; i < model->data_files.count && !model->arena.failed; i++)
        examine(&examination, &model->data_files.items[i]);
    interner_free(&examination.identities);
    VEC_FREE(&examination.first_locations);
    return !model->arena.failed || error_no_memory(error);
}
