#include "query/notation/notation.h"

#include "query/notation/reader.h"
#include "query/number.h"
#include "query/written/written.h"

size_t count_games(struct span text)
{
    size_t count = 0;
    while (text.length > 0) {
        size_t length = written_game_at(text).length;
        count += length > 0;
        text = span_after(text, length > 0 ? length : 1);
    }
    return count;
}

bool looks_like_dice(struct span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == 'd' || text.bytes[i] == 'D')
            return true;
    return count_games(text) > 0;
}

static void suggest(struct span text, const char *before, struct span meant, const char *after,
                    struct error *error)
{
    enum { SHORT = 40 };
    if (text.length <= SHORT && !strchr(QUOTE(meant), '\\')) /* it is all printable */
        error_set(error, ERROR_SYNTAX,
                  "w is %s, which is not a number and has no d: did you mean %s%.*s%s?",
                  QUOTE(text), before, (int)meant.length, meant.bytes, after);
}

/* Replaces the error by a suggestion if the word looks like dice that lack their d: 1..6, 2..6, 6+2
 * or {1,2}. */
static void suggest_dice(struct span text, struct error *error)
{
    struct span rest = text;
    uint64_t first;
    bool has_number = take_digits(&first, &rest);
    bool is_range = has_number && span_take(&rest, "..");
    if (is_range && first == 1)
        suggest(text, "d", rest, "", error);
    else if (is_range)
        suggest(text, "d{", text, "}", error);
    else if (has_number ? span_take(&rest, "+") || span_take(&rest, "-") : span_take(&rest, "{"))
        suggest(text, "d", text, "", error);
}

/* A die with a written game in it is read later, as inner_games.h says. Until then d2>1 stands in
 * for it, because every verb and every rule takes that die. */
static bool leave_unread(struct die *die)
{
    die->is_unread = true;
    die->expression = expression_new((struct expression){&comparison, .sides = ABOVE},
                                     expression_of_faces(1, 2), expression_of_faces(1, 1));
    return true;
}

static bool read_dice(struct reader *reader)
{
    struct die *die = reader->die;
    if (!die->solver && count_games(reader->whole) > 0)
        return leave_unread(die);
    const struct expression *expression = die->expression = read_expression(reader);
    if (!expression || (reader->rest.length > 0 && !unexpected(reader, "an operator")))
        return false;
    if (expression_is_run(expression) && !die_has_special_faces(die) &&
        expression->range.least == 1 && expression->range.most <= (double)MAX_PLAIN_FACES)
        die->plain = (uint64_t)expression->range.most;
    return true;
}

/* In other tools d6!>4 explodes on more faces. */
static bool check_explosion(struct reader *reader)
{
    return !(reader->die->doubts & DOUBT_EXPLOSION_COMPARED) ||
           reader->die->expression->operation != &comparison ||
           ill_formed(reader,
                      "is other tools' notation for exploding on several faces: write d6x>4 "
                      "for that, or (d6!)>4 to compare the sum");
}

/* Checks the limits on a game's faces. The range may be wider than the faces, so whether one is
 * negative is checked only once the die has been worked out. */
static bool check_game_faces(struct reader *reader)
{
    const struct die *die = reader->die;
    struct range range = die->expression->range;
    if ((die_has_special_faces(die) ? (double)die->least_number : range.least) < -MAX_FACE)
        return out_of_range(reader, "has a negative face below -10000, the least in a game");
    return isinf(range.most) || range.most <= MAX_FACE ||
           out_of_range(reader, "has a face above 10000, the most in a game for any die but a "
                                "plain dW");
}

/* MEAN 3 +2d6 is more likely one sum than a threshold and a die. */
static bool check_game_start(struct reader *reader)
{
    return reader->whole.bytes[0] != '+' ||
           ill_formed(reader,
                      "starts with +: leave that out, or for a sum put a space on both sides "
                      "of it or on neither");
}

/* A plain die such as 6 or d6 is so common that it is read without building an expression. */
static bool take_plain(struct die *die, struct span text)
{
    uint64_t faces;
    span_take(&text, "d");
    if (!read_short(&faces, text) || faces > MAX_PLAIN_FACES)
        return false;
    die->plain = faces;
    return true;
}

static bool read_word(struct reader *reader)
{
    static const struct bounds plain = {"w", 1, MAX_PLAIN_FACES, "1 to 10^9", false};
    struct span text = reader->whole;
    if (take_plain(reader->die, text))
        return true;
    if (looks_like_dice(text))
        return read_dice(reader);
    if (parse_number(&reader->die->plain, text, &plain, reader->error))
        return true;
    if (reader->error->code == ERROR_SYNTAX)
        suggest_dice(text, reader->error);
    return false;
}

bool parse_die(struct die *die, struct span text, struct error *error)
{
    struct reader reader = {text, text, .error = error, .die = die};
    return read_word(&reader);
}

bool parse_thrown_die(struct die *die, struct span text, struct error *error)
{
    struct reader reader = {text, text, .error = error, .die = die};
    return read_word(&reader) && check_explosion(&reader);
}

bool parse_game_die(struct die *die, struct span text, struct error *error)
{
    struct reader reader = {text, text, .error = error, .die = die};
    return read_word(&reader) && check_game_start(&reader) &&
           (die->plain || (check_explosion(&reader) && check_game_faces(&reader)));
}
