/* Sums of terms coefficient (W + 1)^up W^down, in which the closed forms of a plain die end. */
#ifndef NEW21_ENGINE_RISING_RENEWAL_JOIN_H
#define NEW21_ENGINE_RISING_RENEWAL_JOIN_H

#include "engine/planner.h"

struct term {
    uint64_t up, down;
    mpz_t coefficient;
};

/* Frees an array of terms from allocate() or make_room(). */
void terms_free(struct term *terms, size_t count);

/* The exact sum, by halves. From term to term `up` never rises and `down` never falls. The
 * coefficients are used up. */
void join_terms(mpz_t sum, struct term *terms, size_t count, uint64_t faces, double seconds,
                struct work *work);

/* About half of a row's time goes into its join, and half into its terms. */
static inline double join_seconds(const struct plan *plan)
{
    return plan->price.seconds / (double)plan->rows / 2;
}

/* For terms spread evenly over a sum of `bits`, with coefficients of `coefficient_bits`. */
struct price join_price(double count, double bits, double coefficient_bits, uint64_t faces);

#endif
