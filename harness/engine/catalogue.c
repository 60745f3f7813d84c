#include "engine/catalogue.h"

#include "engine/mapped_file.h"
#include "engine/watches.h"
#include "names/debug_info.h"
#include "names/demangle.h"
#include "object/dynamic.h"

enum {
    MOST_IDLE_OBJECTS = 256
};

struct Catalogue {
    Store *store;
    Session *session;
    ObjectCache *files;
    GPtrArray *objects;     /* KnownObject, by id less one; NULL once forgotten */
    GHashTable *by_file[2]; /* ElfFile -> KnownObject, by whether it was the first to run */
    const RunRequest *request;
    GArray *watches;
    Scan *last_scan;
    guint prepared; /* objects whose line tables are open */
    GQueue idle;    /* KnownObject that nobody holds, the longest idle first */
    uint64_t idle_bytes;
};

Catalogue *catalogue_new(Store *store, Session *session, const RunRequest *request, GArray *watches)
{
    Catalogue *catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){store,
                             session,
                             object_cache_new(),
                             g_ptr_array_new(),
                             {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)},
                             request,
                             watches,
                             .last_scan = NULL};
    return catalogue;
}

KnownObject *catalogue_get(const Catalogue *catalogue, uint64_t id)
{
    return id - 1 < catalogue->objects->len ? catalogue->objects->pdata[id - 1] : NULL;
}

const char *known_object_name(KnownObject *object, guint range)
{
    if (!object->names[range]) {
        g_autofree char *symbol =
            functions_name(object->functions, &g_array_index(object->ranges, FunctionRange, range));
        object->names[range] = symbols_readable_name(symbol);
    }
    return object->names[range];
}

bool catalogue_can_read(const Catalogue *catalogue, const KnownObject *object)
{
    return !object_cache_was_overwritten(catalogue->files, object->file);
}

void catalogue_prepare_lines(Catalogue *catalogue)
{
    while (catalogue->prepared < catalogue->objects->len) {
        const KnownObject *object = catalogue->objects->pdata[catalogue->prepared++];
        if (!object)
            continue;
        uint64_t middle =
            g_array_index(object->ranges, FunctionRange, object->ranges->len / 2).start;
        if (catalogue_can_read(catalogue, object))
            debug_info_line(debug_info_of(object->file), middle);
    }
}

unsigned catalogue_traits(Catalogue *catalogue, const char *name)
{
    return watches_match(catalogue->watches, name);
}

bool catalogue_toggles(Catalogue *catalogue, const char *name)
{
    return catalogue_traits(catalogue, name) & TRAIT_TOGGLES;
}

const char *catalogue_find_inlined(const Catalogue *catalogue, const char *glob)
{
    const char *name = NULL;
    for (guint i = 0; !name && i < catalogue->objects->len; i++) {
        const KnownObject *object = catalogue->objects->pdata[i];
        if (object && catalogue_can_read(catalogue, object))
            name = debug_info_find_inlined(debug_info_of(object->file), glob);
    }
    return name;
}

/* The slots with a symbol: the others are indirect functions, which are filled at start-up. */
static uint64_t count_lazy_slots(ElfFile *file)
{
    uint64_t count = 0, slot;
    if (dynamic_binds_now(file))
        return 0;
    for (uint64_t i = 0; dynamic_plt_slot(file, i, &slot); i++) {
        const char *symbol = dynamic_plt_symbol(file, i);
        count += symbol && *symbol;
    }
    return count;
}

/* These are libc's, under any of its aliases. */
static RangeFlag jump_role(const char *symbol)
{
    if (!symbol || !strstr(symbol, "jmp"))
        return 0;
    static const char *const setters[] = {"setjmp", "sigsetjmp", NULL};
    static const char *const jumpers[] = {"longjmp", "siglongjmp", "longjmp_chk", NULL};
    symbol += strspn(symbol, "_");
    g_autofree char *name = g_strndup(symbol, strcspn(symbol, "@"));
    return g_strv_contains(setters, name)   ? RANGE_SETJMP
           : g_strv_contains(jumpers, name) ? RANGE_LONGJMP
                                            : 0;
}

