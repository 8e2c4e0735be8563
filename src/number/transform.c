/* The transforms work modulo primes of 30 bits. A modulus that has the
 * roots of unity serves as its own; any other takes enough primes to hold the square whole. */
#include "number/transform.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Each is 1 modulo 2^23, and above 2^29. */
static const uint32_t PRIMES[] = {998244353, 897581057, 880803841, 754974721, 645922817, 595591169};

enum { MOST_SIZE = 1 << 23 };

/* Estimates, which `make calibrate` checks against whole requests with mod=. */
static const double SECONDS_A_BUTTERFLY = 0.55e-9;
static const double SECONDS_A_MULTIPLE = 1.2e-9;

/* Roots of unity, each with Shoup's quotient; see stage_offset(). */
struct roots {
    uint32_t *values, *quotients;
};

/* Numbers here are below twice the prime. */
struct field {
    uint32_t prime, inverse; /* -1 / prime, modulo 2^32 */
    uint32_t scale;          /* undoes the size and the square's own factor 2^-32 */
    struct roots forward, backward;
    uint32_t *numbers;
    uint32_t inverses[COUNT_OF(PRIMES)]; /* of the earlier primes */
    struct multiplier place;             /* the product of the earlier primes */
};

struct squarer {
    uint64_t modulus;
    size_t length, size, count;
    struct field fields[COUNT_OF(PRIMES)];
    uint32_t *spare;
    const struct butterfly_set *butterflies;
};

static uint32_t power_of(uint64_t base, uint64_t exponent, uint32_t prime)
{
    uint64_t power = 1;
    for (base %= prime; exponent > 0; exponent /= 2, base = base * base % prime)
        power = exponent % 2 ? power * base % prime : power;
    return (uint32_t)power;
}

/* A root whose power size / 2 is -1, or 0 if none is found. That is all a transform needs, so the
 * modulus need not be prime. */
static uint32_t root_of_unity(uint64_t modulus, size_t size)
{
    enum { TRIES = 40 };
    if (modulus >> 30 || modulus % size != 1)
        return 0;
    for (uint64_t base = 2; base < TRIES; base++) {
        uint32_t root = power_of(base, modulus / size, (uint32_t)modulus);
        if (power_of(root, size / 2, (uint32_t)modulus) == modulus - 1)
            return root;
    }
    return 0;
}

static uint64_t size_for(uint64_t length)
{
    return greater(UINT64_C(2) << bit_length(length - 1), 2 * (uint64_t)LANES_32);
}

static size_t primes_for(uint64_t modulus, uint64_t length)
{
    if (root_of_unity(modulus, size_for(length)))
        return 1;
    double bits = 2 * log2((double)modulus) + log2((double)length) + 0.1;
    size_t count = 0;
    while (bits > 0)
        bits -= log2(PRIMES[count++]);
    return count;
}

struct price squarer_price(uint64_t modulus, uint64_t length)
{
    if (length > MOST_SIZE / 2)
        return PRICE_INAPPLICABLE;
    double size = (double)size_for(length);
    double count = (double)primes_for(modulus, length);
    return (struct price){
        count * (size * log2(size) * SECONDS_A_BUTTERFLY +
                 (double)length * (count + 1) * SECONDS_A_MULTIPLE),
        (3 * count + 2) * (size + 1024) * sizeof(uint32_t),
    };
}

/* The last stage's roots begin with every earlier one's. Stages of fewer blocks than there are
 * lanes have theirs repeated, after those. */
static size_t stage_offset(size_t size, size_t blocks)
{
    return blocks >= LANES_32 ? 0 : size / 2 + (size_t)LANES_32 * (bit_length(blocks) - 1);
}

static struct roots make_roots(uint32_t root, uint32_t prime, size_t size)
{
    size_t count = size / 2 + (size_t)LANES_32 * bit_length(LANES_32);
    uint32_t *values = allocate(2 * count, sizeof *values);
    values[0] = 1;
    for (size_t known = 1; known < size / 2; known *= 2) {
        uint32_t step = power_of(root, size / 4 / known, prime);
        uint32_t quotient = shoup_quotient(step, prime);
        for (size_t i = 0; i < known; i++)
            values[known + i] = wrap(shoup_product(values[i], step, quotient, prime), prime);
    }
    for (size_t blocks = 1; blocks < LANES_32; blocks *= 2)
        for (size_t i = 0; i < LANES_32; i++)
            values[stage_offset(size, blocks) + i] = values[i & (blocks - 1)];
    for (size_t i = 0; i < count; i++)
        values[count + i] = shoup_quotient(values[i], prime);
    return (struct roots){values, values + count};
}

static struct stage stage_of(struct roots roots, uint32_t prime, size_t size, size_t blocks)
{
    size_t offset = stage_offset(size, blocks);
    return (struct stage){prime, size / 2, greater(blocks, LANES_32), roots.values + offset,
                          roots.quotients + offset};
}

