#include "query/help.h"

#include "base/alloc.h"
#include "query/advice.h"
#include "query/verbs.h"
#include "query/words.h"

enum { LINE_WIDTH = 79 };

/* The help on something other than a verb. `words` lists the words that lead to it, separated by
 * spaces. A word with an = is an argument, and HELP knows both its name and its value. */
struct topic {
    const char *words, *text, *example;
};

static const struct topic TOPICS[] = {
    {"examples",
     "A request is a verb, any numbers, and a die. Quotes keep a shell from reading\n"
     "the signs in a die. HELP ADVANTAGE, CRIT, PITY, CARDS and RULES have more.\n",
     "ATLEAST 4d6kh3                   # an ability score of at least each value\n"
     "  PROB '2d6>3d4'                   # does one throw beat another?\n"
     "  PROB '10d{0,1}>=7'               # seven heads or more in ten tosses?\n"
     "  DIST '6d10cs>=8'                 # how many of six dice show 8 or more?\n"
     "  MEAN 'd6!'                       # a 6 is thrown again and added\n"
     "  MAX DIST 3d6                     # the likeliest sums\n"
     "  MEAN '(d20+5>=15)*(d8+3)'        # the damage of an attack that may miss\n"
     "  CDF 30 d8+4 of=draws             # after how many hits are 30 points gone?\n"
     "  WITHIN 50 1 'd{1:2%,0:rest}'     # does a 2% drop come in 50 tries?\n"
     "  PERCENTILE 90 1 'd{1:2%,0:rest}' of=draws  # tries enough for 9 players in 10\n"
     "  MEAN 100 6 finish=exact 'jump={4:14,87:24}' of=draws  # a board game's length\n"
     "  RACE 30 6                        # does the first player get to 30 first?\n"
     "  BUST 21 17 'd{1..9,10:4}' ace=11 # does a blackjack dealer bust?\n"
     "  HIT 1e18 6 mod=1e9+7             # a contest's question"},
    {"advantage disadvantage",
     "Advantage is the higher of two d20, which is written 2d20kh1. Disadvantage is\n"
     "the lower, 2d20kl1.\n",
     "PROB '2d20kh1+5>=15'   # a check with advantage\n"
     "  ATLEAST 2d20kl1        # each target, with disadvantage"},
    {"crit critical",
     "A critical hit uses one throw twice: to see whether it is a 20, and whether it\n"
     "hits. So a written game gives that throw a name. Here +5 attacks armour class\n"
     "15 for d8+3, and a 20 doubles the dice. Such a game also stands as a die, so\n"
     "the second example counts the attacks that deal 59. See HELP GAME.\n",
     "MEAN 'game{r=d20; if(r==20, 2d8+3, if(r+5>=15, d8+3, 0))}'\n"
     "  MEAN 59 'game{r=d20; if(r==20, 2d8+3, if(r+5>=15, d8+3, 0))}' of=draws"},
    {"pity",
     "A pity timer makes a drop certain, or likelier, after many tries. A written\n"
     "game counts the tries. In the first example a try has the chance 2%, and the\n"
     "50th cannot fail. In the second the chance is 0.6%, and each try after the 73rd\n"
     "adds 6% to it. See HELP GAME.\n",
     "MEAN 'game{loop {n+=1; if n==50 or chance(2%) {return n}}}'\n"
     "  CDF 'game{loop {n+=1; if chance(min(0.6%+6%*max(n-73,0),1)) {return n}}}'"},
    {"cards deck",
     "In a written game, a list is a deck with so many cards of each kind, and draw()\n"
     "takes one out and gives its kind, counted from 0. This deck has 4 aces and 48\n"
     "other cards. Is there an ace in a hand of five? See HELP GAME.\n",
     "PROB 'game{c=[4,48]; for i in 1..5 {kind=draw(c)}; c[0]<4}'"},
    {"dice w= die= maxPts= d d% dF",
     "w is the die, which may also be named die= or maxPts=. Each die in it is\n"
     "thrown on its own. Quotes keep a shell from reading it.\n"
     "10 or d10        the faces 1 to 10; d% is d100, and dF has -1, 0 and 1\n"
     "2d6+1, 9d4-6d6   sums, and * / min() max(): HELP operators\n"
     "d20+5>=15        1 if it holds, and else 0: HELP compare\n"
     "d{1..9,10:4}     these faces, where 10 has the weight 4: HELP faces\n"
     "4d6kh3, 4d6dl1   keep or drop the highest or the lowest: HELP keep\n"
     "2d6ro<=2, d6rr1  throw again once, or until it stands: HELP reroll\n"
     "d6!, d10x>=9     throw again and add, on these faces: HELP explode\n"
     "4d6min2, 4d6max5 a least or a largest value for each die: HELP pool\n"
     "10d10cs>=8       the number of dice that show 8 or more: HELP pool\n"
     "3d(d6+1)         three throws of what is in the brackets: HELP pool\n"
     "With no k, a verb describes one throw: HELP throw\n",
     "PROB 21 17 'd{1..9,10:4}'"},
    {"operators + - * /",
     "+ - * / and brackets are as usual, and / rounds down. min(a,b) and max(a,b)\n"
     "take two or more arguments. Put a space on both sides of an operator, or on\n"
     "neither side.\n",
     "MEAN 'max(d6 - 2, 1) * 10'"},
    {"compare < <= > >= ==",
     "< <= > >= and == (or =) give 1 if they hold, and else 0. They bind more loosely\n"
     "than +. They compare the sum of a pool, so 10d10>=8 is always 1. To count the\n"
     "dice that show 8 or more, write 10d10cs>=8.\n",
     "WITHIN 5 30 '(d20+5>=15)*(d8+4)'"},
    {"faces weights",
     "d{1,2,2,5} and d{-1..9} list faces, and :4 after a face gives it the weight 4.\n"
     "A weight may be a chance, as in :0.35, :35% or :1/3. Then all the weights must\n"
     "add up to 1, and :rest is what the others leave. Each face of a range gets the\n"
     "weight, but they share a rest, as the values of d8+4 share any weight.\n",
     "MEAN 30 'd{d8+4:65%,0:rest}' of=draws"},
    {"keep drop kh kl dh dl",
     "4d6kh3 or 4d6k3 keeps the three highest dice, and kl keeps the lowest. dh drops\n"
     "the highest, and dl drops the lowest. The number is 1 by default, so 2d20kh is\n"
     "advantage and 2d20kl is disadvantage.\n",
     "DIST 4d6dl1"},
    {"reroll ro rr",
     "2d6ro<=2 throws each die that shows 2 or less once more, and the second throw\n"
     "stands. rr throws the die until it shows something else. ro1 means ro=1.\n"
     "< and > are strict, so ro<2 does not reroll a 2.\n",
     "MEAN '2d6ro<=2'"},
    {"explode ! !! xo",
     "In d6! a die that shows its top face is thrown again and added, without end.\n"
     "d6!! and d6x do the same. d10x>=9 explodes on 9 and 10, and xo explodes only\n"
     "once. With !! the throws add up to one die, so 4d6!!kh3 keeps the best three\n"
     "sums. With x each throw is a die of its own for cs, min and max. An explosion\n"
     "is never cut off, so DIST needs upto=.\n",
     "EXACT MEAN 'max(d8!,d6!)'"},
    {"pool cs successes",
     "4d6 adds up four dice, 0d6 is 0, and in (d4)d6 the number of dice is thrown.\n"
     "3d(d6+1) throws what is in the brackets three times. 4d6min2 counts each die as\n"
     "at least 2, and 4d6max5 as at most 5. cs and a comparison count the dice for\n"
     "which the comparison holds. Modifiers come in this order: reroll, explosion,\n"
     "min and max, keep or drop, cs.\n",
     "MEAN '5d10x>=9cs>=8'"},
    {"throw",
     "If a request has no k and its die has a d, then DIST, CDF, ATLEAST, MEAN, VAR,\n"
     "SD and the quantiles describe one throw. Its faces may be 0 or negative. PROB\n"
     "followed only by a comparison gives the chance that the comparison holds.\n",
     "PROB '9d4>6d6'"},
    {"game written",
     "game{...} spells a game out. DIST, MEAN, VAR, SD, MEDIAN and QUANTILE describe\n"
     "the whole number that it returns. PROB game{...} is the chance that this is 1,\n"
     "and PROB game{...}<=30 compares it. A ; separates the statements:\n"
     "x=d6  x+=2  x-=1  x*=2      dice are thrown once; every name starts at 0\n"
     "a,b=b,a+d6  a,b=3d6         all at once; the dice of a pool, highest first\n"
     "c=[4,4,16]  c[i]+=1         a list, counted from 0\n"
     "i=draw(c)                   a card: i has the weight c[i], which falls by 1\n"
     "if c {...} else {...}       also else if; any value but 0 is true\n"
     "while c {...}  loop {...}   also for i in 1..10 {...}, and break\n"
     "return x                    ends play, as does a value that stands last\n"
     "given c                     plays in which c is false here do not count\n"
     "x=argmax(0..2)              a player picks x for the largest mean: HELP POLICY\n"
     "A value is written with names, the notation of HELP DICE, and these:\n"
     "== != not and or            1 or 0, as is x in {7,11,20..25}\n"
     "if(c,a,b)  [a,b,c][i]       only the chosen value is worked out\n"
     "abs(x)  mod(a,b)  sum(c)    and chance(p), which is 1 with the chance p\n"
     "0.35  6%  1/3  a//b         / is exact, and // rounds down\n"
     "(n)d6  d{1..n}  d{1:p,0:rest}\n"
     "A name that only += and -= change, and that is only added into the outcome,\n"
     "is a counter and needs no bound. Every other name needs one.\n",
     "EXACT MEAN 'game{while seen<6 {seen+=d6>seen; n+=1}; n}'"},
    {"k= over=",
     "Play goes on while the total is below k. over=12 means k=13. Inside a die, k\n"
     "keeps the highest dice: HELP keep\n",
     "MEAN over=12 6 of=draws"},
    {"n= x= m= q=",
     "n is the largest total that is not bust, x the total to HIT, m a number of\n"
     "draws and q a QUANTILE's chance. Arguments come in order or by name. Whole\n"
     "numbers are written 1000000, 1_000_000, 1e6 or 10^6. Inside a die, x explodes:\n"
     "HELP explode\n",
     "PROB n=21 k=17 w=10"},
    {"range ..",
     "One of n, k, x, m, start, k2 and start2 may be a range a..b, except in DIST.\n"
     "The reply is then a table. MAX and MIN pick its best rows.\n",
     "BUST 21 12..21 10"},
    {"inf",
     "inf asks for the limit as a total grows without end. It may be the x of HIT, or\n"
     "k in a request with of=overshoot or of=last.\n",
     "EXACT HIT inf 6"},
    {"start=", "Play begins at this total. If it is k or more, there is no draw.\n",
     "PROB 21 17 10 start=12..16"},
    {"of= of=total of=overshoot of=draws of=last",
     "The outcome that DIST, MEAN and their like describe: of=total is the final\n"
     "total (the default), of=overshoot is the final total minus k, of=draws is the\n"
     "number of draws, as are of=rolls and of=turns, and of=last is the last draw.\n",
     "DIST 10 6 of=draws"},
    {"rules board",
     "A move adds the draw, applies floor=, applies finish= and follows any jump=.\n"
     "Play is then over if the total is k or more, or if stop= or ruin= says so. ace=\n"
     "is for blackjack, and a die may have the faces lose and reset. HELP explains\n"
     "each of these words.\n",
     "MEAN 20 6 finish=exact 'jump={3:11,17:4}' of=draws"},
    {"finish= finish=past finish=exact finish=bounce finish=restart finish=wrap",
     "What happens when a draw would pass k. finish=past ends play, and is the\n"
     "default. finish=exact wastes the draw, finish=bounce walks the excess back from\n"
     "k, and finish=restart sets the total to 0. finish=wrap makes a ring of the\n"
     "totals 1 to k.\n",
     "MEAN 100 6 finish=bounce of=draws"},
    {"jump=",
     "In jump={4:14,30..33:0} the first total of a pair leads to the second, with no\n"
     "draw. One jump may lead into another, and jumps apply to the start too. HIT\n"
     "counts both ends of a jump.\n",
     "HIT 14 6 k=20 'jump={4:14,17:7}'"},
    {"stop=", "Play also ends on these totals.\n", "DIST 10 6 'stop={2,4..5}'"},
    {"floor= ruin=",
     "A draw takes the total no lower than floor=, and play also ends at or below\n"
     "ruin=. A die with a negative face needs one of them, or finish=wrap.\n",
     "HIT 40 'd{-1:20,1:18}' start=20 ruin=0"},
    {"ace= ace=11 soft=",
     "With ace=11, once a face 1 is drawn the total counts 10 more while that is 21\n"
     "or less. start=1 is an ace. soft= is the threshold while an ace counts 11,\n"
     "and is k by default.\n",
     "BUST 21 17 'd{1..9,10:4}' ace=11 soft=18"},
    {"lose reset",
     "These two faces set the total to 0. After lose, play is over. After reset, it\n"
     "goes on. Both count as a draw, and may appear only in a list that is the whole\n"
     "die.\n",
     "MAX MEAN 1..50 'd{2..6,lose}'"},
    {"w2= k2= start2=",
     "The second player's die, threshold and start in a RACE. They default to the\n"
     "first player's die and k, and to 0.\n",
     "RACE 20 6 w2=8 start=5"},
    {"upto=",
     "DIST, CDF and ATLEAST list only the outcomes up to this number. They need upto=\n"
     "if there is no largest outcome. ATLEAST still counts the outcomes above it.\n",
     "DIST 'd6!' upto=20"},
    {"digits=", "A decimal with this many places, from 0 to 10^6, rounded to nearest.\n",
     "PROB 21 17 10 digits=30"},
    {"sig=",
     "A decimal with this many significant digits, from 1 to 10^6, however small the\n"
     "value is. The reply is 0 only if the value is exactly 0.\n",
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
     "A time limit for this request, in seconds, from 0.001. Any request may have it.\n"
     "It can lower the usual time limit, but cannot raise it.\n",
     "EXACT HIT 1000 6 timeout=2.5"},
    {"name",
     "After PROOF, name= gives the namespace or module in which the proof stands, so\n"
     "that several proofs can be imported together. The name starts with a capital.\n",
     "PROOF PROB 21 17 10 name=New21"},
};

