/*
 * An unwind record gives a function's range, so each record is simply tried. Code that has none,
 * as on ARM and MIPS, is searched for a call whose result is jumped to, and then for the places
 * before that call from which the code would work as a trampoline.
 */
#include "locate/inference.h"

#include "locate/addresses.h"
#include "locate/behaviour.h"
#include "locate/boundary.h"
#include "locate/dispatch.h"

enum {
    /* In bytes. Less than this between two records is padding. */
    MIN_ROUTINE_SIZE = 16,
    /* In bytes: from a routine's start to its lookup call, and from there to its exit. */
    MAX_REACH = 1024,
    /* In bytes: how far to look for an earlier start, past the last that worked. */
    MAX_START_GAP = 64,
    /* Instructions to run in one file, in search of starts. A real routine takes 1% of this. */
    MAX_STEPS = 2000000
};

static const char evidence[] = "its shape";

typedef struct {
    const Code *code;
    Inference *found;
    GArray *possible_stubs; /* Range */
    uint64_t steps;
} Search;

static void add_suspect(const Search *search, Range range)
{
    g_array_append_val(search->found->suspects, range);
}

static void examine_record(const Search *search, const UnwindRecord *record)
{
    Behaviour behaviour = behaviour_of(search->code, (Range){record->start, record->size});
    if (behaviour.likeness == BEHAVIOUR_ORDINARY && !behaviour.may_be_stub)
        return;
    Range range = code_record_range(search->code, record);
    if (behaviour.likeness == BEHAVIOUR_ORDINARY) {
        g_array_append_val(search->possible_stubs, range);
        return;
    }
    Candidate *routine = behaviour.likeness >= BEHAVIOUR_TRAMPOLINE
                             ? candidate_new(search->code, NULL, range, evidence, NULL)
                             : NULL;
    if (routine)
        g_ptr_array_add(search->found->routines, routine);
    else
        add_suspect(search, range);
}

static void examine_stub(const Search *search, Range range)
{
    if (range.size > DISPATCH_MAX_SIZE)
        return;
    g_autoptr(GArray) lines = listing_read(search->code, range.vaddr, range.size, NULL);
    Candidate *stub = lines && dispatch_is_stub(search->code, lines)
                          ? candidate_new(search->code, NULL, range, evidence, NULL)
                          : NULL;
    if (stub)
        g_ptr_array_add(search->found->routines, stub);
}

/*
 * Tries each address from `call` back to `lowest`. Adds it to `starts` if the code from there is a
 * proven trampoline with `call` as its lookup. Returns whether the call may be a lookup at all.
 */
static bool find_starts(Search *search, Range area, uint64_t lowest, uint64_t call, GArray *starts)
{
    unsigned step = search->code->architecture->instructions->alignment;
    uint64_t end = call + MIN(MAX_REACH, range_end(area) - call), reach = MAX_REACH;
    bool is_lookup = false;
    for (uint64_t back = step; back <= MIN(reach, call - lowest); back += step) {
        uint64_t start = call - back;
        if (search->steps > MAX_STEPS) {
            g_array_set_size(starts, 0);
            return true;
        }
        if (boundary_is_gap(search->code, start))
            break;
        Behaviour behaviour = behaviour_of(search->code, (Range){start, end - start});
        search->steps += behaviour.steps + 1;
        if (behaviour.call_address != call || !behaviour.entry)
            continue;
        is_lookup = true;
        if (behaviour.likeness < BEHAVIOUR_TRAMPOLINE)
            continue;
        reach = MIN(back + MAX_START_GAP, MAX_REACH);
        if (behaviour.likeness == BEHAVIOUR_PROVEN_TRAMPOLINE &&
            boundary_can_start(search->code, area, start))
            g_array_append_val(starts, start);
    }
    return is_lookup;
}

/*
 * A routine starts at `vaddr`. If the previous one covers that address, we misread one of its
 * branches and its end is not sure, so it becomes a suspect.
 */
