/* What an object's dynamic section says about it. */
#ifndef OBJECT_DYNAMIC_H
#define OBJECT_DYNAMIC_H

#include "object/elf_file.h"

typedef enum {
    ROLE_PROGRAM, /* names an interpreter */
    ROLE_STATIC_PROGRAM,
    ROLE_LINKER,
    ROLE_LONE_OBJECT, /* needs no other object, but shows no sign of being a linker */
    ROLE_MUSL,
    ROLE_LIBRARY
} Role;

/* Judges by contents alone, so that a linker is one whatever its file is called. */
Role dynamic_role(ElfFile *file);

bool dynamic_value(ElfFile *file, uint64_t tag, uint64_t *value);

/* For a tag that holds an address, which the linker may have relocated in memory. */
bool dynamic_vaddr(ElfFile *file, uint64_t tag, uint64_t *vaddr);

/* Whether a dynamic string ends with `name`: a quick test for a symbol, with no section headers. */
bool dynamic_mentions(ElfFile *file, const char *name);

/* The PT_INTERP path, or NULL. */
const char *dynamic_interpreter(ElfFile *file);

/* Whether it was linked with -z now. */
bool dynamic_binds_now(ElfFile *file);

/* The first word of PLT relocation `index` is the slot that it fills; the second names a symbol. */
bool dynamic_plt_slot(ElfFile *file, uint64_t index, uint64_t *slot);
const char *dynamic_plt_symbol(ElfFile *file, uint64_t index);

#endif
