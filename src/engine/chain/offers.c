/* What the engine for chains offers. It takes any game that has a model. */
#include "engine/chain/exploration.h"

/* Prices. The solving spends on the meter as it goes, and it is the meter that refuses. A table's
 * price is what the graph shows beforehand, and serves the solver to choose an arithmetic. */

/* The largest outcome whose chance the question needs. */
static int64_t bound_of(const struct question *question, uint64_t row)
{
    if (question->quantity == LAW)
        return question->has_upto ? question->upto : NO_MOST;
    return (int64_t)question_row(question, row).of[question->quantity == VISIT ? ARG_X : ARG_N];
}

/* About how many bits an exact answer has. */
static double exact_bits(const struct task *task)
{
    const struct survey *survey = &task->exploration->survey;
    const struct question *question = task->question;
    if (moments_wanted(question) || question->quantity == POLICY || survey->most != NO_MOST)
        return survey->path_bits;
    double gained =
        (double)bound_of(question, 0) - (double)task->exploration->graph.least_last_gain;
    return survey->path_bits + fmax(gained, 0) / (double)survey->largest_gain * survey->step_bits;
}

static void plan(struct table *table)
{
    enum {
        SEARCH_TABLES = 64, /* The tables of a search for a quantile share one solution. */
        LIKELY_BITS = 4096
    };
    /* The length of a fraction is only a guess. This surcharge lets reals win, unless a tie needs
     * fractions. */
    static const double FRACTION_SECONDS = 100e-9;
    const struct task *task = &table->task;
    const struct exploration *exploration = task->exploration;
    double bits = exact_bits(task);
    /* So much may cancel that a fraction is never refused for this guess. But if the task has a
     * precision, reals would do as well, and the guess counts in full. */
    double likely = task->arith.precision ? bits : fmin(bits, LIKELY_BITS);
    double each = cost_of_product(&task->arith, likely / 2) +
                  (task->arith.kind == ARITH_EXACT ? FRACTION_SECONDS : 0);
    table->price.seconds =
        edge_count_of(&exploration->graph) * each / (task->question->has_range ? SEARCH_TABLES : 1);
    table->outline.long_rows = table->outline.rows;
    table->outline.mean_bits = table->outline.most_bits = likely;
    if (task->question->quantity == LAW)
        table->length = UINT64_MAX; /* The first row that is asked for sets the length. */
}

/* The values of most choices are far shorter than the longest. So the outline leaves out their
 * length, and no reply is refused for that guess. */
static void plan_policy(struct table *table)
{
    plan(table);
    table->length = table->task.exploration->graph.choice_count;
    table->outline.rows = table->outline.long_rows = (double)table->length;
    table->outline.mean_bits = 0;
}

/* Values */

/* Sets the value to a mass over the mass that is not rejected. */
static bool get_share(struct value *value, const struct task *task, struct findings *findings,
                      union number *mass)
{
    bool has_rejection = task->exploration->graph.has_rejection;
    struct ring *ring = &findings->ring;
    if ((has_rejection && !need_sums(findings, task->exploration, 0)) ||
        !number_ratio(ring, value, mass, has_rejection ? &findings->sums.counted : &ring->one))
        return false;
    if (ring->shared_factor)
        *task->arith.shared_factor = ring->shared_factor;
    bool is_about_zero = mpz_sgn(value->num) == 0 && mpz_sgn(value->radius) != 0;
    return !(is_about_zero && task->wants_tiny_values) || fail_by(task->error, OUT_OF_SCALE, 0);
}

/* The same for the difference of two masses, which are subtracted as intervals. */
static bool get_difference(struct value *value, const struct task *task, struct findings *findings,
                           union number *plus, union number *minus)
{
    struct value less;
    value_init(&less);
    bool found = get_share(value, task, findings, plus) && get_share(&less, task, findings, minus);
    if (found)
        value_subtract(value, &less);
    value_clear(&less);
    return found;
}

