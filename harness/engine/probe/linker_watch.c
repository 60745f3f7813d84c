#include "engine/probe/linker_watch.h"

#include "engine/probe/channel.h"
#include "engine/probe/code.h"
#include "engine/probe/platform.h"

enum {
    ONLY_READABLE = 1, /* PROT_READ, on every machine */
    MOST_LEVELS = 3,   /* of calls between the relocator and the lookup */
    MOST_WATCHED_EDGES = 512
};

typedef enum {
    WORK_RELOCATION,
    WORK_LOOKUP,
    WORK_IFUNC,
    WORK_KINDS
} Work;

static struct {
    bool has_asked;
    LinkerWanted wanted;
    int64_t descriptor; /* of the file that the linker has open, or -1 */
    uint64_t address, size;
    uint32_t edges_at_close;
    uint32_t relocator, lookup, lookup_caller;
    /* The edges whose counts time each kind of work, out of the first `edges_seen`. */
    struct {
        uint32_t edge;
        Work work;
    } edges[MOST_WATCHED_EDGES];
    uint32_t edge_count, edges_seen;
    CallTotal last[WORK_KINDS];
} watch;

static uint32_t object_of(const Tally *tally, uint32_t function)
{
    return graph_function(tally->graph, function)->record.object;
}

static bool is_linkers(const Tally *tally, uint32_t function)
{
    return object_of(tally, function) == watch.wanted.linker;
}

static uint32_t caller_of(const Tally *tally, uint32_t edge)
{
    return graph_block(tally->graph, tally->graph->edge_records[edge].site)->function->id;
}

/* With any open call closed. Another thread may have made an edge that this tally has no room for.
 */
static CallTotal total_of(const Tally *tally, uint32_t edge)
{
    if (edge >= tally->room / BLOCKS_PER_EDGE)
        return (CallTotal){0, 0};
    uint64_t cost = tally->edges[edge].inclusive;
    return (CallTotal){tally->edges[edge].calls,
                       (int64_t)cost < 0 ? cost + tally_clock(tally) + EDGE_OPEN : cost};
}

/*
 * The relocator is the outermost call that is open at the end of the first object's relocation, and
 * was first made after the last load.
 */
static void recognise_relocator(const Tally *tally)
{
    const Frame *frame = tally->stack.frames;
    while (frame < tally_top(tally) && frame->timed < watch.edges_at_close)
        frame++;
    watch.relocator = frame->function;
}

/* NO_EDGE if the function has made no call within the linker that was collected. */
static uint32_t dearest_call_from(const Tally *tally, uint32_t function)
{
    uint32_t dearest = NO_EDGE;
    uint64_t cost = 0;
    for (uint32_t edge = FIRST_EDGE; edge < tally->graph->edge_count; edge++) {
        if (caller_of(tally, edge) != function || total_of(tally, edge).cost <= cost ||
            !is_linkers(tally, tally->graph->edge_records[edge].callee))
            continue;
        dearest = edge;
        cost = total_of(tally, edge).cost;
    }
    return dearest;
}

/* On the dearest path down from the relocator, it is the first call made many times for an object.
 */
static void recognise_lookup(const Tally *tally)
{
    uint32_t depth = tally->newest[watch.relocator], caller = watch.relocator;
    uint64_t objects = depth ? total_of(tally, tally->stack.frames[depth - 1].timed).calls : 0;
    for (unsigned level = 0; objects && !watch.lookup && level < MOST_LEVELS; level++) {
        uint32_t edge = dearest_call_from(tally, caller);
        if (!edge)
            return;
        watch.lookup_caller = caller;
        caller = tally->graph->edge_records[edge].callee;
        watch.lookup = total_of(tally, edge).calls > objects ? caller : 0;
    }
}

static Work work_of(const Tally *tally, uint32_t edge)
{
    uint32_t callee = tally->graph->edge_records[edge].callee;
    if (callee == watch.relocator)
        return WORK_RELOCATION;
    if (caller_of(tally, edge) != watch.lookup_caller)
        return WORK_KINDS;
    return callee == watch.lookup      ? WORK_LOOKUP
           : is_linkers(tally, callee) ? WORK_KINDS
                                       : WORK_IFUNC;
}

static void read_timers(const Tally *tally, LinkerReport *report)
{
    for (; watch.lookup && watch.edges_seen < tally->graph->edge_count; watch.edges_seen++) {
        Work work = work_of(tally, watch.edges_seen);
        if (work == WORK_KINDS || watch.edge_count == MOST_WATCHED_EDGES)
            continue;
        watch.edges[watch.edge_count].edge = watch.edges_seen;
        watch.edges[watch.edge_count++].work = work;
    }
    CallTotal *since[WORK_KINDS] = {&report->relocations, &report->lookups, &report->ifuncs};
    for (uint32_t i = 0; i < watch.edge_count; i++) {
        CallTotal total = total_of(tally, watch.edges[i].edge);
        since[watch.edges[i].work]->calls += total.calls;
        since[watch.edges[i].work]->cost += total.cost;
    }
    for (Work work = 0; work < WORK_KINDS; work++) {
        CallTotal now = *since[work], last = watch.last[work];
        *since[work] = (CallTotal){now.calls - last.calls, now.cost - last.cost};
        watch.last[work] = now;
    }
}

