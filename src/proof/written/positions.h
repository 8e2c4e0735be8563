/* The states of a written game, as its proof has them. Play pauses at the start, at the start of
 * each round of a loop, and before each choice. A *position* is such a pause with the values that
 * matter. */
#ifndef NEW21_PROOF_WRITTEN_POSITIONS_H
#define NEW21_PROOF_WRITTEN_POSITIONS_H

#include "engine/chain/choice/goal.h"
#include "game/written/written_model.h"
#include "proof/claim.h"

struct position {
    uint32_t state; /* in the graph */
    const struct station *station;
    /* The sum of the gains, if the game is capped, and then the station's cells. */
    struct fraction *values;
    unsigned value_count;
};

/* Zeroed positions may be cleared. */
struct positions {
    struct meter meter;
    struct claim *claim;

    struct model *model;
    struct machine *machine;
    /* Besides the positions, the graph has a state for each throw that follows an option. For any
     * question but a mean or a variance it has no gains on the way, and the outcomes are capped.
     * For a PROB they are 1 if the event holds, and else 0. */
    struct graph graph;
    bool is_capped; /* The states hold the sum of some counters. */
    struct cap cap;

    struct position *at; /* They are in the order of the proof's search tree. */
    size_t count;
};

/* Explores the game of the claim, whose rows are needed for a DIST. The positions must not move.
 * Returns false after an error, which may be that they are too many. */
bool positions_find(struct positions *positions, struct claim *claim);
void positions_clear(struct positions *positions);

/* Whether some counter is a term of the outcome. */
bool has_counter(const struct machine *machine);

/* Whether the limits allow a proof with this many tables, whose numbers have these bits. */
bool admit_positions(const struct positions *positions, double tables, double bits);

#endif
