/* An inner game is a written game that stands as a die, as in 2*game{...}+d6. Its law has to be
 * solved before the die around it can be read. So request_parse() leaves such a die unread, and
 * read_inner_games() parses the request again, solving each game that it meets. A game that
 * is the whole game is left unread too, so that the work of parsing it is admitted first. */
#ifndef NEW21_QUERY_INNER_GAMES_H
#define NEW21_QUERY_INNER_GAMES_H

#include "query/request.h"
#include "solve/solve.h"

/* The error of any game but the first in its request starts with this, its number and a comma. */
#define WHICH_GAME "in game "

/* If the request has an unread game, parses the line again and checks the request again. The games
 * are solved within the inquiry's limits, and the inquiry's question is not used. Returns false
 * after it has set the inquiry's error. */
bool read_inner_games(struct request *request, struct span line, const struct inquiry *inquiry);

#endif
