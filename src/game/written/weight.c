#include "game/written/weight.h"

#include "base/alloc.h"
#include "number/big.h"

#include <stdlib.h>

void weight_store_clear(struct weight_store *store)
{
    for (size_t i = 0; i < store->count; i++) {
        mpq_clear(store->numbers[i]);
        free(store->numbers[i]);
    }
    free(store->numbers);
}

static double bits_of(const mpq_t number)
{
    return (double)mpz_size(mpq_denref(number)) * GMP_NUMB_BITS;
}

/* GMP never shortens a number's memory, so this only grows. */
static double bytes_of(const mpq_t number)
{
    return (double)sizeof(mp_limb_t) *
           (mpq_numref(number)->_mp_alloc + mpq_denref(number)->_mp_alloc);
}

static struct weight new_weight(struct weight_store *store)
{
    if (store->used == store->count) {
        store->numbers = make_room(store->numbers, store->count, &store->capacity, sizeof(mpq_ptr));
        store->numbers[store->count] = allocate(1, sizeof(mpq_t));
        mpq_init(store->numbers[store->count++]);
        store->price->bytes += bytes_of_numbers(4, 0);
    }
    return (struct weight){.big = store->numbers[store->used++]};
}

mpq_srcptr weight_as_number(mpq_t view, const struct weight *weight)
{
    if (weight->den == 0)
        return weight->big;
    mpz_roinit_n(mpq_numref(view), &weight->num, 1);
    mpz_roinit_n(mpq_denref(view), &weight->den, 1);
    return view;
}

struct weight stored_weight(struct weight_store *store, const mpz_t num, const mpz_t den)
{
    if (mpz_fits_ulong_p(den))
        return (struct weight){.num = mpz_get_ui(num), .den = mpz_get_ui(den)};
    struct weight weight = new_weight(store);
    mpq_set_num(weight.big, num);
    mpq_set_den(weight.big, den);
    store->price->seconds += 2 * cost_fresh(bits_of(weight.big));
    store->price->bytes += bytes_of(weight.big);
    return weight;
}

struct weight long_product(struct weight_store *store, struct weight a, struct weight b)
{
    mpq_t views[2];
    mpq_srcptr x = weight_as_number(views[0], &a);
    mpq_srcptr y = weight_as_number(views[1], &b);
    struct weight product = new_weight(store);
    double before = bytes_of(product.big);
    big_mul(mpq_numref(product.big), mpq_numref(x), mpq_numref(y), NULL);
    big_mul(mpq_denref(product.big), mpq_denref(x), mpq_denref(y), NULL);
    store->price->seconds += 2 * cost_multiply(bits_of(x), bits_of(y));
    store->price->bytes += bytes_of(product.big) - before;
    return product;
}

/* Adds over the least common denominator, if that fits a word. */
static bool add_short(struct weight *sum, struct weight term)
{
    uint64_t common = gcd_of_words(sum->den, term.den);
    uint64_t scale = term.den / common;
    uint64_t den;
    if (__builtin_mul_overflow(sum->den, scale, &den))
        return false;
    sum->num = sum->num * scale + term.num * (sum->den / common);
    sum->den = den;
    return true;
}

/* The same for long numbers. The sum is not reduced, so later terms may match its denominator. */
static void add_long(mpq_t sum, const mpq_t term, struct price *price)
{
    double before = bytes_of(sum);
    if (mpz_cmp(mpq_denref(sum), mpq_denref(term)) == 0) {
        mpz_add(mpq_numref(sum), mpq_numref(sum), mpq_numref(term));
        price->seconds += 2 * cost_linear(bits_of(sum));
    } else {
        mpz_t common, scale;
        mpz_inits(common, scale, NULL);
        mpz_gcd(common, mpq_denref(sum), mpq_denref(term));
        mpz_divexact(scale, mpq_denref(term), common);
        mpz_divexact(common, mpq_denref(sum), common);
        big_mul(mpq_numref(sum), mpq_numref(sum), scale, NULL);
        big_addmul(mpq_numref(sum), mpq_numref(term), common, NULL);
        big_mul(mpq_denref(sum), mpq_denref(sum), scale, NULL);
        mpz_clears(common, scale, NULL);
        price->seconds += 2 * cost_gcd(bits_of(sum));
    }
    price->bytes += bytes_of(sum) - before;
}

void unlike_sum(struct weight_store *store, struct weight *sum, struct weight term)
{
    if (sum->den != 0 && term.den != 0 && add_short(sum, term))
        return;
    if (sum->den != 0) { /* The sum needs a long number, and takes over the term's if it has one. */
        struct weight other = *sum;
        *sum = term.den == 0 ? term : long_product(store, term, WEIGHT_ONE);
        term = other;
    }
    mpq_t view;
    add_long(sum->big, weight_as_number(view, &term), store->price);
    store->used -= term.den == 0;
}

void chance_index_clear(struct chance_index *index, struct model *model)
{
    for (size_t i = 0; i < model->chance_count; i++)
        mpq_clear(model->chances[i]);
    free(model->chances);
    string_set_clear(&index->weights);
    text_clear(&index->key);
}

static void append_limbs(struct text *key, const mpz_t number)
{
    size_t size = mpz_size(number);
    text_append(key, (const char *)&size, sizeof size);
    text_append(key, (const char *)mpz_limbs_read(number), size * sizeof(mp_limb_t));
}

uint32_t find_chance(struct chance_index *index, struct model *model, struct weight weight,
                     struct price *price)
{
    struct span key = {(const char *)&weight, sizeof weight};
    if (weight.den == 0) {
        index->key.length = 0;
        append_limbs(&index->key, mpq_numref(weight.big));
        append_limbs(&index->key, mpq_denref(weight.big));
        key = text_span(&index->key);
        price->seconds += 4 * cost_linear(bits_of(weight.big));
    }
    uint32_t number = string_number(&index->weights, key);
    if (number < model->chance_count)
        return number;
    model->chances = make_room(model->chances, number, &index->capacity, sizeof *model->chances);
    mpq_ptr chance = model->chances[model->chance_count++];
    mpq_t view;
    mpq_init(chance);
    mpq_set(chance, weight_as_number(view, &weight));
    price->seconds += cost_gcd(bits_of(chance)) + 2 * cost_fresh(bits_of(chance));
    price->bytes += 2 * bytes_of(chance) + bytes_of_numbers(4, 0);
    mpq_canonicalize(chance);
    return number;
}
