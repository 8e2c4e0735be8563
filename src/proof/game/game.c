/* The proof of any question about one player's game. We supply a certificate, which has the value
 * at every total, and the checker tests it against the rules. */
#include "proof/game/game.h"

#include "dice/expression.h"
#include "proof/game/certificate.h"
#include "proof/game/rules.h"

extern const char game_rules_lean[], game_general_lean[], game_table_lean[], game_equations_lean[],
    game_board_lean[], game_draws_lean[], game_answer_lean[];
extern const char game_rules_v[], game_general_v[], game_table_v[], game_equations_v[],
    game_board_v[], game_draws_v[], game_conjunction_v[], game_answer_v[];
extern const char game_game_tex[];

static bool covers(const struct question *question)
{
    return !question->game->one_throw && !question->game->rules.has_ace;
}

/* What a row of the theorem is about. */
struct topic {
    uint64_t row; /* of the question */
    struct gain gain;
    uint64_t draws; /* play ends within this many, or after exactly this many if sides is EQUAL */
};

static struct topic topic_of(const struct claim *claim, size_t index)
{
    const struct question *question = claim->inquiry->question;
    if (question->quantity == LAW) {
        struct goal event = event_of_row(claim, index);
        return (struct topic){0, {AN_EVENT, event.sides, event.number}, (uint64_t)event.number};
    }
    struct point point = question_row(question, index);
    struct provable provable = provable_of(question);
    struct gain gain = {AN_EVENT, provable.sides, (int64_t)point.of[provable.bound]};
    if (moments_wanted(question))
        gain.kind = question->subject == OF_DRAWS ? A_DRAW : THE_OUTCOME;
    return (struct topic){index, gain, point.of[ARG_M]};
}

/* States a row or a check. `index` is the number of the check, or of the check that the row is read
 * from. Among layers, `before` is the number of the check for one draw less. */
static void state_topic(struct facts *facts, const struct claim *claim, struct topic topic,
                        uint64_t check)
{
    const struct question *question = claim->inquiry->question;
    struct point point = question_row(question, topic.row);
    add_number(facts, "index", (int64_t)check);
    add_number(facts, "before", (int64_t)check - (topic.draws > 0));
    add_number(facts, "k", (int64_t)threshold_of(question, point, false));
    add_number(facts, "x", (int64_t)point.of[ARG_X]);
    add_number(facts, "start", (int64_t)point.of[ARG_START]);
    add_number(facts, "m", (int64_t)topic.draws);
    add_number(facts, "n", topic.gain.bound);
    if (topic.gain.sides)
        add_words(facts, "relation", relation_in(claim->language, topic.gain.sides));
    add_flag(facts, "exactly", topic.gain.sides == EQUAL);
}

struct prover {
    struct claim *claim;
    const struct moves *moves;
    struct meter meter;
    uint64_t checks; /* so far */
};

static struct facts *add_check(struct prover *prover, struct topic topic)
{
    struct facts *check = add_item(&prover->claim->facts, "check");
    state_topic(check, prover->claim, topic, prover->checks++);
    return check;
}

static void state_layers(struct prover *prover, const struct totals *totals, struct topic topic)
{
    struct work *work = prover->claim->inquiry->work;
    uint64_t most = topic.draws;
    struct layer layer;
    layer_init(&layer, totals);
    for (topic.draws = 0; topic.draws <= most && !work_stopped(work); topic.draws++) {
        struct facts *check = add_check(prover, topic);
        if (topic.draws > 0)
            certify_next_layer(check, &layer, totals, most);
    }
    layer_clear(&layer);
}

static void state_checks(struct prover *prover, struct topic topic)
{
    const struct question *question = prover->claim->inquiry->question;
    struct totals totals;
    bool found = totals_find(&totals, question, topic.row, prover->moves,
                             is_by_draws(question) ? topic.draws : ANY_DRAWS, &prover->meter);
    if (found && is_by_draws(question))
        state_layers(prover, &totals, topic);
    else if (found)
        certify_means(add_check(prover, topic), &totals, topic.gain,
                      question->quantity == VARIANCE);
    totals_clear(&totals);
}

