/*
 * /proc/PID/maps costs time for each line, but it lists new libraries first, since Linux maps
 * downwards. So it is read only a little past the address in question. A known mapping is checked
 * by its link in /proc/PID/map_files, which takes the same time however many there are.
 */
#include "trace/layout.h"

#include "object/maps.h"

#include <inttypes.h>

typedef struct {
    Mapping mapping;
    LoadedObject object;
    guint visit; /* in which the object was last checked */
} Entry;

struct Layout {
    Space *space;
    ObjectCache *cache;
    GTree *entries;     /* start -> Entry, for the mappings of files and of the vDSO */
    GPtrArray *retired; /* copies from memory, which this visit may still be using */
    pid_t thread;
    guint visit;
};

static int compare_addresses(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return (a > b) - (a < b);
}

static void retire_object(Layout *layout, Entry *entry)
{
    if (entry->object.file && !entry->object.on_disk)
        g_ptr_array_add(layout->retired, entry->object.file);
    entry->object = (LoadedObject){0};
}

static void remove_entry(Layout *layout, Entry *entry)
{
    g_tree_remove(layout->entries, GSIZE_TO_POINTER(entry->mapping.start));
    retire_object(layout, entry);
    g_free(entry->mapping.path);
    g_free(entry);
}

Layout *layout_new(Space *space, ObjectCache *cache)
{
    Layout *layout = g_new(Layout, 1);
    *layout = (Layout){.space = space,
                       .cache = cache,
                       .entries = g_tree_new_with_data(compare_addresses, NULL),
                       .retired = g_ptr_array_new_with_free_func((GDestroyNotify)elf_file_free)};
    return layout;
}

void layout_free(Layout *layout)
{
    for (GTreeNode *node; (node = g_tree_node_first(layout->entries));)
        remove_entry(layout, g_tree_node_value(node));
    g_tree_unref(layout->entries);
    g_ptr_array_unref(layout->retired);
    g_free(layout);
}

void layout_visit(Layout *layout, pid_t thread)
{
    g_ptr_array_set_size(layout->retired, 0);
    layout->thread = thread;
    layout->visit++;
}

/* The last entry that starts at or before the address. */
static Entry *entry_before(const Layout *layout, uint64_t address)
{
    GTreeNode *after = g_tree_upper_bound(layout->entries, GSIZE_TO_POINTER(address));
    GTreeNode *node = after ? g_tree_node_previous(after) : g_tree_node_last(layout->entries);
    return node ? g_tree_node_value(node) : NULL;
}

static bool is_deleted(const Mapping *mapping)
{
    return g_str_has_suffix(mapping->path, " (deleted)");
}

static bool is_same(const Mapping *a, const Mapping *b)
{
    return a->start == b->start && a->end == b->end && a->file_offset == b->file_offset &&
           a->inode == b->inode;
}

/* Nothing but `mapping` lies between `free_from` and its end. */
static void record(Layout *layout, uint64_t free_from, const Mapping *mapping)
{
    Entry *entry = NULL;
    uint64_t below = mapping->end;
    for (Entry *old;
         below && (old = entry_before(layout, below - 1)) && old->mapping.end > free_from;) {
        below = old->mapping.start;
        if (is_same(&old->mapping, mapping))
            entry = old;
        else
            remove_entry(layout, old);
    }
    if (!mapping_may_be_elf(mapping))
        return;
    if (!entry) {
        entry = g_new0(Entry, 1);
        g_tree_insert(layout->entries, GSIZE_TO_POINTER(mapping->start), entry);
    }
    g_free(entry->mapping.path);
    entry->mapping = *mapping;
    entry->mapping.path = g_strdup(mapping->path);
}

/* If the process has hidden its maps, what was known of them stands. */
static void read_maps(Layout *layout, uint64_t address)
{
    g_autoptr(GArray) maps = maps_of_thread_past(layout->thread, address);
    uint64_t free_from = 0;
    for (guint i = 0; maps && i < maps->len; i++) {
        const Mapping *mapping = &g_array_index(maps, Mapping, i);
        record(layout, free_from, mapping);
        free_from = mapping->end;
    }
}

static char *link_to(const Layout *layout, const Mapping *mapping)
{
    return g_strdup_printf("/proc/%d/map_files/%" PRIx64 "-%" PRIx64, layout->thread,
                           mapping->start, mapping->end);
}

