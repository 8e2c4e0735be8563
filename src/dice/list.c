/* A list of faces: runs of numbers, and expressions. Each face of a run has the run's whole
 * weight, but the faces of an expression share its weight. */
#include "base/integer.h"
#include "dice/operation.h"

static struct range range_of_run(struct faces run)
{
    return (struct range){(double)run.first, (double)run.last};
}

/* The values to which the runs are lumped. */
static struct range window_of_runs(const struct step *step)
{
    return step->demand.moments ? ALL_VALUES : step->demand.window;
}

static struct range span_of_runs(const struct step *step)
{
    struct range span = NO_VALUES;
    for (size_t i = 0; i < step->expression->run_count; i++)
        span = range_hull(
            span, range_clamped(range_of_run(step->expression->runs[i]), window_of_runs(step)));
    return span;
}

static struct range range(const struct expression *list, struct range a, struct range b)
{
    (void)list;
    return range_hull(a, b);
}

static struct demand demand(const struct expression *list, size_t operand, struct demand own)
{
    (void)list;
    (void)operand;
    return own;
}

static void plan(struct law_plan *own, const struct step *step, struct law_plan a,
                 struct law_plan b)
{
    const struct expression *list = step->expression;
    double total = 0;
    own->count = a.count + b.count;
    for (size_t i = 0; i < list->run_count; i++) {
        double faces = range_length(range_of_run(list->runs[i]));
        own->count += faces;
        total += faces * (double)list->runs[i].weight;
    }
    for (size_t i = 0; i < list->operand_count; i++)
        total += (double)list->operands[i]->weight;
    own->span = range_hull(own->span, span_of_runs(step));
    own->bits += log2(total);
    own->tail_bits = a.tail_bits + b.tail_bits;
    double operands = (double)list->operand_count;
    own->price.seconds = cost_of_pairs(a.count + b.count, own->bits, own->bits / (operands + 1)) +
                         (double)list->run_count * cost_fresh(own->bits);
}

/* Adds `times` the weight to each value from first to last, in a law that holds the differences of
 * its weights. */
static void add_step(struct law differences, int64_t first, int64_t last, const mpz_t weight,
                     uint64_t times)
{
    mpz_addmul_ui(law_at(differences, first), weight, times);
    if (last < law_most(differences))
        mpz_submul_ui(law_at(differences, last + 1), weight, times);
}

static void add_run(struct law differences, struct faces run, struct range window,
                    const mpz_t weight)
{
    struct range inside = range_clamped(range_of_run(run), window);
    int64_t first = (int64_t)inside.least;
    int64_t last = (int64_t)inside.most;
    uint64_t lumped = (uint64_t)(run.last - run.first - (last - first));
    uint64_t below = first > run.first ? lesser((uint64_t)(first - run.first), lumped) : 0;
    add_step(differences, first, last, weight, 1);
    add_step(differences, first, first, weight, below);
    add_step(differences, last, last, weight, lumped - below);
}

static enum cause run(struct law *law, const struct step *step)
{
    const struct expression *list = step->expression;
    struct range span = span_of_runs(step);
    struct poly totals = poly_new(list->operand_count);
    mpz_t unit, weight; /* the unit of weight is a multiple of each operand's total */
    mpz_init_set_ui(unit, 1);
    mpz_init(weight);
    for (size_t i = 0; i < totals.length; i++) {
        span = range_hull(span, span_of_law(step->operands[i]));
        law_total(totals.at[i], step->operands[i]);
        mpz_lcm(unit, unit, totals.at[i]);
    }

    *law = law_new((int64_t)span.least, (int64_t)span.most);
    for (size_t i = 0; i < list->run_count; i++) {
        mpz_mul_ui(weight, unit, list->runs[i].weight);
        add_run(*law, list->runs[i], window_of_runs(step), weight);
    }
    poly_difference(law->weights, -1);
    for (size_t i = 0; i < totals.length; i++) {
        mpz_divexact(weight, unit, totals.at[i]);
        mpz_mul_ui(weight, weight, list->operands[i]->weight);
        law_add(*law, step->operands[i], 0, weight, step->work);
    }
    mpz_clears(unit, weight, NULL);
    poly_free(totals);
    return NO_CAUSE;
}

/* Adds weight E[X] to the mean of `sums`, and weight E[X^2] to its variance. */
static void add_part(struct moments *sums, mpq_t total, const struct moments *part,
                     const mpq_t weight)
{
    mpq_t term;
    mpq_init(term);
    mpq_add(total, total, weight);
    mpq_mul(term, part->mean, weight);
    mpq_add(sums->mean, sums->mean, term);
    mpq_mul(term, part->mean, part->mean);
    mpq_add(term, term, part->variance);
    mpq_mul(term, term, weight);
    mpq_add(sums->variance, sums->variance, term);
    mpq_clear(term);
}

/* A run of n faces has the variance (n^2 - 1) / 12. */
static void moments_of_run(struct moments *moments, mpq_t weight, struct faces run)
{
    uint64_t faces = (uint64_t)(run.last - run.first) + 1;
    mpq_set_si(moments->mean, run.first + run.last, 2);
    mpq_set_ui(moments->variance, faces - 1, 12);
    mpz_mul_ui(mpq_numref(moments->variance), mpq_numref(moments->variance), faces + 1);
    mpq_canonicalize(moments->mean);
    mpq_canonicalize(moments->variance);
    mpq_set_ui(weight, run.weight, 1);
    mpz_mul_ui(mpq_numref(weight), mpq_numref(weight), faces);
}

static void moments(struct moments *own, const struct expression *list,
                    const struct moments *operands)
{
    struct moments part;
    mpq_t total, weight;
    moments_init(&part);
    mpq_inits(total, weight, NULL);
    for (size_t i = 0; i < list->run_count; i++) {
        moments_of_run(&part, weight, list->runs[i]);
        add_part(own, total, &part, weight);
    }
    for (size_t i = 0; i < list->operand_count; i++) {
        mpq_set_ui(weight, list->operands[i]->weight, 1);
        add_part(own, total, &operands[i], weight);
    }
    mpq_div(own->mean, own->mean, total);
    mpq_div(own->variance, own->variance, total);
    mpq_mul(part.mean, own->mean, own->mean);
    mpq_sub(own->variance, own->variance, part.mean);
    mpq_clears(total, weight, NULL);
    moments_clear(&part);
}

const struct operation list_operation = {range, demand, plan, run, .moments = moments};
