/* Turns the contexts that graph/contexts.h has recorded into the stacks of a Profile. */
#ifndef ENGINE_ASSEMBLE_STACKS_H
#define ENGINE_ASSEMBLE_STACKS_H

#include "engine/assembly.h"

/* The Profile must have all its instructions, since the stacks are made to add up to them. */
void assemble_stacks(Assembly *assembly, Counts *const *tallies, guint count);

#endif