static void append_ranges(GByteArray *table, Catalogue *catalogue, KnownObject *object)
{
    Role role = dynamic_role(object->file);
    bool is_program = role == ROLE_PROGRAM || role == ROLE_STATIC_PROGRAM;
    bool may_inline =
        catalogue->request->records_stacks && !debug_info_advice(debug_info_of(object->file));
    unsigned traits = may_inline ? TRAIT_MAY_INLINE : 0;
    for (guint i = 0; i < object->ranges->len; i++) {
        const FunctionRange *range = &g_array_index(object->ranges, FunctionRange, i);
        RangeRecord record = {range->start, jump_role(range->symbol), traits};
        if (range->is_plt)
            record.flags |= RANGE_STUB;
        else if (catalogue->watches->len)
            record.traits |= catalogue_traits(catalogue, known_object_name(object, i));
        if (range->symbol && !strstr(range->symbol, "get_pc_thunk"))
            record.flags |= RANGE_NAMED;
        if (range->symbol && strstr(range->symbol, ".cold"))
            record.traits |= TRAIT_COLD_PART;
        if (is_program && range->start == functions_entry_point(object->file))
            record.flags |= RANGE_PROGRAM_ENTRY;
        g_byte_array_append(table, (const guint8 *)&record, sizeof record);
    }
}

static GBytes *make_table(Catalogue *catalogue, KnownObject *object, const GArray *exits,
                          bool is_first)
{
    const ElfFile *file = object->file;
    ObjectTable head = {.id = object->id,
                        .range_count = object->ranges->len,
                        .exit_count = exits->len,
                        .interpreter = is_first && dynamic_role(object->file) == ROLE_LINKER
                                           ? RTLDSIG_INTERPRETER_YES
                                           : RTLDSIG_INTERPRETER_UNKNOWN,
                        .elf_flags = file->header.e_flags,
                        .mapping_flags = is_first ? RTLDSIG_MAPPING_ALWAYS_SCAN : 0,
                        .elf_machine = file->header.e_machine,
                        .elf_class = file->header.e_ident[EI_CLASS],
                        .elf_data = file->header.e_ident[EI_DATA]};
    g_autoptr(GByteArray) table = g_byte_array_set_size(g_byte_array_new(), sizeof head);
    for (size_t i = 0; i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        SegmentRecord record = {segment->p_vaddr, segment->p_offset, segment->p_filesz,
                                segment->p_memsz, segment->p_flags & PF_X};
        if (segment->p_type != PT_LOAD)
            continue;
        g_byte_array_append(table, (const guint8 *)&record, sizeof record);
        head.segment_count++;
    }
    append_ranges(table, catalogue, object);
    g_byte_array_append(table, (const guint8 *)exits->data, exits->len * sizeof(uint64_t));
    memcpy(table->data, &head, sizeof head);
    return g_byte_array_free_to_bytes(g_steal_pointer(&table));
}

/* A dispatch stub only passes a call on to a resolver, as the PLT does. */
static void cut_out_routines(const Catalogue *catalogue, KnownObject *object,
                             const GPtrArray *routines, GArray *exits)
{
    for (guint i = 0; i < routines->len; i++) {
        const struct rtldsig_routine *routine = routines->pdata[i];
        bool is_stub = routine->pattern->kind == RTLDSIG_KIND_DISPATCH;
        functions_cut_out(object->ranges,
                          (FunctionRange){routine->vaddr, routine->vaddr + routine->length,
                                          g_intern_string(routine->pattern->symbol), is_stub});
        g_array_append_val(object->trampolines, routine->vaddr);
        for (uint32_t j = 0; j < routine->exit_count; j++) {
            uint64_t vaddr = routine->vaddr + routine->exit_offsets[j];
            /* A table has only the exits that the process's own module will not find. */
            if (catalogue->request->session.plugin_path || routine_is_inferred(routine))
                g_array_append_val(exits, vaddr);
        }
    }
}

