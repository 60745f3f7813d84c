/* The state of learning from one file. Its warnings and descriptions outlast a failure. */
#ifndef LEARN_LEARNER_H
#define LEARN_LEARNER_H

#include "locate/candidate.h"
#include "locate/session.h"
#include "object/names.h"

typedef struct {
    Session *session; /* has the patterns that are known already */
    Code *code;
    Names *names;
    GArray *warnings;        /* Warning */
    GPtrArray *descriptions; /* of each routine: how it was located, and whether it is new */
} Learner;

/* Fails for a file with no code, or of a machine that has no table. */
Learner *learner_new(Session *session, ElfFile *file, GError **error);
void learner_free(Learner *learner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Learner, learner_free)

/* Another session of the same module, with no patterns, no inference and no counters. */
Session *learner_new_empty_session(const Learner *learner, GError **error);

#endif
