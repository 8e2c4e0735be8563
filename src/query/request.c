#include "query/request.h"

#include "base/alloc.h"
#include "query/advice.h"
#include "query/arguments.h"
#include "query/help.h"
#include "query/lines.h"
#include "query/number.h"
#include "query/written/written.h"

#include <math.h>

static bool is_http(struct span line)
{
    static const char *const openings[] = {
        "GET ",     "HEAD ",  "POST ",  "PUT ", "DELETE ", "CONNECT ",
        "OPTIONS ", "TRACE ", "PATCH ", "PRI ", "Host:",
    };
    line = without_bom(line);
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (span_take(&line, openings[i]))
            return true;
    return false;
}

static bool unknown_verb(struct span word, struct error *error)
{
    return FAIL(error, ERROR_SYNTAX, "unknown verb %s: %s", QUOTE(word),
                advice_on(word, verb_near(word),
                          "ask as in MEAN 3d6, DIST 3d6 or PROB '3d6>=15', or see HELP")
                    .string);
}

static bool starts_as_dice(struct span word)
{
    return written_game_at(word).length || span_take(&word, "(") || span_take(&word, "min(") ||
           span_take(&word, "max(") ||
           (span_take(&word, "d") && word.length > 0 &&
            (is_digit(word.bytes[0]) || is_one_of(word.bytes[0], "{(%fF")));
}

/* A question that names no verb is a PROB, except that a die alone asks for its DIST. Only the
 * parsed die shows whether it is a comparison, so arguments.c makes that change. But PROB would
 * refuse upto= before then, so a die alone with upto= is made a DIST here. */
static const struct verb_entry *implied_verb(const struct words *words, size_t first)
{
    bool has_upto = false;
    for (const struct word *word = words->at + first + 1; word < words->at + words->count; word++) {
        if ((word->name.length == 0 && !span_is(word->value, "exact")) ||
            span_is(word->name, "k") || span_is(word->name, "over"))
            return default_verb;
        has_upto = has_upto || span_is(word->name, "upto");
    }
    return has_upto && words->at[first].name.length == 0 ? verb_named(span_of("DIST"))
                                                         : default_verb;
}

/* Sets the request's verb from the word at `*next`, and takes that word if it is a verb. */
static bool take_verb(struct request *request, const struct words *words, size_t *next,
                      struct error *error)
{
    const struct word *word = &words->at[*next];
    bool may_be_verb = *next < words->count && !word->name.length &&
                       !is_digit(word->value.bytes[0]) && word->value.bytes[0] != '-';
    request->verb = may_be_verb ? verb_named(word->value) : NULL;
    request->names_verb = request->verb;
    if (request->names_verb)
        ++*next;
    else if (may_be_verb && !starts_as_dice(word->value))
        return unknown_verb(word->value, error);
    else
        request->verb = implied_verb(words, *next);
    return true;
}

static bool parse_command(struct request *request, const struct words *words, struct error *error)
{
    const struct verb_entry *verb = request->verb;
    size_t allowed = verb->takes_topic ? 2 : 1;
    if (words->count > allowed)
        return FAIL(error, ERROR_SYNTAX, "one word too many, %s: %s takes %s",
                    QUOTE(words->at[allowed].value), verb->name,
                    verb->takes_topic ? "one word" : "none");
    if (words->count == 1)
        return true;
    const struct word *topic = &words->at[1];
    request->topic = topic->name.length ? topic->name : topic->value;
    return help_knows(request->topic) ||
           FAIL(error, ERROR_SYNTAX, "unknown verb or word %s: %s", QUOTE(request->topic),
                advice_on(request->topic, help_word_near(request->topic), "HELP WORDS lists them")
                    .string);
}

/* A prefix is followed by a question's verb, but two prefixes that combine may open the line, as in
 * EXACT MAX. `count` is the number of verbs that have been read. */
static bool may_follow(const struct verb_entry *verb, const struct verb_entry *prefix, size_t count)
{
    return verb->command == COMMAND_ASK ||
           (count == 2 && verb->combines && prefix->combines && verb->command != prefix->command);
}

/* Takes the word EXACT out of the arguments, and returns whether it was there. */
static bool take_exact(struct words *words, size_t first)
{
    for (struct word *word = words->at + first; word < words->at + words->count; word++) {
        if (word->value.length == strlen("exact") && span_is(word->value, "exact") &&
            !word->name.length) {
            words->count--;
            memmove(word, word + 1, (size_t)(words->at + words->count - word) * sizeof *word);
            return true;
        }
    }
    return false;
}

