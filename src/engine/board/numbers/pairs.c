/* Reals as pairs of doubles, four at a time.
 *
 * Let u = 2^-53. A pair in memory is tight: its low part is at most u times its high part. No pair
 * is negative, so nothing cancels. The high parts are added and multiplied with no error, as what
 * they lose goes to the low part. Only the low part is rounded, and if it is at most c u of the
 * high part then one such rounding costs c u^2. A sum of n tight pairs has c <= n, and its product
 * with a tight pair has c <= n + 2. With n <= MOST_TAPS, a sum thus errs by at most 37 u^2, and a
 * product by 51 u^2 with the product of the low parts left out. Both are below 2^-PAIR_BITS = 64
 * u^2.
 *
 * All this holds while no double underflows or overflows, which the processor's flags tell. */
#include "engine/board/numbers/kind.h"
#include "engine/board/numbers/quad.h"

bool has_machine_numbers(void)
{
#if defined __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#elif defined FP_FAST_FMA
    return true;
#else
    return false;
#endif
}

/* The default environment rounds to nearest, and has no flag set. Subnormal numbers are very slow
 * on some processors, so they are flushed to 0, which counts as an underflow. */
static void open_ring(struct semiring *ring, uint64_t size)
{
    (void)size;
    fegetenv(&ring->environment);
    fesetenv(FE_DFL_ENV);
#ifdef __x86_64__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
    ring->growth = INFINITY;
}

static void close_ring(struct semiring *ring)
{
    fesetenv(&ring->environment);
}

/* Four pairs at a time */

struct pairs {
    quad high, low;
};

INLINE struct pairs load_one(const union scalar *x)
{
    return (struct pairs){quad_of(x->doubles[0]), quad_of(x->doubles[1])};
}

/* The lanes hold the pairs 0, 2, 1 and 3, as that order takes the cheapest shuffles. */
INLINE struct pairs load_four(const union scalar *x)
{
    quad a = quad_at(x), b = quad_at(x + 2);
    return (struct pairs){evens(a, b), odds(a, b)};
}

/* `count` is 1 or 4. */
INLINE struct pairs load(const union scalar *x, size_t count)
{
    return count == 1 ? load_one(x) : load_four(x);
}

INLINE void store(union scalar *to, struct pairs x, size_t count)
{
    if (count == 1) {
        to->doubles[0] = x.high[0], to->doubles[1] = x.low[0];
        return;
    }
    quad_store(to, evens(x.high, x.low));
    quad_store(to + 2, odds(x.high, x.low));
}

/* Dekker's fast two-sum. */
INLINE struct pairs tight(struct pairs x)
{
    quad high = x.high + x.low;
    return (struct pairs){high, x.low - (high - x.high)};
}

/* Knuth's two-sum. */
INLINE struct pairs plus(struct pairs a, struct pairs b)
{
    quad high = a.high + b.high, part = high - a.high;
    return (struct pairs){high, ((a.high - (high - part)) + (b.high - part)) + (a.low + b.low)};
}

INLINE struct pairs times(struct pairs a, struct pairs by)
{
    quad high = a.high * by.high, lost = fused(a.high, by.high, -high);
    return (struct pairs){high, fused(a.low, by.high, fused(a.high, by.low, lost))};
}

TARGET static void add(struct semiring *ring, union scalar *to, const union scalar *from,
                       size_t count)
{
    (void)ring;
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        store(to + i, tight(plus(load(to + i, 4), load(from + i, 4))), 4);
    for (; i < count; i++)
        store(to + i, tight(plus(load(to + i, 1), load(from + i, 1))), 1);
}

TARGET static void add_products(struct semiring *ring, union scalar *to, const union scalar *from,
                                const union scalar *by, size_t count)
{
    (void)ring;
    if (by->doubles[0] == 0)
        return;
    struct pairs factor = load_one(by);
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        store(to + i, tight(plus(load(to + i, 4), times(load(from + i, 4), factor))), 4);
    for (; i < count; i++)
        store(to + i, tight(plus(load(to + i, 1), times(load(from + i, 1), factor))), 1);
}

/* A block is two groups of 1 or 4 numbers, the second `apart` from the first. The groups do not
 * wait for each other, and so the processor has more to do at once. */
struct block {
    struct pairs first, second;
};

/* Moves `taps` past those of the term. */
INLINE struct block term_of(const union scalar *from, const size_t **taps,
                            const struct stencil *stencil, size_t term, size_t count, size_t apart)
{
    const size_t *tap = *taps, *end = *taps += stencil->tap_counts[term];
    struct block sum = {load(from + *tap, count), load(from + *tap + apart, count)};
    while (++tap < end)
        sum = (struct block){plus(sum.first, load(from + *tap, count)),
                             plus(sum.second, load(from + *tap + apart, count))};
    struct pairs factor = load_one(stencil->factors.at + term);
    return (struct block){times(sum.first, factor), times(sum.second, factor)};
}

