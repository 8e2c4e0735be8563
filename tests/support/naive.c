#include "support/naive.h"

#include "base/integer.h"
#include "support/check.h"

#include <stdlib.h>

struct list list_new(size_t length)
{
    struct list list = {allocate(length, sizeof(mpq_t)), length};
    for (size_t i = 0; i < length; i++)
        mpq_init(list.at[i]);
    return list;
}

void list_free(struct list list)
{
    for (size_t i = 0; i < list.length; i++)
        mpq_clear(list.at[i]);
    free(list.at);
}

static void add_product(mpq_t sum, const mpq_t a, const mpq_t b)
{
    if (mpq_sgn(a) == 0 || mpq_sgn(b) == 0)
        return;
    mpq_t product;
    mpq_init(product);
    mpq_mul(product, a, b);
    mpq_add(sum, sum, product);
    mpq_clear(product);
}

/* x = x + x p_0 + x p_0^2 + ...: a face 0 may come any number of times. */
static void repeat_zeros(mpq_t x, const struct naive_die *die)
{
    mpq_t moves;
    mpq_init(moves);
    mpq_set_ui(moves, 1, 1);
    mpq_sub(moves, moves, die->faces.at[0]);
    mpq_div(x, x, moves);
    mpq_clear(moves);
}

/* The mean of values[total + face] over the faces above 0, with 0 past the end. */
static void look_ahead(mpq_t sum, const struct naive_die *die, struct list values, size_t total)
{
    for (size_t face = 1; face < die->faces.length && total + face < values.length; face++)
        add_product(sum, die->faces.at[face], values.at[total + face]);
}

static void enumerate(struct list law, const struct naive_die *die, unsigned k, size_t total,
                      const mpq_t chance)
{
    if (total >= k) {
        mpq_add(law.at[total], law.at[total], chance);
        return;
    }
    mpq_t next;
    mpq_init(next);
    for (size_t face = 1; face < die->faces.length; face++) {
        mpq_mul(next, chance, die->faces.at[face]);
        enumerate(law, die, k, total + face, next);
    }
    mpq_clear(next);
}

struct list final_by_enumeration(const struct naive_die *die, unsigned k)
{
    struct list law = list_new(k + die->faces.length);
    mpq_t one;
    mpq_init(one);
    mpq_set_ui(one, 1, 1);
    enumerate(law, die, k, 0, one);
    mpq_clear(one);
    return law;
}

/* Entry t: the chance that play is over within t draws, up to `most`. */
static struct list over_within(const struct naive_die *die, unsigned k, unsigned start, size_t most)
{
    struct list over = list_new(most + 1);
    struct list totals = list_new(k);
    mpq_set_ui(start < k ? totals.at[start] : over.at[0], 1, 1);
    for (size_t draws = 1; draws <= most; draws++) {
        struct list next = list_new(k);
        mpq_set(over.at[draws], over.at[draws - 1]);
        for (size_t total = 0; total < k; total++)
            for (size_t face = 0; face < die->faces.length; face++)
                add_product(total + face < k ? next.at[total + face] : over.at[draws],
                            totals.at[total], die->faces.at[face]);
        list_free(totals);
        totals = next;
    }
    list_free(totals);
    return over;
}

struct list naive_draws(const struct naive_die *die, unsigned k, unsigned start, size_t most)
{
    struct list law = over_within(die, k, start, most);
    for (size_t draws = most; draws > 0; draws--)
        mpq_sub(law.at[draws], law.at[draws], law.at[draws - 1]);
    return law;
}

struct list naive_law(const struct naive_die *die, unsigned k, unsigned start, enum subject subject)
{
    if (subject == OF_DRAWS)
        return naive_draws(die, k, start, k);
    size_t length = greater(k, start) + die->faces.length;
    struct list totals = list_new(length);
    struct list law = list_new(length);
    size_t base = subject == OF_OVERSHOOT ? k : 0;
    mpq_set_ui(start < k ? totals.at[start] : law.at[start - base], 1, 1);
    for (size_t total = start; total < k; total++) {
        repeat_zeros(totals.at[total], die);
        for (size_t face = 1; face < die->faces.length; face++) {
            size_t next = total + face;
            add_product(next < k ? totals.at[next]
                                 : law.at[subject == OF_LAST ? face : next - base],
                        totals.at[total], die->faces.at[face]);
        }
    }
    list_free(totals);
    return law;
}

