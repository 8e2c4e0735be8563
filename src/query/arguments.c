#include "query/arguments.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "query/notation/notation.h"
#include "query/number.h"
#include "query/rules.h"
#include "query/written/asking.h"

#include <inttypes.h>

/* The forms that take a number. */
static const struct {
    enum slot slot;
    enum form_kind kind;
    struct bounds bounds;
} FORMS[] = {
    {SLOT_DIGITS, FORM_DIGITS, {"digits", 0, MAX_DIGITS, "0 to 10^6", false}},
    {SLOT_SIG, FORM_SIGNIFICANT, {"sig", 1, MAX_DIGITS, "1 to 10^6", false}},
    {SLOT_MOD, FORM_RESIDUE, {"mod", 2, INT64_MAX, "2 to 2^63 - 1", true}},
};

static bool parse_endless(struct question *question, enum argument argument, struct error *error)
{
    bool has_limit = question->subject == OF_OVERSHOOT || question->subject == OF_LAST;
    if (argument != ARG_X && !(argument == ARG_K && has_limit))
        return FAIL(error, ERROR_RANGE,
                    "%s cannot be inf here: only HIT's x can, or k with of=overshoot or of=last",
                    slot_name(argument));
    question->endless = true;
    question->first.of[argument] = ENDLESS;
    return true;
}

/* Gives a better error for some things that stand where a number belongs. Returns false. */
static bool not_a_number(const char *name, struct span text, struct error *error)
{
    struct span rest = text;
    uint64_t low, high;
    if (looks_like_dice(text))
        error_set(error, ERROR_SYNTAX,
                  "%s must be a whole number, not %s: the die comes last, as in MEAN 20 d6, and is "
                  "one word, as in MEAN 3d6+2d8 or PROB '2d6>=7'",
                  name, QUOTE(text));
    else if (take_digits(&low, &rest) && (span_take(&rest, "-") || span_take(&rest, ":")) &&
             take_digits(&high, &rest) && rest.length == 0 && low < high)
        error_set(error, ERROR_SYNTAX,
                  "%s is %s, which is not a whole number: a range is written %" PRIu64 "..%" PRIu64,
                  name, QUOTE(text), low, high);
    return false;
}

static bool parse_total(struct question *question, enum argument argument, const struct word *word,
                        struct error *error)
{
    static const struct bounds over = {"over", 0, MAX_TOTAL - 1, "0 to 10^18 - 1", false};
    const struct bounds own = {slot_name(argument), 0, MAX_TOTAL, "0 to 10^18", false};
    bool is_over = span_is(word->name, "over");
    const struct bounds *bounds = is_over ? &over : &own;
    if (span_is(word->value, "inf"))
        return parse_endless(question, argument, error);

    struct span low, high;
    bool is_range = split_range(&low, &high, word->value);
    uint64_t first, last;
    if (!parse_number(&first, low, bounds, error))
        return not_a_number(bounds->name, low, error);
    question->first.of[argument] = first + is_over;
    if (!is_range)
        return true;

    if (span_is(high, "inf"))
        return FAIL(error, ERROR_RANGE, "the range of %s has no end: give a last number", own.name);
    if (!parse_number(&last, high, bounds, error))
        return false;
    if (last < first)
        return FAIL(error, ERROR_RANGE, "the range of %s, %s, runs backward: put its low end first",
                    own.name, QUOTE(word->value));
    if (question->has_range)
        return FAIL(error, ERROR_SYNTAX,
                    "two ranges, of %s and %s: only one argument may be a range",
                    slot_name(question->varying), own.name);
    question->has_range = true;
    question->varying = argument;
    question->rows = last - first + 1;
    return true;
}

/* A shortcut: most totals are a few digits with no name. */
static bool take_short_total(struct question *question, enum argument argument,
                             const struct word *word)
{
    return word->name.length == 0 && read_short(&question->first.of[argument], word->value);
}

static bool parse_level(struct ratio *level, struct span text, struct error *error)
{
    struct span rest = text;
    bool negative = span_take(&rest, "-");
    if (take_ratio(level, &rest) == RATIO_NONE || rest.length > 0)
        return FAIL(error, ERROR_SYNTAX, "q is %s, which is no chance: write 0.99, 99%% or 1/3",
                    QUOTE(text));
    if (level->den > MAX_DENOMINATOR)
        return FAIL(error, ERROR_RANGE, "q is %s, whose denominator is above 10^18", QUOTE(text));
    if (negative || level->num == 0 || level->num > level->den)
        return FAIL(error, ERROR_RANGE,
                    "q is %s: it is above 0 and at most 1, as in 0.99, 99%% or 1/3", QUOTE(text));
    return true;
}

