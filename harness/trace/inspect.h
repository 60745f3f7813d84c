/* Works out what a thread at a trampoline's exit was binding, and why. */
#ifndef TRACE_INSPECT_H
#define TRACE_INSPECT_H

#include "object/space.h"
#include "trace/bind.h"

#include <sys/user.h>

/* Keeps what it has read of each file, for all processes. */
typedef struct Inspector Inspector;
Inspector *inspector_new(void);
void inspector_free(Inspector *inspector);

/* What the PLT pushed. */
typedef struct {
    uint64_t link_map, relocation;
} PltWords;

/* `registers` are those on entry to the target. The words are still there, just below its stack. */
bool inspect_plt_words(const Space *space, const struct user_regs_struct *registers,
                       PltWords *words);

/* Fills in the symbol, object and stack. The strings last as long as the inspector. */
void inspect_bind(Inspector *inspector, Space *space, const struct user_regs_struct *registers,
                  PltWords words, Bind *bind);

#endif
