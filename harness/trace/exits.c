#include "trace/exits.h"

#include <sys/ptrace.h>

enum {
    INT3 = 0xcc
};

static bool decode(const Scan *scan, Decoder *decoder, Exit *exit, GError **error)
{
    size_t available;
    const uint8_t *bytes = elf_file_bytes(scan->file, exit->address, &available, error);
    Instruction instruction;
    if (!bytes)
        return false;
    if (decoder_decode(decoder, bytes, available, exit->address, &instruction)) {
        exit->effects = decoder_effects(decoder, &instruction);
        exit->length = instruction.length;
        memcpy(exit->bytes, bytes, instruction.length);
    }
    return exit->effects.destination.known ||
           fail(error, "%s: the pattern for %s marks an exit that is no indirect jump or return",
                scan->file->path, exit->resolver);
}

GArray *exits_of_scan(const Scan *scan, GError **error)
{
    g_autoptr(Decoder) decoder = decoder_new(scan->arch);
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(Exit));
    for (guint i = 0; i < scan->routines->len; i++) {
        const struct rtldsig_routine *routine = scan->routines->pdata[i];
        for (uint32_t j = 0; j < routine->exit_count; j++) {
            Exit exit = {.address = routine->vaddr + routine->exit_offsets[j],
                         .resolver = g_intern_string(routine->pattern->symbol),
                         .is_profile = routine->pattern->kind == RTLDSIG_KIND_PROFILE};
            if (!decode(scan, decoder, &exit, error))
                return NULL;
            g_array_append_val(exits, exit);
        }
    }
    return g_steal_pointer(&exits);
}

/* Words are written whole and aligned, so that none reaches into the next page. */
static bool write_code(pid_t tid, uint64_t address, const uint8_t *bytes, size_t size,
                       GError **error)
{
    for (size_t i = 0; i < size; i++) {
        size_t place = (address + i) % sizeof(long);
        errno = 0;
        long word = ptrace(PTRACE_PEEKTEXT, tid, address + i - place, NULL);
        ((uint8_t *)&word)[place] = bytes[i];
        if (errno || ptrace(PTRACE_POKETEXT, tid, address + i - place, word) < 0)
            return fail_errno(error, "cannot set a breakpoint");
    }
    return true;
}

/* Between the end of a segment of code and the end of its page: executable, and unused. */
static uint64_t find_room(const ElfFile *object, size_t size)
{
    for (size_t i = 0; i < object->segment_count; i++) {
        const GElf_Phdr *segment = &object->segments[i];
        uint64_t end = object->bias + segment->p_vaddr + segment->p_memsz;
        if (elf_file_is_code(object, segment) && size <= -end % PAGE_SIZE)
            return end;
    }
    return 0;
}

/*
 * An exit such as `ret` takes its target from memory, which a process can later hide from us. The
 * thread must then run the instruction itself, and the breakpoint has spoilt the original. So each
 * such exit is copied now, to spare room in the linker or else in the program.
 */
static bool make_spares(GArray *exits, const Space *space, pid_t tid, GError **error)
{
    size_t size = 0;
    for (guint i = 0; i < exits->len; i++) {
        const Exit *exit = &g_array_index(exits, Exit, i);
        size += exit->effects.destination.in_memory ? exit->length : 0;
    }
    uint64_t room = find_room(space->linker, size);
    for (guint i = 0; !room && i < space->objects->len; i++)
        room = find_room(space->objects->pdata[i], size);
    if (size && !room)
        return fail(error, "its code leaves no room for a copy of the trampoline's exit");
    for (guint i = 0; i < exits->len; i++) {
        Exit *exit = &g_array_index(exits, Exit, i);
        if (!exit->effects.destination.in_memory)
            continue;
        if (!write_code(tid, room, exit->bytes, exit->length, error))
            return false;
        exit->spare = room;
        room += exit->length;
    }
    return true;
}

GArray *exits_plant(const GArray *exits, const Space *space, pid_t tid, GError **error)
{
    g_autoptr(GArray) planted = g_array_copy((GArray *)exits);
    if (!make_spares(planted, space, tid, error))
        return NULL;
    for (guint i = 0; i < planted->len; i++) {
        Exit *exit = &g_array_index(planted, Exit, i);
        exit->address += space->linker->bias;
        if (!write_code(tid, exit->address, &(uint8_t){INT3}, 1, error))
            return NULL;
    }
    return g_steal_pointer(&planted);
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
        r->rip = exit->spare;
        return false;
    }
    r->rip = target;
    if (exit->effects.move_count) /* a return, whose one move is that of the stack pointer */
        r->rsp += (uint64_t)exit->effects.moves[0].addend;
    return true;
}