void naive_backward(mpq_t chance, const struct naive_die *die, unsigned n, unsigned k,
                    unsigned start)
{
    struct list wins = list_new(greater(k, start) + die->faces.length);
    for (size_t total = wins.length; total-- > start;) {
        if (total >= k) {
            mpq_set_ui(wins.at[total], total <= n, 1);
        } else {
            look_ahead(wins.at[total], die, wins, total);
            repeat_zeros(wins.at[total], die);
        }
    }
    mpq_set(chance, wins.at[start]);
    list_free(wins);
}

/* From each total T = 1 + T', so E[T] = 1 + E[T'] and E[T^2] = E[T'^2] + 2 E[T] - 1. */
static void moments_of_draws(mpq_t mean, mpq_t square, const struct naive_die *die, unsigned k,
                             unsigned start)
{
    struct list means = list_new(greater(k, start) + 1);
    struct list squares = list_new(means.length);
    for (size_t total = k; total-- > start;) {
        mpq_set_si(means.at[total], 1, 1);
        look_ahead(means.at[total], die, means, total);
        repeat_zeros(means.at[total], die);
        mpq_set_si(squares.at[total], -1, 1);
        mpq_add(squares.at[total], squares.at[total], means.at[total]);
        mpq_add(squares.at[total], squares.at[total], means.at[total]);
        look_ahead(squares.at[total], die, squares, total);
        repeat_zeros(squares.at[total], die);
    }
    mpq_set(mean, means.at[start]);
    mpq_set(square, squares.at[start]);
    list_free(means);
    list_free(squares);
}

static void moment(mpq_t value, const struct naive_die *die, bool variance, unsigned k,
                   unsigned start, enum subject subject)
{
    mpq_t mean, square, outcome;
    mpq_inits(mean, square, outcome, NULL);
    if (subject == OF_DRAWS) {
        moments_of_draws(mean, square, die, k, start);
    } else {
        struct list law = naive_law(die, k, start, subject);
        for (size_t i = 0; i < law.length; i++) {
            mpq_set_ui(outcome, i, 1);
            add_product(mean, law.at[i], outcome);
            mpq_set_ui(outcome, i * i, 1);
            add_product(square, law.at[i], outcome);
        }
        list_free(law);
    }
    mpq_mul(outcome, mean, mean);
    mpq_sub(square, square, outcome);
    mpq_set(value, variance ? square : mean);
    mpq_clears(mean, square, outcome, NULL);
}

static enum action beat(mpq_t value, const struct naive_die *die, unsigned n, unsigned k,
                        unsigned start)
{
    struct list dealer = naive_law(die, k, 0, OF_TOTAL);
    struct list worth = list_new(greater(n, start) + 1);
    enum action action = ACTION_STOP;
    for (size_t total = n + 1; total-- > start;) {
        mpq_set_ui(value, 0, 1);
        for (size_t final = 0; final < dealer.length; final++)
            if (final > n || final < total)
                mpq_add(value, value, dealer.at[final]);
        look_ahead(worth.at[total], die, worth, total);
        repeat_zeros(worth.at[total], die);
        action = mpq_cmp(worth.at[total], value) > 0 ? ACTION_DRAW : ACTION_STOP;
        if (action == ACTION_STOP)
            mpq_set(worth.at[total], value);
    }
    mpq_set(value, worth.at[start]);
    list_free(dealer);
    list_free(worth);
    return action;
}

enum action naive_value(mpq_t value, const struct naive_die *die, enum verb verb,
                        struct point point, enum subject subject)
{
    unsigned n = (unsigned)point.of[verb == VERB_HIT ? ARG_X : ARG_N];
    unsigned k = (unsigned)point.of[verb == VERB_HIT ? ARG_X : ARG_K];
    unsigned start = (unsigned)point.of[ARG_START];
    if (verb == VERB_BEAT)
        return beat(value, die, n, k, start);
    if (verb == VERB_WITHIN) {
        struct list over = over_within(die, k, start, point.of[ARG_M]);
        mpq_set(value, over.at[over.length - 1]);
        list_free(over);
    } else if (verb >= VERB_MEAN) {
        moment(value, die, verb != VERB_MEAN, k, start, subject);
    } else {
        struct list law = naive_law(die, k, start, OF_TOTAL);
        mpq_set_ui(value, 0, 1);
        for (size_t final = 0; final < law.length; final++)
            if ((final > n) == (verb == VERB_BUST))
                mpq_add(value, value, law.at[final]);
        list_free(law);
    }
    return ACTION_NONE;
}
