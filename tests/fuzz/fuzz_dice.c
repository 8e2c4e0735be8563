/* For any die that parses and is cheap, the law lies within the predicted range and length. That
 * law must also agree with a lumped law and with the moments. */
#include "dice/work_out.h"
#include "query/notation/notation.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct price CHEAP = {0.002, 1 << 22};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static bool work_out(struct law *law, const struct expression *expression, struct demand demand)
{
    struct work work = {0};
    struct law_plan plan = law_plan_of(expression, demand);
    if (!price_within(plan.price, CHEAP) || law_work_out(law, expression, demand, &work))
        return false;
    require((double)law->least >= expression->range.least &&
            (double)law_most(*law) <= expression->range.most);
    require((double)law->weights.length <= 4 * (plan.span.most - plan.span.least + 1));
    for (size_t i = 0; i < law->weights.length; i++)
        require(mpz_sgn(law->weights.at[i]) >= 0);
    require(law_has(*law, law->least) && law_has(*law, law_most(*law)));
    return true;
}

/* The sum of the chances times the values, or times whether those are at most `bound`. */
static void mean_of(mpq_t mean, struct law law, const int64_t *bound)
{
    mpz_t term;
    mpz_init(term);
    for (int64_t value = law.least; value <= law_most(law); value++) {
        mpz_mul_si(term, law_at(law, value), bound ? value <= *bound : value);
        mpz_add(mpq_numref(mean), mpq_numref(mean), term);
    }
    law_total(mpq_denref(mean), law);
    mpq_canonicalize(mean);
    mpz_clear(term);
}

static void check_lumping(const struct expression *expression, struct law wide, int64_t bound)
{
    struct law narrow;
    if (!work_out(&narrow, expression, (struct demand){{(double)bound, (double)bound + 1}, false}))
        return;
    mpq_t one, other;
    mpq_inits(one, other, NULL);
    mean_of(one, wide, &bound);
    mean_of(other, narrow, &bound);
    require(mpq_equal(one, other));
    mpq_clears(one, other, NULL);
    law_free(narrow);
}

static void check_mean(const struct expression *expression, struct law wide)
{
    struct work work = {0};
    struct moments moments;
    mpq_t mean;
    moments_init(&moments);
    mpq_init(mean);
    mean_of(mean, wide, NULL);
    if (price_within(moments_plan_of(expression).price, CHEAP))
        require(!moments_work_out(&moments, expression, &work) && mpq_equal(mean, moments.mean));
    mpq_clear(mean);
    moments_clear(&moments);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { WIDE = 20 };
    struct die die = {0};
    struct error error;
    struct law law;
    if (size > 0 && parse_die(&die, (struct span){(const char *)data, size}, &error) &&
        die.expression) {
        for (int moments = 0; moments < 2; moments++) {
            if (!work_out(&law, die.expression, (struct demand){{-WIDE, WIDE}, moments}))
                continue;
            check_lumping(die.expression, law, (int64_t)(size % WIDE) - 4);
            if (moments)
                check_mean(die.expression, law);
            law_free(law);
        }
    }
    die_clear(&die);
    return 0;
}