static void give_way_to(const Search *search, uint64_t vaddr)
{
    GPtrArray *routines = search->found->routines;
    const Candidate *previous = routines->len ? routines->pdata[routines->len - 1] : NULL;
    if (!previous || !range_holds(previous->range, vaddr))
        return;
    add_suspect(search, (Range){previous->range.vaddr, 1});
    g_ptr_array_remove_index(routines, routines->len - 1);
}

static void examine_call(Search *search, Range area, uint64_t lowest, const Instruction *call)
{
    const Code *code = search->code;
    g_autoptr(GArray) starts = addresses_new();
    if (!find_starts(search, area, lowest, call->address, starts))
        return;
    uint64_t start = call->address;
    g_autoptr(Candidate) routine = NULL;
    if (starts->len && !code->architecture->convention->needs_unwind_record) {
        search->steps += MAX_STEPS / 100; /* for reading the file's data */
        if (boundary_choose_start(code, area, starts, &start))
            routine = candidate_new(code, NULL, (Range){start, 0}, evidence, NULL);
        else
            start = addresses_at(starts, 0);
    }
    give_way_to(search, start);
    if (routine && range_end(routine->range) <= range_end(area) && boundary_is_one_routine(routine))
        g_ptr_array_add(search->found->routines, g_steal_pointer(&routine));
    else
        add_suspect(search, (Range){start, call->address + call->length - start});
}

/* Tries every place, so that data among the code does no harm. */
static void search_without_records(Search *search, Range area)
{
    unsigned step = search->code->architecture->instructions->alignment;
    uint64_t lowest = area.vaddr;
    if (area.size < MIN_ROUTINE_SIZE)
        return;
    for (uint64_t at = -area.vaddr % step; at < area.size && search->steps <= MAX_STEPS;
         at += step) {
        Instruction call;
        if (code_decode(search->code, area.vaddr + at, &call) && instruction_is_call(&call) &&
            behaviour_jumps_to_result(search->code,
                                      (Range){call.address, MIN(MAX_REACH, area.size - at)})) {
            examine_call(search, area, lowest, &call);
            lowest = call.address;
        }
    }
}

/* Only a damaged file has records that overlap. Trying them all could take very long. */
static bool is_usable(const UnwindRecord *record, Range rest)
{
    return range_holds(rest, record->start) && record->size <= range_end(rest) - record->start;
}

static void search_segment(Search *search, const GArray *records, Range segment)
{
    Range rest = segment;
    for (guint i = 0; i < records->len; i++) {
        const UnwindRecord *record = &g_array_index(records, UnwindRecord, i);
        if (!is_usable(record, rest))
            continue;
        search_without_records(search, (Range){rest.vaddr, record->start - rest.vaddr});
        if (record->size <= RTLDSIG_MAX_SPAN)
            examine_record(search, record);
        rest.vaddr = record->start + record->size;
        rest.size = range_end(segment) - rest.vaddr;
    }
    search_without_records(search, rest);
}

Inference *inference_run(const Code *code)
{
    Inference *found = g_new(Inference, 1);
    *found = (Inference){code->architecture, candidate_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(Range))};
    ElfFile *file = code->file;
    g_autoptr(GArray) records = unwind_records(file);
    g_autoptr(GArray) possible_stubs = g_array_new(FALSE, FALSE, sizeof(Range));
    Search search = {code, found, possible_stubs, 0};
    for (size_t i = 0; code->architecture->convention && i < file->segment_count; i++) {
        const GElf_Phdr *segment = &file->segments[i];
        if (elf_file_is_code(file, segment))
            search_segment(&search, records, (Range){segment->p_vaddr, segment->p_filesz});
    }
    for (guint i = 0; found->routines->len && i < possible_stubs->len; i++)
        examine_stub(&search, g_array_index(possible_stubs, Range, i));
    candidate_array_sort(found->routines);
    return found;
}

void inference_free(Inference *inference)
{
    g_ptr_array_unref(inference->routines);
    g_array_unref(inference->suspects);
    g_free(inference);
}