/*
 * Within dlopen, the visit is the innermost timed call outside the linker. That passes over libc's
 * function for catching errors, which is on the stack several times.
 */
static void find_visit(const Tally *tally, LinkerReport *report)
{
    for (uint32_t i = tally->stack.depth; i-- > 0 && !report->visit_edge;)
        if (!is_linkers(tally, tally->stack.frames[i].function))
            report->visit_edge = tally->stack.frames[i].timed;
    report->visit_number = total_of(tally, (uint32_t)report->visit_edge).calls;
}

/*
 * From the top, the stack has the linker and its callers in turns: libc, and before glibc 2.34 also
 * libdl. Then comes the code that called dlopen, and the linker again if that is a constructor.
 */
static void find_opener(const Tally *tally, LinkerReport *report)
{
    uint32_t first_caller = 0, last_caller = 0, above = 0;
    for (uint32_t i = tally->stack.depth; i-- > 0 && !report->constructing;) {
        uint32_t object = object_of(tally, tally->stack.frames[i].function);
        if (object == watch.wanted.linker)
            report->constructing = report->opener ? above : 0;
        else if (above == watch.wanted.linker && !first_caller)
            first_caller = object;
        else if (above == watch.wanted.linker && object != first_caller)
            last_caller = object;
        else if (object != first_caller && object != last_caller && !report->opener)
            report->opener = object;
        above = object;
    }
}

static void report(const Tally *tally, LinkerReport report, Asked asked)
{
    const Block *site = graph_block(tally->graph, tally_top(tally)->site);
    report.thread = channel_has(SETTING_SEPARATE_THREADS) ? tally->record->thread : 0;
    report.clock = tally_clock(tally);
    report.linker_bias = site->address - site->record.vaddr;
    find_visit(tally, &report);
    find_opener(tally, &report);
    if (report.step == LINKER_PROTECTED && !watch.relocator && watch.edges_at_close)
        recognise_relocator(tally);
    if (report.step == LINKER_PROTECTED && watch.relocator && !watch.lookup)
        recognise_lookup(tally);
    if (report.step == LINKER_CLOSED || report.step == LINKER_PROTECTED)
        read_timers(tally, &report);
    report.relocator = watch.relocator;
    report.lookup = watch.lookup;
    channel_process()->question.linker = report;
    asked.topic = ASK_LINKER;
    channel_ask(asked);
}

static void note_call(const Tally *tally, int64_t number, const uint64_t *arguments, int64_t result)
{
    const LinkerWanted *wanted = &watch.wanted;
    bool has_failed = result < 0;
    if (number == wanted->open || number == wanted->openat) {
        watch.descriptor = has_failed ? -1 : result;
        watch.address = watch.size = 0;
        report(tally, (LinkerReport){.step = has_failed ? LINKER_OPEN_FAILED : LINKER_OPENED},
               (Asked){.text = (const char *)code_bytes_at(arguments[number == wanted->openat]),
                       .descriptor = (int)watch.descriptor});
    } else if (number == wanted->mmap && !has_failed && watch.descriptor >= 0 && !watch.size &&
               (int)arguments[4] == watch.descriptor) {
        watch.address = (uint64_t)result;
        watch.size = arguments[1];
    } else if (number == wanted->close && watch.descriptor >= 0) {
        watch.descriptor = -1;
        watch.edges_at_close = tally->graph->edge_count;
        report(tally, (LinkerReport){LINKER_CLOSED, .address = watch.address, .size = watch.size},
               (Asked){0});
    } else if (number == wanted->mprotect && arguments[2] == ONLY_READABLE) {
        report(tally, (LinkerReport){LINKER_PROTECTED, .address = arguments[0]}, (Asked){0});
    }
}

static void say_hello(void)
{
    platform_lock();
    channel_process()->question.linker = (LinkerReport){.step = LINKER_HELLO};
    channel_ask((Asked){.topic = ASK_LINKER});
    watch.wanted = channel_process()->question.linker.wanted;
    watch.descriptor = -1;
    watch.has_asked = true;
    platform_unlock();
}

void linker_watch_syscall(const Tally *tally, int64_t number, const uint64_t *arguments,
                          int64_t result)
{
    if (!watch.has_asked)
        say_hello();
    /* The caller counts too: on i386 libc can make its own calls through a stub in the linker. */
    if (!watch.wanted.linker || !tally->stack.depth ||
        !is_linkers(tally, tally_top(tally)->function) ||
        !is_linkers(tally, graph_block(tally->graph, tally_top(tally)->site)->function->id))
        return;
    platform_lock();
    note_call(tally, number, arguments, result);
    platform_unlock();
}
