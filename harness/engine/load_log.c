#include "engine/load_log.h"

#include "arch/guest_abi.h"
#include "engine/load_calls.h"
#include "engine/load_search.h"
#include "object/dynamic.h"

enum {
    NO_LOAD = G_MAXUINT,
    PAUSED = G_MAXUINT /* the key of a ledger that no profile takes */
};

typedef struct {
    Load load;
    uint64_t address, size; /* where it was last mapped */
    guint constructing;     /* the object in whose constructor it was loaded, or NO_LOAD */
} Object;

/* The costs that no profile has taken yet, of one thread or of all. */
typedef struct {
    GArray *loads; /* LoadCosts, by object */
    LinkerCosts costs;
    LoadSearch *search;
    uint64_t searching; /* the cost so far of a file that is not loaded yet */
} Ledger;

struct LoadLog {
    GArray *objects;     /* Object, in the order of a Loading; empty if nothing is watched */
    GHashTable *indexes; /* an object's path -> its index + 1 */
    GHashTable *ledgers; /* by thread */
    LinkerFunctions functions;
    LinkerReport last;
    Load opened;      /* the ELF file that the linker has open; its path is NULL if there is none */
    guint root;       /* the first object that this call of dlopen has loaded, or NO_LOAD */
    bool lacks_relro; /* some object of this start-up, or of this call of dlopen, has none */
};

static void ledger_free(void *data)
{
    Ledger *ledger = data;
    g_array_unref(ledger->loads);
    load_search_free(ledger->search);
    g_free(ledger);
}

static Object *object_at(const LoadLog *log, guint index)
{
    return &g_array_index(log->objects, Object, index);
}

static guint find_object(const LoadLog *log, const char *path)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(log->indexes, path)) - 1;
}

static void put_object(LoadLog *log, guint index, Object object)
{
    g_array_set_size(log->objects, MAX(log->objects->len, index + 1));
    *object_at(log, index) = object;
    g_hash_table_insert(log->indexes, (char *)object.load.path, GUINT_TO_POINTER(index + 1));
}

LoadLog *load_log_new(void)
{
    LoadLog *log = g_new(LoadLog, 1);
    *log = (LoadLog){.objects = g_array_new(FALSE, TRUE, sizeof(Object)),
                     .indexes = g_hash_table_new(g_str_hash, g_str_equal),
                     .ledgers = g_hash_table_new_full(NULL, NULL, NULL, ledger_free),
                     .functions.dlopen_edges = g_hash_table_new(NULL, NULL),
                     .root = NO_LOAD};
    return log;
}

void load_log_inherit(LoadLog *log, const LoadLog *parent)
{
    for (guint i = 0; i < parent->objects->len; i++)
        put_object(log, i, *object_at(parent, i));
    log->functions.relocator = parent->functions.relocator;
    log->functions.lookup = parent->functions.lookup;
    log->last.step = LINKER_PROTECTED;
}

void load_log_free(LoadLog *log)
{
    g_array_unref(log->objects);
    g_hash_table_unref(log->indexes);
    g_hash_table_unref(log->ledgers);
    g_hash_table_unref(log->functions.dlopen_edges);
    g_free(log);
}

void load_log_zero(LoadLog *log)
{
    g_hash_table_remove_all(log->ledgers);
}

static Ledger *ledger_of(LoadLog *log, guint thread)
{
    Ledger *ledger = g_hash_table_lookup(log->ledgers, GUINT_TO_POINTER(thread));
    if (!ledger) {
        ledger = g_new0(Ledger, 1);
        ledger->loads = g_array_new(FALSE, TRUE, sizeof(LoadCosts));
        ledger->search = load_search_new();
        g_hash_table_insert(log->ledgers, GUINT_TO_POINTER(thread), ledger);
    }
    return ledger;
}

static LoadCosts *costs_of(Ledger *ledger, guint index)
{
    g_array_set_size(ledger->loads, MAX(ledger->loads->len, index + 1));
    return &g_array_index(ledger->loads, LoadCosts, index);
}

/* The paths are interned, since forks share them. */
static Load describe_file(ElfFile *file, const char *path, const char *name, LoadKind kind)
{
    return (Load){g_intern_string(path), g_intern_string(name), loading_identify(file),
                  .kind = kind};
}

static Object describe_known(const Task *task, const KnownObject *known, LoadKind kind)
{
    Object object = {describe_file(known->file, known->file->path, known->file->path, kind),
                     .constructing = NO_LOAD};
    if (!catalogue_can_read(task->catalogue, known))
        object.load.identity = 0;
    return object;
}

/* musl's linker is also its libc, so the program's own calls would pass for the linker's. */
static LinkerWanted start_watching(Task *task)
{
    const KnownObject *linker = task->linker;
    const GuestAbi *abi = linker && linker->arch ? guest_abi_find(linker->arch) : NULL;
    if (!abi || dynamic_role(linker->file) != ROLE_LINKER || task->loads->objects->len)
        return (LinkerWanted){0};
    put_object(task->loads, LOAD_PROGRAM, (Object){{"", "", .kind = LOAD_PROGRAM}, 0, 0, NO_LOAD});
    put_object(task->loads, LOAD_LINKER, describe_known(task, linker, LOAD_LINKER));
    const int *calls = abi->syscalls;
    return (LinkerWanted){linker->id,          calls[SYSCALL_OPEN],     calls[SYSCALL_OPENAT],
                          calls[SYSCALL_MMAP], calls[SYSCALL_MPROTECT], calls[SYSCALL_CLOSE]};
}

