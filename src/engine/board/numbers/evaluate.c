#include "engine/board/numbers/garner.h"
#include "engine/board/numbers/kind.h"

enum { NEGLIGIBLE_PLACES = 1200 }; /* That is below the smallest double. */

bool spend_unforeseen(struct task *task, struct price price)
{
    bool admitted = meter_spend(&task->meter, price.seconds, price.bytes);
    task->meter.used.bytes -= price.bytes;
    return admitted;
}

/* Whether the pairs are as good as if doubles had no bounds on their exponents. An underflow loses
 * less than 2^-1020, fewer than 2^96 of them reach one result, and the ring's `growth` magnifies
 * them. That loss counts as one more rounding of any result that is above 2^least_place. So every
 * result must be, unless a result below that place would be given as 0 anyway. */
static bool stayed_in_range(const struct semiring *ring, const struct results *results,
                            size_t count, bool wants_tiny_values)
{
    enum { LOST_PLACE = -1020 + 96 };
    if (ring->out_of_range || fetestexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO))
        return false;
    if (!results->underflowed || ring->gave_up)
        return true;
    double least_place = LOST_PLACE + ring->growth + PAIR_BITS;
    if (!wants_tiny_values && least_place - (double)ring->scale <
                                  -(double)(results->arith.precision + NEGLIGIBLE_PLACES + 1))
        return true;
    double least = exp2(least_place);
    for (size_t i = 0; i < count; i++)
        if (results->scalars.at[i].doubles[0] < least)
            return false;
    return true;
}

static void make_pass(struct results *results, struct pass_bounds bounds, struct choice choice,
                      const struct task *task, computation *compute, void *context)
{
    struct semiring ring;
    semiring_init(&ring, choice.kind, choice.size, task->arith.work);
    *results = (struct results){task->arith, ring.functions,
                                .scalars = vector_new(&ring, (size_t)bounds.results, false)};
    compute(context, &ring, results->scalars);
    results->right_bits = excess(choice.size, guard_bits(bounds));
    results->scale = ring.scale;
    if (ring.kind == PAIRS) {
        results->underflowed = fetestexcept(FE_UNDERFLOW);
        results->out_of_scale =
            !stayed_in_range(&ring, results, (size_t)bounds.results, task->wants_tiny_values);
    } else if (ring.kind == REALS) {
        results->underflowed = mpfr_underflow_p();
        results->out_of_scale = mpfr_overflow_p() || (results->underflowed &&
                                                      ring.growth > -(double)mpfr_get_emin() / 2);
    } else if (ring.shared_factor) {
        *task->arith.shared_factor = ring.shared_factor;
    }
    semiring_clear(&ring);
}

bool compute_results(struct results *results, struct pass_bounds bounds, struct counts counts,
                     struct task *task, computation *compute, void *context)
{
    struct choice choice = choose_numbers(counts, bounds, &task->arith, has_machine_numbers());
    if (task->arith.kind == ARITH_EXACT) {
        *results =
            (struct results){task->arith, .wholes = wholes_by_garner(bounds, choice, compute,
                                                                     context, task->arith.work)};
        return true;
    }
    make_pass(results, bounds, choice, task, compute, context);
    if (choice.kind != PAIRS || !results->out_of_scale)
        return true;
    results_clear(results);
    choice = choose_numbers(counts, bounds, &task->arith, false);
    if (!spend_unforeseen(task, choice.price))
        return false;
    make_pass(results, bounds, choice, task, compute, context);
    return true;
}

void results_clear(struct results *results)
{
    vector_free(results->scalars);
    poly_free(results->wholes);
    *results = (struct results){0};
}

static bool get_real(struct value *value, const struct results *results, size_t index, bool needed)
{
    uint64_t places = results->arith.precision + NEGLIGIBLE_PLACES;
    int64_t exponent =
        results->functions->get_whole(value->num, results->scalars.at + index) - results->scale;
    if (mpz_sgn(value->num) == 0 && !results->underflowed)
        return true;
    int64_t size =
        mpz_sgn(value->num) ? exponent + (int64_t)mpz_sizeinbase(value->num, 2) : INT64_MIN;
    if (!needed && size < -(int64_t)places) {
        mpz_set_ui(value->num, 0);
        mpz_set_ui(value->radius, 1);
        mpz_mul_2exp(value->den, value->den, places);
        return true;
    }
    if (size > LONGEST_REAL || (needed && size < -LONGEST_REAL))
        return false;
    mpz_mul_2exp(value->num, value->num, (uint64_t)higher(exponent, 0));
    mpz_mul_2exp(value->den, value->den, (uint64_t)higher(-exponent, 0));
    mpz_cdiv_q_2exp(value->radius, value->num, results->right_bits);
    return true;
}

bool result_get(struct value *value, const struct results *results, size_t index, bool needed)
{
    value_set_whole(value, 0);
    value->primes = NULL;
    if (results->arith.kind == ARITH_FIXED)
        return !results->out_of_scale && get_real(value, results, index, needed);
    if (results->arith.kind == ARITH_RESIDUE) {
        mpz_set_ui(value->num, results->scalars.at[index].word);
    } else {
        mpz_set(value->num, results->wholes.at[index]);
        mpz_set(value->den, results->wholes.at[results->wholes.length - 1]);
    }
    return true;
}
