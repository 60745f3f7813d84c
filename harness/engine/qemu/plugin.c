/* The QEMU plugin: drives the follower from QEMU's callbacks. The only file that calls QEMU. */
#include "arch/decoder.h"
#include "engine/probe/channel.h"
#include "engine/qemu/guest.h"
#include "engine/qemu/platform.h"
#include "engine/qemu/qemu_api.h"
#include "engine/qemu/syscalls.h"
#include "engine/qemu/threads.h"

#include <dlfcn.h>

/* QEMU's callbacks for translation and system calls carry no user pointer. */
static const GuestAbi *abi;
static Graph *graph;

/* These run for every block, and it shows if one straddles a cache line. */
#define HOT_PATH __attribute__((hot, aligned(64)))

static G_GNUC_NO_INLINE void on_any_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = threads_follower();
    follow_order_transfer(follower, graph_block(graph, token_block((Token)token)));
    follow_order_count(follower, (Token)token);
}

/* Being cold, this makes the compiler lay the short cuts out with no branch taken. */
__attribute__((noinline, cold)) static void on_surprise(void *token)
{
    on_any_block(0, token);
}

HOT_PATH static void on_inner_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = current;
    if (follow_order_try_stay(follower, (Token)token))
        follow_order_count(follower, (Token)token);
    else
        on_surprise(token);
}

HOT_PATH static void on_entry(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = current;
    if (follow_order_try_call(follower, (Token)token))
        follow_order_count(follower, (Token)token);
    else
        on_surprise(token);
}

HOT_PATH static void on_return_site(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = current;
    if (G_LIKELY(follow_order_try_return(follower, (Token)token)) ||
        follow_order_try_stay(follower, (Token)token))
        follow_order_count(follower, (Token)token);
    else
        on_surprise(token);
}

/*
 * Any of the four is right for any block; they differ in the short cut that they try first. QEMU
 * translates a block just before it first runs, so the way that it is being reached now is a good
 * guess at the usual one.
 */
static QemuExecuting *choose_callback(const Block *block)
{
    if (block_is_stub(block))
        return on_any_block;
    if (block->is_entry)
        return on_entry;
    return token_departure(follow_order_last(current)) == DEPARTS_BY_RETURN ? on_return_site
                                                                            : on_inner_block;
}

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

/* Registers cannot be read, but the address of an access gives the jump buffer away. */
static void watch_jump_buffer(QemuBlock *translated, size_t first, Described described)
{
    bool store = described.flags & RANGE_SETJMP;
    for (size_t i = 0; i < described.block->record.instructions; i++) {
        QemuInstruction *instruction = qemu_plugin_tb_get_insn(translated, first + i);
        int64_t offset;
        if (!guest_accesses_pointer(qemu_plugin_insn_vaddr(instruction),
                                    qemu_plugin_insn_size(instruction), store, &offset))
            continue;
        qemu_plugin_register_vcpu_mem_cb(instruction, store ? on_setjmp_store : on_longjmp_load,
                                         QEMU_NO_REGISTERS, QEMU_READS_AND_WRITES,
                                         (void *)(intptr_t)offset);
        if (store)
            return;
    }
}

/* QEMU 7 also lists an x86 instruction that it began to read and left for the next page's block. */
static bool ends_with_fragment(uint64_t end, size_t last_length)
{
    return end % 4096 + INSTRUCTION_MAX_LENGTH >= 4096 || end % 4096 == 0
               ? !guest_is_instruction(end - last_length, last_length)
               : false;
}

static void on_translation(QemuId id G_GNUC_UNUSED, QemuBlock *translated)
{
    size_t count = qemu_plugin_tb_n_insns(translated);
    if (!count)
        return;
    QemuInstruction *first = qemu_plugin_tb_get_insn(translated, 0);
    uint64_t address = qemu_plugin_insn_vaddr(first), end = address;
    platform_lock();
    if (!graph)
        threads_start(graph = guest_start(abi, (uintptr_t)qemu_plugin_insn_haddr(first) - address));
    g_autofree uint8_t *lengths = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        end += lengths[i] = (uint8_t)qemu_plugin_insn_size(qemu_plugin_tb_get_insn(translated, i));
    if (!lengths[count - 1] || (count > 1 && ends_with_fragment(end, lengths[count - 1])))
        count--;

    /* Code can fall from one function into the next, within one of QEMU's blocks. */
    for (size_t done = 0; done < count;) {
        Described described = guest_describe(address, lengths + done, count - done);
        if (!described.block)
            break;
        QemuExecuting *callback = choose_callback(described.block);
        void *token = (void *)described.block->token;
        if (done == 0)
            qemu_plugin_register_vcpu_tb_exec_cb(translated, callback, QEMU_NO_REGISTERS, token);
        else
            qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(translated, done),
                                                   callback, QEMU_NO_REGISTERS, token);
        if (described.flags & (RANGE_SETJMP | RANGE_LONGJMP))
            watch_jump_buffer(translated, done, described);
        done += described.block->record.instructions;
        address = described.block->end;
    }
    platform_unlock();
}

static void on_syscall(QemuId id G_GNUC_UNUSED, unsigned vcpu G_GNUC_UNUSED, int64_t number,
                       uint64_t a1, uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
                       uint64_t a7 G_GNUC_UNUSED, uint64_t a8 G_GNUC_UNUSED)
{
    syscalls_before(abi, number, (uint64_t[]){a1, a2, a3, a4, a5, a6});
}

static void on_syscall_return(QemuId id G_GNUC_UNUSED, unsigned vcpu G_GNUC_UNUSED, int64_t number,
                              int64_t result)
{
    syscalls_after(abi, number, result);
}

/* QEMU calls it when the program exits, and from release 8 on when a signal ends it too. */
static void on_end(QemuId id G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    if (current->tally.record && current->tally.record->is_waiting)
        channel_process()->ending = ENDING_EXIT;
}

int qemu_plugin_version;

/* No one version number is accepted by both QEMU 7 and QEMU 10, which reads it after dlopen. */
__attribute__((constructor)) static void choose_version(void)
{
    qemu_plugin_version = dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new") ? 2 : 1;
}

static const char *argument(int argc, char **argv, const char *key)
{
    for (int i = 0; i < argc; i++)
        if (g_str_has_prefix(argv[i], key))
            return argv[i] + strlen(key);
    return "";
}

int qemu_plugin_install(QemuId id, const QemuInfo *info, int argc, char **argv)
{
    gsize size;
    guint64 store;
    g_autofree guchar *bytes = g_base64_decode(argument(argc, argv, "command="), &size);
    g_autofree char *command = g_strndup((const char *)bytes, size);
    const char *cpu = g_getenv("QEMU_CPU");
    if (!(abi = guest_abi_find(argument(argc, argv, "arch="))) ||
        !g_ascii_string_to_unsigned(argument(argc, argv, "store="), 10, 0, G_MAXINT, &store,
                                    NULL) ||
        !platform_start((int)store) || !threads_prepare() ||
        !channel_open((const char *[]){command, NULL}, cpu ? cpu : "default"))
        return 1;
    if (info->current_api < QEMU_OLDEST_API || info->current_api > QEMU_NEWEST_API) {
        channel_say(ASK_LOG, "this QEMU has plugin API version %d, and rtldsig knows %d to %d",
                    info->current_api, QEMU_OLDEST_API, QEMU_NEWEST_API);
        return 1;
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_syscall_return);
    qemu_plugin_register_atexit_cb(id, on_end, NULL);
    return 0;
}
