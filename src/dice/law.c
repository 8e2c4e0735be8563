#include "dice/law.h"

#include "base/integer.h"

struct law law_new(int64_t least, int64_t most)
{
    return (struct law){least, poly_new((size_t)(most - least + 1))};
}

void law_free(struct law law)
{
    poly_free(law.weights);
}

struct law law_take(struct law *law)
{
    struct law taken = *law;
    *law = (struct law){0};
    return taken;
}

struct law law_of_sum(struct law a, struct law b, struct work *work)
{
    return (struct law){a.least + b.least, poly_product(a.weights, b.weights, SIZE_MAX, work)};
}

void law_total(mpz_t total, struct law law)
{
    mpz_set_ui(total, 0);
    for (size_t i = 0; i < law.weights.length; i++)
        mpz_add(total, total, law.weights.at[i]);
}

struct poly law_power_sums(struct law law, int64_t origin)
{
    /* Entry i is a running sum of order i + 1 from the top, so it weighs a value at the distance d
     * by C(d, i). Then d^2 = 2 C(d, 2) + d. */
    struct poly sums = poly_new(3);
    for (int64_t value = law_most(law); value >= higher(origin, law.least); value--) {
        mpz_add(sums.at[2], sums.at[2], sums.at[1]);
        mpz_add(sums.at[1], sums.at[1], sums.at[0]);
        mpz_add(sums.at[0], sums.at[0], law_at(law, value));
    }
    mpz_mul_2exp(sums.at[2], sums.at[2], 1);
    mpz_add(sums.at[2], sums.at[2], sums.at[1]);
    /* From an origin that lies g below the law, (d + g)^2 = d^2 + g d + g (d + g). */
    uint64_t gap = (uint64_t)higher(law.least - origin, 0);
    mpz_addmul_ui(sums.at[2], sums.at[1], gap);
    mpz_addmul_ui(sums.at[1], sums.at[0], gap);
    mpz_addmul_ui(sums.at[2], sums.at[1], gap);
    return sums;
}

void law_add(struct law sum, struct law part, int64_t shift, const mpz_t factor, struct work *work)
{
    for (int64_t value = part.least; value <= law_most(part) && !work_stopped(work); value++)
        if (law_has(part, value))
            big_addmul(law_at(sum, value + shift), law_at(part, value), factor, work);
}

void law_add_widening(struct law *sum, struct law part, const mpz_t factor, struct work *work)
{
    struct law wide =
        law_new(lower(sum->least, part.least), higher(law_most(*sum), law_most(part)));
    for (int64_t value = sum->least; value <= law_most(*sum); value++)
        mpz_swap(law_at(wide, value), law_at(*sum, value));
    law_free(*sum);
    *sum = wide;
    law_add(wide, part, 0, factor, work);
}

void law_negate(struct law *law)
{
    struct poly weights = law->weights;
    law->least = -law_most(*law);
    for (size_t i = 0; i < weights.length / 2; i++)
        mpz_swap(weights.at[i], weights.at[weights.length - 1 - i]);
}

void law_trim(struct law *law)
{
    int64_t first = law->least;
    int64_t last = law_most(*law);
    while (last > first && !law_has(*law, last))
        last--;
    while (first < last && !law_has(*law, first))
        first++;
    for (int64_t value = first; first > law->least && value <= last; value++)
        mpz_swap(law->weights.at[value - first], law_at(*law, value));
    law->least = first;
    poly_resize(&law->weights, (size_t)(last - first + 1));
}

void law_reduce(struct law law, struct work *work)
{
    struct poly weights = law.weights;
    mpz_t common;
    mpz_init_set(common, law_at(law, law_most(law)));
    for (size_t i = 0; i < weights.length && mpz_cmp_ui(common, 1) != 0 && !work_stopped(work); i++)
        mpz_gcd(common, common, weights.at[i]);
    for (size_t i = 0; i < weights.length && mpz_cmp_ui(common, 1) > 0 && !work_stopped(work); i++)
        mpz_divexact(weights.at[i], weights.at[i], common);
    mpz_clear(common);
}

/* Spreads a tail with the power sums s0, s1 and s2 over the distances 0, c and c + 1 from the
 * horizon. The whole law is scaled by c (c + 1), and then
 *
 *     tail[c + 1] = c (s2 - c s1),    tail[c] = (c + 1)((c + 1) s1 - s2),
 *     tail[0] = the sum of weight (d - c)(d - c - 1) over the distances d of the old tail.
 *
 * Every c gives the same power sums. With c = floor(s2 / s1) no weight is negative, and a short
 * tail takes c = 1. */
