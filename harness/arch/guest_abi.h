/* What the profiler needs to know of each machine that it runs. */
#ifndef ARCH_GUEST_ABI_H
#define ARCH_GUEST_ABI_H

#include "arch/decoder.h"

typedef enum {
    SYSCALL_SIGACTION,
    SYSCALL_RT_SIGACTION,
    SYSCALL_SIGRETURN,
    SYSCALL_RT_SIGRETURN,
    SYSCALL_MMAP,
    SYSCALL_MUNMAP,
    SYSCALL_EXECVE,
    SYSCALL_EXECVEAT,
    SYSCALL_EXIT_GROUP,
    SYSCALL_OPEN,
    SYSCALL_OPENAT,
    SYSCALL_CLOSE,
    SYSCALL_MPROTECT,
    SYSCALL_MREMAP,
    SYSCALL_OTHER
} Syscall;

/* The numbers of the calls that an emulator may refuse, or ignore. */
typedef struct {
    int clone, unshare, prctl, seccomp, setrlimit, prlimit, kill, tgkill, sigqueue;
    int unasked[3]; /* libc tries these by itself, and does without them. 0 is no call */
} LimitedSyscalls;

/*
 * What a block knows about the next one that the next one's own bytes do not show, such as that it
 * is Thumb code. A family gives the higher bits their meaning. 0 says nothing.
 */
typedef unsigned Context;
enum {
    CONTEXT_STUB = 1 << 0,
    CONTEXT_OTHER_SET = 1 << 1, /* the machine's second instruction set */
    CONTEXT_FIRST_FREE = 1 << 2
};

/* Straight-line code within one function, divided into instructions by the emulator. */
typedef struct {
    uint64_t address;
    const uint8_t *bytes, *lengths;
    size_t size, count;
    /* How far its function reaches back and forward from `address`. All of that can be read. */
    size_t before, after;
    bool ends_function;
    bool is_named; /* its function has a symbol */
    Context context;
    Decoder *decoder, *other_decoder;
    bool (*is_code)(uint64_t address); /* of some file */
} GuestBlock;

typedef struct {
    Flow flow; /* these three are of its last instruction */
    bool conditional;
    uint64_t target; /* of a direct call or jump, or 0 */
    bool is_stub;    /* it only passes a call on, though it lies outside the PLT */
    bool is_second_entry;
    bool uses_other_set;
    Context at_end, at_target;
} BlockReading;

/* What each round of a repeated instruction, such as x86's `rep movsb`, does with memory. */
typedef struct {
    enum {
        REPEAT_NONE,
        REPEAT_STORES,
        REPEAT_LOADS,
        REPEAT_SCANS,   /* compares one load with the accumulator */
        REPEAT_COMPARES /* compares two loads */
    } kind;
    bool while_equal; /* for the last two: which result lets it go on */
} Repeat;

typedef struct {
    const char *arch;      /* as the module spells it */
    const char *other_set; /* the architecture of a second instruction set, or NULL */
    const char *emulator;  /* as QEMU spells it */
    const char *debian_libc;
    size_t word_size;
    bool big_endian;
    unsigned sp;        /* the decoder's number for it */
    uint64_t mode_bits; /* those of a function pointer that are no part of the address */
    /* Where the kernel's routines start, which an emulator serves with no code. Or 0. */
    uint64_t helper_page;
    int syscalls[SYSCALL_OTHER]; /* -1 for one that it lacks */
    const LimitedSyscalls *limited;
    /* The first eight bytes of a client request of <valgrind/valgrind.h>, in each set. */
    const char *request_marks[2];
    /* NULL: the last instruction says all. */
    BlockReading (*read_block)(const GuestBlock *block);
    /* NULL on a machine with no repeated instructions. */
    Repeat (*read_repeat)(const uint8_t *instruction, size_t length);
    /*
     * Where an instruction loads a 32-bit int from. Effects cover only whole words, and on some
     * machines longjmp reads its buffer in no other way. May be NULL.
     */
    Place (*int_loaded_by)(uint32_t instruction);
    /* Names an instruction that an emulator and Capstone may both lack. May be NULL. */
    const char *(*name_instruction)(uint32_t instruction);
} GuestAbi;

/* NULL for a machine that the profiler does not run. */
const GuestAbi *guest_abi_find(const char *arch);

/* For aarch64 and riscv64, which share Linux's generic numbers. */
extern const LimitedSyscalls generic_limited_syscalls;

Syscall guest_abi_syscall(const GuestAbi *abi, int64_t number);

BlockReading guest_abi_read_block(const GuestAbi *abi, const GuestBlock *block);

/* Whether an instruction stores (or loads) through a register other than sp, and at what offset. */
bool guest_abi_accesses_pointer(const GuestAbi *abi, Decoder *decoder,
                                const Instruction *instruction, bool store, int64_t *offset);

/* For the families: what the last instruction alone says. */
BlockReading guest_block_read_end(const GuestBlock *block, Decoder *decoder);

/* For the families: the instruction `back` from the end, in memory's order. 0 if there is none. */
uint32_t guest_block_word(const GuestBlock *block, size_t back, bool big_endian);

#endif
