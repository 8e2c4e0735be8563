/* A die as it was written: a tree of operations on throws. All the throws are independent. */
#ifndef NEW21_DICE_EXPRESSION_H
#define NEW21_DICE_EXPRESSION_H

#include "dice/demand.h"

#include <gmp.h>
#include <stddef.h>
#include <stdint.h>

/* No finite end of an expression's range may lie past this, so doubles hold every value exactly. */
#define MAX_VALUE 1e15

/* The faces from `first` to `last`, each with this weight, which is above 0. */
struct faces {
    int64_t first, last;
    uint64_t weight;
};

/* Where one value lies in relation to another. A set of sides is a condition. For example, <= is
 * BELOW | EQUAL. */
enum side { BELOW = 1, EQUAL = 2, ABOVE = 4 };

static inline enum side side_of(int64_t value, int64_t other)
{
    return value < other ? BELOW : value == other ? EQUAL : ABOVE;
}

/* What one throw of an exploding die adds to its sum. If there are `sides`, the throw scores 1 when
 * it lies on one of these sides of the pivot, and else 0. Otherwise it scores its face, brought
 * within the bounds. */
struct scoring {
    unsigned sides;
    int64_t pivot;
    struct range bounds;
};

struct expression {
    const struct operation *operation;
    struct range range; /* holds every possible value, but may be wider than they are */
    unsigned height;    /* of the tree */
    struct expression **operands;
    size_t operand_count, operand_capacity;

    /* The faces of a list are its runs, which may overlap, and its operands. */
    struct faces *runs;
    size_t run_count, run_capacity;
    uint64_t weight;      /* as a face of a list */
    uint64_t count, kept; /* how many dice a pool throws, and how many of them it keeps */
    /* The condition of a comparison. In a reroll or an explosion, it compares the face with
     * `pivot`. */
    unsigned sides;
    int64_t pivot;
    struct scoring scoring;    /* of an explosion */
    struct outcomes *outcomes; /* of a die that is given by its law */
};

/* clang-format off */
extern const struct operation
    list_operation, given_outcomes,
    negation, addition, multiplication, division, maximum, comparison,
    repetition, keeping_highest, /* the sum of `count` throws, or of the `kept` highest */
    compound_sum, /* of as many throws of the first operand as the second shows */
    reroll_once, reroll_always, single_explosion, explosion;
/* clang-format on */

/* The functions below return a new expression, which owns the expressions that they are given. */

/* Copies the operation and its settings from `model`. The operands are `a` and, unless it is NULL,
 * `b`. */
struct expression *expression_new(struct expression model, struct expression *a,
                                  struct expression *b);

/* A die with equally likely faces. If it has just one face, it is a constant. */
struct expression *expression_of_faces(int64_t first, int64_t last);

/* An empty list, and the two ways to add faces to it. */
struct expression *list_expression(void);
void list_add_run(struct expression *list, struct faces run);
void list_add_operand(struct expression *list, struct expression *face, uint64_t weight);

/* A die that is given by its law, and has no outcome yet. Each outcome is then added once, with its
 * chance num/den, and the chances must add up to 1. Adding returns a bound on the bytes held. */
struct expression *outcomes_expression(void);
double outcomes_add(struct expression *die, int64_t value, const mpz_t num, const mpz_t den);

/* The expression may be NULL. */
void expression_free(struct expression *expression);

/* A range that holds the score of each face on which this die explodes. It may be empty. */
struct range exploding_scores(const struct expression *exploding);

bool expression_has_endless_operand(const struct expression *expression);

/* Whether the expression is one run, so that all values in its range are equally likely. */
static inline bool expression_is_run(const struct expression *expression)
{
    return expression->run_count == 1 && expression->operand_count == 0;
}

static inline bool expression_is_constant(const struct expression *expression)
{
    return expression_is_run(expression) && expression->range.least == expression->range.most;
}

#endif
