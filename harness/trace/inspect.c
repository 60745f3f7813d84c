#include "trace/inspect.h"

#include "object/dynamic.h"
#include "object/functions.h"
#include "object/symbols.h"
#include "trace/unwinder.h"

#include <limits.h>

/* The start of struct link_map, in words. Debuggers rely on it, so it does not change. */
enum {
    LINK_MAP_NAME = 1,
    LINK_MAP_DYNAMIC,
    LINK_MAP_NEXT,
    LINK_MAP_PREVIOUS
};
enum {
    MAX_LINK_MAPS = 1 << 16
};

/* What the file behind a mapped object tells. */
typedef struct {
    ElfFile *file;
    Functions *functions;
    GHashTable *ifuncs; /* names; made on first use */
} Known;

struct Inspector {
    GHashTable *known; /* "BUILD-ID PATH" -> Known */
    GStringChunk *strings;
};

typedef struct {
    ElfFile *object;
    uint64_t address;
} LinkMap;

typedef struct {
    Inspector *inspector;
    Space *space;
    pid_t tid;
    GArray *chain; /* LinkMap, in the order of lookup */
} Scene;

static void known_free(void *data)
{
    Known *known = data;
    g_clear_pointer(&known->ifuncs, g_hash_table_unref);
    g_clear_pointer(&known->functions, functions_free);
    g_clear_pointer(&known->file, elf_file_free);
    g_free(known);
}

Inspector *inspector_new(void)
{
    Inspector *inspector = g_new(Inspector, 1);
    inspector->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, known_free);
    inspector->strings = g_string_chunk_new(1 << 12);
    return inspector;
}

void inspector_free(Inspector *inspector)
{
    g_hash_table_unref(inspector->known);
    g_string_chunk_free(inspector->strings);
    g_free(inspector);
}

static const char *keep(const Scene *scene, const char *text)
{
    return text ? g_string_chunk_insert_const(scene->inspector->strings, text) : NULL;
}

static ElfFile *open_same_build(const char *path, const ElfFile *object)
{
    g_autoptr(ElfFile) file = elf_file_open(path, NULL);
    if (!file || !elf_file_same_build(file, object))
        return NULL;
    g_free(file->path);
    file->path = g_strdup(object->path);
    return g_steal_pointer(&file);
}

static Known *find_known(const Scene *scene, const ElfFile *object)
{
    g_autofree char *id = elf_file_build_id(object);
    g_autofree char *identity = g_strjoin(" ", id ? id : "", object->path, NULL);
    Known *known = g_hash_table_lookup(scene->inspector->known, identity);
    if (known)
        return known;
    known = g_new0(Known, 1);
    g_autofree char *in_its_root = g_strdup_printf("/proc/%d/root%s", scene->tid, object->path);
    g_autofree char *even_if_deleted = g_strdup_printf("/proc/%d/exe", scene->tid);
    const char *paths[] = {object->path, in_its_root, even_if_deleted};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && !known->file; i++)
        known->file = open_same_build(paths[i], object);
    if (known->file)
        known->functions = functions_new(known->file);
    g_hash_table_insert(scene->inspector->known, g_steal_pointer(&identity), known);
    return known;
}

static uint64_t link_map_field(const Space *space, uint64_t link_map, unsigned field)
{
    uint64_t value;
    return space_read_word(space, link_map + field * space->linker->word_size, &value) ? value : 0;
}

static ElfFile *object_of(const Space *space, uint64_t link_map)
{
    return space_object_at(space, link_map_field(space, link_map, LINK_MAP_DYNAMIC));
}

static void read_chain(Scene *scene, uint64_t link_map)
{
    for (uint64_t earlier, i = 0;
         i < MAX_LINK_MAPS && (earlier = link_map_field(scene->space, link_map, LINK_MAP_PREVIOUS));
         i++)
        link_map = earlier;
    for (unsigned i = 0; link_map && i < MAX_LINK_MAPS; i++) {
        LinkMap entry = {object_of(scene->space, link_map), link_map};
        if (entry.object)
            g_array_append_val(scene->chain, entry);
        link_map = link_map_field(scene->space, link_map, LINK_MAP_NEXT);
    }
}

