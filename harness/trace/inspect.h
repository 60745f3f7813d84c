/* Works out what a thread at a trampoline's exit was binding, and why. */
#ifndef TRACE_INSPECT_H
#define TRACE_INSPECT_H

#include "trace/bind.h"
#include "trace/layout.h"
#include "trace/link_maps.h"

#include <sys/user.h>

/* What is known of each file, for all processes. */
typedef struct {
    ObjectCache *objects;
    GHashTable *exports; /* ElfFile -> its table of names and their STT_ types */
    GStringChunk *strings;
} Inspector;

void inspector_init(Inspector *inspector);
void inspector_clear(Inspector *inspector);

/* What is known of one process. */
typedef struct {
    Space *space;
    Layout *layout;
    LinkMapIndex link_maps;
    GHashTable *ifunc_owners; /* name -> the link map that last supplied it */
} Subject;

/* Takes the space over. */
Subject *subject_new(Inspector *inspector, Space *space);
void subject_free(Subject *subject);

/* What the PLT pushed. */
typedef struct {
    uint64_t link_map, relocation;
} PltWords;

/* `registers` are those on entry to the target. The words are still there, just below its stack. */
bool inspect_plt_words(const Space *space, const struct user_regs_struct *registers,
                       PltWords *words);

/* Fills in the symbol, object and stack. The strings last as long as the inspector. */
void inspect_bind(Inspector *inspector, Subject *subject, const struct user_regs_struct *registers,
                  PltWords words, Bind *bind);

#endif
