#include "base/os/runtime.h"

#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#else
#include <malloc.h>
#endif

bool os_random(void *bytes, size_t size)
{
#ifdef __linux__
    return getrandom(bytes, size, GRND_NONBLOCK) == (ssize_t)size;
#else
    return getentropy(bytes, size) == 0;
#endif
}

void *os_allocate_aligned(size_t alignment, size_t size)
{
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

/* The advice covers every page of the block, since realloc cannot move a mapping that is advised in part. */
void os_advise_huge_pages(void *block)
{
#ifdef MADV_HUGEPAGE
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    (void)madvise((char *)block - before, before + malloc_usable_size(block), MADV_HUGEPAGE);
#else
    (void)block;
#endif
}

bool os_parse_real(const char *text, char **out_end, double *out_real)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    *out_real = strtod_l(text, out_end, plain);
    freelocale(plain);
    return true;
}

const char *os_error_text(int number, char *space, size_t size)
{
#ifdef __GLIBC__
    return strerror_r(number, space, size);
#else
    return strerror_r(number, space, size) == 0 ? space : "unknown error";
#endif
}
