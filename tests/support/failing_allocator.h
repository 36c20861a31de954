/* Replaces the allocator of the test program that includes it, from one file only. */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

static long countdown; /* the allocation that brings it to 0 fails */

/* These run before the sanitizer has started. */
#define ALLOCATOR __attribute__((no_sanitize_address))

ALLOCATOR static bool next_fails(void)
{
    if (countdown <= 0 || --countdown > 0)
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);
void *REAL(memalign)(size_t alignment, size_t size);

ALLOCATOR void *malloc(size_t size)
{
    return next_fails() ? NULL : REAL(malloc)(size);
}

ALLOCATOR void *calloc(size_t count, size_t size)
{
    return next_fails() ? NULL : REAL(calloc)(count, size);
}

ALLOCATOR void *realloc(void *memory, size_t size)
{
    return next_fails() ? NULL : REAL(realloc)(memory, size);
}

ALLOCATOR void *aligned_alloc(size_t alignment, size_t size)
{
    return next_fails() ? NULL : REAL(memalign)(alignment, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
