/* Pairs the things of two sides in rounds, from the surest key to the weakest. */
#ifndef ANALYSIS_PAIRING_H
#define ANALYSIS_PAIRING_H

#include "analysis/matching.h"

enum {
    PAIRING_ROUNDS = 5
};

typedef struct {
    Side side;
    char *keys[PAIRING_ROUNDS]; /* NULL to sit a round out; the first never is */
    guint pair;                 /* the result, from 0 */
} Candidate;

/* An array of Candidate that frees their keys. */
GArray *pairing_new(void);

/*
 * In each round, those that are left and share a key become a pair, if they are from both sides.
 * From round `first_weak` on, they must also share their first key within each side. At the end,
 * the rest are grouped by their first key. Returns the number of pairs.
 */
guint pairing_run(GArray *candidates, guint first_weak);

/* The file name of the program in a command line. */
char *pairing_program(const char *command);

/* The command line with no directories in it. */
char *pairing_bare_command(const char *command);

#endif
