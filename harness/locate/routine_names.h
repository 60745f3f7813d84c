/* The names that a linker's symbols would give. */
#ifndef LOCATE_ROUTINE_NAMES_H
#define LOCATE_ROUTINE_NAMES_H

#include "locate/listing.h"

#include <rtldsig.h>

/* `entry` is the way in that the routine serves, or NULL if that is not known. */
char *routine_name_guess(const Code *code, const GArray *lines, enum rtldsig_routine_kind kind,
                         const PltEntry *entry);

/* Whether a linker gives that name to a trampoline or a dispatch stub. */
bool routine_name_is_known(const char *symbol);

/* The function that the routine calls to look a symbol up. `architecture` may be NULL. */
const char *routine_lookup_name(const Architecture *architecture, const char *symbol,
                                enum rtldsig_routine_kind kind);

/* "ARCH-LABEL-VARIANT", such as amd64-glibc2.41-xsavec. */
char *routine_pattern_name(const Architecture *architecture, const char *symbol,
                           enum rtldsig_routine_kind kind, const char *label);

/* As pattern files and JSON spell it. */
const char *routine_kind_name(enum rtldsig_routine_kind kind);

#endif
