#include "engine/chain/dixon.h"

/* A reconstruction leaves this many bits of the digits unused. With too few digits it then nearly
 * always fails at the first entry, and not in the substitution, which takes longer. */
enum { SLACK_BITS = 24 };

struct lifting {
    struct exact_system system;

    /* At all times, A solution + modulus residual = b. The modulus is a power of the prime. */
    struct poly b, solution, residual;
    mpz_t modulus;
    union number *digits;
    struct poly x; /* The latest digits as whole numbers, or a candidate's numerators. */
    double b_bits, edges, weight_bits;
};

/* y -= A x, with A transposed if the direction says so. */
static void subtract_product(const struct lifting *lifting, struct poly y, struct poly x)
{
    struct block block = lifting->system.block;
    struct work *work = lifting->system.residues->meter->work;
    for (uint32_t i = 0; i < block.size && !work_stopped(work); i++) {
        struct edges edges = edges_at(lifting->system.order, block.first + i);
        big_submul(y.at[i], x.at[i], edges.total, work);
        for (uint32_t edge = 0; edge < edges.count; edge++) {
            uint32_t j = column_of(lifting->system.order, block, edges, edge);
            bool for_values = lifting->system.direction == FOR_VALUES;
            if (j < block.size)
                big_addmul(y.at[for_values ? i : j], x.at[for_values ? j : i],
                           edges.terms[edge].weight, work);
        }
    }
}

/* Finds the next digit of every entry, which Dixon calls lifting. */
static bool lift(struct lifting *lifting)
{
    enum { NUMBERS_AN_ENTRY = 3 }; /* The solution, a candidate and its check each grow. */
    struct ring *ring = lifting->system.residues;
    uint32_t size = lifting->system.block.size;
    for (uint32_t i = 0; i < size; i++)
        lifting->digits[i].residue = mpz_fdiv_ui(lifting->residual.at[i], ring->modulus.value);
    gth_solve(lifting->system.factors, ring, lifting->digits, lifting->system.direction);
    for (uint32_t i = 0; i < size; i++) {
        mpz_set_ui(lifting->x.at[i], lifting->digits[i].residue);
        mpz_addmul_ui(lifting->solution.at[i], lifting->modulus, lifting->digits[i].residue);
    }
    subtract_product(lifting, lifting->residual, lifting->x);
    for (uint32_t i = 0; i < size; i++)
        mpz_divexact_ui(lifting->residual.at[i], lifting->residual.at[i], ring->modulus.value);
    mpz_mul_ui(lifting->modulus, lifting->modulus, ring->modulus.value);

    double bits = bits_of(lifting->modulus);
    return meter_spend(
               ring->meter,
               lifting->edges * cost_linear(lifting->weight_bits) +
                   size * (cost_linear(bits) + 4 * cost_linear(fmax(lifting->b_bits - bits, 0))),
               (double)size * NUMBERS_AN_ENTRY * sizeof(mp_limb_t)) &&
           ring_pay(ring);
}

/* Sets `factor` so that x times it is congruent to a number of at most `bits` bits, by Euclid's
 * algorithm (Wang). If x stands for a short enough fraction, that is its denominator. */
static void find_denominator(mpz_t factor, const mpz_t x, const struct lifting *lifting,
                             double bits)
{
    struct work *work = lifting->system.residues->meter->work;
    mpz_t larger, smaller, quotient, previous;
    mpz_inits(larger, smaller, quotient, previous, NULL);
    mpz_set(larger, lifting->modulus);
    mpz_mod(smaller, x, larger);
    mpz_set_ui(factor, 1);
    while (bits_of(smaller) > bits && !work_stopped(work)) {
        mpz_tdiv_qr(quotient, larger, larger, smaller);
        mpz_swap(larger, smaller);
        big_addmul(previous, quotient, factor, work);
        mpz_swap(previous, factor);
    }
    mpz_clears(larger, smaller, quotient, previous, NULL);
}

/* Sets x to the number nearest 0 that is congruent to y * factor. */
static void multiply_balanced(mpz_t x, const mpz_t y, const mpz_t factor,
                              const struct lifting *lifting)
{
    big_mul(x, y, factor, lifting->system.residues->meter->work);
    mpz_mod(x, x, lifting->modulus);
    if (bits_of(x) + 1 >= bits_of(lifting->modulus))
        mpz_sub(x, x, lifting->modulus);
}

/* Looks for short fractions x / den that have the digits so far. It returns false if there are
 * none, and also after an error. */
