/* Stubs that the PLT enters, and that only choose a resolver. */
#ifndef LOCATE_DISPATCH_H
#define LOCATE_DISPATCH_H

#include "locate/listing.h"

enum {
    DISPATCH_MAX_SIZE = 256
};

/*
 * Whether the code makes no call, has a branch that leaves it, and only ever leaves for the start
 * of a resolver.
 */
bool dispatch_is_stub(const Code *code, const GArray *lines);

#endif
