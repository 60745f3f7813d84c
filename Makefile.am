ACLOCAL_AMFLAGS = -I build-aux/m4 -I m4

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
AM_CFLAGS = -std=c11 $(WARNINGS) $(SANITIZE)
# Only the module is also a static library. Without this, libtool compiles every source twice.
AM_LIBTOOLFLAGS = --tag=disable-static

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = LICENSE README.md bootstrap docs tools

include plugin/Makemodule.am
if HARNESS
man1_MANS = docs/rtldsig.1
include harness/Makemodule.am
endif
include tests/Makemodule.am
