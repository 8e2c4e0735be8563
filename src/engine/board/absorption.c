/* How play ends, as one sweep gives it: the chances and the moments of the outcome, and the moments
 * of the number of draws. */
#include "engine/board/board.h"
#include "engine/board/outcomes.h"
#include "engine/board/sweep/price.h"

#include <inttypes.h>
#include <stdlib.h>

/* The reward */

struct absorption {
    struct reward reward;
    const struct question *question;
    const struct player *player;
    struct solution *solution; /* NULL in a plan. */
    struct interval event;
};

/* The outcomes whose chance this row asks for. */
static struct interval event_of(const struct question *question, uint64_t row)
{
    struct point point = question_row(question, row);
    int64_t n = (int64_t)point.of[ARG_N], x = (int64_t)point.of[ARG_X];
    return question->quantity == VISIT ? (struct interval){x, x}
           : question->above           ? (struct interval){n + 1, INT64_MAX}
                                       : (struct interval){INT64_MIN, n};
}

static size_t pay_event(const struct reward *reward, int64_t outcome, uint64_t *amount)
{
    struct interval event = ((const struct absorption *)reward)->event;
    *amount = 1;
    return outcome >= event.low && outcome <= event.high ? 0 : NO_COLUMN;
}

static size_t pay_law(const struct reward *reward, int64_t outcome, uint64_t *amount)
{
    const struct absorption *absorption = (const struct absorption *)reward;
    *amount = 1;
    return numbers_rank(&absorption->solution->outcomes, as_asked(absorption->question, outcome));
}

/* No amount may be negative, so moments are taken about the least outcome that can happen. What a
 * lower one pays does not matter. */
static size_t pay_moment(const struct reward *reward, int64_t outcome, uint64_t *amount)
{
    int64_t origin = ((const struct absorption *)reward)->solution->origin;
    *amount = outcome > origin ? (uint64_t)(outcome - origin) : 0;
    return 0;
}

static struct reward reward_for(const struct question *question, const struct player *player)
{
    unsigned moments = moments_wanted(question);
    if (moments && question->subject == OF_DRAWS)
        return (struct reward){1, .draws = true, .has_derivative = moments == 2};
    if (moments)
        return (struct reward){moments, pay_moment, moments == 2 ? SQUARE : NOTHING,
                               .bits = 64 * moments};
    if (question->quantity == LAW)
        return (struct reward){(size_t)guess_outcomes(player), .pay = pay_law};
    if (question_ranges_over(question, ARG_N))
        return (struct reward){lesser((uint64_t)guess_outcomes(player), question->rows + 1),
                               .pay = pay_law};
    return (struct reward){1, .pay = pay_event};
}

static struct price price(const struct task *task, const struct player *player)
{
    struct reward reward = reward_for(task->question, player);
    struct price price = price_of_sweep(&player->chain, &reward, &task->arith);
    if (task->question->quantity == LAW)
        price = price_sum(price, price_of_sweep_in_tags(&player->chain, &reward));
    return price_after_prospects(player, price);
}

static struct outline outline(const struct task *task, const struct player *player)
{
    struct reward reward = reward_for(task->question, player);
    return (struct outline){(double)reward.columns,
                            .most_bits = sweep_bounds(&player->chain, &reward).exact_bits *
                                         fmax(moments_wanted(task->question), 1)};
}

/* The sweep */

/* For a range of n, the columns of the law become running sums, from the end that is asked for. */
static void compute(void *context, struct semiring *ring, struct vector results)
{
    const struct absorption *absorption = context;
    sweep(&absorption->player->chain, &absorption->reward, &absorption->solution->prospects.traps,
          ring, results);
    size_t count = absorption->reward.columns;
    bool rising = !absorption->question->above;
    for (size_t i = 1; i < count && question_ranges_over(absorption->question, ARG_N); i++)
        add_vector(ring, vector_at(results, rising ? i + 1 : count - i),
                   vector_at(results, rising ? i : count - i + 1), 1);
}

