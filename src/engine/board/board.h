/* The engine for boards takes a game with any rules. This is what its formulas share. */
#ifndef NEW21_ENGINE_BOARD_BOARD_H
#define NEW21_ENGINE_BOARD_BOARD_H

#include "engine/board/prospect.h"
#include "engine/engine.h"

/* A table's state. One solution serves all rows of a law, or of a range of n, m or start. In any
 * other range, each row has a solution of its own. */
struct solution {
    struct moves moves[2];
    unsigned dice; /* How many of the moves have been worked out. */
    bool is_solved;
    uint64_t row; /* The first row that it serves. */
    struct prospects prospects;
    struct results results;
    struct vector tags;      /* In a law, these tell which of the results can happen. */
    struct numbers outcomes; /* The outcomes that the columns of a law stand for. */
    int64_t origin;          /* The outcome that moments are taken about. */
};

/* Two players may share one die. */
static inline const struct moves *moves_of(const struct solution *solution, enum side_of_race side)
{
    return &solution->moves[side < solution->dice ? side : FIRST_PLAYER];
}

/* A formula in terms of one solution. `player` is the first player of that solution. */
struct board_formula {
    struct formula formula;
    struct price (*price)(const struct task *task, const struct player *player);
    /* Bounds on the number of rows of a law, and on the denominator of a value. */
    struct outline (*outline)(const struct task *task, const struct player *player);
    /* These two return false after an error. `place` counts the rows that the solution serves. */
    bool (*solve)(struct table *table, struct solution *solution, const struct player *player);
    bool (*read)(struct table *table, uint64_t place, struct row *row);
};

extern const struct board_formula end_chance_formula, end_law_formula, end_moments_formula,
    draws_moments_formula, draws_chance_formula, draws_law_formula, race_formula;

/* Every board_formula begins with BOARD_FORMULA. */
void board_plan(struct table *table);
bool board_get(struct table *table, uint64_t index, struct row *row);
void board_release(void *state);
double board_planning_seconds(const struct question *question);
#define BOARD_FORMULA                                                                              \
    {                                                                                              \
        board_plan, board_get, board_release, board_planning_seconds                               \
    }

/* Admits work for this row that the table's price did not foresee. Each later row that has a
 * solution of its own is expected to need as much. Returns false after an error. */
bool spend_for_row(struct task *task, uint64_t row, struct price price);

/* Reads one of the solution's results. Returns false after an error. */
bool read_result(struct value *value, struct table *table, size_t index);

#endif
