#include "query/help.h"

#include "base/alloc.h"
#include "query/verbs.h"

#include <strings.h>

enum { LINE_WIDTH = 79 };

/* What is no verb. Its words are separated by spaces. Those with an = are arguments, as they are
 * typed, and HELP knows both sides of it. */
struct topic {
    const char *words, *text, *example;
};

static const struct topic TOPICS[] = {
    {"dice w= die= maxPts= d d% dF",
     "w is the die, which may also be named die= or maxPts=. Each die in it is\n"
     "thrown on its own. Quotes keep a shell from reading it.\n"
     "10 or d10        the faces 1 to 10; d% is d100, and dF has -1, 0 and 1\n"
     "2d6+1, 9d4-6d6   sums, and * / min() max(): HELP operators\n"
     "d20+5>=15        1 if it holds, and else 0: HELP compare\n"
     "d{1..9,10:4}     these faces, where 10 has the weight 4: HELP faces\n"
     "4d6kh3, 4d6dl1   keep or drop the highest or the lowest: HELP keep\n"
     "2d6ro<=2, d6rr1  throw again once, or until it stands: HELP reroll\n"
     "d6!              throw again and add on the top face: HELP explode\n"
     "10d(d10>=8)      ten throws of what is in the brackets\n"
     "With no k, a verb describes one throw: HELP throw\n",
     "PROB 21 17 'd{1..9,10:4}'"},
    {"operators + - * /",
     "+ - * / and brackets are as usual, and / rounds down. min(a,b) and max(a,b)\n"
     "take two or more. An operator has a space on both sides or on neither.\n",
     "MEAN 'max(d6 - 2, 1) * 10'"},
    {"compare < <= > >= ==",
     "< <= > >= and == give 1 or 0, and are looser than +. They read the sum, so\n"
     "10d10>=8 is always 1; 10d(d10>=8) counts the dice that show 8 or more.\n",
     "WITHIN 5 30 '(d20+5>=15)*(d8+4)'"},
    {"faces weights",
     "d{1,2,2,5} and d{-1..9} list faces, and :4 after one is its weight. A weight\n"
     "may be a chance, as :0.35, :35% or :1/3; then all must add up to 1. In a range\n"
     "each face has that weight, and a face that is dice has it as a whole.\n",
     "MEAN 30 'd{0:35%,d8+4:65%}' of=draws"},
    {"keep drop kh kl dh dl",
     "4d6kh3 or 4d6k3 keeps the highest three, and kl the lowest. dh and dl drop\n"
     "them. No number means 1, so 2d20kh is advantage and 2d20kl disadvantage.\n",
     "DIST 4d6dl1"},
    {"reroll ro rr",
     "2d6ro<=2 throws each die that shows 2 or less once more, and the second throw\n"
     "stands. rr throws until it shows something else. ro1 is ro==1; < is strict.\n",
     "MEAN '2d6ro<=2'"},
    {"explode !",
     "In d6! a die that shows its top face is thrown again and added, without end.\n"
     "It is never cut off: a DIST needs upto=, and what cannot be had exactly is an\n"
     "error. 4d(d6!)kh3 keeps the best three such sums.\n",
     "PROB 'max(d8!,d6!)>=12'"},
    {"throw",
     "With a die that has a d and no k, DIST, MEAN, VAR, SD, MEDIAN and QUANTILE\n"
     "describe one throw, faces of 0 and below included. PROB with nothing but a\n"
     "comparison is the chance that it holds.\n",
     "PROB '9d4>6d6'"},
    {"k= over=",
     "Play goes on while the total is below k. over=12 is k=13. In a die, k keeps the\n"
     "highest: HELP keep\n",
     "MEAN over=12 6 of=draws"},
    {"n= x= m= q=",
     "n is the largest total that is not bust, x the total to HIT, m a number of\n"
     "draws and q a QUANTILE's chance. Arguments come in order or by name. Whole\n"
     "numbers are written 1000000, 1_000_000, 1e6 or 10^6.\n",
     "PROB n=21 k=17 w=10"},
    {"range ..",
     "One of n, k, x, m, start, k2 and start2 may be a range a..b, except in DIST.\n"
     "The reply is a table, of which MAX and MIN pick rows.\n",
     "BUST 21 12..21 10"},
    {"inf", "As HIT's x, or as k with of=overshoot or of=last, inf asks for the limit.\n",
     "EXACT HIT inf 6"},
    {"start=", "Play begins at this total. From k on there is no draw.\n",
     "PROB 21 17 10 start=12..16"},
    {"of= of=total of=overshoot of=draws of=last",
     "The outcome that DIST, MEAN, VAR, SD, MEDIAN and QUANTILE describe: of=total is\n"
     "the final total (the default), of=overshoot is that less k, of=draws counts the\n"
     "draws and of=last is the last of them.\n",
     "DIST 10 6 of=draws"},
    {"rules board",
     "A move is: add the draw, apply floor=, apply finish=, follow any jump=, and see\n"
     "whether play is over, from k on, by stop= or by ruin=. ace= is for blackjack.\n"
     "A die may have the faces lose and reset. HELP takes each of these.\n",
     "MEAN 20 6 finish=exact 'jump={3:11,17:4}' of=draws"},
    {"finish= finish=past finish=exact finish=bounce finish=restart finish=wrap",
     "What passing k does. finish=past ends play, and is the default. With\n"
     "finish=exact the draw is wasted, finish=bounce walks the excess back, and\n"
     "finish=restart sets the total to 0. finish=wrap is a ring of the totals 1 to k.\n",
     "MEAN 100 6 finish=bounce of=draws"},
    {"jump=",
     "In jump={4:14,30..33:0} the first total of a pair leads to the second, at no\n"
     "draw. Jumps chain, and apply to the start too. HIT counts both of their ends.\n",
     "HIT 14 6 k=20 'jump={4:14,17:7}'"},
    {"stop=", "Play also ends on these totals.\n", "DIST 10 6 'stop={2,4..5}'"},
    {"floor= ruin=",
     "A draw takes the total no lower than floor=, and play also ends at or below\n"
     "ruin=. A die with a negative face needs one of them, or finish=wrap.\n",
     "HIT 40 'd{-1:20,1:18}' start=20 ruin=0"},
    {"ace= ace=11 soft=",
     "With ace=11, once a face 1 is drawn the total counts 10 more while that is 21\n"
     "or less. start=1 is an ace. soft= is the threshold for such a total, or else k.\n",
     "BUST 21 17 'd{1..9,10:4}' ace=11 soft=18"},
    {"lose reset",
     "Faces that set the total to 0. After lose play is over, and after reset it goes\n"
     "on. They count as a draw, and stand only in a list that is the whole die.\n",
     "MAX MEAN 1..50 'd{2..6,lose}'"},
    {"w2= k2= start2=",
     "The second player's die, threshold and start in a RACE. They default to the\n"
     "first player's die and k, and to 0.\n",
     "RACE 20 6 w2=8 start=5"},
    {"upto=",
     "DIST lists only the outcomes up to this, so it has a table where they have no\nend.\n",
     "DIST 'd6!' upto=20"},
    {"digits=", "A decimal with this many places, from 0 to 10^6, rounded to nearest.\n",
     "PROB 21 17 10 digits=30"},
    {"sig=",
     "A decimal with this many significant digits, from 1 to 10^6, however small the\n"
     "value is. Only what is exactly 0 is 0.\n",
     "WITHIN 1000 6000 6 sig=4"},
    {"mod=",
     "The numerator times the inverse of the denominator, modulo a number from 2 to\n"
     "2^63-1 that shares no factor with the die's total weight.\n",
     "HIT 1e18 6 mod=1e9+7"},
    {"as= as=latex as=hex as=lean as=coq",
     "as=latex writes the fraction as \\frac{3}{5}, and as=hex as 0x3/0x5. After\n"
     "PROOF, as=lean, as=coq or as=latex is the language of the proof.\n",
     "PROB 6 1 10 as=latex"},
    {"method= method=auto method=window",
     "method=window answers one PROB or BUST by the plain recurrence, as a reference.\n"
     "Its double carries rounding error. method=auto is the default.\n",
     "PROB 21 17 10 method=window"},
    {"timeout=",
     "Seconds, from 0.001. Any request may have it, and where it is below the time\n"
     "limit it takes its place.\n",
     "EXACT HIT 1000 6 timeout=2.5"},
};

