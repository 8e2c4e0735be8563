#include "query/advice.h"

#include "base/alloc.h"
#include "base/integer.h"
#include "query/notation/notation.h"
#include "query/slots.h"

#include <stdio.h>

/* Words that are not in the language, separated by spaces, and the hint for them. A line with
 * several such words gets the hint that comes first here. */
static const struct {
    const char *words, *hint;
} HINTS[] = {
    {"advantage adv", "for advantage write 2d20kh1, the higher of two d20"},
    {"disadvantage disadv dis", "for disadvantage write 2d20kl1, the lower of two d20"},
    {"drop keep highest lowest best worst",
     "write 4d6dl1 to drop the lowest die, or 4d6kh3 to keep the three highest"},
    {"explode exploding explodes", "write '3d6!' for dice that explode on their top face"},
    {"reroll rerolls rerolling",
     "write 2d6ro1 to reroll each 1 once, or 2d6rr1 to reroll until no 1 is left"},
    {"successes success", "write '5d10cs>=8' to count the dice that show 8 or more"},
    {"crit crits critical", "HELP CRIT shows an attack with critical hits"},
    {"coin coins flip flips heads",
     "a coin is d{0,1}, so PROB '10d{0,1}>=7' asks for 7 heads in 10"},
    {"between", "ask for a range of outcomes as in PROB 'game{3d6 in {8..12}}'"},
    {"and or not", "join conditions in a written game, as in PROB 'game{2d6>7 and d6>3}'"},
    {"vs versus against", "compare two throws as in PROB '2d6>3d4'"},
    {"at least most", "write ATLEAST 3d6 or CDF 3d6 for a table, or PROB '3d6>=15' for one chance"},
    {"until target goal threshold reach sides faces",
     "give the total to reach and then the die, as in MEAN 100 d6 of=draws, or name them k= and "
     "w="},
    {"players player",
     "RACE has two players, and w2=, k2= and start2= describe the second; for more, see HELP GAME"},
    {"plus minus times", "write + - and *, as in MEAN '2*d6+3'"},
    {"mode likeliest", "MAX DIST 3d6 gives the likeliest outcomes"},
    {"min max minimum maximum", "write 2d6min2 to bound each die, or max(2d6,4) to bound the sum; "
                                "DIST 2d6 lists all outcomes"},
    {"odds", "ask for the chance, as in PROB 'd20>=15'"},
    {"output roll /roll /r !roll !r",
     "that is other tools' notation, and here DIST 3d6 lists the chances of a throw"},
    {"simulate sample trials runs iterations seed",
     "answers are exact and nothing is sampled, so just ask, as in MEAN 3d6 or DIST 3d6"},
    {"precision decimals places round",
     "write digits=3 for decimal places, or sig=3 for significant digits"},
    {"fraction rational --exact", "write EXACT for a fraction, as in EXACT MEAN 3d6"},
    {"percent percentage", "a chance runs from 0 to 1; for a percentage write MEAN '100*(2d6>=7)'"},
    {"plot chart graph format json csv svg markdown",
     "the style of a reply is an option of the command, as in "
     "new21 --plot dist 3d6; new21 --help lists them"},
    {"the a with of for is", "leave it out, as in MEAN 3d6"},
};

static bool is_listed(struct span word, const char *words)
{
    for (struct span rest = span_of(words); rest.length > 0;)
        if (spans_match(span_split(&rest, ' '), word))
            return true;
    return false;
}

bool is_near_miss(struct span typed, struct span word)
{
    enum { SHORTEST = 3 }; /* Any shorter word is near too many others. */
    size_t shorter = lesser(typed.length, word.length), same = 0;
    while (same < shorter && lower_case(typed.bytes[same]) == lower_case(word.bytes[same]))
        same++;
    if (shorter < SHORTEST || same == shorter)
        return shorter >= SHORTEST;
    struct span a = span_after(typed, same), b = span_after(word, same);
    bool swapped = shorter > same + 1 && lower_case(a.bytes[0]) == lower_case(b.bytes[1]) &&
                   lower_case(a.bytes[1]) == lower_case(b.bytes[0]);
    return spans_match(span_after(a, 1), b) || spans_match(a, span_after(b, 1)) ||
           spans_match(span_after(a, 1 + swapped), span_after(b, 1 + swapped));
}

struct advice advice_on(struct span typed, struct span meant, const char *otherwise)
{
    struct advice advice;
    size_t i = 0;
    while (i < COUNT_OF(HINTS) && !is_listed(typed, HINTS[i].words))
        i++;
    if (i == COUNT_OF(HINTS) && meant.length > 0)
        snprintf(advice.string, sizeof advice.string, "did you mean %.*s?", (int)meant.length,
                 meant.bytes);
    else
        snprintf(advice.string, sizeof advice.string, "%s",
                 i < COUNT_OF(HINTS) ? HINTS[i].hint : otherwise);
    return advice;
}

static bool has_text(struct span text, const char *part)
{
    return memmem(text.bytes, text.length, part, strlen(part));
}

/* 2d6 => 7 is cut into the name 2d6 and a value that starts with >. */
static bool has_reversed_comparison(struct word word)
{
    return word.name.length ? looks_like_dice(word.name) && is_one_of(word.value.bytes[0], "<>")
                            : has_text(word.value, "=>") || has_text(word.value, "=<");
}

static bool has_loose_operator(const struct words *words, size_t index)
{
    static const char operators[] = "+-*/<>=";
    struct span text = words->at[index].value;
    bool follows_die = index > 0 && looks_like_dice(words->at[index - 1].value) &&
                       !words->at[index - 1].name.length;
    return (follows_die && is_one_of(text.bytes[0], operators)) ||
           (index + 1 < words->count && is_one_of(text.bytes[text.length - 1], operators));
}

/* Fails if the word at this index is wrong in a way that is known. */
static bool check_word(const struct words *words, size_t index, struct error *error)
{
    struct span text = words->at[index].value;
    enum subject subject;
    if (has_reversed_comparison(words->at[index]))
        return FAIL(error, ERROR_SYNTAX, "the = comes second in a comparison: write >= or <=");
    if (words->at[index].name.length || text.length == 0)
        return true;
    if (has_loose_operator(words, index))
        return FAIL(error, ERROR_SYNTAX,
                    "%s is a word of its own: put a space on both sides of an operator or on "
                    "neither, as in 2d6+3 or '2d6 >= 7'",
                    QUOTE(text));
    if (subject_named(&subject, text))
        return FAIL(error, ERROR_SYNTAX, "%s needs its name: write of=%s", QUOTE(text),
                    subject_names[subject]);
    const struct keyword *keyword = text.length > 1 ? keyword_named(text) : NULL;
    return !keyword ||
           FAIL(error, ERROR_SYNTAX, "%s needs an = before its value: HELP %s has an example",
                QUOTE(text), keyword->name);
}

void blame_stray_word(const struct words *words, size_t first, struct error *error)
{
    /* What follows a written game may be a piece of it, and its own error says more. */
    for (size_t i = first; i < words->count; i++)
        if (count_games(words->at[i].value) > 0)
            return;
    for (size_t hint = 0; hint < COUNT_OF(HINTS); hint++) {
        for (const struct word *word = words->at + first; word < words->at + words->count; word++) {
            if (word->name.length == 0 && is_listed(word->value, HINTS[hint].words)) {
                error_set(error, ERROR_SYNTAX, "unexpected word %s: %s", QUOTE(word->value),
                          HINTS[hint].hint);
                return;
            }
        }
    }
    for (size_t i = first; i < words->count && check_word(words, i, error); i++)
        continue;
}