static bool solve(struct table *table, struct solution *solution, const struct player *player)
{
    const struct question *question = table->task.question;
    const struct chain *chain = &player->chain;
    struct work *work = table->task.arith.work;
    if (!prospects_find(&solution->prospects, player, &table->task))
        return false;
    struct absorption absorption = {reward_for(question, player), question, player, solution,
                                    event_of(question, player->row)};
    solution->origin = INT64_MAX;
    for (uint64_t i = 0; i < chain->starts; i++)
        solution->origin = lower(solution->origin, solution->prospects.at[i].outcomes.low);
    if (absorption.reward.pay == pay_law) {
        solution->outcomes = list_outcomes(question, chain, work);
        absorption.reward.columns = solution->outcomes.count;
    }
    if (work_stopped(work))
        return false;
    if (question->quantity == LAW) {
        struct traps traps = {0};
        table->length = solution->outcomes.count;
        solution->tags = sweep_tags(chain, &absorption.reward, &traps, work);
        free(traps.at);
    }
    return compute_results(&solution->results, sweep_bounds(chain, &absorption.reward),
                           counts_of_sweep(chain, &absorption.reward, &table->task.arith),
                           &table->task, compute, &absorption);
}

/* Reading. The results of each start are one for the chance to end, and then its columns. Where the
 * prospects decide a value, it is exact at any size, and even if the reals have underflowed. */

/* The chance of an outcome in the event, which this result holds. */
static bool read_event(struct value *value, struct table *table, struct prospect prospect,
                       struct interval event, size_t result)
{
    struct interval outcomes = prospect.outcomes;
    bool never = outcomes.high < event.low || outcomes.low > event.high;
    bool always =
        !prospect.may_never_end && event.low <= outcomes.low && outcomes.high <= event.high;
    value_set_whole(value, !never);
    return never || always || read_result(value, table, result);
}

static bool read_chance(struct table *table, uint64_t place, struct row *row)
{
    const struct question *question = table->task.question;
    const struct solution *solution = table->state;
    bool is_summed = question_ranges_over(question, ARG_N);
    return read_event(&row->value, table, solution->prospects.at[is_summed ? 0 : place],
                      event_of(question, solution->row + place),
                      is_summed
                          ? numbers_rank(&solution->outcomes, row->label + 1) + question->above
                          : 2 * place + 1);
}

static bool read_law(struct table *table, uint64_t place, struct row *row)
{
    const struct solution *solution = table->state;
    if (place >= solution->outcomes.count || !solution->tags.at[1 + place].word)
        return false;
    row->label = solution->outcomes.at[place];
    return read_event(&row->value, table, solution->prospects.at[0],
                      (struct interval){row->label, row->label}, 1 + place);
}

static bool read_moments(struct table *table, uint64_t place, struct row *row)
{
    if (moments_wanted(table->task.question) == 1)
        return read_result(&row->value, table, 2 * place + 1);
    return read_result(&row->first_moment, table, 3 * place + 1) &&
           read_result(&row->value, table, 3 * place + 2);
}

/* The moments were taken about an origin, which a mean must get back. If only one outcome can
 * happen, that outcome is the origin and the moments are 0. */
static bool read_end_moments(struct table *table, uint64_t place, struct row *row)
{
    const struct solution *solution = table->state;
    struct interval outcomes = solution->prospects.at[place].outcomes;
    bool is_certain = outcomes.low == outcomes.high;
    int64_t origin = is_certain ? outcomes.low : solution->origin;
    value_set_whole(&row->value, 0);
    value_set_whole(&row->first_moment, 0);
    if (!is_certain && !read_moments(table, place, row))
        return false;
    if (moments_wanted(table->task.question) == 1)
        (origin < 0 ? mpz_submul_ui : mpz_addmul_ui)(row->value.num, row->value.den,
                                                     (uint64_t)imaxabs(origin));
    return true;
}

/* For T draws the sweep gives the means of T and of P = T (T - 1) / 2, and T^2 = 2 P + T. Values
 * can only be subtracted, so this works out -(-2 P - T). */
static bool read_draws_moments(struct table *table, uint64_t place, struct row *row)
{
    if (!read_moments(table, place, row))
        return false;
    if (moments_wanted(table->task.question) == 2) {
        value_affine(&row->value, -2, 0);
        value_subtract(&row->value, &row->first_moment);
        value_affine(&row->value, -1, 0);
    }
    return true;
}

const struct board_formula end_chance_formula = {BOARD_FORMULA, price, outline, solve, read_chance};
const struct board_formula end_law_formula = {BOARD_FORMULA, price, outline, solve, read_law};
const struct board_formula end_moments_formula = {BOARD_FORMULA, price, outline, solve,
                                                  read_end_moments};
const struct board_formula draws_moments_formula = {BOARD_FORMULA, price, outline, solve,
                                                    read_draws_moments};
