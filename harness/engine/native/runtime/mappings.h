/*
 * Where the program has code, and whether that can change unseen. Private, read-only pages of a
 * file are trusted: only a system call can change them, and that flushes the cache. Any other code
 * is checked: each copy of a block first compares the block with what it was copied from.
 */
#ifndef ENGINE_NATIVE_RUNTIME_MAPPINGS_H
#define ENGINE_NATIVE_RUNTIME_MAPPINGS_H

#include "engine/native/runtime/kernel.h"

typedef struct {
    uint64_t start, end;
    bool is_executable, is_checked, is_vdso;
    bool is_copied; /* the cache may hold some of it */
} CodeRange;

/* Needs the lock, and marks the range as copied. It is not executable if nothing is there. */
CodeRange mappings_find(uint64_t address);

/* For mmap, munmap, mremap, mprotect and pkey_mprotect: makes the call, and takes note. */
long mappings_serve(Syscall *call);

#endif
