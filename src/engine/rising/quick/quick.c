#include "engine/rising/quick/quick.h"

#include "engine/rising/bust.h"

/* Below this many totals the window beats the closed form (`make calibrate`). */
enum { SHORT_GAME = 108 };

static bool land(double *nearest, const struct plain_game *game)
{
    if (game->threshold + game->faces < SHORT_GAME && quick_by_window(nearest, game))
        return true;
    return quick_by_limit(nearest, game) || quick_by_closed_form(nearest, game) ||
           quick_by_window(nearest, game);
}

bool quick_answer(double *nearest, const struct question *question, uint64_t faces)
{
    if (question->form != FORM_DOUBLE || question->has_range || question->reference || faces < 2)
        return false;
    const uint64_t *of = question->first.of;
    if (question->verb == VERB_HIT && !question->endless && of[ARG_X] > of[ARG_START])
        return land(nearest, &(struct plain_game){faces, of[ARG_X] - of[ARG_START], 1, false});
    if (question->verb != VERB_PROB && question->verb != VERB_BUST)
        return false;

    if (rows_count(bust_open_rows(question, faces)) == 0) {
        *nearest = bust_settled(question, 0);
        return true;
    }
    return land(nearest,
                &(struct plain_game){faces, of[ARG_K] - of[ARG_START], of[ARG_N] - of[ARG_K] + 1,
                                     question->verb == VERB_BUST});
}
