/* Tags, which say what can happen, and after how many draws at most. */
#include "engine/board/numbers/kind.h"

/* Neither tag is 0. */
static uint64_t product_of(uint64_t a, uint64_t b)
{
    return greater(a, b) >= CAN_LOOP ? greater(a, b) : a + b - CAN_HAPPEN;
}

static void add(struct semiring *ring, union scalar *to, const union scalar *from, size_t count)
{
    (void)ring;
    for (size_t i = 0; i < count; i++)
        to[i].word = greater(to[i].word, from[i].word);
}

static void add_products(struct semiring *ring, union scalar *to, const union scalar *from,
                         const union scalar *by, size_t count)
{
    (void)ring;
    for (uint64_t i = 0, factor = by->word; i < count && factor; i++)
        to[i].word = greater(to[i].word, from[i].word ? product_of(from[i].word, factor) : 0);
}

static bool is_zero(const union scalar *x)
{
    return x->word == 0;
}

static void set_whole(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent)
{
    (void)ring, (void)exponent;
    x->word = mpz_get_ui(whole);
}

static bool agree(struct semiring *ring, const union scalar *a, const union scalar *b,
                  double roundings)
{
    (void)ring, (void)roundings;
    return a->word == b->word;
}

const struct scalar_functions tag_functions = {
    .add = add,
    .add_multiples = add_products,
    .is_zero = is_zero,
    .set_whole = set_whole,
    .agree = agree,
};
