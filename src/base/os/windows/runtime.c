#define _CRT_RAND_S
#include "base/os/runtime.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

bool os_random(void *bytes, size_t size)
{
    unsigned word = 0;
    for (size_t done = 0; done < size; done += sizeof word) {
        if (rand_s(&word) != 0)
            return false;
        memcpy((char *)bytes + done, &word, size - done < sizeof word ? size - done : sizeof word);
    }
    return true;
}

void *os_allocate_aligned(size_t alignment, size_t size)
{
    (void)alignment;
    return malloc(size);
}

void os_advise_huge_pages(void *block)
{
    (void)block;
}

bool os_parse_real(const char *text, char **out_end, double *out_real)
{
    _locale_t plain = _create_locale(LC_ALL, "C");
    if (!plain)
        return false;
    *out_real = _strtod_l(text, out_end, plain);
    _free_locale(plain);
    return true;
}

const char *os_error_text(int number, char *space, size_t size)
{
    if (number == EBUSY)
        return "another program has it open";
    return strerror_s(space, size, number) == 0 ? space : "unknown error";
}
