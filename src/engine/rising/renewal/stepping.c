/* Stepping: play from total 0, a total at a time. One pass serves every row. */
#include "engine/rising/renewal/recurrence.h"

static struct price price_of_division(const struct division *division, const struct sums *sums)
{
    double bits = arith_bits(&division->arith, distribution_exact_bits(sums->die, division->first));
    double steps = (double)division->first;
    double held =
        fmin(steps, (double)division->degree + 64) + fmin(steps, 1) * (double)division->degree;
    struct price steps_before = {
        steps * (division_step_cost(division, sums, bits) + cost_linear(0)) +
            held * cost_fresh(bits),
        bytes_of_numbers(held, bits + 128),
    };
    return price_sum(steps_before, division_price(division, sums));
}

static struct price price(const struct sums *sums, const struct arithmetic *arith)
{
    struct division division;
    return division_choose(&division, sums, arith, false, price_of_division);
}

static void run(struct column *column, const struct sums *sums, const struct arithmetic *arith)
{
    struct division division;
    division_choose(&division, sums, arith, false, price_of_division);

    struct recurrence recurrence;
    recurrence_init(&recurrence, sums, &division);
    recurrence_advance(&recurrence, division.first);
    recurrence_finish(column, &recurrence);
    recurrence_clear(&recurrence);
    column_blur(column, arith);
}

const struct sums_method sums_by_stepping = {"stepping", price, run};
