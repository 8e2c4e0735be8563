#include "solve/search.h"

#include "number/round.h"

/* A level has a denominator of at most 10^18, so this is within 10^-40 of its last place. */
enum { FINAL_PRECISION = 64 + TIE_BITS };

/* Asks for the chance of an outcome of at most v, for each v from `first` to `last`. An overshoot
 * is asked for as a total. */
static void ask_at_most(struct search *search, int64_t first, int64_t last)
{
    struct question *step = &search->step;
    *step = search->row;
    step->quantity = CHANCE;
    step->needs_end = true;
    step->varying = step->subject == OF_DRAWS ? ARG_M : ARG_N;
    search->offset = step->subject == OF_OVERSHOOT ? step->first.of[ARG_K] : 0;
    step->subject = step->subject == OF_OVERSHOOT ? OF_TOTAL : step->subject;
    step->first.of[step->varying] = (uint64_t)first + search->offset;
    step->rows = (uint64_t)(last - first) + 1;
    step->has_range = true;
}

/* Near the level 1, the chances that matter all begin with the same bits, so more are needed. */
static uint64_t precision_for(struct ratio level)
{
    enum { SPARE_PLACES = 30 };
    return SPARE_PLACES + bit_length(level.den / greater(level.den - level.num, 1));
}

void search_init(struct search *search, const struct inquiry *inquiry)
{
    struct ratio level = inquiry->question->level;
    *search = (struct search){.row = *inquiry->question};
    search->row.rows = 1;
    ask_at_most(search, 0, 0);
    search->ladder = ladder_of(solver_for(inquiry, &search->step), FINAL_PRECISION);
    search->ladder.precision = search->first_precision = precision_for(level);
    value_init(&search->level);
    mpz_set_ui(search->level.num, level.num);
    mpz_set_ui(search->level.den, level.den);
}

void search_clear(struct search *search)
{
    close_engine(&search->ladder.solver);
    value_clear(&search->level);
}

/* Goes up the table until a row reaches the level, and narrows the search by what it has read.
 * Returns false if it met a row that this precision cannot tell from the level. */
static bool scan(struct search *search, struct table *table)
{
    struct row row;
    row_init(&row);
    bool decided = true;
    for (uint64_t i = 0; i < table->length && table_get(table, i, &row); i++) {
        int64_t outcome = row.label - (int64_t)search->offset;
        if (value_compare_end(&row.value, UPPER_END, &search->level) < 0) {
            search->left.least = outcome + 1;
            continue;
        }
        decided = value_compare_end(&row.value, LOWER_END, &search->level) >= 0 ||
                  (table->length == 1 && ladder_allows_tie(&search->ladder, table));
        search->left.most = decided ? outcome : search->left.most;
        search->in_doubt = outcome;
        break;
    }
    row_clear(&row);
    return decided;
}

struct price price_of_scan(struct search *search, int64_t first, int64_t last)
{
    struct table tables[2];
    ask_at_most(search, first, last);
    struct table *table = ladder_plan(&search->ladder, tables);
    struct price price = table->price;
    table_clear(table);
    return price;
}

/* Pays for the table as the first of about `steps` of one price, and scans it. Returns whether a
 * row was left in doubt. */
static bool leaves_doubt(struct search *search, struct table *table, double steps)
{
    struct ladder *ladder = &search->ladder;
    struct price price = price_sum(table->price, (struct price){SECONDS_TO_PLAN_A_STEP, 0});
    double before = table->task.meter.used.seconds;
    if (!ladder_spend(ladder, price, (steps - 1) * price.seconds))
        return false;
    bool decided = scan(search, table);
    /* What the table has spent on its meter comes on top of its price. */
    double metered = table->task.meter.used.seconds - before;
    if (metered > 0 && table_goes_on(table) &&
        !ladder_spend(ladder, (struct price){metered, 0}, (steps - 1) * metered))
        return false;
    return !decided;
}

/* An outcome in doubt is asked for again alone, at a higher precision. */
bool probe(struct search *search, int64_t first, int64_t last, double steps)
{
    struct ladder *ladder = &search->ladder;
    for (bool has_doubt = true; has_doubt; ladder_climb(ladder)) {
        ask_at_most(search, first, last);
        if (!open_engine(&ladder->solver))
            return false;
        struct table tables[2];
        struct table *table = ladder_plan(ladder, tables);
        has_doubt = leaves_doubt(search, table, steps);
        table_clear(table);
        first = last = search->in_doubt;
        steps = 1;
    }
    ladder->precision = search->first_precision;
    return goes_on(ladder->solver.inquiry, NO_CAUSE);
}

bool estimate_moment(double *moment, struct search *search, enum quantity quantity, double seconds)
{
    struct question question = search->row;
    question.quantity = quantity;
    question.has_range = false;
    struct ladder ladder = search->ladder;
    ladder.solver.task.question = &question;
    struct table tables[2];
    struct table *table = ladder_plan(&ladder, tables);
    struct row row;
    row_init(&row);
    *moment = NAN;
    bool is_cheap = price_within(table->price, (struct price){seconds, table->task.room.bytes});
    if (is_cheap && ladder_spend(&search->ladder, table->price, 0) && table_get(table, 0, &row)) {
        struct rounder rounder;
        rounder_init(&rounder, 0, quantity == VARIANCE);
        round_to_double(&rounder, moment, &row.value);
        rounder_clear(&rounder);
    }
    row_clear(&row);
    table_clear(table);
    struct error *error = ladder.solver.task.error;
    if (error->cause != DEFERRED)
        *error = (struct error){.cause = NO_CAUSE};
    return goes_on(ladder.solver.inquiry, NO_CAUSE);
}
