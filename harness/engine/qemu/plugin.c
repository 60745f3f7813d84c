/* The QEMU plugin: drives the follower from QEMU's callbacks. */
#include "engine/probe/channel.h"
#include "engine/probe/process.h"
#include "engine/qemu/emulation.h"
#include "engine/qemu/exec.h"
#include "engine/qemu/followers.h"
#include "engine/qemu/path_calls.h"
#include "engine/qemu/platform.h"
#include "engine/qemu/repeats.h"
#include "engine/qemu/syscalls.h"
#include "engine/qemu/tree.h"
#include "engine/qemu/watches.h"

#include <dlfcn.h>
#include <sys/prctl.h>

/* Before version 7, QEMU's callbacks for translation and system calls carry no user pointer. */
static const GuestAbi *abi;
static Graph *graph;
static bool is_counted; /* if not, the plugin is only here for the tree and for any exec */

/* These run for every block, and are measurably slower if they straddle a cache line. */
#define HOT_PATH __attribute__((hot, aligned(64)))

static G_GNUC_NO_INLINE void on_any_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = followers_own();
    follow_order_transfer(follower, graph_block(graph, token_block((Token)token)));
    follow_order_count(follower, (Token)token);
    followers_refresh_counts();
}

static inline bool needs_attention(void)
{
    return tally_needs_attention(&current->tally);
}

/* Marked cold so that the compiler makes each caller's usual path run straight through. */
__attribute__((noinline, cold)) static void on_inner_surprise(void *token)
{
    OrderFollower *follower = current;
    if (!needs_attention() && follow_order_try_either_way(follower, (Token)token))
        follow_order_count(follower, (Token)token);
    else
        on_any_block(0, token);
}

HOT_PATH static void on_inner_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    if (G_LIKELY(follow_order_try_stay(current_counts, (Token)token)))
        follow_order_count_in(current_counts, (Token)token);
    else
        on_inner_surprise(token);
}

HOT_PATH static G_GNUC_NO_INLINE void on_entry_by_jump(void *token)
{
    OrderFollower *follower = current;
    if (follow_order_try_leave_stub(follower, (Token)token) ||
        follow_order_try_call(follower, (Token)token, true, false))
        follow_order_count(follower, (Token)token);
    else
        on_any_block(0, token);
}

HOT_PATH static void on_entry(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = current;
    if (needs_attention())
        on_any_block(0, token);
    else if (G_LIKELY(follow_order_try_call(follower, (Token)token, false, false)))
        follow_order_count(follower, (Token)token);
    else
        on_entry_by_jump(token);
}

HOT_PATH static void on_stub(unsigned vcpu, void *token)
{
    OrderFollower *follower = current;
    if (follow_order_try_call(follower, (Token)token, false, true) ||
        follow_order_try_call(follower, (Token)token, true, true))
        follow_order_count(follower, (Token)token);
    else
        on_any_block(vcpu, token);
}

HOT_PATH static void on_return_site(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    OrderFollower *follower = current;
    if ((!needs_attention() && G_LIKELY(follow_order_try_return(follower, (Token)token))) ||
        follow_order_try_stay(follower->tally.counts, (Token)token))
        follow_order_count(follower, (Token)token);
    else
        on_inner_surprise(token);
}

/* QEMU starts a long `rep` afresh now and then, and the round before has already counted that. */
static void on_repeat(unsigned vcpu, void *token)
{
    if (follow_order_last(current) != (Token)token)
        on_any_block(vcpu, token);
}

/*
 * The callbacks differ in which short cut they try first. on_return_site and on_inner_block are
 * each right for any inner block, so that choice affects only speed. QEMU translates a block just
 * before it first runs, so if a return leads to it now, returns probably will again.
 */
static QemuExecuting *choose_callback(const Block *block)
{
    if (block_is_stub(block))
        return on_stub;
    if (block->is_entry)
        return on_entry;
    return token_departure(follow_order_last(current)) == DEPARTS_BY_RETURN ? on_return_site
                                                                            : on_inner_block;
}

