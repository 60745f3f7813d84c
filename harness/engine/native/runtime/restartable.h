/*
 * Restartable sequences (rseq). Linux aborts one if it interrupts the thread between two addresses
 * that the program has named. The copy lies elsewhere, so it is kept in one piece, and names its
 * own addresses just before it starts. Linux may abort it at any instruction, so it is not counted.
 */
#ifndef ENGINE_NATIVE_RUNTIME_RESTARTABLE_H
#define ENGINE_NATIVE_RUNTIME_RESTARTABLE_H

#include "engine/native/runtime/blocks.h"
#include "engine/native/runtime/cache.h"

enum {
    BORROWED_RAX_AND_RCX = -1 /* for GS_BORROWED */
};

/* Linux's struct rseq_cs. */
typedef struct {
    uint32_t version, flags;
    uint64_t start, length, abort;
} Restartable;

/* A program takes the address of a sequence's description just before it starts the sequence. */
void restartable_notice(const Reading *reading);

/* The sequence that starts at `address`, or NULL. */
const Restartable *restartable_at(uint64_t address);

/* The start of the first sequence after `address` that has just been noticed, or UINT64_MAX. */
uint64_t restartable_next_start(uint64_t address);

/* Copies it up to its end. False if it holds an instruction that cannot be copied in one piece. */
bool restartable_copy(Cache *cache, const Restartable *sequence);

#endif