static bool is_argument(struct span listed)
{
    return listed.bytes[0] >= 'a' && memchr(listed.bytes, '=', listed.length);
}

/* Whether the listed word is this word, or is an argument with this name or this value. */
static bool is_named(struct span listed, struct span word)
{
    if (!is_argument(listed))
        return spans_match(listed, word);
    struct span name = span_split(&listed, '=');
    return spans_match(name, word) || spans_match(listed, word);
}

static const struct topic *topic_named(struct span word)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++)
        for (struct span rest = span_of(TOPICS[i].words); rest.length > 0;)
            if (is_named(span_split(&rest, ' '), word))
                return &TOPICS[i];
    /* As for k=17, the help for dF=1 is that of the part before the =. */
    struct span rest = word;
    struct span name = without_blanks(span_split(&rest, '='));
    return name.length > 0 && name.length < word.length ? topic_named(name) : NULL;
}

bool help_knows(struct span word)
{
    return span_is(word, "words") || span_is(word, "verbs") || verb_named(word) ||
           topic_named(word);
}

struct span help_word_near(struct span typed)
{
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        for (struct span rest = span_of(TOPICS[i].words); rest.length > 0;) {
            struct span listed = span_split(&rest, ' ');
            struct span name = span_split(&listed, '=');
            if (is_near_miss(typed, name))
                return name;
        }
    }
    return verb_near(typed);
}

