/* The settings of a thread on which the solver depends, or which it would change. The caller's
 * thread may have set them in any way, so the library puts its own in their place during a call. */
#ifndef NEW21_LIBRARY_SETTINGS_H
#define NEW21_LIBRARY_SETTINGS_H

#include <fenv.h>
#include <locale.h>
#include <mpfr.h>

struct settings {
    fenv_t floating_point; /* the rounding mode, the flags, the traps and the use of subnormals */
    locale_t locale;
    mpfr_exp_t least_exponent, most_exponent;
    mpfr_flags_t mpfr_flags;
    int cancel_state;
};

/* Saves this thread's settings, and gives it those with which a program starts. It also holds off
 * pthread_cancel(), which would leave our threads running. */
void use_own_settings(struct settings *saved);

void restore_settings(const struct settings *saved);

#endif
