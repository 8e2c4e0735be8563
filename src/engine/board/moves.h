/* A die as the moves of a chain, and what is known of those before the die is worked out. */
#ifndef NEW21_ENGINE_BOARD_MOVES_H
#define NEW21_ENGINE_BOARD_MOVES_H

#include "base/error.h"
#include "game/question.h"
#include "number/cost.h"
#include "number/poly.h"

/* dice/work_out.h defines these. */
struct demand;
struct law_plan;

enum side_of_race { FIRST_PLAYER, SECOND_PLAYER };

const struct die *die_of(const struct question *question, enum side_of_race side);

/* What a layout and a price need to know of a die. */
struct reach {
    int64_t least, most; /* Bounds on the faces that are numbers. */
    bool can_lose, can_reset;
    bool face_is_outcome; /* The question is about the last draw. */
    double count;         /* Roughly the number of all faces. */
    double bits;          /* Roughly the size of their total weight. */
    double runs;          /* Roughly how many runs of equal weight they make, however short. */
    /* For a die that is taken by throws, the same count and size for the moves at the top. */
    double top_count, top_bits;
};

struct reach reach_of(const struct question *question, enum side_of_race side);

/* This many moves in a row, whose faces lie in a row too and have equal weights. */
struct move_run {
    size_t first, count;
};

/* The faces of a die that can be shown, in rising order, with their weights in lowest terms. */
struct moves {
    int64_t *faces;
    struct poly weights;
    mpz_t total;
    /* The long runs, in the same order. There are none with aces, where a state is no total. */
    struct move_run *runs;
    size_t run_count;
    /* These are NULL unless the moves are the throws of an exploding die, which throws.h explains.
     * A move that flies may then have the same face as one that does not. The moves of `top` are
     * numbered on from the others. */
    bool *flies;
    struct moves *top;
};

/* Whether a face is neither lose nor reset. Those two come before all others. */
static inline bool face_is_number(int64_t face)
{
    return face > FACE_RESET;
}

static inline bool move_flies(const struct moves *moves, size_t index)
{
    return moves->flies && moves->flies[index];
}

struct price moves_price(const struct question *question, enum side_of_race side);

/* Works out that player's die. The moves must be cleared even after an error. */
enum cause moves_init(struct moves *moves, const struct question *question, enum side_of_race side,
                      struct work *work);
void moves_clear(struct moves *moves);

/* These are moves_price() and moves_init() for a given part of the die's law. */
struct price moves_price_for(struct law_plan law);
enum cause moves_init_for(struct moves *moves, const struct question *question,
                          const struct die *die, struct demand demand, struct work *work);

/* Returns a face that would bounce this player back past 0, or 0 if the die has none. */
int64_t overlong_face(const struct moves *moves, const struct question *question,
                      enum side_of_race side);

/* The rest is for exploding dice, whose faces have no end. */

/* A bound on the totals in play, for a finish that does not turn play around. */
int64_t lowest_total(const struct question *question, const struct die *die);

/* The horizon is the highest total that this row of the question tells apart from those above. */
int64_t horizon_in(const struct question *question, uint64_t row);

/* What the question needs of the die, if all faces above this one lead past the horizon. */
struct demand lumping_above(const struct question *question, int64_t face);

#endif