static bool get_moments(struct table *table, uint64_t index, struct row *row)
{
    (void)index;
    const struct task *task = &table->task;
    struct findings *findings = findings_for(task);
    unsigned powers = task->question->quantity == VARIANCE ? 2 : 1;
    union number *first = findings->sums.of[1], *last = findings->sums.of[powers];
    return need_sums(findings, task->exploration, powers) &&
           get_difference(&row->value, task, findings, &last[PLUS], &last[MINUS]) &&
           (powers == 1 ||
            get_difference(&row->first_moment, task, findings, &first[PLUS], &first[MINUS]));
}

static bool get_law(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    struct findings *findings = findings_for(task);
    int64_t upto = bound_of(task->question, 0);
    if (!need_levels(findings, task->exploration) || !levels_reach(&findings->levels, upto, 0))
        return false;
    table->length = rows_up_to(&findings->levels, upto);
    if (index >= table->length)
        return false;
    row->label = findings->levels.rows[index].outcome;
    return get_share(&row->value, task, findings, chance_of_row(&findings->levels, index));
}

static bool add_rows(struct findings *findings, union number *sum, size_t first, size_t end)
{
    bool going = true;
    for (size_t row = first; row < end && going; row++) {
        number_add(&findings->ring, sum, chance_of_row(&findings->levels, row));
        going = ring_pay(&findings->ring);
    }
    return going;
}

/* The chance of the first `end` rows. A search asks for many of these, mostly in rising order. */
static bool get_head(struct value *value, const struct task *task, struct findings *findings,
                     size_t end)
{
    if (end < findings->summed) {
        number_set_zero(&findings->ring, &findings->cumulative);
        findings->summed = 0;
    }
    size_t first = findings->summed;
    findings->summed = end;
    return add_rows(findings, &findings->cumulative, first, end) &&
           get_share(value, task, findings, &findings->cumulative);
}

/* The chance that play ends, but not with an outcome from the row `first` to before `end`. If all
 * the mass that is in no row will end, we add it to the other rows. Otherwise we must subtract
 * these rows from the chance that play ends. */
static bool get_others(struct value *value, const struct task *task, struct findings *findings,
                       size_t first, size_t end, union number *sum)
{
    struct exploration *exploration = task->exploration;
    struct levels *levels = &findings->levels;
    if (levels->later.count == 0 ||
        !(exploration->graph.has_rejection || exploration->order.has_trap))
        return add_rows(findings, sum, 0, first) &&
               add_rows(findings, sum, end, levels->row_count) && add_unfinished(levels, sum) &&
               get_share(value, task, findings, sum);
    return need_sums(findings, exploration, 0) && add_rows(findings, sum, first, end) &&
           get_difference(value, task, findings, &findings->sums.of[0][PLUS], sum);
}

/* Widens an interval by the mass that is in no row, as any of that may belong in the chance. */
static bool widen(struct value *value, const struct task *task, struct findings *findings,
                  union number *sum)
{
    struct value doubt;
    value_init(&doubt);
    number_set_zero(&findings->ring, sum);
    bool found = add_unfinished(&findings->levels, sum) && get_share(&doubt, task, findings, sum);
    if (found) {
        mpz_add(doubt.radius, doubt.radius, doubt.num);
        mpz_set_ui(doubt.num, 0);
        value_subtract(value, &doubt);
    }
    value_clear(&doubt);
    return found;
}

/* Reals may stop before the last of the mass is in the rows, as levels_reach() explains. They may
 * not if the chance could be as small as that mass and its digits are wanted, or if the rows must
 * show that no outcome is negative. */
static uint64_t negligible_bits(const struct task *task)
{
    const struct question *question = task->question;
    bool may_be_tiny = (question->quantity == VISIT) != question->above;
    bool may_stop = task->arith.kind == ARITH_FIXED && !question->yes_or_no &&
                    !(may_be_tiny && task->wants_tiny_values);
    return may_stop ? task->arith.precision + 1 : 0;
}

