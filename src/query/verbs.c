#include "query/verbs.h"

#include "query/advice.h"

const char *const subject_names[SUBJECTS] = {
    [OF_TOTAL] = "total",
    [OF_OVERSHOOT] = "overshoot",
    [OF_DRAWS] = "draws",
    [OF_LAST] = "last",
};

#define SUBJECTS_HELP                                                                              \
    "of=total is the final total (the default), of=overshoot is the total minus k,\n"              \
    "of=draws counts the draws and of=last is the last of them. With of=overshoot\n"               \
    "or of=last, k may be inf. A die with a d and no k is thrown once.\n"

#define EXTREMES_HELP                                                                              \
    "The request is a DIST or has a range. Exact ties are all listed. In a die,\n"                 \
    "max(a,b) and min(a,b) are the larger and the smaller of two throws.\n"

/* clang-format off */
const struct verb_entry verb_table[] = {
    {"PROB", "n k w", "the chance to end at n or less", "PROB 21 17 10",
     "PROB 2d6>=7 is about one throw. A line with no verb is a PROB, except that a\n"
     "die alone is its DIST. method=window runs the plain recurrence, as a reference.\n",
     COMMAND_ASK, CHANCE, "probability", 2, {ARG_N, ARG_K}, .has_reference = true,
     .alone = A_COMPARISON},
    {"BUST", "n k w", "the chance to end above n", "BUST 21 12..21 10",
     "If play always ends, it is 1 - PROB, worked out before any rounding.\n",
     COMMAND_ASK, CHANCE, "probability", 2, {ARG_N, ARG_K}, .above = true, .has_reference = true},
    {"HIT", "x w", "the chance that the total is ever exactly x", "HIT 39 2d6",
     "x may be inf, for the limit. Play ends from x on, or from k= if that is given.\n",
     COMMAND_ASK, VISIT, "probability", 1, .arguments = {ARG_X}},
    {"WITHIN", "m k w", "the chance that play is over within m draws", "WITHIN 10..20 100 2d6",
     "A face 0 counts as a draw.\n",
     COMMAND_ASK, CHANCE, "probability", 2, {ARG_M, ARG_K}, .subject = OF_DRAWS},
    {"DIST", "k w", "a table of each outcome and its chance", "DIST 17 10", SUBJECTS_HELP,
     COMMAND_ASK, LAW, "probability", 1, {ARG_K}, .has_subject = true, .takes_upto = true,
     .alone = ANY_THROW},
    {"MEAN", "k w", "the mean outcome", "MEAN 20 6 of=draws", SUBJECTS_HELP,
     COMMAND_ASK, MEAN, "mean", 1, {ARG_K}, .has_subject = true,
     .alone = ANY_THROW},
    {"VAR", "k w", "the variance of the outcome", "VAR 20 6 of=draws", SUBJECTS_HELP,
     COMMAND_ASK, VARIANCE, "variance", 1, {ARG_K}, .has_subject = true,
     .alone = ANY_THROW},
    {"SD", "k w", "the standard deviation, as a double or in decimals", "SD inf 6 of=overshoot",
     SUBJECTS_HELP, COMMAND_ASK, VARIANCE, "sd", 1, {ARG_K}, .has_subject = true, .root = true,
     .alone = ANY_THROW},
    {"BEAT", "n k w", "the best chance to beat a dealer who draws while below k",
     "BEAT 21 17 10 start=12..20",
     "You play first and may stop at any total. You win with n or less if the\n"
     "dealer ends above n or below you. A range of start= tells you what to do.\n",
     COMMAND_ASK, DUEL, "probability", 2, {ARG_N, ARG_K}, .advises = true, .compares = true},
    {"QUANTILE", "q k w", "the least outcome at which the CDF reaches q",
     "QUANTILE 99% 100 6 of=draws",
     "q is written 0.99, 99% or 1/3. A chance of exactly q is enough.\n" SUBJECTS_HELP,
     COMMAND_ASK, QUANTILE, "quantile", 1, {ARG_K}, .has_subject = true, .alone = ANY_THROW,
     .takes_level = true, .compares = true, .is_whole = true},
    {"MEDIAN", "k w", "QUANTILE with q = 1/2", "MEDIAN 100 6 of=draws", SUBJECTS_HELP,
     COMMAND_ASK, QUANTILE, "median", 1, {ARG_K}, .has_subject = true, .alone = ANY_THROW,
     .level = {1, 2}, .compares = true, .is_whole = true},
    {"RACE", "k w", "the chance that the first of two players finishes first",
     "RACE 100 6 finish=exact",
     "The players draw in turn, under the same rules. w2=, k2= and start2= describe\n"
     "the second player, who by default has the same die and k, and starts at 0.\n",
     COMMAND_ASK, RACE, "probability", 1, {ARG_K}, .has_second_player = true},
    {"CDF", "k w", "DIST with the chance of at most each outcome", "CDF 30 d8+4 of=draws",
     "CDF 3d6 is about one throw. For one chance, ask PROB '3d6<=8'.\n" SUBJECTS_HELP,
     COMMAND_ASK, LAW, "at_most", 1, {ARG_K}, .has_subject = true, .takes_upto = true,
     .alone = ANY_THROW, .cumulation = AT_MOST},
    {"ATLEAST", "k w", "DIST with the chance of at least each outcome", "ATLEAST 100 6 of=draws",
     "ATLEAST 3d6 is about one throw. For one chance, ask PROB '3d6>=15'.\n" SUBJECTS_HELP,
     COMMAND_ASK, LAW, "at_least", 1, {ARG_K}, .has_subject = true, .takes_upto = true,
     .alone = ANY_THROW, .cumulation = AT_LEAST},
    {"PERCENTILE", "q k w", "QUANTILE with q in percent", "PERCENTILE 99 100 6 of=draws",
     "q is written 99, 99.9 or 99%.\n" SUBJECTS_HELP,
     COMMAND_ASK, QUANTILE, "percentile", 1, {ARG_K}, .has_subject = true, .alone = ANY_THROW,
     .takes_level = true, .in_percent = true, .compares = true, .is_whole = true},
    {"POLICY", "game", "the best option at each choice of a written game",
     "POLICY 'game{r=d3; again=argmax(0..1); if(again,d3,r)}'",
     "x=argmax(a..b) picks x for the largest mean outcome, and argmin for the least.\n"
     "A row has the names that matter there, the name that is chosen, its best value\n"
     "and the mean outcome from there. After POLICY game{...}<=30 the players care\n"
     "about that chance, and the last column gives it.\n",
     COMMAND_ASK, POLICY, "mean", .alone = A_COMPARISON, .compares = true},

    {"MAX", "request", "the rows of the request's table with the largest value", "MAX HIT 1..100 6",
     EXTREMES_HELP, .command = COMMAND_EXTREME, .extreme = LARGEST,
     .is_prefix = true, .combines = true},
    {"MIN", "request", "the rows of the request's table with the least value", "MIN HIT 2..100 6",
     EXTREMES_HELP, .command = COMMAND_EXTREME, .extreme = LEAST,
     .is_prefix = true, .combines = true},
    {"EXACT", "request", "the fraction in lowest terms, not the nearest double",
     "EXACT PROB 21 17 10",
     "It may also follow the request, as the other forms do: digits=D for D decimal\n"
     "places, sig=D for D significant digits, mod=P for the residue modulo P,\n"
     "as=latex for \\frac{3}{5} and as=hex for 0x3/0x5.\n",
     .command = COMMAND_EXACT, .is_prefix = true, .combines = true},
    {"PROOF", "request", "a proof of the answer: as=lean, as=coq or as=latex",
     "PROOF PROB 21 17 10 as=coq",
     "Lean 4 (the default) and Coq check their files with no further library.\n"
     "It covers PROB, BUST, HIT, WITHIN, DIST, MEAN and VAR, of a game or one throw,\n"
     "with any range or rule, but with no inf, ace= or exploding die. It covers\n"
     "written games too, and best play. name=Craps puts it into a namespace.\n",
     .command = COMMAND_PROOF, .is_prefix = true},

    {"PING", "", "answers pong", "PING", "", .command = COMMAND_PING},
    {"VERSION", "", "the versions of the program and of the protocol", "VERSION", "", .command = COMMAND_VERSION},
    {"STATS", "", "a table of counts and limits", "STATS", "", .command = COMMAND_STATS},
    {"QUIT", "", "ends the connection, after all earlier replies", "QUIT", "", .command = COMMAND_QUIT},
    {"HELP", "word", "more about a word of the language", "HELP DIST",
     "HELP WORDS lists the words, and HELP VERBS has a line on each question.\n",
     .command = COMMAND_HELP, .takes_topic = true},
    {0},
};
/* clang-format on */

