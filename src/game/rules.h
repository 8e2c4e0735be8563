/* The rules of a board. All that they say is where a move leads. */
#ifndef NEW21_GAME_RULES_H
#define NEW21_GAME_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum finish { FINISH_PAST, FINISH_EXACT, FINISH_BOUNCE, FINISH_RESTART, FINISH_WRAP, FINISHES };

/* The totals from `first` to `last`. If a jump starts from them, it leads to `head`, and further
 * jumps lead on from there to `end`. */
struct squares {
    int64_t first, last, head, end;
};

/* The entries are in rising order, and do not overlap. */
struct square_list {
    struct squares *at;
    size_t count, capacity;
};

/* Zero-initialise them, and release them with rules_clear(). */
struct rules {
    enum finish finish;
    struct square_list jumps, stops;
    bool has_floor, has_ruin, has_ace, has_soft;
    int64_t floor, ruin, soft;
};

void rules_clear(struct rules *rules);

/* Returns the entry of the list that holds this total, or NULL. */
struct squares *squares_with(const struct square_list *list, int64_t total);

/* The faces that are no numbers. */
#define FACE_LOSE INT64_MIN
#define FACE_RESET (INT64_MIN + 1)

/* A hand's hard total counts each ace as 1. Up to this hard total, one ace counts 11 instead. */
enum { LAST_SOFT = 11, FIRST_ACE_STATE = -(LAST_SOFT + 1) };

struct board {
    const struct rules *rules;
    int64_t k;
    bool has_target; /* Play ends whenever it meets the target, as HIT asks. */
    int64_t target;
};

/* A place is a final total if play is over, and else a state. A state is just its total, except
 * with aces: each hard total up to LAST_SOFT then has two states, with and without an ace, numbered
 * from FIRST_ACE_STATE. */
struct place {
    int64_t total;
    bool over;
};

struct place board_start(const struct board *board, int64_t start);
struct place board_move(const struct board *board, int64_t state, int64_t face);

/* Whether play can stand on this state and go on from it. */
bool board_holds(const struct board *board, int64_t state);

#endif
