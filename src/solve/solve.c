/* The driver. It owns precision, rounding and reduction, so that no formula knows about forms. */
#include "solve/solve.h"

#include "engine/rising/quick/quick.h"
#include "number/round.h"
#include "solve/admit.h"
#include "solve/form.h"

enum { LONGEST_PART = 1023 };

struct driver {
    struct sink sink; /* first, so that a sink is its driver */
    struct inquiry *inquiry;
    const struct formula *formula;
    struct task task;
    struct quote quote;
    struct price *spent;
    bool is_part;    /* of a range, and so not to be split again */
    uint64_t streak; /* rows in the last part, if no easy row has come since */
    double seconds_apart;
    enum outcome outcome;
    struct rounder rounder;
    mpz_t base, scaled;
    uint64_t seen, delivered; /* rows in this attempt, and in all of them */
    bool undecided;           /* the attempt met a row that it could not round */
    bool tied;                /* that row is as good as a tie, so more places will not help */
};

static bool is_as_good_as_tied(const struct driver *driver, const struct row *row)
{
    const struct question *question = driver->task.question;
    if (driver->task.arith.precision >= final_precision(question))
        return true;
    return question->form == FORM_DOUBLE && !row->unsure &&
           mpz_sizeinbase(row->value.num, 2) > mpz_sizeinbase(row->value.radius, 2) + 53 + TIE_BITS;
}

/* False if the interval is too wide; the result then holds the even neighbour. */
static bool convert(struct driver *driver, struct result *result, struct value *value)
{
    const struct question *question = driver->task.question;
    switch (question->form) {
    case FORM_DOUBLE:
        return round_to_double(&driver->rounder, &result->real, value);
    case FORM_DIGITS:
        result->num = driver->scaled;
        return round_to_places(&driver->rounder, driver->scaled, value);
    case FORM_RESIDUE:
        result->residue = residue_of(value, question->modulus);
        return true;
    case FORM_FRACTION:
        if (question->endless)
            mpz_set(driver->base, value->den);
        to_lowest_terms(value, driver->base);
        result->num = value->num;
        result->den = value->den;
        return true;
    }
    return false;
}

/* Ties are decided exactly up to this size. The protocol asks for 10^5 bits in lowest terms, and
 * little cancels in a plain die's fractions. */
static bool is_small_fraction(const struct driver *driver)
{
    return driver->quote.most_bits <= (distribution_is_plain(driver->task.die) ? 1 << 18 : 1 << 20);
}

static enum outcome drive(struct inquiry *inquiry, const struct distribution *die,
                          struct price *spent, bool is_part);

/* The hard rows of a range, such as a 0 or a tie, are solved apart, so that the others need no more
 * precision. Once they have cost as much as the table, it is cheaper to raise that after all. */
static bool is_better_apart(const struct driver *driver)
{
    return !driver->is_part && driver->task.question->rows > 1 &&
           (driver->tied || driver->seconds_apart < driver->quote.price.seconds);
}

/* Solves the next row as a range of its own, and with it more and more while they stay hard. */
static bool solve_apart(struct driver *driver)
{
    const struct question *whole = driver->inquiry->question;
    struct question part = *whole;
    part.first = question_row(whole, driver->delivered);
    driver->streak = lesser(2 * driver->streak + 1, LONGEST_PART);
    part.rows = lesser(driver->streak, whole->rows - driver->delivered);

    struct price spent = {driver->spent->seconds, driver->spent->bytes + driver->quote.price.bytes};
    driver->inquiry->question = &part;
    driver->outcome = drive(driver->inquiry, driver->task.die, &spent, true);
    driver->inquiry->question = whole;
    driver->seconds_apart += spent.seconds - driver->spent->seconds;
    driver->spent->seconds = spent.seconds;
    driver->delivered += part.rows;
    return driver->outcome == SOLVED;
}

static bool take_row(struct sink *sink, struct row *row)
{
    struct driver *driver = (struct driver *)sink;
    if (work_stopped(driver->inquiry->work))
        return false;
    if (driver->seen++ < driver->delivered)
        return true;

    struct result result = {.label = row->label, .action = row->action};
    if (!convert(driver, &result, &row->value) || row->unsure) {
        driver->tied = is_as_good_as_tied(driver, row);
        if (is_better_apart(driver))
            return solve_apart(driver);
        driver->undecided = !driver->tied || is_small_fraction(driver);
        if (driver->undecided)
            return false;
    }
    driver->inquiry->deliver(driver->inquiry->context, &result);
    driver->delivered++;
    driver->streak = 0;
    return true;
}

