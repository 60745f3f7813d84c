#include "object/symbols.h"
#include "trace/unwinder.h"

/* By their DWARF numbers. */
enum {
    ESP = 4,
    EIP = 8,
    REGISTERS
};

typedef struct {
    const Space *space;
    Layout *layout;
    Dwfl *dwfl;        /* knows only the objects on this stack */
    GPtrArray *images; /* GBytes that it reads */
    GArray *points;
    Dwarf_Word registers[REGISTERS]; /* to start from */
    bool at_start, start_again;
} Walk;

static pid_t list_no_threads(Dwfl *dwfl G_GNUC_UNUSED, void *walk G_GNUC_UNUSED,
                             void **thread G_GNUC_UNUSED)
{
    return 0;
}

static bool accept_thread(Dwfl *dwfl G_GNUC_UNUSED, pid_t tid G_GNUC_UNUSED, void *walk,
                          void **thread)
{
    *thread = walk;
    return true;
}

static bool read_word(Dwfl *dwfl G_GNUC_UNUSED, Dwarf_Addr address, Dwarf_Word *result, void *walk)
{
    return space_read_word(((Walk *)walk)->space, address, result);
}

static bool set_registers(Dwfl_Thread *thread, void *walk)
{
    return dwfl_thread_state_registers(thread, 0, REGISTERS, ((Walk *)walk)->registers);
}

/* Returns the object, which is of use until the walk ends. */
static LoadedObject report_object_at(Walk *walk, uint64_t address)
{
    LoadedObject object = layout_object_at(walk->layout, address);
    if (!object.file || dwfl_addrmodule(walk->dwfl, address))
        return object;
    const GElf_Phdr *first = elf_file_segment(object.file, PT_LOAD);
    const GElf_Phdr *code = elf_file_segment_at(object.file, address - object.bias);
    GBytes *image =
        object.on_disk ? g_bytes_ref(object.file->contents) : elf_file_reassemble(object.file);
    g_ptr_array_add(walk->images, image);
    dwfl_report_begin_add(walk->dwfl);
    symbols_report_image(walk->dwfl, object.path, image,
                         object.bias + (first->p_vaddr & -first->p_align),
                         object.bias + code->p_vaddr + code->p_filesz);
    dwfl_report_end(walk->dwfl, NULL, NULL);
    return object;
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
    if (walk->points->len == UNWINDER_MAX_FRAMES || !dwfl_frame_pc(frame, &point.address, NULL))
        return DWARF_CB_ABORT;
    /* To tell if it was interrupted, libdw steps out of the frame, so needs its object first. */
    report_object_at(walk, point.address - 1);
    dwfl_frame_pc(frame, &point.address, &point.was_interrupted);
    g_array_append_val(walk->points, point);
    walk->registers[EIP] = point.address;
    walk->start_again = is_sigreturn(walk->space, point.address) &&
                        dwfl_frame_reg(frame, ESP, &walk->registers[ESP]) == 0;
    return walk->start_again ? DWARF_CB_ABORT : DWARF_CB_OK;
}

GArray *unwind_i386(const Space *space, Layout *layout, pid_t tid,
                    const struct user_regs_struct *caller)
{
    static const Dwfl_Thread_Callbacks callbacks = {.next_thread = list_no_threads,
                                                    .get_thread = accept_thread,
                                                    .memory_read = read_word,
                                                    .set_initial_registers = set_registers};
    /* The pc is put inside the call, since a function may end with one that never returns. */
    uint64_t pc = caller->rip - !is_sigreturn(space, caller->rip);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    Walk walk = {.space = space,
                 .layout = layout,
                 .dwfl = symbols_new_dwfl(),
                 .images = images,
                 .points = g_array_new(FALSE, FALSE, sizeof(ReturnPoint)),
                 .registers = {caller->rax, caller->rcx, caller->rdx, caller->rbx, caller->rsp,
                               caller->rbp, caller->rsi, caller->rdi, pc}};
    g_array_append_val(walk.points, ((ReturnPoint){caller->rip, false}));
    LoadedObject first = report_object_at(&walk, pc);
    walk.start_again =
        first.file && dwfl_attach_state(walk.dwfl, first.file->elf, tid, &callbacks, &walk);
    while (walk.start_again) {
        walk.at_start = true;
        walk.start_again = false;
        dwfl_getthread_frames(walk.dwfl, tid, add_frame, &walk);
    }
    dwfl_end(walk.dwfl);
    return walk.points;
}
