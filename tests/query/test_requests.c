/* The grammar: what is understood, and what is said of the rest. */
#include "query/lines.h"
#include "query/slots.h"
#include "query/verbs.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static void known_answers_hold(void **state)
{
    (void)state;
    char path[4096];
    const char *source = getenv("SOURCE");
    snprintf(path, sizeof path, "%s/tests/data/answers.tsv", source ? source : ".");
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    unsigned count = 0;
    for (char line[1000]; fgets(line, sizeof line, file);) {
        if (line[0] == '#')
            continue;
        const char *request = strtok(line, "\t");
        struct text expected = {0};
        for (const char *c = strtok(NULL, "\t\n"); *c; c += strncmp(c, " | ", 3) == 0 ? 3 : 1)
            text_append(&expected, strncmp(c, " | ", 3) == 0 ? "\n" : c, 1);
        text_append(&expected, "\n", 2);
        expect_reply(ask("%s", request), expected.bytes);
        text_clear(&expected);
        count++;
    }
    fclose(file);
    assert_true(count > 50);
}

static void spellings_agree(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "21 17 10",
        "\xef\xbb\xbfPROB 21 17 10\r",
        " \t21;17;;10, ",
        "\"21\",\"17\",\"10\"",
        "21\302\24017\302\24010",
        "n = 21, k = 17, maxPts = 10",
        "pRoB DIE=D10 21 OVER=16 # caf\xc3\xa9",
        "w=1e1 k=1_7 21 start=0 method=auto",
        "21 17 1E+01",
        "2.100E+01,1.7e1,10.0",
        "21 17 10^1",
        "21 17 1d10",
        "21 17 'd{1..10}'",
        "21 17 w=\"d{ 1 .. 5 : 3, 6..10:3, 11:0 }\"",
        "21 17 d{0..9}+1",
        "21 17 1+d10-1",
        "21 17 d5+d{0,5}",
        "21 17 d{0..10}",
        "Input: n = 21, k = 17, maxPts = 10",
        "(21, 17, 10),",
        " [21,17,10] # a comment",
        "INPUT:{21, 17, d{1..10}}",
        "\"(PROB 21 17 (d10))\"",
        "21 17 d5 + 5 * (d2 == 2)",
        "21 17 d11\302\240-\302\2401",
        "21 17 d11rr=11",
        "21 17 d5+5*(d2=2)+0d6",
        "21 17 d{+1..+10}",
        "21 17 (3-2)d10MIN1max10",
        "21 17 d{1..10:10%}",
        "42 34 d{2,4,6,8,10,12,14,16,18,20}",
        "121 117 10 start=100",
        "21 17 10 stop={30 ,31\t}",
        "21 17 10 timeout=0.5",
        "TIMEOUT = 1e3 PROB 21 17 10",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        expect_reply(ask("%s", spellings[i]), "OK 0.7327777870686081\n");
    static const char *const equalities[] = {"d3=1",   "d3 = 1",     "1=d3",     "1 = d3",
                                             "dF=0",   "-1 = DF",    "w=dF = 1", "(d3) = 1",
                                             "d3+1=2", "d3 + 1 = 2", "d%/34=1",  "+d3=+1"};
    for (size_t i = 0; i < COUNT_OF(equalities); i++)
        expect_reply(ask("PROB %s digits = 1", equalities[i]), "OK 0.3\n");
    expect_reply(ask("PING timeout=2"), "OK pong\n");
    assert_non_null(strstr(ask("PROOF name=Mine MEAN d2"), "namespace Mine"));
    expect_reply(ask("HIT 2 6 mod=10^9+7"), "OK 194444446\n");
    expect_reply(ask("HIT 1 2 mod=2^61-1"), "OK 1152921504606846976\n");
}

