/* The numbers in which a board is solved. The solver never subtracts, so one code serves three
 * sorts of number: residues; reals, whose relative errors then only add up; and tags, which say
 * what can happen at all. A "ring" is a semiring of one kind of number. */
#ifndef NEW21_ENGINE_BOARD_NUMBERS_SEMIRING_H
#define NEW21_ENGINE_BOARD_NUMBERS_SEMIRING_H

#include "base/modulus.h"
#include "number/poly.h"

#include <fenv.h>
#include <mpfr.h>

/* A tag is 0 for what cannot happen. For what can, it is 1 more than the most draws that lead to
 * it, or CAN_LOOP if those have no bound. So a sum of tags is the larger one, and a product adds
 * their draws. Any tag above CAN_LOOP is a mark that prevails in a product too: that of the i-th
 * trap is FIRST_TRAP + i. */
#define CAN_HAPPEN UINT64_C(1)
#define CAN_LOOP (UINT64_C(1) << 62)
#define FIRST_TRAP (CAN_LOOP + 1)

enum number_kind {
    TAGS,
    RESIDUES, /* These have any modulus that fits a word. */
    REALS,    /* These are MPFR's, of any precision. */
    PAIRS,    /* A pair is a real that is the sum of two doubles. */
    LANES     /* These are residues modulo several primes at once, each in a double. */
};

enum {
    PAIR_BITS = 100, /* One rounding changes a pair by at most 2^-PAIR_BITS of its value. */
    LANE_COUNT = 8,
    LANE_BITS = 50 /* A lane's prime is just below 2 to this power. */
};

/* Whether this processor can run PAIRS and LANES. They need a fused multiply-add. */
bool has_machine_numbers(void);

union scalar {
    uint64_t word;
    mpfr_ptr real;
    double doubles[2]; /* A number in LANES takes LANE_STRIDE scalars in a row. */
};

enum { LANE_STRIDE = LANE_COUNT / 2 };

struct semiring {
    enum number_kind kind;
    const struct scalar_functions *functions;
    struct work *work;

    /* Residues */
    struct modulus modulus;
    double primes[LANE_COUNT], reciprocals[LANE_COUNT];
    /* The residue of a common denominator of all results. It is the product of the pivots, and of
     * the factors and powers that were noted. */
    union scalar denominator[LANE_STRIDE];
    uint64_t shared_factor; /* Unless 0, a divisor shared this factor with a modulus. */

    /* Reals */
    mpfr_t product;
    /* What an underflow has lost can have been magnified by at most this many bits. In REALS each
     * inverse adds to it. In PAIRS it is infinite unless the computation sets a bound. */
    double growth;
    int64_t scale;     /* The computation has multiplied its results by 2 to this power. */
    bool out_of_range; /* A pair is known to have left the range of doubles. */
    bool gave_up;      /* The computation has left no results, so an underflow has spoiled none. */
    /* What the thread had before, which is to be put back. */
    mpfr_exp_t least_exponent, most_exponent;
    fenv_t environment;
};

/* `size` is the modulus of RESIDUES, or the precision of REALS. Only a ring of reals needs to be
 * cleared. It changes the thread's floating-point settings, so such rings must be cleared in the
 * reverse order of their making. A vector outlives its ring. */
void semiring_init(struct semiring *ring, enum number_kind kind, uint64_t size, struct work *work);
void semiring_init_lanes(struct semiring *ring, const uint64_t primes[LANE_COUNT],
                         struct work *work);
void semiring_clear(struct semiring *ring);

static inline bool is_real(const struct semiring *ring)
{
    return ring->kind == REALS || ring->kind == PAIRS;
}

/* Whether the results still mean something, as every divisor had an inverse and the work has not
 * been stopped. */
static inline bool semiring_goes_on(const struct semiring *ring)
{
    return !ring->shared_factor && !ring->out_of_range && !work_stopped(ring->work);
}

/* A vector is numbers in a row. Each number a may have a derivative a', which lies `pitch` numbers
 * further on. The two stand for a + a' e, where e^2 = 0. */
struct vector {
    union scalar *at;
    uint32_t pitch;  /* This is 0 if there are no derivatives. */
    uint32_t stride; /* The scalars that one number takes. */
};

