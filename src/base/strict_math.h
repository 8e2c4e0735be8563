/* The error bounds need every operation on doubles to be done as written, and rounded to a double
 * on its own, and the prices need infinity. A build that would break either stops here. */
#ifndef NEW21_BASE_STRICT_MATH_H
#define NEW21_BASE_STRICT_MATH_H

#include <float.h>

#if defined __FAST_MATH__ || __FINITE_MATH_ONLY__ || FLT_EVAL_METHOD != 0 ||                       \
    (defined __GCC_IEC_559 && __GCC_IEC_559 == 0)
#error "these flags would give wrong answers: build without -Ofast, -ffast-math and their parts"
#endif

/* Clang has no macros for the parts of -ffast-math, but refuses this pragma under them. */
#if defined __clang__ && defined __x86_64__
#pragma float_control(except, on, push) /* build without the parts of -ffast-math */
#pragma float_control(pop)
#endif

#endif
