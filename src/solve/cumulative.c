/* CDF and ATLEAST are running sums of a law. The sums pose as an engine, whose table holds the true
 * engine's table of the law. So they take any form, and MAX and MIN, as other rows do. */
#include "base/alloc.h"
#include "number/round.h"
#include "solve/solver.h"

#include <stdlib.h>

struct running_sum {
    struct table law;
    uint64_t next;      /* The first index of the law that has not been read. */
    struct value value; /* The chance of the outcomes before it, or for ATLEAST of the others. */
    bool has_all_terms; /* The value began as the sum of the whole law. */
    mpz_t common, factor;
};

static void release(void *state)
{
    struct running_sum *sum = state;
    table_clear(&sum->law);
    value_clear(&sum->value);
    mpz_clears(sum->common, sum->factor, NULL);
    free(sum);
}

/* ATLEAST is 1 less the rows below, but that difference loses the leading bits of a small tail. So
 * where rows have errors and the table has every outcome, we first add up all the rows. Then we
 * take them out again one by one, each with its error, which leaves just the sum of the later rows.
 * Where upto= cuts the table short, the solver makes up for the loss with a higher precision. */
static bool needs_all_terms(const struct task *task)
{
    const struct question *question = task->question;
    return question->cumulation == AT_LEAST && task->arith.kind == ARITH_FIXED &&
           (!question->has_upto || question->upto_is_last);
}

static void plan(struct table *table)
{
    enum { PASSES = 6, CALLS = 8 };
    struct running_sum *sum = table->state = allocate(1, sizeof *sum);
    value_init(&sum->value);
    mpz_inits(sum->common, sum->factor, NULL);
    struct task task = table->task;
    task.engine = engine_for(task.question, false);
    task.chosen = NULL;
    table_plan(&sum->law, &task);
    sum->has_all_terms = needs_all_terms(&task);

    table->length = sum->law.length;
    table->outline = sum->law.outline;
    table->price = sum->law.price;
    double bits = arith_bits(&task.arith, table->outline.most_bits);
    table->price.seconds += (1 + sum->has_all_terms) * table->outline.rows *
                            (PASSES * cost_linear(bits) + CALLS * cost_fresh(0));
}

/* Brings the sum and a term to their least common denominator. */
static void share_denominator(struct running_sum *sum, struct value *term)
{
    struct value *value = &sum->value;
    mpz_gcd(sum->common, value->den, term->den);
    mpz_divexact(sum->factor, value->den, sum->common);
    mpz_divexact(sum->common, term->den, sum->common);
    value_scale(term, sum->factor, sum->factor);
    value_scale(value, sum->common, sum->common);
}

/* Reads the law's next index into the row, with the sum's denominator. Returns false if the law has
 * no row there. */
static bool read_term(struct running_sum *sum, struct row *row)
{
    const struct arithmetic *arith = &sum->law.task.arith;
    if (!table_get(&sum->law, sum->next++, row))
        return false;
    if (arith->kind == ARITH_RESIDUE) /* Otherwise the denominator could grow with each row. */
        value_set_whole(&row->value, residue_of(&row->value, arith));
    if (mpz_cmp(sum->value.den, row->value.den) != 0)
        share_denominator(sum, &row->value);
    return true;
}

static void add_term(struct value *sum, const struct value *term)
{
    mpz_add(sum->num, sum->num, term->num);
    mpz_add(sum->radius, sum->radius, term->radius);
}

static void take_out_term(struct running_sum *sum, const struct value *term)
{
    struct value *value = &sum->value;
    mpz_sub(value->num, value->num, term->num);
    (sum->has_all_terms ? mpz_sub : mpz_add)(value->radius, value->radius, term->radius);
}

static bool has_more(const struct running_sum *sum)
{
    return sum->next < sum->law.length && table_goes_on(&sum->law);
}

static void begin(struct running_sum *sum, struct row *row)
{
    bool falls = sum->law.task.question->cumulation == AT_LEAST;
    value_set_whole(&sum->value, falls && !sum->has_all_terms);
    while (sum->has_all_terms && has_more(sum))
        if (read_term(sum, row))
            add_term(&sum->value, &row->value);
    sum->next = 0;
}

/* Turns the row from a term into its running sum, and moves the sum past it. */
static void pass_term(struct running_sum *sum, struct value *term)
{
    struct value *value = &sum->value;
    if (sum->law.task.question->cumulation == AT_MOST) {
        add_term(value, term);
        mpz_set(term->num, value->num);
        mpz_set(term->radius, value->radius);
    } else {
        take_out_term(sum, term);
        mpz_add(term->num, term->num, value->num);
        (sum->has_all_terms ? mpz_add : mpz_sub)(term->radius, value->radius, term->radius);
    }
}

/* A second attempt at a table begins at the row that the first could not round. */
static bool get(struct table *table, uint64_t index, struct row *row)
{
    struct running_sum *sum = table->state;
    if (sum->next == 0)
        begin(sum, row);
    bool found = false;
    while (sum->next <= index && has_more(sum))
        if ((found = read_term(sum, row)))
            pass_term(sum, &row->value);
    table->length = sum->law.length; /* An engine may learn it only as it computes. */
    return found && sum->next > index;
}

static const struct formula *formula_for(const struct question *question)
{
    (void)question;
    static const struct formula formula = {plan, get, .release = release};
    return &formula;
}

const struct engine cumulative_engine = {.formula = formula_for};
