AC_INIT([rtldsig], [1.2.0])
AC_CONFIG_SRCDIR([plugin/rtldsig.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4 m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AS
AC_PROG_AWK
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT([pic-only])

AC_ARG_VAR([CC_FOR_BUILD], [C compiler for the pattern compiler, which runs during the build])
AS_IF([test "$cross_compiling" = yes], [: "${CC_FOR_BUILD=cc}"], [: "${CC_FOR_BUILD=$CC}"])

AC_ARG_ENABLE([harness],
  [AS_HELP_STRING([--disable-harness], [build only the module, which needs just a C compiler])],
  [], [enable_harness=yes])
AC_ARG_ENABLE([default-allocator],
  [AS_HELP_STRING([--disable-default-allocator],
    [build the module without malloc and free; needs --disable-harness])],
  [], [enable_default_allocator=yes])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan, for the tests])],
  [], [enable_sanitizers=no])

AS_IF([test "$enable_default_allocator" = no], [
  AS_IF([test "$enable_harness" != no],
    [AC_MSG_ERROR([the harness uses the default allocator; add --disable-harness])])
  AC_DEFINE([RTLDSIG_NO_DEFAULT_ALLOCATOR])
])
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZE="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZE])

have_check=no
have_tracer=no
AS_IF([test "$enable_harness" != no], [
  m4_ifdef([PKG_CHECK_MODULES], [
    m4_define([RTLDSIG_MISSING], [AC_MSG_ERROR([$1 is missing.
Run ./bootstrap deps, or build only the module with --disable-harness.])])
    PKG_PROG_PKG_CONFIG
    PKG_CHECK_MODULES([HARNESS],
      [libelf libdw >= 0.188 glib-2.0 >= 2.68 jansson >= 2.11 zlib capstone >= 4],
      [], [RTLDSIG_MISSING([$HARNESS_PKG_ERRORS; a library of the harness])])
    AC_SEARCH_LIBS([argp_parse], [argp], [], [RTLDSIG_MISSING([argp (part of glibc, or argp-standalone)])])
    AC_CHECK_LIB([Zydis], [ZydisDecoderDecodeFull], [:], [RTLDSIG_MISSING([Zydis 4])])
    AC_CHECK_LIB([iberty], [rust_demangle_callback], [:], [RTLDSIG_MISSING([libiberty])])
    AC_CHECK_LIB([deflate], [libdeflate_zlib_decompress], [:], [RTLDSIG_MISSING([libdeflate])])
    AC_CHECK_LIB([zstd], [ZSTD_decompress], [:], [RTLDSIG_MISSING([libzstd])])
    AS_CASE([$host], [x86_64-*-linux-gnu], [
      PKG_CHECK_MODULES([UNWIND], [libunwind-generic], [have_tracer=yes],
        [RTLDSIG_MISSING([libunwind])])
    ])
    RTLDSIG_VALGRIND
    PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [:])
  ], [AC_MSG_ERROR([the harness needs pkg-config; install it and run autoreconf again])])
])
AS_IF([test "$have_tracer" = yes], [AC_DEFINE([HAVE_TRACER]) AC_DEFINE([HAVE_NATIVE])])
AC_CHECK_SIZEOF([void *])
AS_IF([test "$ac_cv_sizeof_void_p" = 8], [AC_DEFINE([HAVE_PROFILER])])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin:$PATH])

AM_CONDITIONAL([HARNESS], [test "$enable_harness" != no])
AM_CONDITIONAL([PROFILER], [test "$ac_cv_sizeof_void_p" = 8])
AM_CONDITIONAL([VALGRIND_AMD64], [test -n "$VALGRIND_AMD64_LIBS"])
AM_CONDITIONAL([VALGRIND_X86], [test -n "$VALGRIND_X86_LIBS"])
AM_CONDITIONAL([TRACER], [test "$have_tracer" = yes])
AM_CONDITIONAL([NATIVE], [test "$have_tracer" = yes])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AC_CONFIG_FILES([Makefile plugin/rtldsig.pc])
AC_OUTPUT
