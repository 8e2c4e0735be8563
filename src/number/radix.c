#include "number/radix.h"

#include "base/alloc.h"
#include "number/fourier/fourier.h"

#include <stdlib.h>

/* The transform gives a coefficient as d0 + p0 d1 + p0 p1 d2. This is the place value of d2. */
#define LAST_PLACE ((uint128)PRIME_0 * PRIME_1)

struct carrier {
    uint64_t *limbs;
    size_t length;
    int128 *carries; /* the carry out of each run of DIGIT_RUN limbs */
};

static void carry_in_binary(void *context, const uint64_t *digits, size_t size, size_t first,
                            size_t count)
{
    const struct carrier *carrier = context;
    uint64_t *limbs = carrier->limbs + first;
    /* LAST_PLACE = place_high 2^64 + place_low with both parts signed, so that each product below
     * is one of two signed words. A last digit above half its prime marks a negative
     * coefficient. */
    int64_t place_low = (int64_t)(uint64_t)LAST_PLACE;
    int64_t place_high = (int64_t)(LAST_PLACE >> 64) + (place_low < 0);
    int128 carry = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t last = (int64_t)digits[2 * size + i];
        last -= last > (int64_t)(PRIME_2 / 2) ? (int64_t)PRIME_2 : 0;
        carry += (int128)((uint128)digits[size + i] * PRIME_0 + digits[i] + limbs[i]) +
                 (int128)last * place_low;
        limbs[i] = (uint64_t)carry;
        carry = (carry >> 64) + (int128)last * place_high;
    }
    carrier->carries[first / DIGIT_RUN] = carry;
}

/* The divisions do not wait for each other, because a column's quotient is added to the next
 * column's remainder and not to that column itself. */
static void carry_in_decimal(void *context, const uint64_t *digits, size_t size, size_t first,
                             size_t count)
{
    const struct carrier *carrier = context;
    uint64_t *limbs = carrier->limbs + first;
    uint128 above = 0;
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t last = digits[2 * size + i];
        uint128 column = (uint128)digits[size + i] * PRIME_0 + digits[i] + limbs[i] + above +
                         (uint128)last * (uint64_t)(LAST_PLACE % DECIMAL_RADIX);
        above = (uint128)last * (uint64_t)(LAST_PLACE / DECIMAL_RADIX);
        uint64_t limb;
        uint64_t quotient = divide_by_radix(column, &limb);
        limb += carry;
        carry = quotient + (limb >= DECIMAL_RADIX);
        limbs[i] = lesser(limb, limb - DECIMAL_RADIX);
    }
    carrier->carries[first / DIGIT_RUN] = (int128)(above + carry);
}

static int128 add_carry(uint64_t *limbs, size_t count, enum radix radix, int128 carry)
{
    for (size_t i = 0; i < count && carry != 0; i++) {
        carry += limbs[i];
        limbs[i] = (uint64_t)carry;
        carry = radix == BINARY ? carry >> 64 : divide_by_radix((uint128)carry, &limbs[i]);
    }
    return carry;
}

static struct carrier carrier_for(uint64_t *limbs, size_t length)
{
    return (struct carrier){limbs, length, allocate(divide_up(length, DIGIT_RUN), sizeof(int128))};
}

/* Adds each run's carry to the limbs after it, and returns the carry out of all `count` limbs. */
static int128 carrier_finish(struct carrier carrier, size_t count, enum radix radix)
{
    int128 carry = 0;
    for (size_t at = 0; at < carrier.length; at += DIGIT_RUN)
        carry =
            add_carry(carrier.limbs + at, lesser(DIGIT_RUN, carrier.length - at), radix, carry) +
            carrier.carries[at / DIGIT_RUN];
    free(carrier.carries);
    return add_carry(carrier.limbs + carrier.length, count - carrier.length, radix, carry);
}

int128 add_coefficients(uint64_t *limbs, size_t count, const struct transform *transform,
                        uint64_t *result)
{
    struct carrier carrier = carrier_for(limbs, lesser(count, transform->length));
    transform_read(transform, result, carrier.length, carry_in_binary, &carrier);
    return carrier_finish(carrier, count, BINARY);
}

