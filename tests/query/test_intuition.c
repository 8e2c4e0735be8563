/* What people type before they have read anything. It either works, or gets advice. */
#include "support/check.h"

#include <stdlib.h>

static void other_spellings_get_the_usual_reply(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"average 2d6", "MEAN 2d6"},
        {"Avg 20 6", "MEAN 20 6"},
        {"expected d6!", "MEAN d6!"},
        {"ev d20", "MEAN d20"},
        {"variance 3d6", "VAR 3d6"},
        {"stddev 3d6", "SD 3d6"},
        {"stdev 3d6", "SD 3d6"},
        {"std 3d6", "SD 3d6"},
        {"probability 21 17 10", "PROB 21 17 10"},
        {"exact chance 2d6 = 7", "EXACT PROB 2d6==7"},
        {"distribution 3 2", "DIST 3 2"},
        {"max histogram 3d6", "MAX DIST 3d6"},
        {"pmf d4", "DIST d4"},
        {"atmost d4", "CDF d4"},
        {"exit", "QUIT"},
        {"? average", "HELP MEAN"},
        {"percentile 99 100 6 of=rolls", "QUANTILE 99% 100 6 of=draws"},
        {"percentile 1 d1000", "QUANTILE 1% d1000"},
        {"percentile 100 d1000", "QUANTILE 1 d1000"},
        {"percentile 99.9 d1000", "QUANTILE 0.999 d1000"},
        {"percentile 0.5% d1000", "QUANTILE 0.005 d1000"},
        {"percentile d1000 q=95th", "QUANTILE 95% d1000"},
        {"percentile 1st d1000", "QUANTILE 1% d1000"},
        {"percentile 2nd d1000", "QUANTILE 2% d1000"},
        {"percentile 3rd d1000", "QUANTILE 3% d1000"},
        {"mean 20 6 of=turns", "MEAN 20 6 of=draws"},
        {"dist 20 6 of=THROWS", "DIST 20 6 of=draws"},
        {"mean 20 6 of=sum", "MEAN 20 6"},
        {"mean 3d6 exact", "EXACT MEAN 3d6"},
        {"21 17 10 exact", "EXACT 21 17 10"},
        {"max hit 1..9 6 exact timeout=9", "EXACT MAX HIT 1..9 6"},
        {"mean exact 9 6 finish=exact of=draws", "EXACT MEAN 9 6 finish=exact of=draws"},
        {"race 9 6 exact", "EXACT RACE 9 6"},
        {"3d6", "DIST 3d6"},
        {"exact d20 + 5", "EXACT DIST d20+5"},
        {"w=4d6kh3 digits=3", "DIST 4d6kh3 digits=3"},
        {"2d6ro<=2", "DIST 2d6ro<=2"},
        {"d6! upto=9 sig=2", "DIST d6! upto=9 sig=2"},
        {"d6! upto=9 exact", "EXACT DIST d6! upto=9"},
        {"game{a,b=2d6; a-b}+d4", "DIST game{a,b=2d6; a-b}+d4"},
        {"(2d6>=7)", "PROB 2d6>=7"},
        {"game{d6}+d4>5", "PROB d6+d4>5"},
        {"d{1:5%,0:rest} exact", "EXACT DIST d{1:5%,0:95%}"},
        {"EXACT DIST d{1..3:REST,4..5:1/7}", "EXACT DIST d{1..3:5/21,4..5:1/7}"},
        {"EXACT DIST 2d{0:0.3,d4:rest}", "EXACT DIST 2d{0:0.3,d4:0.7}"},
        {"EXACT DIST 9 d{2:1/3,lose: rest }", "EXACT DIST 9 d{2,lose:2}"},
        {"DIST d{1:100%,0:rest}", "DIST d1"},
        {"DIST d{1..4:rest}", "DIST d4"},
        {"EXACT DIST d{7:1/9,1..3:rest}", "EXACT DIST game{d{7:1/9,1..3:rest}}"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *usual = strdup(ask("%s", pairs[i][1]));
        assert_memory_not_equal(usual, "ERR", 3);
        expect_reply(ask("%s", pairs[i][0]), usual);
        free(usual);
    }
}

