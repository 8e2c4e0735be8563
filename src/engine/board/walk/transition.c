#include "engine/board/walk/transition.h"

#include "base/alloc.h"

#include <stdlib.h>

/* `count` arrivals from `to` on come from slots in a row, or all from one. */
struct gather {
    size_t to, from, count;
    bool repeats;
};

/* The i-th of `count` sums adds up `length` arrivals, which are `lag` apart and begin at `from` +
 * i. The sums lie among the arrivals from `to` on. */
struct long_run {
    size_t to, from, count, length, lag;
};

/* The arrivals */

/* Only an overshoot leads to a place that depends on more than the total at which it arrives. */
static bool overshoots(const struct transition *transition, size_t slot, size_t move)
{
    const struct player *player = transition->player;
    int64_t face = player->chain.moves->faces[move];
    return player->board.rules->finish == FINISH_EXACT && face_is_number(face) &&
           player->chain.layout.lowest + (int64_t)slot + face > player->board.k;
}

static void add_arrival(struct transition *transition, size_t from)
{
    size_t to = transition->arrival_count++;
    if (to > 0) {
        struct gather *last = &transition->gathers[transition->gather_count - 1];
        last->repeats |= last->count == 1 && from == last->from;
        if (from == last->from + (last->repeats ? 0 : last->count)) {
            last->count++;
            return;
        }
    }
    transition->gathers = make_room(transition->gathers, transition->gather_count,
                                    &transition->gather_capacity, sizeof *transition->gathers);
    transition->gathers[transition->gather_count++] = (struct gather){to, from, 1, false};
}

/* Returns a new array with the first arrival of each move. The state of a hand with aces is not its
 * total, so there the faces share no arrivals. */
static size_t *list_arrivals(struct transition *transition)
{
    const struct chain *chain = &transition->player->chain;
    const int64_t *faces = chain->moves->faces;
    size_t states = transition->states, moves = chain->moves->weights.length;
    size_t *firsts = allocate(moves, sizeof *firsts);
    for (size_t move = 0; move < moves; move++) {
        bool shares = move > 0 && face_is_number(faces[move - 1]) &&
                      !transition->player->board.rules->has_ace;
        size_t slot = shares ? excess(states, (uint64_t)(faces[move] - faces[move - 1])) : 0;
        for (; slot < states; slot++) {
            int64_t state = chain->layout.lowest + (int64_t)slot;
            bool arrives =
                semiring_goes_on(transition->ring) && !overshoots(transition, slot, move);
            add_arrival(transition, arrives
                                        ? slot_of(chain, states, chain->move(chain, state, move))
                                        : states + NO_SLOT);
        }
        firsts[move] = transition->arrival_count - states;
    }
    return firsts;
}

static void find_stays(struct transition *transition, struct vector chances)
{
    struct semiring *ring = transition->ring;
    size_t states = transition->states, move = transition->player->chain.moves->weights.length;
    size_t count = 0;
    while (count < states && overshoots(transition, states - 1 - count, move - 1))
        count++;
    transition->stay_count = count;
    transition->stays = vector_new(ring, 2 * count, false);
    for (size_t i = 0; i < count; i++) {
        struct vector stay = vector_at(transition->stays, i);
        if (i > 0)
            scalar_copy(ring, stay, vector_at(transition->stays, i - 1));
        while (move > 0 && overshoots(transition, states - count + i, move - 1))
            add_vector(ring, stay, vector_at(chances, --move), 1);
    }
}

/* The stencil */

struct builder {
    struct transition *transition;
    struct vector chances;
    const size_t *firsts;
    size_t tap_count, last_move;
};

static bool weigh_alike(const struct builder *builder, size_t a, size_t b)
{
    struct poly weights = builder->transition->player->chain.moves->weights;
    return mpz_cmp(weights.at[a], weights.at[b]) == 0;
}

static void add_tap(struct builder *builder, size_t tap, size_t move)
{
    struct stencil *stencil = &builder->transition->stencil;
    if (stencil->terms == 0 || stencil->tap_counts[stencil->terms - 1] == MOST_TAPS ||
        !weigh_alike(builder, builder->last_move, move))
        scalar_copy(builder->transition->ring, vector_at(stencil->factors, stencil->terms++),
                    vector_at(builder->chances, move));
    stencil->tap_counts[stencil->terms - 1]++;
    stencil->taps[builder->tap_count++] = tap;
    builder->last_move = move;
}

/* How many moves from this one on have its weight, and are evenly spaced. */
static size_t run_from(const struct builder *builder, size_t move)
{
    const size_t *firsts = builder->firsts;
    size_t end = move + 1, moves = builder->transition->player->chain.moves->weights.length;
    while (end < moves && weigh_alike(builder, move, end) &&
           firsts[end] - firsts[end - 1] == firsts[move + 1] - firsts[move])
        end++;
    return end - move;
}

/* Adds the taps for a run, or for its first move if the run is short. Returns how many moves that
 * takes. Except in MPFR, one sum costs far less than a call. So a run is split into interleaved
 * strands, which are summed together. */
