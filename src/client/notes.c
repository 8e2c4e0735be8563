#include "client/notes.h"

#include "base/alloc.h"
#include "client/clues.h"
#include "dice/expression.h"
#include "query/notation/notation.h"
#include "query/number.h"
#include "query/request.h"
#include "query/slots.h"

#include <inttypes.h>
#include <stdio.h>

/* A request that has been answered. */
struct reading {
    struct request request;
    struct words words;
    const struct reply *reply;
    struct text *note;
};

/* The functions from here to the table tell whether a kind of note applies. If the note quotes
 * the request's own numbers, the function appends that part to `note` before it returns true. */

static bool is_outside_prob(const struct reading *reading)
{
    return !reading->request.game.one_throw || reading->request.verb->alone != A_COMPARISON;
}

/* PROB of one throw needs a comparison. So in PROB d6!>4, which has only one, the >4 cannot be
 * meant as a part of the explosion. */
static bool has_comparison_to_spare(const struct reading *reading)
{
    size_t count = 0;
    for (size_t i = 0; i < reading->words.count; i++) {
        struct span word = reading->words.at[i].value;
        for (size_t j = 0; j < word.length; j++)
            count += is_one_of(word.bytes[j], "<>") ||
                     (word.bytes[j] == '=' && j > 0 && !is_one_of(word.bytes[j - 1], "<>="));
    }
    return count > 1 || is_outside_prob(reading);
}

/* Whether a program may have rounded the number: a spreadsheet writes 1.23457E+11 or 1E+18, and
 * printf() writes 1.23457e+11. A person would write 1e18 or 2.5e+6, and 7.000E+03 has lost no
 * digit. */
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

static bool has_rounded_number(const struct reading *reading)
{
    static const struct bounds any = {"", 0, UINT64_MAX, "", false};
    for (size_t i = 0; i < reading->words.count; i++) {
        const struct word *word = &reading->words.at[i];
        for (struct span rest = word->value; rest.length > 0 && !span_is(word->name, "timeout");) {
            struct span number = take_number(&rest);
            uint64_t value;
            struct error error;
            if (may_be_rounded(number) && parse_number(&value, number, &any, &error)) {
                text_printf(reading->note, "%s is read as %" PRIu64, QUOTE(number), value);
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

/* Whether MAX or MIN has picked the first or the last row of its range. The note offers a range
 * that has as many rows again beyond that edge, but it stops at 0 and at the largest total. */
static bool is_at_edge_of_range(const struct reading *reading)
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
    text_printf(reading->note,
                "only %s=%" PRIu64 "..%" PRIu64 " is searched, and the answer is at an edge of "
                "that range: to look beyond it, write %s=%" PRIu64 "..%" PRIu64,
                name, first, last, name, low, high);
    return true;
}

static bool is_at_upto(const struct reading *reading)
{
    const struct question *question = &reading->request.question;
    return question->extreme && question->has_upto && has_row(reading->reply, question->upto);
}

static bool counts_draws(const struct reading *reading)
{
    return reading->request.question.subject == OF_DRAWS;
}

static bool counts_draws_until_lose(const struct reading *reading)
{
    return counts_draws(reading) && reading->request.game.die.can_lose;
}

static bool counts_draws_until_ruin(const struct reading *reading)
{
    return counts_draws(reading) && reading->request.game.rules.has_ruin;
}

/* ATLEAST 15 3d6 reads as if it were about one throw, since one throw could show that k. */
static bool may_mean_one_throw(const struct reading *reading)
{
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

/* A kind of note is given if the line has all its clues, the parser has marked the dice with its
 * doubt, and its function returns true. A kind may have no doubt, or no function. */
static const struct {
    unsigned clues, doubt;
    bool (*applies)(const struct reading *reading);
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
    unsigned clues = clues_in(line), kinds = 0;
    for (size_t i = 0; clues && i < COUNT_OF(KINDS); i++)
        kinds |= (unsigned)((KINDS[i].clues & ~clues) == 0) << i;
    return kinds;
}

static void write_notes(struct notes *notes, unsigned kinds, const struct reading *reading)
{
    const struct question *question = &reading->request.question;
    unsigned doubts = question->game->die.doubts | question->game->second_die.doubts;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (!(kinds >> i & 1) || (KINDS[i].doubt & ~doubts) ||
            (KINDS[i].applies && !KINDS[i].applies(reading)))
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
    struct reading reading = {.reply = reply, .note = &notes->text};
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
