#include "query/inner_games.h"

#include "dice/expression.h"
#include "query/check.h"
#include "query/notation/notation.h"
#include "query/refusal.h"
#include "query/written/written.h"

/* The price of parsing a character of a written game, and the least seconds to solve a game. */
#define CHARACTER_SECONDS 2.5e-7
#define CHARACTER_BYTES 400
#define GAME_SECONDS 5e-5

struct inner_games {
    struct game_solver solver;
    struct span line;
    const struct inquiry *inquiry;
    struct price price;      /* of all parsing, and of the games so far */
    struct expression *die;  /* of the game that is being solved */
    double bytes, own_bytes; /* of the earlier games' laws, and of this one's */
};

/* The laws are held until the request ends, so the limit on a reply applies to their sum. */
static size_t take_outcome(void *context, const struct result *result)
{
    struct inner_games *games = context;
    games->own_bytes = outcomes_add(games->die, result->label, result->num, result->den);
    return (size_t)(games->bytes + games->own_bytes);
}

/* The usual advice, to give upto= or to ask for PROB, is of no use for a die. */
static void explain(struct error *error)
{
    if (error->cause == ENDLESS_OUTCOMES)
        error_set(error, ERROR_RANGE,
                  "the outcomes have no end, so the game cannot stand as a die: stop it at a "
                  "bound, as in if n==100 {break}");
    else if (error->cause == MAY_NEVER_END)
        error_set(
            error, ERROR_RANGE,
            "play may never end, so the game cannot stand as a die: give every loop a way out");
    else if (error->cause != DEFERRED && error->cause != STOPPED)
        put_into_words(error);
}

static struct expression *solve_law(void *context, struct model_source *source)
{
    struct inner_games *games = context;
    struct game game = {.one_throw = true, .source = source};
    struct question question = {&game, LAW, .rows = 1};
    struct inquiry inquiry = *games->inquiry;
    inquiry.question = &question;
    inquiry.form = (struct form){.kind = FORM_FRACTION};
    inquiry.by_window = false;
    inquiry.deliver = take_outcome;
    inquiry.context = games;
    inquiry.error->cause = NO_CAUSE;
    games->die = outcomes_expression();
    games->price.seconds += GAME_SECONDS;
    bool solved = admit(&inquiry, games->price, 0) && solve(&inquiry);
    games->bytes += games->own_bytes;
    if (solved)
        return games->die;
    explain(inquiry.error);
    expression_free(games->die);
    return NULL;
}

static struct expression *die_of(struct game_solver *solver, struct span text)
{
    struct inner_games *games = (struct inner_games *)solver;
    struct error *error = games->inquiry->error;
    struct model_source *source = parse_written_game(text, error);
    struct expression *die = NULL;
    if (source) {
        die = solve_games_within(source, solve_law, games, error) ? solve_law(games, source) : NULL;
        source->free(source);
    }
    struct span before = {games->line.bytes, (size_t)(text.bytes - games->line.bytes)};
    size_t earlier = die ? 0 : count_games(before);
    if (earlier > 0 && error->cause == IN_WORDS) {
        struct error own = *error;
        error_set(error, own.code, WHICH_GAME "%zu, %s", earlier + 1, own.message);
    }
    return die;
}

bool read_inner_games(struct request *request, struct span line, const struct inquiry *inquiry)
{
    struct game *game = &request->game;
    struct error *error = inquiry->error;
    if (!game->die.is_unread && !game->second_die.is_unread)
        return true;
    double length = (double)line.length;
    struct inner_games games = {
        {die_of}, line, inquiry, .price = {length * CHARACTER_SECONDS, length * CHARACTER_BYTES}};
    if (!admit(inquiry, games.price, 0))
        return false;
    request_clear(request);
    bool parsed = request_parse_with(request, line, &games.solver, error);
    game->die.solver = game->second_die.solver = NULL;
    if (!parsed || !check_request(request, error) ||
        (game->source && !solve_games_within(game->source, solve_law, &games, error)))
        return false;
    error->cause = NO_CAUSE;
    return true;
}