/* If a word has this name, takes it out of the words and parses its value. */
static inline bool take_named(struct request *request, struct words *words, const char *name,
                              bool (*parse)(struct request *, struct span, struct error *),
                              struct error *error)
{
    size_t others = 0;
    for (size_t i = 0; i < words->count; i++) {
        struct word word = words->at[i];
        if (!span_is(word.name, name))
            words->at[others++] = word;
        else if (others < i)
            return FAIL(error, ERROR_SYNTAX, "%s is given twice: leave one out", name);
        else if (!parse(request, word.value, error))
            return false;
    }
    words->count = others;
    return true;
}

static bool parse_timeout(struct request *request, struct span text, struct error *error)
{
    return read_seconds(&request->timeout, text) ||
           FAIL(error, ERROR_RANGE,
                "timeout is %s: give seconds from 0.001 to 1e9, as in timeout=2.5", QUOTE(text));
}

/* Lean and Coq both accept such a name, and the capital sets it apart from most of their keywords.
 * name= is not in the table of keywords, so that a file of cases may have a column "name". */
static bool parse_proof_name(struct request *request, struct span name, struct error *error)
{
    enum { LONGEST_NAME = 100 };
    bool fits = name.length <= LONGEST_NAME && name.bytes[0] >= 'A' && name.bytes[0] <= 'Z';
    for (size_t i = 0; i < name.length && fits; i++)
        fits = is_name_character(name.bytes[i]);
    request->name = name;
    return fits ||
           FAIL(error, ERROR_SYNTAX,
                "name is %s: give a capital and up to 99 letters, digits or _, as in name=Craps",
                QUOTE(name));
}

/* Takes prefixes such as EXACT, MAX and PROOF, and then the question's own verb. */
static bool take_prefixes(struct request *request, struct words *words, size_t *next,
                          struct error *error)
{
    if (request->command != COMMAND_PROOF)
        request->command = COMMAND_ASK;
    else if (!take_named(request, words, "name", parse_proof_name, error))
        return false;
    while (request->verb->is_prefix) {
        const struct verb_entry *prefix = request->verb;
        if (prefix->command == COMMAND_EXACT)
            request->form.kind = FORM_FRACTION;
        if (prefix->extreme)
            request->question.extreme = prefix->extreme;
        if (!take_verb(request, words, next, error))
            return false;
        if (!may_follow(request->verb, prefix, *next))
            return FAIL(error, ERROR_SYNTAX, "%s goes before a question, not before %s, as in %s",
                        prefix->name, request->verb->name, prefix->example);
    }
    return true;
}

/* Fills the request from all of the line but a question's arguments. Those are the words from
 * `*next` on. */
static inline bool parse_opening(struct request *request, struct span line, struct words *words,
                                 size_t *next, struct error *error)
{
    *request = (struct request){.question.game = &request->game, .timeout = INFINITY};
    *next = 0;
    if (line.length > MAX_LINE)
        return FAIL(error, ERROR_LIMIT,
                    "the line is longer than the limit of %d bytes, and was skipped", MAX_LINE);
    if (!words_split(words, line, error))
        return false;
    if (words->count == 0)
        return true;
    if ((words->has_names && !take_named(request, words, "timeout", parse_timeout, error)) ||
        !take_verb(request, words, next, error))
        return false;
    request->command = request->verb->command;
    return opens_question(request->verb) ? take_prefixes(request, words, next, error)
                                         : parse_command(request, words, error);
}

static bool parse_question(struct request *request, struct words *words, size_t first,
                           struct game_solver *solver, struct error *error)
{
    request->game.die.solver = request->game.second_die.solver = solver;
    if (take_exact(words, first))
        request->form.kind = FORM_FRACTION;
    if (parse_arguments(request, words, first, error))
        return true;
    if (error->cause == IN_WORDS && error->code == ERROR_SYNTAX)
        blame_stray_word(words, first, error);
    return false;
}

bool request_skim(struct request *request, struct span line)
{
    struct words words;
    size_t next;
    struct error ignored;
    return parse_opening(request, line, &words, &next, &ignored);
}

bool request_parse_with(struct request *request, struct span line, struct game_solver *solver,
                        struct error *error)
{
    struct words words;
    size_t next;
    if (parse_opening(request, line, &words, &next, error) &&
        (!request_is_question(request) || parse_question(request, &words, next, solver, error)))
        return true;
    request->from_browser = is_http(line);
    if (request->from_browser)
        error_set(error, ERROR_SYNTAX,
                  "this is no HTTP server: send lines such as PROB 21 17 10, with netcat");
    return false;
}

bool request_parse(struct request *request, struct span line, struct error *error)
{
    return request_parse_with(request, line, NULL, error);
}

void request_clear(struct request *request)
{
    game_clear(&request->game);
}
