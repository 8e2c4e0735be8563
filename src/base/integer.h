/* Machine integers. */
#ifndef NEW21_BASE_INTEGER_H
#define NEW21_BASE_INTEGER_H

#include <limits.h>
#include <stdint.h>

_Static_assert(ULONG_MAX == UINT64_MAX, "GMP's _ui functions must take 64 bits");

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

struct ratio {
    uint64_t num, den;
};

static inline uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t greater(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* a - b, or 0 where that is negative. */
static inline uint64_t excess(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

static inline uint64_t divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* Of an odd number, modulo 2^64. Each of Newton's steps doubles the bits that are right. */
static inline uint64_t word_inverse(uint64_t odd)
{
    uint64_t inverse = odd;
    for (int bits = 3; bits < 64; bits *= 2)
        inverse *= 2 - odd * inverse;
    return inverse;
}

/* The number of binary digits in x; 0 has none. */
static inline unsigned bit_length(uint64_t x)
{
    return x ? 64 - (unsigned)__builtin_clzll(x) : 0;
}

#endif
