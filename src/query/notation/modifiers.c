#include "query/notation/modifiers.h"

#include "base/alloc.h"

/* Reads a whole number, which may have a sign. If there is none, the die is said to need `what`. */
static bool read_face(struct reader *reader, int64_t *face, const char *what)
{
    bool minus = span_take(&reader->rest, "-");
    if (!minus)
        span_take(&reader->rest, "+");
    uint64_t size = 0;
    if (!read_whole(reader, &size, what) ||
        !((double)size <= MAX_VALUE || out_of_range(reader, "has a value past 10^15")))
        return false;
    *face = minus ? -(int64_t)size : (int64_t)size;
    return true;
}

static bool read_reroll(struct reader *reader, struct expression *reroll)
{
    if (!span_take(&reader->rest, "r"))
        return true;
    bool once = span_take(&reader->rest, "o");
    if (!once && !span_take(&reader->rest, "r"))
        return ill_formed(reader, "has a bare r, which other tools read in two ways: write ro to "
                                  "throw again once, or rr to throw until it stands");
    unsigned sides = take_relation(reader);
    doubt_if(reader, sides == BELOW || sides == ABOVE, DOUBT_STRICT_REROLL);
    *reroll =
        (struct expression){once ? &reroll_once : &reroll_always, .sides = sides ? sides : EQUAL};
    return read_face(reader, &reroll->pivot, "a face to throw again");
}

static bool read_bangs(struct reader *reader, struct modifiers *modifiers)
{
    struct reader after = *reader;
    span_take(&after.rest, "!");
    modifiers->spelling = span_take(&after.rest, "!") ? TWO_BANGS : ONE_BANG;
    struct span rest = after.rest;
    if (starts_with_one_of(&after, "!op0123456789") ||
        (span_take(&rest, "=") && !span_take(&rest, "=")))
        return unexpected(reader, "an operator");
    reader->rest = after.rest;
    doubt_if(reader, starts_with_one_of(reader, "<>"), DOUBT_EXPLOSION_COMPARED);
    return true;
}

/* The condition after x or xo, if there is one. */
static bool read_x(struct reader *reader, struct expression *exploding)
{
    bool once = span_take(&reader->rest, "o");
    exploding->operation = once ? &single_explosion : &explosion;
    bool has_number = starts_with_one_of(reader, "0123456789");
    if (has_number && !once)
        return ill_formed(reader, "has x and a number, which other tools read in two ways: write "
                                  "5d4*10 for a product, or 5d10x=10 to explode on a 10");
    unsigned sides = take_relation(reader);
    exploding->sides = sides ? sides : EQUAL;
    if ((sides || has_number) && !read_face(reader, &exploding->pivot, "a face to explode on"))
        return false;
    return !has_number || !starts_with_one_of(reader, "<>=") ||
           ill_formed(reader, "has a number between xo and a comparison, which limits the "
                              "explosions in other tools: to compare the sum, write (6d10xo10)>30");
}

/* With no condition, a die explodes on its top face. */
static bool read_explosion(struct reader *reader, struct modifiers *modifiers, struct range faces)
{
    if (!starts_with_one_of(reader, "!x"))
        return true;
    modifiers->explosion = (struct expression){&explosion, .sides = EQUAL,
                                               .pivot = (int64_t)fmin(faces.most, MAX_VALUE)};
    if (!span_take(&reader->rest, "x"))
        return read_bangs(reader, modifiers);
    modifiers->spelling = LETTER_X;
    return read_x(reader, &modifiers->explosion);
}

/* Reads min and max, in either order, unless that bound is set already. */
static bool read_bounds(struct reader *reader, struct range *bounds)
{
    for (;;) {
        double *bound = isinf(bounds->least) && span_take(&reader->rest, "min")  ? &bounds->least
                        : isinf(bounds->most) && span_take(&reader->rest, "max") ? &bounds->most
                                                                                 : NULL;
        int64_t face;
        if (!bound)
            return bounds->least <= bounds->most || out_of_range(reader, "has a min above its max");
        if (!read_face(reader, &face, "a bound for each die"))
            return false;
        *bound = (double)face;
    }
}

