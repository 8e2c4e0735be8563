/* Far from the mean, Hoeffding's inequality puts the chance as close to 0 or 1 as is asked: a sum
 * of t draws that span R strays by d to one side with chance at most exp(-2 d^2 / (t R^2)). */
#include "engine/rising/draws/shortfall.h"

/* How far `total` lies above the mean sum of `draws` draws. */
static double above_mean(const struct walk *walk, uint64_t draws, uint64_t total)
{
    mpq_t gap;
    mpq_init(gap);
    mean_draw(gap, walk);
    mpz_mul_si(mpq_numref(gap), mpq_numref(gap), -(long)draws);
    mpz_addmul_ui(mpq_numref(gap), mpq_denref(gap), total);
    double distance = mpq_get_d(gap);
    mpq_clear(gap);
    return distance;
}

static bool is_far(const struct shortfall *shortfall, const struct ring *ring, double distance)
{
    double span = (double)(shortfall->walk->longest - least_draw(shortfall->walk));
    /* 2 / ln 2 is 2.885; the rest is a margin for these doubles. */
    return distance > 0 && 2.8 * distance * distance >= (double)ring->precision * span * span *
                                                            (double)shortfall->last_draws;
}

static bool surely_short(const struct shortfall *shortfall, const struct ring *ring)
{
    return is_far(shortfall, ring,
                  above_mean(shortfall->walk, shortfall->last_draws, shortfall->threshold));
}

static bool surely_past(const struct shortfall *shortfall, const struct ring *ring)
{
    return is_far(shortfall, ring,
                  -above_mean(shortfall->walk, shortfall->draws, shortfall->last_threshold - 1));
}

static struct price price(const struct shortfall *shortfall, const struct ring *ring)
{
    if (ring->kind != RING_FIXED ||
        !(surely_short(shortfall, ring) || surely_past(shortfall, ring)))
        return PRICE_NEVER;
    double rows = (double)shortfall_rows(shortfall);
    double bits = (double)ring->precision;
    return (struct price){rows * cost_fresh(bits), bytes_of_numbers(rows, bits)};
}

static void run(struct column *column, const struct shortfall *shortfall, const struct ring *ring)
{
    ring_set_one(ring, column->den);
    column_blur(column, ring);
    if (surely_short(shortfall, ring))
        for (size_t row = 0; row < column->nums.length; row++)
            mpz_set(column->nums.at[row], column->den);
}

const struct shortfall_method shortfall_by_tail_bound = {"tail bound", price, run};