static size_t add_run(struct builder *builder, size_t move)
{
    enum { SHORTEST_STRAND = 6, STRANDS = 8 };
    struct transition *transition = builder->transition;
    size_t moves = run_from(builder, move), from = builder->firsts[move];
    size_t strands = transition->ring->kind == REALS     ? 1
                     : moves < SHORTEST_STRAND * STRANDS ? STRANDS / 2
                                                         : STRANDS;
    size_t length = moves / strands;
    if (length < SHORTEST_STRAND) {
        add_tap(builder, from, move);
        return 1;
    }
    size_t gap = builder->firsts[move + 1] - from;
    struct long_run run = {transition->arrival_count, from,
                           transition->states + (strands - 1) * gap, length, strands * gap};
    transition->long_runs =
        make_room(transition->long_runs, transition->long_run_count, &transition->long_run_capacity,
                  sizeof *transition->long_runs);
    transition->long_runs[transition->long_run_count++] = run;
    transition->arrival_count += run.count;
    for (size_t strand = 0; strand < strands; strand++)
        add_tap(builder, run.to + strand * gap, move);
    return length * strands;
}

static size_t arrivals_under(const struct long_run *run)
{
    return run->count + (run->length - 1) * run->lag;
}

void transition_init(struct transition *transition, const struct player *player, size_t states,
                     struct semiring *ring)
{
    const struct moves *moves = player->chain.moves;
    size_t count = moves->weights.length;
    *transition = (struct transition){player, ring, .states = states};
    transition->stencil =
        (struct stencil){0, vector_new(ring, count, false), allocate(count, sizeof(size_t)),
                         allocate(count, sizeof(size_t))};
    size_t *firsts = list_arrivals(transition);
    struct builder builder = {transition, vector_new(ring, count, false), .firsts = firsts};
    set_chances(ring, builder.chances, moves->weights, moves->total);
    for (size_t move = 0; move < count && states > 0;)
        move += add_run(&builder, move);
    find_stays(transition, builder.chances);
    vector_free(builder.chances);
    free(firsts);

    size_t scratch = lesser(STENCIL_SCRATCH, states);
    for (size_t i = 0; i < transition->long_run_count; i++)
        scratch = greater(scratch, arrivals_under(&transition->long_runs[i]));
    transition->scratch = vector_new(ring, scratch, false);
    transition->arrivals = vector_new(ring, transition->arrival_count, false);
}

void transition_clear(struct transition *transition)
{
    free(transition->gathers);
    free(transition->long_runs);
    free(transition->stencil.tap_counts);
    free(transition->stencil.taps);
    vector_free(transition->stencil.factors);
    vector_free(transition->arrivals);
    vector_free(transition->scratch);
    vector_free(transition->stays);
}

/* A draw */

/* This is the method of van Herk, Gil and Werman, as in sweep/window.h, but for all sums at once.
 * The arrivals are cut into blocks as long as the run, so each sum is the end of one block and the
 * beginning of the next. Both are running sums, and nothing is subtracted. */
static void sum_long_run(const struct transition *transition, const struct long_run *run)
{
    struct semiring *ring = transition->ring;
    size_t lag = run->lag, block = run->length * lag, span = arrivals_under(run);
    struct vector from = vector_at(transition->arrivals, run->from);
    struct vector ends = transition->scratch, sums = vector_at(transition->arrivals, run->to);
    vector_copy(ring, ends, from, span);
    if (run->count > lag)
        vector_copy(ring, vector_at(sums, lag), vector_at(from, block), run->count - lag);
    for (size_t base = 0; base < run->count && semiring_goes_on(ring); base += block) {
        for (size_t i = base + block - lag; i > base; i -= lag)
            add_vector(ring, vector_at(ends, i - lag), vector_at(ends, i), lesser(lag, span - i));
        vector_zero(ring, vector_at(sums, base), lesser(lag, run->count - base));
        for (size_t i = base + lag; i < lesser(base + block, run->count); i += lag)
            add_vector(ring, vector_at(sums, i), vector_at(sums, i - lag),
                       lesser(lag, run->count - i));
    }
    add_vector(ring, sums, ends, run->count);
}

void transition_apply(const struct transition *transition, struct vector vector)
{
    struct semiring *ring = transition->ring;
    for (size_t i = 0; i < transition->gather_count; i++) {
        const struct gather *gather = &transition->gathers[i];
        (gather->repeats ? vector_fill
                         : vector_copy)(ring, vector_at(transition->arrivals, gather->to),
                                        vector_at(vector, gather->from), gather->count);
    }
    for (size_t i = 0; i < transition->long_run_count; i++)
        sum_long_run(transition, &transition->long_runs[i]);

    size_t count = transition->stay_count;
    struct vector top = vector_at(vector, transition->states - count);
    struct vector stayed = vector_at(transition->stays, count);
    vector_zero(ring, stayed, count);
    for (size_t i = 0; i < count; i++)
        add_multiples(ring, vector_at(stayed, i), vector_at(top, i),
                      vector_at(transition->stays, i), 1);
    apply_stencil(ring, vector, transition->arrivals, &transition->stencil, transition->scratch,
                  transition->states);
    add_vector(ring, top, stayed, count);
}