/* Leaves in the field's numbers the square, modulo z^size - 1, of what load() left. */
static void square_cyclically(const struct squarer *squarer, const struct field *field)
{
    const struct butterfly_set *set = squarer->butterflies;
    size_t size = squarer->size;
    uint32_t *arrays[2] = {field->numbers, squarer->spare};
    size_t held = 1;
    for (size_t blocks = 2; blocks < size; blocks *= 2, held ^= 1)
        set->split(arrays[held ^ 1], arrays[held],
                   stage_of(field->forward, field->prime, size, blocks));
    set->square(arrays[held], size, field->prime, field->inverse, field->scale);
    for (size_t blocks = size / 2; blocks > 0; blocks /= 2, held ^= 1)
        set->merge(arrays[held ^ 1], arrays[held],
                   stage_of(field->backward, field->prime, size, blocks));
}

static void field_init(struct field *field, uint32_t prime, size_t size)
{
    field->prime = prime;
    field->inverse = prime;
    for (int bits = 3; bits < 32; bits *= 2)
        field->inverse *= 2 - prime * field->inverse;
    field->inverse = -field->inverse;
    field->scale = power_of(2, 33 - bit_length(size), prime);

    uint32_t root = root_of_unity(prime, size);
    field->forward = make_roots(root, prime, size);
    field->backward = make_roots(power_of(root, size - 1, prime), prime, size);
    field->numbers = allocate(size, sizeof *field->numbers);
}

/* By Garner's rule, the square is the sum of a digit for each prime times the primes before it. */
static void prepare_digits(struct field *field, size_t index, uint64_t modulus)
{
    uint128 place = 1;
    for (size_t j = 0; j < index; j++) {
        field->inverses[j] = power_of(PRIMES[j], field->prime - 2, field->prime);
        place = place * PRIMES[j] % modulus;
    }
    field->place = multiplier_of((uint64_t)place, modulus);
}

struct squarer *squarer_new(uint64_t modulus, size_t length,
                            const struct butterfly_set *butterflies)
{
    struct squarer *squarer = allocate(1, sizeof *squarer);
    squarer->modulus = modulus;
    squarer->butterflies = butterflies;
    squarer->length = length;
    squarer->size = size_for(length);
    squarer->count = primes_for(modulus, length);
    squarer->spare = allocate(squarer->size, sizeof *squarer->spare);
    bool own = root_of_unity(modulus, squarer->size) != 0;
    for (size_t i = 0; i < squarer->count; i++) {
        field_init(&squarer->fields[i], own ? (uint32_t)modulus : PRIMES[i], squarer->size);
        prepare_digits(&squarer->fields[i], i, modulus);
    }
    return squarer;
}

void squarer_free(struct squarer *squarer)
{
    for (size_t i = 0; i < squarer->count; i++) {
        free(squarer->fields[i].forward.values);
        free(squarer->fields[i].backward.values);
        free(squarer->fields[i].numbers);
    }
    free(squarer->spare);
    free(squarer);
}

/* Into the spare array, past the first stage: with the upper half 0, that only doubles each entry.
 */
static void load(const struct squarer *squarer, const struct field *field,
                 const uint64_t *coefficients)
{
    uint32_t *numbers = squarer->spare;
    size_t length = squarer->length;
    uint32_t prime = field->prime;
    if (squarer->modulus <= 2 * (uint64_t)prime) {
        for (size_t i = 0; i < length; i++)
            numbers[2 * i] = numbers[2 * i + 1] = (uint32_t)coefficients[i];
    } else {
        struct multiplier one = multiplier_of(1, prime);
        for (size_t i = 0; i < length; i++)
            numbers[2 * i] = numbers[2 * i + 1] =
                (uint32_t)add_multiple(0, coefficients[i], one, prime);
    }
    memset(numbers + 2 * length, 0, (squarer->size - 2 * length) * sizeof *numbers);
}

/* Turns a field's residues into its digits, and adds them to the square. */
static void add_digits(const struct squarer *squarer, size_t index, uint64_t *restrict square)
{
    const struct field *field = &squarer->fields[index];
    uint32_t *restrict digits = field->numbers;
    uint32_t prime = field->prime;
    size_t count = 2 * squarer->length - 1;
    for (size_t j = 0; j < index; j++) {
        const uint32_t *earlier = squarer->fields[j].numbers;
        uint32_t inverse = field->inverses[j];
        uint32_t quotient = shoup_quotient(inverse, prime);
        for (size_t i = 0; i < count; i++)
            digits[i] = shoup_product(digits[i] + 2 * prime - earlier[i], inverse, quotient, prime);
    }
    for (size_t i = 0; i < count; i++) {
        digits[i] = wrap(digits[i], prime);
        square[i] = add_multiple(index ? square[i] : 0, digits[i], field->place, squarer->modulus);
    }
}

void squarer_square(struct squarer *squarer, uint64_t *coefficients)
{
    for (size_t i = 0; i < squarer->count; i++) {
        load(squarer, &squarer->fields[i], coefficients);
        square_cyclically(squarer, &squarer->fields[i]);
    }
    const uint32_t *numbers = squarer->fields[0].numbers;
    uint32_t prime = squarer->fields[0].prime;
    if (prime == squarer->modulus) {
        for (size_t i = 0, count = 2 * squarer->length - 1; i < count; i++)
            coefficients[i] = wrap(numbers[i], prime);
        return;
    }
    for (size_t i = 0; i < squarer->count; i++)
        add_digits(squarer, i, coefficients);
}