/* Tries the space at every place. A message may quote it, so errors need only agree in code. */
static void a_no_break_space_is_a_space(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "EXACT MEAN 12 6 stop={4,7..8} jump={2:9;5..6:1} finish=exact",
        "BUST 21 17 10 ace=11 soft=18",
        "Input: (21, k = 17, 'd{1..9:2,10:3}')",
        "MEAN max(d4 + 1,2d3ro<=1)*(d2>=2) # a comment",
        "MEAN 5 d{2..3,lose}",
        "#N/A,1",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        for (int at = 0; at <= (int)strlen(lines[i]); at++) {
            char *spaced = strdup(ask("%.*s %s", at, lines[i], lines[i] + at));
            const char *reply = ask("%.*s" NO_BREAK_SPACE "%s", at, lines[i], lines[i] + at);
            if (strncmp(spaced, "ERR", 3) == 0)
                expect_error(reply, strtok(spaced + strlen("ERR "), " "), "");
            else
                expect_reply(reply, spaced);
            free(spaced);
        }
    }
}

static void a_plain_die_in_disguise_is_priced_as_one(void **state)
{
    (void)state;
    struct limits limits = {2e-3, 1 << 20, 1 << 24};
    struct text out = {0};
    struct exchange exchange = {
        .limits = &limits, .allowance.price = PRICE_UNLIMITED, .work = test_work(), .out = &out};
    assert_int_equal(respond(&exchange, span_of("MEAN 1e6 d500+d{0,500}")), RESPONSE_ANSWER);
    assert_int_equal(respond(&exchange, span_of("MEAN 1e6 d500+d{0,501}")), RESPONSE_ERROR);
    text_clear(&out);
}

static void blank_lines_get_no_reply(void **state)
{
    (void)state;
    static const char *const blanks[] = {"",   " \t",      ",,;", "# 21 17 10", "\xef\xbb\xbf",
                                         "\r", "\"\",\"\""};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        expect_reply(ask("%s", blanks[i]), "");
        assert_true(line_is_blank(span_of(blanks[i])));
    }
}

