# Finds what a Valgrind tool is built from. PKG_CONFIG_PATH chooses among installations.

# RTLDSIG_VALGRIND_MACHINE(machine, MACHINE, bits)
AC_DEFUN([RTLDSIG_VALGRIND_MACHINE], [
  AC_MSG_CHECKING([whether the Valgrind engine can be built for $1])
  valgrind_archive=$valgrind_libdir/libcoregrind-$1-linux.a
  VALGRIND_$2_LIBS=
  AS_IF([test -z "$valgrind_version"], [valgrind_lack="no valgrind.pc of 3.19 or later"],
    [test ! -f "$valgrind_archive"], [valgrind_lack="no $valgrind_archive"],
    [test ! -f "$VALGRIND_LIBEXECDIR/vgpreload_core-$1-linux.so"],
      [valgrind_lack="no vgpreload_core-$1-linux.so"],
    [echo 'void _start(void) {}' >conftest.c &&
      ! $CC -m$3 -static -nostdlib -o conftest conftest.c -lgcc 2>&AS_MESSAGE_LOG_FD],
      [valgrind_lack="no $3-bit libgcc"],
    [valgrind_lack=
     VALGRIND_$2_LIBS="$valgrind_archive $valgrind_libdir/libvex-$1-linux.a -lgcc"
     VALGRIND_$2_LIBS="$VALGRIND_$2_LIBS $valgrind_libdir/libgcc-sup-$1-linux.a"])
  rm -f conftest conftest.c
  AS_IF([test -z "$valgrind_lack"], [AC_MSG_RESULT([yes, with $valgrind_version])], [
    AC_MSG_RESULT([no])
    AC_MSG_WARN([the Valgrind engine is left out for $1 programs: $valgrind_lack])])
  AC_SUBST([VALGRIND_$2_LIBS])
])

AC_DEFUN([RTLDSIG_VALGRIND], [
  valgrind_version=
  AS_IF([$PKG_CONFIG --atleast-version=3.19 valgrind], [
    valgrind_version=$($PKG_CONFIG --modversion valgrind)
    valgrind_libdir=$($PKG_CONFIG --variable=libdir valgrind)/valgrind
    VALGRIND_INCLUDEDIR=$($PKG_CONFIG --variable=includedir valgrind)
    VALGRIND_LOAD_ADDRESS=$($PKG_CONFIG --variable=valt_load_address valgrind)
    VALGRIND_LIBEXECDIR=$($PKG_CONFIG --variable=prefix valgrind)/libexec/valgrind
    test -d "$VALGRIND_LIBEXECDIR" || VALGRIND_LIBEXECDIR=$valgrind_libdir
  ])
  AC_DEFINE_UNQUOTED([VALGRIND_VERSION], ["$valgrind_version"])
  AC_SUBST([VALGRIND_INCLUDEDIR])
  AC_SUBST([VALGRIND_LIBEXECDIR])
  AC_SUBST([VALGRIND_LOAD_ADDRESS])
  RTLDSIG_VALGRIND_MACHINE([amd64], [AMD64], [64])
  RTLDSIG_VALGRIND_MACHINE([x86], [X86], [32])
])
