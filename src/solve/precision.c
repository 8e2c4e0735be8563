/* The loop over precision. It owns rounding and reduction, so that no formula knows about forms. */
#include "number/round.h"
#include "number/significant.h"
#include "solve/solver.h"

enum {
    RADIUS_BITS = 8, /* A radius may exceed the last place of its precision by this many bits. */
    /* A part of a range that is solved apart has at most USUAL_PART rows. It may have up to
     * LONGEST_PART if their fractions together fit PART_BITS. */
    USUAL_PART = 1023,
    LONGEST_PART = 3071,
    PART_BITS = 1 << 30
};

/* What the attempts at a question share with each other, and with the attempts at its parts. */
struct driver {
    struct solver solver;
    struct rounder rounder;
    struct row row;
    mpz_t scaled;           /* The digits of the latest row. */
    uint64_t shared_factor; /* The arithmetic reports here that a divisor had no inverse. */
};

/* A question, or a part of its range that is solved apart. */
struct portion {
    struct question question; /* A range loses its delivered rows before each further attempt. */
    bool is_part;             /* A part is not split again. */
    uint64_t next;            /* The first index that has not been delivered. */
    uint64_t streak;          /* The length of the latest part, or 0 if a row was rounded since. */
    uint64_t precision;       /* Unless 0, the precision at which the next part may start. */
    double seconds_apart;     /* The price of all its parts so far. */
    bool needs_fraction;      /* A divisor on the way to a residue had no inverse. */
    bool tied;                /* The row that could not be rounded is as good as a tie. */
};

/* Whether a row that could not be rounded is so close to a tie that only its exact value would tell
 * more. */
static bool is_as_good_as_tied(const struct table *table, const struct row *row,
                               const struct form *form)
{
    uint64_t final = final_precision(form);
    /* An engine with relative errors may give a large value a radius far above its precision. */
    bool is_final =
        table->task.arith.precision >= final && mpz_sizeinbase(row->value.radius, 2) + final <=
                                                    mpz_sizeinbase(row->value.den, 2) + RADIUS_BITS;
    if (form->kind == FORM_DIGITS || (form->kind == FORM_DOUBLE && is_final))
        return is_final;
    return (is_final || !row->unsure) && is_sharp(&row->value, form, TIE_BITS);
}

/* Brings the latest row into its form. Returns false if its interval is too wide for that, and the
 * result then holds the even one of the two neighbours. */
static bool convert(struct driver *driver, struct result *result, const struct table *table)
{
    struct value *value = &driver->row.value;
    *result = (struct result){driver->row.label, driver->row.action, driver->row.position,
                              .num = value->num, .den = value->den,  .primes = value->primes};
    switch (driver->solver.form.kind) {
    case FORM_DOUBLE:
        return round_to_double(&driver->rounder, &result->real, value);
    case FORM_DIGITS:
        result->num = driver->scaled;
        return round_to_places(&driver->rounder, driver->scaled, value);
    case FORM_SIGNIFICANT:
        result->num = driver->scaled;
        return round_to_significant(driver->scaled, &result->exponent, value,
                                    driver->rounder.places, driver->rounder.root);
    case FORM_RESIDUE:
        if (table->task.arith.kind == ARITH_EXACT)
            to_lowest_terms(value);
        result->residue = residue_of(value, &table->task.arith);
        return true;
    default:
        to_lowest_terms(value);
        return true;
    }
}

static bool drive(struct driver *driver, struct portion *portion);

/* The hard rows of a range, such as a 0 or a tie, are solved apart, so that the other rows need no
 * more precision. Once the hard rows have cost as much as the table, it is cheaper to raise the
 * table's precision after all. */
static bool is_better_apart(const struct portion *portion, const struct table *table)
{
    return !portion->is_part && portion->question.rows > 1 &&
           (portion->tied || portion->seconds_apart < table->price.seconds);
}

static struct question rest_of(const struct portion *portion)
{
    struct question rest = portion->question;
    rest.first = question_row(&portion->question, portion->next);
    rest.rows -= portion->next;
    return rest;
}

/* Solves the next row as a range of its own. While rows stay hard, that range doubles each time. */
static bool solve_apart(struct driver *driver, struct portion *whole, const struct table *table)
{
    double longest =
        fmin(fmax(USUAL_PART, PART_BITS / (table->outline.most_bits + 1)), LONGEST_PART);
    struct portion apart = {rest_of(whole), true,
                            .precision = whole->streak ? whole->precision : 0};
    whole->streak = lesser(2 * whole->streak + 1, (uint64_t)longest);
    apart.question.rows = lesser(whole->streak, apart.question.rows);
    whole->next += apart.question.rows;

    struct price before = driver->solver.spent;
    driver->solver.spent.bytes += table->price.bytes;
    bool solved = drive(driver, &apart);
    whole->precision = apart.precision;
    driver->solver.spent.bytes = before.bytes;
    whole->seconds_apart += driver->solver.spent.seconds - before.seconds;
    return solved;
}

