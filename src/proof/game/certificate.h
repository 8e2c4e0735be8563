/* The tables of numbers that let a checker verify a game without solving it. Each is a `table` with
 * a `name` and a `tree`, whose nodes have a `total`, a `rank`, a `number`, a `left` and a `right`.
 */
#ifndef NEW21_PROOF_GAME_CERTIFICATE_H
#define NEW21_PROOF_GAME_CERTIFICATE_H

#include "proof/facts.h"
#include "proof/game/graph.h"

/* What play adds to a sum. */
struct gain {
    enum { A_DRAW, THE_OUTCOME, AN_EVENT } kind;
    unsigned sides; /* of an event: those of `bound` on which the outcome lies */
    int64_t bound;
};

/* Adds to the check the means of the sum, times their `scale`. With `squares` a second table has
 * the means of its square, times both scales. */
void certify_means(struct facts *check, const struct graph *graph, struct gain gain, bool squares,
                   struct work *work);

/* The chances to be over within some draws, times the die's total weight to that power. */
struct layer {
    uint64_t draws;
    struct poly numbers; /* of the totals, and last of any that is not listed */
    mpz_t certain;
};

/* For no draw. */
void layer_init(struct layer *layer, const struct graph *graph);
void layer_clear(struct layer *layer);

/* Goes on to one draw more, and adds that table to the check. It has the totals that play can reach
 * with as many draws left, of `most`. */
void certify_next_layer(struct facts *check, struct layer *layer, const struct graph *graph,
                        uint64_t most, struct work *work);

#endif