static void write_usage(struct text *out, const struct verb_entry *entry)
{
    text_printf(out, "%-10s %-7s %s\n", entry->name, entry->usage, entry->summary);
}

static void write_verbs(struct text *out)
{
    text_puts(out, "The total starts at 0. While it is below k, the die w is drawn and added.\n");
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        if (opens_question(entry))
            write_usage(out, entry);
}

static const char OVERVIEW[] =
    "Ask about one throw of some dice:\n"
    "  DIST 3d6                # the chance of each sum; also CDF and ATLEAST\n"
    "  PROB 'd20+5>=15'        # does the attack hit?\n"
    "  MEAN 4d6kh3             # the average of the best three; also SD and MEDIAN\n"
    "Or throw a die again and again, until the total reaches a number:\n"
    "  MEAN 100 d6 of=draws    # how many rolls does it take to reach 100?\n"
    "  WITHIN 3 29 d8+4        # do three hits deal 29 damage?\n"
    "  EXACT HIT 14 d6         # is the total ever 14? EXACT gives a fraction\n"
    "  BUST 21 12..17 10       # draw 1 to 10 until 12, 13...: is it over 21?\n"
    "  PROB 21 17 10           # the game New 21: until 17, and at most 21?\n"
    "Or write any game out:\n"
    "  MEAN 'game{while seen<6 {seen+=d6>seen; n+=1}; n}'  # rolls to see all faces\n"
    "HELP VERBS lists every question. See also HELP EXAMPLES, DICE, RULES, GAME,\n"
    "ADVANTAGE, CRIT and PITY. HELP WORDS lists all that HELP knows.\n";

/* Rows of words. Each row starts with the name of their kind. */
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
    else if (word.length > 0)
        (span_is(word, "verbs") ? write_verbs : write_words)(out);
    else
        text_puts(out, OVERVIEW);
}
