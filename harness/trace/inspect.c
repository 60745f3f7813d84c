#include "trace/inspect.h"

#include "names/demangle.h"
#include "object/dynamic.h"
#include "trace/unwinder.h"

#include <limits.h>

/* One bind under inspection. */
typedef struct {
    Inspector *inspector;
    Subject *subject;
    const Space *space;
    uint64_t target;   /* where the trampoline leads */
    uint64_t link_map; /* of the object whose PLT was called */
} Scene;

void inspector_init(Inspector *inspector)
{
    *inspector =
        (Inspector){object_cache_new(),
                    g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
                    g_string_chunk_new(1 << 12)};
}

void inspector_clear(Inspector *inspector)
{
    g_hash_table_unref(inspector->exports);
    g_string_chunk_free(inspector->strings);
    object_cache_free(inspector->objects);
}

Subject *subject_new(Inspector *inspector, Space *space)
{
    Subject *subject = g_new(Subject, 1);
    subject->space = space;
    subject->layout = layout_new(space, inspector->objects);
    subject->ifunc_owners = g_hash_table_new(g_str_hash, g_str_equal);
    link_map_index_init(&subject->link_maps);
    return subject;
}

void subject_free(Subject *subject)
{
    link_map_index_clear(&subject->link_maps);
    g_hash_table_unref(subject->ifunc_owners);
    layout_free(subject->layout);
    space_free(subject->space);
    g_free(subject);
}

static const char *keep(const Scene *scene, const char *text)
{
    return text ? g_string_chunk_insert_const(scene->inspector->strings, text) : NULL;
}

static LoadedObject object_at(const Scene *scene, uint64_t address)
{
    return layout_object_at(scene->subject->layout, address);
}

static LoadedObject object_of(const Scene *scene, uint64_t link_map)
{
    uint64_t dynamic = link_map_read(scene->space, link_map).dynamic;
    return dynamic ? object_at(scene, dynamic) : (LoadedObject){0};
}

/* The path by which the linker knows it. */
static const char *object_name(const Scene *scene, LoadedObject object)
{
    const GElf_Phdr *dynamic = object.file ? elf_file_segment(object.file, PT_DYNAMIC) : NULL;
    uint64_t link_map = dynamic ? link_map_find(&scene->subject->link_maps, scene->space,
                                                scene->link_map, object.bias + dynamic->p_vaddr)
                                : 0;
    char name[PATH_MAX];
    bool named =
        link_map && space_read_string(scene->space, link_map_read(scene->space, link_map).name,
                                      name, sizeof name);
    return named && *name ? keep(scene, name) : object.path;
}

static GHashTable *read_exports(const ElfFile *file)
{
    GHashTable *exports = g_hash_table_new(g_str_hash, g_str_equal);
    GElf_Shdr table;
    GElf_Sym symbol;
    Elf_Data *data = elf_getdata(elf_file_section(file, ".dynsym", &table), NULL);
    for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
        char *name = elf_strptr(file->elf, table.sh_link, symbol.st_name);
        /* Of several versions of a name, any may be the ifunc. */
        if (name && symbol.st_shndx != SHN_UNDEF &&
            GPOINTER_TO_INT(g_hash_table_lookup(exports, name)) != STT_GNU_IFUNC)
            g_hash_table_insert(exports, name, GINT_TO_POINTER(GELF_ST_TYPE(symbol.st_info)));
    }
    return exports;
}

/* NULL for an object that is only in memory. */
static GHashTable *exports_of(const Scene *scene, LoadedObject object)
{
    GHashTable *all = scene->inspector->exports;
    if (object.on_disk && !g_hash_table_contains(all, object.file))
        g_hash_table_insert(all, object.file, read_exports(object.file));
    return object.on_disk ? g_hash_table_lookup(all, object.file) : NULL;
}

static bool defines_ifunc(const Scene *scene, uint64_t link_map, const char *name)
{
    GHashTable *exports = exports_of(scene, object_of(scene, link_map));
    return exports && GPOINTER_TO_INT(g_hash_table_lookup(exports, name)) == STT_GNU_IFUNC;
}

static bool defines(const Scene *scene, LoadedObject object, const char *name)
{
    GHashTable *exports = exports_of(scene, object);
    if (exports && g_hash_table_size(exports))
        return g_hash_table_contains(exports, name);
    return object.file && object.path[0] == '/' && dynamic_mentions(object.file, name);
}

/* An ifunc may choose another object's code, as libc's `time` does the vDSO's. */
static LoadedObject find_supplier(const Scene *scene, const char *symbol)
{
    LoadedObject holder = object_at(scene, scene->target);
    if (!symbol || defines(scene, holder, symbol))
        return holder;
    GHashTable *owners = scene->subject->ifunc_owners;
    uint64_t owner = GPOINTER_TO_SIZE(g_hash_table_lookup(owners, symbol));
    if (defines_ifunc(scene, owner, symbol))
        return object_of(scene, owner);
    g_autoptr(GArray) list = link_map_list(scene->space, scene->link_map);
    for (guint i = 0; i < list->len; i++) {
        owner = g_array_index(list, uint64_t, i);
        if (defines_ifunc(scene, owner, symbol)) {
            g_hash_table_insert(owners, (char *)symbol, GSIZE_TO_POINTER(owner));
            return object_of(scene, owner);
        }
    }
    return holder;
}