INLINE void set_block(union scalar *to, const union scalar *from, const struct stencil *stencil,
                      size_t count, size_t apart)
{
    const size_t *taps = stencil->taps;
    struct block sum = term_of(from, &taps, stencil, 0, count, apart);
    for (size_t i = 1; i < stencil->terms; i++) {
        struct block term = term_of(from, &taps, stencil, i, count, apart);
        sum = (struct block){plus(tight(sum.first), term.first),
                             plus(tight(sum.second), term.second)};
    }
    store(to, tight(sum.first), count);
    store(to + apart, tight(sum.second), count);
}

/* The last block may overlap the one before it. */
TARGET static void apply_blocks(union scalar *to, const union scalar *from,
                                const struct stencil *stencil, size_t count)
{
    const struct stencil local = *stencil;
    for (size_t i = 0; i < count && count >= 8; i += 8)
        set_block(to + lesser(i, count - 8), from + lesser(i, count - 8), &local, 4, 4);
    for (size_t i = 0; i < count && count < 8; i += 2)
        set_block(to + i, from + i, &local, 1, i + 1 < count);
}

/* One pair at a time */

static bool is_zero(const union scalar *x)
{
    return x->doubles[0] == 0;
}

static void set_sum(union scalar *x, double high, double low)
{
    x->doubles[0] = high + low;
    x->doubles[1] = low - (x->doubles[0] - high);
}

static void set_whole(struct semiring *ring, union scalar *x, const mpz_t whole, int64_t exponent)
{
    enum { FAR_OUT = 4 * DBL_MAX_EXP };
    if (mpz_size(whole) <= 1 && exponent == 0) {
        uint64_t word = mpz_get_ui(whole);
        set_sum(x, (double)(word & ~(uint64_t)UINT32_MAX), (double)(word & UINT32_MAX));
        return;
    }
    uint64_t dropped = excess(mpz_sizeinbase(whole, 2), 2 * DBL_MANT_DIG);
    int shift = (int)higher(lower(exponent + (int64_t)dropped, FAR_OUT), -FAR_OUT);
    mpz_t top;
    mpz_init(top);
    mpz_tdiv_q_2exp(top, whole, dropped);
    double low = (double)mpz_tdiv_q_ui(top, top, UINT64_C(1) << DBL_MANT_DIG);
    set_sum(x, ldexp(mpz_get_d(top), shift + DBL_MANT_DIG), ldexp(low, shift));
    mpz_clear(top);
    ring->out_of_range |= !isfinite(x->doubles[0]);
}

/* The whole number has at least as many bits as a pair, so that its last place is no loss. */
static int64_t get_whole(mpz_t whole, const union scalar *x)
{
    mpz_set_ui(whole, 0);
    if (x->doubles[0] == 0 || !isfinite(x->doubles[0] + x->doubles[1]))
        return 0;
    int high_place, low_place;
    int64_t high = (int64_t)(frexp(x->doubles[0], &high_place) * 0x1p53);
    int64_t low = (int64_t)(frexp(x->doubles[1], &low_place) * 0x1p53);
    low_place = low ? low_place : high_place - DBL_MANT_DIG;
    mpz_set_si(whole, high);
    mpz_mul_2exp(whole, whole, (mp_bitcnt_t)(high_place - low_place));
    (low < 0 ? mpz_sub_ui : mpz_add_ui)(whole, whole, (uint64_t)(low < 0 ? -low : low));
    return low_place - DBL_MANT_DIG;
}

/* One step of Newton's method from the inverse of the high part leaves an error below 12 u^2. */
TARGET static void invert(struct semiring *ring, union scalar *x)
{
    double high = x->doubles[0], guess = 1 / high;
    ring->out_of_range |= !(high > 0x1p-900 && high < 0x1p900);
    set_sum(x, guess, guess * fma(-guess, x->doubles[1], fma(-guess, high, 1)));
}

/* Only exponents are compared, so that the test itself cannot leave the range. */
static bool agree(struct semiring *ring, const union scalar *a, const union scalar *b,
                  double roundings)
{
    (void)ring;
    double gap = (a->doubles[0] - b->doubles[0]) + (a->doubles[1] - b->doubles[1]);
    return gap == 0 ||
           (!is_zero(b) && logb(gap) + PAIR_BITS + 1 < logb(b->doubles[0]) + logb(roundings));
}

const struct scalar_functions pair_functions = {
    .add = add,
    .add_multiples = add_products,
    .is_zero = is_zero,
    .set_whole = set_whole,
    .get_whole = get_whole,
    .invert = invert,
    .agree = agree,
    .open = open_ring,
    .close = close_ring,
    .apply_stencil = apply_blocks,
};
