#include "engine/qemu/hooks.h"

#include <glib.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/*
 * PROLOGUE is how safe_syscall_base starts. It runs the same from any address. FAR_JUMP jumps to
 * the address that is stored right after it.
 */
#if defined __x86_64__
#define PROLOGUE                                                                                   \
    "\x55"                          /* push %rbp */                                                \
    "\x48\x89\xf0\x48\x89\xfd"      /* mov %rsi,%rax; mov %rdi,%rbp */                             \
    "\x48\x89\xd7\x48\x89\xce"      /* mov %rdx,%rdi; mov %rcx,%rsi */                             \
    "\x4c\x89\xc2\x4d\x89\xca"      /* mov %r8,%rdx; mov %r9,%r10 */                               \
    "\x4c\x8b\x44\x24\x10"          /* mov 16(%rsp),%r8 */                                         \
    "\x4c\x8b\x4c\x24\x18"          /* mov 24(%rsp),%r9 */
#define FAR_JUMP "\xff\x25\0\0\0\0" /* jmp *0(%rip) */
#elif defined __aarch64__
#define PROLOGUE                                                                                   \
    "\xe9\x03\x00\xaa\xe8\x03\x01\xaa" /* mov x9, x0; mov x8, x1 */                                \
    "\xe0\x03\x02\xaa\xe1\x03\x03\xaa" /* mov x0, x2; mov x1, x3 */                                \
    "\xe2\x03\x04\xaa\xe3\x03\x05\xaa" /* mov x2, x4; mov x3, x5 */
/* ldr x16, .+8; ret x16. Unlike br, ret needs no landing pad. */
#define FAR_JUMP "\x50\x00\x00\x58\x00\x02\x5f\xd6"
#else
#define PROLOGUE ""
#define FAR_JUMP ""
#endif

static int take_first(struct dl_phdr_info *object, size_t size G_GNUC_UNUSED, void *first)
{
    *(struct dl_phdr_info *)first = *object;
    return 1;
}

typedef struct {
    char *start;
    size_t size;
    uintptr_t bias;
} Segment;

/* The first segment of QEMU's executable that has this type and these flags. It may be empty. */
static Segment find_segment(unsigned type, unsigned flags)
{
    struct dl_phdr_info qemu = {0};
    dl_iterate_phdr(take_first, &qemu);
    for (size_t i = 0; i < qemu.dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &qemu.dlpi_phdr[i];
        if (header->p_type == type && (header->p_flags & flags) == flags)
            return (Segment){(char *)(qemu.dlpi_addr + header->p_vaddr), header->p_memsz,
                             qemu.dlpi_addr};
    }
    return (Segment){0};
}

static bool holds(Segment segment, uintptr_t address)
{
    return address - (uintptr_t)segment.start < segment.size;
}

static bool protect(void *start, size_t size, int protection)
{
    size_t in_page = (uintptr_t)start % (size_t)getpagesize();
    return mprotect((char *)start - in_page, size + in_page, protection) == 0;
}

static uintptr_t dynamic_value(Segment dynamic, long tag)
{
    for (const ElfW(Dyn) *entry = (void *)dynamic.start; entry && entry->d_tag; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* On most machines, but not all, glibc has added the bias already. */
static const void *dynamic_table(Segment dynamic, long tag)
{
    uintptr_t address = dynamic_value(dynamic, tag);
    return (const void *)(address < dynamic.bias ? address + dynamic.bias : address);
}

/* QEMU is linked with -z now and -z relro, so the slot is bound already, and is read-only. */
static HookedFunction *replace_slot(HookedFunction **slot, HookedFunction *hook)
{
    HookedFunction *real = *slot;
    if (!holds(find_segment(PT_GNU_RELRO, 0), (uintptr_t)slot) ||
        !protect(slot, sizeof *slot, PROT_READ | PROT_WRITE))
        return NULL;
    *slot = hook;
    protect(slot, sizeof *slot, PROT_READ);
    return real;
}

HookedFunction *hooks_replace_import(const char *name, HookedFunction *hook)
{
    static const long tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    Segment dynamic = find_segment(PT_DYNAMIC, 0);
    const ElfW(Sym) *symbols = dynamic_table(dynamic, DT_SYMTAB);
    const char *names = dynamic_table(dynamic, DT_STRTAB);
    HookedFunction *real = NULL;
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++) {
        const ElfW(Rela) *relocations = dynamic_table(dynamic, tables[table][0]);
        size_t count = dynamic_value(dynamic, tables[table][1]) / sizeof *relocations;
        /* The many relative relocations come first, and name no symbol. */
        size_t first = tables[table][0] == DT_RELA ? dynamic_value(dynamic, DT_RELACOUNT) : 0;
        for (size_t i = first; i < count; i++) {
            HookedFunction **slot = (void *)(dynamic.bias + relocations[i].r_offset);
            if (strcmp(names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name, name) != 0 ||
                *slot == hook)
                continue;
            HookedFunction *replaced = replace_slot(slot, hook);
            real = replaced ? replaced : real;
        }
    }
    return real;
}

static void write_jump(char *at, uintptr_t target)
{
    char *end = mempcpy(mempcpy(at, FAR_JUMP, sizeof FAR_JUMP - 1), &target, sizeof target);
    __builtin___clear_cache(at, end);
}

/* The prologue becomes a jump to the hook. A copy of it, which jumps back, is the real function. */
HookedFunction *hooks_replace_blocking_syscall(HookedFunction *hook)
{
    const size_t length = sizeof PROLOGUE - 1, page = (size_t)getpagesize();
    Segment code = find_segment(PT_LOAD, PF_X);
    char *routine = length && code.start ? memmem(code.start, code.size, PROLOGUE, length) : NULL;
    char *copy = routine
                     ? mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : MAP_FAILED;
    if (copy == MAP_FAILED)
        return NULL;
    write_jump(mempcpy(copy, routine, length), (uintptr_t)routine + length);
    __builtin___clear_cache(copy, copy + length);
    if (!protect(copy, page, PROT_READ | PROT_EXEC) ||
        !protect(routine, length, PROT_READ | PROT_WRITE | PROT_EXEC))
        return NULL;
    write_jump(routine, (uintptr_t)hook);
    protect(routine, length, PROT_READ | PROT_EXEC);
    return (HookedFunction *)(uintptr_t)copy;
}
