/* The ways to find a routine without a pattern. Each returns an array of Candidate, never empty. */
#ifndef LEARN_SOURCES_H
#define LEARN_SOURCES_H

#include "locate/candidate.h"
#include "object/names.h"
#include "object/space.h"

/* By symbols if there are any for trampolines, and otherwise by shape. */
GPtrArray *locate_in_file(const Code *code, const Names *names, GError **error);

/* With a size of 0, the unwind record or the flow of the code gives the end. */
GPtrArray *locate_at(const Code *code, const Names *names, uint64_t vaddr, uint64_t size,
                     GError **error);

/* By the slots that the linker filled in. `code` is the space's linker. */
GPtrArray *locate_in_process(const Code *code, const Space *space, GError **error);

#endif
