/* Reads a written game, such as game{while t<17 {t+=d10}; t}. */
#ifndef NEW21_QUERY_WRITTEN_WRITTEN_H
#define NEW21_QUERY_WRITTEN_WRITTEN_H

#include "game/model.h"

/* Returns the written game with which the text starts: all from "game{" to the brace that closes
 * it, or to the end of the text if none does. The span is empty if the text starts otherwise. */
struct span find_written_game(struct span text);

/* The same, at no cost for the many words that do not start with a g. */
static inline struct span written_game_at(struct span text)
{
    bool has_g = text.length > 0 && lower_case(text.bytes[0]) == 'g';
    return has_g ? find_written_game(text) : (struct span){text.bytes, 0};
}

/* Parses a text that written_game_at() has returned. Returns a new source, which does not borrow
 * the text, or NULL after an error. */
struct model_source *parse_written_game(struct span text, struct error *error);

/* Returns the law of a game as a new expression, or NULL after an error. It borrows the game. */
typedef struct expression *law_finder(void *context, struct model_source *game);

/* Calls `find_law` for each game that stands inside this one, innermost first. This must be done
 * before a model is made. Returns false after an error. */
bool solve_games_within(struct model_source *source, law_finder *find_law, void *context,
                        struct error *error);

#endif
