#include "support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/test.h"

struct deferred {
    struct deferred *next;
    void (*release)(void *);
    void *item;
};

static struct deferred *latest;
static char *folder;

void scratch_defer(void (*release)(void *), void *item)
{
    struct deferred *entry = malloc(sizeof(*entry));
    REQUIRE(entry, "out of memory");
    *entry = (struct deferred){latest, release, item};
    latest = entry;
}

void scratch_release(void)
{
    while (latest) {
        struct deferred *entry = latest;
        latest = entry->next;
        entry->release(entry->item);
        free(entry);
    }
}

void *scratch_bytes(size_t size)
{
    void *bytes = calloc(size ? size : 1, 1);
    REQUIRE(bytes, "out of memory");
    scratch_defer(free, bytes);
    return bytes;
}

const char *scratch_text(struct str text)
{
    char *copy = scratch_bytes(text.size + 1);
    return text.size ? memcpy(copy, text.data, text.size) : copy;
}

const char *scratch_vprintf(const char *format, va_list arguments)
{
    char *text = NULL;
    REQUIRE(vasprintf(&text, format, arguments) >= 0, "out of memory");
    scratch_defer(free, text);
    return text;
}

const char *scratch_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = scratch_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    folder = NULL;
}

const char *scratch_folder(void)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = mkdtemp((char *)scratch_printf("%s/onnx-audit-XXXXXX", parent ? parent : "/tmp"));
        REQUIRE(folder, "cannot make a temporary folder");
        scratch_defer(remove_folder, folder);
    }
    return folder;
}

const char *scratch_file(const char *name, struct str bytes)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(scratch_printf("%s/%.*s", scratch_folder(), (int)(slash - name), name), 0700);
    const char *path = scratch_printf("%s/%s", scratch_folder(), name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file, "cannot create %s", path);
    bool written = bytes.size == 0 || fwrite(bytes.data, bytes.size, 1, file) == 1;
    REQUIRE(fclose(file) == 0 && written, "cannot write %s", path);
    return path;
}

const char *testdata_path(const char *name)
{
    return scratch_printf("%s/testdata/%s", SOURCE_ROOT, name);
}

struct str scratch_read(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fstat(fileno(file), &status) == 0, "cannot open %s", path);
    char *bytes = scratch_bytes((size_t)status.st_size + 1);
    size_t size = fread(bytes, 1, (size_t)status.st_size, file);
    REQUIRE(fclose(file) == 0 && size == (size_t)status.st_size, "cannot read %s", path);
    return (struct str){bytes, size};
}