static bool slot_holds_target(const Scene *scene, LoadedObject object, uint64_t index)
{
    uint64_t slot, value;
    return object.file && dynamic_plt_slot(object.file, index, &slot) &&
           space_read_word(scene->space, object.bias + slot, &value) && value == scene->target;
}

/* An object that binds lazily has its link map in the second word of its GOT. */
static uint64_t link_map_in_got(const Scene *scene, LoadedObject object)
{
    uint64_t got, link_map = 0;
    if (object.file && dynamic_vaddr(object.file, DT_PLTGOT, &got))
        space_read_word(scene->space, object.bias + got + scene->space->word_size, &link_map);
    return link_map;
}

/* The importer is the innermost caller's object, unless that reached it by a tail call. */
static uint64_t recover_link_map(const Scene *scene, const GArray *points, uint64_t index)
{
    uint64_t member = 0;
    for (guint i = 0; !member && i < points->len; i++) {
        LoadedObject caller = object_at(scene, g_array_index(points, ReturnPoint, i).address - 1);
        member = link_map_in_got(scene, caller);
        if (member && slot_holds_target(scene, caller, index))
            return member;
    }
    g_autoptr(GArray) list = link_map_list(scene->space, member);
    for (guint i = 0; i < list->len; i++)
        if (slot_holds_target(scene, object_of(scene, g_array_index(list, uint64_t, i)), index))
            return g_array_index(list, uint64_t, i);
    return 0;
}

/* NULL if two slots hold the target, as those of aliases do. */
static const char *symbol_by_slot(const Scene *scene, LoadedObject importer)
{
    const char *symbol = NULL;
    for (uint64_t index = 0, slot; dynamic_plt_slot(importer.file, index, &slot); index++) {
        if (!slot_holds_target(scene, importer, index))
            continue;
        if (symbol)
            return NULL;
        symbol = dynamic_plt_symbol(importer.file, index);
    }
    return symbol;
}

/* A resolver that leaves by a return, as uClibc's on i386, puts the target over either word. */
static const char *find_symbol(Scene *scene, PltWords words, const GArray *points)
{
    /* i386 pushes the relocation's offset, and amd64 its index. */
    uint64_t index =
        scene->space->word_size == 8 ? words.relocation : words.relocation / sizeof(Elf32_Rel);
    scene->link_map =
        words.link_map == scene->target ? recover_link_map(scene, points, index) : words.link_map;
    LoadedObject importer = object_of(scene, scene->link_map);
    if (!importer.file)
        return NULL;
    return words.relocation == scene->target ? symbol_by_slot(scene, importer)
                                             : dynamic_plt_symbol(importer.file, index);
}

static StackFrame name_frame(const Scene *scene, ReturnPoint point)
{
    uint64_t inside = point.address - !point.was_interrupted;
    LoadedObject object = object_at(scene, inside);
    const Functions *functions =
        object.on_disk ? object_cache_functions(scene->inspector->objects, object.file) : NULL;
    g_autofree char *raw =
        functions ? functions_name(functions, functions_find(functions, inside - object.bias))
                  : NULL;
    g_autofree char *readable = raw ? symbols_readable_name(raw) : NULL;
    return (StackFrame){point.address, keep(scene, readable), object_name(scene, object)};
}

static GArray *unwind(const Subject *subject, pid_t tid, const struct user_regs_struct *registers)
{
    const Space *space = subject->space;
    struct user_regs_struct caller = *registers;
    uint64_t return_address = 0;
    space_read_word(space, registers->rsp, &return_address);
    caller.rip = return_address;
    caller.rsp += space->word_size;
    return space->word_size == 8 ? unwind_amd64(space, subject->layout, &caller)
                                 : unwind_i386(space, subject->layout, tid, &caller);
}

bool inspect_plt_words(const Space *space, const struct user_regs_struct *registers,
                       PltWords *words)
{
    size_t word = space->word_size;
    return space_read_word(space, registers->rsp - 2 * word, &words->link_map) &&
           space_read_word(space, registers->rsp - word, &words->relocation);
}

void inspect_bind(Inspector *inspector, Subject *subject, const struct user_regs_struct *registers,
                  PltWords words, Bind *bind)
{
    layout_visit(subject->layout, bind->tid);
    Scene scene = {inspector, subject, subject->space, registers->rip, 0};
    g_autoptr(GArray) points = unwind(subject, bind->tid, registers);
    bind->symbol = keep(&scene, find_symbol(&scene, words, points));
    bind->object = object_name(&scene, find_supplier(&scene, bind->symbol));
    for (guint i = 0; i < points->len; i++) {
        StackFrame frame = name_frame(&scene, g_array_index(points, ReturnPoint, i));
        g_array_append_val(bind->stack, frame);
    }
}
