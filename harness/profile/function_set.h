/* The functions that a file mentions, each with one node. */
#ifndef PROFILE_FUNCTION_SET_H
#define PROFILE_FUNCTION_SET_H

#include "profile/profile.h"

/* The first four fields are the key. Their text is the profile's, so pointers can be compared. */
typedef struct {
    const char *object, *file, *name;
    guint id;        /* tells functions of one name apart; 0 unless the file is ours */
    bool is_defined; /* it has cost lines of its own, and is not just called */
    bool has_stated_object, has_stated_file; /* a call gave "cob=", or "cfi=" */
    bool has_stated_inclusive;
    Node *node;
} Function;

/* The name of an object, file or function that is not known. */
extern const char unknown_name[];

/* A set of Function. */
GHashTable *function_set_new(void);

/* Adds the function, and its node, if they are new. */
Function *function_set_find(GHashTable *functions, Profile *profile, const Function *key);

/*
 * By the format, a call with no "cob=" or "cfi=" stays in the caller's object or file. But pprof
 * never writes "cob=", and old Xdebug never writes "cfi=". So a callee that is not defined where
 * the format puts it is taken for the one defined function that fits what its calls did state.
 */
void function_set_join_callees(GHashTable *functions, Profile *profile);

/*
 * Cachegrind and pprof list a function again under each file that was inlined into it. This joins
 * the defined functions that differ only in their file, under the file with the most self cost.
 */
void function_set_join_files(GHashTable *functions, Profile *profile);

#endif
