/* A Profile in the making: gives the functions and blocks of a task's graph their names and lines.
 */
#ifndef ENGINE_ASSEMBLY_H
#define ENGINE_ASSEMBLY_H

#include "engine/task.h"
#include "names/debug_info.h"
#include "profile/profile.h"

typedef struct {
    const KnownObject *object;
    DebugInfo *lines; /* NULL if none are wanted, or the object has none that can be read */
    const char *advice;
    uint64_t cost;
} ObjectUse;

typedef struct {
    Node *node;
    ObjectUse *use; /* NULL if it lies in no object */
} Source;

typedef enum {
    DETAIL_FUNCTIONS,
    DETAIL_LINES,
    DETAIL_INSTRUCTIONS
} Detail;

typedef struct {
    const Task *task;
    Detail detail;
    Profile *profile;
    Source *sources;       /* by function */
    GPtrArray *uses;       /* ObjectUse */
    GHashTable *use_of;    /* KnownObject -> ObjectUse */
    GHashTable *kept;      /* a text or an InlineFrame of an object -> the profile's own */
    GHashTable *generated; /* name -> Source, of generated code */
    int64_t stub_cost;     /* that no call has been charged with */
    bool has_guessed_functions;
} Assembly;

/* With a new Profile. */
Assembly assembly_begin(const Task *task, Detail detail);

/* Adds the warnings about names and lines, and finishes the Profile. */
Profile *assembly_end(Assembly *assembly);

/* `address` is one in the function, or 0 for its entry. It matters only if names came late. */
const Source *assembly_source(Assembly *assembly, uint32_t function, uint64_t address);

Position assembly_position(Assembly *assembly, const Source *source, uint64_t vaddr);

/* That of the block's last instruction. */
Position assembly_end_position(Assembly *assembly, const BlockRecord *block);

/* Whether it is generated code that had no name when it ran. */
bool assembly_is_unlisted(const Task *task, uint32_t function);

void assembly_copy_warnings(Profile *profile, const GArray *warnings);

#endif
