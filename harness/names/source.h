/* Places in source code. */
#ifndef NAMES_SOURCE_H
#define NAMES_SOURCE_H

#include <stdbool.h>

typedef struct {
    const char *file; /* NULL if unknown. Within one object, equal paths are one pointer */
    int line;         /* 0 if unknown, or if the compiler gave the code to no line */
} SourceLine;

/* One inlined call. All its addresses give the same pointer, so that can serve as a key. */
typedef struct InlineFrame InlineFrame;
struct InlineFrame {
    const char *name;         /* of the inlined function: demangled, and qualified */
    SourceLine call;          /* a line of `outer`'s function, or of the real one */
    const InlineFrame *outer; /* NULL if the real function made the call */
};

/* Whether the file is a system header, or of the standard library of C, C++, Rust or Go. */
bool source_is_system(const char *path);

#endif
