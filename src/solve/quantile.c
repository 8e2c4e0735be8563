/* A quantile is the least outcome whose cumulative chance reaches the level. The search takes
 * doubling steps until it has enclosed that outcome, and then halves what is left. It finishes with
 * one table as soon as that is cheaper than halving on.
 *
 * A step looks at all the outcomes that it passes, or is made longer, where that costs little more.
 * For instance, a walk on a board passes all fewer draws on its way, and one throw works out its
 * whole law. Once a step over the draws is dear, their mean and variance forecast the quantile. */
#include "base/alloc.h"
#include "solve/search.h"

#include <stdlib.h>

/* A step may cost this many times as much, to be twice as long or to see all that it passes. */
static const double FOR_A_LONGER_STEP = 1.5, FOR_ALL_OUTCOMES = 4;

/* The better way to find the quantile among two or more outcomes: to halve them, or to scan them in
 * one table. */
struct ending {
    int64_t first, last; /* The outcomes that its first step looks at. */
    double steps, seconds;
};

static struct ending ending_within(struct search *search, struct outcomes left)
{
    const struct solver *solver = &search->ladder.solver;
    const struct limits *limits = solver->inquiry->limits;
    int64_t middle = left.least + (left.most - left.least) / 2;
    double steps = bit_length((uint64_t)(left.most - left.least));
    struct price halving = price_of_scan(search, middle, middle);
    halving.seconds = steps * (halving.seconds + SECONDS_TO_PLAN_A_STEP);
    struct price at_once = price_of_scan(search, left.least, left.most - 1);
    struct price room = {limits->seconds, limits->memory_bytes - solver->spent.bytes};
    return price_is_better(at_once, halving, room)
               ? (struct ending){left.least, left.most - 1, 1, at_once.seconds}
               : (struct ending){middle, middle, steps, halving.seconds};
}

/* Whether all the outcomes up to `last` cost at most this many times the outcome `alone`. */
static bool passes_cheaply(struct search *search, int64_t last, int64_t alone, double times)
{
    const struct solver *solver = &search->ladder.solver;
    double seconds = times * price_of_scan(search, alone, alone).seconds;
    return price_within(price_of_scan(search, search->left.least, last),
                        (struct price){fmin(seconds, solver->inquiry->limits->seconds / 2),
                                       first_task(solver).room.bytes});
}

/* Where the mean and the deviation of the draws put the quantile. By Cantelli's inequality it is
 * sure to reach `sure`, and a logistic law would have it at `guess`. These only guide the steps,
 * and no answer rests on them. */
struct forecast {
    bool is_new;
    int64_t sure, guess;
};

static bool lacks_forecast(const struct search *search)
{
    return search->row.subject == OF_DRAWS && !search->has_forecast;
}

/* Makes a new forecast if a step of these seconds is dear, and the moments cost little more.
 * Returns false after an error. */
static bool make_forecast(struct forecast *forecast, struct search *search, double seconds)
{
    static const double DEAR_SECONDS = 0.01;
    enum {
        MOST_STEPS = 4,    /* A moment may cost as much as this many steps. */
        MOST_OVERREACH = 6 /* The guess may be far too high, so it is held to this times `sure`. */
    };
    double mean = NAN, deviation = NAN;
    if (seconds >= DEAR_SECONDS &&
        (!estimate_moment(&deviation, search, VARIANCE, MOST_STEPS * seconds) ||
         (!isnan(deviation) && !estimate_moment(&mean, search, MEAN, MOST_STEPS * seconds))))
        return false;
    if (isnan(mean))
        return true;
    struct ratio level = search->row.level;
    double odds = (double)level.num / (double)(level.den - level.num);
    double least = (double)search->left.least, most = (double)MAX_TOTAL;
    double sure = fmin(fmax(mean - deviation / sqrt(odds), least), most);
    double guess = fmax(mean + deviation * log(odds) * sqrt(3) / M_PI + 1, sure);
    *forecast = (struct forecast){true, (int64_t)sure,
                                  (int64_t)fmin(guess, fmin(MOST_OVERREACH * sure, most))};
    search->has_forecast = true;
    return true;
}