static void spread_tail(struct law *law, int64_t horizon, struct poly sums, enum tail kind)
{
    mpz_t quotient, rest;
    mpz_inits(quotient, rest, NULL);
    mpz_fdiv_q(quotient, sums.at[2], sums.at[1]);
    uint64_t c = kind == SHORT_TAIL ? 1 : mpz_get_ui(quotient);
    mpz_set(rest, sums.at[2]);
    mpz_submul_ui(rest, sums.at[1], c);
    size_t head = (size_t)(horizon - law->least);
    for (size_t i = 0; i <= head; i++)
        mpz_mul_ui(law->weights.at[i], law->weights.at[i], c * (c + 1));
    poly_resize(&law->weights, head + c + 2);

    mpz_t *tail = law->weights.at + head;
    mpz_mul_ui(tail[c + 1], rest, c);
    mpz_sub(tail[c], sums.at[1], rest);
    mpz_mul_ui(tail[c], tail[c], c + 1);
    mpz_sub(tail[0], tail[0], tail[c]);
    mpz_sub(tail[0], tail[0], tail[c + 1]);
    mpz_clears(quotient, rest, NULL);
}

/* Replaces the weights from the horizon on by a tail that has these power sums from there. */
static void set_tail(struct law *law, int64_t horizon, struct poly sums, enum tail kind,
                     struct work *work)
{
    poly_resize(&law->weights, (size_t)(horizon - law->least + 1));
    mpz_set(law_at(*law, horizon), sums.at[0]);
    if (mpz_sgn(sums.at[1]))
        spread_tail(law, horizon, sums, kind);
    law_trim(law);
    law_reduce(*law, work);
}

void law_lump(struct law *law, int64_t horizon, bool moments, struct work *work)
{
    if (horizon >= law_most(*law) || work_stopped(work))
        return;
    int64_t first = higher(horizon, law->least);
    struct poly sums = law_power_sums(*law, first);
    if (!moments)
        mpz_set_ui(sums.at[1], 0);
    set_tail(law, first, sums, TRUE_TAIL, work);
    poly_free(sums);
    if (!moments)
        law->least = lower(law->least, horizon);
}

/* Let F = P / Q have the power sums f, so that f0 is the law's total. From P = F Q,
 *
 *     q0 f1 = p1 - f0 q1,    q0^2 f2 = q0 (p2 - f0 q2) - 2 q1 (q0 f1).
 *
 * If the lumped law has the power sums w, and its last value lies h above its least, the tail has
 * the power sums s1 = f1 - w1 and s2 = f2 - w2 - 2 h s1. All weights are scaled by q0^2. */
void law_fit_tail(struct law *law, struct poly p, struct poly q, enum tail tail, struct work *work)
{
    struct poly w = law_power_sums(*law, law->least);
    struct poly s = poly_new(3);
    mpz_t scale;
    mpz_init(scale);
    for (size_t i = 1; i < s.length; i++) {
        mpz_set(s.at[i], p.at[i]);
        big_submul(s.at[i], w.at[0], q.at[i], work);
    }
    big_mul(s.at[2], s.at[2], q.at[0], work);
    mpz_mul_2exp(scale, q.at[1], 1);
    big_submul(s.at[2], s.at[1], scale, work);
    big_mul(s.at[1], s.at[1], q.at[0], work);

    big_mul(scale, q.at[0], q.at[0], work);
    for (size_t i = 1; i < s.length; i++)
        big_submul(s.at[i], w.at[i], scale, work);
    mpz_submul_ui(s.at[2], s.at[1], 2 * (law->weights.length - 1));
    for (size_t i = 0; i < law->weights.length && !work_stopped(work); i++)
        big_mul(law->weights.at[i], law->weights.at[i], scale, work);
    mpz_set(s.at[0], law_at(*law, law_most(*law)));
    if (!work_stopped(work))
        set_tail(law, law_most(*law), s, tail, work);
    mpz_clear(scale);
    poly_free(s);
    poly_free(w);
}

void law_fit_tail_over(struct law *law, struct poly q, enum tail tail, struct work *work)
{
    struct law p = {law->least, poly_product(law->weights, q, law->weights.length - 1, work)};
    struct poly numerator = law_power_sums(p, p.least);
    struct poly denominator = law_power_sums((struct law){0, q}, 0);
    law_fit_tail(law, numerator, denominator, tail, work);
    poly_free(numerator);
    poly_free(denominator);
    law_free(p);
}
