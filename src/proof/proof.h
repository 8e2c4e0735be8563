/* PROOF: a text that defines the game, and proves that its answer is the fraction. */
#ifndef NEW21_PROOF_PROOF_H
#define NEW21_PROOF_PROOF_H

#include "base/text.h"
#include "solve/solve.h"

enum language { AS_PLAIN, AS_HEX, AS_LATEX, AS_LEAN, AS_COQ, LANGUAGES };

/* Play stops at `threshold`, and is won if the final stands in this relation to `bound`. */
struct event {
    enum argument bound, threshold;
    const char *relation, *in_latex, *in_words;
};

struct proof {
    const char *verb;
    const struct event *event;
    enum language language;
    /* Set if it would ask too much of its checker; the inquiry then has no setback. */
    double load, limit;
    const char *unit;
};

/* Adds the whole reply, unless it is false. The inquiry has no receiver yet. */
bool write_proof(struct text *out, struct proof *proof, struct inquiry *inquiry);

#endif
