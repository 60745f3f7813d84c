#include "engine/native/entry.h"

#include "engine/native/handover.h"
#include "engine/native/image.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CS_OF_64_BITS = 0x33,
    I386_OPEN = 5,
    I386_EXECVE = 11,
    POLL_US = 200
};

typedef struct user_regs_struct UserRegisters;

typedef struct {
    const Entering *entering;
    pid_t id; /* the thread's until its exec, and then the process's */
    bool is_gone;
    UserRegisters first; /* as the exec left them */
    long first_code;
    uint64_t mask;
} Tracee;

bool entry_seize(pid_t thread, GError **error)
{
    return ptrace(PTRACE_SEIZE, thread, 0, PTRACE_O_TRACEEXEC) == 0 ||
           fail_errno(error, "the native engine cannot trace it");
}

/* A thread that execs takes its process's id, and nobody who waits for the old one is woken. */
static bool peek_event(Tracee *tracee, siginfo_t *event)
{
    enum {
        ANY = WEXITED | WSTOPPED | WNOWAIT | __WALL
    };
    pid_t pid = tracee->entering->pid;
    while (tracee->id != pid) {
        if (waitid(P_PID, (id_t)tracee->id, event, ANY | WNOHANG) < 0)
            tracee->id = pid;
        else if (event->si_pid)
            return true;
        else
            g_usleep(POLL_US);
    }
    return waitid(P_PID, (id_t)pid, event, ANY) == 0;
}

/* Lets it run to an exec or a breakpoint, and returns the stop's code; or 0 if it has ended. */
static int wait_for_trap(Tracee *tracee)
{
    for (siginfo_t event = {0}, signal; peek_event(tracee, &event);) {
        bool has_ended = event.si_code != CLD_TRAPPED;
        /* The end of our own child is for the caller to take. Any other goes back to its parent. */
        if (has_ended && (!tracee->entering->is_own_child || tracee->id != tracee->entering->pid))
            waitpid(tracee->id, NULL, __WALL);
        if (has_ended)
            break;
        waitid(P_PID, (id_t)tracee->id, &signal, WSTOPPED | WNOHANG | __WALL);
        if (event.si_status >> 8 == PTRACE_EVENT_EXEC ||
            (event.si_status == SIGTRAP && ptrace(PTRACE_GETSIGINFO, tracee->id, 0, &signal) == 0 &&
             signal.si_code == SI_KERNEL))
            return event.si_status;
        ptrace(PTRACE_CONT, tracee->id, 0, event.si_status >> 8 ? 0 : event.si_status);
    }
    tracee->is_gone = true;
    return 0;
}

/* One that has just been killed cannot be detached, and its parent hears of that only after us. */
static void let_go(Tracee *tracee)
{
    while (!tracee->is_gone && ptrace(PTRACE_DETACH, tracee->id, 0, 0) < 0)
        wait_for_trap(tracee);
}

static bool run_to_trap(Tracee *tracee, UserRegisters *registers)
{
    ptrace(PTRACE_SETREGS, tracee->id, 0, registers);
    ptrace(PTRACE_CONT, tracee->id, 0, 0);
    return wait_for_trap(tracee) && ptrace(PTRACE_GETREGS, tracee->id, 0, registers) == 0;
}

/* Puts "mov eax, NUMBER; syscall; int3" in place of the program's first instructions. */
static void place_syscall(const Tracee *tracee, long number)
{
    uint64_t call = tracee->first.cs == CS_OF_64_BITS ? 0x050f : 0x80cd;
    ptrace(PTRACE_POKETEXT, tracee->id, tracee->first.rip,
           0xb8 | (uint64_t)number << 8 | call << 40 | UINT64_C(0xcc) << 56);
}

