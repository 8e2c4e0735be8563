#include "number/transform/field.h"

#include "base/alloc.h"
#include "base/integer.h"

const struct path *const all_paths[] = {
#ifdef __x86_64__
    &ifma_path, &avx2_path,
#endif
    &portable_path, NULL};

static const struct path *forced;
static struct field standard[PRIMES];
static atomic_size_t standard_roots; /* how many roots are made; those are never written again */
static pthread_mutex_t standard_lock = PTHREAD_MUTEX_INITIALIZER;

const struct path *current_path(void)
{
    for (size_t i = 0; !forced && all_paths[i]; i++)
        if (all_paths[i]->is_usable())
            return all_paths[i];
    return forced ? forced : &portable_path;
}

static uint64_t product_of(uint64_t a, uint64_t b, uint64_t modulus)
{
    return (uint64_t)((uint128)a * b % modulus);
}

static uint64_t power_of(uint64_t base, uint64_t exponent, uint64_t modulus)
{
    uint64_t power = 1;
    for (; exponent > 0; exponent /= 2, base = product_of(base, base, modulus))
        power = exponent % 2 ? product_of(power, base, modulus) : power;
    return power;
}

/* Returns a root with root^(size/2) = -1, or 0 if none is found. A transform needs nothing more, so
 * the modulus need not be prime. */
static uint64_t root_of_unity(uint64_t modulus, size_t size)
{
    enum { TRIES = 40 };
    if (modulus >> PRIME_BITS || modulus % size != 1)
        return 0;
    for (uint64_t base = 2; base < TRIES; base++) {
        uint64_t root = power_of(base, modulus / size, modulus);
        if (power_of(root, size / 2, modulus) == modulus - 1)
            return root;
    }
    return 0;
}

bool has_roots(uint64_t modulus, size_t size)
{
    return root_of_unity(modulus, size) != 0;
}

/* Sets everything but the roots. `own` is the weight of the field's own residue in Garner's rule,
 * or 0 if the field has no residue of its own. */
static void set_constants(struct field *field, uint64_t modulus, const uint64_t *garner,
                          size_t earlier, uint64_t own)
{
    const struct path *path = current_path();
    *field = (struct field){modulus, word_inverse(modulus), .earlier = earlier};
    for (size_t j = 0; j < earlier; j++)
        field->garner[j] = path->encode(garner[j], modulus);
    /* The path's multiply() has divided the values by 2^radix_bits, and interpolate() has
     * multiplied them by 2^order. These weights undo both. */
    own = (uint64_t)(((uint128)own << path->radix_bits) % modulus);
    for (size_t order = 0; order <= MOST_ORDER && own; order++) {
        field->own[order] = path->encode(own, modulus);
        own = (own + own % 2 * modulus) / 2;
    }
}

static size_t roots_for(size_t size)
{
    return lesser(size / 2, TABLED_ROOTS);
}

/* Sets the steps from which all roots are made, and allocates the tables with only root[0] = 1 in
 * them. */
static void set_roots(struct field *field, size_t size)
{
    const struct path *path = current_path();
    uint64_t modulus = field->prime;
    uint64_t root = root_of_unity(modulus, size);
    for (size_t way = FORWARD; way <= BACKWARD; way++) {
        uint64_t step = way == FORWARD ? root : power_of(root, size - 1, modulus);
        for (size_t bit = bit_length(size / 4); bit-- > 0; step = product_of(step, step, modulus))
            field->steps[way][bit] = path->encode(step, modulus);
        field->roots[way] = allocate_lines(roots_for(size) + GRAIN);
        for (size_t i = 0; i < GRAIN; i++) /* the first are read as a whole vector */
            field->roots[way][i] = path->encode(1, modulus);
    }
    field->half = path->encode(modulus / 2 + 1, modulus);
}

void field_init(struct field *field, uint64_t modulus, size_t size)
{
    set_constants(field, modulus, NULL, 0, 1);
    set_roots(field, size);
    current_path()->make_roots(field, 1, roots_for(size));
}

void field_for_digits(struct field *field, uint64_t modulus, const uint64_t *places, size_t count)
{
    set_constants(field, modulus, places, count, 0);
}

void field_clear(struct field *field)
{
    free_lines(field->roots[FORWARD]);
    free_lines(field->roots[BACKWARD]);
}

/* A number is x = d0 + p0 (d1 + p1 d2). Solving for each digit modulo its own prime gives Garner's
 * weights:
 *
 *     d1 = x / p0 - d0 / p0,    d2 = x / (p0 p1) - d0 / (p0 p1) - d1 / p1 */
static void make_standard(void)
{
    static const uint64_t primes[PRIMES] = {PRIME_0, PRIME_1, PRIME_2};
    for (size_t i = 0; i < PRIMES; i++) {
        uint64_t prime = primes[i], over = 1, garner[PRIMES];
        for (size_t j = i; j-- > 0;) {
            over = product_of(over, power_of(primes[j], prime - 2, prime), prime);
            garner[j] = prime - over;
        }
        field_clear(&standard[i]);
        set_constants(&standard[i], prime, garner, i, over);
        set_roots(&standard[i], (size_t)1 << MOST_ORDER);
    }
}

/* We make twice the roots that the size needs, because a whole vector may be read from the last of
 * those. */
const struct field *standard_fields(size_t size)
{
    size_t count = roots_for(2 * size);
    if (atomic_load(&standard_roots) >= count)
        return standard;
    pthread_mutex_lock(&standard_lock);
    size_t known = atomic_load(&standard_roots);
    if (known == 0)
        make_standard();
    for (size_t i = 0; i < PRIMES; i++)
        current_path()->make_roots(&standard[i], greater(known, 1), count);
    atomic_store(&standard_roots, greater(known, count));
    pthread_mutex_unlock(&standard_lock);
    return standard;
}

void use_path(const struct path *path)
{
    forced = path;
    atomic_store(&standard_roots, 0);
}
