/* Allocation that cannot fail. Requests are priced before they run, so running out of memory
 * ends the process, as it does inside GMP. Release with free(). */
#ifndef NEW21_BASE_ALLOC_H
#define NEW21_BASE_ALLOC_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed array. */
void *allocate(size_t count, size_t size);

enum { CACHE_LINE = 64 }; /* bytes */

/* Words that start a cache line, as vectors want them. They are not zeroed, and have their own
 * release. */
uint64_t *allocate_lines(size_t words);
void free_lines(uint64_t *words);

/* Resizes an array. What is added is not zeroed. */
void *reallocate(void *array, size_t count, size_t size);

/* Returns `array` with room for an element after the first `count`, and updates `capacity`. */
void *make_room(void *array, size_t count, size_t *capacity, size_t size);

#endif