static long make_syscall(Tracee *tracee, long number, UserRegisters registers)
{
    place_syscall(tracee, number);
    bool has_run = run_to_trap(tracee, &registers);
    ptrace(PTRACE_POKETEXT, tracee->id, tracee->first.rip, tracee->first_code);
    return !has_run                            ? -ESRCH
           : tracee->first.cs == CS_OF_64_BITS ? (long)registers.rax
                                               : (int32_t)registers.rax;
}

static bool write_to(const Tracee *tracee, uint64_t address, const void *bytes, size_t size,
                     GError **error)
{
    return process_vm_writev(tracee->id, &(struct iovec){(void *)bytes, size}, 1,
                             &(struct iovec){(void *)address, size}, 1, 0) == (ssize_t)size ||
           fail_errno(error, "the engine cannot write to it");
}

static bool send_store(const Tracee *tracee, int its_socket, GError **error)
{
    int pidfd = (int)syscall(SYS_pidfd_open, tracee->id, 0),
        line = (int)syscall(SYS_pidfd_getfd, pidfd, its_socket, 0);
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof(int))];
    } control = {.room = {0}};
    control.header = (struct cmsghdr){CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &tracee->entering->store_fd, sizeof(int));
    bool is_sent =
        (line >= 0 &&
         sendmsg(line, &(struct msghdr){.msg_control = &control, .msg_controllen = sizeof control},
                 0) >= 0) ||
        fail_errno(error, "the native engine cannot pass it a descriptor");
    close(line);
    close(pidfd);
    return is_sent;
}

static bool start_runtime(Tracee *tracee, GError **error)
{
    const Image *image = image_get(error);
    uint64_t caches_size = (uint64_t)CACHE_COUNT * CACHE_SIZE;
    UserRegisters registers = tracee->first;
    registers.rdi = registers.r9 = 0;
    registers.rsi = caches_size + image->size;
    registers.rdx = PROT_READ | PROT_WRITE | PROT_EXEC;
    registers.r10 = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    registers.r8 = UINT64_MAX;
    long area = make_syscall(tracee, SYS_mmap, registers);
    if (area < 0)
        return fail(error, "the native engine cannot map its code: %s", g_strerror((int)-area));
    uint64_t base = (uint64_t)area + caches_size;
    g_autofree uint8_t *bytes = image_relocate(image, base);
    Handover given = {(uint64_t)area,    registers.rsi,     tracee->entering->lease,
                      tracee->first.rip, tracee->first.rsp, tracee->mask};
    registers.rip = base + image->entry;
    if (!write_to(tracee, base, bytes, image->file_size, error) ||
        !write_to(tracee, base + image->handover, &given, sizeof given, error))
        return false;
    long socket = run_to_trap(tracee, &registers) ? (long)registers.rdi : -ESRCH;
    return socket >= 0
               ? send_store(tracee, (int)socket, error)
               : fail(error, "the native engine cannot start: %s", g_strerror((int)-socket));
}

static char **read_arguments(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/cmdline", pid);
    g_autofree char *text = NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    size_t size = 0;
    g_file_get_contents(path, &text, &size, NULL);
    for (size_t at = 0; at < size; at += strlen(text + at) + 1)
        g_strv_builder_add(words, text + at);
    return g_strv_builder_end(words);
}

/* Writes the strings, and before them a list of 32-bit pointers. Returns the list's address, or 0.
 */
static uint32_t push_words(const Tracee *tracee, const GPtrArray *words, GError **error)
{
    uint32_t at = (uint32_t)tracee->first.rsp;
    g_autofree uint32_t *list = g_new0(uint32_t, words->len + 1);
    for (guint i = 0; i < words->len; i++) {
        size_t size = strlen(words->pdata[i]) + 1;
        if (!write_to(tracee, list[i] = at -= (uint32_t)size, words->pdata[i], size, error))
            return 0;
    }
    at = (at - (words->len + 1) * (uint32_t)sizeof *list) & -(uint32_t)sizeof *list;
    return write_to(tracee, at, list, (words->len + 1) * sizeof *list, error) ? at : 0;
}

