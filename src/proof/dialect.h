/* A language in which proofs are written: a fixed text with holes, written @name@. */
#ifndef NEW21_PROOF_DIALECT_H
#define NEW21_PROOF_DIALECT_H

#include "proof/proof.h"

enum { MOST_VALUES = 20 }; /* that a text may list */

struct claim {
    const struct event *event;
    const struct distribution *die; /* of stride 1 */
    uint64_t k, n, start;
    uint64_t steps;            /* totals from the start up to k */
    mpq_t values[MOST_VALUES]; /* from the start, and from the totals after it */
    struct work *work;
};

struct dialect {
    const char *kind;
    const char *text;
    /* What the text will ask of its checker, and the most that it may; see docs/proofs.md. */
    double (*load)(const struct claim *claim);
    double limit;
    const char *unit;
    /* Unless NULL, whether the text lists the value at each total. */
    bool (*lists_values)(const struct claim *claim);
    /* Fills a hole that not all dialects fill alike. */
    void (*fill)(struct text *out, struct span hole, const struct claim *claim);
};

extern const struct dialect lean_dialect, coq_dialect, latex_dialect;

/* The build makes these from the files of those names. */
extern const char chance_chance_lean[], chance_chance_v[], chance_chance_tex[];

#endif
