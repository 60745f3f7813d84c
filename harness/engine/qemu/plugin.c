/* The QEMU plugin: drives the follower from QEMU's callbacks. The only file that calls QEMU. */
#include "engine/qemu/follow.h"
#include "engine/qemu/guest.h"
#include "engine/qemu/jumps.h"
#include "engine/qemu/qemu_api.h"
#include "engine/qemu/record_writer.h"
#include "engine/qemu/settings.h"
#include "util/text.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

/* QEMU's callbacks for translation and system calls carry no user pointer. */
static struct {
    Settings settings;
    const GuestAbi *abi;
    Session *session;
    Follower *follower;
    GMutex lock; /* over `guest`, and so over the graph's functions and blocks */
    Guest *guest;
    pthread_key_t thread_end;
    RecordHeader at_fork;
} host;

/* These run for every block, and it shows if one straddles a cache line. */
#define HOT_PATH __attribute__((hot, aligned(64)))

/* Stands in until a thread's first block, so that the hot path needs no test for it. */
static Stack no_stack;
static __thread __attribute__((tls_model("initial-exec"))) Stack *current = &no_stack;

static G_GNUC_NO_INLINE void on_any_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    Stack *stack = current;
    if (G_UNLIKELY(stack == &no_stack)) {
        stack = follower_start_thread(host.follower);
        pthread_setspecific(host.thread_end, stack);
    }
    current = stack =
        follower_transfer(host.follower, stack, follower_block(host.follower, (Token)token));
    follower_count(stack, (Token)token);
}

/* Being cold, this makes the compiler lay the short cuts out with no branch taken. */
__attribute__((noinline, cold)) static void on_surprise(void *token)
{
    on_any_block(0, token);
}

HOT_PATH static void on_inner_block(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    Stack *stack = current;
    if (follower_try_stay(stack, (Token)token))
        follower_count(stack, (Token)token);
    else
        on_surprise(token);
}

HOT_PATH static void on_entry(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    Stack *stack = current;
    if (follower_try_call(host.follower, stack, (Token)token))
        follower_count(stack, (Token)token);
    else
        on_surprise(token);
}

HOT_PATH static void on_return_site(unsigned vcpu G_GNUC_UNUSED, void *token)
{
    Stack *stack = current;
    if (G_LIKELY(follower_try_return(host.follower, stack, (Token)token)) ||
        follower_try_stay(stack, (Token)token))
        follower_count(stack, (Token)token);
    else
        on_surprise(token);
}

/*
 * Each falls back on the general way. Choosing by how a block is being reached, just before it
 * first runs, leaves each with branches that the processor predicts.
 */
static QemuExecuting *choose_callback(const Block *block)
{
    if (block->function->id == FUNCTION_STUB)
        return on_any_block;
    if (block->is_entry)
        return on_entry;
    return token_departure(current->last) == DEPARTS_BY_RETURN ? on_return_site : on_inner_block;
}

static void on_thread_end(void *unused G_GNUC_UNUSED)
{
    follower_end_thread(host.follower, current);
    current = &no_stack;
}

static void on_setjmp_store(unsigned vcpu G_GNUC_UNUSED, uint32_t info G_GNUC_UNUSED,
                            uint64_t address, void *offset)
{
    jumps_note_setjmp(current, address - (uint64_t)(intptr_t)offset);
}

static void on_longjmp_load(unsigned vcpu G_GNUC_UNUSED, uint32_t info G_GNUC_UNUSED,
                            uint64_t address, void *offset)
{
    jumps_note_longjmp(current, address - (uint64_t)(intptr_t)offset);
}

