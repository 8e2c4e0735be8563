#include "client/notes.h"

#include "base/alloc.h"
#include "dice/expression.h"
#include "query/notation/notation.h"
#include "query/number.h"
#include "query/request.h"
#include "query/slots.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

/* What a glance at a line can find. A line is parsed only if it has all the clues of some kind of
 * note, so a clue may be found where it means nothing, but must never be missed. */
enum clue {
    DIE = 1 << 0,
    RELATION = 1 << 1,
    REROLL = 1 << 2,
    KEEP = 1 << 3,
    EXPLOSION = 1 << 4,
    SLASH = 1 << 5,
    WEIGHT_OR_SEMICOLON = 1 << 6, /* in a list */
    EXPONENT = 1 << 7,
    MAX_OR_MIN = 1 << 8,
    LOSS = 1 << 9,
    CUMULATION = 1 << 10,
    NO_LONE_PROB = 1 << 11 /* the line is not just PROB and one word */
};

static bool is_lone_prob(struct span line)
{
    span_take(&line, "exact ");
    bool is_lone = span_take(&line, "prob ");
    for (size_t i = 0; is_lone && i < line.length; i++)
        is_lone = isalnum((unsigned char)line.bytes[i]) || is_one_of(line.bytes[i], "<>=+-*()");
    return is_lone;
}

/* Whether the line ends in a word of letters alone, so that an = after it is no comparison. */
static bool ends_in_name(struct span line)
{
    size_t start = line.length;
    while (start > 0 && isalpha((unsigned char)line.bytes[start - 1]))
        start--;
    return start < line.length && (start == 0 || line.bytes[start - 1] == ' ');
}

/* The words ruin and ATLEAST are found by their ends, which start with rarer letters. */
static unsigned clue_of_word(struct span rest)
{
    if (span_take(&rest, "max") || span_take(&rest, "min"))
        return MAX_OR_MIN;
    if (span_take(&rest, "lose") || span_take(&rest, "uin"))
        return LOSS;
    return span_take(&rest, "cdf") || span_take(&rest, "least") ? CUMULATION : 0;
}

static unsigned clue_at(struct span line, size_t place)
{
    struct span rest = span_after(line, place);
    switch (lower_case(rest.bytes[0])) {
    case 'd':
        return rest.length > 1 && is_one_of(rest.bytes[1], "123456789{(%fF") ? DIE : 0;
    case '=':
        return ends_in_name((struct span){line.bytes, place}) ? 0 : RELATION;
    case '<':
    case '>':
        return RELATION;
    case 'r':
        return span_take(&rest, "rob") ? 0 : REROLL;
    case 'k':
        return KEEP;
    case '!':
        return EXPLOSION;
    case '/':
        return SLASH;
    case '{':
        return memchr(rest.bytes, ':', rest.length) || memchr(rest.bytes, ';', rest.length)
                   ? WEIGHT_OR_SEMICOLON
                   : 0;
    case '+':
        return place > 0 && lower_case(line.bytes[place - 1]) == 'e' ? EXPONENT : 0;
    case 'c':
    case 'l':
    case 'm':
    case 'u':
        return clue_of_word(rest);
    default:
        return 0;
    }
}

/* Every kind of note needs a clue that most lines lack, so such clues are looked for first. */
static bool has_rare_clue(struct span line)
{
    static const bool may_start_one[UCHAR_MAX + 1] = {
        ['<'] = true, ['>'] = true, ['='] = true, ['/'] = true, ['{'] = true,
        ['+'] = true, ['c'] = true, ['l'] = true, ['m'] = true, ['u'] = true,
        ['C'] = true, ['L'] = true, ['M'] = true, ['U'] = true};
    for (size_t i = 0; i < line.length; i++)
        if (may_start_one[(unsigned char)line.bytes[i]] && clue_at(line, i))
            return true;
    return false;
}

/* A request that has been answered. */
struct reading {
    struct request request;
    struct words words;
    const struct reply *reply;
};

/* The functions from here to the table tell whether a kind of note applies. One that returns true
 * may have begun the note with the request's own numbers. */

static bool is_outside_prob(const struct reading *reading, struct text *note)
{
    (void)note;
    return !reading->request.game.one_throw || reading->request.verb->alone != A_COMPARISON;
}

/* PROB d6!>4 needs its only comparison to be one, so it cannot be meant as an explosion. */
static bool has_comparison_to_spare(const struct reading *reading, struct text *note)
{
    size_t count = 0;
    for (size_t i = 0; i < reading->words.count; i++) {
        struct span word = reading->words.at[i].value;
        for (size_t j = 0; j < word.length; j++)
            count += is_one_of(word.bytes[j], "<>") ||
                     (word.bytes[j] == '=' && j > 0 && !is_one_of(word.bytes[j - 1], "<>="));
    }
    return count > 1 || is_outside_prob(reading, note);
}

