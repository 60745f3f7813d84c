/* Symbols as the user sees them. */
#ifndef NAMES_DEMANGLE_H
#define NAMES_DEMANGLE_H

/* The name of a C++, Rust or D symbol, without Rust's hash. NULL for any other symbol. */
char *demangle(const char *symbol);

/* Without its version, and demangled if it can be. */
char *symbols_readable_name(const char *symbol);

/*
 * What a rebuild keeps of a name, for matching the functions of two profiles: the name demangled,
 * without its version, Rust's hashes, and the suffixes of clones such as ".isra.0" and ".llvm.7".
 * `name` may be a symbol, or what any profiler made of one.
 */
char *demangle_lasting_name(const char *name);

#endif
