/* A race as a fraction or a residue. With f(t) = P(T1 = t) and w(t) = P(T2 >= t), it is the
 * Hadamard product of two rational functions, taken at 1.
 *
 * After a lead of some terms, f obeys the recurrence of the first player's D, of order d, and w
 * obeys that of the second player's, of order e. Count t from there. The map L that takes x^t to
 * w(t) is 0 on every multiple of C(x) = x^e D2(1/x). The generating function of f is N / D1, where
 * N has the first d terms of f D1. So the rest of the sum is L(N / D1), with the quotient taken
 * modulo C. That is a sum over only d terms of f, with other weights in place of w. */
#include "engine/board/numbers/euclid.h"
#include "engine/board/race/cycles.h"
#include "engine/board/race/race.h"
#include "engine/board/walk/price.h"

struct shape_of_sum {
    double lead, d, e;
};

/* A law with no cycle ends after as many draws as there are states, and the sum ends with it. */
static struct shape_of_sum shape_of_sum(struct cycle_counts first, struct cycle_counts second)
{
    if (first.order > 0 && second.order > 0)
        return (struct shape_of_sum){
            1 + fmax(first.states - first.order, second.states - second.order), first.order,
            second.order};
    return (struct shape_of_sum){.lead = 1 + fmin(first.order > 0 ? INFINITY : first.states,
                                                  second.order > 0 ? INFINITY : second.states)};
}

/* The denominator is the resultant of C and D1, times this power of both dice's total weights. The
 * resultant is the determinant of I - Q for the chain of pairs, and so lies between 0 and 1. */
static double power_of(struct shape_of_sum shape)
{
    return shape.lead + shape.d * shape.e;
}

static struct pass_bounds bounds_of(const struct race *race, struct shape_of_sum shape)
{
    const struct chain *first = &race->first->chain, *second = &race->second.chain;
    return (struct pass_bounds){(double)first->starts,
                                .exact_bits =
                                    power_of(shape) * (first->total_bits + second->total_bits)};
}

static struct counts counts_of(const struct race *race, struct shape_of_sum shape)
{
    const struct player *first = race->first, *second = &race->second;
    double orders = shape.d + shape.e, draws = shape.lead + shape.d;
    double states = states_within(&first->chain, draws);
    double limbs = (shape.d * first->chain.total_bits + shape.e * second->chain.total_bits) / 128;
    struct counts own = {orders * (20 + limbs / 2) + draws,
                         orders * orders + (first->chain.starts > 1 ? draws * states : draws),
                         fmin(shape.d, shape.e) + 3, .scalars = draws + 5 * orders};
    return counts_sum(own,
                      counts_sum(walk_counts(first, states, 0, draws),
                                 walk_counts(second, states_within(&second->chain, draws + shape.e),
                                             0, draws + shape.e)));
}

double hadamard_bits(const struct race *race)
{
    return bounds_of(race, shape_of_sum(guess_cycles(race->first), guess_cycles(&race->second)))
        .exact_bits;
}

static struct arithmetic without_rounding(struct arithmetic arith)
{
    arith.kind = arith.kind == ARITH_FIXED ? ARITH_EXACT : arith.kind;
    return arith;
}

struct price hadamard_price(const struct race *race)
{
    struct arithmetic arith = without_rounding(race->task->arith);
    struct cycle_counts first = guess_cycles(race->first), second = guess_cycles(&race->second);
    struct shape_of_sum shape = shape_of_sum(first, second);
    struct price price = price_in(counts_of(race, shape), bounds_of(race, shape), &arith);
    return shape.d == 0 ? price
                        : price_sum(price, price_sum(cycles_price(race->first, first, &arith),
                                                     cycles_price(&race->second, second, &arith)));
}

struct hadamard {
    const struct race *race;
    struct shape_of_sum shape;
    struct cycles first, second;
};

