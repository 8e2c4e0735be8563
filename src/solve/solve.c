/* The driver. It owns precision, rounding and reduction, so that no formula knows about forms. */
#include "solve/solve.h"

#include "engine/rising/quick/quick.h"
#include "number/round.h"
#include "solve/admit.h"
#include "solve/form.h"

enum { LONGEST_PART = 1023 };

struct driver {
    struct sink sink; /* first, so that a sink is its driver */
    struct order *order;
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
    if (driver->task.ring.precision >= final_precision(question))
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
    return driver->quote.most_bits <= (walk_is_plain(driver->task.walk) ? 1 << 18 : 1 << 20);
}

static enum outcome drive(struct order *order, const struct walk *walk, struct price *spent,
                          bool is_part);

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
    const struct question *whole = driver->order->question;
    struct question part = *whole;
    part.first = question_row(whole, driver->delivered);
    driver->streak = lesser(2 * driver->streak + 1, LONGEST_PART);
    part.rows = lesser(driver->streak, whole->rows - driver->delivered);

    struct price spent = {driver->spent->seconds, driver->spent->bytes + driver->quote.price.bytes};
    driver->order->question = &part;
    driver->outcome = drive(driver->order, driver->task.walk, &spent, true);
    driver->order->question = whole;
    driver->seconds_apart += spent.seconds - driver->spent->seconds;
    driver->spent->seconds = spent.seconds;
    driver->delivered += part.rows;
    return driver->outcome == SOLVED;
}

static bool take_row(struct sink *sink, struct row *row)
{
    struct driver *driver = (struct driver *)sink;
    if (work_stopped(driver->order->work))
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
    driver->order->deliver(driver->order->context, &result);
    driver->delivered++;
    driver->streak = 0;
    return true;
}

static struct quote quote_in(const struct driver *driver, struct ring ring)
{
    struct task task = {driver->task.question, driver->task.walk, ring};
    struct quote quote = driver->formula->quote(&task);
    quote.price = price_sum(quote.price, finishing_price(&task, &quote));
    return quote;
}

/* Sets the next attempt's ring and quote. A short exact value may be the cheaper way to round. */
static void plan(struct driver *driver, struct ring ring)
{
    driver->task.ring = ring;
    driver->quote = quote_in(driver, ring);
    if (ring.kind != RING_FIXED || driver->task.question->reference ||
        driver->quote.most_bits > 8 * (double)ring.precision)
        return;
    ring.kind = RING_EXACT;
    struct quote exact = quote_in(driver, ring);
    if (exact.price.seconds <= driver->quote.price.seconds) {
        driver->task.ring = ring;
        driver->quote = exact;
    }
}

static struct ring first_ring(const struct driver *driver)
{
    const struct question *question = driver->task.question;
    struct ring ring = {
        .kind = RING_EXACT, .modulus = question->modulus, .work = driver->order->work};
    if (question->form == FORM_RESIDUE) {
        ring.kind = RING_RESIDUE;
    } else if (question->form != FORM_FRACTION) {
        ring.kind = RING_FIXED;
        ring.precision = first_precision(&driver->task);
    }
    return ring;
}

static struct ring next_ring(const struct driver *driver)
{
    struct ring ring = driver->task.ring;
    if (driver->tied)
        ring.kind = RING_EXACT;
    else
        ring.precision = lesser(4 * ring.precision, final_precision(driver->task.question));
    return ring;
}

static void attempt(struct driver *driver, struct ring ring)
{
    const struct question *question = driver->task.question;
    plan(driver, ring);
    driver->spent->seconds += driver->quote.price.seconds;
    struct price price = {driver->spent->seconds, driver->spent->bytes + driver->quote.price.bytes};
    driver->outcome = admit(driver->order, price, reply_bytes(question, &driver->quote));
    if (driver->outcome != SOLVED)
        return;

    driver->seen = 0;
    driver->undecided = false;
    rounder_init(&driver->rounder, question->digits, question->verb == VERB_SD);
    driver->formula->run(&driver->task, &driver->sink);
    rounder_clear(&driver->rounder);
    if (work_stopped(driver->order->work))
        driver->outcome = STOPPED;
}

/* `spent` is the time so far, which grows, and the memory that the caller holds. */
static enum outcome drive(struct order *order, const struct walk *walk, struct price *spent,
                          bool is_part)
{
    struct driver driver = {
        .sink.take = take_row,
        .order = order,
        .formula = formula_for(order->question),
        .task = {.question = order->question, .walk = walk},
        .spent = spent,
        .is_part = is_part,
    };
    value_init(&driver.sink.row.value);
    mpz_inits(driver.base, driver.scaled, NULL);
    mpz_mul(driver.base, walk->all, walk->moving);

    attempt(&driver, first_ring(&driver));
    while (driver.outcome == SOLVED && driver.undecided)
        attempt(&driver, next_ring(&driver));

    mpz_clears(driver.base, driver.scaled, NULL);
    value_clear(&driver.sink.row.value);
    return driver.outcome;
}

static bool answered_in_words(struct order *order, uint64_t faces)
{
    struct result result = {0};
    if (!quick_answer(&result.real, order->question, faces))
        return false;
    order->deliver(order->context, &result);
    return true;
}

enum outcome solve(struct order *order)
{
    const struct question *question = order->question;
    if (answered_in_words(order, question->die.plain))
        return SOLVED;

    struct price die_price = walk_price(&question->die);
    if (formula_for(question)->quoting_seconds)
        die_price.seconds += formula_for(question)->quoting_seconds(question);
    enum outcome outcome = admit(order, die_price, 0);
    if (outcome != SOLVED)
        return outcome;

    struct walk walk;
    walk_init(&walk, &question->die, !formula_for(question)->keeps_factor, order->work);
    bool plain_in_disguise = !question->die.plain && walk_is_plain(&walk) && walk.stride == 1;
    if (work_stopped(order->work))
        outcome = STOPPED;
    else if (!check_against_die(question, &walk, order->fault))
        outcome = REFUSED;
    else if (!plain_in_disguise || !answered_in_words(order, walk.longest))
        outcome = drive(order, &walk, &die_price, false);
    walk_clear(&walk);
    return outcome;
}
