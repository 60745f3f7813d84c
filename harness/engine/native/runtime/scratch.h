/*
 * Generated code finds its thread through %gs, whose base is the tally's `counts`. These are the
 * offsets of the words there that are the engine's own. gates.S includes this file too.
 */
#ifndef ENGINE_NATIVE_RUNTIME_SCRATCH_H
#define ENGINE_NATIVE_RUNTIME_SCRATCH_H

#define GS_ATTENTION 40 /* the tally's; its first two bytes are the command's */
#define GS_SP 48        /* the program's %rsp, while %rsp is on the runtime's stack */
#define GS_STACK 56     /* the top of the runtime's stack */
#define GS_RAX 64       /* these three hold registers that a sequence has borrowed */
#define GS_RCX 72
#define GS_RDX 80
#define GS_TARGET 88    /* where an indirect call, jump or return leads in the program */
#define GS_NEXT 96      /* where a gate goes on in the cache */
#define GS_SITE 104     /* for a jump that may miss the table */
#define GS_SPARE 112    /* any other borrowed register */
#define GS_BORROWED 120 /* in a restartable sequence: which that is, plus one; or 0 */

/* A Thread is aligned to its size, so any address in one of its stacks leads to it. */
#define THREAD_SIZE 0x80000
#define THREAD_REGISTERS 0x3ff60
#define THREAD_IS_HELD 0x40000

/* For gates.S, which does the commonest work of tally.h itself. thread.h checks each. */
#define THREAD_IS_STALE 0x40001
#define THREAD_TALLY 0x40010
#define THREAD_RECENT 0x60000
#define TALLY_COLLECTED 8
#define TALLY_EDGES 16
#define TALLY_COLLECTING 24
#define TALLY_NEWEST 32
#define TALLY_FRAMES 56
#define TALLY_DEPTH 64
#define TALLY_CAPACITY 68
#define LEEWAY 256
#define FRAME_SIZE 48
#define FRAME_RETURN_ADDRESS 0
#define FRAME_SP 8
#define FRAME_LANDING 16
#define FRAME_BASE 24
#define FRAME_FUNCTION 28
#define FRAME_SITE 32
#define FRAME_TIMED 36
#define FRAME_PREVIOUS 40
#define RECENT_COUNT 4096
#define RECENT_TARGET 0
#define RECENT_CODE 8
#define RECENT_SITE 16
#define RECENT_EDGE 20
#define RECENT_FUNCTION 24
#define RECENT_STUB 28

/* The same for contexts.h. quick.c checks each. */
#define TALLY_SURVEYS 240
#define TALLY_LINES 184
#define TALLY_RECORD 192
#define TALLY_RUNNING 216
#define TALLY_SINCE 232
#define TALLY_RECENT_CALLS 224
#define TALLY_KNOWN_CONTEXTS 148
#define RECORD_CONTEXT 44
#define LINE_COUNT 16
#define LINE_COST 24
#define LINE_HINTS 32
#define CONTEXT_MASK 0xfffff
#define CONTEXT_FLAGS 0x300000
#define CONTEXT_WIDTH 22
#define RECENT_CALL_FACTOR 40503
#define RECENT_CALL_MASK 0x3ffff

/* The fixed page from which the runtime makes its own system calls; see seccomp.h. */
#define OWN_PAGE 0x7e9000000000
#define OWN_SIGRETURN 8

#endif
