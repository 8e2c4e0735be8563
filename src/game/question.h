/* A question is what is asked about a game. It says nothing of the form that the answer is to take,
 * or of the engine that will find it. A question is a plain value that borrows its game, so a
 * search can copy one and change the copy. */
#ifndef NEW21_GAME_QUESTION_H
#define NEW21_GAME_QUESTION_H

#include "base/integer.h"
#include "game/game.h"

#define MAX_TOTAL UINT64_C(1000000000000000000)
#define ENDLESS (2 * MAX_TOTAL) /* Stands for `inf`, and is far past any start. */

/* What is measured when play ends. Its value is the outcome. */
enum subject { OF_TOTAL, OF_OVERSHOOT, OF_DRAWS, OF_LAST, SUBJECTS };

/* What a question asks for. Engines offer all of these but QUANTILE. */
enum quantity {
    CHANCE, /* That the outcome is at most a bound, which is m for the draws and else n. */
    VISIT,  /* The chance that the total is ever x. For a model, that the outcome is x. */
    LAW,    /* A row for each outcome that can happen, with its chance. */
    MEAN,
    VARIANCE,
    LAST_OUTCOME, /* The largest outcome that can happen. It is the label of the only row. */
    POLICY,       /* A row for each choice of a model, with its best option and its value. */
    DUEL,         /* The chance to beat a second player, which BEAT asks for. */
    RACE,         /* The chance to be done first, of two players who draw in turn. */
    QUANTILE,     /* The solver finds it by asking for chances. */
    QUANTITIES
};

enum argument { ARG_N, ARG_K, ARG_X, ARG_M, ARG_START, ARG_K2, ARG_START2, ARGUMENTS };

/* A value for each argument. Those that the verb does not take are 0. */
struct point {
    uint64_t of[ARGUMENTS];
};

/* Players who choose care about the chance that the outcome lies on one of these sides of the
 * number. If there are no sides, they care about the mean outcome. */
struct goal {
    unsigned sides; /* Of enum side. */
    int64_t number;
};

/* Which rows of a table are wanted. */
enum extreme { EVERY_ROW, LARGEST, LEAST };

/* Whether a row of a LAW has the chance of exactly its outcome, of at most it or of at least it. */
enum cumulation { EXACTLY, AT_MOST, AT_LEAST };

struct question {
    const struct game *game;
    enum quantity quantity;
    enum subject subject;
    bool above;         /* The CHANCE is of an outcome above n, or the VISIT of one other than x. */
    bool needs_end;     /* Play that may never end is an error, even for a CHANCE. */
    bool yes_or_no;     /* Any outcome but 0 and 1 is an error. */
    struct ratio level; /* The chance that a QUANTILE must reach. */

    struct goal goal;

    struct point first;    /* The arguments of the first row. */
    bool has_k, has_k2;    /* These were given. Otherwise k is x, and k2 is k. */
    bool endless;          /* Either x or k is ENDLESS, and the limit is wanted. */
    bool has_range;        /* An argument is a range, so the answer is a table. */
    enum argument varying; /* That argument, which rises by 1 from row to row. */
    uint64_t rows;         /* The length of the range, or 1. */
    bool has_upto;         /* A LAW leaves out the outcomes above `upto`. */
    bool upto_is_last;     /* It is known that there are no such outcomes. */
    int64_t upto;
    enum cumulation cumulation; /* The solver adds up the rows, so an engine need not look. */
    enum extreme extreme;
};

static inline struct point question_row(const struct question *question, uint64_t row)
{
    struct point point = question->first;
    point.of[question->varying] += row;
    return point;
}

static inline bool question_ranges_over(const struct question *question, enum argument argument)
{
    return question->has_range && question->varying == argument;
}

static inline bool question_is_table(const struct question *question)
{
    return question->has_range || question->quantity == LAW || question->quantity == POLICY;
}

static inline uint64_t threshold_of(const struct question *question, struct point point,
                                    bool of_second_player)
{
    return point.of[of_second_player && question->has_k2 ? ARG_K2
                    : question->has_k                    ? ARG_K
                                                         : ARG_X];
}

/* How many moments of the outcome the answer is made from: 0, 1 or 2. */
static inline unsigned moments_wanted(const struct question *question)
{
    return question->quantity == VARIANCE ? 2 : question->quantity == MEAN;
}

/* Whether the question has no answer if play may never end. A chance counts such play as a no. */
static inline bool question_needs_an_end(const struct question *question)
{
    return question->needs_end || (question->quantity != CHANCE && question->quantity != VISIT);
}

/* Whether the question has an answer on a die that never moves. WITHIN has, as it looks at a number
 * of draws and no further. For any other question such a die is taken for a mistake. */
static inline bool question_allows_standstill(const struct question *question)
{
    return question->subject == OF_DRAWS && !question_needs_an_end(question);
}

/* Whether the answer is a table in which different faces of the die lead to different rows. */
static inline bool question_lists_faces(const struct question *question)
{
    return question->quantity == LAW && question->subject != OF_DRAWS &&
           (question->game->one_throw || question->first.of[ARG_START] < question->first.of[ARG_K]);
}

/* Whether the game is more than one player's total that rises until it reaches k. A HIT counts too
 * if play ends short of x, as the plain formula assumes that play goes on to x. */
static inline bool question_is_on_board(const struct question *question)
{
    const struct game *game = question->game;
    bool stops_short =
        question->quantity == VISIT && question->has_k &&
        (question->varying == ARG_K ||
         question_row(question, question->rows - 1).of[ARG_X] > question->first.of[ARG_K]);
    return game_has_general_rule(game) || game->rules.has_ace || game->rules.has_soft ||
           stops_short || question->quantity == RACE;
}

#endif