static bool reconstruct(struct lifting *lifting, mpz_t den)
{
    struct meter *meter = lifting->system.residues->meter;
    double bits = bits_of(lifting->modulus);
    double den_bits = floor((bits - lifting->b_bits - SLACK_BITS) / 2);
    double num_bits = den_bits + lifting->b_bits;
    mpz_t factor;
    mpz_init(factor);
    mpz_set_ui(den, 1);
    bool found = true;
    for (uint32_t i = 0; i < lifting->system.block.size && found; i++) {
        mpz_ptr x = lifting->x.at[i];
        multiply_balanced(x, lifting->solution.at[i], den, lifting);
        found = meter_spend(meter, 3 * cost_multiply(bits, bits_of(den)), 0);
        if (!found || bits_of(x) <= num_bits)
            continue;
        found = meter_spend(meter, (den_bits - bits_of(den) + 1) * cost_linear(bits), 0);
        if (found)
            find_denominator(factor, x, lifting, num_bits);
        big_mul(den, den, factor, meter->work);
        found = found && bits_of(den) <= den_bits;
        for (uint32_t j = 0; j < i && found; j++)
            big_mul(lifting->x.at[j], lifting->x.at[j], factor, meter->work);
        multiply_balanced(x, x, factor, lifting);
    }
    mpz_clear(factor);
    return found;
}

/* Whether A x = den b. As A has an inverse, this proves that x / den is the solution. */
static bool is_solution(const struct lifting *lifting, const mpz_t den)
{
    struct poly rest = poly_new(lifting->b.length);
    for (size_t i = 0; i < rest.length; i++)
        big_mul(rest.at[i], lifting->b.at[i], den, lifting->system.residues->meter->work);
    subtract_product(lifting, rest, lifting->x);
    bool holds = true;
    for (size_t i = 0; i < rest.length; i++)
        holds = holds && mpz_sgn(rest.at[i]) == 0;
    poly_free(rest);
    return holds;
}

/* The length of the answer is not known, so a reconstruction is tried whenever the digits past the
 * length of b have grown by a quarter. */
static bool lift_until_solved(struct lifting *lifting, mpz_t den)
{
    static const double GROWTH = 1.25;
    double next_try = 2 * SLACK_BITS;
    while (!lifting->system.residues->meter->error->cause && lift(lifting)) {
        double extra = bits_of(lifting->modulus) - lifting->b_bits;
        if (extra < next_try)
            continue;
        if (reconstruct(lifting, den) && is_solution(lifting, den))
            return true;
        next_try = GROWTH * extra;
        /* Without this room, each entry would be moved for every digit. */
        for (size_t i = 0; i < lifting->solution.length; i++)
            mpz_realloc2(lifting->solution.at[i],
                         (mp_bitcnt_t)(lifting->b_bits + next_try + 2 * GMP_NUMB_BITS));
    }
    return false;
}

bool dixon_solve(struct poly b, mpz_t den, const struct exact_system *system)
{
    struct lifting lifting = {*system, .b = b};
    struct block block = system->block;
    struct ring *residues = system->residues;
    lifting.digits = numbers_new(residues, block.size);
    if (!lifting.digits)
        return false;
    lifting.solution = poly_new(block.size);
    lifting.residual = poly_new(block.size);
    lifting.x = poly_new(block.size);
    mpz_init_set_ui(lifting.modulus, 1);
    for (uint32_t i = 0; i < block.size; i++) {
        struct edges edges = edges_at(system->order, block.first + i);
        mpz_set(lifting.residual.at[i], b.at[i]);
        lifting.b_bits = fmax(lifting.b_bits, bits_of(b.at[i]));
        lifting.weight_bits = fmax(lifting.weight_bits, bits_of(edges.total));
        lifting.edges += edges.count + 1;
    }

    struct meter *meter = residues->meter;
    double bytes_before = meter->used.bytes;
    bool solved = meter_spend(meter, 0,
                              bytes_of_numbers(block.size, lifting.b_bits) +
                                  bytes_of_numbers(4.0 * block.size, SPARE_BITS)) &&
                  lift_until_solved(&lifting, den);
    meter->used.bytes = bytes_before;
    for (uint32_t i = 0; i < block.size; i++)
        mpz_swap(b.at[i], lifting.x.at[i]);

    poly_free(lifting.solution);
    poly_free(lifting.residual);
    poly_free(lifting.x);
    mpz_clear(lifting.modulus);
    numbers_free(residues, lifting.digits, block.size);
    return solved;
}
