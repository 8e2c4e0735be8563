/* Dice and requests from a grammar whose numbers lie all over their ranges. Most are far too large
 * to work out, and a price must stay a number however large it is. */
#include "dice/work_out.h"
#include "query/notation/notation.h"
#include "support/check.h"

#include <inttypes.h>
#include <stdlib.h>

#define ONE_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

/* In a production, # is a random number, and $ with a letter is a production of that letter: a
 * Line, a Question, a Board, a Die, a Small number and so on. The first die has no other in it. */
static const char *const *const GRAMMAR[] = {
    ['L'] = ONE_OF("$Q$F", "EXACT $Q", "PROOF $Q$P", "MAX $Q$F"),
    ['Q'] = ONE_OF("$V $D", "PROB ($D)>=$N", "DIST $D upto=$N", "$V $K $W$O$B", "$V $K $W$O",
                   "$V inf $W of=overshoot", "DIST $K $W$O upto=$N$B", "$C $K $N $W$B",
                   "$C $N $K $W", "$C $N $N $W start=$K", "HIT $K $W$B", "HIT inf $W",
                   "RACE $K $W $W$B", "RACE $N $W k2=$N start2=$K"),
    ['V'] = ONE_OF("MEAN", "VAR", "SD", "DIST", "MEDIAN", "QUANTILE 1", "QUANTILE 1e-18"),
    ['C'] = ONE_OF("PROB", "BUST", "WITHIN", "BEAT"),
    ['O'] = ONE_OF("", " of=draws", " of=last", " of=overshoot"),
    ['F'] = ONE_OF("", "", " digits=$N", " sig=$N", " mod=998244353", " mod=7", " method=window"),
    ['P'] = ONE_OF("", " as=coq", " as=latex"),
    ['B'] = ONE_OF("", "", " start=$N$B", " finish=$E$B", " jump={$N:$N}$B", " jump={$S..$N:$S}$B",
                   " stop={$K}$B", " floor=-$N$B", " ruin=-$N$B", " ace=11", " ace=11 soft=$N"),
    ['E'] = ONE_OF("exact", "bounce", "restart", "wrap"),
    ['K'] = ONE_OF("$N", "$N", "$N", "$S..$N", "999999999999999990..1e18"),
    ['N'] = ONE_OF("$S", "$S", "$M", "$M", "1000000000000000", "1000000000000000000"),
    ['M'] = ONE_OF("$S", "#", "#", "#", "49", "400", "9990", "1000000", "1000000000"),
    ['S'] = ONE_OF("6", "0", "1", "2", "3", "20"),
    ['W'] = ONE_OF("$M", "$D", "$D", "d{1..$M,lose}", "d{$M:$N,reset}"),
    ['D'] = ONE_OF("d$M", "d6", "$Md6", "$Md($D)", "d($D)!", "d($D)!", "$Md($D)kh$S", "$Md($D)dh$S",
                   "d($D)ro<=$N", "d($D)rr>$N", "d{$T:$N,$T:$N}", "d{-$M..$M:$N,$D}", "($T+$D)",
                   "($D-$T)", "($D*$T)", "($D/$T)", "($T/$D)", "($D>$T)", "min($D,$T)",
                   "max($D,$T)", "($D)d($D)", "(d{0,$S,$M})d(d6!+$N)", "d($D)xo", "$Md($D)cs>$N",
                   "$Md($D)xmin$N", "$Md($D)kl$S"),
    ['T'] = ONE_OF("$N", "$D"),
};

static void expand(struct text *line, const char *production, unsigned depth)
{
    for (const char *c = production; *c; c++) {
        if (*c == '#') {
            text_printf(line, "%" PRIu64, random_up_to(100000));
            continue;
        }
        if (*c != '$') {
            text_append(line, c, 1);
            continue;
        }
        char letter = *++c;
        const char *const *choices = GRAMMAR[(size_t)letter];
        size_t count = 1;
        while (choices[count] && (depth > 0 || letter != 'D'))
            count++;
        expand(line, choices[random_between(0, count - 1)], depth - (depth > 0 && letter == 'D'));
    }
}