static int128 add_by_primes(uint64_t *limbs, size_t count, enum radix radix,
                            const struct transform *transform, const struct operand_pair *pairs,
                            size_t pair_count)
{
    struct carrier carrier = carrier_for(limbs, lesser(count, transform->length));
    transform_products(transform, pairs, pair_count, carrier.length,
                       radix == BINARY ? carry_in_binary : carry_in_decimal, &carrier);
    return carrier_finish(carrier, count, radix);
}

static bool is_cached_in_primes(const struct operand *operand)
{
    return operand->cache && operand->cache->values && !operand->cache->is_complex;
}

/* The Fourier transform takes every sum that it can, unless a cache holds the other transform. */
static bool is_for_fourier(enum radix radix, size_t length, const struct operand_pair *pairs,
                           size_t count)
{
    double load = 0;
    for (const struct operand_pair *pair = pairs; pair < pairs + count; pair++) {
        if (is_cached_in_primes(&pair->a) || is_cached_in_primes(&pair->b))
            return false;
        load += (1 + pair->twice) * fourier_load((double)pair->a.count, (double)pair->b.count);
    }
    return fourier_takes(radix, length, load, count);
}

int128 add_products(uint64_t *limbs, size_t count, enum radix radix, size_t length,
                    const struct operand_pair *pairs, size_t pair_count, struct work *work)
{
    size_t covered = fourier_length(length);
    if (!is_for_fourier(radix, covered, pairs, pair_count)) {
        struct transform transform = transform_for(length - 1, work);
        return add_by_primes(limbs, count, radix, &transform, pairs, pair_count);
    }
    int64_t carry = fourier_add_products(limbs, count, radix, covered, pairs, pair_count);
    return count > covered ? add_carry(limbs + covered, count - covered, radix, carry) : carry;
}

/* The choice does not depend on the operand, so that all the caches for one sum agree. */
void cache_operand(struct transform_cache *cache, enum radix radix, struct operand operand,
                   size_t length, size_t products, struct work *work)
{
    double load = fourier_load((double)length / 2, (double)length / 2);
    if (fourier_takes(radix, fourier_length(length), (double)products * load, products)) {
        fourier_cache_fill(cache, radix, operand, fourier_length(length));
    } else {
        struct transform transform = transform_for(length - 1, work);
        transform_cache_fill(cache, operand, &transform);
    }
}

static struct operand piece_of(struct operand whole, size_t first, size_t most)
{
    return (struct operand){whole.coefficients + first, .count = lesser(most, whole.count - first)};
}

void add_product(uint64_t *limbs, size_t count, enum radix radix, struct operand a,
                 struct operand b, struct work *work)
{
    enum { SPAN = 4 }; /* a transform for pieces is at least this many times the shorter factor */
    struct operand longer = a.count > b.count ? a : b;
    struct operand shorter = a.count > b.count ? b : a;
    if (shorter.count > MOST_TERMS) {
        size_t piece = divide_up(shorter.count, divide_up(shorter.count, MOST_TERMS));
        for (size_t at = 0; at < shorter.count; at += piece)
            add_product(limbs + at, count - at, radix, longer, piece_of(shorter, at, piece), work);
        return;
    }
    size_t length = a.count + b.count;
    size_t size = lesser(transform_size(SPAN * shorter.count), MOST_LENGTH);
    if (length <= lesser(size + size / 2, MOST_LENGTH)) {
        add_products(limbs, count, radix, length, &(struct operand_pair){.a = a, .b = b}, 1, work);
        return;
    }
    size_t piece = divide_up(longer.count, divide_up(longer.count, size - shorter.count));
    length = piece + shorter.count;
    struct transform_cache cache = {0};
    if (size < MOST_LENGTH) /* A cache of the longest transform would take too much memory. */
        cache_operand(&cache, radix, shorter, length, 1, work);
    shorter.cache = &cache;
    for (size_t at = 0; at < longer.count && !work_stopped(work); at += piece)
        add_products(limbs + at, count - at, radix, length,
                     &(struct operand_pair){.a = piece_of(longer, at, piece), .b = shorter}, 1,
                     work);
    transform_cache_clear(&cache);
}
