/* A file, with what it takes to read its code. */
#ifndef LOCATE_CODE_H
#define LOCATE_CODE_H

#include "arch/architecture.h"
#include "object/unwind.h"

typedef struct {
    ElfFile *file;
    const Architecture *architecture;
    Decoder *decoder;
} Code;

typedef struct {
    uint64_t vaddr, size;
} Range;

/* `arch` is as the module spells it. NULL if that is NULL, or has no table. */
Code *code_new(ElfFile *file, const char *arch);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

/* False if there is no instruction at that ELF address. */
bool code_decode(const Code *code, uint64_t vaddr, Instruction *instruction);

/* The size of the traceback table after `range`, which a ppc64 symbol includes; or 0. */
uint64_t code_trailer_size(const Code *code, Range range);

/* The range that a symbol would give for the function that has this unwind record. */
Range code_record_range(const Code *code, const UnwindRecord *record);

static inline uint64_t range_end(Range range)
{
    return range.vaddr + range.size;
}

static inline bool range_holds(Range range, uint64_t vaddr)
{
    return vaddr - range.vaddr < range.size;
}

/* Whether control never goes on to what follows it, or its delay slot. */
static inline bool instruction_ends_path(const Instruction *instruction)
{
    return !instruction->conditional &&
           (instruction->flow == FLOW_JUMP || instruction->flow == FLOW_INDIRECT_JUMP ||
            instruction->flow == FLOW_RETURN);
}

static inline bool instruction_is_call(const Instruction *instruction)
{
    return instruction->flow == FLOW_CALL || instruction->flow == FLOW_INDIRECT_CALL;
}

#endif
