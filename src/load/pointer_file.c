#include "load/pointer_file.h"

#include <stdio.h>

#include "base/file.h"
#include "base/number_text.h"

static const struct {
    const char *start;
    const char *tool;
    const char *before_size;
    const char *command;
} POINTERS[] = {
    {"version https://git-lfs.github.com/spec/", "Git LFS", "\nsize ", "git lfs pull"},
    {"version https://hawser.github.com/spec/", "Git LFS", "\nsize ", "git lfs pull"},
    {"version http://git-media.io/v/", "Git LFS", "\nsize ", "git lfs pull"},
    {"/annex/objects/", "git-annex", "-s", "git annex get"},
};

static bool find_size(struct str head, const char *before, int64_t *out_size)
{
    const char *found = str_find(head, before);
    if (!found)
        return false;
    struct str rest = str_after(head, (size_t)(found - head.data) + strlen(before));
    return str_to_count(str_take_digits(&rest), out_size);
}

const char *pointer_text(struct str head, char space[POINTER_TEXT_SIZE])
{
    head = str_after(head, str_starts_with(head, "\xef\xbb\xbf") ? 3 : 0);
    for (size_t i = 0; i < COUNT_OF(POINTERS); i++) {
        int64_t size = 0;
        if (!str_starts_with(head, POINTERS[i].start))
            continue;
        if (find_size(head, POINTERS[i].before_size, &size))
            (void)snprintf(space, POINTER_TEXT_SIZE, "a %s pointer to a %s file; run `%s`", POINTERS[i].tool,
                           BYTES_TEXT(size), POINTERS[i].command);
        else
            (void)snprintf(space, POINTER_TEXT_SIZE, "a %s pointer; run `%s`", POINTERS[i].tool, POINTERS[i].command);
        return space;
    }
    return NULL;
}

const char *missing_file_hint(const char *path)
{
    char other[OS_PATH_SIZE];
    bool is_link = os_link_target(path, other);
    if (is_link && strstr(other, "annex/objects/"))
        return "it is a git-annex link whose content is absent; run `git annex get`";
    if (is_link)
        return "it is a broken link, to no such file";
    if (snprintf(other, sizeof other, "%s.dvc", path) < (int)sizeof other && file_exists(other))
        return "no such file, but DVC tracks it; run `dvc pull`";
    return NULL;
}
