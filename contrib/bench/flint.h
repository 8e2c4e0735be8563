/* The peer in FLINT. Its fractions come in lowest terms. */
#ifndef NEW21_BENCH_FLINT_H
#define NEW21_BENCH_FLINT_H

#include <gmp.h>
#include <stdint.h>

/* 2 <= w <= k <= n < k + w. For a residue the question is HIT k. */
struct problem {
    uint64_t n, k, w;
    mpq_t fraction;
    uint64_t modulus, residue;
};

/* The context of each is a struct problem. */
void flint_window(void *context);
void flint_powering(void *context);

/* By FLINT's own powering, and by squaring with the window for reduction. */
void flint_residue_by_library(void *context);
void flint_residue_by_window(void *context);

#endif