static long open_store_in_i386(Tracee *tracee, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), tracee->entering->store_fd);
    UserRegisters registers = tracee->first;
    registers.rbx = registers.rsp - strlen(path) - 1;
    registers.rcx = O_RDWR | 0100000; /* O_LARGEFILE, which is 0 in a 64-bit program */
    if (!write_to(tracee, registers.rbx, path, strlen(path) + 1, error))
        return -1;
    long fd = make_syscall(tracee, I386_OPEN, registers);
    if (fd < 0)
        (void)fail(error, "it cannot open %s: %s", path, g_strerror((int)-fd));
    return fd;
}

/* The exec has succeeded, so it fails as it would alone. Now it is made again, of the other engine.
 */
static bool hand_to_other_engine(Tracee *tracee, GError **error)
{
    const Entering *entering = tracee->entering;
    g_autofree char *link = g_strdup_printf("/proc/%d/exe", tracee->id);
    g_autofree char *program = g_file_read_link(link, NULL);
    g_auto(GStrv) words = read_arguments(tracee->id);
    g_auto(Target) target = {0};
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    Launch launch = {.lease = entering->lease, .argv = argv};
    if (!program || !*words || entering->engine == &native_engine)
        return fail(error, "it is not the program that it seemed to be");
    if (!target_open(&target, entering->session, program, words, error) ||
        (launch.store_fd = (int)open_store_in_i386(tracee, error)) < 0 ||
        !entering->engine->prepare(&launch, &target, NULL, error))
        return false;
    UserRegisters registers = tracee->first;
    if (!(registers.rcx = push_words(tracee, argv, error)))
        return false;
    registers.rbx = registers.rsp - strlen(argv->pdata[0]) - 1;
    registers.rdx =
        registers.rsp + (g_strv_length(words) + 2) * sizeof(uint32_t); /* its environment */
    place_syscall(tracee, I386_EXECVE);
    if (run_to_trap(tracee, &registers) && registers.rip != tracee->first.rip + sizeof(uint64_t))
        return ptrace(PTRACE_SETSIGMASK, tracee->id, sizeof tracee->mask, &tracee->mask), true;
    ptrace(PTRACE_POKETEXT, tracee->id, tracee->first.rip, tracee->first_code);
    return fail(error, "%s could not be started", entering->engine->title);
}

bool entry_enter(const Entering *entering, GError **error)
{
    static const uint64_t all_but_trap = ~(UINT64_C(1) << (SIGTRAP - 1));
    Tracee tracee = {entering, entering->thread, .mask = entering->carried[CARRIED_SIGNAL_MASK]};
    if (wait_for_trap(&tracee) >> 8 != PTRACE_EVENT_EXEC) { /* the exec has failed */
        let_go(&tracee);
        return true;
    }
    if (entering->is_first_program)
        ptrace(PTRACE_GETSIGMASK, tracee.id, sizeof tracee.mask, &tracee.mask);
    ptrace(PTRACE_SETSIGMASK, tracee.id, sizeof all_but_trap, &all_but_trap);
    ptrace(PTRACE_GETREGS, tracee.id, 0, &tracee.first);
    tracee.first.rax = 0;
    tracee.first_code = ptrace(PTRACE_PEEKTEXT, tracee.id, tracee.first.rip, 0);
    bool is_entered = tracee.first.cs == CS_OF_64_BITS && entering->engine == &native_engine
                          ? start_runtime(&tracee, error)
                          : hand_to_other_engine(&tracee, error);
    if (!is_entered) {
        ptrace(PTRACE_SETREGS, tracee.id, 0, &tracee.first);
        ptrace(PTRACE_SETSIGMASK, tracee.id, sizeof tracee.mask, &tracee.mask);
    }
    let_go(&tracee);
    if (tracee.is_gone)
        g_clear_error(error);
    return is_entered || tracee.is_gone;
}
