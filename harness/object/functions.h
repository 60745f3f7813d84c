/* Divides all of an object's code into functions, in the same way in every run. */
#ifndef OBJECT_FUNCTIONS_H
#define OBJECT_FUNCTIONS_H

#include "object/unwind.h"

typedef struct {
    uint64_t start, end;
    const char *symbol; /* or NULL */
    bool is_plt;        /* or another stub, whose cost is its caller's */
} FunctionRange;

typedef struct {
    ElfFile *file;
    GArray *records; /* UnwindRecord */
    GArray *ranges;  /* FunctionRange, in order and with no holes */
    GStringChunk *names;
    bool has_ada;
} Functions;

/*
 * Symbols come first, then unwind records, and on some machines the targets of calls; what is left
 * between them counts as a function too. The file must outlive the result. No descriptor stays
 * open.
 */
Functions *functions_new(ElfFile *file);
void functions_free(Functions *functions);

const FunctionRange *functions_find(const Functions *functions, uint64_t vaddr);

/* Makes `range` one function of a list like `ranges`. Its neighbours give way. */
void functions_cut_out(GArray *ranges, FunctionRange range);

/* The address of the first instruction that the file runs as a program or a linker. */
uint64_t functions_entry_point(const ElfFile *file);

/* Where an exception lands when thrown from the call that returns to `return_vaddr`, or 0. */
uint64_t functions_landing_pad(const Functions *functions, uint64_t return_vaddr);

/*
 * The symbol, or else "OBJECT+0xSTART". Only an Ada symbol is demangled here: it looks like one of
 * C, so the object has to tell.
 */
char *functions_name(const Functions *functions, const FunctionRange *range);

#endif
