/* The law, or distribution, of a random whole number. It has a weight for each value from the least
 * on, and the chance of a value is its weight over the total of the weights. */
#ifndef NEW21_DICE_LAW_H
#define NEW21_DICE_LAW_H

#include "number/poly.h"

#include <stdbool.h>

struct law {
    int64_t least;
    struct poly weights;
};

/* A new law whose weights are all 0. */
struct law law_new(int64_t least, int64_t most);
void law_free(struct law law);

/* Returns the law, and leaves an empty one in its place. */
struct law law_take(struct law *law);

static inline int64_t law_most(struct law law)
{
    return law.least + (int64_t)law.weights.length - 1;
}

static inline mpz_ptr law_at(struct law law, int64_t value)
{
    return law.weights.at[value - law.least];
}

static inline bool law_has(struct law law, int64_t value)
{
    return value >= law.least && value <= law_most(law) && mpz_sgn(law_at(law, value));
}

/* The sum of the weights. */
void law_total(mpz_t total, struct law law);

/* A new law, of the sum of one throw of `a` and one of `b`. */
struct law law_of_sum(struct law a, struct law b, struct work *work);

/* Three new numbers, which we call the power sums. For i = 0, 1 and 2, entry i is the sum of
 * weight (value - origin)^i over the values from `origin` on. */
struct poly law_power_sums(struct law law, int64_t origin);

/* For each value v of `part`, adds its weight times `factor` to the weight of v + shift in `sum`,
 * which must have room for it. */
void law_add(struct law sum, struct law part, int64_t shift, const mpz_t factor, struct work *work);

/* Like law_add() with no shift, but first widens `sum` to hold the values of `part`. */
void law_add_widening(struct law *sum, struct law part, const mpz_t factor, struct work *work);

void law_negate(struct law *law);

/* Drops the zeros at both ends. */
void law_trim(struct law *law);

/* Divides the weights by their greatest common divisor. */
void law_reduce(struct law law, struct work *work);

/* Moves all the weight above `horizon` to the horizon, even if that is the whole law. With
 * `moments`, the weight from the horizon on is spread over three values instead, so that the mean
 * and the variance do not change. */
void law_lump(struct law *law, int64_t horizon, bool moments, struct work *work);

/* How a tail is spread so that it has its mean and its variance. A TRUE_TAIL has no negative
 * weight, and reaches about twice as far as its mean. A SHORT_TAIL has three neighbouring values,
 * whose weights may be negative. */
enum tail { TRUE_TAIL, SHORT_TAIL };

/* The last value of the law holds a lumped tail. This spreads the tail so that the law has the mean
 * and the variance of the series P / Q, which is the law before it was lumped, with the same total
 * weight. The power sums of P are taken from the law's least value, and those of Q from 0. */
void law_fit_tail(struct law *law, struct poly p, struct poly q, enum tail tail, struct work *work);

/* The same if only Q is known. P must have no term from the law's last value on. */
void law_fit_tail_over(struct law *law, struct poly q, enum tail tail, struct work *work);

#endif
