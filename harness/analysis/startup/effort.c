#include "analysis/startup/effort.h"

#include <elf.h>
#include <stddef.h>

/* Fitted to the measured costs of a hundred libraries, under Debian's glibc 2.36 for amd64. */
static const double prices[STEP_RELATIVE] = {
    [STEP_LOOKUP] = 123, [STEP_HASHED_BYTE] = 6, [STEP_OBJECT] = 42,     [STEP_BUCKET] = 35,
    [STEP_LINK] = 14,    [STEP_CANDIDATE] = 78,  [STEP_COMPARISON] = 37, [STEP_COMPARED_BYTE] = 2.4,
    [STEP_VERSION] = 35, [STEP_UNIQUE] = 255,    [STEP_START] = 140,     [STEP_LOOKED_UP] = 112,
    [STEP_CACHED] = 79,  [STEP_PLAIN] = 30,      [STEP_LAZY_SLOT] = 15};

/*
 * The steps from STEP_RELATIVE on, measured on each machine. What RELR or -z now saves is a small
 * difference, which no common factor would give. The first row serves for any other machine.
 */
static const struct {
    unsigned machine;
    double prices[STEP_KINDS - STEP_RELATIVE];
} by_machine[] = {{EM_X86_64, {13, 45, 6, 5, 11, 3, 93}}, {EM_386, {8, 45, 6, 5, 11, 3, 103}},
                  {EM_AARCH64, {7, 45, 7, 4, 10, 3, 77}}, {EM_ARM, {6, 45, 8, 8, 11, 3, 98}},
                  {EM_PPC, {7, 45, 8, 5, 11, 3, 79}},     {EM_PPC64, {7, 45, 8, 5, 11, 3, 85}},
                  {EM_RISCV, {23, 45, 8, 5, 10, 2, 82}}};

void effort_add(Effort *sum, const Effort *effort)
{
    for (Step step = 0; step < STEP_KINDS; step++)
        sum->steps[step] += effort->steps[step];
}

double effort_price(Step step, unsigned machine)
{
    if (step < STEP_RELATIVE)
        return prices[step];
    size_t row = sizeof by_machine / sizeof *by_machine - 1;
    while (row && by_machine[row].machine != machine)
        row--;
    return by_machine[row].prices[step - STEP_RELATIVE];
}

double effort_of_lookups(const Effort *effort)
{
    double cost = 0;
    for (Step step = STEP_LOOKUP; step < STEP_START; step++)
        cost += prices[step] * (double)effort->steps[step];
    return cost;
}

double effort_around_lookups(const Effort *effort, unsigned machine)
{
    double cost = 0;
    for (Step step = STEP_START; step < STEP_KINDS; step++)
        cost += effort_price(step, machine) * (double)effort->steps[step];
    return cost;
}
