#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("new21: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

uint64_t *allocate_lines(size_t words)
{
    enum { WORDS = CACHE_LINE / sizeof(uint64_t) };
    return checked(aligned_alloc(CACHE_LINE, (words + WORDS - 1) / WORDS * CACHE_LINE));
}

void *reallocate(void *array, size_t count, size_t size)
{
    return checked(reallocarray(array, count ? count : 1, size));
}

void *make_room(void *array, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return array;
    *capacity = 2 * count + 8;
    return reallocate(array, *capacity, size);
}
