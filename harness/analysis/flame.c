#include "analysis/flame.h"

#include "analysis/flame_estimate.h"
#include "profile/stacks.h"

static void add_stacks(FlameTree *tree, const Profile *profile)
{
    g_autofree FlameFrame **frames = g_new(FlameFrame *, profile->contexts->len);
    for (guint i = 0; i < profile->contexts->len; i++) {
        const Context *context = &g_array_index(profile->contexts, Context, i);
        FlameFrame *caller =
            context->parent == NO_CONTEXT
                ? NULL
                : flame_tree_inlined(tree, frames[context->parent], context->call.inlined);
        frames[i] = flame_tree_callee(tree, caller, context->node);
        frames[i]->calls += context->calls;
    }
    for (guint i = 0; i < profile->context_costs->len; i++) {
        const ContextCost *cost = &g_array_index(profile->context_costs, ContextCost, i);
        flame_tree_inlined(tree, frames[cost->context], cost->inlined)->self += cost->cost;
    }
}

Flame flame_make(const Profile *profile)
{
    Flame flame = {g_ptr_array_new_with_free_func(g_free), !stacks_are_recorded(profile)};
    FlameTree tree = {.frames = flame.frames};
    (flame.is_estimate ? flame_estimate : add_stacks)(&tree, profile);
    g_clear_pointer(&tree.frame_set, g_hash_table_unref);
    for (guint i = flame.frames->len; i-- > 0;) {
        FlameFrame *frame = flame.frames->pdata[i];
        frame->inclusive += frame->self;
        if (frame->parent)
            frame->parent->inclusive += frame->inclusive;
    }
    return flame;
}

void flame_clear(Flame *flame)
{
    g_ptr_array_unref(flame->frames);
}