const struct verb_entry *const default_verb = &verb_table[0];

/* Other spellings. They are looked at only after the usual ones. Each list ends with a NULL. */
struct spelling {
    const char *other, *usual;
};

static const struct spelling VERB_SPELLINGS[] = {
    {"PROBABILITY", "PROB"},
    {"CHANCE", "PROB"},
    {"DISTRIBUTION", "DIST"},
    {"HISTOGRAM", "DIST"},
    {"PMF", "DIST"},
    {"AVERAGE", "MEAN"},
    {"AVG", "MEAN"},
    {"EXPECTED", "MEAN"},
    {"EV", "MEAN"},
    {"VARIANCE", "VAR"},
    {"STDDEV", "SD"},
    {"STDEV", "SD"},
    {"STD", "SD"},
    {"ATMOST", "CDF"},
    {"EXIT", "QUIT"},
    {"?", "HELP"},
    {0},
};

static const struct spelling SUBJECT_SPELLINGS[] = {
    {"sum", "total"}, {"rolls", "draws"}, {"throws", "draws"}, {"turns", "draws"}, {0},
};

/* Returns NULL if the word is not in the list. */
static const char *usual_spelling(struct span word, const struct spelling *list)
{
    while (list->other && !span_is(word, list->other))
        list++;
    return list->usual;
}

const struct verb_entry *verb_named(struct span name)
{
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        if (span_is(name, entry->name))
            return entry;
    const char *usual = usual_spelling(name, VERB_SPELLINGS);
    return usual ? verb_named(span_of(usual)) : NULL;
}

struct span verb_near(struct span typed)
{
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        if (is_near_miss(typed, span_of(entry->name)))
            return span_of(entry->name);
    const struct spelling *spelling = VERB_SPELLINGS;
    while (spelling->other && !is_near_miss(typed, span_of(spelling->other)))
        spelling++;
    return span_of(spelling->other ? spelling->other : "");
}

bool subject_named(enum subject *subject, struct span name)
{
    for (*subject = 0; *subject < SUBJECTS; ++*subject)
        if (span_is(name, subject_names[*subject]))
            return true;
    const char *usual = usual_spelling(name, SUBJECT_SPELLINGS);
    return usual && subject_named(subject, span_of(usual));
}
