#include "analysis/startup/effort.h"

/* Fitted to the measured cost of each library of large programs. */
static const double prices[STEP_KINDS] = {
    [STEP_LOOKUP] = 150,   [STEP_HASHED_BYTE] = 6, [STEP_OBJECT] = 42,     [STEP_BUCKET] = 20,
    [STEP_LINK] = 8,       [STEP_CANDIDATE] = 60,  [STEP_COMPARISON] = 20, [STEP_COMPARED_BYTE] = 2,
    [STEP_VERSION] = 40,   [STEP_UNIQUE] = 100,    [STEP_START] = 300,     [STEP_LOOKED_UP] = 100,
    [STEP_CACHED] = 60,    [STEP_PLAIN] = 40,      [STEP_RELATIVE] = 10,   [STEP_STRAY] = 40,
    [STEP_LAZY_SLOT] = 15, [STEP_PACKED] = 7,      [STEP_PACKED_GAP] = 5,  [STEP_PACKED_WORD] = 10};

void effort_add(Effort *sum, const Effort *effort)
{
    for (Step step = 0; step < STEP_KINDS; step++)
        sum->steps[step] += effort->steps[step];
}

static double cost_between(const Effort *effort, Step first, Step end)
{
    double cost = 0;
    for (Step step = first; step < end; step++)
        cost += prices[step] * (double)effort->steps[step];
    return cost;
}

double effort_of_lookups(const Effort *effort)
{
    return cost_between(effort, STEP_LOOKUP, STEP_START);
}

double effort_around_lookups(const Effort *effort)
{
    return cost_between(effort, STEP_START, STEP_KINDS);
}

double effort_price(Step step)
{
    return prices[step];
}
