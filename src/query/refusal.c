#include "query/refusal.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <stdio.h>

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

/* What follows "the die". */
static const char *flaw_in_words(enum flaw flaw)
{
    static const char *const words[FLAWS] = {
        [FLAW_ENDLESS] = ("explodes, and no lumping of its endless tail leaves this answer exact: "
                          "bound it, as in min(d6!,60)"),
        [FLAW_DIVIDES_BY_ZERO] = "may divide by 0",
        [FLAW_NEVER_SETTLES] = "is thrown again on every face, so it would never come to rest",
        [FLAW_NO_TOP] = "cannot explode: that needs a top face that is above 0 and can be shown",
        [FLAW_NEGATIVE] =
            ("has a negative face, so the game needs floor=, ruin= or finish=wrap; or "
             "bound it, as in max(d6-2,0)"),
        [FLAW_NEVER_POSITIVE] = "has no face above 0, so play would never end",
    };
    return words[flaw];
}

static void describe_hitch(struct fault *fault, struct hitch hitch)
{
    static const struct {
        enum fault_code code;
        const char *before, *after; /* the total, unless that is NULL */
    } words[] = {
        [NO_WAY_OUT] = {FAULT_RANGE, "play may never end, as there is no way out from the total ",
                        ": ask for PROB, BUST, HIT or WITHIN"},
        [ENDLESS_DRAWS] = {FAULT_RANGE,
                           "play can come back to a total, so the draws have no largest number: "
                           "give DIST an upto=, or QUANTILE a q below 1",
                           NULL},
        [NO_LAST_DRAW] = {FAULT_RANGE, "there is no last draw, as play is over at the start ",
                          ": start elsewhere"},
        [BOUNCES_TOO_FAR] = {FAULT_RANGE, "the face ",
                             " would bounce back past 0: with finish=bounce no face exceeds k + 1"},
        [OUT_OF_SCALE] = {FAULT_LIMIT,
                          "a number on the way is too large or too small to be written: ask for a "
                          "smaller game, or for a residue",
                          NULL},
    };
    if (words[hitch.kind].after)
        fault_set(fault, words[hitch.kind].code, "%s%" PRId64 "%s", words[hitch.kind].before,
                  hitch.total, words[hitch.kind].after);
    else
        fault_set(fault, words[hitch.kind].code, "%s", words[hitch.kind].before);
}

static void describe_excess(struct fault *fault, const struct setback *setback, const char *what,
                            struct amount (*in_words)(double))
{
    static const char *const remedies[] = {
        [NO_REMEDY] = "ask for a smaller game or die",
        [ANY_METHOD] = "leave out method=window",
        [FEWER_ROWS] = "ask for a shorter range",
        [FEWER_DIGITS] = "ask for fewer digits",
        [AS_DOUBLE] = "ask for a double, or for a smaller game",
        [ANOTHER_MODULUS] = "this modulus needs the whole fraction, so use a large prime",
        [THE_MEAN] = "ask for a smaller game, or for the MEAN of the outcome or of=draws",
    };
    fault_set(fault, FAULT_LIMIT, "the %s would be about %s, and the limit is %s: %s", what,
              in_words(setback->estimate).string, in_words(setback->limit).string,
              remedies[setback->remedy]);
}

static void describe_long_proof(struct fault *fault, const struct setback *setback)
{
    bool is_known = isfinite(setback->estimate);
    fault_set(fault, FAULT_LIMIT,
              "this proof would take %s %.3g %s, and the limit is %g: ask for a smaller game or "
              "die, or for the answer without a proof",
              is_known ? "about" : "over", is_known ? setback->estimate : setback->limit,
              setback->cause == TOO_MUCH_PRINT ? "digits" : "s to check", setback->limit);
}

bool refusal_of(struct fault *fault, const struct setback *setback)
{
    switch (setback->cause) {
    case STOPPED:
    case DEFERRED:
        return false;
    case TOO_MUCH_REPLY:
        describe_excess(fault, setback, "reply", size_in_words);
        break;
    case TOO_MUCH_TIME:
        describe_excess(fault, setback, "time", time_in_words);
        break;
    case TOO_MUCH_MEMORY:
        describe_excess(fault, setback, "memory", size_in_words);
        break;
    case TOO_MUCH_CHECKING:
    case TOO_MUCH_PRINT:
        describe_long_proof(fault, setback);
        break;
    case NO_LIMIT:
        fault_set(fault, FAULT_RANGE,
                  "there is no limit, because the faces have the common factor %" PRIu64
                  ": give a number in place of inf; only of=last has a limit here",
                  setback->factor);
        break;
    case NO_TABLE:
        fault_set(fault, FAULT_RANGE,
                  "with a face 0 the draws have no largest number, so no whole table: add upto=20, "
                  "or use WITHIN with a range");
        break;
    case NO_QUANTILE:
        fault_set(fault, FAULT_RANGE,
                  "the outcomes have no end, and none up to 10^18 reaches that level: ask for a "
                  "lower q");
        break;
    case TOO_LARGE:
        fault_set(fault, FAULT_RANGE,
                  "the value is above the largest double, 1.8e308: ask for sig=17, or for EXACT");
        break;
    case FLAWED:
        if (setback->flaw == FLAW_IN_PLAY)
            describe_hitch(fault, setback->hitch);
        else
            fault_set(fault, FAULT_RANGE, "the die %s", flaw_in_words(setback->flaw));
        break;
    case NO_INVERSE:
        fault_set(fault, FAULT_RANGE,
                  "the modulus shares the factor %" PRIu64
                  " with a total of the die's weights or with the answer's denominator, "
                  "which then has no inverse: use another, such as mod=%" PRIu64,
                  setback->factor, setback->modulus);
        break;
    }
    return true;
}