/* Registers cannot be read, but the address of an access gives the jump buffer away. */
static void watch_jump_buffer(QemuBlock *translated, size_t first, Described described)
{
    bool store = described.role == JUMP_ROLE_SETJMP;
    for (size_t i = 0; i < described.block->instructions; i++) {
        QemuInstruction *instruction = qemu_plugin_tb_get_insn(translated, first + i);
        int64_t offset;
        if (!guest_accesses_pointer(host.guest, qemu_plugin_insn_vaddr(instruction),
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
               ? !guest_is_instruction(host.guest, end - last_length, last_length)
               : false;
}

static void on_translation(QemuId id G_GNUC_UNUSED, QemuBlock *translated)
{
    size_t count = qemu_plugin_tb_n_insns(translated);
    if (!count)
        return;
    QemuInstruction *first = qemu_plugin_tb_get_insn(translated, 0);
    uint64_t address = qemu_plugin_insn_vaddr(first), end = address;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host.lock);
    if (!host.guest)
        host.guest = guest_new(host.abi, host.session, host.follower->graph,
                               (uintptr_t)qemu_plugin_insn_haddr(first) - address,
                               host.settings.follow_exits);
    g_autofree uint8_t *lengths = g_malloc(count);
    for (size_t i = 0; i < count; i++)
        end += lengths[i] = (uint8_t)qemu_plugin_insn_size(qemu_plugin_tb_get_insn(translated, i));
    if (!lengths[count - 1] || (count > 1 && ends_with_fragment(end, lengths[count - 1])))
        count--;

    /* Code can fall from one function into the next, within one of QEMU's blocks. */
    for (size_t done = 0; done < count;) {
        Described described = guest_describe(host.guest, address, lengths + done, count - done);
        QemuExecuting *callback = choose_callback(described.block);
        void *token = (void *)described.block->token;
        if (done == 0)
            qemu_plugin_register_vcpu_tb_exec_cb(translated, callback, QEMU_NO_REGISTERS, token);
        else
            qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(translated, done),
                                                   callback, QEMU_NO_REGISTERS, token);
        if (described.role != JUMP_ROLE_NONE)
            watch_jump_buffer(translated, done, described);
        done += described.block->instructions;
        address = described.block->end;
    }
}

static void on_syscall(QemuId id G_GNUC_UNUSED, unsigned vcpu G_GNUC_UNUSED, int64_t number,
                       uint64_t a1, uint64_t a2, uint64_t a3 G_GNUC_UNUSED, uint64_t a4,
                       uint64_t a5 G_GNUC_UNUSED, uint64_t a6 G_GNUC_UNUSED,
                       uint64_t a7 G_GNUC_UNUSED, uint64_t a8 G_GNUC_UNUSED)
{
    Syscall call = guest_abi_syscall(host.abi, number);
    uint64_t word_mask = host.abi->word_size == 8 ? UINT64_MAX : UINT32_MAX, handler;
    if (call == SYSCALL_SIGACTION || call == SYSCALL_RT_SIGACTION) {
        if (a2 && guest_read_word(host.guest, a2 & word_mask, &handler) &&
            handler > (uintptr_t)SIG_IGN)
            follower_add_handler(host.follower, handler);
    } else if (call == SYSCALL_MUNMAP || (call == SYSCALL_MMAP && a4 & MAP_FIXED)) {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&host.lock);
        guest_unmap(host.guest, a1 & word_mask, a2 & word_mask);
    } else if (call == SYSCALL_EXECVE) {
        host.follower->graph->record->header.in_exec = true;
    }
}

static void on_syscall_return(QemuId id G_GNUC_UNUSED, unsigned vcpu G_GNUC_UNUSED, int64_t number,
                              int64_t result)
{
    Syscall call = guest_abi_syscall(host.abi, number);
    if (call == SYSCALL_EXECVE)
        host.follower->graph->record->header.in_exec = false;
    else if ((call == SYSCALL_SIGRETURN || call == SYSCALL_RT_SIGRETURN) &&
             result != QEMU_SYSCALL_RESTARTS)
        current = follower_sigreturn(host.follower, current);
}

static void before_fork(void)
{
    g_mutex_lock(&host.lock);
    g_mutex_lock(&host.follower->lock);
    host.at_fork = host.follower->graph->record->header;
}

static void after_fork(void)
{
    g_mutex_unlock(&host.follower->lock);
    g_mutex_unlock(&host.lock);
}

static void after_fork_in_child(void)
{
    after_fork();
    g_autoptr(GError) error = NULL;
    if (!record_renew(host.follower->graph->record, &host.at_fork, host.settings.collector, &error))
        text_message("warning: process %d gets no profile: %s", getpid(), error->message);
    follower_restart(host.follower, current);
}

int qemu_plugin_version;

/* No one version number is accepted by both QEMU 7 and QEMU 10, which reads it after dlopen. */
__attribute__((constructor)) static void choose_version(void)
{
    qemu_plugin_version = dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new") ? 2 : 1;
}

static bool set_up(const QemuInfo *info, int argc, char **argv, GError **error)
{
    static const char key[] = "settings=";
    if (info->current_api < QEMU_OLDEST_API || info->current_api > QEMU_NEWEST_API)
        return fail(error, "this QEMU has plugin API version %d, and rtldsig knows %d to %d",
                    info->current_api, QEMU_OLDEST_API, QEMU_NEWEST_API);
    if (argc != 1 || !g_str_has_prefix(argv[0], key) ||
        !settings_decode(argv[0] + strlen(key), &host.settings) ||
        !(host.abi = guest_abi_find(host.settings.arch)))
        return fail(error, "this plugin is started by 'rtldsig profile'");
    host.session = session_new(&host.settings.session, error);
    Record *record = host.session ? record_create(host.settings.collector, error) : NULL;
    if (!record)
        return false;
    host.follower = follower_new(graph_new(record));
    return (pthread_key_create(&host.thread_end, on_thread_end) == 0 &&
            pthread_atfork(before_fork, after_fork, after_fork_in_child) == 0) ||
           fail(error, "out of memory");
}

int qemu_plugin_install(QemuId id, const QemuInfo *info, int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (!set_up(info, argc, argv, &error))
        return text_report(error);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_syscall_return);
    return 0;
}