/* PERCENTILE 0.99 is refused, because it may be meant as the 99th percentile. */
static bool parse_percent(struct ratio *level, struct span text, struct error *error)
{
    struct span rest = text;
    if (span_take_last(&rest, "%"))
        return parse_level(level, text, error);
    if (take_ratio(level, &rest) == RATIO_NONE ||
        !(rest.length == 0 || span_is(rest, "th") || span_is(rest, "st") || span_is(rest, "nd") ||
          span_is(rest, "rd")))
        return FAIL(error, ERROR_SYNTAX, "q is %s, which is no percentage: write 99 or 99.9",
                    QUOTE(text));
    if (level->den == 0 || level->den > MAX_DENOMINATOR / 100 || level->num < level->den ||
        level->num > 100 * level->den)
        return FAIL(error, ERROR_RANGE,
                    "q is %s: a PERCENTILE runs from 1 to 100, as in 99 or 99.9, and a lower one "
                    "needs its sign, as in 0.5%%",
                    QUOTE(text));
    level->den *= 100;
    return true;
}

/* A die that stands with no verb, and is no comparison, asks for its DIST. MAX 3d6 is refused,
 * because the user more likely means the largest sum than the likeliest one. */
static bool list_lone_die(struct request *request, struct error *error)
{
    if (request->question.extreme)
        return FAIL(error, ERROR_SYNTAX,
                    "MAX and MIN pick rows of a table: MAX DIST 3d6 gives the likeliest outcomes, "
                    "and DIST 3d6 lists all from the least to the largest");
    if (die_explodes(&request->game.die))
        return FAIL(error, ERROR_SYNTAX,
                    "the die explodes, so its table has no end: add upto=30, or ask for its MEAN");
    request->verb = verb_named(span_of("DIST"));
    return true;
}

/* Whether the request has an argument that only a game with a k takes. */
static bool has_game_argument(const struct slots *slots)
{
    return slots->at[ARG_START] || slots->at[SLOT_OF] || slots->at[SLOT_METHOD];
}

/* Makes the request one about a single throw. The chance that a comparison holds is its mean. */
static bool read_as_throw(struct request *request, const struct slots *slots, struct error *error)
{
    struct game *game = &request->game;
    if (!game->die.expression)
        game->die.expression = expression_of_faces(1, (int64_t)game->die.plain);
    if (request->verb->alone == A_COMPARISON && game->die.expression->operation != &comparison) {
        if (request->names_verb)
            return FAIL(
                error, ERROR_SYNTAX,
                "missing n and k: use %s, or compare one throw as in PROB '2d6>=7', or list "
                "it with DIST",
                request->verb->example);
        if (!list_lone_die(request, error))
            return false;
    }
    const struct verb_entry *verb = request->verb;
    if (has_game_argument(slots))
        return FAIL(error, ERROR_SYNTAX,
                    "missing k: start=, of= and method= are for a game, in which the total to "
                    "reach comes before the die, as in MEAN 20 d6 of=draws");
    game->one_throw = true;
    request->question.quantity = verb->alone == A_COMPARISON ? MEAN : verb->quantity;
    return true;
}

static bool parse_dice_of(struct request *request, const struct slots *slots, struct error *error)
{
    struct game *game = &request->game;
    struct span text = slots->at[SLOT_W]->value;
    if (slots->one_throw && is_bare_game(request->verb, text)) {
        if (has_game_argument(slots))
            return FAIL(error, ERROR_SYNTAX,
                        "a written game takes no start=, of= or method=: write the start into the "
                        "game, and return what you want to measure");
        return ask_about_game(request, text, error);
    }
    if (request->verb->quantity == POLICY)
        return FAIL(error, ERROR_SYNTAX, "POLICY is for one written game with a choice, as in %s",
                    request->verb->example);
    if (slots->one_throw) {
        bool parsed = request->verb->alone == A_COMPARISON
                          ? parse_die(&game->die, text, error)
                          : parse_thrown_die(&game->die, text, error);
        return parsed && read_as_throw(request, slots, error);
    }
    game->has_second_die = slots->at[SLOT_W2];
    return parse_game_die(&game->die, text, error) &&
           (!game->has_second_die ||
            parse_game_die(&game->second_die, slots->at[SLOT_W2]->value, error));
}

