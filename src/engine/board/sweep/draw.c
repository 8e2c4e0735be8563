#include "engine/board/sweep/draw.h"

#include "base/alloc.h"
#include "base/integer.h"

struct vector begin_draw(struct front *front, int64_t state)
{
    struct vector row = front_take_row(front);
    if (front->reward->draws)
        scalar_copy(front->ring, vector_at(row, FIRST_REWARD),
                    is_at_top(front->chain, state) ? front->one : front->draws);
    return row;
}

void add_ending(const struct front *front, struct vector row, int64_t outcome, struct vector chance)
{
    struct semiring *ring = front->ring;
    const struct reward *reward = front->reward;
    add_vector(ring, vector_at(row, ENDED), chance, 1);
    uint64_t whole;
    size_t column = reward->pay ? reward->pay(reward, outcome, &whole) : NO_COLUMN;
    if (column == NO_COLUMN)
        return;
    struct vector amount = front->scratch[0], paid = front->scratch[1];
    scalar_set(ring, amount, whole);
    set_multiples(ring, paid, chance, amount, 1);
    add_vector(ring, vector_at(row, FIRST_REWARD + column), paid, 1);
    struct vector next = vector_at(row, FIRST_REWARD + column + 1);
    if (reward->next_column == SQUARE) {
        add_multiples(ring, next, paid, amount, 1);
    } else if (reward->next_column == COMPLEMENT) {
        scalar_set(ring, amount, ~whole);
        add_multiples(ring, next, chance, amount, 1);
    }
}

/* Adds the move from this state, which leads to this place. */
static void add_place(struct front *front, struct vector row, int64_t state, size_t move,
                      struct place place)
{
    struct vector chance = vector_at(front->chances, move);
    if (place.over)
        add_ending(front, row, place.total, chance);
    else if (place.total > state)
        add_multiples(front->ring, row, front_row_of(front, place.total), chance,
                      front->columns.width);
    else
        add_vector(front->ring, vector_at(row, front_open(front, place.total)), chance, 1);
}

void add_move(struct front *front, struct vector row, int64_t state, size_t move)
{
    add_place(front, row, state, move, front->chain->move(front->chain, state, move));
}

/* Runs */

static struct place place_of(const struct front *front, size_t move)
{
    return front->chain->move(front->chain, front->state, move);
}

/* Brings the window down to the run's least aim. Only the first `shared` moves of the run do not
 * overshoot. Where a move's row depends on its face as well as its aim, the window gets zeros, and
 * add_run() makes up for them. */
static void slide_down(struct front *front, struct slide *slide, int64_t aim, size_t shared)
{
    for (size_t i = lesser((uint64_t)(slide->aim - aim), slide->window.length); i-- > 0;) {
        struct vector row = slide_vacate(slide);
        if (i < shared) {
            struct place place = place_of(front, slide->first + i);
            if (place.over && front->chain->layout.reach.face_is_outcome)
                add_interval(&slide->endings, aim + (int64_t)i, aim + (int64_t)i);
            else
                add_place(front, row, front->state, slide->first + i, place);
        }
        slide_push(slide);
    }
    slide->aim = aim;
}

static void add_endings(struct front *front, struct slide *slide, struct vector row)
{
    for (size_t i = slide->endings.count; i-- > 0;) {
        uint64_t offset = (uint64_t)(slide->endings.at[i].low - slide->aim);
        if (offset >= slide->window.length)
            return;
        add_move(front, row, front->state, slide->first + offset);
    }
}

/* For each move of the run from the `first` on, stores the sum of that move and all later ones. A
 * sum is a row if the moves end play, and a chance if they stay. Lower states overshoot by fewer
 * moves, so these sums serve them too. */
static void sum_overshoots(struct front *front, struct slide *slide, size_t first, size_t width)
{
    slide->overshoots = front_new_vector(front, (slide->window.length + 1) * width);
    for (size_t i = slide->window.length; i-- > first;) {
        struct vector sum = vector_at(slide->overshoots, i * width);
        struct vector chance = vector_at(front->chances, slide->first + i);
        struct place place = place_of(front, slide->first + i);
        vector_copy(front->ring, sum, vector_at(sum, width), width);
        if (place.over)
            add_ending(front, sum, place.total, chance);
        else
            add_vector(front->ring, sum, chance, 1);
    }
}

/* Returns whether any of the moves were added to the front's `loop`. */
static bool add_run(struct front *front, struct slide *slide, struct vector row)
{
    int64_t aim = front->state + front->chain->moves->faces[slide->first];
    size_t shared =
        lesser((uint64_t)higher(front->chain->layout.overshoot - aim, 0), slide->window.length);
    slide_down(front, slide, aim, shared);
    slide_add_sum(slide, row);
    add_endings(front, slide, row);
    if (shared == slide->window.length)
        return false;
    bool stays = !place_of(front, slide->first + shared).over;
    size_t width = stays ? 1 : front->columns.fixed;
    if (!slide->overshoots.at)
        sum_overshoots(front, slide, shared, width);
    add_vector(front->ring, stays ? front->loop : row, vector_at(slide->overshoots, shared * width),
               width);
    return stays;
}

static bool add_single(struct front *front, size_t move, struct vector row)
{
    struct place place = place_of(front, move);
    bool stays = !place.over && place.total == front->state;
    if (stays)
        add_vector(front->ring, front->loop, vector_at(front->chances, move), 1);
    else
        add_place(front, row, front->state, move, place);
    return stays;
}

bool add_moves(struct front *front, struct vector row)
{
    const struct moves *moves = front->chain->moves;
    bool stays = false;
    if (is_at_top(front->chain, front->state)) {
        for (size_t i = 0; i < moves->top->weights.length; i++)
            stays |= add_single(front, moves->weights.length + i, row);
        return stays;
    }
    for (size_t move = 0, run = 0; move < moves->weights.length;) {
        if (run < moves->run_count && moves->runs[run].first == move) {
            stays |= add_run(front, &front->slides[run], row);
            move += moves->runs[run++].count;
        } else {
            stays |= add_single(front, move++, row);
        }
    }
    return stays;
}