static void errors_name_their_cause(void **state)
{
    (void)state;
    static const char *const errors[][3] = {
        {"FOO", "syntax", "unknown verb \"FOO\""},
        {"PROB 21 17", "syntax", "missing w: use PROB n k w, as in PROB 21 17 10"},
        {"EXACT", "syntax", "missing n"},
        {"PROB 21 17 10 4", "syntax", "too many, \"4\""},
        {"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18", "syntax", "too many"},
        {"2d6 n=21 k=17 w=10", "syntax", "too many, \"2d6\""},
        {"PROB 21 17 10 k=3", "syntax", "given twice"},
        {"PROB 21 k=17 over=3 10", "syntax", "k is given twice"},
        {"PROB 21 17 10 colour=red", "syntax", "no argument \"colour\""},
        {"HIT 21 10 of=last", "syntax", "no argument \"of\""},
        {"PROB 21 17 10 start=", "syntax", "no value"},
        {"MEAN k=", "syntax", "no value"},
        {"MEAN d{1,2#,3}", "syntax", "at its end"},
        {"= 3", "syntax", "needs a name"},
        {"PROB 1,000 17 10", "syntax", "leading zero"},
        {"PROB 7.000 17 10", "syntax", "not a whole number"},
        {"PROB 2.15e1 17 10", "syntax", "not a whole number"},
        {"#N/A,17,10", "syntax", "spreadsheet"},
        {"PROB 21.5 17 10", "syntax", "not a whole number"},
        {"PROB 1'500 17 10", "syntax", "not a whole number"},
        {"PROB 1e9+7 17 10", "syntax", "not a whole number"},
        {"PROB 21 17 0", "range", "w is \"0\""},
        {"PROB 21 -1 10", "range", "negative"},
        {"PROB 123456789012345678901234567890 17 10", "range", "too large"},
        {"PROB 21 1e19 10", "range", "10^18"},
        {"DIST 20 6 upto=-1e19", "range", "\"-1e19\", which is too small"},
        {"MEAN 20 6 floor=-2^63", "range", "too small"},
        {"MEAN 20 6 floor=1e19", "range", "\"1e19\", which is too large"},
        {"MEAN 20 6 ruin=-1.5", "syntax", "\"-1.5\""},
        {"PROB 21 2^999999999999 10", "range", "10^18"},
        {"PROB 21 17 1000000001", "range", "10^9"},
        {"\x01\x02\xff\x1b[2J", "syntax", "\"\\x01\\x02\\xff\\x1b[2J\""},
        {"\xff\xfeP", "syntax", "UTF-16"},
        {"# title\rPROB 21 17 10", "syntax", "lone CR"},
        {"PROB 21 17 6+2", "syntax", "d6+2"},
        {"PROB 21 17 1..6", "syntax", "mean d6?"},
        {"PROB 21 17 {1,2}", "syntax", "d{1,2}"},
        {"PROB 21 17 d1 d2", "syntax", "quote"},
        {"PROB 21 17 0d6", "range", "no face above 0"},
        {"MEAN 3 +2d6", "syntax", "starts with +"},
        {"MEAN (d4-2)d6", "range", "may be negative"},
        {"MEAN (d4*250001)d6", "range", "10^6 dice"},
        {"MEAN (d4)d6kh1", "range", "number of dice that is thrown"},
        {"DIST (d4!)d{0,1} upto=3", "range", "endless tail"},
        {"MEAN 5d4x10", "syntax", "5d4*10"},
        {"MEAN 6d10xo2>=9", "syntax", "limits the explosions"},
        {"MEAN 4d6xkh3", "syntax", "4d6!!kh3"},
        {"MEAN 4d6xokh3", "syntax", "4d6!!kh3"},
        {"MEAN 2d6rr1x", "syntax", "extra dice are rerolled"},
        {"PROB 3d6x>=15", "range", "(3d6x)>=15"},
        {"MEAN d6xo<1", "range", "no face that meets"},
        {"MEAN d{1,3}xo2", "range", "cannot explode"},
        {"MEAN d{1,3}x=2", "range", "cannot explode"},
        {"MEAN d{-2,-1,0}rr0!", "range", "cannot explode"},
        {"MEAN d(dFrr1)x>=0", "range", "cannot explode"},
        {"MEAN dFx<1", "range", "may be negative"},
        {"MEAN d(d6!)!", "range", "endless tail"},
        {"MEAN d(d6!)xo>3", "range", "endless tail"},
        {"MEAN d6x>=1", "range", "every face"},
        {"MEAN d6x>=", "syntax", "a face to explode on"},
        {"MEAN 4d6!min3", "syntax", "bound each throw"},
        {"MEAN 4d6!!max3", "syntax", "bound each throw"},
        {"MEAN 4d6min4max3", "range", "min above its max"},
        {"MEAN 4d6min", "syntax", "a bound for each die"},
        {"MEAN 4d6min1000000000000001", "range", "past 10^15"},
        {"MEAN 5d10!cs>=8", "syntax", "count each throw"},
        {"MEAN 5d10min3cs>=3", "syntax", "cs with min or max"},
        {"MEAN 5d10cs8", "syntax", "no comparison"},
        {"MEAN 4d6kh3cs=5", "range", "among the dice that it keeps"},
        {"MEAN 2d6!!>4", "syntax", "several faces"},
        {"MEAN max(d6x>=5,d6!)", "range", "endless tail"},
        {"MEAN max(d4*d6!,d6!)", "range", "endless tail"},
        {"MEAN max(d6!/2,d6!)", "range", "endless tail"},
        {"MEAN max(d1!,d6!)", "range", "every face"},
        {"MEAN 2d{d6!,-d6!}kh1", "range", "endless tail"},
        {"VAR inf d(2d6!!kh1)rr1 of=last", "range", "endless tail"},
        {"MEAN 60d(3d6!)kh2", "limit", "limit is"},
        {"MEAN 1000000d6!!kh1", "limit", "limit is"},
        {"MEAN max(d997!,d991!,d983!)", "limit", "limit is"},
        {"MEAN 20 2d{1,2:1000000000000000}!!kh1 floor=0", "limit", "limit is"},
        {"PROB 21 17 d0", "range", "no faces"},
        {"PROB 21 17 d{}", "syntax", "needs a face"},
        {"PROB 21 17 d{1,2", "syntax", "closing brace"},
        {"PROB 21 17 d{0}", "range", "no face above 0"},
        {"PROB 21 17 d6-2", "range", "negative face"},
        {"PROB 21 17 d6-d4", "range", "negative face"},
        {"PROB 21 17 1000d1000-999000", "range", "negative face"},
        {"MEAN 9 {1\xc2\xa0"
         "2}",
         "syntax", "not a whole number"},
        {"MEAN 3d6!>5", "syntax", "several faces"},
        {"HIT 9 d6!>=5", "syntax", "several faces"},
        {"PROB 21 17 d{2..6,lose}+1", "range", "lose or reset"},
        {"MEAN 5 d{-10001,3,lose} ruin=-1", "range", "below -10000"},
        {"MEAN 2d6r1", "syntax", "ro to throw again once, or rr"},
        {"MEAN 20 d{0:35%,5..12:65%}", "range", "add up to 111/20"},
        {"MEAN d{1:0.5,2}", "range", "add up to 3/2"},
        {"MEAN d{1:1/0}", "range", "divides by 0"},
        {"MEAN d{1:0/0,2:rest}", "range", "divides by 0"},
        {"MEAN d{1:1/999999999999,2:1/999999999998}", "range", "common denominator"},
        {"MEAN d{1:-1}", "range", "negative weight"},
        {"MEAN d{1..d6}", "syntax", "end of a range"},
        {"MEAN d6/0", "range", "divide by 0"},
        {"DIST d6/dF", "range", "divide by 0"},
        {"MEAN d6rr<=6", "range", "every face"},
        {"MEAN d1!", "range", "every face"},
        {"MEAN d{-2,-1}!", "range", "top face"},
        {"MEAN d6rr6!", "range", "top face"},
        {"MEAN d6!*d6!", "range", "both sides"},
        {"PROB d6!>d6!", "range", "endless tail"},
        {"MEAN d6!/2", "range", "endless tail"},
        {"VAR inf (d4!)d6 of=last", "range", "endless tail"},
        {"HIT inf 2*d6!", "range", "endless tail"},
        {"DIST d6!", "range", "upto="},
        {"DIST 9 d6!", "range", "upto="},
        {"DIST 9-d6! upto=3", "range", "no least outcome"},
        {"PROOF HIT 9 d6!", "range", "no end"},
        {"PROOF MEAN d6!", "range", "no end"},
        {"HIT 1e7 d6!/2", "limit", "smaller game or die"},
        {"DIST 1000000d1000", "limit", "limit is"},
        {"DIST 5000d1000kh2500", "limit", "limit is"},
        {"PROB 2d6", "syntax", "compare one throw"},
        {"MEAN d6 of=draws", "syntax", "missing k"},
        {"MEAN d6 upto=3", "syntax", "no argument \"upto\""},
        {"MEAN 2d6kh3", "range", "more dice than it throws"},
        {"MEAN 2d6dl2", "range", "keeps no dice"},
        {"MEAN 1000001d6", "range", "10^6 dice"},
        {"MEAN d6*1000000000*1000000000", "range", "past 10^15"},
        {"MEAN max(4d6)", "syntax", "give two"},
        {"MEAN (d6+1", "syntax", "closing bracket"},
        {"PROB 1<d6<4", "syntax", "two comparisons"},
        {"PROB d6>>6", "syntax", "a die or a number"},
        {"DIST d6 mod=4", "range", "factor 2"},
        {"PROB 21 17 d{1:0}", "range", "weight above 0"},
        {"PROB 21 17 d{1:1000000000000000001}", "range", "weight above 10^18"},
        {"PROB 21 17 d{6..1}", "range", "backward"},
        {"PROB 21 17 2d6000", "range", "face above 10000"},
        {"PROB 21 17..12 10", "range", "backward"},
        {"PROB 1..21 1..17 10", "syntax", "two ranges"},
        {"HIT 1..inf 6", "range", "no end"},
        {"DIST 1..5 6", "range", "no range"},
        {"HIT inf d{2,4}", "range", "common factor 2"},
        {"MEAN inf 6", "range", "of=overshoot"},
        {"MEAN 0 6 of=last", "range", "no last draw"},
        {"MEAN 3 6 of=first", "syntax", "of=last"},
        {"DIST 5 d{0,1} of=draws", "range", "WITHIN"},
        {"EXACT SD 5 6", "range", "VAR"},
        {"EXACT 21 17 10 digits=3", "syntax", "two forms"},
        {"21 17 10 mod=7 as=latex", "syntax", "two forms"},
        {"21 17 10 digits=1000001", "range", "10^6"},
        {"21 17 10 sig=0", "range", "1 to 10^6"},
        {"21 17 10 sig=3 digits=3", "syntax", "two forms"},
        {"WITHIN 1e12 5e12 6 sig=3", "limit", "ask for a double"},
        {"QUANTILE 0 9 6", "range", "above 0"},
        {"QUANTILE 99 9 6", "range", "99%"},
        {"QUANTILE 1/0 9 6", "range", "at most 1"},
        {"QUANTILE 0/0 9 6", "range", "above 0"},
        {"QUANTILE half 9 6", "syntax", "no chance"},
        {"QUANTILE 0.0000000000000000001 9 6", "range", "denominator"},
        {"QUANTILE 3d6", "syntax", "missing q"},
        {"QUANTILE 1 d6!", "range", "no end"},
        {"QUANTILE 1 9 d{0,1} of=draws", "range", "no end"},
        {"MEDIAN inf d{2,4} of=overshoot", "range", "common factor 2"},
        {"MEDIAN d6/0", "range", "divide by 0"},
        {"MEDIAN 9 6 mod=7", "range", "no residue"},
        {"MEDIAN 1..1e12 6", "limit", "limit is"},
        {"MAX HIT 9 6", "range", "a range"},
        {"MAX HIT 1..9 6 mod=7", "range", "no order"},
        {"MAX DIST d6/0", "range", "divide by 0"},
        {"MAX HIT 0..1e18 6", "limit", "shorter range"},
        {"MAX MIN HIT 1..9 6", "syntax", "before a question"},
        {"EXACT MAX EXACT HIT 1..9 6", "syntax", "before a question"},
        {"MAX PROOF HIT 9 6", "syntax", "before a question"},
        {"Input:", "syntax", "unknown verb"},
        {"( )", "syntax", "missing"},
        {"(21,17,10]", "syntax", "missing"},
        {"(21,17),(10)", "syntax", "missing"},
        {"(21,17,10),#N/A", "syntax", "spreadsheet"},
        {"MEAN d8 +4", "syntax", "both sides of an operator"},
        {"MEAN 1.5*d6", "syntax", "d6*3/2"},
        {"21 17 10 mod=1", "range", "2 to"},
        {"21 17 10 mod=2^63", "range", "2^63 - 1"},
        {"21 17 10 mod=15", "range", "factor 5"},
        {"BEAT 21 17 10 mod=7", "range", "BEAT"},
        {"HIT inf 6 mod=11", "range", "inf"},
        {"HIT 5 6 method=window", "range", "PROB or BUST"},
        {"21 17 10 as=lean", "syntax", "PROOF"},
        {"PROOF 21 17 10 as=hex", "syntax", "not as=hex"},
        {"PROOF SD 5 6", "range", "PROOF covers PROB, BUST, HIT, WITHIN, DIST, MEAN and VAR"},
        {"PROOF BEAT 21 17 10", "range", "PROOF covers"},
        {"PROOF MEDIAN 5 6", "range", "PROOF covers"},
        {"PROOF HIT inf 6", "range", "PROOF covers"},
        {"EXACT PROOF 21 17 10", "syntax", "before a question"},
        {"PING timeout=soon", "range", "give seconds"},
        {"PING timeout=0", "range", "from 0.001"},
        {"PING timeout=nan", "range", "give seconds"},
        {"PING timeout=1 timeout=2", "syntax", "timeout is given twice"},
        {"timeout=1", "syntax", "missing n"},
        {"EXACT 1e6 1e6 6 timeout=0.002", "limit", "the limit is 0.002 s"},
        {"1e12 1e12 6 method=window timeout=1e9", "limit", "the limit is 60 s"},
        {"PING PONG", "syntax", "too many"},
        {"HELP ME", "syntax", "unknown verb"},
        {"GET / HTTP/1.1", "syntax", "HTTP"},
        {"EXACT 1e18 1e18 6", "limit", "the limit is 64 MiB"},
        {"HIT 0..1e18 6", "limit", "shorter range"},
        {"DIST 5 1e9", "limit", "reply"},
        {"WITHIN 1e12 35e11 6", "limit", "of=draws"},
        {"BEAT 1e9 1e9 1e9", "limit", "limit is"},
        {"1e18 1e18 6 method=window", "limit", "method=window"},
        {"PROOF 1e5 1e5 6", "limit", "digits"},
        {"PROOF 5 5 1e9 as=coq", "limit", "digits"},
        {"PROOF 1e6 1e6 6 as=latex", "limit", "digits"},
        {"PROOF MEAN 20000 6", "limit", "digits"},
        {"PROOF MEAN 1e18 6 as=coq", "limit", "digits"},
        {"PROOF HIT 1..1e18 6", "limit", "digits"},
        {"PROOF MEAN 9 6 start=0..1e18", "limit", "digits"},
        {"PROOF WITHIN 1e18 9 6", "limit", "digits"},
        {"PROOF DIST 9 6 finish=exact of=draws upto=1e18", "limit", "digits"},
        {"PROOF HIT 1..9000 6 as=latex", "limit", "digits"},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        expect_error(ask("%s", errors[i][0]), errors[i][1], errors[i][2]);
    expect_error(ask("%0*d", MAX_LINE + 1, 0), "limit", "16384");
    expect_error(ask("x%0*d", 5000, 0), "syntax", "...\"");
}

static void other_tools_notation_is_named(void **state)
{
    (void)state;
    static const char *const dice[] = {
        "d6!!!",        "d6!!=6", "4d6min2min3", "4d6min2x",   "d6xx",       "5d6cs>4kh1",
        "d6!p",         "d6!5",   "d6!=3",       "4d6!kh3",    "4d6d1",      "2d4d6",
        "2d(3+3)",      "d6e6",   "8d6mi2",      "8d6ma5",     "10d10cf<2",  "10d10>7f1",
        "4d6s",         "4d6b3",  "floor(d6/2)", "abs(d6-d6)", "d8+3[fire]", "[highest 3 of 4d6]",
        "{4d6,3d8}kh1", "d6^2",   "d6%2",        "4d6kh3ro1",  "d6ro1ro2",   "4d6dl1dh1",
        "d20adv",       "1@3d6",
    };
    for (size_t i = 0; i < COUNT_OF(dice); i++)
        expect_error(ask("MEAN %s", dice[i]), "syntax", "other tools");
    expect_error(ask("output 3d6"), "syntax", "other tools");
}

/* An example is a line that starts with two spaces. */
static unsigned run_examples(const char *topic)
{
    char *help = strdup(ask("HELP %s", topic));
    assert_memory_equal(help, "BEGIN help\n", 11);
    unsigned examples = 0;
    unsigned lines = 0;
    for (char *line = strtok(help, "\n"); line; line = strtok(NULL, "\n"), lines++) {
        assert_true(strlen(line) < 80);
        if (strncmp(line, "  ", 2) == 0) {
            assert_memory_not_equal(ask("%s", line), "ERR", 3);
            examples++;
        }
    }
    assert_true(lines <= 24);
    free(help);
    return examples;
}

static void help_fits_a_screen_and_its_examples_work(void **state)
{
    (void)state;
    assert_true(run_examples("") > 3);
    assert_int_equal(run_examples("words"), 0);
    assert_int_equal(run_examples("verbs"), 0);
    char *words = strdup(ask("HELP WORDS") + strlen("BEGIN help\n"));
    char *rest;
    for (char *word = strtok_r(words, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest))
        if (!strchr(word, ':') && strcmp(word, "END") != 0)
            assert_true(run_examples(word) > 0);
    free(words);
}

static void expect_listed(const char *words, const char *before, const char *word,
                          const char *after)
{
    char listed[40];
    int length = snprintf(listed, sizeof listed, " %s%s%s ", before, word, after);
    bool found = strstr(words, listed);
    listed[length - 1] = '\n';
    if (!found && !strstr(words, listed))
        fail_msg("HELP WORDS lacks%s", listed);
    assert_memory_equal(ask("HELP %s", word), "BEGIN", 5);
}

static void help_knows_every_word(void **state)
{
    (void)state;
    char *words = strdup(ask("HELP WORDS"));
    for (const struct verb_entry *entry = verb_table; entry->name; entry++)
        expect_listed(words, "", entry->name, "");
    for (const struct keyword *keyword = keyword_table; keyword->name; keyword++)
        expect_listed(words, "", keyword->name, "=");
    for (size_t i = 0; i < SUBJECTS; i++)
        expect_listed(words, "of=", subject_names[i], "");
    assert_non_null(strstr(ask("HELP MOD"), "inverse"));
    assert_non_null(strstr(ask("HELP dF=1"), "w is the die"));
    free(words);
}

static void the_default_limits_admit_a_million_totals(void **state)
{
    (void)state;
    static const char *const lines[] = {"EXACT 1e6 1e6 6", "EXACT 1000049 1e6 100",
                                        "EXACT 1004999 1e6 1e4", "EXACT 1499999 1e6 1e6"};
    struct limits limits = USUAL_LIMITS;
    struct text out = {0};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct exchange exchange = {
            .limits = &limits, .allowance.price = AT_ONCE, .work = test_work(), .out = &out};
        assert_int_equal(respond(&exchange, span_of(lines[i])), RESPONSE_DEFERRED);
    }
    text_clear(&out);
}

