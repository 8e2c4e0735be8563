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

void flint_window(void *problem);
void flint_powering(void *problem);

/* By FLINT's own powering, and by squaring with the window for reduction. */
void flint_residue_by_library(void *problem);
void flint_residue_by_window(void *problem);

#endif
