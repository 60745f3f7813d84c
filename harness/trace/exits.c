#include "trace/exits.h"

#include <sys/ptrace.h>

enum {
    INT3 = 0xcc
};

/* A process can make its memory unreadable to us. The rest of the last page of code is free. */
static uint64_t copy_past_code(ElfFile *file, pid_t tid, const Instruction *instruction,
                               unsigned index)
{
    const GElf_Phdr *segment = elf_file_segment_at(file, instruction->address - file->bias);
    uint64_t end = file->bias + segment->p_vaddr + segment->p_memsz;
    long word = 0;
    if (instruction->length > sizeof word || (index + 1) * sizeof word > -end % PAGE_SIZE)
        return 0;
    memcpy(&word, instruction->bytes, instruction->length);
    uint64_t address = end + index * sizeof word;
    return ptrace(PTRACE_POKETEXT, tid, address, word) == 0 ? address : 0;
}

static bool plant(const Scan *scan, Decoder *decoder, pid_t tid, Exit *exit, unsigned index,
                  GError **error)
{
    ElfFile *file = scan->file;
    size_t available;
    const uint8_t *bytes = elf_file_bytes(file, exit->address - file->bias, &available, error);
    Instruction instruction;
    if (!bytes)
        return false;
    if (decoder_decode(decoder, bytes, available, exit->address, &instruction))
        exit->effects = decoder_effects(decoder, &instruction);
    if (!exit->effects.destination.known)
        return fail(error,
                    "%s: the pattern for %s marks an exit that is no indirect jump or return",
                    file->path, exit->resolver);
    if (exit->effects.destination.in_memory)
        exit->spare = copy_past_code(file, tid, &instruction, index);
    errno = 0;
    long word = ptrace(PTRACE_PEEKTEXT, tid, exit->address, NULL);
    return (!errno && ptrace(PTRACE_POKETEXT, tid, exit->address, (word & ~0xffL) | INT3) == 0) ||
           fail_errno(error, "cannot set a breakpoint");
}

GArray *exits_plant(const Scan *scan, pid_t tid, GError **error)
{
    g_autoptr(Decoder) decoder = decoder_new(scan->arch);
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_routine *routine = scan->routines->pdata[i];
        for (uint32_t j = 0; j < routine->exit_count; j++) {
            Exit exit = {.address = routine->address + routine->exit_offsets[j],
                         .resolver = routine->pattern->symbol,
                         .is_profile = routine->pattern->kind == RTLDSIG_KIND_PROFILE};
            if (!plant(scan, decoder, tid, &exit, exits->len, error))
                return NULL;
            g_array_append_val(exits, exit);
        }
    }
    return g_steal_pointer(&exits);
}

const Exit *exits_find(const GArray *exits, uint64_t address)
{
    for (guint i = 0; exits && i < exits->len; i++)
        if (g_array_index(exits, Exit, i).address == address)
            return &g_array_index(exits, Exit, i);
    return NULL;
}

bool exits_take(const Exit *exit, const Space *space, struct user_regs_struct *r)
{
    const uint64_t by_number[] = {r->rax, r->rcx, r->rdx, r->rbx, r->rsp, r->rbp, r->rsi, r->rdi,
                                  r->r8,  r->r9,  r->r10, r->r11, r->r12, r->r13, r->r14, r->r15};
    Place source = exit->effects.destination;
    uint64_t target = by_number[source.reg];
    if (source.in_memory &&
        (!space || !space_read_word(space, target + (uint64_t)source.offset, &target))) {
        r->rip = exit->spare ? exit->spare : r->rip;
        return false;
    }
    r->rip = target;
    if (exit->effects.move_count) /* a return, whose one move is that of the stack pointer */
        r->rsp += (uint64_t)exit->effects.moves[0].addend;
    return true;
}
