/* The runtime's start, in a program that has not yet run an instruction. Signals are blocked. */
#include "engine/native/runtime/actions.h"
#include "engine/native/runtime/clone.h"
#include "engine/native/runtime/limits.h"
#include "engine/native/runtime/platform.h"
#include "engine/native/runtime/stable_start.h"
#include "engine/native/runtime/translate.h"
#include "engine/probe/channel.h"
#include "engine/probe/code.h"

#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/socket.h>

__attribute__((visibility("default"))) volatile Handover handover;

_Noreturn void boot(void);

/* Its address is fixed, since a seccomp filter that exempts it lasts through an exec. */
static bool make_own_page(void)
{
    /* syscall; ret; ...; mov eax, SYS_rt_sigreturn; syscall */
    static const uint8_t code[] = {0x0f, 0x05, 0xc3, [OWN_SIGRETURN] = 0xb8, SYS_rt_sigreturn, 0, 0,
                                   0,    0x0f, 0x05};
    Syscall map = {{SYS_mmap, OWN_PAGE, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1}};
    if (gate_syscall_anyway(&map) != OWN_PAGE)
        return false;
    __builtin_memcpy((void *)OWN_PAGE, code, sizeof code);
    return OWN_CALL(SYS_mprotect, OWN_PAGE, PAGE, PROT_READ | PROT_EXEC) == 0;
}

/*
 * No path leads to the store from every root, user and namespace. So the command takes one end of
 * a pair of sockets out of this process, and sends the store's descriptor through it. If we show it
 * an error instead, it puts the program back as it was.
 */
static int receive_store(void)
{
    int ends[2] = {0};
    long result =
        make_own_page() ? OWN_CALL(SYS_socketpair, AF_UNIX, SOCK_DGRAM, 0, (long)ends) : -ENOMEM;
    gate_tell_tracer(result ? result : ends[1]);
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof(int))];
    } control = {0};
    struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
    OWN_CALL(SYS_close, ends[1]);
    OWN_CALL(SYS_recvmsg, ends[0], (long)&message);
    OWN_CALL(SYS_close, ends[0]);
    int fd = -1;
    if (control.header.cmsg_type == SCM_RIGHTS)
        __builtin_memcpy(&fd, CMSG_DATA(&control.header), sizeof fd);
    return fd;
}

static bool read_word(uint64_t address, uint64_t *word)
{
    return read_program(word, address, sizeof *word);
}

static const Stack *next_thread_stack(const void **cursor)
{
    const Thread *last = *cursor, *thread = *cursor = last ? last->older : runtime.newest_thread;
    return thread ? &thread->tally.stack : NULL;
}

void boot(void)
{
    const char *const *argv = (const char *const *)handover.sp + 1;
    if (!platform_start(receive_store()) || !channel_open(handover.lease, argv, ""))
        platform_fail("cannot map the store");
    const uint64_t *carried = channel_process()->inherited;
    if (!carried[CARRIED_WANTS_FIXED_LAYOUT])
        OWN_CALL(SYS_personality, OWN_CALL(SYS_personality, 0xffffffff) & ~ADDR_NO_RANDOMIZE);
    runtime = (struct Runtime){.graph = code_start(0, true),
                               .stacks = {translate_find_site, read_word, next_thread_stack, NULL},
                               .live_threads = 1,
                               .is_instrumenting = !channel_has(SETTING_START_UNINSTRUMENTED),
                               .mode = 1};
    cache_start((uint8_t *)handover.caches);
    Thread *thread = thread_new();
    thread->settings = &thread->own_settings;
    limits_lower((int64_t)handover.area_size);
    limits_start(thread->settings, carried);
    thread->registers.values[RSP] = handover.sp;
    thread->registers.flags = 0x202; /* interrupts are on, and bit 1 always is */
    thread->address = handover.address;
    thread->mask = handover.signal_mask;
    thread->is_held = thread->clears_handlers = true;
    /* A shell's background job ignores SIGINT, and then Python sets no handler for it. */
    actions_start(thread->settings,
                  channel_has(SETTING_STABLE) ? carried[CARRIED_IGNORED_SIGNALS] : UINT64_MAX);
    if (channel_has(SETTING_STABLE))
        stable_start(thread, handover.caches, handover.area_size);
    gate_start_thread(thread);
}
