/* A game is its dice and its rules. Its threshold and its start belong to the question, because
 * they may change from one row of a table to the next. */
#ifndef NEW21_GAME_GAME_H
#define NEW21_GAME_GAME_H

#include "game/die.h"

/* Zero-initialise a game, and release it with game_clear(). */
struct game {
    struct die die;
    struct rules rules;
    bool one_throw;      /* The die is thrown once, and its face is the outcome. */
    bool has_second_die; /* In a race, the second player has a die of their own. */
    struct die second_die;
    /* This is NULL unless the game is a written one. That has no die, and sets `one_throw`. */
    struct model_source *source;
};

void game_clear(struct game *game);

/* Whether the game has lose, reset, or any rule but the two of blackjack. */
bool game_has_general_rule(const struct game *game);

#endif
