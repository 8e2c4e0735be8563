/* The chance that play is over within some draws, and the law of their number. */
#include "engine/board/board.h"
#include "engine/board/walk.h"

struct duration {
    struct player player;
    enum walk_kind kind;
    uint64_t first, steps; /* draws: to the first row, and from there to the last */
};

static void duration_init(struct duration *duration, const struct question *question, uint64_t row,
                          const struct moves *moves)
{
    player_init(&duration->player, question, row, FIRST_PLAYER, moves);
    const struct layout *layout = &duration->player.chain.layout;
    uint64_t states = (uint64_t)layout_states(layout);
    if (question->quantity == LAW) {
        /* Without `upto` there is a table only if no state comes twice. */
        uint64_t upto = question->has_upto ? (uint64_t)higher(question->upto, 0) : states;
        duration->kind = OVER_JUST_NOW;
        duration->first = 0;
        duration->steps = layout_may_loop(layout) ? upto : lesser(upto, states);
        return;
    }
    duration->kind = OVER_BY_NOW;
    duration->first = question->first.of[ARG_M];
    duration->steps = question_ranges_over(question, ARG_M) ? question->rows - 1 : 0;
}

static struct effort effort_of(const struct duration *duration)
{
    struct effort effort =
        walk_effort(&duration->player.chain, (double)duration->first, (double)duration->steps);
    effort.results = (double)duration->steps + (double)duration->player.chain.starts;
    return effort;
}

static struct estimate estimate(const struct task *task, uint64_t row)
{
    struct duration duration;
    duration_init(&duration, task->question, row, NULL);
    struct effort effort = effort_of(&duration);
    struct price price = price_in(effort, &task->arith);
    if (question_needs_an_end(task->question))
        price = price_sum(price, check_price(&duration.player.chain));
    if (duration.kind == OVER_JUST_NOW)
        price = price_sum(price, price_of_labels(effort));
    layout_clear(&duration.player.chain.layout);
    return (struct estimate){price, effort.exact_bits, effort.results};
}

static void compute(void *context, struct semiring *ring, struct vector results)
{
    const struct duration *duration = context;
    const struct chain *chain = &duration->player.chain;
    struct walk walk;
    walk_init(&walk, chain, duration->kind, duration->first + duration->steps, ring);
    for (uint64_t step = 0; step <= duration->steps && semiring_goes_on(ring); step++) {
        walk_on(&walk, step ? 1 : duration->first);
        for (uint64_t start = 0; start < chain->starts; start++)
            scalar_copy(ring, vector_at(results, step + start), walk_chance(&walk, start));
    }
    walk_clear(&walk);
    note_power(ring, chain->moves->total, duration->first + duration->steps);
}

/* Which numbers of draws can happen. The walk need not go past the last. */
static void label_law(struct solution *solution, struct duration *duration, struct work *work)
{
    struct semiring ring;
    semiring_init(&ring, LABELS, 0, work);
    solution->labels = vector_new(&ring, duration->steps + 1, false);
    compute(duration, &ring, solution->labels);
    while (duration->steps > 0 && !solution->labels.at[duration->steps].word)
        duration->steps--;
}

static bool solve(struct table *table, struct solution *solution)
{
    const struct question *question = table->task.question;
    struct duration duration;
    duration_init(&duration, question, solution->row, solution->moves);
    bool is_whole_law = question->quantity == LAW && !question->has_upto;
    bool good = !question_needs_an_end(question) ||
                check_play(table, &duration.player.chain, is_whole_law ? CAN_HAPPEN : CAN_LOOP);
    if (good && question->quantity == LAW)
        label_law(solution, &duration, table->task.arith.work);
    if (good)
        evaluate(&solution->results, effort_of(&duration), &table->task.arith, compute, &duration);
    layout_clear(&duration.player.chain.layout);
    return good;
}

static bool read_row(struct table *table, uint64_t place, struct row *row)
{
    const struct solution *solution = table->state;
    if (table->task.question->quantity == LAW) {
        row->label = (int64_t)place;
        if (!solution->labels.at[place].word)
            return false;
    }
    bool good = read_result(&row->value, table, place);
    row->value.primes = solution->moves->total;
    return good;
}

const struct board_formula duration_formula = {BOARD_FORMULA, estimate, solve, read_row};
