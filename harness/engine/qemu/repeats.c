#include "engine/qemu/repeats.h"

#include "engine/qemu/followers.h"
#include "engine/qemu/guest.h"
#include "util/bytes.h"

/* What the next load is compared with. */
static __thread struct {
    uint64_t value;
    enum {
        OPERAND_AWAITED,
        OPERAND_LOADED,
        OPERAND_ACCUMULATOR
    } source;
} operand;

static void on_round(unsigned vcpu G_GNUC_UNUSED, uint32_t info G_GNUC_UNUSED,
                     uint64_t address G_GNUC_UNUSED, void *token)
{
    follow_order_count_in(current_counts, (Token)token);
}

static void on_compared_load(uint32_t info, uint64_t address, void *token, bool while_equal)
{
    size_t size = (size_t)1 << qemu_plugin_mem_size_shift(info);
    uint64_t value = guest_read_accessed(address, size), mask = UINT64_MAX >> (64 - 8 * size);
    if (operand.source == OPERAND_AWAITED) {
        operand.value = value;
        operand.source = OPERAND_LOADED;
        return;
    }
    if (operand.source == OPERAND_LOADED)
        operand.source = OPERAND_AWAITED;
    if ((value == (operand.value & mask)) == while_equal)
        follow_order_count_in(current_counts, (Token)token);
}

static void on_load_while_equal(unsigned vcpu G_GNUC_UNUSED, uint32_t info, uint64_t address,
                                void *token)
{
    on_compared_load(info, address, token, true);
}

static void on_load_while_unequal(unsigned vcpu G_GNUC_UNUSED, uint32_t info, uint64_t address,
                                  void *token)
{
    on_compared_load(info, address, token, false);
}

static void on_compare_start(unsigned vcpu G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    operand.source = OPERAND_AWAITED;
}

/* The accumulator, rax or eax, is the first register. Its handle is the same in every thread. */
static void on_scan_start(unsigned vcpu G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    static GArray *registers;
    if (!g_atomic_pointer_get(&registers))
        g_atomic_pointer_set(&registers, qemu_plugin_get_registers());
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    qemu_plugin_read_register(g_array_index(registers, QemuRegister, 0).handle, bytes);
    operand.value = bytes_read(bytes->data, bytes->len, false);
    operand.source = OPERAND_ACCUMULATOR;
}

/* This is right under QEMU 9 too, which shows registers but does not loop. */
const Block *repeats_watch(QemuInstruction *last)
{
    uint64_t address = qemu_plugin_insn_vaddr(last);
    uint8_t length = (uint8_t)qemu_plugin_insn_size(last);
    Repeat repeat = qemu_plugin_read_register ? guest_read_repeat(address, length) : (Repeat){0};
    const Block *alone = repeat.kind ? guest_describe(address, &length, 1).block : NULL;
    if (!alone)
        return NULL;
    QemuAccessed *on_access = on_round;
    if (repeat.kind == REPEAT_SCANS || repeat.kind == REPEAT_COMPARES) {
        on_access = repeat.while_equal ? on_load_while_equal : on_load_while_unequal;
        qemu_plugin_register_vcpu_insn_exec_cb(
            last, repeat.kind == REPEAT_SCANS ? on_scan_start : on_compare_start,
            QEMU_READS_REGISTERS, NULL);
    }
    qemu_plugin_register_vcpu_mem_cb(last, on_access, QEMU_NO_REGISTERS,
                                     repeat.kind == REPEAT_STORES ? QEMU_WRITES : QEMU_READS,
                                     (void *)alone->token);
    return alone;
}
