#include "trace/unwinder.h"

/* By their DWARF numbers. */
enum {
    ESP = 4,
    EIP = 8,
    REGISTERS
};

typedef struct {
    const Space *space;
    GArray *points;
    Dwarf_Word registers[REGISTERS]; /* to start from */
    bool at_start, start_again;
} Walk;

/* libdw takes its callbacks and their argument once for each Dwfl, so the walk cannot go there. */
static const Walk *current_walk;

static pid_t list_no_threads(Dwfl *dwfl G_GNUC_UNUSED, void *space G_GNUC_UNUSED,
                             void **thread G_GNUC_UNUSED)
{
    return 0;
}

static bool accept_thread(Dwfl *dwfl G_GNUC_UNUSED, pid_t tid G_GNUC_UNUSED, void *space,
                          void **thread)
{
    *thread = space;
    return true;
}

static bool read_word(Dwfl *dwfl G_GNUC_UNUSED, Dwarf_Addr address, Dwarf_Word *result, void *space)
{
    return space_read_word(space, address, result);
}

static bool set_registers(Dwfl_Thread *thread, void *space G_GNUC_UNUSED)
{
    return dwfl_thread_state_registers(thread, 0, REGISTERS, current_walk->registers);
}

/*
 * libdw looks a return address up by the byte before it. In the vDSO of newer kernels, the unwind
 * record of the code that a signal handler returns to does not cover that byte.
 */
static bool is_sigreturn(const Space *space, uint64_t address)
{
    static const uint8_t plain[] = {0x58, 0xb8, 0x77, 0, 0, 0, 0xcd, 0x80};
    static const uint8_t realtime[] = {0xb8, 0xad, 0, 0, 0, 0xcd, 0x80};
    uint8_t code[sizeof plain];
    return space_read(space, address, code, sizeof code) &&
           (memcmp(code, plain, sizeof plain) == 0 || memcmp(code, realtime, sizeof realtime) == 0);
}

static int add_frame(Dwfl_Frame *frame, void *user)
{
    Walk *walk = user;
    ReturnPoint point;
    if (walk->at_start) { /* that one is listed already */
        walk->at_start = false;
        return DWARF_CB_OK;
    }
    if (walk->points->len == UNWINDER_MAX_FRAMES ||
        !dwfl_frame_pc(frame, &point.address, &point.was_interrupted))
        return DWARF_CB_ABORT;
    g_array_append_val(walk->points, point);
    walk->registers[EIP] = point.address;
    walk->start_again = is_sigreturn(walk->space, point.address) &&
                        dwfl_frame_reg(frame, ESP, &walk->registers[ESP]) == 0;
    return walk->start_again ? DWARF_CB_ABORT : DWARF_CB_OK;
}

GArray *unwind_i386(Space *space, pid_t tid, const struct user_regs_struct *caller)
{
    static const Dwfl_Thread_Callbacks callbacks = {.next_thread = list_no_threads,
                                                    .get_thread = accept_thread,
                                                    .memory_read = read_word,
                                                    .set_initial_registers = set_registers};
    /* The pc is put inside the call instruction: after a call that never returns, a function ends.
     */
    uint64_t pc = caller->rip - !is_sigreturn(space, caller->rip);
    Walk walk = {.space = space,
                 .points = g_array_new(FALSE, FALSE, sizeof(ReturnPoint)),
                 .registers = {caller->rax, caller->rcx, caller->rdx, caller->rbx, caller->rsp,
                               caller->rbp, caller->rsi, caller->rdi, pc}};
    g_array_append_val(walk.points, ((ReturnPoint){caller->rip, false}));
    current_walk = &walk;
    walk.start_again = dwfl_pid(space->dwfl) > 0 ||
                       dwfl_attach_state(space->dwfl, space->linker->elf, tid, &callbacks, space);
    while (walk.start_again) {
        walk.at_start = true;
        walk.start_again = false;
        dwfl_getthread_frames(space->dwfl, tid, add_frame, &walk);
    }
    current_walk = NULL;
    return walk.points;
}
