/* What all the tables of one request share: the graph, and what has been solved on it so far. */
#ifndef NEW21_ENGINE_CHAIN_EXPLORATION_H
#define NEW21_ENGINE_CHAIN_EXPLORATION_H

#include "engine/chain/choice/valuation.h"
#include "engine/chain/levels.h"
#include "engine/chain/moments.h"

/* What has been solved in one arithmetic. */
struct findings {
    struct ring ring;
    uint64_t precision;

    bool has_sums;
    unsigned powers; /* The highest power that `sums` has. */
    struct sums sums;

    bool has_levels;
    struct levels levels;
    union number cumulative; /* The sum of the chances of the first `summed` rows. */
    size_t summed;

    struct valuation valuation; /* That of best play, for a POLICY. */
};

struct exploration {
    struct meter meter;
    struct graph graph;
    struct order order;
    struct order level_order; /* The order without the gains. It is found when it is needed. */
    struct survey survey;
    struct findings *findings[ARITH_RESIDUE + 1]; /* For each kind of arithmetic, or NULL. */

    /* The players care about a chance, and the graph's outcome is 1 or 0, as in choice/goal.h. */
    bool has_goal;

    /* Only a POLICY needs these once the exploration is open. For any other question the model is
     * freed, and the graph is cut down to the chain that best play follows. */
    struct model *model;
    double model_bytes;
    uint32_t *policy;
    uint32_t *choices;             /* The state of each row. */
    struct text heading, position; /* The words for the columns, and for the latest row. */
};

/* The engine's `open` and `close`. */
bool open_exploration(struct task *task);
void close_exploration(struct task *task);

/* The findings in the task's arithmetic, at its precision or a higher one. They hold until the next
 * call. */
struct findings *findings_for(const struct task *task);

/* These complete the findings, unless they have what is asked for. They return false after an
 * error. */
bool need_sums(struct findings *findings, struct exploration *exploration, unsigned powers);
bool need_levels(struct findings *findings, struct exploration *exploration);
bool need_values(struct findings *findings, struct exploration *exploration);
bool need_choices(struct exploration *exploration);

#endif
