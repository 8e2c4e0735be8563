/* The driver. It owns precision, rounding and reduction, so that no formula knows about forms. */
#include "solve/solve.h"

#include "solve/arith/round.h"
#include "solve/questions/formula.h"
#include "solve/quick/quick.h"

#include <inttypes.h>

enum {
    DOUBLE_PLACES = 1074, /* the last place of the smallest double */
    TIE_BITS = 140,       /* an interval this far below a last place is within 10^-40 of it */
    /* Ties are decided exactly up to this size. The protocol asks for 10^5 bits in lowest terms. */
    SMALL_FRACTION = 1 << 20
};

struct driver {
    struct sink sink; /* first, so that a sink is its driver */
    struct order *order;
    const struct formula *formula;
    struct task task;
    struct quote quote;
    struct price spent;
    struct rounder rounder;
    mpz_t base, scaled;
    uint64_t seen, delivered; /* rows in this attempt, and in all of them */
    bool undecided;           /* the attempt met a row that it could not round */
    bool tied;                /* that row is as good as a tie, so more places will not help */
};

static bool check_against_die(const struct question *question, const struct walk *walk,
                              struct fault *fault)
{
    if (question->endless && walk->stride > 1 && question->subject != OF_LAST)
        return FAIL(fault, FAULT_RANGE,
                    "there is no limit, because the faces have the common factor %" PRIu64
                    ": give a number in place of inf; only of=last has a limit here",
                    walk->stride);
    if (question->verb == VERB_DIST && question->subject == OF_DRAWS && walk_can_stay(walk))
        return FAIL(fault, FAULT_RANGE,
                    "with a face 0 the draws have no largest number, so no table: use WITHIN with "
                    "a range, as in WITHIN 1..20 10 d{0,1}");
    if (question->form != FORM_RESIDUE)
        return true;
    uint64_t shared = greater(mpz_gcd_ui(NULL, walk->all, question->modulus),
                              mpz_gcd_ui(NULL, walk->moving, question->modulus));
    if (shared > 1)
        return FAIL(fault, FAULT_RANGE,
                    "the modulus shares the factor %" PRIu64 " with a total of the die's weights, "
                    "which then has no inverse: use another, such as mod=998244353",
                    shared);
    return true;
}

static uint64_t last_place(const struct question *question)
{
    return question->form == FORM_DIGITS ? (uint64_t)ceil((double)question->digits * log2(10))
                                         : DOUBLE_PLACES;
}

/* A root near 0 has half the places of its square. */
static uint64_t final_precision(const struct question *question)
{
    return (last_place(question) + TIE_BITS) * (question->verb == VERB_SD ? 2 : 1);
}

/* Enough for all but about one in a million values that are no smaller than 1 / S^2. The draws'
 * far tails are smaller than any double. */
static uint64_t first_precision(const struct task *task)
{
    const struct question *question = task->question;
    if (question->form == FORM_DIGITS)
        return last_place(question) + 40;
    if (question->verb == VERB_DIST ? question->subject == OF_DRAWS
                                    : question->verb == VERB_WITHIN && question->has_range)
        return final_precision(question);
    return lesser(80 + 2 * (uint64_t)task->walk->total_bits, final_precision(question));
}

static bool is_as_good_as_tied(const struct driver *driver, const struct row *row)
{
    const struct question *question = driver->task.question;
    if (driver->task.ring.precision >= final_precision(question))
        return true;
    return question->form == FORM_DOUBLE && !row->unsure &&
           mpz_sizeinbase(row->value.num, 2) > mpz_sizeinbase(row->value.radius, 2) + 53 + TIE_BITS;
}

/* A fraction with a short denominator is 0 once it is known to be below one over that. */
static void recognise_zero(struct row *row)
{
    struct value *value = &row->value;
    if (mpz_sgn(value->radius) && mpz_cmpabs(value->num, value->radius) <= 0 &&
        (double)mpz_sizeinbase(value->radius, 2) + row->exact_bits + 3 <
            (double)mpz_sizeinbase(value->den, 2))
        value_set_whole(value, 0);
}

/* False if the interval is too wide; the result then holds one of the neighbours. */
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

