/* The loads are fitted to the measurements in docs/proofs.md. */
#include "dice/work_out.h"
#include "proof/throw/effort.h"
#include "proof/throw/throw.h"

/* Memory counts as time, so that a minute stands for 3 GiB. */
static double load_of(double seconds, double gibibytes)
{
    enum { SECONDS_A_GIBIBYTE = 20 };
    return fmax(seconds, SECONDS_A_GIBIBYTE * gibibytes);
}

/* Of all the numbers in the text, which take quadratic time to read. */
static double squared_bits(const struct effort *die, struct size rows)
{
    return die->run_squares + rows.count * rows.bits * rows.bits;
}

/* Lean's kernel keeps every entry that it has made. */
static double lean_seconds(const struct effort *die, struct size rows)
{
    double reading = 9e-3 * rows.count + 5e-3 * die->parts + 2e-5 * die->runs * die->runs +
                     1e-10 * squared_bits(die, rows);
    return load_of(5 + reading + 2e-4 * die->entries,
                   0.55 + 3e-4 * rows.count + 1.05e-5 * die->entries + 4e-10 * die->entry_bits);
}

/* Coq works a bit at a time. Rows are overpriced, as a list of many more than 20,000 overflows its
 * stack. */
static double coq_seconds(const struct effort *die, struct size rows)
{
    double reading = 3e-3 * (rows.count + die->runs) + 2e-5 * die->parts * die->parts +
                     3e-7 * squared_bits(die, rows);
    return load_of(2 + reading + 8e-7 * die->entries + 1e-8 * die->bit_products,
                   0.4 + 1.7e-8 * die->held_bits);
}

static double latex_digits(const struct effort *die, struct size rows)
{
    enum { DIGITS_AN_ITEM = 20 };
    return DIGITS_AN_ITEM * (die->parts + die->runs + rows.count) +
           (die->run_bits + 2 * rows.count * rows.bits) * log10(2);
}

static double (*const LOADS[LANGUAGES])(const struct effort *die, struct size rows) = {
    [AS_LATEX] = latex_digits, [AS_LEAN] = lean_seconds, [AS_COQ] = coq_seconds};

/* The rows of the answer, and the bits of a denominator. */
static struct size size_of_answer(const struct question *question, struct size law)
{
    const struct expression *die = question->die.expression;
    if (question_is_moment(question)) {
        double bits = fmin(moments_forecast(die).bits, law.bits);
        return (struct size){1, question->quantity == VARIANCE ? 2 * bits : bits};
    }
    double wanted = question->has_upto ? (double)question->upto - die->range.least + 1 : INFINITY;
    return (struct size){fmin(law.count, fmax(wanted, 0)), law.bits};
}

bool admit_throw(struct claim *claim)
{
    enum { NUMBERS_A_PART = 4, NUMBERS_A_ROW = 3 }; /* and as many a run */
    const struct question *question = claim->inquiry->question;
    struct effort die = effort_of(question->die.expression);
    struct size rows = size_of_answer(question, die.law);
    double numbers = NUMBERS_A_PART * die.parts + NUMBERS_A_ROW * (die.runs + rows.count);
    double bits = die.run_bits + NUMBERS_A_ROW * rows.count * rows.bits;
    return admit_load(claim, LOADS[claim->language](&die, rows)) &&
           admit_numbers(claim, numbers, bits / numbers, die.price);
}
