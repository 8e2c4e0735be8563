AC_INIT([new21], [0.2.0])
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

PKG_CHECK_MODULES([MATH], [gmp >= 6.2 mpfr >= 4.0])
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

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
