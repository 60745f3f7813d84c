/*
 * An address in; its source line and its chain of inlined functions out. They come from DWARF, the
 * object's own or its debug file's, or else from Go's table. Only what an address needs is read,
 * and only once. Addresses are ELF virtual addresses. All that is returned lasts as long as the
 * ElfFile. One thread at a time may use one file.
 */
#ifndef NAMES_DEBUG_INFO_H
#define NAMES_DEBUG_INFO_H

#include "names/source.h"
#include "object/symbols.h"

typedef struct DebugInfo DebugInfo;

/* Made once, and freed with the file. Never fails, and reads nothing yet. */
DebugInfo *debug_info_of(ElfFile *file);

/* In inlined code, this is a line of the innermost inlined function. */
SourceLine debug_info_line(DebugInfo *info, uint64_t vaddr);

/* The innermost inlined call that holds `vaddr`, or NULL. */
const InlineFrame *debug_info_inlined(DebugInfo *info, uint64_t vaddr);

/*
 * The name of some inlined function that matches `glob`, or NULL. It reads all of the debug
 * information, so ask only once no symbol has matched: the function then exists only inlined.
 */
const char *debug_info_find_inlined(DebugInfo *info, const char *glob);

/* NULL if the object has debug information. Else one line that says how to get it. */
const char *debug_info_advice(DebugInfo *info);

/*
 * An array of Warning: what the calls so far found and could not read, each cause once. Every
 * message names its file. Ask after the last address.
 */
const GArray *debug_info_warnings(const DebugInfo *info);

#endif