/* A CHANCE is that of the rows up to its bound, and a VISIT is that of the row at its bound. */
static bool get_chance_of_rows(struct value *value, const struct task *task,
                               struct findings *findings, int64_t bound, union number *sum)
{
    bool is_visit = task->question->quantity == VISIT;
    size_t first = is_visit ? rows_up_to(&findings->levels, bound - 1) : 0;
    size_t end = rows_up_to(&findings->levels, bound);
    if (task->question->above)
        return get_others(value, task, findings, first, end, sum);
    if (is_visit)
        return add_rows(findings, sum, first, end) && get_share(value, task, findings, sum);
    return get_head(value, task, findings, end);
}

static bool get_chance(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    if (task->exploration->has_goal) /* The outcome is 1 or 0, so its mean is the chance. */
        return get_moments(table, index, row);
    struct findings *findings = findings_for(task);
    struct levels *levels = &findings->levels;
    int64_t bound = bound_of(task->question, index);
    if (!need_levels(findings, task->exploration) ||
        !levels_reach(levels, bound, negligible_bits(task)))
        return false;
    if (task->question->yes_or_no && rows_up_to(levels, -1) > 0)
        return fail_by(task->error, NOT_YES_OR_NO, 0);
    union number sum;
    number_init(&findings->ring, &sum);
    bool found = get_chance_of_rows(&row->value, task, findings, bound, &sum) &&
                 (levels_have_passed(levels, bound) || widen(&row->value, task, findings, &sum));
    number_clear(&findings->ring, &sum);
    return found;
}

static bool get_last_outcome(struct table *table, uint64_t index, struct row *row)
{
    (void)index;
    row->label = table->task.exploration->survey.most;
    value_set_whole(&row->value, 1);
    return true;
}

static bool get_choice(struct table *table, uint64_t index, struct row *row)
{
    const struct task *task = &table->task;
    struct exploration *exploration = task->exploration;
    struct findings *findings = findings_for(task);
    if (!need_values(findings, exploration) || !need_choices(exploration))
        return false;
    uint32_t state = exploration->choices[index];
    exploration->position.length = 0;
    exploration->model->words->write_choice(exploration->model,
                                            string_at(&exploration->graph.states, state),
                                            exploration->policy[state], &exploration->position);
    row->position = text_span(&exploration->position);
    union number *const *values = findings->valuation.values;
    return values[MINUS] ? get_difference(&row->value, task, findings, &values[PLUS][state],
                                          &values[MINUS][state])
                         : get_share(&row->value, task, findings, &values[PLUS][state]);
}

/* The engine */

static const struct formula *formula_for(const struct question *question)
{
    static const struct formula chance = {plan, .get = get_chance}, law = {plan, .get = get_law},
                                moments = {plan, .get = get_moments},
                                last_outcome = {.get = get_last_outcome},
                                policy = {plan_policy, .get = get_choice};
    static const struct formula *const formulas[QUANTITIES] = {
        [CHANCE] = &chance, [VISIT] = &chance,     [LAW] = &law,
        [MEAN] = &moments,  [VARIANCE] = &moments, [LAST_OUTCOME] = &last_outcome,
        [POLICY] = &policy};
    return question->game->source ? formulas[question->quantity] : NULL;
}

static struct outcomes outcomes(const struct task *task)
{
    const struct exploration *exploration = task->exploration;
    return (struct outcomes){exploration->graph.least_last_gain, exploration->survey.most};
}

/* Errors are relative, so a small value needs no more precision than a large one. */
static uint64_t precision_for(const struct task *task, uint64_t bits)
{
    enum { SPARE_PLACES = 24 };
    (void)task;
    return bits + SPARE_PLACES;
}

/* The size of the graph is not known until it has been explored, so the meter has all the price. */
static struct price opening_price(const struct task *task)
{
    (void)task;
    return (struct price){SETUP_SECONDS, 0};
}

const struct engine chain_engine = {formula_for,
                                    outcomes,
                                    .precision_for = precision_for,
                                    .opening_price = opening_price,
                                    .open = open_exploration,
                                    .close = close_exploration};