/* Each of these could be read in a second way, so it must stay an error. */
static void no_spelling_guesses(void **state)
{
    (void)state;
    static const char *const errors[][3] = {
        {"max 3d6", "syntax", "MAX DIST 3d6"},
        {"prob 3d6", "syntax", "compare one throw"},
        {"10", "syntax", "missing k"},
        {"d6!", "syntax", "upto=30"},
        {"d6 of=draws", "syntax", "no argument \"of\""},
        {"d6 start=2", "syntax", "missing k"},
        {"d10 k=17 upto=21", "syntax", "no argument \"upto\""},
        {"d10 over=16 upto=21", "syntax", "no argument \"upto\""},
        {"k=17 w=10 upto=21", "syntax", "no argument \"upto\""},
        {"17 10 upto=21", "syntax", "no argument \"upto\""},
        {"percentile 0.99 d100", "range", "0.5%"},
        {"percentile 101 d100", "range", "1 to 100"},
        {"percentile 9/0 d100", "range", "1 to 100"},
        {"percentile 0/0 d100", "range", "1 to 100"},
        {"percentile 1.00000000000000001 d100", "range", "1 to 100"},
        {"percentile 9x d100", "syntax", "no percentage"},
        {"percentile 3d6", "syntax", "missing q"},
        {"mean 3d6 exact digits=2", "syntax", "two forms"},
        {"mean d{1:rest,2:rest}", "syntax", "rest twice"},
        {"mean d{1:3,0:rest}", "range", "2 more than 1: if one weight"},
        {"mean d{1:1e-18,2..3:rest}", "range", "common denominator"},
        {"proof cdf 3d6", "range", "PROOF DIST"},
        {"atleast 1..9 6", "range", "ATLEAST is a table already"},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        expect_error(ask("%s", errors[i][0]), errors[i][1], errors[i][2]);
}

/* The second column is in the error. If it starts with a verb in capitals, it is a request, and has
 * an answer. */
static void errors_say_what_to_type(void **state)
{
    (void)state;
    static const char *const errors[][2] = {
        {"meen 3d6", "did you mean MEAN?"},
        {"exact medain 3d6", "did you mean MEDIAN?"},
        {"qantile 9% d6", "did you mean QUANTILE?"},
        {"withhin 3 9 6", "did you mean WITHIN?"},
        {"quant 9% d6", "did you mean QUANTILE?"},
        {"mean(3d6)", "did you mean MEAN?"},
        {"avarage 3d6", "did you mean AVERAGE?"},
        {"moon 3d6", "PROB '3d6>=15'"},
        {"me 3d6", "PROB '3d6>=15'"},
        {"mxedan 3d6", "PROB '3d6>=15'"},
        {"mean 9 6 of=drws", "did you mean draws?"},
        {"mean 9 6 finish=exactly", "did you mean exact?"},
        {"mean 9 6 finsh=exact", "did you mean finish=?"},
        {"help dise", "did you mean dice?"},
        {"help digit", "did you mean digits?"},
        {"help meen", "did you mean MEAN?"},
        {"race 30 6 players=4", "w2=, k2= and start2="},
        {"race 30 6 colour=4", "k w, and start=, k2=, start2=, digits=, sig=, mod=, as=, w2=, or"},
        {"hit 9 6 of=last", "x w, and start=, digits=, sig=, mod=, as=, or"},
        {"mean d20 with advantage", "2d20kh1"},
        {"prob d20+5>=15 disadvantage", "2d20kl1"},
        {"mean 4d6 drop lowest", "4d6dl1"},
        {"mean 3d6 precision=3", "digits=3"},
        {"mean 100 6 rolls", "write of=draws"},
        {"mean 100 6 finish exact", "needs an ="},
        {"prob n k w", "n is \"n\""},
        {"prob 2d6 => 7", "write >= or <="},
        {"prob 2d6=<7", "write >= or <="},
        {"prob 2d6 >=7", "both sides of an operator"},
        {"prob 2d6>= 7", "both sides of an operator"},
        {"prob 2d6+", "at its end"},
        {"prob 2d6 \xe2\x89\xa5 7", "type >="},
        {"hit 10-20 6", "10..20"},
        {"hit 1:9 6", "1..9"},
        {"hit 20-10 6", "1e6"},
        {"mean d{1:0.5,0:1 - 0.5}", "write rest"},
        {"within 3 d8+4", "missing k"},
        {"mean game{x=1} and {x}", "at character"},
        {"mean d6 100", "MEAN 20 d6"},
        {"mean 6", "MEAN 3d6"},
        {"quantile 9% 6", "QUANTILE 90% 3d6"},
        {"mean of 3d6", "MEAN 3d6"},
        {"mode 3d6", "MAX DIST 3d6"},
        {"at least 3d6", "ATLEAST 3d6"},
        {"odds d20>=15", "PROB 'd20>=15'"},
        {"mean coin", "PROB '10d{0,1}>=7'"},
        {"prob 2d6 vs 3d4", "PROB '2d6>3d4'"},
        {"prob 2d6>7 and d6>3", "PROB 'game{2d6>7 and d6>3}'"},
        {"prob 3d6 between 8 and 12", "PROB 'game{3d6 in {8..12}}'"},
        {"mean d6 until 100", "MEAN 100 d6 of=draws"},
        {"mean d6 plus 3", "MEAN '2*d6+3'"},
        {"prob 2d6>=7 as=percent", "MEAN '100*(2d6>=7)'"},
        {"prob 2d6>=7 as=fraction", "EXACT MEAN 3d6"},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        const char *advice = errors[i][1];
        expect_error(ask("%s", errors[i][0]), "syntax", advice);
        if (advice[0] >= 'A' && advice[0] <= 'Z')
            assert_memory_not_equal(ask("%s", advice), "ERR", 3);
    }
    expect_error(ask("MEAN d{1:0.333333333333,2:0.333333333333,3:0.333333333333}"), "range",
                 "1e-12 less than 1: write a third as 1/3");
    expect_error(ask("MEAN d{1..3:0.5}"), "range", "0.5 more than 1: in a range each face");
}

/* The examples of a topic mean what its text says. */
static void help_leads_to_right_answers(void **state)
{
    (void)state;
    static const char *const topics[][2] = {
        {"advantage", "OK 319/400\n"}, /* 1 - (9/20)^2 */
        {"crit", "OK 87/20\n"},        /* 12/20 + 7.5 * 10/20 */
        {"cards", "OK 18472/54145\n"}, /* 1 - C(48,5) / C(52,5) */
    };
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        char *help = strdup(ask("HELP %s", topics[i][0]));
        expect_reply(ask("EXACT %s", strtok(strstr(help, "\n  "), "\n")), topics[i][1]);
        free(help);
    }
    char *help = strdup(ask("HELP PITY")); /* (1 - 0.98^50) / 0.02 */
    expect_reply(ask("%s digits=6", strtok(strstr(help, "\n  "), "\n")), "OK 31.791516\n");
    free(help);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_spellings_get_the_usual_reply),
        cmocka_unit_test(no_spelling_guesses),
        cmocka_unit_test(errors_say_what_to_type),
        cmocka_unit_test(help_leads_to_right_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
