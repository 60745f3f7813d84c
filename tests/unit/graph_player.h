/*
 * Plays a list of events to a follower, as its engine would, and reads the record back. It aborts
 * if the graph is ever unsound, or memory is not given back. It needs only libc and harness/graph.
 */
#ifndef TESTS_GRAPH_PLAYER_H
#define TESTS_GRAPH_PLAYER_H

#include "graph/graph.h"

/* The functions of the imagined program. */
enum {
    STUB = FUNCTION_STUB,
    SIGNAL = FUNCTION_SIGNAL,
    MAIN = FIRST_FUNCTION,
    ALPHA,
    BETA,
    GAMMA,
    TOGGLER,
    HANDLER,  /* installed for a signal */
    RESTORER, /* which makes the sigreturn system call */
    TRAMPOLINE,
    SETJMP,
    LONGJMP,
    SWITCHER,
    FUNCTIONS
};

enum {
    WORD_SIZE = sizeof(uintptr_t),
    BLOCK_SIZE = 16,
    FUNCTION_SIZE = 0x1000
};

/* The address of a function's block. The first is its entry. */
#define AT(function, block) (((function) + 1) * FUNCTION_SIZE + BLOCK_SIZE * (block))

typedef enum {
    EVENT_BLOCK,
    EVENT_SIGNAL, /* it comes just before the block at `address` would have run */
    EVENT_SIGRETURN,
    EVENT_SETJMP, /* `address` is the buffer's, here and in the next */
    EVENT_LONGJMP,
    EVENT_FORK, /* the rest is the child's */
    EVENT_TOGGLE,
    EVENT_UNMAP,
    EVENT_STORE,        /* of the word `target` at `sp`, where the follower may read it */
    EVENT_OTHER_THREAD, /* it comes as a signal does */
    EVENT_KINDS
} EventKind;

typedef struct {
    EventKind kind;
    uint64_t address;
    uint64_t sp; /* as the block begins */
    Flow flow;
    uint64_t target;
    bool is_conditional, is_exit;
    uint8_t more_instructions; /* than one */
} Event;

typedef struct {
    bool by_order; /* else by the stack pointer */
    bool takes_short_cuts;
    bool has_toggles; /* then only TOGGLER and what it calls are collected */
} Setup;

/* Costs are in instructions, by function. That of a stub is its caller's. */
typedef struct {
    uint64_t calls[FUNCTIONS][FUNCTIONS];
    uint64_t self[FUNCTIONS], inclusive[FUNCTIONS];
} Costs;

typedef struct {
    Costs costs;
    uint64_t clock, guesses;
    uint64_t digest; /* of every edge, and of the open frames after each event */
    uint32_t depth;  /* at the end */
} Outcome;

Outcome play(const Event *events, size_t count, Setup setup);

#endif