/* The outcomes that very likely hold the quantile. The guess is in their middle. */
static struct outcomes likely_span(struct forecast forecast)
{
    return (struct outcomes){forecast.sure, 2 * forecast.guess - forecast.sure + 1};
}

/* A step to each end of the forecast's span pays if it saves more than two halvings. It saves none
 * where a step sees all the outcomes that it passes. */
static bool closing_in_pays(struct search *search, struct forecast forecast)
{
    if (!forecast.is_new)
        return false;
    struct outcomes span = likely_span(forecast), left = search->left;
    int64_t end = left.most == NO_MOST ? span.most : left.most;
    return left.least <= span.least && span.least < end &&
           span.most - span.least < (end - left.least) / 4 &&
           !passes_cheaply(search, forecast.sure, forecast.sure, FOR_ALL_OUTCOMES);
}

/* Takes those two steps. What it costs to end the search between them is admitted first, so that a
 * hopeless search is refused before any dear step. */
static bool close_in(struct search *search, struct forecast forecast)
{
    struct outcomes span = likely_span(forecast);
    double to_come = 2 * price_of_scan(search, forecast.guess, forecast.guess).seconds +
                     ending_within(search, span).seconds;
    return ladder_spend(&search->ladder, (struct price){0, 0}, to_come) &&
           probe(search, span.least, span.least, 1) &&
           (span.most >= search->left.most || probe(search, span.most, span.most, 1));
}

/* Takes a step from the least outcome that is left. The step may be lengthened first. */
static bool step_up(struct search *search, int64_t *step)
{
    const struct solver *solver = &search->ladder.solver;
    int64_t least = search->left.least;
    int64_t next = least + *step;
    struct forecast forecast = {.is_new = false};
    if (lacks_forecast(search) &&
        !make_forecast(&forecast, search, price_of_scan(search, next, next).seconds))
        return false;
    if (closing_in_pays(search, forecast))
        return close_in(search, forecast);
    if (forecast.is_new) {
        /* If the guess might pass the limit, the step only goes to what is sure. */
        double seconds = price_of_scan(search, forecast.guess, forecast.guess).seconds;
        next = higher(next, seconds < solver->inquiry->limits->seconds / 2 ? forecast.guess
                                                                           : forecast.sure);
        *step = next - least;
    } else if (search->row.subject != OF_DRAWS) {
        if (solver->task.engine->open) /* It cannot price a step that it has not been opened for. */
            return probe(search, next, next, 1);
        while (*step < (int64_t)MAX_TOTAL / 2 &&
               passes_cheaply(search, least + 2 * *step, next, FOR_A_LONGER_STEP))
            *step *= 2;
        next = least + *step;
    }
    return probe(search, passes_cheaply(search, next, next, FOR_ALL_OUTCOMES) ? least : next, next,
                 1);
}

/* Takes doubling steps, up or down, until the quantile has a bound on each side. */
static bool enclose(struct search *search)
{
    struct outcomes *left = &search->left;
    search->has_forecast = false;
    /* Play mostly ends near k, and a chance far past k is dear if the die explodes. */
    int64_t near = search->row.subject == OF_TOTAL ? (int64_t)search->row.first.of[ARG_K] : 0;
    if (near > 0 && left->least != NO_LEAST && left->least < near && left->most == NO_MOST &&
        !probe(search, near, near, 1))
        return false;
    for (int64_t step = 1; left->least == NO_LEAST || left->most == NO_MOST; step *= 2) {
        if (step > (int64_t)MAX_TOTAL)
            return fail_by(search->ladder.solver.task.error, NO_QUANTILE, 0);
        int64_t below = left->most != NO_MOST ? left->most - step : 0;
        if (left->least != NO_LEAST ? !step_up(search, &step) : !probe(search, below, below, 1))
            return false;
    }
    return true;
}

static bool bisect(struct search *search)
{
    while (search->left.least < search->left.most) {
        struct ending ending = ending_within(search, search->left);
        struct forecast forecast = {.is_new = false};
        if (ending.steps > 1 && lacks_forecast(search) &&
            !make_forecast(&forecast, search, ending.seconds / ending.steps))
            return false;
        if (closing_in_pays(search, forecast)
                ? !close_in(search, forecast)
                : !probe(search, ending.first, ending.last, ending.steps))
            return false;
    }
    return true;
}

