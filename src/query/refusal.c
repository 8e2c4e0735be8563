#include "query/refusal.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct amount {
    char string[40];
};

/* To about three digits, in the largest unit that leaves it at least 1. */
static struct amount size_in_words(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    double scale = bytes < 100 && unit > 0 ? 10 : 1;
    struct amount amount;
    snprintf(amount.string, sizeof amount.string, "%.4g %s", round(bytes * scale) / scale,
             units[unit]);
    return amount;
}

static struct amount time_in_words(double seconds)
{
    struct amount amount;
    snprintf(amount.string, sizeof amount.string,
             seconds < 999 || seconds > 1e9 ? "%.3g s" : "%.0f s", seconds);
    return amount;
}

/* The causes that need at most a number. The error's number takes the place of a # in the text. */
static const struct {
    enum error_code code;
    const char *text;
} WORDS[CAUSES] = {
    [DIE_ENDLESS] = {ERROR_RANGE, "the die explodes, and its endless tail cannot be worked out "
                                  "exactly for this question: bound it, as in min(d6!,60)"},
    [DIE_DIVIDES_BY_ZERO] = {ERROR_RANGE, "the die may divide by 0"},
    [DIE_ALWAYS_THROWN_AGAIN] =
        {ERROR_RANGE, "the die is thrown again on every face, so it would never come to rest"},
    [DIE_HAS_NO_TOP] =
        {ERROR_RANGE,
         "the die cannot explode: that needs a top face that is above 0 and can be shown"},
    [DIE_NEGATIVE] = {ERROR_RANGE, "the die has a negative face, so the game needs floor=, ruin= "
                                   "or finish=wrap; or bound it, as in max(d6-2,0)"},
    [DIE_NEVER_MOVES] = {ERROR_RANGE, "the die has no face above 0, so play would never end"},
    [NO_WAY_OUT] = {ERROR_RANGE, "play may never end, as there is no way out from the total #: ask "
                                 "for PROB, BUST, HIT or WITHIN"},
    [NO_LAST_DRAW] = {ERROR_RANGE,
                      "there is no last draw, as play is over at the start #: start elsewhere"},
    [BOUNCES_TOO_FAR] =
        {ERROR_RANGE,
         "the face # would bounce back past 0: with finish=bounce no face exceeds k + 1"},
    [NO_LIMIT] = {ERROR_RANGE, "there is no limit, because the faces have the common factor #: "
                               "give a number in place of inf; only of=last has a limit here"},
    [ENDLESS_DRAWS] = {ERROR_RANGE,
                       "play can stay on a total with a face 0, or come back to one, so the draws "
                       "have no end: give DIST an upto=, QUANTILE a q below 1, or WITHIN a range"},
    [NO_QUANTILE] =
        {ERROR_RANGE,
         "the outcomes have no end, and none up to 10^18 reaches the chance q: ask for a lower q"},
    [TOO_MANY_STATES] = {ERROR_LIMIT, "the game has too many states, or moves between them, and "
                                      "the search ended at # states: bound the names that grow"},
    [ALL_REJECTED] = {ERROR_RANGE, "no play is left to count, as every one fails a `given`"},
    [MAY_NEVER_END] =
        {ERROR_RANGE,
         "play may never end: ask for PROB, which counts that as no, or give every loop a way out"},
    [CHOICE_WITHOUT_END] = {ERROR_RANGE, "play may never end, and a game with a choice must end "
                                         "whatever is chosen: give every loop a way out"},
    [NO_CHOICE] = {ERROR_RANGE, "no choice comes up in this game, so it has no POLICY: write one "
                                "as in stop=argmax(0..1), or ask for the MEAN"},
    [NOT_YES_OR_NO] = {ERROR_RANGE, "the game has an outcome other than 0 and 1: add a comparison, "
                                    "as in PROB game{...}<=30, or ask for DIST or MEAN"},
    [ENDLESS_OUTCOMES] =
        {ERROR_RANGE,
         "the outcomes have no end: give DIST an upto=, or ask for a QUANTILE or the MEAN"},
    [OUTCOME_TOO_LARGE] = {ERROR_RANGE,
                           "an outcome can lie past 10^18 or -10^18: count in larger units"},
    [NAME_IS_TAKEN] =
        {ERROR_RANGE,
         "that name is a word of the proof or of its checker: choose another, such as name=MyGame"},
    [NO_PROOF_OF_PLAY] = {ERROR_RANGE, "a game with a choice has a PROOF of PROB and of MEAN: "
                                       "EXACT gives the fraction of any other"},
    [ABOVE_ALL_DOUBLES] =
        {ERROR_RANGE,
         "the value is above the largest double, 1.8e308: ask for sig=17, or for EXACT"},
    [OUT_OF_SCALE] = {ERROR_LIMIT, "a number on the way is too large or too small to be written: "
                                   "ask for a smaller game, or for a residue"},
};

static void describe_excess(struct error *error, const char *what,
                            struct amount (*in_words)(double))
{
    static const char *const remedies[] = {
        [NO_REMEDY] = "ask for a smaller game or die",
        [ANY_METHOD] = "leave out method=window",
        [FEWER_ROWS] = "ask for a shorter range",
        [FEWER_DIGITS] = "ask for fewer digits",
        [AS_DOUBLE] = "ask for a double, or for a smaller game",
        [OTHER_MODULUS] = "this modulus needs the whole fraction, so use a large prime",
        [THE_MEAN] = "ask for a smaller game, or for the MEAN of the outcome or of=draws",
    };
    /* Metered work is refused as it passes the limit, and how much more it needs is not known. */
    struct amount amount = in_words(error->amount), limit = in_words(error->limit);
    error_set(error, ERROR_LIMIT, "the %s would be %s %s, and the limit is %s: %s", what,
              strcmp(amount.string, limit.string) ? "about" : "over", amount.string, limit.string,
              remedies[error->remedy]);
}

static void describe_long_proof(struct error *error)
{
    bool is_known = isfinite(error->amount);
    error_set(error, ERROR_LIMIT,
              "this proof would have a size of %s %.3g digits, and the limit is %g: ask for a "
              "smaller game or die, or for the answer without a proof",
              is_known ? "about" : "over", is_known ? error->amount : error->limit, error->limit);
}

static void describe_by_table(struct error *error)
{
    enum error_code code = WORDS[error->cause].code;
    const char *text = WORDS[error->cause].text, *mark = strchr(text, '#');
    if (mark)
        error_set(error, code, "%.*s%" PRId64 "%s", (int)(mark - text), text, error->number,
                  mark + 1);
    else
        error_set(error, code, "%s", text);
}

void put_into_words(struct error *error)
{
    enum cause cause = error->cause;
    if (cause == IN_WORDS)
        return;
    if (cause == TOO_MUCH_REPLY || cause == TOO_MUCH_MEMORY)
        describe_excess(error, cause == TOO_MUCH_REPLY ? "reply" : "memory", size_in_words);
    else if (cause == TOO_MUCH_TIME)
        describe_excess(error, "time", time_in_words);
    else if (cause == TOO_MUCH_PROOF)
        describe_long_proof(error);
    else if (cause == NO_INVERSE)
        error_set(error, ERROR_RANGE,
                  "the modulus shares the factor %" PRId64
                  " with a total of the die's weights or with the answer's denominator, "
                  "which then has no inverse: use another, such as mod=%" PRIu64,
                  error->number, error->good_modulus);
    else
        describe_by_table(error);
}
