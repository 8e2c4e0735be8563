#include "engine/board/numbers/garner.h"

#include "engine/board/numbers/kind.h"

const uint64_t FIRST_LANE_PRIMES[LANE_COUNT] = {LANE_PRIME(83),  LANE_PRIME(95),  LANE_PRIME(115),
                                                LANE_PRIME(139), LANE_PRIME(211), LANE_PRIME(251),
                                                LANE_PRIME(281), LANE_PRIME(329)};

struct garner {
    struct pass_bounds bounds;
    enum number_kind kind;
    computation *compute;
    void *context;
    struct work *work;

    pthread_mutex_t lock; /* It guards all that follows. */
    struct poly wholes;
    mpz_t moduli;        /* The wholes are right modulo this. */
    mpz_t prime;         /* The last that was handed out, or 0. */
    double pending_bits; /* Roughly those of the primes whose passes are under way. */
};

static double lacking_bits(const struct garner *garner)
{
    return garner->bounds.exact_bits + 3 - (double)mpz_sizeinbase(garner->moduli, 2);
}

static void hand_out_primes(struct garner *garner, uint64_t primes[LANE_COUNT])
{
    bool are_listed = mpz_sgn(garner->prime) == 0;
    for (size_t i = 0; i < primes_a_pass(garner->kind); i++) {
        if (are_listed)
            mpz_set_ui(garner->prime, FIRST_LANE_PRIMES[i]);
        else
            mpz_nextprime(garner->prime, garner->prime);
        primes[i] = mpz_get_ui(garner->prime);
    }
}

static uint64_t residue_in(const struct semiring *ring, const union scalar *x, size_t lane)
{
    return ring->kind == LANES ? lane_residue(ring, x, lane) : x->word;
}

/* Makes the wholes right modulo this lane's prime p too. With M for the moduli so far, a whole x
 * that should have the residue r gains M ((r - x) / M mod p). */
static void take_residues(struct garner *garner, const struct semiring *ring,
                          struct vector residues, size_t lane, uint64_t prime)
{
    struct poly wholes = garner->wholes;
    struct modulus modulus = modulus_of(prime);
    uint64_t denominator = residue_in(ring, ring->denominator, lane);
    mpz_t inverse, view;
    mpz_init(inverse);
    mpz_invert(inverse, garner->moduli, mpz_roinit_n(view, &prime, 1));
    for (size_t i = 0; i < wholes.length && !work_stopped(ring->work); i++) {
        uint64_t result =
            i + 1 < wholes.length ? residue_in(ring, vector_at(residues, i).at, lane) : 1;
        uint64_t gap =
            product_plus(&modulus, result, denominator, mpz_cdiv_ui(wholes.at[i], prime));
        mpz_addmul_ui(wholes.at[i], garner->moduli,
                      product_plus(&modulus, gap, mpz_get_ui(inverse), 0));
    }
    mpz_mul_ui(garner->moduli, garner->moduli, prime);
    mpz_clear(inverse);
}

/* A thread holds the lock except while it computes. A pass in which a prime divides a pivot gives
 * no residues. The thread that ends the last pass sees whether more are needed. */
static void make_passes(void *context, size_t first, size_t end)
{
    (void)first, (void)end;
    struct garner *garner = context;
    size_t count = primes_a_pass(garner->kind);
    double bits = (double)count * bits_a_prime(garner->kind);
    pthread_mutex_lock(&garner->lock);
    while (lacking_bits(garner) > garner->pending_bits && !work_stopped(garner->work)) {
        uint64_t primes[LANE_COUNT] = {0};
        hand_out_primes(garner, primes);
        garner->pending_bits += bits;
        pthread_mutex_unlock(&garner->lock);

        struct semiring ring;
        if (garner->kind == LANES)
            semiring_init_lanes(&ring, primes, garner->work);
        else
            semiring_init(&ring, RESIDUES, primes[0], garner->work);
        struct vector residues = vector_new(&ring, (size_t)garner->bounds.results, false);
        garner->compute(garner->context, &ring, residues);

        pthread_mutex_lock(&garner->lock);
        garner->pending_bits -= bits;
        for (size_t i = 0; i < count && semiring_goes_on(&ring) && lacking_bits(garner) > 0; i++)
            take_residues(garner, &ring, residues, i, primes[i]);
        vector_free(residues);
    }
    pthread_mutex_unlock(&garner->lock);
}

struct poly wholes_by_garner(struct pass_bounds bounds, struct choice choice, computation *compute,
                             void *context, struct work *work)
{
    struct garner garner = {bounds,
                            choice.kind,
                            compute,
                            context,
                            work,
                            PTHREAD_MUTEX_INITIALIZER,
                            .wholes = poly_new((size_t)bounds.results + 1)};
    mpz_init_set_ui(garner.moduli, 1);
    mpz_init_set_ui(garner.prime, choice.kind == LANES ? 0 : UINT64_C(1) << MODULUS_BITS);
    work_share(work, choice.price.seconds, choice.shares_passes ? 2 : 1, make_passes, &garner);
    mpz_clears(garner.moduli, garner.prime, NULL);
    pthread_mutex_destroy(&garner.lock);
    return garner.wholes;
}
