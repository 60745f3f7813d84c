#include "engine/native/runtime/kernel.h"

#include "engine/native/runtime/signals.h"

/* Linux ends a process that faults while it blocks the signal. A held thread does not block it. */
static size_t copy_with_care(void *to, const void *from, size_t size)
{
    Thread *thread = this_thread();
    bool has_held = thread->may_block_faults && !thread->is_held && signals_hold(thread);
    size_t copied = gate_copy(to, from, size);
    if (has_held)
        signals_release(thread);
    return copied;
}

bool read_program(void *to, uint64_t address, size_t size)
{
    return copy_with_care(to, (const void *)address, size) == size;
}

bool write_program(uint64_t address, const void *from, size_t size)
{
    return copy_with_care((void *)address, from, size) == size;
}

/* It reads no page past the text's end. A fault would stop a traced child, as gdb's before its
 * exec. */
void read_program_text(uint64_t address, char *buffer, size_t size)
{
    size_t length = 0;
    for (bool is_over = false; !is_over && length < size - 1;) {
        size_t wanted = PAGE - (address + length) % PAGE;
        wanted = wanted < size - 1 - length ? wanted : size - 1 - length;
        size_t copied = copy_with_care(buffer + length, (const void *)(address + length), wanted);
        is_over = copied < wanted || __builtin_memchr(buffer + length, 0, copied);
        length += copied;
    }
    buffer[length] = '\0';
}
