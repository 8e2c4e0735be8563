#include "engine/rising/rising.h"

#include "base/alloc.h"
#include "engine/rising/exploding/rational_die.h"
#include "engine/rising/quick/quick.h"

#include <stdlib.h>
#include <string.h>

static const struct formula *formula_for(const struct question *question)
{
    /* The columns are the total, the overshoot, the draws and the last draw. */
    static const struct formula *const formulas[QUANTITIES][SUBJECTS] = {
        [CHANCE] = {&bust_formula, NULL, &within_formula, &last_draw_formula},
        [VISIT] = {&hit_formula},
        [LAW] = {&finals_formula, &finals_formula, &draws_formula, &finals_formula},
        [MEAN] = {&moment_formula, &moment_formula, &moment_formula, &moment_formula},
        [VARIANCE] = {&moment_formula, &moment_formula, &moment_formula, &moment_formula},
        [LAST_OUTCOME] = {&last_outcome_formula, &last_outcome_formula, &last_outcome_formula,
                          &last_outcome_formula},
        [DUEL] = {&beat_formula},
    };
    if (question_is_on_board(question))
        return NULL;
    if (question->quantity == LAW && rows_count(rows_with_draws(question)) == 0)
        return &no_draw_formula;
    return formulas[question->quantity][question->subject];
}

/* Errors are absolute here, so a small value needs more places. With S for the sum of the weights,
 * these places round all but about one in a million of the values from 1 / S^2 up. A table of the
 * draws has rows that are below any double, so it takes the highest precision at once. */
static uint64_t precision_for(const struct task *task, uint64_t bits)
{
    enum { SPARE_PLACES = 27 };
    const struct question *question = task->question;
    bool has_far_tails = question->subject == OF_DRAWS && !moments_wanted(question) &&
                         question_is_table(question) && !task->chosen;
    return has_far_tails ? UINT64_MAX : bits + SPARE_PLACES + 2 * (uint64_t)task->die->total_bits;
}

/* A die that is not written as dW may turn out to be plain once it is worked out. */
static bool try_double(double *nearest, const struct task *task)
{
    const struct distribution *die = task->die;
    uint64_t faces = task->question->game->die.plain;
    if (die)
        faces = !faces && distribution_is_plain(die) && die->stride == 1 ? die->longest : 0;
    return quick_answer(nearest, task->question, faces);
}

/* An exploding die is worked out again whenever a search looks past its lumped tail. */
static bool is_open(const struct task *task)
{
    if (task->rational)
        return rational_die_serves(task);
    return task->die && distribution_serves(task->die, task->question);
}

struct price lumped_die_price(const struct task *task)
{
    return is_open(task) ? (struct price){0, 0} : distribution_price(task->question);
}

bool open_lumped_die(struct task *task)
{
    const struct question *question = task->question;
    if (is_open(task))
        return true;
    close_die(task);
    struct distribution *die = allocate(1, sizeof *die);
    task->die = die;
    /* The two players of a duel start apart, so their totals share no factor. */
    enum cause cause =
        distribution_init(die, question, question->quantity != DUEL, task->arith.work);
    if (cause)
        return fail_by(task->error, cause, 0);
    if (question->endless && !die->is_coprime && question->subject != OF_LAST)
        return fail_by(task->error, die_explodes(&question->game->die) ? DIE_ENDLESS : NO_LIMIT,
                       (int64_t)die->stride);
    return suits_modulus(task, die->primes);
}

void close_die(struct task *task)
{
    struct distribution *die = (struct distribution *)task->die;
    if (die)
        distribution_clear(die);
    free(die);
    rational_die_free((struct rational_die *)task->rational);
    task->die = NULL;
    task->rational = NULL;
}

static struct price opening_price(const struct task *task)
{
    return !is_open(task) && rational_die_pays(task->question) ? rational_die_price(task->question)
                                                               : lumped_die_price(task);
}

/* Lumps an exploding die whose quotient N / Q turned out not to serve. Q may have needless factors,
 * so the lumped die may suit a modulus that Q does not. If Q failed for the modulus and lumping is
 * too dear, the error is that of the modulus. */
static bool lump_instead(struct task *task)
{
    struct error *error = task->error;
    struct error unsuited = *error;
    *error = (struct error){.cause = NO_CAUSE};
    close_die(task);
    struct price price = distribution_price(task->question);
    if (meter_spend(&task->meter, price.seconds, price.bytes))
        return open_lumped_die(task);
    if (unsuited.cause && error->cause != DEFERRED && error->cause != STOPPED)
        *error = unsuited;
    return false;
}

static bool open_die(struct task *task)
{
    if (is_open(task) || !rational_die_pays(task->question))
        return open_lumped_die(task);
    close_die(task);
    struct rational_die *rational;
    struct distribution head;
    enum cause cause = rational_die_new(&rational, &head, task->question, task->arith.work);
    if (cause)
        return fail_by(task->error, cause, 0);
    if (!rational)
        return lump_instead(task);
    task->rational = rational;
    task->die = memcpy(allocate(1, sizeof head), &head, sizeof head);
    return (is_open(task) && suits_modulus(task, task->die->primes)) || lump_instead(task);
}

const struct engine rising_engine = {formula_for,   rising_outcomes, precision_for, try_double,
                                     opening_price, open_die,        close_die};

struct plan rising_sums_plan(struct sums sums, const struct task *task)
{
    sums.endless = task->question->endless;
    return task->rational && sums.rows > 0 ? rational_sums_plan(sums, task) : sums_plan(sums, task);
}

void outline_anchors(struct table *table, uint64_t long_rows, uint64_t lowest, uint64_t highest)
{
    /* A limit's denominator has up to this many factors. Each is S times a mean face, and a mean
     * face has at most MEAN_BITS. */
    enum { LIMIT_FACTORS = 5, MEAN_BITS = 32 };
    const struct task *task = &table->task;
    const struct distribution *die = task->rational ? &task->rational->base : task->die;
    struct outline *outline = &table->outline;
    outline->long_rows = (double)long_rows;
    if (task->question->endless) {
        outline->mean_bits = outline->most_bits = LIMIT_FACTORS * (die->total_bits + MEAN_BITS);
    } else if (long_rows > 0) {
        outline->mean_bits = distribution_exact_bits(die, lowest / 2 + highest / 2);
        outline->most_bits = distribution_exact_bits(die, highest);
    }
}
