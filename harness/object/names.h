/* Shows addresses as symbol+offset. */
#ifndef OBJECT_NAMES_H
#define OBJECT_NAMES_H

#include "object/symbols.h"

typedef struct {
    Symbols *symbols;
    GArray *list; /* Symbol */
} Names;

Names *names_new(ElfFile *file);
void names_free(Names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Names, names_free)

/* For what a stripped file does not name. `name` is not copied. */
void names_add(Names *names, const char *name, uint64_t vaddr, uint64_t size);

/* Takes a Names, in the form of the decoder's callback. NULL if nothing is there. */
char *names_describe(void *user, uint64_t vaddr);

#endif
