#include "engine/rising/draws/shortfall.h"

const struct method *const shortfall_methods[] = {
    &shortfall_by_convolution, &shortfall_by_inclusion_exclusion, &shortfall_by_miller, NULL};

struct plan shortfall_plan(struct shortfall shortfall, const struct task *task)
{
    return plan_for((struct problem){shortfall_methods, &shortfall, sizeof shortfall,
                                     .rows = shortfall_rows(&shortfall)},
                    task);
}

void share_last_denominator(struct column *column, const struct shortfall *shortfall,
                            const struct arithmetic *arith)
{
    for (uint64_t row = shortfall->last_draws - shortfall->draws;
         row-- > 0 && !work_stopped(arith->work);) {
        big_mul(column->den, column->den, shortfall->die->all, NULL);
        arith_reduce(arith, column->den);
        big_mul(column->nums.at[row], column->nums.at[row], column->den, NULL);
    }
    arith_power(arith, column->den, shortfall->die->all, shortfall->last_draws);
}

struct price exact_rows_price(const struct plan *plan, double bits)
{
    enum { ROW_PASSES = 12 }; /* how often a row is copied, scaled or divided */
    double rows = (double)plan->rows;
    return (struct price){
        rows * (cost_multiply(bits / 2, bits / 2) + ROW_PASSES * cost_fresh(bits)) +
            cost_power(bits),
        bytes_of_numbers(rows + 2, bits + SPARE_BITS) + bytes_to_multiply(bits)};
}
