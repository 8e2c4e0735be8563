#include "query/verbs.h"

const char *const argument_names[ARGUMENTS] = {
    [ARG_N] = "n", [ARG_K] = "k", [ARG_X] = "x", [ARG_M] = "m", [ARG_START] = "start",
};

const char *const subject_names[SUBJECTS] = {
    [OF_TOTAL] = "total",
    [OF_OVERSHOOT] = "overshoot",
    [OF_DRAWS] = "draws",
    [OF_LAST] = "last",
};

#define SUBJECTS_HELP                                                                              \
    "of=total is the final total (the default), of=overshoot is that less k,\n"                    \
    "of=draws counts the draws and of=last is the last of them. With of=overshoot\n"               \
    "or of=last, k may be inf.\n"

const struct verb_entry verb_table[] = {
    {
        .name = "PROB",
        .usage = "n k w",
        .quantity = ENDS_AT_MOST,
        .arguments = {ARG_N, ARG_K},
        .argument_count = 2,
        .has_reference = true,
        .event = &(struct event){ARG_N, ARG_K, "<=", "\\le", "at or below"},
        .column = "probability",
        .summary = "the chance to end at n or less",
        .details = "A line that starts with a number or a name= is a PROB. method=window runs\n"
                   "the plain recurrence, as a reference.\n",
        .example = "PROB 21 17 10",
    },
    {
        .name = "BUST",
        .usage = "n k w",
        .quantity = ENDS_ABOVE,
        .arguments = {ARG_N, ARG_K},
        .argument_count = 2,
        .has_reference = true,
        .event = &(struct event){ARG_N, ARG_K, ">", ">", "above"},
        .column = "probability",
        .summary = "the chance to end above n",
        .details = "It is 1 - PROB, worked out before any rounding.\n",
        .example = "BUST 21 12..21 10",
    },
    {
        .name = "HIT",
        .usage = "x w",
        .quantity = MEETS,
        .arguments = {ARG_X},
        .argument_count = 1,
        .event = &(struct event){ARG_X, ARG_X, "=", "=", "at exactly"},
        .column = "probability",
        .summary = "the chance that the total is ever exactly x",
        .details = "x may be inf, for the limit.\n",
        .example = "HIT 39 2d6",
    },
    {
        .name = "WITHIN",
        .usage = "m k w",
        .quantity = OVER_WITHIN,
        .arguments = {ARG_M, ARG_K},
        .argument_count = 2,
        .column = "probability",
        .summary = "the chance that play is over within m draws",
        .details = "A face 0 counts as a draw.\n",
        .example = "WITHIN 10..20 100 2d6",
    },
    {
        .name = "DIST",
        .usage = "k w",
        .quantity = LAW,
        .arguments = {ARG_K},
        .argument_count = 1,
        .has_subject = true,
        .column = "probability",
        .summary = "a table of each outcome and its chance",
        .details = SUBJECTS_HELP,
        .example = "DIST 17 10",
    },
    {
        .name = "MEAN",
        .usage = "k w",
        .quantity = MEAN,
        .arguments = {ARG_K},
        .argument_count = 1,
        .has_subject = true,
        .column = "mean",
        .summary = "the mean outcome",
        .details = SUBJECTS_HELP,
        .example = "MEAN 20 6 of=draws",
    },
    {
        .name = "VAR",
        .usage = "k w",
        .quantity = VARIANCE,
        .arguments = {ARG_K},
        .argument_count = 1,
        .has_subject = true,
        .column = "variance",
        .summary = "its variance",
        .details = SUBJECTS_HELP,
        .example = "VAR 20 6 of=draws",
    },
    {
        .name = "SD",
        .usage = "k w",
        .quantity = VARIANCE,
        .root = true,
        .arguments = {ARG_K},
        .argument_count = 1,
        .has_subject = true,
        .column = "sd",
        .summary = "its standard deviation, as a double or with digits=",
        .details = SUBJECTS_HELP,
        .example = "SD inf 6 of=overshoot",
    },
    {
        .name = "BEAT",
        .usage = "n k w",
        .quantity = DUEL,
        .advises = true,
        .no_residue = "BEAT compares chances, so it",
        .arguments = {ARG_N, ARG_K},
        .argument_count = 2,
        .column = "probability",
        .summary = "the best chance to beat a dealer who draws while below k",
        .details = "You play first and may stop at any total. You win with n or less if the\n"
                   "dealer ends above n or below you. A range of start= tells you what to do.\n",
        .example = "BEAT 21 17 10 start=12..20",
    },
    {
        .name = "EXACT",
        .usage = "request",
        .command = COMMAND_EXACT,
        .summary = "the fraction in lowest terms, in place of the nearest double",
        .details = "The other forms follow the request: digits=D for D decimal places, mod=P for\n"
                   "the residue modulo P, and as=latex for \\frac{3}{5}.\n",
        .example = "EXACT PROB 21 17 10",
    },
    {
        .name = "PROOF",
        .usage = "request",
        .command = COMMAND_PROOF,
        .summary = "a proof of a PROB, BUST or HIT: as=lean, as=coq or as=latex",
        .details = "Lean 4 (the default) and Coq check their files with no further library.\n",
        .example = "PROOF PROB 21 17 10 as=coq",
    },
    {.name = "PING", .command = COMMAND_PING, .summary = "answers pong"},
    {.name = "VERSION", .command = COMMAND_VERSION, .summary = "the program's and the protocol's"},
    {.name = "STATS", .command = COMMAND_STATS, .summary = "a table of counts and limits"},
    {.name = "QUIT",
     .command = COMMAND_QUIT,
     .summary = "ends the talk, after all earlier replies"},
    {
        .name = "HELP",
        .usage = "verb",
        .command = COMMAND_HELP,
        .summary = "more about a verb",
        .example = "HELP DIST",
    },
    {
        .name = "DICE",
        .command = COMMAND_TOPIC,
        .summary = "the ways to write w",
        .details =
            "10 and d10 have the faces 1 to 10. 2d6, d4+d8 and d10-1 are sums. Braces list\n"
            "faces: 'd{1,2,2,5}', 'd{0..9}', and 'd{1..9,10:4}', where 10 has the weight 4.\n"
            "The quotes keep a shell from expanding the braces.\n",
        .example = "PROB 21 17 'd{1..9,10:4}'",
    },
    {0},
};

