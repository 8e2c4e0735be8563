/* Powering (see powering.c) for residues, with the state in machine words. */
#include "base/alloc.h"
#include "engine/rising/renewal/recurrence.h"
#include "number/residue.h"

#include <stdlib.h>
#include <string.h>

/* Estimates, which `make calibrate` checks against whole requests with mod=. A step waits for the
 * one before it, whatever its terms. */
static const double SECONDS_A_STEP = 4e-9;
static const double SECONDS_A_TERM = 1.6e-9;

struct words {
    const struct recurrence *recurrence;
    struct multiplier *terms; /* of -D / lead, at the recurrence's lags */
    struct squarer *squarer;
    uint64_t *state; /* with room for 3 degrees, and 0 past the first */
};

static void play(const struct words *words, size_t steps)
{
    const struct recurrence *recurrence = words->recurrence;
    const struct division *division = &recurrence->division;
    const size_t *lags = recurrence->lags;
    size_t count = recurrence->lag_count;
    uint64_t modulus = division->arith.modulus;
    uint64_t *restrict state = words->state;

    /* Each digit waits for the one before it, so that term stays out of memory. */
    size_t others = count > 0 && lags[0] == 1;
    struct multiplier adjacent = others ? words->terms[0] : (struct multiplier){0, 0};
    uint64_t digit = state[0];
    for (size_t i = 0; i < steps; i++) {
        for (size_t j = others; j < count; j++)
            state[i + lags[j]] = add_multiple(state[i + lags[j]], digit, words->terms[j], modulus);
        digit = add_multiple(state[i + 1], digit, adjacent, modulus);
    }
    state[steps] = digit;
    memmove(state, state + steps, division->degree * sizeof *state);
    memset(state + division->degree, 0, steps * sizeof *state);
}

static void jump(const struct words *words, uint64_t total)
{
    const struct division *division = &words->recurrence->division;
    if (total < 2 * division->degree) {
        words->state[0] = 1;
        play(words, total);
        return;
    }
    uint64_t half = division_halve(division, total);
    jump(words, half);
    if (work_stopped(division->arith.work))
        return;
    squarer_square(words->squarer, words->state);
    play(words, total - 2 * half);
}

static void run(struct column *column, const struct plan *plan)
{
    struct recurrence recurrence;
    recurrence_init(&recurrence, plan, true);
    const struct division *division = &recurrence.division;
    uint64_t modulus = plan->arith.modulus;
    struct words words = {
        .recurrence = &recurrence,
        .terms = allocate(recurrence.lag_count, sizeof *words.terms),
        .squarer = squarer_new(modulus, division->degree, plan->arith.work),
        .state = allocate(3 * division->degree, sizeof *words.state),
    };
    struct multiplier over_lead = multiplier_of(recurrence.divisor.inverse, modulus);
    for (size_t j = 0; j < recurrence.lag_count; j++) {
        uint64_t term = mpz_fdiv_ui(recurrence.negated.at[recurrence.lags[j]], modulus);
        words.terms[j] = multiplier_of(add_multiple(0, term, over_lead, modulus), modulus);
    }
    jump(&words, division->first);

    recurrence.total = division->first;
    poly_resize(&recurrence.state,
                lesser(division->degree, recurrence.sums->highest - division->first + 1));
    for (size_t i = 0; i < recurrence.state.length; i++)
        mpz_set_ui(recurrence.state.at[i], words.state[i]);
    free(words.state);
    squarer_free(words.squarer);
    free(words.terms);
    recurrence_finish(column, &recurrence);
    recurrence_clear(&recurrence);
}

static struct price price(const struct plan *plan)
{
    enum { SETUP_LEVELS = 3 }; /* the roots of unity cost as much as these */
    struct division division;
    if (plan->arith.kind != ARITH_RESIDUE || !division_init(&division, plan, true))
        return PRICE_INAPPLICABLE;
    double degree = (double)division.degree;
    struct price price = squarer_price(plan->arith.modulus, division.degree);
    price.seconds += degree * (SECONDS_A_STEP + division.terms * SECONDS_A_TERM);
    price.seconds = (division.squarings + SETUP_LEVELS) * price.seconds + degree * cost_fresh(0);
    price.bytes += 3 * degree * sizeof(uint64_t) + division.terms * sizeof(struct multiplier);
    return price_sum(price, division_price(&division));
}

const struct method sums_by_word_powering = {"powering in words", ORDERS, price, run};
