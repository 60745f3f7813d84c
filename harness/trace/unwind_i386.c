#include "trace/unwinder.h"

/* libdw takes its callbacks once for each Dwfl, so what changes from one call to the next is here.
 */
static const struct user_regs_struct *start_registers;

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
    uint32_t word = 0;
    bool read = space_read(space, address, &word, sizeof word);
    *result = word;
    return read;
}

static bool set_registers(Dwfl_Thread *thread, void *space G_GNUC_UNUSED)
{
    const struct user_regs_struct *r = start_registers;
    /* The pc is put inside the call instruction: after a call that never returns, a function ends.
     */
    const Dwarf_Word values[] = {r->rax, r->rcx, r->rdx, r->rbx,    r->rsp,
                                 r->rbp, r->rsi, r->rdi, r->rip - 1};
    return dwfl_thread_state_registers(thread, 0, G_N_ELEMENTS(values), values);
}

static int add_frame(Dwfl_Frame *frame, void *user)
{
    GArray *points = user;
    Dwarf_Addr address;
    bool is_activation;
    if (!dwfl_frame_pc(frame, &address, &is_activation))
        return DWARF_CB_ABORT;
    ReturnPoint point =
        points->len ? (ReturnPoint){address, is_activation} : (ReturnPoint){address + 1, false};
    g_array_append_val(points, point);
    return points->len < UNWINDER_MAX_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

GArray *unwind_i386(Space *space, pid_t tid, const struct user_regs_struct *caller)
{
    static const Dwfl_Thread_Callbacks callbacks = {.next_thread = list_no_threads,
                                                    .get_thread = accept_thread,
                                                    .memory_read = read_word,
                                                    .set_initial_registers = set_registers};
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ReturnPoint));
    start_registers = caller;
    if (dwfl_pid(space->dwfl) > 0 ||
        dwfl_attach_state(space->dwfl, space->linker->elf, tid, &callbacks, space))
        dwfl_getthread_frames(space->dwfl, tid, add_frame, points);
    if (!points->len)
        g_array_append_val(points, ((ReturnPoint){caller->rip, false}));
    return points;
}