/* A spreadsheet writes 1.23457E+11 or 1E+18, and printf() writes 1.23457e+11. People leave out the
 * plus or the capital, and 7.000E+03 shows all of its digits. */
static bool may_be_rounded(struct span number)
{
    enum { PRINTF_PLACES = 5 };
    uint64_t digits;
    uint64_t exponent;
    take_digits(&digits, &number);
    span_take(&number, ".");
    size_t places = number.length;
    take_digits(&digits, &number);
    places -= number.length;
    bool is_capital = number.length > 0 && number.bytes[0] == 'E';
    return span_take(&number, "e+") && take_digits(&exponent, &number) && exponent > places &&
           (is_capital || places >= PRINTF_PLACES);
}

/* Removes and returns the text up to the next character that no number with an exponent has, or up
 * to the next range's two points. */
static struct span take_number(struct span *text)
{
    struct span number = {text->bytes, 0};
    while (text->length > 0 && !span_take(text, "..")) {
        char c = text->bytes[0];
        *text = span_after(*text, 1);
        if (!is_digit(c) && !is_one_of(c, ".eE+"))
            break;
        number.length++;
    }
    return number;
}

static bool has_rounded_number(const struct reading *reading, struct text *note)
{
    static const struct bounds any = {"", 0, UINT64_MAX, "", false};
    for (size_t i = 0; i < reading->words.count; i++) {
        const struct word *word = &reading->words.at[i];
        for (struct span rest = word->value; rest.length > 0 && !span_is(word->name, "timeout");) {
            struct span number = take_number(&rest);
            uint64_t value;
            struct error error;
            if (may_be_rounded(number) && parse_number(&value, number, &any, &error)) {
                text_printf(note, "%s is read as %" PRIu64, QUOTE(number), value);
                return true;
            }
        }
    }
    return false;
}

static bool has_row(const struct reply *reply, int64_t label)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, label);
    for (struct span rows = reply->rows; rows.length > 0;) {
        struct span row = span_split(&rows, '\n');
        if (span_is(span_split(&row, ' '), text))
            return true;
    }
    return false;
}

/* The range that it offers has as many rows again beyond that edge. Nothing lies beyond 0. */
static bool is_at_edge_of_range(const struct reading *reading, struct text *note)
{
    const struct question *question = &reading->request.question;
    if (!question->extreme || !question->has_range)
        return false;
    uint64_t first = question->first.of[question->varying];
    uint64_t last = first + question->rows - 1;
    uint64_t low = has_row(reading->reply, (int64_t)first) ? excess(first, question->rows) : first;
    uint64_t high = has_row(reading->reply, (int64_t)last) ? last + question->rows : last;
    high = lesser(high, MAX_TOTAL);
    if (low == first && high == last)
        return false;
    const char *name = slot_name(question->varying);
    text_printf(note,
                "only %s=%" PRIu64 "..%" PRIu64 " is searched, and the answer is at an edge of "
                "that range: to look beyond it, write %s=%" PRIu64 "..%" PRIu64,
                name, first, last, name, low, high);
    return true;
}

static bool is_at_upto(const struct reading *reading, struct text *note)
{
    (void)note;
    const struct question *question = &reading->request.question;
    return question->extreme && question->has_upto && has_row(reading->reply, question->upto);
}

static bool counts_draws(const struct reading *reading)
{
    return reading->request.question.subject == OF_DRAWS;
}

static bool counts_draws_until_lose(const struct reading *reading, struct text *note)
{
    (void)note;
    return counts_draws(reading) && reading->request.game.die.can_lose;
}

static bool counts_draws_until_ruin(const struct reading *reading, struct text *note)
{
    (void)note;
    return counts_draws(reading) && reading->request.game.rules.has_ruin;
}

/* ATLEAST 15 3d6 reads as if it were about one throw, since one throw could show that k. */
static bool may_mean_one_throw(const struct reading *reading, struct text *note)
{
    (void)note;
    const struct question *question = &reading->request.question;
    const struct die *die = &question->game->die;
    const struct word *last = &reading->words.at[reading->words.count - 1];
    while (last > reading->words.at && last->name.length > 0)
        last--;
    return question->cumulation != EXACTLY && !question->game->one_throw &&
           question->subject == OF_TOTAL && !question_is_on_board(question) &&
           !verb_named(last->value) && looks_like_dice(last->value) &&
           (double)question->first.of[ARG_K] <=
               (die->plain ? (double)die->plain : die->expression->range.most);
}

