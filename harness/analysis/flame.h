/* The tree of a flame graph: a frame for each path of calls, inlined functions included. */
#ifndef ANALYSIS_FLAME_H
#define ANALYSIS_FLAME_H

#include "profile/profile.h"

typedef struct FlameFrame FlameFrame;
struct FlameFrame {
    FlameFrame *parent; /* NULL for a root */
    const Node *node;   /* the real function, which for an inlined one is its holder */
    const char *name;
    uint64_t self, inclusive;
    uint64_t calls; /* 0 for an inlined function, and in an estimate */
    guint index;    /* in `frames` */
    bool is_inlined;
};

/* It points into the profile. The self costs add up to the profile's total, if any function ran. */
typedef struct {
    GPtrArray *frames; /* FlameFrame, each after its parent */
    bool is_estimate;  /* the profile has no stacks, so costs were shared out from its graph */
} Flame;

Flame flame_make(const Profile *profile);
void flame_clear(Flame *flame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flame, flame_clear)

#endif
