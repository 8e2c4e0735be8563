/* A language in which proofs are written: a fixed text with holes, written @name@. */
#ifndef NEW21_PROOF_DIALECT_H
#define NEW21_PROOF_DIALECT_H

#include "game/distribution.h"
#include "query/request.h"
#include "solve/solve.h"

/* HIT is the game that stops at x and is won there. */
struct claim {
    const struct question *question;
    const struct distribution *die; /* of stride 1 */
    uint64_t k, n, start;
    uint64_t steps; /* totals from the start up to k */
    mpz_t num, den;
};

struct dialect {
    const char *kind;
    const char *text;
    /* What the text will ask of its checker, and the most that it may; see docs/proofs.md. */
    double (*load)(const struct claim *claim);
    double limit;
    const char *unit;
    /* Fills a hole that not all dialects fill alike. It may place further orders like this one. */
    enum outcome (*fill)(struct text *out, struct span hole, const struct claim *claim,
                         struct inquiry *inquiry);
};

extern const struct dialect lean_dialect, coq_dialect, latex_dialect;

/* The build makes these from game.lean, game.v and game.tex. */
extern const char game_lean[], game_v[], game_tex[];

/* The weight that the die, with its face 0, gives to the faces of one of the distribution's
 * plateaus. */
void claim_weight(mpz_t weight, const struct claim *claim, size_t plateau);

#endif