static struct quote quote_in(const struct driver *driver, struct arithmetic arith)
{
    struct task task = {driver->task.question, driver->task.die, arith};
    struct quote quote = driver->formula->quote(&task);
    quote.price = price_sum(quote.price, finishing_price(&task, &quote));
    return quote;
}

/* Sets the next attempt's arithmetic and quote. A short exact value may be the cheaper way to
 * round. */
static void plan(struct driver *driver, struct arithmetic arith)
{
    driver->task.arith = arith;
    driver->quote = quote_in(driver, arith);
    if (arith.kind != ARITH_FIXED || driver->task.question->reference ||
        driver->quote.most_bits > 8 * (double)arith.precision)
        return;
    arith.kind = ARITH_EXACT;
    struct quote exact = quote_in(driver, arith);
    if (exact.price.seconds <= driver->quote.price.seconds) {
        driver->task.arith = arith;
        driver->quote = exact;
    }
}

static struct arithmetic first_arith(const struct driver *driver)
{
    const struct question *question = driver->task.question;
    struct arithmetic arith = {
        .kind = ARITH_EXACT, .modulus = question->modulus, .work = driver->inquiry->work};
    if (question->form == FORM_RESIDUE) {
        arith.kind = ARITH_RESIDUE;
    } else if (question->form != FORM_FRACTION) {
        arith.kind = ARITH_FIXED;
        arith.precision = first_precision(&driver->task);
    }
    return arith;
}

static struct arithmetic next_arith(const struct driver *driver)
{
    struct arithmetic arith = driver->task.arith;
    if (driver->tied)
        arith.kind = ARITH_EXACT;
    else
        arith.precision = lesser(4 * arith.precision, final_precision(driver->task.question));
    return arith;
}

static void attempt(struct driver *driver, struct arithmetic arith)
{
    const struct question *question = driver->task.question;
    plan(driver, arith);
    driver->spent->seconds += driver->quote.price.seconds;
    struct price price = {driver->spent->seconds, driver->spent->bytes + driver->quote.price.bytes};
    driver->outcome = admit(driver->inquiry, price, reply_bytes(question, &driver->quote));
    if (driver->outcome != SOLVED)
        return;

    driver->seen = 0;
    driver->undecided = false;
    rounder_init(&driver->rounder, question->digits, question->verb == VERB_SD);
    driver->formula->run(&driver->task, &driver->sink);
    rounder_clear(&driver->rounder);
    if (work_stopped(driver->inquiry->work))
        driver->outcome = STOPPED;
}

/* `spent` is the time so far, which grows, and the memory that the caller holds. */
static enum outcome drive(struct inquiry *inquiry, const struct distribution *die,
                          struct price *spent, bool is_part)
{
    struct driver driver = {
        .sink.take = take_row,
        .inquiry = inquiry,
        .formula = formula_for(inquiry->question),
        .task = {.question = inquiry->question, .die = die},
        .spent = spent,
        .is_part = is_part,
    };
    value_init(&driver.sink.row.value);
    mpz_inits(driver.base, driver.scaled, NULL);
    mpz_mul(driver.base, die->all, die->moving);

    attempt(&driver, first_arith(&driver));
    while (driver.outcome == SOLVED && driver.undecided)
        attempt(&driver, next_arith(&driver));

    mpz_clears(driver.base, driver.scaled, NULL);
    value_clear(&driver.sink.row.value);
    return driver.outcome;
}

static bool answered_in_words(struct inquiry *inquiry, uint64_t faces)
{
    struct result result = {0};
    if (!quick_answer(&result.real, inquiry->question, faces))
        return false;
    inquiry->deliver(inquiry->context, &result);
    return true;
}

enum outcome solve(struct inquiry *inquiry)
{
    const struct question *question = inquiry->question;
    if (answered_in_words(inquiry, question->die.plain))
        return SOLVED;

    struct price die_price = distribution_price(&question->die);
    if (formula_for(question)->quoting_seconds)
        die_price.seconds += formula_for(question)->quoting_seconds(question);
    enum outcome outcome = admit(inquiry, die_price, 0);
    if (outcome != SOLVED)
        return outcome;

    struct distribution die;
    distribution_init(&die, &question->die, !formula_for(question)->keeps_factor, inquiry->work);
    bool plain_in_disguise = !question->die.plain && distribution_is_plain(&die) && die.stride == 1;
    if (work_stopped(inquiry->work))
        outcome = STOPPED;
    else if (!check_against_die(question, &die, inquiry->fault))
        outcome = REFUSED;
    else if (!plain_in_disguise || !answered_in_words(inquiry, die.longest))
        outcome = drive(inquiry, &die, &die_price, false);
    distribution_clear(&die);
    return outcome;
}
