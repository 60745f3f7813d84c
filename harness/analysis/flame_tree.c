#include "analysis/flame_tree.h"

#include "profile/inlined.h"

static guint hash_frame(const void *key)
{
    const FlameFrame *frame = key;
    return (frame->parent ? frame->parent->index + 1 : 0) * 2654435761U +
           g_direct_hash(frame->name);
}

static gboolean same_frame(const void *left, const void *right)
{
    const FlameFrame *a = left, *b = right;
    return a->parent == b->parent && a->name == b->name && a->node == b->node &&
           a->is_inlined == b->is_inlined;
}

static FlameFrame *find_frame(FlameTree *tree, FlameFrame key)
{
    if (!tree->frame_set)
        tree->frame_set = g_hash_table_new(hash_frame, same_frame);
    FlameFrame *frame = g_hash_table_lookup(tree->frame_set, &key);
    if (!frame) {
        key.index = tree->frames->len;
        frame = g_memdup2(&key, sizeof key);
        g_ptr_array_add(tree->frames, frame);
        g_hash_table_add(tree->frame_set, frame);
    }
    return frame;
}

FlameFrame *flame_tree_callee(FlameTree *tree, FlameFrame *caller, const Node *node)
{
    return find_frame(tree, (FlameFrame){.parent = caller, .node = node, .name = node->name});
}

FlameFrame *flame_tree_inlined(FlameTree *tree, FlameFrame *holder, const Inlined *chain)
{
    const char *names[MOST_INLINED_DEPTH];
    guint count = 0;
    for (; chain; chain = chain->outer)
        names[count++] = chain->name;
    FlameFrame *frame = holder;
    while (count--)
        frame = find_frame(tree, (FlameFrame){.parent = frame,
                                              .node = holder->node,
                                              .name = names[count],
                                              .is_inlined = true});
    return frame;
}
