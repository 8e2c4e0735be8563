#include "engine/board/outcomes.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <string.h>

int64_t as_asked(const struct question *question, int64_t outcome)
{
    int64_t first = (int64_t)question->first.of[ARG_N];
    return question_ranges_over(question, ARG_N)
               ? higher(first, lower(outcome, first + (int64_t)question->rows))
               : outcome;
}

struct listing {
    const struct question *question;
    const struct chain *chain;
    struct numbers outcomes;
    size_t capacity;
};

static void add_outcome(struct listing *listing, struct place place)
{
    struct numbers *outcomes = &listing->outcomes;
    int64_t outcome = as_asked(listing->question, place.total);
    if (!place.over || numbers_have(outcomes, outcome))
        return;
    size_t rank = numbers_rank(outcomes, outcome);
    outcomes->at =
        make_room(outcomes->at, outcomes->count, &listing->capacity, sizeof *outcomes->at);
    memmove(outcomes->at + rank + 1, outcomes->at + rank,
            (outcomes->count++ - rank) * sizeof *outcomes->at);
    outcomes->at[rank] = outcome;
}

/* Adds the outcomes of the moves from a state. The state before it lies `gap` below, and has had
 * the aims of all but the last `gap` moves of a run. */
static void add_outcomes(struct listing *listing, int64_t state, uint64_t gap)
{
    const struct chain *chain = listing->chain;
    const struct moves *moves = chain->moves;
    if (is_at_top(chain, state)) {
        for (size_t i = 0; i < moves->top->weights.length; i++)
            add_outcome(listing, chain->move(chain, state, moves->weights.length + i));
        return;
    }
    for (size_t move = 0, run = 0; move < moves->weights.length; move++) {
        if (run < moves->run_count && moves->runs[run].first == move)
            move += excess(moves->runs[run++].count, gap);
        add_outcome(listing, chain->move(chain, state, move));
    }
}

/* Stretches are left out, because a move from one can end play only with an outcome that the
 * stepped part above it has too. */
struct numbers list_outcomes(const struct question *question, const struct chain *chain,
                             struct work *work)
{
    struct listing listing = {question, .chain = chain};
    const struct intervals *stepped = &chain->layout.stepped;
    if (chain->layout.reach.face_is_outcome) {
        for (size_t i = 0; i < chain->moves->weights.length; i++)
            add_outcome(&listing, (struct place){chain->moves->faces[i], true});
        return listing.outcomes;
    }
    int64_t before = INT64_MIN / 2;
    for (size_t i = stepped->count; i-- > 0;) {
        struct interval part = stepped->at[i];
        for (int64_t state = part.low; state <= part.high && !work_stopped(work); state++) {
            if (!chain->holds(chain, state))
                continue;
            add_outcomes(&listing, state, (uint64_t)(state - before));
            before = state;
        }
    }
    for (uint64_t i = 0; i < chain->starts; i++)
        add_outcome(&listing, chain->start(chain, i));
    return listing.outcomes;
}

/* Play can meet a long row of stops only near its edges. */
double guess_outcomes(const struct player *player)
{
    enum { SINGLE_ENDS = 4 }; /* They are k, 0, the floor and the start. */
    const struct rules *rules = player->board.rules;
    double back = (double)higher(-player->reach.least, 0), rise = (double)player->chain.layout.rise;
    if (player->subject == OF_LAST)
        return player->reach.count;
    bool one_top = rules->finish == FINISH_EXACT || rules->finish == FINISH_RESTART;
    double count = SINGLE_ENDS + back +
                   (one_top ? 0 : rise + rules->has_ace * LAST_SOFT + 2 * player->reach.top_count);
    for (size_t i = 0; i < rules->stops.count; i++) {
        const struct squares *stop = &rules->stops.at[i];
        count += fmin((double)(stop->last - stop->first + 1), 3 * (rise + back));
    }
    return count + (rules->stops.count || rules->has_ruin ? (double)rules->jumps.count : 0);
}
