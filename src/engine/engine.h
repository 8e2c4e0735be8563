/* An engine solves one family of games. It offers a formula for each quantity, and a formula gives
 * a table's rows in any arithmetic. An engine knows nothing of verbs, rounding or forms. */
#ifndef NEW21_ENGINE_ENGINE_H
#define NEW21_ENGINE_ENGINE_H

#include "engine/table.h"

/* A formula computes the table of one quantity. Only `get` is required. */
struct formula {
    /* Sets the table's price and completes its outline. It may also set `plans` and `length`. */
    void (*plan)(struct table *table);
    /* Returns false if there is no such row, or after it has set the task's error. */
    bool (*get)(struct table *table, uint64_t index, struct row *row);
    void (*release)(void *state); /* Frees the table's state, if it has one. */
    /* The seconds that planning may take, where that is more than a moment. */
    double (*planning_seconds)(const struct question *question);
};

#define NO_LEAST INT64_MIN
#define NO_MOST INT64_MAX

/* No outcome lies outside these bounds, though the bounds themselves may be no outcomes. */
struct outcomes {
    int64_t least, most;
};

/* Only `formula` and `outcomes` are required. */
struct engine {
    /* NULL if the engine does not take the game, or does not offer the quantity. An engine whose
     * values are always exact need not offer LAST_OUTCOME. */
    const struct formula *(*formula)(const struct question *question);
    /* Bounds that are known at a glance. */
    struct outcomes (*outcomes)(const struct task *task);

    /* The precision that gives nearly every row this many significant bits. */
    uint64_t (*precision_for)(const struct task *task, uint64_t bits);
    /* Tries to find the nearest double at once. It is called before `open` and after it. */
    bool (*try_double)(double *nearest, const struct task *task);

    /* `open` puts into the task what its tables will share, unless that is there already. It
     * returns false after an error. `close` is called in the end, whatever `open` returned. */
    struct price (*opening_price)(const struct task *task);
    bool (*open)(struct task *task);
    void (*close)(struct task *task);
};

/* The first engine that offers a formula for a checked question. With `by_window` it is the
 * reference, which method=window asks for. */
const struct engine *engine_for(const struct question *question, bool by_window);

#endif
