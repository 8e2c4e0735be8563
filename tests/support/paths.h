/* The paths of the transform, each in turn. */
#ifndef NEW21_TESTS_PATHS_H
#define NEW21_TESTS_PATHS_H

#include "number/transform/field.h"

#include <gmp.h>

/* Runs the test on every path that this processor has, and on a model of the IFMA path. Each takes
 * factors from SHORT_FACTOR limbs on, however slow it is there. A path that has the Fourier
 * transform runs both with it and without it. */
enum { SHORT_FACTOR = 32 };
void on_every_path(void (*test)(void));

/* Sets a number of exactly this many limbs, and of either sign. Its bits are all set, or come in
 * long runs, or are random. */
void random_limbs(mpz_t number, size_t limbs);

#endif