static bool parse_form(struct request *request, const struct slots *slots, struct error *error)
{
    static const char *const languages[LANGUAGES] = {NULL, "hex", "latex", "lean", "coq"};
    struct form *form = &request->form;
    bool proof = request->command == COMMAND_PROOF;

    unsigned language = proof ? AS_LEAN : AS_PLAIN;
    if (slots->at[SLOT_AS] &&
        !parse_choice(&language, slots->at[SLOT_AS]->value, languages, LANGUAGES,
                      "use as=latex or as=hex, or after PROOF as=lean or as=coq", error))
        return false;
    request->language = (enum language)language;
    if (!proof && (language == AS_LEAN || language == AS_COQ))
        return FAIL(error, ERROR_SYNTAX, "as=%s needs PROOF before the verb", languages[language]);
    if (proof && language == AS_HEX)
        return FAIL(error, ERROR_SYNTAX, "a PROOF is as=lean, as=coq or as=latex, not as=hex");

    if (language != AS_PLAIN)
        form->kind = FORM_FRACTION;
    form->root = request->verb->root;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const struct word *word = slots->at[FORMS[i].slot];
        if (!word)
            continue;
        if (form->kind != FORM_DOUBLE)
            return FAIL(error, ERROR_SYNTAX,
                        "two forms in one request: choose one of EXACT, digits=, sig=, mod= and "
                        "PROOF");
        form->kind = FORMS[i].kind;
        if (!parse_number(form->kind == FORM_RESIDUE ? &form->modulus : &form->digits, word->value,
                          &FORMS[i].bounds, error))
            return false;
    }
    if (request->verb->is_whole && form->kind == FORM_DOUBLE)
        form->kind = FORM_FRACTION; /* A double cannot hold every whole number. */
    return true;
}

static bool parse_subject(struct question *question, struct span text, struct error *error)
{
    return subject_named(&question->subject, text) ||
           unknown_choice(text, subject_names, SUBJECTS,
                          "use of=total, of=overshoot, of=draws or of=last", error);
}

static bool parse_method(struct request *request, struct span text, struct error *error)
{
    enum { AUTO, WINDOW, METHODS };
    static const char *const names[METHODS] = {"auto", "window"};
    unsigned method;
    bool known =
        parse_choice(&method, text, names, METHODS, "use method=auto or method=window", error);
    request->by_window = method == WINDOW;
    return known;
}

bool parse_arguments(struct request *request, const struct words *words, size_t first,
                     struct error *error)
{
    struct question *question = &request->question;
    struct slots slots = {0};
    question->subject = request->verb->subject;
    if (!place_words(&slots, request->verb, words, first, error) ||
        (slots.at[SLOT_OF] && !parse_subject(question, slots.at[SLOT_OF]->value, error)) ||
        (slots.at[SLOT_METHOD] && !parse_method(request, slots.at[SLOT_METHOD]->value, error)))
        return false;
    question->quantity = request->verb->quantity;
    question->above = request->verb->above;
    question->cumulation = request->verb->cumulation;
    question->rows = 1;
    question->has_k = slots.at[ARG_K];
    question->has_k2 = slots.at[ARG_K2];

    for (enum argument argument = 0; argument < ARGUMENTS; argument++)
        if (slots.at[argument] && !take_short_total(question, argument, slots.at[argument]) &&
            !parse_total(question, argument, slots.at[argument], error))
            return false;
    question->level = request->verb->level;
    if (slots.at[SLOT_Q] && !(request->verb->in_percent ? parse_percent : parse_level)(
                                &question->level, slots.at[SLOT_Q]->value, error))
        return false;
    question->has_upto = slots.at[SLOT_UPTO];
    if ((question->has_upto &&
         !parse_signed(&question->upto, slots.at[SLOT_UPTO]->value, "upto", error)) ||
        !parse_dice_of(request, &slots, error) ||
        (words->has_names && !parse_rules(&request->game.rules, &slots, error)))
        return false;
    return parse_form(request, &slots, error);
}