static bool is_argument(struct span listed)
{
    return listed.bytes[0] >= 'a' && memchr(listed.bytes, '=', listed.length);
}

static bool is_same(struct span a, struct span b)
{
    return a.length == b.length && strncasecmp(a.bytes, b.bytes, a.length) == 0;
}

/* Whether it is the word, or either side of its =. */
static bool is_named(struct span listed, struct span word)
{
    if (!is_argument(listed))
        return is_same(listed, word);
    struct span name = span_split(&listed, '=');
    return is_same(name, word) || is_same(listed, word);
}

static const struct topic *topic_named(struct span word)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++)
        for (struct span rest = span_of(TOPICS[i].words); rest.length > 0;)
            if (is_named(span_split(&rest, ' '), word))
                return &TOPICS[i];
    return NULL;
}

bool help_knows(struct span word)
{
    return span_is(word, "words") || verb_named(word) || topic_named(word);
}

static void write_usage(struct text *out, const struct verb_entry *entry)
{
    text_printf(out, "%-8s %-7s %s\n", entry->name, entry->usage, entry->summary);
}

static void write_overview(struct text *out)
{
    text_puts(out, "The total starts at 0. While it is below k, the die w is drawn and added.\n");
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        if (opens_question(entry))
            write_usage(out, entry);
    text_puts(out,
              "Add start=, digits=, mod=, of= or a range a..b. See HELP DICE, RULES or WORDS.\n"
              "  PROB 21 17 10              # draw 1 to 10 until 17: no more than 21?\n"
              "  EXACT HIT 14 6             # roll a die: is the sum ever 14?\n"
              "  MEAN over=12 6 of=draws    # how many rolls to exceed 12?\n"
              "  DIST 4d6kh3                # with no k: one throw, keeping the best three\n");
}

