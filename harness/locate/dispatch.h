/* Stubs that the PLT enters, and that only choose a resolver. */
#ifndef LOCATE_DISPATCH_H
#define LOCATE_DISPATCH_H

#include "locate/listing.h"

enum {
    DISPATCH_MAX_SIZE = 256
};

/* Whether it makes no call, and all its ways out, of which one is a branch, start a resolver. */
bool dispatch_is_stub(const Code *code, const GArray *lines);

#endif