static inline struct vector vector_at(struct vector vector, size_t index)
{
    vector.at += index * vector.stride;
    return vector;
}

static inline struct vector values_of(struct vector vector)
{
    vector.pitch = 0;
    return vector;
}

static inline struct vector derivatives_of(struct vector vector)
{
    return values_of(vector_at(vector, vector.pitch));
}

/* The constant term comes first. */
struct polynomial {
    struct vector at;
    size_t length;
};

/* Returns a new vector of zeros. */
struct vector vector_new(struct semiring *ring, size_t count, bool derivatives);
void vector_free(struct vector vector);

void vector_zero(struct semiring *ring, struct vector vector, size_t count);
void vector_copy(struct semiring *ring, struct vector to, struct vector from, size_t count);

/* Sets `count` numbers of `to` to the first of `from`. Derivatives are left as they are. */
void vector_fill(struct semiring *ring, struct vector to, struct vector from, size_t count);

/* Adds `count` numbers of `from` to those of `to`. */
void add_vector(struct semiring *ring, struct vector to, struct vector from, size_t count);

/* Adds `count` numbers of `from`, each times the first number of `by`, to those of `to`. */
void add_multiples(struct semiring *ring, struct vector to, struct vector from, struct vector by,
                   size_t count);

/* The same, but the products replace the numbers of `to`, which must be apart from the others. */
static inline void set_multiples(struct semiring *ring, struct vector to, struct vector from,
                                 struct vector by, size_t count)
{
    vector_zero(ring, to, count);
    add_multiples(ring, to, from, by, count);
}

/* Sets each chance to its weight over the total, with four roundings. If there are derivatives it
 * multiplies them by 1 + e, so that the derivative of a value counts the draws. */
void set_chances(struct semiring *ring, struct vector chances, struct poly weights,
                 const mpz_t total);

/* These work on the first number of a vector. */
void scalar_set(struct semiring *ring, struct vector x, uint64_t whole);
void scalar_copy(struct semiring *ring, struct vector to, struct vector from);
bool scalar_is_zero(const struct semiring *ring, struct vector x);

/* Copies a number, and leaves `from` at 0. */
void scalar_move(struct semiring *ring, struct vector to, struct vector from);

/* Sets x to a b, where x may be a or b. None of them has a derivative. */
void scalar_set_product(struct semiring *ring, struct vector x, struct vector a, struct vector b);

/* Sets a residue to its negative. */
void scalar_negate(struct semiring *ring, struct vector x);

/* Sets x to 1 / x, and leaves its derivative as it is. Tags have no inverse. */
void scalar_invert(struct semiring *ring, struct vector x);

/* Sets `rest` to 1 + loop + loop^2 + ..., which is 1 / (1 - loop). Since nothing may be subtracted,
 * the caller must put 1 - loop into `rest`, though not its derivative. The call overwrites `loop`,
 * and notes the divisor as a factor of the denominator. */
void sum_loops(struct semiring *ring, struct vector rest, struct vector loop);

/* Reals that differ by more than this many roundings of b never agree, and those that differ by at
 * most a sixteenth of that always do. Tags agree if they are equal, and residues never do. */
bool scalars_agree(struct semiring *ring, struct vector a, struct vector b, double roundings);

/* These multiply the denominator of residues by a power. In other numbers they do nothing. */
void note_factor(struct semiring *ring, struct vector x, uint64_t exponent);
void note_power(struct semiring *ring, const mpz_t base, uint64_t exponent);
void square_denominator(struct semiring *ring);

static inline bool ring_has_wholes(const struct semiring *ring)
{
    return ring->kind != TAGS && ring->kind != LANES;
}

/* Here x stands for `whole` times 2 to an exponent, which a residue ignores. Getting is exact,
 * returns the exponent, and needs a ring that has wholes. Setting takes one rounding, and only a
 * residue may be set to a negative number. */
int64_t scalar_get_whole(struct semiring *ring, mpz_t whole, struct vector x);
void scalar_set_whole(struct semiring *ring, struct vector x, const mpz_t whole, int64_t exponent);

#endif