/*
 * When an x86 instruction crosses into the next page, QEMU 7 leaves it for the next block, but
 * still lists its first bytes at the end of this one.
 */
static bool ends_with_fragment(uint64_t end, size_t last_length)
{
    return end % 4096 + INSTRUCTION_MAX_LENGTH >= 4096 || end % 4096 == 0
               ? !guest_is_instruction(end - last_length, last_length)
               : false;
}

static void instrument(QemuBlock *translated, uint64_t address, size_t count)
{
    uint64_t end = address;
    g_autofree uint8_t *lengths = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        end += lengths[i] = (uint8_t)qemu_plugin_insn_size(qemu_plugin_tb_get_insn(translated, i));
    if (guest_is_helper(address))
        lengths[0] = 1; /* QEMU reads no bytes there */
    else if (!lengths[count - 1] || (count > 1 && ends_with_fragment(end, lengths[count - 1])))
        count--;

    /* Code can fall from one function into the next, within one of QEMU's blocks. */
    for (size_t done = 0; done < count;) {
        Described described = guest_describe(address, lengths + done, count - done);
        if (!described.block)
            break;
        followers_add_block(described.block);
        bool is_last = done + described.block->record.instructions == count;
        const Block *repeat =
            is_last ? repeats_watch(qemu_plugin_tb_get_insn(translated, count - 1)) : NULL;
        QemuExecuting *callback =
            described.block == repeat ? on_repeat : choose_callback(described.block);
        void *token = (void *)described.block->token;
        if (done == 0)
            qemu_plugin_register_vcpu_tb_exec_cb(translated, callback, QEMU_NO_REGISTERS, token);
        else
            qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(translated, done),
                                                   callback, QEMU_NO_REGISTERS, token);
        watches_add(translated, done, &described);
        done += described.block->record.instructions;
        address = described.block->end;
        if (is_last)
            guest_note_last_instruction(&described);
    }
}

static void on_translation(QemuBlock *translated, void *user G_GNUC_UNUSED)
{
    static bool has_started;
    size_t count = qemu_plugin_tb_n_insns(translated);
    if (!count || (has_started && !is_counted))
        return;
    QemuInstruction *first = qemu_plugin_tb_get_insn(translated, 0);
    uint64_t address = qemu_plugin_insn_vaddr(first);
    platform_lock();
    if (!has_started) {
        has_started = true;
        guest_attach(abi, (uintptr_t)qemu_plugin_insn_haddr(first) - address);
        if (is_counted)
            followers_start(graph = guest_start());
    }
    if (is_counted)
        instrument(translated, address, count);
    platform_unlock();
}

static void on_syscall(unsigned vcpu G_GNUC_UNUSED, int64_t number, uint64_t a1, uint64_t a2,
                       uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
                       uint64_t a7 G_GNUC_UNUSED, uint64_t a8 G_GNUC_UNUSED,
                       void *user G_GNUC_UNUSED)
{
    syscalls_before(abi, number, (uint64_t[]){a1, a2, a3, a4, a5, a6}, is_counted);
}

static void on_syscall_return(unsigned vcpu G_GNUC_UNUSED, int64_t number, int64_t result,
                              void *user G_GNUC_UNUSED)
{
    if (is_counted)
        syscalls_after(abi, number, result);
}

/* QEMU calls it when the program exits, and from release 8 on when a signal ends it too. */
static void on_end(void *user G_GNUC_UNUSED)
{
    if (current->tally.record && current->tally.record->is_waiting)
        process_note_ending(ENDING_EXIT, 0);
}

/* The same four, as QEMU calls them before version 7. */

static void on_old_translation(QemuId id G_GNUC_UNUSED, QemuBlock *translated)
{
    on_translation(translated, NULL);
}

