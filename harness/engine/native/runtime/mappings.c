#include "engine/native/runtime/mappings.h"

#include "engine/native/runtime/dispatch.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/stable.h"
#include "engine/probe/channel.h"
#include "engine/probe/code.h"

#include <sys/mman.h>
#include <sys/stat.h>

static struct {
    CodeRange *all; /* in order, and apart */
    size_t count, capacity;
    bool has_run;
} ranges;

/* The index of the first that ends after `address`. */
static size_t index_after(uint64_t address)
{
    size_t low = 0, high = ranges.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges.all[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert(size_t index, CodeRange range)
{
    if (ranges.count == ranges.capacity) {
        ranges.capacity = 2 * ranges.count + 16;
        ranges.all = memory_grow(&channel_memory, ranges.all, ranges.count * sizeof range,
                                 ranges.capacity * sizeof range);
    }
    for (size_t i = ranges.count++; i > index; i--)
        ranges.all[i] = ranges.all[i - 1];
    ranges.all[index] = range;
}

static void take_out(size_t first, size_t last)
{
    __builtin_memmove(&ranges.all[first], &ranges.all[last],
                      (ranges.count - last) * sizeof(CodeRange));
    ranges.count -= last - first;
}

/* Returns the index of the first range that starts at `address` or after it. */
static size_t split_at(uint64_t address)
{
    size_t index = index_after(address);
    if (index == ranges.count || ranges.all[index].start >= address)
        return index;
    insert(index, ranges.all[index]);
    ranges.all[index].end = ranges.all[index + 1].start = address;
    return index + 1;
}

/* A compiler at run time changes the rights of its pages often, which must not leave many ranges.
 */
static void join_checked(size_t first, size_t last)
{
    for (size_t i = last < ranges.count ? last : ranges.count - 1; ranges.count && i && i >= first;
         i--) {
        CodeRange *low = &ranges.all[i - 1], *high = low + 1;
        if (low->end != high->start || !low->is_checked || !high->is_checked ||
            low->is_executable != high->is_executable)
            continue;
        low->end = high->end;
        low->is_copied |= high->is_copied;
        take_out(i, i + 1);
    }
}

static uint64_t end_of(long address, long length)
{
    return ((uint64_t)address + (uint64_t)length + PAGE - 1) & -(uint64_t)PAGE;
}

static void flush(void)
{
    for (size_t i = 0; i < ranges.count; i++)
        ranges.all[i].is_copied = false;
    dispatch_flush();
}

static void note_unmapping(long address, long length)
{
    uint64_t start = (uint64_t)address, end = end_of(address, length);
    if (start % PAGE || end <= start)
        return;
    platform_lock();
    size_t first = split_at(start), last = split_at(end);
    bool was_copied = false;
    for (size_t i = first; i < last; i++)
        was_copied |= ranges.all[i].is_copied;
    take_out(first, last);
    code_unmapped(start, end - start);
    if (was_copied)
        flush();
    platform_unlock();
}

static void note_protection(long address, long length, long rights)
{
    platform_lock();
    size_t first = split_at((uint64_t)address), last = split_at(end_of(address, length));
    bool was_trusted = false, stays_trusted = (rights & (PROT_EXEC | PROT_WRITE)) == PROT_EXEC;
    for (CodeRange *range = ranges.all + first; range < ranges.all + last; range++) {
        was_trusted |= range->is_copied && !range->is_checked && !stays_trusted;
        range->is_checked |= !stays_trusted;
        range->is_executable = rights & PROT_EXEC;
    }
    join_checked(first, last);
    if (was_trusted)
        flush();
    platform_unlock();
}

static void note_code(uint64_t address, const long *words)
{
    long length = words[2], rights = words[3], flags = words[4];
    int fd = flags & MAP_ANONYMOUS ? -1 : (int)words[5];
    struct stat status = {0};
    OWN_CALL(SYS_fstat, fd, (long)&status);
    bool is_file = S_ISREG(status.st_mode);
    /* A file with no name, such as a memfd, is likely to be written through another mapping. */
    CodeRange range = {address, end_of((long)address, length), true,
                       .is_checked = !is_file || !status.st_nlink || rights & PROT_WRITE ||
                                     (flags & MAP_TYPE) != MAP_PRIVATE};
    char link[32], path[PROTOCOL_TEXT];
    format_text(link, sizeof link, "/proc/self/fd/%d", fd);
    long path_length =
        is_file ? OWN_CALL(SYS_readlink, (long)link, (long)path, sizeof path - 1) : 0;
    path[path_length > 0 ? path_length : 0] = '\0';
    platform_lock();
    note_unmapping((long)address, length);
    size_t index = index_after(address);
    insert(index, range);
    join_checked(index, index + 1);
    if (is_file)
        code_mapped(&(CodeMapping){.address = address,
                                   .length = (uint64_t)length,
                                   .file_offset = (uint64_t)words[6],
                                   .path = path,
                                   .descriptor = fd,
                                   .inode = status.st_ino});
    platform_unlock();
}

long mappings_serve(Syscall *call)
{
    long *words = call->words, number = words[0];
    bool has_rights = number == SYS_mmap || number == SYS_mprotect || number == SYS_pkey_mprotect;
    if (has_rights && words[3] & PROT_EXEC) /* code cannot be copied unless it can be read */
        words[3] |= PROT_READ;
    /* First, since another thread may map something there as soon as it is free. */
    if (number == SYS_munmap || number == SYS_mremap)
        note_unmapping(words[1], words[2]);
    long result =
        number == SYS_mmap && channel_has(SETTING_STABLE) ? stable_map(call) : gate_syscall(call);
    if (is_error(result))
        return result;
    if (number == SYS_mmap && words[3] & PROT_EXEC)
        note_code((uint64_t)result, words);
    else if (number == SYS_mremap || (number == SYS_mmap && words[4] & MAP_FIXED))
        note_unmapping(result, words[number == SYS_mremap ? 3 : 2]);
    else if (has_rights && number != SYS_mmap)
        note_protection(words[1], words[2], words[3]);
    return result;
}

/* For what the kernel mapped itself, and for memory that became code after it was mapped. */
static CodeRange discover(uint64_t address, size_t index)
{
    Extent extent = channel_ask((Asked){ASK_MAPPING, .address = address});
    const Question *answer = &channel_process()->question;
    uint64_t file_offset = answer->address - extent.offset;
    unsigned kind = (unsigned)answer->number;
    if (!extent.size) { /* the command cannot see this process's mappings, so we must believe it */
        extent = (Extent){address & -(uint64_t)PAGE, PAGE};
        kind = read_program(&file_offset, address, 1) ? MAPPING_EXECUTABLE | MAPPING_MAY_CHANGE : 0;
    }
    CodeRange range = {extent.offset, extent.offset + extent.size, kind & MAPPING_EXECUTABLE,
                       kind & MAPPING_MAY_CHANGE, .is_vdso = kind & MAPPING_VDSO};
    if (index && ranges.all[index - 1].end > range.start)
        range.start = ranges.all[index - 1].end;
    if (index < ranges.count && ranges.all[index].start < range.end)
        range.end = ranges.all[index].start;
    if (range.is_executable && kind & MAPPING_FILE) {
        char path[PROTOCOL_TEXT];
        copy_text(path, sizeof path, 0, answer->text);
        code_mapped(&(CodeMapping){.address = range.start,
                                   .length = range.end - range.start,
                                   .file_offset = file_offset + range.start,
                                   .path = path,
                                   .descriptor = -1,
                                   .is_first = !ranges.has_run,
                                   .inode = answer->carried[0]});
    }
    ranges.has_run = true;
    return range;
}

CodeRange mappings_find(uint64_t address)
{
    size_t index = index_after(address);
    if (index == ranges.count || ranges.all[index].start > address) {
        CodeRange range = discover(address, index);
        if (!range.is_executable)
            return range;
        insert(index, range);
    }
    ranges.all[index].is_copied = true;
    return ranges.all[index];
}
