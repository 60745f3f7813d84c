# Finds what a Valgrind tool is built from. PKG_CONFIG_PATH chooses among installations.

# RTLDSIG_VALGRIND_LOST_WRAPS(libraries, bits)
# Links a tool that lacks its wrappers. The linker then names each one that the core would call. A
# core built with --enable-lto calls some functions from within one object, where no wrap reaches.
AC_DEFUN([RTLDSIG_VALGRIND_LOST_WRAPS], [
  echo 'int vgPlain_tl_pre_clo_init;' >conftest.c
  $CC -m$2 -static -nostdlib -u _start $(printf ' -Wl,--wrap=%s' $VALGRIND_WRAPPED) -o conftest \
    conftest.c $1 >conftest.err 2>&1
  valgrind_lost=
  for valgrind_name in $VALGRIND_WRAPPED; do
    grep -qw "__wrap_$valgrind_name" conftest.err || valgrind_lost="$valgrind_lost $valgrind_name"
  done
  rm -f conftest.err
])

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
     VALGRIND_$2_LIBS="$VALGRIND_$2_LIBS $valgrind_libdir/libgcc-sup-$1-linux.a"
     RTLDSIG_VALGRIND_LOST_WRAPS([$VALGRIND_$2_LIBS], [$3])
     AS_IF([test -n "$valgrind_lost"], [
       VALGRIND_$2_LIBS=
       valgrind_lack="its core, which may be built with LTO, lets us wrap none of:$valgrind_lost"])])
  rm -f conftest conftest.c
  AS_IF([test -z "$valgrind_lack"], [AC_MSG_RESULT([yes, with $valgrind_version])], [
    AC_MSG_RESULT([no])
    AC_MSG_WARN([the Valgrind engine is left out for $1 programs: $valgrind_lack])])
  AC_SUBST([VALGRIND_$2_LIBS])
])

AC_DEFUN([RTLDSIG_VALGRIND], [
  AC_SUBST([VALGRIND_WRAPPED], ["LibVEX_Translate cprop_BB do_deadcode_BB sanityCheckIRSB \
vgModuleLocal_do_syscall_for_client_WRK vgModuleLocal_fd_allowed vgPlain_di_notify_mmap \
vgPlain_do_syscall vgPlain_getenv vgPlain_mkstemp vgPlain_resolve_filename"])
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