static void on_old_syscall(QemuId id G_GNUC_UNUSED, unsigned vcpu, int64_t number, uint64_t a1,
                           uint64_t a2, uint64_t a3, uint64_t a4, uint64_t a5, uint64_t a6,
                           uint64_t a7, uint64_t a8)
{
    on_syscall(vcpu, number, a1, a2, a3, a4, a5, a6, a7, a8, NULL);
}

static void on_old_syscall_return(QemuId id G_GNUC_UNUSED, unsigned vcpu, int64_t number,
                                  int64_t result)
{
    on_syscall_return(vcpu, number, result, NULL);
}

static void on_old_end(QemuId id G_GNUC_UNUSED, void *user)
{
    on_end(user);
}

static void register_callbacks(QemuId id, int api)
{
#define EITHER(name)                                                                               \
    (api >= QEMU_API_WITH_USER_DATA ? (QemuCallback *)on_##name : (QemuCallback *)on_old_##name)
    qemu_plugin_register_vcpu_tb_trans_cb(id, EITHER(translation), NULL);
    qemu_plugin_register_vcpu_syscall_cb(id, EITHER(syscall), NULL);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, EITHER(syscall_return), NULL);
    qemu_plugin_register_atexit_cb(id, EITHER(end), NULL);
}

int qemu_plugin_version;

/* No one API version is accepted by every QEMU. QEMU reads ours after dlopen, so set it here. */
__attribute__((constructor)) static void choose_version(void)
{
    const char *told = g_getenv(API_VARIABLE);
    qemu_plugin_version = told ? (int)g_ascii_strtoll(told, NULL, 10)
                          : dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new") ? 2
                                                                              : 1;
}

static bool start_counting(char **settings)
{
    const char *store = g_environ_getenv(settings, KEY_STORE), *cpu = g_getenv("QEMU_CPU");
    return store && platform_start((int)g_ascii_strtoll(store, NULL, 10)) &&
           channel_open(g_ascii_strtoull(g_environ_getenv(settings, KEY_LEASE), NULL, 10),
                        (const char *[]){g_environ_getenv(settings, KEY_COMMAND), NULL},
                        cpu ? cpu : "default") &&
           followers_prepare();
}

static void enter_tree(char **settings)
{
    const char *root = g_environ_getenv(settings, KEY_ROOT);
    if (!root)
        return;
    int notes = (int)g_ascii_strtoll(g_environ_getenv(settings, KEY_TREE_NOTES), NULL, 10);
    if (!tree_start(root, g_environ_getenv(settings, KEY_LIBRARIES), notes) && is_counted)
        channel_say(ASK_WARN,
                    "System V shared memory is out of reach, so once the program removes a file "
                    "of %s, that path means this machine's file",
                    root);
    g_autofree char *unhooked = path_calls_hook();
    if (unhooked && is_counted)
        channel_say(ASK_WARN,
                    "under this QEMU, these calls may reach this machine's files in place of "
                    "those of %s: %s; use another QEMU",
                    root, unhooked);
}

int qemu_plugin_install(QemuId id, const QemuInfo *info, int argc, char **argv)
{
    char **settings = g_new0(char *, (size_t)argc + 1);
    memcpy(settings, argv, (size_t)argc * sizeof *argv);
    exec_start(settings);
    prctl(PR_SET_NAME, g_environ_getenv(settings, KEY_NAME));
    abi = guest_abi_find(g_environ_getenv(settings, KEY_ARCH));
    is_counted = abi && start_counting(settings);
    /* After an exec the program must run, counted or not. */
    if (!is_counted && !g_environ_getenv(settings, KEY_SIGNAL_MASK))
        return 1;
    if (info->current_api < QEMU_OLDEST_API || info->current_api > QEMU_NEWEST_API) {
        if (is_counted)
            channel_say(ASK_LOG, "this QEMU has plugin API version %d, and rtldsig knows %d to %d",
                        info->current_api, QEMU_OLDEST_API, QEMU_NEWEST_API);
        return 1;
    }
    enter_tree(settings);
    register_callbacks(id, info->current_api);
    return 0;
}