static void a_request_that_is_slow_to_price_leaves_the_loop(void **state)
{
    (void)state;
    static const char line[] = "EXACT BEAT 1e18 5e17..9e17 4d{2..56:508594,67}";
    struct limits limits = USUAL_LIMITS;
    struct text out = {0};
    struct exchange exchange = {
        .limits = &limits, .allowance.price = AT_ONCE, .work = test_work(), .out = &out};
    assert_int_equal(respond(&exchange, span_of(line)), RESPONSE_DEFERRED);
    assert_int_equal(respond(&exchange, span_of(line)), RESPONSE_ERROR);
    text_clear(&out);
}

/* The error at the end shows whether the die has been read. Only a question can be deferred. */
static void a_long_question_leaves_the_loop_before_it_is_parsed(void **state)
{
    (void)state;
    struct text line = {0}, out = {0};
    text_puts(&line, "MEAN timeout=7 ");
    while (line.length < MAX_LINE / 2)
        text_puts(&line, "d6+");
    struct exchange exchange = {
        .limits = &USUAL_LIMITS, .allowance.price = AT_ONCE, .work = test_work(), .out = &out};
    assert_int_equal(respond(&exchange, text_span(&line)), RESPONSE_DEFERRED);
    assert_between(exchange.time_limit, 7, 7);
    assert_int_equal(respond(&exchange, text_span(&line)), RESPONSE_ERROR);

    exchange.allowance.price = AT_ONCE;
    memcpy(line.bytes, "QUIT #", strlen("QUIT #"));
    assert_int_equal(respond(&exchange, text_span(&line)), RESPONSE_ANSWER);
    text_clear(&line);
    text_clear(&out);
}

