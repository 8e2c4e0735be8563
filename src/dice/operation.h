/* What each operation on dice must provide. Only this folder includes this header. */
#ifndef NEW21_DICE_OPERATION_H
#define NEW21_DICE_OPERATION_H

#include "dice/generating.h"

/* One expression to work out. The window of the demand lies within the range of the expression. */
struct step {
    const struct expression *expression;
    struct demand demand;
    struct law *operands; /* their laws, which run() may change or take; NULL in a plan */
    struct work *work;
};

/* In range() and plan(), `a` describes the first operand, and `b` all the others together. */
struct operation {
    struct range (*range)(const struct expression *expression, struct range a, struct range b);
    /* The demand that this operand must meet, so that the expression can meet `demand`. */
    struct demand (*demand)(const struct expression *expression, size_t operand,
                            struct demand demand);
    /* Completes `own`. It comes with the span that range() gives for the operands' spans, with the
     * sum of their bits, and with an infinite count. The price to be set is that of the operation
     * alone: the caller adds the operands, and the making and holding of the law. */
    void (*plan)(struct law_plan *own, const struct step *step, struct law_plan a,
                 struct law_plan b);
    enum cause (*run)(struct law *law, const struct step *step);
    /* Sets `own`, which comes as zeros, from the moments of the operands. It is NULL for an
     * operation whose moments do not follow from those. */
    void (*moments)(struct moments *own, const struct expression *expression,
                    const struct moments *operands);
    bool stays_reduced; /* operands in lowest terms give a law in lowest terms */
};

#define NO_VALUES ((struct range){INFINITY, -INFINITY})

/* Every size in a plan is capped at this. It is far beyond any memory, so a law of this size is
 * refused, and yet a product of a few such sizes is finite. An infinite size would lead to NaN,
 * which fmin() and fmax() ignore. */
#define VAST 1e30

static inline struct range range_hull(struct range a, struct range b)
{
    return (struct range){fmin(a.least, b.least), fmax(a.most, b.most)};
}

static inline double range_length(struct range range)
{
    return fmax(range.most - range.least + 1, 0);
}

/* The range with one more value at each end. As a window, it tells whether a value lies below the
 * range, in it or above it. */
static inline struct range range_around(struct range range)
{
    return (struct range){range.least - 1, range.most + 1};
}

static inline struct range span_of_law(struct law law)
{
    return (struct range){(double)law.least, (double)law_most(law)};
}

/* The value of the range that is nearest to this one. */
static inline double range_nearest(struct range range, double value)
{
    return fmin(fmax(value, range.least), range.most);
}

static inline struct range range_clamped(struct range range, struct range bounds)
{
    return (struct range){range_nearest(bounds, range.least), range_nearest(bounds, range.most)};
}

/* The product of two ends of ranges. Here 0 times infinity is 0. */
static inline double bound_times(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

/* The demand on one term of a sum, if the other terms add up to a value in `rest`. */
static inline struct demand demand_of_term(struct demand sum, struct range rest)
{
    return (struct demand){{sum.window.least - rest.most, sum.window.most - rest.least},
                           sum.moments};
}

static inline struct shape shape_of_law(struct law_plan law)
{
    return (struct shape){range_length(law.span), law.bits};
}

/* repeat.c. The range and the demand of a pool, whether or not it keeps all its dice. */
struct range pool_range(const struct expression *pool, struct range die, struct range unused);
struct demand pool_demand(const struct expression *pool, size_t operand, struct demand own);

/* explode.c. The range of the scores of these faces. */
struct range scores_of(const struct expression *exploding, struct range faces);

/* Sets `function` to the die's new generating function, unless there is an error. */
enum cause explosion_work_out(struct generating *function, const struct expression *exploding,
                              struct work *work);

/* For a plan: a bound on the mean number of throws, given the plan of the die that is thrown. */
double most_throws(const struct expression *exploding, struct law_plan plan);

/* moments.c. The mean and the variance of a law, some of whose weights may be negative. */
void moments_of_law(struct moments *moments, struct law law);

/* outcomes.c. The outcomes may be NULL. */
void outcomes_free(struct outcomes *outcomes);

/* rational.c. Whether the demand needs the moments of a maximum or a keep of exploding dice. If so,
 * the next two functions take the place of the operation's own plan() and run(). They work out the
 * operands themselves. */
bool needs_rational_tail(const struct expression *expression, struct demand demand);
struct law_plan rational_plan_of(const struct step *step);
enum cause rational_work_out(struct law *law, const struct step *step);

/* The onset of the generating function P / Q: a bound on deg P - deg Q. It is infinite unless the
 * expression's tail is a sum of geometric ones. */
double rational_onset(const struct expression *expression);

/* For an expression with a finite onset, sets `q` to a new Q, unless there is an error. The `sign`
 * is 1 for a tail that runs upward, and -1 for one that runs downward. */
enum cause rational_denominator(struct poly *q, const struct expression *expression, int sign,
                                struct work *work);

/* For a plan: the degree of that Q, as the shape's length, and its bits. */
struct shape rational_denominator_size(const struct expression *expression, int sign);

#endif
