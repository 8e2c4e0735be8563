/* Far from the mean, Hoeffding's inequality puts the chance as close to 0 or 1 as is asked: a sum
 * of t draws that span R strays by d to one side with chance at most exp(-2 d^2 / (t R^2)). */
#include "engine/rising/draws/shortfall.h"

/* How far `total` lies above the mean sum of `draws` draws. */
static double above_mean(const struct distribution *die, uint64_t draws, uint64_t total)
{
    mpq_t gap;
    mpq_init(gap);
    mean_draw(gap, die);
    mpz_mul_si(mpq_numref(gap), mpq_numref(gap), -(long)draws);
    mpz_addmul_ui(mpq_numref(gap), mpq_denref(gap), total);
    double distance = mpq_get_d(gap);
    mpq_clear(gap);
    return distance;
}

static bool is_far(const struct shortfall *shortfall, const struct arithmetic *arith,
                   double distance)
{
    double span = (double)(shortfall->die->longest - least_draw(shortfall->die));
    /* 2 / ln 2 is 2.885; the rest is a margin for these doubles. */
    return distance > 0 && 2.8 * distance * distance >= (double)arith->precision * span * span *
                                                            (double)shortfall->last_draws;
}

static bool surely_short(const struct shortfall *shortfall, const struct arithmetic *arith)
{
    return is_far(shortfall, arith,
                  above_mean(shortfall->die, shortfall->last_draws, shortfall->threshold));
}

static bool surely_past(const struct shortfall *shortfall, const struct arithmetic *arith)
{
    return is_far(shortfall, arith,
                  -above_mean(shortfall->die, shortfall->draws, shortfall->last_threshold - 1));
}

static struct price price(const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    const struct arithmetic *arith = &plan->arith;
    if (arith->kind != ARITH_FIXED ||
        !(surely_short(shortfall, arith) || surely_past(shortfall, arith)))
        return PRICE_INAPPLICABLE;
    double rows = (double)shortfall_rows(shortfall);
    double bits = (double)arith->precision;
    return (struct price){rows * cost_fresh(bits), bytes_of_numbers(rows, bits)};
}

static void run(struct column *column, const struct plan *plan)
{
    const struct shortfall *shortfall = plan->problem;
    const struct arithmetic *arith = &plan->arith;
    arith_set_one(arith, column->den);
    column_blur(column, arith);
    if (surely_short(shortfall, arith))
        for (size_t row = 0; row < column->nums.length; row++)
            mpz_set(column->nums.at[row], column->den);
}

const struct method shortfall_by_tail_bound = {"tail bound", 0, price, run};
