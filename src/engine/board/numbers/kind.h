/* What each kind of number provides for semiring.c. None of it knows of derivatives. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_KIND_H
#define NEW21_ENGINE_BOARD_NUMBERS_KIND_H

#include "engine/board/numbers/stencil.h"

struct scalar_functions {
    void (*add)(struct semiring *ring, union scalar *to, const union scalar *from, size_t count);
    void (*add_multiples)(struct semiring *ring, union scalar *to, const union scalar *from,
                          const union scalar *by, size_t count);
    bool (*is_zero)(const union scalar *x);
    void (*set_whole)(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent);

    /* A kind has only those of the rest that semiring.h promises for it. */
    int64_t (*get_whole)(mpz_t whole, const union scalar *x);
    void (*invert)(struct semiring *ring, union scalar *x);
    void (*negate)(struct semiring *ring, union scalar *x);
    bool (*agree)(struct semiring *ring, const union scalar *a, const union scalar *b,
                  double roundings);
    void (*open)(struct semiring *ring, uint64_t size);
    void (*close)(struct semiring *ring);
    /* This is only for a kind that can do better than sums and multiples of whole vectors. */
    void (*apply_stencil)(union scalar *to, const union scalar *from, const struct stencil *stencil,
                          size_t count);
};

extern const struct scalar_functions tag_functions, residue_functions, real_functions,
    pair_functions, lane_functions;

/* The residue in one lane of x, from 0 up. */
uint64_t lane_residue(const struct semiring *ring, const union scalar *x, size_t lane);

#endif
