#include "engine/rising/draws/shortfall.h"

const struct method *const shortfall_methods[] = {&shortfall_by_convolution, &shortfall_by_counting,
                                                  &shortfall_by_tail_bound, NULL};

void mean_draw(mpq_t mean, const struct distribution *die)
{
    mpq_set_ui(mean, 0, 1);
    for (size_t i = 0; i < die->plateau_count; i++) {
        uint64_t face = die->plateaus[i].last;
        mpz_addmul_ui(mpq_numref(mean), die->plateaus[i].drop, face * (face + 1) / 2);
    }
    mpz_mul(mpq_numref(mean), mpq_numref(mean), die->moving);
    mpz_mul(mpq_denref(mean), die->total, die->all);
}
