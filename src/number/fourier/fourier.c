#include "number/fourier/fourier.h"

#include "base/alloc.h"

bool fourier_takes(enum radix radix, size_t length, double load, size_t count)
{
    return length <= MOST_FOURIER_LENGTH && current_path()->fourier &&
           fourier_error(radix, length, load, count) < 0.5;
}

static bool serves(const struct transform_cache *cache, size_t length)
{
    return cache && cache->is_complex && cache->length == length;
}

void fourier_cache_fill(struct transform_cache *cache, enum radix radix, struct operand operand,
                        size_t length)
{
    if (serves(cache, length))
        return;
    transform_cache_clear(cache);
    *cache = (struct transform_cache){allocate_lines(LIMB_PARTS * length), length, true};
    current_path()->fourier->evaluate(cache->values, length, radix, operand);
}

/* Returns an operand's values from its cache if that serves, and otherwise computes them in
 * `room`. */
static const uint64_t *values_of(const struct operand *operand, const struct fourier *fourier,
                                 enum radix radix, size_t length, uint64_t *room)
{
    if (serves(operand->cache, length))
        return operand->cache->values;
    fourier->evaluate(room, length, radix, *operand);
    return room;
}

int64_t fourier_add_products(uint64_t *limbs, size_t count, enum radix radix, size_t length,
                             const struct operand_pair *pairs, size_t pair_count)
{
    const struct fourier *fourier = current_path()->fourier;
    size_t words = LIMB_PARTS * length;
    uint64_t *sum = allocate_lines((pair_count > 1 ? 3 : 2) * words);
    for (const struct operand_pair *pair = pairs; pair < pairs + pair_count; pair++) {
        uint64_t *room = pair > pairs ? sum + words : sum;
        const uint64_t *a = values_of(&pair->a, fourier, radix, length, room);
        const uint64_t *b =
            is_square(pair) ? a : values_of(&pair->b, fourier, radix, length, room + words);
        double sign = pair->negative ? -1 : 1;
        fourier->multiply(sum, length, a, b, pair->twice ? 2 * sign : sign, pair > pairs);
    }
    int64_t carry = fourier->add_to(limbs, lesser(count, length), radix, sum, length);
    free_lines(sum);
    return carry;
}
