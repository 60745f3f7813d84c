#include "engine/valgrind/mappings.h"

#include "engine/probe/code.h"
#include "engine/valgrind/threads.h"

/* Of the mmap in progress. The file may have no name by which the command could open it. */
static int descriptor = -1;

static void report(Addr start, SizeT length, bool is_first)
{
    const NSegment *segment = VG_(am_find_nsegment)(start);
    if (!segment || segment->kind != SkFileC || !segment->hasR)
        return;
    const HChar *path = VG_(am_get_filename)(segment); /* the core finds none without /proc */
    CodeMapping mapping = {start,
                           VG_MIN(length, segment->end + 1 - start),
                           segment->offset + (start - segment->start),
                           path ? path : "",
                           descriptor,
                           is_first,
                           segment->ino};
    if (code_mapped(&mapping))
        follow_sp_forget_code(running.graph);
}

static void on_unmap(Addr start, SizeT length)
{
    if (code_unmapped(start, length))
        follow_sp_forget_code(running.graph);
}

static void on_map(Addr start, SizeT length, Bool read, Bool write, Bool execute, ULong debug_info)
{
    on_unmap(start, length);
    if (execute)
        report(start, length, false);
}

static void on_protect(Addr start, SizeT length, Bool read, Bool write, Bool execute)
{
    if (execute)
        report(start, length, false);
}

static void on_remap(Addr from, Addr to, SizeT length)
{
    const NSegment *segment = VG_(am_find_nsegment)(to);
    on_unmap(to, length);
    if (segment && segment->hasX)
        report(to, length, false);
}

void mappings_track(void)
{
    VG_(track_copy_mem_remap)(on_remap);
    VG_(track_new_mem_mmap)(on_map);
    VG_(track_change_mem_mprotect)(on_protect);
    VG_(track_die_mem_munmap)(on_unmap);
}

/* The core lends the program a page of its own code, which needs no names. */
static bool is_tool(const NSegment *segment)
{
    return segment->ino == VG_(am_find_nsegment)((Addr)is_tool)->ino;
}

void mappings_start(Addr first)
{
    Addr probe;
    Int count = VG_(am_get_segment_starts)(SkFileC, &probe, 1);
    count = count < 0 ? -count : count;
    Addr *starts = VG_(malloc)("rtldsig", (count + 1) * sizeof *starts);
    count = VG_(am_get_segment_starts)(SkFileC, starts, count + 1);
    for (Int i = 0; i < count; i++) {
        NSegment segment = *VG_(am_find_nsegment)(starts[i]);
        if (segment.hasX && !is_tool(&segment))
            report(segment.start, segment.end + 1 - segment.start,
                   first >= segment.start && first <= segment.end);
    }
    VG_(free)(starts);
}

void mappings_note_syscall(UInt number, const UWord *arguments)
{
    descriptor = number == NUMBER_OF_MMAP ? (int)arguments[4] : -1;
}
