#include "engine/board/model.h"

#include "base/alloc.h"
#include "base/integer.h"

#include <stdlib.h>

struct board_model {
    struct model model;
    const struct chain *chain;
    struct arc *arcs; /* Those of the moves, and then those of the starts. */
    int64_t *next;    /* The bytes of the state to which each arc leads. */
};

static bool step(struct model *model, struct span state, struct meter *meter)
{
    struct board_model *board = (struct board_model *)model;
    const struct chain *chain = board->chain;
    size_t moves = chain->moves->weights.length, first = state.length ? 0 : moves;
    model->arcs = board->arcs + first;
    model->arc_count = state.length ? moves : chain->starts;
    for (size_t i = 0; i < model->arc_count; i++) {
        struct place place =
            state.length ? chain->move(chain, board_state_in(state), i) : chain->start(chain, i);
        board->arcs[first + i].kind = place.over ? ARC_END : ARC_ONWARD;
        board->next[first + i] = place.total;
    }
    return meter_spend(meter, (double)model->arc_count * MOVE_SECONDS, 0);
}

static void explain_nothing(const struct model *model, struct error *error)
{
    (void)model, (void)error;
}

static void free_model(struct model *model)
{
    struct board_model *board = (struct board_model *)model;
    free(model->chances);
    free(board->arcs);
    free(board->next);
    free(board);
}

/* Makes `view` read the limbs of a number that is above 0. A view is never cleared. */
static void borrow(mpz_t view, const mpz_t number)
{
    mpz_roinit_n(view, mpz_limbs_read(number), (mp_size_t)mpz_size(number));
}

/* Each move has a chance of its own, and the starts share the last. A move's chance is its weight
 * over the total, and is not reduced, since a graph would only bring it back to that total. */
struct model *new_board_model(const struct chain *chain, struct meter *meter)
{
    static const mp_limb_t ONE = 1;
    size_t moves = chain->moves->weights.length, count = moves + chain->starts;
    size_t bytes = count * (sizeof(struct arc) + sizeof(int64_t)) + moves * sizeof(mpq_t);
    if (!meter_spend(meter, SETUP_SECONDS, (double)bytes))
        return NULL;
    mpq_t *chances = allocate(moves + 1, sizeof *chances);
    for (size_t i = 0; i < moves; i++) {
        borrow(mpq_numref(chances[i]), chain->moves->weights.at[i]);
        borrow(mpq_denref(chances[i]), chain->moves->total);
    }
    mpz_roinit_n(mpq_numref(chances[moves]), &ONE, 1);
    mpz_roinit_n(mpq_denref(chances[moves]), &chain->starts, 1);

    struct board_model *board = allocate(1, sizeof *board);
    *board = (struct board_model){
        {step, .chances = chances, moves + 1, explain_nothing, free_model},
        chain,
        allocate(count, sizeof *board->arcs),
        allocate(count, sizeof *board->next),
    };
    for (size_t i = 0; i < count; i++)
        board->arcs[i] = (struct arc){.chance = (uint32_t)lesser(i, moves),
                                      .next = {(const char *)&board->next[i], sizeof(int64_t)}};
    return &board->model;
}