/* The first code to run is the interpreter's, or that of a static program. */
static void find_routines(Catalogue *catalogue, KnownObject *object, bool is_first, GArray *exits)
{
    Session *session = catalogue->session;
    g_autoptr(GError) error = NULL;
    if (is_first)
        catalogue->last_scan = scan_object(session, object->file, &error);
    else
        session_map(session, object->file, RTLDSIG_INTERPRETER_UNKNOWN, 0, &error);
    g_autoptr(GPtrArray) routines = session_routines(session, object->file);
    cut_out_routines(catalogue, object, routines, exits);
    Scan *scan = catalogue->last_scan;
    if (scan) {
        GArray *none = object->warnings;
        object->warnings = scan->warnings;
        scan->warnings = none;
        object->is_linker = dynamic_role(object->file) != ROLE_STATIC_PROGRAM;
        object->is_unrecognised = scan->status == RTLDSIG_UNRECOGNISED;
    } else {
        session_unmap(session, object->file);
    }
    if (error)
        warnings_add(object->warnings, "unreadable", 0, "%s", error->message);
}

static void drop_last_scan(Catalogue *catalogue)
{
    if (catalogue->last_scan)
        session_unmap(catalogue->session, catalogue->last_scan->file);
    g_clear_pointer(&catalogue->last_scan, scan_free);
}

KnownObject *catalogue_add(Catalogue *catalogue, pid_t pid, const Question *question,
                           const Scan **scan, GError **error)
{
    drop_last_scan(catalogue);
    bool is_first = question->number;
    ElfFile *file = mapped_file_open(catalogue->files, pid, question, error);
    KnownObject *object = g_hash_table_lookup(catalogue->by_file[is_first], file);
    if (!file || object)
        return object;

    object = g_new0(KnownObject, 1);
    object->id = catalogue->objects->len + 1;
    object->file = file;
    object->arch = session_arch(catalogue->session, file);
    object->functions = object_cache_functions(catalogue->files, file);
    object->ranges = g_array_copy(object->functions->ranges);
    object->trampolines = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    object->warnings = warnings_new();
    object->lazy_slots = count_lazy_slots(file);
    object->has_interpreter = dynamic_interpreter(file) != NULL;
    g_ptr_array_add(catalogue->objects, object);
    g_hash_table_insert(catalogue->by_file[is_first], file, object);
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    find_routines(catalogue, object, is_first, exits);
    object->names = g_new0(char *, object->ranges->len);
    object->table = make_table(catalogue, object, exits, is_first);
    *scan = catalogue->last_scan;
    return object;
}

static void forget(Catalogue *catalogue, KnownObject *object)
{
    ElfFile *file = object->file;
    bool is_first = g_hash_table_lookup(catalogue->by_file[true], file) == object;
    g_hash_table_remove(catalogue->by_file[is_first], file);
    catalogue->objects->pdata[object->id - 1] = NULL;
    for (guint i = 0; i < object->ranges->len; i++)
        g_free(object->names[i]);
    g_free(object->names);
    g_array_unref(object->ranges);
    g_array_unref(object->trampolines);
    g_array_unref(object->warnings);
    g_bytes_unref(object->table);
    g_free(object);
    if (!g_hash_table_contains(catalogue->by_file[!is_first], file))
        object_cache_forget(catalogue->files, file);
}

void catalogue_hold(Catalogue *catalogue, KnownObject *object)
{
    if (!object->holders++ && g_queue_remove(&catalogue->idle, object))
        catalogue->idle_bytes -= g_bytes_get_size(object->file->contents);
    if (!object->in_store.size)
        object->in_store = store_put(catalogue->store, g_bytes_get_data(object->table, NULL),
                                     g_bytes_get_size(object->table));
}

/* The files are mapped here, so under ulimit -v they get no more room than the store has. */
void catalogue_let_go(Catalogue *catalogue, KnownObject *object)
{
    if (--object->holders)
        return;
    store_release(catalogue->store, object->in_store);
    object->in_store = (Extent){0, 0};
    g_queue_push_tail(&catalogue->idle, object);
    catalogue->idle_bytes += g_bytes_get_size(object->file->contents);
    while (catalogue->idle.length > MOST_IDLE_OBJECTS ||
           catalogue->idle_bytes > catalogue->store->size / 2) {
        KnownObject *oldest = g_queue_pop_head(&catalogue->idle);
        catalogue->idle_bytes -= g_bytes_get_size(oldest->file->contents);
        drop_last_scan(catalogue);
        forget(catalogue, oldest);
    }
}
