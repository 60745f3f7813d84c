/* A Flame while it is being built, shared by flame.c and flame_estimate.c. */
#ifndef ANALYSIS_FLAME_TREE_H
#define ANALYSIS_FLAME_TREE_H

#include "analysis/flame.h"

typedef struct {
    GPtrArray *frames;
    GHashTable *frame_set;
} FlameTree;

/* Both add the frame if it is new. */
FlameFrame *flame_tree_callee(FlameTree *tree, FlameFrame *caller, const Node *node);
/* The innermost frame of a chain within `holder`; or `holder` itself, for no chain. */
FlameFrame *flame_tree_inlined(FlameTree *tree, FlameFrame *holder, const Inlined *chain);

#endif
