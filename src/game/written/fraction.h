/* The values of a written game are exact fractions, and their arithmetic is checked. */
#ifndef NEW21_GAME_WRITTEN_FRACTION_H
#define NEW21_GAME_WRITTEN_FRACTION_H

#include "base/integer.h"
#include "base/text.h"
#include "dice/expression.h"
#include "game/written/play_error.h"

#define MAX_MAGNITUDE INT64_C(1000000000000000000)

/* A fraction is in lowest terms, its denominator is positive, and neither part is past
 * MAX_MAGNITUDE. */
struct fraction {
    int64_t num, den;
};

enum operator{ ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, MODULO, MINIMUM, MAXIMUM };

static inline struct fraction whole_number(int64_t number)
{
    return (struct fraction){number, 1};
}

/* Copies the two parts one at a time. A fraction has mostly just been written that way, and the
 * processor stalls if one wide load follows two narrow stores. The `volatile` keeps the compiler
 * from joining the loads. */
static inline void copy_fraction(struct fraction *to, const struct fraction *from)
{
    to->num = *(const volatile int64_t *)&from->num;
    to->den = from->den;
}

static inline bool is_within_magnitude(int64_t number)
{
    return number >= -MAX_MAGNITUDE && number <= MAX_MAGNITUDE;
}

static inline enum side fraction_side(struct fraction a, struct fraction b)
{
    if (a.den == b.den)
        return side_of(a.num, b.num);
    int128 left = (int128)a.num * b.den;
    int128 right = (int128)b.num * a.den;
    return (enum side)(1 << ((left >= right) + (left > right)));
}

/* The operator is MINIMUM or MAXIMUM. */
static inline struct fraction fraction_extreme(enum operator op, struct fraction a,
                                               struct fraction b)
{
    return (fraction_side(a, b) == BELOW) == (op == MINIMUM) ? a : b;
}

/* Appends a/b, or a whole number. */
void fraction_write(struct text *out, struct fraction value);

/* Sets the result, unless there is an error. */
enum play_error fraction_apply(struct fraction *result, enum operator op, struct fraction a,
                               struct fraction b);

#endif