/* A divisor may have no inverse although the answer has a residue, because the factor cancels. So
 * the next attempt computes the fraction. If even the fraction's denominator had no inverse, this
 * sets the error and returns false. */
static bool fall_back_on_fraction(struct driver *driver, struct portion *portion,
                                  const struct table *table)
{
    mp_limb_t limb = driver->shared_factor;
    mpz_t factor;
    bool was_fraction = portion->needs_fraction;
    driver->shared_factor = 0;
    portion->needs_fraction = !was_fraction;
    return !was_fraction || suits_modulus(&table->task, mpz_roinit_n(factor, &limb, 1));
}

/* Delivers rows up to one that needs another attempt. Returns false after an error. */
static bool attempt(struct driver *driver, struct portion *portion, struct table *table)
{
    const struct inquiry *inquiry = driver->solver.inquiry;
    const struct form *form = &driver->solver.form;
    driver->solver.spent.seconds += table->price.seconds;
    struct price price = {driver->solver.spent.seconds,
                          driver->solver.spent.bytes + table->price.bytes};
    if (!admit(inquiry, price, reply_bytes(table, form)))
        return false;

    while (portion->next < table->length && table_goes_on(table)) {
        if (!table_get(table, portion->next, &driver->row)) {
            portion->next++;
            continue;
        }
        struct result result;
        if (!convert(driver, &result, table) || driver->row.unsure) {
            portion->tied = is_as_good_as_tied(table, &driver->row, form);
            if (is_better_apart(portion, table)) {
                if (!solve_apart(driver, portion, table))
                    return false;
                continue;
            }
            if (!portion->tied || is_small_fraction(table))
                return true;
            /* A tie of long fractions goes to the even neighbour, which the result holds. */
        }
        if (driver->shared_factor)
            return fall_back_on_fraction(driver, portion, table);
        if (isinf(result.real))
            return fail_by(inquiry->error, ABOVE_ALL_DOUBLES, 0);
        /* The reply's size was only a guess until now. */
        double bytes = (double)inquiry->deliver(inquiry->context, &result);
        if (bytes > inquiry->limits->reply_bytes)
            return admit(inquiry, price,
                         bytes * (double)table->length / (double)(portion->next + 1));
        portion->next++;
        portion->streak = 0;
    }
    return goes_on(inquiry, NO_CAUSE);
}

/* Makes attempts at a rising precision until all rows are delivered, or there is an error. */
static bool drive(struct driver *driver, struct portion *portion)
{
    struct solver solver = driver->solver;
    solver.task.question = &portion->question;
    uint64_t final = final_precision(&solver.form);
    struct task task = first_task(&solver);
    uint64_t *precision = &task.arith.precision;
    *precision = greater(*precision, portion->precision);
    task.arith.shared_factor = &driver->shared_factor;
    for (;;) {
        struct table tables[2];
        struct table *table = plan_answer(tables, &task, &solver.form, portion->tied);
        bool going = attempt(driver, portion, table);
        bool is_done = portion->next >= table->length;
        /* Near ties come in runs, so the next part starts at the precision that this one needed. */
        bool is_near_tie =
            *precision > final && table->task.arith.kind == ARITH_FIXED && is_small_fraction(table);
        portion->precision = is_near_tie ? *precision : 0;
        table_clear(table);
        if (!going && portion->needs_fraction)
            task.error->remedy = OTHER_MODULUS;
        if (!going || is_done)
            return going;
        if (portion->question.has_range) {
            portion->question = rest_of(portion);
            portion->next = 0;
        }
        task.arith.kind = portion->needs_fraction ? ARITH_EXACT : task.arith.kind;
        *precision = next_precision(*precision, final, portion->tied);
    }
}

bool deliver_rows(const struct solver *solver)
{
    struct driver driver = {.solver = *solver};
    rounder_init(&driver.rounder, solver->form.digits, solver->form.root);
    row_init(&driver.row);
    mpz_init(driver.scaled);
    bool delivered = drive(&driver, &(struct portion){.question = *solver->task.question});
    mpz_clear(driver.scaled);
    row_clear(&driver.row);
    rounder_clear(&driver.rounder);
    return delivered;
}
