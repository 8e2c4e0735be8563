#include "engine/board/numbers/choice.h"

/* These are in nanoseconds. `make calibrate` times each operation on its own, and compares whole
 * requests on boards with their prices. The constants are higher than those times, because in a
 * request each operation also has to find its move and its row. */
static const double CALL = 22, PRIME = 8000, LONG_COEFFICIENT = 400;

static const struct unit_prices {
    double product, tap, inverse;
    double bytes; /* Those of one number. */
} UNIT_PRICES[] = {
    [TAGS] = {1.5, 1.5, 0, sizeof(union scalar)},
    [RESIDUES] = {4, 2, 250, sizeof(union scalar)},
    [REALS] = {24, 12, 70, sizeof(union scalar) + sizeof(mpfr_t)}, /* The limbs come on top. */
    [PAIRS] = {1.5, 0.4, 20, sizeof(union scalar)},
    [LANES] = {3, 2.5, 700, LANE_STRIDE * sizeof(union scalar)},
};

/* In whole numbers a coefficient has this many `bits`. Like add_convolution(), this takes them
 * where the ring has them and they are cheaper. */
static struct price price_of_long_products(struct counts counts, enum number_kind kind, double bits,
                                           double product)
{
    struct price plain = {1e-9 * product * counts.long_length * counts.long_length, 0};
    if (counts.long_products > 0 && kind != TAGS && kind != LANES) {
        struct shape shape = {counts.long_length, bits};
        struct price whole = product_price(shape, shape, 2 * shape.length);
        plain.seconds = fmin(plain.seconds, whole.seconds + 1e-9 * LONG_COEFFICIENT * shape.length);
        plain.bytes = whole.bytes + bytes_of_numbers(4 * shape.length, 2 * bits);
    }
    return (struct price){counts.long_products * plain.seconds, plain.bytes};
}

static struct choice one_pass(struct counts counts, struct pass_bounds bounds,
                              enum number_kind kind, uint64_t size)
{
    struct unit_prices unit = UNIT_PRICES[kind];
    double bits =
        kind == REALS || kind == PAIRS ? (double)size + counts.long_spread : GMP_NUMB_BITS;
    if (kind == REALS) {
        double limbs = 1e9 * cost_multiply((double)size, (double)size);
        unit = (struct unit_prices){unit.product + limbs, unit.tap + limbs / 2,
                                    unit.inverse + 3 * limbs, unit.bytes + (double)size / 8};
    }
    double scalars = counts.scalars + bounds.results;
    double nanoseconds = CALL * (counts.calls + scalars / 4) + unit.product * counts.products +
                         unit.tap * counts.taps + unit.inverse * counts.inverses;
    struct price price = {SETUP_SECONDS + 1e-9 * nanoseconds, counts.bytes + scalars * unit.bytes};
    return (struct choice){
        kind, size,
        .price = price_sum(price, price_of_long_products(counts, kind, bits, unit.product))};
}

/* The precision has some bits to spare, so pairs are taken even if they fall a few bits short of
 * it. A row that is then left undecided gets a higher precision, as any other does. */
static struct choice reals_for(struct counts counts, struct pass_bounds bounds, uint64_t precision,
                               bool machine_numbers)
{
    enum { SHORTFALL = 8 };
    uint64_t guard = guard_bits(bounds), bits = precision + guard;
    if (machine_numbers && !counts.is_vast && bits <= PAIR_BITS + SHORTFALL &&
        guard <= MOST_PAIR_GUARD)
        return one_pass(counts, bounds, PAIRS, PAIR_BITS);
    return one_pass(counts, bounds, REALS, divide_up(bits + 1, GMP_NUMB_BITS) * GMP_NUMB_BITS - 1);
}

/* Lanes and a second thread both take more memory, so only a small pass gets them. */
static const double SMALL_PASS_BYTES = 32 << 20;

static struct choice primes_for(struct counts counts, struct pass_bounds bounds,
                                enum number_kind kind)
{
    static const double SHARED_SECONDS = 1e-3; /* Less work does not repay a second thread. */
    struct choice choice = one_pass(counts, bounds, kind, 0);
    if (kind == LANES && choice.price.bytes > 2 * SMALL_PASS_BYTES)
        return (struct choice){kind, .price = PRICE_INAPPLICABLE};
    double primes = ceil(bounds.exact_bits / bits_a_prime(kind) + 0.1);
    double passes = ceil(primes / (double)primes_a_pass(kind));
    double unlisted = kind == LANES ? (passes - 1) * LANE_COUNT : primes;
    choice.price.seconds = passes * choice.price.seconds + 1e-9 * PRIME * unlisted +
                           3 * primes * (bounds.results + 2) * cost_linear(bounds.exact_bits / 2);
    choice.shares_passes = passes > 1 && choice.price.seconds > SHARED_SECONDS &&
                           choice.price.bytes <= SMALL_PASS_BYTES;
    choice.price.bytes = (choice.shares_passes ? 2 : 1) * choice.price.bytes +
                         bytes_of_numbers(bounds.results + 2, bounds.exact_bits + SPARE_BITS);
    return choice;
}

struct choice choose_numbers(struct counts counts, struct pass_bounds bounds,
                             const struct arithmetic *arith, bool machine_numbers)
{
    if (arith->kind == ARITH_FIXED)
        return reals_for(counts, bounds, arith->precision, machine_numbers);
    if (arith->kind == ARITH_RESIDUE)
        return one_pass(counts, bounds, RESIDUES, arith->modulus);
    struct choice single = primes_for(counts, bounds, RESIDUES),
                  several = primes_for(counts, bounds, LANES);
    return machine_numbers && several.price.seconds < single.price.seconds ? several : single;
}

struct price price_in(struct counts counts, struct pass_bounds bounds,
                      const struct arithmetic *arith)
{
    return choose_numbers(counts, bounds, arith, has_machine_numbers()).price;
}

struct price price_of_tags(struct counts counts, struct pass_bounds bounds)
{
    return one_pass(counts, bounds, TAGS, 0).price;
}

struct counts counts_sum(struct counts a, struct counts b)
{
    return (struct counts){a.calls + b.calls,     a.products + b.products, a.inverses + b.inverses,
                           a.scalars + b.scalars, a.bytes + b.bytes,       .taps = a.taps + b.taps};
}