static bool take_row(struct sink *sink, struct row *row)
{
    struct driver *driver = (struct driver *)sink;
    if (work_stopped(driver->order->work))
        return false;
    if (driver->seen++ < driver->delivered)
        return true;

    struct result result = {.label = row->label, .action = row->action};
    recognise_zero(row);
    if (!convert(driver, &result, &row->value) || row->unsure) {
        driver->tied = is_as_good_as_tied(driver, row);
        driver->undecided = !driver->tied || driver->quote.most_bits <= SMALL_FRACTION;
        if (driver->undecided)
            return false;
    }
    driver->order->deliver(driver->order->context, &result);
    driver->delivered++;
    return true;
}

static double reply_bytes(const struct question *question, const struct quote *quote)
{
    double label = question->has_range || question->verb == VERB_DIST ? 8 : 0;
    if (label > 0 && question->first.of[question->has_range ? question->varying : ARG_K] > 1000000)
        label = 20;
    if (question->form == FORM_FRACTION)
        return quote->rows * (label + 8) +
               quote->long_rows * (2 * quote->mean_bits * log10(2) + 32);
    return quote->rows *
           (label + (question->form == FORM_DIGITS ? (double)question->digits + 4 : 22));
}

/* What it costs to bring the rows into their form and to write them. */
static struct price finishing_price(const struct task *task, const struct quote *quote)
{
    const struct question *question = task->question;
    double bits = ring_bits(&task->ring, quote->most_bits) + 128;
    double written = 0;
    double each = 0;
    if (question->form == FORM_FRACTION) {
        /* Large powers cancel in the short rows of a table, and where weights share S's primes. */
        bool cancels = quote->mean_bits < quote->most_bits * 0.9 || !walk_is_plain(task->walk);
        written = bits;
        each = 2 * cost_decimal(quote->mean_bits) + 10 * cost_linear(bits) +
               (cancels ? 3 * cost_divide(bits / 2, bits / 2) : 0);
    } else if (question->form == FORM_DIGITS) {
        written = (double)last_place(question);
        each = 2 * (cost_multiply(bits, written) + cost_divide(written + 64, bits));
    } else {
        each = 2 * cost_divide(64, bits);
    }
    double each_row =
        12 * cost_fresh(0) + (question->form == FORM_DIGITS ? cost_decimal(written) : 0);
    return (struct price){
        quote->rows * each_row + quote->long_rows * each,
        2 * reply_bytes(question, quote) + 2 * bytes_to_multiply(2 * written + bits),
    };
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

static enum outcome attempt(struct driver *driver, struct ring ring)
{
    const struct question *question = driver->task.question;
    plan(driver, ring);
    driver->spent.seconds += driver->quote.price.seconds;
    struct price price = {driver->spent.seconds, driver->spent.bytes + driver->quote.price.bytes};
    enum outcome outcome = admit(driver->order, price, reply_bytes(question, &driver->quote));
    if (outcome != SOLVED)
        return outcome;

    driver->seen = 0;
    driver->undecided = false;
    driver->sink.row.exact_bits = INFINITY;
    rounder_init(&driver->rounder, question->digits, question->verb == VERB_SD);
    driver->formula->run(&driver->task, &driver->sink);
    rounder_clear(&driver->rounder);
    return work_stopped(driver->order->work) ? STOPPED : SOLVED;
}

static enum outcome drive(struct order *order, const struct walk *walk, struct price spent)
{
    struct driver driver = {
        .sink.take = take_row,
        .order = order,
        .formula = formula_for(order->question),
        .task = {.question = order->question, .walk = walk},
        .spent = spent,
    };
    value_init(&driver.sink.row.value);
    mpz_inits(driver.base, driver.scaled, NULL);
    mpz_mul(driver.base, walk->all, walk->moving);

    enum outcome outcome = attempt(&driver, first_ring(&driver));
    while (outcome == SOLVED && driver.undecided)
        outcome = attempt(&driver, next_ring(&driver));

    mpz_clears(driver.base, driver.scaled, NULL);
    value_clear(&driver.sink.row.value);
    return outcome;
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
        outcome = drive(order, &walk, die_price);
    walk_clear(&walk);
    return outcome;
}