const struct verb_entry *verb_named(struct span name)
{
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        if (span_is(name, entry->name))
            return entry;
    return NULL;
}

static void write_usage(struct text *out, const struct verb_entry *entry)
{
    text_printf(out, "%-7s %-8s %s\n", entry->name, entry->usage ? entry->usage : "",
                entry->summary);
}

void write_help(struct text *out, const struct verb_entry *topic)
{
    if (topic) {
        write_usage(out, topic);
        text_puts(out, topic->details ? topic->details : "");
        text_printf(out, "For example:\n  %s\n", topic->example ? topic->example : topic->name);
        return;
    }
    text_puts(out, "The total starts at 0. While it is below k, the die w is drawn and added.\n");
    for (const struct verb_entry *entry = verb_table; entry->command <= COMMAND_PROOF; entry++)
        write_usage(out, entry);
    text_puts(out, "Add start=S, digits=D, mod=P or of=draws. One number may be a range a..b.\n"
                   "Also: timeout=SECONDS, HELP verb, HELP DICE, PING, VERSION, STATS, QUIT. Try:\n"
                   "  PROB 21 17 10              # draw 1 to 10 until 17: no more than 21?\n"
                   "  EXACT HIT 14 6             # roll a die: is the sum ever 14?\n"
                   "  MEAN over=12 6 of=draws    # how many rolls to exceed 12?\n"
                   "  WITHIN 3 29 d8+4           # 29 damage in three hits of d8+4?\n"
                   "  BUST 21 17 'd{1..9,10:4}'  # does a dealer bust, with aces low?\n"
                   "  HIT 1e18 6 mod=1e9+7       # as a contest asks it\n"
                   "  DIST 20 'd{2..6,100}'      # Pig, holding at 20: 100 is the losing roll\n");
}