/* Where the rows share their checks, the checks of the last row serve all rows. */
static void state_rows(struct claim *claim, const struct moves *moves, struct price spent)
{
    const struct question *question = claim->inquiry->question;
    bool shares = shares_checks(question) || (question->quantity == LAW && is_by_draws(question));
    struct prover prover = {claim, moves, meter_for(claim->inquiry, spent), 0};
    uint64_t first_check = 0;
    for (size_t i = 0; i < claim->row_count && goes_on(claim->inquiry, NO_CAUSE); i++) {
        if (claim->language != AS_LATEX && (i == 0 || !shares)) {
            first_check = prover.checks;
            state_checks(&prover, topic_of(claim, shares ? claim->row_count - 1 : i));
        }
        struct topic topic = topic_of(claim, i);
        state_topic(state_row(claim, i), claim, topic,
                    first_check + (is_by_draws(question) ? topic.draws : 0));
    }
}

static bool state_with_moves(struct claim *claim, const struct moves *moves)
{
    const struct question *question = claim->inquiry->question;
    if (!admit_game(claim, moves))
        return false;
    struct price spent = claim->inquiry->allowance->peak;
    if (!(claim->language == AS_LATEX ? solve_rows_for_print(claim) : solve_rows(claim, question)))
        return false;
    /* A law of the draws with a negative upto= has no rows, and gets no closing row either. */
    if (question->quantity == LAW &&
        !(is_by_draws(question) && question->has_upto && question->upto < 0))
        close_law(claim);
    struct facts *facts = &claim->facts;
    state_die(facts, &question->game->die, moves);
    state_rules(facts, question);
    add_flag(facts, "by_draws", is_by_draws(question));
    add_flag(facts, "moment", moments_wanted(question));
    add_flag(facts, "draws", question->subject == OF_DRAWS && question->quantity != CHANCE);
    add_words(facts, "gain", question->subject == OF_DRAWS ? "draws" : "outcome");
    uint64_t k = threshold_of(question, question->first, false);
    if (k == threshold_of(question, question_row(question, question->rows - 1), false))
        add_number(add_item(facts, "one_threshold"), "k", (int64_t)k);
    state_rows(claim, moves, spent);
    return true;
}

/* Refuses a face that bounces off the board. The solver would refuse it too, but we search for
 * the totals first, and might then refuse the proof only for its size. */
static bool stays_on_board(struct inquiry *inquiry, const struct moves *moves)
{
    int64_t face = overlong_face(moves, inquiry->question, FIRST_PLAYER);
    return !face || fail_by(inquiry->error, BOUNCES_TOO_FAR, face);
}

static bool state(struct claim *claim)
{
    struct inquiry *inquiry = claim->inquiry;
    if (claim->language == AS_LATEX && inquiry->question->game->die.plain)
        return state_with_moves(claim, NULL);
    if (!admit(inquiry, moves_price(inquiry->question, FIRST_PLAYER), 0))
        return false;
    struct moves moves;
    bool stated =
        goes_on(inquiry, moves_init(&moves, inquiry->question, FIRST_PLAYER, inquiry->work)) &&
        stays_on_board(inquiry, &moves) && state_with_moves(claim, &moves);
    moves_clear(&moves);
    return stated;
}

const struct proof_kind game_proofs = {
    covers,
    state,
    {
        [AS_LATEX] = TEMPLATES(game_game_tex),
        [AS_LEAN] =
            TEMPLATES(game_rules_lean, game_general_lean, game_table_lean, game_equations_lean,
                      game_board_lean, game_draws_lean, game_answer_lean),
        [AS_COQ] = TEMPLATES(game_rules_v, game_general_v, game_table_v, game_equations_v,
                             game_board_v, game_draws_v, game_conjunction_v, game_answer_v),
    },
    {[AS_LATEX] = MOST_IN_LATEX, [AS_LEAN] = 2e9, [AS_COQ] = 1.5e8},
};