/* It holds until the next call. */
static const char *wild(const char *production)
{
    enum { MOST_DEPTH = 6 };
    static struct text line;
    line.length = 0;
    expand(&line, production, (unsigned)random_between(0, MOST_DEPTH));
    text_append(&line, "", 1);
    return line.bytes;
}

static void expect_finite(struct law_plan law, const char *die)
{
    if (!isfinite(law.count + law.bits + law.price.seconds + law.price.bytes))
        fail_msg("%s has %g weights of %g bits, for %g s and %g bytes", die, law.count, law.bits,
                 law.price.seconds, law.price.bytes);
}

static void check_plans(const char *text)
{
    struct die die = {0};
    struct error error;
    if (parse_die(&die, span_of(text), &error) && die.expression) {
        struct demand demand = {{-INFINITY, (double)random_up_to(MAX_TOTAL)}, random_between(0, 1)};
        struct law_plan law = law_plan_of(die.expression, demand);
        assert_true(range_is_bounded(law.span));
        expect_finite(law, text);
        expect_finite(moments_plan_of(die.expression), text);
    }
    die_clear(&die);
}

static void plans_are_finite(void **state)
{
    (void)state;
    for (unsigned round = rounds(20000); round > 0; round--)
        check_plans(wild("$D"));
}

/* Each level multiplies a size, so that it would pass the largest double. */
static void plans_of_deep_dice_are_finite(void **state)
{
    (void)state;
    enum { DEPTH = 45 };
    static const char *const nests[][3] = {
        {"1000000d(", "d2", ")kh1"}, {"", "d6!", "/10000000"}, {"d(", "d6!*1000000000", ")!"}};
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        struct text die = {0};
        for (unsigned depth = 1; depth <= DEPTH; depth++) {
            die.length = 0;
            for (unsigned j = 0; j <= 2 * depth; j++)
                text_puts(&die, nests[i][(j >= depth) + (j > depth)]);
            text_append(&die, "", 1);
            check_plans(die.bytes);
        }
        text_clear(&die);
    }
}

static void refusals_give_a_size(void **state)
{
    (void)state;
    static const struct limits LOW = {0.001, 1 << 16, 1 << 22};
    unsigned answered = 0, refused = 0;
    for (unsigned round = rounds(30000); round > 0; round--) {
        const char *reply = ask_within(LOW, wild("$L"));
        const char *about = strncmp(reply, "ERR limit", 9) == 0 ? strstr(reply, " about ") : NULL;
        double size = about ? strtod(about + strlen(" about "), NULL) : 1;
        if (!(size > 0 && isfinite(size)))
            fail_msg("%s gave %s", last_asked(), reply);
        answered += strncmp(reply, "ERR", 3) != 0;
        refused += about != NULL;
    }
    assert_true(answered > rounds(1000) && refused > rounds(1000));
}

static void an_exploding_long_pool_is_refused_with_its_cause(void **state)
{
    (void)state;
    expect_error(ask("MEAN d(49/400d6)!"), "range", "thrown again on every face");
    expect_error(ask("MEAN 20 d(400d6>1000)! floor=0"), "limit", "e+");
}

/* The plan works out such a die, to learn how often it is thrown again. */
static void a_die_that_often_explodes_on_a_huge_score_is_refused(void **state)
{
    (void)state;
    expect_error(ask("MEAN 20 d((d2000>1)+1000000000000)!"), "limit", "would be about");
    expect_error(ask("MEAN 20 d(d2000>1)xmin1000000000000"), "limit", "would be about");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_are_finite),
        cmocka_unit_test(plans_of_deep_dice_are_finite),
        cmocka_unit_test(refusals_give_a_size),
        cmocka_unit_test(an_exploding_long_pool_is_refused_with_its_cause),
        cmocka_unit_test(a_die_that_often_explodes_on_a_huge_score_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
