#include "query/check.h"

#include "base/alloc.h"
#include "dice/expression.h"

#include <inttypes.h>

static bool check_threshold(const struct rules *rules, int64_t k, struct error *error)
{
    for (size_t i = 0; i < rules->jumps.count; i++) {
        const struct squares *jump = &rules->jumps.at[i];
        if (jump->last >= k)
            return FAIL(error, ERROR_RANGE,
                        "the jump from %" PRId64 " is never taken, as play ends at %" PRId64
                        ": a foot is below k, which in HIT is x unless k= is given",
                        jump->last, k);
        if (jump->head > k)
            return FAIL(error, ERROR_RANGE,
                        "the jump from %" PRId64 " leads to %" PRId64 ", past the end at %" PRId64
                        ": a head is at most k",
                        jump->first, jump->head, k);
    }
    return !rules->has_floor || rules->floor <= k ||
           FAIL(error, ERROR_RANGE,
                "floor=%" PRId64 " is past the end at %" PRId64 ": a floor is at most k",
                rules->floor, k);
}

/* Returns the words for the first conflict between the rules and the rest, or NULL. */
static const char *conflict_in(const struct request *request)
{
    const struct question *question = &request->question;
    const struct rules *rules = &request->game.rules;
    bool explodes = die_explodes(&request->game.die) || die_explodes(&request->game.second_die);
    const struct {
        bool holds;
        const char *words;
    } conflicts[] = {
        {request->game.source,
         "a written game takes no rule such as jump=: write it into the game"},
        {request->game.one_throw,
         "missing k: rules, lose and reset are for a game, as in MEAN 20 'd{2..6,lose}'"},
        {question->quantity == DUEL, "BEAT takes no rule, lose or reset: it is for the plain game"},
        {question->endless,
         "inf takes no rule, lose, reset, k= or RACE: give a number in its place"},
        {request->by_window, "method=window takes no rule, lose or reset: leave it out"},
        {rules->has_soft && !rules->has_ace,
         "soft= is the threshold while an ace counts 11: add ace=11"},
        {rules->has_ace && game_has_general_rule(&request->game),
         "ace=11 goes with no other rule but soft=, and not with lose or reset"},
        {rules->has_ace && question->quantity == VISIT,
         "ace=11 does not go with HIT, as a hand has two totals: use DIST"},
        {question->subject == OF_LAST && die_has_special_faces(&request->game.die),
         "of=last takes no lose or reset, which are no numbers: ask for the total"},
        {request->verb->has_second_player &&
             (rules->has_ruin || rules->stops.count || request->game.die.can_lose ||
              request->game.second_die.can_lose),
         "RACE takes no lose, ruin= or stop=, as a player who is out has not finished"},
        {explodes && (rules->finish == FINISH_BOUNCE || rules->finish == FINISH_WRAP),
         "finish=bounce and finish=wrap need every face of the die, and this one explodes: bound "
         "it, as in min(d6!,60)"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (conflicts[i].holds)
            return conflicts[i].words;
    return NULL;
}

static bool check_rules(const struct request *request, struct error *error)
{
    const struct question *question = &request->question;
    const char *conflict = conflict_in(request);
    if (conflict)
        return FAIL(error, request->game.one_throw ? ERROR_SYNTAX : ERROR_RANGE, "%s", conflict);
    return check_threshold(&request->game.rules,
                           (int64_t)lesser(threshold_of(question, question->first, false),
                                           threshold_of(question, question->first, true)),
                           error);
}

/* Refuses what would have to list all the faces of an exploding die. */
static bool check_exploding(const struct request *request, struct error *error)
{
    const struct question *question = &request->question;
    bool lists_faces = question_lists_faces(question) && request->game.rules.finish == FINISH_PAST;
    if (request->command == COMMAND_PROOF)
        return FAIL(error, ERROR_RANGE,
                    "a PROOF lists the die's faces, and those of an exploding die have no end: "
                    "EXACT gives the fraction");
    if (lists_faces && isinf(request->game.die.expression->range.least))
        return FAIL(error, ERROR_RANGE,
                    "an exploding die is taken away, so there is no least outcome and no table: "
                    "bound it, as in max(20-d6!,0)");
    if (lists_faces && !question->has_upto)
        return FAIL(error, ERROR_RANGE,
                    "the die explodes, so there is no largest outcome: add upto=30 for the table "
                    "up to there");
    return true;
}

static bool check_proof(const struct request *request, struct error *error)
{
    const struct question *question = &request->question;
    const struct verb_entry *verb = request->verb;
    if (question->cumulation != EXACTLY)
        return FAIL(error, ERROR_RANGE,
                    "%s has no PROOF: ask for PROOF DIST, whose rows it adds up, or for EXACT %s",
                    verb->name, verb->name);
    if (verb->root || !proof_covers(question))
        return FAIL(error, ERROR_RANGE,
                    "PROOF covers PROB, BUST, HIT, WITHIN, DIST, MEAN and VAR, with any range or "
                    "rule but with no inf or ace=: EXACT gives the fraction of any other");
    return true;
}

bool check_request(const struct request *request, struct error *error)
{
    const struct question *question = &request->question;
    const struct verb_entry *verb = request->verb;
    bool rational = request->form.kind == FORM_FRACTION || request->form.kind == FORM_RESIDUE;
    bool proof = request->command == COMMAND_PROOF;
    if (!request_is_question(request))
        return true;

    /* This comes before the rules, because a RACE or a HIT with k= is on a board although it has no
     * rule that a message could name. */
    if (request->by_window &&
        (!verb->has_reference || question->has_range || proof ||
         (request->form.kind != FORM_DOUBLE && request->form.kind != FORM_FRACTION)))
        return FAIL(error, ERROR_RANGE,
                    "method=window is for one PROB or BUST, as a double or EXACT: leave it out");
    if (proof && !check_proof(request, error))
        return false;
    if (question_is_on_board(question) && !check_rules(request, error))
        return false;
    if (question->quantity == LAW && question->has_range)
        return FAIL(
            error, ERROR_RANGE,
            "%s is a table already, so it takes no range: use MEAN, or one %s for each value",
            verb->name, verb->name);
    if (verb->root && rational)
        return FAIL(
            error, ERROR_RANGE,
            "SD is a square root and no fraction: ask for a double, digits= or sig=, or for VAR");
    if (request->form.kind == FORM_RESIDUE && question->endless)
        return FAIL(error, ERROR_RANGE, "a limit (inf) has no residue: use EXACT in place of mod=");
    if (request->form.kind == FORM_RESIDUE && verb->compares)
        return FAIL(
            error, ERROR_RANGE,
            "%s compares chances, so it has no residue: use EXACT in place of mod=", verb->name);
    if (question->extreme && (request->form.kind == FORM_RESIDUE || !question_is_table(question)))
        return FAIL(error, ERROR_RANGE, "MAX and MIN compare the rows of a table: %s",
                    request->form.kind == FORM_RESIDUE
                        ? "residues have no order, so use EXACT in place of mod="
                        : "ask for a DIST, or a range as in MAX HIT 1..100 6");

    struct point first = question->first;
    struct point last = question_row(question, question->rows - 1);
    if (question->subject == OF_LAST && !question_is_on_board(question) &&
        last.of[ARG_START] >= first.of[ARG_K])
        return FAIL(error, ERROR_RANGE,
                    "there is no last draw where play starts at or past k: start must be below k");
    return !die_explodes(&request->game.die) || check_exploding(request, error);
}
