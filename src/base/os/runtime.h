/* What the systems' C libraries each offer in their own way. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Secret bytes. False if the system has none to give at once. */
bool os_random(void *bytes, size_t size);

/* A block for free(). The alignment serves speed alone, and Windows does not grant it. */
void *os_allocate_aligned(size_t alignment, size_t size);

/* Asks for huge pages for a whole block of malloc, where the system has them. */
void os_advise_huge_pages(void *block);

/* strtod in the "C" locale. False without memory. */
bool os_parse_real(const char *text, char **out_end, double *out_real);

/* The text of an errno value; unlike strerror, safe on any thread. */
const char *os_error_text(int number, char *space, size_t size);