/* An engine may first hear of the program when its code runs. */
static void find_program(const Task *task)
{
    GHashTableIter all;
    g_hash_table_iter_init(&all, task->objects);
    for (KnownObject *known; !*object_at(task->loads, LOAD_PROGRAM)->load.path &&
                             g_hash_table_iter_next(&all, (void **)&known, NULL);)
        if (known->has_interpreter && find_object(task->loads, known->file->path) == NO_LOAD)
            put_object(task->loads, LOAD_PROGRAM, describe_known(task, known, LOAD_PROGRAM));
}

static void give_up_search(Ledger *ledger)
{
    load_search_end(ledger->search);
    ledger->costs.not_found += ledger->searching;
    ledger->searching = 0;
}

static void note_open(Task *task, Ledger *ledger, const Question *question, uint64_t cost)
{
    LoadLog *log = task->loads;
    const char *name = question->text;
    bool has_failed = question->linker.step == LINKER_OPEN_FAILED;
    g_autofree char *held =
        g_strdup_printf("/proc/%d/fd/%d", task->process->pid, question->descriptor);
    log->opened.path = NULL;
    if (!g_str_has_suffix(name, "/ld.so.cache") && !g_str_has_suffix(name, "/ld.so.preload")) {
        if (!load_search_goes_on(ledger->search, name))
            give_up_search(ledger);
        load_search_note_open(ledger->search, name, has_failed, cost);
        g_autoptr(ElfFile) file = has_failed ? NULL : elf_file_open(held, NULL);
        g_autofree char *path = file ? g_file_read_link(held, NULL) : NULL;
        if (path) {
            log->opened = describe_file(file, path, name, LOAD_AT_START);
            log->lacks_relro |= !elf_file_segment(file, PT_GNU_RELRO);
        }
        /* The linker was run as a command, and the first file that it loads is the program. */
        if (path && !question->linker.visit_edge && dynamic_role(file) == ROLE_PROGRAM &&
            log->objects->len == LOAD_AT_START)
            log->opened.kind = LOAD_PROGRAM;
    }
    ledger->searching += cost;
}

static guint find_known(const Task *task, uint32_t id)
{
    const KnownObject *known = catalogue_get(task->catalogue, id);
    return known ? find_object(task->loads, known->file->path) : NO_LOAD;
}

static guint add_opened(Task *task, const LinkerReport *report)
{
    LoadLog *log = task->loads;
    Object object = {log->opened, .constructing = NO_LOAD};
    guint index = object.load.kind == LOAD_PROGRAM ? LOAD_PROGRAM : log->objects->len;
    if (report->visit_edge) {
        find_program(task);
        guint opener = find_known(task, report->opener);
        object.load.kind = log->root == NO_LOAD ? LOAD_OPENED : LOAD_FOR_OPENED;
        object.load.opener = opener == NO_LOAD ? LOAD_PROGRAM : opener;
        object.constructing = find_known(task, report->constructing);
        /* The program's frames lie on the linker's first, though they are no constructor's. */
        if (object.constructing == LOAD_PROGRAM)
            object.constructing = NO_LOAD;
    }
    put_object(log, index, object);
    return index;
}

static void note_close(Task *task, Ledger *ledger, const LinkerReport *report, uint64_t cost)
{
    LoadLog *log = task->loads;
    ledger->searching += cost;
    guint index = log->opened.path ? find_object(log, log->opened.path) : NO_LOAD;
    /* A file that is loaded already, under another name, is closed with no mapping. */
    if (!log->opened.path || (!report->size && index == NO_LOAD))
        return;
    if (report->size &&
        (index == NO_LOAD || object_at(log, index)->load.identity != log->opened.identity))
        index = add_opened(task, report);
    LoadCosts *costs = costs_of(ledger, index);
    costs->failed_opens += load_search_end(ledger->search);
    costs->loading += ledger->searching;
    ledger->searching = 0;
    if (!report->size)
        return;
    costs->loads += cost > 0; /* the clock stands still while nothing is collected */
    /* The addresses may have been those of an object that has since been closed. */
    for (Object *other = object_at(log, 0);
         report->visit_edge && other < object_at(log, log->objects->len); other++)
        if (other->address < report->address + report->size &&
            report->address < other->address + other->size)
            other->size = 0;
    Object *object = object_at(log, index);
    object->address = report->address;
    object->size = report->size;
    if (report->visit_edge && log->root == NO_LOAD)
        log->root = index;
}

