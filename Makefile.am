ACLOCAL_AMFLAGS = -I build-aux/m4

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
AM_CFLAGS = -std=c11 $(WARNINGS) $(SANITIZE)

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = LICENSE README.md bootstrap

include plugin/Makemodule.am
if HARNESS
include harness/Makemodule.am
endif
include tests/Makemodule.am