/* Any number of deleted files can have the same name, so only the maps can tell those apart. */
static bool is_still_mapped(const Layout *layout, const Mapping *mapping)
{
    if (mapping->path[0] != '/') /* the vDSO */
        return true;
    g_autofree char *link = link_to(layout, mapping);
    g_autofree char *path = g_file_read_link(link, NULL);
    return !is_deleted(mapping) && g_strcmp0(path, mapping->path) == 0;
}

/* The object's headers, as they are in the nearest mapping of the start of the same file. */
static ElfFile *load_from_memory(const Layout *layout, const Entry *entry)
{
    const Mapping *own = &entry->mapping;
    while (entry && entry->mapping.inode == own->inode && entry->mapping.file_offset)
        entry = entry_before(layout, entry->mapping.start - 1);
    if (!entry || entry->mapping.inode != own->inode)
        return NULL;
    /* lld puts the first page of a small file in each of its segments. */
    const Entry *earlier;
    while ((earlier = entry_before(layout, entry->mapping.start - 1)) &&
           earlier->mapping.inode == own->inode && !earlier->mapping.file_offset &&
           earlier->mapping.end == entry->mapping.start)
        entry = earlier;
    return space_load_object(layout->space, own->path, entry->mapping.start);
}

/* The path may be of another mount namespace, or of a file that is gone. */
static ElfFile *open_from_disk(const Layout *layout, const Mapping *mapping, const ElfFile *mapped)
{
    g_autofree char *in_its_root =
        g_strdup_printf("/proc/%d/root%s", layout->thread, mapping->path);
    g_autofree char *with_privilege = link_to(layout, mapping);
    g_autofree char *as_program = g_strdup_printf("/proc/%d/exe", layout->thread);
    g_autofree char *program = g_file_read_link(as_program, NULL);
    const char *sources[] = {mapping->path, in_its_root, with_privilege,
                             g_strcmp0(program, mapping->path) == 0 ? as_program : NULL, NULL};
    for (const char **source = sources; mapping->path[0] == '/' && *source; source++) {
        ElfFile *file = object_cache_open(layout->cache, *source, mapping->path, NULL);
        if (file && elf_file_same_build(file, mapped))
            return file;
    }
    return NULL;
}

static void identify(Layout *layout, Entry *entry)
{
    const char *path = entry->mapping.path;
    if (entry->object.on_disk && is_deleted(&entry->mapping))
        return;
    if (entry->object.on_disk &&
        object_cache_open(layout->cache, path, NULL, NULL) == entry->object.file &&
        g_str_equal(path, entry->object.path))
        return;
    retire_object(layout, entry);
    g_autoptr(ElfFile) mapped = load_from_memory(layout, entry);
    if (!mapped)
        return;
    ElfFile *file = open_from_disk(layout, &entry->mapping, mapped);
    entry->object = (LoadedObject){.file = file ? file : g_steal_pointer(&mapped),
                                   .on_disk = file != NULL,
                                   .path = g_intern_string(path)};
}

/* The bias that puts one of the file's segments where the mapping has the byte at `address`. */
static bool find_bias(const Entry *entry, uint64_t address, uint64_t *bias)
{
    const ElfFile *file = entry->object.file;
    uint64_t offset = entry->mapping.file_offset + (address - entry->mapping.start);
    for (size_t i = 0; file && i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        *bias = address - (segment->p_vaddr + (offset - segment->p_offset));
        if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz)
            return true;
    }
    return false;
}

LoadedObject layout_object_at(Layout *layout, uint64_t address)
{
    Entry *entry = entry_before(layout, address);
    if (!entry || address >= entry->mapping.end ||
        (entry->visit != layout->visit && !is_still_mapped(layout, &entry->mapping))) {
        read_maps(layout, address);
        entry = entry_before(layout, address);
    }
    if (!entry)
        return (LoadedObject){0};
    if (entry->visit != layout->visit)
        identify(layout, entry);
    entry->visit = layout->visit;
    LoadedObject object = entry->object;
    /* Code that was moved to huge pages is anonymous memory, after what is left of its object. */
    uint64_t mapped = address < entry->mapping.end ? address : entry->mapping.start;
    if (!find_bias(entry, mapped, &object.bias) ||
        !elf_file_segment_at(object.file, address - object.bias))
        return (LoadedObject){0};
    return object;
}