/* Returns a new vector with w(t) for each t below the count. */
static struct vector list_weights(const struct player *second, size_t count, struct semiring *ring)
{
    struct walk walk;
    walk_init(&walk, second, (double)count, ring);
    struct vector weights = vector_new(ring, count, false), going = walk_going(&walk);
    scalar_set(ring, weights, 1);
    for (size_t t = 1; t < count && semiring_goes_on(ring); t++) {
        walk_on(&walk, going, t > 1);
        scalar_copy(ring, vector_at(weights, t), walk_chance(&walk, going, 0));
    }
    vector_free(going);
    walk_clear(&walk);
    return weights;
}

/* Takes d + e weights from the lead on, and replaces the first d by those that stand for all the
 * rest. With c(i) = L(x^i / D1), the weight of f(j) is the sum of D1[i] c(i + j) over i + j < d. */
static void fold_weights(const struct hadamard *sum, struct vector weights, struct semiring *ring)
{
    size_t d = (size_t)sum->shape.d, e = (size_t)sum->shape.e;
    struct vector first = cycles_determinant(&sum->first, ring);
    struct vector second = cycles_determinant(&sum->second, ring);
    struct vector modulus = vector_new(ring, e + 1, false), c = vector_new(ring, d + 1, false);
    for (size_t i = 0; i <= e; i++)
        scalar_copy(ring, vector_at(modulus, i), vector_at(second, e - i));
    vector_copy(ring, c, first, d + 1);
    struct vector inverse =
        invert_modulo(ring, (struct polynomial){c, d + 1}, (struct polynomial){modulus, e + 1});

    vector_zero(ring, c, d);
    for (size_t i = 0; i < e && semiring_goes_on(ring); i++)
        add_multiples(ring, c, vector_at(weights, i), vector_at(inverse, i), d);
    vector_zero(ring, weights, d);
    for (size_t i = 0; i < d && semiring_goes_on(ring); i++)
        add_multiples(ring, weights, vector_at(c, i), vector_at(first, i), d - i);
    vector_free(first);
    vector_free(second);
    vector_free(modulus);
    vector_free(c);
    vector_free(inverse);
}

static void compute(void *context, struct semiring *ring, struct vector results)
{
    const struct hadamard *sum = context;
    const struct player *first = sum->race->first, *second = &sum->race->second;
    size_t lead = (size_t)sum->shape.lead, terms = lead + (size_t)sum->shape.d;
    struct vector weights = list_weights(second, terms + (size_t)sum->shape.e, ring);
    if (terms > lead)
        fold_weights(sum, vector_at(weights, lead), ring);

    struct walk walk;
    walk_init(&walk, first, (double)terms, ring);
    struct vector ending = walk_over(&walk), sums = walk_zeros(&walk);
    for (size_t t = 0; t < terms && semiring_goes_on(ring); t++) {
        if (t > 0)
            walk_to_next_end(&walk, ending);
        walk_add_multiple(&walk, sums, ending, vector_at(weights, t));
    }
    for (uint64_t start = 0; start < first->chain.starts; start++)
        scalar_copy(ring, vector_at(results, start), walk_chance(&walk, sums, start));
    note_power(ring, first->chain.moves->total, (uint64_t)power_of(sum->shape));
    note_power(ring, second->chain.moves->total, (uint64_t)power_of(sum->shape));
    vector_free(weights);
    vector_free(ending);
    vector_free(sums);
    walk_clear(&walk);
}

bool race_by_hadamard(struct results *results, const struct race *race)
{
    struct task task = *race->task;
    task.arith = without_rounding(task.arith);
    struct hadamard sum = {.race = race};
    cycles_init(&sum.first, race->first);
    cycles_init(&sum.second, &race->second);
    if (sum.first.counts.order > 0 && sum.second.counts.order > 0) {
        cycles_count(&sum.first, task.arith.work);
        cycles_count(&sum.second, task.arith.work);
    }
    sum.shape = shape_of_sum(sum.first.counts, sum.second.counts);
    bool good = (sum.shape.d == 0 || (cycles_find_returns(&sum.first, &task) &&
                                      cycles_find_returns(&sum.second, &task))) &&
                compute_results(results, bounds_of(race, sum.shape), counts_of(race, sum.shape),
                                &task, compute, &sum);
    cycles_clear(&sum.first);
    cycles_clear(&sum.second);
    return good;
}
