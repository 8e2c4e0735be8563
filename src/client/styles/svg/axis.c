#include "client/styles/svg/axis.h"

#include "client/styles/svg/lettering.h"

#include <math.h>
#include <stdio.h>

enum { MOST_STEPS_UP = 7, LEAST_PIXELS_APART = 32, PIXELS_BETWEEN_LABELS = 18 };

/* Labels are written in full between these powers of ten, and otherwise as in 2.5e-7. */
enum { LEAST_PLAIN = -4, MOST_PLAIN = 6 };

/* Returns the least of 1, 2, 5, 10, 20 and so on that is not below `least`. */
static int128 round_step(int128 least)
{
    int128 power = 1;
    while (5 * power < least)
        power *= 10;
    return power >= least ? power : 2 * power >= least ? 2 * power : 5 * power;
}

static int128 round_down(int128 number, int128 step)
{
    return number - (number % step + step) % step;
}

static int128 round_up(int128 number, int128 step)
{
    return -round_down(-number, step);
}

/* Returns the power of ten of the first digit. */
static long order_of(int128 number)
{
    return number / 10 == 0 ? 0 : 1 + order_of(number / 10);
}

/* The label is `number` times 10^`exponent`. */
static void add_tick(struct axis *axis, int128 place, int128 number, long exponent, bool is_plain)
{
    struct text label = {0};
    write_scaled(&label, number, is_plain ? exponent : -order_of(number));
    if (!is_plain && number != 0 && exponent + order_of(number) != 0)
        text_printf(&label, "e%ld", exponent + order_of(number));
    struct tick *tick = &axis->ticks[axis->count++];
    tick->place = place;
    snprintf(tick->label, sizeof tick->label, "%.*s", (int)label.length, label.bytes);
    text_clear(&label);
}

static void tick_evenly(struct axis *axis, int128 step)
{
    long largest = axis->exponent + higher(order_of(axis->low), order_of(axis->high));
    bool is_plain = largest >= LEAST_PLAIN && axis->exponent + order_of(step) < MOST_PLAIN;
    axis->count = 0;
    for (int128 place = round_up(axis->low, step); place <= axis->high; place += step)
        add_tick(axis, place, place, axis->exponent, is_plain);
}

double widest_label(const struct axis *axis)
{
    double widest = 0;
    for (size_t i = 0; i < axis->count; i++)
        widest = fmax(widest, width_of(span_of(axis->ticks[i].label), SMALL_TYPE));
    return widest;
}

void tick_across(struct axis *axis, int128 least, double length)
{
    int128 span = axis->high - axis->low, step = span / (int128)(length / LEAST_PIXELS_APART) + 1;
    for (step = round_step(step > least ? step : least);; step = round_step(step + 1)) {
        tick_evenly(axis, step);
        double apart = (double)step / (double)span * length;
        if (axis->count < 2 || apart >= widest_label(axis) + PIXELS_BETWEEN_LABELS)
            return;
    }
}

/* Moves both ends outward to multiples of the step. An end that passes one by a mere rounding error
 * is moved inward to it. */
static void widen(struct axis *axis, int128 step)
{
    int128 slack = step / DECADE;
    axis->low = round_down(axis->low + slack, step);
    axis->high = round_up(axis->high - slack, step);
    axis->high += axis->high == axis->low ? step : 0;
}

void tick_upward(struct axis *axis)
{
    int128 step = round_step((axis->high - axis->low) / MOST_STEPS_UP);
    widen(axis, step);
    tick_evenly(axis, step);
}

/* An axis of one or two decades also gets ticks at 2 and 5 times each power. */
void tick_decades(struct axis *axis)
{
    int128 step = DECADE * round_step((axis->high - axis->low) / DECADE / MOST_STEPS_UP + 1);
    widen(axis, step);
    bool is_plain = axis->low >= LEAST_PLAIN * DECADE && axis->high <= MOST_PLAIN * DECADE;
    bool is_short = axis->high - axis->low <= 2 * DECADE;
    for (int128 place = axis->low; place <= axis->high; place += step) {
        add_tick(axis, place, 1, (long)(place / DECADE), is_plain);
        for (int factor = 2; is_short && place < axis->high && factor <= 5; factor += 3)
            add_tick(axis, place + lround(DECADE * log10(factor)), factor, (long)(place / DECADE),
                     is_plain);
    }
}
