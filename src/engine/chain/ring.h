/* A ring holds the numbers in which a chain is solved, in any of the three arithmetics. It also
 * counts what they cost. Nothing is ever subtracted from a real, so the relative errors of reals
 * only add up. Each arithmetic has its file in numbers/. */
#ifndef NEW21_ENGINE_CHAIN_RING_H
#define NEW21_ENGINE_CHAIN_RING_H

#include "base/modulus.h"
#include "engine/chain/wide.h"
#include "game/meter.h"
#include "number/value.h"

#include <mpfr.h>

/* Reals have this many bits more than was asked for. No request has the time for so many roundings
 * that they would use these up. */
enum { GUARD_BITS = 47 };

/* A word as a whole number that can be read until the end of the enclosing block. */
#define WORD_AS_MPZ(word) mpz_roinit_n((mpz_t){{0}}, &(mp_limb_t){word}, 1)

union number {
    struct wide wide;
    mpfr_t real;
    uint64_t residue;
    struct {
        mpz_t num;
        size_t factors; /* Its denominator is the product of this many of the ring's factors. */
    } exact;
};

/* A value of either sign is held as two numbers, so that no real is subtracted. */
enum sign { PLUS, MINUS, SIGNS };

struct ring {
    enum arithmetic_kind kind;
    const struct number_functions *functions;
    struct meter *meter;
    double unpaid_seconds, paid_bytes;
    size_t count; /* The numbers that have been made and not cleared. */
    double bits;  /* The precision of reals, or about the length of fractions. */
    double product_seconds;
    union number one;
    union number spare; /* An operation may overwrite this, and `scratch`. */
    mpz_t scratch;

    double roundings; /* No real has gone through more than this many. */

    struct modulus modulus;
    uint64_t shared_factor; /* What a divisor with no inverse shared with the modulus, or 0. */

    mpz_t *factors; /* Their product is the denominator of the fractions. */
    size_t factor_count, factor_capacity;
};

/* What one kind of number does. The functions below explain the members that they call. */
struct number_functions {
    /* These two are NULL if a number owns no memory. Zeroed bytes are then the number 0. */
    void (*init)(const struct ring *ring, union number *x);
    void (*clear)(union number *x);

    void (*set_zero)(union number *x);
    void (*set)(struct ring *ring, union number *x, const mpz_t whole);
    void (*add_product)(struct ring *ring, union number *sum, union number *x, const mpz_t whole);
    void (*divide)(struct ring *ring, union number *x, const mpz_t whole);
    /* The value is 0 when this is called. */
    bool (*ratio)(struct ring *ring, struct value *value, union number *x, union number *y);

    /* For fractions and reals: whether the truth behind x is surely above that behind y. */
    bool (*exceeds)(struct ring *ring, union number *x, union number *y);
    /* For reals: the least e for which x < 2^e, or INT64_MIN if x is 0. */
    int64_t (*exponent)(const union number *x);

    /* For reals and residues: x = 1 / x, product = x * y, and sum += x * y. Their caller accounts
     * for their time and their roundings. */
    void (*invert)(struct ring *ring, union number *x);
    void (*multiply)(struct ring *ring, union number *product, const union number *x,
                     const union number *y);
    void (*accumulate)(struct ring *ring, union number *sum, const union number *x,
                       const union number *y);
};

extern const struct number_functions ring_fractions, ring_residues, ring_wide_reals,
    ring_mpfr_reals;

/* The highest precision at which a ring has wide reals. */
#define WIDE_ARITHMETIC ((struct arithmetic){ARITH_FIXED, .precision = WIDE_BITS - GUARD_BITS})

/* The ring borrows the meter. Clearing it tells the meter that its numbers are freed. */
void ring_init(struct ring *ring, const struct arithmetic *arith, struct meter *meter);
void ring_clear(struct ring *ring);

/* Tells the meter of the operations and the numbers since the last call. Returns false after an
 * error, which may be that a real has left the range of exponents. */
bool ring_pay(struct ring *ring);

/* The seconds of number_add_product(), if exact numbers have this many bits. */
double cost_of_product(const struct arithmetic *arith, double exact_bits);

/* The same for the ring's numbers as they are at present, and for this whole number. */
static inline double cost_with_whole(const struct ring *ring, const mpz_t whole)
{
    return ring->product_seconds * (mpz_size(whole) > 1 ? sqrt((double)mpz_size(whole)) : 1);
}

/* A number starts at 0. It may be moved in memory. numbers_new() returns NULL after an error. */
void number_init(struct ring *ring, union number *x);
void number_clear(struct ring *ring, union number *x);
union number *numbers_new(struct ring *ring, size_t count);
void numbers_free(struct ring *ring, union number *numbers, size_t count);

/* Only an exact ring takes a whole number below 0. */
static inline void number_set(struct ring *ring, union number *x, const mpz_t whole)
{
    ring->functions->set(ring, x, whole);
}

static inline void number_set_zero(const struct ring *ring, union number *x)
{
    ring->functions->set_zero(x);
}

/* sum += x * whole. The two numbers must differ. */
void number_add_product(struct ring *ring, union number *sum, union number *x, const mpz_t whole);

/* sum += weight * size */
void number_add_whole(struct ring *ring, union number *sum, const mpz_t weight, uint64_t size);

static inline void number_add(struct ring *ring, union number *sum, union number *x)
{
    number_add_product(ring, sum, x, WORD_AS_MPZ(1));
}

static inline void number_swap(union number *x, union number *y)
{
    union number former = *x;
    *x = *y;
    *y = former;
}

/* x /= whole, where `whole` is above 0. */
void number_divide(struct ring *ring, union number *x, const mpz_t whole);

/* Sets the value to x / y, where y is above 0. Returns false after an error. */
bool number_ratio(struct ring *ring, struct value *value, union number *x, union number *y);

/* How the truths behind two fractions or reals compare. Reals are TIED only if both are 0. */
enum comparison { SMALLER = -1, TIED, GREATER, TOO_CLOSE };
enum comparison number_compare(struct ring *ring, union number *x, union number *y);

/* These two are for fractions. The first returns the numerator over the ring's present denominator.
 * The second multiplies that denominator by a factor, and changes no number's value. */
mpz_ptr numerator_of(struct ring *ring, union number *x);
void ring_extend(struct ring *ring, const mpz_t factor);

#endif