/* A kind of note is given if the dice have its doubt and its function agrees. It may lack either.
 */
static const struct {
    unsigned clues, doubt;
    bool (*applies)(const struct reading *reading, struct text *note);
    const char *text;
} KINDS[] = {
    {DIE | RELATION | NO_LONE_PROB, DOUBT_POOL_COMPARED, is_outside_prob,
     "a comparison reads the sum of a pool, so 10d10>8 is 1 or 0: to count the dice that succeed, "
     "write 10d10cs>8, or 10d10cs>=8 for what Roll20 means"},
    {DIE | RELATION | REROLL, DOUBT_STRICT_REROLL, NULL,
     "< and > are strict, so 2d6ro<2 rerolls only a 1: to include the number, as Roll20 does, "
     "write 2d6ro<=2"},
    {DIE | RELATION | KEEP, DOUBT_KEEP_COMPARED, NULL,
     "4d6k>3 keeps the highest die and compares it with 3: to add up the dice that show 3 or "
     "more, as Roll20 does, write 4d{0:2,3..6}"},
    {DIE | RELATION | EXPLOSION, DOUBT_EXPLOSION_COMPARED, has_comparison_to_spare,
     "d6!>4 explodes on the top face alone and compares the sum with 4: to explode on several "
     "faces, write d6x>4, or d6x>=4 for what Roll20 means"},
    {DIE | SLASH, DOUBT_NEGATIVE_QUOTIENT, NULL,
     "/ rounds down, so -3/2 is -2: to round toward 0, put the minus outside, as in -(d6/2), or "
     "list the faces, as in d{-1:2,0:3,1} for (d6-4)/2"},
    {DIE | WEIGHT_OR_SEMICOLON, DOUBT_DECIMAL_COMMA, NULL,
     "a comma in a list begins the next face, so 0,5 is a 0 and a 5: write a decimal with a "
     "point, as in d{1:0.5;2:0.5}"},
    {EXPONENT, 0, has_rounded_number,
     ", but a spreadsheet may have rounded it: write all its digits, in a cell that is formatted "
     "as text"},
    {MAX_OR_MIN, 0, is_at_edge_of_range, ""},
    {MAX_OR_MIN, 0, is_at_upto,
     "only the outcomes up to upto= are searched, and the answer is the last of them: to look "
     "beyond it, raise upto="},
    {LOSS, 0, counts_draws_until_lose,
     "a play that draws lose counts as over, like one that reaches k: to play on until k, write "
     "reset for lose; for the chance to reach k, ask BUST with n = k - 1"},
    {LOSS, 0, counts_draws_until_ruin,
     "a play that is ruined counts as over, like one that reaches k: to play on until k, write "
     "floor= for ruin=; for the chance to reach k, ask BUST with n = k - 1"},
    {DIE | CUMULATION, 0, may_mean_one_throw,
     "the number before the die is k, so the die is thrown until the total reaches it: for one "
     "throw, leave the number out, or compare as in PROB '3d6>=15'"},
};

/* Returns a bit for each kind whose clues are all in the line. */
static unsigned possible_kinds(struct span line)
{
    if (!has_rare_clue(line))
        return 0;
    unsigned clues = is_lone_prob(line) ? 0 : NO_LONE_PROB;
    for (size_t place = 0; place < line.length; place++)
        clues |= clue_at(line, place);
    unsigned kinds = 0;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        kinds |= (unsigned)((KINDS[i].clues & ~clues) == 0) << i;
    return kinds;
}

static void write_notes(struct notes *notes, unsigned kinds, const struct reading *reading)
{
    const struct question *question = &reading->request.question;
    unsigned doubts = question->game->die.doubts | question->game->second_die.doubts;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (!(kinds >> i & 1) || (KINDS[i].doubt & ~doubts) ||
            (KINDS[i].applies && !KINDS[i].applies(reading, &notes->text)))
            continue;
        text_printf(&notes->text, "%s\n", KINDS[i].text);
        notes->given |= 1U << i;
    }
}

struct span notes_on(struct notes *notes, struct span line, const struct reply *reply)
{
    unsigned kinds = reply->kind == REPLY_ERROR ? 0 : possible_kinds(line) & ~notes->given;
    if (!kinds)
        return span_of("");
    struct reading reading = {.reply = reply};
    struct error error;
    notes->text.length = 0;
    if (request_parse(&reading.request, line, &error) && words_split(&reading.words, line, &error))
        write_notes(notes, kinds, &reading);
    request_clear(&reading.request);
    return (struct span){notes->text.bytes, excess(notes->text.length, 1)};
}

void notes_clear(struct notes *notes)
{
    text_clear(&notes->text);
}
