/* An exploding die in a long game, or one with a long tail. Its generating function is a quotient
 * of short polynomials, p = N / Q, so the visits are
 *
 *     1 / (1 - p) = Q / (Q - N).
 *
 * The task's die is then only the head of the law: its first values, and a lump for the rest. The
 * formulas state their problems for the head, and this folder solves them for the whole die. */
#ifndef NEW21_ENGINE_RISING_EXPLODING_RATIONAL_DIE_H
#define NEW21_ENGINE_RISING_EXPLODING_RATIONAL_DIE_H

#include "engine/rising/draws/shortfall.h"
#include "engine/rising/renewal/sums.h"

/* Everything but `reach` is counted in strides. `num` is N, and `den` is Q. */
struct rational_die {
    struct law num;
    struct poly den;
    size_t length; /* Neither N nor Q has a term from this exponent on. */
    size_t *lags;  /* The exponents of Q's nonzero terms, without the constant term. */
    size_t lag_count;
    double gain_bits; /* log2 of Q(0) / Q(1), which is the sum of the series Q(0) / Q. */
    double norm_bits; /* log2 of the sum of Q's absolute terms, over Q(0). */
    /* Only prices read these: the mean and the deviation of a draw, and about how many totals its
     * tail takes to fall by a factor e. */
    double mean, deviation, decay;

    /* The die whose recurrence is Q - N. For d6! it is the plain d6. Its weights add up to their
     * total as any die's do, but some may be negative. */
    struct distribution base;
    double signed_bits; /* Of the base, as in struct sums. */

    /* Where moments are wanted, the head ends in a SHORT_TAIL. This is log2 of the sum of its
     * absolute weights, over the weight of the faces that move. */
    double head_norm_bits;
    uint64_t reach;     /* The largest overshoot or last draw that the head is exact for. */
    uint64_t conductor; /* Play can pass through every total from this one on. */
};

/* Whether the die has such a quotient, and the question gains from it. */
bool rational_die_pays(const struct question *question);
struct price rational_die_price(const struct question *question);

/* Sets `made` to a new die, and initialises `head`. After an error, or if the die turns out to have
 * no tail, `made` is NULL and there is nothing to release. */
enum cause rational_die_new(struct rational_die **made, struct distribution *head,
                            const struct question *question, struct work *work);
void rational_die_free(struct rational_die *die);

/* Whether the task's head, which was made for a question of the same kind, serves this one. */
bool rational_die_serves(const struct task *task);

/* These take the place of sums_plan() and shortfall_plan(). The plan's `problem` begins with the
 * sums or the shortfall that it was given, so a formula can read either kind of plan alike. */
struct plan rational_sums_plan(struct sums sums, const struct task *task);
struct plan rational_shortfall_plan(struct shortfall shortfall, const struct task *task);

/* The statement of a shortfall for the whole die. */
struct rational_shortfall {
    struct shortfall rows; /* This must come first. */
    const struct rational_die *die;
};

extern const struct method rational_shortfall_by_convolution, rational_shortfall_by_miller;

/* The chance of each sum of `draws` draws below the threshold is a whole number over Q(0) to this
 * power. */
uint64_t rational_exponent(const struct rational_die *die, uint64_t draws, uint64_t threshold);

#endif
