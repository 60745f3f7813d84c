/*
 * A program's seccomp filter also judges the system calls that the engine makes for itself. So the
 * filter is installed behind a few instructions that let those through, by where they are made.
 */
#ifndef ENGINE_PROBE_SECCOMP_H
#define ENGINE_PROBE_SECCOMP_H

#include <stddef.h>
#include <stdint.h>

/* Linux's struct sock_filter and struct sock_fprog. */
typedef struct {
    uint16_t code;
    uint8_t if_true, if_false;
    uint32_t value;
} FilterInstruction;

typedef struct {
    unsigned short length;
    const FilterInstruction *instructions;
} Filter;

enum {
    MOST_FILTER_LENGTH = 4096,
    EXEMPTION_LENGTH = 9,
    ANY_SYSCALL = -1
};

/*
 * Writes EXEMPTION_LENGTH instructions that allow the call `number` if it is made from `start` up
 * to `end`. The two must agree in their upper 32 bits.
 */
void seccomp_write_exemption(FilterInstruction *to, int number, uint64_t start, uint64_t end);

#endif