/* These need several precisions or stages, and a later stage may have the lower price. */
static void a_deferred_request_goes_through_at_its_price(void **state)
{
    (void)state;
    static const char *const lines[] = {"VAR 39446 d{241:2,242} of=draws", "HIT 1..3000 d{5,7}",
                                        "PROOF 40 30 12d9 as=latex", "MEAN 9 300d9"};
    struct limits limits = USUAL_LIMITS;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct text out = {0};
        struct exchange exchange = {.limits = &limits, .work = test_work(), .out = &out};
        unsigned deferrals = 0;
        while (respond(&exchange, span_of(lines[i])) == RESPONSE_DEFERRED) {
            assert_true(out.length == 0 && ++deferrals < 8);
            exchange.allowance.price.seconds = INFINITY;
        }
        text_append(&out, "", 1);
        assert_true(deferrals > 0 && strncmp(out.bytes, "ERR", 3) != 0);
        expect_reply(ask("%s", lines[i]), out.bytes);
        text_clear(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers_hold),
        cmocka_unit_test(spellings_agree),
        cmocka_unit_test(a_no_break_space_is_a_space),
        cmocka_unit_test(a_plain_die_in_disguise_is_priced_as_one),
        cmocka_unit_test(blank_lines_get_no_reply),
        cmocka_unit_test(errors_name_their_cause),
        cmocka_unit_test(other_tools_notation_is_named),
        cmocka_unit_test(help_knows_every_word),
        cmocka_unit_test(help_fits_a_screen_and_its_examples_work),
        cmocka_unit_test(a_request_that_is_slow_to_price_leaves_the_loop),
        cmocka_unit_test(a_long_question_leaves_the_loop_before_it_is_parsed),
        cmocka_unit_test(a_deferred_request_goes_through_at_its_price),
        cmocka_unit_test(the_default_limits_admit_a_million_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