/* Rows of words, each under the name of their kind. */
struct listing {
    struct text *out;
    const char *kind;
    size_t width; /* of the row so far */
};

static void list_word(struct listing *listing, struct span word)
{
    if (listing->width + 1 + word.length > LINE_WIDTH) {
        text_puts(listing->out, "\n");
        listing->width = 0;
    }
    size_t start = listing->out->length;
    text_printf(listing->out, "%s %.*s", listing->width ? "" : listing->kind, (int)word.length,
                word.bytes);
    listing->width += listing->out->length - start;
}

static void list_topics(struct listing listing, bool arguments)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        for (struct span rest = span_of(TOPICS[i].words); rest.length > 0;) {
            struct span word = span_split(&rest, ' ');
            if (is_argument(word) == arguments)
                list_word(&listing, word);
        }
    }
    text_puts(listing.out, "\n");
}

static void write_words(struct text *out)
{
    struct listing verbs = {out, .kind = "verbs:"};
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        list_word(&verbs, span_of(entry->name));
    text_puts(out, "\n");
    list_topics((struct listing){out, .kind = "arguments:"}, true);
    list_topics((struct listing){out, .kind = "topics:"}, false);
}

void write_help(struct text *out, struct span word)
{
    const struct verb_entry *verb = verb_named(word);
    const struct topic *topic = word.length > 0 ? topic_named(word) : NULL;
    if (verb)
        write_usage(out, verb);
    if (verb || topic)
        text_printf(out, "%sFor example:\n  %s\n", verb ? verb->details : topic->text,
                    verb ? verb->example : topic->example);
    else
        (word.length > 0 ? write_words : write_overview)(out);
}
