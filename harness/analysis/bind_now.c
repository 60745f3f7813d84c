/*
 * Binding a slot at start-up takes the same lookup as binding it lazily, and about as much work
 * around it, but no trampoline. The run's own binds are the sample that gives the mean.
 */
#include "analysis/bind_now.h"

/* Whether an object that dlopen loaded made a bind, which shows that the program uses RTLD_LAZY. */
static bool opens_lazily(const GArray *libraries)
{
    guint late = 0;
    for (guint i = 0; i < libraries->len; i++)
        late += !g_array_index(libraries, Library, i).constructors;
    /* One of them is the program, whose constructors run after its entry point. */
    return late > 1;
}

static LoadedObject find_object(const Profile *profile, const char *path)
{
    for (guint i = 0; i < profile->objects->len; i++)
        if (g_array_index(profile->objects, LoadedObject, i).path == path)
            return g_array_index(profile->objects, LoadedObject, i);
    return (LoadedObject){.path = path};
}

/* `library` is NULL if the object ran nothing before the entry point, and made no bind. */
static uint64_t slots_of(LoadedObject object, const Library *library, bool all_are_lazy)
{
    uint64_t slots = library || all_are_lazy || object.is_program ? object.lazy_slots : 0;
    /* An object can be loaded twice, or be gone by now. */
    return library ? MAX(slots, library->binds) : slots;
}

void bind_now_estimate(Profile *profile)
{
    Linking *linking = &profile->linking;
    if (!linking->startup || !linking->binds || profile->ignores_exits)
        return;
    g_autoptr(GHashTable) libraries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < linking->libraries->len; i++) {
        Library *library = &g_array_index(linking->libraries, Library, i);
        g_hash_table_insert(libraries, (char *)library->object, library);
    }
    g_autoptr(GHashTable) counted = g_hash_table_new(g_str_hash, g_str_equal);
    bool all_are_lazy = opens_lazily(linking->libraries);
    uint64_t lookup_cost = linking->bind_cost;
    for (guint i = 0; i < profile->nodes->len; i++) {
        const Node *node = profile->nodes->pdata[i];
        lookup_cost -= node->is_trampoline ? MIN(node->self, lookup_cost) : 0;
        if (profile_in_linker(profile, node) || !g_hash_table_add(counted, (char *)node->object))
            continue;
        Library *library = g_hash_table_lookup(libraries, node->object);
        uint64_t slots = slots_of(find_object(profile, node->object), library, all_are_lazy);
        linking->slots += slots;
        if (library)
            library->slots = slots;
    }
    linking->has_bind_now = true;
    linking->bind_now_cost =
        (uint64_t)((double)lookup_cost / (double)linking->binds * (double)linking->slots);
}