/* Leaves the row's quantile in `left.most`. The level 1 is reached only by the last outcome, whose
 * chance may be too small for any interval to show. */
static bool find_quantile(struct search *search)
{
    struct solver *solver = &search->ladder.solver;
    const struct engine *engine = solver->task.engine;
    struct outcomes *left = &search->left;
    search->step = search->row;
    search->step.quantity = LAST_OUTCOME;
    if (!open_engine(solver))
        return false;
    *left = engine->outcomes(&solver->task);
    bool wants_last = search->row.level.num == search->row.level.den;
    bool has_last = wants_last && engine->formula(&search->step);
    if (has_last && !find_last_outcome(solver, &left->most))
        return false;
    if (wants_last && left->most == NO_MOST)
        return fail_by(solver->task.error,
                       search->row.subject == OF_DRAWS ? ENDLESS_DRAWS : NO_QUANTILE, 0);
    if (has_last)
        return true;
    /* Even where the bounds leave one outcome, a step must be taken, as it may find an error. */
    return left->least == left->most ? probe(search, left->most, left->most, 1)
                                     : enclose(search) && bisect(search);
}

/* The quantiles that were found. They pose as an engine, so that they take any form as other rows
 * do. */
struct quantiles {
    struct engine engine;
    int64_t *at;
    uint64_t first_label;
};

static void plan_found(struct table *table)
{
    table->outline.largest = (double)((const struct quantiles *)table->task.engine)->at[0];
}

static bool get_found(struct table *table, uint64_t index, struct row *row)
{
    (void)index;
    const struct quantiles *found = (const struct quantiles *)table->task.engine;
    value_set_whole(&row->value, 0);
    mpz_set_si(row->value.num, found->at[(uint64_t)row->label - found->first_label]);
    return true;
}

static const struct formula *found_formula(const struct question *question)
{
    (void)question;
    static const struct formula formula = {plan_found, .get = get_found};
    return &formula;
}

static bool find_all(struct quantiles *found, struct search *search)
{
    enum { SHORTEST_ROW = sizeof "0 0" };
    struct ladder *ladder = &search->ladder;
    struct price *spent = &ladder->solver.spent;
    const struct inquiry *inquiry = ladder->solver.inquiry;
    double rows = (double)inquiry->question->rows;
    spent->bytes = rows * sizeof *found->at;
    if (!admit(inquiry, (struct price){rows * SECONDS_TO_PLAN_A_STEP, spent->bytes},
               rows * (double)(SHORTEST_ROW + inquiry->form.digits)))
        return false;
    found->at = allocate(inquiry->question->rows, sizeof *found->at);
    for (uint64_t row = 0; row < inquiry->question->rows; row++) {
        double before = spent->seconds;
        search->row.first = question_row(inquiry->question, row);
        if (!find_quantile(search))
            return false;
        found->at[row] = search->left.most;
        /* Each later row will cost about as much, unless play starts there at or past k. */
        struct rows dear =
            rows_where(inquiry->question, (struct rows){row + 1, inquiry->question->rows}, ARG_K,
                       ARG_START, 1);
        double to_come = (double)rows_count(dear) * (spent->seconds - before);
        if (!ladder_spend(ladder, (struct price){SECONDS_TO_PLAN_A_STEP, 0}, to_come))
            return false;
    }
    return true;
}

bool solve_quantile(const struct inquiry *inquiry)
{
    const struct question *asked = inquiry->question;
    struct search search;
    search_init(&search, inquiry);
    struct quantiles found = {{.formula = found_formula},
                              .first_label = asked->first.of[asked->varying]};
    bool solved = find_all(&found, &search);
    search_clear(&search);

    struct solver solver = search.ladder.solver;
    solver.form = inquiry->form;
    solver.task.question = asked;
    solver.task.engine = &found.engine;
    solved = solved && deliver_wanted_rows(&solver);
    free(found.at);
    return solved;
}
