#include "query/written/asking.h"

#include "query/notation/reader.h"
#include "query/number.h"
#include "query/written/written.h"

/* Takes a relation, and returns its sides. Returns 0 if there is none. */
static unsigned take_comparison(struct span *rest)
{
    struct reader reader = {.rest = *rest};
    unsigned sides = take_token(&reader, "!=") ? BELOW | ABOVE : take_relation(&reader);
    *rest = reader.rest;
    return sides;
}

bool is_bare_game(const struct verb_entry *verb, struct span word)
{
    struct span rest = span_after(word, written_game_at(word).length);
    if (rest.length == 0 || rest.length == word.length)
        return rest.length < word.length;
    if (verb->alone != A_COMPARISON || !take_comparison(&rest))
        return false;
    span_take(&rest, "-");
    while (rest.length > 0 && is_one_of(rest.bytes[0], "0123456789_.eE^"))
        rest = span_after(rest, 1);
    return rest.length == 0;
}

/* An engine finds the chance that the outcome is at most n, or that it equals n. We ask for < n as
 * <= n - 1. The comparisons >, >= and != are the opposites of <=, < and ==. */
static bool ask_chance(struct question *question, struct span rest, struct error *error)
{
    unsigned sides = take_comparison(&rest);
    int64_t number = 1;
    if (sides && !parse_signed(&number, rest, "the number after the game", error))
        return false;
    if (question->quantity == POLICY) {
        question->goal = (struct goal){sides, number};
        return true;
    }
    question->goal = (struct goal){sides ? sides : EQUAL, number};
    question->yes_or_no = !sides;
    question->above = sides & ABOVE;
    unsigned counted = question->above ? (BELOW | EQUAL) & ~sides : sides;
    question->quantity = counted & BELOW ? CHANCE : VISIT;
    question->first.of[counted & BELOW ? ARG_N : ARG_X] = (uint64_t)(number - (counted == BELOW));
    return true;
}

static void free_nothing(struct model_source *source)
{
    (void)source;
}

bool ask_about_game(struct request *request, struct span word, struct error *error)
{
    static struct model_source stand_in = {.free = free_nothing};
    struct game *game = &request->game;
    struct span text = written_game_at(word);
    game->one_throw = true;
    game->die.is_unread = !game->die.solver;
    game->source = game->die.is_unread ? &stand_in : parse_written_game(text, error);
    return game->source && (request->verb->alone != A_COMPARISON ||
                            ask_chance(&request->question, span_after(word, text.length), error));
}