/* The kernel maps the program and the linker, so we know the addresses of neither. */
static guint find_protected(const Task *task, const LinkerReport *report)
{
    const LoadLog *log = task->loads;
    for (guint i = log->objects->len; i-- > 0;)
        if (report->address - object_at(log, i)->address < object_at(log, i)->size)
            return i;
    const ElfFile *linker = task->linker->file;
    for (size_t i = 0; i < linker->segment_count; i++)
        if (report->address - report->linker_bias <
            linker->segments[i].p_vaddr + linker->segments[i].p_memsz)
            return LOAD_LINKER;
    return report->visit_edge ? NO_LOAD : LOAD_PROGRAM;
}

static void note_protection(Task *task, Ledger *ledger, const LinkerReport *report, uint64_t cost)
{
    LoadLog *log = task->loads;
    if (log->last.step != LINKER_PROTECTED) {
        uint64_t *ordering = report->visit_edge && log->root != NO_LOAD
                                 ? &costs_of(ledger, log->root)->loading
                                 : &ledger->costs.ordering;
        *ordering += cost - MIN(cost, report->relocations.cost);
    }
    log->root = NO_LOAD;
    guint index = find_protected(task, report);
    /*
     * An object with no RELRO ends with no system call, so it is timed together with the next. Else
     * a second call is one for libc, which since glibc 2.39 is relocated early, and does nothing.
     */
    if (index == NO_LOAD || !report->relocations.calls ||
        (report->relocations.calls > 1 && (log->lacks_relro || index == LOAD_LINKER)))
        return;
    LoadCosts *costs = costs_of(ledger, index);
    costs->timings++;
    costs->relocation += report->relocations.cost;
    costs->lookups += report->lookups.calls;
    costs->lookup_cost += report->lookups.cost;
    costs->ifuncs += report->ifuncs.calls;
    costs->ifunc_cost += report->ifuncs.cost;
}

/* Within another dlopen, the visit is only the constructor's own call. */
static void note_visit(const Task *task, const LinkerReport *report)
{
    guint outer = find_known(task, report->constructing);
    if (outer == NO_LOAD || object_at(task->loads, outer)->load.kind < LOAD_OPENED)
        g_hash_table_add(task->loads->functions.dlopen_edges, GUINT_TO_POINTER(report->visit_edge));
}

void load_log_answer(Task *task, Question *question)
{
    LoadLog *log = task->loads;
    const LinkerReport *report = &question->linker, *last = &log->last;
    if (report->step == LINKER_HELLO)
        question->linker.wanted = start_watching(task);
    if (report->step == LINKER_HELLO || !log->objects->len)
        return;
    Ledger *ledger = ledger_of(log, task->owed ? PAUSED : report->thread);
    uint64_t cost = report->clock - MIN(last->clock, report->clock);
    /* After a relocation come constructors and the program, so the time since is no one's. */
    if (report->visit_edge != last->visit_edge || report->visit_number != last->visit_number ||
        report->thread != last->thread || last->step == LINKER_HELLO ||
        (last->step == LINKER_PROTECTED && report->step != LINKER_PROTECTED)) {
        ledger->costs.setup += last->step == LINKER_HELLO && !report->visit_edge ? cost : 0;
        give_up_search(ledger);
        log->root = NO_LOAD;
        log->lacks_relro = false;
        cost = 0;
    }
    if (report->visit_edge)
        note_visit(task, report);
    if (report->step == LINKER_PROTECTED)
        note_protection(task, ledger, report, cost);
    else if (report->step == LINKER_CLOSED)
        note_close(task, ledger, report, cost);
    else
        note_open(task, ledger, question, cost);
    log->functions.relocator = report->relocator;
    log->functions.lookup = report->lookup;
    log->last = *report;
}

/* A constructor's calls take in each dlopen that it makes, which has a row of its own. */
static void take_out_nested_loads(const LoadLog *log, const Loading *loading)
{
    for (guint i = 0; i < log->objects->len; i++) {
        const LoadCosts *inner = &loading_at(loading, i)->costs;
        if (object_at(log, i)->constructing == NO_LOAD)
            continue;
        uint64_t *outer = &loading_at(loading, object_at(log, i)->constructing)->costs.constructors;
        *outer -= MIN(*outer, inner->loading + inner->relocation + inner->constructors);
    }
}

void load_log_give(const Task *task, Profile *profile, Counts *const *all, Counts *const *early,
                   guint count)
{
    LoadLog *log = task->loads;
    if (!log->objects->len)
        return;
    find_program(task);
    Ledger *ledger = ledger_of(log, profile->thread);
    give_up_search(ledger);
    Loading *loading = &profile->loading;
    loading->costs = ledger->costs;
    for (guint i = 0; i < log->objects->len; i++) {
        Load load = object_at(log, i)->load;
        load.path = profile_text(profile, load.path);
        load.name = profile_text(profile, load.name);
        load.costs = *costs_of(ledger, i);
        g_array_append_val(loading->loads, load);
    }
    load_search_give(ledger->search, profile);
    load_calls_add(loading, log->indexes, task, &log->functions, all, early, count);
    take_out_nested_loads(log, loading);
    g_hash_table_remove(log->ledgers, GUINT_TO_POINTER(profile->thread));
}
