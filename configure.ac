AC_INIT([new21], [0.4.1])
AC_CONFIG_SRCDIR([src/new21d.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PROG_SED
AC_CHECK_TYPE([unsigned __int128], [],
  [AC_MSG_ERROR([new21 needs a 64-bit machine, and GCC or Clang])])

# src/base/strict_math.h rejects the unsafe flags that a compiler reports. This program finds the
# others by their effect. The flags before the user's are those of AM_CFLAGS in Makefile.am.
AC_CACHE_CHECK([whether arithmetic on doubles is done as written], [new21_cv_strict_math],
  [user_cflags=$CFLAGS user_libs=$LIBS
   CFLAGS="-std=c11 -ffp-contract=off -fno-math-errno $CFLAGS" LIBS="-lm $LIBS"
   AC_RUN_IFELSE([AC_LANG_SOURCE([[
#include <math.h>
#include <stdio.h>

/* The compiler cannot know what this returns, so it must compile the formulas below. */
static double hidden(double x)
{
    volatile double copy = x;
    return copy;
}

static int differs(double result, double expected, const char *complaint)
{
    int wrong = hidden(result) != hidden(expected);
    if (wrong)
        fprintf(stderr, "%s\n", complaint);
    return wrong;
}

int main(void)
{
    double one = hidden(1), tiny = hidden(0x1p-60), near_one = hidden(1 + 0x1p-30);
    double sum = one + tiny;
    return differs(tiny - (sum - one), 0x1p-60, "sums are regrouped, or not rounded") |
           differs(hidden(49) / 49, 1, "a division becomes a product") |
           differs(hidden(near_one) * near_one - one, 0x1p-29, "a product and a sum round once") |
           differs(fma(near_one, near_one, -one), 0x1p-29 + 0x1p-60, "fma() rounds twice") |
           differs(!isinf(one / hidden(0)), 0, "infinity is not recognised");
}]])],
     [new21_cv_strict_math=yes], [new21_cv_strict_math=no],
     [new21_cv_strict_math='not tested in a cross build'])
   CFLAGS=$user_cflags LIBS=$user_libs])
AS_IF([test "$new21_cv_strict_math" = no],
  [AC_MSG_FAILURE([these flags would give wrong answers: build without -Ofast, -ffast-math and their parts])])

PKG_CHECK_MODULES([MATH], [gmp >= 6.2 mpfr >= 4.0])

# Without thread-local storage, our threads would share MPFR's flags, exponent range and caches.
AC_CACHE_CHECK([whether MPFR is built for threads], [new21_cv_mpfr_threads],
  [user_cflags=$CFLAGS user_libs=$LIBS
   CFLAGS="$MATH_CFLAGS $CFLAGS" LIBS="$MATH_LIBS $LIBS"
   AC_RUN_IFELSE([AC_LANG_PROGRAM([[#include <mpfr.h>]], [[return !mpfr_buildopt_tls_p();]])],
     [new21_cv_mpfr_threads=yes], [new21_cv_mpfr_threads=no],
     [new21_cv_mpfr_threads='not tested in a cross build'])
   CFLAGS=$user_cflags LIBS=$user_libs])
AS_IF([test "$new21_cv_mpfr_threads" = no],
  [AC_MSG_FAILURE([MPFR was built without --enable-thread-safe, or a program that uses it cannot run])])

PKG_CHECK_MODULES([UV], [libuv >= 1.43])
PKG_CHECK_MODULES([CMOCKA], [cmocka >= 1.1.5], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_ARG_WITH([systemd],
  [AS_HELP_STRING([--without-systemd], [do without libsystemd, even where it is present])])
have_systemd=no
AS_IF([test "$with_systemd" != no],
  [PKG_CHECK_MODULES([SYSTEMD], [libsystemd],
    [have_systemd=yes
     AC_DEFINE([HAVE_LIBSYSTEMD], [1], [Define to 1 to use libsystemd.])],
    [AS_IF([test "$with_systemd" = yes], [AC_MSG_ERROR([libsystemd was not found])])])])
AM_CONDITIONAL([HAVE_SYSTEMD], [test "$have_systemd" = yes])

AC_ARG_WITH([systemdsystemunitdir],
  [AS_HELP_STRING([--with-systemdsystemunitdir=DIR],
    [where the units go @<:@PREFIX/lib/systemd/system@:>@])],
  [], [with_systemdsystemunitdir='${prefix}/lib/systemd/system'])
AC_SUBST([systemdsystemunitdir], [$with_systemdsystemunitdir])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile src/library/new21.pc])
AC_OUTPUT
