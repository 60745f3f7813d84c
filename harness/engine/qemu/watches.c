#include "engine/qemu/watches.h"

#include "engine/probe/channel.h"
#include "engine/qemu/followers.h"

static void on_setjmp_store(unsigned vcpu G_GNUC_UNUSED, uint32_t info G_GNUC_UNUSED,
                            uint64_t address, void *offset)
{
    jumps_note_setjmp(&current->jumps, &current->tally, current->interrupted,
                      address - (uint64_t)(intptr_t)offset);
}

static void on_longjmp_load(unsigned vcpu G_GNUC_UNUSED, uint32_t info G_GNUC_UNUSED,
                            uint64_t address, void *offset)
{
    jumps_note_longjmp(&current->jumps, address - (uint64_t)(intptr_t)offset);
}

/* An access at OFFSET(REGISTER) in setjmp or longjmp, less OFFSET, is the buffer's address. */
static void watch_jump_buffer(QemuBlock *translated, size_t first, const Described *described)
{
    bool store = described->flags & RANGE_SETJMP;
    for (size_t i = 0; i < described->block->record.instructions; i++) {
        QemuInstruction *instruction = qemu_plugin_tb_get_insn(translated, first + i);
        int64_t offset;
        if (!guest_accesses_pointer(described, qemu_plugin_insn_vaddr(instruction),
                                    qemu_plugin_insn_size(instruction), store, &offset))
            continue;
        qemu_plugin_register_vcpu_mem_cb(instruction, store ? on_setjmp_store : on_longjmp_load,
                                         QEMU_NO_REGISTERS, QEMU_READS_AND_WRITES,
                                         (void *)(intptr_t)offset);
        if (store)
            return;
    }
}

/* Libraries make Memcheck's requests, whose code looks the same, so check the request's number. */
static void on_request_store(unsigned vcpu G_GNUC_UNUSED, uint32_t info, uint64_t address,
                             void *user G_GNUC_UNUSED)
{
    enum {
        CALLGRIND_REQUESTS = 'C' << 24 | 'T' << 16,
        REQUEST_COUNT = 6
    };
    static bool has_warned;
    uint64_t word;
    if (__atomic_load_n(&has_warned, __ATOMIC_RELAXED) || !qemu_plugin_mem_is_store(info) ||
        !guest_read_stored_word(address, &word) || word - CALLGRIND_REQUESTS >= REQUEST_COUNT ||
        __atomic_exchange_n(&has_warned, true, __ATOMIC_RELAXED))
        return;
    channel_say(ASK_WARN,
                "the program makes requests of <valgrind/callgrind.h>, which QEMU cannot "
                "hear, so they had no effect; use --engine valgrind, or --toggle-collect");
}

/* A request stores its number and arguments, and then runs the mark. */
static void watch_request(QemuBlock *translated, size_t first, const Described *described)
{
    for (size_t i = 0; i < described->block->record.instructions; i++) {
        QemuInstruction *instruction = qemu_plugin_tb_get_insn(translated, first + i);
        if (qemu_plugin_insn_vaddr(instruction) < described->request)
            qemu_plugin_register_vcpu_mem_cb(instruction, on_request_store, QEMU_NO_REGISTERS,
                                             QEMU_READS_AND_WRITES, NULL);
    }
}

void watches_add(QemuBlock *translated, size_t first, const Described *described)
{
    if (described->flags & (RANGE_SETJMP | RANGE_LONGJMP))
        watch_jump_buffer(translated, first, described);
    if (described->request)
        watch_request(translated, first, described);
}