static bool read_keep(struct reader *reader, struct modifiers *modifiers)
{
    static const struct {
        const char *token;
        bool drops, lowest;
    } ways[] = {
        {"kh", false, false}, {"kl", false, true}, {"k", false, false},
        {"dl", true, false},  {"dh", true, true},
    };
    size_t i = 0;
    while (i < COUNT_OF(ways) && !span_take(&reader->rest, ways[i].token))
        i++;
    if (i == COUNT_OF(ways))
        return true;
    if (modifiers->spelling == ONE_BANG || modifiers->spelling == LETTER_X)
        return ill_formed(reader, "keeps some exploding dice, and other tools may keep each extra "
                                  "die on its own: to add up each die first, write 4d6!!kh3 or "
                                  "4d(d6x>=5)kh3");
    doubt_if(reader, !ways[i].token[1] && starts_with_one_of(reader, "<>="), DOUBT_KEEP_COMPARED);
    uint64_t number = 1;
    if (starts_with_one_of(reader, "0123456789") && !read_whole(reader, &number, "a number"))
        return false;
    if (number > modifiers->count)
        return out_of_range(reader, "keeps or drops more dice than it throws");
    modifiers->has_keep = true;
    modifiers->kept = ways[i].drops ? modifiers->count - number : number;
    modifiers->keeps_lowest = ways[i].lowest;
    return modifiers->kept > 0 || out_of_range(reader, "keeps no dice");
}

static bool read_success(struct reader *reader, struct scoring *scoring)
{
    if (!span_take(&reader->rest, "cs"))
        return true;
    scoring->sides = take_relation(reader);
    if (!scoring->sides)
        return ill_formed(reader, "has cs with no comparison, which other tools read in several "
                                  "ways: to count successes, write 5d10cs>=8 or 5d10cs=10");
    return read_face(reader, &scoring->pivot, "a face to compare each die with");
}

/* Modifiers that are stacked or in another order mean different things in different tools. */
static bool check_end(struct reader *reader)
{
    static const char *const starts[] = {"r", "x", "min", "max", "k", "dl", "dh", "cs"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        struct span rest = reader->rest;
        if (span_take(&rest, starts[i]))
            return ill_formed(reader, "has modifiers in a number or an order that only other tools "
                                      "take: here the order is reroll, explosion, min and max, "
                                      "keep or drop, cs, as in 4d6ro<=2kh3");
    }
    return true;
}

static bool check_combination(struct reader *reader, const struct modifiers *modifiers)
{
    enum spelling spelling = modifiers->spelling;
    struct scoring scoring = modifiers->scoring;
    bool has_bound = isfinite(scoring.bounds.least) || isfinite(scoring.bounds.most);
    if (spelling == LETTER_X && modifiers->reroll.operation)
        return ill_formed(reader, "has a reroll and an x, and other tools differ on whether the "
                                  "extra dice are rerolled: to reroll them, write 2d(d6rr1)x");
    if (has_bound && (spelling == ONE_BANG || spelling == TWO_BANGS))
        return ill_formed(reader,
                          "bounds a die with !, which other tools read in two ways: write "
                          "4d6xmin3 to bound each throw, or 4d(d6!)min3 to bound their sum");
    if (scoring.sides && spelling == ONE_BANG)
        return ill_formed(reader,
                          "has ! and cs, which other tools read in two ways: write "
                          "5d10xcs>=8 to count each throw, or 5d10!!cs>=8 to add them first");
    if (scoring.sides && has_bound)
        return ill_formed(reader, "has cs with min or max, which other tools read in two ways: to "
                                  "count the bounded dice, write 4d(d6min3)cs>=3");
    return scoring.sides != EQUAL || modifiers->kept == modifiers->count ||
           out_of_range(reader, "counts one face among the dice that it keeps, which new21 cannot "
                                "work out: compare with >= or <=, as in 4d6kh3cs>=6");
}

/* A bound does not change the order of the dice, so it may stand on either side of a keep. */
bool read_modifiers(struct reader *reader, struct modifiers *modifiers, struct range faces)
{
    struct scoring *scoring = &modifiers->scoring;
    scoring->bounds = ALL_VALUES;
    modifiers->kept = modifiers->count;
    return read_reroll(reader, &modifiers->reroll) && read_explosion(reader, modifiers, faces) &&
           read_bounds(reader, &scoring->bounds) && read_keep(reader, modifiers) &&
           read_bounds(reader, &scoring->bounds) && read_success(reader, scoring) &&
           check_end(reader) && check_combination(reader, modifiers);
}