/* The path by which the linker knows it, as ldd and LD_DEBUG print it. */
static const char *object_name(const Scene *scene, const ElfFile *object)
{
    for (guint i = 0; object && i < scene->chain->len; i++) {
        const LinkMap *entry = &g_array_index(scene->chain, LinkMap, i);
        char name[PATH_MAX];
        if (entry->object == object &&
            space_read_string(scene->space,
                              link_map_field(scene->space, entry->address, LINK_MAP_NAME), name,
                              sizeof name) &&
            *name)
            return keep(scene, name);
    }
    return object ? keep(scene, object->path) : NULL;
}

static bool defines_ifunc(const Scene *scene, const ElfFile *object, const char *name)
{
    Known *known = find_known(scene, object);
    if (known->file && !known->ifuncs) {
        known->ifuncs = g_hash_table_new(g_str_hash, g_str_equal);
        GElf_Shdr table;
        GElf_Sym symbol;
        Elf_Data *data = elf_getdata(elf_file_section(known->file, ".dynsym", &table), NULL);
        for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
            char *found = elf_strptr(known->file->elf, table.sh_link, symbol.st_name);
            if (found && GELF_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC &&
                symbol.st_shndx != SHN_UNDEF)
                g_hash_table_add(known->ifuncs, found);
        }
    }
    return known->ifuncs && g_hash_table_contains(known->ifuncs, name);
}

/* An ifunc may choose another object's code, as libc's `time` does the vDSO's. */
static const ElfFile *find_supplier(const Scene *scene, ElfFile *holder, const char *symbol)
{
    if (!symbol || (holder && holder->path[0] == '/' && dynamic_mentions(holder, symbol)))
        return holder;
    for (guint i = 0; i < scene->chain->len; i++) {
        const ElfFile *object = g_array_index(scene->chain, LinkMap, i).object;
        if (defines_ifunc(scene, object, symbol))
            return object;
    }
    return holder;
}

static StackFrame name_frame(const Scene *scene, ReturnPoint point)
{
    uint64_t inside = point.address - !point.was_interrupted;
    const ElfFile *object = space_object_at(scene->space, inside);
    const Functions *functions = object ? find_known(scene, object)->functions : NULL;
    g_autofree char *raw =
        functions ? functions_name(functions, functions_find(functions, inside - object->bias))
                  : NULL;
    g_autofree char *readable = raw ? symbols_readable_name(raw) : NULL;
    return (StackFrame){point.address, keep(scene, readable), object_name(scene, object)};
}

static void add_stack(const Scene *scene, const struct user_regs_struct *registers, GArray *stack)
{
    struct user_regs_struct caller = *registers;
    uint64_t return_address = 0;
    space_read_word(scene->space, registers->rsp, &return_address);
    caller.rip = return_address;
    caller.rsp += scene->space->linker->word_size;
    g_autoptr(GArray) points = scene->space->linker->word_size == 8
                                   ? unwind_amd64(scene->space, &caller)
                                   : unwind_i386(scene->space, scene->tid, &caller);
    for (guint i = 0; i < points->len; i++) {
        StackFrame frame = name_frame(scene, g_array_index(points, ReturnPoint, i));
        g_array_append_val(stack, frame);
    }
}

bool inspect_plt_words(const Space *space, const struct user_regs_struct *registers,
                       PltWords *words)
{
    size_t word = space->linker->word_size;
    return space_read_word(space, registers->rsp - 2 * word, &words->link_map) &&
           space_read_word(space, registers->rsp - word, &words->relocation);
}

void inspect_bind(Inspector *inspector, Space *space, const struct user_regs_struct *registers,
                  PltWords words, Bind *bind)
{
    g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(LinkMap));
    Scene scene = {inspector, space, bind->tid, chain};
    read_chain(&scene, words.link_map);
    ElfFile *importer = object_of(space, words.link_map);
    /* i386 pushes the relocation's offset, and amd64 its index. */
    uint64_t index =
        space->linker->word_size == 8 ? words.relocation : words.relocation / sizeof(Elf32_Rel);
    bind->symbol = importer ? keep(&scene, dynamic_plt_symbol(importer, index)) : NULL;
    bind->object = object_name(
        &scene, find_supplier(&scene, space_object_at(space, registers->rip), bind->symbol));
    add_stack(&scene, registers, bind->stack);
}
