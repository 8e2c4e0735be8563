#include "query/notation.h"

#include "query/number.h"
#include "query/words.h"

#define MAX_WEIGHT UINT64_C(1000000000000000000)

struct reader {
    struct span whole, rest;
    struct die *die;
    uint64_t dice; /* so far */
    struct fault *fault;
};

static bool unexpected(struct reader *reader, const char *wanted)
{
    return FAIL(reader->fault, FAULT_SYNTAX,
                "the die %s needs %s at %s: write it like d10, 2d6+1 or d{1..9,10:4}",
                QUOTE(reader->whole), wanted,
                reader->rest.length ? QUOTE(reader->rest) : "its end");
}

static bool out_of_range(struct reader *reader, const char *why)
{
    return FAIL(reader->fault, FAULT_RANGE, "the die %s %s", QUOTE(reader->whole), why);
}

static bool face_too_large(struct reader *reader)
{
    return out_of_range(reader, "has a face above 10000, the most for any die but a plain dW");
}

static void skip_blanks(struct reader *reader)
{
    while (span_take(&reader->rest, " ") || span_take(&reader->rest, "\t"))
        continue;
}

static bool read_whole(struct reader *reader, uint64_t *number, const char *what)
{
    skip_blanks(reader);
    if (span_take(&reader->rest, "-"))
        return out_of_range(reader, "has a negative number: faces and weights run from 0 up");
    if (!check_leading_zero(reader->rest, reader->fault))
        return false;
    if (!take_digits(number, &reader->rest))
        return unexpected(reader, what);
    skip_blanks(reader);
    return true;
}

static bool read_faces(struct reader *reader, struct dice *dice)
{
    struct faces faces = {.weight = 1};
    if (!read_whole(reader, &faces.first, "a face"))
        return false;
    faces.last = faces.first;
    if (span_take(&reader->rest, "..") && !read_whole(reader, &faces.last, "a last face"))
        return false;
    if (span_take(&reader->rest, ":") && !read_whole(reader, &faces.weight, "a weight"))
        return false;

    if (faces.last < faces.first)
        return out_of_range(reader, "has a range of faces that runs backward");
    if (faces.last > MAX_FACE)
        return face_too_large(reader);
    if (faces.weight > MAX_WEIGHT)
        return out_of_range(reader, "has a weight above 10^18");
    if (faces.weight > 0)
        dice_add_faces(dice, faces);
    return true;
}

static bool read_list(struct reader *reader, struct dice *dice)
{
    do {
        if (!read_faces(reader, dice))
            return false;
    } while (span_take(&reader->rest, ",") || span_take(&reader->rest, ";"));
    if (!span_take(&reader->rest, "}"))
        return unexpected(reader, "a comma or a closing brace");
    return dice->length > 0 || out_of_range(reader, "has no face with a weight above 0");
}

static bool read_dice(struct reader *reader, uint64_t count)
{
    if (count == 0)
        return out_of_range(reader, "has a count of 0 dice: a count is at least 1");
    if (count > MAX_DICE - reader->dice)
        return out_of_range(reader, "is a sum of more than 1000 dice");
    reader->dice += count;
    if (span_take(&reader->rest, "{"))
        return read_list(reader, die_add_term(reader->die, count));

    uint64_t faces;
    if (!read_whole(reader, &faces, "a number of faces"))
        return false;
    if (faces == 0)
        return out_of_range(reader, "has no faces: it needs at least 1");
    if (reader->dice == 1 && reader->rest.length == 0 && reader->die->constant == 0) {
        reader->die->plain = faces;
        return faces <= MAX_PLAIN_FACES || out_of_range(reader, "has more than 10^9 faces");
    }
    if (faces > MAX_FACE)
        return face_too_large(reader);
    dice_add_faces(die_add_term(reader->die, count), (struct faces){1, faces, 1});
    return true;
}

static bool read_term(struct reader *reader, bool minus)
{
    uint64_t number = 1;
    if (!span_take(&reader->rest, "d")) {
        if (!read_whole(reader, &number, "a die or a number"))
            return false;
        if (!span_take(&reader->rest, "d")) {
            if (number > MAX_FACE * MAX_DICE)
                return out_of_range(reader,
                                    "has a constant that takes its faces out of 0 to 10000");
            reader->die->constant += minus ? -(int64_t)number : (int64_t)number;
            return true;
        }
    }
    if (minus)
        return FAIL(reader->fault, FAULT_SYNTAX,
                    "the die %s takes dice away: only a constant can be subtracted, as in d10-1",
                    QUOTE(reader->whole));
    return read_dice(reader, number);
}

static bool read_sum(struct reader *reader)
{
    bool minus = span_take(&reader->rest, "-");
    do {
        if (!read_term(reader, minus))
            return false;
        minus = span_take(&reader->rest, "-");
    } while (minus || span_take(&reader->rest, "+"));
    if (reader->rest.length > 0)
        return unexpected(reader, "+ or -");

    const struct die *die = reader->die;
    if (die_least(die) < 0)
        return out_of_range(reader, "has a negative face: faces run from 0 up");
    if (die_most(die) == 0)
        return out_of_range(reader, "has no face above 0, so play would never end");
    return die->plain || die_most(die) <= (int64_t)MAX_FACE || face_too_large(reader);
}

bool looks_like_dice(struct span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == 'd' || text.bytes[i] == 'D')
            return true;
    return false;
}

/* What was probably meant by a word that is neither a number nor dice. */
static void suggest_dice(struct span text, struct fault *fault)
{
    enum { SHORT = 40 };
    struct span rest = text;
    uint64_t first;
    if (text.length > SHORT || (text.bytes[0] != '{' && !take_digits(&first, &rest)))
        return;
    const char *before = "d";
    const char *after = "";
    struct span meant = text;
    if (text.bytes[0] != '{' && span_take(&rest, "..")) {
        meant = first == 1 ? rest : text;
        before = first == 1 ? "d" : "d{";
        after = first == 1 ? "" : "}";
    } else if (text.bytes[0] != '{' && !span_take(&rest, "+") && !span_take(&rest, "-")) {
        return;
    }
    if (!memchr(meant.bytes, '\t', meant.length))
        fault_set(fault, FAULT_SYNTAX,
                  "w is %s, which is no number and has no d: did you mean %s%.*s%s?", QUOTE(text),
                  before, (int)meant.length, meant.bytes, after);
}

bool parse_die(struct die *die, struct span text, struct fault *fault)
{
    static const struct bounds plain = {"w", 1, MAX_PLAIN_FACES, "1 to 10^9", false};
    if (looks_like_dice(text))
        return read_sum(&(struct reader){text, text, die, 0, fault});
    if (parse_number(&die->plain, text, &plain, fault))
        return true;
    if (fault->code == FAULT_SYNTAX)
        suggest_dice(text, fault);
    return false;
}
